"""GTP's words for players and moves, and the commands that bring a board to a position.

Cells are named as Hex and Othello name them, not as Go does: a1 is at the top, and i is a column.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, TypeAlias

from combgames.core.bits import members
from combgames.core.errors import UnsupportedGameError
from combgames.core.player import PLAYERS, Player
from combgames.core.record import Record
from combgames.games.hex.game import Hex, HexMove
from combgames.games.othello.game import Othello, OthelloMove
from combgames.grid.move import cell_name

GtpGame: TypeAlias = Hex | Othello

COLOURS = {Player.FIRST: "black", Player.SECOND: "white"}
CLEAR = "clear_board"

_MOST_POSITIONS = 30_000  # in a search for a game that reaches a position
_FEW_POSITIONS = 30  # the same, for an engine that could be given the position instead


def write_move(move: Any) -> str:
    return "swap-pieces" if move == HexMove.SWAP else str(move)


def read_move(state: GtpGame, text: str) -> Any:
    """Taking Black's side is the same choice as taking Black's stone, so both are our swap."""
    is_swap = text.lower() in ("swap-pieces", "swap-sides")
    return state.parse_move("swap" if is_swap else text)


class HexBoard:
    """What a Hex engine's board holds. Stones may be put on it in any order."""

    def __init__(self) -> None:
        self._held: Hex | None = None

    def new_game(self, record: Record[Hex]) -> None:
        self._held = None

    def commands_for(self, state: Hex) -> list[str]:
        """The commands that bring it to a position."""
        held, self._held = self._held, state
        commands = []
        if held is None or any(held.bits(side) & ~state.bits(side) for side in PLAYERS):
            held, commands = Hex(state.size), [CLEAR]
        # The colours take turns as far as they can, and end with the player who has just moved.
        last, other = (
            [f"play {COLOURS[side]} {cell}" for cell in _new_stones(held, state, side)]
            for side in (state.turn.other, state.turn)
        )
        backward = [play for pair in zip_longest(last, other) for play in pair if play]
        return commands + backward[::-1]

    def played(self, move: HexMove) -> None:
        # Engines differ on what a swap does to their board, so it is set up again, as HexGui does.
        self._held = None if self._held is None or move == HexMove.SWAP else self._held.apply(move)


def _new_stones(before: Hex, after: Hex, side: Player) -> Iterator[str]:
    for cell in reversed(members(after.bits(side) & ~before.bits(side))):
        yield cell_name(*divmod(cell, after.size))


class OthelloBoard:
    """What an Othello engine's board holds. GTP can change it only by playing moves.

    Args:
        set_up: The engine's own command for setting up a position, if it has one.
    """

    def __init__(self, start: Othello, set_up: str | None) -> None:
        self._start, self._set_up = start, set_up
        self._game = Record(start)
        self._is_held = False  # whether the engine has played that game

    def new_game(self, record: Record[Othello]) -> None:
        self._game = record if self._set_up or record.start == self._start else Record(self._start)
        self._is_held = False

    def commands_for(self, state: Othello) -> list[str]:
        """The commands that bring it to a position."""
        old, game = self._game, self._game_to(state)
        goes_on = self._is_held and (game.start, game.moves[: old.plies]) == (old.start, old.moves)
        self._game, self._is_held = game, True
        commands = [] if goes_on else [CLEAR]
        if not goes_on and game.start != self._start:
            cells = game.start.grid.diagram().replace("/", "").replace(".", "-")
            commands.append(f"{self._set_up} {cells} {'XO'[game.start.turn.value]}")
        moves = game.moves
        for ply in range(old.plies if goes_on else 0, game.plies):
            commands.append(f"play {COLOURS[game.state_at(ply).turn]} {moves[ply]}")
        return commands

    def played(self, move: OthelloMove) -> None:
        self._game = self._game.play(move)

    def _game_to(self, target: Othello) -> Record[Othello]:
        """A game that reaches a position, and that leaves the known one as late as it can."""
        seen: set[Othello] = set()
        most = _FEW_POSITIONS if self._set_up else _MOST_POSITIONS
        for undone in range(self._game.plies + 1):
            game = self._game.undo(undone)
            if (moves := _moves_between(game.state, target, seen, most)) is not None:
                for move in moves:
                    game = game.play(move)
                return game
        if self._set_up:
            return Record(target)
        raise UnsupportedGameError(
            "this engine can be told an Othello position only by the moves that lead to it, and "
            "none were found: pass a Record of the game to play, or as a tournament's opening"
        )


def _discs(state: Othello) -> int:
    return state.bits(Player.FIRST) | state.bits(Player.SECOND)


def _moves_between(
    state: Othello, target: Othello, seen: set[Othello], most: int
) -> list[OthelloMove] | None:
    """Search depth first. No disc ever leaves its cell, so only the target's cells are tried."""
    if state == target:
        return []
    cells = _discs(target)
    if _discs(state) & ~cells or state in seen or len(seen) >= most:
        return None
    seen.add(state)
    for move in state.legal_moves():
        if (
            move.row is None
            or move.column is None
            or cells >> move.row * state.size + move.column & 1
        ):
            rest = _moves_between(state.apply(move), target, seen, most)
            if rest is not None:
                return [move, *rest]
    return None
