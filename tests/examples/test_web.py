import io
import json
import re
import runpy

import pytest

import combgames as cg
from combgames.games.built_in import built_in_games

NIM = cg.to_json(cg.Nim([1, 2]))
MOVED = cg.to_json(cg.Record(cg.Nim([1, 2]), ["1 1"]))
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


def test_the_player_is_warned_of_just_the_starts_that_are_lost(web, post):
    for name, game in web["SHELVES"]["The last move decides"].items():
        if name != "Domineering":  # It takes long to show that the first player wins.
            is_lost = cg.solve(game.start).winner is cg.Player.SECOND
            assert ("loses to perfect play" in post("new", name=name).json["news"]) == is_lost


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
    assert not re.search(r"Looking ([3-9]|\d\d) moves", view["note"])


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


JARGON = re.compile(r"(?i)\bpl(y|ies)\b|mis[eè]re|grundy|budget|simulation|\w=(?!\")|[<>]= 0|\|")


def test_no_game_speaks_jargon_to_the_player(web, post, monkeypatch):
    monkeypatch.setattr("actions.SECONDS", 0.05)
    # One game is played on the notation itself, and its rules explain that.
    for name in web["GAMES"].keys() - {"A game as its value"}:
        whole = cg.play(web["GAMES"][name].start, cg.RandomMove(), cg.RandomMove(), seed=1)
        late = cg.Record(whole.state_at(whole.plies - 3), whole.moves[-3:])
        views = [post("hint", game=cg.to_json(late.undo(back))).json for back in (2, 3)]
        views.append(post("show", game=cg.to_json(late)).json)
        words = [view[field] for view in views for field in ("news", "reason", "rules")]
        words += [re.search('aria-label="(.*?)"', view["svg"])[1] for view in views]
        assert not JARGON.search(" ".join(words)), (name, words)


@pytest.mark.parametrize(("edges", "verdict"), [("BBR", "this move wins"), ("BRR", "move loses")])
def test_an_argument_from_values_keeps_its_conclusion(post, edges, verdict):
    assert verdict in post("hint", game=cg.to_json(cg.Hackenbush(*edges))).json["reason"]


def opened(post, text, encoding="utf-8", **fields):
    return post("open", file=(io.BytesIO(text.encode(encoding)), "game"), **fields).json


@pytest.mark.parametrize(
    ("text", "name", "start", "moves"),
    [
        ("1. 11-15 22-18", "", cg.Checkers(), "11-15 22-18"),
        ("{A note} 32-28, 19-23", "", cg.Checkers("international"), "32-28 19-23"),
        ("1. 21-17 12-15", "Italian checkers", cg.Checkers("italian"), "21-17 12-15"),
        ('[Black "Ann"]\r\n1. F5 D6', "", cg.Othello(), "f5d6"),
        ('[Black "Ann"]\r\n1. F5 D6', "Nim", cg.Othello(), "f5d6"),
        ("f5d6c3d3c4", "", cg.Othello(), "f5d6c3d3c4"),
        ("F5, d6", "Othello", cg.Othello(), "f5d6"),
        ("f5d6c3d3c4", "Hex, 11 by 11", cg.Hex(11), "f5d6c3d3c4"),
        ("m13 a1", "", cg.Hex(13), "m13 a1"),
        ("From the club\n(;GM[2];B[f5];W[d6])", "", cg.Othello(), "f5d6"),
        (" 4453\n", "Connect Four", cg.ConnectFour(), "4453"),
    ],
)
def test_a_game_opens_in_its_own_format(post, text, name, start, moves):
    view = opened(post, text, name=name)
    assert cg.from_json(view["game"]).record == cg.Record(start, moves)
    assert (view["turn"], view["can_review"], view["can_undo"]) == ("nobody", True, False)


