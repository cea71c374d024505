"""It asks the library for the answer."""

import combgames as cg

choose = cg.level("expert").choose
