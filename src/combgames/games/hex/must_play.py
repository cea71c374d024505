"""What can be proven of a position with no search: a win, or else the moves that may avoid a loss.

If the opponent has ways to join his sides, the mover must play on a cell that all of them need.
Those cells are the must-play region, and when it is empty the game is lost.

A connection also says how long the game can last. Its owner answers each stone in its carrier, and
treats one elsewhere as if it were there. So it takes no more plies than it has cells, and one more
for each cell that he has captured.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.cursor import NEVER
from combgames.core.words import append, i64, vec
from combgames.games.hex.connections import MOST_CELLS, Connections
from combgames.games.hex.evaluation import Survey
from combgames.games.hex.inferior import Filling
from combgames.games.hex.kernel import EMPTY, Board

_SPOTS: Final = 1 << 10  # more than any board has


@final
class Outlook:
    """What is proven of a position, for the player to move."""

    def __init__(self, spots: vec[i64], win_plies: i64, loss_plies: i64) -> None:
        self.spots = spots  # the moves that are worth trying
        self.win_plies: i64 = win_plies  # within which the first of them wins, or else NEVER
        self.loss_plies: i64 = loss_plies  # If they all lose, so does any other, within this many.


@final
class Foresight:
    """Looks at one board after another. The more connections it keeps, the more it proves."""

    def __init__(self, survey: Survey, most_kept: i64) -> None:
        self.survey = survey
        self.connections = Connections(survey.rules, most_kept)
        self.steps: i64 = 0  # a measure of the work for the last outlook

    def outlook(self, board: Board, own_plies: i64, other_plies: i64, fills: bool) -> Outlook:
        """Look for connections that win for the mover, and for the other, in so many plies.

        With `fills` it proves more, but may leave out the quickest win or the slowest loss.
        There must be no swap to come, and `own_plies` must be 1 or more.
        """
        filling, found, mover = Filling(board), self.connections, board.mover
        if fills:
            filling.fill()
        self.steps = 0
        free = board.rules.area - board.filled
        if self._connects(board, filling, mover, own_plies):
            captured = filling.captured_by(mover)
            key = found.key or captured[0]
            return Outlook(vec[i64]([key]), min(found.longest + len(captured), free), 0)

        spots = vec[i64]()
        loss_plies: i64 = 0
        if other_plies and self._connects(board, filling, 1 - mover, other_plies - 1):
            loss_plies = min(1 + found.longest + len(filling.captured_by(1 - mover)), free)
            for index in range(len(found.cells)):
                if found.must_play >> index & 1:
                    spots = append(spots, found.cells[index])
            if not len(spots):
                return Outlook(spots, NEVER, loss_plies)
        else:
            spots = _empty_spots(filling)
        if fills:
            return Outlook(self._undominated(board, filling, spots), NEVER, free)
        alive = vec[i64]()
        for spot in spots:
            if not filling.is_dead(spot):
                alive = append(alive, spot)
        return Outlook(alive, NEVER, loss_plies)

    def quickest(self, board: Board, win: Outlook) -> Outlook:
        """The shortest win in sight. The first to be found may waste moves."""
        plies = win.win_plies
        while plies and (other := self.outlook(board, plies, 0, False)).win_plies != NEVER:
            win, plies = other, other.win_plies - 1
        return win

    def _connects(self, board: Board, filling: Filling, player: i64, plies: i64) -> bool:
        cells = _empty_spots(filling)
        if len(cells) > MOST_CELLS:  # He can do without the cells that he uses least.
            cells = _most_first(cells, self.survey.uses(board, player))[:MOST_CELLS]
        self.connections.search(filling.marks, player, cells, plies, player == board.mover)
        self.steps += self.connections.steps
        return self.connections.is_found

    def _undominated(self, board: Board, filling: Filling, spots: vec[i64]) -> vec[i64]:
        """Of these moves, best guess first, those that no earlier one is sure to be as good as."""
        if len(spots) > 1:
            spots = _most_first(spots, self.survey.promises(board))
        kept, is_dominated = vec[i64](), bytearray(len(board.marks))
        for spot in spots:
            if not is_dominated[spot] and not filling.is_vulnerable(spot, board.mover):
                kept = append(kept, spot)
                for settled in filling.settled_by(spot, board.mover):
                    is_dominated[settled] = 1
        return kept


def _empty_spots(filling: Filling) -> vec[i64]:
    spots = vec[i64]()
    for spot in filling.rules.spots:
        if filling.marks[spot] == EMPTY:
            spots = append(spots, spot)
    return spots


def _most_first(spots: vec[i64], merits: vec[i64]) -> vec[i64]:
    ranks: list[int] = [spot - merits[spot] * _SPOTS for spot in spots]
    ranks.sort()
    return vec[i64]([rank % _SPOTS for rank in ranks])
