"""The games that describe their own saved form."""

from typing import Any

from combgames.core._state import State
from combgames.games._saved_form import SavedForm
from combgames.games.checkers._saving import CHECKERS, MINI_CHECKERS
from combgames.games.nim._saving import NIM
from combgames.games.octal._saving import OCTAL
from combgames.games.subtraction._saving import SUBTRACTION
from combgames.games.sum._state import Sum
from combgames.games.tictactoe._saving import TICTACTOE

FORMS: list[SavedForm[Any]] = [SUBTRACTION, NIM, OCTAL, TICTACTOE, MINI_CHECKERS, CHECKERS]
FORM_OF_CLASS = {form.game: form for form in FORMS}


def count_heaps(state: State[Any]) -> int:
    """How many heaps and parts a state holds."""
    if isinstance(state, Sum):
        return len(state.parts) + sum(map(count_heaps, state.parts))
    form = FORM_OF_CLASS.get(type(state))
    return form.count_heaps(state) if form else 0
