"""Exact margins, against brute force on random scored games and against solved ones."""

import random

import attrs
import pytest

import combgames as cg
from examples.dots_and_boxes import DotsAndBoxes
from tests.games_for_tests import Graph

FIRST, SECOND = cg.Player
LOST = cg.Othello.from_diagram(
    "OOOOOOOO/XOXOXOO./XXOXOOXX/XXXOOXOX/XOXOOXOX/.XOXOXXX/X.OOXX.X/..XXXX..", FIRST
)


@attrs.frozen
class Scored(Graph):
    """A graph whose nodes are `(turn, successors, the first player's lead)`.

    A lead of a half stands for a win with no margin.
    """

    def apply(self, move):
        return Scored(self.nodes, move)

    def when_stuck(self):
        lead = self.nodes[self.at][2]
        winner = None if lead == 0 else FIRST if lead > 0 else SECOND
        return cg.Outcome(winner, margin=None if abs(lead) == 0.5 else abs(lead))


def lead_of(result):
    size = 0.5 if result.margin is None else result.margin
    return 0 if result.winner is None else size if result.winner is FIRST else -size


def random_game(seed, repeats):
    """Turns are random, so players often move twice. With `repeats`, moves may lead back."""
    rng = random.Random(seed)
    size, widest = rng.randint(4, 22), rng.choice([3, 40]) if seed % 20 else 1_000_000
    nodes = []
    for at in range(size):
        choices = range(size) if repeats else range(at + 1, size)
        count = 0 if at and rng.random() < 0.3 else min(rng.randint(1, 4), len(choices))
        lead = rng.choice([0.5, -0.5]) if rng.random() < 0.1 else rng.randint(-widest, widest)
        nodes.append((rng.choice([FIRST, SECOND]), tuple(rng.sample(choices, count)), lead))
    return Scored(tuple(nodes))


def brute_force(nodes):
    """Each node's lead in a game that is drawn after so many plies that more would not help."""
    leads = [0] * len(nodes)
    for _ in range(len(nodes) + 1):
        leads = [
            (max if turn is FIRST else min)(leads[to] for to in moves) if moves else lead
            for turn, moves, lead in nodes
        ]
    return leads


def reachable(game):
    found = {game.at}
    for _ in game.nodes:
        found |= {to for at in found for to in game.nodes[at][1]}
    return found


def is_all_scored(game):
    return all(abs(game.nodes[at][2]) != 0.5 for at in reachable(game) if not game.nodes[at][1])


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("table", [True, False])
def test_solve_and_analyze_agree_with_brute_force(repeats, table):
    for seed in range(60 if table else 20):
        game = random_game(seed, repeats)
        truth = brute_force(game.nodes)
        solution = cg.solve(game, margin=True, table=table)
        assert lead_of(solution) == truth[solution.move] == truth[0], seed
        verdicts = cg.analyze(game, margin=True, table=table)
        assert {m: lead_of(v) for m, v in verdicts.items()} == {
            move: truth[move] for move in game.legal_moves()
        }, seed


@pytest.mark.parametrize("repeats", [False, True])
def test_perfect_gets_the_whole_margin_however_long_the_loser_stalls(repeats):
    for seed in range(1, 40):
        game = random_game(seed, repeats)
        truth = brute_force(game.nodes)
        if is_all_scored(game):
            for player in (cg.Perfect(), lambda state: cg.solve(state, margin=True).move):
                record = cg.play(game, player, player, max_plies=len(game.nodes) + 1)
                assert {truth[state.at] for state in record.states} == {truth[0]}, seed
                stalled = cg.play(game, *seats(player, truth), seed=1, max_plies=len(truth) + 1)
                assert truth[0] == 0 or lead_of(stalled.outcome()) == truth[0], seed


def seats(player, truth):
    """The winner's seat for `player`, against someone who keeps the margin by random moves."""

    def staller(state, rng):
        return rng.choice([to for to in state.legal_moves() if truth[to] == truth[state.at]])

    return (player, staller) if truth[0] > 0 else (staller, player)


