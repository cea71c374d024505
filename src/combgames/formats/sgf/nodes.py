"""SGF's grammar: from a file's text to each game's nodes, and what their properties are called."""

from __future__ import annotations

import re
from collections.abc import Iterator

import attrs

from combgames.core.game_line import BrokenGameError
from combgames.formats.files import BAD_BYTES, MAX_GAME_LENGTH, MAX_MOVES, UNDECODABLE

COLOURS = "B", "W"
SET_UP = "AB", "AW", "AE", "PL"
OF_THE_FILE = "FF", "GM", "SZ", "CA", "SWAP"  # The last is ours, for the pie rule.
TAGS = {
    "EV": "Event",
    "PC": "Site",
    "DT": "Date",
    "RO": "Round",
    "PB": "Black",
    "PW": "White",
    "BR": "BlackRank",
    "WR": "WhiteRank",
    "BT": "BlackTeam",
    "WT": "WhiteTeam",
    "GN": "GameName",
    "GC": "GameComment",
    "ON": "Opening",
    "RU": "Rules",
    "TM": "TimeLimit",
    "OT": "Overtime",
    "AN": "Annotator",
    "US": "User",
    "SO": "Source",
    "CP": "Copyright",
    "AP": "Application",
}
# Each side's property, which the players take with them when they change sides.
OTHER_SIDE = {"PB": "PW", "PW": "PB", "BR": "WR", "WR": "BR", "BT": "WT", "WT": "BT"}
MARKS = {
    ("TE", "1"): "!",
    ("TE", "2"): "!!",
    ("IT", ""): "!?",
    ("BM", "1"): "?",
    ("BM", "2"): "??",
    ("DO", ""): "?!",
}
CHANGE_OF_SIDES = "swap-sides"
# A node has one comment. Several are joined by what looks like an empty line, and can part again.
BETWEEN_COMMENTS = "\n \n"

_INSIDE = r"(?>(?:[^\\\]]+|\\[\s\S])*)"
_VALUE = re.compile(rf"\[({_INSIDE})\]")
_BLANKS = " \t\n\v\f\xa0\ufeff\x1a\0"
_TOKEN = re.compile(
    rf"[{_BLANKS}]*+(?:(?P<move>;([BW])\[([^\\\]]*+)\](?!\s*+\[))"  # nearly every node
    rf"|(?P<property>([A-Za-z]{{1,64}}+)((?>(?:\s*+\[{_INSIDE}\])+)))"
    r"|(?P<node>;)|(?P<open>\()|(?P<close>\))"
    r"|(?P<cut>[A-Za-z]{0,64}+\s*+(?:\[(?!" + _INSIDE + r"\])|\Z))"
    rf"|(?P<other>[A-Za-z]++|\[{_INSIDE}\]|[\s\S]))"
)
_START = re.compile(r"\(\s{0,999};")
_ROOT = re.compile(r"\(\s{0,99};[^;()]{0,300}?(?<![A-Z])(?:FF|GM)\[")
_LONGEST_START = 1000  # characters


@attrs.define
class Node:
    at: int  # in the game's text
    properties: dict[str, list[str]]
    children: list[Node]
    move: tuple[int, str] | None = None  # the index of its colour, and its text in lower case


@attrs.define
class Source:
    """A game as its file has it. `aside` is any other text before it, or after the last game."""

    number: int
    line: int
    text: str = ""
    aside: str = ""
    root: Node = attrs.Factory(lambda: Node(0, {}, []))
    fault: BrokenGameError | None = None

    def error(
        self, at: int, cause: str, move: str | None = None, ply: int | None = None
    ) -> BrokenGameError:
        line = self.line + self.text.count("\n", 0, at)
        return BrokenGameError(self.number, line, cause, move, ply)


def write_property(name: str, *values: str) -> str:
    escaped = (value.replace("\\", "\\\\").replace("]", "\\]") for value in values)
    return name + "".join(f"[{value}]" for value in escaped)


