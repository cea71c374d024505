"""A played game with its tags, result, notes and variations, and a place in one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

import attrs

from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError
from combgames.core.game_line import (
    MAX_NESTING,
    BrokenGameError,
    GameLine,
    GameMove,
    Point,
    replayed,
    require_comment,
    require_mark,
)
from combgames.core.player import Outcome
from combgames.core.record import Record, unchecked_record
from combgames.core.state import State, announce
from combgames.core.tags import (
    BOTH_LOSE,
    UNFINISHED,
    read_result,
    require_tag,
    result_of,
    standard_result,
)
from combgames.core.text import show

S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)

Path: TypeAlias = tuple[int, ...]  # as in `GameNode.path`


class Reading(Protocol):
    """The moves of a game in a file, which need not be replayed until they are asked for."""

    @property
    def line(self) -> GameLine[Any]: ...

    @property
    def records(self) -> tuple[Record[Any], ...]: ...

    @property
    def error(self) -> BrokenGameError | None: ...


@attrs.frozen(eq=False, repr=False)
class GameTree(Generic[S_co]):
    """A played game with its tags, result, comments, marks and variations.

    Make one with `from_record`, or read it from a file. It never changes: an edit gives a new
    tree, which shares the moves that it did not touch. A game from a file may be broken: see
    `error`. Two trees are equal when their tags, lines, notes and outcomes are.

    Attributes:
        number: The game's place in its file, from 1. It is not compared.
    """

    _is_counted: ClassVar[bool] = True  # whether a result such as "34-30" names a winner

    _tags: tuple[tuple[str, str], ...]
    _moves: GameLine[S_co] | Reading
    _score: str = UNFINISHED  # the result that follows a file's moves
    _ending: Outcome | None = None  # as in `Record.end`
    number: int = 1

    @classmethod
    def from_record(
        cls, record: Record[S], *, tags: Mapping[str, str] | None = None
    ) -> GameTree[S]:
        """The moves of a record, and its ending, as a tree with no notes yet."""
        line = GameLine.from_record(record)
        ending = record._ending if record._is_ended else None
        return GameTree((), line, ending=ending)._with_tags(tags)

    @property
    def tags(self) -> Mapping[str, str]:
        """The tags, such as "Black" for a player's name, in their order."""
        return MappingProxyType(dict(self._tags))

    @property
    def main_line(self) -> GameLine[S_co]:
        """The moves with their comments, marks and variations. A broken game has them too."""
        return self._moves if isinstance(self._moves, GameLine) else self._moves.line

    @property
    def error(self) -> BrokenGameError | None:
        """Why the main line cannot be replayed, or None. A variation has an `error` of its own."""
        return self._moves.error

    @property
    def record(self) -> Record[S_co]:
        """The main line. If a position is set up in the middle of it, the part from there on.

        Raises:
            BrokenGameError: The game's `error`.
        """
        return self.records[-1]

    @cached_property
    def records(self) -> tuple[Record[S_co], ...]:
        """The main line in parts: one from the start, and one from each set-up after that.

        Raises:
            BrokenGameError: The game's `error`.
        """
        if self.error is not None:
            raise self.error.with_traceback(None)
        *earlier, last = self._moves.records
        if self._ending and not last.outcome():
            last = last.end(self._ending)
        if earlier and not earlier[0].plies:
            del earlier[0]
        return (*earlier, last)

    @property
    def result(self) -> str:
        """The result as a score, the first player's first, as in "1-0". "*" if there is none.

        It is the Result tag, or else the score after a file's moves, or else how the game ended.
        """
        stated = self._stated_result()
        return result_of(self.outcome()) if stated == UNFINISHED else stated

    def outcome(self) -> Outcome | None:
        """Who won and why, or None if the game has no win or draw.

        If a file's result contradicts its moves, this goes by the result, and `record.outcome()`
        tells what the board shows.
        """
        result = self._stated_result()
        stated = self._ending or read_result(result, is_count=self._is_counted)
        shown = None if self.error else self.record.state.outcome()
        if shown and (stated.winner is shown.winner if stated else result != BOTH_LOSE):
            return shown
        return stated

    def describe(self) -> str:
        """One line on how the game ended or stands, such as "White wins: Black resigned"."""
        state, outcome = self.record.state, self.outcome()
        if outcome is None and self.result != UNFINISHED:
            return f"The result is given as {self.result}"
        return announce(state, outcome) if outcome else state.describe()

    def node(self, *path: int) -> GameNode[S_co]:
        """A place to stand: the start, or after `n` moves of the main line, or at a node's `path`.

        Raises:
            ArgumentError: The tree has no such place.
            BrokenGameError: The game's `error`.
        """
        line, checked = self.main_line, []
        line._require_whole()
        if len(path) % 2 == 0 and path:
            raise ArgumentError(f"a path has an odd count of numbers, unlike {show(path)}")
        for index, number in enumerate(path or (0,)):
            if index % 2 == 0:
                checked.append(require_whole("a path's count of moves", number, 0, _reach(line)))
            elif variations := line._holder(checked[-1]).variations:
                checked.append(require_whole("a path's variation", number, 0, len(variations) - 1))
                line = variations[checked[-1]]
            else:
                raise ArgumentError(f"there is no variation at {show(tuple(checked))}")
        if line.start is None:
            line._require_whole()
        return GameNode(self, tuple(checked))

    def annotate(
        self,
        ply: int,
        comment: str | None = None,
        *,
        mark: str | None = None,
        variation: Iterable[Any] | Record[Any] | GameLine[Any] | None = None,
    ) -> Self:
        """A new game with more notes on one move of the main line, after those that it has.

        Args:
            ply: Which move, from 1. A set-up is not counted. 0 is for a comment before the first.
            comment: Any text. White space at its ends is dropped.
            mark: Such as "!" or "?!", in place of the move's own. "" takes that away.
            variation: What could have been played instead of the move: its moves, or a `Record`
                or a `GameLine` that starts from the position before it.

        Raises:
            MoveError: A move of the variation cannot be played.
            ArgumentError: There is no such ply, or a note is malformed.
            BrokenGameError: The `error` of the game, or of a line given as the variation.
        """
        line = self.main_line.annotate(ply, comment, mark=mark, variation=variation)
        return attrs.evolve(self, moves=line)

    def with_tag(self, name: str, value: str | None) -> Self:
        """A new game with a tag set, or with None removed.

        A "Result" is a score such as "1-0" or "½-½". Removing it also takes back an `end`.

        Raises:
            ArgumentError: The tag is malformed, or a Result contradicts how the game ended.
        """
        if value is None:
            if not (isinstance(name, str) and name in self.tags):
                name, _ = require_tag(name, "")
            kept = tuple(tag for tag in self._tags if tag[0] != name)
            return self._undecided() if name == "Result" else attrs.evolve(self, tags=kept)
        if isinstance(name, str) and self.tags.get(name) == value:
            return self
        name, value = require_tag(name, value)
        if name == "Result":
            value = self._checked_result(value)
        score = UNFINISHED if name == "Result" else self._score
        return attrs.evolve(self, tags=tuple({**self.tags, name: value}.items()), score=score)

    def end(self, outcome: Outcome) -> Self:
        """A new game that ends as `Record.end` would, in place of any result that it has.

        Raises:
            GameOverError: The board has ended the game already.
        """
        tree = self._undecided()
        return attrs.evolve(tree, ending=tree.record.end(outcome).outcome())

    def _with_tags(self, tags: Mapping[str, str] | None) -> Self:
        if tags is not None and not isinstance(tags, Mapping):
            raise ArgumentError(f"tags must map names to text, not {show(tags)}")
        tree = self
        for name, value in (tags or {}).items():
            if value is None:  # Here it is a slip, and no wish to remove the tag.
                require_tag(name, value)
            tree = tree.with_tag(name, value)
        return tree

    def _stated_result(self) -> str:
        tagged = standard_result(self.tags.get("Result", ""))
        return self._score if tagged == UNFINISHED else tagged

    def _checked_result(self, text: str) -> str:
        result = standard_result(text)
        said = read_result(result, is_count=self._is_counted)
        if said is None and result not in (UNFINISHED, BOTH_LOSE):
            raise ArgumentError(
                f"the tag Result must be '1-0', '1/2-1/2', '0-1', another score or '*', not "
                f"{show(text)}: the first score is that of the player who moves first"
            )
        ended = self._ending if self.error else self.record.outcome()
        if ended and result == UNFINISHED:
            return result_of(ended)
        if ended and (said is None or said.winner is not ended.winner):
            how = ended.reason if self.error else self.record.describe()
            raise ArgumentError(f"the Result {result!r} contradicts the game: {how}")
        return result

    def _undecided(self) -> Self:
        """The game without the result that was stated for it."""
        kept = (tag for tag in self._tags if not tag[0].startswith(("Result", "Termination")))
        return attrs.evolve(self, tags=tuple(kept), score=UNFINISHED, ending=None)

    def _with_main_line(self, line: GameLine[Any]) -> Self:
        """A stated result stays, unless the board decided the old line or decides the new."""
        old, new = (each._point(len(each._moves)).state for each in (self.main_line, line))
        is_stale = old is not new and (old.is_terminal() or new.is_terminal())
        return attrs.evolve(self._undecided() if is_stale else self, moves=line)

    def _compared(self) -> tuple[object, ...]:
        tags = frozenset(tag for tag in self._tags if tag[0] != "Result")
        return tags, self.main_line, self.outcome() or self.result, self._ending

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameTree):
            return NotImplemented
        return self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.number}: {dict(self._tags)!r}>"


