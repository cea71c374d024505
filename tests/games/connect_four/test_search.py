import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import combgames as cg
from combgames.core.bits import Dice
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER, NOBODY
from combgames.core.seam import seam
from combgames.search.solver import Solver
from tests.games.connect_four.solved import SOLVED

FIRST, SECOND = cg.Player
slow = pytest.mark.slow


def test_the_sets_are_whole():
    assert {name: len(SOLVED[name]) for name in SOLVED} == {"end": 100, "middle": 100, "early": 30}


@pytest.mark.parametrize(
    "name", ["end", pytest.param("middle", marks=slow), pytest.param("early", marks=slow)]
)
def test_solve_finds_who_wins_and_a_move_that_keeps_it(name):
    for position in SOLVED[name]:
        solution = cg.solve(position.state, memory=2e8)
        assert solution.winner is position.winner, position
        assert cg.solve(position.state.play(solution.move)).winner is position.winner, position


def worth(verdict, mover):
    if verdict.winner is None:
        return 0
    return 100 - verdict.plies if verdict.winner is mover else verdict.plies - 100


@pytest.mark.parametrize("name", ["end", pytest.param("middle", marks=slow)])
def test_analyze_finds_the_plies(name):
    for position in SOLVED[name]:
        state = position.state
        best = max(cg.analyze(state).values(), key=lambda verdict: worth(verdict, state.turn))
        assert best == cg.Verdict(position.winner, position.plies), position


def test_the_expert_makes_no_mistake_at_the_end():
    for seed, position in enumerate(SOLVED["end"]):
        move = cg.level("expert").choose(position.state, random.Random(seed))
        assert cg.analyze(position.state)[move] == cg.Verdict(position.winner, position.plies)


def test_knowledge_of_the_game_keeps_proofs_small():
    """The limit is about a tenth above what they need."""
    solver = Solver(Budget())
    for position in SOLVED["middle"][:25]:
        assert solver.winner(position.state) is position.winner
    assert solver.nodes < 50_000


@cache
def truth(state):
    """The winner and the plies, by plain minimax on the public moves."""
    if outcome := state.outcome():
        return cg.Verdict(outcome.winner, 0 if outcome.winner else None)
    after = [truth(state.play(move)) for move in state.legal_moves()]
    best = max(after, key=lambda verdict: worth(verdict, state.turn))
    return cg.Verdict(best.winner, best.plies + 1) if best.winner else best


def late_position(shape, empty, rng):
    """A random game in which nobody takes a win, until few cells are empty."""
    while True:
        state = cg.ConnectFour(*shape)
        for _ in range(shape[0] * shape[1] - empty):
            after = [state.play(move) for move in state.legal_moves()]
            if not (going_on := [state for state in after if not state.is_terminal()]):
                break
            state = rng.choice(going_on)
        else:
            return state


@pytest.mark.parametrize("games", [6, pytest.param(40, marks=slow)])
@pytest.mark.parametrize(
    "shape",
    [(4, 4, 3), (4, 5, 4), (5, 5, 4), (6, 7, 4), (7, 8, 5), (15, 4, 4), (4, 12, 5)],
    ids=str,
)
def test_what_the_cursor_claims_is_true_on_every_shape(shape, games):
    rng, by_key, claims = random.Random(0), {}, Counter()
    for game in range(games):
        state = late_position(shape, 8 + game % 2, rng)
        assert cg.analyze(state) == {
            move: cg.Verdict(after.winner, after.plies + 1 if after.winner else None)
            for move in state.legal_moves()
            for after in [truth(state.play(move))]
        }
        waiting = {state}
        while waiting:
            for state in waiting:
                cursor, true = seam(state).cursor(), truth(state)
                assert by_key.setdefault(cursor.key(), true) == true
                for player in cg.Player:
                    plies = true.plies if true.winner is player else NEVER
                    bounds = cursor.soonest_win(player.value), cursor.latest_win(player.value)
                    assert bounds[0] <= plies <= bounds[1], state
                    claims[bounds] += 1
            after = {state.play(move) for state in waiting for move in state.legal_moves()}
            waiting = {state for state in after if not state.is_terminal()}
    assert claims[NEVER, NEVER]
    assert claims[1, 1]
    truth.cache_clear()


def test_answering_on_top_is_seen_to_win():
    state = cg.ConnectFour.from_diagram(".Y.../.RY../RYR../YRYR.")
    assert (truth(state).winner, seam(state).cursor().latest_win(1)) == (SECOND, 10)


@pytest.mark.parametrize(
    ("rows", "columns", "winner"),
    [
        (4, 4, None),
        pytest.param(4, 5, None, marks=slow),
        pytest.param(5, 5, None, marks=slow),
        pytest.param(4, 6, SECOND, marks=slow),
        pytest.param(4, 7, None, marks=slow),
        pytest.param(5, 6, None, marks=slow),
    ],
)
def test_small_boards_have_their_known_results(rows, columns, winner):
    assert cg.solve(cg.ConnectFour(rows, columns)).winner is winner


@slow
def test_the_empty_board_is_won_in_the_middle_with_a_table_that_must_forget():
    solution = cg.solve(cg.ConnectFour(), memory=2e8)  # as Allen and Allis found in 1988
    assert (solution.winner, solution.move) == (FIRST, cg.Drop(3))


def test_a_playout_is_a_fair_random_game():
    @cache
    def chances(state):
        if outcome := state.outcome():
            return Counter({outcome.winner.value if outcome.winner else NOBODY: 1})
        total, moves = Counter(), state.legal_moves()
        for move in moves:
            total.update({w: share / len(moves) for w, share in chances(state.play(move)).items()})
        return total

    state, dice = late_position((4, 5, 4), 9, random.Random(2)), Dice(1)
    cursor = seam(state).cursor()
    winners = Counter(cursor.playout(dice) for _ in range(3000))
    assert len(winners) == 3
    assert {w: count / 3000 for w, count in winners.items()} == pytest.approx(
        chances(state), abs=0.03
    )


def test_the_evaluation_likes_the_centre_and_tells_who_is_winning():
    start = cg.ConnectFour()
    assert 0 <= start.evaluate() < 1
    assert min(start.legal_moves(), key=lambda move: start.play(move).evaluate()) == cg.Drop(3)
    decided = [position for position in SOLVED["middle"] if position.result != "draw"]
    right = sum((p.state.evaluate() > 0) == (p.result == "win") for p in decided)
    assert right > 0.8 * len(decided)


@pytest.mark.parametrize(
    ("lower", "upper"),
    [("easy", "medium"), *(pytest.param(*pair, marks=slow) for pair in pairwise(cg.LEVELS[1:]))],
)
def test_each_level_beats_the_one_below(lower, upper):
    levels = {name: cg.level(name) for name in (upper, lower)}
    result = cg.tournament(cg.ConnectFour(), levels, games=20, seed=1, opening_plies=2)
    assert (result.standings[0].name, result.standings[0].score >= 0.7) == (upper, True)
