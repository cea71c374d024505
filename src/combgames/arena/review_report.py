"""What `review` returns, and how it is told and drawn."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import attrs

from combgames.arena.review_chart import LEAST_WIDTH, Plotted, draw_chart
from combgames.arena.tables import html_table, text_table
from combgames.core.arguments import require_whole
from combgames.core.game_line import GameLine, GameMove
from combgames.core.game_tree import GameTree, as_tree
from combgames.core.player import Outcome, Player
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.text import counted, listed
from combgames.drawing import Picture
from combgames.drawing.layout import shortened

M = TypeVar("M")
S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)
Judgement: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

FORCED = "It is the only legal move."

# The least loss for each judgement, as a share of the points.
_FAULTS: dict[Judgement, float] = {"blunder": 0.3, "mistake": 0.2, "inaccuracy": 0.1}
_IN_THE_GAME = 0.4  # the score of a player who is not yet losing
_HOPELESS = 0.02

_MARKS: dict[Judgement, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


def points(player: Player, winner: Player | None) -> float:
    return 0.5 if winner is None else float(winner is player)


def name_move(state: State[M], move: M) -> str:
    """A move for a sentence: in its notation, or in words if that is bare numbers such as "3"."""
    text = state.format_move(move)
    return seam(state).in_words(move) if re.fullmatch(r"[\d :]+", text) else text


def judgement_of(loss: float) -> Judgement:
    return next((name for name, least in _FAULTS.items() if loss >= least), "good")


@attrs.frozen
class ReviewedMove(Generic[S_co]):
    """One move of a `Review`. A score is the mover's expected share of the points, from 0 to 1.

    Attributes:
        ply: Its place in the game, from 1.
        state: The position before it.
        move: The move played.
        line: The best move, and the play that is expected after it.
        score: What the move played is worth: 1 for a sure win, and a half for a draw.
        best_score: What the best move is worth.
        judgement: "best", "good", "inaccuracy", "mistake" or "blunder".
        exact: Whether the scores are proven, and in a game with a score the margins too.
            Otherwise the judgement is a search's estimate.
        comment: The judgement explained, for a learner.
        margin: The winner's lead with best play after the move, where that is known.
        number: Its number as the game writes it, such as "2." or "2..." for the reply.
    """

    ply: int
    state: S_co = attrs.field(repr=False)
    move: Any
    line: tuple[Any, ...] = attrs.field(repr=False)
    score: float
    best_score: float
    judgement: Judgement
    exact: bool
    comment: str
    margin: int | None = attrs.field(default=None, repr=False)
    number: str = attrs.field(repr=False)

    @number.default
    def _by_ply(self) -> str:
        return f"{self.ply}."

    @property
    def player(self) -> Player:
        """Who made the move."""
        return self.state.turn

    @property
    def best(self: ReviewedMove[State[M]]) -> M:
        """The best move. It is `move` itself when no other is better."""
        best: M = self.line[0]
        return best

    @property
    def loss(self) -> float:
        """`best_score` less `score`: a half for a win that becomes a draw."""
        return self.best_score - self.score

    @property
    def mark(self) -> str:
        """`?!` for an inaccuracy, `?` for a mistake, `??` for a blunder, and otherwise empty."""
        return _MARKS.get(self.judgement, "")

    def __str__(self) -> str:
        return f"{_heading(self)} {self.comment}"


@attrs.frozen(repr=False)
class Review(Generic[S_co]):
    """A game with each move judged. It prints as a table, and in a notebook draws the score.

    Attributes:
        game: The `Record` or `GameTree` that was given.
        record: Its moves.
        moves: A `ReviewedMove` for each.
    """

    game: Record[S_co] | GameTree[S_co]
    record: Record[S_co]
    moves: tuple[ReviewedMove[S_co], ...]

    @property
    def scores(self) -> tuple[float, ...]:
        """The first player's expected share of the points at the start, and after each move.

        It is empty for a game with no moves.
        """
        return scores_of(self.moves, Player.FIRST)

    @property
    def turning_point(self) -> ReviewedMove[S_co] | None:
        """The move that lost the game: the loser's worst since last standing about level.

        It is None if nobody lost, if the game was lost from the start, or if the loser resigned or
        ran out of time while not losing. Unless it is `exact`, it is an estimate.
        """
        return turning_point(self._own_tree.outcome(), self.moves)

    @property
    def accuracy(self) -> Mapping[Player, float | None]:
        """How well each side played, from 0 to 1, or None for one that had nothing to decide.

        A move that loses nothing counts 1, a blunder counts 0, and the rest lie evenly between.
        Forced moves, and those in a hopeless position, are left out of the mean.
        """
        return {player: _accuracy(self.moves, player) for player in Player}

    @cached_property
    def tree(self) -> GameTree[S_co]:
        """The game with a mark, a comment and the better line on each fault.

        The player's own notes are kept, and those of an earlier review are replaced.
        """
        tree, turn = self._own_tree, self.turning_point
        for move in self._faults():
            comment = move.comment
            if move is turn:
                comment += f" It is {_likely(move)}the turning point."
            better = Record(move.state, move.line)
            tree = _with_note(tree, len(self.moves) - move.ply, comment, move.mark, better)
        return tree

    @cached_property
    def _own_tree(self) -> GameTree[S_co]:
        return _without_notes(as_tree(self.game))

    def _numbered_as_tree(self) -> Review[S_co]:
        written = self._own_tree.main_line.moves[::-1]  # The record starts at the last set-up.
        last = len(self.moves)
        moves = (attrs.evolve(m, number=written[last - m.ply]._numbered()) for m in self.moves)
        return attrs.evolve(self, moves=tuple(moves))

    def picture(self, *, at: int | None = None, width: int = 720) -> Picture:
        """A chart of `scores`, with the faults marked.

        Args:
            at: Mark the position after so many plies. Every position is then a live target, whose
                id is its ply.
            width: In pixels, from 300. The text keeps its size, so 360 suits a phone.
        """
        plies, width = self.record.plies, require_whole("width", width, LEAST_WIDTH, 10_000)
        name = self.record.start.player_name(Player.FIRST)
        chart = draw_chart(
            f"{shortened(name, width // 36)}'s chances",
            self.scores,
            [
                Plotted(int(move.number.strip(".")), move.judgement, move.exact)
                for move in self.moves
            ],
            plies,
            None if at is None else require_whole("at", at, 0, plies),
            width,
        )
        description = " ".join([f"{name}'s chances over the game.", *self._summary()])
        return attrs.evolve(chart, description=description)

    def to_svg(self, *, at: int | None = None, width: int = 720) -> str:
        """The chart as an `<svg>` element, with the options of `picture`."""
        return self.picture(at=at, width=width).to_svg()

    def _faults(self) -> list[ReviewedMove[S_co]]:
        return [move for move in self.moves if move.mark]

    def _summary(self) -> Iterator[str]:
        for player in Player:
            counts = Counter(move.judgement for move in self.moves if move.player is player)
            faults = [counted(counts[fault], fault) for fault in _MARKS if counts[fault]]
            yield f"{self.record.start.player_name(player)}: {listed(faults) or 'no faults'}."

    def _notes(self) -> list[str]:
        return [*map(str, self._faults()), *self._verdicts(), f"{self._own_tree.describe()}."]

    def _verdicts(self) -> list[str]:
        return [*self._summary(), *self._conclusions()]

    def _conclusions(self) -> Iterator[str]:
        """The accuracy of each side, and the cause of a loss."""
        name_of = self.record.start.player_name
        figures = [f"{name_of(p)} {x:.0%}" for p, x in self.accuracy.items() if x is not None]
        is_exact = all(move.exact for move in self.moves)
        if figures:
            yield f"{'Accuracy' if is_exact else 'Estimated accuracy'}: {', '.join(figures)}."
        if (loser := _loser(self._own_tree.outcome())) is None or not self.moves:
            return
        if (turn := self.turning_point) is not None:
            yield f"The {'' if turn.exact else 'likely '}turning point is {_heading(turn)}"
        elif scores_of(self.moves, loser)[-1] >= _IN_THE_GAME:
            yield f"{name_of(loser)} was {_likely(self.moves[-1])}not losing when the game ended."
        else:
            yield f"{name_of(loser)} was {_likely(self.moves[0])}lost from the start."

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        return f"<div>{self.to_svg()}</div>{html_table(_rows(self._faults()), self._notes())}"

    def __str__(self) -> str:
        return text_table(_rows(self.moves), ["", *self._notes()])

    def __repr__(self) -> str:
        return f"<Review of {counted(len(self.moves), 'move')}. {' '.join(self._summary())}>"


def scores_of(moves: Sequence[ReviewedMove[Any]], player: Player) -> tuple[float, ...]:
    """A player's expected share of the points at the start, and after each move."""
    scores = [(move.player, move.best_score) for move in moves[:1]]
    scores += [(move.player, move.score) for move in moves]
    return tuple(score if mover is player else 1 - score for mover, score in scores)


