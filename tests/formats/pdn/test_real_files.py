"""The standard's test files and the exports of game sites."""

import json

import pytest

import combgames as cg

pytestmark = pytest.mark.shared

# Defects that the manifest leaves out: a man is set up on his crowning row.
UNCROWNED = {
    "conforming/beginner.pdn": {10},
    "conforming/goulds.pdn": {93},
    "conforming/lpc.pdn": {36, 63, 65, 73},
}
# Set-ups with no moves that fit both boards.
UNDECIDED = {"conforming/fen.pdn": {1, 2}}
# The manifest counts a run of games with no moves as part of the game after it.
MERGED = {"online/russian.pdn": 12}


@pytest.fixture(scope="module")
def files(shared):
    manifest = json.loads((shared / "pdn/manifest.json").read_text("utf-8"))
    assert len(manifest) == len(list(shared.glob("pdn/*/*.pdn")))
    return [(entry, list(cg.read_pdn(shared / "pdn" / entry["file"]))) for entry in manifest]


def test_only_real_defects_are_errors(files):
    for entry, games in files:
        name = entry["file"]
        causes = {defect["game"]: "" for defect in entry["defects"]}
        causes |= dict.fromkeys(UNCROWNED.get(name, ()), "crowning row")
        causes |= dict.fromkeys(UNDECIDED.get(name, ()), "variant=")
        if entry["variant"] == "italian":
            causes = dict.fromkeys(range(1, entry["games"] + 1), "variant='italian'")
        assert len(games) == entry["games"] + MERGED.get(name, 0), name
        assert {game.number for game in games if game.error} == set(causes), name
        for game in games:
            if game.error:
                assert causes[game.number] in game.error.cause, name
            elif entry["variant"] != "mixed":
                assert game.record.start.variant.name == entry["variant"], name


@pytest.mark.parametrize("told", [False, True])
def test_final_positions(files, shared, told):
    finals = json.loads((shared / "pdn/final_positions.json").read_text("utf-8"))
    by_name = {entry["file"]: (entry, games) for entry, games in files}
    for name, fens in finals.items():
        entry, games = by_name[name]
        if told:
            games = cg.read_pdn(shared / "pdn" / name, entry["variant"])
        if name in MERGED:
            *games, last = games
            games = [*(game for game in games if game.record.plies), last]
        for game, fen in zip(games, fens, strict=True):
            if fen is not None:
                assert game.record.state.fen() == cg.Checkers(entry["variant"], fen).fen(), name


def test_the_italian_file_replays_when_it_is_told(shared):
    games = list(cg.read_pdn(shared / "pdn/conforming/Campionato_Assoluto_2005.pdn", "italian"))
    # One game's last move is a short capture that fits two routes.
    assert [(game.number, game.error.move) for game in games if game.error] == [(46, "3x26")]
    good = [game for game in games if not game.error]
    assert [copy.record for copy in cg.parse_pdn(cg.to_pdn(good))] == [g.record for g in good]
    assert len(good) == 52


def verdict(game):
    """The result, on whatever scale."""
    return game.outcome().winner if game.outcome() else game.result


def test_writing_loses_nothing(files):
    for entry, games in files:
        text = cg.to_pdn(games)
        copies = cg.parse_pdn(text)
        assert cg.to_pdn(copies) == text, entry["file"]
        for game, copy in zip(games, copies, strict=True):
            assert (copy.main_line, verdict(copy)) == (game.main_line, verdict(game)), entry["file"]
            kept = {tag for tag in game.tags.items() if tag[0] not in ("FEN", "GameType", "Result")}
            assert kept <= copy.tags.items(), entry["file"]
