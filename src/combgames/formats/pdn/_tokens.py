"""From pieces of text to tokens."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from combgames.formats.pdn._grammar import LINE, TOKEN, pattern
from combgames.formats.pdn._limits import MAX_COMMENT_LENGTH

_WINDOW = MAX_COMMENT_LENGTH + 2  # the longest token: a comment with its braces


class Token(NamedTuple):
    """`kind` is a name from the grammar, "prose" or "star". `space` comes before it."""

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

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._match = pattern(TOKEN).match
        self._text = ""
        self._at = 0
        self._line = 1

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
                raise StopIteration
            # After much blank space the window may have cut the token short, so look again.
            if kind and (not skipped or (len(skipped) < 999 and kind != "unclosed")):
                return self._take(Token(kind, found[kind], self._line, space))

    def is_before(self, expression: str) -> bool:
        """Whether the text that comes next matches a regular expression."""
        return pattern(expression).match(self._text, self._at) is not None

    def line_from(self, last: Token) -> str:
        """The text from the token just read to the end of its line."""
        found = pattern(LINE).match(self._text, self._at - len(last.text))
        return found[0] if found else last.text

    def reread_as_prose(self, last: Token) -> Token:
        """Take back the token just read, and give the rest of its line as one token."""
        line = self.line_from(last)
        self._at -= len(last.text)
        self._line = last.line
        return self._take(last._replace(kind="prose", text=line))

    def _take(self, token: Token) -> Token:
        self._at += len(token.text)
        self._line += token.text.count("\n")
        return token

    def _read_on(self) -> None:
        for chunk in self._chunks:
            self._text, self._at = self._text[self._at :] + chunk, 0
            if len(self._text) >= 2 * _WINDOW:
                break
