"""A game as arrays and numbers, and the laws that those obey."""

import math
import random
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate
from typing import Any, final

import numpy as np

import combgames as cg
from combgames.core.arguments import require_seed, require_whole
from combgames.core.state import require_state, require_unfinished
from combgames.core.text import listed, show
from combgames.grid.state import GridState
from combgames.rl import layouts
from combgames.rl.layouts import Array, Image, Layout
from combgames.rl.users_games import Given, Visited

MAX_ACTIONS = 100_000
MAX_OBSERVATION = 1_000_000

_LAYOUTS: dict[type, Callable[[Any], Layout]] = {
    cg.Checkers: layouts.CheckersLayout,
    cg.Hackenbush: layouts.HackenbushLayout,
    cg.MiniCheckers: layouts.CheckersLayout,
    cg.Kalah: layouts.KalahLayout,
    cg.Nim: layouts.NimLayout,
    cg.Octal: layouts.OctalLayout,
    cg.Subtraction: layouts.SubtractionLayout,
    cg.ToadsAndFrogs: layouts.ToadsAndFrogsLayout,
}

_LONGEST_GAME = 500


@final
class Encoding:
    """A game's positions as arrays, and its moves as numbers. Get one from `encoding`."""

    _layout: Layout

    @property
    def actions(self) -> int:
        """How many actions there are. They count from 0."""
        return self._layout.actions

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of every observation."""
        return self._layout.shape

    def observe(self, state: cg.State[Any]) -> Array:
        """The position, as the player to move sees it."""
        return self._for(state).observe(state, state.turn)

    def mask(self, state: cg.State[Any]) -> Array:
        """A bool for each action, true where it is legal."""
        return mask_of(self._for(state).moves(state), self.actions, np.bool_)

    def action(self, state: cg.State[Any], move: Any) -> int:
        """The action of a legal move, given as itself or as text.

        Raises:
            MoveError: The move cannot be played.
        """
        actions = {move: action for action, move in self._for(state).moves(state).items()}
        return actions[cg.Record(state).play(move).last_move]

    def move(self, state: cg.State[Any], action: int) -> Any:
        """The legal move that an action stands for.

        Raises:
            IllegalMoveError: It stands for none in this position.
        """
        moves = self._for(state).moves(state)
        action = require_whole("the action", action, 0, self.actions - 1)
        if action not in moves:
            require_unfinished(state)
            raise illegal_action(action, moves)
        return moves[action]

    def symmetries(self, state: cg.State[Any]) -> list[tuple[Array, Array]]:
        """The pairs `(observation, permutation)` that show this same game, the unchanged one first.

        Action `a` here is action `permutation[a]` there. So a policy `p` is carried over by
        `there[permutation] = p`.
        """
        images = self._for(state).images(state)
        distinct = {(seen.tobytes(), goes.tobytes()): (seen, goes) for seen, goes in images}
        return [(seen.copy(), goes.copy()) for seen, goes in distinct.values()]

    def canonical(self, state: cg.State[Any]) -> tuple[bytes, Array]:
        """A key that all of a position's symmetries share, and the permutation that leads to it.

        Keep the value of action `a` in `table[key][permutation[a]]`.
        """
        images = ((seen.tobytes(), goes) for seen, goes in self._for(state).images(state))
        return min(images, key=lambda image: image[0])

    def _legal_actions(self, state: cg.State[Any]) -> list[int]:
        """The action of each legal move, in the moves' order. Guided `MCTS` reads priors by it.

        It asks this at every leaf, and so checks only once that its start fits.
        """
        return list(self._layout.moves(state))

    def _for(self, state: cg.State[Any]) -> Layout:
        if not self._layout.holds(state):
            require_state(state)
            raise cg.ArgumentError(
                f"{show(state)} does not fit the encoding of {show(self._layout.start)}"
            )
        return self._layout

    def __repr__(self) -> str:
        start = show(self._layout.start)
        return f"<Encoding of {start}: shape {self.shape}, {self.actions:,} actions>"


def encoding(
    start: cg.State[Any],
    *,
    observe: Callable[[Any], Any] | None = None,
    actions: int | None = None,
    action: Callable[[Any, Any], int] | None = None,
    symmetries: Callable[[Any], Iterable[tuple[Any, Any]]] | None = None,
    bounds: tuple[float, float] = (-1, 1),
) -> Encoding:
    """The encoding of every position that `start` can lead to.

    A built-in game needs no more arguments, nor does a user's with up to 30,000 positions. For a
    larger one, give `observe`, `actions` and `action`, and test them with `check_encoding`.

    Args:
        start: The first position.
        observe: `state -> array` of one shape, from the side of the player to move.
        actions: How many actions there are.
        action: `(state, move) -> int`, different for each legal move of a position.
        symmetries: `state -> pairs`, as `Encoding.symmetries` gives. By default there are none.
        bounds: The least and the greatest number that `observe` returns.

    Raises:
        UnsupportedGameError: There are over 100,000 actions or 1,000,000 numbers in an
            observation, or a user's game is too large to be encoded unasked.
    """
    require_state(start)
    made = Encoding()
    if all(given is None for given in (observe, actions, action, symmetries)):
        made._layout = layout = _layout_of(start)
    elif callable(observe) and callable(action) and (symmetries is None or callable(symmetries)):
        count = require_whole("actions", actions, 1)
        made._layout = layout = Given(start, observe, count, action, symmetries, _read(bounds))
    else:
        raise cg.ArgumentError(
            "an encoding of your own needs observe=, a function of a state, actions=, a number, "
            "and action=, a function of a state and a move"
        )
    if layout.actions > MAX_ACTIONS or math.prod(layout.shape) > MAX_OBSERVATION:
        raise cg.UnsupportedGameError(
            f"{show(start)} needs {layout.actions:,} actions and an observation of "
            f"{math.prod(layout.shape):,} numbers; the limits are {MAX_ACTIONS:,} and "
            f"{MAX_OBSERVATION:,}"
        )
    return made


def _read(bounds: Any) -> tuple[float, float]:
    try:
        low, high = map(float, bounds)
    except (TypeError, ValueError):
        low = high = 0
    if not low < high:
        raise cg.ArgumentError(f"bounds must be two numbers, the lower first, not {show(bounds)}")
    return low, high


def _layout_of(start: cg.State[Any], as_part: bool = False) -> Layout:
    if isinstance(start, cg.Sum):
        return SumLayout(start)
    if isinstance(start, cg.Misere):
        return MisereLayout(start)
    if isinstance(start, GridState):
        return layouts.GridLayout(start)
    return _LAYOUTS[type(start)](start) if type(start) in _LAYOUTS else Visited(start, as_part)


class SumLayout(Layout):
    """The parts' observations end to end, and their actions one block after another."""

    def __init__(self, start: cg.Sum) -> None:
        super().__init__(start)
        self.parts = [_layout_of(part, as_part=True) for part in start.parts]
        *self.firsts, actions = accumulate((part.actions for part in self.parts), initial=0)
        self.actions = max(actions, 1)
        self.shape = (max(sum(math.prod(part.shape) for part in self.parts), 1),)

    def rules(self, state: cg.Sum) -> int:
        return len(state.parts)

    def holds(self, state: Any) -> bool:
        return super().holds(state) and all(layout.holds(part) for layout, part in self._of(state))

    def observe(self, state: cg.Sum, side: cg.Player) -> Array:
        parts = [layout.observe(part, side).ravel() for layout, part in self._of(state)]
        return np.concatenate(parts) if parts else np.zeros(1, np.int8)

    def moves(self, state: cg.Sum) -> dict[int, Any]:
        return {
            self.firsts[index] + action: cg.SumMove(index, move)
            for index, (layout, part) in enumerate(self._of(state))
            for action, move in layout.moves(part).items()
        }

    def _of(self, state: cg.Sum) -> Iterable[tuple[Layout, cg.State[Any]]]:
        return zip(self.parts, state.parts, strict=True)


