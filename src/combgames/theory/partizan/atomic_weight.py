"""Atomic weight: about how many ups an infinitesimal game is worth."""

import math

from combgames.core.errors import UnsupportedGameError
from combgames.theory.partizan.arithmetic import LEFT, RIGHT, Arithmetic
from combgames.theory.partizan.forms import Form, best_for_left, best_for_right, subgames
from combgames.theory.partizan.notation import brief


def atomic_weight(work: Arithmetic, form: Form) -> Form:
    """The W for which the game acts as W ups do, beside a far star.

    The calculus of Winning Ways finds it for any all-small game. For another it only makes a
    guess, which is then tested.
    """
    if form.left_stop.exact or form.right_stop.exact:
        raise UnsupportedGameError(
            f"{brief(work, form)} has no atomic weight, because it is not infinitesimal"
        )
    weights: dict[Form, Form] = {}
    for game in subgames(form):
        if game.is_named:
            weights[game] = work.named(game.ups)
        else:
            left = [work.add(weights[option], work.named(-2)) for option in game.left]
            right = [work.add(weights[option], work.named(2)) for option in game.right]
            weights[game] = _weigh(work, game, left, right)
    is_all_small = all(game.number == 0 for game in weights if game.is_named)
    if not is_all_small and not _weighs_nothing(
        work, work.add(form, work.negative(_ups(work, weights[form])))
    ):
        raise UnsupportedGameError(
            f"no atomic weight was found for {brief(work, form)}: it is not all small, and it "
            f"does not act like the {brief(work, weights[form])} ups that its options suggest"
        )
    return weights[form]


def _ups(work: Arithmetic, count: Form) -> Form:
    """Norton's multiple of up, by any game: each move gains or loses two ups and a star."""
    multiples: dict[Form, Form] = {}
    waiting = [count]
    while waiting:
        game = waiting[-1]
        sides = [work.options(game, side) for side in (LEFT, RIGHT)]
        if game.is_number and game.number.denominator == 1:
            multiples[game] = work.named(0, game.number.numerator)
        elif unknown := [option for option in sides[0] + sides[1] if option not in multiples]:
            waiting += unknown
            continue
        else:
            left, right = (
                [work.add(multiples[option], work.named(0, ups, 1)) for option in options]
                for options, ups in zip(sides, (2, -2), strict=True)
            )
            multiples[game] = work.game(left, right)
        waiting.pop()
    return multiples[count]


def _weighs_nothing(work: Arithmetic, game: Form) -> bool:
    """Whether it is within ^* plus a red kite of 0. That is a far star with a red edge on top."""
    far_star = 1 << game.far_star.bit_length()
    nimbers = [work.named(0, 0, star) for star in range(far_star + 1)]
    margin = work.add(work.game(nimbers[:-1], nimbers), work.named(0, 1, 1))
    return work.at_most(game, margin) and work.at_most(work.negative(margin), game)


def _weigh(work: Arithmetic, game: Form, left: list[Form], right: list[Form]) -> Form:
    weight = work.game(left, right)
    if not weight.is_number or weight.number.denominator > 1:
        return weight
    # Several integers may fit. A far star tells whether to take the greatest, the least, or the
    # simplest, which is then 0 in an all-small game.
    far_star = work.named(0, 0, game.far_star)
    if work.at_most(far_star, game):
        side, rivals, bound = RIGHT, right, math.floor(best_for_right(right).exact)
    elif work.at_most(game, far_star):
        side, rivals, bound = LEFT, left, math.ceil(best_for_left(left).exact)
    else:
        return weight
    if any(work.no_better(work.named(bound), rival, side) for rival in rivals):
        bound += 1 if side else -1
    return work.named(bound)
