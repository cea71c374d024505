"""GTP from both sides."""

import io

import pytest

import combgames as cg
from combgames.engines import GtpEngine, serve_gtp

BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"


def first_move(state):
    return state.legal_moves()[0]


def answers(commands, start=cg.Hex(3), strategy=first_move):  # noqa: B008
    output = io.StringIO()
    serve_gtp(strategy, start, io.StringIO(commands.replace("; ", "\n")), output)
    assert output.getvalue().endswith("\n\n")
    return [answer.strip() for answer in output.getvalue().split("\n\n")[:-1]]


def random_game(start, seed, plies=None):
    return cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=plies)


def test_an_engine_is_told_only_the_new_moves(fake):
    options = {"param_x book": False, "fast": ""}
    with GtpEngine(fake("B2", "b3"), seconds=1.5, options=options) as engine:
        cg.play(cg.Hex(3), engine, first_move, max_plies=3)
    assert "; ".join(fake.heard()) == (
        "list_commands; boardsize 3; param_x book 0; fast; time_settings 0 2 1; clear_board; "
        "genmove black; play white a1; genmove black; quit"
    )


def test_an_engine_is_told_its_clock(fake):
    with GtpEngine(fake("b2", "b3")) as engine:
        cg.play(cg.Hex(3), engine, first_move, max_plies=3, clock=cg.Clock(60.9, increment=10))
    times = [line for line in fake.heard() if line.startswith("time")]
    assert times == ["time_settings 60 0 0", "time_left black 60 0", "time_left black 70 0"]


def test_an_engines_own_commands_give_exact_limits(fake, monkeypatch):
    monkeypatch.setenv("FAKE_COMMANDS", "param_wolve param_game")
    with GtpEngine(fake("b2"), seconds=0.25, depth=3) as engine:
        engine.choose(cg.Hex(3, swap=True))
    assert fake.heard()[2:5] == [
        "param_game allow_swap 1",
        "param_wolve max_depth 3",
        "param_wolve max_time 0.250000",
    ]


def test_a_limit_that_cannot_be_sent_is_refused(fake):
    with pytest.raises(cg.ArgumentError, match="no known GTP command for a depth"):
        GtpEngine(fake("b2"), depth=3).choose(cg.Hex(3))


@pytest.mark.parametrize("word", ["swap-pieces", "swap-sides", "swap"])
def test_after_a_swap_the_board_is_set_up_again(fake, word):
    with GtpEngine(fake(word, "b2")) as engine:
        game = cg.play(cg.Record(cg.Hex(3, swap=True), "c1"), first_move, engine, max_plies=3)
    assert list(map(str, game.moves)) == ["c1", "swap", "a1", "b2"]
    assert fake.heard()[-5:-2] == ["clear_board", "play white a3", "play black a1"]


def test_a_long_othello_opening_is_played_move_by_move(fake):
    opening = random_game(cg.Othello(), seed=1, plies=40)
    with GtpEngine(fake("resign")) as engine:
        cg.tournament(cg.Othello(), {"fake": engine, "ours": "easy"}, openings=[opening], games=2)
    for log in fake.folder.glob("*.log"):
        played = [line.split()[2] for line in log.read_text().splitlines() if line[:4] == "play"]
        assert played[:40] == list(map(str, opening.moves))


def test_a_game_is_found_for_a_bare_othello_position_and_a_pass_may_be_refused(fake):
    state = cg.Record(cg.Othello(), BLACK_MUST_PASS).play("pass").state
    with GtpEngine(fake("e3")) as engine:
        assert str(engine.choose(state)) == "e3"
    played = [line.split()[2] for line in fake.heard() if line.startswith("play")]
    assert cg.Record(cg.Othello(), played).state == state


def test_an_othello_position_that_no_game_reaches_is_refused(fake):
    state = cg.Othello.from_diagram("X...../....../..OX../..XO../....../.....O")
    with pytest.raises(cg.UnsupportedGameError, match="only by the moves that lead to it"):
        GtpEngine(fake("a1")).choose(state)


