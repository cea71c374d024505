"""The value of a position in any game."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any, TypeVar

from combgames.core.player import Player
from combgames.core.progress import ProgressOption
from combgames.core.seam import Seam, seam
from combgames.core.state import State, require_state
from combgames.theory.grundy import EARLIER, GrundyValues
from combgames.theory.normal_play import require_normal_play, require_partizan, with_turn
from combgames.theory.partizan.arithmetic import Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.sums import total
from combgames.theory.partizan.value import Value, working, wrap
from combgames.theory.search import Earlier, Search
from combgames.theory.work import DEFAULT_STEPS, NODES_PER_POSITION, in_steps, require_steps

M = TypeVar("M")

_EARLIER = Earlier()


def value(
    state: State[Any], *, budget: int = DEFAULT_STEPS, progress: ProgressOption = None
) -> Value:
    """The value of a position under normal play, whoever is to move. Left is `Player.FIRST`.

    An impartial game has the nimber that `grundy` gives. Any other game of your own is searched,
    to any depth, with its `turn` field set to each player in each position, and part by part if it
    has parts. So it must be an attrs class or a dataclass. About 60 MB of values are kept for later
    calls.

    Args:
        state: A position of a game in which a player with no move loses.
        budget: The most steps to spend. A move costs 20, a comparison of two values 40, and a
            position or a sum some hundreds.
        progress: True for a progress bar, or a function to call with a `Progress`.

    Raises:
        UnsupportedGameError: The theory does not apply: the game is misère, or it can be drawn,
            repeat a position or let a player move twice, or setting its turn does not just
            change who moves.
        BudgetError: The budget ran out.
    """
    require_state(state)
    with in_steps(require_steps(budget), progress) as allowed, working(allowed) as work:
        return wrap(Positions(work, remembers=True).form(state))


class PartizanSeam(Seam[M]):
    """The seam of a built-in partizan game, which has a quicker way to its values."""

    @abstractmethod
    def form(self, positions: Positions) -> Form:
        """The value of the position."""


class Positions:
    """Finds the values of positions, within one budget. If it `remembers`, it uses earlier work."""

    def __init__(self, work: Arithmetic, *, remembers: bool = False) -> None:
        self.work = work
        self.zero, self.plus, self.negative = work.named(0), work.add, work.negative
        self.grundy = GrundyValues(work.budget, EARLIER if remembers else None)
        self.search = Search(work.budget, _EARLIER if remembers else None, 2 * NODES_PER_POSITION)
        self._tables: dict[Hashable, dict[Any, Form]] = {}

    def table(self, *rules: Hashable) -> dict[Any, Form]:
        """Where a built-in game keeps the values that it has found under these rules."""
        return self._tables.setdefault(rules, {})

    def form(self, state: State[Any]) -> Form:
        """The value of a position."""
        if state.impartial:
            return self.without_search(state)
        require_normal_play(state)
        parts = self.search.parts(self, state)
        return total(self.work, [self.form_of_part(part) for part in parts])

    def form_of_part(self, part: State[Any]) -> Form:
        """The same for a position that is not to be split."""
        form: Form = self.search.value_of_part(self, part)
        return form

    def options(self, state: State[Any], player: Player) -> list[Form]:
        """The value of each of a player's moves, in their order."""
        turned = with_turn(state, player)
        forms = []
        for move in turned.legal_moves():
            self.work.budget.spend(1)
            forms.append(self.form(turned.apply(move)))
        return forms

    # What the search asks.

    def needs_search(self, state: State[Any]) -> bool:
        if state.impartial or isinstance(seam(state), PartizanSeam):
            return False
        require_partizan(state)
        return True

    def without_search(self, state: State[Any]) -> Form:
        if isinstance(game := seam(state), PartizanSeam):
            return game.form(self)
        return self.work.named(0, 0, self.grundy.value(state))

    def settle(self, state: State[Any], options: list[list[Form]]) -> Form:
        return self.work.game(*options)
