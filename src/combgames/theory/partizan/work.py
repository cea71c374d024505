"""One piece of work with values: its budget, its memory, and recursion at any depth."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from combgames.theory.grundy import DEFAULT_BUDGET
from combgames.theory.partizan.arithmetic import Arithmetic, Memory

T = TypeVar("T")

MAX_REMEMBERED = 300_000

Recursion: TypeAlias = Generator[Any, Any, T]

_memory = Memory()


@contextmanager
def working(
    budget: int = DEFAULT_BUDGET, report: Callable[[int], object] = lambda steps: None
) -> Iterator[Arithmetic]:
    """Arithmetic that builds on earlier work. The memory is dropped afterwards if it is large."""
    global _memory
    try:
        yield Arithmetic(_memory, budget, report)
    finally:
        # It is replaced and not cleared, since work in another thread may still rely on it.
        if _memory.size() > MAX_REMEMBERED:
            _memory = Memory()


def run(call: Recursion[T]) -> T:
    """Run a recursive generator, which writes `x = yield f(...)` to call one like itself."""
    stack: list[Recursion[Any]] = [call]
    result: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as returned:
            stack.pop()
            result = returned.value
    answer: T = result
    return answer