@pytest.mark.parametrize(
    ("game", "start"), [("hex", cg.Hex(5, swap=True)), ("othello", cg.Othello(6))]
)
def test_a_served_search_decides_as_it_does_at_home(ours, game, start):
    states = random_game(start, seed=2).states[:-1]
    with GtpEngine([*ours, game], depth=2) as engine:
        for state in [*states, *states[::-5], *random_game(start, seed=3).states[-3:-1]]:
            there, here = engine.decide(state), cg.AlphaBeta(depth=2).decide(state)
            assert (there.line, there.score, there.depth) == (here.line, here.score, here.depth)


def test_lines_are_cleaned_and_numbers_are_echoed():
    commands = "\ufeff# hello; \t; 7\tprotocol_\x07version # why\r; 8 dance; 9; quit; name"
    assert answers(commands) == ["=7 2", "?8 unknown command", "?9 unknown command", "="]


def test_every_required_command_is_known():
    required = "protocol_version name version known_command list_commands quit boardsize"
    required += " clear_board komi play genmove"
    listed, yes, no = answers("list_commands; known_command undo; known_command dance")
    assert set(required.split()) < set(listed.split())
    assert (yes, no) == ("= true", "= false")


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("boardsize 20", "? unacceptable size"),
        ("boardsize 5 6", "? unacceptable size"),
        ("boardsize five", "? syntax error"),
        ("play b", "? syntax error"),
        ("play red a1", "? syntax error"),
        ("play b ???", "? syntax error"),
        ("play b d1", "? illegal move"),
        ("play b swap-pieces", "? illegal move"),
        ("time_settings nan 0 0", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("komi -6.5", "="),
        ("reg_genmove b", "= a1"),
    ],
)
def test_these_leave_the_board_as_it_was(command, answer):
    assert answers(f"{command}; genmove B") == [answer, "= a1"]


def test_what_hexgui_sends_for_a_swap_and_an_undo():
    commands = "boardsize 11 11; clear_board; play black i2; clear_board; play white b9; "
    *_, board = answers(commands + "genmove black; undo; play black k11; showboard")
    wanted = cg.Record(cg.Hex(swap=True), "i2 swap k11").state
    assert board == f"= \n{wanted}"


def test_a_swap_is_written_as_hexgui_reads_it_and_a_lost_game_is_resigned():
    def swapper(state):
        return "swap"

    assert answers("play b b2; genmove w", cg.Hex(3, swap=True), swapper)[1] == "= swap-pieces"
    won = answers("play b a1; play b a2; play b a3; genmove w; final_score")
    assert won[3:] == ["= resign", "= B+"]


@pytest.mark.parametrize("passing", ["", "play b PASS; ", "genmove b; "])
def test_an_othello_pass_may_be_sent_asked_for_or_left_out(passing):
    start = cg.Record(cg.Othello(), BLACK_MUST_PASS).state
    assert answers(passing + "genmove w", start)[-1] == "= e3"
    assert answers("play w e3", cg.Othello()) == ["? illegal move"]


@pytest.mark.parametrize(
    ("commands", "left"),
    [
        ("", None),
        ("time_settings 0 1 0", None),
        ("time_settings 300 0 0", 300),
        ("time_settings 300 0 0; time_left b 20 0; time_left w 99 0", 20),
        ("time_settings 300 0 0; time_left b 20 0; clear_board", 300),
        ("time_settings 0 10 5", 2),
        ("time_settings 60 30 10; time_left b 12 4", 3),
        ("combgames-move_time 0.5", 0.5),
    ],
)
def test_a_bot_is_told_its_time(commands, left):
    told = []

    def bot(state, clock):
        told.append(clock and clock.left(state.turn))
        return first_move(state)

    answers(f"{commands}; genmove b", strategy=bot)
    assert told == [pytest.approx(left, abs=0.05)]


def test_a_search_with_no_end_of_its_own_keeps_to_the_time():
    endless = cg.AlphaBeta(depth=100)
    assert answers("time_left b 1 0; genmove b", cg.Othello(), endless)[1][0] == "="


def test_a_bot_that_prints_or_raises_does_not_break_the_session(capsys):
    def bot(state):
        print("thinking")
        raise KeyError("two\n\nlines")

    serve_gtp(bot, cg.Hex(3), ["genmove b", "name"])
    out, err = capsys.readouterr()
    assert out == "? bot failed with KeyError: 'two\\n\\nlines'\n\n= bot\n\n"
    assert err == "thinking\n"
