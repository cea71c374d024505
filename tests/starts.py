"""Hypothesis strategies for the start of every built-in game, under every option."""

import attrs
from hypothesis import strategies as st

import combgames as cg
from combgames.games.built_in import built_in_games

players = st.sampled_from(cg.Player)
sizes = st.integers(0, 12) | st.integers(0, 10**17)
takes = st.lists(st.integers(1, 12), min_size=1, max_size=6) | st.builds(
    range, st.integers(1, 5), st.integers(6, 10**18), st.integers(1, 3)
)
codes = st.builds("{}.{}".format, st.sampled_from("04"), st.text("01234567", max_size=3))


def subtraction(misere):
    return st.builds(cg.Subtraction, st.integers(0, 60) | sizes, takes, misere=misere, turn=players)


def nim(misere):
    return st.builds(cg.Nim, st.lists(sizes, max_size=4), misere=misere, turn=players)


octal = st.builds(cg.Octal, codes, st.lists(sizes, max_size=3), turn=players)
impartial = subtraction(st.just(False)) | nim(st.just(False)) | octal


@st.composite
def domineering(draw, most=4):
    rows, columns = draw(st.integers(1, most)), draw(st.integers(1, most))
    filled = draw(st.sets(st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))))
    return cg.Domineering(rows, columns, filled=filled, turn=draw(players))


@st.composite
def hackenbush(draw, most=8):
    """Each edge starts at a point that is there already, so there are cycles and loops."""
    edges, newest = [], 0
    for colour in draw(st.lists(st.sampled_from(["blue", "red", "green"]), max_size=most)):
        edges.append((draw(st.integers(0, newest)), draw(st.integers(0, newest + 1)), colour))
        newest = max(newest, edges[-1][1])
    return cg.Hackenbush.from_edges(edges, turn=draw(players))


def toads_and_frogs(most=9):
    return st.builds(cg.ToadsAndFrogs, st.text("TF.", min_size=1, max_size=most), turn=players)


small_parts = domineering(3) | hackenbush(4) | toads_and_frogs(6)
small_parts |= st.builds(cg.Nim, st.lists(st.integers(0, 3), max_size=2))


@st.composite
def tictactoe(draw):
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return cg.TicTacToe(rows, columns, k=draw(st.integers(1, max(rows, columns))))


