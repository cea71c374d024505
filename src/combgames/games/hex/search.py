"""Search's view of Hex."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, scramble
from combgames.core.cursor import ALL, FORCING, NEVER, Cursor
from combgames.core.words import append, i64, vec
from combgames.games.hex.evaluation import Survey, is_dead, is_strong_opening
from combgames.games.hex.kernel import (
    BLACK,
    BOTTOM,
    COLOUR,
    EMPTY,
    RIGHT,
    SWAP,
    WALL,
    WHITE,
    Board,
    sides_of,
)

_LARGE: Final = 5  # on a wider board, a search looks only at the cells that matter most
_BREADTH: Final = 10
_UNKNOWN: Final = -1
_NONE: Final = 0


@final
class _Stop:
    """A position on the cursor's way, and what has been worked out about it."""

    def __init__(self, board: Board, fingerprint: i64, before: _Stop | None) -> None:
        self.board = board
        self.fingerprint: i64 = fingerprint
        self.before = before
        self.listed = vec[i64]()
        self.known_forced: i64 = _UNKNOWN

    def forced(self) -> i64:
        """A spot that wins, or else one that stops the opponent from winning, or else _NONE."""
        if self.known_forced == _UNKNOWN:
            self.known_forced = _forced_spot(self.board)
        return self.known_forced


def _forced_spot(board: Board) -> i64:
    forced: i64 = _NONE
    if board.filled < board.rules.size - 1 or board.can_swap():
        return forced
    own, other = sides_of(board.mover), sides_of(1 - board.mover)
    for spot in board.rules.spots:
        if board.marks[spot] == EMPTY:
            around = board.around(spot)
            if around & own == own:
                return spot
            if around & other == other:
                forced = spot
    return forced


def _fingerprint(board: Board) -> i64:
    fingerprint = board.mover
    for spot in board.rules.spots:
        colour: i64 = board.marks[spot] & COLOUR
        if colour:
            fingerprint ^= scramble(4 * spot + colour)
    return fingerprint


