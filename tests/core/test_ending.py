"""A game that ends off the board: `Record.end`."""

import json
import pickle
from pathlib import Path

import attrs
import jsonschema
import pytest

import combgames as cg
from combgames.testing import check_game

PLAYED = cg.Record(cg.Checkers(), ["11-15", "23-19"])
RESIGNED = cg.Outcome(cg.Player.SECOND, "Black resigned", code="resignation")
ENDINGS = [
    RESIGNED,
    cg.Outcome(None, 'agreed, "as \\ friends" ]'),
    cg.Outcome(cg.Player.FIRST, "Белые просрочили", code="time", values={"left": [0, 1.5]}),
]
SAVED = Path(__file__).parents[1] / "formats/saved/ended.json"


def whole(outcome):
    return outcome.winner, outcome.reason, outcome.code, outcome.values


def test_the_record_is_over_and_the_state_is_not():
    ended = PLAYED.end(RESIGNED)
    assert (ended.outcome(), ended.state.outcome(), PLAYED.outcome()) == (RESIGNED, None, None)
    assert (ended.moves, ended.plies) == (PLAYED.moves, 2)
    assert ended != PLAYED
    assert len({ended, PLAYED.end(RESIGNED)}) == 1
    assert str(ended).endswith("23-19\nWhite wins: Black resigned")
    assert "Black resigned" in cg.to_svg(ended, caption=True)
    assert eval(repr(ended), {name: getattr(cg, name) for name in cg.__all__}) == ended


def test_it_is_one_step_to_undo_and_redo():
    ended = PLAYED.end(RESIGNED)
    assert [ended.undo(n) for n in range(4)] == [ended, PLAYED, PLAYED.undo(), PLAYED.undo(2)]
    assert ended.undo(3).redo(3) == ended
    with pytest.raises(cg.ArgumentError, match="no move to redo"):
        ended.undo().play("8-11").redo()
    assert PLAYED.undo().end(RESIGNED).undone == ()


def test_nothing_follows_the_end():
    ended = PLAYED.end(RESIGNED)
    with pytest.raises(cg.GameOverError, match="Black resigned"):
        ended.play("8-11")
    for over in ended, cg.Record(cg.Nim([0])):
        with pytest.raises(cg.GameOverError):
            over.end(RESIGNED)
    assert cg.play(ended, cg.RandomMove(), cg.RandomMove()) == ended
    board = cg.NotebookBoard(ended, "easy", side=cg.Player.SECOND)
    assert board.record == ended
    assert not board._view()["can_move"]


@pytest.mark.parametrize("wrong", [None, "resigned", cg.Player.FIRST, cg.Outcome("White")])
def test_only_an_outcome_ends_a_game(wrong):
    with pytest.raises(cg.ArgumentError):
        PLAYED.end(wrong)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("undone", range(4))
def test_json_and_pickle_keep_it(ending, undone):
    record = PLAYED.end(ending).undo(undone)
    jsonschema.validate(cg.to_dict(record), cg.json_schema())
    for loaded in cg.from_json(cg.to_json(record)), pickle.loads(pickle.dumps(record)):
        assert loaded == record
        assert whole(loaded.redo(undone).outcome()) == whole(ending)


def test_a_saved_ending_loads_and_is_checked():
    assert whole(cg.from_json(SAVED.read_bytes()).outcome()) == whole(RESIGNED)
    data = json.loads(SAVED.read_bytes())
    data["record"]["undone"] = ["8-11"]
    with pytest.raises(cg.FormatError, match=r"at record\.ending\.undone"):
        cg.from_dict(data)
    with pytest.raises(cg.FormatError, match="numbers and text"):
        cg.to_json(PLAYED.end(cg.Outcome(None, values={"who": cg.Player.FIRST})))


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("played", [PLAYED, cg.Record(cg.Checkers("international"))])
def test_pdn_keeps_it(played, ending):
    text = cg.to_pdn(played.end(ending))
    [game] = cg.parse_pdn(text)
    assert game.record == played.end(ending)
    assert whole(game.record.outcome()) == whole(game.outcome()) == whole(ending)
    assert cg.to_pdn(game) == text


def test_another_programs_resigned_game_can_be_played_on():
    [game] = cg.parse_pdn('[Result "0-1"] [Termination "Time forfeit"] 1. 11-15 23-19 0-1')
    assert game.record == PLAYED


@attrs.frozen
class Holding(cg.State[int]):
    result: cg.Outcome | None = None
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [1]

    def apply(self, move):
        return Holding(cg.Outcome(self.turn, "won", code="won", values={"by": 1}), self.turn.other)

    def ending(self):
        return self.result


def test_a_code_changes_neither_equality_nor_repr():
    plain = cg.Outcome(cg.Player.SECOND, "Black resigned")
    assert (plain, hash(plain), repr(plain)) == (RESIGNED, hash(RESIGNED), repr(RESIGNED))
    assert repr(plain) == "Outcome(winner=Player.SECOND, reason='Black resigned')"
    check_game(Holding())
