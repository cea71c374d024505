"""Files just as the releases wrote them. They must load for ever: never edit one.

Those in `FIRST_RELEASE` were saved by 0d0657a, and the rest of `version1/` by dbf173e. Release 2.0
writes the same data for those, so `2.0/` has only what was new in it.
"""

import enum
import json
from fractions import Fraction
from pathlib import Path

import attrs
import jsonschema
import pytest

import combgames as cg
from combgames.games.built_in import built_in_games
from tests.games_for_tests import Squares

FOLDER = Path(__file__).parent / "saved" / "version1"
SECOND = cg.Player.SECOND


class Suit(enum.Enum):
    HEARTS = 1
    SPADES = 2


@attrs.frozen
class Card:
    suit: Suit
    rank: int


@attrs.frozen
class Table(Squares):
    cards: frozenset[Card] = frozenset()
    extras: tuple = ()


def ending(variant, fen, moves):
    return cg.Record(cg.Checkers(variant, fen), moves.split()).state


SMALL = attrs.evolve(cg.Variant.named("russian"), name="small", size=6, king_move_limit=60)
EXTRAS = (None, True, "é", -(10**30), 0.5, b"\0a", range(1, 9, 2), Fraction(1, 3), cg.Nim([1]))
BUSH = [(0, 1, "blue"), (0, 1, "red"), (1, 7, "green"), (7, 7, "red"), (0, 0, "blue")]
SAVED = {
    "matches": cg.Record(cg.Subtraction.matches(), [7, 10, 1]).undo(),
    "subtraction": cg.Subtraction(10**18, [2, 3, 7], turn=SECOND),
    "nim": cg.Record(cg.Nim([7, 7, 8, 10**17 + 1], misere=True), ["3 8", "4 1"]),
    "octal": cg.Record(cg.Octal("0.77", [10, 4]), ["1 2 3", "3 1"]),
    "sum": cg.Record(cg.Sum(cg.Nim([3, 4]), cg.Octal("0.07", [9])), ["2: 1 2 3", "1: 2 4"]),
    "domineering": cg.Record(cg.Domineering.from_diagram("..#/.../..."), ["1 1", "3 2"]),
    "hackenbush": cg.Record(cg.Hackenbush.from_edges(BUSH).play("5"), ["2", "3"]),
    "toads_and_frogs": cg.Record(cg.ToadsAndFrogs("TT..FF", turn=SECOND), ["5-4", "2-3", "4-2"]),
    "partizan_sum": cg.Record(cg.Sum(cg.Domineering(2, 3), cg.Nim([2])), ["2: 1 1", "1: 2 2"]),
    "tictactoe": cg.Record(cg.TicTacToe(3, 4, k=3).play("2 2"), ["1 2", "3 4", "1 1"]),
    "connect_four": cg.Record(cg.ConnectFour(5, 6).play("3"), ["3", "4", "6"]),
    "othello": cg.Record(cg.Othello(4).play("b1"), ["c1", "d3", "a1", "pass"]),
    "hex": cg.Record(cg.Hex(3, swap=True).play("c1"), ["swap", "b2"]),
    "mini_checkers": cg.Record(cg.MiniCheckers(True, False, 1).play("b2-c3"), ["e5-d4", "c3xe5"]),
    "english": cg.Record(cg.Checkers(), ["11-15", "22-18", "15x22", "25x18"]),
    "russian": cg.Record(cg.Checkers("russian", draws=False), ["c3-d4", "f6-e5", "d4:f6"]),
    "custom_variant": cg.Record(cg.Checkers(SMALL), ["b2-c3"]),
    "italian": cg.Record(cg.Checkers("italian"), ["21-18", "10-13", "25-21"]),
    "spanish": ending("spanish", "W:WK1,K2,K3:BK25", "1-5 25-29"),
    "czech": cg.Record(cg.Checkers("czech"), ["c3-d4", "f6-e5", "d4xf6"]),
    "pool": ending("pool", "B:WK32:BK2,K3,K4", "2-6"),
    "give_away": cg.Record(cg.Checkers("russian", misere=True), ["c3-d4", "f6-e5"]),
    "custom_priorities": cg.Checkers(
        attrs.evolve(cg.Variant.named("spanish"), size=6), misere=True
    ),
    "repetition": ending("english", "B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5"),
    "lone_king": ending("international", "W:WK50,36:BK1", "50-44 1-7 36-31 7-2"),
    "long_diagonal": ending("brazilian", "W:WKc1,Ke1,h2:BKa1", "c1-a3 a1-h8 h2-g3"),
    "three_kings": ending("russian", "W:WKc1,Ke1,Kg1,h2:BKb8", "c1-a3 b8-c7 a3-f8 c7-d8 h2-g3"),
    "six_pieces": ending("russian", "W:WKc1,a3,h2:BKd8,a7,h8", "c1-d2 d8-e7 h2-g3"),
    "custom": cg.Record(Table(20, SECOND, frozenset([Card(Suit.SPADES, 7)]), EXTRAS), []),
}

