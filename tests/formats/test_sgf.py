import io
import pickle
import re
import tracemalloc

import pytest

import combgames as cg
from tests.trees import random_tree, shape

FIRST, SECOND = cg.Player
HEX = "(;FF[4]GM[11]SZ[5]"
NEXT = f"\n{HEX}EV[next];B[a1])\n"


def one(text):
    (game,) = cg.parse_sgf(text)
    return game


def same_again(game):
    assert one(cg.to_sgf(game)) == game == cg.from_json(cg.to_json(game))
    assert pickle.loads(pickle.dumps(game)) == game


def test_names_comments_marks_variations_and_a_resignation():
    game = one(
        f"{HEX}PB[Ann]PW[Bob]RE[W+Resign]C[Hello];B[c3]TE[2]C[a \\] b\\\nc]"
        "(;W[b4]BM[1];B[resign]C[Sigh])(;C[Or];W[D2];B[e1]))"
    )
    first, second = game.main_line.moves
    assert game.tags == {"Black": "Ann", "White": "Bob", "Result": "0-1"}
    assert (game.main_line.comments, first.mark, first.comments) == (("Hello",), "!!", ("a ] bc",))
    assert (second.mark, second.comments, second.variations[0].comments) == (
        "?",
        ("Sigh",),
        ("Or",),
    )
    assert game.node(2, 0, 2).record.to_text() == "c3d2e1"
    assert game.record.describe() == "White wins: Black resigned"
    same_again(game)


def test_properties_that_we_do_not_know_are_kept():
    game = one(f"{HEX}XY[1][a\\]b];B[c3]LB[a1:A][b1:B]BL[59];N[x];N[y];W[b4]Triangle[a1])")
    assert game.main_line.properties == (("XY", ("1", "a]b")),)
    assert dict(game.main_line.moves[0].properties)["LB"] == ("a1:A", "b1:B")
    assert "LB[a1:A][b1:B]BL[59]N[x];N[y]" in cg.to_sgf(game).replace("\n", "")
    same_again(game)
    assert "{BL[59]}" in cg.to_pgn(one("(;GM[2];B[f5]BL[59])"))


@pytest.mark.parametrize("word", ["swap", "swap-pieces", "swap-sides", "Swap-Pieces"])
def test_who_moves_next_says_what_a_swap_did(word):
    head = f"{HEX}PB[Ann]PW[Bob]RE[B+];B[b1];W[{word}]"
    mirrored = one(f"{head};B[c3];W[resign])")
    assert mirrored.record.state.diagram().startswith("...../O..../..X..")
    assert (mirrored.tags["Black"], mirrored.outcome().winner) == ("Ann", FIRST)
    # The stone stays, so Ann, who began as Black, plays White and wins.
    stayed = one(f"{head};W[c3];B[resign])")
    assert stayed.record.state.diagram().startswith(".X.../...../..O..")
    assert (stayed.tags["White"], stayed.outcome().winner, stayed.result) == ("Ann", SECOND, "0-1")
    assert one(f"{head};W[c3])").result == "0-1"
    assert "PB[Ann]PW[Bob]RE[B+R];B[b1];W[swap-sides]" in cg.to_sgf(stayed)
    for game in (mirrored, stayed):
        same_again(game)


def test_a_file_may_name_the_players_by_their_last_colours():
    game = one(f"{HEX}PB[Ann]PW[Bob]RE[W+];B[b1];W[swap-sides];W[c3];B[resign])")
    assert (game.tags["White"], game.result) == ("Bob", "0-1")


@pytest.mark.parametrize(("word", "plies"), [("swap-pieces", 2), ("swap-sides", 1)])
def test_a_swap_that_ends_the_file_goes_by_its_name(word, plies):
    game = one(f"{HEX};B[b1];W[{word}])")
    assert game.record.plies == plies
    same_again(game)
    same_again(game.end(cg.Outcome(SECOND, "Black resigned", code="resignation")))


