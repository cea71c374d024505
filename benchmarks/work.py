"""Each piece of timed work, as we do it and as a peer does.

`python -m benchmarks.work NUMBER ours|peer` times one, and prints JSON. Each function sets the
work up, and returns a function that does it and says how many units it did.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import combgames as cg
from benchmarks.common import peak_megabytes
from tests.games.connect_four.solved import SOLVED

SECONDS = 1.0  # for work that is repeated until the time is up

GAMES = {
    "English": (lambda: cg.Checkers("english"), "checkers"),
    "3x3": (cg.TicTacToe, "tic_tac_toe"),
    "15x15, k=5": (lambda: cg.TicTacToe(15, k=5), "mnk(m=15,n=15,k=5)"),
    "Nim 7, 7, 8": (lambda: cg.Nim([7, 7, 8]), "nim(pile_sizes=7;7;8,is_misere=False)"),
    "4,4,3": (lambda: cg.TicTacToe(4, k=3), "mnk(m=4,n=4,k=3)"),
    "Connect Four": (cg.ConnectFour, "connect_four"),
    "Othello": (cg.Othello, "othello"),
    "Hex": (cg.Hex, "hex"),
    "Breakthrough": (cg.Breakthrough, "breakthrough"),
    "Clobber": (cg.Clobber, "clobber"),
}
BIRTHDAYS = {(4, 5): 1, (4, 6): 10, (5, 5): 0}  # of the values of Domineering, as a check
SMALL_BOARDS = {"Amazons": (3, 4, "XO###"), "Konane": (5, 5, "XO" * 7)}


def our_start(game):
    return GAMES[game][0]()


def spiel_game(game):
    import pyspiel

    return pyspiel.load_game(GAMES[game][1])


def our_walk(game, depth):
    def leaves(state, depth):
        if depth == 0:
            return 1
        count = 0
        for move in state.legal_moves():
            count += leaves(state.play(move), depth - 1)
        return count

    return partial(leaves, our_start(game), depth)


def spiel_walk(game, depth):
    def leaves(state, depth):
        if depth == 0:
            return 1
        count = 0
        for action in state.legal_actions():
            count += leaves(state.child(action), depth - 1)
        return count

    def leaves_by_whole_turns(state, depth):
        """Each jump of a capture is an action of its own there."""
        if depth == 0:
            return 1
        count, mover = 0, state.current_player()
        for action in state.legal_actions():
            child = state.child(action)
            count += leaves_by_whole_turns(child, depth - (child.current_player() != mover))
        return count

    walk = leaves_by_whole_turns if game == "English" else leaves
    return partial(walk, spiel_game(game).new_initial_state(), depth)


def for_a_while(batch):
    done, stop = 0, time.process_time() + SECONDS
    while time.process_time() < stop:
        done += batch()
    return done


def our_random_games(game):
    start, choice = our_start(game), random.Random(0).choice

    def twenty_games():
        moves = 0
        for _ in range(20):
            state = start
            while not state.is_terminal():
                state = state.play(choice(state.legal_moves()))
                moves += 1
        return moves

    return partial(for_a_while, twenty_games)


def spiel_random_games(game):
    """OpenSpiel changes its state in place, and each jump counts as a move: both favour it."""
    rules, choice = spiel_game(game), random.Random(0).choice

    def twenty_games():
        moves = 0
        for _ in range(20):
            state = rules.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    return partial(for_a_while, twenty_games)


def our_mcts(game, simulations):
    start, rng = our_start(game), random.Random(0)
    return partial(for_a_while, lambda: cg.MCTS(simulations).decide(start, rng).simulations)


def spiel_mcts(game, simulations):
    import pyspiel

    rules, rollouts = spiel_game(game), pyspiel.RandomRolloutEvaluator(1, 0)
    bot = pyspiel.MCTSBot(rules, rollouts, 1.4, simulations, 1000, True, 0, False)
    return partial(for_a_while, lambda: bot.mcts_search(rules.new_initial_state()).explore_count)


def our_solve(start, winner):
    solve = cg.solve  # Its modules load here, as the peer's do before its clock starts.
    return lambda: int(solve(start).winner is winner)


def spiel_solve(game):
    from open_spiel.python.algorithms import minimax

    rules = spiel_game(game)
    return lambda: int(minimax.alpha_beta_search(rules)[0] == 1)


def plain_negamax():
    """What a student would write on our public API. It stops at the first winning move."""
    known = {}

    def mover_wins(state):
        wins = known.get(state)
        if wins is None:
            wins = False
            for move in state.legal_moves():
                if not mover_wins(state.play(move)):
                    wins = True
                    break
            known[state] = wins
        return wins

    return lambda: int(not mover_wins(cg.MiniCheckers()))


def our_connect_four(name):
    positions = [(position.state, position.winner) for position in SOLVED[name]]
    solve = cg.solve
    return lambda: sum(solve(state).winner is winner for state, winner in positions)


def bitbully_connect_four(name):
    """It keeps its table from one position to the next, and finds no move: both favour it."""
    from bitbully import bitbully_core

    engine, boards = bitbully_core.BitBullyCore(), []
    for position in SOLVED[name]:
        board = bitbully_core.BoardCore()
        for column in position.moves:
            board.play(int(column) - 1)
        boards.append((board, {"win": 1, "draw": 0, "loss": -1}[position.result]))
    return lambda: sum(max(-1, min(engine.negamax(b, -1, 1, 0), 1)) == sign for b, sign in boards)


def our_perft(depth):
    return partial(cg.perft, cg.Checkers("international", draws=False), depth)


def dame_perft(depth):
    import dame

    return partial(dame.perft, dame.Board(), depth)


def our_search():
    start, strategy = cg.Checkers("international"), cg.AlphaBeta(seconds=2)
    start.evaluate()  # The weights are loaded.
    return lambda: strategy.decide(start).nodes


def dame_search():
    import dame

    engine = dame.Engine()
    return lambda: engine.search(dame.Board(), time=2).nodes


def our_value(rows, columns):
    value, board = cg.value, cg.Domineering(rows, columns)
    return lambda: int(value(board).birthday == BIRTHDAYS[rows, columns])


def cgt_value(rows, columns):
    import cgt_py

    board = cgt_py.Domineering("|".join(["." * columns] * rows))
    return lambda: int(board.canonical_form.birthday == BIRTHDAYS[rows, columns])


def pycgt_value(rows, columns):
    import pycgt
    from pycgt.rulesets.domineering import rectangle

    return lambda: int(pycgt.birthday(rectangle(rows, columns)) == BIRTHDAYS[rows, columns])


def small_boards(game):
    """Seeded positions, with the same pieces scattered in each."""
    rows, columns, pieces = SMALL_BOARDS[game]
    rng, boards = random.Random(0), []
    for _ in range(30):
        cells = "".join(rng.sample(pieces.ljust(rows * columns, "."), rows * columns))
        boards.append("|".join(cells[row * columns :][:columns] for row in range(rows)))
    return boards


def our_values(game):
    value, states = cg.value, list(map(getattr(cg, game).from_diagram, small_boards(game)))
    return lambda: len([value(state) for state in states])


def cgt_values(game):
    import cgt_py

    boards = [getattr(cgt_py, game)(board.lower()) for board in small_boards(game)]
    return lambda: len([board.canonical_form for board in boards])


def users_evaluation():
    """Othello's usual worth of each cell, and the moves that each side has, as a student writes."""
    quarter = [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, -1, -1], [5, -2, -1, -1]]
    table = [row + row[::-1] for row in quarter + quarter[::-1]]

    def evaluate(state):
        me = state.turn
        mobility = len(state.moves_for(me)) - len(state.moves_for(me.other))
        return state.weigh(table) + 5 * mobility

    return evaluate