RESIGNED = cg.Outcome(SECOND, "Ann resigned", margin=4, code="own", values={"at": (1, "é")})
SGF = "(;GM[11]SZ[3]PB[Zoë]XY[a][b];B[a1]C[Safe]TE[1](;W[b2];AB[c3];W[c1];B[resign])(;W[a1]))"
PDN = '[GameType "21"] {First} 1. 11-15 $7 22-18!? (22-17 8-11 (9-13)) 2. 15x22 1-0'
NEW_IN_2 = {
    "amazons": cg.Record(cg.Amazons.from_diagram("X../.#./..O"), ["a1-b1-c1"]),
    "breakthrough": cg.Record(cg.Breakthrough.from_diagram("OOO/.../X../.XX"), ["b4-b3"]),
    "clobber": cg.Clobber.from_diagram("XOX/O.O"),
    "cram": cg.Cram.from_diagram("#../..."),
    "isolation": cg.Isolation.from_diagram("X#./..O"),
    "konane": cg.Konane.from_diagram("XO../OXOX"),
    "kalah": cg.Record(cg.Kalah(4, 3, empty_capture=True).play(1), [2, 4, 2]),
    "misere": cg.Record(cg.Misere(cg.TicTacToe()), ["2 2"]).end(RESIGNED),
    "value_game": cg.Sum(cg.Value("{4|-2}"), cg.Nim([2])),
    "tree": cg.GameTree.from_record(cg.Record(cg.Kalah(), [3, 6, 1]).end(RESIGNED)).annotate(
        2, "Again", mark="!", variation=[1]
    ),
    "tree_from_sgf": cg.parse_sgf(SGF)[0],
    "tree_from_pdn": cg.parse_pdn(PDN)[0],
}
FILES = {FOLDER / f"{name}.json": game for name, game in SAVED.items()}
FILES |= {FOLDER.parent / f"2.0/{name}.json": game for name, game in NEW_IN_2.items()}

FIRST_RELEASE = {
    *("custom", "custom_variant", "english", "lone_king", "long_diagonal", "matches", "nim"),
    *("mini_checkers", "octal", "repetition", "russian", "six_pieces", "subtraction", "sum"),
    *("three_kings", "tictactoe"),
}


@attrs.frozen
class Finished(Squares):
    result: cg.Outcome | None = None


def test_an_outcome_that_was_saved_as_a_class():
    loaded = cg.from_json((FOLDER.parent / "outcome.json").read_bytes(), games=Finished)
    assert loaded == Finished(3, result=cg.Outcome(SECOND, "a line"))


def test_every_file_is_tested_and_every_game_has_one():
    assert set(FOLDER.parent.glob("*/*.json")) == set(FILES)
    assert set(SAVED) > FIRST_RELEASE
    saved = "".join(json.dumps(json.loads(path.read_bytes())) for path in FILES)
    for game in built_in_games().values():
        assert f'"game": "{game.saved_as}"' in saved


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_loads_as_what_was_saved(path):
    loaded = cg.from_json(path.read_bytes(), games=Table)
    assert (loaded, type(loaded)) == (FILES[path], type(FILES[path]))
    assert getattr(loaded, "undone", None) == getattr(FILES[path], "undone", None)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_same_data_is_still_written_and_fits_the_schema(path):
    data = json.loads(path.read_bytes())
    assert cg.to_dict(FILES[path]) == data
    jsonschema.validate(data, cg.json_schema())


@pytest.mark.parametrize(
    ("read", "name", "start", "moves"),
    [
        (cg.read_pdn, "own_tags.pdn", cg.Checkers(draws=False), ["11-15"]),
        (cg.read_pgn, "own_tags.pgn", cg.Othello(4), ["b1"]),
        (cg.read_sgf, "own_tags.sgf", cg.Hex(3, swap=True), ["c1"]),
    ],
)
def test_what_we_add_to_other_programs_formats_is_still_read(read, name, start, moves):
    (game,) = read(FOLDER.parent / "2.0" / name)
    assert game.record == cg.Record(start, moves).end(RESIGNED)
    assert (game.outcome().code, game.outcome().values) == ("own", {"at": [1, "é"]})
    assert (game.tags["Table"], game.main_line.moves[0].mark) == ("7", "!!!")


def test_a_loaded_state_remembers_its_repetitions():
    state = cg.from_json((FOLDER / "repetition.json").read_bytes())
    again = cg.Record(state, ["32-28", "5-1", "28-32"])
    assert again.outcome() == cg.Outcome(None, "the same position has arisen three times")
