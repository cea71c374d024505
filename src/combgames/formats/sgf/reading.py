"""From an SGF game's nodes to its tree: its tags and result, and then its moves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product
from typing import Any

import attrs

from combgames.core.errors import GameError
from combgames.core.game_line import (
    MARK,
    MAX_NESTING,
    BrokenGameError,
    GameLine,
    GameMove,
    Point,
    require_comment,
)
from combgames.core.game_tree import GameTree
from combgames.core.move_string import forced_pass
from combgames.core.player import PLAYERS, Outcome, Player
from combgames.core.record import Record
from combgames.core.tags import ONE_POINT, read_result, result_of
from combgames.core.text import show
from combgames.formats.files import UNKNOWN_START, PathOrFile, as_file, read_ending, read_games
from combgames.formats.sgf.nodes import (
    BETWEEN_COMMENTS,
    CHANGE_OF_SIDES,
    COLOURS,
    MARKS,
    OF_THE_FILE,
    OTHER_SIDE,
    SET_UP,
    TAGS,
    Node,
    Source,
    split_games,
)
from combgames.games.hex.game import Hex
from combgames.games.othello.game import Othello

_SWAPS = "swap", "swap-pieces", CHANGE_OF_SIDES
_GIVING_UP = {"resign": "R", "forfeit": "F"}
_PASSES = "", "tt", "pass", "pa", "--"
_LOOKAHEAD = 50  # nodes, for the next move

# Reading a move's text is slow, so each is kept by its game and board size.
_MOVES: dict[tuple[type, int, str], Any] = {}


def read_sgf(path_or_file: PathOrFile, *, encoding: str | None = None) -> Iterator[GameTree[Any]]:
    """The games of Hex and Othello in an SGF file, one at a time, in memory that does not grow.

    A broken game is given like any other, with its `error` set. A game is replayed when its moves
    are first needed.

    Args:
        path_or_file: A path, or a file that is open for reading text or bytes and is left open.
        encoding: The encoding of a path or a binary file. By default it is detected.

    Raises:
        OSError: The path cannot be opened.
        FormatError: While reading, if a file opened as text fails to decode itself.
    """
    sources = read_games("SGF", path_or_file, encoding, split_games)
    return (SgfReading(source).tree() for source in sources)


def parse_sgf(text: str) -> list[GameTree[Any]]:
    """The games in a string, as `read_sgf` would give them.

    Blank text has none. Other text with no game gives one, whose `error` says so.
    """
    return list(read_sgf(as_file("SGF", text)))


def given_up(loser: Player, letter: str) -> Outcome:
    """The ending that a result such as "B+R" stands for."""
    name = ("Black", "White")[loser.value]
    if letter == "R":
        return Outcome(loser.other, f"{name} resigned", code="resignation", values={"player": name})
    if letter == "T":
        return Outcome(loser.other, f"{name} ran out of time", code="time", values={"player": name})
    return Outcome(loser.other, f"{name} forfeited", code="foul", values={"player": name})


def _onward(node: Node | None) -> Iterator[Node]:
    """A node and those after it, by the first child of each."""
    while node:
        yield node
        node = node.children[0] if node.children else None


class SgfReading:
    """One game of a file."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._rest = dict(source.root.properties)  # what has not become a tag
        first = next((node.move for node in _onward(source.root) if node.move), None)
        # Little Golem writes Hex with no GM, and calls the first player's moves W.
        is_golem = bool(
            first
            and COLOURS[first[0]] == "W"
            and re.fullmatch("[a-z]{2}", first[1])
            and self._rest.keys().isdisjoint([*SET_UP, "KM", "HA"])
        )
        self._game = self._value("GM") or ("11" if is_golem else "")
        self._is_inverted = is_golem and self._game == "11"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would go one level deeper for each node.
        return _reread, (attrs.evolve(self.source, root=Node(0, {}, [])),)

    @property
    def error(self) -> BrokenGameError | None:
        return self.line.error

    @property
    def records(self) -> tuple[Record[Any], ...]:
        return self.line.records

    @cached_property
    def line(self) -> GameLine[Any]:
        source, start = self.source, None
        error = source.fault
        try:
            start = None if error else self._start()
        except GameError as cause:
            error = source.error(0, str(cause))
        root = Node(0, {n: v for n, v in self._rest.items() if n not in OF_THE_FILE}, [])
        root.children, root.move = source.root.children, source.root.move
        if source.aside:
            root.properties["C"] = [source.aside, *root.properties.get("C", ())]
        try:
            return _LineReader(self, Point(start, 1, Player.FIRST), 0, error).read(root)
        except BrokenGameError as past_a_limit:
            return GameLine(None, (), error or past_a_limit)

    def move_in(self, node: Node) -> tuple[Player, str] | None:
        """Who moves at a node, and the move's text."""
        return node.move and (PLAYERS[node.move[0] ^ self._is_inverted], node.move[1])

    def next_move(self, node: Node) -> tuple[Player, str] | None:
        later = islice(_onward(node), 1, _LOOKAHEAD)
        return next(filter(None, map(self.move_in, later)), None)

    def changes_sides(self, node: Node) -> bool:
        """Whether a swap leaves the stone where it is. Then the same colour moves next."""
        player, text = self.move_in(node) or (None, "")
        if text not in _SWAPS or self._game != "11":
            return False
        following = self.next_move(node)
        if following is None or (following[1] in _GIVING_UP and text == CHANGE_OF_SIDES):
            return text == CHANGE_OF_SIDES
        return following[0] is player

    # The tags and the result

    def tree(self) -> GameTree[Any]:
        """The game. After a change of sides, each name goes with the colour that it then plays."""
        named = {n: self._rest.pop(n)[0] for n in [*self._rest] if self._is_tag(n)}
        tags = dict(tag.split(":", 1) for tag in self._own_tags())
        stated = self._rest.pop("RE", [""])[0].strip()
        ending, is_exchanged = None, False
        for node in _onward(self.source.root):
            player, text = self.move_in(node) or (Player.FIRST, "")
            if text in _GIVING_UP:
                ending = given_up(player, _GIVING_UP[text])
                break
            is_exchanged ^= text in _SWAPS and self.changes_sides(node)
        won = re.fullmatch(r"(?i)([BW])(?:lack|hite)?(?:\+(.*))?", stated)
        winner = PLAYERS[COLOURS.index(won[1].upper())] if won else None
        if is_exchanged and winner is not None:
            # A file names the players by their first colours, unless its result shows otherwise.
            shown = ending or (None if self.error else self.records[-1].outcome())
            is_exchanged = shown is None or shown.winner is not winner
            winner = winner.other if is_exchanged else winner
        other = OTHER_SIDE if is_exchanged else {}
        tags = {TAGS[other.get(name, name)]: value for name, value in named.items()} | tags
        if won and winner is not None:
            ending = self._note_win(tags, winner, won[2] or "", ending)
        elif stated.lower() in ("0", "draw", "jigo", "d"):
            half = self._discs() // 2 or "1/2"
            tags["Result"] = f"{half}-{half}"
        elif stated not in ("", "?"):
            tags["Result"] = stated
        elif ending:
            tags["Result"] = result_of(ending)
        if own := read_ending(tags, read_result(tags.get("Result", ""), is_count=True)):
            tags = {name: v for name, v in tags.items() if not name.startswith("Termination")}
        return GameTree(tuple(tags.items()), self, ending=own or ending, number=self.source.number)

    def _is_tag(self, name: str) -> bool:
        return name in TAGS and len(self._rest[name]) == 1

    def _own_tags(self) -> list[str]:
        """Those that `to_sgf` wrote for want of a standard property."""
        values = self._rest.get("TAG", [])
        is_ours = all(re.match(r"[^\W\d_][\w-]*:", value) for value in values)
        return self._rest.pop("TAG", []) if is_ours else []

    def _note_win(
        self, tags: dict[str, str], winner: Player, how: str, ending: Outcome | None
    ) -> Outcome | None:
        """Put a win among the tags, and give the game's ending."""
        tags.setdefault("Result", result_of(ending) if ending else ONE_POINT[2 * winner.value])
        cells = self._discs()
        lead = re.fullmatch(r"(\d{0,1}[02468])(?:\.0*)?", how)
        if ending and ending.winner is not winner:
            self._rest["C"] = [*self._rest.get("C", ()), f"RE[{self._value('RE')}]"]
        elif re.fullmatch("(?i)r(?:esign)?|t(?:ime)?|f(?:orfeit)?", how):
            return ending or given_up(winner.other, how[0].upper())
        elif lead and 0 < int(lead[1]) <= cells:
            black = (cells + (int(lead[1]) if winner is Player.FIRST else -int(lead[1]))) // 2
            tags["Result"] = f"{black}-{cells - black}"
        elif how:
            tags.setdefault("Termination", how)
        return ending

    # The board

    def _value(self, name: str) -> str:
        return self.source.root.properties.get(name, [""])[0].strip()

    def _discs(self) -> int:
        """How many discs a result shares out. In Hex, none."""
        size = self._value("SZ") or "8"
        return int(size) ** 2 if self._game == "2" and size in ("4", "6", "8") else 0

    def _start(self) -> Hex | Othello:
        if self._game not in ("2", "11"):
            named = f"GM[{self._game}]" if self._game else "a game with no GM"
            raise GameError(f"{named} is not supported: Hex has GM[11], and Othello GM[2]")
        size = re.fullmatch(r"(\d{1,3})(?::\1)?|", self._value("SZ"))
        if size is None:
            raise GameError(f"the board must be square, not {show(self._value('SZ'))}")
        if self._game == "2":
            return Othello(int(size[1] or 8))
        return Hex(int(size[1] or 11), swap="SWAP" in self._rest or self._has_pie_rule())

    def _has_pie_rule(self) -> bool:
        waiting = [self.source.root] if re.search("(?i)swap", self.source.text) else []
        while waiting:
            node = waiting.pop()
            move = self.move_in(node)
            if move and move[1] in _SWAPS and not self.changes_sides(node):
                return True
            waiting += node.children
        return False


