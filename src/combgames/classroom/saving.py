"""The folder of `save=`: the paper in one file of JSON, and each script in another."""

import hashlib
import inspect
import json
import os
import re
from array import array
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from combgames.arena.play import Reply
from combgames.arena.schedule import TournamentGame
from combgames.classroom.paper import Paper, Question, Script, Settings
from combgames.classroom.process import SubmissionError
from combgames.classroom.submissions import SETTINGS_FILE, Submission
from combgames.core.errors import ArgumentError, FormatError
from combgames.core.record import Record
from combgames.core.text import listed, show

_VERSION = 1
_GAME = "first", "second", "round", "seed", "opening_plies", "winner", "ending", "reason", "margin"
_DAMAGE = ValueError, LookupError, TypeError, AttributeError
_LONGEST_SETTING = 300


class Saved:
    """A file is there whole or not at all, and none is ever replaced by a different result."""

    def __init__(self, folder: object, settings: Settings) -> None:
        if not isinstance(folder, str | os.PathLike):
            raise ArgumentError(f"save must be the path of a folder, not {show(folder)}")
        self._folder, self._settings = Path(folder).expanduser().absolute(), settings
        if self._folder.is_file():
            raise ArgumentError(f"save must be a folder, and {self._folder} is a file")
        self._folder.mkdir(parents=True, exist_ok=True)
        chosen = attrs.asdict(settings, recurse=False)
        chosen |= attrs.asdict(chosen.pop("terms"), recurse=False)
        self._chosen = {name: _shortened(_describe(value)) for name, value in chosen.items()}

    def paper(self, seed: int | str | None) -> Paper | None:
        """The paper of an earlier call, if there was one. It must have had the same settings."""
        if not (path := self._folder / SETTINGS_FILE).exists():
            return None
        try:
            saved = json.loads(path.read_bytes())
            if saved["version"] != _VERSION:
                raise ValueError("a later release of combgames wrote it")
            then = saved["settings"] | {"seed": repr(saved["seed"])}
            now = self._chosen | ({} if seed is None else {"seed": repr(seed)})
            changes = [f"{key}={then[key]}, not {now[key]}" for key in now if then[key] != now[key]]
            if not changes:
                return self._read_paper(saved)
        except _DAMAGE as error:
            raise FormatError(f"{path} cannot be read: {error}") from None
        raise ArgumentError(
            f"the marks in {self._folder} were made with {listed(changes, 'and with')}: "
            "pass the same, or save to another folder"
        )

    def keep_paper(self, paper: Paper) -> None:
        saved = {
            "version": _VERSION,
            "seed": paper.seed,
            "settings": self._chosen,
            "openings": [opening._texts() for opening in paper.openings],
            "questions": [[q.record._texts(), q.results] for q in paper.questions],
        }
        _write(self._folder / SETTINGS_FILE, saved)

    def script(self, paper: Paper, submission: Submission) -> Script | None:
        """What these very files did in this paper, if that was kept and is undamaged."""
        with suppress(FileNotFoundError, *_DAMAGE):
            saved = json.loads(self._path(paper, submission).read_bytes())
            played = [self._read_game(game) for game in saved["games"]]
            answers = [
                Reply(None if foul else question.record.state.parse_move(move), foul)
                for question, (move, foul) in zip(paper.questions, saved["answers"], strict=True)
            ]
            isolation = saved["isolation"] and tuple(saved["isolation"])
            del saved["games"]
            return Script(**saved | {"played": played, "answers": answers, "isolation": isolation})
        return None

    def keep_script(self, paper: Paper, submission: Submission, script: Script) -> None:
        saved = attrs.asdict(script, recurse=False)
        saved["games"] = [_write_game(*pair) for pair in saved.pop("played")]
        saved["answers"] = [
            [None if given.foul else question.record.state.format_move(given.move), given.foul]
            for question, given in zip(paper.questions, script.answers, strict=True)
        ]
        _write(self._path(paper, submission), saved)

    def _path(self, paper: Paper, submission: Submission) -> Path:
        """It depends on the paper too, so that no script is taken for that of another."""
        key = _digest(ascii([submission.name, submission.digest(), paper.seed, self._chosen]))
        plain_name = re.sub(r"[^A-Za-z0-9]+", "-", submission.name)[:40]
        return self._folder / "scripts" / f"{plain_name}-{key}.json"

    def _read_paper(self, saved: dict[str, Any]) -> Paper:
        start, own = self._settings.start, self._settings.positions
        if isinstance(own, int):
            own = [Record(start, moves) for moves, _ in saved["questions"]]
        results = [results for _, results in saved["questions"]]
        questions = [Question(*pair) for pair in zip(own, results, strict=True)]
        openings = [Record(start, moves) for moves in saved["openings"]]
        return Paper(self._settings, saved["seed"], openings, questions)

    def _read_game(self, saved: Any) -> tuple[TournamentGame[Any], SubmissionError | None]:
        start, (first, second) = self._settings.start, saved["seconds"]
        game = TournamentGame(
            **{key: saved[key] for key in _GAME},
            start=start,
            moves=Record(start, saved["moves"]).moves,
            seconds=(array("f", first), array("f", second)),
        )
        return game, saved["error"] and SubmissionError(*saved["error"])


