"""Playing a game's moves on a board: which variant it is, and which move each text means."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, cast

import attrs

from combgames.core.errors import FormatError, InvalidStateError, MoveError, UnsupportedGameError
from combgames.core.move_string import Step
from combgames.core.record import Record, unchecked_record
from combgames.core.seam import seam
from combgames.core.text import listed
from combgames.formats.pdn.header import (
    TWO_POINTS,
    read_game_type,
    read_outcome,
    read_variant_name,
)
from combgames.formats.pdn.movetext import NO_MOVE, Movetext, Written
from combgames.formats.pdn.splitting import Fault, Source
from combgames.games.built_in import BuiltInSeam
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import Square
from combgames.games.checkers.notation import find_square, matching_moves, standard_text
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import Path, Rules
from combgames.games.checkers.variant import STANDARD_VARIANTS, Variant, with_misere
from combgames.games.saved_form import Node

MAX_READINGS = 32  # ways to read a line's short captures that are open at once
UNKNOWN_TURN = r"\?(?=\s*:)"
_TELLING_PLIES = 6  # So many more moves are not legal in another variant by chance.
ENGLISH, RUSSIAN, BRAZILIAN, INTERNATIONAL = (
    STANDARD_VARIANTS[name] for name in ("english", "russian", "brazilian", "international")
)
_NEVER_GUESSED = [STANDARD_VARIANTS[name] for name in ("italian", "spanish", "czech", "pool")]


@attrs.frozen
class Replay:
    """How far a line could be played."""

    records: tuple[Record[Checkers], ...]  # from the start, and from each set-up that was reached
    is_rotated: bool  # English or Pool in letters, with the first player on ranks 1 to 3
    fault: Fault | None

    @property
    def progress(self) -> int:
        return len(self.records) + sum(record.plies for record in self.records)

    @property
    def start(self) -> Checkers | None:
        return self.records[0].start if self.records else None

    @property
    def given(self) -> Iterator[list[Step]]:
        for index, record in enumerate(self.records):
            if index:
                yield [(None, record.start)]
            yield from ([step] for step in zip(record.moves, record.states[1:], strict=True))


# Which variant


def replay_game(source: Source, movetext: Movetext, default: Variant | None) -> Replay:
    """The main line, played in the game's variant. `default` is for a game that names none."""
    try:
        variant = variant_of(source, default)
    except UnsupportedGameError as error:
        tag = source.tag("GameType") or source.tag("Variant")
        return _refused(tag.line if tag else source.line, str(error))
    return _attempt(source, movetext, variant) if variant else _infer(source, movetext)


def variant_of(source: Source, default: Variant | None) -> Variant | None:
    """The variant in a game's tags, or else `default`. `UnsupportedGameError` if we lack it."""
    name, game_type = source.tag("Variant"), source.tag("GameType")
    typed = read_game_type(game_type.value) if game_type else None
    named = read_variant_name(name.value, typed or default) if name else None
    variant = typed or named
    if variant is None:
        return default
    # The standard's numbers cannot say give-away, so they do not deny it either.
    if default and default.misere and with_misere(default, False) == variant:
        return default
    return with_misere(variant, True) if named and named.misere else variant


def _refused(line: int, cause: str) -> Replay:
    return Replay((), False, Fault(line, cause))


def _attempt(source: Source, movetext: Movetext, variant: Variant) -> Replay:
    steps, fen, rules = movetext.main.steps, source.tag("FEN"), source.tag("DrawRules")
    try:
        start = set_up(variant, fen.value, steps) if fen else Checkers(variant)
    except InvalidStateError as error:
        return _refused(fen.line if fen else source.line, str(error))
    try:
        start = _with_draw_rules(start, rules.value) if rules else start
    except FormatError as error:
        return _refused(rules.line if rules else source.line, f"bad DrawRules: {error}")
    # Some sites let Black open from ranks 1 to 3.
    is_black_first = with_misere(variant, False) in (ENGLISH, STANDARD_VARIANTS["pool"])
    rotated = is_black_first and not fen and steps and re.match("[a-hA-H]3", steps[0].text)
    return replay(start, steps, bool(rotated))


