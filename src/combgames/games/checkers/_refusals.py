"""Which rule an illegal move breaks."""

from collections.abc import Sequence
from itertools import pairwise

from combgames.core._text import counted, listed
from combgames.games.checkers._move import Square
from combgames.games.checkers._notation import routes_by_move
from combgames.games.checkers._position import Position
from combgames.games.checkers._rules import COLOURS, WHITE


def broken_rule(position: Position, route: Sequence[Square]) -> str:
    """Why no legal move of an unfinished game follows a route of two or more squares."""
    rules = position.rules
    start = rules.bit(route[0].row, route[0].column)
    if start & position.enemy:
        return (
            f"the piece on {route[0]} is {COLOURS[1 - position.colour]}'s, "
            f"and {COLOURS[position.colour]} is to move"
        )
    if not start & position.own:
        return f"there is no piece on {route[0]}"
    routes = routes_by_move(position)
    longer = [m for m in routes if any(r[: len(route)] == tuple(route) for r in routes[m])]
    if longer:
        return f"a capture must go on while it can: play {listed(longer, 'or')}"
    fault = _fault_on_the_way(position, route)
    captures = [move for move in routes if move.captured]
    if not captures or (fault and not rules.forced_capture):
        return fault or "a turn that captures nothing is a single step"
    choices = listed(captures, "or")
    if fault:
        return f"{fault}; you must capture: play {choices}"
    if not _between(position, route[0], route[1]) & position.enemy:
        return f"you must capture: play {choices}"
    if rules.majority_capture:
        most = counted(len(captures[0].captured), "piece")
        return f"a capture must take as many as it can, here {most}: play {choices}"
    return f"a king must land where it can capture again, and go on: play {choices}"


def _fault_on_the_way(position: Position, route: Sequence[Square]) -> str:
    """The first thing that the piece cannot do, whatever else is on offer. Nothing if none."""
    rules = position.rules
    start = rules.bit(route[0].row, route[0].column)
    is_king = bool(start & position.kings)
    own, jumped = position.own ^ start, 0
    for hop, (here, there) in enumerate(pairwise(route)):
        rise, landing = there.row - here.row, rules.bit(there.row, there.column)
        if hop and not rules.multi_jump:
            return "a turn is one step or one jump"
        if rise == 0 or abs(rise) != abs(there.column - here.column):
            return f"pieces move along a diagonal, and {here} to {there} is not one"
        if landing & (own | position.enemy):
            return f"square {there} is taken"
        passed = _between(position, here, there)
        victims = passed & position.enemy
        if not is_king and (rise < 0) != (position.colour == WHITE):
            if not victims:
                return "men cannot move backward"
            if not rules.men_capture_backward:
                return "men cannot move backward, even to capture"
        if passed & own:
            return "a piece cannot jump over its own side"
        if abs(rise) > (2 if victims else 1) and not (is_king and rules.flying_kings):
            return f"a {'king' if is_king else 'man'} steps one square, or jumps an enemy beside it"
        if victims & (victims - 1):
            return "a jump passes over one piece only"
        if victims & jumped:
            return "a piece cannot be jumped twice"
        if not victims and len(route) > 2:
            return f"there is nothing to capture between {here} and {there}"
        jumped |= victims
        is_king |= rules.crown_mid_capture and bool(landing & rules.far_rows(position.colour))
    return ""


def _between(position: Position, here: Square, there: Square) -> int:
    """The squares between two on a diagonal."""
    down = 1 if there.row > here.row else -1
    right = 1 if there.column > here.column else -1
    return sum(
        int(position.rules.bit(here.row + down * step, here.column + right * step))
        for step in range(1, abs(there.row - here.row))
    )
