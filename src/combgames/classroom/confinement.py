"""In a bot's process: keeping it to its own files, and to its share of memory.

Each function returns the words for what it put in force, which `Marks.isolation` explains.
"""

import mmap
import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import combgames

ISOLATION = "process", "imports", "memory", "reading", "writing", "tcp", "signals", "sockets"

# The first version of Landlock that can keep each promise.
_LANDLOCK = {"reading": 1, "writing": 3, "tcp": 4, "signals": 6, "sockets": 10}
# What Python and compiled packages need of the system.
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
_SPARE = 32 << 20  # bytes, with which to say that there are no more


def pythons_folders(private: Iterable[str]) -> list[str]:
    """The folders of `sys.path` that hold the standard library or installed packages."""
    ours = {sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()}
    private = set(map(os.path.realpath, private))

    def is_pythons(folder: Path) -> bool:
        if str(folder) in ours or folder.name in ("lib-dynload", "DLLs"):
            return True
        return os.path.realpath(folder) not in private and any(folder.glob("*.dist-info"))

    return [folder for folder in sys.path if is_pythons(Path(folder))]


def lecturers_modules(folders: Iterable[str]) -> dict[str, ModuleType]:
    """The modules loaded so far that are neither ours nor in Python's folders."""
    others = tuple(os.path.join(folder, "") for folder in (*folders, *combgames.__path__))

    def is_lecturers(module: ModuleType) -> bool:
        names = getattr(module, "__dict__", {})
        place = names.get("__file__") or next(iter(names.get("__path__", ())), "")
        return os.path.isabs(place) and not place.startswith(others)

    return {name: module for name, module in list(sys.modules.items()) if is_lecturers(module)}


def limit_imports(folders: list[str], game: Iterable[str]) -> list[str]:
    """Leave `import` only Python's folders, this library, and the modules of the game."""
    for name, module in lecturers_modules(folders).items():
        if name not in game:
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            getattr(sys.modules.get(parent), "__dict__", {}).pop(child, None)
        elif "__path__" in vars(module):  # The model answer may be in the game's package.
            module.__path__ = []
    sys.path[:] = folders
    # A project that is installed in place may have a finder of its own.
    sys.meta_path[:] = [one for one in sys.meta_path if "editable" not in one.__module__]
    return ["imports"]


def limit_access(readable: Iterable[str], own: Iterable[Path]) -> list[str]:
    """Landlock this thread, and all that it starts from now on. No program may be run."""
    if sys.platform != "linux":
        return []
    from landlockpy import AccessFS, Ruleset, Scope

    try:
        rules = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    except OSError:  # The kernel is too old, or a container hides this from it.
        return []
    libraries = [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    libraries += filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
    with rules:
        for path in filter(os.path.exists, (*readable, *combgames.__path__, *libraries, *_SYSTEM)):
            listing = AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.NONE
            rules.allow_path(path, AccessFS.READ_FILE | listing)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
        for folder in own:
            rules.allow_path(folder, ~(AccessFS.EXECUTE | AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
        rules.restrict()
        return [word for word, version in _LANDLOCK.items() if rules.abi_version >= version]


def limit_memory(megabytes: int) -> list[str]:
    """Make a request for more than this fail, and no file grow larger."""
    if sys.platform != "linux":
        return []
    import resource

    for kind in resource.RLIMIT_DATA, resource.RLIMIT_FSIZE:
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(kind, (megabytes << 20, (megabytes << 20) + _SPARE))
    mmap.mmap = _CountedMap  # type: ignore[misc]
    return ["memory"]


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
