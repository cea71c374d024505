"""Proof-number search, in Ayumu Nagai's depth-first form.

A plain proof stays with its first guess at a move, however hard that turns out to be. This one
keeps two numbers for each open position: how much work seems to be left to show that the mover
wins, and that he loses. A win needs only the easiest move, and a loss needs them all. It follows
the easiest moves, and turns back when another line has become clearly easier.

It suits a cursor that foresees, since there some positions leave far fewer moves than others. The
game must always end, with a winner, and no two moves of a position may share a label.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NEVER, NOBODY, Cursor
from combgames.core.words import append, i64, vec
from combgames.search.ordering import NO_MOVE, History, MoveOrder
from combgames.search.proof import OPEN, Job
from combgames.search.proof_table import Bounds, ProofTable

_IMPOSSIBLE: Final = 1 << 50
_UNTRIED: Final = 4  # the work for a move not yet tried. To win by it takes 1 more for each rank.
_POSITION_BYTES: Final = 400


@final
class _Position:
    def __init__(self, mover: i64) -> None:
        self.mover: i64 = mover
        self.known = Bounds()
        self.answer: i64 = OPEN
        self.unlisted: i64 = 0  # the answer as far as the moves that were left out tell
        self.moves = vec[i64]()  # indices among all the legal ones, best guess first
        self.tried: list[_Position] = []  # after the first few of those
        self.to_win: i64 = 0
        self.to_lose: i64 = 0
        self.win_limit: i64 = _IMPOSSIBLE  # Past either limit, the search turns back.
        self.loss_limit: i64 = _IMPOSSIBLE
        self.held_bytes: i64 = 0  # with all below it

    def work_for(self, player: i64) -> i64:
        """The work that is left to show that a player wins."""
        if player == self.mover:
            return self.to_win
        return self.to_lose

    def work_against(self, player: i64) -> i64:
        return self.work_for(1 - player)

    def limit(self, player: i64, work_for: i64, work_against: i64) -> None:
        if player == self.mover:
            self.win_limit, self.loss_limit = work_for, work_against
        else:
            self.win_limit, self.loss_limit = work_against, work_for

    def own_bytes(self) -> i64:
        return _POSITION_BYTES + 8 * len(self.moves)

    def choose(self) -> i64:
        """Bring the numbers up to date. Return the rank of the easiest move, with its limits set
        if it has been tried."""
        mover, untried = self.mover, len(self.moves) - len(self.tried)
        easiest: i64 = len(self.tried)
        runner_up: i64 = _IMPOSSIBLE
        self.to_win, self.to_lose = _IMPOSSIBLE, _UNTRIED * untried
        if untried:
            self.to_win = _UNTRIED + easiest
        self.held_bytes = self.own_bytes()
        for rank, child in enumerate(self.tried):
            work = child.work_for(mover)
            runner_up = min(runner_up, max(work, self.to_win))
            if work < self.to_win:
                easiest, self.to_win = rank, work
            self.to_lose = min(self.to_lose + child.work_against(mover), _IMPOSSIBLE)
            self.held_bytes += child.held_bytes
        if easiest < len(self.tried):
            child = self.tried[easiest]
            # The extra quarter keeps it from going to and fro between two moves.
            child.limit(
                mover,
                min(self.win_limit, runner_up + runner_up // 4),
                self.loss_limit - self.to_lose + child.work_against(mover),
            )
        return easiest


@final
class ProofNumbers(Job):
    """Can the attacker force a win at all? It answers as a `Proof` does, and shares its table."""

    def __init__(
        self, cursor: Cursor, proofs: ProofTable, history: History, remembers: bool
    ) -> None:
        super().__init__(cursor)
        self.proofs = proofs
        self.order = MoveOrder(history)
        self.remembers = remembers
        self.line: list[_Position] = []
        self.attacker: i64 = NOBODY
        self.horizon: i64 = 0
        self.answer: i64 = OPEN

    def ask(self, attacker: i64, horizon: i64) -> None:
        """Begin on a question, with a horizon that no game reaches."""
        self.attacker, self.horizon = attacker, horizon
        self.line = [self._open()]
        self.answer = self.line[0].answer
        self.done = self.answer != OPEN

    def work(self, budget: Budget, steps: i64) -> None:
        cursor, stop = self.cursor, budget.done + steps
        while not self.done and budget.done < stop:
            here = self.line[-1]
            rank = here.choose()
            if not here.to_win or not here.to_lose:
                self._conclude(here, rank)
            elif here.to_win <= here.win_limit and here.to_lose <= here.loss_limit:
                self._try(here, rank)
                nodes, cursor.extra_nodes = 1 + cursor.extra_nodes, 0
                budget.spend(nodes)
                continue
            if len(self.line) == 1:
                self.answer, self.done = here.answer, True
            else:
                self.line.pop()
                cursor.pop()

    def _try(self, here: _Position, rank: i64) -> None:
        """Look at a new move, or go on into an old one, unless another line has settled it."""
        cursor = self.cursor
        cursor.list_moves(ALL)
        cursor.push(here.moves[rank])
        if rank == len(here.tried):
            here.tried.append(self._open())
        elif not self._recall(here.tried[rank]):
            self.line.append(here.tried[rank])
            return
        cursor.pop()

    def _open(self) -> _Position:
        cursor = self.cursor
        here = _Position(cursor.turn)
        if cursor.is_over():
            self._close(here, 0 if cursor.winner() == self.attacker else NEVER)
        elif not self._recall(here):
            count, here.unlisted = cursor.list_for_proof(self.attacker, self.horizon)
            if not count or (here.unlisted != NEVER) == (here.mover == self.attacker):
                self._prove(here, here.unlisted)
            else:
                here.moves = self._best_first(count)
                here.choose()
                self.held_bytes += here.held_bytes
                self.proofs.written += self.proofs.weigh(cursor)  # It tries our patience too.
        return here

    def _best_first(self, count: i64) -> vec[i64]:
        """The listed moves, as indices among all the legal ones, which are cheap to list again."""
        cursor = self.cursor
        self.order.start(cursor, count, NO_MOVE)
        labels: list[int] = [cursor.label(self.order.deal()) for _ in range(count)]
        every: list[int] = [cursor.label(index) for index in range(cursor.list_moves(ALL))]
        index_of = {label: index for index, label in enumerate(every)}
        moves = vec[i64]()
        for label in labels:
            moves = append(moves, index_of[label])
        return moves

    def _recall(self, here: _Position) -> bool:
        """Look the cursor's position up, and say whether that settles it."""
        attacks = here.mover == self.attacker
        self.proofs.load(self.cursor, here.known)
        if here.known.at_most(attacks) != NEVER or here.known.at_least(attacks) == NEVER:
            self._close(here, here.known.at_most(attacks))
        return here.answer != OPEN

    def _conclude(self, here: _Position, easiest: i64) -> None:
        """One move has won, or all have lost."""
        if here.work_for(self.attacker):
            plies: i64 = NEVER
        elif here.mover == self.attacker:
            plies = here.tried[easiest].answer + 1
        else:
            plies = here.unlisted
            for child in here.tried:
                plies = max(plies, child.answer + 1)
        if not self._recall(here):
            here.known.note_work(here.held_bytes)
            self._prove(here, plies)

    def _prove(self, here: _Position, plies: i64) -> None:
        here.known.note(here.mover == self.attacker, plies != NEVER, plies)
        if self.remembers:
            self.proofs.save(self.cursor, here.known)
        self._close(here, plies)

    def _close(self, here: _Position, plies: i64) -> None:
        """Keep the answer, and let go of all below."""
        here.answer = plies
        here.to_win, here.to_lose = _IMPOSSIBLE, 0
        if (plies != NEVER) == (here.mover == self.attacker):
            here.to_win, here.to_lose = 0, _IMPOSSIBLE
        self.held_bytes -= here.held_bytes
        here.moves, here.tried, here.held_bytes = vec[i64](), [], 0
