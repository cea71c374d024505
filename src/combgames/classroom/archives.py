"""Folders and zip files, seen alike. Nothing is read until it is asked for, or unpacked on disk."""

from __future__ import annotations

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, TypeAlias

import attrs

from combgames.core.errors import ArgumentError
from combgames.core.text import show

PathLike: TypeAlias = str | os.PathLike[str]

SETTINGS_FILE = "marking.json"  # A folder that has it holds saved marks.

# Moodle puts a dot and a space for a student with no first name.
_CLUTTER = re.compile(r"\.\S.*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini")
_ENVIRONMENT = re.compile(r"(?i)pyvenv\.cfg|bin|etc|include|lib|lib64|scripts|share|CACHEDIR.TAG")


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