def _reread(source: Source) -> SgfReading:
    again = next(split_games(iter([source.text])), source)
    reading = SgfReading(attrs.evolve(source, root=again.root))
    reading.tree()
    return reading


class _LineReader:
    """Follows the first child of each node. The other children become variations."""

    def __init__(
        self, game: SgfReading, start: Point, depth: int, error: BrokenGameError | None = None
    ) -> None:
        self.game, self.point, self.depth, self.error = game, start, depth, error
        self.head: GameLine[Any] = GameLine(start.state, ())
        self.moves: list[GameMove[Any]] = []
        self.forks: list[Node] = []  # the other children, since the last move
        self.variations: dict[int, list[GameLine[Any]]] = {}  # by the index of their move
        self.has_changed_sides: Player | None = None  # until the next move takes note of it
        self.is_given_up = False

    def read(self, first: Node) -> GameLine[Any]:
        for node in _onward(first):
            move, properties = self.game.move_in(node), node.properties
            is_bare = move is not None and len(properties) == 1
            is_set_up = not is_bare and not properties.keys().isdisjoint(SET_UP)
            if self.is_given_up and (move or is_set_up):
                self.forks.insert(0, node)
                break
            if is_set_up or (move and not self.moves and not self.depth):
                self._set_up(node, move)
            if move:
                self._move(node, *move)
            if not is_bare:
                self._notes(node)
            if len(node.children) > 1:
                self.forks += node.children[1:]
        self._note_change_of_sides()
        self._fork(self.point, onward=bool(self.moves))
        for index, variations in self.variations.items():
            if index >= 0:
                self.moves[index] = self.moves[index]._adding(*variations)
        head = self.head._adding(*self.variations.get(-1, ()))
        return GameLine(
            head.start, self.moves, self.error, notes=head.notes, properties=head.properties
        )

    def _move(self, node: Node, player: Player, text: str) -> None:
        state = self.point.state
        if text in _GIVING_UP:
            self._note_change_of_sides()
            self.is_given_up = self.depth == 0
            if self.depth:
                self._add(properties=((COLOURS[player.value], (text,)),))
            return
        if text in _SWAPS and self.game.changes_sides(node):
            self.has_changed_sides = player
            return
        if type(state) is Othello and text in _PASSES:
            if state.turn is not player or state.is_terminal():
                return  # It was implied already, or it only shows that the game is over.
            text = "pass"
        elif self.point.player is not player and state and (passed := forced_pass(state)):
            self.moves.append(self.point.move_to(*passed))
            self.point = self.point.then(passed[1])
        try:
            if "B" in node.properties and "W" in node.properties:
                raise GameError("a node has one move, and this has two")
            self._append(self._played(player, text))
        except GameError as cause:
            if self.error is None:
                ply = sum(move.move is not None for move in self.moves) + 1
                self._fail(node, str(cause), text, ply)
            shown = re.sub(r"[\s(){}\[\]]+", " ", text)
            self.point = self.point._replace(player=player)
            self._append(GameMove(shown, self.point.number, player, None, None))
        if self.has_changed_sides:
            self._note_change_of_sides()

    def _played(self, player: Player, text: str) -> GameMove[Any]:
        state, number, turn = self.point
        if state is None:
            raise GameError(UNKNOWN_START)
        if turn is not player and not state.is_terminal():
            raise GameError(f"it is {state.player_name(turn)}'s turn")
        key = type(state), state.size, text
        if (known := _MOVES.get(key)) is None:
            move = state.parse_move("swap" if text in _SWAPS else _cell(text))
            known = move, state.format_move(move)
            if len(text) <= 3:
                _MOVES[key] = known
        return GameMove(known[1], number, player, known[0], state.play(known[0]))

    def _append(self, move: GameMove[Any]) -> None:
        before, self.point = self.point, move._after()
        self.moves.append(move)
        if self.forks:
            self._fork(before, onward=False)

    def _fork(self, start: Point, *, onward: bool) -> None:
        for node in self.forks:
            if self.depth >= MAX_NESTING:
                raise self.game.source.error(node.at, f"variations nest at most {MAX_NESTING} deep")
            line = _LineReader(self.game, start, self.depth + 1).read(node)
            if line.moves or line.notes or line.properties:
                line = attrs.evolve(line, onward=onward)
                self.variations.setdefault(len(self.moves) - 1, []).append(line)
        self.forks = []

    def _set_up(self, node: Node, move: tuple[Player, str] | None) -> None:
        """Stones that are added or taken away, or a turn that is given to the other side."""
        state, written = self.point.state, node.properties
        following = move or self.game.next_move(node)
        turn = following[0] if following and following[1] not in _GIVING_UP else None
        is_out_of_turn = type(state) is Hex and turn is state.turn.other
        if written.keys().isdisjoint(SET_UP) and not is_out_of_turn:
            return
        try:
            if state is None:
                raise GameError(UNKNOWN_START)
            changed = _with_stones(state, written, turn or state.turn)
        except GameError as cause:
            self._fail(node, f"bad set-up: {cause}")
            self._add(properties=tuple((n, tuple(written[n])) for n in SET_UP if n in written))
            self._fork(self.point, onward=bool(self.moves))
            self.point = self.point._replace(state=None)
            return
        if not self.moves and not self.depth and not self.forks:
            self.head = attrs.evolve(self.head, start=changed)
            self.point = Point.first(changed)
        elif changed != state:
            self._append(GameMove("set-up", self.point.number, changed.turn, None, changed))

    def _notes(self, node: Node) -> None:
        comments: list[str] = []
        nags: list[int] = []
        kept, mark = [], ""
        can_be_marked = self.moves and not self.moves[-1].mark and self.game.move_in(node)
        for name, values in node.properties.items():
            if name == "C":
                comments += [part for value in values for part in value.split(BETWEEN_COMMENTS)]
            elif name == "NAG" and all(re.fullmatch("[0-9]{1,9}", value) for value in values):
                nags += map(int, values)
            elif can_be_marked and not mark and _mark(name, values):
                mark = _mark(name, values)
            elif name not in COLOURS and name not in SET_UP:
                kept.append((name, tuple(values)))
        try:
            notes = (*map(require_comment, comments), *nags)
        except GameError as cause:
            raise self.game.source.error(node.at, str(cause)) from None
        self._add(notes=notes, properties=tuple(kept))
        if mark:
            self.moves[-1] = attrs.evolve(self.moves[-1], mark=mark)

    def _note_change_of_sides(self) -> None:
        if self.has_changed_sides is not None:
            self._add(properties=((COLOURS[self.has_changed_sides.value], (CHANGE_OF_SIDES,)),))
            self.has_changed_sides = None

    def _add(self, *, notes: tuple[Any, ...] = (), properties: tuple[Any, ...] = ()) -> None:
        """Notes go with the last move, or else before the first."""
        held: Any = self.moves[-1] if self.moves else self.head
        held = attrs.evolve(held, notes=held.notes + notes, properties=held.properties + properties)
        if self.moves:
            self.moves[-1] = held
        else:
            self.head = held

    def _fail(
        self, node: Node, cause: str, move: str | None = None, ply: int | None = None
    ) -> None:
        self.error = self.error or self.game.source.error(node.at, cause, move, ply)


