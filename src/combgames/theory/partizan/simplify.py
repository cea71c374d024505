"""How a game's options come to its canonical form, step by step, for a learner."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.player import PLAYERS
from combgames.core.state import State
from combgames.core.text import listed
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.notation import Options, brief, read_options
from combgames.theory.partizan.positions import Positions
from combgames.theory.partizan.value import Value, ValueLike, forms_of, working, wrap
from combgames.theory.work import NODES_PER_POSITION

_NAMES = {LEFT: "Left", RIGHT: "Right"}
_MOST_SHOWN = 12


@attrs.frozen
class Simplification:
    """What `simplify` returns. Print it, or let a notebook show it.

    Attributes:
        steps: Sentences: the game as given, each option that is dominated or reversible and why,
            and the canonical form.
        value: The game's value.
    """

    steps: tuple[str, ...]
    value: Value

    def __str__(self) -> str:
        return "\n".join(self.steps)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def simplify(
    left: str | State[Any] | Iterable[ValueLike], right: Iterable[ValueLike] | None = None
) -> Simplification:
    """The steps by which a game's options simplify to its canonical form.

    Give the game as text, `simplify("{0,*|1,2}")`, as two lists of options, or as a position.
    Each option is first replaced by its own value.

    Raises:
        ArgumentError: The text cannot be read, or does not list options.
        UnsupportedGameError: The position has no value.
    """
    with working() as work:
        given = _given_options(work, left, right)
        whole = work.game(*given)
        game = _Game(work, whole, *given)
        steps = [f"G = {game}."]
        while changes := [*game.drop_dominated(LEFT), *game.drop_dominated(RIGHT)] or [
            *game.bypass_one()
        ]:
            steps += [*changes[:-1], f"{changes[-1]} That leaves {game}."]
        steps.append(f"No option is dominated or reversible, so G = {brief(work, whole)}.")
        return Simplification(tuple(steps), wrap(whole))


def _given_options(work: Arithmetic, left: object, right: object) -> Options:
    if right is not None:
        return forms_of(work, left), forms_of(work, right)
    if isinstance(left, str):
        return read_options(work, left)
    if isinstance(left, State):
        positions = Positions(work, remembers=True)
        positions.form(left)  # which refuses a game that has no value
        lefts, rights = (
            list(dict.fromkeys(map(work.adopt, positions.options(left, p)))) for p in PLAYERS
        )
        return lefts, rights
    advice = "a Value is simplified already: " * isinstance(left, Value)
    raise ArgumentError(
        f"{advice}give text such as '{{0,1|2}}', two lists of options, or a position"
    )


class _Game:
    """Options on their way to the canonical form. They always make the same value, `whole`."""

    def __init__(self, work: Arithmetic, whole: Form, left: list[Form], right: list[Form]) -> None:
        self.work, self.whole = work, whole
        self.options = {LEFT: left, RIGHT: right}

    def drop_dominated(self, side: bool) -> Iterator[str]:
        work, options = self.work, self.options[side]
        kept = self.options[side] = work.undominated(options, side)
        met: set[Form] = set()
        for option in options:
            if option not in kept or option in met:
                work.budget.spend(NODES_PER_POSITION)
                better = next(other for other in kept if work.no_better(option, other, side))
                name, rival = brief(work, option), brief(work, better)
                sign = "=" if work.equal(option, better) else "<" if side else ">"
                yield f"{_NAMES[side]}'s option {name} is dominated, since {name} {sign} {rival}."
            met.add(option)

    def bypass_one(self) -> Iterator[str]:
        work = self.work
        for side, options in self.options.items():
            for index, option in enumerate(options):
                if (reply := work.reversal(option, side, self.whole)) is not None:
                    work.budget.spend(NODES_PER_POSITION * len(options))
                    after = options[index : index + 1] = work.options(reply, side)
                    mover, through = _NAMES[side], brief(work, reply)
                    names = listed((brief(work, form) for form in after), most=_MOST_SHOWN)
                    yield (
                        f"{mover}'s option {brief(work, option)} is reversible: "
                        f"{_NAMES[not side]} can reply {through}, and {through} "
                        f"{'<=' if side else '>='} G. It gives way to {mover}'s options in "
                        f"{through}: {names or 'there are none'}."
                    )
                    return

    def __str__(self) -> str:
        left, right = (
            [brief(self.work, form) for form in forms[:_MOST_SHOWN]]
            + ["…"] * (len(forms) > _MOST_SHOWN)
            for forms in self.options.values()
        )
        return f"{{{','.join(left)}|{','.join(right)}}}"
