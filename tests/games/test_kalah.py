"""Kalah's rules, against worked moves, OpenSpiel and solved margins."""

import json
import random
from collections import Counter

import pytest

import combgames as cg

SOUTH, NORTH = cg.Player


def kalah(south, north, seeds=2, **options):
    return cg.Kalah(len(south) - 1, seeds, board=(south, north), **options)


@pytest.mark.parametrize(
    ("before", "move", "after", "turn"),
    [
        (((2, 2, 2, 0), (2, 2, 2, 0)), 1, ((0, 3, 3, 0), (2, 2, 2, 0)), NORTH),
        (((2, 2, 2, 0), (2, 2, 2, 0)), 2, ((2, 0, 3, 1), (2, 2, 2, 0)), SOUTH),  # ends in the store
        (((1, 0, 2, 0), (1, 5, 3, 0)), 1, ((0, 0, 2, 6), (1, 0, 3, 0)), NORTH),  # a capture
        (((1, 0, 2, 0), (6, 0, 3, 0)), 1, ((0, 1, 2, 0), (6, 0, 3, 0)), NORTH),  # nothing opposite
        (((1, 1, 5, 0), (1, 1, 1, 2)), 3, ((2, 1, 0, 1), (2, 2, 2, 2)), NORTH),  # past a store
        (((7, 1, 1, 0), (1, 1, 1, 0)), 1, ((0, 2, 2, 4), (2, 2, 0, 0)), NORTH),  # a lap captures
        (((0, 0, 1, 4), (1, 2, 3, 1)), 3, ((0, 0, 0, 5), (0, 0, 0, 7)), SOUTH),  # one side is empty
        (((1, 0, 3, 4), (0, 2, 0, 2)), 1, ((0, 0, 0, 10), (0, 0, 0, 2)), NORTH),  # or the other
    ],
)
def test_a_move(before, move, after, turn):
    assert kalah(*before).play(move) == kalah(*after, turn=turn)
    mirrored = kalah(*reversed(before), turn=NORTH).play(move)
    assert (mirrored.board, mirrored.turn) == (after[::-1], turn.other)


def test_with_empty_capture_a_lone_seed_goes_to_the_store():
    state = kalah((1, 0, 2, 0), (6, 0, 3, 0), empty_capture=True)
    assert state.play(1).board == ((0, 0, 2, 1), (6, 0, 3, 0))


def test_the_outcome_has_the_margin():
    assert kalah((0, 0, 0, 5), (1, 2, 3, 1)).outcome() == cg.Outcome(
        NORTH, "North has 7 seeds to South's 5", margin=2
    )
    assert cg.Kalah(1, 1).play(1).outcome() == cg.Outcome(None, "each side has 1 seed", margin=0)


@pytest.mark.parametrize("text", ["3", " 3. ", "pit 3", "South 3", "SOUTH3", "３"])
def test_a_move_is_read_as_people_type_it(text):
    assert cg.Kalah().parse_move(text) == 3


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (0, "they go from 1 to 6"),
        ("7", "they go from 1 to 6"),
        (3, "South's pit 3 is empty"),
        ("north 2", "that pit is North's, and South is to move"),
        ("c", "type the number of a pit"),
        (True, "must be a whole number"),
    ],
)
def test_a_wrong_move_names_its_rule(move, cause):
    with pytest.raises(cg.MoveError, match=cause):
        cg.Kalah().play(3).play(move)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pits": 0}, "pits must be at least 1"),
        ({"seeds": 101}, "seeds must be at most 100"),
        ({"empty_capture": "no"}, "True or False"),
        ({"board": [4] * 14}, "two sides of 7 numbers"),
        ({"pits": 1, "board": [[4, 0], [4, 1]]}, "8 seeds in all, not 9"),
        ({"pits": 1, "board": [[9, 0], [-1, 0]]}, "at least 0"),
    ],
)
def test_what_makes_no_game_is_refused(options, cause):
    with pytest.raises(cg.InvalidStateError, match=cause):
        cg.Kalah(**options)


