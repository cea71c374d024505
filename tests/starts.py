"""Hypothesis strategies for the start of every built-in game, under every option."""

import attrs
from hypothesis import strategies as st

import combgames as cg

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
def tictactoe(draw):
    rows, columns = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return cg.TicTacToe(rows, columns, k=draw(st.integers(1, max(rows, columns))))


standard = st.sampled_from(["english", "russian", "brazilian", "international"])
flags = {field.name: st.booleans() for field in attrs.fields(cg.Variant) if field.type == "bool"}
custom = st.builds(
    cg.Variant,
    name=st.sampled_from(["custom", "english", '<"дамки">']),
    size=st.sampled_from([4, 6, 8, 10]),
    home_rows=st.sampled_from([None, 1]),
    capture_sign=st.sampled_from("x:"),
    king_move_limit=st.integers(1, 30),
    endgame_draws=st.sampled_from(["international", "russian", "none"]),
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


STARTS = {
    "subtraction": subtraction(st.booleans()),
    "nim": nim(st.booleans()),
    "octal": octal,
    "sum": st.builds(cg.Sum, parts=st.lists(impartial, max_size=3), turn=players),
    "tictactoe": tictactoe(),
    "mini checkers": st.builds(cg.MiniCheckers, st.booleans(), st.booleans(), st.integers(1, 2)),
    "checkers": st.builds(cg.Checkers, standard, draws=st.booleans()),
    "custom checkers": st.builds(cg.Checkers, custom, draws=st.booleans()),
    "checkers endgame": endgames(),
}
