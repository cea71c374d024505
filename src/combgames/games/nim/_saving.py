"""Nim in a saved file."""

from typing import Any

from combgames.games._saved_form import Node, SavedForm, save_player, save_whole
from combgames.games.nim._state import Nim


def _save(state: Nim) -> dict[str, Any]:
    heaps = [save_whole(size) for size in state.heaps]
    return {"heaps": heaps, "misere": state.misere, "turn": save_player(state.turn)}


def _load(saved: Node) -> Nim:
    heaps, misere, turn = saved.exactly("heaps", "misere", "turn")
    with heaps.blamed():
        return Nim(map(Node.whole, heaps.items()), misere=misere.flag(), turn=turn.player())


NIM = SavedForm("nim", Nim, _save, _load, lambda state: len(state.heaps))