def test_a_move_that_keeps_the_margin_but_never_collects_it_is_passed_over():
    game = Scored(((FIRST, (1, 2, 3), 0), (FIRST, (0, 4), 0), *[(FIRST, (), n) for n in (1, 5, 5)]))
    assert cg.play(game, cg.Perfect(), cg.Perfect(), max_plies=9).outcome().margin == 5


def test_the_othello_ending_in_which_every_move_loses():
    verdicts = cg.analyze(LOST, margin=True)
    assert {str(move): verdict.margin for move, verdict in verdicts.items()} == {
        "h2": 24,
        "a6": 44,
        "b7": 48,
        "b8": 44,
    }
    assert str(verdicts[LOST.parse_move("h2")]) == "the second player wins by 24"
    assert cg.analyze(LOST, margin=True, table=False) == verdicts
    solution = cg.solve(LOST, margin=True)
    assert (str(solution.move), solution.reason) == ("h2", "White can force a win by 24 discs.")
    assert str(cg.solve(LOST).move) == "h2"
    for player in (cg.Perfect(), cg.AlphaBeta(10), cg.level("expert")):
        assert str(player.choose(LOST, random.Random(1))) == "h2"


@pytest.mark.parametrize("seed", range(12))
def test_perfect_gives_no_disc_away(seed):
    state = cg.play(cg.Othello(), cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=53).state
    tree = cg.minimax_tree(state)
    assert cg.Perfect().choose(state) == tree.move  # the first of the best
    assert lead_of(cg.solve(state, margin=True)) == tree.value * (1 if state.turn is FIRST else -1)
    assert cg.solve(state).winner is cg.solve(state, table=False).winner


def test_a_quick_wipe_out_is_found_however_far_the_end_is():
    state = cg.Record(cg.Othello(), ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3"]).state
    assert str(cg.solve(state).move) == str(cg.Perfect().choose(state)) == "f4"


def test_dots_and_boxes_on_four_boxes_is_won_three_to_one():
    solution = cg.solve(DotsAndBoxes(2, 2), margin=True)  # as published
    assert (solution.winner, solution.margin) == (FIRST, 2)


@pytest.mark.parametrize(
    "state", [cg.TicTacToe(2, 3, k=2), cg.Nim([3, 4]), Graph(((FIRST, (0,), None),))]
)
def test_a_game_with_no_score_has_no_margin(state):
    assert cg.analyze(state, margin=True) == cg.analyze(state)
    asked, plain = cg.solve(state, margin=True), cg.solve(state)
    assert (asked.winner, asked.move, asked.margin) == (plain.winner, plain.move, None)


def test_a_margin_is_given_only_when_it_is_asked_for():
    over = cg.play(LOST, cg.Perfect(), cg.Perfect()).state
    assert (cg.solve(LOST).margin, cg.solve(over).margin) == (None, None)
    assert (cg.solve(over, margin=True).margin, cg.analyze(over, margin=True)) == (24, {})
    with pytest.raises(cg.ArgumentError, match="margin must be True or False"):
        cg.solve(LOST, margin=6)


@pytest.mark.parametrize("state", [LOST, DotsAndBoxes(1, 2)], ids=["othello", "dots"])
def test_with_too_few_nodes_for_the_margin_perfect_still_keeps_the_result(state):
    plain = cg.solve(state)
    decisions = []
    for nodes in range(1, plain.nodes, plain.nodes // 30 + 1):
        try:
            decisions.append(cg.Perfect(nodes=nodes).decide(state))
        except cg.BudgetError:
            continue
        assert cg.solve(state.play(decisions[-1].move)).winner is plain.winner
    assert any("too costly" in decision.reason for decision in decisions)


@pytest.mark.parametrize("state", [cg.Othello(), DotsAndBoxes(3, 3)], ids=["othello", "dots"])
def test_an_unknown_margin_is_never_guessed(state):
    with pytest.raises(cg.BudgetError, match="larger nodes="):
        cg.solve(state, margin=True, nodes=300)


def test_the_tables_of_margins_forget_to_keep_to_the_memory():
    whole, short = (cg.solve(DotsAndBoxes(1, 3), margin=True, memory=m) for m in (None, 120_000))
    assert (short.margin, short.nodes > whole.nodes) == (whole.margin, True)
