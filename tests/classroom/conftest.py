import os
import subprocess
import tempfile

import pytest

from tests.classroom.folders import wait_for


@pytest.fixture(autouse=True)
def started(monkeypatch, tmp_path_factory):
    """The processes that a test starts. None may outlive it, and nor may their files."""
    processes, rooms = [], tmp_path_factory.mktemp("rooms")

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, **options):
            self.alongside = sum(process.returncode is None for process in processes)
            super().__init__(*arguments, **options)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    monkeypatch.setattr(tempfile, "tempdir", str(rooms))
    monkeypatch.setenv("TMPDIR", str(rooms))
    yield processes
    alive = [process for process in processes if process.returncode is None]
    for process in alive:
        process.kill()
    assert alive == []
    wait_for(lambda: not [name for name in os.listdir(rooms) if name.startswith("combgames-")])
