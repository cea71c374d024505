"""A game as a Gymnasium environment, in which the opponent is a part of the world."""

import inspect
import random
import sys
from contextlib import suppress
from typing import Any, Literal

import attrs
import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec, load_env_creator

import combgames as cg
from combgames._exports import HOMES
from combgames.arena.copies import fresh_copy
from combgames.core.arguments import require_flag, require_player
from combgames.games.built_in import built_in_games
from combgames.rl.encodings import Encoding, mask_of
from combgames.rl.episode import FRAMES_A_SECOND, RENDER_MODES, Episode, RenderMode
from combgames.rl.layouts import Array

_ANY_GAME = "combgames/Game-v0"
_ENTRY_POINT = "combgames.rl:_from_spec"  # Saved specs hold this name.


class OneAgent(gymnasium.Env[Any, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(
        self, episode: Episode, opponent: cg.Strategy, side: cg.Player | None, with_mask: bool
    ) -> None:
        self._episode, self._seat, self._with_mask = episode, side, with_mask
        self._original, self._opponent = opponent, _for_one_game(opponent)
        self.encoding, self.render_mode = episode.encoding, episode.render_mode
        seen, actions = episode.observation_space(), self.encoding.actions
        masked = spaces.Dict(obs=seen, mask=spaces.MultiBinary(actions))
        self.observation_space = masked if with_mask else seen
        self.action_space = spaces.Discrete(actions)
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
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = random.Random(int(self.np_random.integers(2**63)))
        self.side = self._seat or self._rng.choice(list(cg.Player))
        self._opponent = _for_one_game(self._original)
        self._episode.reset()
        self._is_running = True
        self._let_opponent_move()
        self._episode.show()
        return self._view()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not self._is_running:
            raise cg.GameOverError("no game is in progress: call reset()", code="needs_reset")
        # The opponent can end a game during `reset`, which has no way to say so.
        if self._goes_on():
            episode.act(action)
            self._let_opponent_move()
        self._is_running = self._goes_on()
        episode.show()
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

    def _view(self) -> tuple[Any, dict[str, Any]]:
        seen = self._episode.layout.observe(self._episode.state, self.side)
        mask = self.action_masks().view(np.int8)
        observation = {"obs": seen, "mask": mask.copy()} if self._with_mask else seen
        return observation, {"action_mask": mask}


def _for_one_game(opponent: cg.Strategy) -> cg.Strategy:
    # `RandomMove` has no memory, and `Perfect`'s saves much time but never changes its choice.
    if type(opponent) in (cg.RandomMove, cg.Perfect):
        return opponent
    return fresh_copy(opponent, opponent.name)


def gym_env(
    start: cg.State[Any],
    opponent: cg.StrategyLike,
    *,
    side: cg.Player | None = cg.Player.FIRST,
    mask_in_observation: bool = False,
    encoding: Encoding | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    max_plies: int = 10_000,
    render_mode: RenderMode | None = None,
    margin: bool = False,
) -> OneAgent:
    """A Gymnasium environment. A step is the agent's move, and the opponent's replies.

    The legal actions are in `action_masks()` and in `info["action_mask"]`. The seed of `reset`
    decides the opponent's play. The arguments from `encoding` on are those of `aec_env`.

    If the opponent ends the game before the agent has moved, the first step gives the result.
    `spec.to_json()` saves a level, an importable function or a built-in strategy as the opponent.
    It raises `TypeError` for any other, and for an encoding of your own.

    Args:
        start: The position at each reset.
        opponent: A strategy, or a level's name such as "easy". Each game is played by a deep copy
            of it as it is at that reset, so it remembers no earlier game.
        side: The agent's player. With None it is drawn at each reset, and `.side` tells it.
        mask_in_observation: Make each observation a dict of "obs" and "mask", as Tianshou expects.
    """
    episode = Episode(start, encoding, illegal, max_plies, render_mode, margin)
    strategy = cg.as_strategy(opponent)
    seat = None if side is None else require_player("side", side, cg.ArgumentError)
    with_mask = require_flag("mask_in_observation", mask_in_observation, cg.ArgumentError)
    environment = OneAgent(episode, strategy, seat, with_mask)
    arguments = {
        **_saved_start(start),
        "opponent": _saved_opponent(opponent),
        "side": seat and seat.name,
        "mask_in_observation": with_mask,
        "encoding": encoding,
        "illegal": illegal,
        "max_plies": episode.max_plies,
        "render_mode": render_mode,
        "margin": episode.rewards_margin,
    }
    environment.spec = EnvSpec(_ANY_GAME, _ENTRY_POINT, kwargs=arguments)
    return environment


def from_spec(
    game: str | None = None,
    start: Any = None,
    opponent: Any = "easy",
    side: Any = cg.Player.FIRST,
    **options: Any,
) -> OneAgent:
    """What `gymnasium.make` calls: `gym_env`, with each argument as itself or as a spec has it."""
    seat: Any = cg.Player.__members__.get(side, side) if isinstance(side, str) else side
    return gym_env(_loaded_start(game, start), _loaded_opponent(opponent), side=seat, **options)


def register_games() -> None:
    """Give Gymnasium an id for any game, and one for each built-in game that has a usual start."""
    gymnasium.register(_ANY_GAME, _ENTRY_POINT)
    for game in built_in_games():
        parameters = inspect.signature(game).parameters.values()
        if all(parameter.default is not parameter.empty for parameter in parameters):
            arguments = {"game": f"combgames:{game.__name__}"}
            gymnasium.register(f"combgames/{game.__name__}-v0", _ENTRY_POINT, kwargs=arguments)


# The arguments of `gym_env` as plain JSON, for Gymnasium's `spec.to_json()`, and back again.
#
# Code is named as Gymnasium names it, by "module:name". What has no such form stays as it is, so
# that `spec.make()` always works. Users keep these specs, so any that was written must be read.


def _saved_start(start: cg.State[Any]) -> dict[str, Any]:
    """The `game` and `start` of a spec."""
    if game := _path(type(start)):
        with suppress(cg.FormatError):
            saved = cg.to_dict(start)
            cg.from_dict(saved, games=type(start))  # A sum may hold games that are not named here.
            return {"game": game, "start": saved}
    return {"start": start}


def _loaded_start(game: str | None, start: Any) -> Any:
    """The position that a spec gives, or else the usual start of its game."""
    if game is None or not isinstance(start, dict | None):
        return start
    kind: Any = load_env_creator(game)
    return kind() if start is None else cg.from_dict(start, games=kind)


def _saved_opponent(opponent: Any) -> Any:
    """A level by name or number, a function by its path, or a strategy by its arguments."""
    for name in *cg.LEVELS, *range(1, 11):
        if opponent is cg.level(name):
            return name
    if path := _path(opponent):
        return {"function": path}
    kind = type(opponent)
    if _is_public(kind) and attrs.has(kind):
        with suppress(TypeError):  # It may need arguments.
            usual, given = _arguments(kind()), _arguments(opponent)
            given = {name: value for name, value in given.items() if value != usual[name]}
            if all(isinstance(value, str | int | float | None) for value in given.values()):
                return {"class": _path(kind), "arguments": given}
    return opponent


def _loaded_opponent(saved: Any) -> Any:
    match saved:
        case {"function": path}:
            return load_env_creator(path)
        case {"class": path, "arguments": arguments}:
            return load_env_creator(path)(**arguments)
    return saved


def _arguments(strategy: Any) -> dict[str, Any]:
    return {f.alias: getattr(strategy, f.name) for f in attrs.fields(type(strategy)) if f.init}


def _is_public(code: type) -> bool:
    return code.__name__ in HOMES and getattr(cg, code.__name__) is code


def _path(code: Any) -> str | None:
    """Where to import a class or a function from. None if there is no such place."""
    if isinstance(code, type) and _is_public(code):
        return f"combgames:{code.__name__}"
    module, name = getattr(code, "__module__", ""), getattr(code, "__name__", "")
    return f"{module}:{name}" if getattr(sys.modules.get(module), name, None) is code else None
