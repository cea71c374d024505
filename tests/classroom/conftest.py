import importlib
import subprocess
import sys
import tempfile

import pytest

from tests.classroom.folders import hand_in, wait_for


@pytest.fixture(autouse=True)
def started(monkeypatch, tmp_path_factory):
    """The processes that a test starts. None may outlive it, and nor may their files."""
    processes, rooms = [], tmp_path_factory.mktemp("rooms")

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, **options):
            self.alongside = sum(process.returncode is None for process in processes)
            super().__init__(*arguments, **options)
            if "ldconfig" not in str(self.args):  # The first use of Landlock looks for libc.
                processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    monkeypatch.setattr(tempfile, "tempdir", str(rooms))
    monkeypatch.setenv("TMPDIR", str(rooms))
    yield processes
    alive = [process for process in processes if process.returncode is None]
    for process in alive:
        process.kill()
    assert alive == []
    wait_for(lambda: not list(rooms.glob("combgames-*/files/*")))


@pytest.fixture
def module(monkeypatch, tmp_path_factory):
    """Write a module beside the marking script, and import it."""
    folder, names = tmp_path_factory.mktemp("script"), set()
    monkeypatch.syspath_prepend(folder)

    def write(name, source):
        hand_in(folder, {f"{name.replace('.', '/')}.py": source})
        names.update([name, name.partition(".")[0]])
        importlib.invalidate_caches()
        return importlib.import_module(name)

    yield write
    for name in names:
        sys.modules.pop(name, None)
