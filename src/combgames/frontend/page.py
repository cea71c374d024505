"""A game or a review as one web page that needs nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from string import Template
from typing import Any

from combgames.arena.review_report import Review, ReviewedMove
from combgames.core.errors import ArgumentError
from combgames.core.game_line import GameLine, GameMove, each_line
from combgames.core.game_tree import GameNode, GameTree, Path, as_tree
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.text import show
from combgames.frontend.pictures import read_asset, to_svg

MAX_PLIES = 2000  # with those of the variations
MAX_CHARACTERS = 50_000_000  # of its pictures


def to_html(
    game: Record[Any] | GameTree[Any] | Review[Any],
    *,
    title: str | None = None,
    facing: Player | None = None,
) -> str:
    """One self-contained page that steps through a game, with its tags, notes and variations.

    The text is ASCII, so it can be saved in any encoding.

    Args:
        game: A record or a tree of up to 2,000 plies in all, or its review.
        title: The page's heading. By default, the players' names, or else that of the game's class.
        facing: Put this player at the bottom, if the board has sides.
    """
    review = game._numbered_as_tree() if isinstance(game, Review) else None
    tree = review._own_tree if review else as_tree(game)
    start, moves = tree.node(), tree.main_line.moves
    if not isinstance(title, str | None):
        raise ArgumentError(f"title must be text, not {show(title)}")
    plies = sum(len(line.moves) for line, _ in each_line(tree.main_line))
    if plies > MAX_PLIES:
        raise ArgumentError(f"the game has {plies:,} plies, and the limit is {MAX_PLIES:,}")
    if (plies + 1) * max(len(to_svg(each)) for each in (start.state, tree.record)) > MAX_CHARACTERS:
        raise ArgumentError(f"the page's pictures would take over {MAX_CHARACTERS:,} characters")
    # A review is of the moves since the last set-up.
    judged = (
        {(len(moves) - back,): move for back, move in enumerate(review.moves[::-1])}
        if review
        else {}
    )
    parts = _Parts(tree, judged, facing)
    buttons = "".join([parts.button(start), *parts.line(tree.main_line, ())])
    page = Template(read_asset("page.html")).substitute(
        title=escape(_title(tree) if title is None else title),
        result=escape(" ".join([f"{tree.describe()}.", *(review._verdicts() if review else ())])),
        tags="".join(f"<dt>{escape(n)}</dt><dd>{escape(v)}</dd>\n" for n, v in tree.tags.items()),
        boards="".join(parts.boards),
        notes="".join(parts.notes),
        moves=buttons,
        plies=len(moves),
        chart=review.to_svg() if review else "",
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _title(tree: GameTree[Any]) -> str:
    state = tree.record.start
    sides = [state.player_name(player) for player in Player]
    names = [f"{tree.tags[side]} ({side})" for side in sides if tree.tags.get(side, "?") != "?"]
    return " v ".join(names) if len(names) == 2 else type(state).__name__


class _Parts:
    """Makes a board, a note and a button for each position, in the order of the list of moves."""

    def __init__(
        self, tree: GameTree[Any], judged: dict[Any, ReviewedMove[Any]], facing: Player | None
    ) -> None:
        self.boards: list[str] = []
        self.notes: list[str] = []
        self._tree, self._judged, self._facing = tree, judged, facing
        self._indices: dict[Path, int] = {}

    def line(self, line: GameLine[Any], path: Path) -> Iterator[str]:
        """A line's moves, each followed by its variations. `path` leads up to the line."""
        holders: list[GameLine[Any] | GameMove[Any]] = [line, *line.moves]
        for steps, held in enumerate(holders):
            if isinstance(held, GameMove) and held.state is not None:
                yield self.button(GameNode(self._tree, (*path, steps)))
            elif isinstance(held, GameMove) or path:  # It has no position of its own to show.
                text = [held.text + held.mark] if isinstance(held, GameMove) else []
                yield from (_comment(each, "span") for each in [*text, *held._in_words()])
            for which, variation in enumerate(held.variations):
                inner = "".join(self.line(variation, (*path, steps, which)))
                yield f'<div class="variation">{inner}</div>\n'
        if line.error:
            yield _comment(f"This cannot be played: {line.error.cause}.", "span")

    def button(self, node: GameNode[Any]) -> str:
        record, move, judged = node._with_result(), node.move, self._judged.get(node.path)
        label = "Start" if move is None else "Set-up"
        status = self._tree.describe() if record is self._tree.record else record.describe()
        if move and move.move is not None:
            before = node.line._point(node.path[-1] - 1).state
            text = before.format_move(move.move)
            label = f"{move._numbered()} {text}{move.mark or (judged.mark if judged else '')}"
            status = f"{before.player_name(move.player)} played {text}. {status}"
        own = (move or node.line)._in_words()
        paragraphs = [
            f"<p>{escape(status)}.</p>",
            *(_comment(note, "p") for note in own),
            *(f"<p>{escape(line)}</p>" for line in _judgement(judged)),
        ]
        self._indices[node.path] = len(self.boards)
        self.boards.append(f"<div>{to_svg(record, facing=self._facing)}</div>\n")
        self.notes.append(f"<div>{''.join(paragraphs)}</div>\n")
        kind = f"{judged.judgement if judged else ''} {'noted' if own else ''}".strip()
        places = f'data-back="{self._indices[(node.parent or node).path]}"'
        places += f' data-ply="{node.path[0]}"' if node.is_main else ""
        return f'<button class="{kind}" {places}>{escape(label)}</button>\n'


def _comment(text: str, element: str) -> str:
    return f'<{element} class="comment">{escape(text)}</{element}>'


def _judgement(judged: ReviewedMove[Any] | None) -> Iterator[str]:
    if judged:
        basis = "exact" if judged.exact else "an estimate"
        yield f"{judged.judgement.capitalize()} ({basis}). {judged.comment}"
    if judged and judged.judgement != "best":
        moves = Record(judged.state, judged.line)._texts()
        yield f"The best line: {', '.join(moves)}."
