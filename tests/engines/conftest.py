import sys
import time
from pathlib import Path

import pytest


class Fake:
    """Gives the command for a scripted engine, and tells what its processes heard."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *replies):
        script = Path(__file__).with_name("fake_engine.py")
        return [sys.executable, "-IS", script, self.folder, *replies]

    def pids(self):
        return [int(log.stem) for log in self.folder.glob("*.log")]

    def heard(self):
        [log] = self.folder.glob("*.log")
        return log.read_text().splitlines()

    def living(self):
        """The processes that are still there after a moment in which to die."""
        deadline = time.monotonic() + 3
        while (alive := list(filter(is_alive, self.pids()))) and time.monotonic() < deadline:
            time.sleep(0.01)
        return alive


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def fake(tmp_path):
    if sys.platform != "linux":
        pytest.skip("it looks for processes in /proc")
    engines = Fake(tmp_path)
    yield engines
    assert not engines.living()


@pytest.fixture
def ours(root):
    """The start of the command for the library's own engine."""
    return [sys.executable, str(root / "examples/engine.py")]