def _write_game(game: TournamentGame[Any], error: SubmissionError | None) -> dict[str, Any]:
    return {
        **{key: getattr(game, key) for key in _GAME},
        "moves": game.record._texts(),
        "seconds": [list(times) for times in game.seconds],
        "error": error and [str(error), error.cause, error.trace],
    }


def _write(path: Path, saved: object) -> None:
    path.parent.mkdir(exist_ok=True)
    with (draft := path.with_suffix(".part")).open("w", encoding="ascii") as file:
        json.dump(saved, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _describe(thing: Any, above: tuple[int, ...] = ()) -> str:
    """Like `repr`, but the same in every process, and it sees inside objects and functions."""
    if id(thing) in above:
        return "..."
    describe = partial(_describe, above=(*above, id(thing)))
    if isinstance(thing, float) and thing.is_integer():
        return repr(int(thing))
    if isinstance(thing, Mapping):
        return f"{{{', '.join(f'{describe(k)}: {describe(v)}' for k, v in thing.items())}}}"
    if isinstance(thing, set | frozenset):
        return f"{{{', '.join(sorted(map(describe, thing)))}}}"
    if isinstance(thing, list | tuple):
        return f"[{', '.join(map(describe, thing))}]"
    if isinstance(thing, Record):
        return f"Record({describe(thing.start)}, {thing._texts()})"
    if isinstance(thing, partial):
        return f"partial{describe([thing.func, thing.args, thing.keywords])}"
    if inspect.ismethod(thing):
        return f"{describe(thing.__self__)}.{thing.__name__}"
    if inspect.isfunction(thing):
        held = [cell.cell_contents for cell in thing.__closure__ or ()]
        try:
            code = inspect.getsource(thing)
        except OSError:  # It was typed at a prompt.
            code = thing.__code__.co_code.hex() + describe(thing.__code__.co_names)
        return f"<{thing.__name__} {_digest(code + describe([thing.__defaults__, held]))}>"
    kind: Any = type(thing)
    is_ours = kind.__module__.startswith("combgames.")
    if attrs.has(kind) and (not is_ours or " at 0x" in repr(thing)):
        return f"{kind.__name__}({describe(attrs.asdict(thing, recurse=False))})"
    if kind.__repr__ is object.__repr__ or hasattr(kind, "__dataclass_fields__"):
        names = getattr(kind, "__dataclass_fields__", getattr(thing, "__dict__", ()))
        return f"{kind.__name__}({describe({name: getattr(thing, name) for name in names})})"
    return re.sub(r" at 0x\w+", "", repr(thing))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SETTING else f"{text[:60]}... {_digest(text)}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
