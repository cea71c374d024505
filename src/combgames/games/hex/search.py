"""Search's view of Hex."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import Dice, scramble
from combgames.core.cursor import ALL, FORCING, LIKELY, NEVER, SOUND, Cursor
from combgames.core.words import append, i64, vec
from combgames.games.hex.evaluation import UNIT, Survey, learned_weights
from combgames.games.hex.inferior import is_dead, ring_of
from combgames.games.hex.kernel import COLOUR, EMPTY, SWAP, WALL, Board, Rules, sides_of
from combgames.games.hex.must_play import Foresight, Outlook
from combgames.games.hex.playout import random_winner

_SMALL: Final = 5  # On a wider board, a search looks only at the likeliest moves.
_SHORT: Final = 3  # plies: a proof of so few is quicker without connections
_CONNECTIONS: Final = 16  # the most that are kept between two points
_STEPS_PER_NODE: Final = 50  # of the search for connections
_LOPSIDED: Final = 100  # Only a mover who scores more is likely to have a connection.
_KEPT: Final = 1 << 13  # the most positions whose notes are kept
_UNKNOWN: Final = -1
_NONE: Final = 0


@final
class _Notes:
    """What is costly to work out about a position. A search comes back to most of them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.is_scored = False
        self.score: i64 = 0
        self.promises = vec[i64]()
        self.outlook: Outlook | None = None


@final
class _Stop:
    """A position on the cursor's way, and what has been worked out about it."""

    def __init__(self, board: Board, fingerprint: i64, before: _Stop | None) -> None:
        self.board = board
        self.fingerprint: i64 = fingerprint
        self.before = before
        self.ply: i64 = 0 if before is None else before.ply + 1
        self.listed = vec[i64]()
        self.notes: _Notes | None = None
        self.known_breadth: i64 = 0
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


def _awaits_swap(board: Board) -> bool:
    return board.can_swap() or board.is_before_swap()


