"""A game as an environment, for one agent or for two. Both play an `Episode` by actions."""

import inspect
import io
import random
import sys
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias, get_args

import attrs
import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec, load_env_creator
from pettingzoo import AECEnv

import combgames as cg
from combgames._exports import HOMES
from combgames.arena.copies import fresh_copy
from combgames.core.arguments import require_flag, require_player, require_whole
from combgames.core.player import MAX_MARGIN
from combgames.core.state import require_state, require_unfinished
from combgames.core.text import listed, show
from combgames.drawing import Picture
from combgames.games.built_in import built_in_games
from combgames.rl.encodings import Encoding, encoding, illegal_action, mask_of, require_encoding
from combgames.rl.layouts import Array

RenderMode: TypeAlias = Literal["human", "ansi", "ansi_list", "rgb_array", "rgb_array_list"]

RENDER_MODES = list(get_args(RenderMode))

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 2}
_SAMPLED_GAMES = 50
_AGENTS = {cg.Player.FIRST: "player_0", cg.Player.SECOND: "player_1"}
_PLAYERS = {agent: player for player, agent in _AGENTS.items()}

_ANY_GAME = "combgames/Game-v0"
_ENTRY_POINT = "combgames.rl:_from_spec"  # Saved specs hold this name.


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


# PettingZoo: two agents take their turns


class TwoAgents(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {"name": "combgames", "is_parallelizable": False, **_METADATA}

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


# Gymnasium: the opponent is a part of the world


class OneAgent(gymnasium.Env[Any, Any]):
    metadata = _METADATA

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
