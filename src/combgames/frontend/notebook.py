"""A board to play on in a notebook."""

from __future__ import annotations

import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from typing import Any, Generic, TypeVar

from combgames.arena.play import Forfeit, describe_error, forfeited, prepare
from combgames.arena.review_report import name_move
from combgames.core.arguments import require_player, require_seed
from combgames.core.errors import ArgumentError, require_extra
from combgames.core.game_tree import GameNode, GameTree, Path, as_tree
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Strategy, StrategyLike
from combgames.frontend.entry import MoveEntry, describe_move
from combgames.frontend.pictures import board_script, read_asset, to_svg
from combgames.search.as_strategy import as_strategy
from combgames.search.level import LEVELS, Level, level

S = TypeVar("S", bound=State[Any])

MAX_REPLIES = 1000  # in a row: a game may never give the turn back
_SHOWN_FRAMES = 4


class NotebookBoard(Generic[S]):
    """A board to click on in Jupyter, with undo, hints and a slider through the record.

    Showing it needs the `notebook` extra. The slider only looks back, until a move is made from
    an earlier position: that replaces the moves after it in `record`. `tree` keeps both lines.

    It shows when the computer is thinking, why it gave no move, and when the kernel has gone.
    Jupyter cannot interrupt the computer if it is set to send widgets' messages to a subshell.

    Args:
        start: A state, or a record to go on with, or a `GameTree`, whose notes are shown and
            whose variations can be followed.
        opponent: A strategy, or a level such as 3 or "easy". The board offers every level in its
            place. With None, two people play.
        side: The player whom you move for. The board is turned to face that player.
        hints: The strategy, or the level, that gives hints.
        seed: The same seed and the same clicks give the same game.
    """

    _shown: Record[S]  # the record up to the slider
    _paths: list[Path]  # the place in the tree of each of the record's states
    _entry: MoveEntry[Any]
    _hint: list[Any]

    def __init__(
        self,
        start: S | Record[S] | GameTree[S],
        opponent: StrategyLike | None = None,
        *,
        side: Player = Player.FIRST,
        hints: StrategyLike = "expert",
        seed: int | str | None = None,
    ) -> None:
        self._opponent = None if opponent is None else as_strategy(opponent)
        self._opponents = [] if self._opponent is None else _opponents(self._opponent)
        self._adviser = as_strategy(hints)
        self._side = require_player("side", side, ArgumentError)
        self._rng = random.Random(require_seed(seed))
        self._widget: Any = None
        self._stamp = 0
        self._busy = self._trouble = ""
        if isinstance(start, GameTree):
            self.tree = start
        else:
            self.record = start if isinstance(start, Record) else Record(start)

    @property
    def record(self) -> Record[S]:
        """The game so far, wherever the slider is. Assign a record to put it on the board."""
        return self._record

    @record.setter
    def record(self, record: Record[S]) -> None:
        if not isinstance(record, Record):
            raise ArgumentError("assign a Record to record: for a state, write Record(state)")
        self._tree, self._was_given_a_tree = as_tree(record), False
        self._paths = [(ply,) for ply in range(record.plies + 1)]
        self._go_to(record)
        self._begin()

    @property
    def tree(self) -> GameTree[S]:
        """The game as it was put on the board, and every move tried since. It can be assigned."""
        return self._tree

    @tree.setter
    def tree(self, tree: GameTree[S]) -> None:
        if not isinstance(tree, GameTree):
            raise ArgumentError("assign a GameTree to tree: for a review, write review.tree")
        end = tree.node(len(tree.main_line.moves))
        self._tree, self._was_given_a_tree = tree, True
        self._follow(end)
        self._begin()

    @property
    def widget(self) -> Any:
        """The board as an ipywidgets widget, to put in a layout such as `HBox`.

        Raises:
            MissingExtraError: The `notebook` extra is not installed.
        """
        if self._widget is None:
            self._widget = _widget_class()(view=self._view())
            self._widget.on_msg(self._on_message)
        return self._widget

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = self.widget._repr_mimebundle_(**options)
        # Where widgets cannot run, as on a repository's page, the picture stands in.
        still = {"image/svg+xml": to_svg(self._shown, caption=True), "text/plain": repr(self)}
        return data | still, metadata

    def __repr__(self) -> str:
        return f"<NotebookBoard at ply {self.record.plies}: {self.record.describe()}>"

    def _begin(self) -> None:
        try:
            self._let_opponent_move()
        finally:
            self._refresh()

    def _on_message(self, widget: Any, message: dict[str, Any], _buffers: object) -> None:
        widget.send("heard")  # That is how the browser tells a live board from a dead one.
        self._receive(message)

    def _receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the browser, and show any error: a notebook would hide it."""
        if message["action"] == "ping":
            return
        self._trouble = ""
        try:
            self._act(message["action"], message.get("value"), message["stamp"] == self._stamp)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._trouble = self._trouble or _explain(error)
        self._refresh()

    def _act(self, action: str, value: Any, is_current: bool) -> None:
        if action == "seek":
            self._look_at(min(max(int(value or 0), 0), self._record.plies))
        elif action == "opponent":
            self._opponent = self._opponents[int(value)]
        elif not is_current:  # A click on a position that has since gone must not act in this one.
            return
        elif action == "undo" and self._entry.selected:
            self._look_at(self._shown.plies)
        elif action == "undo" and (ply := self._last_own_turn()) is not None:
            self._go_to(self._record._at(ply))
        elif action == "follow":
            self._follow(self._choices()[int(value or 0)][1])
        elif action == "reply" and self._can_reply():
            self._let_opponent_move()
        elif action == "pick" and self._can_move():
            self._pick(str(value))
        elif action == "hint" and self._can_move():
            self._give_hint()

    @contextmanager
    def _thinking(self, strategy: Strategy, headline: str) -> Iterator[None]:
        """Show that a strategy is at work, and then why it gave no move, if it did not."""
        try:
            self._busy = headline
            self._refresh()
            yield
        except KeyboardInterrupt:
            self._trouble = f"{_label(strategy)} was interrupted."
            raise
        except (Exception, SystemExit) as error:
            self._trouble = f"{_label(strategy)} failed.\n{_explain(error)}"
            raise
        finally:
            self._busy = ""

    def _pick(self, target: str) -> None:
        refusal = self._entry.why_not(target)
        self._entry = self._entry.pick(target)
        self._note = f"No: {refusal}." if refusal else self._entry.prompt
        if self._entry.selected and not self._entry.targets():
            self._play(self._shown, self._entry.move)
            self._let_opponent_move()

    def _give_hint(self) -> None:
        state = self._shown.state
        with self._thinking(self._adviser, "Looking for a hint…"):
            prepare(self._adviser, self._shown)
            # Its own generator, so that asking does not change the opponent's play.
            decision = self._adviser.decide(state, random.Random(self._shown.plies))
            self._hint = [seam(state).legal(decision.move)]
        self._note = f"Hint: {describe_move(state, decision.move)}. {decision.reason}"

    def _let_opponent_move(self) -> None:
        for _ in range(MAX_REPLIES):
            state = self._record.state
            if self._opponent is None or self._is_own_turn(state) or self._record.outcome():
                return
            with self._thinking(self._opponent, "The computer is thinking…"):
                prepare(self._opponent, self._record)
                try:
                    decision = self._opponent.decide(state, self._rng)
                except Forfeit as cause:
                    self._go_to(self._record.end(forfeited(state, str(cause))))
                    return
                move = seam(state).legal(decision.move)
            played = f"{state.player_name(state.turn)} chose {describe_move(state, decision.move)}"
            self._play(self._record, move, f"{played}. {decision.reason}")

    def _play(self, record: Record[S], move: Any, note: str = "") -> None:
        node = self._tree.node(*self._paths[record.plies]).play(move)
        while not (self._was_given_a_tree or node.is_main):  # The game in play is the main line.
            node = node.promote()
        self._tree = node.tree if self._was_given_a_tree else node.tree._undecided()
        self._paths = [*self._paths[: record.plies + 1], node.path]
        if self._was_given_a_tree and self._opponent is None:
            self._follow(node)
        else:
            self._go_to(record.play(move), note)

    def _follow(self, node: GameNode[S]) -> None:
        """Look at a node, with the slider on its line from one set-up to the next."""
        path, moves = node.path, node.line.moves
        ahead = sum(1 for _ in takewhile(lambda each: each.move is not None, moves[path[-1] :]))
        end = GameNode(node.tree, (*path[:-1], path[-1] + ahead))
        self._record, self._paths = end._with_result(), []
        last: GameNode[S] | None = end
        while last and len(self._paths) <= self._record.plies:
            self._paths.append(last.path)
            last = last.parent
        self._paths.reverse()
        self._look_at(self._record.plies - ahead)

    def _node(self) -> GameNode[S]:
        return GameNode(self._tree, self._paths[self._shown.plies])

    def _choices(self) -> list[tuple[str, GameNode[S]]]:
        """Where the tree goes from here that the slider does not, each with its button's text."""
        node, choices = self._node(), []
        if self._shown.plies == 0 and node.parent:
            choices.append(("Before the set-up", node.parent))
        for child in node.children:
            if child.move and child.move.move is None:
                choices.append(("Set-up", child))
            elif child.move:
                text = name_move(node.state, child.move.move)
                choices.append((f"{child.move._numbered()} {text}{child.move.mark}", child))
        ahead = self._paths[self._shown.plies + 1 : self._record.plies + 1][:1]
        return choices if [child.path for _, child in choices] != ahead else []

    def _comments(self) -> list[str]:
        """The last move if it has a mark, and what is noted there."""
        node = self._node()
        move = node.move
        opening = node.line._in_words() if node.path[-1] == 1 and not node.is_main else []
        marked = []
        if move and move.mark and node.parent:
            text = move.text if move.move is None else name_move(node.parent.state, move.move)
            marked = [f"{move._numbered()} {text}{move.mark}"]
        return [*opening, *marked, *(move or node.line)._in_words()]

    def _go_to(self, record: Record[S], note: str = "") -> None:
        self._record = record
        self._look_at(record.plies, note)

    def _look_at(self, ply: int, note: str = "") -> None:
        self._shown = self._record if ply == self._record.plies else self._record._at(ply)
        self._entry = MoveEntry(self._shown.state)
        self._hint = []
        self._note, self._trouble = note, ""
        self._stamp += 1

    def _is_own_turn(self, state: S) -> bool:
        return self._opponent is None or state.turn is self._side

    def _can_move(self) -> bool:
        return self._is_own_turn(self._shown.state) and not (self._shown.outcome() or self._busy)

    def _can_reply(self) -> bool:
        """Whether the opponent owes a move, as after it failed or was interrupted."""
        is_waiting = self._shown.plies == self._record.plies and not self._busy
        return is_waiting and not (self._is_own_turn(self._shown.state) or self._shown.outcome())

    def _last_own_turn(self) -> int | None:
        """The ply that undo goes back to: the last one shown at which a person moved."""
        earlier = reversed(range(self._shown.plies + self._shown._is_ended))
        return next((ply for ply in earlier if self._is_own_turn(self._shown.state_at(ply))), None)

    def _refresh(self) -> None:
        if self._widget is not None:
            self._widget.view = self._view()

    def _headline(self) -> str:
        """How the game stands, in few enough words for one line above the board."""
        state, outcome = self._shown.state, self._shown.outcome()
        if outcome and outcome.winner is None:
            return "A draw"
        if self._opponent is None:
            if outcome and outcome.winner:
                return f"{state.player_name(outcome.winner)} wins"
            return f"{state.player_name(state.turn)} to move"
        if outcome:
            return "You win!" if outcome.winner is self._side else "The computer wins"
        if self._is_own_turn(state):
            return "Your move"
        return "The computer has not moved" if self._can_reply() else "The computer's move"

    def _view(self) -> dict[str, object]:
        entry = self._entry if self._can_move() else None
        choices = self._choices() if self._was_given_a_tree else []
        return {
            "tags": "\n".join(f"{name}: {value}" for name, value in self._tree.tags.items()),
            "comments": "\n".join(self._comments()),
            "choices": [text for text, _ in choices],
            "svg": to_svg(self._shown, entry=entry, arrows=self._hint, facing=self._side),
            "headline": self._busy or self._headline(),
            "status": self._shown.describe(),
            "busy": bool(self._busy),
            "trouble": self._trouble,
            "opponents": list(map(_label, self._opponents)),
            "opponent": None if self._opponent is None else _label(self._opponent),
            "can_reply": self._can_reply(),
            "note": self._note,
            "ply": self._shown.plies,
            "plies": self._record.plies,
            "can_move": entry is not None,
            "can_undo": bool(self._entry.selected) or self._last_own_turn() is not None,
            "stamp": self._stamp,
        }


