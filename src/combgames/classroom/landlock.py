"""Linux's Landlock, which keeps a bot to its own files and away from sockets and other processes.

The marker writes the rules, and the bot's process inherits them and submits to them. Loading the
library that writes them in every bot's process would add a tenth to its start.
"""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from landlockpy import Ruleset

# The first version of Landlock that can keep each promise.
PROMISES = {"reading": 1, "writing": 3, "tcp": 4, "signals": 6, "sockets": 10}

# What Python and compiled packages need of the system.
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
)
_SET_NO_NEW_PRIVS, _RESTRICT_SELF = 38, 446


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
