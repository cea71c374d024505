"""Toads and Frogs: two kinds of animal cross a strip in opposite directions."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_player
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import Player
from combgames.core.seam import Change
from combgames.core.steps import Clicks
from combgames.core.text import plain, read_numbers, show, unreadable
from combgames.drawing import INK, Circle, Picture, Polygon, Rect, Shape, Target, Text
from combgames.drawing.marks import corners, route_mark
from combgames.drawing.shapes import AMBER, BLUE, FAINT_INK, RED
from combgames.games.built_in import not_a_move, whole_in_move
from combgames.games.partizan import BuiltInPartizanSeam, PartizanState, changed, turn_argument
from combgames.games.saved_form import PLAYER, Node
from combgames.grid.diagram import EMPTY_SYMBOLS, write_numbered
from combgames.theory.normal_play import SIDES
from combgames.theory.partizan.arithmetic import BYTES_PER_ENTRY, Arithmetic
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.positions import Positions
from combgames.theory.work import NODES_PER_POSITION, Recursion, run

MAX_SQUARES = 5000

_ANIMALS = {Player.FIRST: ("T", "toad"), Player.SECOND: ("F", "frog")}
_AS_DOTS = str.maketrans(dict.fromkeys(EMPTY_SYMBOLS + "□", "."))


@attrs.frozen(order=True)
class ToadsAndFrogsMove:
    """A step or a jump. As text it counts squares from 1: "2-3", or just "2".

    Attributes:
        start: The square that the animal leaves, from 0 at the left.
        end: The square on which it lands.
    """

    start: int = attrs.field(converter=native)
    end: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return f"{self.start + 1}-{self.end + 1}"


@final
@attrs.frozen(init=False, repr=False)
class ToadsAndFrogs(PartizanState[ToadsAndFrogsMove]):
    """Left's toads go right along a strip, and Right's frogs go left. Whoever cannot move loses.

    An animal steps to the next square if that is empty, or jumps over one animal of the other kind
    to an empty square. Nothing is captured.

    Attributes:
        strip: Up to 5,000 squares, such as `"TT..FF"`. A dot is an empty square.
        turn: The player to move. Left is `Player.FIRST`.

    Raises:
        InvalidStateError: The strip is malformed.
    """

    strip: str
    turn: Player = attrs.field(kw_only=True)

    def __init__(self, strip: str, *, turn: Player = Player.FIRST) -> None:
        self.__attrs_init__(_read_strip(strip), turn=require_player("turn", turn))

    def generate_moves(self) -> list[ToadsAndFrogsMove]:
        return [ToadsAndFrogsMove(*hop) for hop in hops(self.strip, self.turn)]

    def apply(self, move: ToadsAndFrogsMove) -> ToadsAndFrogs:
        strip = after_hop(self.strip, move.start, move.end)
        return changed(self, strip=strip, turn=self.turn.other)

    def evaluate(self) -> float:
        return float(lead(self.strip) if self.turn is Player.FIRST else -lead(self.strip))

    def key(self) -> Hashable:
        return self.strip if self.turn is Player.FIRST else mirrored(self.strip)

    def picture(self) -> Picture:
        return draw_strip(self.strip)

    def clicks(self, move: ToadsAndFrogsMove) -> Clicks:
        return [str(move.start + 1)]

    def __str__(self) -> str:
        return f"{write_numbered(self.strip)}\n{self.describe()}"

    def __repr__(self) -> str:
        return f"ToadsAndFrogs({self.strip!r}{turn_argument(self.turn)})"


class ToadsAndFrogsSeam(BuiltInPartizanSeam[ToadsAndFrogsMove], game=ToadsAndFrogs):
    state: ToadsAndFrogs
    saved_as = "toads_and_frogs"
    saved_entries: ClassVar = {"strip": {"type": "string", "pattern": "^[TF.]+$"}, "turn": PLAYER}

    def read(self, text: str) -> ToadsAndFrogsMove:
        form = "the number of the square that an animal leaves, such as 2"
        start, *end = (number - 1 for number in read_numbers(text, None, form))
        if len(end) > 1:
            raise unreadable(text, form)
        return self.check(ToadsAndFrogsMove(start, *end)) if end else self._from(start)

    def check(self, move: object) -> ToadsAndFrogsMove:
        if not isinstance(move, ToadsAndFrogsMove):
            raise not_a_move(move, "ToadsAndFrogs", 'a ToadsAndFrogsMove, or text such as "2-3"')
        legal = self._from(whole_in_move("a square", move.start))
        if whole_in_move("a square", move.end) != legal.end:
            raise IllegalMoveError(
                f"the animal on {legal.start + 1} can go only to {legal.end + 1}",
                code="wrong_hop",
                values={"square": legal.start + 1, "end": legal.end + 1},
            )
        return legal

    def _from(self, start: int) -> ToadsAndFrogsMove:
        strip, turn = self.state.strip, self.state.turn
        letter, name = _ANIMALS[turn]
        if not 0 <= start < len(strip):
            raise IllegalMoveError(
                f"there is no such square: they go from 1 to {len(strip)}",
                code="off_the_strip",
                values={"squares": len(strip)},
            )
        if strip[start] != letter:
            raise IllegalMoveError(
                f"{SIDES[turn]} moves {name}s, and there is none on {start + 1}",
                code="no_animal",
                values={"player": SIDES[turn], "animal": name, "square": start + 1},
            )
        end = dict(hops(strip, turn)).get(start)
        if end is None:
            raise IllegalMoveError(
                f"the {name} on {start + 1} is blocked: it can step to an empty square, "
                f"or jump over one {_ANIMALS[turn.other][1]} to an empty square",
                code="animal_blocked",
                values={"animal": name, "square": start + 1},
            )
        return ToadsAndFrogsMove(start, end)

    def in_words(self, move: ToadsAndFrogsMove) -> str:
        return f"the {_ANIMALS[self.state.turn][1]} from {move.start + 1} to {move.end + 1}"

    def picture_after(self, before: ToadsAndFrogs, move: ToadsAndFrogsMove) -> Picture:
        return draw_strip(self.state.strip, (move.start, move.end))

    def form(self, positions: Positions) -> Form:
        return run(strip_value(positions.work, positions.table(ToadsAndFrogs), self.state.strip))

    def changes(self, move: ToadsAndFrogsMove) -> list[Change]:
        turn, way = self.state.turn, (str(move.start + 1), str(move.end + 1))
        return [Change("moved", _ANIMALS[turn][1], turn, way)]

    @classmethod
    def load_entry(cls, name: str, saved: Node) -> Any:
        if name == "strip":
            return saved.matching("[TF.]+", "a strip of T, F and dots")
        return super().load_entry(name, saved)


def _read_strip(given: object) -> str:
    if not isinstance(given, str):
        raise InvalidStateError(f'a strip is text such as "TT..FF", not {show(given)}')
    pieces = plain(given[: 10 * MAX_SQUARES]).upper().translate(_AS_DOTS).split()
    strip = "".join(pieces)
    if not 0 < len(strip) <= MAX_SQUARES or len(given) > 10 * MAX_SQUARES:
        raise InvalidStateError(f"a strip has from 1 to {MAX_SQUARES:,} squares")
    if strange := re.search("[^TF.]", strip):
        raise InvalidStateError(
            f"square {strange.start() + 1} is {show(strange[0])}: "
            "write T for a toad, F for a frog, and a dot for an empty square"
        )
    if len(pieces) > 1 and "." not in strip:
        raise InvalidStateError("write a dot for each empty square, and not a space")
    return strip


# The rules, on a strip written as text, and the value of a strip

_TOAD_MOVE = re.compile(r"TF?\.")
_FROG_MOVE = re.compile(r"\.T?F")
_JAM = re.compile(r"TTF(?:TF)*F")  # Nothing in it can ever move, and nothing can pass it.


def hops(strip: str, player: Player) -> list[tuple[int, int]]:
    """A player's moves, each from one square to another, from left to right."""
    if player is Player.FIRST:
        return [(found.start(), found.end() - 1) for found in _TOAD_MOVE.finditer(strip)]
    return [(found.end() - 1, found.start()) for found in _FROG_MOVE.finditer(strip)]