def _opponents(given: Strategy) -> list[Strategy]:
    """Who can be chosen: the ten levels, after the given opponent if it is not one of them."""
    levels: list[Strategy] = [level(number) for number in range(1, level("expert").number + 1)]
    return levels if isinstance(given, Level) else [given, *levels]


def _label(opponent: Strategy) -> str:
    if not isinstance(opponent, Level):
        return opponent.name
    names = [f" ({name})" for name in LEVELS if level(name).number == opponent.number]
    return f"Level {opponent.number}{''.join(names)}"


def _explain(error: BaseException) -> str:
    """An error, and the last lines of the user's own code that led to it."""
    others = {"combgames", *sys.stdlib_module_names}
    own = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in others
    ]
    steps = traceback.StackSummary.extract(iter(own[-_SHOWN_FRAMES:]))
    places = [f"In {step.name}, line {step.lineno}:\n    {step.line}" for step in steps]
    return "\n".join([describe_error(error), *places])


@cache
def _widget_class() -> Any:
    require_extra("anywidget", extra="notebook", purpose="NotebookBoard")
    import anywidget
    import traitlets

    class BoardWidget(anywidget.AnyWidget):
        """Shows `view`, and sends the player's actions back as messages."""

        _esm = board_script() + read_asset("widget.js")
        _css = read_asset("widget.css")

        view = traitlets.Any().tag(sync=True)

    return BoardWidget
