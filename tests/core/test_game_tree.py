import json
import pickle
import random
import tracemalloc

import jsonschema
import pytest

import combgames as cg
from tests.games_for_tests import Squares
from tests.trees import each_node, random_tree, shape

FIRST, SECOND = cg.Player
TREE = cg.GameTree.from_record(cg.Record(cg.Othello(), "f5d6c3"), tags={"Black": "Ann"})
WON = cg.GameTree.from_record(cg.Record(cg.ConnectFour(), "1212121"))
RESIGNED = cg.Outcome(FIRST, "White resigned", code="resignation")


def route(node):
    return tuple(map(str, node.record.moves))


@pytest.mark.parametrize("seed", range(30))
def test_edits_agree_with_a_plain_list_of_lines(seed):
    """The model is each node's moves from the start, with its comments."""
    rng, model = random.Random(seed), {(): ()}
    tree = cg.GameTree.from_record(cg.Record(cg.Nim([3, 4])))
    tree = tree.with_tag("Result", "1-0") if seed % 2 else tree
    for step in range(60):
        node = rng.choice(list(each_node(tree.node())))
        here, before, edit = route(node), shape(tree.node()), rng.randrange(8)
        if edit < 4 and (moves := node.state.legal_moves()):
            move = rng.choice(moves)
            edited, expected = node.play(move), (*here, str(move))
            model.setdefault(expected, ())
        elif edit == 4 and here:
            edited, expected = node.delete(), here[:-1]
            model = {line: notes for line, notes in model.items() if line[: len(here)] != here}
        elif edit == 5:
            edited, expected = node.with_comment(f"note {step}"), here
            model[here] = (f"note {step}",)
        else:
            edited, expected = node.promote(), here
            assert len(edited.path) == max(len(node.path) - 2, 1)
        assert shape(tree.node()) == before
        tree, nodes = edited.tree, list(each_node(edited.tree.node()))
        assert route(edited) == expected
        assert edited in nodes
        assert sorted((route(each), each.comments) for each in nodes) == sorted(model.items())
        assert all(child.parent == each for each in nodes for child in each.children)
    assert all(tree.node(*each.path) == each for each in nodes)
    assert all(cg.Record(cg.Nim([3, 4]), route(each)).state == each.state for each in nodes)


def test_a_promoted_variation_changes_places_and_can_change_back():
    tree = TREE.node(1).play("f4").tree.node(1).play("f6").play("e6").tree
    assert [child.move.text for child in tree.node(1).children] == ["d6", "f4", "f6"]
    promoted = tree.node(2, 1, 2).promote()
    assert (promoted.is_main, promoted.tree.record.to_text()) == (True, "f5f6e6")
    assert promoted.tree.node(1).play("d6").promote().tree.record == tree.record


def test_the_first_variation_takes_the_place_of_a_deleted_move():
    tree = TREE.node(1).play("f4").tree.node(1).play("f6").tree.node(2).delete().tree
    assert tree.record.to_text() == "f5f4"
    assert [child.move.text for child in tree.node(1).children] == ["f4", "f6"]


def test_comments_marks_and_tags_are_set_and_removed():
    node = TREE.node(2).with_comment("old").with_comment(" new ").with_mark("!?")
    assert (node.comments, node.move.mark) == (("new",), "!?")
    assert node.with_comment(None).with_mark(None).tree == TREE
    assert TREE.with_tag("White", "Bob").with_tag("Black", None).tags == {"White": "Bob"}
    assert TREE.with_tag("Site", None) == TREE


def test_a_result():
    assert (TREE.result, TREE.outcome(), TREE.describe()) == ("*", None, "White to move")
    assert (WON.result, WON.outcome()) == ("1-0", WON.record.outcome())
    counted = TREE.with_tag("Result", "20 : 44")
    assert (counted.result, counted.outcome().winner, counted.outcome().margin) == (
        "20-44",
        SECOND,
        24,
    )
    ended = counted.end(RESIGNED)
    assert (ended.result, ended.record.outcome()) == ("1-0", RESIGNED)
    assert ended.with_tag("Result", None) == TREE


def test_a_move_after_a_resignation_leaves_the_game_as_it_was_played():
    ended = TREE.end(RESIGNED)
    node = ended.node(3).play("d3")
    assert (node.tree.record, node.record.to_text()) == (ended.record, "f5d6c3d3")
    assert TREE.node(3).play("d3").tree.record.plies == 4


def test_a_result_that_the_board_gave_goes_with_its_line():
    tagged = WON.with_tag("Result", "1-0")
    assert tagged.node(7).delete().tree.result == "*"
    assert tagged.node(6).play("3").play("2").promote().tree.result == "0-1"
    assert TREE.with_tag("Result", "1-0").node(1).play("f6").promote().tree.result == "1-0"


def test_a_move_shares_its_number_with_the_reply_even_after_an_extra_turn():
    from examples.dots_and_boxes import DotsAndBoxes

    record = cg.play(DotsAndBoxes(), cg.RandomMove(), cg.RandomMove(), seed=1)
    moves = cg.GameTree.from_record(record).main_line.moves
    turns = "".join("FS"[move.player.value] for move in moves)
    assert "FF" in turns or "SS" in turns
    assert [m.number for m in moves] == [turns[: n + 1].count("SF") + 1 for n in range(len(moves))]


