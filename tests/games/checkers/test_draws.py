import json
import pickle
import random
from pathlib import Path

import attrs
import pytest

import combgames as cg

SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]


def wander(state, plies=None, keeps=lambda state: True):
    """Move kings about with no capture, offer of one or repetition, until the game ends."""
    rng, line, seen = random.Random(0), [state], {state.fen()}
    while not line[-1].is_terminal() and len(line) - 1 != plies:
        state = line[-1]
        options = [state.play(m) for m in state.legal_moves() if state.pieces()[m.start].king]
        options = [s for s in options if s.fen() not in seen and is_quiet(s) and keeps(s)]
        if options:
            line.append(rng.choice(options))
            seen.add(line[-1].fen())
        else:
            line.pop()
    return line


def is_quiet(state):
    moves = cg.Checkers(state.variant, state.fen(), draws=False).legal_moves()
    return moves and not moves[0].captured


def on_long_diagonal(state, player):
    return [s for s, p in state.pieces().items() if p.player is player and s.row + s.column == 7]


def test_the_third_occurrence_draws():
    record = cg.Record(cg.Checkers("english", "B:WK32:BK1"), SHUFFLE * 2)
    assert record.outcome() == cg.Outcome(None, "the same position has arisen three times")
    assert record.state_at(4).fen() == record.start.fen()
    assert record.state_at(4) != record.start


def test_with_draws_off_the_pieces_are_the_whole_state():
    start = cg.Checkers("english", "B:WK32:BK1", draws=False)
    assert cg.Record(start, SHUFFLE * 30).state == start


@pytest.mark.parametrize(
    ("variant", "fen", "plies", "reason"),
    [
        ("english", "B:WK31,K32:BK1,K2", 80, "only kings have moved"),
        ("international", "W:WK47,K48:BK1,K2", 50, "only kings have moved"),
        ("international", "W:WK47,48,49:BK1", 32, "16 moves against three"),
        ("international", "W:WK47,48:BK1", 10, "5 moves against one or two"),
        ("international", "W:WK47:BK1", 10, "5 moves against one or two"),
        ("russian", "W:WKc1,Ke1:BKb8,Kd8", 30, "only kings have moved"),
        ("brazilian", "W:WKc1,e1:BKb8", 10, "5 moves against one or two"),
        ("italian", "W:WK31,K32:BK1,K2", 80, "only kings have moved"),
        ("spanish", "W:WK2,K3:BK28,K29", 40, "only kings have moved"),
        ("spanish", "W:WK1,K2,K3:BK25", 24, "12 moves since three kings took the long diagonal"),
        ("czech", "W:WKc1,Ke1:BKb8", 30, "only kings have moved"),
        ("pool", "B:WK31,K32:BK2", 60, "only kings have moved"),
        ("pool", "B:WK32:BK2,K3,K4", 26, "13 moves against three kings"),
        (
            cg.Checkers("russian", misere=True).variant,
            "W:WKc1,e1:BKb8",
            30,
            "only kings have moved",
        ),
    ],
)
def test_each_limit_falls_on_its_ply(variant, fen, plies, reason):
    line = wander(cg.Checkers(variant, fen))
    assert len(line) - 1 == plies
    assert line[-1].outcome().winner is None
    assert reason in line[-1].outcome().reason
    assert pickle.loads(pickle.dumps(line[-1])) == line[-1]


def test_the_spanish_count_begins_when_the_three_kings_reach_the_long_diagonal():
    state = cg.Record(cg.Checkers("spanish", "W:WK2,K3,K4:BK25"), ["3-6", "25-29", "2-5"]).state
    line = wander(state)
    assert (len(line) - 1, line[-1].outcome().code) == (24, "three_kings_on_diagonal")
    assert cg.from_json(cg.to_json(line[9])) == line[9]


def test_international_give_away_counts_no_moves():
    assert len(wander(cg.Checkers("international", "W:WK47:BK1", misere=True), 60)) == 61


def test_a_lone_king_that_holds_the_long_diagonal_draws_in_five_moves():
    def holds(state):
        return on_long_diagonal(state, cg.Player.SECOND) and not on_long_diagonal(
            state, cg.Player.FIRST
        )

    line = wander(cg.Checkers("russian", "W:WKc1,Ke1,h2:BKh8"), keeps=holds)
    assert len(line) - 1 == 10
    assert "long diagonal" in line[-1].outcome().reason


