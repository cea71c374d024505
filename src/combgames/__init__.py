"""Two-player games of perfect information."""

from combgames.arena import *  # noqa: F403
from combgames.core import *  # noqa: F403
from combgames.formats import *  # noqa: F403
from combgames.frontend import *  # noqa: F403
from combgames.games.checkers import *  # noqa: F403
from combgames.games.nim import *  # noqa: F403
from combgames.games.octal import *  # noqa: F403
from combgames.games.subtraction import *  # noqa: F403
from combgames.games.sum import *  # noqa: F403
from combgames.games.tictactoe import *  # noqa: F403
from combgames.search import *  # noqa: F403
from combgames.theory import *  # noqa: F403
