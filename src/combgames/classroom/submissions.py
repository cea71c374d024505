"""What was handed in: finding each submission in a folder, and reading its files."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TypeAlias

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.text import listed, show

PathLike: TypeAlias = str | os.PathLike[str]

MAX_MEGABYTES = 100
MAX_FILES = 2000

# Not the parser, so that a file with a syntax error is still known for the bot.
_DEFINES_A_BOT = re.compile(rb"(?m)^(\xef\xbb\xbf)?(def\s+choose\b|choose\s*=|class\s.*Strategy\b)")


@attrs.frozen
class Submission:
    """One student's files. It holds their contents, so a worker need not see the folder.

    Attributes:
        files: By their paths within the submission.
        entry: The path of the one that defines the bot.
        home: The folder that it was found in.
        problem: Why it cannot be run, if that is plain before trying.
    """

    name: str
    files: dict[str, bytes] = attrs.field(repr=False)
    entry: str
    home: str
    problem: str | None = None


def find(folder: PathLike) -> tuple[dict[str, Path], tuple[str, ...]]:
    """The submissions in a folder by name, and the names of the stray files."""
    root = require_path(folder)
    if not root.is_dir():
        raise ArgumentError(f"{show(str(folder))} is a file, not a folder of submissions")
    found, strays = {}, []
    for path in sorted(root.iterdir()):
        if not is_submission(path):
            strays.append(path.name)
        else:  # A folder sorts before a file of the same stem, which then keeps its suffix.
            found[path.name if name_of(path) in found else name_of(path)] = path
    if not found:
        only = f", only {listed(strays)}" if strays else ""
        raise ArgumentError(f"{show(str(folder))} holds no .py file or folder with one{only}")
    return found, tuple(strays)


def require_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"expected a path, not {show(path)}")
    whole = Path(path).expanduser().absolute()
    if not whole.exists():
        raise ArgumentError(f"there is no file or folder {whole}")
    return Path(os.path.normpath(whole))


def is_submission(path: Path) -> bool:
    if _is_clutter(path) or path.name == "__init__.py":
        return False
    return any(map(_is_python, _files_in(path))) if path.is_dir() else _is_python(path)


def name_of(path: Path) -> str:
    # An old zip file may hold a name that is not Unicode, and so could not be written out.
    name = os.fsencode(path.name if path.is_dir() else path.stem).decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", name)  # macOS spells "й" as two characters.


def read(name: str, path: Path) -> Submission:
    """A submission's files. What is wrong with them is its `problem`, and no error."""
    try:
        files = _contents(path)
        return Submission(name, files, _entry(files), str(path.parent))
    except (OSError, ValueError) as error:
        return Submission(name, {}, "", str(path.parent), str(error))


def _contents(path: Path) -> dict[str, bytes]:
    root, paths = (path, _files_in(path)) if path.is_dir() else (path.parent, iter([path]))
    files: dict[str, bytes] = {}
    size = 0
    for file in paths:
        size += file.stat().st_size
        if size > MAX_MEGABYTES * 10**6 or len(files) == MAX_FILES:
            raise ValueError(f"it has more than {MAX_MEGABYTES} MB or {MAX_FILES:,} files")
        files[file.relative_to(root).as_posix()] = file.read_bytes()
    return files


def _entry(files: dict[str, bytes]) -> str:
    """Of the outermost Python files: bot.py, or else the one that defines a bot."""
    sources = sorted(name for name in files if _is_python(PurePosixPath(name)))
    depth = min(name.count("/") for name in sources)
    outermost = [name for name in sources if name.count("/") == depth]
    entries = (
        [name for name in outermost if PurePosixPath(name).name.lower() == "bot.py"]
        or [name for name in outermost if _DEFINES_A_BOT.search(files[name])]
        or outermost
    )
    if len(entries) > 1:
        raise ValueError(f"the bot could be in {listed(entries, 'or')}: name its file bot.py")
    return entries[0]


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_clutter(Path(parent, name))]
        paths = (Path(parent, name) for name in names)
        yield from (path for path in paths if os.path.isfile(path) and not _is_clutter(path))


def _is_clutter(path: Path) -> bool:
    is_environment = os.path.exists(path / "pyvenv.cfg")
    return is_environment or path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX")


def _is_python(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() == ".py"
