"""From positions and their targets to weights: logistic regression, one position at a time."""

import zlib
from array import array

import numba
import numpy as np

from benchmarks.subjects import digits
from combgames.games.learned import END, Weights

CERTAIN = 1 << 20  # A row's target is the mover's chance, times this.

RATE = 0.045  # in units of the subject's scale
CAUTION = 0.15  # so that a pattern that is seldom seen moves little
MOST_ERROR = 0.05  # A larger one is mostly a shot, which is for the search to find.
OPPOSITE_SHARE = 0.95  # of a pattern's step, which the same cells take as the opponent sees them
WHOLE_GAME_SHARE = 0.8  # of a step, which every stage takes
SKETCHED = 200_000  # positions


def chance(score, scale):
    return 0.5 + 0.5 * np.tanh(score / (2 * scale))


def table_of(weights, subject):
    """Any weights for the subject's board, with all its rows and stages."""
    given = np.array(weights.table, np.float32).reshape(-1, weights.stages)
    places = np.linspace(0, END, subject.stages)
    table = np.zeros((len(subject.terms) + len(subject.mirror), subject.stages), np.float32)
    table[: len(given)] = np.einsum("rs,ts->rt", given, blend(places, weights.stages))
    return table


def weights_of(table, subject):
    numbers = array("h", np.round(table).astype(np.int16).tobytes())
    return Weights(len(subject.terms), subject.stages, numbers)


def to_bytes(weights):
    """The file that `read_weights` reads."""
    numbers = np.concatenate([[weights.terms, weights.stages], np.asarray(weights.table)])
    return zlib.compress(numbers.astype("<i2"))


def blend(progress, stages):
    """How much each stage counts, at each point of a game."""
    distances = progress[:, None] * ((stages - 1) / END) - np.arange(stages)
    return np.maximum(1 - abs(distances), 0).astype(np.float32)


@numba.njit(fastmath=True)
def descend(rows, table, opposite, blends, terms):
    """Nudge each position's weights against its error. By Duchi's AdaGrad, a weight's steps
    shrink as it is used, so `squares` adds up the squares of its slopes."""
    table, squares = table.copy(), np.full(len(table), CAUTION, np.float32)
    for number in range(len(rows)):
        target, stages = rows[number, 0] / CERTAIN, blends[rows[number, 1]]
        features, score = rows[number, 2:], 0.0
        for place in range(len(features)):
            row, amount = (place, features[place]) if place < terms else (features[place], 1)
            for stage in range(len(stages)):
                score += amount * stages[stage] * table[row, stage]
        error = max(-MOST_ERROR, min(1 / (1 + np.exp(-score)) - target, MOST_ERROR))
        pace = RATE * (1 - number / len(rows))
        for place in range(len(features)):
            row, amount = (place, features[place]) if place < terms else (features[place], 1)
            squares[row] += (amount * error) ** 2
            step = pace * amount * error / np.sqrt(squares[row])
            for stage in range(len(stages)):
                nudge = step * (WHOLE_GAME_SHARE + stages[stage])
                table[row, stage] -= nudge
                table[opposite[row], stage] += OPPOSITE_SHARE * nudge * (place >= terms)
    return table


def by_cells(changes, counts, subject):
    """The nearest changes in which a pattern is just the sum of its cells.

    Most patterns are rare, and this is how they learn from the common ones.
    """
    smooth, first = changes.copy(), len(subject.terms)
    for length in subject.lengths:
        cells = np.hstack([digits(length) == digit for digit in range(3)]).astype(float)
        here = slice(first, first + len(cells))
        weighed = cells.T * np.sqrt(counts[here])
        normal = weighed @ cells + np.eye(3 * length)
        smooth[here] = cells @ np.linalg.solve(normal, weighed @ changes[here])
        first += len(cells)
    return smooth


def fit(rows, table, subject, rng):
    """A table of weights, moved toward what the rows ask."""
    terms = len(subject.terms)
    # Of a pattern and its mirror image, only the lower is learned.
    lower = np.minimum(np.arange(len(subject.mirror)), subject.mirror)
    lower = np.concatenate([np.arange(terms), terms + lower]).astype(np.int32)
    opposite = lower[np.concatenate([np.arange(terms), terms + subject.opposite])]
    rows = rows.take(rng.permutation(len(rows)), axis=0)
    rows[:, 2 + terms :] = lower[rows[:, 2 + terms :]]
    start = table / np.float32(subject.scale)
    blends = blend(np.arange(END + 1), subject.stages)
    counts = np.bincount(rows[:SKETCHED, 2 + terms :].ravel(), minlength=len(start))[lower]
    sketch = descend(rows[:SKETCHED], start, opposite, blends, terms)[lower]
    start += by_cells(sketch - start, counts, subject)
    return descend(rows, start, opposite, blends, terms)[lower] * np.float32(subject.scale)
