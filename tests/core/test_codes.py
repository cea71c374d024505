"""The codes of errors and outcomes: in the source, in the manual, in play and in Russian."""

import ast
import copy
import json
import pickle
import random
import re
import runpy
from functools import cache
from pathlib import Path

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames import rl
from combgames.games.built_in import built_in_games
from combgames.games.checkers.clocks import LIMITS
from examples import russian
from examples.chomp import Chomp
from tests.starts import SAMPLES

FIRST, SECOND = cg.Player
ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
ERRORS, OUTCOMES = (
    {
        code: set(re.findall(r"\{(\w+)\}", sentence))
        for code, sentence in re.findall(r"^(\w+): (.*)", part, re.MULTILINE)
    }
    for part in PAGE.split("\n## Outcomes\n")
)
ENORMOUS = 10**5000


def makers():
    """Each call in the library that makes an outcome or a move's error, with its arguments."""
    names = {"Outcome", "Limit", "illegal", "GameOverError"}
    for path in (ROOT / "src").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if not re.search(r"(Outcome|Limit|illegal|MoveError|GameOverError)\(", text):
            continue
        for node in ast.walk(ast.parse(text)):
            name = ast.unparse(node.func).split(".")[-1] if isinstance(node, ast.Call) else ""
            if name in names or name.endswith("MoveError"):
                yield f"{path.name}:{node.lineno}", name, {k.arg: k.value for k in node.keywords}


def test_the_source_the_manual_the_translation_and_the_record_have_the_same_codes():
    errors, outcomes = set(), {cg.Outcome(None).code}
    for place, name, given in makers():
        if name == "StrategyMoveError":  # It takes the code of its cause.
            continue
        found = outcomes if name in ("Outcome", "Limit") else errors
        if "code" not in given:
            assert name in ("UnreadableMoveError", "AmbiguousMoveError"), f"{place} has no code"
            assert "values" in given, f"{place} has no values"
            found.add(getattr(cg, name)().code)
            continue
        code = given["code"]
        assert not isinstance(code, ast.JoinedStr | ast.BinOp), f"{place}: write the code out"
        choices = [code.body, code.orelse] if isinstance(code, ast.IfExp) else [code]
        found |= {choice.value for choice in choices if isinstance(choice, ast.Constant)}
    assert errors == set(ERRORS) == set(russian.ERRORS)
    assert outcomes == set(OUTCOMES) == set(russian.OUTCOMES)
    assert not errors & outcomes
    # Frontends depend on these lines. Add to them, but never change or remove one.
    recorded = Path(__file__).with_name("codes.txt").read_text(encoding="utf-8").splitlines()
    assert {code: set(names) for code, *names in map(str.split, recorded)} == ERRORS | OUTCOMES


def refusal(action, *arguments, **options):
    with pytest.raises(cg.MoveError) as caught:
        action(*arguments, **options)
    return caught.value


def wrong_moves(state, seen, rng):
    """Junk, moves from other positions, and legal moves with one thing changed."""
    yield from rng.sample(
        ["", "?", "pass", "swap", "1" * 1001, "9" * 900, None, 1.5, [ENORMOUS], np.int64(99)], 3
    )
    yield from (ENORMOUS, rng.choice(seen), state.format_move(rng.choice(seen)))
    for move in rng.choices(seen[-3:], k=6):
        text = state.format_move(move)
        place = rng.choice(list(re.finditer(r"\d+|[a-z]", text)))
        other = rng.choice("abcdefgz") if place[0].isalpha() else rng.choice([*range(12), 18, 60])
        yield f"{text[: place.start()]}{other}{text[place.end() :]}"
    move = seen[-1]
    if attrs.has(type(move)):
        for name, value in attrs.asdict(move, recurse=False).items():
            if type(value) is int:
                odd = rng.choice([ENORMOUS, -ENORMOUS, np.int64(77), np.uint8(0), value + 1])
                yield attrs.evolve(move, **{name: odd})


