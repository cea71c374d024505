"""Kalah: sow seeds round the board, and gather more of them than the opponent."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable
from typing import Any, ClassVar, TypeAlias, final

import attrs

from combgames.core.arguments import require_flag, require_player, require_whole
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.seam import Change
from combgames.core.steps import Clicks
from combgames.core.text import counted, read_numbers, show, tidy
from combgames.drawing import INK, Circle, Picture, Rect, Shape, Target, Text
from combgames.drawing.shapes import FAINT_INK
from combgames.games.built_in import BuiltInSeam, BuiltInState, whole_in_move
from combgames.games.saved_form import FLAG, PLAYER, list_of, whole_from

MAX_PITS, MAX_SEEDS = 20, 100

Side: TypeAlias = tuple[int, ...]  # the seeds in a player's pits, as they are sown, and his store

_SOUTH, _NORTH = PLAYERS
_NAMES = {_SOUTH: "South", _NORTH: "North"}


@final
@attrs.frozen(init=False, repr=False)
class Kalah(BuiltInState[int]):
    """South and North sow seeds, South first. Whoever ends with more of them wins.

    A move is the number of one of the mover's pits, from 1 in the direction of sowing. Its seeds
    go one by one into the next pits and the mover's store, but not the opponent's store. If the
    last falls in the store, the player moves again. If it falls in an empty pit of his own, it
    goes to his store with the seeds opposite. When either side is empty, each keeps what is on his.

    The default rules are those of OpenSpiel's `mancala`. A finished board has all its seeds in the
    stores.

    Attributes:
        pits: The pits on each side, up to 20.
        seeds: The seeds in each pit at the start, up to 100.
        empty_capture: Whether a last seed is captured even if the opposite pit is empty.
        board: South's side and North's. Each is the seeds in pits 1, 2, ... and then in the store.
            It holds all `2 * pits * seeds` of them.
        turn: The player to move. South is `Player.FIRST`.

    Raises:
        InvalidStateError: A number is out of range, or the board does not fit `pits` and `seeds`.
    """

    pits: int
    seeds: int
    empty_capture: bool
    board: tuple[Side, Side] = attrs.field(kw_only=True)
    turn: Player = attrs.field(kw_only=True)

    def __init__(
        self,
        pits: int = 6,
        seeds: int = 4,
        empty_capture: bool = False,
        *,
        board: Iterable[Iterable[int]] | None = None,
        turn: Player = Player.FIRST,
    ) -> None:
        pits = require_whole("pits", pits, 1, MAX_PITS, InvalidStateError)
        seeds = require_whole("seeds", seeds, 1, MAX_SEEDS, InvalidStateError)
        self.__attrs_init__(
            pits,
            seeds,
            require_flag("empty_capture", empty_capture),
            board=_start(pits, seeds) if board is None else _read_board(board, pits, seeds),
            turn=require_player("turn", turn),
        )

    def _sides(self) -> tuple[Side, Side]:
        """The mover's side and the opponent's."""
        south, north = self.board
        return (south, north) if self.turn is _SOUTH else (north, south)

    def generate_moves(self) -> list[int]:
        return [pit for pit, seeds in enumerate(self._sides()[0][:-1], 1) if seeds]

    def apply(self, move: int) -> Kalah:
        own, other = self._sides()
        ring, last = _sown(own, other, move)
        store = self.pits
        if self._captures(ring, last):
            opposite = 2 * store - last
            ring[store] += 1 + ring[opposite]
            ring[last] = ring[opposite] = 0
        own, other = _swept(tuple(ring[: store + 1]), (*ring[store + 1 :], other[-1]))
        after: Kalah = object.__new__(Kalah)  # A move needs none of the constructor's checks.
        after.__attrs_init__(
            self.pits,
            self.seeds,
            self.empty_capture,
            board=(own, other) if self.turn is _SOUTH else (other, own),
            turn=self.turn if last == store else self.turn.other,
        )
        return after

    def _captures(self, ring: list[int], last: int) -> bool:
        is_alone = last < self.pits and ring[last] == 1
        return is_alone and (self.empty_capture or ring[2 * self.pits - last] > 0)

    def when_stuck(self) -> Outcome:
        loser, winner = sorted(PLAYERS, key=lambda player: self.board[player.value][-1])
        most, fewest = self.board[winner.value][-1], self.board[loser.value][-1]
        if most == fewest:
            reason = f"each side has {counted(most, 'seed')}"
            return Outcome(None, reason, margin=0, code="equal_seeds", values={"seeds": most})
        name, other = _NAMES[winner], _NAMES[loser]
        return Outcome(
            winner,
            f"{name} has {most:,} seeds to {other}'s {fewest:,}",
            margin=most - fewest,
            code="more_seeds",
            values={"player": name, "seeds": most, "other": other, "other_seeds": fewest},
        )

    def player_name(self, player: Player) -> str:
        return _NAMES[player]

    def evaluate(self) -> float:
        """The mover's lead in the stores. A seed that is still on his side counts for a quarter."""
        own, other = self._sides()
        return own[-1] - other[-1] + (sum(own[:-1]) - sum(other[:-1])) / 4

    def count_captures(self, move: int) -> int:
        """The seeds that a move captures, or 1 for a last seed in the store, which earns a move."""
        ring, last = _sown(*self._sides(), move)
        if self._captures(ring, last):
            return 1 + ring[2 * self.pits - last]
        return int(last == self.pits)

    def key(self) -> Hashable:
        return self._sides(), self.empty_capture

    def picture(self) -> Picture:
        return _draw(self.board)

    def clicks(self, move: int) -> Clicks:
        return [_place(self.turn, move)]

    def __str__(self) -> str:
        (*south, south_store), (*north, north_store) = self.board
        numbers = range(1, self.pits + 1)
        width = len(str(2 * self.pits * self.seeds)) + 3

        def row(name: object, cells: Iterable[object]) -> str:
            return f"{name:<6}" + "".join(f"{cell:>{width}}" for cell in cells)

        lines = [
            row("", reversed(numbers)),
            row("North", (f"({seeds})" for seeds in reversed(north))) + f"  store {north_store}",
            row("South", (f"({seeds})" for seeds in south)) + f"  store {south_store}",
            row("", numbers),
        ]
        return "\n".join([*lines, self.describe()])

    def __repr__(self) -> str:
        arguments = f"{self.pits}, {self.seeds}" + ", empty_capture=True" * self.empty_capture
        if self.board != _start(self.pits, self.seeds):
            arguments += f", board={self.board}"
        if self.turn is _NORTH:
            arguments += f", turn={self.turn!r}"
        return f"Kalah({arguments})"


