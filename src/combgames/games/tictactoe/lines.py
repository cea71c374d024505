"""Every stretch of k cells, and how far each player has come in it."""

from __future__ import annotations

from typing import Final, final

from combgames.core.words import i64, vec
from combgames.games.tictactoe.kernel import EMPTY, WALL, Board, Rules

_PLACES: Final = 30
CERTAIN: Final = 1 << _PLACES  # the chance of a line that is already complete


def chance(missing: i64) -> i64:
    """How likely coin tosses are to fill a line's missing cells, rounded up."""
    return CERTAIN >> min(missing, _PLACES)


def worth(missing: i64, k: i64) -> i64:
    """What a line is worth to the evaluation. Each mark counts more than the one before."""
    if missing == k:
        return 0
    return 1024 >> min(2 * missing, 10)


def balance(own: i64, enemy: i64) -> i64:
    """The evaluation. The mover's lines count for more, because the mover adds to them first."""
    return own * 5 // 4 - enemy


def evaluate_board(board: Board) -> i64:
    """The evaluation of one board, for far less work than setting up its `Lines`."""
    mover = board.mover()
    return balance(_open_worth(board, mover), _open_worth(board, 1 - mover))


def _open_worth(board: Board, player: i64) -> i64:
    """The worth of a player's open lines. Each is counted at its first mark."""
    k, marks = board.rules.k, board.marks
    total: i64 = 0
    for spot in board.spots_of(player):
        for step in board.rules.directions:
            room: i64 = 0  # the empty cells behind the mark
            while room < k - 1 and marks[spot - (room + 1) * step] == EMPTY:
                room += 1
            missing = k
            for ahead in range(k):
                mark: i64 = marks[spot + ahead * step]
                if mark == player:
                    missing -= 1
                elif mark != EMPTY:
                    break
                if room + ahead >= k - 1:
                    total += worth(missing, k)
    return total


@final
class Stretch:
    """A stretch of k cells. It is open for a player while it has no mark of the other."""

    def __init__(self, k: i64) -> None:
        self.x_missing: i64 = k
        self.o_missing: i64 = k
        # The sum of the empty spots, so with one cell missing it is that cell.
        self.gap: i64 = 0

    def missing(self, player: i64) -> i64:
        return self.o_missing if player else self.x_missing


@final
class Prospects:
    """Running totals over the lines that are open for one player."""

    def __init__(self) -> None:
        self.threats: i64 = 0  # lines with one cell missing
        self.chances: i64 = 0
        self.score: i64 = 0


@final
class Lines:
    """All the lines of a board, kept up to date as marks come and go."""

    def __init__(self, rules: Rules) -> None:
        k = rules.k
        self.k: i64 = k
        # By the number of cells missing. Uncompiled, a look-up is much quicker than a call.
        self.chances = vec[i64]([chance(missing) for missing in range(k + 1)])
        self.worths = vec[i64]([worth(missing, k) for missing in range(k + 1)])
        self.x = Prospects()
        self.o = Prospects()
        self.every: list[Stretch] = []
        self.through: list[list[Stretch]] = [[] for _ in range(len(rules.blank))]
        for start in rules.spots:
            for step in rules.directions:
                end = start
                while rules.blank[end] != WALL and end < start + k * step:
                    end += step
                if end == start + k * step:
                    self._add(start, step)

    def _add(self, start: i64, step: i64) -> None:
        line = Stretch(self.k)
        self.every.append(line)
        for place in range(self.k):
            line.gap += start + place * step
            self.through[start + place * step].append(line)
        self._count(self.x, self.k, 1)
        self._count(self.o, self.k, 1)

    def _count(self, prospects: Prospects, missing: i64, times: i64) -> None:
        if missing == 1:
            prospects.threats += times
        prospects.chances += times * self.chances[missing]
        prospects.score += times * self.worths[missing]

    def of(self, player: i64) -> Prospects:
        return self.o if player else self.x

    def change(self, spot: i64, player: i64, marks: i64) -> None:
        """Add a player's mark to a spot if `marks` is 1, or take it away if -1."""
        k, own, other = self.k, self.of(player), self.of(1 - player)
        for line in self.through[spot]:
            line.gap -= marks * spot
            if player:
                before, theirs = line.o_missing, line.x_missing
                line.o_missing -= marks
            else:
                before, theirs = line.x_missing, line.o_missing
                line.x_missing -= marks
            after = before - marks
            if theirs == k:
                own.threats += int(after == 1) - int(before == 1)
                own.chances += self.chances[after] - self.chances[before]
                own.score += self.worths[after] - self.worths[before]
            if before == k or after == k:  # A first mark closes the line to the other player.
                self._count(other, theirs, -marks)

    def winning_spot(self, player: i64) -> i64:
        """A spot that completes a line of a player who has a threat."""
        for line in self.every:
            if line.missing(player) == 1 and line.missing(1 - player) == self.k:
                return line.gap
        raise AssertionError("the player has no threat")

    def matters(self, spot: i64) -> bool:
        """Whether anyone can still make a line through a spot."""
        for line in self.through[spot]:
            if line.x_missing == self.k or line.o_missing == self.k:
                return True
        return False

    def urgency(self, spot: i64) -> i64:
        """How much a mark on a spot would do: build its player's lines, and block the other's."""
        total: i64 = 0
        for line in self.through[spot]:
            if line.o_missing == self.k:
                total += self.chances[line.x_missing]
            if line.x_missing == self.k:
                total += self.chances[line.o_missing]
        return total