def split_games(chunks: Iterator[str]) -> Iterator[Source]:
    """Each game of a file. Only a window of the text is held, which grows to fit a long game."""
    text, at, line, number, is_last = "", 0, 1, 1, False
    is_skipping = False  # the rest of a game that is too long
    while True:
        found = (_ROOT if is_skipping else _START).search(text, at)
        start = found.start() if found else len(text)
        if is_skipping:
            start = start if found or is_last else max(start - _LONGEST_START, at)
            at, line, is_skipping = start, line + text.count("\n", at, start), not found
        source = Source(number, line + text.count("\n", at, start))
        end, faults = _parse(text, start, source.root) if found else (len(text), [])
        # What follows a game is known only once the next has begun.
        following = _START.search(text, end)
        if not following and not is_last and len(text) - at <= 2 * MAX_GAME_LENGTH:
            text, at, is_last = _read_on(text[at:], chunks)
            continue
        stop = following.start() if following else len(text)
        is_title = following and not re.search(r";\s*[A-Z]+\[", text[end:stop])
        stop = end if is_title else stop
        asides = (part.strip(_BLANKS) for part in (text[at:start], text[end:stop]))
        source.aside = "\n\n".join(filter(None, asides))
        if not found and (is_skipping or not source.aside):
            if is_last:
                return
            text, at, line = "", 0, source.line
            continue
        _check(source, text[start:end], faults)
        yield source
        is_skipping = not following and not is_last
        at, line, number = stop, line + text.count("\n", at, stop), number + 1


def _read_on(text: str, chunks: Iterator[str]) -> tuple[str, int, bool]:
    """At least twice the text, so that parsing a game again costs little in all."""
    wanted = 2 * len(text)
    for chunk in chunks:
        text += chunk
        if len(text) > wanted:
            return text, 0, False
    return text, 0, True


def _check(source: Source, text: str, faults: list[tuple[int, str]]) -> None:
    """Give a game its text, and its first fault."""
    if len(text) > MAX_GAME_LENGTH or len(source.aside) > MAX_GAME_LENGTH:
        faults = [(0, f"a game has at most {MAX_GAME_LENGTH:,} characters")]
        text, source.aside, source.root = "", "", Node(0, {}, [])
    elif not text:
        faults = [(0, "this is not SGF: a game begins with '(;'")]
        source.line -= source.aside.count("\n")
    elif re.search(r";\s*[A-Z]+\[", source.aside):
        faults.append((len(text), "some nodes lie outside the game's parentheses"))
    elif UNDECODABLE in text:
        faults.insert(0, (text.index(UNDECODABLE), BAD_BYTES))
    source.text = text.replace(UNDECODABLE, "\ufffd")
    source.aside = source.aside.replace(UNDECODABLE, "\ufffd")
    source.fault = source.error(*faults[0]) if faults else None


def _parse(text: str, start: int, root: Node) -> tuple[int, list[tuple[int, str]]]:
    """Fill in the game that starts here. Give where it ends, and each fault with its place."""
    top = node = Node(0, {}, [])
    forks: list[Node] = []
    faults: list[tuple[int, str]] = []
    at, opened, moves, nodes, is_in_node = start, start, 0, 0, False
    while True:
        token = _TOKEN.match(text, at)
        assert token is not None  # The end of the text is a token too.
        kind, at = token.lastgroup or "", token.end()
        place = token.start(kind) - start
        if kind == "move" or kind == "node":
            child = Node(place, {}, []) if top.children else root
            node.children.append(child)
            node, is_in_node, nodes = child, True, nodes + 1
            if kind == "move":
                node.properties[token[2]] = [token[3]]
                node.move = token[2] == "W", token[3].strip().lower()
                moves += 1
        elif kind == "property" and is_in_node:
            # Old files spell a name out, as in "AddBlack".
            name = re.sub("[a-z]", "", token[5]) or token[5].upper()
            if name in ("FF", "GM") and node is not root and forks[-1].children[-1] is node:
                return opened, [*faults, (opened - start, "the next game begins inside this one")]
            values = (_unescaped(value) for value in _VALUE.findall(token[6]))
            node.properties.setdefault(name, []).extend(values)
            if name in COLOURS:
                node.move = name == "W", " ".join(node.properties[name]).strip().lower()
            moves += name in COLOURS or name in SET_UP
        elif kind == "open":
            forks.append(node)
            opened, is_in_node = at - 1, False
        elif kind == "close":
            node, is_in_node = forks.pop(), False
            if not forks:
                break
        elif kind == "cut":
            return len(text), [*faults, (place, "the text is cut off before the game's end")]
        elif not faults:
            advice = "a ']' in a comment is written '\\]'"
            faults.append((place, f"cannot read {token[kind][:20]!r} here: {advice}"))
    if max(moves, nodes - moves) > MAX_MOVES:
        root.children.clear()
        cause = f"a game has at most {MAX_MOVES:,} plies in all, and as many other nodes"
        faults.append((0, cause))
    return at, faults


def _unescaped(value: str) -> str:
    return re.sub(r"\\\n|\\(.)", r"\1", value).replace(UNDECODABLE, "\ufffd")
