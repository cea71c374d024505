"""How pieces move and capture."""

from __future__ import annotations

from typing import Final, final

from combgames.core.bits import Dice, count_bits
from combgames.core.words import append, i64, vec
from combgames.games.checkers.rules import WHITE, Path, Rules

# The lowest bit of each priority in a capture's rank. The rest show which victims are kings.
MOST_PIECES: Final = 47
WITH_KING: Final = 46
MOST_KINGS: Final = 40

_DIAGONALS: Final[i64] = 4


@final
class Listing:
    """A list of moves that can be emptied and filled again, at no cost in memory."""

    def __init__(self) -> None:
        self.paths = vec[Path]()
        self.count: i64 = 0

    def add(self, path: Path) -> None:
        if self.count == len(self.paths):
            self.paths = append(self.paths, path)
        else:
            self.paths[self.count] = path
        self.count += 1

    def has_same_move(self, path: Path) -> bool:
        return any(self.paths[index].same_move(path) for index in range(self.count))

    def as_list(self) -> list[Path]:
        return [self.paths[index] for index in range(self.count)]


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

    def steppers(self, empty: i64) -> tuple[i64, i64, i64, i64]:
        """For each of the four diagonals, the mover's pieces that can step along it to `empty`."""
        half = self.rules.half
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
            if self.colour == WHITE:
                found &= self.kings | up
            else:
                found &= self.kings | down
        if self.fliers():
            found |= self._flying_capturers()
        return found

    def _flying_capturers(self) -> i64:
        rules, empty = self.rules, self.empty()
        found: i64 = 0
        for diagonal in range(_DIAGONALS):
            # Work backward: from a place to land, over a victim, and along the empty squares.
            before = rules.ahead(rules.ahead(empty, diagonal) & self.enemy, diagonal)
            while before:
                before = rules.ahead(before & empty, diagonal)
                found |= before
        return found & self.fliers()

    def is_attacked(self) -> bool:
        """Whether an enemy stands next to one of the mover's pieces, and has room to jump it."""
        up, down = _take_offs(self.rules.half, self.own, self.empty())
        if self.rules.men_capture_backward:
            return self.enemy & (up | down) != 0
        if self.colour == WHITE:
            return self.enemy & (down | up & self.kings) != 0
        return self.enemy & (up | down & self.kings) != 0

    def can_move(self) -> bool:
        up_left, up_right, down_left, down_right = self.steppers(self.empty())
        return up_left | up_right | down_left | down_right != 0 or self.capturers() != 0

    def paths(self) -> list[Path]:
        """Every move: the captures and then the steps, each in reading order."""
        found = Listing()
        self.list_paths(self.capturers(), found)
        return found.as_list()

    def list_paths(self, capturers: i64, found: Listing) -> None:
        found.count = 0
        if capturers:
            self.list_captures(capturers, False, found)
            if self.rules.forced_capture:
                return
        self.list_steps(self.rules.board, found)

    def list_steps(self, squares: i64, found: Listing) -> None:
        """Add the moves to these squares that capture nothing."""
        rules, half, fliers = self.rules, self.rules.half, self.fliers()
        up_left, up_right, down_left, down_right = self.steppers(squares & self.empty())
        pieces = up_left | up_right | down_left | down_right
        while pieces:
            piece = pieces & -pieces
            pieces ^= piece
            targets = (piece & up_left) >> (half + 1) | (piece & up_right) >> half
            targets |= (piece & down_left) << half | (piece & down_right) << (half + 1)
            if piece & fliers:
                targets = self._flights(piece) & squares
            while targets:
                target = targets & -targets
                targets ^= target
                found.add(rules.step(piece, target))

    def fliers(self) -> i64:
        if self.rules.flying_kings:
            return self.own & self.kings
        return 0

    def _flights(self, king: i64) -> i64:
        """Where a flying king can go without capturing."""
        found: i64 = 0
        for diagonal in range(_DIAGONALS):
            target = king
            while target:
                target = self.rules.ahead(target, diagonal) & self.empty()
                found |= target
        return found

    # Mostly every move is a step of one square. Those can be counted and picked without a list.

    def count_steps(self) -> i64:
        up_left, up_right, down_left, down_right = self.steppers(self.empty())
        up = count_bits(up_left) + count_bits(up_right)
        return up + count_bits(down_left) + count_bits(down_right)

    def count_paths(self, spare: Listing) -> i64:
        capturers = self.capturers()
        if capturers or self.fliers():
            self.list_paths(capturers, spare)
            return spare.count
        return self.count_steps()

    def random_path(self, dice: Dice, spare: Listing) -> Path | None:
        """A move, each as likely as any other. None if there is no move."""
        capturers = self.capturers()
        if capturers or self.fliers():
            self.list_paths(capturers, spare)
            return spare.paths[dice.below(spare.count)] if spare.count != 0 else None
        pieces, second, third, fourth = self.steppers(self.empty())
        skipped = dice.below(self.count_steps())
        for diagonal in range(_DIAGONALS):
            if skipped < count_bits(pieces):
                while skipped:
                    pieces &= pieces - 1
                    skipped -= 1
                piece = pieces & -pieces
                return self.rules.step(piece, self.rules.ahead(piece, diagonal))
            skipped -= count_bits(pieces)
            pieces, second, third = second, third, fourth
        return None

    def every_route(self) -> list[Path]:
        """The legal captures, each once for every route that it can take."""
        found = Listing()
        self.list_captures(self.capturers(), True, found)
        return found.as_list()

    def complete_captures(self) -> list[Path]:
        """Every route on which a piece captures until it cannot, whatever its priority."""
        found = Listing()
        self._list_routes(self.capturers(), found)
        return found.as_list()

    def list_captures(self, capturers: i64, every_route: bool, found: Listing) -> None:
        self._list_routes(capturers, found)
        if found.count > 1:
            self._keep_allowed(found, every_route)

    def _list_routes(self, capturers: i64, found: Listing) -> None:
        found.count = 0
        while capturers:
            piece = capturers & -capturers
            capturers ^= piece
            self._go_on(self.rules.step(piece, piece), found)

    def is_king_after(self, path: Path) -> bool:
        """Whether a piece is a king while it stands at the end of a path, its move not yet over."""
        if path.start & self.kings:
            return True
        return (
            self.rules.crown_mid_capture
            and path.landings & self.rules.crowning_row(self.colour) != 0
        )

    def _go_on(self, path: Path, found: Listing) -> bool:
        """Follow every jump that can come next, depth first, and say whether there is one."""
        rules = self.rules
        if path.jumps and not rules.multi_jump:
            return False
        # The piece has left its square, but its victims stay until the move is over.
        empty = self.empty() | path.start
        prey = self.enemy & ~path.victims
        is_king = self.is_king_after(path)
        if is_king and rules.flying_kings:
            return self._fly_on(path, prey, empty, found)
        if not (is_king or rules.men_capture_kings):
            prey &= ~self.kings
        down, up = _take_offs(rules.half, prey, path.end)  # A jump taken back is a jump too.
        landings = (up | down) & empty
        if not (is_king or rules.men_capture_backward):
            if self.colour == WHITE:
                landings &= up
            else:
                landings &= down
        jumped = landings != 0
        while landings:
            landing = landings & -landings
            landings ^= landing
            longer = rules.short_jump(path, landing)
            if not self._go_on(longer, found):
                found.add(longer)
        return jumped

    def _fly_on(self, path: Path, prey: i64, empty: i64, found: Listing) -> bool:
        """A flying king may land anywhere behind its victim, but must go on if it can."""
        rules, jumped = self.rules, False
        for diagonal in range(_DIAGONALS):
            victim = rules.ahead(path.end, diagonal)
            while victim & empty:
                victim = rules.ahead(victim, diagonal)
            landing = rules.ahead(victim & prey, diagonal) & empty
            if not landing:
                continue
            jumped, went_on = True, False
            stops: list[Path] = []
            while landing:
                stops.append(path.then_jump(victim, landing))
                went_on |= self._go_on(stops[-1], found)
                landing = rules.ahead(landing, diagonal) & empty
            if not went_on:
                for stop in stops:
                    found.add(stop)
        return jumped

    def _keep_allowed(self, found: Listing, every_route: bool) -> None:
        """Keep the captures of the highest priority."""
        highest: i64 = 0
        count = found.count
        for index in range(count):
            highest = max(highest, self.priority(found.paths[index]))
        # Routes are merged last, since two ways round a ring may meet a king at different points.
        found.count = 0
        for index in range(count):
            path = found.paths[index]
            if self.priority(path) == highest and (every_route or not found.has_same_move(path)):
                found.add(path)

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
