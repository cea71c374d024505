"""Alpha-beta search, in its negamax form: every score is for the player to move.

`alpha` is a score that the mover is already sure of, and `beta` one that the opponent can hold
the mover to. Once a move reaches `beta`, the opponent will never allow this position, and its
other moves need no search. With `beta` one above `alpha`, the window is narrow: the search then
only asks which side of it the score lies on, which is much cheaper.

Start reading at `Search._search`. Each refinement is a step of its own below it.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final, final

from combgames.core.bits import scramble
from combgames.core.budget import Budget
from combgames.core.cursor import FORCING, LIKELY, NEVER, NO_TABLE, NOBODY, Cursor, Tablebase
from combgames.core.state_cursor import to_units
from combgames.core.words import append, i64, vec
from combgames.search.ordering import NO_MOVE, History, MoveOrder, winning_index
from combgames.search.scores import (
    AT_LEAST,
    AT_MOST,
    DECIDED,
    EXACT,
    INFINITE,
    WIN,
    Transpositions,
    from_root,
    lead_in,
    result_score,
    win_score,
)

# The search recurses, so its depth has a limit. Captures may take it a little further.
MAX_DEPTH: Final = 200
_MAX_PLY: Final = 250

_UNTIMED: Final = 5000  # in place of the plies to a result that is known without them

# The points for a win in the endgame tables that is not sure, less one for each ply.
PROBABLE_WIN: Final = 1_000_000
_TIMING_NODES: Final = 2000  # to make sure of such a win after a first move


@final
class Plan:
    """The moves that the search expects, as a chain of indices into the cursor's listings."""

    def __init__(self, index: i64, scope: i64, rest: Plan | None) -> None:
        self.index: i64 = index
        self.scope: i64 = scope
        self.rest = rest


@final
class Ranked:
    """A first move, with its line and its true score."""

    def __init__(self, line: Plan, score: i64) -> None:
        self.line = line
        self.score: i64 = score


@final
class Ranking:
    """A request for the `top` moves of a listing, and for one more if it is `pinned`."""

    def __init__(self, scope: i64, top: i64, pinned: i64) -> None:
        self.scope: i64 = scope
        self.top: i64 = top
        self.pinned: i64 = pinned
        self.moves: list[Ranked] = []  # from the last whole pass, best first


@final
class _Node:
    """The notes on a position while its moves are tried. Each ply has one, used many times."""

    def __init__(self, ply: i64, history: History) -> None:
        self.ply: i64 = ply
        self.moves = MoveOrder(history)
        self.fingerprint: i64 = 0
        self.favourite: i64 = NO_MOVE  # the label of the move that was best here before
        self.remembered: i64 = 0  # the table's score
        self.remembered_depth: i64 = 0
        self.guesses_before: i64 = 0
        self.best_index: i64 = 0
        self.line: Plan | None = None


