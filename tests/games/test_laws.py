"""The laws that every built-in game obeys, under every option."""

import copy
import pickle
from contextlib import suppress

import attrs
import pytest
from hypothesis import given, seed, settings, strategies as st

import combgames as cg
from combgames.core.bits import Dice
from combgames.core.cursor import ALL, FORCING, LABELS, LIKELY, NOBODY, SOUND
from combgames.core.seam import seam
from combgames.games.built_in import built_in_games
from combgames.testing import check_game, records, states
from tests.starts import SAMPLES, STARTS

FEW = 300  # A position with more moves has only some of them tried.


def law(examples=10, games=STARTS):
    """Run a test on each game, with Hypothesis's `data` to draw from: briefly, and at length."""

    def decorate(test):
        @pytest.mark.parametrize("times", [1, pytest.param(10, marks=pytest.mark.slow)])
        @pytest.mark.parametrize("game", games)
        def run(game, times):
            @settings(max_examples=examples * times)
            @seed(test.__name__)
            @given(st.data())
            def holds(data):
                test(STARTS[game], data)

            holds()

        return run

    return decorate


def some_moves(state):
    legal = state.legal_moves()
    if len(legal) <= FEW:
        return list(legal)
    return [legal[(len(legal) - 1) * tenth // 10] for tenth in range(11)]


def test_every_exported_game_has_samples_and_is_under_the_laws():
    exported = [getattr(cg, name) for name in cg.__all__]
    games = {cls for cls in exported if isinstance(cls, type) and issubclass(cls, cg.State)}
    for game in games - {cg.State, cg.GridGame}:
        its_seam = built_in_games()[game]
        assert {type(sample) for sample in SAMPLES[game]} == {game}
        assert its_seam.saved_as.replace("_", " ") in STARTS


@law(4)
def test_it_passes_the_check_that_users_games_must_pass(starts, data):
    assert check_game(data.draw(states(starts)), positions=8, max_plies=8).positions


@law()
def test_there_are_no_moves_exactly_when_the_game_is_over(starts, data):
    record = data.draw(records(starts))
    for state in record.redo(len(record.undone)).states:
        assert (not state.legal_moves()) == state.is_terminal() == (state.outcome() is not None)


@law()
def test_every_listed_move_is_accepted_as_itself_or_as_text_and_changes_nothing(starts, data):
    state = data.draw(states(starts))
    before, listed = pickle.dumps(state), some_moves(state)
    assert len(set(listed)) == len(listed)
    for move in listed:
        assert state.parse_move(str(move)) == move
        assert state.parse_move(f"  {state.format_move(move).upper()}\r\n") == move
        assert state.play(move) == state.play(pickle.loads(pickle.dumps(move))) != state
        assert state.legal_moves()[state.legal_moves().index(move)] == move
    assert (state, some_moves(state)) == (pickle.loads(before), listed)


@law()
def test_any_other_move_is_refused(starts, data):
    record = data.draw(records(starts))
    state, foreign = record.state, data.draw(st.one_of(*STARTS.values()))
    others = [*record.moves, *some_moves(record.start)[:20], *some_moves(foreign)[:20]]
    for move in [*others, None, True, 0, -1, 10**5000, 1.0, (), "", "0", "?", "9" * 5000]:
        if move == "0" and isinstance(state, cg.ValueGame):  # where it may name an option
            continue
        if move not in state.legal_moves() and not is_another_route(state, move):
            with pytest.raises(cg.MoveError):
                state.play(move)


def is_another_route(state, move):
    """Whether a checkers move from elsewhere is a way to write a legal one here."""
    return isinstance(state, cg.Checkers | cg.MiniCheckers) and any(
        getattr(move, "route", None) in state.routes(legal) for legal in state.legal_moves()
    )


@law()
def test_any_text_is_a_legal_move_or_our_own_error(starts, data):
    state = data.draw(states(starts, max_plies=20))
    for text in data.draw(st.lists(st.text("0123 ,-x:abc²٣") | st.text(), max_size=8)):
        with suppress(cg.MoveError):
            assert state.parse_move(text) in state.legal_moves()


@law()
def test_copies_are_equal_and_hash_alike(starts, data):
    record = data.draw(records(starts))
    state = record.state
    replayed = cg.Record(copy.deepcopy(record.start), map(str, record.moves)).state
    for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), replayed):
        assert (twin, hash(twin), twin.key()) == (state, hash(state), state.key())
        assert (some_moves(twin), twin.outcome()) == (some_moves(state), state.outcome())
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.turn = state.turn.other


