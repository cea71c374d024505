"""Where one game ends and the next begins."""

from collections.abc import Iterator

import attrs

from combgames.formats.pdn._decoding import UNDECODABLE
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._grammar import GAME_OPENING, NUMBERED_MOVE, SENTENCE, pattern
from combgames.formats.pdn._limits import MAX_GAME_LENGTH
from combgames.formats.pdn._tags import Tag, read_tag
from combgames.formats.pdn._tokens import Scanner, Token, source_text

COMMENTS = ("comment", "remark", "prose", "bracket")

_IDENTIFYING = {"Event", "Site", "Round", "White", "Black", "GameType", "Variant", "FEN"}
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


class _Draft:
    """The game that is being collected."""

    def __init__(self) -> None:
        self.line = 0
        self.preface: list[Token] = []
        self.tags: list[Tag] = []
        self.names: set[str] = set()
        self.identity: dict[str, str] = {}
        self.body: list[Token] = []
        self.length = 0
        self.depth = 0
        self.opening = ""
        self.is_playing = False
        self.fault: Fault | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.names) or self.is_playing

    def add_tag(self, tag: Tag, token: Token) -> None:
        self.line = self.line if self.names else token.line
        if self._has_room(token) or not self.names:
            self.preface += self.body
            self.body = []
            self.tags.append(tag._replace(value=tag.value.replace(UNDECODABLE, "\ufffd")))
            self.names.add(tag.name)
            if tag.name in _IDENTIFYING:
                self.identity[tag.name] = tag.value

    def add(self, token: Token) -> None:
        self.line = self.line or token.line
        if self._has_room(token):
            is_damaged = UNDECODABLE in token.text
            text = token.text.replace(UNDECODABLE, "\ufffd")
            self.body.append(token._replace(text=text) if is_damaged else token)
        if token.kind == "open":
            self.depth += 1
        elif token.kind == "close":
            self.depth = max(self.depth - 1, 0)
        elif token.kind == "moves" and not self.opening:
            self.opening = token.text
        self.is_playing |= token.kind not in COMMENTS

    def _has_room(self, token: Token) -> bool:
        self.length += len(token.text) + min(len(token.space), 999)
        if self.length > MAX_GAME_LENGTH:
            cause = f"a game has at most {MAX_GAME_LENGTH:,} characters"
            self.fault = Fault(self.line, cause)
        elif UNDECODABLE in token.text and self.fault is None:
            cause = "some bytes here mean nothing in the file's encoding: give the right encoding="
            self.fault = Fault(token.line, cause)
        return self.length <= MAX_GAME_LENGTH

    def is_preamble(self) -> bool:
        """Whether what comes before a first tag, with no result, only mentions moves."""
        if self.names or not self.is_playing:
            return False
        tokens = [token for token in self.body if token.kind not in COMMENTS]
        if not tokens or tokens[0].kind not in ("moves", "setup"):
            return True
        return not tokens[0].text.startswith("1.") and any(t.kind == "word" for t in tokens)

    def reread_as_prose(self) -> None:
        rows = source_text(self.body).split("\n")
        self.body = [Token("prose", row, self.line, "\n") for row in rows if row.strip()]
        self.is_playing, self.depth, self.opening = False, 0, ""

    def is_followed_by(self, tag: Tag, token: Token) -> bool:
        """Whether a tag belongs to the next game. A game may have tags and nothing else."""
        return self.is_playing or (tag.name in self.names and token.starts_paragraph)

    def is_repeated_by(self, other: "_Draft") -> bool:
        """Whether this is only a header, and the next game's header is for the same game."""
        if self.is_playing or self.fault or self.length + other.length > MAX_GAME_LENGTH:
            return False
        return self.identity == other.identity

    def take_over(self, other: "_Draft") -> None:
        self.preface += self.body + other.preface
        self.tags += other.tags
        self.length += other.length
        self.body, self.opening = other.body, other.opening
        self.is_playing, self.fault = other.is_playing, other.fault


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


def _without_repeats(drafts: Iterator[_Draft]) -> Iterator[_Draft]:
    header: _Draft | None = None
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


def _drafts(scanner: Scanner) -> Iterator[_Draft]:
    # An ended game is held back until the next begins, because text may follow its result.
    ended: _Draft | None = None
    game = _Draft()
    for token in scanner:
        token = _in_context(token, game, scanner)
        if token.text == "*" and not game.length:  # as in "1-0 *"
            continue
        if tag := _as_tag(token, game):
            if game.is_preamble():
                game.reread_as_prose()
            if game.is_followed_by(tag, token):
                yield game
                game = _Draft()
            game.add_tag(tag, token)
        elif token.kind in COMMENTS and ended and not game.length and not token.starts_paragraph:
            ended.add(token)
        else:
            game.add(token)
        if ended and game.has_begun:
            yield ended
            ended = None
        if token.kind == "result" and (not game.depth or scanner.is_before(_FIRST_MOVE)):
            ended, game = game, _Draft()
    if ended:
        for token in game.body:
            ended.add(token)
        ended.length += game.length if game.length > MAX_GAME_LENGTH else 0
        ended.fault = ended.fault or game.fault
        yield ended
    elif game.has_begun or any(token.kind in ("prose", "bracket") for token in game.body):
        if not game.has_begun:
            game.fault = game.fault or Fault(game.line, "this is not PDN: it has no tag or move")
        yield game


def _in_context(token: Token, game: _Draft, scanner: Scanner) -> Token:
    """What a token is, given where it stands."""
    if token.kind in ("tag", "comment", "remark", "bracket", "setup"):
        return token
    if not game.has_begun:
        line = scanner.line_from(token)
        ends_comments = line.strip() == "*" and all(t.kind != "prose" for t in game.body[-1:])
        if not ends_comments and not pattern(GAME_OPENING).search(line):
            return scanner.reread_as_prose(token)
    elif token.kind == "word" and token.starts_line and not game.depth:
        if pattern(SENTENCE).match(scanner.line_from(token)):
            return scanner.reread_as_prose(token)
    elif token.text == "*" and not token.space and game.opening:
        # Old files put a star straight after a move to say that it was the only one.
        return token if scanner.is_before(_NEXT_GAME) else token._replace(kind="star")
    return token


def _as_tag(token: Token, game: _Draft) -> Tag | None:
    if token.kind == "bracket" and game.is_playing:
        # Among the moves, text in brackets is an aside unless it looks like a header's first line.
        if not (token.starts_line and token.text[1:2].isupper()):
            return None
    elif token.kind not in ("tag", "bracket"):
        return None
    return read_tag(token.text, token.line)
