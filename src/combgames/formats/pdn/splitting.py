"""Where one game ends and the next begins, and which of its tokens are only comments.

Tags and results settle most of it. Where they are missing, the move numbers must.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice, takewhile
from typing import Any, NamedTuple, TypeVar

import attrs

from combgames.core.game_tree import GameTree, Reading
from combgames.core.tags import USUAL_TAGS, read_result, standard_result
from combgames.formats.files import BAD_BYTES, MAX_GAME_LENGTH, UNDECODABLE, read_ending
from combgames.formats.pdn.header import Tag, read_tag, write_tag
from combgames.formats.pdn.tokens import (
    ALTERNATIVE,
    CLOSING_WORD,
    FIRST_NUMBER,
    Grammar,
    Scanner,
    Token,
    pattern,
    source_text,
)

T = TypeVar("T", bound=GameTree[Any])

COMMENTS = ("comment", "remark", "prose", "bracket")
_NUMBERING = ("moves", "word", "close")  # The last two make a number such as "12)".
_MISTAKEN_DIGITS = str.maketrans("lIO", "110")
_JSON = r'\[?\s*\{\s*"'
_NEW_PARAGRAPH = r"[^\S\n]{0,99}\n[^\S\n]{0,99}\n"
_FIRST_MOVE = rf"{_NEW_PARAGRAPH}\s{{0,99}}1\.(?!\.)"
_NEXT_GAME = rf"{_NEW_PARAGRAPH}|\s{{0,99}}(?:\[|1\.(?!\.)|\Z)"


class Fault(NamedTuple):
    """A `BrokenGameError` that does not know its game yet."""

    line: int
    cause: str
    move: str | None = None
    ply: int | None = None


@attrs.frozen
class Source:
    """A game as its file has it."""

    grammar: Grammar
    number: int
    line: int
    preface: tuple[Token, ...]  # the comments and prose that come before its last tag
    tags: tuple[Tag, ...]  # each name once
    body: tuple[Token, ...]
    is_whole: bool  # or else it was too long to keep
    fault: Fault | None  # found before any move was looked at
    earlier_opening: str  # the first move of the last game before it with the usual start

    @property
    def score(self) -> str:
        """The result that follows the moves, as it is written."""
        return next((token.text for token in reversed(self.body) if token.kind == "ending"), "")

    def tree(self, kind: type[T], moves: Reading) -> T:
        """The game as a tree, given what will replay its moves."""
        tags = {tag.name: tag.value for tag in self.tags}
        tree = kind(tuple(tags.items()), moves, standard_result(self.score), None, self.number)
        if "TerminationCode" not in tags:
            return tree
        stated = read_result(tree._stated_result(), is_count=kind._is_counted)
        return attrs.evolve(tree, ending=read_ending(tags, stated))

    def tag(self, name: str) -> Tag | None:
        """The tag of a name, if it says something."""
        return next((tag for tag in self.tags if tag.name == name and _says_something(tag)), None)


def _says_something(tag: Tag) -> bool:
    return tag.value.strip() not in ("", "?")


def _each_name_once(tags: list[Tag]) -> tuple[tuple[Tag, ...], list[Token]]:
    """The last tag of each name that says something, and the values it replaces as comments."""
    if len({tag.name for tag in tags}) == len(tags):
        return tuple(tags), []
    kept: dict[str, Tag] = {}
    for tag in tags:
        if tag.name not in kept or _says_something(tag):
            kept[tag.name] = tag
    replaced = [
        Token("prose", write_tag(tag.name, tag.value), tag.line, "\n")
        for tag in tags
        if tag.value != kept[tag.name].value and _says_something(tag)
    ]
    return tuple(kept.values()), replaced


class _Draft:
    """The game that is being collected."""

    def __init__(self) -> None:
        self.line = 0
        self.preface: list[Token] = []
        self.tags: list[Tag] = []
        self.names: dict[str, str] = {}  # each with its last value
        self.tag_tokens: list[Token] = []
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
            self.names[tag.name] = tag.value
            self.tag_tokens.append(token)

    def add(self, token: Token) -> None:
        self.line = self.line or token.line
        if self._has_room(token):
            is_damaged = UNDECODABLE in token.text
            text = token.text.replace(UNDECODABLE, "\ufffd")
            self.body.append(token._replace(text=text) if is_damaged else token)
        if token.kind == "setup" and not self.depth:
            self.recent.clear()
        elif token.kind in _NUMBERING and not self.depth and not _is_wording(token):
            self.recent.append(token)
        if token.kind == "open":
            self.depth += 1
        elif token.kind == "close":
            self.depth = max(self.depth - 1, 0)
        elif token.kind == "moves" and not self.opening and not self.depth:
            self.opening = token.text
        self.is_playing |= token.kind not in (*COMMENTS, "semicolon")

    def _has_room(self, token: Token) -> bool:
        self.length += len(token.text) + min(len(token.space), 999)
        if self.length > MAX_GAME_LENGTH:
            cause = f"a game has at most {MAX_GAME_LENGTH:,} characters"
            self.fault = Fault(self.line, cause)
        elif UNDECODABLE in token.text and self.fault is None:
            self.fault = Fault(token.line, BAD_BYTES)
        return self.length <= MAX_GAME_LENGTH

    def is_only_text_before(self, tag: Tag) -> bool:
        """Whether what was taken for play is text, before the first tag or in the header."""
        if not self.is_playing or (self.names and self.length > MAX_GAME_LENGTH):
            return False
        if self.names:
            has_play = self.opening or any(token.kind == "setup" for token in self.body)
            return not has_play and tag.name not in self.names
        tokens = [token for token in self.body if token.kind not in COMMENTS]
        if not tokens or tokens[0].kind not in ("moves", "setup"):
            return True
        return not tokens[0].text.startswith("1.") and any(t.kind == "word" for t in tokens)

    def reread_as_prose(self) -> None:
        rows = source_text(self.body).split("\n")
        self.body = [Token("prose", row, self.line, "\n") for row in rows if row.strip()]
        self.is_playing, self.depth, self.opening = False, 0, ""
        self.recent.clear()

    def next_game(self) -> "_Draft":
        """The game after this one, which has no result. A last paragraph of text is its title."""
        game = _Draft()
        start = _title_start(self.body)
        for token in self.body[start:]:
            game.add(token)
        del self.body[start:]
        if game.is_playing:
            game.reread_as_prose()
        return game

    def game_begun_by(self, tag: Tag, token: Token) -> "_Draft | None":
        """The next game, if a tag belongs to it. A game may have tags and nothing else."""
        if self.is_playing or tag.name not in self.names:
            return _Draft() if self.is_playing else None
        is_first_again = self.tags[0].name == tag.name != self.tags[-1].name
        if not (tag.name.lower() in USUAL_TAGS or token.starts_paragraph or is_first_again):
            return None
        # The tags before it in its paragraph, or else on its line, go with it.
        game = _Draft()
        later = list(enumerate([*self.tag_tokens, token]))[1:]
        starts = [index for index, tag in later if tag.starts_paragraph]
        start = max(starts or [index for index, tag in later if tag.starts_line] or [len(later)])
        for moved in zip(self.tags[start:], self.tag_tokens[start:], strict=True):
            game.add_tag(*moved)
        del self.tags[start:], self.tag_tokens[start:]
        self.names = {kept.name: kept.value for kept in self.tags}
        return game

    def is_repeated_by(self, other: "_Draft") -> bool:
        """Whether this is only a header, and what follows is a copy of it, or the rest of it."""
        if self.is_playing or self.fault or self.length + other.length > MAX_GAME_LENGTH:
            return False
        mine, theirs = self.names, other.names
        is_rest = other.tags and not other.tag_tokens[0].starts_paragraph
        again = mine.keys() & theirs.keys() - {"GameType"}
        # Another game would have its own players or position, or most of these names again.
        is_another = "FEN" in again or {"White", "Black"} <= again
        is_another |= len(again) > max(1, len(mine) / 2)
        is_run_on = any(not token.starts_line for token in self.tag_tokens[-1:])
        if is_rest and not is_another and not (is_run_on and other.tag_tokens[0].starts_line):
            return True
        is_same = mine | theirs == theirs | mine if is_rest else mine == theirs
        return is_same and bool(other.opening)

    def take_over(self, other: "_Draft") -> None:
        self.preface += self.body + other.preface
        self.tags += other.tags
        self.names |= other.names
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


def split_games(grammar: Grammar, text: Iterator[str]) -> Iterator[Source]:
    opening = ""
    for number, draft in enumerate(_without_repeats(_drafts(Scanner(text, grammar))), 1):
        tags, replaced = _each_name_once(draft.tags)
        yield Source(
            grammar,
            number,
            draft.line,
            (*replaced, *draft.preface),
            tags,
            tuple(draft.body),
            draft.length <= MAX_GAME_LENGTH,
            draft.fault,
            opening,
        )
        first = grammar.numbered_move.match(draft.opening)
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
        if not ended and not game.length:  # The first token starts a line too.
            token = token._replace(space="\n")
        token = _in_context(token, game, scanner)
        if token.text == "*" and not game.length:
            if ended:  # as in "1-0 *"
                continue
            token = token._replace(kind="prose")
        if not game.depth and _starts_again(token, game.recent, scanner):
            ended, game = game, game.next_game()
        if token.kind == "result" and not game.depth:
            token = token._replace(kind="ending")
        if tag := _as_tag(token, game):
            if game.is_only_text_before(tag):
                game.reread_as_prose()
            if following := game.game_begun_by(tag, token):
                yield game
                game = following
            game.add_tag(tag, token)
        elif token.kind in COMMENTS and ended and not game.length and not token.starts_paragraph:
            ended.add(token)
        else:
            game.add(token)
        if ended and game.has_begun:
            yield ended
            ended = None
        if token.kind == "ending" or (token.kind == "result" and scanner.is_before(_FIRST_MOVE)):
            ended, game = game, _Draft()
    if ended:
        for token in game.body:
            ended.add(token)
        ended.length += game.length if game.length > MAX_GAME_LENGTH else 0
        ended.fault = ended.fault or game.fault
        yield ended
    elif game.has_begun:
        yield game
    elif game.length or "\0" in scanner.last_space:  # A crash may leave a file of zeros.
        game.fault = game.fault or _no_game(game, scanner.grammar.name)
        yield game


def _no_game(game: _Draft, name: str) -> Fault:
    is_json = pattern(_JSON).match(source_text(game.body[:3]))
    advice = "; it looks like JSON, which from_json reads" if is_json else ""
    return Fault(game.line or 1, f"this is not {name}: it has no tag or move{advice}")


def _in_context(token: Token, game: _Draft, scanner: Scanner) -> Token:
    """What a token is, given where it stands."""
    if token.kind in ("tag", "comment", "remark", "bracket", "setup"):
        return token
    if token.kind == "semicolon":
        return _semicolon(token, game, scanner)
    if not game.has_begun:
        line = scanner.line_from(token)
        ends_comments = line.strip() == "*" and all(t.kind != "prose" for t in game.body[-1:])
        if not ends_comments and not scanner.grammar.game_opening.search(line):
            return scanner.reread_as("prose", token)
    elif not game.is_playing and _is_aside_in_header(token, game, scanner):
        return scanner.reread_as("prose", token)
    elif token.kind == "word" and token.starts_line and not game.depth:
        if scanner.grammar.sentence.match(scanner.line_from(token)):
            return scanner.reread_as("prose", token)
    elif token.text == "*" and not token.space and game.opening:
        # Old files put a star straight after a move to say that it was the only one.
        return token if scanner.is_before(_NEXT_GAME) else token._replace(kind="star")
    return token


def _is_aside_in_header(token: Token, game: _Draft, scanner: Scanner) -> bool:
    """Whether text follows a tag on its line, and the header goes on after it, whatever it says."""
    if token.starts_line or token.kind == "result":
        return False
    if token.kind != "open" and scanner.grammar.game_opening.match(scanner.line_from(token)):
        return False
    after = next((t for t in scanner.ahead() if t.starts_line or t.kind == "tag"), None)
    tag = _as_tag(after, game) if after else None
    return tag is not None and tag.name not in game.names


def _as_tag(token: Token, game: _Draft) -> Tag | None:
    if token.kind == "bracket" and game.is_playing:
        # Among the moves, text in brackets is an aside unless it looks like a header's first line.
        if not (token.starts_line and token.text[1:2].isupper()):
            return None
    elif token.kind not in ("tag", "bracket"):
        return None
    return read_tag(token.text, token.line)


# Move numbers, any one of which may be mistyped


class _Ply(NamedTuple):
    """A move as it is written. `is_reply` is for a number such as "12..."."""

    text: str
    number: int | None
    is_reply: bool


def _plies(tokens: Iterable[Token], grammar: Grammar) -> Iterator[_Ply]:
    """The moves in tokens of one line of play."""
    last, number = "", ""
    for token in tokens:
        if token.kind == "close" and last.isdecimal() and len(last) < 5:
            number = last
        elif token.kind == "moves":
            for found in grammar.numbered_move.finditer(token.text):
                written, number = found["number"] or number, ""
                digits = re.match(r"\d+", written.translate(_MISTAKEN_DIGITS))
                yield _Ply(
                    "".join(found["move"].split()),
                    int(digits[0]) if digits else None,
                    ".." in written or "…" in written,
                )
        last = token.text


def _last_number(played: Sequence[_Ply]) -> int | None:
    return next((ply.number for ply in reversed(played) if ply.number is not None), None)


def _main_line(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens up to the game's end, less variations and what may be comments after `;`."""
    depth, last_kind, is_comment = 0, "", False
    for token in tokens:
        if token.starts_line:
            is_comment = token.kind == "semicolon"
        elif last_kind == "semicolon" and token.kind == "word" and not depth:
            is_comment = True
        last_kind = token.kind
        if is_comment:
            continue
        if token.kind == "open":
            depth += 1
        elif depth:
            depth -= token.kind == "close"
        elif token.kind in ("tag", "result", "setup"):
            return
        else:
            yield token


