"""Learn an evaluation by self-play: `python -m benchmarks.train international FOLDER`.

Each round plays quick games with the weights so far, and fits them to the quiet positions in
those. A position's target is a blend of what the searches saw there and later in its game, so the
evaluation learns to see further than it did. Round n plays n times --games, and is fitted to the
last fifth of the rounds so far.

All the work is kept in FOLDER. Run the same command again to go on, with more --rounds if you like.
No clock is read, so one seed gives the same weights on any one machine, with any --workers. They
replace those in src/ only if `sprt` finds them stronger. Reinstall to use them.
"""

import argparse
import io
import json
import random
import zlib
from array import array
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import combgames as cg
from benchmarks.common import ROOT
from benchmarks.fitting import CERTAIN, chance, fit, table_of, to_bytes, weights_of
from benchmarks.subjects import subject_named
from combgames.core.budget import Budget
from combgames.core.cursor import ALL
from combgames.games.learned import read_weights
from combgames.search.negamax import Search
from combgames.search.scores import DECIDED, Transpositions, lead_in

WEIGHTS = ROOT / "src/combgames/games/weights"

FORESIGHT = 0.7  # the share of a position's target that comes from the next one's
MOST_UNSEEN = 12  # plies in a row that teach nothing, after which a game is left
WON = 8  # times the subject's scale: such a lead ends a game


def search(cursor, table, nodes):
    """Whole passes, until they have taken so many nodes."""
    found = Search(cursor, Budget(), table, None, False)
    while not found.is_finished() and found.budget.done < nodes:
        found.deepen()
    return found


def self_play(subject, weights, nodes, rng):
    """For each move of a game: the mover, the score, whether it stands alone, and the features."""
    cursor, table = subject.cursor(subject.start, weights), Transpositions(4096)
    won, opening = WON * subject.scale, rng.choice(subject.opening)
    seen, unseen = [], 0
    while not cursor.is_over() and unseen < MOST_UNSEEN:
        count = cursor.list_moves(ALL)
        if count == 1 or cursor.depth < opening:
            cursor.push(rng.randrange(count))
            continue
        is_exact = cursor.ending_cost() <= 4 * nodes
        table.begin_again()
        found = search(cursor, table, 1 if is_exact else nodes)
        score = found.score
        if is_exact:
            score = cursor.solve_ending(-won, won, Budget()) * cursor.point
        elif cursor.scored and abs(score) >= DECIDED:
            score = lead_in(score) * cursor.point
        wanders = rng.random() < subject.wandering
        is_calm = cursor.is_quiet() and not cursor.is_threatened()
        features = subject.describe(cursor) if is_calm else []
        unseen = 0 if features else unseen + 1
        if features and abs(score) < won and (given := subject.given_score(cursor)) is not None:
            score, is_exact = given, True
        seen.append((cursor.turn, max(-won, min(score, won)), is_exact or wanders, features))
        if abs(score) >= won:
            break
        cursor.list_moves(ALL)
        cursor.push(rng.randrange(count) if wanders else found.line.index)
    return seen


def with_targets(seen, subject):
    """A row for each quiet position: its target, the game's progress and its features.

    This is Sutton's TD(λ). What follows a position says nothing more of it if its score is exact,
    or its move was random.
    """
    rows, target = array("i"), None  # the first player's chance
    chances = chance(np.array([score for _, score, _, _ in seen]), subject.scale).tolist()
    for (turn, _, stands_alone, features), own in zip(seen[::-1], chances[::-1], strict=True):
        first = 1 - own if turn else own
        later = first if stands_alone or target is None else target
        target = FORESIGHT * later + (1 - FORESIGHT) * first
        if features:
            rows.append(round(CERTAIN * (1 - target if turn else target)))
            rows.extend(features)
    return rows


def play_batch(options, table_file, file):
    subject = subject_named(options.subject)
    weights = weights_of(np.load(table_file), subject)
    rng, rows = random.Random(f"{options.seed} {file.stem}"), array("i")
    for _ in range(options.games):
        seen = self_play(subject, weights, options.nodes, rng)
        rows += with_targets(seen, subject)
    width = 1 + len(subject.describe(subject.cursor(subject.start, weights)))
    save(file, np.array(rows, np.int32).reshape(-1, width))


