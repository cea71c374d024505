"""Reading a move: the legal one that it means, or else the rule that it breaks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from combgames.core.errors import IllegalMoveError, UnreadableMoveError
from combgames.core.text import counted, listed, show, tidy
from combgames.games.checkers.generator import MOST_KINGS, MOST_PIECES, WITH_KING
from combgames.games.checkers.move import CheckersMove, Square
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import COLOURS, WHITE, Rules

# Russian keyboards give letters that look the same as these.
_CYRILLIC = str.maketrans("асех", "acex")
_SQUARE = r"[a-wyz]\d{1,2}(?!\d)|\d{1,3}(?!\d)"
_ROUTE = re.compile(rf"(?:{_SQUARE})(?:(?:[-x:,> ]|to)*(?:{_SQUARE}))+")
_SHORTHAND = re.compile(r"([a-j])[-x: ]*([a-j]\d{1,2})")  # "gf4": from file g to f4


def illegal(sentence: str, *, code: str, **values: object) -> IllegalMoveError:
    """A refusal, whose sentence has a {place} for each value. A list reads as "a, b or c"."""
    words = {k: listed(v, "or") if isinstance(v, list) else v for k, v in values.items()}
    return IllegalMoveError(sentence.format(**words), code=code, values=values)


def find_square(rules: Rules, name: str) -> Square:
    """The square with a tidy name, in either notation. Raises `IllegalMoveError` if none has it."""
    size, variant = int(rules.size), rules.variant
    if re.fullmatch(r"\d{1,9}", name):
        number, last = int(name), size * size // 2
        if not 1 <= number <= last:
            raise IllegalMoveError(
                f"there is no square {number}: in {variant.name} checkers they go from 1 to {last}",
                code="no_such_square",
                values={"squares": last},
            )
        row, place = divmod(last - number if variant.reverse_numbering else number - 1, size // 2)
        bit = rules.bit(row, 2 * place) | rules.bit(row, 2 * place + 1)
    elif re.fullmatch(r"[a-z]\d{1,9}", name):
        row, column = size - int(name[1:]), ord(name[0]) - ord("a")
        if not (0 <= row < size and column < size):
            raise IllegalMoveError(
                f"{name} is off the board, which is {size} x {size}",
                code="no_such_cell",
                values={"last": f"{chr(ord('a') + size - 1)}{size}"},
            )
        bit = rules.bit(row, column)
        if not bit and variant.light_squares:
            sentence = "{square} is a dark square, and only the light ones are used"
            raise illegal(sentence, code="dark_square", square=name)
        if not bit:
            sentence = "{square} is a light square, and only the dark ones are used"
            raise illegal(sentence, code="light_square", square=name)
    else:
        sentence = f"{show(name)} is not a square"
        raise IllegalMoveError(sentence, code="not_a_move", values={"move": name})
    square: Square = rules.square(bit)
    return square


def standard_text(text: str) -> str:
    """Squares or a move in lower-case Latin letters, with plain dashes."""
    return tidy(text).translate(_CYRILLIC)


def read_routes(position: Position, text: str) -> list[tuple[Square, ...]]:
    """The squares that a typed move names. Shorthand has a reading for each piece on its file."""
    rules = position.rules
    body = standard_text(text).rstrip(".!? ")
    if re.fullmatch(r"\d{4}", body):
        body = f"{body[:2]}-{body[2:]}"
    if re.search(r"\d ?[-x:] ?\w+[ ,]+\w+ ?[-x:] ?[a-j]?\d", body):
        sentence = f"{show(text)} is more than one move: play them one at a time"
        raise UnreadableMoveError(sentence, code="several_moves", values={"text": text})
    if _ROUTE.fullmatch(body):
        names = re.findall(_SQUARE, body.replace("to", " "))
        return [tuple(find_square(rules, name) for name in names)]
    if shorthand := _SHORTHAND.fullmatch(body):
        column, end = ord(shorthand[1]) - ord("a"), find_square(rules, shorthand[2])
        starts = [start for start in rules.squares_in(position.own) if start.column == column]
        if not starts:
            raise illegal(
                "you have no piece on file {file}", code="no_piece_on_file", file=shorthand[1]
            )
        return [(start, end) for start in starts]
    example = str(rules.move(position.legal_paths()[0]))
    raise UnreadableMoveError(
        f"cannot read {show(text)}: type the squares, such as {example}",
        values={"text": text, "example": example},
    )


def routes_by_move(position: Position) -> dict[CheckersMove, list[tuple[Square, ...]]]:
    """Each legal move with all its routes, its own route first."""
    rules = position.rules
    captures = position.every_route()
    return {
        rules.move(path): [rules.move(c).route for c in captures if c.same_move(path)]
        or [rules.move(path).route]
        for path in position.legal_paths()
    }


def matching_moves(position: Position, text: str) -> list[CheckersMove]:
    """The legal moves that a text could mean, in an unfinished game.

    A whole route means that move alone. A capture may also leave out squares on its way, or
    list the pieces that it takes after its start and its end, as the Hub protocol does.
    """
    typed = read_routes(position, text)
    routes = routes_by_move(position)
    exact = [move for move in routes if any(route in typed for route in routes[move])]
    short = [
        move
        for move in routes
        if move.captured and any(_abridges(t, route) for t in typed for route in routes[move])
    ]
    if not exact and not short:
        return [move for move in routes if _lists_victims(typed[0], move)]
    # Where captures are optional, only the sign tells a step from a capture with the same ends.
    says_capture = re.search("[x:]", standard_text(text)) is not None
    if says_capture and short and not any(move.captured for move in exact):
        return short
    return exact if exact and len(typed) == 1 else list(dict.fromkeys(exact + short))


def _lists_victims(typed: Sequence[Square], move: CheckersMove) -> bool:
    start, end, *taken = typed
    same_ends = (start, end) == (move.start, move.end)
    return same_ends and len(taken) == len(move.captured) and set(taken) == set(move.captured)


def _abridges(typed: Sequence[Square], route: Sequence[Square]) -> bool:
    """Whether `typed` is `route` with some of its middle squares left out."""
    middle = iter(route[1:-1])
    same_ends = (typed[0], typed[-1]) == (route[0], route[-1])
    return same_ends and all(square in middle for square in typed[1:-1])


# Which rule an illegal move breaks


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
        if whole[: len(route)] == route or _abridges(route, whole):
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
