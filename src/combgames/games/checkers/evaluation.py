"""How good a position looks for the side to move, in hundredths of a man.

The score is a learned sum (see `games/learned.py`) of a few terms, such as the lead in men, and of
patterns. A pattern is the men in one window of 4x4 squares, as the side to move sees the board. The
windows lie two squares apart, so they overlap, and together they cover the board.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.words import i64, vec
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE, Rules
from combgames.games.checkers.variant import STANDARD_VARIANTS, Variant, with_misere
from combgames.games.learned import END, Weights, rules_of_thumb, weights_named

MAN: Final = 100
# Each but the last is the mover's amount, less the opponent's.
TERMS: Final = (
    "men",
    "kings",
    "a king",
    "central kings",
    "steps",
    "lopsided",
    "lead",
    "advance",
    "turn",
)
WINDOW: Final = 8  # playing squares

_PATTERNS: Final = 6561  # 3 ** WINDOW
_LANE: Final = 15  # bits: a word holds the numbers of a whole row of windows, side by side

_RECENT: Final = 1 << 13  # scores that are kept; more would fall out of the CPU's own cache
_SCORE_BITS: Final = 20

_MUST_MATCH: Final = "size", "men_capture_backward", "flying_kings", "forced_capture"
_SHOULD_MATCH: Final = "men_capture_kings", "majority_capture", "crown_mid_capture"  # in that order


def untrained(variant: Variant) -> Weights:
    if variant.misere:
        return rules_of_thumb((10, -30, 0, 0, 10, 0, 0, -5, 0))
    return rules_of_thumb((100, 250 if variant.flying_kings else 130, 30, 5, 2, -2, 2, 1, 0))


def weights_name(variant: Variant) -> str:
    return f"{variant.name}-giveaway" if variant.misere else variant.name


def weights_for(variant: Variant) -> Weights:
    """The weights of the nearest standard variant that has any, and whose pieces move alike."""

    def differences(other: Variant, rules: tuple[str, ...]) -> list[bool]:
        return [getattr(other, rule) != getattr(variant, rule) for rule in rules]

    alike = [v for v in STANDARD_VARIANTS.values() if not any(differences(v, _MUST_MATCH))]
    for other in sorted(alike, key=lambda other: differences(other, _SHOULD_MATCH)):
        if weights := weights_named(weights_name(with_misere(other, variant.misere))):
            return weights
    return untrained(variant)


@final
class Evaluation:
    """All the cursors of a variant share one. Each has its own `features` to be filled in."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules = rules
        self.weights = weights
        self.recent = vec[i64]([-1] * _RECENT)
        size = rules.size
        self.windows: i64 = rules.half - 1 if weights.has_patterns() else 0  # along each side
        self.bands = vec[vec[i64]]([_band_numbers(rules, colour) for colour in (WHITE, BLACK)])
        self.empty_windows: i64 = 0
        for across in range(self.windows):
            self.empty_windows += (_PATTERNS // 2) << (_LANE * across)
        most_men = size * (rules.half - 1)
        self.progress_by_men = vec[i64](
            [max(END - END * men // most_men, 0) for men in range(size * rules.half + 1)]
        )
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

    def new_features(self) -> vec[i64]:
        length = len(TERMS) + self.windows * self.windows
        return vec[i64]([0] * length)

    def evaluate(self, position: Position, features: vec[i64]) -> i64:
        score = self._sum_of_weights(position, features)
        if position.kings and not self.rules.misere:
            score = self._in_king_ending(position, score)
        return score

    def _sum_of_weights(self, position: Position, features: vec[i64]) -> i64:
        """A search meets many positions again. Part of a hash picks a word, which holds the rest
        of the hash and the score."""
        hashed = position.hash_pieces()
        zero: i64 = 1 << (_SCORE_BITS - 1)
        place, mark = hashed & (_RECENT - 1), hashed >> _SCORE_BITS
        word = self.recent[place]
        if word >> _SCORE_BITS != mark:
            score = self.weights.score(features, self.describe(position, features))
            word = (mark << _SCORE_BITS) + zero + score
            self.recent[place] = word
        return (word & ((1 << _SCORE_BITS) - 1)) - zero

    def describe(self, position: Position, features: vec[i64]) -> i64:
        """Fill in the `TERMS` and the patterns, and say how far the game has gone."""
        own, enemy, kings, colour = position.own, position.enemy, position.kings, position.colour
        own_men, enemy_men, empty = own & ~kings, enemy & ~kings, position.empty()
        mine, theirs = count_bits(own_men), count_bits(enemy_men)
        lead, pieces = mine - theirs, mine + theirs
        features[0] = lead
        features[1] = features[2] = features[3] = features[6] = 0
        if kings:
            my_kings, their_kings = count_bits(own & kings), count_bits(enemy & kings)
            lead += my_kings - their_kings
            pieces += my_kings + their_kings
            features[1] = my_kings - their_kings
            features[2] = min(my_kings, 1) - min(their_kings, 1)
            central = kings & self.centre
            features[3] = count_bits(own & central) - count_bits(enemy & central)
        features[4] = self._room(own, colour, empty) - self._room(enemy, 1 - colour, empty)
        features[5] = self._lopsided(own_men) - self._lopsided(enemy_men)
        if lead:  # It counts for more as pieces come off, so the side ahead likes to trade.
            features[6] = _share(lead, 40, pieces)
        far_half = self.top_half
        if colour == BLACK:
            far_half = ~far_half
        features[7] = count_bits(own_men & far_half) - count_bits(enemy_men & ~far_half)
        features[8] = 1
        if self.windows:
            self._read_windows(own_men, enemy_men, colour, features)
        return self.progress_by_men[mine + theirs]

    def _read_windows(self, own: i64, enemy: i64, colour: i64, features: vec[i64]) -> None:
        """A band is two rows of squares, and a row of windows is two bands.

        A table gives the digits that a band's men add to every window. That is as little work as
        keeping the patterns up to date from move to move, and there is nothing to take back.
        """
        numbers, windows = self.bands[colour], self.windows
        band: i64 = len(numbers) - 1
        width = 2 * windows + 3
        start: i64 = 0
        if colour == BLACK:
            start, width = windows * width, -width
        upper = numbers[own >> start & band] - numbers[enemy >> start & band]
        place = first_row = self.weights.terms
        for _down in range(windows):
            start += width
            lower = numbers[own >> start & band] - numbers[enemy >> start & band]
            lanes = self.empty_windows + upper + 81 * lower
            for _across in range(windows):
                features[place] = first_row + (lanes & ((1 << _LANE) - 1))
                lanes >>= _LANE
                place += 1
                first_row += _PATTERNS
            upper = lower

    def _room(self, pieces: i64, colour: i64, empty: i64) -> i64:
        """How many squares a side can step forward to."""
        half = self.rules.half
        if colour == WHITE:
            return count_bits((pieces | pieces >> 1) >> half & empty)
        return count_bits((pieces | pieces << 1) << half & empty)

    def _lopsided(self, men: i64) -> i64:
        return abs(count_bits(men & self.left) - count_bits(men & self.right))

    def _in_king_ending(self, position: Position, score: i64) -> i64:
        """Allow for what a sum misses: kings must hunt, and a flying king is hard to catch."""
        rules = self.rules
        strong, weak = position.own, position.enemy
        if score <= 0:
            strong, weak = weak, strong
        if not rules.flying_kings:
            if strong & position.kings and count_bits(strong) > count_bits(weak):
                hunt = -min(self._distance(strong & position.kings, weak), abs(score))
                if count_bits(weak) == 1:
                    # A lone king is safe in a double corner until it is driven out.
                    hunt += 2 * self._distance(weak & position.kings, self.double_corners)
                if score <= 0:
                    hunt = -hunt
                score += hunt
        elif weak & position.kings:
            # Three kings catch a lone one on 8x8, but it takes four on 10x10.
            if count_bits(strong) < rules.half - 1:
                score = _share(score, 1, 8)
            elif count_bits(strong) - count_bits(weak) <= 2:
                score = _share(score, 1, 2)
        if not position.king_plies:
            return score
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
    if score < 0:
        return -size
    return size


def _band_numbers(rules: Rules, colour: i64) -> vec[i64]:
    """For each set of squares in a band, what they add to the number of each window."""
    last = rules.size - 1
    adds = {}
    for row in range(2):
        for column in range(rules.size):
            # Black sees the board turned round. A mirrored one is read from the right.
            down, across = row, rules.unmirrored(column)
            if colour == BLACK:
                down, across = 1 - down, last - across
            adds[rules.bit(row, column)] = sum(
                int(3 ** int(2 * down + across // 2 - window)) << int(_LANE * window)
                for window in range(max(across // 2 - 1, 0), min(across // 2 + 1, rules.half - 1))
            )
    numbers = [0]
    for _ in range(rules.size + 1):
        added = adds.get(len(numbers), 0)  # A ghost square adds nothing.
        numbers += [number + added for number in numbers]
    return vec[i64](numbers)
