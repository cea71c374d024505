"""What holds for an outside engine in either protocol: failures, processes and arguments."""

import copy
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import combgames as cg
from combgames.engines import EngineError, GtpEngine, HubEngine
from combgames.engines.connection import Connection

HEX, DRAUGHTS = cg.Hex(3), cg.Checkers("international")
ONE_TO_WIN = cg.Hex.from_diagram("XO./XO./...")  # by a3
FAULTS = [
    (GtpEngine, "hang", "gave no answer in 1 s"),
    (GtpEngine, "crash", "crashed (exit status 3), saying 'out of memory'"),
    (GtpEngine, "rubbish", r"answered 'genmove black' with '\x1b[31mlorem', which is not GTP"),
    (GtpEngine, "banana", "answered 'banana', which is no move"),
    (GtpEngine, "d1", "played 'd1', which is illegal: there is no such cell"),
    (GtpEngine, "raw ? busy\n", "refused 'genmove black', saying 'busy'"),
    (GtpEngine, "Resign", "resigned"),
    (HubEngine, "chatter", "gave no answer in 1 s, after printing 'info depth=1'"),
    (HubEngine, "crash", "crashed (exit status 3)"),
    (HubEngine, "rubbish", "kept printing lines such as"),
    (HubEngine, "32-23", "played '32-23', which is illegal: the move must be 31-26,"),
    (HubEngine, "32x28", "played '32x28', which is illegal"),
    (HubEngine, "raw done", "answered '', which is no move"),
    (HubEngine, 'raw error message="bad position"', "reported the error 'bad position'"),
]


@pytest.mark.parametrize(("kind", "fault", "cause"), FAULTS)
def test_a_fault_loses_one_game_and_leaves_no_process(fake, kind, fault, cause):
    start, move = (HEX, "b2") if kind is GtpEngine else (DRAUGHTS, "32-28")
    timeout = 1 if fault in ("hang", "chatter") else 60
    with kind(fake(fault, move), timeout=timeout) as engine:
        outcome = cg.play(start, engine, cg.RandomMove()).outcome()
        assert outcome.winner is cg.Player.SECOND
        assert cause in outcome.reason
        assert fake.pids()
        assert not fake.living()
        assert cg.play(start, engine, cg.RandomMove(), max_plies=1).to_text() == move


def test_a_tournament_keeps_one_process_until_it_fails(fake):
    players = {"fake": GtpEngine(fake("a3", "crash", "a3")), "ours": "hard"}
    games = cg.tournament(ONE_TO_WIN, players, games=8).games[::2]
    assert [game.winner for game in games] == ["fake", "ours", "fake", "fake"]
    assert games[1].reason.startswith("fake crashed")
    assert len(fake.pids()) == 2


def test_a_process_that_dies_between_games_loses_neither(fake):
    with GtpEngine(fake("a3")) as engine:
        won = cg.play(ONE_TO_WIN, engine, "easy")
        os.kill(*fake.pids(), signal.SIGKILL)
        assert cg.play(ONE_TO_WIN, engine, "easy") == won


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_tournament_on_an_executor_leaves_no_process(fake, pool):
    with pool(2) as executor:
        players = {"fake": GtpEngine(fake("a3")), "ours": "hard"}
        games = cg.tournament(ONE_TO_WIN, players, games=6, executor=executor).games
        assert {game.ending for game in games} == {"finished"}
        assert not fake.living()


def test_copies_that_play_at_once_have_a_process_each(fake):
    with GtpEngine(fake("b2")) as engine:
        one, other = copy.deepcopy(engine), copy.deepcopy(engine)
        assert one.choose(HEX) == other.choose(HEX)
        one.close()
        other.choose(HEX)
        assert len(fake.pids()) == 2


def test_an_engine_that_is_dropped_is_ended(fake):
    engine = pickle.loads(pickle.dumps(GtpEngine(fake("b2"))))
    assert str(engine.choose(HEX)) == "b2"
    del engine
    assert not fake.living()


