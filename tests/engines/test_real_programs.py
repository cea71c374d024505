"""Real programs on the other side: GRhino as a GTP engine, and pydraughts as a Hub client."""

import json
import os
import shutil
import subprocess

import pytest

import combgames as cg
from combgames.engines import GtpEngine

pytestmark = pytest.mark.peer

CLIENT = """
import json, random, sys, threading
import draughts
from draughts.engine import HubEngine, Limit

variant, *command = sys.argv[1:]
engine, board, rng = HubEngine(command), draughts.Board(variant), random.Random(1)
try:
    engine.configure({"variant": sorted(engine.variants)[0], "book": False})
    engine.init()
    engine.ping()
    limits = [Limit(depth=2), Limit(movetime=0.02), Limit(time=0.5, inc=0.01), Limit(nodes=200)]
    scores = []
    while not board.is_over() and len(scores) < 100:
        result = engine.play(board, limits[len(scores) % 4], ponder=len(scores) == 5)
        scores.append(result.info["score"])
        board.push(result.move)
        if not board.is_over():
            board.push(rng.choice(board.legal_moves()))
    threading.Timer(0.2, engine.stop).start()
    engine.play(draughts.Board(variant), Limit(movetime=1000), ponder=False)
    engine.quit()
    engine.p.communicate(timeout=20)
finally:
    if engine.p.poll() is None:
        engine.kill_process()
json.dump([board.is_over(), len(board.move_stack), scores[-1], engine.p.returncode], sys.stdout)
"""


@pytest.fixture
def rhino():
    program = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")
    assert program, "install Debian's grhino"
    return [program, "--book=0", "--end=4", "--win=4"]


def test_grhino_beats_random_play_from_long_openings(rhino):
    players = {"rhino": GtpEngine(rhino, depth=2), "random": cg.RandomMove()}
    result = cg.tournament(
        cg.Othello(), players, games=20, opening_plies=20, seed=1, clock=cg.Clock(60)
    )
    assert {game.ending for game in result.games} == {"finished"}
    assert sum(game.winner == "rhino" for game in result.games) >= 16


def test_grhino_passes_and_is_passed_to(rhino):
    players = {"rhino": GtpEngine(rhino, depth=1), "random": cg.RandomMove()}
    result = cg.tournament(cg.Othello(), players, openings=["d3c3b3b2f5a3a1c1"], seed=1)
    assert [(str(game.moves[8]), game.ending) for game in result.games] == [
        ("pass", "finished")
    ] * 2


@pytest.mark.parametrize("seed", range(4))
def test_grhino_solves_an_ending_that_it_is_given_with_no_moves(rhino, seed):
    game = cg.play(cg.Othello(), cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=52)
    with GtpEngine([rhino[0], "--end=12", "--win=12"], seconds=1) as engine:
        outcome = cg.play(game.state, engine, engine).outcome()
    best = cg.play(game.state, cg.Perfect(), cg.Perfect()).outcome()
    assert (outcome.winner, outcome.margin) == (best.winner, best.margin)


def test_grhino_refuses_another_size_and_another_game(rhino):
    for start in cg.Othello(6), cg.Hex(8):
        with pytest.raises(cg.UnsupportedGameError, match="does not play"):
            GtpEngine(rhino).choose(start)


@pytest.mark.parametrize("variant", ["international", "russian", "brazilian", "english", "italian"])
def test_pydraughts_loses_a_game_to_our_engine(ours, variant):
    python = os.environ.get("PYDRAUGHTS_PYTHON")
    assert python, "set PYDRAUGHTS_PYTHON to a Python that has pydraughts installed"
    # pydraughts follows links in a program's path, which would lead out of a virtual environment.
    command = ["/usr/bin/env", *ours, variant]
    name = variant.replace("international", "standard")
    run = subprocess.run(
        [python, "-I", "-c", CLIENT, name, *command], capture_output=True, text=True, timeout=120
    )
    assert (run.returncode, run.stderr) == (0, "")
    is_over, plies, last_score, status = json.loads(run.stdout)
    assert (is_over, plies % 2, last_score, status) == (True, 1, {"win": 1}, 0)