def test_little_golem():
    game = one("(;FF[4]EV[hex.ch]PB[Ann]PW[Bob]SZ[13]RE[B];W[mf];B[swap];W[kj];B[resign])")
    assert (game.record.start, game.record.to_text()) == (cg.Hex(13, swap=True), "m6swapk10")
    assert (game.tags["Black"], game.describe()) == ("Ann", "Black wins: White resigned")
    same_again(game)


def test_set_ups():
    game = one("(;GM[11]SZ[3]AB[a1:b1][c3]PL[W];W[b2];AE[a1]AW[a3];W[a2])")
    assert [record.start.diagram() for record in game.records] == [
        cg.Hex.from_diagram(rows, turn=SECOND).diagram() for rows in ("XX./.../..X", ".X./.O./O.X")
    ]
    same_again(game)
    assert one(f"{HEX};W[a1])").record.start.turn is SECOND


@pytest.mark.parametrize("passed", ["", ";B[]", ";B[pass]", ";B[tt]", ";B[PA]"])
def test_othello(passed):
    start = "AB[e4][d5]AW[d4][e5]" if passed else ""
    game = one(
        f"(;GM[2]RE[W+10]{start};B[fe];W[f6];B[d3];W[g5];B[h5];W[h4];B[f7];W[h6]{passed};W[c5])"
    )
    assert game.record == cg.Record(cg.Othello(), "f5f6d3g5h5h4f7h6c5")
    assert (game.result, game.outcome().margin) == ("27-37", 10)
    same_again(game)


@pytest.mark.parametrize(
    ("written", "result", "code"),
    [
        ("B+T", "1-0", "time"),
        ("W+F", "0-1", "foul"),
        ("B+", "1-0", "result"),
        ("Draw", "1/2-1/2", "result"),
    ],
)
def test_results(written, result, code):
    game = one(f"{HEX}RE[{written}];B[a1])")
    assert (game.result, game.outcome().code) == (result, code)
    same_again(game)


def test_moves_after_a_resignation_are_a_variation():
    game = one(f"{HEX};B[a1];W[resign];W[b1];B[c1])")
    assert (game.record.plies, game.node(1).children[0].children[0].move.text) == (1, "c1")
    same_again(game)


@pytest.mark.parametrize(
    "start", [cg.Hex(3, swap=True), cg.Hex(5).play("b2"), cg.Othello(4), cg.Othello()], ids="3548"
)
def test_random_trees_come_back(start):
    trees = [random_tree(start, seed) for seed in range(12)]
    for tree, copy in zip(trees, cg.parse_sgf(cg.to_sgf(trees)), strict=True):
        assert (shape(copy.node()), copy.record) == (shape(tree.node()), tree.record)
        assert tree.tags.items() <= copy.tags.items()


def test_several_comments_on_a_move_stay_apart():
    tree = one(f"{HEX};B[a1])").annotate(1, "One\n\nTwo").annotate(1, "Three")
    assert one(cg.to_sgf(tree)).node(1).comments == ("One\n\nTwo", "Three")


def test_text_round_the_games_becomes_comments():
    games = cg.parse_sgf(f"Round 1{NEXT}Round 2{NEXT}The end")
    assert [game.main_line.comments for game in games] == [("Round 1",), ("Round 2\n\nThe end",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEX};B[a1];W[a1])", "a1 is taken"),
        (f"{HEX};B[a1];B[b1])", "it is White's turn"),
        (f"{HEX};B[a1]W[b1])", "one move"),
        (f"{HEX};B[a1][b1])", "cannot read"),
        (f"{HEX};B[a1];W[pass])", "no passing"),
        (f"{HEX}AB[z9])", "no cell 'z9'"),
        (f"{HEX}PL[x])", "PL must be"),
        (f"{HEX}C[a]b];B[a1])", "written '\\]'"),
        (f"{HEX};B[a1]", "the next game begins inside"),
        (f"{HEX};B[a1]);W[b1])", "outside the game's parentheses"),
        ("(;GM[1];B[dd])", "GM[1] is not supported"),
        ("(;SZ[19];B[dd])", "no GM"),
        ("(;GM[11]SZ[5:7])", "must be square"),
        ("(;GM[11]SZ[99])", "at most"),
        pytest.param(HEX + "(;B[a1])(;" * 66 + ")" * 67, "at most 64 deep", id="nesting"),
        pytest.param(f"{HEX}C[{'x' * 100_001}])", "100,000 characters", id="comment"),
        pytest.param(HEX + ";B[a1]" * 20_001 + ")", "20,000 plies", id="plies"),
        pytest.param(HEX + f";N[{'x' * 999}]" * 1000 + ")", "1,000,000 characters", id="long"),
        pytest.param(HEX + f";N[{'x' * 999}]" * 6000 + ")", "1,000,000 characters", id="longer"),
    ],
)
def test_a_broken_game_does_not_stop_the_next(text, cause):
    broken, good, last = cg.parse_sgf(f"{text}{NEXT}{HEX}\n;B[z1])")
    assert cause in broken.error.cause
    assert (good.tags, good.record.plies, good.number) == ({"Event": "next"}, 1, 2)
    assert last.error.line == 4


