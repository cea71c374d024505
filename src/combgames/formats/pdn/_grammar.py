"""The words of PDN as regular expressions, with the spellings that people use for them.

Wherever a repeat could run on, it is bounded or never gives back, so no text is slow to read.
A group is made so with `(?>...)`, because `(...)*+` can match wrongly before Python 3.11.5.
"""

import re
from functools import cache

BLANK = r"[\s\ufeff\u200b\u200e\u200f\u2060\x1a\0]"

_DASHES = r"\-‐‑‒–—―−－"
_TAKES = "xX×хХ:："
_SIGN = f"[{_DASHES}{_TAKES}]"
_GAP = r"[^\S\n]{0,3}"
_FILE = "[a-jA-JасеАСЕ]"  # Russian keyboards give letters that look the same as a, c and e.
_SQUARE = rf"{_FILE}?\d{{1,2}}+(?!\d)"

_HALF = "(?:1/2|½|0[.,]5)"
_TO = f"{_GAP}[{_DASHES}:]{_GAP}"
SCORE = rf"(?:{_HALF}(?:{_TO}{_HALF})?|[012]{_TO}0|0{_TO}[12]|1{_TO}1)(?![\w/]|{_SIGN}\d)"

# A dash with spaces round it may also stand between two moves.
_NEXT_HOP = (
    rf"(?:{_SIGN}|{_GAP}[{_TAKES}])\s{{0,3}}{_SQUARE}|{_GAP}{_SIGN}{_GAP}{_SQUARE}(?!{_SIGN}|\.)"
)
MOVE = (
    rf"(?!{SCORE})(?>"
    rf"{_SQUARE}{_GAP}{_SIGN}\s{{0,3}}{_SQUARE}(?:{_NEXT_HOP}){{0,40}}"  # 32-28, 1- 7, c3:e5:g7
    rf"|{_FILE}(?:\d{{1,2}}|{_SIGN})?(?:{_FILE}\d{{1,2}}){{1,40}}"  # a3b4, gf4, g:e5
    r"|[0-5]\d[0-5]\d(?!\.)"  # 3228
    rf")(?!\w|{_SIGN})"
)
# A move number, even with letters that were mistaken for digits.
_DOTTED = rf"(?!{SCORE})[\dlIO]{{1,5}}{_GAP}[.．…]{{1,9}}+"
_NUMBER = rf"{_DOTTED}(?:{_GAP}(?:\.\.\.|…))?|\d{{1,3}}(?:[,;]|:?(?=\s))"
NUMBERED_MOVE = rf"(?:(?P<number>{_NUMBER})\s{{0,99}}+)?(?P<move>{MOVE})"
FIRST_NUMBER = r"0{0,2}[1１lI][\s.．),:]"
_STEP = rf"(?:(?:{_NUMBER})\s{{0,99}}+)?{MOVE}"
# Move 1 may begin another game, so it begins another token.
_NEXT_STEP = rf"\s{{0,99}}+(?!{FIRST_NUMBER}){_STEP}"
_UNKNOWN = rf"(?:[{_DASHES}]{{1,2}}|\.\.\.|…)(?!\S)"
_UNKNOWN_STEP = rf"(?:\d{{1,4}}\.\s{{0,9}})?{_UNKNOWN}"

QUOTES = "\"“”„«»'‘’"
TAG_NAME = r"\[[^\S\n]{0,9}[^\W\d_][\w-]{0,99}+"
_TAG_START = rf"{TAG_NAME}[^\S\n]*+[{QUOTES}]"
_IN_TAG = rf"(?:(?!{_TAG_START}).)"
STRING = r'"(?>(?:[^"\\]+|\\[\s\S])*)"'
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
# A comment may hold an opening brace, but not the next game as well: then it was never closed.
_GAME_END = rf"\n{BLANK}{{0,9}}{_TAG_START}|\s(?:{SCORE}|\*)\n\n"
_COMMENT = rf"\{{[^{{}}]*+\}}|{_NESTED}|\{{(?>(?:(?!{_GAME_END})[^}}])*)\}}"

_TOKENS = {
    "tag": _TAG,
    "comment": _COMMENT,
    "unclosed": rf"\{{(?:(?!{_GAME_END})[\s\S])*",
    "remark": r"%.*+(?:\n%.*+)*",
    "result": rf"{SCORE}|\*",
    "unknown": rf"{_UNKNOWN_STEP}(?:\s{{1,9}}{_UNKNOWN_STEP}){{1,999}}",
    # Many moves to a token, so that a game nobody replays costs little.
    "moves": rf"{_STEP}(?:{_NEXT_STEP}){{0,199}}",
    "mark": r"[!?]++|\([!?]++\)",
    "nag": r"\$\d{1,9}(?!\d)",
    "open": r"\(",
    "close": r"\)",
    "setup": r"/\s{0,9}(?i:fen)[^/]{0,2100}+/",
    "bracket": rf"\[[^\[\]\n]*+\]|{TAG_NAME}[^\[\]\n]*+",  # an unquoted tag, or an aside
    "filler": rf"{_DOTTED}|{_UNKNOWN}|[.,…]++",
    "semicolon": ";",
    "word": r"\d++ ?%|[\s\S][^\s(){}\[;]{0,999}+",
}
TOKEN = f"{BLANK}*+(?:{'|'.join(f'(?P<{kind}>{rule})' for kind, rule in _TOKENS.items())})?"
LINE_TOKEN = TOKEN.replace(_NEXT_STEP, rf"(?![^\S\n]{{0,99}}\n){_NEXT_STEP}")

# A line, up to the first comment or tag in it.
LINE = rf"(?:(?!{_TAG_START})[^\n{{]){{1,2000}}"
_NO_WORD_NEXT = r"(?!,? *[^\W\d]{3})"
GAME_OPENING = (
    rf"^\d{{1,3}}[.)]+\s*(?:{MOVE}|{_UNKNOWN}|$)"
    rf"|(?:^\(?(?!\d{{4}}\s*$)|\d[.)]{{1,3}} {{0,9}}|^\d{{1,3}}[,:;]? +){MOVE}{_NO_WORD_NEXT}"
)
SENTENCE = rf"(?!.*?(?:\b{MOVE}|{SCORE}|[*()]))[^\W\d]{{2,}}\b"

# What may follow the last move, and what introduces a move that was not played.
CLOSING_WORD = r"(?i:and|black|white|red|wins?|won|resign(?:s|ed)|draw[ns]?|etc)[.,!]*"
ALTERNATIVE = r"(?i:or|if|not|but|also|better|instead)\b"
# A comment after a semicolon leaves out the result that ends its game.
_LAST_RESULT = rf"[^\S\n](?:{SCORE}|\*)(?:[^\S\n]*+\n[^\S\n]*+\n|\s*+(?:\[|1\.(?!\.)|\Z))"
SEMICOLON_REMARK = rf"(?:(?!{_LAST_RESULT}).)+"


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """Compiled on first use, to keep the import quick."""
    return re.compile(expression)
