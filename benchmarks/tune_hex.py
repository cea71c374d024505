"""Learn Hex's evaluation and move guesses by self-play: `python -m benchmarks.tune_hex FILE`.

It starts from wires that are all alike. Each round plays quick games with the weights so far, and
then takes steps of gradient descent on the latest positions. A position's target is a blend of
what the searches saw there and later in its game, and each move should be guessed as often as
the search tried it.

No clock is read, so one seed gives the same file on any one machine. It saves its work beside
FILE every five rounds, and carries on from there if it is run again.
"""

import argparse
import math
import pickle
import random
import zlib
from pathlib import Path

import numpy as np
from scipy import sparse

from combgames.core.cursor import NEVER
from combgames.games.hex import circuit, evaluation
from combgames.games.hex.evaluation import CLUES, EVEN_ODDS, GRADES, UNIT, Survey, unpack_weights
from combgames.games.hex.game import Hex
from combgames.games.hex.must_play import Foresight

START = Hex(11)
RULES = START._position.rules
FORESIGHT = 0.75  # the share of a position's target that comes from the next one's
WHIMS = 0.12  # the share of moves that are any that the search tried, to see other positions
MOST_MOVES = 16  # that a search tries in a position
CONNECTIONS = 6  # kept between two points, which is few, for speed
EXPLORATION = 0.6
ROOT_TEMPERATURE = 1.4  # It flattens the guesses, so that the search can prove them wrong.
KEPT_POSITIONS = 80_000
BATCH = 256
PASSES = 4  # positions that are studied in a round, for each new one

DIGITS = np.arange(circuit.PATTERNS)[:, None] // 3 ** np.arange(7) % 3


# Self-play


class Node:
    """A position in a small PUCT search. Its visits say how good each move is, which alpha-beta's
    one best move would not."""

    def __init__(self, board, survey):
        self.board, self.visits, self.children, self.moves = board, 1, {}, []
        self.wins = 0.0 if board.won else chance_of(survey.score(board) / EVEN_ODDS)

    def consider(self, spots, survey, temperature):
        promises = np.array(survey.promises(self.board))[spots]
        odds = np.exp((promises - promises.max()) / UNIT / temperature)
        likeliest = np.argsort(-promises, kind="stable")[:MOST_MOVES]
        priors = odds[likeliest] / odds[likeliest].sum()
        self.moves = list(zip(spots[likeliest].tolist(), priors.tolist(), strict=True))

    def merit(self, move):
        spot, prior = move
        doubt = EXPLORATION * prior * math.sqrt(self.visits)
        if child := self.children.get(spot):
            return 1 - child.wins / child.visits + doubt / (1 + child.visits)
        return self.wins / self.visits + doubt

    def simulate(self, survey):
        """Add one position below this one, and return the mover's chance there."""
        chance = 0.0
        if not self.board.won:
            if not self.moves:
                self.consider(np.array(list(map(ord, self.board.free))), survey, 1)
            spot, _ = max(self.moves, key=self.merit)
            if spot in self.children:
                chance = 1 - self.children[spot].simulate(survey)
            else:
                self.children[spot] = Node(self.board.after(spot), survey)
                chance = 1 - self.children[spot].wins
        self.visits += 1
        self.wins += chance
        return chance


def chance_of(log_odds):
    return (1 + math.tanh(log_odds / 2)) / 2


def self_play(survey, simulations, rng):
    """One game, until its result is foreseen: each position, its target and its moves' visits."""
    board, foresight, seen = START._position, Foresight(survey, CONNECTIONS), []
    for _ in range(rng.choice([1, 1, 2, 2, 3, 4, 6])):
        board = board.after(ord(rng.choice(board.free)))
    root = Node(board, survey)
    while True:
        outlook = foresight.outlook(root.board, NEVER, NEVER, True)
        spots = list(outlook.spots)
        if outlook.win_plies != NEVER or not spots:
            break
        root.consider(np.array(spots), survey, ROOT_TEMPERATURE)
        for _ in range(simulations):
            root.simulate(survey)
        visits = {spot: child.visits for spot, child in root.children.items() if spot in spots}
        best = spot = max(visits, key=visits.get)
        if rng.random() < WHIMS:
            spot = rng.choice(list(visits))
        chance = 1 - root.children[best].wins / root.children[best].visits
        seen.append((root.board, chance, visits, spot != best))
        root = root.children[spot]
    target = float(bool(spots))
    lessons = [(Hex._of(root.board), target, dict.fromkeys(spots, 1))]
    for board, chance, visits, strays in reversed(seen):
        target = chance if strays else (1 - FORESIGHT) * chance + FORESIGHT * (1 - target)
        lessons.append((Hex._of(board), target, visits))
    return lessons


# Which weights learn together


