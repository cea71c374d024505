"""Which variant a game is: the one that its tags name, or else the one in which it replays."""

import re

import attrs

from combgames.core._errors import InvalidStateError, UnsupportedGameError
from combgames.core._text import listed
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._game_types import read_game_type, read_variant_name, unsupported
from combgames.formats.pdn._matching import View, square_names
from combgames.formats.pdn._replay import Replay, replay, set_up
from combgames.formats.pdn._splitting import Source
from combgames.formats.pdn._tree import Tree
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._variant import STANDARD_VARIANTS, Variant

ENGLISH, RUSSIAN, BRAZILIAN, INTERNATIONAL = (
    STANDARD_VARIANTS[name] for name in ("english", "russian", "brazilian", "international")
)
_TELLING_PLIES = 6  # So many more moves are not legal on a mirrored board by chance.


@attrs.frozen
class _Clues:
    """What a game shows of its variant before it is replayed."""

    has_moves: bool
    fens: tuple[str, ...]
    in_letters: bool
    past_32: bool
    has_colons: bool
    usual: Variant | None  # the one whose habits the header follows


def replay_game(source: Source, tree: Tree, default: Variant | None) -> Replay:
    """The main line, played in the game's variant. `default` is for a game that names none."""
    for name in ("GameType", "FEN"):
        tags = [tag for tag in source.tags if tag.name == name]
        if len({tag.value for tag in tags}) > 1:
            return _refused(tags[-1].line, f"the game has two different {name} tags")
    variant = None
    for name, read in (("Variant", read_variant_name), ("GameType", read_game_type)):
        if tag := source.tag(name):
            try:
                variant = read(tag.value) or variant
            except UnsupportedGameError as error:
                return _refused(tag.line, str(error))
    variant = variant or default
    return _attempt(source, tree, variant) if variant else _infer(source, tree)


def _refused(line: int, cause: str) -> Replay:
    return Replay((), View.USUAL, Fault(line, cause))


def _attempt(source: Source, tree: Tree, variant: Variant) -> Replay:
    steps, fen = tree.main.steps, source.tag("FEN")
    if fen is not None:
        try:
            return replay(set_up(variant, fen.value, steps), steps, View.USUAL)
        except InvalidStateError as error:
            return _refused(fen.line, str(error))
    # Some sites let Black open from ranks 1 to 3.
    rotated = variant == ENGLISH and steps and re.match("[a-hA-H]3", steps[0].text)
    return replay(Checkers(variant), steps, View.ROTATED if rotated else View.USUAL)


def _infer(source: Source, tree: Tree) -> Replay:
    clues = _clues(source, tree)
    failures: list[tuple[Variant, Replay]] = []
    for rivals in _candidates(clues, source.earlier_opening):
        attempts = [(variant, _attempt(source, tree, variant)) for variant in rivals]
        whole = {variant: attempt for variant, attempt in attempts if attempt.fault is None}
        if whole:
            return _choose(whole, clues, source.line)
        failures += attempts
    variant, furthest = max(failures, key=lambda failure: failure[1].progress)
    if not clues.fens and not clues.in_letters and _is_italian(tree, furthest):
        return _refused(source.line, unsupported("Italian, which these moves appear to be,"))
    assert furthest.fault is not None
    cause = f"{furthest.fault.cause} (read as {variant.name}, for want of a GameType)"
    return attrs.evolve(furthest, fault=attrs.evolve(furthest.fault, cause=cause))


def _candidates(clues: _Clues, earlier_opening: str) -> list[list[Variant]]:
    """Groups of variants to try. A later group is tried only if the game fits none before it."""
    if not clues.has_moves and not clues.fens:
        return [[_opened_by(earlier_opening) or clues.usual or INTERNATIONAL]]
    if clues.in_letters and clues.has_colons:
        return [[RUSSIAN], [BRAZILIAN], [INTERNATIONAL]]
    if clues.in_letters:
        return [[RUSSIAN, BRAZILIAN], [ENGLISH], [INTERNATIONAL]]
    if clues.past_32:
        return [[INTERNATIONAL]]
    if clues.usual is ENGLISH:
        return [[ENGLISH], [INTERNATIONAL]] if clues.has_moves else [[ENGLISH]]
    return [[ENGLISH, INTERNATIONAL], [RUSSIAN, BRAZILIAN]]


def _choose(whole: dict[Variant, Replay], clues: _Clues, line: int) -> Replay:
    """One of the variants in which a game replays, unless the choice changes where it ends."""
    if clues.usual in whole:
        return whole[clues.usual]
    first, *others = whole.values()
    if all(_endings(other) == _endings(first) for other in others):
        return first
    names = [variant.name for variant in whole]
    return _refused(
        line,
        f"the game has no GameType, and gives different positions in {listed(names)}: "
        f"pass {listed((f'variant={name!r}' for name in names), 'or')}",
    )


def _endings(attempt: Replay) -> list[tuple[int, str]]:
    return [(record.state.size, record.state.fen()) for record in attempt.records]


def _clues(source: Source, tree: Tree) -> _Clues:
    steps, tag = tree.main.steps, source.tag("FEN")
    moves = [step.text for step in steps if step.kind == "move"]
    fens = [step.text for step in steps if step.kind == "setup"] + ([tag.value] if tag else [])
    lettered_fen = any(re.search(r"(?i)[wbk,] *[a-j]\d", fen) for fen in fens)
    # Game sites add move counts, such as ":H0:F40".
    fen_squares = re.findall(r"\d{1,9}", re.sub(r"(?i):[hf]\d+", "", " ".join(fens)))
    return _Clues(
        has_moves=any(step.kind in ("move", "word") for step in steps),
        fens=tuple(fens),
        in_letters=moves[0][0].isalpha() if moves else lettered_fen,
        past_32=any(int(square) > 32 for square in fen_squares)
        or (not fens and bool(moves) and _opened_by(moves[0]) is INTERNATIONAL),
        has_colons=any(":" in move for move in moves),
        usual=_usual_variant(source, tree.result),
    )


def _usual_variant(source: Source, result: str) -> Variant | None:
    if result in ("2-0", "1-1", "0-2"):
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
    square = int(square_names(move)[0])
    return ENGLISH if square <= 12 else INTERNATIONAL if square > 30 else None


def _is_italian(tree: Tree, rival: Replay) -> bool:
    """Every Italian game is a legal English one in a mirror, with White moving first."""
    start = Checkers(attrs.evolve(ENGLISH, white_starts=True))
    mirrored = replay(start, tree.main.steps, View.MIRRORED)
    return mirrored.progress >= rival.progress + (_TELLING_PLIES if mirrored.fault else 1)