def turning_point(
    outcome: Outcome | None, moves: Sequence[ReviewedMove[S]]
) -> ReviewedMove[S] | None:
    if (loser := _loser(outcome)) is None or not moves:
        return None
    scores = scores_of(moves, loser)
    if max(scores) < _HOPELESS:
        return None
    level = min(max(scores), _IN_THE_GAME)
    last_level = max(ply for ply, score in enumerate(scores) if score >= level)
    since = [move for move in moves[last_level:] if move.player is loser and move.loss]
    return max(since, key=lambda move: move.loss, default=None)


def _loser(outcome: Outcome | None) -> Player | None:
    return outcome.winner.other if outcome and outcome.winner else None


def _accuracy(moves: Sequence[ReviewedMove[Any]], player: Player) -> float | None:
    marks = [
        0.0 if move.judgement == "blunder" else 1 - move.loss / _FAULTS["blunder"]
        for move in moves
        if move.player is player and move.best_score >= _HOPELESS and move.comment != FORCED
    ]
    return fmean(marks) if marks else None


def _likely(move: ReviewedMove[Any]) -> str:
    return "" if move.exact else "probably "


def _heading(move: ReviewedMove[Any], text: str = "") -> str:
    text = text or name_move(move.state, move.move)
    return f"{move.number} {move.state.player_name(move.player)}: {text}{move.mark}"