def save(file, numbers):
    np.save(saved := io.BytesIO(), numbers)
    write(file, saved.getvalue())


def write(file, data):
    """A file is whole, or is not there."""
    unfinished = file.with_name(file.name + ".part")
    unfinished.write_bytes(data)
    unfinished.replace(file)


def learn(subject, prior, options, pool):
    """The last round's weights. Between rounds they are kept unrounded."""

    def batches(number):
        return [options.folder / f"games-{number}-{batch}.npy" for batch in range(number)]

    file = options.folder / "weights-0.npy"
    save(file, table_of(prior, subject))
    for number in range(1, options.rounds + 1):
        before, file = file, options.folder / f"weights-{number}.npy"
        if file.exists():
            continue
        missing = [batch for batch in batches(number) if not batch.exists()]
        list(pool.map(partial(play_batch, options, before), missing))
        kept = [batch for n in range(number - number // 5, number + 1) for batch in batches(n)]
        rows = np.concatenate([np.load(batch) for batch in kept])
        save(file, table := fit(rows, np.load(before), subject, np.random.default_rng(number)))
        terms = ", ".join(f"{t} {w.mean():.0f}" for t, w in zip(subject.terms, table, strict=False))
        print(f"Round {number}, {len(rows):,} positions: {terms}", flush=True)
    return weights_of(np.load(file), subject)


def player(subject, weights, nodes):
    def choose(state):
        cursor = subject.cursor(state, weights)
        found = search(cursor, Transpositions(4096), nodes)
        cursor.list_moves(ALL)
        return cursor.move(found.line.index)

    return choose


def weights_for(subject, file):
    """The weights in a file. A ValueError says why they will not do for this game."""
    try:
        weights = read_weights(file)
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}") from None
    except (zlib.error, ValueError, IndexError):
        raise ValueError(f"{file} is not a file of weights") from None
    if len(weights.table) != (len(subject.terms) + len(subject.mirror)) * weights.stages:
        raise ValueError(f"{file} is for another board")
    return weights


def claim_folder(options):
    """Work that was begun with other settings must not be mixed with this."""
    settings = {
        name: getattr(options, name) for name in ("subject", "start", "games", "nodes", "seed")
    }
    file = options.folder / "settings.json"
    if not file.exists():
        if options.folder.exists() and any(options.folder.iterdir()):
            raise ValueError(f"{options.folder} is not empty")
        options.folder.mkdir(parents=True, exist_ok=True)
        write(file, json.dumps(settings).encode())
    elif json.loads(file.read_text()) != settings:
        raise ValueError(f"{options.folder} was begun with other settings: {file.read_text()}")


def make_parser():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("subject", help="such as international, english-giveaway or othello-8")
    parser.add_argument("folder", type=Path, help="for the games and each round's weights")
    parser.add_argument("--start", help="a file of weights to begin from, in place of none")
    parser.add_argument("--games", type=int, default=200, help="in the first round")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--nodes", type=int, default=200, help="for each move, at least")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    parser.add_argument(
        "--match",
        type=int,
        default=2000,
        help="the most games for sprt; with 0, src/ is left alone",
    )
    return parser


def main(arguments=None):
    parser = make_parser()
    options = parser.parse_args(arguments)
    if min(options.games, options.rounds, options.nodes, options.workers or 1) < 1:
        parser.error("games, rounds, nodes and workers must be at least 1")
    try:
        subject = subject_named(options.subject)
        file, prior = WEIGHTS / f"{subject.name}.bin", subject.untrained
        if options.start:
            prior = weights_for(subject, Path(options.start))
        old = weights_for(subject, file) if file.exists() else prior
        claim_folder(options)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    with ProcessPoolExecutor(options.workers) as pool:
        learned = learn(subject, prior, options, pool)
    write(options.folder / file.name, to_bytes(learned))
    if not options.match:
        return
    new, old = (player(subject, each, options.nodes) for each in (learned, old))
    result = cg.sprt(
        subject.start, new, old, elo0=0, elo1=30, games=options.match, seed=options.seed
    )
    print(result)
    if not result.accepted:
        raise SystemExit(f"That is no clear win, so {file} is not written.")
    write(file, to_bytes(learned))
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
