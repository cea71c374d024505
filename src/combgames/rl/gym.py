"""A game as a Gymnasium environment, in which the opponent is a part of the world."""

import random
from functools import partial
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

import combgames as cg
from combgames.core.arguments import require_player
from combgames.rl.encodings import Encoding, mask_of
from combgames.rl.episode import FRAMES_A_SECOND, RENDER_MODES, Episode
from combgames.rl.layout import Array


class OneAgent(gymnasium.Env[Array, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(self, episode: Episode, opponent: cg.Strategy, side: cg.Player | None) -> None:
        self._episode, self._opponent, self._seat = episode, opponent, side
        self.encoding, self.render_mode = episode.encoding, episode.render_mode
        self.observation_space = episode.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.actions)
        self.side = side or cg.Player.FIRST
        self._is_running = False

    @property
    def record(self) -> cg.Record[Any]:
        """The game so far."""
        return self._episode.record()

    def action_masks(self) -> Array:
        """A bool for each action, true where it is legal."""
        return mask_of(self._episode.legal, self.encoding.actions, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = random.Random(int(self.np_random.integers(2**63)))
        self.side = self._seat or self._rng.choice(list(cg.Player))
        self._episode.reset()
        self._is_running = True
        self._let_opponent_move()
        return self._view()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not self._is_running:
            raise cg.GameOverError("no game is in progress: call reset()", code="needs_reset")
        # The opponent can end a game during `reset`, which has no way to say so.
        if self._goes_on():
            episode.act(action)
            self._let_opponent_move()
        self._is_running = self._goes_on()
        is_over = not episode.legal
        seen, info = self._view()
        reward = episode.reward(self.side) if is_over else 0.0
        return seen, reward, is_over, not (is_over or self._is_running), info

    def render(self) -> Any:
        return self._episode.render()

    def _goes_on(self) -> bool:
        return bool(self._episode.legal) and len(self._episode.played) < self._episode.max_plies

    def _let_opponent_move(self) -> None:
        episode = self._episode
        while episode.state.turn is not self.side and self._goes_on():
            episode.play(self._opponent.choose(episode.state, self._rng))

    def _view(self) -> tuple[Array, dict[str, Any]]:
        seen = self._episode.layout.observe(self._episode.state, self.side)
        return seen, {"action_mask": self.action_masks().view(np.int8)}


def gym_env(
    start: cg.State[Any],
    opponent: cg.StrategyLike,
    *,
    side: cg.Player | None = cg.Player.FIRST,
    encoding: Encoding | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    max_plies: int = 10_000,
    render_mode: Literal["ansi", "rgb_array"] | None = None,
) -> OneAgent:
    """A Gymnasium environment. A step is the agent's move, and the opponent's replies.

    The legal actions are in `action_masks()` and in `info["action_mask"]`. The seed of `reset`
    decides the opponent's play. The arguments after `side` are those of `aec_env`.

    Args:
        start: The position at each reset.
        opponent: A strategy, or a level's name such as "easy".
        side: The agent's player. With None it is drawn at each reset, and `.side` tells it.
    """
    episode = Episode(start, encoding, illegal, max_plies, render_mode)
    strategy = cg.as_strategy(opponent)
    seat = None if side is None else require_player("side", side, cg.ArgumentError)
    environment = OneAgent(episode, strategy, seat)
    # With this, Gymnasium can make more of the same.
    options = {"side": side, "illegal": illegal, "max_plies": max_plies, "render_mode": render_mode}
    again = partial(gym_env, start, strategy, encoding=episode.encoding)
    environment.spec = EnvSpec("combgames/Game-v0", again, kwargs=options)
    return environment
