"""A game or a review as one web page that needs nothing else."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from string import Template
from typing import Any

from combgames.arena.review_report import Review, ReviewedMove, name_move
from combgames.core.errors import ArgumentError
from combgames.core.game_line import GameLine, GameMove, each_line
from combgames.core.game_tree import GameNode, GameTree, Path, as_tree
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import show
from combgames.frontend.pictures import choice_picture, read_asset, to_svg

MAX_PLIES = 2000  # with those of the variations
MAX_CHARACTERS = 50_000_000  # of its pictures
_CHART_WIDTH = 340  # It fits a phone, and is scaled up beside a board.


def to_html(
    game: Record[Any] | GameTree[Any] | Review[Any],
    *,
    title: str | None = None,
    facing: Player | None = None,
) -> str:
    """One self-contained page that steps through a game, with its tags, notes and variations.

    A review adds its chart and verdicts, and draws each fault beside the better move. The text is
    ASCII, so it can be saved in any encoding.

    Args:
        game: A record or a tree of up to 2,000 plies in all, or its review. The page may take
            up to 50 MB.
        title: The page's heading. By default, the players' names, or else the game's.
        facing: Put this player at the bottom, if the board has sides.
    """
    review = game if isinstance(game, Review) else None
    tree = game._own_tree if isinstance(game, Review) else as_tree(game)
    start, moves = tree.node(), tree.main_line.moves
    if not isinstance(title, str | None):
        raise ArgumentError(f"title must be text, not {show(title)}")
    plies = sum(len(line.moves) for line, _ in each_line(tree.main_line))
    if plies > MAX_PLIES:
        raise ArgumentError(f"the game has {plies:,} plies, and the limit is {MAX_PLIES:,}")
    pictures = plies + 1 + (len(review._faults()) if review else 0)
    if pictures * max(len(to_svg(each)) for each in (start.state, tree.record)) > MAX_CHARACTERS:
        raise ArgumentError(f"the page's pictures would take over {MAX_CHARACTERS:,} characters")
    given = review.game if review else game
    in_pairs = isinstance(given, GameTree) or seam(start.state).numbers_pairs
    parts = _Parts(tree, review, facing, in_pairs)
    buttons = "".join([parts.button(start), *parts.line(tree.main_line, ())])
    page = Template(read_asset("page.html")).substitute(
        title=escape(_title(tree) if title is None else title),
        result=escape(f"{tree.describe()}."),
        verdicts=escape(" ".join(review._verdicts())) if review else "",
        tags="".join(f"<dt>{escape(n)}</dt><dd>{escape(v)}</dd>\n" for n, v in tree.tags.items()),
        boards="".join(parts.boards),
        notes="".join(parts.notes),
        moves=buttons,
        plies=len(moves),
        chart=review.to_svg(at=0, width=_CHART_WIDTH) if review else "",
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _title(tree: GameTree[Any]) -> str:
    state = tree.record.start
    sides = [state.player_name(player) for player in Player]
    names = [f"{tree.tags[side]} ({side})" for side in sides if tree.tags.get(side, "?") != "?"]
    return " v ".join(names) if len(names) == 2 else _name_of_game(state)


def _name_of_game(state: State[Any]) -> str:
    """What the picture of one of our games first calls it, or else its class's name in words."""
    is_reversed = seam(state).is_misere()
    if is_reversed:
        state = getattr(state, "game", state)  # It may be wrapped round another.
    name = re.sub("(?<=[a-z])(?=[A-Z0-9])|_", " ", type(state).__name__)
    if type(state).__module__.startswith("combgames."):
        opening = re.match(r"[A-Z][\w' -]*?(?=[,.]| [(\d])", state.picture().description)
        name = opening[0] if opening else name
    return f"{name} in reverse" if is_reversed else name


