import re
import signal
import subprocess
import sys

import pytest

import combgames as cg
from examples import console

TWO_PEOPLE = ["another", "Ann", "Bob", "1"]


@pytest.fixture
def session(monkeypatch, capsys, tmp_path):
    """Type some answers, and return all that appeared. Every answer must be asked for."""
    monkeypatch.chdir(tmp_path)

    def run(*answers):
        waiting = list(answers)

        def typed(prompt):
            if not waiting:
                raise EOFError
            print(prompt + waiting[0])
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", typed)
        console.main()
        assert not waiting
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("setup", "start"),
    [
        (["1", ""], cg.Subtraction.matches()),
        (["nim", "8, 13, 7", "yes"], cg.Nim([8, 13, 7], misere=True)),
        (["tic", "4x5 3"], cg.TicTacToe(4, 5, k=3)),
        (["connect", "5x6"], cg.ConnectFour(5, 6)),
        (["othello", "6"], cg.Othello(6)),
        (["hex", "5", "yes"], cg.Hex(5, swap=True)),
        (["mini", "y", "n", "y"], cg.MiniCheckers(True, False, 1)),
        (["checkers", "russian"], cg.Checkers("russian")),
        (["checkers", "spanish"], cg.Checkers("spanish")),
        (["checkers", "giveaway", "italian"], cg.Checkers("italian", misere=True)),
        (["sub", "20", "", "2 3"], cg.Subtraction(20, [2, 3])),
        (["octal", "0.07", "9 6"], cg.Octal("0.07", [9, 6])),
        (["sum", "", ""], cg.Sum(cg.Nim([3, 5]), cg.Octal("0.77", [7]))),
        (["dom", "3x4"], cg.Domineering(3, 4)),
        (["hack", "brb, GG"], cg.Hackenbush("BRB", "GG")),
        (["kalah", "4 3"], cg.Kalah(4, 3)),
        (["toads", "TT..FF"], cg.ToadsAndFrogs("TT..FF")),
        (
            ["partizan", "2", "RB", "T.F"],
            cg.Sum(cg.Domineering(2), cg.Hackenbush("RB"), cg.ToadsAndFrogs("T.F")),
        ),
    ],
    ids=lambda value: type(value).__name__,
)
def test_two_people_play_each_game_to_its_end(session, setup, start):
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1)
    output = session(*setup, *TWO_PEOPLE, *map(str, record.moves), "no")
    assert "Sorry" not in output
    assert all(f"\n{state}\n" in output for state in record.states)
    outcome = record.outcome()
    assert f"{['Ann', 'Bob'][outcome.winner.value]} won: {outcome.reason}." in output


@pytest.mark.parametrize(
    "start",
    [
        cg.Subtraction(30),
        cg.Nim([2, 3]),
        cg.TicTacToe(),
        cg.MiniCheckers(),
        cg.Checkers("english", "B:W21,22:B1,2"),
    ],
    ids=lambda start: type(start).__name__,
)
def test_each_classic_strategy_plays_its_game(start, monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "yes")
    for strategy in console.CLASSICS[type(start)].values():
        console.play(cg.Record(start), dict.fromkeys(cg.Player, console.Seat("It", strategy)))
        assert re.search("It won|Drawn", capsys.readouterr().out)


@pytest.mark.parametrize("opponent", ["expert", "perfect"])
def test_the_computer_starts_and_wins(session, opponent):
    output = session("matches", "13", opponent, "", "computer", "4", "1", "n")
    assert re.findall(r"Computer plays (\d+)", output) == ["1", "7"]
    assert "Computer won" in output


@pytest.mark.parametrize("level", cg.LEVELS)
def test_a_person_beats_each_level_from_a_won_position(session, level):
    output = session("matches", "5", level, "Ann", "", "moves", "4", "no")
    assert "1, 2, 3, 4, 5\n" in output
    assert "Computer plays 1." in output
    assert "Ann won" in output


@pytest.mark.parametrize(("typed", "number"), [("7", 7), ("Level 3", 3), ("10", 10), ("easy", 2)])
def test_a_level_is_chosen_by_its_number_or_its_name(monkeypatch, typed, number):
    answers = iter([typed, "", ""])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert console.take_seats(cg.TicTacToe())[cg.Player.SECOND].strategy == cg.level(number)


def test_a_draw_and_another_game(session):
    draw = ["1 1", "2 2", "3 3", "1 2", "3 2", "3 1", "1 3", "2 3", "2 1"]
    output = session("3", "", *TWO_PEOPLE, *draw, "yes", "nim", "1", "", *TWO_PEOPLE, "1 1", "no")
    assert "Drawn: the board is full." in output
    assert "Ann won" in output


def test_bad_answers_are_asked_for_again(session):
    setup = ["99", "m", "nim", "seven", "1,000", "-1", "7 7", "maybe", "no"]
    output = session(*setup, *TWO_PEOPLE, "1 8", "what", "undo", "", "menu", "quit")
    assert output.count("Sorry") == 9
    assert "Sorry: heap 1 has only 7" in output
    assert output.count("Choose a game") == 2


def test_hint_and_undo_against_the_computer(session):
    output = session("nim", "3 5", "", "perfect", "", "", "hint", "1 1", "undo", "save", "quit")
    assert "Try 2 2." in output
    saved = console.load("")
    assert (saved.plies, list(map(str, saved.undone))) == (0, ["1 1", "2 3"])


def test_save_and_load(session, tmp_path):
    session("tic", "", *TWO_PEOPLE, "2 2", 'save "my game.json"', "1 1", "save my game.json", "no")
    (tmp_path / "cut.json").write_text((tmp_path / "my game.json").read_text()[:50])
    loading = ["load", "missing.json", "cut.json", "my game.json", *TWO_PEOPLE]
    output = session(*loading, "2 2", "save no/such/folder", "load cut.json", "1 1", "quit")
    assert output.count("Sorry") == 5
    assert "cut off" in output
    assert "Sorry: that cell is taken" in output
    assert "Bob (X), your move" in output


def test_loading_another_game_in_the_middle_of_one(session, tmp_path):
    (tmp_path / "game.json").write_text(cg.to_json(cg.Subtraction(3)))
    assert "Ann won" in session("nim", "", "", "perfect", "", "", "load", *TWO_PEOPLE, "3", "no")


def press_ctrl_c(process):
    process.send_signal(signal.SIGINT)
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:  # Python misses one that lands just as input() begins.
        process.send_signal(signal.SIGINT)
        process.wait(30)


@pytest.mark.parametrize("stop", ["end of input", "Ctrl-C"])
def test_it_exits_cleanly(root, stop):
    if stop == "Ctrl-C" and sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    # A shell that runs the tests in the background makes its children ignore Ctrl-C.
    program = (
        "import runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    command = [sys.executable, "-u", "-c", program, root / "examples" / "console.py"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdout.readline()
        if stop == "Ctrl-C":
            press_ctrl_c(process)
        output, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (0, "")
    assert output.endswith("Goodbye.\n")
