"""The way most people play tic-tac-toe."""

import random

import attrs

from combgames.core.strategy import Decision, Strategy, begin, random_move
from combgames.games.tictactoe.game import Cell, TicTacToe
from combgames.games.tictactoe.kernel import EMPTY

# On 3x3, the answer to each reply to an opening in the centre.
_SECOND_MOVES = {
    # After an edge, a far corner: O's block makes a threat, and blocking that one makes a fork.
    "1 2": "3 1",
    "2 3": "1 1",
    "3 2": "1 3",
    "2 1": "3 3",
    # After a corner, the opposite corner.
    "1 1": "3 3",
    "1 3": "3 1",
    "3 3": "1 1",
    "3 1": "1 3",
}


@attrs.frozen
class LineThreat(Strategy):
    """Plays `TicTacToe`: complete a line, else block one, else take the centre, else any cell.

    On 3x3 its second move after opening in the centre comes from a table. So as first player it
    never loses, and it always wins if the reply was an edge. As second player it can be forked.
    """

    def decide(self, state: TicTacToe, rng: random.Random | None = None) -> Decision[Cell]:
        rng = begin(self, state, rng, TicTacToe)
        board = state._position
        me, opponent = state.turn, state.turn.other
        for player, reason in [
            (me, "It completes a line, and wins."),
            (opponent, f"It blocks the line that {state.player_name(opponent)} would complete."),
        ]:
            for spot in board.spots_of(EMPTY):
                if board.completes_line(spot, player.value):
                    return Decision(state._cell(spot), reason)
        centre = board.rules.centre()
        if board.marks[centre] == EMPTY:
            return Decision(state._cell(centre), "No line is threatened, and the centre is free.")
        if board.rules.shape() == (3, 3, 3) and board.filled == 2 and board.marks[centre] == 0:
            reply = str(state._cell(board.spots_of(1)[0]))
            return Decision(
                state.parse_move(_SECOND_MOVES[reply]),
                f"It is the prepared answer to {reply} after an opening in the centre.",
            )
        return Decision(random_move(state, rng), "No line is threatened, so any free cell will do.")
