"""One student's files, from a folder or a zip file, and which of them is the bot."""

from __future__ import annotations

import hashlib
import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, TypeAlias

import attrs

from combgames.classroom import notebooks
from combgames.core.errors import ArgumentError
from combgames.core.text import listed, show

MAX_MEGABYTES = 100
MAX_FILES = 2000
SOURCES = ".py", ".ipynb"

# Not the parser, so that a file with a syntax error is still known for the bot.
_DEFINES = {
    "choose": rb"(?m)^(\xef\xbb\xbf)?(def\s+choose\b|choose\s*[=:]|class\s.*Strategy\b)",
    "evaluate": rb"(?m)^(\xef\xbb\xbf)?(def\s+evaluate\b|evaluate\s*[=:])",
}
_IMPORT = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(?:from|import)[ \t][^#\n]*")
_SCAFFOLDING = re.compile(r"(?i)(.*/)?(tests?(/.*)?|(tests?|test_.*|.*_test|setup|conftest)\.\w+)")

PathLike: TypeAlias = str | os.PathLike[str]

SETTINGS_FILE = "marking.json"  # A folder that has it holds saved marks.

# Moodle puts a dot and a space for a student with no first name.
_CLUTTER = re.compile(r"\.\S.*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini")
_ENVIRONMENT = re.compile(r"(?i)pyvenv\.cfg|bin|etc|include|lib|lib64|scripts|share|CACHEDIR.TAG")


@attrs.frozen
class Submission:
    """One student's files. It holds their contents, so a worker need not see the folder.

    Attributes:
        files: By their paths within the submission.
        entry: The path of the one that defines the bot. If it is a notebook, it is now Python.
        problem: Why it cannot be run, if that is plain before trying.
        id: The course site's number for it.
        late: Whether the site says that it was late.
        home: The folder that it was found in.
    """

    name: str
    files: dict[str, bytes] = attrs.field(repr=False)
    entry: str
    problem: str | None = None
    id: str | None = None
    late: bool = False
    home: str = ""

    def digest(self) -> str:
        """Text that changes when the files do."""
        parts = [(name, hashlib.sha256(data).hexdigest()) for name, data in self.files.items()]
        return hashlib.sha256(ascii([sorted(parts), self.problem]).encode()).hexdigest()

    def imports(self) -> set[str]:
        return imported_names(data for name, data in self.files.items() if _is_source(name))

    def quote(self, file: str, number: int) -> tuple[str, str]:
        """A line's place, as the student would look for it, and its code."""
        lines = self.files.get(file, b"").splitlines()[:number]
        code = lines[-1].decode(errors="replace").strip() if 0 < number == len(lines) else ""
        place = notebooks.place(lines) if file.lower().endswith(".ipynb") else f"line {number}"
        return f"{file}, {place}", code


def read(name: str, items: list[Item], wanted: str) -> Submission:
    """A submission of these files and folders. What is wrong with it is its `problem`."""
    try:
        if len(items) == 1 and items[0].suffix == ".zip":
            items = unzipped(items[0], MAX_MEGABYTES).children()
        files = _contents(items)
        if not any(defines(path, data, wanted) for path, data in files.items()):
            files = _contents(items, unzip=True)
        entry = _entry(files, wanted)
        return Submission(name, files | {entry: as_python(entry, files[entry], wanted)}, entry)
    except (OSError, ValueError) as error:
        return Submission(name, {}, "", str(error))


def as_python(path: str, contents: bytes, wanted: str) -> bytes:
    is_notebook = path.lower().endswith(".ipynb")
    return notebooks.as_python(path, contents, wanted) if is_notebook else contents


def defines(path: str, contents: bytes, wanted: str) -> bool:
    """Whether a file is Python or a notebook, and has a bot in it."""
    try:
        return _is_source(path) and has_bot(as_python(path, contents, wanted), wanted)
    except ValueError:
        return False


def has_bot(code: bytes, wanted: str) -> bool:
    return bool(re.search(_DEFINES[wanted], code))


def imported_names(sources: Iterable[bytes]) -> set[str]:
    """Every word in their `import` lines."""
    lines = b" ".join(line for source in sources for line in _IMPORT.findall(source))
    return set(re.findall(r"\w+", lines.decode(errors="replace")))


def is_scaffolding(path: str) -> bool:
    """Whether it is for testing or installing the bot."""
    return bool(_SCAFFOLDING.fullmatch(path))


def _contents(items: list[Item], unzip: bool = False) -> dict[str, bytes]:
    """The files by path. Their sizes are all added up before the first is read."""
    waiting, found, size = [("", item, unzip) for item in items], dict[str, Item](), 0
    for folder, item, may_unzip in waiting:
        if may_unzip and item.suffix == ".zip":
            size += item.size
            item, may_unzip = unzipped(item, MAX_MEGABYTES), False
        if item.is_folder:
            waiting += [(f"{folder}{item.name}/", child, may_unzip) for child in item.children()]
        else:
            found[folder + item.name], size = item, size + item.size
        if size > MAX_MEGABYTES * 10**6 or len(found) > MAX_FILES or len(waiting) > 2 * MAX_FILES:
            raise ValueError(f"it has more than {MAX_MEGABYTES} MB or {MAX_FILES:,} files")
    return {path: item.read() for path, item in found.items()}


def _entry(files: Mapping[str, bytes], wanted: str) -> str:
    """The outermost file that is called bot or that defines one. Tests come last."""
    sources = sorted(filter(_is_source, files))
    if not sources:
        only = f", only {listed(sorted(files))}" if files else ""
        raise ValueError(f"it has no Python file or notebook{only}")
    sources = [path for path in sources if not is_scaffolding(path)] or sources
    named = [path for path in sources if PurePosixPath(path).stem.lower() == "bot"]
    defining = [path for path in sources if defines(path, files[path], wanted)]
    passing_on = [path for path in sources if wanted in imported_names([files[path]])]
    entries = _outermost(sorted({*named, *defining}) or passing_on or sources)
    if not named and len(outer := _outermost(sources)) == 1 and outer[0] in passing_on:
        return outer[0]
    helpers = imported_names(files[path] for path in entries)
    for preferred in (
        defining if len(named) > 1 else entries,
        named,
        [path for path in entries if PurePosixPath(path).stem not in helpers],
        [path for path in entries if path.lower().endswith(".py")],
    ):
        entries = [path for path in entries if path in preferred] or entries
    if len(entries) > 1:
        raise ValueError(f"the bot could be in {listed(entries, 'or')}: name its file bot.py")
    return entries[0]


def _outermost(paths: list[str]) -> list[str]:
    depth = min(path.count("/") for path in paths)
    return [path for path in paths if path.count("/") == depth]


def _is_source(path: str) -> bool:
    return path.lower().endswith(SOURCES)


# Folders and zip files, seen alike. Nothing is read until it is asked for, or unpacked on disk.


@attrs.frozen
class Item:
    """A file or a folder. Using it may raise `OSError`, or `ValueError` for a bad archive."""

    spelling: str
    size: int = 0
    read: Callable[[], bytes] = bytes
    listing: Callable[[], Iterable[Item]] | None = None

    @property
    def name(self) -> str:
        # An old system may have a name that is not Unicode, and so could not be written out.
        name = os.fsencode(self.spelling).decode(errors="backslashreplace")
        return unicodedata.normalize("NFC", name)  # macOS spells "й" as two characters.

    @property
    def is_folder(self) -> bool:
        return self.listing is not None

    @property
    def suffix(self) -> str:
        return "" if self.is_folder else PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return self.name[: len(self.name) - len(self.suffix)]

    def children(self) -> list[Item]:
        """What a folder holds, but for hidden files, a virtual environment and saved marks."""
        found = sorted(self.listing() if self.listing else (), key=lambda item: item.spelling)
        names = {item.name for item in found}
        if "pyvenv.cfg" in names:
            found = [item for item in found if not _ENVIRONMENT.fullmatch(item.name)]
        if SETTINGS_FILE in names:
            found = [item for item in found if item.name not in (SETTINGS_FILE, "scripts")]
        return [item for item in found if not _CLUTTER.fullmatch(item.name)]


def require_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"expected a path, not {show(path)}")
    whole = Path(path).expanduser().absolute()
    if not whole.exists():
        raise ArgumentError(f"there is no file or folder {whole}")
    return Path(os.path.normpath(whole))