def _starts_again(token: Token, recent: Sequence[Token], scanner: Scanner) -> bool:
    """Whether a token is move 1 of a new game. `recent` is the end of the main line so far."""
    if not (recent and token.starts_line and scanner.is_at(token, FIRST_NUMBER)):
        return False
    grammar = scanner.grammar
    played = list(_plies(recent, grammar))
    coming = list(islice(_plies(_main_line(chain([token], scanner.ahead())), grammar), 4))
    if not played or not coming or coming[0].number != 1 or coming[0].is_reply:
        return False
    before = _last_number(played)
    after = next((ply.number for ply in coming[1:] if ply.number not in (None, 1)), None)
    if before is not None and (before == 0 or after == before + 2):
        return False  # The numbers on either side leave room for this one.
    if len(played) == 1 and grammar.can_open(played[0].text, coming[0].text):
        return False  # The reply has the number of the move that it answers.
    first_turn = [coming[0], *(ply for ply in coming[1:2] if ply.number is None or ply.is_reply)]
    if grammar.can_open(*(ply.text for ply in first_turn)):
        return True
    # A new game may have a bad first move, but then its numbers must show that it is new.
    return after == 2 and (before != 1 or token.starts_paragraph)


# A semicolon begins a comment in PGN, but people also put one between moves


