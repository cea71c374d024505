"""What `Checkers` and `MiniCheckers` have in common."""

from __future__ import annotations

from typing import cast

import attrs

from combgames.core._arguments import require_whole
from combgames.core._cursor import NOBODY, Cursor
from combgames.core._errors import AmbiguousMoveError, IllegalMoveError
from combgames.core._player import Outcome, Player
from combgames.core._scene import mark_last_move
from combgames.core._state import require_unfinished
from combgames.core._steps import Clicks
from combgames.core._text import listed, show
from combgames.drawing import Picture
from combgames.games._kernel_state import KernelState
from combgames.games.checkers._cursor import CheckersCursor
from combgames.games.checkers._diagram import write_diagram
from combgames.games.checkers._move import CheckersMove, Piece, Square
from combgames.games.checkers._notation import matching_moves, read_routes, routes_by_move
from combgames.games.checkers._picture import cross_out, draw_board
from combgames.games.checkers._position import Position
from combgames.games.checkers._refusals import broken_rule
from combgames.games.checkers._rules import COLOURS


@attrs.frozen(init=False, repr=False)
class BoardState(KernelState[CheckersMove, Position]):
    """A game of checkers, played by the shared kernel."""

    @property
    def size(self) -> int:
        """The squares along a side of the board."""
        return self._position.rules.size

    def pieces(self) -> dict[Square, Piece]:
        """The piece on each occupied square, in reading order."""
        position = self._position
        rules = position.rules
        own, kings = rules.squares_in(position.own), rules.squares_in(position.kings)
        return {
            square: Piece(self.turn if square in own else self.turn.other, square in kings)
            for square in rules.squares_in(position.own | position.enemy)
        }

    def square_at(self, row: int, column: int) -> Square | None:
        """The square in a row and a column, counted from 0 at the top left. None if it is light."""
        rules, last = self._position.rules, self.size - 1
        bit = rules.bit(
            require_whole("row", row, 0, last), require_whole("column", column, 0, last)
        )
        return cast(Square, rules.square(bit)) if bit else None

    def routes(self, move: CheckersMove | str) -> tuple[tuple[Square, ...], ...]:
        """Every route of a legal move, `move.route` first. Only a capture can have several."""
        return tuple(routes_by_move(self._position)[self._legal(move)])

    def ending(self) -> Outcome | None:
        position = self._position
        if not position.is_over():
            return None
        colour = position.winning_colour()
        winner = None if colour == NOBODY else position.rules.players[colour]
        return Outcome(winner, self._reason(winner))

    def _reason(self, winner: Player | None) -> str:
        """Why a finished game is over."""
        lack = "move" if self._position.own else "pieces left"
        return f"{self.player_name(self.turn)} has no {lack}"

    def player_name(self, player: Player) -> str:
        return COLOURS[self._position.rules.players.index(player)]

    def count_captures(self, move: CheckersMove) -> int:
        return len(move.captured)

    def why_illegal(self, move: object) -> str:
        if not self._is_on_board(move):
            return f"{show(move)} is not a move on this board; these are: {self._some_moves()}"
        route = cast(CheckersMove, move).route
        if any(route in routes for routes in routes_by_move(self._position).values()):
            return f"{move} takes other pieces here; the legal moves are {self._some_moves()}"
        return broken_rule(self._position, route)

    def picture(self) -> Picture:
        return draw_board(self)

    def clicks(self, move: CheckersMove) -> Clicks:
        return [[square.name for square in route] for route in self.routes(move)]

    def _picture_after(self, before: BoardState, move: CheckersMove) -> Picture:
        return mark_last_move(self.picture().adding(*cross_out(move)), before, move)

    def _is_on_board(self, move: object) -> bool:
        rules = self._position.rules
        if not (isinstance(move, CheckersMove) and isinstance(move.route, tuple)):
            return False
        squares = rules.squares_in(rules.board)
        return len(move.route) >= 2 and all(square in squares for square in move.route)

    def _legal(self, move: object) -> CheckersMove:
        if isinstance(move, str):
            return self.parse_move(move)
        moves = self.legal_moves()
        if isinstance(move, CheckersMove) and move in moves:
            return moves[moves.index(move)]
        require_unfinished(self)
        if isinstance(move, CheckersMove):
            for legal, routes in routes_by_move(self._position).items():
                if move.route in routes and set(move.captured) == set(legal.captured):
                    return legal
        raise IllegalMoveError(self.why_illegal(move))

    def _read_move(self, text: str) -> CheckersMove:
        moves = matching_moves(self._position, text)
        if len(moves) > 1:
            raise AmbiguousMoveError(f"{show(text.strip())} could mean {listed(moves, 'or')}")
        if not moves:
            readings = read_routes(self._position, text)
            nearest = min(readings, key=lambda route: abs(route[0].row - route[-1].row))
            raise IllegalMoveError(broken_rule(self._position, nearest))
        return moves[0]

    def _cursor(self) -> Cursor:
        return CheckersCursor(self._position, self._of)

    def __str__(self) -> str:
        return f"{write_diagram(self._position)}\n{self.describe()}"
