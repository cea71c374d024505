"""Any game, with its result reversed."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, TypeVar, final

import attrs

from combgames.core.errors import InvalidStateError
from combgames.core.player import Outcome, Player
from combgames.core.seam import Change, Past, seam
from combgames.core.state import State, require_unfinished, state_after
from combgames.core.steps import Clicks, Route, Step
from combgames.core.text import show
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInSeam, BuiltInState
from combgames.games.heap_picture import REVERSED, with_reversed_ending
from combgames.games.saved_form import Node, named

M = TypeVar("M")


@final
@attrs.frozen(repr=False)
class Misere(BuiltInState[M]):
    """A game in which whoever would have won loses, as in `Misere(TicTacToe())`. A draw stays one.

    It has the game's own moves, notation, picture and clicks. The game's evaluation and theory
    say nothing of it, so it is searched, and `value`, `grundy` and `Sum` refuse it.

    Attributes:
        game: The position, under its own rules.

    Raises:
        InvalidStateError: `game` is not a game state.
    """

    game: State[M] = attrs.field()

    @game.validator
    def _require_state(self, field: object, game: object) -> None:
        if not isinstance(game, State):
            raise InvalidStateError(f"Misere takes a game state, not {show(game)}")

    @property
    def turn(self) -> Player:
        """The player to move."""
        return self.game.turn

    def legal_moves(self) -> Sequence[M]:
        return self.game.legal_moves()

    def is_terminal(self) -> bool:
        return self.game.is_terminal()

    def apply(self, move: M) -> Misere[M]:
        return Misere(state_after(self.game, move))

    def when_stuck(self) -> Outcome:
        usual = self.game.outcome() or self.game.when_stuck()
        if usual.winner is None:
            return usual
        name = self.player_name(usual.winner)
        return Outcome(
            usual.winner.other,
            f"{usual.reason}, so {name} loses in misère",
            margin=usual.margin,
            code="reversed",
            values={"player": name, "outcome": {"code": usual.code, "values": usual.values}},
        )

    def format_move(self, move: M) -> str:
        return self.game.format_move(move)

    def player_name(self, player: Player) -> str:
        return self.game.player_name(player)

    def key(self) -> Hashable:
        return type(self.game), self.game.key()

    def picture(self) -> Picture:
        return with_reversed_ending(self.game.picture())

    def clicks(self, move: M) -> Clicks:
        return self.game.clicks(move)

    def __str__(self) -> str:
        board = str(self.game).replace(self.game.describe(), self.describe())
        return f"{REVERSED}\n{board}"

    def __repr__(self) -> str:
        return f"Misere({self.game!r})"


class MisereSeam(BuiltInSeam[M], game=Misere):
    """All that concerns the moves is the game's own. Its cursor and tables know who wins."""

    state: Misere[M]
    saved_as = "misere"
    saved_entries: ClassVar = {"of": named("state")}

    def __init__(self, state: Misere[M]) -> None:
        super().__init__(state)
        own = seam(state.game)
        self.numbers_pairs, self.margin_unit = own.numbers_pairs, own.margin_unit

    def legal(self, move: object) -> M:
        require_unfinished(self.state)
        return self.check(move)

    def read(self, text: str) -> M:
        return self.state.game.parse_move(text)

    def check(self, move: object) -> M:
        return seam(self.state.game).legal(move)

    def first_step(self) -> Step:
        return seam(self.state.game).first_step()

    def check_clicks(self, clicks: Route) -> None:
        seam(self.state.game).check_clicks(clicks)

    def in_words(self, move: M) -> str:
        return seam(self.state.game).in_words(move)

    def changes(self, move: M) -> list[Change]:
        return seam(self.state.game).changes(move)

    def picture_during(self, clicks: Route) -> Picture | None:
        picture = seam(self.state.game).picture_during(clicks)
        return picture and with_reversed_ending(picture)

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        own = [(state.game, move) for state, move in past]
        return with_reversed_ending(seam(self.state.game).picture_in_game(own, show_last))

    def is_misere(self) -> bool:
        return True

    def position_alone(self) -> Misere[M]:
        return Misere(seam(self.state.game).position_alone())

    def count_heaps(self) -> int:
        game = seam(self.state.game)
        return game.count_heaps() if isinstance(game, BuiltInSeam) else 0

    def save(self) -> dict[str, Any]:
        return {"of": self.state.game}

    @staticmethod
    def load(saved: Node) -> Misere[Any]:
        (game,) = saved.exactly("of")
        return Misere(saved.read_state(game))
