"""The Monte Carlo strategy."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import attrs

from combgames.core.arguments import (
    check_function,
    require_positive,
    require_real,
    require_seconds,
    require_whole,
)
from combgames.core.bits import Dice
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.cursor import NOBODY
from combgames.core.errors import ArgumentError
from combgames.core.lazy_moves import how_many
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.table_store import TableStore
from combgames.core.text import counted, show
from combgames.search.engine import Engine, Question, Result, decides_by_results
from combgames.search.guide import Guide, with_noise
from combgames.search.nodes import ROOT, UNPROVEN, Node, unvisited
from combgames.search.uct import Tree, require_guidable

M = TypeVar("M")

DEFAULT_SIMULATIONS = 1000

_TELL_EVERY = 0.1  # seconds between decisions, for someone who is watching


class HasActions(Protocol):
    """An `rl.Encoding`, which lies in a layer above."""

    @property
    def actions(self) -> int: ...

    def _for(self, state: State[Any]) -> object: ...

    def _legal_actions(self, state: State[Any]) -> list[int]: ...


def _require_encoding(encoding: HasActions | None) -> HasActions | None:
    if not (encoding is None or hasattr(encoding, "_legal_actions")):
        raise ArgumentError(f"encoding must come from rl.encoding(start), not {show(encoding)}")
    return encoding


def _require_batch(batch: int | None) -> int | None:
    return None if batch is None else require_whole("batch", batch, 1, UNLIMITED)


def _require_simulations(simulations: int | None) -> int | None:
    return None if simulations is None else require_whole("simulations", simulations, 1, UNLIMITED)


def _require_exploration(exploration: float) -> float:
    return require_positive("exploration", exploration)


def _require_noise(noise: float) -> float:
    return require_real("noise", noise, lambda x: 0 <= x <= 1, "a number from 0 to 1")


def _require_alpha(alpha: float | None) -> float | None:
    return None if alpha is None else require_positive("noise_alpha", alpha)


def _require_temperature(given: float) -> float:
    return require_real("temperature", given, lambda x: 0 <= x <= 1000, "a number from 0 to 1,000")


@attrs.frozen
class MCTSDecision(Decision[M]):
    """What `MCTS` decided.

    Attributes:
        visits: How many simulations began with each move that was tried, in the moves' order.
        score: The share of the points that `move` won: 1 for a win, and a half for a draw.
        simulations: How many were run. It is fewer than asked for once the result is proven.
        proven: Whether `score` is the result with best play.
        line: The moves that it expects, starting with `move`, as far as the tree goes.
        policy: Each tried move's share of the visits, for training a net. A proven win takes all,
            and a proven loss has none unless every move loses.
    """

    visits: Mapping[M, int] = attrs.field(hash=False)
    score: float
    simulations: int
    proven: bool
    line: tuple[M, ...] = attrs.field(default=(), kw_only=True, repr=False)
    policy: Mapping[M, float] = attrs.field(factory=dict, kw_only=True, hash=False, repr=False)


@attrs.frozen
class MCTS(Engine):
    """Plays any game by Monte Carlo tree search, which needs no evaluation.

    It takes a proven win, avoids a proven loss, and otherwise plays the move that it visited most.
    A random game counts as drawn after 1,000 plies, or when the time runs out. With no limit given
    it runs 1,000 simulations. With `evaluate`, `priors` or `noise`, its rule is AlphaZero's PUCT.
    The tree stops growing at 5 million positions.

    PUCT walks to the move with the highest `Q + exploration * P * sqrt(N) / (1 + n)`. `Q` is its
    mean result from 0 to 1, or a half if it is untried, `P` its prior, `n` its visits, and `N` one
    more than the visits of all the moves. Your functions are asked about the start and about one
    unfinished position for each simulation. One that waits in a batch counts as lost meanwhile.

    Attributes:
        simulations: The most random games to play.
        seconds: The time to take. With it, a seed no longer replays.
        exploration: The rule's constant, for results from 0 to 1. More spreads the visits.
        evaluate: A function from an unfinished state to its value **for the player to move**, from
            -1 to 1, in place of a random game. It may give the pair `(value, priors)`.
        priors: A function from a state to a mapping of its moves to weights, which say what to try
            first. A move that is left out weighs 0, and with no weight at all, every move weighs
            the same. It overrides the priors of a pair.
        batch: The most positions to ask about at once. With it, `evaluate` and `priors` take a list
            of states and give an answer for each. `evaluate` may give the tuple `(values, priors)`.
        encoding: An `rl.Encoding`. With it, priors may be an array with a weight for each action.
        noise: The share of the first move's priors that is Dirichlet noise, such as 0.25.
        noise_alpha: Its concentration. By default, 10 divided by the number of moves, at most 1.
        temperature: Above 0, the move is drawn in proportion to `policy ** (1 / temperature)`.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    simulations: int | None = attrs.field(default=None, converter=_require_simulations)
    seconds: float | None = attrs.field(default=None, converter=require_seconds)
    exploration: float = attrs.field(default=0.7, kw_only=True, converter=_require_exploration)
    evaluate: Callable[[Any], Any] | None = attrs.field(
        default=None, kw_only=True, validator=check_function
    )
    priors: Callable[[Any], Any] | None = attrs.field(
        default=None, kw_only=True, validator=check_function
    )
    batch: int | None = attrs.field(
        default=None, kw_only=True, converter=_require_batch, repr=False
    )
    encoding: HasActions | None = attrs.field(
        default=None, kw_only=True, converter=_require_encoding, repr=False
    )
    noise: float = attrs.field(default=0, kw_only=True, converter=_require_noise)
    noise_alpha: float | None = attrs.field(default=None, kw_only=True, converter=_require_alpha)
    temperature: float = attrs.field(default=0, kw_only=True, converter=_require_temperature)
    progress: ProgressOption = attrs.field(
        default=None, kw_only=True, converter=require_progress, repr=False
    )

    if TYPE_CHECKING:

        def decide(self, state: State[M], rng: random.Random | None = None) -> MCTSDecision[M]:
            """A move for the player to move, with its score, its line and the reason for it."""

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        """A move for the player to move. No time is spent on a forced one."""
        rng = begin(self, state, rng)
        # With no clock it must still draw from `rng`, or a seed would give another game.
        if self.seconds and decides_by_results(self) and how_many(state.legal_moves()) == 1:
            return state.legal_moves()[0]
        return Strategy.choose(self, state, rng)

    def _combgames_as_reviewer(self, endgames: TableStore) -> Engine:
        return attrs.evolve(self, noise=0)

    @contextmanager
    def _combgames_budget(self, is_timed: bool) -> Iterator[Budget]:
        total = self.simulations or (None if self.seconds or is_timed else DEFAULT_SIMULATIONS)
        with reporting(self.progress, "simulations", total) as report:
            yield Budget(total, self.seconds and float(self.seconds), report=report)

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        return simulate(self, question, budget)


