"""Search's view of tic-tac-toe: how far each player has come in every stretch of k cells."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, scramble
from combgames.core.cursor import ALL, FORCING, LIKELY, NEVER, NOBODY, Cursor, Words
from combgames.core.words import append, i64, vec
from combgames.games.tictactoe.kernel import EMPTY, WALL, Board, Rules, Symmetries

_LARGE: Final = 36  # on more cells than this, a search looks only near the marks
_NEAR: Final = 2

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


@final
class TicTacToeCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover())
        self.selective = start.rules.size > _LARGE
        self.as_state = as_state
        self.board = start.copy()
        self.lines = Lines(start.rules)
        self.symmetries: Symmetries | None = None
        self.hash: i64 = 0
        size = start.rules.size
        self.marked = vec[i64]([0] * size)  # as many as the board has `filled`
        self.listed = vec[i64]()
        self.listings: list[vec[i64]] = []
        count: i64 = 0
        for player in range(2):
            for spot in start.spots_of(player):
                self.marked[count] = spot
                count += 1
                self._note(spot, player, 1)

    def _note(self, spot: i64, player: i64, marks: i64) -> None:
        self.lines.change(spot, player, marks)
        self.hash ^= scramble(2 * spot + player)

    def is_over(self) -> bool:
        return self.board.is_over()

    def winner(self) -> i64:
        return 1 - self.turn if self.board.won else NOBODY

    def count_moves(self) -> i64:
        return 0 if self.board.won else self.board.rules.size - self.board.filled

    def list_moves(self, scope: i64) -> i64:
        self.listed = self._spots(scope)
        return len(self.listed)

    def _spots(self, scope: i64) -> vec[i64]:
        lines, spots = self.lines, vec[i64]()
        if self.plain or scope == ALL:
            return spots if scope == FORCING else self.board.spots_of(EMPTY)
        # Nothing beats winning now, and nothing but a block stops the opponent from doing so.
        if lines.of(self.turn).threats:
            return append(spots, lines.winning_spot(self.turn))
        if lines.of(1 - self.turn).threats:
            return append(spots, lines.winning_spot(1 - self.turn))
        if scope == FORCING:
            return spots
        if scope == LIKELY and self.selective:
            spots = self._near_spots()
            if len(spots):
                return spots
        free = self.board.spots_of(EMPTY)
        if self.board.filled * 8 < len(free):
            return free  # Too early for what follows to be worth the look.
        # A mark never hurts its owner, so a cell outside every open line is the worst choice.
        for spot in free:
            if lines.matters(spot):
                spots = append(spots, spot)
        return spots if len(spots) else free[:1]

    def _near_spots(self) -> vec[i64]:
        rules, near = self.board.rules, vec[i64]()
        if not self.board.filled:
            return append(near, rules.centre())
        unlisted = self.board.marks[:]
        for place in range(self.board.filled):
            for direction in rules.directions:
                near = self._look(self.marked[place], direction, unlisted, near)
                near = self._look(self.marked[place], -direction, unlisted, near)
        return near

    def _look(self, spot: i64, step: i64, unlisted: bytearray, near: vec[i64]) -> vec[i64]:
        for _ in range(_NEAR):
            spot += step
            if unlisted[spot] == WALL:
                break
            if unlisted[spot] == EMPTY and self.lines.matters(spot):
                unlisted[spot] = 0
                near = append(near, spot)
        return near

    def push(self, index: i64) -> None:
        spot = self.listed[index]
        self.listings.append(self.listed)
        self.marked[self.board.filled] = spot
        self.board.place(spot)
        self._note(spot, self.turn, 1)
        self.turn ^= 1

    def pop(self) -> None:
        spot = self.marked[self.board.filled - 1]
        self.listed = self.listings.pop()
        self.turn ^= 1
        self.board.lift(spot)
        self._note(spot, self.turn, -1)

    def move(self, index: i64) -> Any:
        return self.board.rules.cells[self.listed[index]]

    def state(self) -> Any:
        return self.as_state(self.board.copy())

    def key(self) -> object:
        return self._symmetries().key(self.board.marks)

    def pack_key(self, words: Words) -> bool:
        return self._symmetries().pack_key(self.board.marks, words)

    def _symmetries(self) -> Symmetries:
        if self.symmetries is None:
            self.symmetries = Symmetries(self.board.rules)
        return self.symmetries

    def rules_key(self) -> object:
        return self.board.rules.shape()

    def fingerprint(self) -> i64:
        return self.hash

    def evaluate(self) -> i64:
        return balance(self.lines.of(self.turn).score, self.lines.of(1 - self.turn).score)

    def label(self, index: i64) -> i64:
        return self.listed[index]

    def promise(self, index: i64) -> i64:
        return self.lines.urgency(self.listed[index])

    def is_quiet(self) -> bool:
        return self.plain or not self.lines.of(1 - self.turn).threats

    def soonest_win(self, player: i64) -> i64:
        prospects = self.lines.of(player)
        to_move = player == self.turn
        # Erdős and Selfridge: a defender who moves while the chances sum to less than 1 can keep
        # them there, and so stop every line. One move by the attacker at most doubles them.
        if prospects.chances * (2 if to_move else 1) < CERTAIN:
            return NEVER
        marks: i64 = (self.board.filled + 1 - player) // 2
        needed: i64 = 1 if prospects.threats else max(2, self.lines.k - marks)
        return 2 * needed - (1 if to_move else 0)

    def node_cost(self) -> i64:
        return 20 * self.lines.k + self.board.rules.size // 4

    def position_bytes(self) -> i64:
        return 200 + self.board.rules.size

    def playout(self, dice: Dice) -> i64:
        board = self.board.copy()
        free = board.spots_of(EMPTY)
        while not board.is_over():
            # Deal a free spot, and fill the hole that it leaves with the last one.
            last = board.rules.size - board.filled - 1
            dealt = dice.below(last + 1)
            board.place(free[dealt])
            free[dealt] = free[last]
        return 1 - board.mover() if board.won else NOBODY