def as_tree(game: object) -> GameTree[Any]:
    """What a writer was given: a tree, a record, or something that has a tree, as a review does."""
    if isinstance(game, Record):
        return GameTree.from_record(game)
    tree = game if isinstance(game, GameTree) else getattr(game, "tree", None)
    if not isinstance(tree, GameTree):
        advice = ": put it in a Record" if isinstance(game, State) else ""
        raise ArgumentError(f"expected a GameTree or a Record, not {show(game)}{advice}")
    return tree


@attrs.frozen(repr=False)
class GameNode(Generic[S_co]):
    """A position in a `GameTree`. Each edit gives a node of a new tree, which is its `tree`.

    Attributes:
        tree: The whole game.
        path: The numbers that find this node again, as in `tree.node(*path)`: so many moves along
            the main line, then which of the last move's variations, from 0, so many moves along
            that, and so on. `promote` and `delete` change paths.
    """

    tree: GameTree[S_co]
    path: Path

    @property
    def state(self) -> S_co:
        """The position."""
        state: S_co = self.line._point(self.path[-1]).state
        return state

    @property
    def line(self) -> GameLine[S_co]:
        """The main line or the variation that the node is in."""
        return _line_at(self.tree.main_line, self.path)

    @property
    def move(self) -> GameMove[S_co] | None:
        """The move that led here, with its mark and notes. None at the start."""
        return self.line._moves[self.path[-1] - 1] if self.path[-1] else None

    @property
    def comments(self) -> tuple[str, ...]:
        """The comments on that move, or at the start those before the first move."""
        return (self.move or self.line).comments

    @property
    def is_main(self) -> bool:
        """Whether the node is in the main line."""
        return len(self.path) == 1

    @property
    def record(self) -> Record[S_co]:
        """The moves that lead here, from the start or from the last set-up on the way."""
        if self.path == (len(self.tree.main_line._moves),):
            return self.tree.record
        steps: list[tuple[Any, Any]] = []
        for depth in range(1, len(self.path) + 1, 2):
            line, count = _line_at(self.tree.main_line, self.path[:depth]), self.path[depth - 1]
            if depth < len(self.path):
                count = _kept(_line_at(line, self.path[depth - 1 : depth + 1]), count)
            if not steps or steps[-1][1] != line.start:
                steps = [(None, line.start)]
            for move in line.moves[:count]:
                steps = [] if move.move is None else steps
                steps.append((move.move, move.state))
        return unchecked_record(steps)

    @property
    def parent(self) -> GameNode[S_co] | None:
        """The node before this one, or None at the start."""
        if self.path == (0,):
            return None
        return GameNode(self.tree, self._fork((*self.path[:-1], max(self.path[-1] - 1, 0))))

    @property
    def children(self) -> tuple[GameNode[S_co], ...]:
        """The nodes that come next: first that of the line itself, and then its variations'."""
        return tuple(GameNode(self.tree, path) for path in _following(self.line, self.path))

    def play(self, move: Any) -> GameNode[S_co]:
        """The node after a move, given as itself or as text. No other line is lost.

        A move that the tree has already is followed. A new one makes a variation, or else goes on
        from the end of its line. After a stated result, such as a resignation, it is a variation.

        Raises:
            MoveError: The move is unreadable, ambiguous or illegal, or the game is over.
        """
        line, steps = self.line, self.path[-1]
        point = self._point()
        new = point.play(move)
        for child in self.children:
            if child.move and child.move.move == new.move:
                return child
        if steps == 0 and (fork := self._fork(self.path)) != self.path and line._moves:
            return GameNode(self.tree, fork).play(new.move)
        is_end = steps == len(line._moves)
        is_decided = self.tree._ending or self.tree._stated_result() != UNFINISHED
        if is_end and not (self.is_main and is_decided):
            longer = attrs.evolve(line, moves=line._moves.put(steps, new))
            return self._with_line(longer, steps + 1)
        if len(self.path) // 2 >= MAX_NESTING:
            raise ArgumentError(f"variations nest at most {MAX_NESTING} deep")
        onward = steps == _reach(line)
        steps += not onward
        holder = line._holder(steps)
        variation = GameLine(point.state, [new], onward=onward and steps > 0)
        edited = line._with_holder(steps, holder._adding(variation))
        return self._with_line(edited, steps, len(holder.variations), 1)

    def promote(self) -> GameNode[S_co]:
        """This node, once its variation has changed places with the line that it branches from.

        In the main line it changes nothing. So repeat it until `is_main`.

        Raises:
            BrokenGameError: The variation's `error`.
        """
        if self.is_main:
            return self
        steps, which, along = self.path[-3:]
        above = GameNode(self.tree, self.path[:-2])
        line, kept = _promoted(above.line, steps, which, above._point())
        return above._with_line(line, kept + along)

    def delete(self) -> GameNode[S_co]:
        """The node before this one, in a tree without this move and all that follows it.

        If other moves were tried there, the first of them takes its place.
        """
        if self.path == (0,):
            raise ArgumentError("the start of a game cannot be deleted")
        line, steps = self.line, max(self.path[-1] - 1, 0)
        if self.path[-1]:
            others = [v for v in line._moves[steps].variations if not v.onward]
            line = attrs.evolve(line, moves=line.moves[:steps])
            had = len(line._holder(steps).variations)
            onward = (attrs.evolve(other, onward=steps > 0) for other in others)
            line = line._with_holder(steps, line._holder(steps)._adding(*onward))
            whole = [k for k, other in enumerate(others) if other._moves and not other.error]
            if whole:
                point = GameNode(self.tree, (*self.path[:-1], steps))._point()
                line, _ = _promoted(line, steps, had + whole[0], point)
            if self.is_main or line._moves or line.variations:
                node = self._with_line(line, steps)
                return GameNode(node.tree, node._fork(node.path))
        above = GameNode(self.tree, self.path[:-2])
        edited = above._with_notes(lambda held: _replacing(held, self.path[-2]))
        return GameNode(edited.tree, self._fork((*self.path[:-1], 0)))

    def with_comment(self, comment: str | None) -> GameNode[S_co]:
        """This node with one comment in place of those that it has, or with None with none."""
        new = [] if comment is None or comment == "" else [require_comment(comment)]
        return self._with_notes(
            lambda held: attrs.evolve(
                held, notes=(*new, *(note for note in held.notes if not isinstance(note, str)))
            )
        )

    def with_mark(self, mark: str | None) -> GameNode[S_co]:
        """This node with a mark such as "!" or "?!" on its move, or with None with none."""
        if self.move is None or self.move.move is None:
            raise ArgumentError("a mark belongs to a move, and none led to this node")
        checked = require_mark("" if mark is None else mark)
        return self._with_notes(lambda held: attrs.evolve(held, mark=checked))

    def _with_result(self) -> Record[S_co]:
        """The record to show. At the end of the game it has the result, however that was given."""
        record = self.record
        is_end = self.path == (len(self.tree.main_line._moves),)
        outcome = self.tree.outcome() if is_end and not record.outcome() else None
        return record.end(outcome) if outcome else record

    def _point(self) -> Point:
        line, steps = self.line, self.path[-1]
        point = line._point(steps)
        if line._moves or self.is_main:
            return point
        return point._replace(number=GameNode(self.tree, self._fork(self.path))._point().number)

    def _fork(self, path: Path) -> Path:
        """A place by its usual path: the start of a variation is a node of an earlier line."""
        while len(path) > 1 and path[-1] == 0:
            path = (*path[:-3], _kept(_line_at(self.tree.main_line, path), path[-3]))
        return path

    def _with_notes(self, change: Callable[[Any], Any]) -> GameNode[S_co]:
        line, steps = self.line, self.path[-1]
        return self._with_line(line._with_holder(steps, change(line._holder(steps))), steps)

    def _with_line(self, line: GameLine[Any], *place: int) -> GameNode[S_co]:
        """A node in a line that takes the place of this node's. Each line above is made anew."""
        path = self.path
        while len(path) > 1:
            (steps, which), path = path[-3:-1], path[:-2]
            above = _line_at(self.tree.main_line, path)
            line = above._with_holder(steps, _replacing(above._holder(steps), which, line))
        return GameNode(self.tree._with_main_line(line), (*self.path[:-1], *place))

    def __repr__(self) -> str:
        move = self.move
        return f"<GameNode {self.path}: {move.text + move.mark if move else 'start'}>"