@st.composite
def connect_four(draw):
    rows = draw(st.integers(4, 15))
    columns = draw(st.integers(4, 64 // (rows + 1)))
    return cg.ConnectFour(rows, columns, draw(st.just(4) | st.integers(2, max(rows, columns))))


standard = st.sampled_from(cg.VARIANTS)
flags = {field.name: st.booleans() for field in attrs.fields(cg.Variant) if field.type == "bool"}
custom = st.builds(
    cg.Variant,
    name=st.sampled_from(["custom", "english", '<"дамки">']),
    size=st.sampled_from([4, 6, 8, 10]),
    home_rows=st.sampled_from([None, 1]),
    capture_sign=st.sampled_from("x:"),
    king_move_limit=st.integers(1, 30),
    endgame_draws=st.sampled_from(["international", "russian", "spanish", "pool", "none"]),
    **flags,
)


@st.composite
def endgames(draw):
    """A few pieces with a king on each side, where the draw counters run."""
    variant = draw(standard.map(cg.Variant.named) | custom.filter(lambda rules: rules.size > 4))
    row = variant.size // 2
    middle = st.integers(row + 1, row * variant.size - row)
    squares = draw(st.lists(middle, min_size=2, max_size=7, unique=True))
    sides = [[f"K{squares[0]}"], [f"K{squares[1]}"]]
    for square in squares[2:]:
        sides[draw(st.booleans())].append(draw(st.sampled_from(["K", ""])) + str(square))
    white, black = map(",".join, sides)
    return cg.Checkers(variant, f"{draw(st.sampled_from('WB'))}:W{white}:B{black}")


_EDGES = [(0, 1, "blue"), (0, 2, "red"), (1, 2, "green"), (2, 2, "blue"), (1, 0, "red")]
_COURSE_GAMES = cg.Amazons, cg.Breakthrough, cg.Clobber, cg.Cram, cg.Isolation, cg.Konane
_SECOND = cg.Player.SECOND

# A few small starts that cover each game's options.
SAMPLES = {
    cg.Checkers: [*map(cg.Checkers, cg.VARIANTS), cg.Checkers("russian", misere=True)],
    cg.MiniCheckers: [cg.MiniCheckers(), cg.MiniCheckers(True, True, 1)],
    cg.ConnectFour: [
        cg.ConnectFour(4, 4, k=3),
        cg.ConnectFour(),
        cg.ConnectFour(7, 8, k=5),
        cg.ConnectFour(4, 12),
    ],
    cg.Othello: [cg.Othello(4), cg.Othello(6), cg.Othello()],
    cg.Hex: [cg.Hex(2, swap=True), cg.Hex(3), cg.Hex(4, swap=True), cg.Hex(6, swap=True)],
    cg.TicTacToe: [cg.TicTacToe(), cg.TicTacToe(4, 5, k=4)],
    cg.Kalah: [
        cg.Kalah(2, 2),
        cg.Kalah(3, 3, empty_capture=True),
        cg.Kalah(2, 6, turn=_SECOND),
        cg.Kalah(),
    ],
    **{game: [game(4, 4), game.from_diagram("#...#/.XO../.....")] for game in _COURSE_GAMES},
    cg.Nim: [cg.Nim([3, 4, 5]), cg.Nim([1, 0, 2], misere=True)],
    cg.Subtraction: [cg.Subtraction.matches(), cg.Subtraction(20, [2, 3, 7])],
    cg.Octal: [cg.Octal.kayles([5, 3]), cg.Octal("4.07", [9])],
    cg.Domineering: [
        cg.Domineering(3, 4),
        cg.Domineering.from_diagram("..#/.../#..", turn=_SECOND),
    ],
    cg.Hackenbush: [cg.Hackenbush("BRB", "GG", "RB"), cg.Hackenbush(edges=_EDGES, turn=_SECOND)],
    cg.ToadsAndFrogs: [cg.ToadsAndFrogs("TT..FF"), cg.ToadsAndFrogs("T.TF.F.", turn=_SECOND)],
    cg.ValueGame: [cg.ValueGame("{4|-2}"), cg.ValueGame("^*", turn=_SECOND)],
    cg.Sum: [
        cg.Sum(cg.Nim([2, 3]), cg.Octal.kayles([4])),
        cg.Sum(cg.Domineering(2, 3), cg.Nim([2]), cg.Hackenbush("RB")),
        cg.Sum(cg.Value("{4|1}"), cg.Value("{2|-2}")),
    ],
    cg.Misere: [cg.Misere(cg.TicTacToe()), cg.Misere(cg.Octal.kayles([5, 3]))],
}

# Every game is here by its samples, unless there is a wider choice below.
STARTS = {
    seam.saved_as.replace("_", " "): st.sampled_from(SAMPLES[game])
    for game, seam in built_in_games().items()
} | {
    "subtraction": subtraction(st.booleans()),
    "nim": nim(st.booleans()),
    "octal": octal,
    "sum": st.builds(cg.Sum, parts=st.lists(impartial, max_size=3), turn=players),
    "partizan sum": st.builds(cg.Sum, parts=st.lists(small_parts, max_size=3), turn=players),
    "domineering": domineering(6),
    "hackenbush": hackenbush(12),
    "toads and frogs": toads_and_frogs(16),
    "tictactoe": tictactoe(),
    "kalah": st.builds(cg.Kalah, st.integers(1, 7), st.integers(1, 9), st.booleans(), turn=players),
    "hex": st.builds(cg.Hex, st.integers(2, 7), st.booleans()),
    "connect four": st.just(cg.ConnectFour()) | connect_four(),
    "mini checkers": st.builds(cg.MiniCheckers, st.booleans(), st.booleans(), st.integers(1, 2)),
    "checkers": st.builds(cg.Checkers, standard, draws=st.booleans(), misere=st.booleans()),
    "custom checkers": st.builds(cg.Checkers, custom, draws=st.booleans()),
    "checkers endgame": endgames(),
}
