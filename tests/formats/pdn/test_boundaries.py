"""Where a game ends, where a comment begins, and text that holds no game at all."""

import pytest

import combgames as cg
from tests.formats.pdn.helpers import VARIANTS, one, played, random_record

SET_UP = "B:W21,22,23:B9,10,11"
FIRST = "1. 11-15 23-19 2. 8-11 22-17"


@pytest.mark.parametrize("gap", ["\n", "\n\n", " Drawn\n  ", "\n\nGame 2: Ann v Bob (1950)\n"])
@pytest.mark.parametrize(
    ("second", "moves"),
    [
        ("1. 11-15 22-18", "11-15 22-18"),
        ("1.9-13", "9-13"),
        ("01. 9-13 {a} 22-18 (21-17) 02. 10-14", "9-13 22-18 10-14"),
        ("1) 9-13 22-18 2) 10-14", "9-13 22-18 10-14"),
        ("1 9-13 22-18 7 10-14", "9-13 22-18 10-14"),
        ("l. 32-28 19-23", "32-28 19-23"),
        ("1. c3-d4 f6-g5", "c3-d4 f6-g5"),
    ],
)
def test_numbering_that_starts_again_begins_a_game(gap, second, moves):
    games = cg.parse_pdn(FIRST + gap + second)
    assert [played(game) for game in games] == ["11-15 23-19 8-11 22-17", moves]


@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
@pytest.mark.parametrize(
    "text",
    [
        " Black to win",
        "\\r",
        ",",
        " (1847)",
        " 1847",
        " Problem 12",
        " Black wins 1-0",
        " Black wins by 1. 11-15",
        " 11-15 wins",
        "\nBlack to win",
        "\nProblem 12 (hard",
    ],
)
def test_text_in_a_header_is_a_comment(text, gap):
    game = one(f'[GameType "21"]\n[FEN "{SET_UP}"]{text}{gap}[White "A"]\n1. 11-15 22-17 *')
    assert game.record == cg.Record(cg.Checkers("english", SET_UP), ["11-15", "22-17"])
    assert (game.tags["White"], game.main_line.comments) == ("A", (text.strip(),))


@pytest.mark.parametrize("after", ["\\r\n", "\\r", " and "])
def test_text_after_every_tag(after):
    games = cg.parse_pdn(f'[Event "e"]{after}[White "A"]{after}[Black "B"]{after}\n{FIRST} *\n' * 3)
    assert [(len(game.tags), game.record.plies) for game in games] == [(3, 4)] * 3


FORFEIT = {"White": "A", "Black": "B", "Date": "2020.01.01", "Result": "2-0"}


def header(tags, gap):
    return gap.join(f'[{name} "{value}"]' for name, value in tags.items())


@pytest.mark.parametrize(
    ("within", "between"), [(" ", " "), (" ", "\n"), ("\n", "\n"), ("\n", "\n\n")]
)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FORFEIT, {"White": "C", "Black": "D", "Result": "0-2"}),
        (FORFEIT, FORFEIT | {"Date": "2020.01.02", "Result": "0-2"}),
        (FORFEIT | {"Time": "1"}, FORFEIT | {"Time": "2"}),
        ({"Bianco": "A", "Nero": "B"}, {"Bianco": "C", "Nero": "D"}),
    ],
)
def test_a_game_with_no_moves_never_vanishes(first, second, within, between):
    games = cg.parse_pdn(f"{header(first, within)}{between}{header(second, within)} 1. 32-28 19-23")
    assert [(game.tags, game.record.plies) for game in games] == [(first, 0), (second, 2)]


@pytest.mark.parametrize(("within", "between"), [(" ", "\n"), ("\n", "\n\n")])
def test_the_next_header_may_begin_with_a_new_name(within, between):
    second = {"FEN": SET_UP, "White": "C"}
    games = cg.parse_pdn(f"{header(FORFEIT, within)}{between}{header(second, within)} 1. 11-15")
    assert [game.tags for game in games] == [FORFEIT, second]


def test_a_list_of_set_ups():
    fens = [SET_UP, "W:W21:B1", "W:W21:B1", "B:W30:B5"]
    games = cg.parse_pdn("".join(f'[FEN "{fen}"]\n' for fen in fens), "english")
    assert [game.record.start.fen() for game in games] == fens


