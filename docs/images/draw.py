"""Redraw the pictures in this folder: `python docs/images/draw.py`."""

from pathlib import Path

import combgames as cg
from combgames.drawing import Picture


def boards() -> Picture:
    """The README's picture. Each board has its own card, so it suits a light or a dark page."""
    draughts = cg.Record(
        cg.Checkers("english", "B:W14,15,21,23,28,29,32,K11:B1,2,4,5,10,12,K20"), ["10x19x26"]
    )
    race = cg.Record(cg.MiniCheckers(), ["b2-c3", "e5-d4"])
    noughts = cg.Record(cg.TicTacToe(), ["1 1", "2 1", "1 2", "2 2"])
    four = cg.Record(cg.TicTacToe(5, k=4), ["3 3", "3 4", "2 4", "2 3", "4 2", "1 5", "5 1"])
    nim = cg.Record(cg.Nim([3, 5, 9]), ["3 2"])
    kayles = cg.Record(cg.Octal.kayles([9, 7, 2]), ["1 2 3"])

    top = [
        cg.to_picture(draughts),
        cg.to_picture(race, arrows=["c3xe5"]),
        cg.to_picture(noughts, verdicts=cg.analyze(noughts.state)),
    ]
    bottom = [cg.to_picture(game) for game in (four, nim, kayles)]
    return rows([top, bottom], width=960, gap=16)


def rows(table: list[list[Picture]], width: float, gap: float) -> Picture:
    """Rows that each fill the width, with the pictures of a row scaled to one height."""
    insets, y = [], 0.0
    for row in table:
        height = (width - gap * (len(row) - 1)) / sum(p.width / p.height for p in row)
        x = 0.0
        for picture in row:
            insets.append(picture.fitted(x, y, height * picture.width / picture.height, height))
            x += insets[-1].width + gap
        y += height + gap
    description = "Boards of checkers, tic-tac-toe, Nim and Kayles, drawn by combgames."
    return Picture(width, y - gap, insets, description=description, background=None)


if __name__ == "__main__":
    Path(__file__).with_name("boards.svg").write_text(boards().to_svg() + "\n", encoding="utf-8")
