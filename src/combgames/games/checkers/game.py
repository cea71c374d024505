"""Checkers, in the standard variants and any made from their rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, cast, final

import attrs

from combgames.core.arguments import require_flag, require_whole
from combgames.core.errors import FormatError, InvalidStateError
from combgames.core.player import Outcome, Player
from combgames.core.text import counted
from combgames.games.checkers.board_state import BoardSeam, BoardState
from combgames.games.checkers.clocks import LIMITS, clock, expired
from combgames.games.checkers.position import Position, set_up
from combgames.games.checkers.rules import Rules
from combgames.games.checkers.setup import (
    make_rules,
    read_board,
    read_fen,
    start_position,
    write_fen,
)
from combgames.games.checkers.variant import (
    ENDGAME_DRAWS,
    FLAGS,
    MAX_KING_MOVE_LIMIT,
    OPTIONAL_RULES,
    STANDARD_VARIANTS,
    Variant,
    stated_rules,
    with_misere,
)
from combgames.games.saved_form import (
    FLAG,
    TEXT,
    Node,
    Schema,
    list_of,
    named,
    object_of,
    whole_from,
)

if TYPE_CHECKING:
    from combgames.core.cursor import Cursor, Tablebase
    from combgames.core.table_store import TableStore
    from combgames.games.checkers.tablebase import CheckersTablebase


@attrs.frozen
class Past:
    """All that a state remembers, in a form that can be saved.

    Attributes:
        fen: The position after the last capture or man's move, or else the first position.
        endgame_plies: For each of `LIMITS`, how long it had lasted by then.
        king_moves: The moves since.
    """

    fen: str
    endgame_plies: tuple[int, ...]
    king_moves: tuple[str, ...]


@final
@attrs.frozen(init=False, repr=False)
class Checkers(BoardState):
    """Checkers, or draughts. A player with no move loses, or in give-away wins.

    The counters and positions that lead to a draw are part of the state, so the same pieces
    reached in another way may be another state. `fen()` gives the pieces and the turn alone.

    A typed move may name its squares by number or algebraically in any variant, parted by "-", "x",
    ":" or a space, or be shorthand such as "gf4". A capture may leave out its middle squares if
    that fits only one move, or list the pieces taken after its start and end, as in "28x19x23".

    Args:
        variant: "english" (or "american"), "russian", "brazilian", "international", "italian",
            "spanish", "czech", "pool", or a `Variant`.
        fen: The position, such as `"W:W21-32:B1-12"`, in up to 2,000 characters. By default, the
            start. Order, letter case and spaces are free. A man on its crowning row is refused.
        draws: Whether repetition and the variant's move counts draw the game.
        misere: Whether to play give-away. By default only if `variant` is a `Variant` that says so.
    """

    def __init__(
        self,
        variant: str | Variant = "english",
        fen: str | None = None,
        draws: bool = True,
        *,
        misere: bool | None = None,
    ) -> None:
        rules = _rules(variant, draws, misere)
        self._start_at(start_position(rules) if fen is None else read_fen(rules, fen))

    @classmethod
    def from_diagram(
        cls,
        diagram: str | Sequence[str],
        turn: Player | None = None,
        *,
        variant: str | Variant,
        draws: bool = True,
        misere: bool | None = None,
    ) -> Checkers:
        """The position that a diagram such as `str(state)` shows, with White at the bottom.

        `w` and `b` are men, and `W` and `B` kings. A row has every square, or only those in use.
        Without `turn`, a line such as "Black to move" says who moves, and otherwise the first
        player does. The `variant` must be given, since a board does not show it.
        """
        return cls._of(read_board(_rules(variant, draws, misere), diagram, turn))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._position.rules.variant

    @property
    def draws(self) -> bool:
        """Whether repetition and move counts draw the game."""
        return self._position.rules.draws

    @property
    def misere(self) -> bool:
        """Whether this is give-away, in which the player with no move wins."""
        return self.variant.misere

    def fen(self) -> str:
        """The turn and the pieces in standard FEN, which has no place for the draw counters."""
        return write_fen(self._position)

    def _outcome(self, winner: Player | None) -> Outcome:
        position = self._position
        if winner is not None:
            return super()._outcome(winner)
        if position.is_repeated():
            return Outcome(None, "the same position has arisen three times", code="repetition")
        if position.is_at_king_move_limit():
            plies = int(position.king_plies)
            reason = f"only kings have moved, with no capture, for {counted(plies, 'ply')}"
            return Outcome(None, reason, code="king_move_limit", values={"plies": plies})
        plies, reason, code = LIMITS[expired(position.clocks)]
        return Outcome(None, reason.format(plies // 2), code=code, values={"count": plies // 2})

    def _past(self) -> Past:
        """What `_resume` needs to make this state again."""
        line = [self._position]
        while line[-1].previous is not None:
            line.append(line[-1].previous)
        line.reverse()
        clocks = [clock(line[0].clocks, endgame) for endgame in range(len(LIMITS))]
        return Past(
            write_fen(line[0]),
            tuple(max(shown - 1, 0) for shown in clocks),
            tuple(_king_move(before, after) for before, after in pairwise(line)),
        )

    @classmethod
    def _resume(cls, variant: str | Variant, draws: bool, past: Past) -> Checkers:
        """The state with a given past, which is checked against the rules."""
        state = cls(variant, past.fen, draws)
        position = state._position
        for endgame, plies in enumerate(past.endgame_plies):
            most = LIMITS[endgame].plies if clock(position.clocks, endgame) else 0
            plies = require_whole("the plies of this ending", plies, 0, most, InvalidStateError)
            position.clocks += plies << (8 * endgame)
        for move in past.king_moves:
            state = state.play(move)
        return state

    def __repr__(self) -> str:
        variant = with_misere(self.variant, False)
        arguments = [repr(variant.name if variant in STANDARD_VARIANTS.values() else variant)]
        if self._position != start_position(self._position.rules):
            arguments.append(f"fen={self.fen()!r}")
        if not self.draws:
            arguments.append("draws=False")
        if self.misere:
            arguments.append("misere=True")
        call = f"Checkers({', '.join(arguments)})"
        same = self == Checkers(self.variant, self.fen(), self.draws)
        return call if same else f"<{call} with its draw counters running>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Checkers._resume, (self.variant, self.draws, self._past())


# A variant and the draw counters in a saved file

ENDGAME_NAMES = tuple(limit.code for limit in LIMITS)
# Give-away is saved beside the variant, so that a standard one still goes by its name.
_OPTIONAL = tuple(rule for rule in OPTIONAL_RULES if rule != "misere")


def _whole_or_null(node: Node) -> int | None:
    return None if node.value is None else node.whole()


# Each rule of a variant: how it is read, and its schema.
_VARIANT_RULES: dict[str, tuple[Callable[[Node], Any], Schema]] = {
    "name": (Node.text, TEXT | {"minLength": 1, "maxLength": 100}),
    "size": (Node.whole, {"enum": [4, 6, 8, 10]}),
    "home_rows": (_whole_or_null, {"enum": [None, 1, 2, 3, 4]}),
    "capture_sign": (Node.text, {"enum": ["x", ":"]}),
    "king_move_limit": (Node.whole, whole_from(1, MAX_KING_MOVE_LIMIT)),
    "endgame_draws": (Node.text, {"enum": [*ENDGAME_DRAWS]}),
    **{rule: (Node.flag, FLAG) for rule in FLAGS if rule != "misere"},
}

_VARIANT_SCHEMA = object_of(
    {rule: schema for rule, (_, schema) in _VARIANT_RULES.items()}, optional=_OPTIONAL
)
_FEN = "The position after the last capture or man's move, or else the first position."
_PLIES = object_of(dict.fromkeys(ENDGAME_NAMES, whole_from(0, 120)), optional=ENDGAME_NAMES)
_HISTORY_SCHEMA = object_of(
    {
        "fen": TEXT | {"description": _FEN},
        "endgame_plies": _PLIES
        | {"description": "How long each limited ending had lasted by then."},
        "king_moves": list_of(TEXT, description="The moves since."),
    }
) | {"description": "What the draw rules remember. It is left out when there is nothing."}


class CheckersSeam(BoardSeam, game=Checkers):
    state: Checkers
    numbers_pairs = True
    wandering = 0.85
    saved_as = "checkers"
    saved_entries: ClassVar = {
        "variant": {"oneOf": [{"enum": [*STANDARD_VARIANTS]}, named("variant")]},
        "draws": FLAG,
        "misere": FLAG,
        "fen": TEXT,
        "history": named("history"),
    }
    optional_entries = ("misere", "history")
    schema_parts: ClassVar = {"variant": _VARIANT_SCHEMA, "history": _HISTORY_SCHEMA}

    def position_alone(self) -> Checkers:
        if self.state.is_terminal():
            return self.state
        now, rules = self.state._position, _rules(self.state.variant, False)
        return Checkers._of(set_up(rules, now.colour, now.own, now.enemy, now.kings))

    def under_earlier_rules(self) -> Checkers | None:
        state, past = self.state, self.state._past()
        if not (state.draws and state.variant.endgame_draws == "international"):
            return None
        counts = zip(ENDGAME_NAMES, past.endgame_plies, strict=True)
        if any(plies for name, plies in counts if name == "king_on_long_diagonal"):
            return None  # No earlier release counted these.
        return Checkers._resume(attrs.evolve(state.variant, endgame_draws="lidraughts"), True, past)

    # Most programs solve nothing, so the tables and the solver are imported when they are needed.

    def tablebase(self, store: TableStore) -> CheckersTablebase:
        from combgames.games.checkers.tablebase import CheckersTablebase

        return CheckersTablebase(_rules(self.state.variant, False), store)

    def solving_cursor(self, tables: Tablebase | None) -> Cursor:
        from combgames.games.checkers.tablebase import SolvingCursor

        ours = cast("CheckersTablebase | None", tables)
        return SolvingCursor(self.state._position, Checkers._of, ours)

    def usual_lapses(self) -> tuple[float, ...]:
        if self.state.variant.size > 8:
            return 0.84, 0.59, 0.49, 0.39, 0.295, 0.22, 0.17, 0.125, 0.075
        return 0.90, 0.60, 0.45, 0.345, 0.27, 0.213, 0.165, 0.122, 0.074

    def how_to_solve_more(self) -> str:
        return "The game with draws=False may be easier to solve" if self.state.draws else ""

    def save(self) -> dict[str, Any]:
        state, past = self.state, self.state._past()
        saved = {"variant": _save_variant(state.variant), "draws": state.draws, "fen": state.fen()}
        if state.misere:
            saved["misere"] = True
        counters = zip(ENDGAME_NAMES, past.endgame_plies, strict=True)
        running = {name: plies for name, plies in counters if plies}
        if running or past.king_moves:
            moves = list(past.king_moves)
            saved["history"] = {"fen": past.fen, "endgame_plies": running, "king_moves": moves}
        return saved

    @staticmethod
    def load(saved: Node) -> Checkers:
        saved.only("variant", "draws", "misere", "fen", "history")
        variant, draws = _load_variant(saved.entry("variant")), saved.entry("draws").flag()
        misere = saved.has("misere") and saved.entry("misere").flag()
        with saved.entry("fen").blamed():
            state = Checkers(variant, saved.entry("fen").text(), draws, misere=misere)
        if not saved.has("history"):
            return state
        try:
            return _with_history(state, saved.entry("history"))
        except FormatError:
            if earlier := CheckersSeam(state).under_earlier_rules():
                return _with_history(earlier, saved.entry("history"))
            raise


def _save_variant(variant: Variant) -> object:
    variant = with_misere(variant, False)
    if variant == STANDARD_VARIANTS.get(variant.name):
        return variant.name
    return {rule: value for rule, value in stated_rules(variant).items() if rule in _VARIANT_RULES}


def _load_variant(saved: Node) -> Variant:
    if isinstance(saved.value, str):
        return saved.one_of(STANDARD_VARIANTS)
    saved.only(*_VARIANT_RULES)
    stated = [rule for rule in _VARIANT_RULES if rule not in _OPTIONAL or saved.has(rule)]
    with saved.blamed():
        return Variant(**{rule: _VARIANT_RULES[rule][0](saved.entry(rule)) for rule in stated})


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


def _rules(variant: str | Variant, draws: bool, misere: bool | None = None) -> Rules:
    variant = variant if isinstance(variant, Variant) else Variant.named(variant)
    if misere is not None:
        variant = with_misere(variant, require_flag("misere", misere))
    return make_rules(variant, require_flag("draws", draws))


def _king_move(before: Position, after: Position) -> str:
    start, end = before.own & ~after.enemy, after.enemy & ~before.own
    return f"{before.rules.square(start)}-{before.rules.square(end)}"