@pytest.mark.parametrize(
    "tags",
    [
        '[FEN "{0}"]\n[White "A"]\n\n[FEN "{0}"]\n[White "A"]',
        '[FEN "{0}"]\n[Result "*"]\n[Result "*"]\n[White "A"]',
        '[FEN "{0}"]\n[Annotator "B"]\n[White "A"]\n[Annotator "C"]',
    ],
)
def test_repeats_that_begin_no_game(tags):
    game = one(f"{tags.format(SET_UP)}\n1. 11-15 *", "english")
    assert (game.record.start.fen(), game.tags["White"]) == (SET_UP, "A")
    assert one(cg.to_pdn(game)).record == game.record


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize(
    "again",
    [
        ['[Event "A note"]'],
        ['[Event "More"]', '[Event "A note"]'],
        ['[Event "A note"]', '[Event "?"]'],
        ['[GameType "21"]', '[Game Type "21,B,8,8,N1,0"]', '[Event "A note"]'],
    ],
)
def test_a_header_that_repeats_a_tag_is_one_game(again, gap):
    tags = ['[Event "Open"]', '[Black "Ann"]', *again, '[Result "1-0"]']
    games = cg.parse_pdn(f"{gap.join(tags)}\n{FIRST} 1-0\n\n" * 2)
    for game in (*games, *cg.parse_pdn(cg.to_pdn(games))):
        assert (game.tags["Event"], game.tags["Black"], game.record.plies) == ("A note", "Ann", 4)
        assert '[Event "Open"]' in game.main_line.comments
    assert len(games) == cg.to_pdn(games).count("\n[GameType") == 2


def test_a_name_of_several_words():
    game = one(f'[Hour white "0:10"]\n[Hour black "0:05 [+2]"]\n[White Elo “2000”]\n{FIRST}')
    assert game.tags == {"HourWhite": "0:10", "HourBlack": "0:05 [+2]", "WhiteElo": "2000"}
    assert game.tags.items() <= one(cg.to_pdn(game.record, tags=game.tags)).tags.items()
    assert one('1. 11-15 [see also "Old Fourteenth"] 23-19').record.plies == 2


def test_a_title_goes_with_the_game_below_it():
    games = cg.parse_pdn("Game 1\n1. 11-15 23-19 Drawn\n\nGame 2\n1. 9-13 22-18 Drawn\n")
    assert [played(game) for game in games] == ["11-15 23-19", "9-13 22-18"]
    assert [game.main_line.comments for game in games] == [("Game 1",), ("Game 2",)]
    assert [game.main_line.moves[-1].comments for game in games] == [("Drawn",)] * 2


def test_a_bad_first_move_breaks_only_its_own_game():
    good, broken = cg.parse_pdn(f"{FIRST}\n1. 9-15 22-18 2. 10-14")
    assert (good.record.plies, broken.error.line, broken.error.move) == (4, 2, "9-15")


@pytest.mark.parametrize("variant", VARIANTS)
def test_bare_games_come_apart(variant):
    records = [random_record(variant, seed, most=seed + 1) for seed in range(20)]
    text = "\n".join(cg.to_pdn(r).partition("\n\n")[2].rstrip("* \n") for r in records)
    assert [game.record for game in cg.parse_pdn(text, variant)] == records


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 23-19\n1. 9-13 22-18\n3. 15x22",
        "1. 11-15 23-19\n\n1. 9-13 {a} 22-18 (1. 22-17 2. 13x22) ; or 4. 22-17\n3. 15x22",
        "1) 11-15 23-19\n1) 9-13 22-18\n3) 15x22",
        "1. 11-15 23-19 2. 9-13 22-18\n1. 15x22",
        "1. 11-15 23-19 1. 9-13 22-18 2. 15x22",
        "1. 11-15\n1. 23-19\n2. 9-13\n2. 22-18\n3. 15x22",
        "1. 11-15\n\n1... 23-19 2. 9-13 22-18 3. 15x22",
        "0. 11-15 23-19\n1. 9-13 22-18 2. 15x22",
        "1. 11-15 (\n1. 9-13 22-18 2. 10-14) 23-19 2. 9-13 22-18 3. 15x22",
    ],
)
def test_a_1_that_begins_no_game(text):
    assert played(one(text)) == "11-15 23-19 9-13 22-18 15x22"


