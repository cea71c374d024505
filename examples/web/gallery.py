"""The games on offer. To add one, give it an entry here."""

from functools import cache
from typing import Any, NamedTuple

import combgames as cg


class Game(NamedTuple):
    start: cg.State[Any]
    tagline: str
    rules: str
    pictured: int = 6  # the moves that are played for its picture in the gallery
    first_loses: bool = False  # against perfect play, which the player is told


CHECKERS = (
    "Men step diagonally forward, and capture by jumping. You must capture if you can, and go on "
    "while you can. A man that ends its move on the far row becomes a king."
)
STUCK = "Whoever has no move loses."
FLYING = "Kings fly any distance along a diagonal."


def checkers(variant: str, tagline: str, differences: str) -> Game:
    return Game(cg.Checkers(variant), tagline, f"{CHECKERS} {STUCK}\n{differences}", pictured=9)


SHELVES = {
    "Lines and territory": {
        "Tic-tac-toe": Game(
            cg.TicTacToe(),
            "Three in a row",
            "Take turns to mark an empty cell. Three in a row wins: across, down or diagonally.",
            pictured=5,
        ),
        "Connect Four": Game(
            cg.ConnectFour(),
            "Drop discs, and line up four",
            "Pick a column, and your disc falls to its lowest empty place. Four in a row wins: "
            "across, down or diagonally.",
            pictured=13,
        ),
        "Othello": Game(
            cg.Othello(),
            "Trap discs to turn them over",
            "Place a disc so that it traps a line of the other colour against one of yours. The "
            "trapped discs turn over. If you cannot trap any, you pass.\n"
            "When neither side can move, whoever has more discs wins.",
            pictured=22,
        ),
        "Hex": Game(
            cg.Hex(7),
            "Build a bridge across the board",
            "Take turns to place a stone on any empty cell. Join your two sides of the board with "
            "an unbroken chain to win.\nThe first player joins top to bottom, and the second left "
            "to right. There are no draws.",
            pictured=15,
        ),
        "Kalah": Game(
            cg.Kalah(),
            "Sow seeds, and gather the most",
            "Pick one of your pits. Its seeds are sown one by one, anticlockwise, into the next "
            "pits and your own store.\nIf the last seed falls in your store, you move again. If it "
            "falls in an empty pit of yours, and there are seeds opposite, it captures them.\n"
            "When either side is empty, each keeps the seeds on their own side. The most wins.",
            pictured=7,
        ),
        "Tic-tac-toe in reverse": Game(
            cg.Misere(cg.TicTacToe()),
            "Three in a row loses",
            "Take turns to mark an empty cell. Whoever makes three in a row loses.",
            pictured=4,
        ),
        "Four in a row, 6 by 7": Game(
            cg.TicTacToe(6, 7, k=4),
            "Tic-tac-toe with room to plan",
            "Take turns to mark any empty cell. Four in a row wins: across, down or diagonally.",
            pictured=11,
        ),
    },
    "Pieces on a grid": {
        "Breakthrough": Game(
            cg.Breakthrough(),
            "Race a pawn to the far side",
            "Pick a pawn, and step it straight or diagonally forward. It captures only diagonally. "
            "The first pawn to reach the far row wins.",
            pictured=15,
        ),
        "Amazons": Game(
            cg.Amazons(6),
            "Move a queen, and shoot an arrow",
            "Pick an amazon, and move her like a chess queen. Then pick a cell for her arrow, "
            f"which goes the same way, and blocks that cell for good.\n{STUCK}",
            pictured=7,
        ),
        "Isolation": Game(
            cg.Isolation(),
            "Leave the other knight nowhere to go",
            "First place your knight on any cell. Then pick a cell for it to jump to, as in chess. "
            f"No cell is ever used twice.\n{STUCK}",
            pictured=9,
        ),
        "Clobber": Game(
            cg.Clobber(),
            "Every move is a capture",
            "Pick one of your stones, and then an enemy stone that shares a side with it. Yours "
            f"takes its place.\n{STUCK}",
            pictured=7,
        ),
        "Konane": Game(
            cg.Konane(),
            "The Hawaiian game of jumps",
            "Pick a stone, and where it lands. It jumps an enemy stone along a row or a column, "
            f"and may jump more in the same line. Those that it jumps are removed.\n{STUCK}",
            pictured=5,
        ),
        "Cram": Game(
            cg.Cram(4, 5),
            "Dominoes, either way up",
            f"Pick two empty cells that share a side, to cover them with a domino.\n{STUCK}",
            pictured=3,
        ),
    },
    "The last move decides": {
        "Nim": Game(
            cg.Nim([7, 7, 8]),
            "A game with a secret",
            "Take as many matches as you like from one heap. Whoever takes the last match wins.\n"
            "Pick a match to take it and all to its right.",
            pictured=1,
        ),
        "Matches": Game(
            cg.Subtraction.matches(),
            "Do not take the last one",
            "Take from 1 to 10 matches. Whoever takes the last match loses.\n"
            "Pick a numbered match to take that many.",
            pictured=3,
            first_loses=True,
        ),
        "Kayles": Game(
            cg.Octal.kayles([10, 4]),
            "Knock down the last skittle",
            "Knock down one skittle, or two neighbours. Whoever knocks down the last one wins.\n"
            "Pick both neighbours, or one skittle twice. A row is the same from either end, so its "
            "shorter part is always left on the left.",
            pictured=1,
        ),
        "Nim plus Kayles": Game(
            cg.Sum(cg.Nim([3, 5]), cg.Octal.kayles([7])),
            "Two games at once",
            "Move in either part. In Nim, pick a match to take it and all to its right. In Kayles, "
            f"pick two neighbouring skittles, or one twice, to knock them down.\n{STUCK}",
            pictured=0,
        ),
        "Domineering": Game(
            cg.Domineering(6, 6),
            "Leave no room for a domino",
            "Pick two empty cells to cover with a domino. Left's dominoes stand upright, and "
            f"Right's lie flat.\n{STUCK}",
            pictured=5,
        ),
        "Hackenbush": Game(
            cg.Hackenbush("BRBR", "RBG", "GRBB", "RRB"),
            "Cut edges, and see what falls",
            "Pick an edge to cut it. Left cuts blue, Right cuts red, and either may cut green. "
            f"Whatever is no longer joined to the ground falls.\n{STUCK}",
            pictured=0,
            first_loses=True,
        ),
        "Toads and Frogs": Game(
            cg.ToadsAndFrogs("TTT..FFF"),
            "Hop until someone is stuck",
            "Left's toads go right, and Right's frogs go left. Pick an animal: it steps to an "
            f"empty square, or hops over one enemy onto an empty square.\n{STUCK}",
            pictured=3,
        ),
        "A game as its value": Game(
            cg.ValueGame(cg.Value("{{6|2} | {1|-3}}")),
            "Nothing left but the options",
            "A puzzle in the notation of game theory. A position is written as the positions that "
            "Left can move to, a bar, and those that Right can. Pick one of yours.\nA number is so "
            f"many spare moves for Left, or for Right if it is negative. 0 has none.\n{STUCK}",
            pictured=0,
        ),
        "Three games at once": Game(
            cg.Sum(cg.Domineering(3, 2), cg.Hackenbush("BR", "RG"), cg.ToadsAndFrogs("TT..FF")),
            "Which is the most urgent?",
            "Move in any one part. Left places an upright domino, cuts a blue or green edge, or "
            "moves a toad to the right. Right places a flat domino, cuts a red or green edge, or "
            f"moves a frog to the left.\n{STUCK}",
            pictured=0,
        ),
    },
    "Checkers": {
        "English checkers": checkers(
            "english",
            "The classic, also called American",
            "Men capture only forward. Kings go one step, forward or back.",
        ),
        "International checkers": checkers(
            "international",
            "Ten by ten, with flying kings",
            f"Men also capture backward. {FLYING} You must take as many pieces as you can.",
        ),
        "Russian checkers": checkers(
            "russian",
            "Crowned in the middle of a capture",
            f"Men also capture backward. {FLYING} A man that reaches the far row during a capture "
            "goes on as a king.",
        ),
        "Brazilian checkers": checkers(
            "brazilian",
            "International rules, eight by eight",
            f"Men also capture backward. {FLYING} You must take as many pieces as you can.",
        ),
        "Italian checkers": checkers(
            "italian",
            "Men cannot capture kings",
            "Men capture only forward, and never a king. Kings go one step. You must take the most "
            "pieces, with a king if you can, then the most kings, then kings soonest.",
        ),
        "Spanish checkers": checkers(
            "spanish",
            "Take the most, then the best",
            f"Men capture only forward. {FLYING} You must take the most pieces, and then the most "
            "kings.",
        ),
        "Czech checkers": checkers(
            "czech",
            "The king captures first",
            f"Men capture only forward. {FLYING} If a king can capture, a man may not.",
        ),
        "Pool checkers": checkers(
            "pool",
            "Flying kings, and a free choice",
            f"Men also capture backward. {FLYING} You may choose any capture.",
        ),
        "Give-away checkers": Game(
            cg.Checkers("russian", misere=True),
            "Lose all your pieces to win",
            f"Whoever has no pieces left, or no move, wins.\n{CHECKERS} Men also capture backward. "
            f"{FLYING}",
            pictured=24,
        ),
        "6x6 checkers": Game(
            cg.MiniCheckers(),
            "A quick race to the far side",
            "Men step diagonally forward, and may capture by a forward jump. There are no kings.\n"
            "You win with three men in the enemy's two home rows, or when the enemy has fewer than "
            "three men, or no move.",
            pictured=3,
        ),
    },
}
GAMES = {name: game for shelf in SHELVES.values() for name, game in shelf.items()}
# Where a list of moves may begin. Hex is often played on a larger board than a phone has room for.
STARTS = {name: game.start for name, game in GAMES.items()}
STARTS |= {f"Hex, {size} by {size}": cg.Hex(size) for size in (9, 11, 13)}


def name_of(start: cg.State[Any]) -> str:
    """The game that begins with this state, or "" for one that came from a file."""
    return next((name for name, game in GAMES.items() if game.start == start), "")


def kin_of(start: cg.State[Any]) -> str:
    """The game that differs from this state only in its position, or ""."""
    kin = (name for name, game in GAMES.items() if _options(game.start) == _options(start))
    return name_of(start) or next(kin, "")


def _options(state: cg.State[Any]) -> object:
    saved = cg.to_dict(state)["state"]
    position = {"board", "fen", "draws", "history", "heap", "heaps", "edges", "gone", "strip"}
    return {name: value for name, value in saved.items() if name not in {*position, "turn"}}


@cache
def thumbnail(name: str) -> str:
    """A picture of a game under way."""
    game, anyone = GAMES[name], cg.RandomMove()
    return cg.to_svg(cg.play(game.start, anyone, anyone, seed=name, max_plies=game.pictured))
