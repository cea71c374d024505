"""Whatever plays or judges prefers the better margin, checked against brute force."""

import random
from functools import cache

import attrs
import pytest

import combgames as cg

ENDING = "OOOOOOOO/XOXOXOO./XXOXOOXX/XXXOOXOX/XOXOOXOX/.XOXOXXX/X.OOXX.X/..XXXX.."


@attrs.frozen
class Coins(cg.State):
    """Take a coin from either end. A multiple of five earns another turn."""

    row: tuple
    lead: int = 0
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [0, -1][: len(self.row)]

    def apply(self, move):
        coin, rest = self.row[move], self.row[:-1] if move else self.row[1:]
        lead = self.lead + (coin if self.turn is cg.Player.FIRST else -coin)
        return type(self)(rest, lead, self.turn.other if coin % 5 else self.turn)

    def when_stuck(self):
        winner = cg.Player(self.lead < 0) if self.lead else None
        return cg.Outcome(winner, "the coins are gone", margin=abs(self.lead))


@attrs.frozen
class WeighedCoins(Coins):
    def evaluate(self):
        return self.lead if self.turn is cg.Player.FIRST else -self.lead


@cache
def lead_of(state, player):
    if outcome := state.outcome():
        return outcome.margin if outcome.winner is player else -outcome.margin
    leads = [lead_of(state.apply(move), player) for move in state.legal_moves()]
    return max(leads) if state.turn is player else min(leads)


def leads(state):
    return {move: lead_of(state.apply(move), state.turn) for move in state.legal_moves()}


def coins(seed, game=Coins, count=7):
    rng = random.Random(seed)
    return game(tuple(rng.choices(range(1, 12), k=count)), rng.randint(-15, 15))


def othello(seed, empty):
    record = cg.play(cg.Othello(), cg.RandomMove(), cg.RandomMove(), seed=seed)
    return next(
        s for s in record.states if s.is_terminal() or sum(map(s.discs, cg.Player)) >= 64 - empty
    )


POSITIONS = [
    *(coins(seed, game) for seed in range(12) for game in (Coins, WeighedCoins)),
    *(othello(seed, 6) for seed in range(6)),
    cg.Othello.from_diagram(ENDING, turn=cg.Player.FIRST),
]


@pytest.mark.parametrize("strategy", [cg.AlphaBeta(), cg.AlphaBeta(20), "expert", cg.Perfect()])
def test_it_plays_for_the_best_margin_and_ranks_by_it(strategy):
    for state in POSITIONS:
        truth = leads(state)
        move = cg.as_strategy(strategy).choose(state, random.Random(0))
        assert truth[move] == max(truth.values())
        ranked = cg.rank(strategy, state)
        assert [truth[each.move] for each in ranked] == sorted(truth.values(), reverse=True)
        assert all(each.margin == abs(truth[each.move]) for each in ranked)


def test_a_level_that_samples_takes_the_larger_of_two_wins():
    for seed in range(20):
        state = attrs.evolve(coins(seed, count=3), lead=100)
        assert leads(state)[cg.level("hard").choose(state, random.Random(0))] == max(
            leads(state).values()
        )


def test_a_win_at_once_does_not_end_the_search_for_a_larger_one():
    @attrs.frozen
    class Greedy(Coins):
        def ending(self):
            return self.when_stuck() if self.lead == 1 else None

    decision = cg.AlphaBeta().decide(Greedy((1, 2, 3, 9)))
    assert (decision.move, decision.margin) == (-1, lead_of(Greedy((1, 2, 3, 9)), cg.Player.FIRST))
    shallow = cg.AlphaBeta(1).decide(Greedy((1, 2, 3, 9)))
    assert (shallow.move, shallow.margin) == (0, None)


@pytest.mark.parametrize(
    ("move", "judgement", "words"),
    [
        ("h2", "best", "loses least: by 24 discs"),
        ("a6", "good", "It loses 20 more discs than h2."),
        ("b7", "good", "It loses 24 more discs than h2."),
    ],
)
def test_a_review_counts_the_discs(move, judgement, words):
    [judged] = cg.review(cg.Record(POSITIONS[-1], [move])).moves
    assert (judged.judgement, judged.exact, str(judged.best)) == (judgement, True, "h2")
    assert words in judged.comment


@pytest.mark.parametrize("seed", range(12))
def test_a_review_calls_best_just_the_moves_that_keep_the_margin(seed):
    record = cg.play(coins(seed), cg.RandomMove(), cg.RandomMove(), seed=seed)
    for judged in cg.review(record).moves:
        truth = leads(judged.state)
        assert (judged.judgement == "best") == (truth[judged.move] == max(truth.values()))
        assert truth[judged.best] == max(truth.values())
        assert judged.margin == abs(truth[judged.move])
