"""A board to play on in a notebook."""

from __future__ import annotations

import random
from functools import cache
from itertools import takewhile
from typing import Any, Generic, TypeVar

from combgames.arena.play import Forfeit, forfeited, prepare
from combgames.core.arguments import require_player, require_seed
from combgames.core.errors import ArgumentError, GameError, require_extra
from combgames.core.game_tree import GameNode, GameTree, Path, as_tree
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import StrategyLike
from combgames.frontend.entry import MoveEntry, describe_move
from combgames.frontend.pictures import board_script, read_asset, to_svg
from combgames.search.as_strategy import as_strategy

S = TypeVar("S", bound=State[Any])

MAX_REPLIES = 1000  # in a row: a game may never give the turn back


class NotebookBoard(Generic[S]):
    """A board to click on in Jupyter, with undo, hints and a slider through the record.

    Showing it needs the `notebook` extra. The slider only looks back, until a move is made from
    an earlier position: that replaces the moves after it in `record`. `tree` keeps both lines.

    Args:
        start: A state, or a record to go on with, or a `GameTree`, whose notes are shown and
            whose variations can be followed.
        opponent: A strategy, or a level's name such as "easy". With None, two people play.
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
        self._adviser = as_strategy(hints)
        self._side = require_player("side", side, ArgumentError)
        self._rng = random.Random(require_seed(seed))
        self._widget: Any = None
        self._stamp = 0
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
        self._let_opponent_move()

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
        self._let_opponent_move()

    @property
    def widget(self) -> Any:
        """The board as an ipywidgets widget, to put in a layout such as `HBox`.

        Raises:
            MissingExtraError: The `notebook` extra is not installed.
        """
        if self._widget is None:
            self._widget = _widget_class()(view=self._view())
            self._widget.on_msg(lambda _widget, message, _buffers: self._receive(message))
        return self._widget

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = self.widget._repr_mimebundle_(**options)
        # Where widgets cannot run, as on a repository's page, the picture stands in.
        still = {"image/svg+xml": to_svg(self._shown, caption=True), "text/plain": repr(self)}
        return data | still, metadata

    def __repr__(self) -> str:
        return f"<NotebookBoard at ply {self.record.plies}: {self.record.describe()}>"

    def _receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the browser."""
        action, value = message["action"], message.get("value")
        try:
            if action == "seek":
                self._look_at(min(max(int(value or 0), 0), self._record.plies))
            elif action == "undo" and self._entry.selected:
                self._look_at(self._shown.plies)
            elif action == "undo" and (ply := self._last_own_turn()) is not None:
                self._go_to(self._record._at(ply))
            elif action == "follow" and message["stamp"] == self._stamp:
                self._follow(self._choices()[int(value or 0)][1])
            # A click on a position that has since gone must not move in the new one.
            elif message["stamp"] == self._stamp and self._can_move():
                if action == "pick":
                    self._pick(str(value))
                elif action == "hint":
                    self._give_hint()
        except Exception as error:  # A notebook hides the errors of callbacks.
            kind = "" if isinstance(error, GameError) else f"{type(error).__name__}: "
            self._note = f"{kind}{error}"
            self._refresh()

    def _pick(self, target: str) -> None:
        refusal = self._entry.why_not(target)
        self._entry = self._entry.pick(target)
        self._note = f"No: {refusal}." if refusal else self._entry.prompt
        if self._entry.selected and not self._entry.targets():
            self._play(self._shown, self._entry.move)
            self._let_opponent_move()
        else:
            self._refresh()

    def _give_hint(self) -> None:
        state = self._shown.state
        prepare(self._adviser, self._shown)
        # Its own generator, so that asking does not change the opponent's play.
        decision = self._adviser.decide(state, random.Random(self._shown.plies))
        self._hint = [seam(state).legal(decision.move)]
        self._note = f"Hint: {describe_move(state, decision.move)}. {decision.reason}"
        self._refresh()

    def _let_opponent_move(self) -> None:
        for _ in range(MAX_REPLIES):
            state = self._record.state
            if self._opponent is None or self._is_own_turn(state) or self._record.outcome():
                return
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
                text = node.state.format_move(child.move.move)
                choices.append((f"{child.move._numbered()} {text}{child.move.mark}", child))
        ahead = self._paths[self._shown.plies + 1 : self._record.plies + 1][:1]
        return choices if [child.path for _, child in choices] != ahead else []

    def _comments(self) -> list[str]:
        """The last move if it has a mark, and what is noted there."""
        node = self._node()
        move = node.move
        opening = node.line._in_words() if node.path[-1] == 1 and not node.is_main else []
        marked = [f"{move._numbered()} {move.text}{move.mark}"] if move and move.mark else []
        return [*opening, *marked, *(move or node.line)._in_words()]

    def _go_to(self, record: Record[S], note: str = "") -> None:
        self._record = record
        self._look_at(record.plies, note)

    def _look_at(self, ply: int, note: str = "") -> None:
        self._shown = self._record if ply == self._record.plies else self._record._at(ply)
        self._entry = MoveEntry(self._shown.state)
        self._hint = []
        self._note = note
        self._stamp += 1
        self._refresh()

    def _is_own_turn(self, state: S) -> bool:
        return self._opponent is None or state.turn is self._side

    def _can_move(self) -> bool:
        return self._is_own_turn(self._shown.state) and self._shown.outcome() is None

    def _last_own_turn(self) -> int | None:
        """The ply that undo goes back to: the last one shown at which a person moved."""
        earlier = reversed(range(self._shown.plies + self._shown._is_ended))
        return next((ply for ply in earlier if self._is_own_turn(self._shown.state_at(ply))), None)

    def _refresh(self) -> None:
        if self._widget is not None:
            self._widget.view = self._view()

    def _view(self) -> dict[str, object]:
        entry = self._entry if self._can_move() else None
        choices = self._choices() if self._was_given_a_tree else []
        return {
            "tags": "\n".join(f"{name}: {value}" for name, value in self._tree.tags.items()),
            "comments": "\n".join(self._comments()),
            "choices": [text for text, _ in choices],
            "svg": to_svg(self._shown, entry=entry, arrows=self._hint, facing=self._side),
            "status": self._shown.describe(),
            "note": self._note,
            "ply": self._shown.plies,
            "plies": self._record.plies,
            "can_move": entry is not None,
            "can_undo": bool(self._entry.selected) or self._last_own_turn() is not None,
            "stamp": self._stamp,
        }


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
