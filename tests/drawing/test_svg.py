import runpy
import xml.etree.ElementTree as ET

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combgames.drawing import Arrow, Circle, Inset, Line, Picture, Polygon, Rect, Target, Text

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


def test_what_is_not_a_shape_is_named():
    with pytest.raises(TypeError, match="unlike 'circle'"):
        Picture(9, 9, ["circle"]).to_svg()


def test_the_readme_picture_is_current(root):
    boards = runpy.run_path(root / "docs/images/draw.py")["boards"]
    saved = (root / "docs/images/boards.svg").read_text(encoding="utf-8")
    assert boards().to_svg() + "\n" == saved, "run python docs/images/draw.py"
