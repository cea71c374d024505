"""Where endgame tables are kept: in memory, and as files if there is a folder.

A file is a line that names the format and the table, a CRC-32 of the table, and the table. It is
written under another name and then renamed, so no reader meets one that is still being written.
"""

from __future__ import annotations

import mmap
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from combgames.core.errors import ArgumentError
from combgames.core.text import show

_FORMAT = 1


class TableStore:
    """Arrays of bytes, each under the rules and the material that it is for."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._folder = None if folder is None else _require_folder(folder)
        self._built: dict[tuple[str, str], bytearray] = {}
        self._mapped: dict[tuple[str, str], tuple[object, memoryview]] = {}

    def _find(self, rules: str, material: str) -> bytearray | memoryview | None:
        """A table, unless it is missing or damaged."""
        key = rules, material
        if key in self._built or self._folder is None:
            return self._built.get(key)
        path = self._path(rules, material)
        try:
            status = os.stat(path)
            # A file that has changed since it was checked is no longer safe to read.
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            if key not in self._mapped or self._mapped[key][0] != stamp:
                self._mapped.pop(key, None)
                self._mapped[key] = stamp, _read(path, _title(rules, material))
        except (FileNotFoundError, ValueError):
            return None
        return self._mapped[key][1]

    def _keep(self, rules: str, material: str, table: bytearray) -> None:
        if self._folder is not None:
            path = Path(self._path(rules, material))
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.urandom(8).hex()}.part")
            try:
                with draft.open("xb") as file:
                    file.writelines([_title(rules, material), _checksum(table), table])
                # Windows will not replace a file that another process has made and mapped.
                with suppress(PermissionError):
                    draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        self._built[rules, material] = table

    def _path(self, rules: str, material: str) -> str:
        board = re.split(r"\W", rules)[0]
        shelf = f"{board}-{_checksum(rules.encode()).hex()}"
        return os.path.join(self._folder or "", shelf, f"{material}.table")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Tables are facts, so the copies of a strategy may share them.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._folder,), {"_built": {} if self._folder else self._built}


def require_endgames(endgames: TableStore | None) -> TableStore | None:
    """Refuse an `endgames=` argument that is not an `Endgames`."""
    if not (endgames is None or isinstance(endgames, TableStore)):
        raise ArgumentError(f"endgames must be Endgames(folder) or None, not {show(endgames)}")
    return endgames


def _require_folder(folder: str | os.PathLike[str]) -> Path:
    name = os.fspath(folder) if isinstance(folder, os.PathLike) else folder
    if not isinstance(name, str) or not name or "\0" in name:
        raise ArgumentError(f"folder must be a path or None, not {show(folder)}")
    path = Path(os.path.expanduser(name)).absolute()
    for part in path, *path.parents:
        if part.is_file():
            raise ArgumentError(f"the tables need a folder, but {str(part)!a} is a file")
    return path


def _title(rules: str, material: str) -> bytes:
    return f"combgames endgame table, format {_FORMAT}: {rules}: {material}\n".encode()


def _checksum(table: bytes | bytearray | memoryview) -> bytes:
    return zlib.crc32(table).to_bytes(4)


def _read(path: str, title: bytes) -> memoryview:
    """Map a file. ValueError means that it is empty, damaged or some other table."""
    with open(path, "rb") as file:
        whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    start = len(title) + 4
    if whole[:start] != title + _checksum(whole[start:]):
        raise ValueError(path)
    return whole[start:]
