"""The time that users' games take to value part by part. Each table is checked another way.

Run `python -m benchmarks.parts`. Times are CPU seconds, and nothing is remembered at the start.
"""

import itertools
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any

import attrs

import combgames as cg
from benchmarks.common import print_header, print_row, rounded


@attrs.frozen
class Cutcake(cg.State[int]):
    rows: int
    columns: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self) -> range:
        return range(1, self.columns if self.turn is cg.Player.FIRST else self.rows)

    def apply(self, cut: int) -> Any:
        rows, columns, turn = self.rows, self.columns, self.turn.other
        if self.turn is cg.Player.FIRST:
            return cg.Sum(Cutcake(rows, cut), Cutcake(rows, columns - cut), turn=turn)
        return cg.Sum(Cutcake(cut, columns), Cutcake(rows - cut, columns), turn=turn)


@attrs.frozen
class Wythoff(cg.State[tuple[int, int]]):
    impartial = True
    a: int
    b: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self) -> Iterator[tuple[int, int]]:
        yield from ((n, 0) for n in range(1, self.a + 1))
        yield from ((0, n) for n in range(1, self.b + 1))
        yield from ((n, n) for n in range(1, min(self.a, self.b) + 1))

    def apply(self, move: tuple[int, int]) -> "Wythoff":
        return Wythoff(self.a - move[0], self.b - move[1], self.turn.other)


@attrs.frozen
class Heap(cg.State[int]):
    impartial = True
    size: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self) -> range:
        return range(1, (self.size + 1) // 2)

    def apply(self, move: int) -> Any:
        return cg.Sum(Heap(move), Heap(self.size - move), turn=self.turn.other)


def cutcake(rows: int, columns: int) -> Fraction:
    """The formula in Winning Ways."""
    if rows > columns:
        return -cutcake(columns, rows)
    return Fraction((columns >> rows.bit_length() - 1) - 1)


@cache
def wythoff(a: int, b: int) -> int:
    options = [wythoff(n, b) for n in range(a)] + [wythoff(a, n) for n in range(b)]
    return cg.mex(options + [wythoff(a - n, b - n) for n in range(1, min(a, b) + 1)])


@cache
def heap(size: int) -> int:
    return cg.mex({heap(part) ^ heap(size - part) for part in range(1, (size + 1) // 2)})


def measure(
    name: str, ours: Callable[..., object], truth: Callable[..., object], *sizes: range
) -> None:
    cases = list(itertools.product(*sizes))
    began = time.process_time()
    found = [ours(*case) for case in cases]
    seconds = time.process_time() - began
    if found != [truth(*case) for case in cases]:
        raise SystemExit(f"{name}: the values are wrong")
    print_row(name, f"{len(cases):,}", rounded(seconds))


def main() -> None:
    value, grundy = cg.value, cg.grundy  # Loading them is not timed.
    cakes, heaps = range(1, 9), range(31)
    print_header("Table", ">Calls", ">Seconds")
    measure("Cutcake up to 8x8", lambda *size: value(Cutcake(*size)), cutcake, cakes, cakes)
    measure("Wythoff's game up to 30x30", lambda *ab: grundy(Wythoff(*ab)), wythoff, heaps, heaps)
    measure("Grundy's game up to 1,000", lambda size: grundy(Heap(size)), heap, range(1, 1001))


if __name__ == "__main__":
    main()