def test_an_error_has_its_place_and_the_game_is_written_as_it_was_found():
    text = f"{HEX}\n;B[a1]\n;W[A1];B[b1])"
    _, game = cg.parse_sgf(NEXT + text)
    assert str(game.error) == "game 2, line 5, ply 2, move 'a1': a1 is taken"
    assert cg.to_sgf(game) == f"{text}\n"


def test_a_bad_variation_does_not_break_its_game():
    game = one(f"{HEX};B[a1](;W[b1])(;W[a1]C[oops];B[c1]))")
    assert (game.error, game.main_line.moves[1].variations[0].error.move) == (None, "a1")
    same_again(game)


def test_a_file_cut_off_anywhere_says_so():
    text = f"{HEX}C[a \\] (b];B[a1](;W[b1])(;W[c1]))"
    for length in range(2, len(text)):
        assert "cut off" in one(text[:length]).error.cause


def test_text_that_is_not_sgf():
    assert cg.parse_sgf("\ufeff \n") == []
    assert "not SGF" in one('[Event "e"] 1. f5').error.cause


def test_games_that_straddle_the_pieces_in_which_a_file_is_read():
    game = f"{HEX}PB[Иван Петров]C[{'(;x) ' * 97}];B[a1];W[b1])\r\n"
    games = list(cg.read_sgf(io.BytesIO((game * 400).encode("cp1251"))))
    assert games == [one(game)] * 400


@pytest.mark.parametrize("read", ["read_sgf", "read_pgn"])
def test_memory_does_not_grow_with_the_file(read):
    tree = cg.GameTree.from_record(cg.Record(cg.Othello(), "f5d6")).annotate(1, "x" * 10_000)
    text = getattr(cg, read.replace("read", "to"))(tree).encode()

    def peak(count):
        file = io.BytesIO(text * count)
        tracemalloc.start()
        try:
            assert sum(game.record.plies for game in getattr(cg, read)(file)) == 2 * count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(60) * 1.2 > peak(240)


@pytest.mark.shared
def test_the_olympiads_games_and_puzzles(shared):
    paths = sorted(shared.glob("games/hex/*.sgf"))
    assert len(paths) == 74
    for path in paths:
        (game,), text = cg.read_sgf(path), path.read_text()
        # Every stone of the main line lies where the file puts it, in the file's colour.
        stones = {
            cell: "BW".index(colour)
            for colour, cells in re.findall(
                r"\bA?([BW])((?:\s*\[[a-k]\d+\])+)", text.split(")(")[0]
            )
            for cell in re.findall(r"[a-k]\d+", cells)
        }
        board = game.record.state.board
        assert stones == {
            f"{'abcdefghijk'[column]}{row + 1}": owner.value
            for row, owners in enumerate(board)
            for column, owner in enumerate(owners)
            if owner
        }, path.name
        if won := re.search(r"RE\[([BW])", text):
            name = re.search(rf"P{won[1]}\[(.*?)\]", text)[1]
            assert game.tags[game.record.start.player_name(game.record.outcome().winner)] == name
        same_again(game)
