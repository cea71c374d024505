import io
import json
import re
import runpy

import pytest

import combgames as cg
from combgames.games.built_in import built_in_games

NIM = cg.to_json(cg.Nim([1, 2]))
OVER = cg.to_json(cg.Nim([]))


@pytest.fixture(scope="module")
def web(root):
    return runpy.run_path(root / "examples/web/app.py")


@pytest.fixture(scope="module")
def post(web):
    client = web["app"].test_client()

    def post(action, **fields):
        return client.post(f"/api/{action}", data={"side": "first", "level": "easy"} | fields)

    return post


def test_a_move_a_reply_and_undo(post):
    view = post("new", name="English checkers").json
    view = post("pick", game=view["game"], target="11").json
    view = post("pick", game=view["game"], selected=view["selected"], target="15").json
    assert (view["moves"], view["turn"]) == (["1. Black: 11-15"], "computer")
    view = post("reply", game=view["game"]).json
    assert (len(view["moves"]), view["turn"]) == (2, "you")
    view = post("undo", game=view["game"]).json
    assert (view["moves"], view["can_undo"]) == ([], False)


def test_a_view_has_every_field_of_the_first_release(post):
    view = post("reply", game=NIM, side="second", level="expert").json
    assert cg.from_json(view["game"]).state.heaps == (1, 1)
    assert view["svg"].startswith("<svg")
    assert view["note"].endswith("the nim-sum is 0.")
    fields = "name", "selected", "status", "moves", "turn", "can_undo"
    expected = ["", [], "Player 2 to move", ["1. Player 1: 2 1"], "you", False]
    assert [view[field] for field in fields] == expected


def test_the_gallery_has_every_built_in_game_and_variant(web):
    starts = [game.start for game in web["GAMES"].values()]
    assert {type(start) for start in starts} == set(built_in_games())
    assert {cg.Checkers(name) for name in cg.VARIANTS} < set(starts)


def test_every_game_in_the_gallery_is_within_the_apps_own_limits(web, post):
    for name in web["GAMES"]:
        assert post("show", game=post("new", name=name).json["game"]).json["name"] == name


def test_a_position_from_a_file_gets_the_rules_of_its_game_or_none(post):
    def rules(state):
        return post("show", game=cg.to_json(state)).json["rules"]

    assert "takes the last match wins" in rules(cg.Nim([1, 2]))
    assert "never a king" in rules(cg.Checkers("italian", "W:WK30:B1"))
    assert rules(cg.Nim([1, 2], misere=True)) == ""


def test_the_expert_stops_when_its_time_is_up(post, monkeypatch):
    monkeypatch.setattr("actions.SECONDS", 0)
    view = post("reply", game=cg.to_json(cg.Checkers("international")), level="expert").json
    assert len(view["moves"]) == 1
    assert not re.search(r"Looking ([3-9]|\d\d) plies", view["note"])


@pytest.mark.parametrize("extra", [7, {"side": [], "level": {}}, {"side": "left", "level": "god"}])
def test_a_file_with_a_strange_extra_opens_with_the_side_asked_for(post, extra):
    file = io.BytesIO(json.dumps(json.loads(NIM) | {"extra": extra}).encode())
    view = post("open", file=(file, "game.json"), side="second").json
    assert (view["side"], view.get("level")) == ("second", None)


def test_a_long_game_is_reviewed_a_stretch_at_a_time(post):
    game = cg.to_json(cg.Record(cg.Nim([10]), ["1 1"] * 10))
    first, rest = (post("review", game=game, ply=ply).json["moves"] for ply in (0, 8))
    assert [move["better"] for move in first + rest] == [f"1 {n}" for n in range(10, 1, -1)] + [""]
    assert [move["player"] for move in rest] == ["You", "The computer"]


def test_in_a_lost_ending_a_hint_names_the_move_that_loses_least(post):
    ending = "OOOOOOOO/XOXOXOO./XXOXOOXX/XXXOOXOX/XOXOOXOX/.XOXOXXX/X.OOXX.X/..XXXX.."
    game = cg.to_json(cg.Othello.from_diagram(ending, cg.Player.FIRST))
    note = post("hint", game=game).json["note"]
    assert note.startswith("Hint: h2. ")
    assert "by 24 discs" in note


def test_a_hint_names_the_winning_move(post):
    assert post("hint", game=NIM).json["note"].startswith("Hint: 1 match from heap 2. ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_however_it_was_saved(post, encoding):
    file = io.BytesIO(NIM.replace("\n", "\r\n").encode(encoding))
    view = post("open", file=(file, "game.json")).json
    assert cg.from_json(view["game"]) == cg.Record(cg.Nim([1, 2]))


@pytest.mark.parametrize(
    ("action", "fields", "status", "message"),
    [
        ("new", {"name": "Go"}, 400, "name must be one of: Tic-tac-toe"),
        ("open", {}, 400, "send the saved game"),
        ("show", {"game": NIM[:50]}, 400, "line"),
        ("show", {"game": NIM, "side": "left"}, 400, "side must be one of"),
        ("show", {"game": " " * 60_000}, 413, "up to 50,000 bytes"),
        ("reply", {"game": NIM, "level": "god"}, 400, "level must be one of"),
        ("reply", {"game": OVER}, 400, "the game is over"),
        ("hint", {"game": OVER}, 400, "the game is over"),
        ("undo", {"game": NIM}, 400, "no move to undo"),
        ("pick", {"game": NIM, "side": "second"}, 409, "not your turn"),
        ("pick", {"game": NIM, "selected": ["9 9"]}, 400, "not a live target"),
        ("pick", {"game": NIM, "selected": ["1"] * 101}, 400, "at most 100 clicks"),
        ("hint", {"game": cg.to_json(cg.TicTacToe(30))}, 422, "too large"),
        ("hint", {"game": cg.to_json(cg.Subtraction(10**18, [2, 99_991]))}, 422, "too large"),
        ("hint", {"game": cg.to_json(cg.Octal("0." + "7" * 999, [9]))}, 422, "4 digits"),
        ("hint", {"game": cg.to_json(cg.Nim([0] * 2000))}, 422, "up to 2,000 bytes"),
        ("hint", {"game": cg.to_json(cg.Nim([300, 301]))}, 422, "600 legal moves at the start"),
        ("resign", {"game": OVER}, 409, "not your turn"),
        ("review", {"game": NIM, "ply": "-1"}, 400, "ply must be from 0 to 0"),
        ("look", {"game": NIM, "ply": "0", "better": "1 9"}, 400, "heap 1 has only 1"),
        ("dance", {}, 404, "the action must be one of"),
    ],
)
def test_a_bad_request_gets_our_message(post, action, fields, status, message):
    response = post(action, **fields)
    assert response.status_code == status
    assert message in response.json["error"]
