"""PNG and GIF, as Pillow reads them back."""

import io
import sys
from functools import partial

import attrs
import pytest
import resvg_py
from PIL import Image, ImageSequence

import combgames as cg
from combgames.drawing import Picture, Text


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_png_has_the_pictures_size_and_pieces():
    state = cg.ConnectFour().play("1")
    picture, image = cg.to_picture(state), opened(cg.to_png(state, scale=1.5))
    assert image.format == "PNG"
    assert image.size == pytest.approx((1.5 * picture.width, 1.5 * picture.height), abs=1)
    column = picture.targets[0]
    bottom = column.centre[0], column.y + column.height - column.width / 2
    red, green, blue, _ = image.getpixel([round(1.5 * part) for part in bottom])
    assert red > 2 * max(green, blue)
    assert opened(cg.to_png(state, scale=1.5, caption=True)).height > image.height


@pytest.mark.parametrize("mono", [False, True])
def test_text_shows_on_a_machine_with_no_fonts(mono, monkeypatch):
    bare = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", bare)
    picture = Picture(90, 30, [Text(45, 15, "X wins", mono=mono)], background=None)
    left, _, right, _ = opened(cg.to_png(picture, scale=1)).getbbox()
    assert 25 < right - left < 60


@pytest.mark.parametrize("start", [cg.TicTacToe(), cg.Octal.kayles([6])])
def test_a_gif_has_a_frame_for_each_position(start):
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1)
    frames = ImageSequence.all_frames(opened(cg.to_gif(record, seconds=0.5)))
    assert [frame.info["duration"] for frame in frames] == [500] * record.plies + [2000]
    assert len({frame.convert("RGB").tobytes() for frame in frames}) == record.plies + 1


@attrs.frozen
class Unchanging(cg.State[int]):
    width: int = 20
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [1]

    def apply(self, move):
        return self

    def picture(self):
        return Picture(self.width, 20, background=None)


def test_equal_frames_each_keep_their_time():
    gif = cg.to_gif(cg.Record(Unchanging(), [1] * 13), seconds=60, caption=False)
    frames = ImageSequence.all_frames(opened(gif))
    assert [frame.info["duration"] for frame in frames] == [60_000] * 13 + [240_000]
    assert all(least >= 254 for frame in frames for least, _ in frame.convert("RGB").getextrema())


def test_too_much_is_refused_at_once():
    with pytest.raises(cg.ArgumentError, match="smaller scale="):
        cg.to_png(cg.Checkers(), scale=1e200)
    with pytest.raises(cg.ArgumentError, match="65,535 pixels"):
        cg.to_gif(cg.Record(Unchanging(70_000)), caption=False)
    with pytest.raises(cg.ArgumentError, match="limit is 1,000"):
        cg.to_gif(cg.Record(cg.Subtraction(2000), [1] * 1001))
    with pytest.raises(cg.ArgumentError, match="expected a Record"):
        cg.to_gif(cg.Checkers())


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(cg.MissingExtraError, match=r"\[images\]"):
        cg.to_png(cg.TicTacToe())
