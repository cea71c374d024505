"""An octal game in a saved file."""

from typing import Any

from combgames.games._saved_form import Node, SavedForm, save_player, save_whole
from combgames.games.octal._state import Octal


def _save(state: Octal) -> dict[str, Any]:
    heaps = [save_whole(size) for size in state.heaps]
    return {"code": state.code, "heaps": heaps, "turn": save_player(state.turn)}


def _load(saved: Node) -> Octal:
    code, heaps, turn = saved.exactly("code", "heaps", "turn")
    return Octal(code.text(), map(Node.whole, heaps.items()), turn=turn.player())


OCTAL = SavedForm("octal", Octal, _save, _load, lambda state: len(state.heaps))
