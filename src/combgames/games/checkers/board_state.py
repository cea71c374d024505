"""What `Checkers` and `MiniCheckers` have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

import attrs

from combgames.core.arguments import require_player, require_whole
from combgames.core.cursor import NOBODY, Cursor
from combgames.core.errors import AmbiguousMoveError, ArgumentError, IllegalMoveError
from combgames.core.player import Outcome, Player
from combgames.core.scene import mark_last_move
from combgames.core.seam import Change, Pieces, differences, seam
from combgames.core.steps import Clicks, Route, Step, prompted
from combgames.core.text import as_value, listed, show
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, KernelState
from combgames.games.checkers.cursor import CheckersCursor
from combgames.games.checkers.move import CheckersMove, Piece, Square
from combgames.games.checkers.notation import (
    best_attempt,
    broken_rule,
    matching_moves,
    read_routes,
    routes_by_move,
    victims_on,
)
from combgames.games.checkers.picture import cross_out, draw_board, mark_jumped
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import COLOURS
from combgames.games.checkers.setup import write_diagram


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

    def bits(self, player: Player, *, kings: bool | None = None) -> int:
        """A player's pieces as one number, with bit `row * size + column` set for each.

        With `kings=True` it has only the kings, and with `kings=False` only the men.
        """
        return self._position.bits(self._colour(player), not kings, kings is None or bool(kings))

    def moves_for(self, player: Player) -> Sequence[CheckersMove]:
        """The moves that a player would have on their turn. A finished game has none."""
        return cast("Sequence[CheckersMove]", self._position.moves_for(self._colour(player)))

    def _colour(self, player: Player) -> int:
        return self._position.rules.players.index(require_player("player", player, ArgumentError))

    def square_at(self, row: int, column: int) -> Square | None:
        """The square in a row and a column, from 0 at the top left. None if it is unused."""
        rules, last = self._position.rules, self.size - 1
        bit = rules.bit(
            require_whole("row", row, 0, last), require_whole("column", column, 0, last)
        )
        return cast(Square, rules.square(bit)) if bit else None

    def routes(self, move: CheckersMove | str) -> tuple[tuple[Square, ...], ...]:
        """Every route of a legal move, `move.route` first. Only a capture can have several."""
        return tuple(routes_by_move(self._position)[seam(self).legal(move)])

    def ending(self) -> Outcome | None:
        position = self._position
        if not position.is_over():
            return None
        colour = position.winning_colour()
        return self._outcome(None if colour == NOBODY else position.rules.players[colour])

    def _outcome(self, winner: Player | None) -> Outcome:
        """Why a finished game is over."""
        player = self.player_name(self.turn)
        values = {"player": player}
        if self._position.own:
            return Outcome(winner, f"{player} has no move", code="no_move", values=values)
        return Outcome(winner, f"{player} has no pieces left", code="no_pieces", values=values)

    def player_name(self, player: Player) -> str:
        return COLOURS[self._position.rules.players.index(player)]

    def count_captures(self, move: CheckersMove) -> int:
        return len(move.captured)

    def why_illegal(self, move: object) -> str:
        return str(self._refusal(move))

    def _refusal(self, move: object) -> IllegalMoveError:
        moves = [str(legal) for legal in self.legal_moves()]
        if not self._is_on_board(move):
            return IllegalMoveError(
                f"{show(move)} is not a move on this board; these are: {listed(moves)}",
                code="not_a_move",
                values={"move": as_value(move)},
            )
        route = cast(CheckersMove, move).route
        if any(route in routes for routes in routes_by_move(self._position).values()):
            return IllegalMoveError(
                f"{move} takes other pieces here; the legal moves are {listed(moves)}",
                code="takes_other_pieces",
                values={"move": str(move), "moves": moves},
            )
        return broken_rule(self._position, route)

    def picture(self) -> Picture:
        return draw_board(self._position.rules, self.pieces())

    def clicks(self, move: CheckersMove) -> Clicks:
        return [[square.name for square in route] for route in self.routes(move)]

    def _is_on_board(self, move: object) -> bool:
        rules = self._position.rules
        if not (isinstance(move, CheckersMove) and isinstance(move.route, tuple)):
            return False
        squares = rules.squares_in(rules.board)
        return len(move.route) >= 2 and all(square in squares for square in move.route)

    def __str__(self) -> str:
        return f"{write_diagram(self._position)}\n{self.describe()}"


class BoardSeam(BuiltInSeam[CheckersMove]):
    state: BoardState

    def read(self, text: str) -> CheckersMove:
        position = self.state._position
        moves = matching_moves(position, text)
        if len(moves) > 1:
            raise AmbiguousMoveError(
                f"{show(text.strip())} could mean {listed(moves, 'or')}",
                values={"text": text.strip(), "moves": [str(move) for move in moves]},
            )
        if not moves:
            readings = read_routes(position, text)
            nearest = min(readings, key=lambda route: abs(route[0].row - route[-1].row))
            raise broken_rule(position, nearest)
        return moves[0]

    def check(self, move: object) -> CheckersMove:
        if isinstance(move, CheckersMove):
            moves = self.state.legal_moves()
            if move in moves:
                return moves[moves.index(move)]
            for legal, routes in routes_by_move(self.state._position).items():
                if move.route in routes and set(move.captured) == set(legal.captured):
                    return legal
        raise self.state._refusal(move)

    def first_step(self) -> Step:
        def ask(clicks: Route, live: Route) -> str:
            return f"Jump again, from {clicks[-1]} to {listed(live, 'or')}" if clicks[1:] else ""

        return prompted(super().first_step(), ask)

    def check_clicks(self, clicks: Route) -> None:
        position, pieces, route = self.state._position, self.state.pieces(), self._squares(clicks)
        if not route:
            return
        last = route[-1]
        if last in pieces and pieces[last].player is self.state.turn and len(route) < 3:
            attempt = best_attempt(position, last)
            if attempt is None:
                raise IllegalMoveError(
                    f"the piece on {last} is blocked", code="blocked", values={"square": last.name}
                )
            route = attempt
        raise broken_rule(position, route if route[1:] else route * 2)

    def in_words(self, move: CheckersMove) -> str:
        captures = f", capturing {listed(move.captured)}" if move.captured else ""
        return " to ".join(map(str, move.route)) + captures

    def picture_during(self, clicks: Route) -> Picture | None:
        route, pieces = self._squares(clicks), self.state.pieces()
        if len(route) < 2:
            return None
        jumped = victims_on(self.state._position, route)
        pieces[route[-1]] = pieces.pop(route[0])
        # Captured pieces stay until the move ends, since they may still be in the way.
        rules = self.state._position.rules
        return draw_board(rules, pieces).adding(*mark_jumped(jumped))

    def _squares(self, names: Route) -> tuple[Square, ...]:
        """The squares of these names. None at all if one is no square."""
        rules = self.state._position.rules
        squares = {square.name: square for square in rules.squares_in(rules.board)}
        return tuple(squares[name] for name in names) if squares.keys() >= set(names) else ()

    def picture_after(self, before: BoardState, move: CheckersMove) -> Picture:
        ghosts = cross_out(self.state._position.rules, move.captured)
        return mark_last_move(self.state.picture().adding(*ghosts), before, move)

    def pieces(self) -> Pieces:
        pieces = self.state.pieces().items()
        return {at.name: ("king" if piece.king else "man", piece.player) for at, piece in pieces}

    def changes(self, move: CheckersMove) -> list[Change]:
        pieces, end = self.pieces(), move.end.name
        mover, arrived = pieces[move.start.name], seam(self.after(move)).pieces()[end]
        return [
            Change("moved", *mover, tuple(square.name for square in move.route)),
            *(Change("went", *pieces[victim.name], (victim.name,)) for victim in move.captured),
            *differences({end: mover}, {end: arrived}),
        ]

    def cursor(self) -> Cursor:
        return CheckersCursor(self.state._position, self.state._of)
