"""Pictures look the same in the programs that people draw SVG with."""

import io
import re

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames.drawing import Picture, Rect
from tests.frontend.browser import chromium, new_page

pytestmark = pytest.mark.browser

CAPTURE = cg.Record(cg.Checkers(), ["11-15", "22-18", "15x22"])
PICTURES = {
    "capture": lambda: cg.to_picture(CAPTURE, entry=cg.MoveEntry(CAPTURE.state)),
    "live cells": lambda: cg.to_picture(cg.TicTacToe(), entry=cg.MoveEntry(cg.TicTacToe())),
    "verdicts": lambda: cg.to_picture(cg.Nim([3, 4]), verdicts=cg.analyze(cg.Nim([3, 4]))),
    "tree": lambda: cg.alphabeta_tree(cg.TicTacToe.from_diagram("XOX/OO./.X.")).picture(),
}


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield new_page(browser)


@pytest.fixture
def draw(page):
    """A picture's pixels on white, as a renderer draws them."""
    import cairosvg
    import pygame
    import resvg_py
    from PIL import Image

    def in_chromium(svg):
        page.set_content(f'<body style="margin:0">{svg}')
        return page.locator("svg").screenshot()

    def in_pygame(svg):
        png = io.BytesIO()
        pygame.image.save(pygame.image.load(io.BytesIO(svg.encode()), "a.svg"), png, "a.png")
        return png.getvalue()

    renderers = {
        "Chromium": in_chromium,
        "CairoSVG": lambda svg: cairosvg.svg2png(svg.encode()),
        "resvg": lambda svg: resvg_py.svg_to_bytes(svg_string=svg),
        "pygame": in_pygame,
    }

    def pixels(picture, renderer, text=True):
        whole = attrs.evolve(picture, width=round(picture.width), height=round(picture.height))
        svg = whole.to_svg() if text else re.sub("<text.*?</text>", "", whole.to_svg())
        image = Image.open(io.BytesIO(renderers[renderer](svg))).convert("RGBA")
        white = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(white, image), dtype=int)[..., :3]

    return pixels


@pytest.mark.parametrize("renderer", ["CairoSVG", "resvg", "pygame"])
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_looks_as_it_does_in_chromium(draw, name, renderer):
    picture = PICTURES[name]()
    ours, theirs = (draw(picture, by, text=False) for by in ("Chromium", renderer))
    wrong = np.abs(ours - theirs).max(axis=2) > 24
    # Edges differ a little, but no patch may.
    assert not np.lib.stride_tricks.sliding_window_view(wrong, (4, 4)).all(axis=(2, 3)).any()


@pytest.mark.parametrize("renderer", ["Chromium", "CairoSVG", "resvg", "pygame"])
@pytest.mark.parametrize("red", ["#ff000066", "#f006", "rgb(255 0 0 / 40%)", "hsla(0,100%,50%,.4)"])
def test_a_translucent_colour_lets_the_ground_through(draw, red, renderer):
    picture = Picture(20, 20, [Rect(0, 0, 20, 20, fill=red)], background="#0000ff")
    assert draw(picture, renderer)[10, 10] == pytest.approx([102, 0, 153], abs=2)


@pytest.mark.parametrize("renderer", ["Chromium", "CairoSVG", "resvg"])
@pytest.mark.parametrize("name", ["黑方的一位棋手" * 8, "WWW MMM " * 9, "ШИРОКИЙ ЖУРНАЛ " * 5])
def test_a_long_caption_stays_inside_the_picture(draw, name, renderer):
    class Named(cg.State):
        turn = cg.Player.FIRST

        def generate_moves(self):
            return [1]

        def apply(self, move):
            return self

        def player_name(self, player):
            return name

        def picture(self):
            return Picture(220, 1)

    is_ink = draw(cg.to_picture(Named(), caption=True), renderer).max(axis=2) < 150
    columns = np.flatnonzero(is_ink.any(axis=0))
    assert 5 <= columns[0] < columns[-1] < is_ink.shape[1] - 5


def test_a_picture_shrinks_to_fit_a_narrow_page_and_never_grows(page):
    picture = cg.Checkers().picture()
    for room, width in (200, 200), (1000, picture.width):
        page.set_content(f'<div style="width:{room}px">{picture.to_svg()}</div>')
        box = page.locator("svg").bounding_box()
        height = width * picture.height / picture.width
        assert (box["width"], box["height"]) == pytest.approx((width, height), abs=0.5)