def simulate(
    options: MCTS, question: Question[Any], budget: Budget, most_plies: int = UNLIMITED
) -> Iterator[Result]:
    """A result now and then. The budget counts simulations, and `most_plies` their moves."""
    tree = _new_tree(options, question.state, question.rng)
    tree.most_plies = most_plies
    luck = question.rng.getrandbits(62) if options.temperature else 0
    top = question.top and question.top + len(question.pinned)
    sample = _Sample(question.state, tree, top, options.temperature, luck)
    until = 1
    while True:
        tree.grow(budget, until)
        # Go by the pace so far, and at most double the simulations.
        share = min(_TELL_EVERY / (perf_counter() - budget.began + 1e-9), 1.0)
        until = tree.simulations + max(int(share * int(tree.simulations)), 1)
        yield sample.decisions
        if tree.is_finished(budget) or budget.is_out_of_time():
            return


def _new_tree(options: MCTS, state: State[Any], rng: random.Random) -> Tree:
    is_guided = options.evaluate is not None or options.priors is not None or options.noise
    guide = None
    if is_guided:
        guide = Guide(options.evaluate, options.priors, options.batch, options.encoding)
    tree = Tree(seam(state).cursor(), Dice(rng.getrandbits(62)), float(options.exploration), guide)
    if guide is not None:
        require_guidable(tree.cursor)
        if options.encoding is not None:
            options.encoding._for(state)  # It refuses a state of another game.
        [(_, priors)] = guide.ask([state])
        if options.noise:
            priors = with_noise(priors, options.noise, options.noise_alpha, rng)
        tree.nodes.set_priors(ROOT, priors)
    return tree


