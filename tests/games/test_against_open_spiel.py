"""Random games of Othello and Hex, played in step with OpenSpiel's."""

import random

import pytest

import combgames as cg

pytestmark = pytest.mark.peer

RETURNS = {cg.Player.FIRST: [1, -1], cg.Player.SECOND: [-1, 1], None: [0, 0]}


@pytest.mark.parametrize(
    ("start", "rules", "games", "must_see"),
    [
        (cg.Othello(), "othello", 2000, "pass"),
        (cg.Hex(), "hex", 1000, "k11"),
        (cg.Hex(2, swap=True), "hex(board_size=2,swap=True)", 100, "swap"),
        (cg.Hex(4, swap=True), "hex(board_size=4,swap=True)", 2000, "swap"),
        (cg.Hex(19, swap=True), "hex(board_size=19,swap=True)", 20, "s19"),
    ],
    ids=repr,
)
def test_the_moves_the_turns_and_the_results_agree(start, rules, games, must_see):
    import pyspiel

    rng, seen, theirs_game = random.Random(1), set(), pyspiel.load_game(rules)
    size = start.size
    for _ in range(games):
        ours, theirs = start, theirs_game.new_initial_state()
        while not theirs.is_terminal():
            moves, actions = ours.legal_moves(), theirs.legal_actions()
            assert [size**2 if m.row is None else m.row * size + m.column for m in moves] == actions
            assert ours.turn.value == theirs.current_player()
            index = rng.randrange(len(actions))
            text = theirs.action_to_string(actions[index])
            assert str(moves[index]) == text
            seen.add(text)
            ours = ours.play(moves[index])
            theirs.apply_action(actions[index])
        assert RETURNS[ours.outcome().winner] == theirs.returns()
    assert must_see in seen
