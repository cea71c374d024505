"""Who handed in what: a course site's download, a plain folder, one submission, or a list."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

import attrs

from combgames.classroom.submissions import (
    MAX_MEGABYTES,
    SETTINGS_FILE,
    SOURCES,
    Item,
    PathLike,
    Submission,
    has_bot,
    imported_names,
    is_scaffolding,
    on_disk,
    read,
    require_path,
    unzipped,
)
from combgames.core.errors import ArgumentError
from combgames.core.text import listed, show

Source: TypeAlias = PathLike | Iterable[PathLike]

MAX_CLASS_MEGABYTES = 4000

_ID = r"(?P<id>[1-9]\d*)"
_SITES = (
    rf"(?P<name>.*_{_ID}_assignsubmission_(file|onlinetext)_?)(?P<file>.*)",  # Moodle
    rf"(?P<name>submission_{_ID})(?P<file>)",  # Gradescope
    rf"(?P<name>.+?)(?P<late>_LATE|_late)?_{_ID}_(?P<upload>[1-9]\d*)_(?P<file>.+)",  # Canvas
    rf"(?P<name>.+?)(?P<late>_LATE|_late)?_{_ID}_(?P<file>(text|link)\.html)",  # typed into Canvas
)
_RESUBMITTED = re.compile(r"-\d+(?=(\.\w+)?$)")
_NOTES = ".txt", ".md", ".csv", ".xlsx", ".json", ".yml", ".yaml", ".toml", ".html", ".log"


@attrs.define
class _Student:
    name: str
    home: Path
    items: dict[str, Item] = attrs.Factory(dict)
    id: str | None = None
    late: bool = False


class Download(NamedTuple):
    submissions: list[Submission]
    skipped: tuple[str, ...]


def collect(source: Source, wanted: str) -> Download:
    """Read every submission, and name the stray files. `wanted` is the function to look for."""
    if isinstance(source, Iterable) and not isinstance(source, str | bytes):
        paths = list(dict.fromkeys(map(require_path, source)))
        if not paths:
            raise ArgumentError("the list of submissions is empty")
        parts = [part for path in paths for part in _listed(path, wanted)]
        return _read_all(parts, wanted)
    path = require_path(source)
    try:
        parts = _named(path, wanted)
    except (OSError, ValueError) as error:
        raise ArgumentError(str(error)) from None
    found = _read_all(parts, wanted)
    if not found.submissions:
        only = f", only {listed(found.skipped)}" if found.skipped else ""
        raise ArgumentError(f"{show(str(source))} holds no submission{only}")
    return found


def collect_one(source: PathLike, wanted: str) -> Submission:
    path = require_path(source)
    _require_submission(item := on_disk(path, path.resolve()))
    return _read_all([_Part(item, path.parent)], wanted).submissions[0]


class _Part(NamedTuple):
    """A file or folder that is all or some of one student's, unless it is a stray."""

    item: Item
    home: Path
    is_stray: bool = False


def _named(path: Path, wanted: str) -> list[_Part]:
    """What the one path that was given holds."""
    _require_submission(item := on_disk(path))
    if item.suffix not in SOURCES and not (_site(item) and item.is_folder):
        children = _inside(item)
        is_lone_file = item.suffix == ".zip" and [it.suffix in SOURCES for it in children] == [True]
        if not is_lone_file and not _is_one_project(children, wanted):
            return _parts(children, path, wanted)
    return [_Part(on_disk(path, path.resolve()), path.parent)]


def _listed(path: Path, wanted: str) -> list[_Part]:
    """In a list, each path is one submission, unless it is plainly a site's download."""
    item = on_disk(path)
    with suppress(OSError, ValueError):
        if (item.is_folder or item.suffix == ".zip") and _is_download(children := _inside(item)):
            return _parts(children, path, wanted)
    return [_Part(on_disk(path, path.resolve()), path.parent)]


def _require_submission(item: Item) -> None:
    if not item.is_folder and item.suffix not in (*SOURCES, ".zip"):
        raise ArgumentError(f"{show(item.name)} is no .py file, notebook, zip file or folder")


def _inside(item: Item) -> list[Item]:
    """What a folder or a zip file holds, without the wrapping that a download may have."""
    is_zip = item.suffix == ".zip"
    children = (unzipped(item, MAX_CLASS_MEGABYTES) if is_zip else item).children()
    if len(children) == 1 and not _site(only := children[0]):
        with suppress(OSError, ValueError):
            if only.is_folder and is_zip:
                return only.children()
            if (only.is_folder or only.suffix == ".zip") and _is_download(inner := _inside(only)):
                return inner
    return children


def _site(item: Item) -> re.Match[str] | None:
    patterns = _SITES[:2] if item.is_folder else _SITES
    return next(filter(None, (re.fullmatch(pattern, item.name) for pattern in patterns)), None)


