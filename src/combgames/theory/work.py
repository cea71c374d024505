"""What theory's work costs in a `Budget`, and recursion at any depth.

Users give theory a budget in steps, of which the smallest is a look at one option in a table.
Twenty of those take about as long as a move, which is a node.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, Final, TypeAlias, TypeVar

from combgames.core.arguments import require_whole
from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.progress import ProgressOption, reporting
from combgames.core.text import counted

T = TypeVar("T")

STEPS_PER_NODE: Final = 20
NODES_PER_POSITION: Final = 10

DEFAULT_STEPS: Final = 300_000_000
MOST_NODES: Final = DEFAULT_STEPS // STEPS_PER_NODE  # for one value, whoever asks

Recursion: TypeAlias = Generator[Any, Any, T]


def require_steps(budget: int) -> int:
    """Refuse a `budget=` argument that is no number of steps."""
    return require_whole("budget", budget, 1, 10**18)


@contextmanager
def in_steps(steps: int, progress: ProgressOption = None) -> Iterator[Budget]:
    """A budget that reports, and refuses, in the steps that a user gave."""
    with reporting(progress, "steps", steps) as report:
        budget = Budget(
            steps // STEPS_PER_NODE, report=lambda done: report(min(done * STEPS_PER_NODE, steps))
        )
        try:
            yield budget
        except BudgetError:
            if budget.done <= budget.nodes:
                raise
            raise BudgetError(
                f"the value was not found within the budget of {counted(steps, 'step')}; "
                "a larger budget= goes further"
            ) from None


@contextmanager
def rationed(budget: Budget, nodes: int = MOST_NODES) -> Iterator[None]:
    """Give at most this many nodes to work that keeps nothing once it is over."""
    held = budget.held
    with budget.at_most(nodes):
        try:
            yield
        finally:
            budget.held = held
            # How far it overshot depends on what was cached, and must not show in later work.
            budget.done = min(budget.done, budget.nodes)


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
