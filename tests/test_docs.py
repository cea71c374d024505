"""Every example in the README and docs/ runs, and passes mypy as a user's code must."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

import combgames as cg
from combgames._exports import PACKAGES

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
TEXTS = {
    page.stem: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
PAGES = {page: blocks for page, text in TEXTS.items() if (blocks := BLOCK.findall(text))}


def as_program(text):
    """A page's examples as one program, each on the line that it has in the page."""
    lines = ["import combgames as cg"] + [""] * text.count("\n")
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        pieces = [(0, code)]
        if language == "pycon":
            pieces = [(e.lineno, e.source) for e in doctest.DocTestParser().get_examples(code)]
        top = text.count("\n", 0, block.start(2))
        for offset, source in pieces:
            for number, line in enumerate(source.splitlines(), top + offset):
                lines[number] = line
    return "\n".join(lines)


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
    for page in PAGES:
        program = as_program(TEXTS[page])
        Path(f"page_{page.replace('-', '_')}.py").write_text(program, encoding="utf-8")
    programs = [
        ROOT / "examples" / name
        for name in ("console.py", "chomp.py", "engine.py", "dots_and_boxes.py")
    ]
    # A page is a session, in which a name such as `state` holds one game and then another.
    run_module(
        "mypy", "--strict", "--allow-redefinition", ".", *programs, ROOT / "tests/typed_use.py"
    )


def test_the_site_and_the_readme_list_every_page():
    pages = {page.name for page in ROOT.glob("docs/*.md")}
    nav = re.findall(r"- (\S+\.md)", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    assert sorted(nav) == sorted(pages)
    links = re.findall(r"\]\(([^)#]+)", TEXTS["README"])
    assert [link for link in links if not (ROOT / link).exists()] == []
    assert pages - {link.removeprefix("docs/") for link in links} == {"index.md", "api.md"}


def test_the_api_reference_has_each_public_name_in_one_group():
    names = re.findall(r"^::: combgames\.(\w+)", TEXTS["api"], re.MULTILINE)
    assert sorted(names) == sorted([*cg.__all__, *PACKAGES])


@pytest.mark.tools
def test_the_site_builds_with_no_broken_link(tmp_path):
    # Zensical writes only beside its configuration.
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copytree(ROOT / "src", tmp_path / "src")
    run_module("zensical", "build", "--strict", "-f", shutil.copy(ROOT / "mkdocs.yml", tmp_path))
    reference = (tmp_path / "site/api/index.html").read_text("utf-8")
    for name in [*cg.__all__, "Checkers.pieces", "classroom.mark", "engines.GtpEngine.close"]:
        assert f'id="combgames.{name}"' in reference
    assert "Write a bot" in (tmp_path / "site/search.json").read_text("utf-8")
