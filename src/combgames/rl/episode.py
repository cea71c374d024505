"""What the two environments share: one game at a time, played by actions."""

import io
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from gymnasium import spaces

import combgames as cg
from combgames.core.arguments import require_flag, require_whole
from combgames.core.player import MAX_MARGIN
from combgames.core.state import require_state, require_unfinished
from combgames.core.text import listed, show
from combgames.drawing import Picture
from combgames.rl.encodings import Encoding, encoding, illegal_action, require_encoding
from combgames.rl.layouts import Array

RenderMode: TypeAlias = Literal["human", "ansi", "ansi_list", "rgb_array", "rgb_array_list"]

RENDER_MODES = list(get_args(RenderMode))
FRAMES_A_SECOND = 2

_SAMPLED_GAMES = 50


class Episode:
    """A game in progress. It keeps the legal actions, which a step needs for its mask too."""

    def __init__(
        self,
        start: cg.State[Any],
        given: Encoding | None,
        illegal: str,
        max_plies: int,
        render_mode: str | None,
        margin: bool,
    ) -> None:
        require_state(start)
        require_unfinished(start)
        self.start = start
        self.max_plies = require_whole("max_plies", max_plies, 1)
        self.raises = _one_of("illegal", illegal, ["lose", "raise"]) == "raise"
        self.render_mode = _one_of("render_mode", render_mode, [None, *RENDER_MODES])
        self.rewards_margin = require_flag("margin", margin, cg.ArgumentError)
        self.encoding = encoding(start) if given is None else require_encoding(given)
        self.layout = self.encoding._for(start)
        self.reset()

    def reset(self) -> None:
        self.state = self.start
        self.played: list[Any] = []
        self.legal = self.layout.moves(self.state)
        self.forfeit: cg.Outcome | None = None
        self._frames: list[str | Array] = []

    def observation_space(self) -> spaces.Box:
        seen = self.layout.observe(self.start, self.start.turn)
        return spaces.Box(*self.layout.bounds, seen.shape, seen.dtype.type)

    def act(self, action: Any) -> None:
        """Play an action, or forfeit the game by it. No action is legal once the game is over."""
        if type(action) is not int or action not in self.legal:
            action = require_whole("the action", action, 0, self.layout.actions - 1)
        if action in self.legal:
            self.play(self.legal[action])
        elif self.raises:
            raise illegal_action(action, self.legal)
        else:
            name = self.state.player_name(self.state.turn)
            reason = f"{name} chose the illegal action {action}"
            winner, values = self.state.turn.other, {"player": name, "action": action}
            self.forfeit = cg.Outcome(winner, reason, code="forfeit", values=values)
            self.legal = {}

    def play(self, move: Any) -> None:
        self.state = self.state.play(move)
        self.played.append(move)
        self.legal = self.layout.moves(self.state)

    def reward(self, player: cg.Player) -> float:
        """1 or the margin for a win, and as much below 0 for a loss."""
        if self.forfeit:
            # As in PettingZoo, nobody gains by it. It must be no cheap way out of a heavy loss.
            worst = self._heaviest_loss if self.rewards_margin else 1
            return 0.0 if self.forfeit.winner is player else -float(worst)
        outcome = self.state.outcome()
        if outcome is None or outcome.winner is None:
            return 0.0
        lead = float(outcome.margin or 1) if self.rewards_margin else 1.0
        return lead if outcome.winner is player else -lead

    @cached_property
    def _heaviest_loss(self) -> int:
        """The largest margin if that is known, or else twice the largest in a few seeded games."""
        if self.layout.largest_margin < MAX_MARGIN:
            return self.layout.largest_margin
        largest = 0
        for seed in range(_SAMPLED_GAMES):
            bot = cg.RandomMove()
            outcome = cg.play(self.start, bot, bot, seed=seed, max_plies=self.max_plies).outcome()
            if outcome and outcome.winner is not None:
                if outcome.margin is None:  # The game has no score.
                    break
                largest = max(largest, outcome.margin)
        return 2 * largest or 1

    def record(self) -> cg.Record[Any]:
        record = cg.Record(self.start, self.played)
        return record.end(self.forfeit) if self.forfeit else record

    def show(self) -> None:
        """Follow a reset or a step, in the modes that do not wait for `render`."""
        if self.render_mode == "human":
            self.render()
        elif self.render_mode in ("ansi_list", "rgb_array_list"):
            self._frames.append(self._frame())

    def render(self) -> Any:
        if self.render_mode == "human":
            board, status = str(self.state), self.record().describe()
            print(board if board.endswith(status) else f"{board}\n{status}", end="\n\n")  # noqa: T201
        elif self.render_mode in ("ansi_list", "rgb_array_list"):
            frames, self._frames = self._frames, []
            return frames
        elif self.render_mode is not None:
            return self._frame()
        return None

    def _frame(self) -> str | Array:
        if self.render_mode in ("ansi", "ansi_list"):
            return str(self.state)
        # A video needs frames of one size, and a heap's picture shrinks.
        first, now = cg.to_picture(self.start), cg.to_picture(self.record())
        shapes = [now.fitted(0, 0, first.width, first.height)]
        png = cg.to_png(Picture(first.width, first.height, shapes, background=None), scale=1)
        from PIL import Image  # `to_png` has made sure of it.

        with Image.open(io.BytesIO(png)) as image:
            white = Image.new("RGBA", image.size, "white")
            return np.array(Image.alpha_composite(white, image.convert("RGBA")).convert("RGB"))


def _one_of(name: str, value: Any, choices: list[Any]) -> str | None:
    if not isinstance(value, str | None) or value not in choices:
        wanted = listed(map(repr, choices), "or")
        raise cg.ArgumentError(f"{name} must be {wanted}, not {show(value)}")
    return value
