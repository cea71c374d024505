"""Building endgame tables by retrograde analysis.

A capture or a crowning leads to a table that is already built. Any other move only passes the turn,
so a material is solved together with its swap.

1. Survey every position: look up the moves that leave these tables, and count the rest.
2. Take the positions that end in 0 plies, then in 1, and so on. Undo each move that could have led
   to one. The position before is won once one move wins, and lost once every move loses.
3. Whatever is left is a draw.
"""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import count_bits
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER
from combgames.core.errors import BudgetError
from combgames.core.words import append, i64, vec
from combgames.games.checkers.clocks import tick
from combgames.games.checkers.generator import Listing
from combgames.games.checkers.material import Material
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE, Rules
from combgames.games.checkers.table_index import UNKNOWN, Index, Tables, index_for

_SPEND_EVERY: Final = 64  # steps: a power of two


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
        men = self.men[at % index.men.ways]
        at //= index.men.ways
        kings = self.kings[at % index.kings.ways]
        at //= index.kings.ways
        enemy_men = self.enemy_men[at % index.enemy_men.ways]
        enemy_kings = self.enemy_kings[at // index.enemy_men.ways]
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


class Builder:
    """Spends a node on each position. One is half done when it has been surveyed."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        rules = tables.rules
        self.tables = tables
        self.budget = budget
        self.spare = Listing()
        self.spent: i64 = 0
        self.halves: i64 = 0
        self.steps: i64 = 0
        self.position = Position(rules, WHITE, 0, 0, 0)
        self.after = Position(rules, WHITE, 0, 0, 0)
        self.undoes_men = True
        self.crowning_next: i64 = rules.rows(1, 2)

    def build(self, materials: list[Material]) -> None:
        """Make these tables in turn. All others that they lead to must be there."""
        try:
            for place, material in enumerate(materials):
                if material.swapped() not in materials[:place]:
                    self._build_pair(sorted({material, material.swapped()}))
        except MemoryError:
            raise BudgetError("the endgame tables used up all the memory there is") from None

    def _build_pair(self, pair: list[Material]) -> None:
        rules, began = self.tables.rules, self.halves
        drafts = [_Draft(index_for(rules, each)) for each in pair]
        self._solve(drafts)
        for each, draft in zip(pair, drafts, strict=True):
            self.tables.keep(each, draft.finished())
        self.halves = began + 2 * sum(each.positions(rules.size) for each in pair)
        self._spend()
        self.budget.report(self.budget.done)

    def _tick(self) -> None:
        self.steps += 1
        if self.steps & (_SPEND_EVERY - 1) == 0:
            self._spend()

    def _spend(self) -> None:
        nodes = self.halves // 2 - self.spent
        self.spent += nodes
        self.budget.spend(nodes)

    def _solve(self, drafts: list[_Draft]) -> None:
        for draft in drafts:
            self._survey(draft)
        plies: i64 = 0
        while plies < max(drafts[0].greatest, drafts[-1].greatest):
            for draft, other in zip(drafts, drafts[::-1], strict=True):
                self._settle(draft, other, plies)
            plies += 1

    def _survey(self, draft: _Draft) -> None:
        position = self.position
        for at in range(draft.index.entries):
            if not draft.place(at, position):
                continue
            self.halves += 1
            self._tick()
            if position.capturers() or position.own & ~position.kings & self.crowning_next:
                self._survey_exits(draft, at)
            elif moves := position.count_paths(self.spare):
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
        pieces, second, third, fourth = position.steppers(position.empty())
        for diagonal in range(4):
            if not self.undoes_men:
                pieces &= position.kings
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


@final
class ProgressBuilder(Builder):
    """Builds the plies that the winner needs to force progress: a capture or a man's move that
    keeps the win, or the end. A win that is too slow even with every count at zero is a draw.

    Here a man's move is an exit too, so the positions whose men have gone furthest come first.
    Every exit is one ply away, so a queue gives the positions in the order of their plies.
    """

    def __init__(self, tables: Tables, to_end: Tables, budget: Budget) -> None:
        super().__init__(tables, budget)
        self.undoes_men = False
        self.to_end = to_end
        self.drafts: list[_Draft] = []
        self.queue = vec[i64]()  # twice an entry's place, plus the number of its draft

    def _solve(self, drafts: list[_Draft]) -> None:
        self.drafts = drafts
        rules = self.tables.rules
        stages: dict[int, list[tuple[int, int]]] = {}
        for number, draft in enumerate(drafts):
            own_rows = [_rows_to_go(rules, men, WHITE) for men in draft.men]
            enemy_rows = [_rows_to_go(rules, men, BLACK) for men in draft.enemy_men]
            for own, rows in enumerate(own_rows):
                for enemy, more in enumerate(enemy_rows):
                    first = own + enemy * int(draft.index.enemy_men.stride)
                    stages.setdefault(rows + more, []).append((number, first))
                self._spend()
        for rows in sorted(stages):
            self._solve_stage(stages[rows])

    def _solve_stage(self, placings: list[tuple[int, int]]) -> None:
        """Solve each of these placings of the men, with the kings wherever they can be."""
        self.queue = vec[i64]()
        for number, first in placings:
            index = self.drafts[number].index
            for enemy in range(index.enemy_kings.ways):
                for own in range(index.kings.ways):
                    kings = own * index.kings.stride + enemy * index.enemy_kings.stride
                    self._survey_one(number, first + kings)
        done: i64 = 0
        while done < len(self.queue):
            self._settle_one(self.queue[done] % 2, self.queue[done] // 2)
            done += 1

    def _survey_one(self, number: i64, at: i64) -> None:
        position, draft = self.position, self.drafts[number]
        if not draft.place(at, position):
            return
        self.halves += 1
        self._tick()
        plies = self.to_end.plies(position)
        if plies == NEVER:
            return
        if plies == 0:
            draft.put(at, 1)  # The move before it has counted as an exit.
            return
        attacks = self.to_end.mover_wins(plies)
        staying: i64 = 0
        for path in position.paths():
            after = self.after.become(position, path)
            if path.start & position.kings and not path.victims and after.can_move():
                staying += 1
            elif self._keeps_win(number, after, attacks) == attacks:
                if attacks:
                    self._decide(draft, at, 2)
                return
        if attacks:
            draft.hopes[at] = staying + min(staying, 1)  # a hope that is never dashed
        elif staying:
            draft.hopes[at] = staying
        else:
            self._decide(draft, at, 2)

    def _keeps_win(self, number: i64, after: Position, mover_won: bool) -> bool:
        """Whether whoever was winning before an exit is still in time after it."""
        plies = self.to_end.plies(after)
        if plies == NEVER or self.to_end.mover_wins(plies) == mover_won:
            return False
        if plies == 0:
            return True
        if (progress := self.tables.plies(after)) != UNKNOWN:
            return progress != NEVER
        other = self.drafts[-1 - number]
        return other.get(other.index.of(after.colour, after.own, after.enemy, after.kings)) != 0

    def _settle_one(self, number: i64, at: i64) -> None:
        position, draft = self.position, self.drafts[number]
        draft.place(at, position)
        self.halves += 1
        self._tick()
        entry = draft.get(at)
        position.clocks = tick(0, position, False)
        if entry - 1 > position.plies_for_progress():
            draft.put(at, 0)
        else:
            wins = self.to_end.mover_wins(self.to_end.plies(position))
            self._pass_back(self.drafts[-1 - number], entry + 1, wins)

    def _hear(self, draft: _Draft, at: i64, entry: i64, was_losing: bool) -> None:
        hopes: i64 = draft.hopes[at]
        if was_losing and hopes > 1:
            draft.hopes[at] = hopes - 1
        elif hopes:
            self._decide(draft, at, entry)

    def _decide(self, draft: _Draft, at: i64, entry: i64) -> None:
        draft.hopes[at] = 0
        draft.put(at, entry)
        self.queue = append(self.queue, 2 * at + (draft is not self.drafts[0]))


def _rows_to_go(rules: Rules, men: i64, colour: i64) -> int:
    """The steps that it would take to crown all these men."""
    goal = 0 if colour == WHITE else int(rules.size) - 1
    return sum(abs(square.row - goal) for square in rules.squares_in(men))
