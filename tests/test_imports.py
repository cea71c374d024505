"""Names are loaded when first used, and a missing extra says how to get it."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import combgames as cg
from combgames._exports import HOMES
from combgames.games.built_in import built_in_games


def loaded_by(code):
    program = f"import sys, combgames as cg; {code}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).split()


def test_a_player_of_nim_pays_for_nim_alone():
    ours = [
        name.split(".") for name in loaded_by("cg.Nim([3]).play('1 1')") if "combgames." in name
    ]
    assert {name[1] for name in ours if name[1][0] != "_"} == {"core", "games", "theory"}
    games = {game.__module__.split(".")[2] for game in built_in_games()}
    assert games & {name[2] for name in ours if name[1] == "games" and name[2:]} == {"nim"}


def test_no_dependency_but_attrs_is_loaded_for_any_name():
    code = "before = set(sys.modules); [getattr(cg, name) for name in cg.__all__]"
    added = set(loaded_by(code)) - set(loaded_by("import attrs"))
    packages = {name.partition(".")[0] for name in added} - set(sys.stdlib_module_names)
    runtime = {"librt", "mypy_extensions"} if cg.COMPILED else set()  # of the compiled kernels
    assert {name for name in packages if not name.startswith("_sysconfig")} == {
        "combgames",
        *runtime,
    }


def test_every_name_is_listed_before_it_is_loaded():
    assert "combgames.search" not in loaded_by("assert {'solve', 'Nim'} < set(dir(cg))")


def test_type_checkers_see_the_names_that_python_does():
    stub = ast.parse(Path(cg.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    assert {name.asname: line.module for line in imports for name in line.names} == HOMES


def test_the_public_packages_are_attributes_and_no_others():
    assert "combgames.drawing" in loaded_by("cg.drawing.Picture; assert not hasattr(cg, 'search')")
    with pytest.raises(AttributeError, match="no attribute 'Chess'"):
        cg.Chess  # noqa: B018


@pytest.mark.parametrize("version", ["24.1.0", "25.3.0"])
def test_no_attrs_is_allowed_that_misreads_classes_on_python_3_14(root, version):
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    [attrs] = [each for each in map(Requirement, project["dependencies"]) if each.name == "attrs"]
    assert version not in attrs.specifier


def test_a_missing_extra_is_one_error_with_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    with pytest.raises(cg.MissingExtraError, match=r'pip install "\.\[progress\]"') as caught:
        cg.perft(cg.Nim([1]), 1, progress=True)
    assert isinstance(caught.value, ImportError)
    assert isinstance(caught.value, cg.ArgumentError)