@cache
def fuzzed(game):
    """The errors and outcomes of random games, with wrong moves and clicks along the way."""
    rng, events = random.Random(1), []
    for state in SAMPLES[game]:
        seen, plies = [], 0
        while not state.is_terminal():
            seen.append(rng.choice(state.legal_moves()))
            if plies < 4 or plies % 12 == 0:
                for move in wrong_moves(state, seen, rng):
                    try:
                        state.play(move)
                    except cg.MoveError as error:
                        events.append(error)
                clicks = [ENORMOUS, "nowhere", *state.format_move(rng.choice(seen)).split("-")]
                events += filter(None, map(cg.MoveEntry(state).why_not, clicks))
            state, plies = state.play(seen[-1]), plies + 1
        events += [state.outcome(), refusal(state.play, "1")]
    return events


BUSH, STRIP = cg.Hackenbush("BR"), cg.ToadsAndFrogs("TTF.F")
FREE = cg.Variant(forced_capture=False)
RARE_ERRORS = {
    "too_long": (cg.Nim([1]), "1" * 1001),
    "ambiguous": (cg.Checkers("russian", "W:WKc3,Kc5:Bh2"), "cd4"),
    "illegal": (Chomp((2, 2)), ENORMOUS),
    "no_such_row": (cg.Domineering(2), "3 1"),
    "no_such_column": (cg.ConnectFour(), "8"),
    "column_full": (cg.Record(cg.ConnectFour(), ["1"] * 6).state, "1"),
    "must_pass": (cg.Record(cg.Othello(4), ["b1", "c1", "d3", "a1"]).state, "d4"),
    "cannot_pass": (cg.Othello(), "pass"),
    "opponents_pit": (cg.Kalah(), "North 1"),
    "empty_pit": (cg.Kalah().play(3), "3"),
    "no_passing": (cg.Hex(3), "pass"),
    "cannot_swap": (cg.Hex(3, swap=True), "swap"),
    "no_swap_rule": (cg.Hex(3), "swap"),
    "whole_heap_only": (cg.Octal("0.17", [3]), "1 1"),
    "must_leave": (cg.Octal("0.4", [5]), "1 1"),
    "cannot_split": (cg.Octal("0.77", [5]), cg.OctalMove(0, 1, ENORMOUS)),
    "name_smaller_part": (cg.Octal("0.77", [5]), cg.OctalMove(0, 1, 3)),
    "part_finished": (cg.Sum(cg.Nim([0]), cg.Nim([1])), "1: 1 1"),
    "not_an_option": (cg.ValueGame("{4|1}"), "1"),
    "no_move_in_part": (cg.Sum(BUSH, cg.Hackenbush("R")), "2: 1"),
    "not_a_domino": (cg.Domineering(2), "1 1 2 2"),
    "wrong_direction": (cg.Domineering(2), "1 1 1 2"),
    "domino_over_edge": (cg.Domineering(2), "2 1"),
    "wrong_colour": (BUSH, "2"),
    "animal_blocked": (STRIP, "1"),
    "several_moves": (cg.Checkers("english"), "11-15 23-19"),
    "dark_square": (cg.Checkers("spanish"), "a3-b4"),
    "no_piece_on_file": (cg.Checkers("russian", "W:Wa1:Bh8"), "gf4"),
    "must_capture": (cg.Checkers("russian", "W:Wc3,g3:Bd4"), "g3-h4"),
    "fault_and_must_capture": (cg.Checkers("russian", "W:Wc3,g3:Bd4"), "c3-b2"),
    "capture_unfinished": (cg.Checkers("pool", "W:W9:B6,7"), "9x2"),
    "king_must_go_on": (cg.Checkers("czech", "W:WKa1:Bc3,f4"), "a1xd4"),
    "capture_most_pieces": (cg.Checkers("italian", "W:WK21,31:B10,18,27"), "21x14x5"),
    "capture_most_kings": (cg.Checkers("italian", "W:WK23:B19,K28"), "23x14"),
    "capture_with_king": (cg.Checkers("italian", "W:WK23,31:B19,26,27"), "31x22"),
    "capture_kings_early": (cg.Checkers("italian", "W:WK30:B10,12,18,K20,K26,27"), "30x23"),
    "takes_other_pieces": (
        cg.Checkers("russian", "W:WKa1:Bc3"),
        cg.Checkers("russian", "W:WKa1:Bb2").parse_move("a1:d4"),
    ),
    "backward_step": (cg.Checkers("russian", "W:Wc3:Bh8"), "c3-b2"),
    "backward_capture": (cg.Checkers("english", "W:Wc3:Bb2"), "c3xa1"),
    "man_too_far": (cg.Checkers("russian"), "c3-e5"),
    "king_too_far": (cg.Checkers("english", "W:WKa1:Bh8"), "a1-d4"),
    "single_jump": (cg.MiniCheckers().play("b2-c3").play("e5-d4"), "c3xe5xc3"),
    "jumps_own_piece": (cg.Checkers("russian"), "b2-d4"),
    "jumps_two_pieces": (cg.Checkers("russian", "W:WKa1:Bc3,d4"), "a1:e5"),
    "jumped_twice": (cg.Checkers(FREE, "W:WKa1:Bb2"), "a1xc3xa1"),
    "man_captures_king": (cg.Checkers("italian", "W:W30:BK26"), "30x21"),
    "nothing_to_capture": (cg.Checkers("russian"), "c3-d4-e5"),
}
CLOCKS = {
    "king_against_two": ("international", "W:WK47,48:BK1"),
    "king_against_three": ("international", "W:WK47,48,49:BK1"),
    "king_on_long_diagonal": ("russian", "W:WKc1,Ke1,h2:BKh8"),
    "king_against_three_kings": ("russian", "W:WKc1,Ke1,Kg1:BKb8"),
    "four_or_five_pieces": ("russian", "W:WKc1,e1:BKb8,d8"),
    "six_or_seven_pieces": ("russian", "W:WKc1,e1,g1:BKb8,d8,f8"),
    "three_kings_on_diagonal": ("spanish", "W:WK1,K2,K3:BK25"),
    "three_kings_against_one": ("pool", "B:WK32:BK2,K3,K4"),
}


