"""Hackenbush: the players cut edges, and what loses touch with the ground falls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any, ClassVar, final

import attrs

from combgames.core.arguments import native, require_player, require_whole
from combgames.core.bits import members
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import Player
from combgames.core.seam import Change
from combgames.core.steps import Clicks
from combgames.core.text import read_numbers, show, tidy
from combgames.drawing import Picture
from combgames.games.built_in import not_a_move, whole_in_move
from combgames.games.hackenbush.kernel import COLOURS, GROUND, Graph, Plants
from combgames.games.hackenbush.picture import Edge, draw_edges
from combgames.games.partizan import BuiltInPartizanSeam, PartizanState, changed, turn_argument
from combgames.games.saved_form import PLAYER, Node, list_of, whole_from
from combgames.theory.normal_play import SIDES
from combgames.theory.partizan.forms import Form
from combgames.theory.partizan.positions import Positions
from combgames.theory.work import run

MAX_EDGES = 5000
MAX_POINT = 10**9

_BY_NAME = {name: colour for colour in COLOURS for name in (colour, colour[0])}
_MOST_LISTED = 40


@attrs.frozen(order=True)
class HackenbushMove:
    """The cutting of an edge. As text it is the edge's number, from 1.

    Attributes:
        edge: Its index in `Hackenbush.edges`, from 0.
    """

    edge: int = attrs.field(converter=native)

    def __str__(self) -> str:
        return str(self.edge + 1)


@final
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Hackenbush(PartizanState[HackenbushMove]):
    """Left cuts a blue edge, Right a red one, and either a green one. Whoever cannot cut loses.

    Edges that are no longer joined to the ground fall. `Hackenbush("BRB", "GG")` has two stalks,
    each written from the ground up. A move is typed as the edge's number, which never changes.

    Attributes:
        edges: The drawing as it began: up to 5,000 of `(point, point, colour)`. Point 0 is the
            ground.
        gone: The indices of the edges that have been cut or have fallen.
        turn: The player to move. Left is `Player.FIRST`.

    Raises:
        InvalidStateError: An edge is malformed, or is not joined to the ground.
    """

    edges: tuple[tuple[int, int, str], ...] = attrs.field(kw_only=True, hash=False)
    gone: frozenset[int] = attrs.field(kw_only=True)
    turn: Player = attrs.field(kw_only=True)
    _graph: Graph = attrs.field(init=False, eq=False)
    _standing: int = attrs.field(init=False, eq=False)
    _drawing: int = attrs.field(init=False)  # the hash of the edges, worked out once

    def __init__(
        self,
        *stalks: str,
        edges: Iterable[tuple[int, int, str]] = (),
        gone: Iterable[int] = (),
        turn: Player = Player.FIRST,
    ) -> None:
        drawn = _read_edges(edges)
        if stalks and drawn:
            raise InvalidStateError("give stalks or edges=, not both")
        graph = Graph(drawn or _read_edges(_edges_of(stalks)))
        everything = (1 << len(graph.edges)) - 1
        if loose := members(everything ^ graph.grounded(everything)):
            raise InvalidStateError(
                f"edge {loose[0] + 1}, {graph.edges[loose[0]]}, is not joined to the ground, "
                "which is point 0"
            )
        standing = graph.grounded(everything ^ _read_gone(gone, len(graph.edges)))
        fallen = frozenset(members(everything ^ standing))
        self.__attrs_init__(edges=graph.edges, gone=fallen, turn=require_player("turn", turn))
        object.__setattr__(self, "_graph", graph)
        object.__setattr__(self, "_standing", standing)
        object.__setattr__(self, "_drawing", hash(graph.edges))

    @classmethod
    def from_edges(
        cls, edges: Iterable[tuple[int, int, str]], *, turn: Player = Player.FIRST
    ) -> Hackenbush:
        """Any drawing, as in `[(0, 1, "blue"), (1, 1, "green")]`, where point 0 is the ground.

        Loops and parallel edges are allowed. A colour is "blue", "red" or "green", or its initial.
        """
        return cls(edges=edges, turn=turn)

    def generate_moves(self) -> list[HackenbushMove]:
        cuttable = self._standing & self._graph.cuttable(self.turn.value)
        return [HackenbushMove(edge) for edge in members(cuttable)]

    def apply(self, move: HackenbushMove) -> Hackenbush:
        standing = self._graph.grounded(self._standing ^ 1 << move.edge)
        gone = self.gone.union(members(self._standing ^ standing))
        return changed(self, gone=gone, _standing=standing, turn=self.turn.other)

    def evaluate(self) -> float:
        """The lead in edges, in which one on the ground counts double: nothing can fell it."""
        graph, mover = self._graph, self.turn.value
        ours, theirs = (graph.cuttable(player) & self._standing for player in (mover, 1 - mover))
        feet = graph.edges_at(GROUND)
        on_ground = (ours & feet).bit_count() - (theirs & feet).bit_count()
        return (ours.bit_count() - theirs.bit_count() + on_ground) / 2

    def picture(self) -> Picture:
        return draw_edges(self.edges, members(self._standing))

    def clicks(self, move: HackenbushMove) -> Clicks:
        return [str(move)]

    def __str__(self) -> str:
        standing = members(self._standing)
        lines = [
            "edge {}: {} to {}, {}".format(edge + 1, *(end or "ground" for end in self.edges[edge]))
            for edge in standing[:_MOST_LISTED]
        ]
        if len(standing) > _MOST_LISTED:
            lines.append(f"... {len(standing):,} edges in all")
        return "\n".join([*(lines or ["no edges"]), self.describe()])

    def __repr__(self) -> str:
        letters = "".join(" " * (start == 0) + colour[0] for start, _, colour in self.edges)
        stalks = letters.upper().split()
        is_stalks = tuple(_edges_of(stalks)) == self.edges
        drawing = ", ".join(map(repr, stalks or [""])) if is_stalks else f"edges={list(self.edges)}"
        gone = f", gone={sorted(self.gone)}" if self.gone else ""
        return f"Hackenbush({drawing}{gone}{turn_argument(self.turn)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Hackenbush, edges=self.edges, gone=sorted(self.gone), turn=self.turn), ()


class HackenbushSeam(BuiltInPartizanSeam[HackenbushMove], game=Hackenbush):
    state: Hackenbush
    saved_as = "hackenbush"
    saved_entries: ClassVar = {
        "edges": list_of(
            {
                "type": "array",
                "prefixItems": [whole_from(0, MAX_POINT)] * 2 + [{"enum": list(COLOURS)}],
                "minItems": 3,
                "maxItems": 3,
            },
            maxItems=MAX_EDGES,
        ),
        "gone": list_of(whole_from(0, MAX_EDGES - 1)),
        "turn": PLAYER,
    }

    def read(self, text: str) -> HackenbushMove:
        (number,) = read_numbers(tidy(text).removeprefix("edge"), 1, "an edge's number, such as 2")
        return self.check(HackenbushMove(number - 1))

    def check(self, move: object) -> HackenbushMove:
        state = self.state
        if not isinstance(move, HackenbushMove):
            raise not_a_move(move, "Hackenbush", 'a HackenbushMove, or text such as "2"')
        edge = whole_in_move("an edge", move.edge)
        if not 0 <= edge < len(state.edges):
            raise IllegalMoveError(
                f"there is no such edge: they go from 1 to {len(state.edges)}",
                code="no_such_edge",
                values={"edges": len(state.edges)},
            )
        if edge in state.gone:
            raise IllegalMoveError(
                f"edge {edge + 1} has been cut, or has fallen",
                code="edge_gone",
                values={"edge": edge + 1},
            )
        if (colour := state.edges[edge][2]) == COLOURS[state.turn.other.value]:
            side, own = SIDES[state.turn], COLOURS[state.turn.value]
            raise IllegalMoveError(
                f"edge {edge + 1} is {colour}, and {side} cuts {own} or green",
                code="wrong_colour",
                values={"edge": edge + 1, "player": side, "colour": colour},
            )
        return HackenbushMove(edge)

    def in_words(self, move: HackenbushMove) -> str:
        return f"{self.state.edges[move.edge][2]} edge {move.edge + 1}"

    def picture_after(self, before: Hackenbush, move: HackenbushMove) -> Picture:
        state = self.state
        return draw_edges(state.edges, members(state._standing), sorted(state.gone - before.gone))

    def form(self, positions: Positions) -> Form:
        graph = self.state._graph
        plants = Plants(positions.work, positions.table(graph), graph)
        return run(plants.value(self.state._standing, GROUND))

    def count_heaps(self) -> int:
        return len(self.state.edges)

    def changes(self, move: HackenbushMove) -> list[Change]:
        state, owners = self.state, {"blue": Player.FIRST, "red": Player.SECOND}
        fallen = sorted(state.apply(move).gone - state.gone - {move.edge})
        return [
            Change("went", "edge", owners.get(state.edges[edge][2]), (str(edge + 1),))
            for edge in [move.edge, *fallen]
        ]

    @classmethod
    def load_entry(cls, name: str, saved: Node) -> Any:
        if name == "edges":
            return [_load_edge(edge) for edge in saved.items()]
        return super().load_entry(name, saved)


def _load_edge(saved: Node) -> Edge:
    if len(saved.items()) != 3:
        raise saved.unlike("two points and a colour")
    start, end, colour = saved.items()
    return start.whole(), end.whole(), colour.one_of({name: name for name in COLOURS})


def _edges_of(stalks: Iterable[object]) -> Iterator[Edge]:
    points = count(1)
    for number, stalk in enumerate(stalks, 1):
        if not isinstance(stalk, str):
            advice = ": for a list of edges, call Hackenbush.from_edges" * isinstance(stalk, list)
            raise InvalidStateError(f'a stalk is text such as "BRB", not {show(stalk)}{advice}')
        below = 0
        for letter in stalk.strip():
            if letter.lower() not in _BY_NAME:
                raise InvalidStateError(
                    f"stalk {number} has {show(letter)}: write B for blue, R for red and G for "
                    'green, and each stalk apart, as in Hackenbush("BRB", "GG")'
                )
            above = next(points)
            yield below, above, _BY_NAME[letter.lower()]
            below = above


def _read_edges(given: object) -> tuple[Edge, ...]:
    if not isinstance(given, Iterable):
        raise InvalidStateError(f"edges must be a list, not {show(given)}")
    edges = list(islice(given, MAX_EDGES + 1))
    if len(edges) > MAX_EDGES:
        raise InvalidStateError(f"a drawing has at most {MAX_EDGES:,} edges")
    return tuple(_read_edge(edge, number) for number, edge in enumerate(edges, 1))


def _read_edge(edge: object, number: int) -> Edge:
    if not isinstance(edge, tuple | list) or len(edge) != 3:
        raise InvalidStateError(
            f'edge {number} must be two points and a colour, such as (0, 1, "blue"), '
            f"not {show(edge)}"
        )
    name = f"a point of edge {number}"
    start, end = (require_whole(name, p, 0, MAX_POINT, InvalidStateError) for p in edge[:2])
    colour = _BY_NAME.get(tidy(edge[2])) if isinstance(edge[2], str) else None
    if colour is None:
        raise InvalidStateError(
            f'edge {number} must be "blue", "red" or "green", not {show(edge[2])}'
        )
    return start, end, colour


def _read_gone(given: object, size: int) -> int:
    if not isinstance(given, Iterable):
        raise InvalidStateError(f"gone must be a list of indices of edges, not {show(given)}")
    indices = {require_whole("an index in gone", i, 0, size - 1, InvalidStateError) for i in given}
    return sum(1 << index for index in indices)
