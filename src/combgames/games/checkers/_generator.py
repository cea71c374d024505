"""How pieces move and capture."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from combgames.core._bits import count_bits
from combgames.games.checkers._rules import WHITE, Path, Rules, shifted

if TYPE_CHECKING:
    from mypy_extensions import i64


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

    def is_forward(self, direction: i64) -> bool:
        return (direction < 0) == (self.colour == WHITE)

    def steppers(self, direction: i64) -> i64:
        """The mover's pieces that may step in a direction, and have room to."""
        allowed = self.own if self.is_forward(direction) else self.own & self.kings
        return allowed & shifted(self.empty(), -direction)

    def all_steppers(self) -> i64:
        found: i64 = 0
        for number in range(4):
            found |= self.steppers(self.rules.direction(number))
        return found

    def targets(self, piece: i64) -> i64:
        """Where a piece can go without capturing."""
        empty = self.empty()
        flies = self.rules.flying_kings and piece & self.kings != 0
        found: i64 = 0
        for number in range(4):
            direction = self.rules.direction(number)
            target = shifted(piece & self.steppers(direction), direction)
            while target:
                found |= target
                target = shifted(target, direction) & empty if flies else 0
        return found

    def capturers(self) -> i64:
        """The mover's pieces that can jump an enemy."""
        rules = self.rules
        empty = self.empty()
        kings = self.own & self.kings
        found: i64 = 0
        for number in range(4):
            direction = rules.direction(number)
            # Work backward: from a place to land, over a victim, to the piece that jumps it.
            before = shifted(shifted(empty, -direction) & self.enemy, -direction)
            men_may = rules.men_capture_backward or self.is_forward(direction)
            found |= before & (self.own if men_may else kings)
            if rules.flying_kings and kings:
                while before:
                    before = shifted(before & empty, -direction)
                    found |= before & kings
        return found

    def can_move(self) -> bool:
        return self.all_steppers() != 0 or self.capturers() != 0

    def must_capture(self) -> bool:
        return self.rules.forced_capture and self.capturers() != 0

    def paths(self) -> list[Path]:
        """Every move: the captures and then the steps, each in reading order."""
        capturers = self.capturers()
        paths = self.captures(capturers, False) if capturers else []
        if capturers and self.rules.forced_capture:
            return paths
        pieces = self.all_steppers()
        while pieces:
            piece = pieces & -pieces
            pieces ^= piece
            targets = self.targets(piece)
            while targets:
                target = targets & -targets
                targets ^= target
                paths.append(self.rules.step(piece, target))
        return paths

    def count_paths(self) -> i64:
        """The length of `paths()`, found faster."""
        if self.capturers() or (self.rules.flying_kings and self.own & self.kings):
            return len(self.paths())
        count: i64 = 0
        for number in range(4):
            count += count_bits(self.steppers(self.rules.direction(number)))
        return count

    def captures(self, capturers: i64, every_route: bool) -> list[Path]:
        """The complete captures by some pieces. Each is listed once, or once for each route."""
        hunt = _Hunt(self, every_route)
        while capturers:
            piece = capturers & -capturers
            capturers ^= piece
            # The piece has left its square, but its victims stay until the move is over.
            hunt.empty = self.empty() | piece
            hunt.go_on(Path(piece, piece))
        return hunt.found


@final
class _Hunt:
    """A depth-first search for captures."""

    def __init__(self, pieces: Pieces, every_route: bool) -> None:
        self.pieces = pieces
        self.rules = pieces.rules
        self.every_route = every_route
        self.empty: i64 = 0
        self.found: list[Path] = []

    def go_on(self, path: Path) -> bool:
        """Follow every jump that can come next, and say whether there is one."""
        pieces, rules = self.pieces, self.rules
        if path.jumps and not rules.multi_jump:
            return False
        is_king = path.crowned or path.start & pieces.kings != 0
        flies = is_king and rules.flying_kings
        jumped = False
        for number in range(4):
            direction = rules.direction(number)
            if is_king or rules.men_capture_backward or pieces.is_forward(direction):
                victim = shifted(path.end, direction)
                while flies and victim & self.empty:
                    victim = shifted(victim, direction)
                if (
                    victim & pieces.enemy & ~path.victims
                    and shifted(victim, direction) & self.empty
                ):
                    self._jump(path, victim, direction, flies)
                    jumped = True
        return jumped

    def _jump(self, path: Path, victim: i64, direction: i64, flies: bool) -> None:
        """Land behind a victim. A flying king must choose a square that goes on, if any does."""
        landing = shifted(victim, direction)
        if not flies:
            longer = path.then_jump(victim, landing)
            if self.rules.crown_mid_capture and not path.start & self.pieces.kings:
                longer.crowned |= landing & self.rules.far_rows(self.pieces.colour) != 0
            if not self.go_on(longer):
                self._keep(longer)
            return
        landings: list[Path] = []
        while landing & self.empty:
            landings.append(path.then_jump(victim, landing))
            landing = shifted(landing, direction)
        went_on = False
        for longer in landings:
            went_on |= self.go_on(longer)
        if not went_on:
            for longer in landings:
                self._keep(longer)

    def _keep(self, path: Path) -> None:
        if self.found and self.rules.majority_capture:
            if path.jumps < self.found[0].jumps:
                return
            if path.jumps > self.found[0].jumps:
                self.found = []
        if not self.every_route:
            for known in self.found:
                if known.same_move(path):
                    return
        self.found.append(path)
