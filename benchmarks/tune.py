"""Learn a variant's evaluation by self-play: `python -m benchmarks.tune international`.

Each round plays quick games with the weights so far, and fits a correction to the starting weights
on the quiet positions in them. A position's target is a blend of what the searches saw there and
later in its game, so the evaluation learns to see further than it did.

The file is replaced only if the new weights then win a match against the old, or against the
starting weights if there is no file yet. Reinstall to use it. No clock is read, so one seed gives
the same file on any one machine.
"""

import argparse
import random
import statistics
import struct
import zlib
from pathlib import Path

import numpy as np
from scipy import sparse

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from combgames.games.checkers.evaluation import FULL, PATTERNS, Evaluation
from combgames.games.checkers.rules import BLACK, WHITE
from combgames.games.checkers.weights import TERMS, Weights, untrained, weights_for, weights_name
from combgames.search.negamax import Search
from combgames.search.scores import Transpositions

WEIGHTS = Path(__file__).parent.parent / "src/combgames/games/checkers/weights"
NOTHING = Weights((0,) * len(TERMS))

SCALE = 100  # the score at which the odds are e to 1
WON = 10 * SCALE
FORESIGHT = 0.7  # the share of a position's target that comes from the next one's
PENALTIES = [0.3, 100, 4, 8]
MAX_PLIES = 160
KEPT_POSITIONS = 5_000_000
LEAST_PAIRS = 10  # with fewer, a match's spread says little
CONFIDENCE = 0.95

DIGITS = np.arange(PATTERNS)[:, None] // 3 ** np.arange(8) % 3
MEN = (DIGITS == 1).astype(np.float32) - (DIGITS == 2)
# Each pattern with the board turned round and the colours swapped.
TURNED = (-DIGITS % 3)[:, ::-1] @ 3 ** np.arange(8)


