"""A game while its tokens are being collected."""

from collections import deque

from combgames.formats.pdn._decoding import UNDECODABLE
from combgames.formats.pdn._errors import Fault
from combgames.formats.pdn._limits import MAX_GAME_LENGTH
from combgames.formats.pdn._numbering import NUMBERING
from combgames.formats.pdn._tags import Tag
from combgames.formats.pdn._tokens import Token, source_text

COMMENTS = ("comment", "remark", "prose", "bracket")

_IDENTIFYING = {"Event", "Site", "Round", "White", "Black", "GameType", "Variant", "FEN"}


class Draft:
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
        self.recent: deque[Token] = deque(maxlen=8)  # the main line's end, since any set-up
        self.has_separators = False
        self.is_playing = False
        self.fault: Fault | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.names) or self.is_playing

    def add_tag(self, tag: Tag, token: Token) -> None:
        self.line = self.line if self.names else token.line
        if self._has_room(token) or not self.names:
            self.preface += (token for token in self.body if token.kind != "semicolon")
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
        if token.kind == "setup" and not self.depth:
            self.recent.clear()
        elif token.kind in NUMBERING and not self.depth and not _is_wording(token):
            self.recent.append(token)
        if token.kind == "open":
            self.depth += 1
        elif token.kind == "close":
            self.depth = max(self.depth - 1, 0)
        elif token.kind == "moves" and not self.opening:
            self.opening = token.text
        self.is_playing |= token.kind not in (*COMMENTS, "semicolon")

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
        self.recent.clear()

    def next_game(self) -> "Draft":
        """The game after this one, which has no result. A last paragraph of text is its title."""
        game = Draft()
        start = _title_start(self.body)
        for token in self.body[start:]:
            game.add(token)
        del self.body[start:]
        if game.is_playing:
            game.reread_as_prose()
        return game

    def is_followed_by(self, tag: Tag, token: Token) -> bool:
        """Whether a tag belongs to the next game. A game may have tags and nothing else."""
        return self.is_playing or (tag.name in self.names and token.starts_paragraph)

    def is_repeated_by(self, other: "Draft") -> bool:
        """Whether this is only a header, and the next game's header is for the same game."""
        if self.is_playing or self.fault or self.length + other.length > MAX_GAME_LENGTH:
            return False
        return self.identity == other.identity

    def take_over(self, other: "Draft") -> None:
        self.preface += self.body + other.preface
        self.tags += other.tags
        self.length += other.length
        self.body, self.opening = other.body, other.opening
        self.is_playing, self.fault = other.is_playing, other.fault


def _title_start(body: list[Token]) -> int:
    """Where the last paragraph starts if it is only text, and otherwise the end."""
    depth = 0
    for index, token in reversed(list(enumerate(body))):
        depth += (token.kind == "close") - (token.kind == "open")
        if depth > 0:
            continue
        if token.kind in ("moves", "setup", "unknown"):
            break
        if token.starts_paragraph and (token.kind in COMMENTS or _is_wording(token)):
            return index
    return len(body)


def _is_wording(token: Token) -> bool:
    return token.kind == "word" and token.text.rstrip(".,:!?").isalpha()
