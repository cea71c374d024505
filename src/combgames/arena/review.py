"""Going over a game: how each move compares with the best one, and where the game was lost."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from combgames.arena.review_estimates import Estimator
from combgames.arena.review_exact import Proofs
from combgames.arena.review_report import (
    Review,
    ReviewedMove,
    name_move,
    points,
    scores_of,
    turning_point,
)
from combgames.core.arguments import require_nodes, require_positive
from combgames.core.errors import ArgumentError
from combgames.core.game_tree import GameTree, as_tree
from combgames.core.player import Player
from combgames.core.progress import ProgressOption, reporting
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable
from combgames.core.strategy import StrategyLike
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import show
from combgames.search.analysis import require_engine
from combgames.search.engine import Engine
from combgames.search.level import level
from combgames.search.perfect import Perfect
from combgames.search.solver import MOST_NODES

S = TypeVar("S", bound=State[Any])

_SOLVE_EFFORTS = 2  # the expert's moves that a cheap solve may cost
_SECOND_LOOK = 4  # times the nodes, before the default search calls a move a fault
_POSITIONS_PER_NODE = 8  # of an endgame table, for the work of one node of search
_ASKED_FOR = 5_000_000  # positions of a table, if `endgames` is given: three kings against two
_SLIDE = 0.25  # of the points, lost over moves of which none is a fault alone


def review(
    game: Record[S] | GameTree[S],
    strategy: StrategyLike | None = None,
    *,
    endgames: TableStore | None = None,
    nodes: int | None = None,
    scale: float | None = None,
    progress: ProgressOption = None,
) -> Review[S]:
    """Judge every move of a game, exactly where that is cheap, and by a search elsewhere.

    An estimated move is worth what the rest of the game showed. So a sacrifice that pays is
    cleared, and a loss is carried back to where it could have been avoided. In a game with no
    `evaluate`, the estimates come from random games, and are rough. The same game gives the same
    review, unless the strategy has `seconds=`. Of a game with a set-up in the middle, it reviews
    the part from the last set-up on.

    Args:
        game: A `Record` or a `GameTree`, such as a game from a file, finished or not.
        strategy: The judge where nothing is known exactly: `AlphaBeta`, `MCTS` or a level. By
            default it is the expert's search, with a longer look at each fault. `Perfect` solves
            every position, on its own budget.
        endgames: The `Endgames` to look in and add to. By default only the smallest checkers tables
            are built, in memory. With it, so are those of up to 5 million positions.
        nodes: The budget for solving each position, about 40,000 by default. What one leaves
            goes to the position before it.
        scale: The evaluation at which a player expects 88% of the points: `x` is worth
            `(1 + tanh(x / scale)) / 2`. Give it if your `evaluate` does not count about 1 for a
            clear lead, such as a man in checkers.
        progress: True for a progress bar, or a function to call with a `Progress` of moves.

    Raises:
        BudgetError: The strategy's budget is too small to score every move of a position.
        BrokenGameError: The game cannot be replayed.
    """
    if not isinstance(game, Record | GameTree):
        advice = ": review one game at a time" if hasattr(game, "__iter__") else ""
        advice = ": parse_pdn and read_pdn read PDN" if isinstance(game, str) else advice
        raise ArgumentError(f"expected a Record or a GameTree, not {show(game)}{advice}")
    tree = as_tree(game)
    record = game if isinstance(game, Record) else tree.record
    require_hashable(record.start)
    expert = level("expert")
    engines: list[Engine] = [expert, attrs.evolve(expert, effort=_SECOND_LOOK * expert.effort)]
    if strategy is not None and not isinstance(engine := require_engine(strategy), Perfect):
        engines = [engine]
    nodes, endgames = require_nodes(nodes), require_endgames(endgames)
    endgames = endgames or getattr(strategy, "endgames", None)
    if isinstance(strategy, Perfect):
        nodes = nodes or strategy.nodes or MOST_NODES
    nodes = nodes or _SOLVE_EFFORTS * expert.nodes_in(record.start)
    most_built = max(_POSITIONS_PER_NODE * nodes, _ASKED_FOR if endgames else 0)
    endgames = endgames or TableStore()
    if scale is None:
        scale = 1.0 if getattr(strategy, "evaluate", None) else seam(record.start).clear_lead
    estimator = Estimator(
        [engine._combgames_as_reviewer(endgames) for engine in engines],
        require_positive("scale", scale),
    )
    proofs = Proofs(record, nodes, endgames, most_built, isinstance(strategy, Perfect))
    with reporting(progress, "moves", record.plies) as report:
        moves = _judge_moves(proofs, estimator, report) if record.plies else []
    for player in Player:
        _mark_slides(moves, player)
    if (turn := turning_point(tree.outcome(), moves)) is not None and not turn.mark:
        better = name_move(turn.state, turn.best)
        comment = f"The search estimates that the game slips away here, and prefers {better}."
        moves[turn.ply - 1] = attrs.evolve(turn, judgement="inaccuracy", comment=comment)
    reviewed = Review(game, record, tuple(moves))
    if isinstance(game, GameTree) or seam(record.start).numbers_pairs:
        return reviewed._numbered_as_tree()
    return reviewed


def _judge_moves(
    proofs: Proofs[S], estimator: Estimator, report: Callable[[int], object]
) -> list[ReviewedMove[S]]:
    """The exact judgements, and then the estimates from the end backwards, each with hindsight."""
    judged: dict[int, ReviewedMove[S]] = {}
    for move in proofs.judge_moves():
        judged[move.ply] = move
        report(len(judged))
    for ply in range(len(proofs.moves), 0, -1):
        if ply in judged:
            continue
        state, after = proofs.states[ply - 1 : ply + 1]
        if (known := proofs.known[ply]) is not None:
            later = points(after.turn, known.winner)
        else:
            later = judged[ply + 1].best_score if ply + 1 in judged else estimator.value(after)
        score = later if after.turn is state.turn else 1 - later
        played = proofs.moves[ply - 1]
        judged[ply] = estimator.judge(ply, state, played, score, proofs.known[ply - 1], known)
        report(len(judged))
    return [judged[ply] for ply in sorted(judged)]


def _mark_slides(moves: list[ReviewedMove[S]], player: Player) -> None:
    """Where a player's score falls far with no fault, mark the move that gives up the most."""
    scores = scores_of(moves, player)
    top = ply = 0
    while ply < len(moves):
        ply += 1
        if (moves[ply - 1].mark and moves[ply - 1].player is player) or scores[ply] >= scores[top]:
            top = ply
        elif scores[top] - scores[ply] >= _SLIDE:
            worst = max(moves[top:ply], key=lambda move: scores[move.ply - 1] - scores[move.ply])
            moves[worst.ply - 1] = _in_slide(worst, player, scores[top], scores[ply])
            top = ply = worst.ply


def _in_slide(move: ReviewedMove[S], player: Player, high: float, low: float) -> ReviewedMove[S]:
    name = move.state.player_name(player)
    comment = (
        f"{name}'s estimated score slides from {high:.0%} to {low:.0%} over several moves, "
        "and falls most at this one."
    )
    if move.player is not player or move.judgement == "best":
        return attrs.evolve(move, comment=f"{move.comment} {comment}")
    comment += f" The search prefers {name_move(move.state, move.best)}."
    return attrs.evolve(move, judgement="inaccuracy", comment=comment)
