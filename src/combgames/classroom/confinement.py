"""Keeping a bot to its own imports, memory and files, and away from sockets and other processes."""

from __future__ import annotations

import errno
import mmap
import os
import site
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import combgames

if TYPE_CHECKING:
    from landlockpy import Ruleset

_PYTHONS = {"lib-dynload", "DLLs", "site-packages", "python{}{}.zip".format(*sys.version_info)}
_SPARE = 32 << 20  # bytes, with which to say that there are no more

# The first version of Landlock that can keep each promise.
PROMISES = {"reading": 1, "writing": 3, "tcp": 4, "signals": 6, "sockets": 10}

# What Python and compiled packages need of the system.
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
_SET_NO_NEW_PRIVS, _RESTRICT_SELF = 38, 446


def pythons_folders(private: Iterable[str]) -> list[str]:
    """The folders of `sys.path` that hold the standard library or installed packages."""
    ours = {os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages()}
    private = set(map(os.path.realpath, private))

    def is_pythons(folder: Path) -> bool:
        if str(folder) in ours or _PYTHONS.intersection(folder.parts):
            return True
        return os.path.realpath(folder) not in private and any(folder.glob("*.dist-info"))

    return [folder for folder in sys.path if is_pythons(Path(folder))]


def lecturers_modules(folders: Iterable[str]) -> dict[str, ModuleType]:
    """The modules loaded so far that are neither ours nor in Python's folders."""
    others = tuple(os.path.join(folder, "") for folder in (*folders, *combgames.__path__))

    def is_lecturers(module: ModuleType) -> bool:
        names = getattr(module, "__dict__", {})
        place = names.get("__file__") or next(iter(names.get("__path__", ())), "")
        return not place.startswith(others) and os.path.isabs(place)

    return {name: module for name, module in list(sys.modules.items()) if is_lecturers(module)}


def limit_imports(folders: list[str], loaded: dict[str, ModuleType], game: Iterable[str]) -> None:
    """Leave `import` only Python's folders, this library, and the modules of the game."""
    for name, module in loaded.items():
        if name not in game:
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            getattr(sys.modules.get(parent), "__dict__", {}).pop(child, None)
        elif "__path__" in vars(module):  # The model answer may be in the game's package.
            module.__path__ = []
    sys.path[:] = folders
    # A project that is installed in place may have a finder of its own.
    sys.meta_path[:] = [one for one in sys.meta_path if "editable" not in one.__module__]


def limit_memory(megabytes: int) -> bool:
    """Make a request for more than this fail, and no file grow larger, if the system can."""
    if sys.platform != "linux":
        return False
    import resource

    for kind in resource.RLIMIT_DATA, resource.RLIMIT_FSIZE:
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(kind, (megabytes << 20, (megabytes << 20) + _SPARE))
    mmap.mmap = _CountedMap  # type: ignore[misc]
    return True


def use_spare_memory() -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))


_Map = mmap.mmap


class _CountedMap(mmap.mmap):
    """Linux counts no shared memory in its limit. So each map holds as much that is never used."""

    _ballast: mmap.mmap | None = None

    def __new__(cls, fileno: int, length: int, *arguments: Any, **options: Any) -> Any:
        made = super().__new__(cls, fileno, length, *arguments, **options)
        flags = arguments[0] if arguments else options.get("flags", mmap.MAP_SHARED)
        if fileno == -1 and flags & mmap.MAP_SHARED:
            made._ballast = _Map(-1, length, mmap.MAP_PRIVATE)
        return made

    def close(self) -> None:
        super().close()
        self._ballast = None

    def __exit__(self, *error: object) -> None:
        self.close()


# Linux's Landlock. The marker writes the rules, and the bot's process inherits them and submits.
# Loading the library that writes them in every bot's process would add a tenth to its start.


def new_rules() -> Ruleset | None:
    """Rules that allow nothing yet, if this system can enforce any."""
    if sys.platform != "linux":
        return None
    from landlockpy import Ruleset, Scope

    try:
        return Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.EOPNOTSUPP, errno.EPERM):
            raise
        return None  # The kernel is too old, or a container hides Landlock.


def allow(rules: Ruleset, readable: Iterable[str], own: Iterable[Path]) -> list[str]:
    """Let it read some paths and change others, but run no program. Say what that promises."""
    from landlockpy import AccessFS

    libraries = [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    libraries += filter(os.path.isabs, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    for path in filter(os.path.exists, (*readable, *libraries, *_SYSTEM)):
        listing = AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.NONE
        rules.allow_path(path, AccessFS.READ_FILE | listing)
    rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
    for folder in own:
        rules.allow_path(folder, ~(AccessFS.EXECUTE | AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
    return [word for word, version in PROMISES.items() if rules.abi_version >= version]


def submit(rules: int) -> None:
    """Put this thread, and all that it starts, under the rules that have this file descriptor."""
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    for call, *numbers in (
        (libc.prctl, _SET_NO_NEW_PRIVS, 1, 0, 0, 0),
        (libc.syscall, _RESTRICT_SELF, rules, 0),
    ):
        if call(*map(ctypes.c_long, numbers)):
            raise OSError(ctypes.get_errno(), "Landlock could not be enforced")
    os.close(rules)
