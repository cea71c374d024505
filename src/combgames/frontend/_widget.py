"""The only module that needs the `notebook` extra. It is imported when a board is first shown."""

import anywidget
import traitlets

from combgames.frontend._script import board_script, read_asset


class BoardWidget(anywidget.AnyWidget):
    """Shows `view`, and sends the player's actions back as messages."""

    _esm = board_script() + read_asset("_widget.js")
    _css = read_asset("_widget.css")

    view = traitlets.Any().tag(sync=True)