def _is_download(items: list[Item]) -> bool:
    return any(map(_site, items)) and all(_site(it) or it.suffix in _NOTES for it in items)


def _is_one_project(items: list[Item], wanted: str) -> bool:
    """Whether these are one bot with its helpers and tests, and not a class of several."""
    if any(_site(item) for item in items if item.suffix not in _NOTES):
        return False
    others = [item for item in items if not is_scaffolding(item.name)]
    code = {item.stem: item for item in others if item.suffix == ".py" or item.is_folder}
    sources = {stem: _peek(item) for stem, item in code.items()}
    imported = imported_names(sources.values())
    helpers = {
        stem
        for stem, source in sources.items()
        if stem in imported and ("bot" in code or not has_bot(source, wanted))
    } - {"bot"}
    mains = [
        item
        for item in others
        if item.stem not in helpers
        and (
            item.suffix in (*SOURCES, ".zip") or any(it.suffix in SOURCES for it in item.children())
        )
    ]
    if len(mains) != 1:
        return False
    return bool(helpers) or mains[0].name == "src" or (mains[0].stem == "bot" and len(items) > 1)


def _peek(item: Item) -> bytes:
    with suppress(OSError, ValueError):
        if item.size <= MAX_MEGABYTES * 10**6:
            return item.read()
    return b""


def _parts(items: list[Item], home: Path, wanted: str) -> list[_Part]:
    """When in doubt it is a student's, since a spare row is seen and a missing one is not."""
    handed_in = {item.stem for item in items if item.is_folder or item.suffix in (*SOURCES, ".zip")}

    def is_stray(item: Item) -> bool:
        if _site(item):
            return False
        if item.listing:
            with suppress(OSError):
                is_tool = any(it.name in (SETTINGS_FILE, "pyvenv.cfg") for it in item.listing())
                return is_tool and not any(it.suffix in SOURCES for it in item.children())
        if item.is_folder or item.suffix in (*SOURCES, ".zip"):
            return item.name == "__init__.py"
        if item.stem in handed_in or item.stem.lower() == "readme":
            return True
        return item.suffix in _NOTES and not has_bot(_peek(item), wanted)

    return [_Part(item, home, is_stray(item)) for item in items]


def _read_all(parts: list[_Part], wanted: str) -> Download:
    students = _students([part for part in parts if not part.is_stray])
    submissions, size = [], 0
    for name, student in zip(_distinct_names(students), students, strict=True):
        items = list(student.items.values())
        try:
            if len(items) == 1 and items[0].is_folder:
                items = items[0].children()
            found = read(name, items, wanted)
        except OSError as error:
            found = Submission(name, {}, "", str(error))
        home = str(student.home)
        submissions.append(attrs.evolve(found, id=student.id, late=student.late, home=home))
        if (size := size + sum(map(len, found.files.values()))) > MAX_CLASS_MEGABYTES * 10**6:
            raise ArgumentError(
                f"the submissions have more than {MAX_CLASS_MEGABYTES:,} MB in all: "
                "mark a list of some at a time, with the same save= folder"
            )
    return Download(submissions, tuple(part.item.name for part in parts if part.is_stray))


def _students(parts: list[_Part]) -> list[_Student]:
    """Put each student's files together, under the names that the student gave them."""
    students: dict[object, _Student] = {}
    uploads: list[tuple[int, _Student, Item]] = []
    for number, (item, home, _) in enumerate(parts):
        if not (site := _site(item)):
            students[number] = _Student(item.stem, home, {item.name: item})
            continue
        fields = site.groupdict()
        key = site["id"], site["name"].partition("_assignsubmission")[0]
        student = students.setdefault(key, _Student(site["name"], home, id=site["id"]))
        student.late |= bool(fields.get("late"))
        own = attrs.evolve(item, spelling=site["file"] or item.spelling)
        uploads.append((int(fields.get("upload") or 0), student, own))
    for upload, student, item in sorted(uploads, key=lambda each: each[0]):
        # Canvas numbers a file that is handed in again. Data may have had a number of its own.
        first_name = _RESUBMITTED.sub("", item.name) if upload else item.name
        for name in {first_name} if item.suffix in (*SOURCES, ".zip") else {first_name, item.name}:
            student.items[name] = attrs.evolve(item, spelling=name)
    return list(students.values())


def _distinct_names(students: list[_Student]) -> list[str]:
    """Namesakes are told apart by their ids, their folders, their suffixes, or else a number."""
    count, names = Counter(student.name for student in students), dict[str, None]()
    for student in students:
        name = student.name
        if count[name] > 1 and student.id:
            name = f"{name}_{student.id}"
        elif count[name] > 1 and len({s.home for s in students if s.name == name}) > 1:
            name = f"{name} ({student.home.name})"
        elif name in names:
            name = next(iter(student.items))
        plain, number = name, 1
        while name in names or (name != student.name and name in count):
            name = f"{plain} ({(number := number + 1)})"
        names[name] = None
    return list(names)
