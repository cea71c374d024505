"""What Italian, Spanish, Czech, Pool and give-away add to the rules."""

import json
import pickle
import random
from itertools import product

import pytest

import combgames as cg

NEW = "italian", "spanish", "czech", "pool"
FIRST, SECOND = cg.Player


def test_the_first_four_variants_keep_their_places():
    assert list(cg.VARIANTS) == ["english", "russian", "brazilian", "international", *NEW]


# Captures, against a plain reading of the rule books


def chains(name, board, start, at, taken):
    """Each way to go on capturing until there is none, as (last square, victims in order)."""
    piece = board[start]
    forward = -1 if (piece.player is FIRST) == (name != "pool") else 1
    reach = 7 if piece.king and name != "italian" else 1
    found = []
    for down, right in product((-1, 1), repeat=2):
        ray = [(at[0] + down * step, at[1] + right * step) for step in range(1, 8)]
        ray = [square for square in ray if min(square) >= 0 and max(square) < 8]
        stops = [i for i, square in enumerate(ray) if square in board and square != start]
        if not stops or stops[0] >= reach or not (piece.king or down == forward or name == "pool"):
            continue
        victim = ray[stops[0]]
        is_immune = name == "italian" and board[victim].king and not piece.king
        if board[victim].player is piece.player or victim in taken or is_immune:
            continue
        landings = ray[stops[0] + 1 : [*stops, 8][1]][:reach]
        onward = [c for to in landings for c in chains(name, board, start, to, (*taken, victim))]
        found += onward or [(to, (*taken, victim)) for to in landings]
    return found


def plain_captures(state):
    name = state.variant.name
    board = {(square.row, square.column): piece for square, piece in state.pieces().items()}
    ranked = []
    for start, piece in board.items():
        for end, taken in (
            chains(name, board, start, start, ()) if piece.player is state.turn else ()
        ):
            kings = [board[victim].king for victim in taken]
            rank = {
                "italian": (len(taken), piece.king, sum(kings), kings),
                "spanish": (len(taken), sum(kings)),
                "czech": piece.king,
                "pool": 0,
            }[name]
            ranked.append((rank, (start, end, frozenset(taken))))
    best = max((rank for rank, _ in ranked), default=None)
    return {capture for rank, capture in ranked if rank == best}


def crowded_positions(name, count):
    rng = random.Random(name)
    for _ in range(count):
        squares = [rng.choice(["", "K"]) + str(n) for n in rng.sample(range(6, 29), 12)]
        turn, other = rng.sample("WB", 2)
        yield cg.Checkers(
            name, f"{turn}:{turn}{','.join(squares[:3])}:{other}{','.join(squares[3:])}"
        )


@pytest.mark.parametrize("name", NEW)
def test_the_captures_of_crowded_positions(name):
    def place(square):
        return square.row, square.column

    for state in crowded_positions(name, 400):
        ours = [
            (place(move.start), place(move.end), frozenset(map(place, move.captured)))
            for move in state.legal_moves()
            if move.captured
        ]
        assert (set(ours), len(ours)) == (plain_captures(state), len(set(ours))), state


def test_only_one_way_round_a_ring_meets_the_king_first():
    ring = cg.Checkers("italian", "W:WK30:BK26,18,19,27")
    (move,) = ring.legal_moves()
    assert [list(map(str, route)) for route in ring.routes(move)] == [
        ["30", "21", "14", "23", "30"]
    ]
    assert cg.MoveEntry(ring).click("30").targets() == ("21",)


# Refusals


@pytest.mark.parametrize(
    ("name", "fen", "text", "code", "words"),
    [
        ("italian", "W:WK21,31:B10,18,27", "21x14x5", "capture_most_pieces", "here 3 pieces"),
        ("italian", "W:WK23,31:B19,26,27", "31x22", "capture_with_king", "with the king"),
        ("italian", "W:WK23:B19,K28", "23x14", "capture_most_kings", "as many kings"),
        ("italian", "W:WK30:B10,12,18,K20,K26,27", "30x23x16x7", "capture_kings_early", "early"),
        ("italian", "W:WK30:B10,12,18,K20,K26,27", "30x7", "capture_kings_early", "30x21x14x5"),
        ("italian", "W:WK30:B10,12,18,K20,K26,27", "30x23", "capture_kings_early", "early"),
        ("italian", "W:WK30:B10,12,18,K20,K26,27", "30x21", "capture_unfinished", "go on"),
        ("italian", "W:WK30:BK26,18,19,27", "30x23x14x21x30", "capture_kings_early", "early"),
        ("italian", "W:W30:BK26", "30x21", "man_captures_king", "a man cannot capture a king"),
        ("italian", "W:W24:B20,28", "24x31", "fault_and_must_capture", "even to capture"),
        ("italian", None, "a3-b4", "light_square", "a3 is a light square"),
        ("spanish", "W:W11:B15,K14", "11x20", "capture_most_kings", "here 1: play 11x18"),
        ("spanish", None, "a3-b4", "dark_square", "only the light ones are used"),
        ("czech", "W:Wa3,Kh6:Bg7,b6,b4", "a3xa7", "capture_with_king", "you must capture with the"),
        ("czech", "W:Wa3,Kh6:Bg7,b6,b4", "h6-g5", "must_capture", "play h6xf8"),
        ("czech", "W:WKa1:Bc3,f4", "a1xd4", "king_must_go_on", "must land where"),
        ("pool", "W:W9:B6,7", "9x2", "capture_unfinished", "play 9x2x11"),
    ],
)
def test_a_refusal_names_the_rule(name, fen, text, code, words):
    with pytest.raises(cg.IllegalMoveError, match=words) as refusal:
        cg.Checkers(name, fen).play(text)
    assert refusal.value.code == code