def _mark(name: str, values: list[str]) -> str:
    if name == "MARK" and len(values) == 1:
        return values[0] if re.fullmatch(MARK, values[0]) else ""
    return MARKS.get((name, " ".join(values)), "")


def _cell(text: str) -> str:
    """A cell by its usual name. As two letters it has its column first: "fe" is f5."""
    is_letters = re.fullmatch("[a-z]{2}", text)
    return f"{text[0]}{ord(text[1]) - ord('a') + 1}" if is_letters else text


def _with_stones(state: Hex | Othello, written: dict[str, list[str]], turn: Player) -> Any:
    rows = [list(row) for row in state.grid.diagram().split("/")]
    for name, symbol in (("AE", "."), ("AB", "X"), ("AW", "O")):
        for value in filter(None, written.get(name, ())):
            for row, column in _cells(value, state.size):
                rows[row][column] = symbol
    if "PL" in written:
        said = written["PL"][0].strip().upper().replace("1", "B").replace("2", "W")
        if said not in COLOURS:
            raise GameError(f"PL must be B or W, not {show(written['PL'][0])}")
        turn = PLAYERS[COLOURS.index(said)]
    diagram = ["".join(row) for row in rows]
    if isinstance(state, Hex):
        return Hex.from_diagram(diagram, swap=state.swap, turn=turn)
    return Othello.from_diagram(diagram, turn=turn)


def _cells(value: str, size: int) -> Iterator[tuple[int, int]]:
    """The row and column of a cell, or of each in a rectangle such as "a1:c2"."""
    rows, columns = [], []
    for corner in value.lower().split(":", 1):
        cell = re.fullmatch(r"([a-z])([0-9]{1,2})", _cell(corner.strip()))
        if cell is None or not (1 <= int(cell[2]) <= size and ord(cell[1]) - ord("a") < size):
            raise GameError(f"the board has no cell {show(corner)}")
        rows.append(int(cell[2]) - 1)
        columns.append(ord(cell[1]) - ord("a"))
    return product(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))
