"""Two-player games of perfect information: rules, solvers, search, theory and pictures.

Every public name is here, or in a package: `classroom`, `drawing`, `engines`, `rl` or `testing`.
"""

from importlib import import_module as _import_module

from combgames import _exports

__all__ = sorted(_exports.HOMES)


def __getattr__(name: str) -> object:
    """Load a name when it is first used, so that a player of Nim pays for Nim alone."""
    if name in _exports.PACKAGES:
        return _import_module(f"combgames.{name}")
    if name not in _exports.HOMES:
        raise AttributeError(f"module 'combgames' has no attribute {name!r}")
    globals()[name] = getattr(_import_module(_exports.HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