def test_a_click_on_the_wrong_piece_names_the_priority():
    entry = cg.MoveEntry(cg.Checkers("czech", "W:Wa3,Kh6:Bg7,b6,b4"))
    assert entry.why_not("a3").code == "capture_with_king"


def refusal_of(state, text):
    try:
        state.play(text)
    except cg.MoveError as error:
        return error


@pytest.mark.parametrize("name", cg.VARIANTS)
def test_a_code_and_its_values_decide_the_sentence(name):
    rng, sentences = random.Random(1), {}
    for state in crowded_positions(name, 15):
        for start, _ in product(state.pieces(), range(3) if state.legal_moves() else ()):
            text = "-".join(map(str, [start, *rng.sample(range(1, 34), rng.choice([1, 1, 2]))]))
            if error := refusal_of(state, text):
                key = error.code, json.dumps(dict(error.values))
                assert sentences.setdefault(key, str(error)) == str(error)
                assert all(move in str(error) for move in error.values.get("moves", [])[:8])
    codes = {code for code, _ in sentences}
    assert codes >= {"opponents_piece", "fault_and_must_capture"}
    assert "illegal" not in codes


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("frisian", "Frisian is not supported"),
        ("Thai", "Thai is not supported"),
        ("give-away", "misere=True"),
    ],
)
def test_a_name_that_is_no_variant_gets_advice(name, words):
    with pytest.raises(cg.InvalidStateError, match=words):
        cg.Checkers(name)


# Boards


@pytest.mark.parametrize(
    ("name", "corners", "fen"),
    [
        ("italian", ["1", None, None, "32"], "W:W21-32:B1-12"),
        ("spanish", ["32", None, None, "1"], "W:W1-12:B21-32"),
        ("czech", [None, "h8", "a1", None], "W:W21-32:B1-12"),
        ("pool", [None, "4", "29", None], "B:W21-32:B1-12"),
    ],
)
def test_boards_lie_as_their_players_see_them(name, corners, fen):
    start = cg.Checkers(name)
    squares = [start.square_at(*corner) for corner in product((0, 7), repeat=2)]
    assert [square and square.name for square in squares] == corners
    assert start == cg.Checkers(name, fen) == cg.Checkers.from_diagram(str(start), variant=name)
    assert list(start.pieces()) == sorted(start.pieces())
    targets = {target.id: target for target in start.picture().targets}
    left, right = (start.square_at(7, c) or start.square_at(7, c + 1) for c in (0, 6))
    assert targets[left.name].x < targets[right.name].x


def test_spanish_counts_from_whites_right_hand():
    state = cg.Checkers("spanish", "W:W1-3,K9:B32,31")
    assert state.fen() == "W:W1,2,3,K9:B31,32"
    assert state.parse_move("h1-g2") == state.parse_move("1-5")
    assert str(state).splitlines()[7] == "  .   w   w   w      4   3   2   1"
    with pytest.raises(cg.InvalidStateError, match="runs backward"):
        cg.Checkers("spanish", "W:W3-1:B32")


def test_only_spanish_is_played_on_the_light_squares():
    def brightness(name):
        board, first = cg.Checkers(name).picture().shapes[1:3]
        return int(first.picture.shapes[0].fill[1:], 16) - int(board.fill[1:], 16)

    assert [name for name in cg.VARIANTS if brightness(name) > 0] == ["spanish"]


# Give-away


@pytest.mark.parametrize(("fen", "code"), [("W:W:Bb8", "no_pieces"), ("W:Wa1:Bb2,c3", "no_move")])
def test_the_player_with_no_move_wins(fen, code):
    state = cg.Checkers("russian", fen, misere=True)
    outcome = state.outcome()
    assert (outcome.winner, outcome.code, outcome.values) == (FIRST, code, {"player": "White"})
    assert cg.Checkers("russian", fen).outcome().winner is SECOND
    assert cg.Checkers.from_diagram(str(state), variant="russian", misere=True) == state


def test_every_search_gives_its_last_man_away():
    state = cg.Checkers("russian", "W:Wc3:Be5", misere=True)
    assert cg.solve(state).winner is FIRST
    for strategy in cg.Perfect(), cg.AlphaBeta(4), cg.MCTS(200):
        assert str(strategy.choose(state, random.Random(0))) == "c3-d4"


def test_give_away_is_a_rule_of_the_variant():
    state = cg.Checkers("pool", misere=True)
    assert state.misere
    assert state != cg.Checkers("pool") == cg.Checkers(state.variant, misere=False)
    assert state == cg.Checkers(state.variant) == pickle.loads(pickle.dumps(state))
    assert repr(state) == "Checkers('pool', misere=True)"
    with pytest.raises(cg.InvalidStateError, match="misere"):
        cg.Checkers("pool", misere="no")
