"""Compile the kernels with mypyc where that works; otherwise install the same source as it is."""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

# A module asks to be compiled by using machine integers.
KERNELS = [
    str(path)
    for path in sorted(Path("src").rglob("*.py"))
    if "from mypy_extensions import i64" in path.read_text(encoding="utf-8")
]


class AllOrNothing(build_ext):
    """The kernels share one library, so a part of them is worse than none."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            self.warn(f"the kernels were not compiled, and will run as Python: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


# A compiled module left in src/ would hide later edits, so editable installs stay Python.
if os.environ.get("COMBGAMES_PURE") == "1" or not {"bdist_wheel", "build_ext"} & set(sys.argv):
    setup()
else:
    from mypyc.build import mypycify

    setup(
        ext_modules=mypycify(
            ["--config-file=", "--follow-imports=silent", *KERNELS],
            group_name="combgames._kernels",
            debug_level="0",
        ),
        cmdclass={"build_ext": AllOrNothing},
    )
