"""The strongest programs at one game each, as players for `benchmarks.strength`.

Each is given its program's path, and runs for a whole match on one thread, with no book or tables.
"""

import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from benchmarks.opponents import numbers
from combgames import MoveError, Player


class Program:
    """Another process, which is spoken to in lines."""

    def __init__(self, command, folder):
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(
            command, cwd=folder, stdin=pipe, stdout=pipe, stderr=nowhere, text=True
        )

    def send(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def answer(self, *first_words):
        """The rest of its next line that begins with one of these."""
        for line in self.process.stdout:
            word, _, rest = line.strip().partition(" ")
            if word in first_words:
                return rest
        raise EOFError(f"{self.name} ended without an answer")

    def cpu_seconds(self):
        """As Linux counts them."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Scan(Program):
    """Scan 2.0, which speaks the first Hub protocol. It has as long for a move as we do."""

    name = "Scan 2.0"

    def __init__(self, path, seconds):
        super().__init__([path, "hub"], Path(path).parent)
        self.milliseconds = round(1000 * seconds)
        self.send("set book false", "set bb-size 0", "set threads 1", "init")
        self.answer("ready")

    def new_game(self, seed):
        self.send("new", "ping")
        self.answer("pong")
        self.moves = []

    def observe(self, move):
        self.moves.append(f"move {self.write(move)}")

    def choose(self, state):
        self.send("start", *self.moves, f"time {self.milliseconds}", "go")
        theirs = self.answer("move", "error").split()[0]
        return next(move for move in state.legal_moves() if self.write(move) == theirs)

    def write(self, move):
        start, end, victims = numbers(move)
        return ("x" if victims else "-").join(map(str, [start, end, *sorted(victims)]))


class NTest(Program):
    """It speaks the NBoard protocol, and searches to a fixed depth."""

    # Its memory and speed, and then two players with no contempt and no book.
    PARAMETERS = "75 2.4\n" + "JA s8 0 0 0 0 0 0 -1 0\n" * 2

    def __init__(self, path, seconds, depth):
        self.name = f"NTest at depth {depth}"
        self.folder = tempfile.TemporaryDirectory()
        home = Path(self.folder.name)
        for name in "coefficients", "resource", "TestGames.ggf":
            (home / name).symlink_to(Path(path).parent / name)
        (home / "parameters.txt").write_text(self.PARAMETERS)
        (home / "ntest").symlink_to(path)
        super().__init__([home / "ntest", "x"], home)
        self.send("nboard 2", f"set depth {depth}")

    def new_game(self, seed):
        self.send("new", "ping 1")
        self.answer("pong")

    def observe(self, move):
        self.send(f"move {str(move)[:2].upper()}")

    def choose(self, state):
        self.send("go")
        return state.parse_move(self.answer("===")[:2])


class MoHex(Program):
    """It speaks GTP, and cannot keep so short a clock."""

    name = "MoHex, 1,000 simulations"
    COLOURS = "black", "white"

    def __init__(self, path, seconds):
        self.path, self.moves, self.earlier_seconds = path, [], 0.0
        self.start()

    def start(self):
        super().__init__([self.path, "--use-logfile=0", "--boardsize=11"], self.path.parent)
        self.ask("param_mohex num_threads 1")
        self.ask("param_mohex max_games 1000")

    def cpu_seconds(self):
        return self.earlier_seconds + super().cpu_seconds()

    def ask(self, command):
        self.send(command)
        return self.answer("=", "?")

    def new_game(self, seed):
        self.ask("clear_board")
        self.moves = []

    def observe(self, move):
        self.moves.append(f"play {self.COLOURS[len(self.moves) % 2]} {move}")
        self.ask(self.moves[-1])

    def choose(self, state):
        """Its move, or else the winner: once a game is decided it may crash, or have no move."""
        colour = self.COLOURS[state.turn.value]
        with suppress(EOFError, MoveError):
            move = state.parse_move(self.ask(f"genmove {colour}"))
            self.ask("undo")
            return move
        self.earlier_seconds = self.cpu_seconds()
        self.process.kill()
        self.process.wait()
        self.start()
        for each in self.moves:
            self.ask(each)
        return Player(self.COLOURS.index(self.ask(f"dfpn-solve-state {colour}")))