class _Parts:
    """Makes a board, a note and a button for each position, in the order of the list of moves."""

    def __init__(
        self, tree: GameTree[Any], review: Review[Any] | None, facing: Player | None, in_pairs: bool
    ) -> None:
        self.boards: list[str] = []
        self.notes: list[str] = []
        self._tree, self._facing, self._in_pairs = tree, facing, in_pairs
        self._indices: dict[Path, int] = {}
        reviewed = review.moves if review else ()
        # A review is of the moves since the last set-up.
        self._unreviewed = len(tree.main_line.moves) - len(reviewed)
        self._judged: dict[Path, ReviewedMove[Any]] = {
            (self._unreviewed + move.ply,): move for move in reviewed
        }
        self._turning_point = review.turning_point if review else None

    def line(self, line: GameLine[Any], path: Path) -> Iterator[str]:
        """A line's moves, each followed by its variations. `path` leads up to the line."""
        holders: list[GameLine[Any] | GameMove[Any]] = [line, *line.moves]
        for steps, held in enumerate(holders):
            if isinstance(held, GameMove) and held.state is not None:
                yield self.button(GameNode(self._tree, (*path, steps)))
            elif isinstance(held, GameMove) or path:  # It has no position of its own to show.
                text = [held.text + held.mark] if isinstance(held, GameMove) else []
                yield from (_element("span", each, "comment") for each in text + held._in_words())
            for which, variation in enumerate(held.variations):
                inner = "".join(self.line(variation, (*path, steps, which)))
                yield f'<div class="variation">{inner}</div>\n'
        if line.error:
            yield _element("span", f"This cannot be played: {line.error.cause}.", "comment")

    def button(self, node: GameNode[Any]) -> str:
        """The button for a position, whose board and note are added to the others."""
        record, judged = node._with_result(), self._judged.get(node.path)
        label, played = self._names(node)
        status = self._tree.describe() if record is self._tree.record else record.describe()
        own = (node.move or node.line)._in_words()
        board = to_svg(record, facing=self._facing)
        is_fault = judged is not None and bool(judged.mark)
        # A fault is drawn before it is made, so the turn that follows it would mislead.
        status = "" if is_fault and not record.outcome() else f"{status}."
        note = _element("p", played + status, "status")
        note += "".join(_element("p", comment, "comment") for comment in own)
        kinds = ["noted"] if own else []
        if judged:
            note += _element("p", _judgement(judged, judged is self._turning_point))
        if judged and judged.judgement != "best":
            note += _element("p", _better_line(judged))
        if judged and is_fault and node.parent:
            choice = choice_picture(node.parent.record, judged.move, judged.best, self._facing)
            board = f"<figure>{choice.to_svg()}</figure>{board}"
            label += f" ({judged.judgement})"
            kinds += [judged.judgement, *["turn"] * (judged is self._turning_point)]
        self._indices[node.path] = len(self.boards)
        self.boards.append(f"<div>{board}</div>\n")
        self.notes.append(f"<div>{note}</div>\n")
        places = f'data-back="{self._indices[(node.parent or node).path]}"'
        if node.is_main:
            places += f' data-ply="{node.path[0]}" data-plot="{node.path[0] - self._unreviewed}"'
        return f'<button class="{" ".join(kinds)}" {places}>{escape(label)}</button>\n'

    def _names(self, node: GameNode[Any]) -> tuple[str, str]:
        """What leads to a position: for its button, and as a sentence."""
        move = node.move
        if move is None or move.move is None:
            return "Start" if move is None else "Set-up", ""
        before = node.line._point(node.path[-1] - 1).state
        player, text = before.player_name(move.player), name_move(before, move.move)
        label = f"{move._numbered()} " if self._in_pairs else f"{node.path[0]}. {player}: "
        return label + text + move.mark, f"{player} played {text}. "


def _element(tag: str, text: str, kind: str = "") -> str:
    return f'<{tag} class="{kind}">{escape(text)}</{tag}>'


def _judgement(judged: ReviewedMove[Any], is_turning_point: bool) -> str:
    basis = "exact" if judged.exact else "an estimate"
    turn = ", and the turning point" if is_turning_point else ""
    return f"{judged.judgement.capitalize()} ({basis}){turn}. {judged.comment}"


def _better_line(judged: ReviewedMove[Any]) -> str:
    past = Record(judged.state, judged.line)._past()
    return f"The best line: {'; '.join(name_move(state, move) for state, move in past)}."
