import runpy
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from hypothesis import given, strategies as st

from combgames.drawing import Arrow, Circle, Inset, Line, Picture, Polygon, Rect, Target, Text
from combgames.drawing.layout import paragraph

SVG = "{http://www.w3.org/2000/svg}"
DOT = Picture(20, 10, [Circle(5, 5, 2)], background=None)
SHAPES = [
    Rect(10, 20, 30, 40),
    Circle(10, 20, 5),
    Polygon([(0, 0), (10, 0), (0, 10)]),
    Line([(0, 0), (10, 20)]),
    Arrow([(0, 0), (50, 0)]),
    Text(10, 20, "a", anchor="start"),
    Inset(DOT, 10, 20, scale=2),
]


def test_a_flip_turns_every_shape_and_target_half_a_circle():
    picture = Picture(200, 100, SHAPES, [Target("a", 10, 20, 30, 40)])
    assert picture.flipped().shapes == (
        Rect(160, 40, 30, 40),
        Circle(190, 80, 5),
        Polygon([(200, 100), (190, 100), (200, 90)]),
        Line([(200, 100), (190, 80)]),
        Arrow([(200, 100), (150, 100)]),
        Text(190, 80, "a", anchor="end"),
        Inset(DOT, 150, 60, scale=2),
    )
    assert picture.flipped().targets == (Target("a", 160, 40, 30, 40),)
    assert picture.flipped().flipped() == picture


def test_a_fitted_picture_is_scaled_and_centred():
    outer = Picture(300, 300, [DOT.fitted(100, 100, 100, 100)], background=None)
    group = ET.fromstring(outer.to_svg()).find(f"{SVG}g")
    assert group.get("transform") == "translate(100 125) scale(5)"
    assert group[0].attrib == {"cx": "5", "cy": "5", "r": "2", "fill": "#2b2a33"}


def test_an_arrow_ends_in_its_tip():
    svg = ET.fromstring(Picture(60, 60, [Arrow([(0, 0), (50, 20)])]).to_svg())
    assert svg.find(f"{SVG}polygon").get("points").startswith("50,20 ")


@given(st.text(st.characters() | st.sampled_from("<>&\"'\n\x00\ud800")))
def test_text_stays_text(text):
    picture = Picture(
        50,
        50,
        [Text(0, 0, text, fill=text)],
        [Target(text, 0, 0, 9, 9, live=True)],
        description=text,
    )
    svg = ET.fromstring(picture.to_svg().encode())
    assert [node.tag.removeprefix(SVG) for node in svg] == ["desc", "rect", "text", "rect"]
    if text.replace("\n", "").isprintable():
        assert (svg[2].text or "") == svg[3].get("data-target") == svg.get("aria-label") == text


@pytest.mark.parametrize(
    ("colour", "solid", "opacity"),
    [
        ("#ffffff26", "#ffffff", "0.15"),
        ("#F008", "#ff0000", "0.53"),
        ("rgba(255, 0, 16, .5)", "#ff0010", "0.5"),
        ("rgb(100% 0% 300 / 25%)", "#ff00ff", "0.25"),
        ("hsl(120deg, 100%, 25%)", "#008000", None),
        ("transparent", "none", None),
        ("wheat", "wheat", None),
        ("var(--ink)", "var(--ink)", None),
    ],
)
def test_opacity_is_written_apart_from_the_colour(colour, solid, opacity):
    shapes = [Circle(1, 1, 1, fill=colour, stroke=colour), Text(1, 1, "a", fill=colour)]
    shapes.append(Line([(0, 0), (1, 1)], stroke=colour))
    _, card, circle, text, line = ET.fromstring(Picture(9, 9, shapes, background=colour).to_svg())
    for node in card, circle, text:
        assert (node.get("fill"), node.get("fill-opacity")) == (solid, opacity)
    for node in circle, line:
        assert (node.get("stroke"), node.get("stroke-opacity")) == (solid, opacity)


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.float16, np.float32])
def test_numpy_lengths_draw_as_pythons_do(kind):
    def drawn(n):
        shapes = [
            Rect(n(100), n(100), n(120), n(120)),
            Arrow([(n(120), n(120)), (n(0), n(7))], thickness=n(70), outline="red"),
            Inset(DOT, n(1), n(1), scale=n(20)),
            DOT.fitted(n(100), n(100), n(101), n(101)),
        ]
        targets = [Target("a", n(100), n(100), n(120), n(120), live=np.True_)]
        return Picture(n(127), n(127), shapes, targets).flipped().to_svg()

    assert drawn(kind) == drawn(int)


def test_chinese_wraps_between_characters_but_not_before_a_comma():
    lines = [text.text for text in paragraph("黑方走了棋，白方走棋", 55, size=10).shapes]
    assert lines == ["黑方走了", "棋，白方走", "棋"]


def test_what_is_not_a_shape_is_named():
    with pytest.raises(TypeError, match="unlike 'circle'"):
        Picture(9, 9, ["circle"]).to_svg()


def test_the_readme_picture_is_current(root):
    boards = runpy.run_path(root / "docs/images/draw.py")["boards"]
    saved = (root / "docs/images/boards.svg").read_text(encoding="utf-8")
    assert boards().to_svg() + "\n" == saved, "run python docs/images/draw.py"