@final
class HexCursor(Cursor):
    def __init__(self, start: Board, as_state: Callable[[Board], Any]) -> None:
        super().__init__(start.mover)
        self.selective = start.rules.size > _LARGE
        self.decided_within = start.rules.area - start.filled + (1 if start.swap else 0)
        self.as_state = as_state
        self.here = _Stop(start, _fingerprint(start), None)
        self.known_survey: Survey | None = None

    def _survey(self) -> Survey:
        if self.known_survey is None:
            self.known_survey = Survey(self.here.board.rules)
        return self.known_survey

    def is_over(self) -> bool:
        return self.here.board.won

    def winner(self) -> i64:
        return self.here.board.winner

    def count_moves(self) -> i64:
        board = self.here.board
        return 0 if board.won else board.rules.area - board.filled + int(board.can_swap())

    def list_moves(self, scope: i64) -> i64:
        self.here.listed = self._spots(scope)
        return len(self.here.listed)

    def _spots(self, scope: i64) -> vec[i64]:
        board = self.here.board
        may_skip = scope != ALL and not self.plain
        spots = vec[i64]()
        if may_skip and self.here.forced() != _NONE:
            return append(spots, self.here.forced())
        if scope == FORCING:
            return spots
        # A stone never hurts its owner, so one on a dead cell is the worst choice.
        skips_dead = may_skip and board.filled > 1
        for spot in board.rules.spots:
            if board.marks[spot] == EMPTY and not (skips_dead and is_dead(board, spot)):
                spots = append(spots, spot)
        return append(spots, SWAP) if board.can_swap() else spots

    def breadth(self) -> i64:
        board = self.here.board
        if not self.selective:
            return NEVER
        if board.can_swap() and is_strong_opening(board.rules, board.black_stone()):
            return 1  # The swap is the first guess.
        return _BREADTH

    def push(self, index: i64) -> None:
        here = self.here
        spot: i64 = here.listed[index]
        board = here.board.after(spot)
        fingerprint = here.fingerprint ^ scramble(4 * spot + self.turn + 1) ^ 1
        self.here = _Stop(board, _fingerprint(board) if spot == SWAP else fingerprint, here)
        self.turn ^= 1

    def pop(self) -> None:
        before = self.here.before
        assert before is not None
        self.here = before
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return self.here.board.rules.moves[self.here.listed[index]]

    def state(self) -> Any:
        return self.as_state(self.here.board)

    def key(self) -> object:
        return self.here.board.key()

    def rules_key(self) -> object:
        return "Hex", self.here.board.rules.size

    def fingerprint(self) -> i64:
        return self.here.fingerprint

    def evaluate(self) -> i64:
        return self._survey().score(self.here.board)

    def label(self, index: i64) -> i64:
        return self.here.listed[index]

    def promise(self, index: i64) -> i64:
        board = self.here.board
        spot: i64 = self.here.listed[index]
        if spot == SWAP:
            return NEVER
        if board.is_before_swap() and is_strong_opening(board.rules, spot):
            return 0  # White would take it.
        return self._survey().urgency(board, spot)

    def is_quiet(self) -> bool:
        return self.plain or self.here.forced() == _NONE

    def soonest_win(self, player: i64) -> i64:
        return 2 * _stones_needed(self.here.board, player) - int(player == self.turn)

    def node_cost(self) -> i64:
        return 30 + 4 * self.here.board.rules.area

    def position_bytes(self) -> i64:
        return 150 + self.here.board.rules.area // 4

    def playout(self, dice: Dice) -> i64:
        """Playing on after a win cannot change the winner, so fill the board and look once."""
        board = self.here.board
        if board.won:
            return board.winner
        if board.is_before_swap():
            board = board.after(board.rules.spots[dice.below(board.rules.area)])
        if board.can_swap() and dice.below(board.rules.area) == 0:
            board = board.after(SWAP)
        marks = board.marks[:]
        free = board.rules.area - board.filled
        black = (free + 1 - board.mover) // 2
        for spot in board.rules.spots:
            if marks[spot] == EMPTY:
                is_black: i64 = int(dice.below(free) < black)
                marks[spot] = WHITE - is_black
                black -= is_black
                free -= 1
        return 0 if _black_is_joined(marks, board.rules.width) else 1


def _black_is_joined(marks: bytearray, width: i64) -> bool:
    """Whether Black has won a full board. This is David Gale's proof that somebody has.

    From the corner where the top meets the left, walk along the edges of the cells, with Black on
    one hand and White on the other. The walk leaves by the bottom, or else by the right.
    """
    black, white = width + 1, 2 * width
    ahead = 2 * width + 1
    while True:
        mark: i64 = marks[ahead]
        if mark & (BOTTOM | RIGHT):
            return mark & BOTTOM != 0
        if mark & BLACK:
            black, ahead = ahead, ahead + white - black
        elif mark & WHITE:
            white, ahead = ahead, ahead + black - white
        else:
            return ahead > 3 * width  # A corner of the wall: the bottom left, or the top right.


def _stones_needed(board: Board, player: i64) -> i64:
    """The fewest stones that would join a player's sides, in a game that is not over."""
    rules, own = board.rules, player + 1
    unseen = board.marks[:]
    layer = (rules.left if player else rules.top)[:]
    goal: i64 = rules.blank[rules.right[0] if player else rules.bottom[0]]
    needed: i64 = 0
    while len(layer):
        further = vec[i64]()
        visited: i64 = 0
        while visited < len(layer):
            spot = layer[visited]
            visited += 1
            for step in rules.steps:
                mark: i64 = unseen[spot + step]
                if mark == goal:
                    return needed
                if mark & (COLOUR | WALL) == own:
                    layer = append(layer, spot + step)
                elif mark == EMPTY:
                    further = append(further, spot + step)
                else:
                    continue
                unseen[spot + step] = WALL
        layer = further
        needed += 1
    return rules.area