def _infer(source: Source, movetext: Movetext) -> Replay:
    """The game in the one variant in which it replays."""
    usual, outcome = _usual_variant(source, movetext.result), read_outcome(movetext.result)
    failures: dict[Variant, Replay] = {}
    for rivals in _candidates(source, movetext.main.steps, usual):
        attempts = {variant: _attempt(source, movetext, variant) for variant in rivals}
        whole = {variant: attempt for variant, attempt in attempts.items() if not attempt.fault}
        if usual in whole:
            return whole[usual]
        # Black moves first in English alone, so there the same score names the other colour.
        is_won = outcome is not None and outcome.winner is not None
        if (
            ENGLISH in whole
            and is_won
            and not usual
            and not _attempt(source, movetext, RUSSIAN).fault
        ):
            return _ask([*whole, RUSSIAN], "winners", source.line)
        if len(whole) > 1 and len({_endings(attempt) for attempt in whole.values()}) > 1:
            return _ask(list(whole), "positions", source.line)
        if whole:
            return next(iter(whole.values()))
        failures |= attempts
    variant, furthest = max(failures.items(), key=lambda failure: failure[1].progress)
    advice = _better_variants(source, movetext, furthest)
    # A guess that fails almost at once has nothing to say about the moves.
    steps = movetext.main.steps
    if advice and steps and furthest.progress <= min(_TELLING_PLIES, len(steps) // 2):
        return _refused(source.line, f"the game has no GameType, and {advice}")
    assert furthest.fault is not None
    cause = f"{furthest.fault.cause} (read as {variant.name}, for want of a GameType or variant=)"
    cause += f"; it {advice}" if advice else ""
    return attrs.evolve(furthest, fault=furthest.fault._replace(cause=cause))


def _candidates(source: Source, steps: list[Written], usual: Variant | None) -> list[list[Variant]]:
    """Groups of variants to try. A later group is tried only if the game fits none before it."""
    moves, tag = [step.text for step in steps if step.kind == "move"], source.tag("FEN")
    fens = " ".join(
        [step.text for step in steps if step.kind == "setup"] + [tag.value if tag else ""]
    )
    opening = moves[0] if moves and not fens else ""
    has_moves = any(step.kind in ("move", "word") for step in steps)
    if not has_moves and not fens:
        return [[_opened_by(source.earlier_opening) or usual or INTERNATIONAL]]
    if moves[0][0].isalpha() if moves else re.search(r"(?i)[wbk,] *[a-j]\d", fens):
        if any(":" in move for move in moves):
            return [[RUSSIAN], [BRAZILIAN], [INTERNATIONAL]]
        # Whoever opens from ranks 1 to 3 is White, and English would make that player Black.
        return [[RUSSIAN, BRAZILIAN], [ENGLISH if opening[1:2] == "6" else INTERNATIONAL]]
    # Game sites add move counts, such as ":H0:F40".
    squares = re.findall(r"\d{1,9}", re.sub(r"(?i):[hf]\d+", "", fens))
    if any(int(square) > 32 for square in squares) or _opened_by(opening) is INTERNATIONAL:
        return [[INTERNATIONAL]]
    if usual is ENGLISH:
        return [[ENGLISH], [INTERNATIONAL]] if has_moves else [[ENGLISH]]
    return [[ENGLISH, INTERNATIONAL], [RUSSIAN, BRAZILIAN]]


def _ask(variants: list[Variant], difference: str, line: int) -> Replay:
    cause = f"the game has no GameType, and gives different {difference} {_choose_from(variants)}"
    return _refused(line, cause)


def _choose_from(variants: list[Variant]) -> str:
    names = [variant.name for variant in variants]
    return f"in {listed(names)}: pass {listed((f'variant={name!r}' for name in names), 'or')}"


def _endings(attempt: Replay) -> tuple[tuple[int, str], ...]:
    return tuple((record.state.size, record.state.fen()) for record in attempt.records)


def _usual_variant(source: Source, result: str) -> Variant | None:
    """The variant whose habits the header follows."""
    if result in TWO_POINTS:
        return INTERNATIONAL
    # A header names the first player first.
    players = [tag.name for tag in source.tags if tag.name in ("Black", "White")][-2:]
    return ENGLISH if players == ["Black", "White"] else None


def _opened_by(move: str) -> Variant | None:
    """The variant in which a game usually begins with such a move."""
    if not move:
        return None
    if move[0].isalpha():
        return RUSSIAN
    square = int(_square_names(move)[0])
    return ENGLISH if square <= 12 else INTERNATIONAL if square > 30 else None


def _better_variants(source: Source, movetext: Movetext, guess: Replay) -> str:
    """Advice on the variants that are never guessed, if a broken game fits any of them."""
    attempts = {variant: _attempt(source, movetext, variant) for variant in _NEVER_GUESSED}
    if whole := [variant for variant, attempt in attempts.items() if not attempt.fault]:
        return f"would replay {_choose_from(whole)}"
    enough = guess.progress + _TELLING_PLIES
    further = [variant for variant, attempt in attempts.items() if attempt.progress >= enough]
    return f"would go further {_choose_from(further)}" if further else ""


# A line of play


def set_up(variant: Variant, fen: str, steps: Sequence[Written]) -> Checkers:
    """The position of a FEN. If it does not say whose turn it is, the first move does."""
    if not re.search(UNKNOWN_TURN, fen):
        return Checkers(variant, fen)
    turns = "WB" if variant.white_starts else "BW"
    states = [Checkers(variant, re.sub(UNKNOWN_TURN, turn, fen, count=1)) for turn in turns]
    moving = (s for s in states if steps and _meanings(s._position, steps[0].text, False))
    return next(moving, states[0])


def draw_rules(start: Checkers) -> str | None:
    """What a start knows that its GameType and FEN do not say, as a tag's value."""
    history = _seam(start).save().get("history")
    return json.dumps(history) if history else None if start.draws else "off"


def _with_draw_rules(start: Checkers, value: str) -> Checkers:
    if value == "off":
        return Checkers(start.variant, start.fen(), draws=False)
    if not value.startswith("{"):  # It is another program's tag.
        return start
    try:
        saved = _seam(start).save() | {"history": json.loads(value)}
    except (ValueError, RecursionError):
        raise FormatError("it is not JSON") from None
    return cast(Checkers, _seam(start).load(Node(saved)))


def _seam(state: Checkers) -> BuiltInSeam[Any]:
    return cast("BuiltInSeam[Any]", seam(state))


def replay(start: Checkers, steps: Sequence[Written], is_rotated: bool) -> Replay:
    records: list[Record[Checkers]] = []
    setups = [index for index, step in enumerate(steps) if step.kind == "setup"]
    fault, plies = None, 0
    for setup, stop in zip([-1, *setups], [*setups, len(steps)], strict=True):
        moves = steps[setup + 1 : stop]
        if setup >= 0:
            try:
                start = set_up(start.variant, steps[setup].text.strip("/").strip(), moves)
            except InvalidStateError as error:
                fault = Fault(steps[setup].line, str(error))
                break
        record, cause = _follow(start, moves, is_rotated)
        records.append(record)
        plies += record.plies
        if cause:
            step = moves[record.plies]
            fault = Fault(step.line, cause, step.text, plies + 1)
            break
    return Replay(tuple(records), is_rotated, fault)


@attrs.define(eq=False)
class _Reading:
    """One way to read the moves so far. `doubts` counts those that another move fits better."""

    position: Position
    path: Path | None
    before: _Reading | None
    doubts: int


def _follow(
    start: Checkers, steps: Sequence[Written], is_rotated: bool
) -> tuple[Record[Checkers], str]:
    """The record of as many moves as can be played, and why the next one cannot.

    A short capture may mean several moves. All are followed, until later moves leave only one.
    """
    readings = [_Reading(start._position, None, None, 0)]
    for step in steps:
        if step.kind != "move":
            return _record(readings[0]), NO_MOVE[step.kind]
        following = []
        for reading in readings:
            position = reading.position
            found = _meanings(position, step.text, is_rotated)
            if not found and position.is_drawn():  # Nobody claimed the draw.
                return _follow(Checkers(start.variant, start.fen(), draws=False), steps, is_rotated)
            for path, is_doubtful in found:
                doubts = reading.doubts + is_doubtful
                following.append(_Reading(position.after(path), path, reading, doubts))
        if not following:
            return _record(readings[0]), _why_not(readings[0].position, step.text, is_rotated)
        readings = following if len(following) == 1 else _distinct(following)
        if len(readings) > MAX_READINGS:
            return _undecided(readings[0], readings[1], steps, is_rotated)
    if len(readings) > 1 and readings[0].doubts == readings[1].doubts:
        return _undecided(readings[0], readings[1], steps, is_rotated)
    return _record(readings[0]), ""


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """The best reading that leads to each position, the best of all first."""
    best: dict[tuple[int, int, int], _Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.doubts):
        position = reading.position
        best.setdefault((position.own, position.enemy, position.kings), reading)
    return list(best.values())


def _undecided(
    one: _Reading, other: _Reading, steps: Sequence[Written], is_rotated: bool
) -> tuple[Record[Checkers], str]:
    """The record up to where two readings part, and the choice that was left open there."""
    while one is not other:
        assert one.before is not None
        assert other.before is not None
        one, other = one.before, other.before
    record = _record(one)
    choices = _why_not(one.position, steps[record.plies].text, is_rotated)
    return record, f"{choices}, and the later moves do not tell which"


def _record(last: _Reading) -> Record[Checkers]:
    """A reading as a record, without checking each move a second time."""
    move = last.position.rules.move
    steps: list[tuple[Any, Checkers]] = []
    reading: _Reading | None = last
    while reading is not None:
        position, path, reading = reading.position, reading.path, reading.before
        steps.append((None if path is None else move(path), Checkers._of(position)))
    steps.reverse()
    return unchecked_record(steps)


# One move


def _square_names(text: str) -> list[str]:
    """The squares that a move names. The shorthand `gf4` names only one."""
    body = standard_text(text)
    return [body[:2], body[2:]] if body.isdecimal() else re.findall(r"[a-j]?\d+", body)


@lru_cache(maxsize=8192)
def _read(rules: Rules, text: str, is_rotated: bool) -> tuple[str, int, int, int]:
    """A move's text on our board, how many squares it names, and the bits of its ends."""
    try:
        squares = [find_square(rules, name) for name in _square_names(text)]
    except MoveError:
        squares = []
    if len(squares) < 2:
        return text, 0, 0, 0
    if is_rotated:
        squares = [_rotated(rules, square) for square in squares]
    sign = "x" if re.search("[x:]", standard_text(text)) else "-"
    start, end = (rules.bit(square.row, square.column) for square in (squares[0], squares[-1]))
    return sign.join(square.name for square in squares), len(squares), start, end


def _rotated(rules: Rules, square: Square) -> Square:
    last = rules.size - 1
    opposite: Square = rules.square(rules.bit(last - square.row, last - square.column))
    return opposite


def _meanings(position: Position, text: str, is_rotated: bool) -> list[tuple[Path, bool]]:
    """Each move that a text may mean, and whether another fits the text better."""
    rules = position.rules
    usual, squares, start, end = _read(rules, text, is_rotated)
    paths = position.legal_paths()
    if squares:
        paths = [path for path in paths if path.start == start and path.end == end]
    if squares == 2 and len(paths) == 1:  # nearly every move
        return [(paths[0], False)]
    if not paths:
        return []
    if len(paths) == 1 and str(rules.move(paths[0])) == usual:
        return [(paths[0], False)]
    try:
        best = matching_moves(position, usual)
    except MoveError:
        return []
    # "a1:d4" is the whole route of one jump, but may be short for a longer capture too.
    fits = [(path, rules.move(path) not in best) for path in paths]
    return fits if squares == 2 else [(path, worse) for path, worse in fits if not worse]


def _why_not(position: Position, text: str, is_rotated: bool) -> str:
    """Why a text is not exactly one legal move."""
    try:
        Checkers._of(position).parse_move(_read(position.rules, text, is_rotated)[0])
    except MoveError as error:
        return str(error)
    return "this is not written as a move in PDN"
