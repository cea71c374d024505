"""The public names, each loaded when it is first used.

`__init__.pyi` is their one list. Type checkers and editors read it, and so does this module.
"""

import ast
import os
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any


def _read_stub() -> dict[str, str]:
    loader: Any = __spec__.loader
    stub = ast.parse(loader.get_data(os.path.join(os.path.dirname(__file__), "__init__.pyi")))
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    return {name.name: str(line.module) for line in imports for name in line.names}


HOMES = _read_stub()
"""The module that each public name comes from."""


def on_first_use(package: str) -> Callable[[str], Any]:
    """A package's `__getattr__`, which finds its public names and its subpackages."""

    def load(name: str) -> Any:
        if HOMES.get(name, "").startswith(f"{package}."):
            value = getattr(import_module(HOMES[name]), name)
        elif name.isalpha() and find_spec(f"{package}.{name}"):
            value = import_module(f"{package}.{name}")
        else:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        setattr(sys.modules[package], name, value)
        return value

    return load
