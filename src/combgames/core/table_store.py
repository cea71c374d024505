"""Where endgame tables are kept: in memory, and as files if there is a folder.

A file is a line that names the format and the table, a CRC-32 of the table, and the table. It is
written under another name and then renamed, so no reader meets one that is still being written.
It is read whole, never mapped, so nothing that happens to it later can reach a table in use.
"""

from __future__ import annotations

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
        self._tables: dict[tuple[str, str], bytearray] = {}
        self._unsaved: set[tuple[str, str]] = set()

    def _find(self, rules: str, material: str) -> bytearray | None:
        """A table, unless it is missing or damaged."""
        key = rules, material
        if key not in self._tables and self._folder is not None:
            with suppress(OSError, ValueError):
                self._tables[key] = _read(self._path(*key), _title(*key))
        return self._tables.get(key)

    def _keep(self, rules: str, material: str, table: bytearray) -> None:
        """Hold a table, and save it if the folder lets us. An answer needs no file."""
        self._tables[rules, material] = table
        if self._folder is not None:
            self._unsaved.add((rules, material))
            with suppress(OSError):
                self._save()

    def _save(self) -> None:
        """Write each table that the folder still lacks. It raises OSError if it cannot."""
        for key in sorted(self._unsaved):
            path, table = Path(self._path(*key)), self._tables[key]
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.urandom(8).hex()}.part")
            try:
                with draft.open("xb") as file:
                    file.writelines([_title(*key), _checksum(table), table])
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
            self._unsaved.discard(key)

    def _path(self, rules: str, material: str) -> str:
        board = re.split(r"\W", rules)[0]
        shelf = f"{board}-{_checksum(rules.encode()).hex()}"
        return os.path.join(self._folder or "", shelf, f"{material}.table")

    def __deepcopy__(self, memo: object) -> Self:
        return self  # Tables are facts, so the copies of a strategy may share them.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._folder,), {"_tables": {} if self._folder else self._tables}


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
        if os.path.isfile(part):
            raise ArgumentError(f"the tables need a folder, but {str(part)!a} is a file")
    return path


def _title(rules: str, material: str) -> bytes:
    return f"combgames endgame table, format {_FORMAT}: {rules}: {material}\n".encode()


def _checksum(table: bytes | bytearray) -> bytes:
    return zlib.crc32(table).to_bytes(4)


def _read(path: str, title: bytes) -> bytearray:
    """ValueError means that the file is empty, damaged or some other table."""
    with open(path, "rb") as file:
        header, table = file.read(len(title) + 4), bytearray(file.read())
    if header != title + _checksum(table):
        raise ValueError(path)
    return table
