"""The base class of a game that writes only its rules, and leaves the rest to its grid."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from inspect import isgeneratorfunction
from typing import TYPE_CHECKING, Any, ClassVar, Self

import attrs

from combgames.core.arguments import require_player, require_result
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import PLAYERS, Player
from combgames.core.state import State, require_unfinished, state_after
from combgames.core.steps import Clicks, Route, as_routes
from combgames.core.text import as_value, listed, require_move_text, show
from combgames.drawing import Picture
from combgames.grid.board import (
    Directions,
    Grid,
    checked_size,
    cropped_regions,
    grid_of,
    is_listed,
    least_image,
    player_mark,
)
from combgames.grid.diagram import read_board
from combgames.grid.encoding import GridGameEncoding
from combgames.grid.move import GridMove, cell_name, cells_of, read_cells, require_on_board
from combgames.grid.picture import colour_of, draw_board
from combgames.grid.state import GridSeam, GridState

MAX_SIDE = 100

_FIRST, _SECOND = PLAYERS

# The state whose moves were listed last, and those moves. A loop asks whether the game is over,
# then for the moves, and then plays one. States that kept their own would fill a search's memory.
_latest: tuple[object, Sequence[Any]] = None, ()


@attrs.frozen(repr=False)
class GridGame(GridState[Any]):
    """A game on a `Grid`. To write one, define `generate_moves` and `apply`, and perhaps `start`.

    A move is a `GridMove`, a cell or a tuple of cells. Any other, such as "pass", is a button. The
    text, diagrams, notation, picture, clicks, key, saved form and encoding come from the grid.
    For more fields, such as an option of the rules, decorate the class with `@attrs.frozen`.

    A move is written `c3` or `a7-a6`, and `a7a6` and `A7 x B6` are read too. The players are Black
    and White, or Player 1 and 2 if the game is `impartial`. To change any of this, override
    `format_move`, `player_name`, `__str__`, `from_diagram`, `picture`, `clicks` or `key`.

    Attributes:
        rows: The board's height, from 1 to 100. By default it comes from `default_size`.
        columns: Its width, likewise. If only `rows` is given, the board is square.
        grid: The board. By default it is `start()`. If it is given, it sets the size.
        turn: The player to move.
        default_size: A class attribute: the usual rows and columns.
        symmetry: A class attribute: which images of a position are the same game. It is "none",
            "mirror" for left to right, "half-turn", "flips" for both and upside down too, or "all"
            for quarter turns as well. The solver and `rl` rely on it.
        colours_alike: A class attribute: whether a position is the same game for the mover with
            the colours and the turn exchanged. That halves the work of `value`.
        move_rule: A class attribute: what to tell a player whose move is illegal.
    """

    default_size: ClassVar[tuple[int, int]] = 8, 8
    symmetry: ClassVar[str] = "none"
    colours_alike: ClassVar[bool] = False
    move_rule: ClassVar[str] = ""
    _yields_moves: ClassVar[bool] = False
    _thawed: ClassVar[Any] = None
    _has_options: ClassVar[bool] = False

    rows: int = attrs.field(default=None, eq=False)
    columns: int = attrs.field(default=None, eq=False)
    grid: Grid = attrs.field(default=None, kw_only=True)
    turn: Player = attrs.field(default=Player.FIRST, kw_only=True)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._thawed = None
        cls._yields_moves = isgeneratorfunction(cls.generate_moves)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        cls._has_options = len(cls.__attrs_attrs__) > len(_USUAL)

    def __attrs_post_init__(self) -> None:
        require_player("turn", self.turn)
        given: Any = self.grid
        if given is None:
            rows: int | None = self.rows
            columns: int | None = self.columns
            if rows is None:
                rows, usual = self.default_size
                columns = usual if columns is None else columns
            _lay_out(self, Grid(*checked_size(rows, columns, MAX_SIDE)))
            given = self.start()
            require_result(self, "start", given, Grid, "a Grid")
        elif not isinstance(given, Grid):
            raise InvalidStateError(f"grid must be a Grid, not {show(given)}: try from_diagram")
        if max(given.rows, given.columns) > MAX_SIDE:
            checked_size(given.rows, given.columns, MAX_SIDE)
        _lay_out(self, given)

    @classmethod
    def from_diagram(
        cls, diagram: str | Sequence[str], *, turn: Player | None = None, **options: Any
    ) -> Self:
        """The position that a diagram such as `"X.O/.#."` or `str(state)` shows.

        Args:
            diagram: X is the first player's, O is the second's, `#` is blocked and a dot is empty.
            turn: The player to move. By default, the one that the diagram names, or the first.
            options: The game's other fields.

        Raises:
            InvalidStateError: The diagram is malformed or too large.
        """
        drawing = read_board(diagram, cls._legend)
        state = cls(grid=grid_of(drawing.rows), **options)
        return attrs.evolve(state, turn=drawing.turn(turn, state.player_name) or state.turn)

    # For writing the rules

    def start(self) -> Grid:
        """Hook: the first position. Here `self.grid` is an empty board, which is the default."""
        return self.grid

    def after(self, grid: Grid, **changes: Any) -> Self:
        """The state with this grid and the other player to move. `changes` sets other fields."""
        turn = _SECOND if self.turn is _FIRST else _FIRST
        if changes or type(grid) is not Grid:
            require_result(self, "apply", grid, Grid, "self.after(a Grid)")
            return attrs.evolve(self, **{"grid": grid, "turn": turn, **changes})
        return _replaced(self, grid, turn)  # type: ignore[no-any-return]

    def regions(self, *contents: object, directions: Directions = Grid.ORTHOGONAL) -> list[Self]:
        """A position for each of `grid.regions`, alone on a board of its own, for `split`."""
        grids = cropped_regions(self.grid, contents, directions)
        if len(grids) == 1 and grids[0] == self.grid:
            return [self]
        return [_replaced(self, grid, self.turn) for grid in grids]

    def moves_for(self, player: Player) -> Sequence[Any]:
        player_mark(player)
        moves = self.legal_moves()
        if player is self.turn or not moves:
            return moves
        return State.legal_moves(_replaced(self, self.grid, player))

    # What the grid gives. A game may replace any of it.

    def player_name(self, player: Player) -> str:
        return super().player_name(player) if self.impartial else colour_of(player)

    def diagram(self) -> str:
        """The board on one line. It ends with the turn if that is the second player's."""
        turn = "" if self.turn is _FIRST else f"/{self.player_name(self.turn)} to move"
        return super().diagram() + turn

    def format_move(self, move: Any) -> str:
        return "-".join([cell_name(*cell) for cell in cells_of(move)]) or str(move)

    def clicks(self, move: Any) -> Clicks:
        return [cell_name(*cell) for cell in cells_of(move)] or [self.format_move(move)]

    def parse_move(self, text: str) -> Any:
        require_unfinished(self)
        cells = read_cells(require_move_text(text))
        if not cells or type(self).format_move is not GridGame.format_move:
            return super().parse_move(text)
        for cell in cells:
            require_on_board(*cell, self.rows, self.columns)
        moves = self.legal_moves()
        if (typed := GridMove(*cells)) in moves:
            return moves[moves.index(typed)]
        route = tuple(cell_name(*cell) for cell in cells)
        for move in moves:
            if route in as_routes(self.clicks(move)) or cells_of(move) == typed:
                return move
        raise IllegalMoveError(
            self.why_illegal(typed), code="illegal", values={"move": as_value(text.strip())}
        )

    def why_illegal(self, move: object) -> str:
        cells, moves = cells_of(move), self.legal_moves()
        name = self.format_move(move) if cells else show(move)
        similar = [legal for legal in moves if cells and cells_of(legal)[:1] == cells[:1]]
        which = f"from {cell_name(*cells[0])} " if similar else ""
        rule = f": {self.move_rule}" if self.move_rule else ""
        legal = listed(map(self.format_move, similar or moves))
        return f"{name} is not a legal move{rule}; the legal moves {which}are {legal}"

    def key(self) -> Hashable:
        is_second = self.turn is _SECOND and not self.impartial
        key = least_image(self.grid, self.symmetry, is_second, self.colours_alike)
        if self._has_options:
            return key, is_second, *_options(self).values()  # A field may favour one side.
        return key

    def picture(self) -> Picture:
        picture = draw_board(self.grid, type(self).__name__, self.player_name)
        if self.symmetry == "mirror":  # Then the board has a near side and a far one.
            return attrs.evolve(picture, bottom=self.player_name(_FIRST))
        return picture

    def __str__(self) -> str:
        notes = []
        if self.grid.count(_FIRST) or self.grid.count(_SECOND):
            notes.append("{} (X), {} (O)".format(*map(self.player_name, PLAYERS)))
        if (outcome := self.outcome()) and outcome.winner is not self.turn.other:
            notes.append(f"{self.player_name(self.turn.other)} moved last")
        return "\n".join(filter(None, [str(self.grid), ", ".join(notes), self.describe()]))

    def __repr__(self) -> str:
        given = _options(self) | ({} if self.turn is _FIRST else {"turn": self.turn})
        rest = "".join(f", {name}={value!r}" for name, value in given.items())
        return f"{type(self).__name__}.from_diagram({self.grid.diagram()!r}{rest})"

    # `State`'s own, made quick

    def legal_moves(self) -> Sequence[Any]:
        global _latest
        state, moves = _latest
        if state is not self:
            moves = State.legal_moves(self)
            _latest = self, moves
        return moves

    def is_terminal(self) -> bool:
        if self._yields_moves:  # Then the first of them is enough.
            return self.ending() is not None or next(iter(self.generate_moves()), None) is None
        return not self.legal_moves()

    def play(self, move: Any) -> Self:
        if is_listed(move, self.legal_moves()):
            return state_after(self, move)
        return super().play(_as_listed(self, move))

    if TYPE_CHECKING:
        __attrs_attrs__: ClassVar[Any]


