"""Learn a variant's evaluation by self-play: `python -m benchmarks.tune international`.

Each round plays quick games with the weights so far, and fits new weights to every quiet position
in them. The target is a blend of the game's result and of what the search saw, so the evaluation
learns to see further than it did. The result is written into src/: reinstall to use it.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
from scipy import sparse

import combgames as cg
from combgames.games.checkers._evaluation import FULL, PATTERNS, CheckersJudge
from combgames.games.checkers._rules import BLACK, WHITE
from combgames.games.checkers._weights import TERMS, Weights, weights_for
from combgames.search._meter import Meter
from combgames.search._negamax import MAX_DEPTH, Search
from combgames.search._table import Table

WEIGHTS = Path(__file__).parent.parent / "src/combgames/games/checkers/weights"

SCALE = 100  # the score at which the odds are e to 1
RESULT_SHARE = 0.25  # of the target; the search's score is the rest
KEPT_POSITIONS = 5_000_000

DIGITS = np.arange(PATTERNS)[:, None] // 3 ** np.arange(8) % 3
MEN = (DIGITS == 1).astype(np.float32) - (DIGITS == 2)
# Each pattern with the board turned round and the colours swapped.
TURNED = (-DIGITS % 3)[:, ::-1] @ 3 ** np.arange(8)


def search(state, judge, nodes):
    """The best move and its score, with a judge that need not be the installed one."""
    cursor = state._cursor()
    cursor.judge = judge
    table = Table(1 << (nodes // 2).bit_length())
    found = Search(cursor, Meter(lambda done: None, nodes), table, None, False)
    found.deepen(MAX_DEPTH)
    return cursor.move(found.line.index), found.score


def self_play(start, judge, nodes, rng):
    """One game's quiet positions, each as a row for `fit`, from White's side."""
    state, rows = start, []
    opening = rng.randrange(4, 16)
    for ply in range(160):
        moves = state.legal_moves()
        if not moves:
            break
        if len(moves) == 1 or ply < opening:
            state = state.play(rng.choice(moves))
            continue
        position = state._position
        move, score = search(state, judge, nodes)
        sign = 1 if position.colour == WHITE else -1
        # With a king on each side, the evaluation is no longer a plain sum.
        both_crowned = position.own & position.kings and position.enemy & position.kings
        if both_crowned and (position.king_plies > 6 or start.variant.flying_kings):
            return rows, sign * score
        if not move.captured:
            rows.append(describe(position, judge, sign, score))
        if abs(score) > 5 * SCALE:
            return rows, sign * score
        state = state.play(move)
    outcome = state.outcome()
    if outcome is None or outcome.winner is None:
        return rows, 0
    return rows, 10 * SCALE * (1 if state.player_name(outcome.winner) == "White" else -1)


def describe(position, judge, sign, score):
    white, black = (position.of(colour) & ~position.kings for colour in (WHITE, BLACK))
    span = range(position.rules.half - 1)
    return [
        sign * max(-10 * SCALE, min(score, 10 * SCALE)),
        judge.stage(position),
        *[sign * judge.term(position, number) for number in range(len(TERMS))],
        *[judge.pattern(white, black, down, across) for down in span for across in span],
    ]


def gather(start, weights, nodes, seconds, rng):
    """Rows from as many games as there is time for. Each begins with its game's last score."""
    judge = CheckersJudge(start._position.rules, weights)
    games, stop = [], time.process_time() + seconds
    while time.process_time() < stop:
        rows, last = self_play(start, judge, nodes, rng)
        last = max(-10 * SCALE, min(last, 10 * SCALE))
        if rows:
            games.append(np.array([[last, *row] for row in rows], dtype=np.int32))
    return np.concatenate(games)


def chance(score):
    return 1 / (1 + np.exp(-score / SCALE))


