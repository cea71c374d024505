"""Other libraries' engines, as players for `benchmarks.strength`.

Each is told of a new game and of every move, and keeps its own board and table. Its `choose`
returns one of our moves.
"""

from itertools import pairwise

import combgames as cg


class Engine:
    def __init__(self, seconds):
        self.seconds = seconds


class Spiel(Engine):
    """OpenSpiel's C++ MCTS bot, with its solver on."""

    name = "OpenSpiel's MCTS"
    rules = ""

    def new_game(self, seed):
        import pyspiel

        game, rollouts = pyspiel.load_game(self.rules), pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.MCTSBot(
            game, rollouts, 1.4, 10**9, 1000, True, seed, False, max_wall_clock_time=self.seconds
        )
        self.board = game.new_initial_state()

    def choose(self, state):
        """None if its own rules have drawn the game. It gets the full time for each jump."""
        if self.board.is_terminal():
            return None
        board, mover, names = self.board.clone(), self.board.current_player(), []
        while board.current_player() == mover:
            actions = board.legal_actions()
            action = actions[0] if len(actions) == 1 else self.bot.step(board)
            names.append(board.action_to_string(action))
            board.apply_action(action)
        return self.read(state, names)

    def observe(self, move):
        for name in self.write(move):
            if not self.board.is_terminal():
                actions = {self.board.action_to_string(a): a for a in self.board.legal_actions()}
                self.board.apply_action(next(actions[a] for a in actions if a.endswith(name)))


class SpielCheckers(Spiel):
    """Its first player starts at the bottom, so the board is turned round."""

    rules = "checkers"

    def write(self, move):
        names = [f"{'hgfedcba'[square.column]}{square.row + 1}" for square in move.route]
        return map("".join, pairwise(names))

    def read(self, state, names):
        turned = str.maketrans("abcdefgh12345678", "hgfedcba87654321")
        return state.parse_move("-".join([names[0][:2], *(n[2:] for n in names)]).translate(turned))


class SpielGomoku(Spiel):
    rules = "mnk(m=15,n=15,k=5)"

    def write(self, move):
        return [f"({move.row},{move.column})"]

    def read(self, state, names):
        return cg.Cell(*map(int, names[0][2:-1].split(",")))


class SpielConnectFour(Spiel):
    rules = "connect_four"

    def write(self, move):
        return [str(move.column)]

    def read(self, state, names):
        return cg.Drop(int(names[0][1:]))


class SpielOthello(Spiel):
    """It writes moves as we do."""

    rules = "othello"

    def write(self, move):
        return [str(move)]

    def read(self, state, names):
        return state.parse_move(names[0])


class SpielHex(SpielOthello):
    rules = "hex"


class DraughtsEngine(Engine):
    """A subclass has a `board`, finds its `best_move`, and gives the `numbers` of its own moves."""

    def choose(self, state):
        theirs = self.best_move()
        return next(move for move in state.legal_moves() if numbers(move) == self.numbers(theirs))

    def observe(self, move):
        self.board.push(next(m for m in self.board.legal_moves if self.numbers(m) == numbers(move)))


class Turbo(DraughtsEngine):
    """The strongest engine of py-draughts."""

    name = "py-draughts' TurboEngine"

    def new_game(self, seed):
        import draughts.engines

        self.engine = draughts.engines.TurboEngine(depth_limit=None, time_limit=self.seconds)
        self.board = draughts.StandardBoard()

    def best_move(self):
        return self.engine.get_best_move(self.board)

    def numbers(self, move):
        captured = {square + 1 for square in move.captured_list}
        return move.square_list[0] + 1, move.square_list[-1] + 1, captured


class Dame(DraughtsEngine):
    name = "dame-rs' engine"

    def new_game(self, seed):
        import dame

        self.engine, self.board = dame.Engine(), dame.Board()

    def best_move(self):
        # It stops early, so this is what makes the time taken equal.
        return self.engine.search(self.board, time=1.3 * self.seconds).best_move

    def numbers(self, move):
        return move.from_square, move.to_square, set(move.captured)


def numbers(move):
    """A move's start, end and victims, which is what every library agrees on."""
    return int(move.start.name), int(move.end.name), {int(s.name) for s in move.captured}
