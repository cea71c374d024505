"""Seeded matches and puzzles: a search that runs but plays badly must not pass."""

import random

import attrs
import pytest

import combgames as cg


def points(start, strategy, opponent, games):
    """The share of the points that `strategy` wins, from each seat in turn."""
    total = 0
    for seed in range(games):
        seat = cg.Player(seed % 2)
        seats = (strategy, opponent) if seat is cg.Player.FIRST else (opponent, strategy)
        outcome = cg.play(start, *seats, seed=seed, max_plies=200).outcome()
        total += 0.5 if outcome is None or outcome.winner is None else outcome.winner is seat
    return total / games


SMALL_CHECKERS = cg.Checkers(attrs.evolve(cg.Variant.named("english"), size=6))


@pytest.mark.parametrize(
    ("start", "strategy"),
    [
        (cg.TicTacToe(5, k=4), cg.MCTS(100)),
        (SMALL_CHECKERS, cg.MCTS(25)),
        (cg.TicTacToe(7, k=4), cg.AlphaBeta(depth=1)),
        (cg.MiniCheckers(), cg.AlphaBeta(nodes=60)),
        (cg.Checkers(), cg.AlphaBeta(nodes=60)),
        (cg.Checkers("russian", misere=True), cg.AlphaBeta(nodes=60)),
    ],
    ids=[
        "MCTS 5x5",
        "MCTS checkers",
        "alpha-beta 7x7",
        "alpha-beta mini",
        "alpha-beta checkers",
        "alpha-beta give-away",
    ],
)
def test_a_little_search_beats_random_play(start, strategy):
    assert points(start, strategy, cg.RandomMove(), 6) > 0.8


@pytest.mark.slow
@pytest.mark.parametrize(
    "start",
    [cg.Checkers(name) for name in ("italian", "spanish", "czech", "pool")]
    + [cg.Checkers(name, misere=True) for name in ("english", "russian", "czech", "international")],
    ids=repr,
)
def test_the_expert_outplays_the_hard_level_at_checkers(start):
    assert points(start, cg.level("expert"), cg.level("hard"), 8) >= 0.75


def test_a_small_ending_is_searched_in_full():
    state = cg.Checkers("english", "B:WK17:BK26,K32")
    decision = cg.AlphaBeta(nodes=10_000).decide(state)
    assert cg.Record(state, decision.line).outcome().winner is state.turn
    assert len(decision.line) == decision.depth == 11


def two_kings_against_one(count):
    rng = random.Random(0)
    for _ in range(count):
        yield "B:WK{}:BK{},K{}".format(*rng.sample(range(1, 33), 3))


@pytest.mark.slow
def test_the_expert_wins_two_kings_against_one():
    defender = cg.Perfect()
    for seed, fen in enumerate(["B:WK32:BK1,K2"] * 6 + list(two_kings_against_one(14))):
        start = cg.Checkers("english", fen)
        if cg.solve(start).winner is start.turn:
            record = cg.play(start, cg.level("expert"), defender, seed=seed)
            assert record.outcome().winner is start.turn, fen
            assert record.plies < 50, fen
