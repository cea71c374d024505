"""Redraw the pictures in this folder: `python docs/images/draw.py`."""

from pathlib import Path

import combgames as cg
from combgames.drawing import Picture


def boards() -> Picture:
    """The README's picture. Each board has its own card, so it suits a light or a dark page."""
    draughts = cg.Record(
        cg.Checkers("english", "B:W14,15,21,23,28,29,32,K11:B1,2,4,5,10,12,K20"), ["10x19x26"]
    )
    four = cg.Record(cg.ConnectFour(), [*"4453322337545"])
    noughts = cg.Record(cg.TicTacToe(), ["1 1", "2 1", "1 2", "2 2"])
    nim = cg.Record(cg.Nim([3, 5, 7]), ["3 1"])
    verdicts = cg.to_picture(noughts, verdicts=cg.analyze(noughts.state))
    partizan = (
        cg.Hackenbush("BRB", "GR", "RRB"),
        cg.Record(cg.Domineering(4), ["1 2", "3 3", "3 1"]),
    )
    top = [cg.to_picture(draughts), cg.to_picture(four), othello(), hex_game()]
    bottom = [verdicts, cg.to_picture(nim), *map(cg.to_picture, partizan)]
    description = "Boards of eight games, from checkers to Domineering, drawn by combgames."
    return rows([top, bottom], description)


def othello() -> Picture:
    record = cg.Record(cg.Othello(), ["f5", "d6", "c3", "d3", "c4", "f4", "c5", "b3", "c2"])
    return cg.to_picture(record, entry=cg.MoveEntry(record.state))


def kalah() -> Picture:
    record = cg.Record(cg.Kalah(), [3, 6, 2, 1, 5, 4])
    return cg.to_picture(record, entry=cg.MoveEntry(record.state))


def hex_game() -> Picture:
    moves = "a3 c5 e4 e3 d4 d3 c4 c3 f2 e6 d5 f3 b4 c7 c6 b7 a7 b6 a6 f7 a2 g6 b3 e7 b5 b1 a1"
    return cg.to_picture(cg.Record(cg.Hex(7), moves.split()))


def course_games() -> Picture:
    def under_way(start: cg.GridGame, plies: int) -> Picture:
        anyone = cg.RandomMove()
        return cg.to_picture(cg.play(start, anyone, anyone, seed=2, max_plies=plies))

    top = [
        under_way(cg.Breakthrough(), 15),
        under_way(cg.Isolation(), 9),
        under_way(cg.Amazons(), 13),
    ]
    bottom = [under_way(cg.Clobber(), 7), under_way(cg.Konane(), 5), under_way(cg.Cram(), 2)]
    return rows([top, bottom], "Breakthrough, Isolation, Amazons, Clobber, Konane and Cram.")


def rows(
    table: list[list[Picture]], description: str, width: float = 960, gap: float = 12
) -> Picture:
    """Rows that each fill the width, with the pictures of a row scaled to one height."""
    insets, y = [], 0.0
    for row in table:
        height = (width - gap * (len(row) - 1)) / sum(p.width / p.height for p in row)
        x = 0.0
        for picture in row:
            insets.append(picture.fitted(x, y, height * picture.width / picture.height, height))
            x += insets[-1].width + gap
        y += height + gap
    return Picture(width, y - gap, insets, description=description, background=None)


if __name__ == "__main__":
    pictures = {"boards": boards(), "othello": othello(), "hex": hex_game(), "kalah": kalah()}
    for name, picture in (pictures | {"course-games": course_games()}).items():
        path = Path(__file__).with_name(f"{name}.svg")
        path.write_text(picture.to_svg() + "\n", encoding="utf-8")