def test_so_does_one_in_international_draughts():
    moves = ["46-41", "1-7", "41-37", "2-8", "37-32", "6-11", "32-5", "7-1", "5-10", "8-3"]
    record = cg.Record(cg.Checkers("international", "W:WK46:BK1,K2,K6"), moves)
    assert record.outcome().code == "king_on_long_diagonal"
    assert not record.undo().play("8-19").state.is_terminal()  # It shares the diagonal now.
    lidraughts = attrs.evolve(record.start.variant, endgame_draws="lidraughts")
    assert not cg.Record(cg.Checkers(lidraughts, record.start.fen()), moves).state.is_terminal()


def move_a_man(state):
    men = [m for m in state.legal_moves() if not state.pieces()[m.start].king]
    return next(after for after in map(state.play, men) if is_quiet(after))


def test_a_mans_move_restarts_the_count_of_king_moves():
    state = wander(cg.Checkers("english", "B:WK32:BK1,4"), 78)[-1]
    assert len(wander(move_a_man(state))) - 1 == 80


@pytest.mark.parametrize(
    ("fen", "plies", "reason"),
    [
        ("W:WKc1,Ke1,Kg1,h2:BKb8", 30, "three or more kings"),
        ("W:WKc1,g1,h2:BKb8,h6", 60, "four or five pieces"),
        ("W:WKc1,e1,g1,h2:BKb8,f8,h8", 120, "six or seven pieces"),
    ],
)
def test_a_mans_move_does_not_restart_the_clock_of_an_ending(fen, plies, reason):
    state, played = cg.Checkers("russian", fen), 0
    while not state.is_terminal():
        line = wander(state, 22)
        state, played = line[-1], played + len(line) - 1
        if not state.is_terminal():
            state, played = move_a_man(state), played + 1
    assert played == plies
    assert reason in state.outcome().reason


def can_offer(state):
    """The quiet positions after the lone king has been given a man."""
    offers = [after for after in map(state.play, state.legal_moves()) if not is_quiet(after)]
    captures = [offer.play(move) for offer in offers for move in offer.legal_moves()]
    return [s for s in captures if len(s.pieces()) == 3 and s.fen().count("K") == 2 and is_quiet(s)]


def test_a_capture_does_not_extend_the_sixteen_moves():
    start = cg.Checkers("international", "W:WK47,48,49:BK1")
    state = wander(start, 26, keeps=lambda state: can_offer(state) or state.turn.value)[-1]
    assert len(wander(can_offer(state)[0])) - 1 == 4


def test_having_no_move_loses_even_on_the_last_ply():
    variant = cg.Variant(size=8, flying_kings=False, king_move_limit=1)
    state = cg.Checkers(variant, "W:WK6,K14:B5")
    assert state.play("6-9").outcome().winner is cg.Player.FIRST
    assert state.play("6-2").outcome().winner is None


def test_search_sees_a_repetition_coming():
    # A king down, Black can claim the third occurrence now.
    start = cg.Checkers("english", "W:WK29,K32:BK1")
    state = cg.Record(start, (["32-28", "1-5", "28-32", "5-1"] * 2)[:-1]).state
    decision = cg.AlphaBeta(depth=4).decide(state)
    assert (str(decision.move), decision.score) == ("5-1", 0)


def test_search_moves_a_man_before_the_count_runs_out():
    state = wander(cg.Checkers("english", "B:WK32:BK1,K2,4"), 78)[-1]
    move = cg.AlphaBeta(nodes=2000).choose(state)
    assert not state.pieces()[move.start].king


PLAYED_ON = Path(__file__).with_name("past_the_long_diagonal")  # saved before that rule came


@pytest.mark.parametrize(("name", "plies"), [("record", 14), ("undone", 8), ("resigned", 10)])
def test_a_saved_game_that_plays_past_the_long_diagonals_draw_opens_whole(name, plies):
    text = (PLAYED_ON / f"{name}.json").read_text()
    record = cg.from_json(text)
    assert record.plies == plies
    assert cg.to_dict(record)["record"] | {"start": 0} == json.loads(text)["record"] | {"start": 0}
    assert cg.from_json(cg.to_json(record)) == record
    assert cg.parse_pdn(cg.to_pdn(record))[0].record.moves == record.moves


def test_so_do_a_saved_state_and_pdn():
    state = cg.from_json((PLAYED_ON / "state.json").read_text())
    [game] = cg.read_pdn(PLAYED_ON / "game.pdn")
    assert (game.record.plies, game.record.state.fen()) == (14, state.fen())
    assert len(wander(state)) - 1 == 32 - 14
