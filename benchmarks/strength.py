"""`AlphaBeta` against other engines: `python -m benchmarks.strength english`.

A specialist's match needs its program: `python -m benchmarks.strength scan --program PATH`.
"""

import argparse
import json
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import combgames as cg
from benchmarks import opponents
from benchmarks.common import print_header, print_row
from benchmarks.specialists import MoHex, NTest, Scan
from combgames.arena.statistics import Sample, weigh


class Match(NamedTuple):
    title: str
    start: cg.State
    opponent: Any
    games: int
    seconds: float  # for each of our moves
    opening_plies: int = 4


INTERNATIONAL = "International", cg.Checkers("international")
SPECIALISTS = {
    "scan": Match(*INTERNATIONAL, Scan, 200, 0.05),
    "ntest-8": Match("Othello", cg.Othello(), partial(NTest, depth=8), 200, 0.05, 8),
    "ntest-12": Match("Othello", cg.Othello(), partial(NTest, depth=12), 200, 0.05, 8),
    "mohex": Match("Hex 11x11", cg.Hex(), MoHex, 100, 0.2, 2),
}
LIBRARIES = {
    "english": Match("English", cg.Checkers("english"), opponents.SpielCheckers, 100, 0.05),
    "15x15": Match("15x15, k=5", cg.TicTacToe(15, k=5), opponents.SpielGomoku, 100, 0.05),
    "py-draughts": Match(*INTERNATIONAL, opponents.Turbo, 100, 0.05),
    "dame": Match(*INTERNATIONAL, opponents.Dame, 100, 0.05),
    "connect-four": Match("Connect Four", cg.ConnectFour(), opponents.SpielConnectFour, 50, 0.02),
    "othello": Match("Othello", cg.Othello(), opponents.SpielOthello, 50, 0.02),
    "hex": Match("Hex 11x11", cg.Hex(), opponents.SpielHex, 50, 0.02),
}
MATCHES = SPECIALISTS | LIBRARIES


def play_game(opening, side, seconds, theirs):
    """Our points, and each side's CPU seconds and moves, without the moves that were forced."""
    ours, spent = cg.AlphaBeta(seconds=seconds), Counter()
    for move in opening.moves:
        theirs.observe(move)
    state = opening.state
    while not state.is_terminal():
        who, player = ("our", ours) if state.turn is side else ("their", theirs)
        clock = getattr(player, "cpu_seconds", time.process_time)
        began = clock()
        move = player.choose(state)
        if isinstance(move, cg.Player):  # An engine has named the winner.
            return {"points": float(move is side), **spent}
        if move is None:
            return {"points": 0.5, **spent}
        if len(state.legal_moves()) > 1:
            spent.update({f"{who} seconds": clock() - began, f"{who} moves": 1})
        theirs.observe(move)
        state = state.play(move)
    winner = state.outcome().winner
    return {"points": 0.5 if winner is None else float(winner is side), **spent}


def play_match(match, theirs, seed, log):
    """A pair of games for each opening. Those in the log are not played again."""
    pairs = list(map(json.loads, log.read_text().splitlines())) if log and log.exists() else []
    openings = cg.openings(match.start, match.games // 2, match.opening_plies, seed=seed)
    for opening in openings[len(pairs) :]:
        pairs.append([])
        for side in cg.Player:
            theirs.new_game(seed + len(pairs))
            pairs[-1].append(play_game(opening, side, match.seconds, theirs))
        if log:
            with log.open("a") as file:
                print(json.dumps(pairs[-1]), file=file)
    return pairs


def report(match, opponent, pairs):
    games = [game for pair in pairs for game in pair]
    results = Counter(game["points"] for game in games)
    evidence = weigh([[Sample((a["points"] + b["points"]) / 2, games=2) for a, b in pairs]])
    total = sum(map(Counter, games), Counter())
    ours, theirs = (1000 * total[f"{w} seconds"] / total[f"{w} moves"] for w in ("our", "their"))
    print_row(
        match.title,
        opponent,
        f"{results[1]} / {results[0.5]} / {results[0]}",
        f"{evidence.score:.1%}",
        "{:.0%} to {:.0%}".format(*evidence.interval()),
        f"{ours:.0f} / {theirs:.0f}",
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("match", choices=MATCHES)
    parser.add_argument("--program", type=Path, help="the specialist's, beside its own files")
    parser.add_argument("--games", type=int, help="by default, each match has its own number")
    parser.add_argument("--seconds", type=float, help="for each move; likewise")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    parser.add_argument("--log", type=Path, help="a file in which to save the match, and resume it")
    options = parser.parse_args()
    match = MATCHES[options.match]
    match = match._replace(
        games=options.games or match.games, seconds=options.seconds or match.seconds
    )
    if options.match in LIBRARIES:
        theirs = match.opponent(match.seconds)
    elif options.program:
        theirs = match.opponent(options.program.absolute(), match.seconds)
    else:
        parser.error(f"{options.match} needs --program")
    pairs = play_match(match, theirs, options.seed, options.log)
    columns = ">Won / drawn / lost", ">Score", ">95% interval", ">CPU ms a move, ours / theirs"
    print_header("Game", "Opponent", *columns)
    report(match, theirs.name, pairs)


if __name__ == "__main__":
    main()