def after_hop(strip: str, start: int, end: int) -> str:
    low, high = min(start, end), max(start, end)
    return strip[:low] + strip[high] + strip[low + 1 : high] + strip[low] + strip[high + 1 :]


def stretches(strip: str) -> list[str]:
    """The separate games on a strip, without the animals that have reached their end."""
    return [rest for part in _JAM.split(strip) if (rest := part.lstrip("F").rstrip("T"))]


def lead(strip: str) -> int:
    """The empty squares ahead of each toad, less those ahead of each frog."""
    total, behind, ahead = 0, 0, strip.count(".")
    for square in strip:
        if square == ".":
            behind, ahead = behind + 1, ahead - 1
        else:
            total += ahead if square == "T" else -behind
    return total


def strip_value(work: Arithmetic, known: dict[Any, Form], strip: str) -> Recursion[Form]:
    """The sum of a strip's stretches. It is a generator for `run`."""
    work.budget.spend(2 + len(strip) // 20)
    total = work.named(0)
    for stretch in stretches(strip):
        if stretch not in known:
            work.budget.spend(NODES_PER_POSITION)
            work.budget.hold(3 * (BYTES_PER_ENTRY + len(stretch)))
            form = known[stretch] = yield _stretch_value(work, known, stretch)
            known[mirrored(stretch)] = work.negative(form)
        total = work.add(total, known[stretch])
    return total


def mirrored(strip: str) -> str:
    """The same game with the players' parts exchanged."""
    return strip[::-1].translate({ord("T"): "F", ord("F"): "T"})


def _stretch_value(work: Arithmetic, known: dict[Any, Form], strip: str) -> Recursion[Form]:
    if "F" not in strip.partition("T")[2]:  # They have passed each other, so every move is free.
        return work.named(lead(strip))
    left: list[Form] = []
    right: list[Form] = []
    for player, options in ((Player.FIRST, left), (Player.SECOND, right)):
        for hop in hops(strip, player):
            options.append((yield strip_value(work, known, after_hop(strip, *hop))))
    return work.game(left, right)


# The picture, in which each animal faces the way that it goes

_SIDE, _MARGIN, _PITCH, _PER_ROW, _LEAST_WIDTH = 44, 14, 66, 14, 190
_NAMES = {"T": "toad", "F": "frog", ".": "empty"}


def draw_strip(strip: str, last: tuple[int, int] | None = None) -> Picture:
    """The strip with a target on each square, and an arrow along the `last` move."""
    across = min(len(strip), _PER_ROW) * _SIDE
    width = max(across + 2 * _MARGIN, _LEAST_WIDTH)
    shapes: list[Shape] = []
    targets = []
    for index, square in enumerate(strip):
        row, column = divmod(index, _PER_ROW)
        box = (width - across) / 2 + column * _SIDE, 24 + row * _PITCH, _SIDE, _SIDE
        targets.append(Target(str(index + 1), *box, label=f"square {index + 1}, {_NAMES[square]}"))
        x, y = targets[-1].centre
        shapes.append(Rect(*box, fill="#fffdf7", stroke="#b3a88f"))
        shapes.append(Text(x, y - 32, index + 1, size=12, fill=FAINT_INK))
        shapes += _animal(square, x, y) if square != "." else []
    if last is not None:
        route = [targets[index] for index in last]
        shapes += [*corners(route[1]), *route_mark(route, AMBER, 4)]
    bottom = targets[-1].y + _SIDE
    shapes.append(
        Text(width / 2, bottom + 15, "Left: toads. Right: frogs", size=12, fill=FAINT_INK)
    )
    squares = ", ".join(_NAMES[square] for square in strip[:100]) + ", ..." * (len(strip) > 100)
    words = f"Toads and Frogs. Left's toads go right, and Right's frogs go left: {squares}."
    return Picture(width, bottom + 30, shapes, targets, description=words, upright=True)


def _animal(letter: str, x: float, y: float) -> list[Shape]:
    ahead, paint = (1, BLUE) if letter == "T" else (-1, RED)
    nose = [(x + 5 * ahead, y - 8), (x + 19 * ahead, y + 2), (x + 5 * ahead, y + 12)]
    return [
        Polygon(nose, fill=paint),
        Circle(x - 3 * ahead, y + 2, 13, fill=paint),
        Circle(x + 6 * ahead, y - 9, 4.5, fill="#fff", stroke=paint, thickness=1.5),
        Circle(x + 7 * ahead, y - 9, 1.8, fill=INK),
        Text(x - 3 * ahead, y + 3, letter, fill="#fff", bold=True),
    ]