def test_ctrl_c_ends_a_search_whose_answer_would_come_out_of_turn(fake, monkeypatch):
    def interrupt(connection):
        raise KeyboardInterrupt

    with GtpEngine(fake("b2")) as engine:
        engine.choose(HEX)
        monkeypatch.setattr(Connection, "read", interrupt)
        with pytest.raises(KeyboardInterrupt):
            engine.choose(HEX)
        assert not fake.living()


def test_an_engine_that_hangs_on_a_clock_loses_on_time(fake):
    with HubEngine(fake("hang")) as engine:
        outcome = cg.play(DRAUGHTS, engine, "easy", clock=cg.Clock(0.2)).outcome()
    assert (outcome.winner, outcome.code) == (cg.Player.SECOND, "time")


def test_an_engine_that_cannot_start_loses_when_its_turn_comes():
    engine = GtpEngine([sys.executable, "-IS", "-c", "raise SystemExit('no weights')"])
    game = cg.play(HEX, cg.RandomMove(), engine)
    assert (game.plies, game.outcome().winner) == (1, cg.Player.FIRST)
    with pytest.raises(EngineError, match="saying 'no weights'"):
        engine.decide(HEX)


def test_a_notebook_board_shows_the_forfeit_and_can_go_back(fake):
    with GtpEngine(fake("crash", "b2")) as engine:
        board = cg.NotebookBoard(HEX, engine, side=cg.Player.SECOND)
        assert board.record.describe().startswith("White wins: Black crashed")
        board.record = board.record.undo()
        assert board.record.to_text() == "b2"


def test_no_shell_reads_the_command(fake):
    with GtpEngine(fake("$(echo b2)")) as engine, pytest.raises(EngineError, match="echo b2"):
        engine.choose(HEX)


def test_a_relative_program_is_found_and_run_in_its_folder(tmp_path):
    (tmp_path / "run").write_text(f"#!{sys.executable}\nimport os\nexit(os.listdir()[0])")
    (tmp_path / "run").chmod(0o755)
    with pytest.raises(EngineError, match="saying 'run'"):
        GtpEngine(["./run"], folder=tmp_path).choose(HEX)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"command": "scan hub"}, "must be a list"),
        ({"command": []}, "must be a list"),
        ({"command": [sys.executable, 3]}, "must be a list"),
        ({"command": ["no-such-engine"]}, "'no-such-engine' on the PATH"),
        ({"seconds": 0}, "seconds must be"),
        ({"depth": 1.5}, "depth must be"),
        ({"folder": "no-such-folder"}, "folder must be"),
        ({"options": ["book"]}, "must be a dict"),
        ({"options": {"book": None}}, "needs a name, and text"),
        ({"options": {"book": "1\nquit"}}, "cannot be sent"),
        ({"options": {"book": '"#'}}, "cannot be sent"),
    ],
)
@pytest.mark.parametrize("kind", [GtpEngine, HubEngine])
def test_a_bad_argument_is_refused_at_once(kind, arguments, words):
    with pytest.raises(cg.ArgumentError, match=words):
        kind(**{"command": [sys.executable]} | arguments)


@pytest.mark.parametrize(("kind", "start"), [(GtpEngine, HEX), (HubEngine, DRAUGHTS)])
def test_a_bad_option_stops_a_tournament_rather_than_losing_it(fake, kind, start):
    players = {"fake": kind(fake(), options={"nonsense": 1}), "ours": "easy"}
    with pytest.raises(cg.ArgumentError, match="nonsense"):
        cg.tournament(start, players)


@pytest.mark.parametrize(
    ("kind", "start"),
    [(GtpEngine, DRAUGHTS), (GtpEngine, cg.Hex(4)), (HubEngine, HEX), (HubEngine, cg.Checkers())],
)
def test_a_game_that_it_does_not_play_is_refused(fake, kind, start):
    with pytest.raises(cg.UnsupportedGameError):
        cg.play(start, kind(fake()), "easy")


def test_importing_the_library_loads_none_of_this():
    program = "import sys, combgames as cg; cg.play, cg.Hex; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "combgames.arena.play" in loaded
    assert not {"combgames.engines", "combgames.arena.child", "subprocess"} & set(loaded)
