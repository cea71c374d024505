"""One game of a PDN file."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import final

import attrs

from combgames.core._player import Outcome
from combgames.core._record import Record
from combgames.formats.pdn._annotating import Annotator
from combgames.formats.pdn._errors import PdnError
from combgames.formats.pdn._inference import replay_game
from combgames.formats.pdn._lines import PdnLine
from combgames.formats.pdn._replay import Replay
from combgames.formats.pdn._results import read_outcome
from combgames.formats.pdn._splitting import Source
from combgames.formats.pdn._tree import Tree, grow_tree
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._variant import Variant


@final
@attrs.frozen(repr=False)
class PdnGame:
    """A game that `read_pdn` or `parse_pdn` has read. It may be broken: see `error`.

    The moves are replayed when they are first needed, so picking games by their tags is cheap.
    """

    _source: Source
    _default_variant: Variant | None

    @property
    def number(self) -> int:
        """The game's place in its file, from 1."""
        return self._source.number

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """The tags, in the file's order. A name that comes twice has its last value."""
        return MappingProxyType({tag.name: tag.value for tag in self._source.tags})

    @cached_property
    def error(self) -> PdnError | None:
        """Why the main line cannot be replayed, or None. A variation has an `error` of its own."""
        fault = self._replay.fault
        return fault.in_game(self.number) if fault else None

    @property
    def record(self) -> Record[Checkers]:
        """The main line. If a position is set up in the middle of it, the part from there on.

        It has `draws=False` if play went on past a draw that nobody claimed.

        Raises:
            PdnError: The game's `error`.
        """
        return self.records[-1]

    @property
    def records(self) -> tuple[Record[Checkers], ...]:
        """The main line in parts: one from the start, and one from each set-up after that.

        Raises:
            PdnError: The game's `error`.
        """
        if self.error is not None:
            raise self.error.with_traceback(None)
        first, *rest = self._replay.records
        return tuple(rest) if rest and not first.plies else (first, *rest)

    @cached_property
    def main_line(self) -> PdnLine:
        """The moves with their comments, marks and variations. A broken game has them too."""
        annotator = Annotator(self.number, self._replay.view)
        return annotator.main_line(self._tree.main, self._replay, "FEN" in self.tags)

    @property
    def result(self) -> str:
        """The Result tag or else the score after the moves, as in "1-0". "*" if there is none."""
        return self._tree.result

    def outcome(self) -> Outcome | None:
        """Who won by `result`, whatever the board shows. None unless it is a win or a draw.

        The first score is the first player's, so in English "1-0" means that Black won.
        """
        return read_outcome(self.result)

    @cached_property
    def _tree(self) -> Tree:
        return grow_tree(self._source)

    @cached_property
    def _replay(self) -> Replay:
        played = replay_game(self._source, self._tree, self._default_variant)
        return attrs.evolve(played, fault=self._tree.fault or played.fault)

    def __repr__(self) -> str:
        return f"<PdnGame {self.number}: {dict(self.tags)!r}>"
