import io
import pickle

import pytest

import combgames as cg
from tests.trees import random_tree, shape

PASSED = cg.Record(cg.Othello(), ["f5", "f6", "d3", "g5", "h5", "h4", "f7", "h6", "pass", "c5"])
WIPED_OUT = cg.Record(cg.Othello(), "d3 c3 b3 d2 e1 d6 d7 e3 f4")


def one(text):
    (game,) = cg.parse_pgn(text)
    return game


@pytest.mark.parametrize(
    "text",
    [
        '[Black "Ann"]\n1. F5 F6\n2. D3 G5\n3. H5 H4\n4. F7 H6\n5. C5\n',
        "1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. -- c5 *",
        "1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. PA c5 20-44",
        "1.f5 2.f6 3.d3 4.g5 5.h5 6.h4 7.f7 8.h6 9.pass 10.c5",
        "f5f6d3g5h5h4f7h6c5",
        "F5F6D3G5H5H4F7H6PAC5",
        "f5f6d3g5h5h4f7h6--c5",
        "Round 3\n\nf5, f6! {fine} d3 (e6 f4) g5 h5 h4 f7 h6 c5 and Black resigns",
    ],
)
def test_games_as_people_write_them(text):
    game = one(text)
    assert game.record == PASSED
    assert tuple(move.move for move in game.main_line.moves) == PASSED.moves
    assert one(cg.to_pgn(game)) == game == pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize(
    ("result", "winner", "margin"),
    [("34-30", "FIRST", 4), ("0 – 64", "SECOND", 64), ("32-32", None, 0), ("0-1", "SECOND", None)],
)
def test_a_result_is_a_count_of_discs(result, winner, margin):
    for game in cg.parse_pgn(f'[Result "{result}"] 1. f5 d6\n\n[Event "e"] 1. f5 d6 {result}'):
        outcome = game.outcome()
        assert (outcome.winner and outcome.winner.name, outcome.margin) == (winner, margin)


def test_a_finished_game_gives_the_empty_cells_to_the_winner():
    assert cg.to_pgn(WIPED_OUT, tags={"Black": "Ann"}) == (
        '[Black "Ann"]\n[Result "64-0"]\n\n1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 64-0\n\n'
    )
    assert '[Result "13-0"]' in cg.to_pgn(WIPED_OUT, tags={"Result": "13-0"})


def test_a_finished_game_is_the_same_tree_in_every_format():
    tree = cg.GameTree.from_record(WIPED_OUT)
    assert cg.parse_pgn(cg.to_pgn(tree)) == cg.parse_sgf(cg.to_sgf(tree)) == [tree]


def test_an_ending_keeps_its_margin():
    ended = PASSED.end(cg.Outcome(cg.Player.SECOND, "conceded", margin=10, code="own"))
    game = one(cg.to_pgn(ended))
    assert (game.result, game.record, game.outcome().code) == ("27-37", ended, "own")


@pytest.mark.parametrize("start", [cg.Othello(), cg.Othello(4), PASSED.state_at(8)], ids="84P")
def test_random_trees_come_back(start):
    trees = [random_tree(start, seed) for seed in range(12)]
    for tree, copy in zip(trees, cg.parse_pgn(cg.to_pgn(trees)), strict=True):
        assert (shape(copy.node()), copy.record) == (shape(tree.node()), tree.record)
        assert tree.tags.items() <= copy.tags.items()


def test_a_variations_number_says_whose_move_it_is():
    # White could have played d6 in place of c6, and Black can play it after c6.
    instead, onward = (one(f"1. f5 f4 2. c3 c6 ({number} d6) *") for number in ("2...", "3."))
    assert instead.node(4, 0, 1).record.to_text() == "f5f4c3d6"
    assert onward.node(4, 0, 1).record.to_text() == "f5f4c3c6d6"


def test_a_broken_game_has_its_place_and_is_written_as_it_was_found():
    text = '[Event "a"]\n1. f5 d6\n2. A1 d3 *\n\n[Event "b"]\n1. f5 (a1) d6 *'
    broken, good = cg.read_pgn(io.StringIO(text))
    error = broken.error
    assert (error.game, error.line, error.ply, error.move) == (1, 3, 3, "A1")
    assert "1. f5 d6\n2. A1 d3" in cg.to_pgn(broken)
    assert (good.record.plies, good.main_line.moves[0].variations[0].error.move) == (2, "a1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5 2. Nf3 *", "e4 is taken"),
        ("1. f5 i9 *", "cannot read"),
        ("1. f5 -- *", "may pass only"),
        ('[FEN "rnbqkbnr/8 w"] *', "bad FEN"),
        ("Dear Ann", "this is not PGN"),
    ],
)
def test_what_is_no_game_of_othello(text, cause):
    assert cause in one(text).error.cause


@pytest.mark.parametrize(
    ("game", "tags", "message"),
    [
        (cg.Record(cg.Hex()), None, "not of Hex"),
        (WIPED_OUT, {"Result": "30-34"}, "contradicts"),
        (WIPED_OUT, {"Result": "34-30"}, "does not describe"),
        (WIPED_OUT, {"FEN": ".... .OX. .XO. .... X"}, "does not describe"),
    ],
)
def test_what_cannot_be_written(game, tags, message):
    with pytest.raises(cg.GameError, match=message):
        cg.to_pgn(game, tags=tags)


@pytest.mark.shared
def test_a_year_of_tournament_games(shared):
    games = list(cg.read_pgn(shared / "games/othello.pgn"))
    assert (len(games), [game.error for game in games if game.error]) == (284, [])
    finished = [game for game in games if game.record.outcome()]
    assert len(finished) > 270
    # The file's counts are an independent check of every move and pass.
    for game in finished:
        assert f'[Result "{game.result}"]' in cg.to_pgn(game.record)
    assert cg.parse_pgn(cg.to_pgn(games)) == games
    for game, copy in zip(games, cg.parse_sgf(cg.to_sgf(games)), strict=True):
        assert (copy.record, copy.outcome(), copy.result) == (
            game.record,
            game.outcome(),
            game.result,
        )
