"""Reports from long work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias, cast

import attrs

from combgames.core.arguments import native
from combgames.core.errors import ArgumentError, require_extra
from combgames.core.text import show


@attrs.frozen
class Progress:
    """What a `progress=` callback is given. The callback may raise to stop the work.

    Attributes:
        done: How much has been done.
        total: The most that will be done, or None if that is not known.
        unit: What is counted, such as "nodes" or "games".
    """

    done: int
    total: int | None
    unit: str


ProgressOption: TypeAlias = bool | Callable[[Progress], object] | None


def require_progress(progress: ProgressOption) -> ProgressOption:
    """Refuse a `progress=` argument that is neither a flag nor a callback."""
    progress = cast("ProgressOption", native(progress))
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ArgumentError(f"progress must be True, False or a function, not {show(progress)}")
    return progress


def ignore_report(done: int) -> None:
    """Nobody listens. The call still lets Ctrl-C through, since this module is never compiled."""


@contextmanager
def reporting(
    progress: ProgressOption, unit: str, total: int | None = None
) -> Iterator[Callable[[int], object]]:
    """Give a function to call with the work done so far.

    A compiled loop never sees Ctrl-C. This function is interpreted, so a loop that calls it every
    few thousand steps can be stopped, even when nobody listens to the reports.
    """
    progress = require_progress(progress)
    if callable(progress):
        yield lambda done: progress(Progress(done, total, unit))
    elif progress:
        tqdm = require_extra("tqdm.auto", extra="progress", purpose="progress=True").tqdm
        with tqdm(total=total, unit=f" {unit}", leave=False) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield ignore_report