@attrs.frozen
class _Sample(Generic[M]):
    """A search under way. Reading a decision off it does not disturb it."""

    state: State[M]
    tree: Tree
    top: int | None
    temperature: float
    luck: int  # the seed of the draw that a temperature asks for

    def decisions(self) -> list[MCTSDecision[M]]:
        root = Node(self.tree.nodes, ROOT)
        tried = root.children()
        if self.top is None:
            return self._told(root, tried, [self._chosen(root, tried)])
        ranked = sorted(tried, key=partial(_preference, root), reverse=True)
        return self._told(root, tried, ranked[: self.top])

    def _chosen(self, root: Node, tried: list[Node]) -> Node:
        chosen = _favourite(root, tried)
        if root.winner == UNPROVEN and chosen.winner == 1 - root.turn:
            chosen = unvisited(self._untried_index())  # Any move beats a proven loss.
        elif self.temperature:
            worthy = _worthy(root, tried)
            most = max(int(child.visits) for child in worthy)
            weights = [(int(child.visits) / most) ** (1 / self.temperature) for child in worthy]
            [chosen] = random.Random(self.luck).choices(worthy, weights)
        return chosen

    def _told(self, root: Node, tried: list[Node], children: list[Node]) -> list[MCTSDecision[M]]:
        move, simulations = self.tree.cursor.move, self.tree.simulations
        tried = sorted(tried, key=attrgetter("index"))
        visits = {move(child.index): child.visits for child in tried}
        worthy = _worthy(root, tried)
        total = float(sum(child.visits for child in worthy))
        policy = dict.fromkeys(visits, 0.0) | {move(c.index): int(c.visits) / total for c in worthy}
        if not worthy:  # All that was tried loses, so only the untried move is worth playing.
            policy[move(self._untried_index())] = 1.0
        return [
            MCTSDecision(
                move(child.index),
                _reason(self.state, root, child, simulations),
                visits,
                _score(root, child),
                simulations,
                _is_proven(root, child),
                line=self._line(child),
                policy=policy,
            )
            for child in children
        ]

    def _untried_index(self) -> int:
        return self.tree.untried_index(ROOT, self.tree.root_moves)

    def _line(self, node: Node) -> tuple[M, ...]:
        cursor = self.tree.cursor
        line = [cursor.move(node.index)]
        while children := node.children():
            cursor.push(node.index)
            cursor.list_moves(self.tree.scope)
            node = _favourite(node, children)
            line.append(cursor.move(node.index))
        for _ in line[1:]:
            cursor.pop()
        return tuple(line)


def _favourite(parent: Node, children: list[Node]) -> Node:
    return max(children, key=partial(_preference, parent))


def _preference(parent: Node, child: Node) -> tuple[int, int, float]:
    if child.winner == parent.turn:
        return 2, -child.plies, 0
    if child.winner == 1 - parent.turn:
        return 0, child.plies, child.mean
    return 1, child.visits, child.mean


def _worthy(root: Node, tried: list[Node]) -> list[Node]:
    """The tried moves that no proof speaks against."""
    if root.winner == UNPROVEN:
        return [child for child in tried if child.winner != 1 - root.turn]
    return [child for child in tried if child.winner == root.winner]


def _is_proven(root: Node, child: Node) -> bool:
    """A proven draw does not count while another move may yet win."""
    return child.winner != UNPROVEN and (child.winner != NOBODY or root.winner != UNPROVEN)


def _score(root: Node, child: Node) -> float:
    if not _is_proven(root, child):
        return child.mean
    return 0.5 if child.winner == NOBODY else float(child.winner == root.turn)


def _reason(state: State[M], root: Node, child: Node, simulations: int) -> str:
    effort = counted(simulations, "simulation")
    if not child.visits:
        return f"Every move tried in {effort} loses, and this one was not tried."
    if not _is_proven(root, child):
        return f"This move was tried in {child.visits:,} of {effort}, and scored {child.mean:.0%}."
    if child.winner == root.turn:
        return f"It forces a win, as {effort} proved."
    if child.winner == NOBODY == root.winner:
        return f"It keeps the draw, which {effort} proved to be the best result."
    if child.winner == NOBODY:
        return f"It leads to a draw, as {effort} proved."
    loss = f"{state.player_name(state.turn.other)} can force a win, as {effort} proved."
    if child.winner == root.winner and child.plies + 1 == root.plies:
        return f"{loss} This move held out longest."
    return f"After this move {loss}"
