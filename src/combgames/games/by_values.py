"""Playing partizan games by their values, alone or side by side, and saying why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from combgames.core.errors import BudgetError
from combgames.core.player import PLAYERS, Player
from combgames.core.state import State, require_hashable
from combgames.core.text import listed
from combgames.games.sums import part_to_lower
from combgames.theory.grundy import DEFAULT_BUDGET, Valuer
from combgames.theory.nimbers import xor_all
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic, Memory
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.positions import Positions, with_turn
from combgames.theory.partizan.sums import mean, small_total, wins_second
from combgames.theory.partizan.temperature import thermograph
from combgames.theory.partizan.writing import write

SIDES = {Player.FIRST: "Left", Player.SECOND: "Right"}

_MOST_SHOWN = 12
_LONGEST_VALUE = 60


class _Study(NamedTuple):
    form: Form
    options: dict[Player, list[Form]]  # in the order of the moves


def _afresh(budget: int) -> Arithmetic:
    """Earlier work must not change what is within the budget, and so the moves of a seeded game."""
    return Arithmetic(Memory(), budget, lambda steps: None)


@lru_cache(maxsize=2048)
def _study(state: State[Any], budget: int) -> _Study | None:
    """A position's value and its options', or None if the budget is too small."""
    positions = Positions(_afresh(budget))
    try:
        return _Study(positions.form(state), {p: positions.options(state, p) for p in PLAYERS})
    except BudgetError:
        return None


class Choice(NamedTuple):
    """A move in one part, and the value that it gives that part."""

    part: int
    move: Any
    form: Form


class Table:
    """Games side by side, as their values. It raises BudgetError if a part is too large."""

    def __init__(self, parts: Sequence[State[Any]], turn: Player, budget: int) -> None:
        self.work = work = _afresh(min(10 * budget, DEFAULT_BUDGET))
        self.parts, self.turn = parts, turn
        self.side = LEFT if turn is Player.FIRST else RIGHT
        self.valuer = Valuer(budget)
        self.forms: list[Form] = []
        self.options: dict[int, list[Form]] = {}  # of the parts that are partizan
        for index, part in enumerate(parts):
            if part.impartial:
                self.forms.append(work.named(0, 0, self.valuer.value(part)))
                continue
            require_hashable(part)
            study = _study(with_turn(part, Player.FIRST), budget)
            if study is None:
                raise BudgetError(f"part {index + 1} is too large to value")
            self.forms.append(work.adopt(study.form))
            self.options[index] = study.options[turn]

    def winning_choice(self) -> Choice | None:
        """A move that wins, if there is one."""
        if wins_second(self.work, self.forms, not self.side):
            return None
        choices = chain(self._last_moves(), self.partizan_choices(), self._impartial_choices())
        return next(c for c in choices if wins_second(self.work, self._after(c), self.side))

    def _last_moves(self) -> Iterator[Choice]:
        """The moves that end the game. Values alone would pass them over for a larger gain."""
        parts = [p if p.impartial else with_turn(p, self.turn.other) for p in self.parts]
        replies = [index for index, part in enumerate(parts) if not part.is_terminal()]
        if len(replies) > 1:
            return
        for index in replies or self.options:
            part = self.parts[index]
            moves: Iterable[tuple[Any, Form]] = []
            if index in self.options:
                moves = zip(part.legal_moves(), self.options[index], strict=True)
            elif self.forms[index].star:
                moves = [(self.valuer.move_to(part, 0), self.work.named(0))]
            for move, form in moves:
                if form.is_number and part.apply(move).is_terminal():
                    yield Choice(index, move, self.work.adopt(form))

    def partizan_choices(self) -> list[Choice]:
        """The moves in the partizan parts that are not dominated, the largest gain first."""
        work, sign = self.work, 1 if self.side else -1
        choices = []
        for index, options in self.options.items():
            forms, moves = list(map(work.adopt, options)), self.parts[index].legal_moves()
            best = work.undominated(forms, self.side)
            choices += [Choice(index, moves[forms.index(form)], form) for form in best]

        def loss(choice: Choice) -> Fraction:
            before, after = (thermograph(work, f) for f in (self.forms[choice.part], choice.form))
            return sign * (before.mean - after.mean)

        return sorted(choices, key=loss)

    def _impartial_choices(self) -> Iterator[Choice]:
        """A move to each smaller nim-sum. All far stars are alike, so the search ends early."""
        stars = [form.star * (index not in self.options) for index, form in enumerate(self.forms)]
        for target in range(xor_all(stars)):
            index, star = part_to_lower(stars, target)
            move = self.valuer.move_to(self.parts[index], star)
            yield Choice(index, move, self.work.named(0, 0, star))

    def _after(self, choice: Choice) -> list[Form]:
        return [choice.form if i == choice.part else form for i, form in enumerate(self.forms)]

    def explain(self, choice: Choice | None, action: str) -> str:
        """The argument for a winning choice, or for there being none."""
        mover, other = SIDES[self.turn], SIDES[self.turn.other]
        names = [self._name(form) for form in self.forms[: _MOST_SHOWN + 1]]
        if len(names) == 1:
            facts = f"The position has the value {names[0]}."
        else:
            values = listed(names, most=_MOST_SHOWN)
            facts = f"The parts have the values {values}, which make {self._total(self.forms)}."
        ours, theirs = (">=", "<=") if self.side else ("<=", ">=")
        it = "That" if len(names) == 1 else "That total"
        if choice is None:
            return (
                f"{facts} {it} is {theirs} 0, so every move of {mover}'s loses against best play. "
                f"{action} waits for a mistake."
            )
        effect = f"leaves {self._name(choice.form)}"
        if len(names) > 1:
            effect = (
                f"changes its value from {self._name(self.forms[choice.part])} to "
                f"{self._name(choice.form)}, and leaves {self._total(self._after(choice))}"
            )
        return f"{facts} {action} {effect}. {it} is {ours} 0, so {other} moves and loses."

    def _name(self, form: Form) -> str:
        return write(self.work, form, _LONGEST_VALUE)

    def _total(self, forms: list[Form]) -> str:
        total = small_total(self.work, forms)
        if total is not None and "…" not in (name := self._name(total)):
            return f"a total of {name}"
        return (
            f"a complicated total with mean {self._name(self.work.named(mean(self.work, forms)))}"
        )
