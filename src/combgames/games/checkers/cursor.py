"""Search's view of checkers."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, final

from combgames.core.bits import Dice, count_bits, scramble
from combgames.core.cursor import FORCING, MAX_PLAYOUT, NOBODY, Cursor, Words
from combgames.core.words import append, i64, vec
from combgames.games.checkers.evaluation import MAN, Evaluation, weights_for
from combgames.games.checkers.generator import Listing
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import Path, Rules

_IN_SIGHT: Final = 24  # plies: a limit nearer than this can change what a search finds
_FEW_PIECES: Final = 5


@lru_cache(maxsize=32)
def _evaluation_for(rules: Rules) -> Evaluation:
    """Making one takes far longer than an evaluation."""
    return Evaluation(rules, weights_for(rules.variant))


@final
class _Frame:
    """One ply of the cursor's line. It is used again and again, and so is its position."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.capturers: i64 = position.capturers()
        self.listed = Listing()
        self.played: i64 = 0  # the index of the move that leads to the next frame


class CheckersCursor(Cursor):
    def __init__(self, start: Position, as_state: Callable[[Position], Any]) -> None:
        rules = start.rules
        super().__init__(start.colour ^ rules.first_colour)
        # In a small ending the winning move looks like any other, so none may be cut short.
        self.selective = count_bits(start.own | start.enemy) > _FEW_PIECES
        self.point = MAN
        self.rules = rules
        self.as_state = as_state
        self.evaluation: Evaluation | None = None  # found when it is first needed
        self.features = vec[i64]()
        self.spare = Listing()
        self.position = start
        self.top = _Frame(start)
        self.frames = vec[_Frame]([self.top])
        self.depth: i64 = 0

    def is_over(self) -> bool:
        if self.top.capturers:
            return self.position.is_stopped()
        return self.position.is_over()

    def winner(self) -> i64:
        return self._winner_of(self.position)

    def _winner_of(self, position: Position) -> i64:
        colour = position.winning_colour()
        return NOBODY if colour == NOBODY else colour ^ self.rules.first_colour

    def count_moves(self) -> i64:
        if self.position.is_stopped():
            return 0
        return self.position.count_paths(self.spare)

    def list_moves(self, scope: i64) -> i64:
        top = self.top
        if scope != FORCING:
            top.position.list_paths(top.capturers, top.listed)
        elif top.capturers:
            top.position.list_captures(top.capturers, False, top.listed)
        else:
            return 0
        return top.listed.count

    def path(self, index: i64) -> Path:
        return self.top.listed.paths[index]

    def _frame(self, depth: i64) -> _Frame:
        if depth == len(self.frames):
            self._add_frame()
        return self.frames[depth]

    def _add_frame(self) -> None:
        self.frames = append(self.frames, _Frame(Position(self.rules, 0, 0, 0, 0)))

    def push(self, index: i64) -> None:
        below = self.top
        below.played = index
        self.depth += 1
        self.top = top = self._frame(self.depth)
        self.position = top.position
        top.position.become(below.position, below.listed.paths[index])
        top.capturers = top.position.capturers()
        self.turn ^= 1

    def pop(self) -> None:
        self.depth -= 1
        self.top = self.frames[self.depth]
        self.position = self.top.position
        self.turn ^= 1

    def move(self, index: i64) -> Any:
        return self.rules.move(self.path(index))

    def state(self) -> Any:
        # A state needs positions of its own, which nothing will change.
        position = self.frames[0].position
        for depth in range(self.depth):
            frame = self.frames[depth]
            position = position.after(frame.listed.paths[frame.played])
        return self.as_state(position)

    def key(self) -> object:
        if self.position.king_plies | self.position.clocks:
            return self.state()
        return self.position.pieces_key()

    def pack_key(self, words: Words) -> bool:
        position = self.position
        words.first = 2 * (position.own | position.enemy) + position.colour
        words.second = position.own
        return not position.kings

    def rules_key(self) -> object:
        return self.rules.identity

    def fingerprint(self) -> i64:
        position = self.position
        # The two highest clocks run alone, and are folded down so that nothing overflows.
        clocks = (position.clocks | position.clocks >> 48) & ((1 << 48) - 1)
        counters = clocks * 4 + position.occurrences - 1
        if position.king_plies and self.rules.king_move_limit - position.king_plies < _IN_SIGHT:
            counters = counters * 1024 + position.king_plies
        return position.hash_pieces() ^ scramble(counters)

    def judge_by(self, evaluation: Evaluation) -> Evaluation:
        self.evaluation, self.features = evaluation, evaluation.new_features()
        return evaluation

    def evaluate(self) -> i64:
        evaluation = self.evaluation or self.judge_by(_evaluation_for(self.rules))
        return evaluation.evaluate(self.position, self.features)

    def label(self, index: i64) -> i64:
        return self.path(index).label

    def promise(self, index: i64) -> i64:
        if not self.top.capturers:
            return 0
        path = self.path(index)
        return path.jumps + count_bits(path.victims & self.position.kings)

    def is_quiet(self) -> bool:
        return self.top.capturers == 0 or not self.rules.forced_capture

    def is_threatened(self) -> bool:
        return self.top.capturers == 0 and self.position.is_attacked()

    def playout(self, dice: Dice) -> i64:
        position = self.position
        depth = self.depth
        while depth < self.depth + MAX_PLAYOUT:
            path = position.random_path(dice, self.spare)
            if path is None or position.is_stopped():
                return self._winner_of(position)
            depth += 1
            position = self._frame(depth).position.become(position, path)
        return NOBODY