def test_a_puzzle_with_no_moves_can_be_played_on(post):
    view = opened(post, "(;GM[11]SZ[4]AB[a1]AW[b2])")
    assert (view["can_review"], view["file"]["can_go_on"]) == (False, True)
    assert post("branch", game=view["game"], ply=0).json["turn"] == "you"


def test_hex_with_the_swap_is_still_called_hex(post):
    assert opened(post, "(;GM[11];B[a4];W[swap-pieces];B[f6])")["title"] == "Hex"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_names_and_comments_survive_any_encoding(post, encoding):
    text = '[White "Иван Петров"]\n[Result "1-0"]\n1. c3-d4 {Хорошее начало партии} f6-e5'
    view = opened(post, text, encoding)
    assert view["headline"] == "Иван Петров (White) wins!"
    first, second = post("review", game=view["game"], side="both", ply=0).json["moves"]
    assert (first["notes"], second["notes"]) == ("c3-d4 Хорошее начало партии", "")


def test_comments_stay_with_their_moves_after_a_set_up(post):
    view = opened(post, '1. 11-15 {old} /FEN "W:W22:B15"/ 22-18 {new} 15x22')
    assert "Only the moves after that" in view["file"]["about"]
    moves = post("review", game=view["game"], side="both", ply=0).json["moves"]
    assert [move["notes"] for move in moves] == ["22-18 new", ""]


CUSTOM = '{"format": "combgames", "version": 1, "state": %s}'


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("1. 11-15 22-18\n2. 9-14", "", "line 2, at “9-14”: you must capture"),
        ('[Event "x"]\n1. F5 D6 2. A1', "", "line 2, at “A1”: a disc must outflank"),
        ('[Event "x"] 1. 21-17 12-15 2. 23-19 11-14 3. 19x12 8x15', "", "italian: choose it"),
        ('[GameType "40"] 1. 32-28', "", "Frisian"),
        ('[Event "x"]', "", "has no moves"),
        ("4459", "Connect Four", "not a game of Connect Four: move 4: "),
        pytest.param("(;GM[11])" * 2001, "", "over 2,000 games", id="many"),
        ("f5 d6", "", "fit several games"),
        (" \n", "", "is not PDN, PGN, SGF or a saved game"),
        (" \n", "Othello", "no game in that"),
        (CUSTOM % '{"game": "custom", "class": "Go", "fields": {}}', "", "'Go' is not one of this"),
    ],
)
def test_a_game_that_cannot_be_opened_gets_its_cause_in_a_players_words(post, text, name, message):
    error = opened(post, text, name=name)["error"]
    assert message in error
    assert not JARGON.search(error)


@pytest.mark.parametrize(
    ("action", "fields", "status", "message"),
    [
        ("new", {"name": "Go"}, 400, "name must be one of: Tic-tac-toe"),
        ("open", {}, 400, "send the saved game"),
        ("show", {"game": NIM[:50]}, 400, "line"),
        ("show", {"game": NIM, "side": "left"}, 400, "side must be one of"),
        ("show", {"game": " " * 600_000}, 413, "up to 500,000 bytes"),
        ("show", {"game": " " * 100_001}, 422, "up to 100,000 bytes of moves and notes"),
        ("reply", {"game": NIM, "level": "god"}, 400, "the level must be"),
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
        ("look", {"game": MOVED, "ply": "0", "better": "1 9"}, 400, "heap 1 has only 1"),
        ("look", {"game": MOVED, "ply": "0", "verdicts": "[]"}, 400, "for each move"),
        ("sum_up", {"game": MOVED, "verdicts": '[{"scores": 1}]'}, 400, "for each move"),
        ("branch", {"game": MOVED, "ply": "2"}, 400, "ply must be from 0 to 1"),
        ("dance", {}, 404, "the action must be one of"),
    ],
)
def test_a_bad_request_gets_our_message(post, action, fields, status, message):
    response = post(action, **fields)
    assert response.status_code == status
    assert message in response.json["error"]
