"""A game as a PettingZoo environment, in which two agents take their turns."""

from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

import combgames as cg
from combgames.rl.encodings import Encoding, mask_of
from combgames.rl.episode import FRAMES_A_SECOND, RENDER_MODES, Episode, RenderMode
from combgames.rl.layouts import Array

_AGENTS = {cg.Player.FIRST: "player_0", cg.Player.SECOND: "player_1"}
_PLAYERS = {agent: player for player, agent in _AGENTS.items()}


class TwoAgents(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {
        "name": "combgames",
        "render_modes": RENDER_MODES,
        "render_fps": FRAMES_A_SECOND,
        "is_parallelizable": False,
    }

    def __init__(self, episode: Episode) -> None:
        super().__init__()
        self._episode, self.encoding = episode, episode.encoding
        self.render_mode = episode.render_mode
        self.possible_agents = list(_PLAYERS)
        actions = self.encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in _PLAYERS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episode.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in _PLAYERS
        }
        (low, high), seen = episode.layout.bounds, self.state()
        self.state_space = spaces.Box(min(low, 0), max(high, 1), seen.shape, seen.dtype.type)
        self._begin()

    @property
    def record(self) -> cg.Record[Any]:
        """The game so far."""
        return self._episode.record()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.reset()
        self._begin()
        self._episode.show()

    def _begin(self) -> None:
        self.agents = list(_PLAYERS)
        self.agent_selection = _AGENTS[self._episode.state.turn]
        self.rewards = dict.fromkeys(_PLAYERS, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_PLAYERS, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _PLAYERS}

    def observe(self, agent: str) -> dict[str, Array]:
        episode, side = self._episode, _PLAYERS[agent]
        state, layout = episode.state, episode.layout
        legal = episode.legal if side is state.turn else ()
        return {
            "observation": layout.observe(state, side),
            "action_mask": mask_of(legal, layout.actions, np.int8),
        }

    def state(self) -> Array:
        """The observation of "player_0", flattened, and then 1 if "player_1" is to move."""
        state = self._episode.state
        seen = self._episode.layout.observe(state, cg.Player.FIRST)
        return np.append(seen, seen.dtype.type(state.turn is cg.Player.SECOND))

    def step(self, action: Any) -> None:
        episode, agent = self._episode, self.agent_selection
        if not self.agents:
            raise cg.GameOverError("the game is over: call reset()", code="needs_reset")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        episode.act(action)
        self.agent_selection = _AGENTS[episode.state.turn]
        if not episode.legal:
            self.terminations = dict.fromkeys(_PLAYERS, True)
            self.rewards = {agent: episode.reward(side) for agent, side in _PLAYERS.items()}
            self._cumulative_rewards = self.rewards.copy()
        elif len(episode.played) >= episode.max_plies:
            self.truncations = dict.fromkeys(_PLAYERS, True)
        episode.show()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        pass


def aec_env(
    start: cg.State[Any],
    *,
    encoding: Encoding | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    max_plies: int = 10_000,
    render_mode: RenderMode | None = None,
    margin: bool = False,
) -> TwoAgents:
    """A PettingZoo environment. "player_0" is `Player.FIRST`, and "player_1" the other.

    An observation is a dict of "observation" and "action_mask". A win gives 1 and a loss -1. The
    environment also has `.encoding`, and the game so far as `.record`. For a central critic,
    `state()` is the observation of "player_0", flattened, and then 1 if "player_1" is to move.

    Args:
        start: The position at each reset.
        encoding: By default, `encoding(start)`.
        illegal: An illegal action ends the game with -1 for its agent, or raises
            `IllegalMoveError` and changes nothing.
        max_plies: A game is truncated at this length.
        render_mode: "human" prints the board at each step. With "ansi", `render()` returns text,
            and with "rgb_array" pixels, which need the `images` extra. With "_list" after either,
            it returns a frame for each step since the last call or the last reset.
        margin: In a game with a score, reward the lead at the end. An illegal action then costs
            as much as the heaviest loss. In a large game of your own that is unknown, so it costs
            twice the largest margin in 50 seeded random games.
    """
    return TwoAgents(Episode(start, encoding, illegal, max_plies, render_mode, margin))