def run_out(limit):
    """The draw in a saved game whose count of moves has reached this limit."""
    state = cg.Checkers(*CLOCKS[limit.code])
    saved = cg.to_dict(state)
    counts = {limit.code: limit.plies}
    saved["state"]["history"] = {"fen": state.fen(), "endgame_plies": counts, "king_moves": []}
    return cg.from_dict(saved).outcome()


@cache
def rare():
    """The errors and outcomes that random play may miss."""
    events = [refusal(state.play, move) for state, move in RARE_ERRORS.values()]
    events += map(run_out, LIMITS)
    forfeited = rl.aec_env(cg.TicTacToe().play("1 1"))
    forfeited.step(np.int64(0))
    return [
        *events,
        refusal(cg.MoveEntry(cg.TicTacToe(), ["1 1"]).click, "1 2"),
        cg.MoveEntry(cg.Checkers("english")).why_not("1"),
        refusal(rl.encoding(cg.TicTacToe()).move, cg.TicTacToe().play("1 1"), np.int64(0)),
        forfeited.record.outcome(),
        refusal(rl.gym_env(cg.TicTacToe(), "easy").unwrapped.step, 0),
        cg.Outcome(None),
        cg.play(cg.TicTacToe(), "easy", "easy", clock=cg.Clock(1e-9)).outcome(),
        cg.tournament(cg.TicTacToe(), dict.fromkeys("ab", repr), games=1).records[0].outcome(),
        cg.play(cg.MiniCheckers(), cg.RandomMove(), cg.RandomMove(), seed=0).outcome(),
        cg.play(cg.MiniCheckers(goal_rows=1), cg.RandomMove(), cg.RandomMove(), seed=0).outcome(),
        cg.Record(
            cg.Checkers("english", "B:WK32:BK1"), ["1-5", "32-28", "5-1", "28-32"] * 2
        ).outcome(),
        cg.Checkers(cg.Variant(king_move_limit=1), "W:WK32:BK1").play("32-28").outcome(),
        cg.parse_pdn("1. 11-15 1-0", "english")[0].outcome(),
        cg.parse_sgf("(;GM[11];B[resign])")[0].outcome(),
        cg.Subtraction(1, [2], misere=True).outcome(),
        cg.Nim([1], misere=True).play("1 1").outcome(),
        cg.TicTacToe.from_diagram("XOX/XOO/OXX").outcome(),
        cg.Othello.from_diagram("BBBB/BBBB/WWWW/WWWW").outcome(),
        cg.Kalah(1, 1).play(1).outcome(),
        cg.Record(cg.Hex(2), ["a1", "a2", "b2", "b1"]).outcome(),
        cg.Record(cg.Hex(2), ["a1", "b1", "a2"]).outcome(),
    ]