def test_numbering_may_start_again_after_a_set_up():
    game = one(f'{FIRST} /FEN "B:W21-32:B1-12"/ {{again}}\n1. 9-13 22-18 2. 10-14')
    assert [record.plies for record in game.records] == [4, 3]


@pytest.mark.parametrize("rest", ["\n*", "\n2. 8-11 22-17 *", " 1-0"])
@pytest.mark.parametrize(
    "comment",
    [
        " ; or 9-13",
        "; or 9-13",
        " ;9-13 is next",
        " ; threatens 2. 9-13",
        " ; first seen in 1847; see (a",
        " ;; note 9-13",
        " ; good :-)",
    ],
)
def test_a_comment_after_a_semicolon(comment, rest):
    game = one(f'[GameType "21"]\n1. 11-15 23-19{comment}{rest}')
    assert played(game) == "11-15 23-19" + " 8-11 22-17" * ("8-11" in rest)
    assert game.main_line.moves[1].comments == (comment.lstrip("; "),)
    assert game.result == ("1-0" if "1-0" in rest else "*")
    assert one(cg.to_pdn(game)).main_line == game.main_line


@pytest.mark.parametrize(
    "text",
    [
        "11-15; 23-19; 8-11; 22-17;",
        "11-15;23-19;8-11;22-17 *",
        "11-15 ; 23-19 ; 8-11 ; 22-17",
        "11-15 ; 23-19\n; 8-11 ; 22-17",
        "1. 11-15 23-19 ; 8-11 ; 22-17",
        "1. 11-15 ; 23-19\n2. 8-11 ; 22-17",
        "1. 11-15 23-19 ; 2. 8-11 22-17 ; 1-0",
        "1) 11-15 23-19; 2) 8-11 22-17",
        "1. 11-15 23-19; 2. 8-11 {a; b} 22-17, White resigns",
        "1. 11-15 (so; or 9-13) 23-19; (22-18; 15x22) 2. 8-11 22-17",
        "1. 11-15 23-19 ; 2. 9-13\n2. 8-11 22-17",
        "1. 11-15 23-19\n; 2. 9-13 22-18\n2. 8-11 22-17",
        "1. 11-15 ; Ann won this 1-0\n23-19 2. 8-11 22-17",
        f'; 1. 9-13 *\n[Event "e"] ; or 9-13\n;[FEN "x"]\n[Site "s"];\n[Round "1"]\n{FIRST}',
        f"{FIRST} 1-0 ; not 3. 9-13",
    ],
)
def test_semicolons_neither_drop_nor_add_moves(text):
    assert played(one(text)) == "11-15 23-19 8-11 22-17"


def test_a_semicolon_comment_in_a_variation():
    move = one("1. 11-15 (9-13 ; or 9-14\n22-18) 23-19").main_line.moves[0]
    first, _ = move.variations[0].moves
    assert first.comments == ("or 9-14",)


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 23-19 ; 9-13\n*",
        "1. 11-15 23-19; then 2. 8-11 22-17",
        "1. 11-15 23-19 ; then 2. 8-11 22-17\n3. 9-13",
        "11-15; 23-19; 9-13 is next",
    ],
)
def test_a_semicolon_that_could_mean_either(text):
    game = one(text)
    assert (game.error.line, game.error.ply, game.error.move) == (1, 3, ";")
    assert "{braces}" in game.error.cause
    assert one(cg.to_pdn(game)).error.cause == game.error.cause


@pytest.mark.parametrize(
    "text", ["{a}", "{}", "% a", "; a", ";", "*", "* *", "{a", "[]", "[1, 2]", "\0" * 9]
)
def test_text_with_no_game_never_vanishes(text):
    assert "not PDN" in one(text).error.cause


@pytest.mark.parametrize("variant", VARIANTS)
def test_json_is_named_as_such(variant):
    cause = one(cg.to_json(random_record(variant, 1))).error.cause
    assert "not PDN" in cause
    assert "from_json" in cause
