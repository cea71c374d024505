"""A child process answers by a deadline, or is ended."""

import subprocess
import sys
from contextlib import closing

import pytest

from combgames.arena.child import Child
from tests.classroom.folders import is_running, linux, wait_for


def python(code, **options):
    return closing(Child([sys.executable, "-S", "-u", "-c", code], **options))


def test_it_answers_until_it_ends():
    with python("print(input()[::-1]); print('more'); raise SystemExit(3)") as child:
        assert child.ask(b"$(a);b\n", 60).strip() == b"b;)a($"
        assert child.ask(b"", 60).strip() == b"more"
        with pytest.raises(EOFError):
            child.ask(b"again\n", 60)
        assert child.wait(60) == 3


@pytest.mark.parametrize("request_", [b"", bytes(1 << 20)], ids=["reading", "writing"])
def test_a_missed_deadline_ends_it(request_):
    with python("import time; time.sleep(300)") as child, pytest.raises(TimeoutError):
        child.ask(request_, 0.05)


@linux
def test_what_it_started_ends_with_it():
    code = "import os, time; (pid := os.fork()) and print(pid); time.sleep(300)"
    with python(code) as child:
        grandchild = int(child.ask(b"", 60))
        assert is_running(grandchild)
    wait_for(lambda: not is_running(grandchild))


@linux
@pytest.mark.slow
def test_it_ends_when_python_exits():
    code = """from combgames.arena.child import Child
print(int(Child(["sh", "-c", "echo $$; sleep 300"]).ask(b"", 60)))"""
    assert not is_running(int(subprocess.check_output([sys.executable, "-c", code])))


def test_ctrl_c_on_windows_is_not_for_it(monkeypatch):
    def refuse(command, **options):
        raise OSError(options["creationflags"])

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(OSError, match="512"):
        Child(["engine"])
