import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.games_for_tests import Squares
from tests.theory.oracles import Pile

FIRST, SECOND = cg.Player


@given(st.lists(st.integers(0, 4), max_size=3))
def test_it_agrees_with_boutons_theory_of_misere_nim(heaps):
    for misere in False, True:
        reversed_game = cg.Misere(cg.Nim(heaps, misere))
        assert cg.solve(reversed_game).winner is cg.solve(cg.Nim(heaps, not misere)).winner


def test_misere_kayles_has_its_published_losing_rows():
    losing = [n for n in range(13) if cg.solve(cg.Misere(cg.Octal.kayles([n]))).winner is SECOND]
    assert losing == [1, 4, 9, 12]


def test_only_the_centre_holds_the_draw_in_misere_tictactoe():
    verdicts = cg.analyze(cg.Misere(cg.TicTacToe()))
    assert [str(move) for move, v in verdicts.items() if v.winner is not SECOND] == ["2 2"]
    assert cg.solve(cg.Misere(cg.TicTacToe())).winner is None


def test_the_end_is_told_as_it_is():
    state = cg.Record(cg.Misere(cg.TicTacToe()), ["1 1", "2 1", "1 2", "2 2", "1 3"]).state
    assert state.describe() == "O wins: X has 3 in a row, so X loses in misère"
    assert "X wins" not in str(state) + cg.to_svg(state)
    with pytest.raises(cg.GameOverError, match="X loses"):
        state.play("3 3")
    assert cg.Misere(state).outcome().winner is FIRST


@pytest.mark.parametrize("game", [cg.TicTacToe(), cg.ConnectFour()])
def test_a_screen_reader_hears_that_the_result_is_reversed(game):
    state = cg.Misere(game)
    for shown in state, cg.Record(state, state.legal_moves()[:1]):
        assert cg.to_picture(shown).description.startswith("Misère: the result is reversed. ")


@pytest.mark.parametrize("game", [cg.Nim([2, 3]), cg.Sum(cg.Nim([2])), cg.Octal.kayles([4])])
def test_no_picture_says_that_the_last_move_wins(game):
    state = cg.Misere(game)
    for shown in state, cg.Record(state, state.legal_moves()[:1]):
        assert " wins" not in cg.to_svg(shown)
    assert " loses" in cg.to_svg(state) or " wins" not in cg.to_svg(game)


@pytest.mark.parametrize("game", [cg.Nim([2]), cg.Domineering(2), Pile(3), Squares(3)])
def test_the_theory_of_normal_play_refuses_it(game):
    for state in cg.Misere(game), cg.Misere(cg.Misere(game)):
        for ask in cg.value, cg.grundy, cg.Sum, cg.simplify:
            with pytest.raises(cg.GameError, match="misère"):
                ask(state)


def test_a_users_game_is_played_and_saved():
    record = cg.play(cg.Misere(Squares(20)), "expert", "easy", seed=1)
    assert record.outcome().winner is record.state.turn
    assert cg.from_json(cg.to_json(record), games=[Squares]) == record
    with pytest.raises(cg.InvalidStateError, match="game state"):
        cg.Misere(Squares)


def test_it_counts_its_margin_and_numbers_its_moves_as_the_game_does():
    assert cg.solve(cg.Misere(cg.Kalah(3, 2)), margin=True).reason.endswith("by 2 seeds.")
    record = cg.Record(cg.Misere(cg.Othello()), "f5d6")
    assert [move.number for move in cg.review(record, cg.AlphaBeta(1), nodes=1).moves] == [
        "1.",
        "1...",
    ]