@final
class Search:
    """One decision. After each `deepen`, `line`, `score` and `depth` hold what it has found."""

    def __init__(
        self,
        cursor: Cursor,
        budget: Budget,
        table: Transpositions,
        evaluate: Callable[[Any], object] | None,
        full_width: bool,
    ) -> None:
        self.cursor = cursor
        self.budget = budget
        cursor.is_out_of_time = budget.is_out_of_time
        self.table = table
        self.evaluate = evaluate
        # Every move is searched to the same depth, so the score is that of plain minimax.
        self.full_width = full_width
        self.prunes = cursor.selective and not full_width
        self.meets_threats = self.prunes
        cursor.foresees = cursor.foresees and self.prunes
        # Without it the search is plain minimax: it evaluates at once, and tries every move.
        self.quiescence = True
        self.exchange_width: i64 = 0
        self.last_depth: i64 = MAX_DEPTH
        self.solves_endings = cursor.ending_plies() != NEVER
        self.whim: i64 = 0  # how much worse than the best a first move may be, and yet be chosen
        self.whim_seed: i64 = 0
        self.history = History()
        self.nodes = vec[_Node]()
        self.guesses: i64 = 0  # how often this pass has had to trust an evaluation
        self.found: Plan | None = None  # the line from the position searched last
        self.line: Plan | None = None
        self.score: i64 = 0
        self.depth: i64 = 0
        self.is_proven = False
        self.is_exact = False  # No evaluation went into the scores, so even their margins are true.
        self.ranking: Ranking | None = None  # if set, it is filled in place of `line` and `score`
        self.endgames: Tablebase | None = None
        self.looked_up: i64 = 0  # the score of the position searched last, if it needed no search
        self.used_endgames = False

    def _search(self, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """The score of the cursor's position. At or outside the window, it is only a bound."""
        if self.cursor.is_over():
            return self._final_score(ply)
        if depth <= 0:
            if self.meets_threats and ply < MAX_DEPTH and self.cursor.is_threatened():
                return self._meet_threat(ply, alpha, beta)
            return self._play_out_captures(self.exchange_width, ply, alpha, beta)
        if self.endgames is not None and self._look_up(self.endgames, ply, False):
            return self.looked_up
        node = self._node(ply)
        if self._recall(node, depth, alpha, beta):
            return node.remembered
        if self.cursor.foresees and self._foresee(ply):
            return self.looked_up
        if self.solves_endings and self._can_reach_the_end(depth, ply):
            if beta - alpha == 1:
                return self._solve_ending(ply, beta)
            depth = max(depth, 2 * self.cursor.ending_plies())  # The expected line is played out.
        if self._is_far_ahead(node, depth, alpha, beta):
            return beta

        best: i64 = -INFINITE
        moves = self._best_moves_first(node)
        while moves.dealt < moves.count and not self._has_seen_enough(moves, best):
            index = moves.deal()
            score: i64 = self._score_move(index, node, depth, max(alpha, best), beta)
            if self.budget.spent:
                return 0  # Nobody will use it.
            if score > best:
                best = score
                self._note_best(node, index, alpha, beta)
            if best >= beta:
                moves.reward_last(self.cursor)
                break
        best = self._with_unlisted_moves(best, ply)
        self._remember(node, best, depth, alpha, beta)
        return best

    def _reply(self, mover: i64, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """The score for `mover` of the position after a move. The turn may not have passed."""
        if self.budget.spent:
            return 0
        if self.cursor.turn == mover:
            return self._search(depth, ply + 1, alpha, beta)
        return -self._search(depth, ply + 1, -beta, -alpha)

    def _final_score(self, ply: i64) -> i64:
        self.found = None
        winner = self.cursor.winner()
        if winner == NOBODY:
            return 0
        score = win_score(self.cursor.margin(), ply)
        if winner == self.cursor.turn:
            return score
        return -score

    def _evaluation(self) -> i64:
        cursor = self.cursor
        if self.evaluate is not None:
            return to_units(self.evaluate(cursor.state()), cursor.point)
        return cursor.evaluate()

    # Iterative deepening

    def deepen(self) -> None:
        """Search one ply deeper than before. Each pass orders the moves for the next."""
        if not self.depth and self.quiescence:
            if self.cursor.exchange_width != NEVER:
                self._make_pass(1)  # Captures may use up the budget, so first look without them.
                if self.is_proven or self.budget.spent:
                    return
            self.exchange_width = self.cursor.exchange_width
            self._make_pass(1)
        else:
            self._make_pass(self.depth + 1)

    def is_finished(self) -> bool:
        return self.is_proven or self.budget.spent or self.depth >= self.last_depth

    def _end_pass(self, depth: i64, is_settled: bool) -> None:
        self.depth = depth
        self.is_exact = not self.guesses
        self.is_proven = self.is_exact or is_settled

    def _make_pass(self, depth: i64) -> None:
        """Search the start. The last pass's move goes first, so even part of a pass is of use."""
        self.guesses = 0
        if self.ranking is not None:
            self._rank_moves(self.ranking, depth)
            return
        score_before = self.score
        root = self._node(0)
        if self.line is not None:
            self.cursor.list_moves(LIKELY)
            root.favourite = self.cursor.label(self.line.index)
        best: i64 = -INFINITE
        moves = self._best_moves_first(root)
        while moves.dealt < moves.count and not self._has_seen_enough(moves, best):
            index = moves.deal()
            to_beat = best
            if moves.dealt > 1:
                to_beat -= self._head_start(index, root.best_index, best)
            score = self._score_move(index, root, depth, to_beat, INFINITE)
            if self.budget.spent:
                self._salvage(index, score_before)
                return
            if score > to_beat:
                best, root.best_index = score, index
                self.line, self.score = Plan(index, LIKELY, self.found), score
                self.is_exact = False
        self.score = self._with_unlisted_moves(best, 0)
        self._end_pass(depth, _is_settled(self.score, depth))

    def _head_start(self, index: i64, leader: i64, best: i64) -> i64:
        """What a first move is given on the one that leads with `best`. It may be below zero."""
        if self.whim:
            liking = self._liking(index) - self._liking(leader)
            if abs(best) < DECIDED:
                return liking
            if liking > 0:
                return 1  # Between sure results, a whim only breaks a tie.
        elif not self.quiescence and index < leader:
            return 1  # Of equal moves, minimax takes the first.
        return 0

    def _liking(self, index: i64) -> i64:
        return scramble(self.whim_seed + index) % (self.whim + 1)

    def _salvage(self, in_hand: i64, score_before: i64) -> None:
        """Make the best of a pass that was cut short. Its best move so far stands, as a rule."""
        if self.line is None or self.score <= -DECIDED < score_before:
            # The moves that were finished lose, but the one in hand may not.
            self.line = Plan(in_hand, LIKELY, None)
            self.score = score_before if self.depth else self._evaluation()
        if self.depth == 0:
            winning = winning_index(self.cursor, self.cursor.list_moves(LIKELY), self.budget)
            if winning != NO_MOVE:
                self.cursor.push(winning)
                self.line, self.score = Plan(winning, LIKELY, None), abs(self._final_score(1))
                self.cursor.pop()

    # Several best moves from one search

    def _rank_moves(self, ranking: Ranking, depth: i64) -> None:
        """Score the last pass's leaders. Any other move need only be held below the last of them.

        A pass that is cut short is dropped, since scores from two depths do not compare.
        """
        root = self._node(0)
        root.moves.start(self.cursor, self.cursor.list_moves(ranking.scope), NO_MOVE)
        leaders = [int(ranked.line.index) for ranked in ranking.moves]
        if not leaders and ranking.pinned != NO_MOVE:
            leaders = [int(ranking.pinned)]
        best: list[Ranked] = []
        pinned: list[Ranked] = []
        for index in leaders:
            score = self._score_in_full(index, depth)
            _insert(
                pinned if index == ranking.pinned else best, self._ranked(index, ranking, score)
            )
        scored = set(leaders)
        while root.moves.dealt < root.moves.count and not self.budget.spent:
            index = int(root.moves.deal())
            if index in scored:
                continue
            if len(best) < ranking.top:
                score = self._score_in_full(index, depth)
            else:
                score = self._score_move(index, root, depth, best[-1].score, INFINITE)
            _insert(best, self._ranked(index, ranking, score))
            del best[ranking.top :]
        if not self.budget.spent:
            for ranked in pinned:
                _insert(best, ranked)
            ranking.moves = best
            unsettled = [ranked for ranked in best if not _is_settled(ranked.score, depth)]
            self._end_pass(depth, not unsettled)

    def _score_in_full(self, index: i64, depth: i64) -> i64:
        if self.budget.spent:
            return 0
        mover = self.cursor.turn
        self.cursor.push(index)
        self.budget.tick()
        score = self._reply(mover, depth - 1, 0, -INFINITE, INFINITE)
        self.cursor.pop()
        return score

    def _ranked(self, index: i64, ranking: Ranking, score: i64) -> Ranked:
        return Ranked(Plan(index, ranking.scope, self.found), score)

    # Move ordering, and the expected line

    def _node(self, ply: i64) -> _Node:
        while ply >= len(self.nodes):
            self.nodes = append(self.nodes, _Node(len(self.nodes), self.history))
        return self.nodes[ply]

    def _best_moves_first(self, node: _Node) -> MoveOrder:
        """The sooner a good move comes, the more of the others are cut off."""
        node.moves.start(self.cursor, self.cursor.list_moves(LIKELY), node.favourite)
        return node.moves

    def _note_best(self, node: _Node, index: i64, alpha: i64, beta: i64) -> None:
        node.best_index = index
        node.line = self._line_from(index, LIKELY, alpha, beta)

    def _line_from(self, index: i64, scope: i64, alpha: i64, beta: i64) -> Plan | None:
        """The move just searched, and what follows it. A narrow window proves no line."""
        return Plan(index, scope, self.found) if beta - alpha > 1 else None

    # Principal variation search

    def _score_move(self, index: i64, node: _Node, depth: i64, alpha: i64, beta: i64) -> i64:
        """Search one move. Most are worse than the first, so cheap tests come before the work."""
        mover, ply = self.cursor.turn, node.ply
        reduction: i64 = 0
        if self.prunes:
            reduction = self._reduction(node, depth, alpha, beta)
            depth += self._extension(node, depth)
        self.cursor.push(index)
        self.budget.tick()
        # First with less depth, then with a narrow window, and in full only if it passes both.
        score: i64 = alpha + 1
        if reduction:
            score = self._reply(mover, depth - 1 - reduction, ply, alpha, alpha + 1)
        if score > alpha and node.moves.dealt > 1 and beta - alpha > 1:
            score = self._reply(mover, depth - 1, ply, alpha, alpha + 1)
        if alpha < score < beta or (score > alpha and beta - alpha == 1):
            score = self._reply(mover, depth - 1, ply, alpha, beta)
        self.cursor.pop()
        return score

    # Selective search: guesses at where depth is wasted, made only if `prunes`

    def _reduction(self, node: _Node, depth: i64, alpha: i64, beta: i64) -> i64:
        """Late move reductions: the plies that a move loses for coming late in the order."""
        place, is_narrow = node.moves.dealt, beta - alpha == 1
        if depth < 2 or place <= (1 if is_narrow else 3) or not self.cursor.is_quiet():
            return 0
        if is_narrow and place > 4 and depth > 2:
            return 2
        return 1

    def _has_seen_enough(self, moves: MoveOrder, best: i64) -> bool:
        """Whether to drop the least promising moves. While all the others lose, they are tried."""
        # A level has whims, and needs no exact score even though it has a depth.
        if best <= -DECIDED or not (self.prunes or self.whim):
            return False
        if moves.dealt < self.cursor.breadth():
            return False
        self.guesses += 1
        return True

    def _extension(self, node: _Node, depth: i64) -> i64:
        """A forced move costs nothing to look past."""
        if node.moves.count == 1 and 0 < node.ply < MAX_DEPTH - depth:
            return 1
        return 0

    def _meet_threat(self, ply: i64, alpha: i64, beta: i64) -> i64:
        """A piece under attack may be saved or lost, so look one ply further, once in a line."""
        self.meets_threats = False
        score: i64 = self._search(1, ply, alpha, beta)
        self.meets_threats = True
        return score

    def _is_far_ahead(self, node: _Node, depth: i64, alpha: i64, beta: i64) -> bool:
        """ProbCut: whether a shallow search beats `beta` by so much that a full one would too."""
        if not self.prunes or depth < 3 or beta - alpha > 1 or abs(beta) >= DECIDED:
            return False
        shallow, raised = depth * 2 // 5, beta + self.cursor.doubt(depth)
        if node.remembered_depth >= shallow and node.remembered < raised:
            return False  # The table has as good as answered.
        self.guesses += 1
        score: i64 = self._search(shallow, node.ply, raised - 1, raised)
        return score >= raised or self.budget.spent

    # The transposition table

    def _recall(self, node: _Node, depth: i64, alpha: i64, beta: i64) -> bool:
        """Look the position up, and say whether the table's score will do."""
        node.fingerprint = self.cursor.fingerprint()
        node.guesses_before = self.guesses
        node.favourite, node.remembered_depth = NO_MOVE, 0
        entry = self.table.find(node.fingerprint)
        if entry is None:
            return False
        node.favourite, node.remembered_depth = entry.best, entry.depth
        node.remembered = from_root(entry.score, node.ply)
        if beta - alpha > 1:
            return False  # This may be the expected line, which an entry would cut short.
        if not self.quiescence:
            return False  # Two positions with one fingerprint need not have one evaluation.
        if (entry.depth < depth and entry.guessed) or (entry.depth > depth and self.full_width):
            return False
        if self.endgames is not None and DECIDED <= abs(entry.score) < WIN - entry.depth:
            return False  # A fingerprint may leave out a rule that only so long a win can meet.
        if not entry.bound & (AT_LEAST if node.remembered >= beta else AT_MOST):
            return False
        self.guesses += entry.guessed
        return True

    def _remember(self, node: _Node, best: i64, depth: i64, alpha: i64, beta: i64) -> None:
        """Hand the line to the position above, and the rest to the table."""
        self.found = node.line
        bound: i64 = AT_LEAST if best >= beta else AT_MOST if best <= alpha else EXACT
        if best > alpha:
            node.favourite = self.cursor.label(node.best_index)
        guessed = self.guesses > node.guesses_before
        score = from_root(best, -node.ply)
        self.table.store(node.fingerprint, score, bound, guessed, depth, node.favourite)

    # Endgame tables

    def _look_up(self, endgames: Tablebase, ply: i64, may_guess: bool) -> bool:
        """Say whether the tables' score will do. A win that they cannot make sure of
        is searched on, and in the end scores less than a sure one."""
        cursor = self.cursor
        value = endgames.value(cursor)
        if value == NO_TABLE:
            return False
        self.used_endgames = True
        plies = ply + NEVER - abs(value)
        if value == 0:
            score: i64 = 0
        elif self._is_sure(endgames, ply):
            score = WIN - plies
        elif may_guess:
            self.guesses += 1
            score = (PROBABLE_WIN - plies) * cursor.point
        else:
            return False
        self.looked_up = score if value > 0 else -score
        self.found = None
        return True

    def _is_sure(self, endgames: Tablebase, ply: i64) -> bool:
        budget = self.budget
        effort: i64 = 0
        if ply == 1:
            effort = min(_TIMING_NODES, budget.left() // 64)
            if budget.seconds < math.inf:
                effort = min(effort, budget.done)
        return endgames.is_sure(self.cursor, budget, effort)

    # What a game can see for itself

    def _foresee(self, ply: i64) -> bool:
        """Say whether the game is sure of the result, as Hex is from a virtual connection."""
        plies = self.cursor.foresee()
        if plies > 0:
            self.looked_up = WIN - ply - plies
        else:
            self.looked_up = ply - plies - WIN
        self.found = None
        return plies != 0

    def _with_unlisted_moves(self, best: i64, ply: i64) -> i64:
        """The moves that foresight left out all lose, but perhaps later than those it listed."""
        if self.cursor.foresees and best <= -DECIDED:
            return max(best, ply + self.cursor.unlisted_plies() - WIN)
        return best

    def _can_reach_the_end(self, depth: i64, ply: i64) -> bool:
        """Whether the end is within the last pass, and costs no more than this `depth` would."""
        plies = self.cursor.ending_plies()
        if self.cursor.plain:
            plies *= 2  # Minimax counts passes too, and there may be one for each move.
        if ply + plies > self.last_depth:
            return False
        return self.cursor.ending_cost() <= 1 << min(3 * depth // 2, 60)

    def _solve_ending(self, ply: i64, beta: i64) -> i64:
        """Ask only whether the mover ends with the least lead that scores `beta`."""
        plies = ply + _UNTIMED
        least = lead_in(beta)
        if result_score(least, plies) < beta:
            least += 1
        self.found = None
        return result_score(self.cursor.solve_ending(least - 1, least, self.budget), plies)

    # Quiescence

    def _play_out_captures(self, width: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """Evaluate once the exchanges are over, since a score in the middle of one misleads.

        The captures of a position share its `width` between them, and stop when none is left.
        """
        cursor = self.cursor
        if self.endgames is not None and self._look_up(self.endgames, ply, True):
            return self.looked_up
        self.guesses += 1
        self.found = None
        if not width or ply >= _MAX_PLY:
            return self._evaluation()
        best: i64 = -INFINITE
        if cursor.is_quiet():
            best = self._evaluation()
        if best >= beta:
            return best
        count = cursor.list_moves(FORCING)
        if not count:
            return best
        captures = self._node(ply).moves
        captures.start(cursor, count, NO_MOVE)
        line: Plan | None = None
        while captures.dealt < count and best < beta and not self.budget.spent:
            index = captures.deal()
            score = self._score_capture(index, width // count, ply, max(alpha, best), beta)
            if score > best:
                best = score
                line = self._line_from(index, FORCING, alpha, beta)
        self.found = line
        return best

    def _score_capture(self, index: i64, width: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        cursor = self.cursor
        mover = cursor.turn
        cursor.push(index)
        self.budget.tick()
        sign: i64 = 1
        if cursor.turn != mover:
            sign, alpha, beta = -1, -beta, -alpha
        if cursor.is_over():
            score = self._final_score(ply + 1)
        else:
            score = self._play_out_captures(width, ply + 1, alpha, beta)
        cursor.pop()
        return sign * score


def _is_settled(score: i64, depth: i64) -> bool:
    """Whether no deeper pass can change a score. One with a margin may yet become larger."""
    return WIN - depth <= abs(score) <= WIN


def _insert(best: list[Ranked], ranked: Ranked) -> None:
    """Put a move after all those that score as much."""
    place = len(best)
    while place and best[place - 1].score < ranked.score:
        place -= 1
    best.insert(place, ranked)
