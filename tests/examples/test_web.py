import io
import runpy

import pytest

import combgames as cg

NIM = cg.to_json(cg.Nim([1, 2]))
OVER = cg.to_json(cg.Nim([]))


@pytest.fixture(scope="module")
def post(root):
    client = runpy.run_path(root / "examples/web/app.py")["app"].test_client()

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


def test_a_hint_names_the_winning_move(post):
    assert post("hint", game=NIM).json["note"].startswith("Hint: 2 1. ")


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
        ("hint", {"game": cg.to_json(cg.Nim([0] * 2000))}, 422, "too large"),
    ],
)
def test_a_bad_request_gets_our_message(post, action, fields, status, message):
    response = post(action, **fields)
    assert response.status_code == status
    assert message in response.json["error"]
