"""Writing a game as PDN 3.0."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from combgames.core.errors import ArgumentError, GameError, UnsupportedGameError
from combgames.core.player import Player
from combgames.core.text import show
from combgames.formats.pdn.lines import PdnLine, PdnMove
from combgames.formats.pdn.replay import UNKNOWN_TURN, set_up, variant_of
from combgames.formats.pdn.splitting import MAX_GAME_LENGTH, Source
from combgames.formats.pdn.tags import (
    UNFINISHED,
    read_game_type,
    read_outcome,
    read_variant_name,
    standard_result,
    write_result,
    write_tag,
    write_variant,
)
from combgames.formats.pdn.tokens import comment_text, source_text, write_comment
from combgames.formats.pdn.tree import MAX_MOVES
from combgames.games.checkers.checkers import Checkers
from combgames.games.checkers.move import CheckersMove, Square
from combgames.games.checkers.variant import ANTIDRAUGHTS, Variant, with_misere

_Tags = list[tuple[str, str]]
_WIDTH = 79


def require_readable(line: PdnLine, text: str) -> None:
    """Refuse a game that notes have made too large to be read again."""
    if len(text) > MAX_GAME_LENGTH or _plies(line) > MAX_MOVES:
        raise ArgumentError(
            f"with its notes, a game in PDN has at most {MAX_GAME_LENGTH:,} characters "
            f"and {MAX_MOVES:,} plies"
        )


def _plies(line: PdnLine) -> int:
    variations = (variation for part in (line, *line.moves) for variation in part.variations)
    return len(line.moves) + sum(map(_plies, variations))


def write_game(line: PdnLine, own: _Tags, given: dict[str, str], result: str) -> str:
    start = line.start
    assert start is not None
    _require_agreement(given, start)
    tags = _replaced(own, given)
    values = dict(tags)
    needed = {"Result": write_result(_checked(given, result, line), start.variant)}
    needed |= write_variant(start.variant, values)
    fen = values.get("FEN", "")
    if fen.strip() or start.fen() != Checkers(start.variant).fen():
        is_open = not line.moves and re.search(UNKNOWN_TURN, fen)
        needed["FEN"] = "?" + start.fen()[1:] if is_open else start.fen()
    return f"{_header(_replaced(tags, needed))}{_write_movetext(line)}\n\n"


def _checked(given: dict[str, str], own: str, line: PdnLine) -> str:
    """The result to write. One that is given must not contradict the board."""
    result = given.get("Result", own)
    state = line.moves[-1].state if line.moves else line.start
    shown = state.outcome() if state else None
    if state is None or shown is None or result == own:
        return result
    if result == UNFINISHED:
        return own
    said = read_outcome(result)
    if said is None or said.winner is not shown.winner:
        raise ArgumentError(f"the Result {result!r} contradicts the game: {state.describe()}")
    return result


def _require_agreement(given: dict[str, str], start: Checkers) -> None:
    for name in ("GameType", "Variant", "FEN"):
        if name in given and not _describes(name, given[name], start):
            raise ArgumentError(
                f"the tag {name} {show(given[name])} does not describe this game: "
                "leave it out, and the right tags are written for you"
            )


def _describes(name: str, value: str, start: Checkers) -> bool:
    with suppress(GameError):
        if name == "GameType":
            return read_game_type(value) in (start.variant, with_misere(start.variant, False))
        if name == "Variant":
            if named := read_variant_name(value, start.variant):
                return (named.name, named.misere) == (start.variant.name, start.misere)
            return not start.misere or start.variant == ANTIDRAUGHTS  # or the tag has a job to do
        fen = re.sub(UNKNOWN_TURN, start.fen()[0], value)
        return not fen.strip() or set_up(start.variant, fen, ()).fen() == start.fen()
    return False


def write_broken(
    source: Source, variant: Variant | None, given: dict[str, str], result: str
) -> str:
    """The moves as they were found, so that a person can mend them."""
    tags = _replaced([(tag.name, tag.value) for tag in source.tags], given)
    if variant is not None and not {"GameType", "Variant"} & dict(tags).keys():
        tags = [*tags, *write_variant(variant, {}).items()]
    with suppress(UnsupportedGameError):
        variant = variant_of(source, variant)
        if variant is not None and "Result" in dict(tags):
            written = write_result(standard_result(dict(tags)["Result"]), variant)
            tags = _replaced(tags, {"Result": written})
    preface = "".join(f"{write_comment(comment_text(token))}\n" for token in source.preface)
    ending = "" if any(token.kind == "result" for token in source.body) else "\n*"
    # With no tag at all, it could be taken for more of the game before it.
    header = _header(tags or [("Result", result)])
    return f"{preface}{header}{source_text(source.body)}{ending}\n\n"


def _replaced(tags: _Tags, new: dict[str, str]) -> _Tags:
    names = {name for name, _ in tags}
    kept = [(name, new.get(name, value)) for name, value in tags]
    return kept + [(name, value) for name, value in new.items() if name not in names]


def _header(tags: _Tags) -> str:
    return "".join(f"{write_tag(name, value)}\n" for name, value in tags) + "\n"


def _write_movetext(line: PdnLine) -> str:
    rows = [""]
    for word in [*_words(line), "*"]:
        if word.startswith("%"):
            rows += [word, ""]  # The empty row keeps two such comments apart.
        elif rows[-1] and len(rows[-1].rpartition("\n")[2]) + len(word) >= _WIDTH:
            rows.append(word)
        else:
            rows[-1] += f" {word}" if rows[-1] else word
    return "\n".join(rows).lstrip("\n")


def _write_move(state: Checkers, move: CheckersMove) -> str:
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
            text = _write_move(state, move.move) if state and move.move else move.text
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
