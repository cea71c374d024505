"""A subtraction game in a saved file."""

from collections.abc import Sequence
from typing import Any

from combgames.games._saved_form import Node, SavedForm, save_player, save_whole
from combgames.games.subtraction._state import Subtraction


def _save(state: Subtraction) -> dict[str, Any]:
    return {
        "heap": save_whole(state.heap),
        "takes": _save_takes(state.takes),
        "misere": state.misere,
        "turn": save_player(state.turn),
    }


def _save_takes(takes: Sequence[int]) -> object:
    if isinstance(takes, range):
        ends = {"from": takes[0], "to": takes[-1], "step": takes.step}
        return {name: save_whole(number) for name, number in ends.items()}
    return [save_whole(take) for take in takes]


def _load(saved: Node) -> Subtraction:
    heap, takes, misere, turn = saved.exactly("heap", "takes", "misere", "turn")
    return Subtraction(heap.whole(), _load_takes(takes), misere=misere.flag(), turn=turn.player())


def _load_takes(takes: Node) -> Sequence[int]:
    if not isinstance(takes.value, dict):
        return [take.whole() for take in takes.items()]
    first, last, step = takes.exactly("from", "to", "step")
    if step.whole() < 1:
        raise step.unlike("a step of at least 1")
    return range(first.whole(), last.whole() + 1, step.whole())


SUBTRACTION = SavedForm("subtraction", Subtraction, _save, _load)
