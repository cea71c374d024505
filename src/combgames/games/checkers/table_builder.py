"""Building endgame tables by retrograde analysis.

A capture or a crowning leads to a table that is already built. Any other move only passes the turn,
so a material is solved together with its swap.

1. Survey every position: look up the moves that leave these tables, and count the rest.
2. Take the positions that end in 0 plies, then in 1, and so on. Undo each move that could have led
   to one. The position before is won once one move wins, and lost once every move loses.
3. Whatever is left is a draw.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.cursor import NEVER
from combgames.core.words import i64
from combgames.games.checkers.material import Material
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE
from combgames.games.checkers.table_index import UNKNOWN, Index, Tables, index_for

_REPORT_EVERY: Final = 4096  # a power of two


@final
class _Draft:
    """A table in the making. While a position has `hopes`, its entry is provisional."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.men = index.men.placings()
        self.kings = index.kings.placings()
        self.enemy_men = index.enemy_men.placings()
        self.enemy_kings = index.enemy_kings.placings()
        self.low = bytearray(index.entries)
        self.high = bytearray()
        self.is_wide = False
        self.hopes = bytearray(index.entries)  # the moves that are not yet known to lose
        self.greatest: i64 = 0

    def place(self, at: i64, position: Position) -> bool:
        """Set up the pieces of an entry, and say whether each has a square to itself."""
        index = self.index
        men: i64 = self.men[at % index.men.ways]
        at //= index.men.ways
        kings: i64 = self.kings[at % index.kings.ways]
        at //= index.kings.ways
        enemy_men: i64 = self.enemy_men[at % index.enemy_men.ways]
        enemy_kings: i64 = self.enemy_kings[at // index.enemy_men.ways]
        position.own = men | kings
        position.enemy = enemy_men | enemy_kings
        position.kings = kings | enemy_kings
        return not (men & kings or enemy_men & enemy_kings or position.own & position.enemy)

    def get(self, at: i64) -> i64:
        entry: i64 = self.low[at]
        if self.is_wide:
            entry += 256 * self.high[at]
        return entry

    def put(self, at: i64, entry: i64) -> None:
        if entry > self.greatest:
            self.greatest = entry
            if entry > 255 and not self.is_wide:
                self.high, self.is_wide = bytearray(self.index.entries), True
        self.low[at] = entry & 255
        if self.is_wide:
            self.high[at] = entry >> 8

    def finished(self) -> bytearray:
        return self.low + self.high if self.is_wide else self.low


@final
class Builder:
    """Reports the positions done. One is half done when it has been surveyed."""

    def __init__(self, tables: Tables, report: Callable[[int], object]) -> None:
        rules = tables.rules
        self.tables = tables
        self.report = report
        self.halves: i64 = 0
        self.steps: i64 = 0
        self.position = Position(rules, WHITE, 0, 0, 0)
        self.after = Position(rules, WHITE, 0, 0, 0)
        self.crowning_next: i64 = rules.rows(1, 2)

    def build(self, materials: list[Material]) -> None:
        """Make these tables in turn. All others that they lead to must be there."""
        for place, material in enumerate(materials):
            if material.swapped() not in materials[:place]:
                self._solve(material)

    def _solve(self, material: Material) -> None:
        rules, began = self.tables.rules, self.halves
        pair = sorted({material, material.swapped()})
        drafts = [_Draft(index_for(rules, each)) for each in pair]
        for draft in drafts:
            self._survey(draft)
        surveyed = self.halves - began
        plies: i64 = 0
        while plies < max(drafts[0].greatest, drafts[-1].greatest):
            for draft, other in zip(drafts, drafts[::-1], strict=True):
                self._settle(draft, other, plies)
            plies += 1
            self.report(self.halves // 2)
        for each, draft in zip(pair, drafts, strict=True):
            self.tables.keep(each, draft.finished())
        self.halves = began + 2 * surveyed
        self.report(self.halves // 2)

    def _tick(self) -> None:
        self.steps += 1
        if self.steps & (_REPORT_EVERY - 1) == 0:
            self.report(self.halves // 2)

    def _survey(self, draft: _Draft) -> None:
        position = self.position
        for at in range(draft.index.entries):
            if not draft.place(at, position):
                continue
            self.halves += 1
            self._tick()
            if position.capturers() or position.own & ~position.kings & self.crowning_next:
                self._survey_exits(draft, at)
            elif moves := position.count_paths():
                draft.hopes[at] = moves
            else:
                draft.put(at, 1)

    def _survey_exits(self, draft: _Draft, at: i64) -> None:
        """Note the best that a capture or a crowning gives, and count the other moves."""
        position, tables = self.position, self.tables
        staying: i64 = 0
        fastest_win: i64 = NEVER
        slowest_loss: i64 = 0
        draws = False
        for path in position.paths():
            after = self.after.become(position, path)
            if not path.victims and count_bits(after.kings) == count_bits(position.kings):
                staying += 1
                continue
            plies = tables.plies(after)
            if plies == UNKNOWN:
                raise FileNotFoundError("an endgame table was removed while it was needed")
            if plies == NEVER:
                draws = True
            elif tables.mover_wins(plies):
                slowest_loss = max(slowest_loss, plies + 1)
            else:
                fastest_win = min(fastest_win, plies + 1)
        if fastest_win != NEVER:
            draft.put(at, fastest_win + 1)
        elif not draws and (slowest_loss or not staying):
            draft.put(at, slowest_loss + 1)
        if staying and (draws or fastest_win != NEVER):
            staying += 1  # a hope that is never dashed
        draft.hopes[at] = staying

    def _settle(self, draft: _Draft, other: _Draft, plies: i64) -> None:
        """Pass back the result of each position that is this many plies from the end."""
        wins = self.tables.mover_wins(plies)
        find, low_byte = draft.low.find, int((plies + 1) & 255)
        at: i64 = find(low_byte)
        while at >= 0:
            if draft.get(at) == plies + 1:
                if wins or not draft.hopes[at]:
                    draft.hopes[at] = 0
                    draft.place(at, self.position)
                    self._pass_back(other, plies + 2, wins)
                    self.halves += 1
                else:
                    draft.put(at, 0)  # Some move holds out longer than the exits do.
            self._tick()
            at = find(low_byte, at + 1)

    def _pass_back(self, before: _Draft, entry: i64, was_losing: bool) -> None:
        """Tell each position in which Black could have just made a plain move to this one."""
        # Black's pieces retrace their steps by moving as White's would.
        position = self.position
        position.own, position.enemy = position.enemy, position.own
        here = before.index.of(BLACK, position.own, position.enemy, position.kings)
        empty, fliers = position.empty(), position.fliers()
        pieces, second, third, fourth = position.steppers()
        for diagonal in range(4):
            while pieces:
                piece = pieces & -pieces
                pieces ^= piece
                group, alike = before.index.men, position.own & ~position.kings
                if piece & position.kings:
                    group, alike = before.index.kings, position.own & position.kings
                rest = here - group.share(BLACK, alike)
                origin = position.rules.ahead(piece, diagonal)
                while origin & empty:
                    at = rest + group.share(BLACK, alike ^ piece ^ origin)
                    self._hear(before, at, entry, was_losing)
                    if not piece & fliers:
                        break
                    origin = position.rules.ahead(origin, diagonal)
            pieces, second, third = second, third, fourth

    def _hear(self, draft: _Draft, at: i64, entry: i64, was_losing: bool) -> None:
        """Take in one move's result. The first win is the fastest, the last loss the slowest."""
        hopes: i64 = draft.hopes[at]
        if not hopes:
            return  # It is decided already, or it had to capture instead.
        if was_losing:
            draft.hopes[at] = hopes - 1
            if hopes == 1:
                draft.put(at, max(entry, draft.get(at)))
        else:
            draft.hopes[at] = 0
            draft.put(at, entry)