def search(state, evaluation, nodes):
    """The best move and its score, with an evaluation that need not be the installed one."""
    cursor = seam(state).cursor()
    cursor.evaluation = evaluation
    table = Transpositions(1 << (nodes // 2).bit_length())
    found = Search(cursor, Budget(nodes), table, None, False)
    while not found.is_finished():
        found.deepen()
    return cursor.move(found.line.index), max(-WON, min(found.score, WON))


def self_play(start, evaluation, nodes, rng, to_the_end):
    """A game's quiet positions with their scores, and its last score, all from White's side."""
    state, seen = start, []
    opening = rng.randrange(4, 16)
    for ply in range(MAX_PLIES):
        moves = state.legal_moves()
        if not moves:
            break
        if len(moves) == 1 or ply < opening:
            state = state.play(rng.choice(moves))
            continue
        position = state._position
        move, score = search(state, evaluation, nodes)
        score = score if position.colour == WHITE else -score
        # With a king on each side, the evaluation is soon no plain sum.
        both_crowned = position.own & position.kings and position.enemy & position.kings
        is_ending = both_crowned and (position.king_plies > 6 or start.variant.flying_kings)
        is_ending = is_ending and not start.misere
        if not (move.captured or is_ending):
            seen.append((score, features(position, evaluation)))
        if not to_the_end and (is_ending or abs(score) > WON / 2):
            return seen, score
        state = state.play(move)
    outcome = state.outcome()
    if outcome is None or outcome.winner is None:
        return seen, 0
    return seen, WON if state.player_name(outcome.winner) == "White" else -WON


def features(position, evaluation):
    """A position's stage, its terms for White, and its patterns."""
    sign = 1 if position.colour == WHITE else -1
    white, black = (position.of(colour) & ~position.kings for colour in (WHITE, BLACK))
    span = range(position.rules.half - 1)
    return [
        evaluation.stage(position),
        *[sign * evaluation.term(position, number) for number in range(len(TERMS))],
        *[evaluation.pattern(white, black, down, across) for down in span for across in span],
    ]


def gather(start, weights, games, nodes, rng):
    """A row for each quiet position of some games: White's chance, and then its features."""
    evaluation = Evaluation(start._position.rules, weights)
    # Weights that know nothing can neither call a game early nor advise on its positions.
    is_blind = weights == NOTHING
    foresight = 1 if is_blind else FORESIGHT
    tables = []
    for _ in range(games):
        seen, last = self_play(start, evaluation, nodes, rng, to_the_end=is_blind)
        target, rows = chance(last), []
        for score, row in reversed(seen):
            target = foresight * target + (1 - foresight) * chance(score)
            rows.append([target, *row])
        if rows:
            tables.append(np.array(rows, np.float32))
    return tables


def chance(score):
    return 0.5 + 0.5 * np.tanh(score / (2 * SCALE))


def fit(rows, prior, steps=120):
    """Logistic regression by gradient descent (Adam), which leaves `prior` as far as rows ask."""
    target, stage = rows[:, 0], rows[:, 1] / FULL
    terms, patterns = rows[:, 2 : 2 + len(TERMS)], rows[:, 2 + len(TERMS) :].astype(np.int32)
    count, windows = patterns.shape
    seen = sparse.csr_array(
        (np.ones(patterns.size, np.float32), patterns.ravel(), np.arange(count + 1) * windows),
        shape=(count, windows * PATTERNS),
    )
    blend = np.stack([stage, 1 - stage], axis=1)
    prior_terms = np.array(prior.terms, np.float32)
    prior_table = np.zeros((windows, PATTERNS, 2), np.float32)
    if prior.patterns:
        prior_table += np.frombuffer(prior.patterns, np.uint8).reshape(prior_table.shape) - 128.0

    # A pattern's correction has three parts, so that a rare one can borrow from the common ones:
    # a value for each man in it, a value of its own, and how that changes with the stage.
    shifts = np.zeros(len(TERMS), np.float32)
    men = np.zeros((windows, 8, 2), np.float32)
    own, change = np.zeros((2, windows, PATTERNS, 1), np.float32)
    parts, rates = [shifts, men, own, change], [4.0, 0.3, 0.7, 0.7]
    tilt = np.array([1, -1], np.float32)
    moments = [[np.zeros_like(part), np.zeros_like(part)] for part in parts]

    def corrected():
        return prior_terms + shifts, prior_table + both_ways(MEN @ men + own + change * tilt)

    # einsum stands for @ in the long sums, whose rounding would depend on the number of cores.
    for step in range(1, steps + 1):
        weights, table = corrected()
        score = np.einsum("pt,t->p", terms, weights)
        score += np.einsum("ps,ps->p", seen @ table.reshape(-1, 2), blend)
        error = (chance(score) - target) * SCALE
        slope = both_ways((seen.T @ (error[:, None] * blend)).reshape(table.shape))
        early, late = slope[..., :1], slope[..., 1:]
        slopes = [np.einsum("p,pt->t", error, terms), MEN.T @ slope, early + late, early - late]
        for part, gradient, rate, penalty, moment in zip(
            parts, slopes, rates, PENALTIES, moments, strict=True
        ):
            gradient = gradient + penalty * part
            moment[0] += 0.15 * (gradient - moment[0])
            moment[1] += 0.05 * (gradient**2 - moment[1])
            pace = rate * (1.02 - step / steps)
            part -= pace * moment[0] / (np.sqrt(moment[1] / (1 - 0.95**step)) + 1e-6)
    weights, table = corrected()
    packed = (np.clip(np.round(table), -127, 127) + 128).astype(np.uint8).tobytes()
    return Weights(tuple(int(weight) for weight in np.round(weights)), packed)


def both_ways(table):
    """Make a pattern worth to Black what its turned image is worth to White."""
    return (table - table[::-1][:, TURNED]) / 2


def learn(start, prior, games, rounds, nodes, rng):
    """The weights after so many games. Early rounds are short, as they are played worst."""
    weights, played = prior, []
    ends = [games * number**2 // rounds**2 for number in range(rounds + 1)]
    for number in range(1, rounds + 1):
        played.append(gather(start, weights, ends[number] - ends[number - 1], nodes, rng))
        # The oldest games are dropped as better ones come.
        if kept := [game for batch in played[number // 2 :] for game in batch]:
            rows = np.concatenate(kept)[-KEPT_POSITIONS:]
            weights = fit(rows, prior)
            terms = dict(zip(TERMS, weights.terms, strict=True))
            print(f"{ends[number]:,} games, {len(rows):,} positions: {terms}", flush=True)
    return weights


def match(start, challenger, holder, pairs, nodes, rng):
    """The challenger's share of the points from each random opening, played from both sides."""

    def bot(weights):
        evaluation = Evaluation(start._position.rules, weights)
        return lambda state, _: search(state, evaluation, nodes)[0]

    bots, shares = [bot(challenger), bot(holder)], []
    for _ in range(pairs):
        seed, points = rng.getrandbits(32), 0
        opening = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=4)
        for side, seats in (cg.Player.FIRST, bots), (cg.Player.SECOND, bots[::-1]):
            winner = cg.play(opening, *seats).outcome().winner
            points += 0.5 if winner is None else winner is side
        shares.append(points / 2)
    return shares


def least_share(shares):
    """The share of the points that a match vouches for, once luck is allowed for."""
    error = statistics.stdev(shares) / len(shares) ** 0.5
    return statistics.mean(shares) - statistics.NormalDist().inv_cdf(CONFIDENCE) * error


def read_weights(file, start):
    """The weights in a file. A ValueError says why they will not do for this game."""
    try:
        weights = Weights.from_bytes(file.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}") from None
    except (zlib.error, struct.error):
        raise ValueError(f"{file} is not a file of weights") from None
    if len(weights.patterns) not in (0, 2 * PATTERNS * (start.size // 2 - 1) ** 2):
        raise ValueError(f"{file} is for a board of another size")
    return weights


def first_weights(name, start):
    """What --start names."""
    choices = {"nothing": NOTHING, "rules-of-thumb": untrained(start.variant)}
    if name in choices:
        return choices[name]
    return read_weights(Path(name) if name.endswith(".bin") else WEIGHTS / f"{name}.bin", start)


def make_parser():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variant", help="any name that Checkers takes")
    parser.add_argument("--misere", action="store_true", help="learn its give-away form")
    parser.add_argument("--games", type=int, default=20_000, help="of self-play, in all")
    parser.add_argument("--rounds", type=int, default=6, help="each ends with a fit")
    parser.add_argument("--nodes", type=int, default=300, help="for each move")
    parser.add_argument("--pairs", type=int, default=200, help="of games in the match")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--start",
        help="'nothing', 'rules-of-thumb', a name such as 'english', or a .bin file; "
        "by default, the weights in use",
    )
    parser.add_argument("--file", type=Path, help="to improve; by default, the variant's in src/")
    return parser


def main(arguments=None):
    parser = make_parser()
    options = parser.parse_args(arguments)
    if min(options.games, options.rounds, options.nodes) < 1 or options.pairs < LEAST_PAIRS:
        parser.error(f"games, rounds and nodes must be at least 1, and pairs {LEAST_PAIRS}")
    try:
        start = cg.Checkers(options.variant, misere=options.misere)
        file = options.file or WEIGHTS / f"{weights_name(start.variant)}.bin"
        old = read_weights(file, start) if file.exists() else None
        in_use = old or weights_for(start.variant)
        prior = first_weights(options.start, start) if options.start else in_use
    except ValueError as error:
        parser.error(str(error))
    if not file.parent.is_dir():
        parser.error(f"there is no folder {file.parent}")

    # Anything beats weights that know nothing, so those never defend an empty place.
    holder = old or (untrained(start.variant) if prior == NOTHING else prior)
    rng = random.Random(options.seed)
    weights = learn(start, prior, options.games, options.rounds, options.nodes, rng)
    shares = match(start, weights, holder, options.pairs, options.nodes, rng)
    print(f"The new weights score {statistics.mean(shares):.1%} in {2 * len(shares):,} games.")
    if least_share(shares) <= 0.5:
        raise SystemExit(f"That is no clear win, so {file} is not written.")
    unfinished = file.with_name(file.name + ".part")
    unfinished.write_bytes(weights.to_bytes())
    unfinished.replace(file)
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
