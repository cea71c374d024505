"""Compile the kernels with mypyc where that works; otherwise install the same source as it is."""

import os
import sys
from pathlib import Path

from setuptools import setup

# A module asks to be compiled by using machine integers.
KERNELS = [
    str(path)
    for path in sorted(Path("src").rglob("*.py"))
    if "from combgames.core.words import " in path.read_text(encoding="utf-8")
]

# mypyc's paths for errors make a small function look large, so GCC needs leave to inline it.
INLINING = ["--param=max-inline-insns-auto=90", "--param=inline-unit-growth=80"]


def build_compiled() -> bool:
    """Build with the kernels compiled, and say whether that worked."""
    try:
        from mypyc.build import mypycify

        arguments = ["--config-file=", "--follow-imports=silent", *KERNELS]
        modules = mypycify(arguments, group_name="combgames._kernels", debug_level="0")
        for module in modules if sys.platform != "win32" else ():
            module.extra_compile_args = [*module.extra_compile_args, *INLINING]
        setup(ext_modules=modules)
    except (Exception, SystemExit) as error:  # mypyc and setuptools both fail by exiting
        if isinstance(error.__context__, KeyboardInterrupt):
            raise
        sys.stderr.write(f"The kernels were not compiled, and will run as Python: {error!r}\n")
        return False
    return True


# A compiled module left in src/ would hide later edits, so editable installs stay Python.
wanted = os.environ.get("COMBGAMES_PURE") != "1" and {"bdist_wheel", "build_ext"} & set(sys.argv)
if not (wanted and build_compiled()):
    # This builds in a folder of its own, so no half-compiled part gets in, and the wheel is pure.
    setup()
