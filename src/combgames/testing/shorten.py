"""Finding a shorter way to a fault that a random game came upon."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from combgames.core.state import State
from combgames.testing.explorer import Explorer, Failure, Moves
from combgames.testing.laws import first_moves, is_legal

_BUDGET = 100_000  # moves replayed
_COST_OF_A_CHECK = 100


def shorten(explorer: Explorer, failure: Failure) -> Failure:
    """Try each way of shortening the line for as long as the shorter lines fail too."""
    budget = _BUDGET
    for shorter_lines in (_short_cuts, _deletions, _mergers, _deletions):
        lines = shorter_lines(failure.line, follow(explorer, failure.line))
        while budget > 0 and (line := next(lines, None)) is not None:
            states, checked = follow(explorer, line), len(explorer.checked)
            if len(states) > len(line) and (
                shorter := explorer.failure_at(line, states[-1], failure.fault.move)
            ):
                failure, lines = shorter, shorter_lines(line, states)
            budget -= len(states) + _COST_OF_A_CHECK * (len(explorer.checked) - checked)
    return failure


def follow(explorer: Explorer, line: Moves) -> list[State[Any]]:
    """The states along a line, as far as its moves can be played."""
    states = [explorer.fresh_start()]
    with suppress(Exception):  # A game that is known to be faulty may raise anything.
        for move in line:
            if not is_legal(states[-1], move):
                break
            states.append(states[-1].apply(move))
    return states


def _short_cuts(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The shortest way to the end of the line that keeps to the line's own states."""
    with suppress(Exception):  # The last state may be no proper value.
        ways = {state: line[:ply] for ply, state in reversed(list(enumerate(states)))}
        for state, played in zip(states, line, strict=False):
            for move in (played, *first_moves(state)):
                after = state.apply(move)
                if after in ways and len(ways[state]) + 1 < len(ways[after]):
                    ways[after] = (*ways[state], move)
        if len(ways[states[-1]]) < len(line):
            yield ways[states[-1]]


def _deletions(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The line without a run of its moves, long runs first."""
    for power in reversed(range(len(line).bit_length())):
        cut = 2**power
        for at in range(0, len(line) - cut + 1, max(cut // 2, 1)):
            yield line[:at] + line[at + cut :]


def _mergers(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The line with any one move in place of two."""
    with suppress(Exception):
        for at, state in enumerate(states[: max(len(line) - 1, 0)]):
            for move in first_moves(state):
                yield (*line[:at], move, *line[at + 2 :])
