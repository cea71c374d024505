"""The arguments of `gym_env` as plain JSON, for Gymnasium's `spec.to_json()`, and back again.

Code is named as Gymnasium names it, by "module:name". What has no such form stays as it is, so that
`spec.make()` always works. Users keep these specs, so whatever was once written must still be read.
"""

import sys
from contextlib import suppress
from typing import Any

import attrs
from gymnasium.envs.registration import load_env_creator

import combgames as cg
from combgames._exports import HOMES


def saved_start(start: cg.State[Any]) -> dict[str, Any]:
    """The `game` and `start` of a spec."""
    if game := _path(type(start)):
        with suppress(cg.FormatError):
            saved = cg.to_dict(start)
            cg.from_dict(saved, games=type(start))  # A sum may hold games that are not named here.
            return {"game": game, "start": saved}
    return {"start": start}


def loaded_start(game: str | None, start: Any) -> Any:
    """The position that a spec gives, or else the usual start of its game."""
    if game is None or not isinstance(start, dict | None):
        return start
    kind: Any = load_env_creator(game)
    return kind() if start is None else cg.from_dict(start, games=kind)


def saved_opponent(opponent: Any) -> Any:
    """A level by its name, a function by its path, or one of our strategies by its arguments."""
    for name in cg.LEVELS:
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


def loaded_opponent(saved: Any) -> Any:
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
