"""Reinforcement learning: any game as arrays, and as a PettingZoo or Gymnasium environment."""

from combgames.core.errors import require_extra as _require_extra

for _library in ("numpy", "gymnasium", "pettingzoo"):
    _require_extra(_library, extra="rl", purpose="combgames.rl")

from combgames.rl.encodings import Encoding, check_encoding, encoding  # noqa: E402
from combgames.rl.environments import (  # noqa: E402
    aec_env,
    from_spec as _from_spec,  # noqa: F401
    gym_env,
    register_games as _register_games,
)
from combgames.rl.policy import strategy  # noqa: E402

__all__ = ["Encoding", "aec_env", "check_encoding", "encoding", "gym_env", "strategy"]

_register_games()  # Gymnasium expects an import to do this.