def test_an_edit_does_not_copy_the_game():
    def bytes_kept(plies):
        tree = cg.GameTree.from_record(cg.Record(cg.Subtraction(10**6), [1] * plies))
        tracemalloc.start()
        try:
            kept = [tree.annotate(ply, "a").node(ply).play(2) for ply in range(1, 60)]
            return tracemalloc.get_traced_memory()[0] / len(kept)
        finally:
            tracemalloc.stop()

    assert bytes_kept(6400) < 2 * bytes_kept(64)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TREE.node(4), "at most 3"),
        (lambda: TREE.node(1, 0), "odd count"),
        (lambda: TREE.node(1, 0, 1), "no variation at"),
        (lambda: TREE.node(1).play("a1"), "outflank"),
        (lambda: TREE.node().delete(), "cannot be deleted"),
        (lambda: TREE.node().with_mark("!"), "belongs to a move"),
        (lambda: TREE.node(1).with_mark("good"), "made of ! and"),
        (lambda: TREE.node(1).with_comment(3), "must be text"),
        (lambda: TREE.with_tag("a b", "x"), "a tag's name"),
        (lambda: TREE.with_tag("Round", 3), "must be text"),
        (lambda: TREE.with_tag("Result", "Ann won"), "must be '1-0'"),
        (lambda: WON.with_tag("Result", "0-1"), "contradicts the game: Red wins"),
        (lambda: TREE.end(RESIGNED).with_tag("Result", "½-½"), "White resigned"),
        (lambda: WON.end(RESIGNED), "the game is over"),
        (lambda: cg.GameTree.from_record(cg.Othello()), "expected a Record"),
        (lambda: cg.GameTree.from_record(TREE.record, tags={"Site": None}), "must be text"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(cg.GameError, match=message):
        call()


STARTS = [cg.Othello(4), cg.Hex(3, swap=True), cg.Checkers(), cg.Nim([3, 4]), Squares(30)]
SCHEMA = jsonschema.Draft202012Validator(cg.json_schema())


@pytest.mark.parametrize("start", STARTS, ids=lambda start: type(start).__name__)
def test_json_and_pickle_keep_all_of_a_tree(start):
    for seed in range(6):
        tree = random_tree(start, seed)
        text = cg.to_json(tree)
        for copy in (cg.from_json(text, games=Squares), pickle.loads(pickle.dumps(tree))):
            assert (copy, copy.record, copy.outcome()) == (tree, tree.record, tree.outcome())
            assert hash(copy) == hash(tree)
    SCHEMA.validate(json.loads(text))


PDN = """[Event "e"] [GameType "21"] [Белые "Иван"] {Hello}
1. 11-15! $7 (9-13 22-13 {bad} 10-14 (9-14))
22-18 (15x22) /FEN "B:WK32:BK1"/ 30. 1-5 (1-6 32-28 6-1 28-32 1-6 32-28 6-1 28-32 1-6) 0-1"""


def test_json_keeps_all_of_a_pdn_game():
    _, game = cg.parse_pdn(f"1. 9-13 *\n{PDN}")
    saved = cg.to_dict(game)
    SCHEMA.validate(saved)
    copy = cg.from_dict(saved)
    assert (type(copy), copy, copy.number, copy.result) == (cg.PdnGame, game, 2, "0-1")
    assert cg.to_pdn(copy) == cg.to_pdn(game)
    errors = [each.main_line.moves[0].variations[0].error for each in (copy, game)]
    assert str(errors[0]) == str(errors[1])


def test_a_broken_game_is_not_saved():
    with pytest.raises(cg.BrokenGameError, match="11-20"):
        cg.to_json(cg.parse_pdn("1. 11-20 *")[0])


def test_the_deepest_variations_are_saved():
    (game,) = cg.parse_pdn("1. 11-15 " + "(9-14 " * 64 + ")" * 64)
    assert cg.from_json(cg.to_json(game)) == game


def test_a_saved_tree_that_is_altered_anywhere_is_refused_without_a_crash():
    from tests.formats.test_json import places

    data = cg.to_dict(cg.parse_pdn(PDN)[0])
    for holder, key in list(places(data)):
        right = holder[key]
        for holder[key] in (0.5, [[]], {"line": 0}, {1: 2}, -(10**5000), object()):
            with pytest.raises(cg.FormatError) as caught:
                cg.from_dict(data)
            assert "the game raised" not in str(caught.value)
        holder[key] = right


def test_an_extra_move_belongs_to_its_turn():
    tree = cg.GameTree.from_record(cg.Record(cg.Kalah(), [3, 6, 2, 1, 1]))
    turns = [(move.number, move.player) for move in tree.main_line.moves]
    assert turns == [(1, FIRST), (1, FIRST), (1, SECOND), (1, SECOND), (2, FIRST)]
    assert tree.node(1).play(1).move.number == 1