def othello_search(evaluate):
    anyone = cg.RandomMove()
    games = [cg.play(cg.Othello(), anyone, anyone, seed=seed, max_plies=20) for seed in range(5)]
    search = cg.AlphaBeta(depth=5, evaluate=evaluate)
    return partial(for_a_while, lambda: sum(search.decide(game.state).nodes for game in games))


class Work(NamedTuple):
    name: str
    unit: str
    ours: Callable
    peer: Callable
    peer_name: str = "OpenSpiel"
    count: int | None = None  # what both sides must get, if the work is fixed
    is_long: bool = False


def walk(game, depth, leaves):
    sides = partial(our_walk, game, depth), partial(spiel_walk, game, depth)
    return Work(f"Tree walk to depth {depth}: {game}", "leaves", *sides, count=leaves)


def random_games(game):
    sides = partial(our_random_games, game), partial(spiel_random_games, game)
    return Work(f"Random games: {game}", "moves", *sides)


def mcts(game):
    sides = partial(our_mcts, game, 1000), partial(spiel_mcts, game, 1000)
    return Work(f"MCTS, 1,000 to a move: {game}", "simulations", *sides, "OpenSpiel C++")


def who_wins(name):
    sides = partial(our_connect_four, name), partial(bitbully_connect_four, name)
    title = f"Solve Connect Four, {name} positions"
    return Work(title, "positions", *sides, "BitBully", count=len(SOLVED[name]))