def _reach(line: GameLine[Any]) -> int:
    """How many of a line's moves can be played."""
    if line.error is None:
        return len(line._moves)
    return sum(move.state is not None for move in line._moves)


def _kept(variation: GameLine[Any], steps: int) -> int:
    """How many moves come before a variation that is noted after so many."""
    return steps if variation.onward else max(steps - 1, 0)


def _line_at(line: GameLine[S], path: Path) -> GameLine[S]:
    for steps, which in zip(path[::2], path[1::2], strict=False):
        line = line._holder(steps).variations[which]
    return line


def _following(line: GameLine[Any], path: Path) -> Iterator[Path]:
    """The nodes one move after a place in a line."""
    steps = path[-1]
    if steps < len(line._moves):
        after = (*path[:-1], steps + 1)
        if line._moves[steps].state is not None:
            yield after
            for which, variation in enumerate(line._moves[steps].variations):
                if not variation.onward:
                    yield from _following(variation, (*after, which, 0))
    for which, variation in enumerate(line._holder(steps).variations):
        if variation.onward or steps == 0:
            yield from _following(variation, (*path, which, 0))


def _replacing(holder: Any, which: int, *lines: GameLine[Any]) -> Any:
    """A move or a line, with other lines or none in place of one of its variations."""
    places = [index for index, note in enumerate(holder.notes) if isinstance(note, GameLine)]
    notes = holder.notes
    return attrs.evolve(
        holder, notes=(*notes[: places[which]], *lines, *notes[places[which] + 1 :])
    )


