"""Every example in the README and docs/ runs, and passes mypy as a user's code must."""

import doctest
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = {
    page.stem: BLOCK.findall(text)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(text := page.read_text(encoding="utf-8"))
}


def run_module(*arguments):
    ended = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr


@pytest.mark.parametrize(
    "page", [pytest.param(p, marks=pytest.mark.notebook) if p == "frontends" else p for p in PAGES]
)
def test_the_examples_on_a_page_give_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    for language, code in PAGES[page]:
        if language == "python":
            exec(code, vars(module))
            continue
        examples = doctest.DocTestParser().get_doctest(code, {}, page, None, None)
        examples.globs = vars(module)
        report = []
        result = doctest.DocTestRunner().run(examples, out=report.append, clear_globs=False)
        assert not result.failed, "".join(report)


@pytest.mark.tools
def test_code_that_follows_the_docs_passes_mypy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page, blocks in PAGES.items():
        if program := [code for language, code in blocks if language == "python"]:
            source = "\n".join(["import combgames as cg", *program])
            Path(f"page_{page.replace('-', '_')}.py").write_text(source, encoding="utf-8")
    programs = [
        ROOT / "examples" / name for name in ("console.py", "chomp.py", "dots_and_boxes.py")
    ]
    run_module("mypy", "--strict", ".", *programs, ROOT / "tests/typed_use.py")


@pytest.mark.tools
def test_the_site_builds_without_warnings(tmp_path):
    run_module("mkdocs", "build", "--strict", "-f", ROOT / "mkdocs.yml", "-d", tmp_path)
    assert 'id="combgames.Checkers.pieces"' in (tmp_path / "api/index.html").read_text("utf-8")
