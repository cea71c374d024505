"""The trainer, on budgets of a few seconds."""

import random
import shutil

import pytest

import combgames as cg
from combgames.games.learned import read_weights, rules_of_thumb

pytestmark = pytest.mark.tools

SMALL = ["--games", "40", "--nodes", "20", "--workers", "1"]


@pytest.fixture
def train(tmp_path, monkeypatch):
    """It writes to a folder that begins with English's weights alone."""
    from benchmarks import train

    (tmp_path / "weights").mkdir()
    shutil.copy(train.WEIGHTS / "english.bin", tmp_path / "weights")
    monkeypatch.setattr(train, "WEIGHTS", tmp_path / "weights")
    monkeypatch.chdir(tmp_path)
    return train


def test_one_seed_gives_one_file_though_the_work_is_stopped_and_shared(train, tmp_path):
    def learned(folder, *options):
        train.main(["russian", folder, *SMALL, "--rounds", "2", "--match", "0", *options])
        return (tmp_path / folder / "russian.bin").read_bytes()

    first = learned("a")
    shutil.copytree(
        "a", "b", ignore=shutil.ignore_patterns("*.bin", "weights-2.npy", "games-2-1.npy")
    )
    made = (tmp_path / "b/games-2-0.npy").stat().st_mtime_ns
    assert first == learned("b", "--workers", "2") != learned("c", "--seed", "1")
    assert (tmp_path / "b/games-2-0.npy").stat().st_mtime_ns == made


def test_othello_is_learned_from_nothing_and_is_the_same_in_a_mirror(train):
    train.main(["othello-6", "work", *SMALL, "--rounds", "3"])
    subject = train.subject_named("othello-6")
    table = train.table_of(read_weights(train.WEIGHTS / "othello-6.bin"), subject)
    patterns = table[len(subject.terms) :]
    assert (patterns == patterns[subject.mirror]).all()
    # The lowest digit of the first pattern is a corner.
    assert patterns[2 : 3**8 : 3].mean() > patterns[0 : 3**8 : 3].mean()


def test_weights_that_are_weaker_are_not_saved(train):
    before = (train.WEIGHTS / "english.bin").read_bytes()
    with pytest.raises(SystemExit, match="no clear win"):
        train.main(["american", "work", *SMALL, "--rounds", "1"])
    assert (train.WEIGHTS / "english.bin").read_bytes() == before


def test_a_target_looks_ahead_but_not_past_a_random_move(train):
    def target(stands_alone):
        seen = [(0, 0, stands_alone, [1]), (1, 10**6, False, [2])]
        return train.with_targets(seen, train.subject_named("english"))[2] / train.CERTAIN

    assert target(False) == pytest.approx((1 - train.FORESIGHT) / 2, abs=1e-5)
    assert target(True) == 0.5


def test_a_king_more_is_taught_as_a_lead_though_the_weights_have_lost_sight_of_it(train):
    subject = train.subject_named("english")
    subject.start, subject.opening = cg.Checkers("english", "B:WK28,K32:BK1,K2,K5"), [0]
    blind = rules_of_thumb((0,) * len(subject.terms))
    turn, score, stands_alone, _ = train.self_play(subject, blind, 20, random.Random(0))[0]
    assert (turn, stands_alone) == (0, True)
    assert score > subject.scale


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frisian", "work"], "Frisian is not supported"),
        (["othello", "work"], "othello-8"),
        (["english", "work", "--games", "0"], "at least 1"),
        (["international", "work", "--start", "weights/english.bin"], "another board"),
        (["english", "work", "--start", "englsh"], "cannot read"),
        (["english", "work", "--start", "weights/notes.bin"], "not a file of weights"),
        (["english", "weights"], "not empty"),
        (["english", "begun"], "other settings"),
    ],
)
def test_bad_options_are_refused_before_any_game(
    train, tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.delattr(train, "learn")
    (train.WEIGHTS / "notes.bin").write_text("mine")
    (tmp_path / "begun").mkdir()
    (tmp_path / "begun/settings.json").write_text('{"subject": "russian"}')
    with pytest.raises(SystemExit):
        train.main(arguments)
    assert cause in capsys.readouterr().err
