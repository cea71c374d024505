"""Writing a line of play in the standard's notation."""

from collections.abc import Iterable, Iterator

from combgames.core._player import Player
from combgames.formats.pdn._lines import PdnLine, PdnMove
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._move import CheckersMove, Square

_WIDTH = 79


def write_movetext(line: PdnLine) -> str:
    rows = [""]
    for word in [*_words(line), "*"]:
        if word.startswith("%"):
            rows += [word, ""]  # The empty row keeps two such comments apart.
        elif rows[-1] and len(rows[-1].rpartition("\n")[2]) + len(word) >= _WIDTH:
            rows.append(word)
        else:
            rows[-1] += f" {word}" if rows[-1] else word
    return "\n".join(rows).lstrip("\n")


def write_comment(text: str) -> str:
    """Nothing can escape a brace inside braces, but a comment after `%` may hold any."""
    if "{" in text or "}" in text:
        return "\n".join(f"% {row}" for row in text.split("\n"))
    return f"{{{text}}}"


def write_move(state: Checkers, move: CheckersMove) -> str:
    """Start and end alone, unless another move shares them."""
    squares: Iterable[Square] = move.start, move.end
    if len(move.route) > 2:
        ends = [(other.start, other.end) for other in state.legal_moves()]
        if ends.count((move.start, move.end)) > 1:
            squares = _standard_route(state, move)
    return move.sign.join(square.name for square in squares)


def _standard_route(state: Checkers, move: CheckersMove) -> Iterator[Square]:
    """Each square on which the piece turns, or if it goes straight on, that behind its victim."""
    rules, route = state._position.rules, move.route
    yield move.start
    for before, here, after, victim in zip(
        route, route[1:], route[2:], move.captured, strict=False
    ):
        down, right = _heading(before, here)
        if (down, right) == _heading(here, after):
            yield rules.square(rules.bit(victim.row + down, victim.column + right))
        else:
            yield here
    yield move.end


def _heading(here: Square, there: Square) -> tuple[int, int]:
    return (1 if there.row > here.row else -1), (1 if there.column > here.column else -1)


def _words(line: PdnLine) -> Iterator[str]:
    yield from _note_words(line.notes)
    state, interrupted = line.start, True
    for move in line.moves:
        is_setup = move.text.startswith("/")
        if is_setup:
            yield f'/FEN "{move.state.fen()}"/' if move.state else move.text
        else:
            text = write_move(state, move.move) if state and move.move else move.text
            yield _number(move, interrupted) + text + move.mark
        yield from _note_words(move.notes)
        state, interrupted = move.state, is_setup or bool(move.notes)


def _number(move: PdnMove, interrupted: bool) -> str:
    if move.player is Player.FIRST:
        return f"{move.number}. "
    return f"{move.number}... " if interrupted else ""


def _note_words(notes: Iterable[str | int | PdnLine]) -> Iterator[str]:
    for note in notes:
        if isinstance(note, str):
            yield write_comment(note)
        elif isinstance(note, int):
            yield f"${note}"
        else:
            words = list(_words(note))
            # A comment after `%` needs its line to itself.
            words[:1] = ["(", words[0]] if words[0].startswith("%") else [f"({words[0]}"]
            words[-1:] = [words[-1], ")"] if words[-1].startswith("%") else [f"{words[-1]})"]
            yield from words