@law()
def test_the_repr_makes_the_state_again_or_says_that_it_cannot(starts, data):
    state = data.draw(states(starts))
    if repr(state).startswith("<"):
        assert cg.Checkers(state.variant, state.fen(), state.draws) != state
    else:
        assert eval(repr(state), {name: getattr(cg, name) for name in cg.__all__}) == state


COUNTED = [
    game
    for game in STARTS
    if game in ("subtraction", "nim", "octal", "sum", "tictactoe") or "checkers" in game
]


def material(state):
    """The counters, the empty cells or the pieces."""
    match state:
        case cg.Sum():
            return sum(map(material, state.parts))
        case cg.Subtraction():
            return state.heap
        case cg.Nim() | cg.Octal():
            return sum(state.heaps)
        case cg.TicTacToe():
            return sum(row.count(None) for row in state.board)
    return len(state.pieces())


def taken(move):
    match move:
        case cg.SumMove():
            return taken(move.move)
        case cg.Cell():
            return 1
        case cg.CheckersMove():
            return len(move.captured)
    return move.count


@law(games=COUNTED)
def test_material_is_conserved_and_the_players_take_turns(starts, data):
    record = data.draw(records(starts))
    for before, move, after in zip(record.states, record.moves, record.states[1:], strict=False):
        assert material(before) - taken(move) == material(after)
        assert after.turn is before.turn.other


def longest_game(state):
    """A number of plies that no game exceeds, or None if it need not end, or not soon."""
    if isinstance(state, cg.Checkers):
        limit = state.variant.king_move_limit if state.draws else None
        return limit and limit * material(state) * (state.size + 1)
    if isinstance(state, cg.MiniCheckers):
        return 12 * 5
    if isinstance(state, cg.GridGame):
        return 1000
    if state.impartial or isinstance(state, cg.Subtraction | cg.Nim):
        return 2 * material(state) if material(state) < 1000 else None
    return 1000  # The other games fill or clear a small board.


@law()
def test_games_end(starts, data):
    start = data.draw(starts.filter(lambda state: longest_game(state) is not None))
    players = cg.RandomMove(), cg.RandomMove()
    number = data.draw(st.integers())
    assert cg.play(start, *players, seed=number, max_plies=longest_game(start)).outcome()


def listing(cursor, scope):
    return [cursor.move(index) for index in range(cursor.list_moves(scope))]


def assert_stands_on(cursor, state):
    legal = state.legal_moves()
    assert (cursor.state(), cursor.turn) == (state, state.turn.value)
    assert (cursor.is_over(), cursor.count_moves()) == (state.is_terminal(), len(legal))
    if outcome := state.outcome():
        assert cursor.winner() == (NOBODY if outcome.winner is None else outcome.winner.value)
        return
    assert cursor.evaluate() / cursor.point == pytest.approx(state.evaluate(), abs=1e-6)
    if len(legal) <= FEW:
        assert listing(cursor, ALL) == list(legal)
        assert all(0 <= cursor.label(i) < LABELS for i in range(len(legal)))
        assert all(cursor.promise(i) >= 0 for i in range(len(legal)))
        assert set(listing(cursor, FORCING)) <= set(legal)
        for scope in (SOUND, LIKELY):
            assert set() < set(listing(cursor, scope)) <= set(legal)


@law(8)
def test_the_cursor_agrees_with_the_public_api_going_down_and_coming_back(starts, data):
    record = data.draw(records(starts))
    record = record.redo(len(record.undone))
    cursor, marks = seam(record.start).cursor(), []
    for state, move in zip(record.states, record.moves, strict=False):
        assert_stands_on(cursor, state)
        assert cursor.key() == seam(state).cursor().key()
        marks.append((state, move, cursor.key(), cursor.fingerprint()))
        cursor.list_moves(ALL)
        cursor.push(state.legal_moves().index(move))
    assert_stands_on(cursor, record.state)
    for state, move, key, fingerprint in reversed(marks):
        cursor.pop()
        assert cursor.move(state.legal_moves().index(move)) == move  # The listing has lasted.
        assert (cursor.state(), cursor.key(), cursor.fingerprint()) == (state, key, fingerprint)


@law(4)
def test_a_playout_leaves_the_cursor_where_it_was(starts, data):
    state = data.draw(states(starts))
    cursor = seam(state).cursor()
    assert cursor.playout(Dice(data.draw(st.integers(0, 2**40)))) in (0, 1, NOBODY)
    assert_stands_on(cursor, state)


@law(8)
def test_perft_counts_what_the_public_api_lists(starts, data):
    state = data.draw(states(starts).filter(lambda state: len(state.legal_moves()) <= FEW))
    replies = sum(len(state.play(move).legal_moves()) for move in state.legal_moves())
    assert cg.perft(state, 2) == replies
