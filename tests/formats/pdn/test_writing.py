import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.formats.pdn.helpers import VARIANTS, one, random_record
from tests.trees import random_tree, shape

OPENING = cg.Record(cg.Checkers(), ["11-15", "22-18", "15x22"])


def movetext(game):
    return cg.to_pdn(game).partition("\n\n")[2].strip()


def test_a_record():
    assert cg.to_pdn(OPENING, tags={"Event": 'The "Cup"', "Result": "1-0"}) == (
        '[Event "The \\"Cup\\""]\n[Result "1-0"]\n[GameType "21"]\n\n1. 11-15 22-18 2. 15x22 *\n\n'
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_come_back(variant):
    records = [random_record(variant, seed) for seed in range(15)]
    text = cg.to_pdn(iter(records))
    games = cg.parse_pdn(text)
    assert [game.record for game in games] == records
    assert [g.outcome().winner for g in games] == [r.outcome().winner for r in records]
    assert cg.to_pdn(games) == text == "".join(map(cg.to_pdn, records))
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize(
    ("variant", "fen", "result"),
    [
        ("english", "W:W:B1", "1-0"),
        ("russian", "W:W:B1", "0-1"),
        ("international", "B:W50:B", "2-0"),
    ],
)
def test_each_variant_has_its_own_scores(variant, fen, result):
    assert one(cg.to_pdn(cg.Record(cg.Checkers(variant, fen)))).tags["Result"] == result


def test_a_capture_is_short_unless_two_share_their_ends():
    assert movetext(cg.Record(cg.Checkers(fen="B:W11,19,27:B7"), ["7x32"])) == "1. 7x32 *"
    start = cg.Checkers("international", "W:WK4:B13,32,37,20")
    written = {movetext(cg.Record(start, [move])) for move in start.legal_moves()}
    assert written == {"1. 4x27x38x15 *", "1. 4x31x42x15 *"}


def test_a_straight_run_names_the_square_behind_the_victim():
    start = cg.Checkers("international", "W:WK47:B42,29,19,14,31")
    record = cg.Record(start, ["47x33x24x13x36"])
    assert movetext(record) == "1. 47x38x24x13x36 *"
    assert one(cg.to_pdn(record)).record == record


def test_a_messy_game_is_written_in_the_standard_form():
    game = one('[event cup]\n[FEN "b: w c3,a1: b f6."]\n12... FE5! {!}(fg5) 13. cd4* e5xc3 2:0')
    assert cg.to_pdn(game) == (
        '[Event "cup"]\n[FEN "B:Wa1,c3:Bf6"]\n[Result "1-0"]\n[GameType "25"]\n\n'
        "12... f6-e5! {!} (12... f6-g5) 13. c3-d4 $7 13... e5:c3 *\n\n"
    )


@given(st.text(st.sampled_from("ab \"\\[]{}()%*1-0é“'\t")) | st.text())
def test_a_tag_stays_text(value):
    games = cg.parse_pdn(cg.to_pdn([OPENING] * 2, tags={"Event": value, "Site": value}))
    assert [game.record for game in games] == [OPENING] * 2
    if len(f".{value}.".splitlines()) == 1:
        assert games[0].tags["Event"] == games[1].tags["Site"] == value


@pytest.mark.parametrize(
    "notes",
    [
        "% a } 22-17 {\n% b\n\n% c }\n",
        "{ a { b } }",
        "(% first }\n9-14 % last }\n)",
        '{quoted:\n\n[Event "x"]\n1. 9-14 1-0\n\n}',
        "(prose {with} braces) {} [%clk 1:55:21]",
    ],
)
def test_a_comment_stays_text(notes):
    game = one(f"1. 11-15 {notes} 22-18 *")
    assert game.record.plies == 2
    assert game.main_line.moves[0].notes
    for again in cg.parse_pdn(cg.to_pdn([game, game])):
        assert again.main_line == game.main_line


def test_a_score_that_contradicts_the_tag_is_kept():
    game = one('[Result "1-0"] 1. 11-15 0-1')
    assert (game.result, movetext(game)) == ("1-0", "1. 11-15 {0-1} *")


@pytest.mark.parametrize(
    "body", ["1. 11-15  22-13 {oops} 1-0", "1. 11-15 {open", "1. 11-15 (9-14", "1. 11-15 2?-18"]
)
def test_a_broken_game_is_written_as_it_was_found(body):
    broken = one(body)
    text = cg.to_pdn([broken, broken, OPENING])
    *again, good = cg.parse_pdn(text)
    assert body in text
    assert [game.error.cause for game in again] == [broken.error.cause] * 2
    assert good.record == OPENING


def test_a_game_that_was_too_long_to_keep():
    with pytest.raises(cg.PdnError, match="1,000,000"):
        cg.to_pdn(one("11-15" + f" {{{'x' * 999}}}" * 1000))


def test_a_games_tags_can_go_with_its_record():
    game = one('[Event "e"] [GameType "21"] [FEN "?:W21:B1."] 1. 21-17 *')
    again = one(cg.to_pdn(game.record.play("1-5"), tags=game.tags))
    assert (again.tags["Event"], again.tags["FEN"], again.record.plies) == ("e", "W:W21:B1", 2)


@pytest.mark.parametrize(
    "start",
    [
        cg.MiniCheckers(),
        cg.Nim([1, 2]),
        cg.Checkers(attrs.evolve(cg.Variant.named("english"), forced_capture=False)),
    ],
)
def test_what_pdn_cannot_express(start):
    with pytest.raises(cg.UnsupportedGameError, match="to_json"):
        cg.to_pdn(cg.Record(start))


@pytest.mark.parametrize(
    ("games", "tags", "message"),
    [
        (cg.Checkers(), None, "put it in a Record"),
        ("1. 11-15", None, "expected a GameTree or a Record"),
        ([OPENING, None], None, "not None"),
        (OPENING, ["Event"], "tags must map"),
        (OPENING, {'A "x"]': "y"}, "a tag's name"),
        (OPENING, {"Round": 3}, "must be text"),
        (OPENING, {"Event": "x" * 10_001}, "10,000"),
        (OPENING, {"GameType": "20"}, "does not describe"),
        (OPENING, {"Variant": "Frisian"}, "does not describe"),
        (OPENING, {"Fen": "W:W21:B1"}, "does not describe"),
    ],
)
def test_bad_arguments(games, tags, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.to_pdn(games, tags=tags)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("spellings", "one_point", "two_points"),
    [
        ((" 1 – 0", "2-0"), "1-0", "2-0"),
        (("0-1", "0:2"), "0-1", "0-2"),
        (("½-½", "1-1"), "1/2-1/2", "1-1"),
        (("0-0", "0:0"), "0-0", "0-0"),
    ],
)
def test_a_result_is_written_on_its_variants_scale(variant, spellings, one_point, two_points):
    tag = f'[Result "{two_points if variant == "international" else one_point}"]'
    record, broken = cg.Record(cg.Checkers(variant)), one("1. 1-2 1-1", variant)
    for result in spellings:
        assert tag in cg.to_pdn(one(f'[Result "{result}"]', variant))
        assert tag in cg.to_pdn(one(f'[Event "e"] {result}', variant))
        for game in (record, one('[Result "1-0"]', variant), broken):
            assert tag in cg.to_pdn(game, tags={"Result": result})


@pytest.mark.parametrize(("given_result", "written"), [("0-3", "0-1"), ("?", "*")])
def test_a_given_result_is_written_in_standard_form(given_result, written):
    for game in (OPENING, one("1. 11-15 1-1"), one("1. 11-18")):
        assert f'[Result "{written}"]' in cg.to_pdn(game, tags={"Result": given_result})


@pytest.mark.parametrize("result", ["black wins", "draw", "1", "4-6"])
def test_a_given_result_that_names_no_outcome(result):
    with pytest.raises(cg.ArgumentError, match=r"'1-0', '1/2-1/2', '0-1', .* or '\*'"):
        cg.to_pdn(OPENING, tags={"RESULT": result})


@pytest.mark.parametrize(("own", "written"), [("½:½", "1/2-1/2"), ("adjourned", "adjourned")])
def test_a_games_own_result_is_never_refused(own, written):
    assert f'[Result "{written}"]' in cg.to_pdn(one(f'[Result "{own}"] 1. 11-15'))


WON_BY_BLACK = cg.Record(cg.Checkers(fen="B:W11:B7"), ["7x16"])


@pytest.mark.parametrize("result", ["0-1", "0-2", "1/2-1/2", "1+ - 1-", "0-0"])
def test_a_given_result_cannot_contradict_the_board(result):
    for game in (WON_BY_BLACK, one(cg.to_pdn(WON_BY_BLACK))):
        with pytest.raises(cg.ArgumentError, match="contradicts the game: Black wins"):
            cg.to_pdn(game, tags={"Result": result})
    with pytest.raises(cg.ArgumentError, match="contradicts"):
        cg.PdnGame.from_record(WON_BY_BLACK, tags={"Result": result})


@pytest.mark.parametrize("result", ["2-0", "*"])
def test_a_finished_game_has_its_own_result(result):
    assert '[Result "1-0"]' in cg.to_pdn(WON_BY_BLACK, tags={"Result": result})


def test_a_given_result_cannot_contradict_a_resignation():
    resigned = OPENING.end(cg.Outcome(cg.Player.SECOND, "Black resigned"))
    for game in (resigned, one(cg.to_pdn(resigned))):
        with pytest.raises(cg.ArgumentError, match="contradicts the game: White wins"):
            cg.to_pdn(game, tags={"Result": "1-0"})


def test_a_starts_draw_rules_are_kept():
    shuffle = ["1-5", "32-28", "5-1", "28-32"]
    seen_twice = cg.Record(cg.Checkers(fen="B:WK32:BK1"), shuffle).state
    for start in (seen_twice, cg.Checkers(fen="B:WK32:BK1", draws=False)):
        record = cg.Record(start, shuffle)
        game = one(cg.to_pdn(record))
        assert game.record == record
        assert "DrawRules" not in cg.to_pdn(
            cg.Record(cg.Checkers(fen=start.fen())), tags={"DrawRules": game.tags["DrawRules"]}
        )
    assert "bad DrawRules" in one('[GameType "21"] [DrawRules "{"] 1. 11-15').error.cause


def test_random_trees_come_back():
    trees = [random_tree(cg.Checkers(), seed) for seed in range(12)]
    for tree, copy in zip(trees, cg.parse_pdn(cg.to_pdn(trees)), strict=True):
        assert (shape(copy.node()), copy.record) == (shape(tree.node()), tree.record)
