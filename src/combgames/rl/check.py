"""Testing an encoding on random games."""

import random
from collections.abc import Hashable
from typing import Any

import numpy as np

import combgames as cg
from combgames.core.arguments import require_seed, require_whole
from combgames.core.text import show
from combgames.rl.encodings import Encoding, require_encoding
from combgames.rl.layout import Array

_LONGEST_GAME = 500


def check_encoding(encoding: Encoding, *, positions: int = 1000, seed: int | str = 0) -> None:
    """Test an encoding on seeded random games, and raise `ArgumentError` if it breaks a law.

    An observation has one shape, stays in bounds and is the same each time. Each legal move has
    an action of its own. Positions and symmetries that look alike have the same legal actions.
    """
    start, rng = require_encoding(encoding)._layout.start, random.Random(require_seed(seed))
    masks: dict[Hashable, tuple[Array, str]] = {}
    record = cg.Record(start)
    for _ in range(require_whole("positions", positions, 1)):
        try:
            _check(encoding, record.state, masks)
        except Exception as error:
            cause = error if isinstance(error, cg.GameError) else f"it raised {error!r}"
            raise cg.ArgumentError(f"the encoding fails in {record!r}: {cause}") from error
        if record.outcome() or record.plies == _LONGEST_GAME:
            record = cg.Record(start)
        else:
            record = record.play(rng.choice(record.state.legal_moves()))


def _check(
    encoding: Encoding, state: cg.State[Any], masks: dict[Hashable, tuple[Array, str]]
) -> None:
    layout = encoding._layout
    if not np.array_equal(encoding.observe(state), encoding.observe(state)):
        raise cg.ArgumentError("observe gives another array each time")
    if layout.moves(state) != layout.moves(state):
        raise cg.ArgumentError("action gives another number each time")
    if state.is_terminal():
        return
    legal = encoding.mask(state)
    for number, (seen, permutation) in enumerate(encoding.symmetries(state)):
        mask, name = np.sort(permutation[legal]), show(state)
        name = f"symmetry {number} of {name}" if number else name
        other_mask, other = masks.setdefault(seen.tobytes(), (mask, name))
        if not np.array_equal(mask, other_mask):
            raise cg.ArgumentError(
                f"{name} and {other} have one observation but different legal actions: "
                "the observation leaves something out, or a permutation is wrong"
            )
