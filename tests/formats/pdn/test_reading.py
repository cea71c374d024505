import pytest

import combgames as cg
from tests.formats.pdn.helpers import one, played

NEXT = '\n\n[Event "next"]\n1. 11-15 {fine} 22-18 *\n'


@pytest.mark.parametrize(
    "text",
    [
        "1. 32-28 19-23 2. 28x19 14x23 *",
        "32-28 19-23 28x19 14x23",
        "1.32-28 19-23 2.28x19 14x23.",
        "1. 32x28 19:23 2. 28-19 14:23",
        "01. 32 - 28 19- 23 02. 28 X 19 14×23",
        "1. 32–28, 19—23; 2. 28х19 14x\n23",
        "1 32-28 19-23 7.. 28x19 2... 14x23",
        "1) 32-28 19-23 2) 28x19 14x23",
        "1: 32-28 19-23 2, 28x19 2,14x23",
        "1. 32-28 (it won 2-0\n\nlast year) 19-23 2. 28x19 14x23 (1-1)",
        '12.05.2005\n[Event "e"] 1. 32-28 19-23 2. 28x19 14x23',
        'Openings: 1. 32-28, 1. 33-28\n[Event "e"] 1. 32-28 19-23 2. 28x19 14x23',
        '32-28 is my opening\n[Event "e"] 1. 32-28 19-23 2. 28x19 14x23',
        "1. 32-28 1. ... 19-23 l2. 28x19 2… 14x23",
        "1. 32-28 - 19-23 2. 28x19 - 14x23",
        "1. 3228 1923 2. 2819 1423",
        "１. ３２-２８\u00a019-23\u200b 2. 28x19\t14x23",
        "1. 32-28! 19-23 (?) 2. 28x19* 14x23 $1 1-1 *",
        "1. 32-28 (he thought for 20 minutes, 50% of his time) 19-23 2. 28x19 (1) 14x23",
        "1. 32-28 (or 33-28, which won 2-0) 19-23 [see below] 2. 28x19 14x23 White resigns",
        "1. 32-28 { a { b } } 19-23 { a { b } 2. 28x19 % 28-22\n14x23",
        "Games 1-20, played 10-12 May\n2005\n---- ----\n1-0\n\n1. 32-28 19-23 2. 28x19 14x23",
        '1. Introduction\n(c) 1999\n[Event "e"]\nRound 3\n1. 32-28 19-23 2. 28x19 14x23\nPage 2',
        '[Result "4-6"] 1. 32-28 19-23 2. 28x19 14x23 4-6',
        "1. 32-28 19-23 2. 28x19 14x23 3. - - 4. - - 1-1",
    ],
)
def test_moves_as_people_write_them(text):
    game = one(text)
    assert played(game) == "32-28 19-23 28x19 14x23"
    assert one(cg.to_pdn(game)).main_line == game.main_line


@pytest.mark.parametrize(
    "text",
    [
        "1. G3-F4 F6-E5 2. C3-D4 E5:G3",
        "1. gf4 fe5 2. cd4 e:g3",
        "1.g3f4 f6e5 2.c3d4 e5g3",
        "1. g3-f4 f6-е5 2. с3-d4 е5хg3",
    ],
)
def test_russian_spellings(text):
    assert played(one(text)) == "g3-f4 f6-e5 c3-d4 e5:g3"


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        ('[Event "a b"]', "a b"),
        ('[ event   "a b" ]', "a b"),
        ('[Event"a b"]', "a b"),
        ('[\nEvent "a b"]', "a b"),
        ('[ \n  Event\n"a b"\n]', "a b"),
        ("[\nEvent a b]", "a b"),
        ("[Event a b]", "a b"),
        ("[Event a b", "a b"),
        ('[Event "a b]', "a b"),
        ('[Event a b"]', "a b"),
        ('[Event "a b"', "a b"),
        ('[Event "a b', "a b"),
        ("[Event “a b”]", "a b"),
        ("[Event 'a b']", "a b"),
        ('[Event "a\nb"]', "a b"),
        ('[Event ""]', ""),
        ('[Event "the "big" one"]', 'the "big" one'),
        (r'[Event "a \"b\" \\"]', 'a "b" \\'),
        (r'[Event "C:\games\"]', "C:\\games\\"),
        ('[Event "a] {b (1-0 % c"]', "a] {b (1-0 % c"),
    ],
)
def test_tags_as_people_write_them(tag, value):
    for game in cg.parse_pdn(f'{tag}\n[Site "s"]\n1. 11-15 *\n' * 2):
        assert game.tags == {"Event": value, "Site": "s"}
        assert played(game) == "11-15"