def seeds_by_place(state):
    return Counter(
        {
            f"{state.player_name(player)} {'store' if pit > state.pits else pit}": seeds
            for player, side in zip(cg.Player, state.board, strict=True)
            for pit, seeds in enumerate(side, 1)
        }
    )


@pytest.mark.parametrize("start", [cg.Kalah(), cg.Kalah(2, 9), cg.Kalah(3, 2, True)], ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_the_changes_turn_each_board_into_the_next(start, seed):
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed)
    seeds = seeds_by_place(start)
    for state, move in zip(record.states, record.moves, strict=False):
        for change in cg.changes(state, move):
            source, target = change.places
            assert seeds[source] >= change.number
            seeds.update({source: -change.number, target: change.number})
        assert seeds == seeds_by_place(state.play(move))


def test_only_the_movers_pits_can_be_clicked():
    entry = cg.MoveEntry(cg.Kalah(3, 3).play(2))
    assert entry.click("North 1").move == 1
    assert entry.why_not("South 1").code == "opponents_pit"


@pytest.mark.peer
def test_random_games_run_in_step_with_openspiel():
    import pyspiel

    rng = random.Random(1)
    for _ in range(500):
        theirs, ours = pyspiel.load_game("mancala").new_initial_state(), cg.Kalah()
        while not theirs.is_terminal():
            first = 7 * ours.turn.value  # Its second player's pits are 8 to 13.
            assert ours.turn.value == theirs.current_player()
            assert [first + pit for pit in ours.legal_moves()] == theirs.legal_actions()
            pit = rng.choice(ours.legal_moves())
            ours = ours.play(pit)
            theirs.apply_action(first + pit)
        seeds = theirs.observation_tensor(0)  # North's store comes first.
        lead = sum(seeds[1:8]) - sum(seeds[8:14]) - seeds[0]
        winner = None if lead == 0 else SOUTH if lead > 0 else NORTH
        assert (ours.outcome().winner, ours.outcome().margin) == (winner, abs(lead))


def lead(start):
    solution = cg.solve(start, margin=True)
    return solution.margin if solution.winner is SOUTH else -solution.margin


@pytest.mark.parametrize(
    ("pits", "seeds", "plain", "with_empty_capture"),
    [(1, 3, 6, 6), (2, 2, -2, -2), (2, 4, -10, -12), (2, 6, 8, 8), (3, 2, 4, 4), (4, 1, 2, 2)],
)
def test_small_boards_have_the_margins_that_another_program_computed(
    pits, seeds, plain, with_empty_capture
):
    assert lead(cg.Kalah(pits, seeds)) == plain
    assert lead(cg.Kalah(pits, seeds, empty_capture=True)) == with_empty_capture


@pytest.mark.shared
@pytest.mark.slow
def test_so_do_all_the_solved_boards(shared):
    for solved in json.loads((shared / "reference" / "kalah.json").read_text()):
        expected = solved.pop("first_players_lead")
        assert lead(cg.Kalah(**solved)) == expected, solved


def test_perfect_play_ends_with_the_solved_margin():
    assert cg.play(cg.Kalah(2, 4), cg.Perfect(), cg.Perfect()).outcome().margin == 10


def test_a_quick_win_is_found_on_a_board_too_large_to_solve():
    state = kalah((1, 9, 9, 9, 9, 9, 1), (0, 0, 0, 0, 0, 1, 0), seeds=4, turn=NORTH)
    assert cg.solve(state, nodes=1000).winner is SOUTH


def test_the_evaluation_beats_one_that_is_turned_round():
    inverted = cg.AlphaBeta(2, evaluate=lambda state: -state.evaluate())
    players = {"own": cg.AlphaBeta(2), "inverted": inverted}
    assert cg.tournament(cg.Kalah(), players, games=4, opening_plies=2, seed=1)["own"].wins == 4
