"""How pieces move and capture."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from combgames.core._bits import Dice, count_bits
from combgames.games.checkers._rules import WHITE, Path, Rules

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

    def is_forward(self, diagonal: i64) -> bool:
        return (diagonal < 2) == (self.colour == WHITE)

    def steppers(self, diagonal: i64) -> i64:
        """The mover's pieces that may step along one of the four diagonals, and have room to."""
        allowed = self.own if self.is_forward(diagonal) else self.own & self.kings
        return allowed & self.rules.behind(self.empty(), diagonal)

    def jumpers(self, diagonal: i64) -> i64:
        """The mover's pieces that can jump an enemy along one of the four diagonals."""
        rules = self.rules
        empty = self.empty()
        kings = self.own & self.kings
        men_may = rules.men_capture_backward or self.is_forward(diagonal)
        # Work backward: from a place to land, over a victim, to the piece that jumps it.
        before = rules.behind(rules.behind(empty, diagonal) & self.enemy, diagonal)
        found = before & (self.own if men_may else kings)
        if rules.flying_kings and kings:
            while before:
                before = rules.behind(before & empty, diagonal)
                found |= before & kings
        return found

    def capturers(self) -> i64:
        return self.jumpers(0) | self.jumpers(1) | self.jumpers(2) | self.jumpers(3)

    def all_steppers(self) -> i64:
        return self.steppers(0) | self.steppers(1) | self.steppers(2) | self.steppers(3)

    def can_move(self) -> bool:
        return self.all_steppers() != 0 or self.capturers() != 0

    def must_capture(self) -> bool:
        return self.rules.forced_capture and self.capturers() != 0

    def paths(self) -> list[Path]:
        """Every move: the captures and then the steps, each in reading order."""
        rules = self.rules
        capturers = self.capturers()
        paths = self.captures(capturers, False) if capturers else []
        if capturers and rules.forced_capture:
            return paths
        up_left, up_right = self.steppers(0), self.steppers(1)
        down_left, down_right = self.steppers(2), self.steppers(3)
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
        return self.own & self.kings if self.rules.flying_kings else 0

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
        return (
            count_bits(self.steppers(0))
            + count_bits(self.steppers(1))
            + count_bits(self.steppers(2))
            + count_bits(self.steppers(3))
        )

    def count_paths(self) -> i64:
        return self.count_steps() if self._only_steps() else len(self.paths())

    def random_path(self, dice: Dice) -> Path | None:
        """A move, each as likely as any other. None if there is no move."""
        if not self._only_steps():
            paths = self.paths()
            return paths[dice.below(len(paths))] if paths else None
        skipped = dice.below(self.count_steps())
        for diagonal in range(4):
            pieces = self.steppers(diagonal)
            if skipped < count_bits(pieces):
                for _ in range(skipped):
                    pieces &= pieces - 1
                piece = pieces & -pieces
                return self.rules.step(piece, self.rules.ahead(piece, diagonal))
            skipped -= count_bits(pieces)
        return None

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
        for diagonal in range(4):
            if is_king or rules.men_capture_backward or pieces.is_forward(diagonal):
                victim = rules.ahead(path.end, diagonal)
                while flies and victim & self.empty:
                    victim = rules.ahead(victim, diagonal)
                victim &= pieces.enemy & ~path.victims
                if rules.ahead(victim, diagonal) & self.empty:
                    self._jump(path, victim, diagonal, flies)
                    jumped = True
        return jumped

    def _jump(self, path: Path, victim: i64, diagonal: i64, flies: bool) -> None:
        """Land behind a victim. A flying king must choose a square that goes on, if any does."""
        landing = self.rules.ahead(victim, diagonal)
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
            landing = self.rules.ahead(landing, diagonal)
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
