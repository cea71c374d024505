"""Where one game ends and the next begins."""

from collections.abc import Iterator

import attrs

from combgames.formats.pdn._draft import COMMENTS, Draft
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._grammar import (
    GAME_OPENING,
    NUMBERED_MOVE,
    SEMICOLON_REMARK,
    SENTENCE,
    pattern,
)
from combgames.formats.pdn._limits import MAX_GAME_LENGTH
from combgames.formats.pdn._numbering import starts_again
from combgames.formats.pdn._semicolons import begins_remark_in_parentheses, read_semicolon
from combgames.formats.pdn._tags import Tag, read_tag
from combgames.formats.pdn._tokens import Scanner, Token, source_text

_JSON = r'\[?\s*\{\s*"'
_NEW_PARAGRAPH = r"[^\S\n]{0,99}\n[^\S\n]{0,99}\n"
_FIRST_MOVE = rf"{_NEW_PARAGRAPH}\s{{0,99}}1\.(?!\.)"
_NEXT_GAME = rf"{_NEW_PARAGRAPH}|\s{{0,99}}(?:\[|1\.(?!\.)|\Z)"


@attrs.frozen
class Source:
    """A game as its file has it.

    Attributes:
        number: Its place in the file, from 1.
        line: The line on which it begins.
        preface: The comments and prose that come before its last tag.
        tags: Its tags, in order. A name may come twice.
        body: All that follows them.
        is_whole: False if it was too long to keep.
        fault: What was found wrong before any move was looked at.
        earlier_opening: The first move of the last game before it that began at the usual start.
    """

    number: int
    line: int
    preface: tuple[Token, ...]
    tags: tuple[Tag, ...]
    body: tuple[Token, ...]
    is_whole: bool
    fault: Fault | None
    earlier_opening: str

    def tag(self, name: str) -> Tag | None:
        """The last tag of a name that says something."""
        named = (tag for tag in reversed(self.tags) if tag.name == name)
        return next((tag for tag in named if tag.value.strip() not in ("", "?")), None)


def split_games(chunks: Iterator[str]) -> Iterator[Source]:
    opening = ""
    for number, draft in enumerate(_without_repeats(_drafts(Scanner(chunks))), 1):
        yield Source(
            number,
            draft.line,
            tuple(draft.preface),
            tuple(draft.tags),
            tuple(draft.body),
            draft.length <= MAX_GAME_LENGTH,
            draft.fault,
            opening,
        )
        first = pattern(NUMBERED_MOVE).match(draft.opening)
        if first and "FEN" not in draft.names:
            opening = first["move"]


def _without_repeats(drafts: Iterator[Draft]) -> Iterator[Draft]:
    header: Draft | None = None
    for draft in drafts:
        if header and header.is_repeated_by(draft):
            header.take_over(draft)
            draft = header
        elif header:
            yield header
        header = None if draft.is_playing else draft
        if header is None:
            yield draft
    if header:
        yield header


def _drafts(scanner: Scanner) -> Iterator[Draft]:
    # An ended game is held back until the next begins, because text may follow its result.
    ended: Draft | None = None
    game = Draft()
    for token in scanner:
        if not ended and not game.length:  # The first token starts a line too.
            token = token._replace(space="\n")
        token = _in_context(token, game, scanner)
        if token.text == "*" and not game.length:
            if ended:  # as in "1-0 *"
                continue
            token = token._replace(kind="prose")
        if not game.depth and starts_again(token, game.recent, scanner):
            ended, game = game, game.next_game()
        if tag := _as_tag(token, game):
            if game.is_preamble():
                game.reread_as_prose()
            if game.is_followed_by(tag, token):
                yield game
                game = Draft()
            game.add_tag(tag, token)
        elif token.kind in COMMENTS and ended and not game.length and not token.starts_paragraph:
            ended.add(token)
        else:
            game.add(token)
        if ended and game.has_begun:
            yield ended
            ended = None
        if token.kind == "result" and (not game.depth or scanner.is_before(_FIRST_MOVE)):
            ended, game = game, Draft()
    if ended:
        for token in game.body:
            ended.add(token)
        ended.length += game.length if game.length > MAX_GAME_LENGTH else 0
        ended.fault = ended.fault or game.fault
        yield ended
    elif game.has_begun:
        yield game
    elif game.length or "\0" in scanner.last_space:  # A crash may leave a file of zeros.
        game.fault = game.fault or _not_pdn(game)
        yield game


def _not_pdn(game: Draft) -> Fault:
    is_json = pattern(_JSON).match(source_text(game.body[:3]))
    advice = "; it looks like JSON, which from_json reads" if is_json else ""
    return Fault(game.line or 1, f"this is not PDN: it has no tag or move{advice}")


def _in_context(token: Token, game: Draft, scanner: Scanner) -> Token:
    """What a token is, given where it stands."""
    if token.kind in ("tag", "comment", "remark", "bracket", "setup"):
        return token
    if token.kind == "semicolon":
        return _semicolon(token, game, scanner)
    if not game.has_begun:
        line = scanner.line_from(token)
        ends_comments = line.strip() == "*" and all(t.kind != "prose" for t in game.body[-1:])
        if not ends_comments and not pattern(GAME_OPENING).search(line):
            return scanner.reread_as("prose", token)
    elif token.kind == "word" and token.starts_line and not game.depth:
        if pattern(SENTENCE).match(scanner.line_from(token)):
            return scanner.reread_as("prose", token)
    elif token.text == "*" and not token.space and game.opening:
        # Old files put a star straight after a move to say that it was the only one.
        return token if scanner.is_before(_NEXT_GAME) else token._replace(kind="star")
    return token


def _semicolon(token: Token, game: Draft, scanner: Scanner) -> Token:
    if game.depth:
        is_remark = begins_remark_in_parentheses(scanner)
        return scanner.reread_as("remark", token, ".+") if is_remark else token
    meaning = read_semicolon(token, game.recent, game.has_separators, scanner)
    if meaning == "separator":
        game.has_separators |= bool(game.recent)
        return token
    if meaning == "doubt" and game.is_playing:
        return token._replace(kind="doubt")
    may_end_game = game.is_playing and not token.starts_line
    return scanner.reread_as("remark", token, SEMICOLON_REMARK if may_end_game else ".+")


def _as_tag(token: Token, game: Draft) -> Tag | None:
    if token.kind == "bracket" and game.is_playing:
        # Among the moves, text in brackets is an aside unless it looks like a header's first line.
        if not (token.starts_line and token.text[1:2].isupper()):
            return None
    elif token.kind not in ("tag", "bracket"):
        return None
    return read_tag(token.text, token.line)