class MisereLayout(Layout):
    """The game's own, since only the result differs."""

    def __init__(self, start: cg.Misere[Any]) -> None:
        super().__init__(start)
        self.own = own = _layout_of(start.game)
        self.actions, self.shape = own.actions, own.shape
        self.bounds, self.largest_margin = own.bounds, own.largest_margin

    def holds(self, state: Any) -> bool:
        return super().holds(state) and self.own.holds(state.game)

    def observe(self, state: cg.Misere[Any], side: cg.Player) -> Array:
        return self.own.observe(state.game, side)

    def moves(self, state: cg.Misere[Any]) -> dict[int, Any]:
        return self.own.moves(state.game)

    def images(self, state: cg.Misere[Any]) -> Iterator[Image]:
        return self.own.images(state.game)


def mask_of(actions: Iterable[int], count: int, kind: type) -> Array:
    """Ones at these actions, in a type of one byte."""
    flags = bytearray(count)
    for action in actions:
        flags[action] = 1
    return np.frombuffer(flags, kind)


def illegal_action(action: int, legal: Iterable[int]) -> cg.IllegalMoveError:
    actions = sorted(legal)
    message = f"action {action} is not legal here; the legal actions are {listed(actions)}"
    values = {"action": action, "actions": actions}
    return cg.IllegalMoveError(message, code="illegal_action", values=values)


def require_encoding(given: object) -> Encoding:
    if not isinstance(given, Encoding):
        raise cg.ArgumentError(f"expected what rl.encoding(start) returns, not {show(given)}")
    return given


def check_encoding(encoding: Encoding, *, positions: int = 1000, seed: int | str = 0) -> None:
    """Test an encoding on seeded random games, and raise `ArgumentError` if it breaks a law.

    An observation has one shape, stays in bounds and is the same each time. Each legal move has
    an action of its own. Positions and symmetries that look alike have the same legal actions.
    """
    start, rng = require_encoding(encoding)._layout.start, random.Random(require_seed(seed))
    masks: dict[Hashable, tuple[Array, str]] = {}
    record = cg.Record(start)
    for _ in range(require_whole("positions", positions, 1)):
        try:
            _check(encoding, record.state, masks)
        except Exception as error:
            cause = error if isinstance(error, cg.GameError) else f"it raised {error!r}"
            raise cg.ArgumentError(f"the encoding fails in {record!r}: {cause}") from error
        if record.outcome() or record.plies == _LONGEST_GAME:
            record = cg.Record(start)
        else:
            record = record.play(rng.choice(record.state.legal_moves()))


def _check(
    encoding: Encoding, state: cg.State[Any], masks: dict[Hashable, tuple[Array, str]]
) -> None:
    layout = encoding._layout
    if not np.array_equal(encoding.observe(state), encoding.observe(state)):
        raise cg.ArgumentError("observe gives another array each time")
    if layout.moves(state) != layout.moves(state):
        raise cg.ArgumentError("action gives another number each time")
    if state.is_terminal():
        return
    legal = encoding.mask(state)
    for number, (seen, permutation) in enumerate(encoding.symmetries(state)):
        mask, name = np.sort(permutation[legal]), show(state)
        name = f"symmetry {number} of {name}" if number else name
        other_mask, other = masks.setdefault(seen.tobytes(), (mask, name))
        if not np.array_equal(mask, other_mask):
            raise cg.ArgumentError(
                f"{name} and {other} have one observation but different legal actions: "
                "the observation leaves something out, or a permutation is wrong"
            )