def _sown(own: Side, other: Side, pit: int) -> tuple[list[int], int]:
    """The ring of the mover's pits, his store and the other pits, and where the last seed fell."""
    ring = [*own, *other[:-1]]
    place = pit - 1
    hand, ring[place] = ring[place], 0
    for _ in range(hand):
        place = (place + 1) % len(ring)
        ring[place] += 1
    return ring, place


def _swept(one: Side, other: Side) -> tuple[Side, Side]:
    """The sides with all their seeds in their stores, if either is empty."""
    if any(one[:-1]) and any(other[:-1]):
        return one, other
    empty = (0,) * (len(one) - 1)
    return (*empty, sum(one)), (*empty, sum(other))


def _start(pits: int, seeds: int) -> tuple[Side, Side]:
    side = (*[seeds] * pits, 0)
    return side, side


def _read_board(board: Any, pits: int, seeds: int) -> tuple[Side, Side]:
    try:
        south, north = board
        is_shaped = len(south) == len(north) == pits + 1
    except (TypeError, ValueError):
        is_shaped = False
    if not is_shaped:
        raise InvalidStateError(
            f"with pits={pits}, a board is two sides of {pits + 1} numbers, the pits and then the "
            f"store, not {show(board)}"
        )
    south, north = (
        tuple(require_whole("a number of seeds", n, error=InvalidStateError) for n in side)
        for side in (south, north)
    )
    if (total := sum(south + north)) != 2 * pits * seeds:
        raise InvalidStateError(
            f"with pits={pits} and seeds={seeds}, the pits and stores hold {2 * pits * seeds:,} "
            f"seeds in all, not {show(total)}"
        )
    return _swept(south, north)


def _place(player: Player, pit: object) -> str:
    return f"{_NAMES[player]} {pit}"


# The picture.

_PITCH, _RIM, _TOP, _HEIGHT = 58, 14, 26, 172
_WOOD, _HOLLOW, _SEED = "#c99a5b", "#f1dcb4", "#5d3a1a"
_MOST_DRAWN = 24  # seeds in a hollow. Its number is always right.


def _draw(board: tuple[Side, Side]) -> Picture:
    """South's pits run to the right along the bottom. North's side is the same, turned round."""
    pits = len(board[0]) - 1
    width, height = (pits + 2) * _PITCH + 2 * _RIM + 8, _HEIGHT + 2 * _TOP
    shapes: list[Shape] = [
        Rect(_RIM - 4, _TOP, width - 2 * _RIM + 8, _HEIGHT, radius=30, fill=_WOOD)
    ]
    targets: list[Target] = []
    for player, side in zip(PLAYERS, board, strict=True):
        half = _draw_side(player, side, width, height)
        half = half if player is _SOUTH else half.flipped()
        shapes += half.shapes
        targets += half.targets
    words = "Kalah. " + " ".join(
        f"{_NAMES[player]}'s pits hold {', '.join(map(str, side[:-1]))}, and the store {side[-1]}."
        for player, side in zip(PLAYERS, board, strict=True)
    )
    return Picture(width, height, shapes, targets, description=words, bottom=_NAMES[_SOUTH])