@pytest.mark.parametrize(
    ("score", "result", "winner"),
    [
        ("1-0", "1-0", "Black"),
        ("2 - 0", "2-0", "Black"),
        ("0:1", "0-1", "White"),
        ("0–2", "0-2", "White"),
        ("1/2:1/2", "1/2-1/2", None),
        ("½-½", "1/2-1/2", None),
        ("0.5-0.5", "1/2-1/2", None),
        ("1-1", "1-1", None),
        ("1+ - 1-", "1+ - 1-", None),
        ("1+-1-", "1+ - 1-", None),
        ("1- - 1+", "1- - 1+", None),
        ("1+ – 1", "1+ - 1", None),
    ],
)
def test_results_in_english(score, result, winner):
    for game in cg.parse_pdn(f'1. 11-15 {score}\n1. 11-15 {score}\n[Result "{score}"] 1. 11-15'):
        assert (game.result, game.record.plies) == (result, 1)
        player = game.outcome().winner
        assert winner == (player and game.record.start.player_name(player))


@pytest.mark.parametrize("score", ["*", "0-0", "4-6", "adjourned"])
def test_results_with_no_outcome(score):
    game = one(f'[Result "{score}"] 1. 32-28 *')
    assert (game.result, game.outcome()) == (score, None)


@pytest.mark.parametrize("after", ["", " 0-1", "*", ".", "\n\n1. c3-b4"])
@pytest.mark.parametrize("last", ["g:e5x", "g7:e5x", "g7xe5X", "g7:e5х", "g7:e5×", "g7:e5 x"])
def test_a_closing_x_for_a_win(last, after):
    game, *others = cg.parse_pdn(f"1. cd4 fe5 2. d:f6 {last}{after}")
    assert played(game) == "c3-d4 f6-e5 d4:f6 g7:e5"
    assert game.main_line.moves[-1].comments[0][0] == last[-1]
    assert game.result == ("0-1" if "0-1" in after else "*")
    assert len(others) == ("c3" in after)


def test_a_move_that_begins_like_a_result():
    assert played(one('[FEN "W:WK1:B35"] 1. 1-18')) == "1-18"


def test_notes_keep_their_order():
    line = one("{start} 32-28!? {a} $2 (33-28 (31-26 {deep}) 18-23) {b} 19-23 (a pity)").main_line
    first, second = line.moves
    (variation,) = first.variations
    assert line.comments == ("start",)
    assert (first.mark, first.notes) == ("!?", ("a", 2, variation, "b"))
    assert (first.comments, first.nags, second.comments) == (("a", "b"), (2,), ("a pity",))
    assert variation.start == line.start
    assert variation.moves[-1].state == line.start.play("33-28").play("18-23")
    assert variation.moves[0].variations[0].moves[0].comments == ("deep",)
    assert (second.number, second.player) == (1, cg.Player.SECOND)


def test_a_variation_that_goes_on_from_its_move():
    move = one("1. 32-28 (18-23 33-29) 19-23").main_line.moves[0]
    assert (move.variations[0].start, move.variations[0].error) == (move.state, None)


def test_a_bad_variation_does_not_break_its_game():
    game = one("1. 32-28 (33-28 18-24 {why} 39-33) 19-23")
    (variation,) = game.main_line.moves[0].variations
    assert game.error is None
    assert (variation.error.move, variation.error.ply) == ("18-24", 2)
    assert [move.move is None for move in variation.moves] == [False, True, True]
    assert "(1. 33-28 18-24 {why} 2. 39-33)" in cg.to_pdn(game)