def _rows(moves: Iterable[ReviewedMove[Any]]) -> list[list[str]]:
    return [["Move", "Judgement", "Better", "Score", "Loss", "Basis"]] + [
        [
            _heading(move, move.state.format_move(move.move)),
            move.judgement,
            "" if move.judgement == "best" else move.state.format_move(move.best),
            f"{move.score:.0%}{_lead(move)}",
            f"{move.loss:.0%}" if move.loss else "",
            "exact" if move.exact else "estimate",
        ]
        for move in moves
    ]


def _lead(move: ReviewedMove[Any]) -> str:
    return f" ({move.margin if move.score else -move.margin:+,})" if move.margin else ""


# A review's notes on its game. A file keeps only comments, marks and variations, so each of ours
# says in words that it is ours, and the next review can tell them from the player's.


# The mark is named only if the review put it on the move.
_OURS = re.compile(r"Review(?: \((?P<mark>[?!]+)\))?: ")
_MARK_NAGS = range(1, 7)


def _with_note(
    tree: GameTree[S], back: int, comment: str, mark: str, better: Record[S]
) -> GameTree[S]:
    """A game with a note on the move that lies `back` from its last. A player's own mark stays."""
    moves = [move for move in tree.main_line.moves if move.move is not None]
    ply, own = len(moves) - back, moves[-1 - back]
    if own.mark or any(nag in _MARK_NAGS for nag in own.nags):
        mark = ""
    line = GameLine.from_record(better).annotate(0, _label(better.plies))
    comment = f"Review ({mark}): {comment}" if mark else f"Review: {comment}"
    return tree.annotate(ply, comment, mark=mark or None, variation=line)


def _without_notes(tree: GameTree[S]) -> GameTree[S]:
    """A game as its player annotated it, with nothing of an earlier review."""
    moves = map(_players_own, tree.main_line.moves)
    return attrs.evolve(tree, moves=attrs.evolve(tree.main_line, moves=moves))


def _label(plies: int) -> str:
    return f"Review: the best line, in {counted(plies, 'move')}."


def _players_own(move: GameMove[S]) -> GameMove[S]:
    mark, notes = move.mark, []
    for note in move.notes:
        if isinstance(note, str) and (ours := _OURS.match(note)):
            mark = "" if mark == ours["mark"] else mark
        elif not (isinstance(note, GameLine) and _is_untouched(note)):
            notes.append(note)
    return attrs.evolve(move, mark=mark, notes=tuple(notes))


def _is_untouched(line: GameLine[Any]) -> bool:
    """Whether a variation is a review's, and the player has added nothing to it."""
    is_ours = line.notes == (_label(len(line.moves)),)
    return is_ours and not any(move.notes or move.mark for move in line.moves)