def _semicolon(token: Token, game: _Draft, scanner: Scanner) -> Token:
    if game.depth:
        # Words follow it, on a line that leaves the parentheses as they are.
        is_remark = scanner.is_before(r"[^\S\n]{0,99}[^\W\d]{2}[^\n(){}]{0,999}+\n")
        return scanner.reread_as("remark", token, ".+") if is_remark else token
    meaning = _read_semicolon(token, game, scanner)
    if meaning == "separator":
        game.has_separators |= bool(game.recent)
        return token
    if meaning == "doubt" and game.is_playing:
        return token._replace(kind="doubt")
    may_end_game = game.is_playing and not token.starts_line
    return scanner.reread_as(
        "remark", token, scanner.grammar.semicolon_remark if may_end_game else ".+"
    )


def _read_semicolon(token: Token, game: _Draft, scanner: Scanner) -> str:
    """Whether a semicolon outside parentheses is a "remark", a "separator" or a "doubt"."""
    if token.starts_line and not game.has_separators:
        return "remark"
    line = list(takewhile(lambda t: not t.starts_line, scanner.ahead()))
    clause = list(_main_line(takewhile(lambda t: t.kind != "semicolon", line)))
    moves, words = list(_plies(clause, scanner.grammar)), _prose(clause)
    if not moves:
        # As in ";; note" and ";-)".
        is_odd = scanner.is_before(";") or any(t.kind in ("close", "unclosed") for t in clause)
        return "remark" if words or is_odd else "separator"

    played = list(_plies(game.recent, scanner.grammar))
    number = _last_number(played)
    following = None if number is None else number + 1
    is_number_due = len(played) > 1 and played[-1].number is None and bool(played[-2].number)
    is_set_off = bool(token.space) and not game.has_separators
    if not words and not (is_number_due and is_set_off):
        return "separator"

    resumed = _number_on_next_line(scanner)
    if is_number_due and resumed == following and (words or moves[0].number == following):
        return "remark"  # The game goes on as if these moves were not there.
    if not words:
        is_numbered = any(move.number is not None for move in moves)
        return "separator" if is_numbered or any(t.kind == "semicolon" for t in line) else "doubt"
    if resumed and resumed != following and _last_number(moves) == resumed - 1:
        return "doubt"  # The game goes on from these moves.
    if clause[0] is words[0]:
        is_aside = is_set_off or token.starts_line or pattern(ALTERNATIVE).match(words[0].text)
        return "remark" if is_aside else "doubt"
    return "remark" if is_set_off and moves[0].number is None else "doubt"


def _prose(clause: list[Token]) -> list[Token]:
    """The words of a clause, less move numbers and a closing phrase such as "White resigns"."""
    end = len(clause)
    while end and pattern(CLOSING_WORD).fullmatch(clause[end - 1].text):
        end -= 1
    kept = clause[:end] or clause
    return [
        token
        for token, after in zip(kept, [*kept[1:], None], strict=False)
        if token.kind == "word" and not (token.text.isdecimal() and after and after.kind == "close")
    ]


def _number_on_next_line(scanner: Scanner) -> int | None:
    later = dropwhile(lambda token: not token.starts_line, scanner.ahead())
    first = next(_plies(_main_line(later), scanner.grammar), None)
    return first.number if first else None
