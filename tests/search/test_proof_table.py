"""The table: exact keys, and forgetting, which may cost work but never changes an answer."""

import random
import re
import tracemalloc

import pytest
from hypothesis import given, settings

import combgames as cg
from combgames.core.bits import to_word
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, Words
from combgames.core.seam import seam
from combgames.search import prover
from combgames.search.proof_table import ENTRY_BYTES, Bounds, ProofTable, WordTable
from combgames.search.solver import Solver
from examples.dots_and_boxes import DotsAndBoxes
from tests.games.connect_four.solved import SOLVED
from tests.games_for_tests import Graph
from tests.search import test_margins
from tests.search.graphs import Stairs, graphs, minimax, move_values, tangle


def test_it_answers_as_a_dict_does_while_it_grows():
    rng, table, model = random.Random(1), WordTable(), {}
    # Few words, so that many keys share one of their two.
    words = [
        0,
        1,
        -1,
        -113,
        -(1 << 63),
        1 << 62,
        *(to_word(rng.getrandbits(64)) for _ in range(70)),
    ]
    for _ in range(5000):
        key, other, value = (
            tuple(rng.choices(words, k=2)),
            rng.choices(words, k=2),
            rng.choice(words) >> 2,
        )
        table.put(*key, value)
        model[key] = value
        assert table.count == len(model)
        assert table.get(*other, 7) == model.get(tuple(other), 7)
    assert all(table.get(*key, 7) == value for key, value in model.items())


@pytest.mark.slow
def test_it_holds_no_more_than_it_is_charged_for():
    tracemalloc.start()
    try:
        table = WordTable()
        for count in range(1, 800_000):
            table.put(count, 0, count % 7)
            if table.count > 500_000:
                table.thin_a_shelf()
            if count % 5000 == 0:
                assert tracemalloc.get_traced_memory()[1] < ENTRY_BYTES * table.count + 500_000
    finally:
        tracemalloc.stop()


def test_a_shelf_keeps_its_costliest_entries():
    table = WordTable()
    for number in range(20_000):
        table.put(number, -number, 32 * number + (1, 1, 1, 2, 9)[number % 5])
    for _ in range(256):
        table.thin_a_shelf()
    kept = {n: entry for n in range(20_000) if (entry := table.get(n, -n, -1)) != -1}
    assert len(kept) == table.count <= 10_000
    assert all(entry // 32 == number for number, entry in kept.items())
    assert set(range(4, 20_000, 5)) <= set(kept)


def test_a_dict_keeps_the_proofs_that_took_most_work():
    memo = prover.Memo()
    Solver(Budget(), memo=memo).winner(Stairs(90))
    table = memo.proofs[0]
    entries, held = len(table.entries), table.held_bytes()
    table.forget_some()
    assert 0 < len(table.entries) <= entries / 2
    assert table.held_bytes() / held == pytest.approx(len(table.entries) / entries, abs=0.01)
    assert (Stairs(90) in table.entries, min(s.height for s in table.entries) > 20) == (True, True)


@pytest.mark.parametrize("state", [Stairs(3), cg.ConnectFour()], ids=type)
def test_an_entry_holds_any_plies_and_any_margin(state):
    table, bounds, cursor = ProofTable(), Bounds(), seam(state).cursor()
    sizes = 0, 1, 2_000_000, NEVER - 250_000_000, NEVER - 1, NEVER
    values = sorted({*sizes, *(-size for size in sizes)})
    table.load(cursor, bounds)
    for lower in values:
        for upper in values:
            bounds.lower, bounds.upper, bounds.cost = lower, upper, 31
            table.save(cursor, bounds)
            table.load(cursor, bounds := Bounds())
            assert (bounds.lower, bounds.upper, bounds.cost) == (lower, upper, 31)


@pytest.fixture(scope="class", params=[0, 1500, 5000])
def tiny_table(request):
    """Room for no entry, or a few, with a look at it after each step."""
    shrink = prover.Memo.shrink
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prover.Memo, "shrink", lambda memo, room: shrink(memo, request.param))
        patch.setattr(prover, "_STEPS", 1)
        yield