_USUAL = [field.name for field in GridGame.__attrs_attrs__]


def _lay_out(state: GridGame, grid: Grid) -> None:
    object.__setattr__(state, "rows", grid.rows)
    object.__setattr__(state, "columns", grid.columns)
    object.__setattr__(state, "grid", grid)


def _as_listed(state: GridGame, move: Any) -> Any:
    """A move of one cell may be that cell or a tuple of it, whichever the game itself lists."""
    cells = cells_of(move)
    if len(cells) != 1 or move in state.legal_moves():
        return move
    return cells if cells in state.legal_moves() else cells[0]


def _replaced(state: Any, grid: Grid, turn: Player) -> Any:
    """`attrs.evolve`, but many times quicker for a game with no fields of its own."""
    game = type(state)
    if game._has_options:
        return attrs.evolve(state, grid=grid, turn=turn)
    copy = (game._thawed or _thaw(game))()
    copy.rows, copy.columns = grid.rows, grid.columns
    copy.grid, copy.turn = grid, turn
    copy.__class__ = game
    return copy


def _thaw(game: Any) -> Any:
    """Give a game a subclass whose fields can be set."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    game._thawed = type(f"Thawed{game.__name__}", (game,), {"__slots__": (), **plain})
    return game._thawed


def _options(state: GridGame) -> dict[str, Any]:
    """The fields that a game has added, by their names in its constructor."""
    fields: Any = state.__attrs_attrs__
    added = [field for field in fields if field.init and field.name not in _USUAL]
    return {field.alias: getattr(state, field.name) for field in added}


class GridGameSeam(GridSeam[Any], game=GridGame):
    encoding = GridGameEncoding

    def legal(self, move: object) -> Any:
        return super().legal(_as_listed(self.state, move))

    def with_turn(self, turn: Player) -> Any:
        return _replaced(self.state, self.state.grid, turn)

    def has_whole_key(self) -> bool:
        return type(self.state).key is GridGame.key

    def check_clicks(self, clicks: Route) -> None:
        self.state.parse_move("-".join(clicks))