def fit(rows, steps=120):
    """Logistic regression by gradient descent (Adam)."""
    target = RESULT_SHARE * chance(rows[:, 0]) + (1 - RESULT_SHARE) * chance(rows[:, 1])
    target = target.astype(np.float32)
    stage = (rows[:, 2] / FULL).astype(np.float32)
    terms, patterns = rows[:, 3 : 3 + len(TERMS)].astype(np.float32), rows[:, 3 + len(TERMS) :]
    count, windows = patterns.shape
    seen = sparse.csr_array(
        (np.ones(patterns.size, np.float32), patterns.ravel(), np.arange(count + 1) * windows),
        shape=(count, windows * PATTERNS),
    )
    blend = np.stack([stage, 1 - stage], axis=1)

    # A pattern's worth has three parts, so that a rare one can borrow from the common ones:
    # a value for each man in it, a value of its own, and how that changes with the stage.
    term_weights = np.array([70, 150, 0, 0, 0, 0, 0, 0, 0], np.float32)
    men = np.zeros((windows, 8, 2), np.float32)
    own, change = np.zeros((2, windows, PATTERNS, 1), np.float32)
    parts = [term_weights, men, own, change]
    rates, penalties = [2.0, 0.3, 0.7, 0.7], [0, 0, 1.0, 2.0]
    tilt = np.array([1, -1], np.float32)
    moments = [[np.zeros_like(part), np.zeros_like(part)] for part in parts]
    for step in range(1, steps + 1):
        table = both_ways(MEN @ men + own + change * tilt)
        score = terms @ term_weights + ((seen @ table.reshape(-1, 2)) * blend).sum(axis=1)
        error = (chance(score) - target) * SCALE
        slope = both_ways((seen.T @ (error[:, None] * blend)).reshape(table.shape))
        slopes = [error @ terms, MEN.T @ slope, slope.sum(2)[..., None], (slope @ tilt)[..., None]]
        for part, gradient, rate, penalty, moment in zip(
            parts, slopes, rates, penalties, moments, strict=True
        ):
            gradient = gradient + 4 * penalty * part
            moment[0] += 0.15 * (gradient - moment[0])
            moment[1] += 0.05 * (gradient**2 - moment[1])
            pace = rate * (1.02 - step / steps)
            part -= pace * moment[0] / (np.sqrt(moment[1] / (1 - 0.95**step)) + 1e-6)
    table = both_ways(MEN @ men + own + change * tilt)
    packed = (np.clip(np.round(table), -127, 127) + 128).astype(np.uint8).tobytes()
    return Weights(tuple(int(weight) for weight in np.round(term_weights)), packed)


def both_ways(table):
    """Make a pattern worth to Black what its turned image is worth to White."""
    return (table - table[::-1][:, TURNED]) / 2


def duel(start, challenger, holder, nodes, pairs):
    """The challenger's share of the points, over random openings played from both sides."""
    rules, rng, points = start._position.rules, random.Random(0), 0.0
    bots = [
        lambda state, _, judge=CheckersJudge(rules, weights): search(state, judge, nodes)[0]  # noqa: B008
        for weights in (challenger, holder)
    ]
    for _ in range(pairs):
        opening = cg.play(
            start, cg.RandomMove(), cg.RandomMove(), seed=rng.getrandbits(32), max_plies=4
        )
        for side, seats in (cg.Player.FIRST, bots), (cg.Player.SECOND, bots[::-1]):
            winner = cg.play(opening, *seats).outcome().winner
            points += 0.5 if winner is None else winner is side
    return points / (2 * pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=120, help="of self-play in each round")
    parser.add_argument("--nodes", type=int, default=600, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    start, rng = cg.Checkers(options.variant), random.Random(options.seed)
    first = weights = weights_for(start.variant)
    rounds = []
    for number in range(1, options.rounds + 1):
        rounds.append(gather(start, weights, options.nodes, options.seconds, rng))
        # The oldest games were played worst, so they are dropped as new ones come.
        rows = np.concatenate(rounds[number // 3 :])[-KEPT_POSITIONS:]
        weights = fit(rows)
        (WEIGHTS / f"{start.variant.name}.bin").write_bytes(weights.to_bytes())
        score = duel(start, weights, first, options.nodes, 50)
        print(f"round {number}: {len(rows):,} positions, {score:.0%} against the start", flush=True)
        print("   ", dict(zip(TERMS, weights.terms, strict=True)), flush=True)


if __name__ == "__main__":
    main()
