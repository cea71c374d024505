"""Libraries that only some features need."""

from importlib import import_module
from typing import Any

from combgames.core.errors import MissingExtraError


def require_extra(module: str, *, extra: str, purpose: str) -> Any:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        library = module.partition(".")[0]
        raise MissingExtraError(
            f"{purpose} needs {library}: install combgames with its '{extra}' extra, "
            f'with pip install ".[{extra}]" in a copy of its repository',
            name=library,
        ) from error
