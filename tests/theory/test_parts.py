"""Users' games that fall into parts, against published values and against their bare rules."""

import math
import random

import attrs
import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from combgames.testing import GameCheckError, check_game
from combgames.theory import grundy as grundy_module, search as search_module, studies
from tests.theory.oracles import Pile, mover_wins

LEFT, RIGHT = cg.Player


def cutcake():
    """A new class each time, of which nothing is remembered. It counts its moves."""

    @attrs.frozen
    class Cake(cg.State[int]):
        rows: int
        columns: int
        turn: cg.Player = LEFT

        def generate_moves(self):
            return range(1, self.columns if self.turn is LEFT else self.rows)

        def apply(self, cut):
            Cake.cuts += 1
            if self.turn is LEFT:
                pieces = Cake(self.rows, cut), Cake(self.rows, self.columns - cut)
            else:
                pieces = Cake(cut, self.columns), Cake(self.rows - cut, self.columns)
            return cg.Sum(*pieces, turn=self.turn.other)

    Cake.cuts = 0
    return Cake


def grundys_game():
    @attrs.frozen
    class Heap(cg.State[int]):
        impartial = True
        size: int
        turn: cg.Player = LEFT

        def generate_moves(self):
            return range(1, (self.size + 1) // 2)

        def apply(self, part):
            Heap.cuts += 1
            return cg.Sum(Heap(part), Heap(self.size - part), turn=self.turn.other)

    Heap.cuts = 0
    return Heap


@attrs.frozen
class Row(cg.State):
    """Clobber on one row, with no word of parts."""

    cells: str
    turn: cg.Player = LEFT

    def generate_moves(self):
        own, other = "xo" if self.turn is LEFT else "ox"
        cells = dict(enumerate(self.cells))
        steps = [(n, n + step) for n in cells for step in (-1, 1)]
        return [(a, b) for a, b in steps if (cells[a], cells.get(b)) == (own, other)]

    def apply(self, move):
        cells = [*self.cells]
        cells[move[1]], cells[move[0]] = cells[move[0]], "."
        return type(self)("".join(cells), self.turn.other)


class Runs(Row, cg.Divisible):
    def split(self):
        return (type(self)(run) for run in self.cells.split(".") if len(set(run)) > 1)


@attrs.frozen
class Pins(cg.State[int], cg.Divisible):
    """Dawson's Kayles: knock down two pins that stand side by side."""

    impartial = True
    pins: str
    turn: cg.Player = LEFT

    def generate_moves(self):
        return [n for n in range(len(self.pins)) if self.pins[n : n + 2] == "||"]

    def apply(self, move):
        return Pins(f"{self.pins[:move]}..{self.pins[move + 2 :]}", self.turn.other)

    def split(self):
        return [Pins(run) for run in self.pins.split(".") if len(run) > 1]


def test_cutcake_has_the_values_of_winning_ways():
    cake = cutcake()
    for rows in range(1, 9):
        for columns in range(rows, 9):
            expected = columns // 2 ** int(math.log2(rows)) - 1
            assert cg.value(cake(rows, columns)) == expected == -cg.value(cake(columns, rows))


def test_grundys_game_has_its_published_losing_heaps():
    heap = grundys_game()
    losing = [n for n in range(1, 100) if cg.grundy(heap(n)) == 0]
    assert losing == [1, 2, 4, 7, 10, 20, 23, 26, 50, 53]
    assert heap.cuts == sum((n - 1) // 2 for n in range(1, 100))


@pytest.mark.parametrize("player", [cg.Perfect(), cg.level("expert")], ids=["perfect", "expert"])
@pytest.mark.parametrize(
    "start",
    [cutcake()(4, 9, RIGHT), grundys_game()(41), Runs("xoxo.xxo." * 9), Pins("|" * 41)],
    ids=["cutcake", "grundy", "clobber", "pins"],
)
def test_a_game_too_large_to_search_is_solved_and_won(start, player):
    winner = cg.value(start).winner(start.turn)
    assert cg.solve(start, nodes=10**6).winner is winner
    players = [player, cg.RandomMove()][:: 1 if winner is LEFT else -1]
    record = cg.play(start, *players, seed=1)
    assert record.outcome().winner is winner
    for ply in range(min(len(record.moves), 3)):
        assert cg.to_svg(cg.Record(start, record.moves[: ply + 1])).startswith("<svg")
    assert cg.from_json(cg.to_json(record), games=[type(start)]) == record


def test_parts_agree_with_the_bare_rules():
    rng = random.Random(1)
    for _ in range(150):
        cells, turn = "".join(rng.choices("xxoo.", k=9)), rng.choice([LEFT, RIGHT])
        state = Runs(cells, turn)
        assert cg.value(state) == cg.value(Row(cells))
        if not state.is_terminal():
            answer, wins = seam(state).theory(Budget()), mover_wins(Row(cells, turn))
            assert (answer.winner is turn) == wins
            assert not wins or not mover_wins(Row(cells, turn).play(answer.move))
    assert [cg.grundy(Pins("|" * n)) for n in range(60)] == cg.nim_sequence("0.07")[:60]


def test_a_game_with_parts_can_be_a_part():
    state = cg.Sum(Runs("xxo.xxo"), Pins("||.||||"), cutcake()(2, 2))
    assert cg.value(state) == cg.Value("^^*3")
    assert cg.solve(state).winner is LEFT
    assert len(state.play("3: 1").parts) == 4


@pytest.mark.parametrize("ask", [cg.value, cg.solve, cg.level("expert").decide])
@pytest.mark.parametrize("game", [lambda: grundys_game()(60), lambda: cutcake()(6, 6)])
def test_parts_are_remembered_between_calls(game, ask):
    state = game()
    ask(state)
    first = type(state).cuts
    ask(state)
    assert type(state).cuts - first < first / 3


def test_what_is_remembered_is_bounded():
    earlier, size = search_module.Earlier(), search_module.MOST_REMEMBERED // 10
    for state in range(25):
        earlier.add(state, 0, size)
        assert state in earlier.values
        assert len(earlier.values) <= 10
    cg.grundy(Pile(7))
    assert Pile(7) in grundy_module.EARLIER.values


def test_a_key_that_leaves_out_the_rules_does_not_leak_into_the_next_call():
    class Keyed(Pile):
        def key(self):
            return self.size

    assert (cg.grundy(Keyed(3, (1,))), cg.grundy(Keyed(3, (1, 2, 3)))) == (1, 3)


def outcome_within(state, nodes):
    budget = Budget(nodes)
    try:
        return seam(state).theory(budget), budget.done
    except cg.BudgetError:
        return "refused", budget.done


@pytest.mark.parametrize(
    "state",
    [
        cg.Sum(cg.Domineering(3, 4), cg.Hackenbush("GBRG"), cg.Octal.kayles([10**6])),
        cg.Domineering(3, 5),
        cg.Octal("0.137", [10**9]),
        cutcake()(5, 5),
        grundys_game()(50),
        Runs("xoxoxo.xxoo"),
    ],
    ids=["sum", "domineering", "octal", "cutcake", "grundy", "clobber"],
)
def test_what_a_budget_buys_does_not_depend_on_earlier_work(state):
    sizes = [10, 100, 1000, 3000, 10_000, 100_000, 1_000_000]
    cold = []
    for nodes in sizes:
        studies._ATTEMPTS.values.clear()
        cold.append(outcome_within(state, nodes))
    cg.value(state)
    assert [outcome_within(state, nodes) for nodes in sizes[::-1]] == cold[::-1]
    studies._ATTEMPTS.values.clear()
    assert [outcome_within(state, nodes) for nodes in sizes for _ in "ab"][1::2] == cold
    assert cold[0][0] in (None, "refused")
    assert cold[-1][0].winner is cg.value(state).winner(state.turn)


@pytest.mark.parametrize(
    "state",
    [
        cg.Sum(cg.Domineering(5, 6), cg.Domineering(4, 5)),
        cg.Hackenbush("GBR" * 160),
        cg.ToadsAndFrogs("T" * 9 + "." * 9 + "F" * 9),
        cg.Octal("0.007", [10**9]),
        grundys_game()(10**5),
    ],
    ids=["sum", "hackenbush", "toads", "octal", "grundy"],
)
def test_theory_keeps_to_the_callers_nodes_memory_and_stop(state):
    assert outcome_within(state, 1000) in [(None, 250), (None, 750)] or state.impartial
    for budget in Budget(1000), Budget(memory=10_000), Budget(stop=lambda: True):
        try:
            answer = seam(state).theory(budget)
        except cg.BudgetError:
            answer = None
        assert answer is None
        # A stop is heeded after a head start of some milliseconds, which a fast machine fills.
        assert budget.done <= min(budget.nodes, 50_000_000 if budget.stop else 500_000)
        assert budget.held == 0


def test_a_sum_that_forgets_the_turn_is_told_what_to_write():
    class Forgetful(cutcake()):
        def apply(self, cut):
            return cg.Sum(*super().apply(cut).parts)

    for ask in cg.value, cg.solve, check_game:
        with pytest.raises(cg.GameError, match=r"Sum\(\.\.\., turn=self\.turn\.other\)"):
            ask(Forgetful(2, 2))


def test_check_game_tries_the_parts():
    class Halves(Runs):
        def split(self):
            return [Row(self.cells[:2]), Row(self.cells[2:])]

    class Texts(Runs):
        def split(self):
            return self.cells.split(".")

    for start in Runs("xoxo.xxo"), Pins("|" * 8), cutcake()(3, 3), grundys_game()(9):
        assert not check_game(start, positions=60).notes
    with pytest.raises(GameCheckError, match="add up to"):
        check_game(Halves("xoxo"))
    with pytest.raises(GameCheckError, match="Give a state for each part"):
        check_game(Texts("xo.xo"))
    with pytest.raises(cg.ArgumentError, match="must give game states"):
        cg.value(Texts("xo.xo"))


def test_a_key_that_exchanges_the_players_gives_the_negative_for_nothing():
    class Either(Row):
        tried = 0

        def apply(self, move):
            Either.tried += 1
            return super().apply(move)

        def key(self):
            cells = self.cells.translate({} if self.turn is LEFT else str.maketrans("xo", "ox"))
            return min(cells, cells[::-1])

    class Mirrored(Either):
        def key(self):
            return min(self.cells, self.cells[::-1]), self.turn

    work = []
    for game in Either, Mirrored:
        Either.tried = 0
        assert cg.value(game("xxoxoxoo")) == cg.value(Row("xxoxoxoo"))
        work.append(Either.tried)
    assert work[0] < 0.7 * work[1]
    assert cg.value(cg.Sum(Either("xxo"), Either("oox"), Either("xoo"))) == cg.Value("v")
