"""Margins in trees, badges, tournaments, environments and `check_game`."""

import math

import attrs
import pytest

import combgames as cg
from combgames import rl
from combgames.testing import GameCheckError, check_game
from examples.dots_and_boxes import DotsAndBoxes
from tests.games_for_tests import every_state

FIRST, SECOND = cg.Player
# Black is to move. h2 loses by 24 discs, a6 and b8 by 44, and b7 by 48.
LOST = cg.Othello.from_diagram(
    "OOOOOOOO/XOXOXOO./XXOXOOXX/XXXOOXOX/XOXOOXOX/.XOXOXXX/X.OOXX.X/..XXXX..", FIRST
)
LOSSES = {"h2": 24, "a6": 44, "b7": 48, "b8": 44}


@attrs.frozen
class Offer(cg.State[int]):
    """The first player takes a lead at once, or else plays 0, and the game goes on for ever."""

    leads: tuple[int, ...]
    taken: int = 0
    turn: cg.Player = FIRST

    def ending(self):
        if self.taken:
            return cg.Outcome(FIRST if self.taken > 0 else SECOND, margin=abs(self.taken))
        return None

    def generate_moves(self):
        return self.leads

    def apply(self, move):
        return attrs.evolve(self, taken=move, turn=self.turn.other)


def test_a_tree_values_an_ending_by_its_margin():
    tree = cg.minimax_tree(LOST)
    assert {str(child.move): -child.value for child in tree.root.children} == LOSSES
    assert (cg.alphabeta_tree(LOST).value, str(tree.move)) == (-24, "h2")


@pytest.mark.parametrize(("evaluation", "win"), [(7, 1000), (-12_345, 100_000)])
def test_in_a_tree_cut_short_a_margin_still_tells_wins_apart(evaluation, win):
    tree = cg.minimax_tree(Offer((0, 2, 5, -3)), depth=1, evaluate=lambda _: -evaluation)
    assert [child.value for child in tree.root.children] == [evaluation, win + 2, win + 5, -win - 3]
    assert f"A win is worth {win:,} plus its margin." in str(tree)
    assert cg.minimax_tree(Offer((0, 2)), depth=1, evaluate=lambda _: math.inf).value == math.inf


def test_badges_show_margins_with_the_best_first():
    svg = cg.to_svg(LOST, verdicts=cg.analyze(LOST, margin=True))
    assert "Verdicts: h2 loses by 24 discs; a6 loses by 44 discs; b8 " in svg
    assert ">L24<" in svg
    assert "by so many discs" in svg


def test_a_tournament_averages_the_margins():
    players = {"greedy": lambda state: 6, "modest": lambda state: 2}
    result = cg.tournament(Offer((2, 6)), players, games=2)
    assert [(game.winner, game.margin) for game in result.games] == [("greedy", 6), ("modest", 2)]
    assert [row["mean_margin"] for row in result.rows()] == [2, -2]
    assert [row["margin"] for row in result.rows(per_game=True)] == [6, 2]
    heading, first, *_ = str(result).splitlines()
    assert heading.endswith("mean margin")
    assert first.endswith("+2.0")


def test_a_forfeit_has_no_margin_and_a_game_with_no_score_has_no_column():
    result = cg.tournament(Offer((2, 6)), {"sound": lambda _: 6, "wild": lambda _: 9}, games=2)
    assert (result["sound"].wins, result["sound"].mean_margin) == (2, 6)
    plain = cg.tournament(cg.Nim([2]), {"one": "easy", "other": "hard"}, games=2)
    assert "margin" not in str(plain) + plain.to_csv() + plain.to_csv(per_game=True)


def test_grade_counts_lost_points_on_request():
    def first_move(state):
        return state.legal_moves()[0]

    def final_lead(state):  # for the first player
        return cg.minimax_tree(state, root="max" if state.turn is FIRST else "min").value

    start = cg.play(LOST, first_move, first_move, max_plies=2).state
    losses = {
        state: abs(final_lead(state) - final_lead(state.play(first_move(state))))
        for state in every_state(start)
        if not state.is_terminal()
    }
    graded, plain = cg.grade(first_move, start, margin=True), cg.grade(first_move, start)
    assert {m.state: m.lost for m in graded.mistakes} == {s: n for s, n in losses.items() if n}
    assert graded.lost_points == sum(losses.values()) > 0
    assert f"It gave away {graded.lost_points} discs" in str(graded)
    assert (plain.lost_points, len(plain.mistakes) < len(graded.mistakes)) == (None, True)
    assert cg.grade(cg.Perfect(), start, margin=True).lost_points == 0
    assert cg.grade(first_move, cg.Nim([2, 3]), margin=True).lost_points is None


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (2, "Player 1 plays 2, giving away 4 points. Better is 6."),
        (-1, "Player 1 plays -1, turning a win into a loss and giving away 7 points. Better is 6."),
    ],
)
def test_a_mistake_says_what_it_costs(move, reason):
    [mistake] = cg.grade(lambda _: move, Offer((2, 6, -1)), margin=True).mistakes
    assert mistake.reason == reason


@pytest.mark.parametrize(("margin", "reward"), [(False, 1), (True, 6)])
def test_the_margin_is_the_reward_on_request(margin, reward):
    start = Offer((6, -9))
    two = rl.aec_env(start, margin=margin)
    two.step(two.encoding.action(start, 6))
    assert two.rewards == {"player_0": reward, "player_1": -reward}
    one = rl.gym_env(start, "easy", margin=margin).spec.make()
    one.reset()
    assert one.step(two.encoding.action(start, 6))[1] == reward


@pytest.mark.parametrize(("game", "worst"), [(DotsAndBoxes(1, 2), 2), (cg.Othello(6), 36)])
def test_an_illegal_action_is_no_way_out_of_a_heavy_loss(game, worst):
    start = game.play(game.legal_moves()[0])
    env = rl.aec_env(start, encoding=rl.encoding(game), margin=True)
    env.step(list(env.encoding.mask(start)).index(False))
    assert sorted(env.rewards.values()) == [-worst, 0]


@pytest.mark.parametrize(("winner", "margin"), [(None, 2), (FIRST, 0), (SECOND, -2)])
def test_check_game_finds_a_margin_that_contradicts_the_winner(winner, margin):
    class Wrong(DotsAndBoxes):
        def when_stuck(self):
            return cg.Outcome(winner, margin=margin)

    with pytest.raises(GameCheckError, match="margin"):
        check_game(Wrong(1, 1))


def test_check_game_finds_a_key_that_leaves_out_the_margin():
    class Forgetful(Offer):
        def key(self):
            return self.taken > 0

    assert check_game(Offer((2, 6)))
    with pytest.raises(GameCheckError, match="shares the key"):
        check_game(Forgetful((2, 6)))
