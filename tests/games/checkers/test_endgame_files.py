"""Endgame tables in a folder: reading them back, damage, interruption and sharing."""

import copy
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import combgames as cg
from combgames.games.checkers.material import describe_rules

TINY = attrs.evolve(cg.Variant.named("english"), size=4)
STATE = cg.Checkers(TINY, "B:WK8:BK1,K2")


def work(endgames, variant=TINY, pieces=3):
    """The positions that it takes to complete the tables."""
    reports = [cg.Progress(0, 0, "")]
    endgames.build(variant, pieces, progress=reports.append)
    assert reports[-1].done == reports[-1].total
    return reports[-1].done


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*")}


@pytest.fixture
def whole(tmp_path):
    cg.Endgames(tmp_path / "whole").build(TINY, 3)
    return tmp_path / "whole"


def test_tables_are_read_back_and_not_built_again(whole):
    endgames = cg.Endgames(str(whole))
    assert endgames.folder == whole
    assert work(endgames) == 0
    assert endgames.probe(STATE) == cg.Endgames().probe(STATE)


DAMAGE = {
    "empty": lambda data, other: b"",
    "half written": lambda data, other: data[:-20],
    "longer": lambda data, other: data + b"\0",
    "one bit": lambda data, other: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    "another format": lambda data, other: data.replace(b"format 1", b"format 2"),
    "another table": lambda data, other: other,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_made_again(whole, damage):
    before = contents(whole)
    path, other = (next(whole.glob(f"*/{name}.table")) for name in ("0m2k-0m1k", "0m1k-0m2k"))
    path.write_bytes(DAMAGE[damage](path.read_bytes(), other.read_bytes()))
    assert contents(whole) != before
    assert cg.Endgames(whole).probe(STATE) == cg.Endgames().probe(STATE)
    assert contents(whole) == before


def test_files_can_be_written_over_while_they_are_in_use(whole):
    program = f"""if True:
        import pathlib
        from combgames import AlphaBeta, Checkers, Endgames, Variant, think
        folder, state = pathlib.Path({str(whole)!r}), {STATE!r}
        def cut_short():
            for path in folder.glob("*/*"):
                path.write_bytes(b"")
        bot = AlphaBeta(depth=4, endgames=Endgames(folder))
        before = bot.decide(state)
        assert list(think(bot, state, stop=cut_short))[-1].score == before.score"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_folder_that_cannot_be_written_still_answers(whole, monkeypatch):
    def refuse(self, mode):
        raise PermissionError(self)

    before = contents(whole)
    next(whole.glob("*/0m2k-0m1k.table")).unlink()
    endgames = cg.Endgames(whole)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)  # The tests may be run by root, who can write anywhere.
        assert cg.solve(STATE, endgames=endgames).winner is cg.solve(STATE).winner
        assert endgames.probe(STATE) == cg.Endgames().probe(STATE)
        with pytest.raises(PermissionError):
            endgames.build(TINY, 3)
    assert work(endgames) == 0
    assert contents(whole) == before


@pytest.mark.parametrize("name", ["english", "italian", "russian"])
def test_the_first_format_still_opens(name, tmp_path):
    """These files were written by the first release that had tables."""
    variant = attrs.evolve(cg.Variant.named(name), size=4, misere=name == "russian")
    saved = shutil.copytree(Path(__file__).with_name("tables_format_1"), tmp_path / "saved")
    assert work(cg.Endgames(saved), variant) == 0
    work(cg.Endgames(tmp_path / "new"), variant)
    assert contents(tmp_path / "new").items() < contents(saved).items()


def test_an_interrupted_build_keeps_what_it_finished(whole, tmp_path):
    def interrupt(progress):
        if progress.done > progress.total / 2:
            raise KeyboardInterrupt

    endgames = cg.Endgames(tmp_path / "part")
    with pytest.raises(KeyboardInterrupt):
        endgames.build(TINY, 3, progress=interrupt)
    assert 0 < work(cg.Endgames(tmp_path / "part")) < work(cg.Endgames()) / 2
    assert contents(tmp_path / "part") == contents(whole)
    assert work(endgames) == 0


def test_an_interrupted_write_leaves_nothing_behind(tmp_path, monkeypatch):
    def interrupt(self, target):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cg.Endgames(tmp_path).probe(STATE)
    assert contents(tmp_path) == {}


def test_two_processes_build_in_one_folder(tmp_path):
    program = f"""if True:
        from combgames import Endgames, Variant
        endgames = Endgames({str(tmp_path / "both")!r})
        print(flush=True), input()
        endgames.build({TINY!r}, 4)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for process in one, other:
            process.stdout.readline()
        for process in one, other:
            process.stdin.write(b"\n")
            process.stdin.flush()
    assert (one.returncode, other.returncode) == (0, 0)
    cg.Endgames(tmp_path / "alone").build(TINY, 4)
    assert contents(tmp_path / "both") == contents(tmp_path / "alone")


def test_variants_share_files_only_if_they_play_alike(whole):
    alike = attrs.evolve(TINY, name="mine", algebraic=True, white_starts=True, king_move_limit=9)
    assert work(cg.Endgames(whole), alike) == 0
    assert work(cg.Endgames(whole), attrs.evolve(TINY, misere=True)) == work(cg.Endgames())

    flags = {field.name for field in attrs.fields(cg.Variant) if isinstance(field.default, bool)}
    flags -= {"white_starts", "algebraic", "light_squares", "reverse_numbering"}
    others = [attrs.evolve(TINY, **{flag: not getattr(TINY, flag)}) for flag in flags]
    variants = [TINY, attrs.evolve(TINY, size=6), *others]
    assert len(set(map(describe_rules, variants))) == len(variants)


def test_copies_and_pickles_have_the_tables(whole):
    in_memory, on_disk = cg.Endgames(), cg.Endgames(whole)
    for endgames in in_memory, on_disk:
        work(endgames)
        assert copy.deepcopy(cg.Perfect(endgames=endgames)).endgames is endgames
        assert work(pickle.loads(pickle.dumps(endgames))) == 0
    assert len(pickle.dumps(on_disk)) < 500 < len(pickle.dumps(in_memory))