def on_disk(path: Path, within: Path | None = None) -> Item:
    """A file or folder. Links are followed only to files, and only inside the same submission.

    A folder that is named by the lecturer, and what is directly in it, may be links to anywhere.
    """
    if not path.is_dir():
        return Item(path.name, path.stat().st_size, path.read_bytes)

    def listing() -> Iterable[Item]:
        for child in path.iterdir():
            if within and child.is_symlink():
                if child.is_file() and within in child.resolve().parents:
                    yield on_disk(child)
            elif os.path.isfile(child) or os.path.isdir(child):
                yield on_disk(child, within or child.resolve())

    return Item(path.name, listing=listing)


def unzipped(item: Item, megabytes: int) -> Item:
    """A zip file as a folder. Its files have the sizes that it declares, and are never larger."""
    if item.size > megabytes * 10**6:
        raise ValueError(f"{item.name} has more than {megabytes:,} MB")
    file = io.BytesIO(item.read())
    try:
        try:  # macOS writes its names in UTF-8, and does not set the flag that says so.
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except Exception as error:
        raise ValueError(f"{item.name} cannot be opened ({error})") from None
    tree: dict[str, Any] = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # It takes either slash.
        if not path.name and member.is_dir():
            continue
        if path.anchor or not path.name or any(p == ".." or p[1:2] == ":" for p in path.parts):
            raise ValueError(f"{item.name} has a path that leaves it: {show(member.filename)}")
        folder, is_folder = tree, member.filename.endswith(("/", "\\"))
        for part in path.parts if is_folder else path.parts[:-1]:
            if not isinstance(folder := folder.setdefault(part, {}), dict):
                raise ValueError(f"{item.name} has both a file and a folder {show(part)}")
        if not is_folder:
            folder[path.name] = Item(path.name, member.file_size, partial(_read, archive, member))
    return _folder(item.stem, tree)


def _folder(name: str, tree: dict[str, Any]) -> Item:
    def listing() -> list[Item]:
        return [_folder(key, it) if isinstance(it, dict) else it for key, it in tree.items()]

    return Item(name, listing=listing)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python would unpack all of it, whatever size it declares.
        raise ValueError(f"{member.filename} is not packed in the usual way, with Deflate")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception as error:  # It is damaged, or has a password.
        raise ValueError(f"{member.filename} cannot be unpacked ({error})") from None
