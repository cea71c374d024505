"""From a file's text to tokens: the words of PDN and PGN, as people spell them.

Wherever a repeat could run on, it is bounded or never gives back, so no text is slow to read.
A group is made so with `(?>...)`, because `(...)*+` can match wrongly before Python 3.11.5.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import attrs

from combgames.core.game_line import MAX_COMMENT_LENGTH

_WINDOW = MAX_COMMENT_LENGTH + 2  # the longest token: a comment with its braces
_LOOKAHEAD = 60  # tokens

BLANK = r"[\s\ufeff\u200b\u200e\u200f\u2060\x1a\0]"

_DASHES = r"\-‐‑‒–—―−－"
_TAKES = "xX×хХ:："
_WIN = "[xX×хХ]"  # Russian books put one after the move that wins.
_SIGN = f"[{_DASHES}{_TAKES}]"
_GAP = r"[^\S\n]{0,3}"
_FILE = "[a-jA-JасеАСЕ]"  # Russian keyboards give letters that look the same as a, c and e.
_SQUARE = rf"{_FILE}?\d{{1,2}}+(?!\d)"

_HALF = "(?:1/2|½|0[.,]5)"
_TO = f"{_GAP}[{_DASHES}:]{_GAP}"
_HALVES = f"{_HALF}(?:{_TO}{_HALF})?"
# A draw in which one side had the upper hand, as in "1+ - 1-".
_PLUS_DRAW = rf"1\+{_TO}1[{_DASHES}]?|1[{_DASHES}]?{_TO}1\+|1[{_DASHES}]{_TO}1|1{_TO}1[{_DASHES}]"
CHECKERS_SCORE = (
    rf"(?:{_HALVES}|[012]{_TO}0|0{_TO}[12]|{_PLUS_DRAW}|1{_TO}1)"
    rf"(?![\w/]|{_SIGN}\d)"
)

# A dash with spaces round it may also stand between two moves, and a sign may end the game.
_NEXT_HOP = (
    rf"(?:{_SIGN}|{_GAP}[{_TAKES}])(?:\s{{1,3}}(?!{CHECKERS_SCORE}|1\.))?{_SQUARE}"
    rf"|{_GAP}{_SIGN}{_GAP}(?!{CHECKERS_SCORE}){_SQUARE}(?!{_SIGN}|\.)"
)
CHECKERS_MOVE = (
    rf"(?!{CHECKERS_SCORE})(?>"
    rf"{_SQUARE}{_GAP}{_SIGN}\s{{0,3}}{_SQUARE}(?:{_NEXT_HOP}){{0,40}}"  # 32-28, 1- 7, c3:e5:g7
    rf"|{_FILE}(?:\d{{1,2}}|{_SIGN})?(?:{_FILE}\d{{1,2}}){{1,40}}"  # a3b4, gf4, g:e5
    r"|[0-5]\d[0-5]\d(?!\.)"  # 3228
    rf")(?={_WIN}?+(?!\w|{_SIGN}))"
)

OTHELLO_SCORE = rf"(?:{_HALVES}|\d{{1,2}}{_TO}\d{{1,2}})(?![\w/]|{_SIGN}\d)"
_CELL = r"[a-hA-H]\d(?!\d)"
OTHELLO_MOVE = rf"(?>{_CELL}|(?i:pass|pa)|[{_DASHES}]{{2}})(?=(?i:pa)|{_CELL}|--|(?!\w|{_SIGN}))"

FIRST_NUMBER = r"0{0,2}[1１lI][\s.．),:]"
_UNKNOWN = rf"(?:[{_DASHES}]{{1,2}}|\.\.\.|…)(?!\S)"
_UNKNOWN_STEP = rf"(?:\d{{1,4}}\.\s{{0,9}})?{_UNKNOWN}"

QUOTES = "\"“”„«»'‘’"
TAG_NAME = r"\[\s{0,99}+[^\W\d_][\w-]{0,99}+"
_TAG_START = rf"{TAG_NAME}[^\S\n]*+[{QUOTES}]"
_IN_TAG = rf"(?:(?!{_TAG_START}).)"
STRING = r'"(?>(?:[^"\\]+|\\[\s\S])*)"'
# A name of several words, as in [Hour white "0:10"]. Only a whole quoted value shows where it ends.
LONG_TAG_NAME = (
    rf"{TAG_NAME}(?:[ \xa0]{{1,9}}\w[\w-]{{0,99}}+){{1,5}}"
    rf'(?=[ \t\xa0]*+["“”„«][^"“”„«»\n]*+["“”»][^\S\n]*+\])'
)
_TAG = (
    rf"{TAG_NAME}(?:\s*+{STRING}\s*+\]"
    rf"|[ \t\xa0=:]*+[{QUOTES}](?:"
    rf"{_IN_TAG}*?[{QUOTES}][^\S\n]*+\]"  # quotes inside that are not escaped
    rf"|{_IN_TAG}*?\]"  # no closing quote
    rf'|[^"\n]*+"(?=\s|\Z)(?![^\n\[]*")|{_IN_TAG}*))'  # no closing bracket
)

_NESTED = r"\{[^{}]*+\}"
for _ in range(3):
    _NESTED = rf"\{{(?>(?:(?!\n{_TAG_START})[^{{}}]|{_NESTED})*)\}}"

# A line, up to the first comment or tag in it.
LINE = rf"(?:(?!{_TAG_START})[^\n{{]){{1,2000}}"
_NO_WORD_NEXT = r"(?!,? *[^\W\d]{3})"

# What may follow the last move, and what introduces a move that was not played.
CLOSING_WORD = r"(?i:and|black|white|red|wins?|won|resign(?:s|ed)|draw[ns]?|etc)[.,!]*"
ALTERNATIVE = r"(?i:or|if|not|but|also|better|instead)\b"


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """Compiled on first use, to keep the import quick."""
    return re.compile(expression)


@attrs.frozen
class Grammar:
    """One game's dialect. Only its moves and scores differ, and the rest is built on them.

    Attributes:
        name: The format's, such as "PDN".
        move: The expression for a move.
        score: The expression for a result.
        can_open: Whether a game can begin with the moves that it is given.
    """

    name: str
    move: str = attrs.field(repr=False)
    score: str = attrs.field(repr=False)
    can_open: Callable[..., bool] = attrs.field(repr=False)

    @cached_property
    def numbered_move(self) -> re.Pattern[str]:
        return re.compile(rf"(?:(?P<number>{self._number})\s{{0,99}}+)?(?P<move>{self.move})")

    @cached_property
    def token(self) -> re.Pattern[str]:
        return self._tokens("")

    @cached_property
    def line_token(self) -> re.Pattern[str]:
        """As `token`, but a run of moves stops with its line."""
        return self._tokens(r"(?![^\S\n]{0,99}\n)")

    @cached_property
    def game_opening(self) -> re.Pattern[str]:
        return re.compile(
            rf"^\d{{1,3}}[.)]+\s*(?:{self.move}|{_UNKNOWN}|$)"
            r"|(?:^\(?(?!\d{4}\s*$)|\d[.)]{1,3} {0,9}|^\d{1,3}[,:;]? +)"
            rf"{self.move}{_NO_WORD_NEXT}"
        )

    @cached_property
    def sentence(self) -> re.Pattern[str]:
        return re.compile(rf"(?!.*?(?:\b{self.move}|{self.score}|[*()]))[^\W\d]{{2,}}\b")

    @property
    def semicolon_remark(self) -> str:
        """A comment after a semicolon leaves out the result that ends its game."""
        next_game = r"[^\S\n]*+\n[^\S\n]*+\n|\s*+(?:\[|1\.(?!\.)|\Z)"
        return rf"(?:(?![^\S\n](?:{self.score}|\*)(?:{next_game})).)+"

    @property
    def _dotted(self) -> str:
        """A move number, even with letters that were mistaken for digits."""
        return rf"(?!{self.score})[\dlIO]{{1,5}}{_GAP}[.．…]{{1,9}}+"

    @property
    def _number(self) -> str:
        return rf"{self._dotted}(?:{_GAP}(?:\.\.\.|…))?|\d{{1,3}}(?:[,;]|:?(?=\s))"

    def _tokens(self, between_moves: str) -> re.Pattern[str]:
        step = rf"(?:(?:{self._number})\s{{0,99}}+)?{self.move}"
        # Move 1 may begin another game, so it begins another token.
        next_step = rf"{between_moves}\s{{0,99}}+(?!{FIRST_NUMBER}){step}"
        # A comment may hold an opening brace, but not the next game too: then it was never closed.
        game_end = rf"\n{BLANK}{{0,9}}{_TAG_START}|\s(?:{self.score}|\*)\n\n"
        kinds = {
            "tag": _TAG,
            "comment": rf"\{{[^{{}}]*+\}}|{_NESTED}|\{{(?>(?:(?!{game_end})[^}}])*)\}}",
            "unclosed": rf"\{{(?:(?!{game_end})[\s\S])*",
            "remark": r"%.*+(?:\n%.*+)*",
            "result": rf"{self.score}|\*",
            "unknown": rf"{_UNKNOWN_STEP}(?:\s{{1,9}}{_UNKNOWN_STEP}){{1,999}}",
            # Many moves to a token, so that a game nobody replays costs little.
            "moves": rf"{step}(?:{next_step}){{0,199}}",
            "mark": r"[!?]++|\([!?]++\)",
            "nag": r"\$\d{1,9}(?!\d)",
            "open": r"\(",
            "close": r"\)",
            "setup": r"/\s{0,9}(?i:fen)[^/]{0,2100}+/",
            # A tag that is unquoted or has a long name, or an aside.
            "bracket": (
                rf"{LONG_TAG_NAME}.+?[{QUOTES}][^\S\n]*+\]"
                rf"|\[\s{{0,99}}+[^\[\]\n]*+\]|(?!\[[^\S\n]{{0,99}}\n){TAG_NAME}[^\[\]\n]*+"
            ),
            "filler": rf"{self._dotted}|{_UNKNOWN}|[.,…]++",
            "semicolon": ";",
            "word": rf"\d++ ?%|{_WIN}(?=\*)|[\s\S][^\s(){{}}\[;]{{0,999}}+",
        }
        rules = "|".join(f"(?P<{kind}>{rule})" for kind, rule in kinds.items())
        return re.compile(f"{BLANK}*+(?:{rules})?")


class Token(NamedTuple):
    """`kind` is a name from the grammar, "prose", "star", "doubt" or the game's "ending".

    `space` precedes it.
    """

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


def comment_text(token: Token) -> str:
    if token.kind == "remark":
        return re.sub("(?m)^(?:%|;+) ?", "", token.text).strip()
    return (token.text[1:-1] if token.kind == "comment" else token.text).strip()


def write_comment(text: str) -> str:
    """Nothing can escape a brace inside braces, but a comment after `%` may hold any."""
    if "{" in text or "}" in text:
        return "\n".join(f"% {row}" for row in text.split("\n"))
    return f"{{{text}}}"


class Scanner:
    """An iterator of tokens that holds only a window of the text, however long its lines are."""

    def __init__(self, chunks: Iterator[str], grammar: Grammar) -> None:
        self.grammar = grammar
        self._chunks = chunks
        self._match = grammar.token.match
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
            may_be_cut = len(skipped) >= 999 or kind in ("unclosed", "remark")
            if kind and not (skipped and may_be_cut):
                return self._take(Token(kind, found[kind], self._line, space))

    def is_before(self, expression: str) -> bool:
        """Whether the text that comes next matches a regular expression."""
        return pattern(expression).match(self._text, self._at) is not None

    def is_at(self, last: Token, expression: str) -> bool:
        """Whether the text from the token just read matches a regular expression."""
        return pattern(expression).match(self._text, self._at - len(last.text)) is not None

    def ahead(self) -> Iterator[Token]:
        """The next few tokens, which are left to be read. A run of moves stops with its line."""
        scout = Scanner(iter(()), self.grammar)
        scout._match = self.grammar.line_token.match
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
