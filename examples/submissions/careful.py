"""Win at once if that is possible, and never let the opponent do so."""

import combgames as cg


def can_win(state):
    return [move for move in state.legal_moves() if state.play(move).winning_line()]


class Careful(cg.Strategy):
    def decide(self, state, rng):
        if wins := can_win(state):
            return cg.Decision(wins[0], "It makes four.")
        safe = [move for move in state.legal_moves() if not can_win(state.play(move))]
        return cg.Decision(rng.choice(safe or state.legal_moves()), "It is as safe as any.")
