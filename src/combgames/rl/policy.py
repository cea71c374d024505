"""A policy over arrays as a strategy."""

import random
from collections.abc import Callable
from typing import Any

import attrs
import numpy as np

import combgames as cg
from combgames.core.arguments import require_flag
from combgames.core.strategy import begin
from combgames.core.text import show
from combgames.rl.encodings import Encoding, require_encoding
from combgames.rl.layouts import Array


def strategy(
    policy: Callable[[Array, Array], Any], encoding: Encoding, *, sample: bool = False
) -> cg.Strategy:
    """A policy as a `Strategy`, for `grade`, `tournament` and the notebook board.

    Args:
        policy: `(observation, mask) -> action`, or `-> array` with a score for every action. The
            legal action with the highest score is played, and of equal ones the first. A PyTorch
            tensor will do, on any device and with or without gradients.
        encoding: The one that the policy was trained with.
        sample: Take the scores as weights, and draw a legal action by them.
    """
    if not callable(policy):
        raise cg.ArgumentError(f"expected a function (observation, mask), not {show(policy)}")
    sample = require_flag("sample", sample, cg.ArgumentError)
    return Policy(policy, require_encoding(encoding), sample)


@attrs.frozen
class Policy(cg.Strategy):
    policy: Callable[[Array, Array], Any]
    encoding: Encoding
    sample: bool

    @property  # type: ignore[misc]
    def name(self) -> str:
        return str(getattr(self.policy, "__name__", type(self.policy).__name__))

    def decide(self, state: Any, rng: random.Random | None = None) -> cg.Decision[Any]:
        rng, encoding = begin(self, state, rng), self.encoding
        legal = np.flatnonzero(mask := encoding.mask(state))
        given = self.policy(encoding.observe(state), mask)
        answer = np.asarray(_without_tensors(given)).ravel()  # A net's batch of one is taken too.
        if answer.size == 1 and answer.dtype.kind in "iu" and encoding.actions > 1:
            return cg.Decision(encoding.move(state, answer[0]), "The policy chose it.")
        if answer.size != encoding.actions or answer.dtype.kind not in "biuf":
            raise cg.ArgumentError(
                f"{self.name} must return an action, or a number for each of the "
                f"{encoding.actions:,} actions, not {show(given)}"
            )
        scores = answer[legal].astype(float)
        if np.isnan(scores).any():
            raise cg.ArgumentError(f"{self.name} gave NaN for a legal action")
        if not self.sample:
            index = int(scores.argmax())
            reason = f"The policy scores it highest, at {scores[index]:.3g}."
        elif scores.min() >= 0 and 0 < scores.sum() < np.inf:
            [index] = rng.choices(range(len(legal)), scores.tolist())
            reason = f"The policy plays it {scores[index] / scores.sum():.0%} of the time."
        else:
            raise cg.ArgumentError(
                f"to be sampled, the legal actions need finite weights from 0 up, not all 0, "
                f"but {self.name} gave {show(scores.tolist())}"
            )
        return cg.Decision(encoding.move(state, legal[index]), reason)


def _without_tensors(given: Any) -> Any:
    """NumPy cannot read a tensor that has gradients, is on a GPU or holds `bfloat16`."""
    if isinstance(given, list | tuple):
        return [_without_tensors(part) for part in given]
    return given.tolist() if hasattr(given, "detach") else given
