"""Build the app as static files that need no server: `python examples/web/build.py FOLDER`.

The folder gets the page as Flask serves it, Pyodide from npm, and the Python code in a zip.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import files
from pathlib import Path

import combgames
from app import app
from gallery import GAMES

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = [
    "package.json",
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def build(folder: Path) -> None:
    copy_pyodide(folder / "pyodide")
    copy_pages(folder)
    zip_python(folder / "python.zip")


def copy_pyodide(folder: Path) -> None:
    npm = shutil.which("npm") or sys.exit("npm is needed to fetch Pyodide: install Node.js")
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--prefix", scratch, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"]
        if subprocess.run([npm, "install", "--loglevel=error", *options, PYODIDE]).returncode:
            sys.exit(f"npm could not fetch {PYODIDE}")
        folder.mkdir(parents=True, exist_ok=True)
        for name in PYODIDE_FILES:
            # Some hosts do not know that .mjs is JavaScript, and a browser then refuses it.
            copy = folder / name.replace(".mjs", ".js")
            shutil.copyfile(Path(scratch, "node_modules", "pyodide", name), copy)


def copy_pages(folder: Path) -> None:
    shutil.copytree(HERE / "static", folder / "static", dirs_exist_ok=True)
    (folder / "pictures").mkdir(exist_ok=True)
    app.config.update(BACKEND="pyodide", PROPAGATE_EXCEPTIONS=True)
    for path in ["", "board.js", *(f"pictures/{number}.svg" for number in range(len(GAMES)))]:
        (folder / (path or "index.html")).write_bytes(app.test_client().get(f"/{path}").data)


def zip_python(path: Path) -> None:
    """The app, the library and what it needs. A compiled library has its source too."""
    library = Path(combgames.__file__).parent
    sources = {file.name: file for file in HERE.glob("*.py")}
    for package in "attrs", "chardet", "objsize":
        inside = [file for file in files(package) or () if ".." not in file.parts]  # no scripts
        sources |= {str(file): Path(str(file.locate())) for file in inside}
    sources |= {file.relative_to(library.parent).as_posix(): file for file in library.rglob("*")}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in sorted(sources.items()):
            if file.is_file() and file.suffix not in (".pyc", ".so", ".pyd"):
                archive.write(file, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the web app as static files.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    is_ours = (folder / "pyodide").is_dir()
    if folder.is_file() or (any(folder.glob("*")) and not is_ours):
        parser.error(f"{folder} is in use: name a new or empty folder, or an earlier build")
    try:
        build(folder)
    except OSError as error:
        sys.exit(f"cannot build in {folder}: {error}")
    print(f"Built. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
