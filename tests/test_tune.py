"""The tuner, on budgets of a few seconds."""

import attrs
import pytest

from combgames.games.checkers.weights import TERMS, Weights

pytestmark = pytest.mark.tools

SMALL = ["--games", "60", "--rounds", "2", "--nodes", "20", "--pairs", "12"]


@pytest.fixture
def tune():
    from benchmarks import tune

    return tune


def test_one_seed_gives_one_file_and_learns_from_nothing_that_men_count(tune, tmp_path):
    def learned(name, seed):
        file = tmp_path / name
        file.write_bytes(tune.NOTHING.to_bytes())
        tune.main(["russian", *SMALL, "--start", "nothing", "--seed", seed, "--file", str(file)])
        return file.read_bytes()

    first = learned("a", "1")
    assert first == learned("b", "1") != learned("c", "2")
    terms = dict(zip(TERMS, Weights.from_bytes(first).terms, strict=True))
    assert terms["men"] + terms["lead"] > 10


@pytest.mark.parametrize("spoil", [lambda _: {"terms": (-100,) * len(TERMS)}, attrs.asdict])
def test_weights_that_are_worse_or_no_better_are_not_saved(tune, tmp_path, monkeypatch, spoil):
    monkeypatch.setattr(tune, "learn", lambda _, old, *rest: attrs.evolve(old, **spoil(old)))
    file = tmp_path / "english.bin"
    file.write_bytes(before := (tune.WEIGHTS / file.name).read_bytes())
    with pytest.raises(SystemExit, match="no clear win"):
        tune.main(["american", *SMALL, "--file", str(file)])
    assert file.read_bytes() == before


def test_a_lead_that_luck_could_give_is_no_win(tune):
    assert tune.least_share([1, 0] * 9 + [1, 1]) < 0.5 < tune.least_share([1, 0.5] * 10)


def test_give_away_is_learned_into_a_new_file_of_its_own(tune, tmp_path, monkeypatch):
    monkeypatch.setattr(tune, "WEIGHTS", tmp_path)
    tune.main(["russian", "--misere", *SMALL, "--games", "200", "--start", "nothing"])
    assert [file.name for file in tmp_path.iterdir()] == ["russian-giveaway.bin"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frisian"], "Frisian is not supported"),
        (["english", "--games", "0"], "at least 1"),
        (["english", "--start", "international"], "another size"),
        (["english", "--start", "englsh"], "cannot read"),
        (["english", "--file", "notes.txt"], "not a file of weights"),
        (["english", "--file", "missing/english.bin"], "no folder"),
    ],
)
def test_bad_options_are_refused_before_any_game(
    tune, tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(tune, "learn")
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(SystemExit):
        tune.main(arguments)
    assert cause in capsys.readouterr().err
