"""Hub from both sides."""

import io

import pytest

import combgames as cg
from combgames.engines import HubEngine, serve_hub
from combgames.engines.hub import Notation, read_message

START = cg.Checkers("international")
POSITION = "W" + "b" * 20 + "e" * 10 + "w" * 20
KINGS = cg.Checkers("international", "W:WK46,45,44:BK4,6,7")
TWO_WAYS = cg.Checkers("english", "B:W6,7,14,15:B2")  # from 2 to 18, by 9 or by 11


def first_move(state):
    return state.legal_moves()[0]


def answers(commands, start=START, strategy=first_move):
    output = io.StringIO()
    serve_hub(strategy, start, io.StringIO(commands.replace("; ", "\n")), output)
    return output.getvalue().splitlines()


def test_a_message_has_quotes_flags_and_any_spacing():
    line = ' level  infinite a="x = y" b=1 c="" d = 2\r\n'
    assert read_message(line) == (
        "level",
        {"infinite": "", "a": "x = y", "b": "1", "c": "", "d": "2"},
    )


def test_a_capture_is_told_by_the_pieces_that_it_takes():
    notation = Notation(TWO_WAYS.variant)
    assert list(map(notation.write_move, TWO_WAYS.legal_moves())) == ["2x18x6x14", "2x18x7x15"]
    assert str(notation.read_move(TWO_WAYS, "02x18x15x07")) == "2x11x18"
    for text in "2x18", "2x18x6x15", "2x9x18", "2x18x6x99":
        with pytest.raises(cg.IllegalMoveError, match="2x18x6x14 or 2x18x7x15"):
            notation.read_move(TWO_WAYS, text)


@pytest.mark.parametrize("variant", cg.VARIANTS)
def test_positions_and_moves_are_read_as_they_are_written(variant):
    game = cg.play(cg.Checkers(variant), cg.RandomMove(), cg.RandomMove(), seed=1)
    notation = Notation(game.start.variant)
    for state, move in zip(game.states, game.moves, strict=False):
        assert notation.read_position(notation.write_position(state), True).fen() == state.fen()
        assert notation.read_move(state, notation.write_move(move)) == move


def test_an_engine_is_told_the_rules_the_options_and_the_limits(fake):
    options = {"book": False, "path": "my files"}
    with HubEngine(fake("32-28"), seconds=0.5, depth=9, options=options) as engine:
        cg.play(cg.Checkers("international", misere=True), engine, first_move, max_plies=1)
    assert "; ".join(fake.heard()) == (
        "hub; set-param name=variant value=losing; set-param name=book value=false; "
        'set-param name=path value="my files"; init; new-game; ping; '
        f"pos pos={POSITION}; level depth=9; level move-time=0.500000; go think; quit"
    )


def test_an_engine_is_told_the_kings_moves_and_its_clock_before_the_increment(fake):
    with HubEngine(fake("41-46")) as engine:
        engine.choose(KINGS.play("46-41").play("4-9"), clock=cg.Clock((30, 50), increment=2))
    assert fake.heard()[-4:-2] == [
        f'pos pos=WeeeBebb{"e" * 36}wwWeeee moves="46-41 4-9"',
        "level time=28.000000 inc=2.000000",
    ]


@pytest.mark.parametrize(
    ("pv", "line"),
    [
        ("32-28 17-22 28x17x22 12x21x17", "32-28 17-22 28x17 12x21"),
        ("32-28 17-22 1-2 12x21x17", "32-28 17-22"),
        ("31-26 17-21", "32-28 19-23"),
    ],
)
def test_the_score_and_the_legal_part_of_the_line_are_reported(fake, pv, line):
    said = f'info depth=3 nodes=9\nhello\ninfo depth=4 score=-0.25 pv="{pv}"\n'
    with HubEngine(fake(f"raw {said}done move=32-28 ponder=19-23")) as engine:
        decision = engine.decide(START)
    assert (decision.score, decision.depth, decision.nodes) == (-0.25, 4, 9)
    assert " ".join(map(str, decision.line)) == line
    assert "scores it -0.25 for White. Expected next: Black plays" in decision.reason


def test_a_served_search_decides_as_it_does_at_home(ours):
    states = cg.play(cg.Checkers("russian"), cg.RandomMove(), cg.RandomMove(), seed=4).states
    with HubEngine([*ours, "russian"], depth=2) as engine:
        for state in states[:-1]:
            there, here = engine.decide(state), cg.AlphaBeta(depth=2).decide(state)
            assert (there.line, there.depth) == (here.line, here.depth)
            assert there.score == pytest.approx(max(min(here.score, 100), -100), abs=0.05)


def test_the_handshake_and_what_is_unknown():
    said = answers("hub; dance fast; ; set-param name=book value=false; init; ping; quit; ping")
    assert said[0].startswith("id name=first_move version=")
    assert said[1:] == [
        "param name=variant value=normal type=enum values=normal",
        *["wait", "ready", "pong"],
    ]


def test_the_moves_are_played_even_past_a_draw():
    shuffle = " ".join(["46-41 4-9 41-46 9-4"] * 2)
    position = Notation(KINGS.variant).write_position(KINGS)
    assert cg.Record(KINGS, shuffle).outcome().code == "repetition"
    for moves, move in (shuffle, "44-39"), (f"{shuffle} 44-39", "4-9"):
        assert answers(f'pos pos={position} moves="{moves}"; go think')[-1] == f"done move={move}"


@pytest.mark.parametrize(
    "command",
    [
        "pos pos=Wbbb",
        f'pos pos={POSITION} moves="32-28 32-28"',
        f"pos pos=B{'e' * 49}w",
        "set-param name=variant value=frisian",
    ],
)
def test_no_move_is_given_for_a_position_or_rules_that_were_not_understood(command):
    said = answers(f"{command}; go think; set-param name=variant value=normal; pos; go think")
    assert said[0].startswith('error message="')
    assert [line for line in said if line.startswith("done")] == ["done", "done move=31-26"]


@pytest.mark.parametrize(
    ("level", "left"),
    [("time=10 inc=2", 12), ("time=-1 inc=2", 1), ("moves=10 time=50", 5), ("move-time=3", 3)],
)
def test_a_bot_is_told_its_time(level, left):
    told = []

    def bot(state, clock):
        told.append(clock and clock.left(state.turn))
        return first_move(state)

    answers(f"level {level}; level depth=3; go think; level depth=3; go think", strategy=bot)
    assert told == [pytest.approx(left, abs=0.05), None]


@pytest.mark.parametrize(
    "commands",
    ["level infinite; go analyze; ping", "level time=9999; go think; ping; stop; pos"],
)
def test_a_long_search_answers_a_ping_and_ends_with_a_move_when_it_is_stopped(commands):
    said = answers(commands, strategy=cg.AlphaBeta())
    assert "pong" in said[:-1]
    assert said[-1].startswith("done move=3")


def test_a_bot_that_fails_says_why_and_is_done():
    error, done = answers("go think", strategy=lambda state: 'a "move"')
    assert "failed with UnreadableMoveError" in read_message(error)[1]["message"]
    assert done == "done"