def _promoted(line: GameLine[S], steps: int, which: int, here: Point) -> tuple[GameLine[S], int]:
    """A line that follows one of its variations, and how many of its own moves come before that."""
    variation = line._holder(steps).variations[which]
    variation._require_whole()
    if not variation._moves:
        raise ArgumentError("a variation with no moves cannot be promoted")
    kept = _kept(variation, steps)
    fork = here if kept == steps else line._point(kept)
    if variation.start != fork.state:  # It was read with the draw rules off.
        variation = replayed(variation, fork)
    line = line._with_holder(steps, _replacing(line._holder(steps), which))

    first, *rest = variation.moves
    if old := list(line.moves[kept:]):
        # The other moves that were tried at the fork stay at the fork.
        others = [v for v in old[0].variations if not v.onward]
        own = (note for note in old[0].notes if not any(note is other for other in others))
        old[0] = attrs.evolve(old[0], notes=tuple(own))
        first = first._adding(GameLine(fork.state, old, line.error), *others)
    line = attrs.evolve(line, moves=[*line.moves[:kept], first, *rest], error=None)

    # What came before the variation's first move now comes after the move before it.
    notes = (
        attrs.evolve(note, onward=kept > 0) if isinstance(note, GameLine) else note
        for note in variation.notes
    )
    holder = line._holder(kept)._adding(*notes)
    holder = attrs.evolve(holder, properties=holder.properties + variation.properties)
    return line._with_holder(kept, holder), kept
