"""Outside engines as strategies, and strategies as engines: GTP 2 and Hub 2."""

from combgames.engines.connection import EngineError
from combgames.engines.gtp import GtpEngine
from combgames.engines.gtp_server import serve_gtp
from combgames.engines.hub import HubEngine
from combgames.engines.hub_server import serve_hub
from combgames.engines.outside import EngineDecision

__all__ = ["EngineDecision", "EngineError", "GtpEngine", "HubEngine", "serve_gtp", "serve_hub"]