def _draw_side(player: Player, side: Side, width: float, height: float) -> Picture:
    shapes: list[Shape] = []
    targets = []
    middle, below = height / 2, height - _TOP / 2
    for pit, seeds in enumerate(side[:-1], 1):
        x, y = _RIM + 4 + (pit + 0.5) * _PITCH, middle + 32
        shapes += [Circle(x, y, 25, fill=_HOLLOW), *_seeds(x, y, seeds)]
        shapes.append(Text(x, y + 39, seeds, size=16, fill=INK, bold=True))
        shapes.append(Text(x, below, pit, size=12, fill=FAINT_INK))
        name = _place(player, pit)
        label = f"{name}, {counted(seeds, 'seed')}"
        box = x - _PITCH / 2, y - _PITCH / 2, _PITCH, _PITCH
        targets.append(Target(name, *box, label=label, mark="ring"))
    x = width - _RIM - 4 - _PITCH / 2
    shapes.append(Rect(x - 25, middle - 57, 50, 114, radius=25, fill=_HOLLOW))
    shapes += _seeds(x, middle - 20, side[-1])
    shapes.append(Text(x, middle + 28, side[-1], size=20 if side[-1] < 1000 else 14, bold=True))
    shapes.append(Text(x, below, _NAMES[player], size=13, bold=True))
    return Picture(width, height, shapes, targets)


def _seeds(x: float, y: float, count: int) -> list[Shape]:
    """Seeds packed as in a sunflower, each turned from the last by the golden angle."""
    shapes: list[Shape] = []
    size = 4 if count <= 12 else 3
    for seed in range(min(count, _MOST_DRAWN)):
        reach, angle = 1.36 * size * math.sqrt(seed + 0.5) * (count > 1), 2.39996 * seed
        across, down = round(reach * math.cos(angle), 1), round(reach * math.sin(angle), 1)
        shapes.append(Circle(x + across, y + down, size, fill=_SEED))
    return shapes


class KalahSeam(BuiltInSeam[int], game=Kalah):
    state: Kalah
    clear_lead = 8.0
    margin_unit = "seed"
    is_scored = True
    saved_as = "kalah"
    saved_entries: ClassVar = {
        "pits": whole_from(1, MAX_PITS),
        "seeds": whole_from(1, MAX_SEEDS),
        "empty_capture": FLAG,
        "board": list_of(list_of(whole_from(0, 2 * MAX_PITS * MAX_SEEDS)), minItems=2, maxItems=2),
        "turn": PLAYER,
    }

    def read(self, text: str) -> int:
        mover = _NAMES[self.state.turn]
        named = re.fullmatch(r"(south|north|pit) ?(\d+)", tidy(text))
        if named and named[1] not in ("pit", mover.lower()):
            owner = named[1].title()
            raise IllegalMoveError(
                f"that pit is {owner}'s, and {mover} is to move",
                code="opponents_pit",
                values={"owner": owner, "player": mover},
            )
        [pit] = read_numbers(named[2] if named else text, 1, "the number of a pit, such as 1")
        return self.check(pit)

    def check(self, move: object) -> int:
        pit, state = whole_in_move("a pit", move), self.state
        if not 1 <= pit <= state.pits:
            message = f"there is no such pit: they go from 1 to {state.pits}"
            raise IllegalMoveError(message, code="no_such_pit", values={"pits": state.pits})
        if pit not in state.generate_moves():
            name = _NAMES[state.turn]
            message = f"{name}'s pit {pit} is empty"
            raise IllegalMoveError(message, code="empty_pit", values={"player": name, "pit": pit})
        return pit

    def in_words(self, move: int) -> str:
        return f"pit {move}"

    def changes(self, move: int) -> list[Change]:
        """Each seed as it is sown, and then what is captured or swept into the stores."""
        state, mover = self.state, self.state.turn
        own, other = (
            [*(_place(player, pit + 1) for pit in range(state.pits)), _place(player, "store")]
            for player in (mover, mover.other)
        )
        places = own + other[:-1]
        hand = state._sides()[0][move - 1]
        ways = [(own[move - 1], places[(move + n) % len(places)], 1) for n in range(hand)]
        ring, last = _sown(*state._sides(), move)
        if state._captures(ring, last):
            for taken in (last, 2 * state.pits - last):
                ways.append((places[taken], own[-1], ring[taken]))
                ring[taken] = 0
        if state.apply(move).is_terminal():
            for place, seeds in zip(places, ring, strict=True):
                ways.append((place, own[-1] if place in own else other[-1], seeds))
        return [Change("moved", "seed", None, (a, b), n) for a, b, n in ways if n and a != b]