def shared(*traits):
    """A column for each combination of traits, with a 1 for each weight that has it."""
    table = np.column_stack([trait.ravel() for trait in np.broadcast_arrays(*traits)])
    table = table.astype(int) - table.min(axis=0).astype(int)
    codes = np.ravel_multi_index(table.T, table.max(axis=0) + 1)
    kinds = np.unique(codes, return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(kinds)), (np.arange(len(kinds)), kinds)))


def reading(directions):
    """Each pattern as a number, from its middle and the cells in these directions."""
    return DIGITS[:, [0, *(1 + each % 6 for each in directions)]] @ 3 ** np.arange(
        1 + len(directions)
    )


def from_each_direction(*offsets):
    """Those readings clockwise from each direction."""
    return np.column_stack([reading([d + offset for offset in offsets]) for d in range(6)])


def either_way(offsets, mirror):
    """The same, with no difference between a pattern and its mirror image."""
    mirrored = [mirror - offset for offset in offsets]
    return np.minimum(from_each_direction(*offsets), from_each_direction(*mirrored))


def factor_sharing():
    """A factor is a product of parts, so a rare pattern learns from those that are like it."""
    role, slot = np.arange(2)[:, None, None], np.arange(12)
    is_rim, slant = slot // 6, slot % 3
    whole = np.hstack([either_way(range(6), 0), either_way(range(6), 1)])
    near = np.hstack([either_way([-1, 0, 1], 0), either_way([0, 1], 1)])
    patterns = [
        shared(0 * role, is_rim, near),
        shared(role, is_rim, slant, near),
        shared(0 * role, is_rim, whole),
        shared(role, is_rim, whole),
        shared(0 * role, is_rim, slant, np.tile(from_each_direction(*range(6)), 2)),
    ]
    # A half turn of the board changes nothing.
    zone = np.arange(circuit.ZONES)[:, None]
    zone, is_stone = np.where(slot % 6 < 3, zone, circuit.ZONES - 1 - zone), slot // 6
    zones = [
        shared(0 * role, is_stone, slant, zone // 9),
        shared(0 * role, is_stone, slant, zone % 9),
        shared(0 * role, is_stone, slant, zone),
        shared(role, is_stone, np.minimum(zone, circuit.ZONES - 1 - zone)),
    ]
    both = sparse.block_diag([sparse.hstack(patterns), sparse.hstack(zones)], "csr")
    rows = np.split(np.arange(2 * circuit.FACTORS), [2 * circuit.ZONE_FACTORS])
    return both[np.hstack([each.reshape(2, -1) for each in rows]).ravel()]


def clue_sharing():
    own, other = np.divmod(np.arange(GRADES * GRADES), GRADES)
    slopes = np.log1p([own, other, own + other, np.minimum(own, other)]).T
    grades = [slopes, shared(own, 0 * other), shared(other), shared(own // 3, other // 3)]
    grades = sparse.hstack([sparse.csr_array(each) for each in grades])
    zone, slot = np.arange(circuit.ZONES), np.arange(7)
    places = shared(np.minimum(zone, circuit.ZONES - 1 - zone))
    whole, turned = either_way(range(6), 0), from_each_direction(*range(6))
    far = either_way([-1, 0, 1], 0)
    half_turned = np.minimum(turned[:, 0], turned[:, 3])
    shapes = [
        shared(slot // 6, np.column_stack([whole, whole.min(axis=1)])),
        shared(slot // 6, slot % 3, np.column_stack([turned, half_turned])),
        shared(slot // 6, slot % 3, np.column_stack([far, 0 * half_turned])),
    ]
    return sparse.block_diag([grades, grades, places, sparse.hstack(shapes)], "csr")


# Learning


class Descent:
    """Gradient descent by Adam's rule on the shared parts of some weights, which decay to 0."""

    def __init__(self, sharing, rate, decay, noise):
        self.sharing, self.rate, self.decay, self.noise = sharing, rate, decay, noise
        self.parts, self.speed, self.spread = np.zeros((3, sharing.shape[1]))
        self.steps = 0

    def weights(self):
        return self.sharing @ self.parts

    def step(self, slopes, pace):
        slopes = self.sharing.T @ slopes + self.decay * self.parts
        self.steps += 1
        self.speed += 0.2 * (slopes - self.speed)
        self.spread += max(1 / self.steps, 0.01) * (slopes**2 - self.spread)
        self.parts -= pace * self.rate * self.speed / (np.sqrt(self.spread) + self.noise)


class Learner:
    def __init__(self):
        self.gain = Descent(sparse.eye_array(1), 0.02, 0, 1e-4)
        self.factors = Descent(factor_sharing(), 0.02, 1e-5, 1e-4)
        self.clues = Descent(clue_sharing(), 0.02, 1e-4, 1e-3)
        self.gain.parts += 3
        self.clues.parts[3] = 2  # The first guess is a cell that both players need.

    def numbers(self):
        every = np.hstack([each.weights() for each in (self.gain, self.factors, self.clues)])
        return np.round(UNIT * every).astype("<i2").tobytes()

    def study(self, lessons, pace):
        """Take one step, and say what the errors were before it, in the value and in the move."""
        survey = Survey(RULES, unpack_weights(self.numbers()))
        scores, patterns, shares, choices = [], [], [], []
        for state, target, visits in lessons:
            board = state._position
            scores.append(survey.score(board) / EVEN_ODDS)
            survey.trace(board)
            patterns.append([np.array(each.patterns) for each in (survey.own, survey.other)])
            shares.append([np.array(each.shares) for each in (survey.own, survey.other)])
            if visits and target > 0.03:
                choices.append(guesses(survey, board, visits))
        scores, targets = np.array(scores), np.array([target for _, target, _ in lessons])
        errors = ((1 + np.tanh(scores / 2)) / 2 - targets) / len(lessons)
        gain = survey.weights.gain
        self.gain.step(np.array([errors @ scores / gain]), pace)
        self.factors.step(factor_slopes(np.array(patterns), np.array(shares), gain * errors), pace)
        clues, misses, surprises = zip(*choices, strict=True)
        misses = np.repeat(np.hstack(misses), CLUES) / len(choices)
        slopes = np.bincount(np.vstack(clues).ravel(), misses, evaluation.CLUE_WEIGHTS)
        self.clues.step(slopes, pace)
        return np.mean(np.logaddexp(0, scores) - targets * scores), np.mean(surprises)


SPOTS = np.array(RULES.spots), np.array(RULES.mirrored_spots)
WIRES = circuit.wiring_of(START.size).wires


def of_wires(*fields):
    return np.array([[getattr(wire, field) for wire in WIRES] for field in fields])


PLACES = of_wires("start_place", "end_place", "left_place", "right_place")
SLOTS = of_wires("start_spoke", "end_spoke", "left_rim", "right_rim")
ZONES = of_wires("start_zone", "end_zone")


def factor_slopes(patterns, shares, errors):
    """A score depends on each factor of a wire by that wire's share of the power."""
    slopes = []
    for role, sign in enumerate((1, -1)):
        positions, wires = np.nonzero(shares[:, role] > 1e-3)
        found = patterns[positions, role, PLACES[:, wires]]
        used = np.vstack([12 * found + SLOTS[:, wires], ZONES[:, wires] + 6 * (found[:2] % 3)])
        pulls = sign * errors[positions] * shares[positions, role, wires]
        slopes.append(np.bincount(used.ravel(), np.tile(pulls, len(used)), circuit.FACTORS))
    return np.hstack(slopes)


def guesses(survey, board, visits):
    """Each empty cell's clues, how far too likely it is thought to be, and the surprise in all."""
    spots = SPOTS[board.mover]
    promises = np.array(survey.promises(board))[spots]
    cells = np.flatnonzero(promises)
    odds = np.exp((promises[cells] - promises.max()) / UNIT)
    chances, found = odds / odds.sum(), np.zeros(len(board.marks))
    found[list(visits)] = list(visits.values())
    found = found[spots[cells]] / found.sum()
    clues = np.array(survey.clues).reshape(-1, CLUES)[cells]
    return clues, chances - found, -found @ np.log(chances)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="where to write the weights")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--games", type=int, default=50, help="in each round")
    parser.add_argument("--simulations", type=int, default=32, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    saved = options.file.with_suffix(".work")
    done, learner, lessons = (
        pickle.loads(saved.read_bytes()) if saved.exists() else (0, Learner(), [])
    )
    for number in range(done + 1, options.rounds + 1):
        rng = random.Random(f"{options.seed} {number}")
        survey = Survey(RULES, unpack_weights(learner.numbers()))
        new = [
            each
            for _ in range(options.games)
            for each in self_play(survey, options.simulations, rng)
        ]
        rng.shuffle(new)
        # Early games are poor, so the first half of all that have been played is left behind.
        lessons = (lessons + new)[-min(len(new) * (number + 1) // 2, KEPT_POSITIONS) :]
        pace = min(1, 2.1 - 2 * number / options.rounds)
        batches = range(PASSES * len(new) // BATCH + 1)
        value, move = learner.study(new[:BATCH], 0)
        for _ in batches:
            learner.study(rng.choices(lessons, k=BATCH), pace)
        print(
            f"Round {number}: {len(new)} positions, value loss {value:.3f}, move loss {move:.3f}",
            flush=True,
        )
        options.file.write_bytes(zlib.compress(learner.numbers(), 9))
        if number % 5 == 0:
            saved.write_bytes(pickle.dumps((number, learner, lessons)))


if __name__ == "__main__":
    main()
