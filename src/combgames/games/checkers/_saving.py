"""Both games of checkers in a saved file."""

from collections.abc import Callable
from typing import Any

from combgames.games._saved_form import Node, SavedForm, save_player
from combgames.games.checkers._checkers import Checkers, Past
from combgames.games.checkers._mini import MiniCheckers
from combgames.games.checkers._variant import STANDARD_VARIANTS, Variant

# What a file calls each of `ENDGAMES`, in that list's order.
ENDGAME_NAMES = (
    "king_against_two",
    "king_against_three",
    "king_on_long_diagonal",
    "king_against_three_kings",
    "four_or_five_pieces",
    "six_or_seven_pieces",
)


def _whole_or_null(node: Node) -> int | None:
    return None if node.value is None else node.whole()


_VARIANT_RULES: dict[str, Callable[[Node], Any]] = {
    "name": Node.text,
    "size": Node.whole,
    "home_rows": _whole_or_null,
    "white_starts": Node.flag,
    "algebraic": Node.flag,
    "capture_sign": Node.text,
    "men_capture_backward": Node.flag,
    "flying_kings": Node.flag,
    "forced_capture": Node.flag,
    "majority_capture": Node.flag,
    "crown_mid_capture": Node.flag,
    "king_move_limit": Node.whole,
    "endgame_draws": Node.text,
}


def _save_variant(variant: Variant) -> object:
    if variant == STANDARD_VARIANTS.get(variant.name):
        return variant.name
    return {rule: getattr(variant, rule) for rule in _VARIANT_RULES}


def _load_variant(saved: Node) -> Variant:
    if isinstance(saved.value, str):
        return saved.one_of(STANDARD_VARIANTS)
    saved.only(*_VARIANT_RULES)
    with saved.blamed():
        return Variant(**{rule: read(saved.entry(rule)) for rule, read in _VARIANT_RULES.items()})


def _save(state: Checkers) -> dict[str, Any]:
    saved = {"variant": _save_variant(state.variant), "draws": state.draws, "fen": state.fen()}
    past = state._past()
    counters = zip(ENDGAME_NAMES, past.endgame_plies, strict=True)
    running = {name: plies for name, plies in counters if plies}
    if running or past.king_moves:
        moves = list(past.king_moves)
        saved["history"] = {"fen": past.fen, "endgame_plies": running, "king_moves": moves}
    return saved


def _load(saved: Node) -> Checkers:
    saved.only("variant", "draws", "fen", "history")
    variant, draws = _load_variant(saved.entry("variant")), saved.entry("draws").flag()
    with saved.entry("fen").blamed():
        state = Checkers(variant, saved.entry("fen").text(), draws)
    return _with_history(state, saved.entry("history")) if saved.has("history") else state


def _with_history(position: Checkers, history: Node) -> Checkers:
    fen, endgame_plies, king_moves = history.exactly("fen", "endgame_plies", "king_moves")
    running = endgame_plies.only(*ENDGAME_NAMES)
    counters = tuple(running[name].whole() if name in running else 0 for name in ENDGAME_NAMES)
    with history.blamed():
        state = Checkers._resume(position.variant, position.draws, Past(fen.text(), counters, ()))
    for plies, move in enumerate(king_moves.items(), 1):
        with move.blamed():
            state = state.play(move.text())
        if state._position.king_plies != plies:
            raise move.error("a history holds only kings' moves with no capture, with draws on")
    if state.fen() != position.fen():
        raise history.error(f"it leads to {state.fen()}, but the position is {position.fen()}")
    return state


def _save_mini(state: MiniCheckers) -> dict[str, Any]:
    return {
        "forced_capture": state.forced_capture,
        "multi_jump": state.multi_jump,
        "goal_rows": state.goal_rows,
        "board": state.diagram().split("/"),
        "turn": save_player(state.turn),
    }


def _load_mini(saved: Node) -> MiniCheckers:
    forced_capture, multi_jump, goal_rows, board, turn = saved.exactly(
        "forced_capture", "multi_jump", "goal_rows", "board", "turn"
    )
    return MiniCheckers.from_diagram(
        [row.matching("[wb.]{3}", "three of w, b and dots") for row in board.items()],
        turn.player(),
        forced_capture=forced_capture.flag(),
        multi_jump=multi_jump.flag(),
        goal_rows=goal_rows.whole(),
    )


CHECKERS = SavedForm("checkers", Checkers, _save, _load)
MINI_CHECKERS = SavedForm("mini_checkers", MiniCheckers, _save_mini, _load_mini)
