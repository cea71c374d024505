"""Plain definitions to test against, and impartial games written as a user would write them."""

import functools
import itertools

import attrs
from hypothesis import strategies as st

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam

codes = st.builds("{}.{}".format, st.sampled_from("004"), st.text("01234567", max_size=4))
take_sets = st.one_of(
    st.sets(st.integers(1, 14), min_size=1, max_size=5),
    st.builds(
        lambda least, step, count: range(least, least + step * count, step),
        *[st.integers(1, 7)] * 3,
    ),
)


def plain_mex(values):
    return next(n for n in itertools.count() if n not in values)


def octal_options(code, heap):
    """Each (take, pieces) that the code allows."""
    for take, digit in enumerate(map(int, code.replace(".", ""))):
        rest = heap - take
        if digit & 1 and rest == 0:
            yield take, ()
        if digit & 2 and rest > 0:
            yield take, (rest,)
        if digit & 4:
            yield from ((take, (part, rest - part)) for part in range(1, rest // 2 + 1))


def octal_values(code, count):
    values = []
    for heap in range(count):
        padded = ((*pieces, 0, 0) for _, pieces in octal_options(code, heap))
        values.append(plain_mex({(a and values[a]) ^ (b and values[b]) for a, b, *_ in padded}))
    return values


def subtraction_values(takes, count):
    values = []
    for heap in range(count):
        values.append(plain_mex({values[heap - take] for take in takes if take <= heap}))
    return values


@functools.lru_cache(maxsize=200_000)
def mover_wins(state):
    """Brute force, on the rules alone."""
    if state.is_terminal():
        return state.outcome().winner is state.turn
    return any(not mover_wins(state.play(move)) for move in state.legal_moves())


def check_theory(state):
    """The theory names the true winner, with a move that wins, and at once if one does."""
    if state.is_terminal():
        return
    answer = seam(state).theory(Budget())
    after = state.play(answer.move)
    assert (answer.winner is state.turn) == mover_wins(state)
    if answer.winner is state.turn:
        assert not mover_wins(after)
        endings = (state.play(move).outcome() for move in state.legal_moves())
        if any(ending and ending.winner is state.turn for ending in endings):
            assert after.is_terminal()


def check_moves(state):
    """Indexing, searching and text all agree with the listed moves."""
    moves = state.legal_moves()
    assert len(set(moves)) == len(moves)
    assert state.is_terminal() == (not moves)
    for index, move in enumerate(moves):
        assert moves[index] == move
        assert moves.index(move) == index
        assert state.parse_move(str(move)) == move


@attrs.frozen
class Wythoff(cg.State[tuple[int, int]]):
    """Take any number from one heap, or the same number from both."""

    a: int
    b: int
    turn: cg.Player = cg.Player.FIRST

    impartial = True

    def generate_moves(self):
        yield from ((n, 0) for n in range(1, self.a + 1))
        yield from ((0, n) for n in range(1, self.b + 1))
        yield from ((n, n) for n in range(1, min(self.a, self.b) + 1))

    def apply(self, move):
        return Wythoff(self.a - move[0], self.b - move[1], self.turn.other)


@attrs.frozen
class Pile(cg.State[int]):
    """A subtraction game that must be searched."""

    size: int
    takes: tuple = (1,)
    turn: cg.Player = cg.Player.FIRST

    impartial = True

    def generate_moves(self):
        return [take for take in self.takes if take <= self.size]

    def apply(self, move):
        return attrs.evolve(self, size=self.size - move, turn=self.turn.other)
