"""The JavaScript that ships with the library."""


def board_script() -> str:
    """A JavaScript module that makes a picture answer to the mouse and the keyboard.

    It exports `attachBoard(element, onPick)`, which returns `show(svg)`. Give `show` the result of
    `to_svg(..., entry=...)`, and `onPick` is called with the id of each target that is picked.
    """
    return read_asset("_board.js")


def read_asset(name: str) -> str:
    """The text of a file in this package."""
    from importlib.resources import files  # slow to import, and seldom needed

    return files("combgames.frontend").joinpath(name).read_text(encoding="utf-8")
