"""Atomic weight: about how many ups an all-small game is worth."""

import math

from combgames.core.errors import UnsupportedGameError
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form, best_for_left, best_for_right, subgames
from combgames.theory.partizan.writing import brief


def atomic_weight(work: Arithmetic, form: Form) -> Form:
    """The atomic weight calculus of Winning Ways, from the options' weights."""
    weights: dict[Form, Form] = {}
    for game in subgames(form):
        if not game.is_named:
            left = [work.add(weights[option], work.named(-2)) for option in game.left]
            right = [work.add(weights[option], work.named(2)) for option in game.right]
            weights[game] = _weigh(work, game, left, right)
        elif game.number == 0:
            weights[game] = work.named(game.ups)
        else:
            raise UnsupportedGameError(
                f"{brief(work, form)} has no atomic weight here, because it is not all small: "
                f"play can reach the number {brief(work, work.named(game.number))}"
            )
    return weights[form]


def _weigh(work: Arithmetic, game: Form, left: list[Form], right: list[Form]) -> Form:
    weight = work.game(left, right)
    if not weight.is_number or weight.number.denominator > 1:
        return weight
    # Several integers may fit. A far star tells whether to take the greatest, the least, or 0.
    far_star = work.named(0, 0, game.far_star)
    if work.at_most(far_star, game):
        side, rivals, bound = RIGHT, right, math.floor(best_for_right(right).exact)
    elif work.at_most(game, far_star):
        side, rivals, bound = LEFT, left, math.ceil(best_for_left(left).exact)
    else:
        return work.named(0)
    if any(work.no_better(work.named(bound), rival, side) for rival in rivals):
        bound += 1 if side else -1
    return work.named(bound)
