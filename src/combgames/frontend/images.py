"""Pictures as PNG, and games as GIF."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from combgames.core.arguments import require_positive
from combgames.core.errors import ArgumentError, require_extra
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import show
from combgames.drawing import Inset, Picture
from combgames.frontend.pictures import to_picture

MAX_PIXELS = 50_000_000
MAX_GIF_PIXELS = 500_000_000  # over all its frames
MAX_GIF_SIDE = 65_535
MAX_GIF_PLIES = 1000

_LAST_FRAME = 4  # It stays this many times as long, before the game starts again.


def to_png(game: State[Any] | Record[Any] | Picture, *, scale: float = 2, **options: Any) -> bytes:
    """A state, a record or any picture as the bytes of a PNG file. It needs the `images` extra.

    It uses the machine's fonts, or if there are none Pillow's, which has only Latin letters.

    Args:
        game: What to draw.
        scale: Pixels for each unit of the picture. The image has up to 50 million pixels.
        **options: Those of `to_picture`, such as `caption=True`.
    """
    is_drawn = isinstance(game, Picture) and not options
    picture: Any = game if is_drawn else to_picture(game, **options)  # type: ignore[arg-type]
    size = _size(picture, scale)
    with _renderer("to_png") as render:
        return render(picture, size, None)


def to_gif(
    record: Record[Any],
    *,
    seconds: float = 0.8,
    scale: float = 1,
    facing: Player | None = None,
    caption: bool = True,
) -> bytes:
    """A game as the bytes of a GIF file, with a frame for each move. It needs the `images` extra.

    Args:
        record: The game, of up to 1,000 plies.
        seconds: How long each move is shown, from 0.02 to 60.
        scale: Pixels for each unit of the picture. All frames together have up to 500 million.
        facing: Put this player at the bottom, if the board has sides.
        caption: Write the move, and how the game stands, under the board.
    """
    if not isinstance(record, Record):
        advice = ": pass its .record" if hasattr(type(record), "record") else ""
        raise ArgumentError(f"expected a Record, not {show(record)}{advice}")
    if (plies := record.plies) > MAX_GIF_PLIES:
        raise ArgumentError(f"the game has {plies:,} plies, and the limit is {MAX_GIF_PLIES:,}")
    steps = [*map(record._at, range(plies)), record]  # The last has the game's ending too.
    if not 0.02 <= (seconds := require_positive("seconds", seconds)) <= 60:
        raise ArgumentError(f"seconds must be from 0.02 to 60, not {show(seconds)}")
    _size(to_picture(record.start), scale, len(steps))
    pictures = [to_picture(step, facing=facing, caption=caption) for step in steps]
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    frames = [Picture(width, height, [Inset(p, 0, 0)], background=None) for p in pictures]
    size = _size(frames[0], scale, len(frames))
    if max(size) > MAX_GIF_SIDE:
        raise ArgumentError(
            f"a GIF's side has at most {MAX_GIF_SIDE:,} pixels: pass a smaller scale="
        )
    durations = [round(1000 * seconds)] * len(frames)
    durations[-1] *= _LAST_FRAME
    with _renderer("to_gif") as render, io.BytesIO() as file:
        from PIL import Image

        drawn = (Image.open(io.BytesIO(render(f, size, "white"))).convert("RGB") for f in frames)
        images = _kept_apart(drawn)
        next(images).save(
            file, "GIF", save_all=True, append_images=images, duration=durations, loop=0
        )
        return file.getvalue()


def _kept_apart(images: Iterator[Any]) -> Iterator[Any]:
    """Frames that each differ from the last, if only by a shade in one corner.

    Pillow joins equal frames into one, whose time may then be more than a GIF can hold.
    """
    last = None
    for image in images:
        frame = image.quantize(255)  # One colour is left for the corner.
        if frame == last:
            red, green, blue = frame.convert("RGB").getpixel((0, 0))
            frame.putpixel((0, 0), (red, green, blue ^ 1))
        yield frame
        last = frame


def _size(picture: Picture, scale: float, frames: int = 1) -> tuple[int, int]:
    scale = require_positive("scale", scale)
    pixels = picture.width * scale * picture.height * scale
    if pixels > MAX_PIXELS or pixels * frames > MAX_GIF_PIXELS:
        raise ArgumentError(
            f"an image has at most {MAX_PIXELS:,} pixels, and a GIF {MAX_GIF_PIXELS:,} in all: "
            "pass a smaller scale="
        )
    return math.ceil(picture.width * scale), math.ceil(picture.height * scale)


@contextmanager
def _renderer(purpose: str) -> Iterator[Callable[[Picture, tuple[int, int], str | None], bytes]]:
    """resvg, with Pillow's font as its last resort: on a machine with none, text would vanish."""
    resvg = require_extra("resvg_py", extra="images", purpose=purpose)
    font = require_extra("PIL.ImageFont", extra="images", purpose=purpose).load_default(12)
    family = font.getname()[0]
    with TemporaryDirectory() as folder:
        Path(folder, "font.ttf").write_bytes(font.font_bytes)

        def render(picture: Picture, size: tuple[int, int], background: str | None) -> bytes:
            options = {"width": size[0], "height": size[1], "background": background}
            fonts = {"font_dirs": [folder], "serif_family": family}
            return bytes(resvg.svg_to_bytes(picture.to_svg(), **options, **fonts))

        yield render
