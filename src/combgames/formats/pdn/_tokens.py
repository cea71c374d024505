"""From pieces of text to tokens."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from combgames.formats.pdn._grammar import LINE, LINE_TOKEN, TOKEN, pattern
from combgames.formats.pdn._limits import MAX_COMMENT_LENGTH

_WINDOW = MAX_COMMENT_LENGTH + 2  # the longest token: a comment with its braces
_LOOKAHEAD = 60  # tokens


class Token(NamedTuple):
    """`kind` is a name from the grammar, "prose", "star" or "doubt". `space` precedes it."""

    kind: str
    text: str
    line: int
    space: str

    @property
    def starts_line(self) -> bool:
        return "\n" in self.space

    @property
    def starts_paragraph(self) -> bool:
        return self.space.count("\n") > 1


def source_text(tokens: Iterable[Token]) -> str:
    return "".join(token.space + token.text for token in tokens).strip()


class Scanner:
    """An iterator of tokens that holds only a window of the text, however long its lines are."""

    def __init__(self, chunks: Iterator[str], grammar: str = TOKEN) -> None:
        self._chunks = chunks
        self._match = pattern(grammar).match
        self._text = ""
        self._at = 0
        self._line = 1
        self.last_space = ""

    def __iter__(self) -> "Scanner":
        return self

    def __next__(self) -> Token:
        space = ""
        while True:
            if len(self._text) - self._at < 2 * _WINDOW:
                self._read_on()
            found = self._match(self._text, self._at, self._at + _WINDOW)
            assert found is not None  # The pattern matches the empty text too.
            kind = found.lastgroup
            start = found.start(kind) if kind else found.end()
            skipped = self._text[self._at : start]
            space = (space + skipped)[-_WINDOW:]
            self._line += skipped.count("\n")
            self._at = start
            if not skipped and not kind:
                self.last_space = space
                raise StopIteration
            # After much blank space the window may have cut the token short, so look again.
            if kind and (not skipped or (len(skipped) < 999 and kind != "unclosed")):
                return self._take(Token(kind, found[kind], self._line, space))

    def is_before(self, expression: str) -> bool:
        """Whether the text that comes next matches a regular expression."""
        return pattern(expression).match(self._text, self._at) is not None

    def is_at(self, last: Token, expression: str) -> bool:
        """Whether the text from the token just read matches a regular expression."""
        return pattern(expression).match(self._text, self._at - len(last.text)) is not None

    def ahead(self) -> Iterator[Token]:
        """The next few tokens, which are left to be read. A run of moves stops with its line."""
        scout = Scanner(iter(()), LINE_TOKEN)
        scout._text, scout._at = self._text, self._at
        return islice(scout, _LOOKAHEAD)

    def line_from(self, last: Token, extent: str = LINE) -> str:
        """The text from the token just read to the end of its line."""
        start = self._at - len(last.text)
        found = pattern(extent).match(self._text, start, start + _WINDOW)
        return found[0] if found else last.text

    def reread_as(self, kind: str, last: Token, extent: str = LINE) -> Token:
        """Take back the token just read, and give the rest of its line as one token."""
        line = self.line_from(last, extent)
        self._at -= len(last.text)
        self._line = last.line
        return self._take(last._replace(kind=kind, text=line))

    def _take(self, token: Token) -> Token:
        self._at += len(token.text)
        self._line += token.text.count("\n")
        return token

    def _read_on(self) -> None:
        for chunk in self._chunks:
            self._text, self._at = self._text[self._at :] + chunk, 0
            if len(self._text) >= 2 * _WINDOW:
                break