def domineering(rows, columns, peer=cgt_value, peer_name="cgt-py"):
    sides = partial(our_value, rows, columns), partial(peer, rows, columns)
    return Work(f"Value of Domineering {rows}x{columns}", "solutions", *sides, peer_name, count=1)


def values(game):
    sides = partial(our_values, game), partial(cgt_values, game)
    rows, columns, _ = SMALL_BOARDS[game]
    return Work(f"Values of {game} boards, {rows}x{columns}", "boards", *sides, "cgt-py", count=30)


WORK = [
    walk("English", 7, 179_740),
    walk("3x3", 7, 148_176),
    walk("15x15, k=5", 2, 50_400),
    walk("Nim 7, 7, 8", 6, 4_055_436),
    *map(random_games, ["English", "3x3", "15x15, k=5", "Nim 7, 7, 8"]),
    *map(random_games, ["Connect Four", "Othello", "Hex", "Breakthrough", "Clobber"]),
    *map(mcts, ["English", "15x15, k=5", "Connect Four", "Othello", "Hex"]),
    Work(
        "Solve 4,4,3",
        "solutions",
        lambda: our_solve(our_start("4,4,3"), cg.Player.FIRST),
        partial(spiel_solve, "4,4,3"),
        "OpenSpiel alpha-beta",
        count=1,
    ),
    *map(who_wins, ["middle", "early"]),
    Work(
        "International perft 8",
        "leaves",
        partial(our_perft, 8),
        partial(dame_perft, 8),
        "dame-rs",
        count=6_483_961,
    ),
    Work("AlphaBeta in International", "nodes", our_search, dame_search, "dame-rs"),
    Work(
        "Solve MiniCheckers",
        "solutions",
        lambda: our_solve(cg.MiniCheckers(), cg.Player.SECOND),
        plain_negamax,
        "plain negamax",
        count=1,
        is_long=True,
    ),
    *(domineering(*size) for size in BIRTHDAYS),
    domineering(4, 5, pycgt_value, "pycgt"),
    *map(values, SMALL_BOARDS),
    Work(
        "AlphaBeta in Othello, with a user's evaluation",
        "nodes",
        lambda: othello_search(users_evaluation()),
        partial(othello_search, None),
        "its own evaluation",
    ),
]

if __name__ == "__main__":
    work = WORK[int(sys.argv[1])]
    run = getattr(work, sys.argv[2])()
    began = time.process_time()
    count = run()
    seconds = time.process_time() - began
    assert work.count in (None, count), f"{work.name} gave {count}"
    print(json.dumps({"rate": count / seconds, "megabytes": peak_megabytes()}))
