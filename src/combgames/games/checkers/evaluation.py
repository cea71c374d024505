"""How good a position looks for the side to move, in hundredths of a man.

The score is a weighted sum of a few terms, such as the lead in men, and of patterns. A pattern is
the men in one window of 4x4 squares. The windows overlap, and together they cover the board.
"""

from __future__ import annotations

from itertools import product
from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.words import i64, vec
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE, Rules
from combgames.games.checkers.weights import Weights

MAN: Final = 100
PATTERNS: Final = 3**8  # each of a window's playing squares is empty, white or black
FULL: Final = 32  # the stage of a full board


@final
class Evaluation:
    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules = rules
        self.weights = vec[i64](weights.terms)
        self.patterns = weights.patterns
        self.base_three = _base_three(rules.mirrored)
        self.next_row: i64 = rules.half + 1 if rules.mirrored else rules.half
        size = rules.size
        self.top_half: i64 = rules.rows(0, rules.half)
        self.left: i64 = 0
        self.right: i64 = 0
        self.centre: i64 = 0
        for row in range(size):
            for column in range(size):
                bit = rules.bit(row, column)
                self.left |= bit if column < rules.half - 1 else 0
                self.right |= bit if column > rules.half else 0
                self.centre |= bit if min(row, column) >= 2 and max(row, column) < size - 2 else 0
        if rules.flying_kings:
            self.centre = rules.long_diagonal
        self.double_corners: i64 = 0
        for row, column in (0, 1), (1, 0), (size - 1, size - 2), (size - 2, size - 1):
            self.double_corners |= rules.bit(row, rules.unmirrored(column))

    def evaluate(self, position: Position) -> i64:
        score: i64 = 0
        for number in range(len(self.weights)):
            score += self.weights[number] * self.term(position, number)
        if self.patterns:
            for_white = self._pattern_score(position)
            score += for_white if position.colour == WHITE else -for_white
        if position.kings and not self.rules.misere:
            score = self._in_king_ending(position, score)
        return score

    def term(self, position: Position, number: i64) -> i64:
        """One of the `TERMS`: the mover's amount of it, less the opponent's."""
        own, enemy, kings = position.own, position.enemy, position.kings
        if number == 0:
            return count_bits(own & ~kings) - count_bits(enemy & ~kings)
        if number <= 3 and not kings:
            return 0
        if number == 1:
            return count_bits(own & kings) - count_bits(enemy & kings)
        if number == 2:
            return (1 if own & kings else 0) - (1 if enemy & kings else 0)
        if number == 3:
            return count_bits(own & kings & self.centre) - count_bits(enemy & kings & self.centre)
        if number == 4:
            colour, empty = position.colour, position.empty()
            return self._room(own, colour, empty) - self._room(enemy, 1 - colour, empty)
        if number == 5:
            return self._lopsided(own & ~kings) - self._lopsided(enemy & ~kings)
        if number == 6:
            # A lead counts for more as pieces come off, so the side ahead likes to trade.
            lead = count_bits(own) - count_bits(enemy)
            return _share(lead, 40, count_bits(own | enemy))
        if number == 7:
            advanced = position.of(WHITE) & self.top_half & ~kings
            lead = count_bits(advanced) - count_bits(position.of(BLACK) & ~self.top_half & ~kings)
            return lead if position.colour == WHITE else -lead
        return 1

    def _room(self, pieces: i64, colour: i64, empty: i64) -> i64:
        """How many squares a side can step forward to."""
        rules = self.rules
        return count_bits(
            (rules.ahead(pieces, 2 * colour) | rules.ahead(pieces, 2 * colour + 1)) & empty
        )

    def _lopsided(self, men: i64) -> i64:
        return abs(count_bits(men & self.left) - count_bits(men & self.right))

    def stage(self, position: Position) -> i64:
        """How full the board is of men, from 0 to FULL."""
        men = count_bits((position.own | position.enemy) & ~position.kings)
        return min(FULL, FULL * men // (self.rules.size * (self.rules.half - 1)))

    def pattern(self, white: i64, black: i64, down: i64, across: i64) -> i64:
        """The number of a window and the men in it. Windows lie two squares apart."""
        half = self.rules.half
        upper = down * (2 * half + 1) + across
        lower = upper + 2 * half + 1
        # A mirrored board is read from the right, so that the same weights fit it.
        window = down * (half - 1) + (half - 2 - across if self.rules.mirrored else across)
        top = self._two_rows(white >> upper, black >> upper)
        return window * PATTERNS + top + 81 * self._two_rows(white >> lower, black >> lower)

    def _two_rows(self, white: i64, black: i64) -> i64:
        whites = (white & 3) | ((white >> self.next_row) & 3) << 2
        blacks = (black & 3) | ((black >> self.next_row) & 3) << 2
        return self.base_three[whites | blacks << 4]

    def _pattern_score(self, position: Position) -> i64:
        white, black = position.of(WHITE) & ~position.kings, position.of(BLACK) & ~position.kings
        early: i64 = 0
        late: i64 = 0
        for down in range(self.rules.half - 1):
            for across in range(self.rules.half - 1):
                place = 2 * self.pattern(white, black, down, across)
                early += self.patterns[place] - 128
                late += self.patterns[place + 1] - 128
        stage = self.stage(position)
        return _share(early * stage + late * (FULL - stage), 1, FULL)

    def _in_king_ending(self, position: Position, score: i64) -> i64:
        """Allow for what a sum misses: kings must hunt, and a flying king is hard to catch."""
        rules = self.rules
        strong, weak = (
            (position.own, position.enemy) if score > 0 else (position.enemy, position.own)
        )
        if not rules.flying_kings:
            if strong & position.kings and count_bits(strong) > count_bits(weak):
                hunt = -min(self._distance(strong & position.kings, weak), abs(score))
                if count_bits(weak) == 1:
                    # A lone king is safe in a double corner until it is driven out.
                    hunt += 2 * self._distance(weak & position.kings, self.double_corners)
                score += hunt if score > 0 else -hunt
        elif weak & position.kings:
            # Three kings catch a lone one on 8x8, but it takes four on 10x10.
            if count_bits(strong) < rules.half - 1:
                score = _share(score, 1, 8)
            elif count_bits(strong) - count_bits(weak) <= 2:
                score = _share(score, 1, 2)
        # An advantage fades as the limit on king moves comes nearer.
        limit = 2 * rules.king_move_limit
        return _share(score, limit - position.king_plies, limit)

    def _distance(self, kings: i64, prey: i64) -> i64:
        """Twice the steps from each king to the nearest square of `prey`, added up."""
        rules = self.rules
        total: i64 = 0
        while kings & ~prey:
            total += count_bits(kings & ~prey)
            up = rules.ahead(prey, 0) | rules.ahead(prey, 1)
            prey |= (up | rules.ahead(prey, 2) | rules.ahead(prey, 3)) & rules.board
        return 2 * total


def _share(score: i64, numerator: i64, denominator: i64) -> i64:
    """A fraction of a score, rounded toward 0 so that both sides are treated alike."""
    size = abs(score) * numerator // denominator
    return size if score > 0 else -size


def _base_three(mirrored: bool) -> bytes:
    """For four bits of white men and four of black, their number from 0 to 80."""
    table = bytearray(256)
    for number, men in enumerate(product((0, 1, 16), repeat=4)):
        places = (2, 3, 0, 1) if mirrored else (3, 2, 1, 0)
        table[sum(man << place for man, place in zip(men, places, strict=True))] = number
    return bytes(table)
