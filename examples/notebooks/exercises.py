"""The checks under the exercises. They print feedback and never raise, so "Run All" always works.

An exercise is unanswered while its function returns None, or its value is still `...`.
"""

from collections.abc import Callable, Iterable
from typing import Any

import combgames as cg

UNANSWERED = "Not answered yet."


def check_function(
    function: Callable[[Any], object],
    truth: Callable[[Any], object],
    cases: Iterable[Any],
    hint: str,
) -> None:
    """Compare a function with the truth, and show the first case on which they differ."""
    cases = list(cases)
    answers = [_attempt(function, case) for case in cases]
    if all(answer is None for answer in answers):
        print(UNANSWERED)
        return
    for case, answer in zip(cases, answers, strict=True):
        if answer != (expected := truth(case)):
            did = "raised" if isinstance(answer, Exception) else "gave"
            print(f"Not yet: {function.__name__}({case!r}) {did} {answer!r}.")
            print(f"It should give {expected!r}. Hint: {hint}")
            return
    print(f"Correct, in all {len(cases):,} cases.")


def check_bot(bot: cg.StrategyLike, start: cg.State[Any], hint: str) -> None:
    """Grade a bot in every position that `start` leads to, and show its simplest mistake."""
    report = cg.grade(bot, start, tries=3)
    blank = [m for m in report.mistakes if m.error and m.error.startswith("returned None")]
    if len(blank) == report.positions:
        print(UNANSWERED)
    elif report.mistakes:
        count = f"{len(report.mistakes):,} of {report.positions:,}"
        print(f"Not yet: it goes wrong in {count} positions.")
        print(f"The simplest:\n{report.mistakes[0]}\nHint: {hint}")
    else:
        print(f"Correct: no mistake in {report.positions:,} positions.")


def check_answer(
    answer: Any, fault: Callable[[Any], str | None], hint: str, example: object = None
) -> None:
    """Check a value, or a function that takes `example`. `fault` says what is wrong, or None."""
    if answer is ... or (callable(answer) and _attempt(answer, example) is None):
        print(UNANSWERED)
        return
    found = _attempt(fault, answer)
    if isinstance(found, Exception):
        found = f"{type(found).__name__}: {found}"
    print(f"Not yet: {found}\nHint: {hint}" if found else "Correct.")


def _attempt(function: Callable[[Any], object], case: object) -> object:
    try:
        return function(case)
    except Exception as error:
        return error
