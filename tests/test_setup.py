"""Whatever stops the kernels from compiling, the build gives a pure wheel of the source.

The real `setup.py` builds a tiny package. Where mypyc is not what is tested, a stand-in saves time.
"""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.tools

BUILD = "from setuptools import build_meta; build_meta.build_wheel('dist')"
MYPYC = """
from setuptools import Extension

class Interrupting(Extension):
    sources = property(lambda self: self.press(), lambda self, value: None)

    def press(self):
        import traceback
        if any(frame.name == "build_extension" for frame in traceback.extract_stack()):
            raise KeyboardInterrupt
        return ["good.c"]

GOOD, BAD = Extension("combgames.good", ["good.c"]), Extension("combgames.bad", ["bad.c"])

def mypycify(*arguments, **options):
    {}
"""


@pytest.fixture
def build(root, tmp_path):
    def built(mypyc=None, **environment):
        """The name of the wheel, and the package's files in it. `mypyc` is a stand-in's source."""
        files = {
            "pyproject.toml": '[project]\nname = "combgames"\nversion = "1"',
            "src/combgames/__init__.py": "",
            "src/combgames/kernel.py": "from combgames.core.words import i64\ni64 = 1 + ''",
            "good.c": "int good;",
            "bad.c": "This is not C.",
        }
        if mypyc is not None:
            files |= {"stand_in/mypyc/__init__.py": "", "stand_in/mypyc/build.py": mypyc}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        shutil.copy(root / "setup.py", tmp_path)
        environment = os.environ | {"PYTHONPATH": "stand_in", "COMBGAMES_PURE": ""} | environment
        subprocess.run([sys.executable, "-c", BUILD], cwd=tmp_path, env=environment, check=True)
        (wheel,) = tmp_path.glob("dist/*.whl")
        with zipfile.ZipFile(wheel) as archive:
            return wheel.name, sorted(n for n in archive.namelist() if n.startswith("combgames/"))

    return built


@pytest.mark.parametrize(
    ("mypyc", "environment"),
    [
        pytest.param("raise ImportError", {}, id="mypyc does not import"),
        pytest.param(None, {}, id="a type error"),
        pytest.param(MYPYC.format("raise SystemExit(2)"), {}, id="mypyc exits"),
        pytest.param(MYPYC.format("assert False"), {}, id="mypyc crashes"),
        pytest.param(MYPYC.format("return [GOOD]"), {"CC": "false"}, id="no compiler"),
        pytest.param(MYPYC.format("return [GOOD, BAD]"), {}, id="only a part compiles"),
        pytest.param(MYPYC.format("return [GOOD]"), {"COMBGAMES_PURE": "1"}, id="asked for"),
    ],
)
def test_the_fallback_is_a_pure_wheel_of_the_source(build, mypyc, environment):
    name, files = build(mypyc, **environment)
    assert name == "combgames-1-py3-none-any.whl"
    assert files == ["combgames/__init__.py", "combgames/kernel.py"]


def test_a_compiled_wheel_is_for_its_platform(build):
    name, files = build(MYPYC.format("return [GOOD]"))
    assert name.startswith("combgames-1-cp3")
    assert any(file.startswith("combgames/good.") for file in files)


def test_ctrl_c_stops_the_build(build, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        build(MYPYC.format("return [Interrupting('combgames.good', [])]"))
    assert "interrupted" in capfd.readouterr().err
