"""How pieces move and capture."""

from __future__ import annotations

from typing import Final

from combgames.core.bits import Dice, count_bits
from combgames.core.words import i64
from combgames.games.checkers.rules import WHITE, Path, Rules

# The lowest bit of each priority in a capture's rank. The rest show which victims are kings.
MOST_PIECES: Final = 47
WITH_KING: Final = 46
MOST_KINGS: Final = 40


class Pieces:
    """The pieces on the board, seen from the side to move."""

    def __init__(self, rules: Rules, colour: i64, own: i64, enemy: i64, kings: i64) -> None:
        self.rules = rules
        self.colour: i64 = colour
        self.own: i64 = own
        self.enemy: i64 = enemy
        self.kings: i64 = kings

    def empty(self) -> i64:
        return self.rules.board & ~(self.own | self.enemy)

    def of(self, colour: i64) -> i64:
        return self.own if colour == self.colour else self.enemy

    def is_forward(self, diagonal: i64) -> bool:
        return (diagonal < 2) == (self.colour == WHITE)

    def steppers(self) -> tuple[i64, i64, i64, i64]:
        """For each of the four diagonals, the mover's pieces that can step along it."""
        half, empty = self.rules.half, self.empty()
        going_up = going_down = self.own
        if self.colour == WHITE:
            going_down &= self.kings
        else:
            going_up &= self.kings
        return (
            going_up & empty << (half + 1),
            going_up & empty << half,
            going_down & empty >> half,
            going_down & empty >> (half + 1),
        )

    def capturers(self) -> i64:
        """The mover's pieces that can jump an enemy."""
        rules = self.rules
        up, down = _take_offs(rules.half, self.enemy, self.empty())
        found = self.own & (up | down)
        if found and not rules.men_capture_kings:
            up, down = _take_offs(rules.half, self.enemy & ~self.kings, self.empty())
            found &= self.kings | up | down
        if not rules.men_capture_backward:
            found &= self.kings | (up if self.colour == WHITE else down)
        if self.fliers():
            found |= self._flying_capturers()
        return found

    def _flying_capturers(self) -> i64:
        rules, empty = self.rules, self.empty()
        found: i64 = 0
        for diagonal in range(4):
            # Work backward: from a place to land, over a victim, and along the empty squares.
            before = rules.ahead(rules.ahead(empty, diagonal) & self.enemy, diagonal)
            while before:
                before = rules.ahead(before & empty, diagonal)
                found |= before
        return found & self.fliers()

    def can_move(self) -> bool:
        up_left, up_right, down_left, down_right = self.steppers()
        return up_left | up_right | down_left | down_right != 0 or self.capturers() != 0

    def must_capture(self) -> bool:
        return self.rules.forced_capture and self.capturers() != 0

    def paths(self) -> list[Path]:
        """Every move: the captures and then the steps, each in reading order."""
        rules = self.rules
        capturers = self.capturers()
        paths = self.captures(capturers, False) if capturers else []
        if capturers and rules.forced_capture:
            return paths
        up_left, up_right, down_left, down_right = self.steppers()
        pieces = up_left | up_right | down_left | down_right
        while pieces:
            piece = pieces & -pieces
            pieces ^= piece
            targets = (
                rules.ahead(piece & up_left, 0)
                | rules.ahead(piece & up_right, 1)
                | rules.ahead(piece & down_left, 2)
                | rules.ahead(piece & down_right, 3)
            )
            if piece & self.fliers():
                targets = self._flights(piece)
            while targets:
                target = targets & -targets
                targets ^= target
                paths.append(rules.step(piece, target))
        return paths

    def fliers(self) -> i64:
        if self.rules.flying_kings:
            return self.own & self.kings
        return 0

    def _flights(self, king: i64) -> i64:
        """Where a flying king can go without capturing."""
        found: i64 = 0
        for diagonal in range(4):
            target = king
            while target:
                target = self.rules.ahead(target, diagonal) & self.empty()
                found |= target
        return found

    # Mostly every move is a step of one square. Those can be counted and picked without a list.

    def _only_steps(self) -> bool:
        return not (self.capturers() or self.fliers())

    def count_steps(self) -> i64:
        up_left, up_right, down_left, down_right = self.steppers()
        up = count_bits(up_left) + count_bits(up_right)
        return up + count_bits(down_left) + count_bits(down_right)

    def count_paths(self) -> i64:
        if self._only_steps():
            return self.count_steps()
        return len(self.paths())

    def random_path(self, dice: Dice) -> Path | None:
        """A move, each as likely as any other. None if there is no move."""
        if not self._only_steps():
            paths = self.paths()
            return paths[dice.below(len(paths))] if paths else None
        pieces, second, third, fourth = self.steppers()
        skipped = dice.below(self.count_steps())
        for diagonal in range(4):
            if skipped < count_bits(pieces):
                for _ in range(skipped):
                    pieces &= pieces - 1
                piece = pieces & -pieces
                return self.rules.step(piece, self.rules.ahead(piece, diagonal))
            skipped -= count_bits(pieces)
            pieces, second, third = second, third, fourth
        return None

    def captures(self, capturers: i64, every_route: bool) -> list[Path]:
        """The legal captures by some pieces. Each is listed once, or once for each route."""
        found = self.complete_captures(capturers)
        return found if len(found) == 1 else self._allowed(found, every_route)

    def complete_captures(self, capturers: i64) -> list[Path]:
        """Every route on which these pieces capture until they cannot, whatever its priority."""
        found: list[Path] = []
        while capturers:
            piece = capturers & -capturers
            capturers ^= piece
            self._go_on(self.rules.step(piece, piece), found)
        return found

    def is_king_after(self, path: Path) -> bool:
        """Whether a piece is a king while it stands at the end of a path, its move not yet over."""
        if path.start & self.kings:
            return True
        return (
            self.rules.crown_mid_capture
            and path.landings & self.rules.crowning_row(self.colour) != 0
        )

    def _go_on(self, path: Path, found: list[Path]) -> bool:
        """Follow every jump that can come next, depth first, and say whether there is one."""
        rules = self.rules
        if path.jumps and not rules.multi_jump:
            return False
        # The piece has left its square, but its victims stay until the move is over.
        empty = self.empty() | path.start
        prey = self.enemy & ~path.victims
        is_king = self.is_king_after(path)
        if not (is_king or rules.men_capture_kings):
            prey &= ~self.kings
        flies = is_king and rules.flying_kings
        up, down = _take_offs(rules.half, prey, empty)
        if not (flies or path.end & (up | down)):
            return False
        jumped = False
        for diagonal in range(4):
            victim = rules.ahead(path.end, diagonal)
            while flies and victim & empty:
                victim = rules.ahead(victim, diagonal)
            landing = rules.ahead(victim & prey, diagonal) & empty
            if landing and (is_king or rules.men_capture_backward or self.is_forward(diagonal)):
                jumped = True
                if flies:
                    self._fly_on(path, victim, diagonal, found)
                    continue
                if path.jumps:
                    longer = path.then_jump(victim, landing)
                else:
                    longer = rules.short_jump(path.start, diagonal)
                if not self._go_on(longer, found):
                    found.append(longer)
        return jumped

    def _fly_on(self, path: Path, victim: i64, diagonal: i64, found: list[Path]) -> None:
        """A flying king may land anywhere behind its victim, but must go on if it can."""
        stops: list[Path] = []
        went_on = False
        landing = self.rules.ahead(victim, diagonal)
        while landing & (self.empty() | path.start):
            stops.append(path.then_jump(victim, landing))
            went_on |= self._go_on(stops[-1], found)
            landing = self.rules.ahead(landing, diagonal)
        if not went_on:
            found += stops

    def _allowed(self, found: list[Path], every_route: bool) -> list[Path]:
        """The captures of the highest priority."""
        highest: i64 = 0
        for path in found:
            highest = max(highest, self.priority(path))
        # Routes are merged last, since two ways round a ring may meet a king at different points.
        allowed: list[Path] = []
        for path in found:
            if self.priority(path) == highest and (every_route or not _is_among(path, allowed)):
                allowed.append(path)
        return allowed

    def priority(self, path: Path) -> i64:
        """How a capture ranks. Each of the variant's priorities has its own bits of the number."""
        rules = self.rules
        rank: i64 = 0
        if rules.majority_capture:
            rank = path.jumps << MOST_PIECES
        if not rules.has_king_priorities:
            return rank
        if rules.capture_with_king and path.start & self.kings:
            rank |= 1 << WITH_KING
        if rules.capture_most_kings:
            rank |= count_bits(path.victims & self.kings) << MOST_KINGS
        while rules.capture_kings_early and path.before is not None:
            if (path.victims ^ path.before.victims) & self.kings:
                rank |= (1 << MOST_KINGS) >> path.jumps
            path = path.before
        return rank


def _take_offs(half: i64, prey: i64, empty: i64) -> tuple[i64, i64]:
    """The squares beside some prey with room behind it: for a jump up, and for a jump down."""
    wide = half + 1
    up = ((empty << half) & prey) << half | ((empty << wide) & prey) << wide
    down = ((empty >> half) & prey) >> half | ((empty >> wide) & prey) >> wide
    return up, down


def _is_among(path: Path, others: list[Path]) -> bool:
    return any(other.same_move(path) for other in others)
