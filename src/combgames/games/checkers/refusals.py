"""Which rule an illegal move breaks."""

from collections.abc import Sequence
from itertools import pairwise

from combgames.core.errors import IllegalMoveError
from combgames.core.text import counted
from combgames.games.checkers.generator import MOST_KINGS, MOST_PIECES, WITH_KING
from combgames.games.checkers.move import Square
from combgames.games.checkers.notation import abridges, illegal, routes_by_move
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import COLOURS, WHITE


def broken_rule(position: Position, route: tuple[Square, ...]) -> IllegalMoveError:
    """Why no legal move of an unfinished game follows a route of two or more squares."""
    rules = position.rules
    start = rules.bit(route[0].row, route[0].column)
    if start & position.enemy:
        return illegal(
            "the piece on {square} is {owner}'s, and {player} is to move",
            code="opponents_piece",
            square=route[0].name,
            owner=COLOURS[1 - position.colour],
            player=COLOURS[position.colour],
        )
    if not start & position.own:
        return illegal("there is no piece on {square}", code="no_piece", square=route[0].name)
    routes = routes_by_move(position)
    if longer := [str(m) for m in routes if any(r[: len(route)] == route for r in routes[m])]:
        sentence = "a capture must go on while it can: play {moves}"
        return illegal(sentence, code="capture_unfinished", moves=longer)
    captures = [str(move) for move in routes if move.captured]
    if rules.has_king_priorities and (outranked := _broken_priority(position, route, captures)):
        return outranked
    fault = _fault_on_the_way(position, route)
    if not captures or (fault and not rules.forced_capture):
        sentence = "a turn that captures nothing is a single step"
        return fault or illegal(sentence, code="illegal", move="-".join(map(str, route)))
    must = illegal("you must capture: play {moves}", code="must_capture", moves=captures)
    if fault:
        values = {"fault": {"code": fault.code, "values": fault.values}, "moves": captures}
        return IllegalMoveError(f"{fault}; {must}", code="fault_and_must_capture", values=values)
    if not _between(position, route[0], route[1]) & position.enemy:
        return must
    if rules.majority_capture:
        return _too_few_pieces(position, captures)
    sentence = "a king must land where it can capture again, and go on: play {moves}"
    return illegal(sentence, code="king_must_go_on", moves=captures)


def best_attempt(position: Position, start: Square) -> tuple[Square, Square] | None:
    """A jump, or else a step, that a piece could make if no other move came first."""
    rules = position.rules
    hops = [(start, end) for end in rules.squares_in(rules.board)]
    possible = [hop for hop in hops if not _fault_on_the_way(position, hop)]
    return max(
        possible, key=lambda hop: bool(_between(position, *hop) & position.enemy), default=None
    )


def victims_on(position: Position, route: Sequence[Square]) -> list[Square]:
    """The enemy pieces that a route passes over."""
    passed = [_between(position, *hop) & position.enemy for hop in pairwise(route)]
    return [square for bits in passed for square in position.rules.squares_in(bits)]


def _too_few_pieces(position: Position, captures: list[str]) -> IllegalMoveError:
    most = int(position.legal_paths()[0].jumps)
    pieces = counted(most, "piece")
    sentence = f"a capture must take as many as it can, here {pieces}: play {{moves}}"
    return illegal(sentence, code="capture_most_pieces", count=most, moves=captures)


def _broken_priority(
    position: Position, route: tuple[Square, ...], captures: list[str]
) -> IllegalMoveError | None:
    """The first priority that forbids the capture which a route begins or abridges, if any."""
    ranks = []
    for path in position.complete_captures():
        whole = position.rules.move(path).route
        if whole[: len(route)] == route or abridges(route, whole):
            ranks.append(position.priority(path))
    if not ranks:
        return None
    best = position.legal_paths()[0]
    difference = position.priority(best) ^ max(ranks)
    if difference >> MOST_PIECES:
        return _too_few_pieces(position, captures)
    if difference >> WITH_KING:
        sentence = "you must capture with the king: play {moves}"
        return illegal(sentence, code="capture_with_king", moves=captures)
    if difference >> MOST_KINGS:
        sentence = "a capture must take as many kings as it can, here {count}: play {moves}"
        kings = int(best.victims & position.kings).bit_count()
        return illegal(sentence, code="capture_most_kings", count=kings, moves=captures)
    sentence = "a capture must take kings as early as it can: play {moves}"
    return illegal(sentence, code="capture_kings_early", moves=captures) if difference else None


def _fault_on_the_way(position: Position, route: Sequence[Square]) -> IllegalMoveError | None:
    """The first thing that the piece cannot do, whatever else is on offer."""
    rules = position.rules
    start = rules.bit(route[0].row, route[0].column)
    is_king = bool(start & position.kings)
    own, jumped = position.own ^ start, 0
    for hop, (here, there) in enumerate(pairwise(route)):
        rise, landing = there.row - here.row, rules.bit(there.row, there.column)
        if hop and not rules.multi_jump:
            return illegal("a turn is one step or one jump", code="single_jump")
        if rise == 0 or abs(rise) != abs(there.column - here.column):
            sentence = "pieces move along a diagonal, and {start} to {end} is not one"
            return illegal(sentence, code="not_diagonal", start=here.name, end=there.name)
        if landing & (own | position.enemy):
            return illegal("square {cell} is taken", code="occupied", cell=there.name)
        passed = _between(position, here, there)
        victims = passed & position.enemy
        if not is_king and (rise < 0) != (position.colour == WHITE):
            if not victims:
                return illegal("men cannot move backward", code="backward_step")
            if not rules.men_capture_backward:
                return illegal("men cannot move backward, even to capture", code="backward_capture")
        if passed & own:
            return illegal("a piece cannot jump over its own side", code="jumps_own_piece")
        if abs(rise) > (2 if victims else 1) and not (is_king and rules.flying_kings):
            reach = "steps one square, or jumps an enemy beside it"
            if is_king:
                return illegal(f"a king {reach}", code="king_too_far")
            return illegal(f"a man {reach}", code="man_too_far")
        if victims & (victims - 1):
            return illegal("a jump passes over one piece only", code="jumps_two_pieces")
        if victims & jumped:
            return illegal("a piece cannot be jumped twice", code="jumped_twice")
        if victims & position.kings and not (is_king or rules.men_capture_kings):
            return illegal("a man cannot capture a king", code="man_captures_king")
        if not victims and len(route) > 2:
            sentence = "there is nothing to capture between {start} and {end}"
            return illegal(sentence, code="nothing_to_capture", start=here.name, end=there.name)
        jumped |= victims
        is_king |= rules.crown_mid_capture and bool(landing & rules.crowning_row(position.colour))
    return None


def _between(position: Position, here: Square, there: Square) -> int:
    """The squares between two on a diagonal."""
    down = 1 if there.row > here.row else -1
    right = 1 if there.column > here.column else -1
    return sum(
        int(position.rules.bit(here.row + down * step, here.column + right * step))
        for step in range(1, abs(there.row - here.row))
    )