def _is_strong_opening(rules: Rules, spot: i64) -> bool:
    """Whether a first stone is worth swapping, by rule of thumb: one is too few for a survey.

    It is, on the short diagonal, or when clear of White's sides and two rows from Black's.
    """
    row, column = rules.cell(spot)
    last = rules.size - 1
    return row + column == last or (1 < row < last - 1 and 0 < column < last)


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
        self.selective = start.rules.size > _SMALL
        self.foresees = True
        self.sight: i64 = 2  # the plies from the start to which a player looks for connections
        # A selective search tries so many moves at most, and none whose odds are so far below the
        # best one's. At the start it tries twice as many, twice as far below.
        self.most_tried: i64 = 8
        self.widest_gap: i64 = 3 * UNIT
        self.doubt_per_ply: i64 = 10
        self.is_solving = False
        self.decided_within = start.rules.area - start.filled + (1 if start.swap else 0)
        self.as_state = as_state
        self.here = _Stop(start, _fingerprint(start), None)
        self.kept: dict[int, _Notes] = {}
        self.known_survey: Survey | None = None
        self.known_foresight: Foresight | None = None

    def _survey(self) -> Survey:
        if self.known_survey is None:
            self.known_survey = Survey(self.here.board.rules, learned_weights())
        return self.known_survey

    def _foresight(self) -> Foresight:
        if self.known_foresight is None:
            self.known_foresight = Foresight(self._survey(), _CONNECTIONS)
        return self.known_foresight

    def _notes(self) -> _Notes:
        here = self.here
        if here.notes is None:
            notes = self.kept.get(here.fingerprint % _KEPT)
            if notes is None or notes.board != here.board:
                notes = self.kept[here.fingerprint % _KEPT] = _Notes(here.board)
            here.notes = notes
        return here.notes

    def is_over(self) -> bool:
        return self.here.board.won

    def winner(self) -> i64:
        return self.here.board.winner

    def count_moves(self) -> i64:
        board = self.here.board
        return 0 if board.won else board.rules.area - board.filled + int(board.can_swap())

    def list_moves(self, scope: i64) -> i64:
        return self._list(self._spots(scope))

    def _list(self, spots: vec[i64]) -> i64:
        self.here.listed, self.here.known_breadth = spots, 0
        return len(spots)

    def _spots(self, scope: i64) -> vec[i64]:
        board = self.here.board
        may_skip = scope != ALL and not self.plain
        spots = vec[i64]()
        if may_skip and self.here.forced() != _NONE:
            return append(spots, self.here.forced())
        if scope == FORCING:
            return spots
        outlook = self._outlook() if scope == LIKELY and may_skip else None
        if outlook is not None and len(outlook.spots):
            return outlook.spots
        # A stone never hurts its owner, so one on a dead cell is the worst choice.
        skips_dead = may_skip and board.filled > 1
        for spot in board.rules.spots:
            if board.marks[spot] != EMPTY:
                continue
            if not (skips_dead and is_dead(ring_of(board.marks, board.rules.width, spot))):
                spots = append(spots, spot)
        return append(spots, SWAP) if board.can_swap() else spots

    def breadth(self) -> i64:
        board = self.here.board
        if not self.selective:
            return NEVER
        if board.can_swap() and _is_strong_opening(board.rules, board.black_stone()):
            return 1  # The swap is the first guess.
        if not self.here.known_breadth:
            self.here.known_breadth = self._count_likely(1 if self.here.ply else 2)
        return self.here.known_breadth

    def _count_likely(self, generosity: i64) -> i64:
        listed = self.here.listed
        best: i64 = 0
        for index in range(len(listed)):
            if listed[index] != SWAP:
                best = max(best, self.promise(index))
        count: i64 = 0
        for index in range(len(listed)):
            if self.promise(index) >= best - generosity * self.widest_gap:
                count += 1
        return min(max(count, 2), generosity * self.most_tried)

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
        notes = self._notes()
        if not notes.is_scored:
            notes.score, notes.is_scored = self._survey().score(notes.board), True
        return notes.score

    def doubt(self, depth: i64) -> i64:
        return self.doubt_per_ply * depth

    def label(self, index: i64) -> i64:
        return self.here.listed[index]

    def promise(self, index: i64) -> i64:
        board = self.here.board
        spot: i64 = self.here.listed[index]
        if spot == SWAP:
            return NEVER
        if board.is_before_swap() and _is_strong_opening(board.rules, spot):
            return 0  # White would take it.
        notes = self._notes()
        if not len(notes.promises):
            notes.promises = self._survey().promises(notes.board)
        return notes.promises[spot]

    def is_quiet(self) -> bool:
        return self.plain or self.here.forced() == _NONE

    def soonest_win(self, player: i64) -> i64:
        return 2 * _stones_needed(self.here.board, player) - int(player == self.turn)

    # Connections

    def foresee(self) -> i64:
        outlook = self._outlook()
        if outlook is None:
            return 0
        if outlook.win_plies != NEVER:
            return outlook.win_plies
        return 0 if len(outlook.spots) else -outlook.loss_plies

    def unlisted_plies(self) -> i64:
        outlook = self._outlook()
        return 0 if outlook is None else outlook.loss_plies

    def _outlook(self) -> Outlook | None:
        """What a player sees here, if he looks."""
        here = self.here
        if not self.foresees or here.ply > self.sight or _awaits_swap(here.board):
            return None
        if here.forced() != _NONE:
            return None
        notes = self._notes()
        if notes.outlook is None:
            score = self.evaluate()
            own_plies = NEVER if score > _LOPSIDED else 1
            other_plies = NEVER if score < _LOPSIDED else 0
            notes.outlook = self._foresight().outlook(here.board, own_plies, other_plies, True)
            if not here.ply and notes.outlook.win_plies != NEVER:
                notes.outlook = self._foresight().quickest(here.board, notes.outlook)
        return notes.outlook

    def list_for_proof(self, attacker: i64, horizon: i64) -> tuple[i64, i64]:
        board, attacks = self.here.board, attacker == self.turn
        if horizon <= _SHORT or _awaits_swap(board) or self.here.forced() != _NONE:
            return self.list_moves(SOUND), NEVER if attacks else 0
        foresight = self._foresight()
        has_time = horizon >= board.rules.area - board.filled
        if has_time:
            outlook = foresight.outlook(board, NEVER, NEVER, True)
        elif attacks:
            outlook = foresight.outlook(board, horizon, NEVER, False)
        else:
            outlook = foresight.outlook(board, NEVER, horizon, False)
        self.extra_nodes += board.rules.area + foresight.steps // _STEPS_PER_NODE
        count = self._list(outlook.spots)
        if attacks:
            return count, outlook.win_plies
        return count, outlook.loss_plies if outlook.win_plies == NEVER else NEVER

    def node_cost(self) -> i64:
        if self.is_solving:
            return 50  # A position counts as many nodes.
        return 50 + 25 * self.here.board.rules.area

    def position_bytes(self) -> i64:
        return 150 + self.here.board.rules.area // 4

    def playout(self, dice: Dice) -> i64:
        return random_winner(self.here.board, dice)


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