def assert_documented(code, values):
    assert set(values) == (ERRORS | OUTCOMES)[code], code
    for value in values.values():
        if isinstance(value, dict):
            assert_documented(**value)


def assert_sound(event):
    code, values = event.code, event.values
    assert code in (OUTCOMES if isinstance(event, cg.Outcome) else ERRORS)
    assert_documented(code, values)
    # The reprs differ for a tuple or for one of NumPy's scalars.
    assert repr(json.loads(json.dumps(values, allow_nan=False))) == repr(values)
    assert not re.search(r"[a-z]{2} [a-z]{2}", str(values)), values
    for twin in (pickle.loads(pickle.dumps(event)), copy.copy(event)):
        assert (twin.code, twin.values, str(twin)) == (code, values, str(event))
    # What was typed or clicked is quoted as it came. Apart from that, Latin letters are squares.
    quoted = {name: "…" for name in ("text", "move", "target", "targets") if name in values}
    sentence = russian.sentence(code, values | quoted)
    assert not re.search(
        r"[{}|]|[A-Za-z]{2}|  | $", re.sub(r"pass|swap|reset|(?<=\d)x", "…", sentence)
    ), sentence
    assert re.search("[а-я]{3}", russian.translate(event))


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.__name__)
def test_wrong_moves_and_endings_have_the_documented_values_and_translate(game):
    events = fuzzed(game)
    assert len({event.code for event in events}) >= 6
    for event in events:
        assert_sound(event)
        assert event.code != "over"
        assert event.code != "illegal" or issubclass(game, cg.GridGame)  # as in a user's game


def test_so_do_the_rare_ones_and_between_them_they_reach_every_code():
    assert [event.code for event in rare()[: len(RARE_ERRORS)]] == list(RARE_ERRORS)
    for event in rare():
        assert_sound(event)
    events = [*rare(), *(event for game in built_in_games() for event in fuzzed(game))]
    assert {event.code for event in events} == {*ERRORS, *OUTCOMES}


def test_an_error_that_retells_another_keeps_its_code_and_values():
    start = cg.Checkers("english", "B:W14:B1,10")
    cause = refusal(start.play, "1-5")
    game = cg.PdnGame.from_record(cg.Record(start, ["10x17"]))
    broken = cg.PdnLine(start, (cg.PdnMove("1-5", 1, FIRST, None, None),))
    retold = [
        refusal(cg.Record, start, ["1-5"]),
        refusal(cg.play, start, lambda state, rng: "1-5", cg.RandomMove()),
        refusal(game.annotate, 1, variation=["1-5"]),
        refusal(game.annotate, 1, variation=broken),
    ]
    for error in retold:
        assert (error.code, error.values) == ("must_capture", {"moves": ["10x17"]})
        assert str(error).endswith(f": {cause}")
        assert_sound(error)
    in_part = refusal(cg.Sum(cg.Nim([1]), cg.Nim([2])).play, "2: 1 3")
    assert (in_part.code, in_part.values) == ("heap_too_small", {"heap": 1, "size": 2})


