# The names in `_exports.py`, for type checkers, editors and the API reference.

from combgames.arena.grade import grade as grade
from combgames.arena.grade_report import Grade as Grade, Mistake as Mistake, SeatGrade as SeatGrade
from combgames.arena.openings import openings as openings
from combgames.arena.play import play as play
from combgames.arena.results import (
    Standing as Standing,
    Tournament as Tournament,
    TournamentError as TournamentError,
)
from combgames.arena.review import review as review
from combgames.arena.review_report import Review as Review, ReviewedMove as ReviewedMove
from combgames.arena.schedule import TournamentGame as TournamentGame
from combgames.arena.sprt import SprtResult as SprtResult, sprt as sprt
from combgames.arena.tournament import tournament as tournament
from combgames.core.bits import COMPILED as COMPILED
from combgames.core.clock import Clock as Clock
from combgames.core.errors import (
    AmbiguousMoveError as AmbiguousMoveError,
    ArgumentError as ArgumentError,
    BudgetError as BudgetError,
    FormatError as FormatError,
    GameError as GameError,
    GameOverError as GameOverError,
    IllegalMoveError as IllegalMoveError,
    InvalidStateError as InvalidStateError,
    MissingExtraError as MissingExtraError,
    MoveError as MoveError,
    UnreadableMoveError as UnreadableMoveError,
    UnsupportedGameError as UnsupportedGameError,
)
from combgames.core.game_line import (
    BrokenGameError as BrokenGameError,
    GameLine as GameLine,
    GameMove as GameMove,
)
from combgames.core.game_tree import GameNode as GameNode, GameTree as GameTree
from combgames.core.player import Outcome as Outcome, Player as Player
from combgames.core.progress import Progress as Progress
from combgames.core.record import Record as Record, StrategyMoveError as StrategyMoveError
from combgames.core.seam import Change as Change
from combgames.core.state import State as State
from combgames.core.strategy import (
    Decision as Decision,
    RandomMove as RandomMove,
    Strategy as Strategy,
    StrategyLike as StrategyLike,
)
from combgames.formats.json.api import (
    from_dict as from_dict,
    from_json as from_json,
    json_schema as json_schema,
    to_dict as to_dict,
    to_json as to_json,
)
from combgames.formats.pdn import (
    PdnError as PdnError,
    PdnGame as PdnGame,
    PdnLine as PdnLine,
    PdnMove as PdnMove,
    parse_pdn as parse_pdn,
    read_pdn as read_pdn,
    to_pdn as to_pdn,
)
from combgames.formats.pgn import parse_pgn as parse_pgn, read_pgn as read_pgn, to_pgn as to_pgn
from combgames.formats.sgf.reading import parse_sgf as parse_sgf, read_sgf as read_sgf
from combgames.formats.sgf.writing import to_sgf as to_sgf
from combgames.frontend.entry import (
    MoveEntry as MoveEntry,
    changes as changes,
    describe_move as describe_move,
)
from combgames.frontend.images import to_gif as to_gif, to_png as to_png
from combgames.frontend.notebook import NotebookBoard as NotebookBoard
from combgames.frontend.page import to_html as to_html
from combgames.frontend.pictures import (
    board_script as board_script,
    to_picture as to_picture,
    to_svg as to_svg,
)
from combgames.frontend.tree import (
    SearchTree as SearchTree,
    alphabeta_tree as alphabeta_tree,
    minimax_tree as minimax_tree,
)
from combgames.frontend.tree_search import TreeNode as TreeNode
from combgames.games.checkers.endgame_tables import Endgames as Endgames
from combgames.games.checkers.game import Checkers as Checkers
from combgames.games.checkers.mini import CaptureFirst as CaptureFirst, MiniCheckers as MiniCheckers
from combgames.games.checkers.move import (
    CheckersMove as CheckersMove,
    Piece as Piece,
    Square as Square,
)
from combgames.games.checkers.variant import VARIANTS as VARIANTS, Variant as Variant
from combgames.games.connect_four.game import ConnectFour as ConnectFour, Drop as Drop
from combgames.games.courses import (
    Amazons as Amazons,
    Breakthrough as Breakthrough,
    Clobber as Clobber,
    Cram as Cram,
    Isolation as Isolation,
    Konane as Konane,
)
from combgames.games.domineering.game import (
    Domineering as Domineering,
    DomineeringMove as DomineeringMove,
)
from combgames.games.hackenbush.game import (
    Hackenbush as Hackenbush,
    HackenbushMove as HackenbushMove,
)
from combgames.games.hex.game import Hex as Hex, HexMove as HexMove
from combgames.games.kalah import Kalah as Kalah
from combgames.games.misere import Misere as Misere
from combgames.games.nim.game import Nim as Nim, XorNim as XorNim
from combgames.games.nim.moves import NimMove as NimMove
from combgames.games.octal import Octal as Octal, OctalMove as OctalMove
from combgames.games.othello.game import Othello as Othello, OthelloMove as OthelloMove
from combgames.games.subtraction import (
    OptimalSubtraction as OptimalSubtraction,
    Subtraction as Subtraction,
    Take as Take,
)
from combgames.games.sum import Sum as Sum, SumMove as SumMove
from combgames.games.tictactoe.game import (
    Cell as Cell,
    LineThreat as LineThreat,
    TicTacToe as TicTacToe,
)
from combgames.games.toads_and_frogs import (
    ToadsAndFrogs as ToadsAndFrogs,
    ToadsAndFrogsMove as ToadsAndFrogsMove,
)
from combgames.games.value_game import ValueGame as ValueGame
from combgames.grid.board import Grid as Grid
from combgames.grid.game import GridGame as GridGame
from combgames.grid.move import GridMove as GridMove
from combgames.search.alphabeta import AlphaBeta as AlphaBeta
from combgames.search.analysis import rank as rank, think as think
from combgames.search.as_strategy import as_strategy as as_strategy
from combgames.search.engine import SearchDecision as SearchDecision
from combgames.search.level import LEVELS as LEVELS, level as level
from combgames.search.mcts import MCTS as MCTS, MCTSDecision as MCTSDecision
from combgames.search.perfect import Perfect as Perfect
from combgames.search.perft import perft as perft
from combgames.search.solve import (
    Solution as Solution,
    Verdict as Verdict,
    analyze as analyze,
    solve as solve,
)
from combgames.theory.grundy import grundy as grundy
from combgames.theory.nimbers import mex as mex, nim_sum as nim_sum
from combgames.theory.partizan.positions import value as value
from combgames.theory.partizan.simplify import (
    Simplification as Simplification,
    simplify as simplify,
)
from combgames.theory.partizan.value import Value as Value
from combgames.theory.parts import Divisible as Divisible
from combgames.theory.sequence import NimSequence as NimSequence, nim_sequence as nim_sequence