@pytest.mark.usefixtures("tiny_table")
class TestWithATinyTable:
    def test_random_games_agree_with_minimax(self):
        @settings(max_examples=60)
        @given(graphs() | graphs(cycles=True))
        def check(state):
            values, best = move_values(state), minimax(state)
            assert {m: (v.winner, v.plies) for m, v in cg.analyze(state).items()} == values
            assert cg.solve(state).winner is best[0]
            assert values[cg.solve(state).move] == best

        check()

    def test_perfect_takes_the_first_best_move_whatever_it_has_kept(self):
        for seed in range(4):
            game, perfect = tangle(seed, 18), cg.Perfect()
            for at in random.Random(seed).sample(range(18), 18):
                values = move_values(state := Graph(game.nodes, at))
                if values:
                    assert perfect.choose(state) == next(
                        move for move in values if values[move] == minimax(state)
                    )

    def test_an_unpolished_move_keeps_the_win_and_never_goes_round(self, monkeypatch):
        monkeypatch.setattr("combgames.search.solver._POLISH", 0)
        first = cg.Player.FIRST
        # The first move only leads back, and the second down a long way to the win.
        way = [(first, (at + 1,), None) for at in range(2, 40)]
        game = Graph(((first, (1, 2), None), (first, (0,), None), *way, (first, (), first)))
        assert cg.solve(game).move == 2

    @pytest.mark.parametrize("repeats", [False, True])
    def test_margins_agree_with_brute_force(self, repeats):
        for seed in range(1, 13):
            game = test_margins.random_game(seed, repeats)
            truth, solution = test_margins.brute_force(game.nodes), cg.solve(game, margin=True)
            if test_margins.is_all_scored(game):
                assert test_margins.lead_of(solution) == truth[solution.move] == truth[0], seed

    def test_connect_four_agrees_with_other_solvers(self):
        for position in SOLVED["end"][:12]:
            verdict = cg.analyze(position.state)[cg.Perfect().choose(position.state)]
            assert verdict == cg.Verdict(position.winner, position.plies)


@pytest.mark.parametrize(
    ("state", "memory"),
    [(DotsAndBoxes(2, 2), 150_000), (cg.ConnectFour(4, 5), 100_000)],
    ids=["a dict", "packed keys"],
)
def test_too_little_memory_costs_only_some_work(state, memory, monkeypatch):
    whole, held, shrink = cg.solve(state), [], prover.Memo.shrink

    def watched(memo, room):
        shrink(memo, room)
        held.append(sum(table.held_bytes() for table in memo.proofs.values()))
        return held[-1]

    monkeypatch.setattr(prover.Memo, "shrink", watched)
    short = cg.solve(state, memory=memory)
    assert short.winner is whole.winner
    assert whole.nodes < short.nodes < 3 * whole.nodes
    assert memory / 4 < max(held) < memory


@pytest.mark.parametrize("state", [cg.Checkers(), DotsAndBoxes(3, 3)], ids=type)
def test_the_default_budget_gives_up_on_a_game_that_is_too_large(state, monkeypatch):
    def nodes_spent(**budget):
        with pytest.raises(cg.BudgetError, match="larger nodes=") as refusal:
            cg.solve(state, **budget)
        return int(re.search(r"after ([\d,]+)", str(refusal.value))[1].replace(",", ""))

    monkeypatch.setattr("combgames.search.solver.DEFAULT_MEMORY", 1000)
    monkeypatch.setattr(prover, "_STEPS", 16)
    assert nodes_spent(memory=4e5) < nodes_spent(memory=1e6) < 12_000
    assert nodes_spent(nodes=12_000, memory=4e5) == 12_000


def test_perfect_keeps_the_result_when_the_length_is_too_costly():
    for position in SOLVED["middle"][:5]:
        solver = Solver(Budget())
        solver.winner(position.state)
        decision = cg.Perfect(nodes=solver.nodes + 1).decide(position.state)
        assert cg.solve(position.state.play(decision.move)).winner is position.winner
        assert position.winner is None or "too costly" in decision.reason


@pytest.mark.parametrize(
    "start",
    [
        cg.MiniCheckers(),
        cg.Checkers("english", "B:WK1,K32,10:BK4,K29,23", draws=False),
        cg.Checkers("international", "W:W6,46,50:B1,5,45", draws=False),
        cg.Othello(4),
        cg.ConnectFour(7, 8),
        cg.TicTacToe(),
        cg.TicTacToe(7, 9, k=5),
    ],
    ids=type,
)
def test_packed_keys_tell_apart_just_what_keys_do(start):
    pairs, words = set(), Words()
    for seed in range(20):
        record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=40)
        for state in record.states:
            cursor = seam(state).solving_cursor(None)
            if cursor.pack_key(words):
                pairs.add((cursor.key(), (words.first, words.second)))
    assert len(pairs) == len(dict(pairs)) == len({packed for _, packed in pairs}) > 5


def test_a_board_too_large_for_two_words_keeps_its_whole_key():
    assert not seam(cg.TicTacToe(5, 13, k=4)).cursor().pack_key(Words())
