"""Two-player games of perfect information: rules, solvers, search, theory and pictures.

Every public name is here, or in one of the packages `classroom`, `drawing`, `rl` and `testing`.
"""

from combgames._exports import HOMES as _HOMES, on_first_use as _on_first_use

__all__ = sorted(_HOMES)
__getattr__ = _on_first_use(__name__)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