def test_an_enormous_number_is_rounded_to_text():
    error = refusal(cg.Nim([1]).play, cg.NimMove(0, -25 * ENORMOUS))
    assert error.values == {"count": "-2.50e5001"}
    assert refusal(cg.Nim([1]).play, f"{10**299} 1").values["heap"] == 10**299


def test_a_game_with_countless_moves_gives_an_example_too():
    @attrs.frozen
    class Countless(cg.State[int]):
        turn: cg.Player = FIRST

        def generate_moves(self):
            return range(5, 10**6)

        def apply(self, move):
            return self

    assert refusal(Countless().play, "x").values == {"text": "x", "example": "5"}


class PoisonError(cg.IllegalMoveError):
    code = "poison"


def test_a_games_own_code_and_values_reach_the_caller_of_play():
    class Strict(Chomp):
        def parse_move(self, text):
            raise PoisonError("no", values={"cell": text})

    error = refusal(cg.play, Strict((2, 2)), lambda state, rng: "1", cg.RandomMove())
    assert (type(error), error.code, error.values) == (
        cg.StrategyMoveError,
        "poison",
        {"cell": "1"},
    )


@pytest.mark.parametrize(
    ("state", "move", "sentence"),
    [
        (cg.Nim([21]), "1 30", "в кучке 1 всего 21 камень"),
        (cg.Nim([34]), "1 40", "в кучке 1 всего 34 камня"),
        (cg.Nim([112]), "1 200", "в кучке 1 всего 112 камней"),
        (cg.Subtraction(9, [1, 3, 4]), "2", "можно взять 1, 3 или 4, но не 2"),
        (
            cg.Subtraction(99, range(1, 51)),
            "60",
            "можно взять 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, … или 50, но не 60",
        ),
        (
            cg.Nim([1]).play("1 1"),
            "1 1",
            "ходы больше не принимаются: первый игрок взял последний камень",
        ),
        (cg.Domineering(2), "1 1 1 2", "Левый кладёт домино вертикально"),
        (cg.Domineering(2, turn=SECOND), "1 1 2 1", "Правый кладёт домино горизонтально"),
        (cg.TicTacToe(), "White", "не удалось прочитать «White»: введите ход, например 2 3"),
        (
            *RARE_ERRORS["capture_most_kings"],
            "нужно побить как можно больше дамок, здесь 1 дамку: сыграйте 23x32",
        ),
    ],
)
def test_some_sentences_in_russian(state, move, sentence):
    assert russian.translate(refusal(state.play, move)) == sentence


def test_what_russian_does_not_know_stays_as_it_is():
    assert russian.translate(cg.Outcome(None, "agreed", code="agreement")) == "agreed"
    assert russian.translate(cg.UnreadableMoveError("what?")) == "what?"
    stuck = cg.Outcome(FIRST, code="no_move", values={"player": "Fox"})
    assert russian.announce(cg.TicTacToe(), stuck) == "Победа крестиков: у Fox нет ходов"


def test_the_example_prints_its_refusals_and_result_in_russian(capsys):
    runpy.run_path(russian.__file__, run_name="__main__")
    assert capsys.readouterr().out.splitlines() == [
        "g3-h4 — бить обязательно: сыграйте c3:e5",
        "c3-b2 — простая шашка не ходит назад; бить обязательно: сыграйте c3:e5",
        "d4-e3 — на поле d4 стоит шашка чёрных, а сейчас ход белых",
        "привет — не удалось прочитать «привет»: введите ход, например c3:e5",
        "Победа белых: у чёрных не осталось шашек",
    ]