def test_text_between_games_goes_to_the_nearer_one():
    first, second = cg.parse_pdn("Title\n1. 11-15 1-0 on time\n\n% next\n1. 9-14 *\n\nThe end")
    assert (first.main_line.comments, first.main_line.moves[0].comments) == (
        ("Title",),
        ("on time",),
    )
    assert (second.main_line.comments, second.main_line.moves[0].comments) == (
        ("next",),
        ("The end",),
    )


def test_games_with_no_moves_or_no_ending():
    text = '[Event "a"]\n\n[Event "b"]\n1. 11-15\n[Event "c"] 1. 9-14 0-1[Event "d"]'
    games = cg.parse_pdn(text)
    assert [(g.number, g.tags["Event"], g.record.plies) for g in games] == [
        (1, "a", 0),
        (2, "b", 1),
        (3, "c", 1),
        (4, "d", 0),
    ]


def test_a_game_with_no_tags_or_result_is_not_taken_for_a_preamble():
    assert [played(game) for game in cg.parse_pdn(f"1. 9-14 resigns{NEXT}")] == [
        "9-14",
        "11-15 22-18",
    ]


def test_text_that_is_not_pdn():
    assert cg.parse_pdn(" \n") == []
    assert "not PDN" in one("Dear Ann,\nhello.").error.cause


def test_an_error_gives_the_game_line_move_and_cause():
    _, game, _ = cg.parse_pdn(f'1. 9-14 *\n[GameType "21"]\n1. 11-15 22-18\n2. 9-13 *{NEXT}')
    error = game.error
    assert (error.game, error.line, error.ply, error.move) == (2, 4, 3, "9-13")
    assert str(error) == "game 2, line 4, ply 3, move '9-13': you must capture: play 15x22"
    with pytest.raises(cg.FormatError) as raised:
        _ = game.record
    assert raised.value is error
    assert game.main_line.moves[1].state == cg.Checkers().play("11-15").play("22-18")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1. 11-15 {never closed 22-18 1-0", "'{' is not closed"),
        ("1. 11-15 {never closed", "'{' is not closed"),
        ("1. 11-15 (9-14 22-18 1-0", "'(' is never closed"),
        ("1. 11-15 ) 22-18", "closes nothing"),
        ("1. 11-15 } 22-18", "closes nothing"),
        ("1. 11-15 22-1B *", "cannot read"),
        ("1. 11-15 22 18 *", "cannot read"),
        ("1. 11-15 22-", "cannot read"),
        ("1. 11-15 22-48", "no square 48"),
        ("1. 11-15 22-17 2. - - 3. 8-11", "moves are missing"),
        ('[FEN "W:W:B9"] 1. 9-5', "the game is over"),
        ('[FEN "W:W9:B9"] *', "bad FEN"),
        ('1. 11-15 /FEN "W:W99:B1"/', "bad FEN"),
        pytest.param("1. 11-15 " + "(9-14 " * 65 + ")" * 65, "at most 64 deep", id="nesting"),
        pytest.param("1. 11-15 " + "(" * 20_000, "at most 64 deep", id="parentheses"),
        pytest.param("1. 11-15 {" + "x" * 100_001 + "}", "100,000 characters", id="comment"),
        pytest.param("11-15 " * 20_001, "at most 20,000 plies", id="plies"),
        pytest.param("11-15" + f" {{{'x' * 999}}}" * 1000, "1,000,000 characters", id="length"),
    ],
)
def test_a_broken_game_does_not_stop_the_next(body, cause):
    broken, good = cg.parse_pdn(f'[GameType "21"]\n{body}{NEXT}')
    assert cause in broken.error.cause
    assert (good.tags, played(good)) == ({"Event": "next"}, "11-15 22-18")


def test_the_limits_themselves_are_allowed():
    deep = one("1. 11-15 " + "(9-14 " * 64 + ")" * 64)
    assert one(cg.to_pdn(deep)).main_line == deep.main_line
    long = one("1. 11-15" + " " * 150_000 + "22-18 {" + "x" * 100_000 + "}")
    assert len(long.main_line.moves[1].comments[0]) == 100_000
