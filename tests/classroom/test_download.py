"""Everyone who handed in anything is found, whatever the course site did to their files."""

import io
import os
import zipfile

import pytest

import combgames as cg
from combgames.classroom import submissions
from combgames.classroom.download import collect, collect_one
from tests.classroom.folders import FIRST, RANDOM, hand_in, linux, notebook, zipped

USES_UTILS = "import utils\n" + FIRST
CANVAS = {
    "lovelaceada_101_9001_bot.py": "old",
    "lovelaceada_101_10003_bot-1.py": USES_UTILS,
    "lovelaceada_101_9002_utils.py": "",
    "lovelaceada_101_9004_weights-1.bin": "",
    "hoppergrace_LATE_102_9005_my_2_3_bot.py": FIRST,
    "wangli_103_9006_project.zip": zipped({"project/bot.py": FIRST, "__MACOSX/._bot.py": ""}),
    "wangli_103_9007_report.pdf": "",
    "wangli_104_9008_work.ipynb": notebook(FIRST),
    "essayeve_105_9009_essay.txt": "",
    "typedtom_106_text.html": "",
}
ADA, BO = "Ada Lovelace_11_assignsubmission_file_", "Bo Li_12_assignsubmission_file"
MOODLE = {
    f"{ADA}/bot.py": USES_UTILS,
    f"{ADA}/utils.py": "",
    "Ada Lovelace_11_assignsubmission_onlinetext_/onlinetext.html": "",
    f"{BO}/work.zip": zipped({"a.py": FIRST}),
}
FLAT_MOODLE = {f"{ADA}bot.py": USES_UTILS, f"{ADA}utils.py": ""}
GRADESCOPE = {
    "assignment_7_export/submission_21/bot.py": FIRST,
    "assignment_7_export/submission_22/a.py": FIRST,
    "assignment_7_export/submission_metadata.yml": "",
}


def found(source):
    return {s.name: (s.id, s.problem or s.entry) for s in collect(source, "choose").submissions}


@pytest.fixture(params=["folder", "zip"])
def download(request, tmp_path):
    if request.param == "folder":
        return lambda files: hand_in(tmp_path / "all", files)
    return lambda files: hand_in(tmp_path, {"all.zip": zipped(files)}) / "all.zip"


def test_canvas(download):
    source = download(CANVAS)
    assert found(source) == {
        "essayeve": ("105", "it has no Python file or notebook, only essay.txt"),
        "hoppergrace": ("102", "my_2_3_bot.py"),
        "lovelaceada": ("101", "bot.py"),
        "typedtom": ("106", "it has no Python file or notebook, only text.html"),
        "wangli_103": ("103", "project/project/bot.py"),
        "wangli_104": ("104", "work.ipynb"),
    }
    by_id = {s.id: s for s in collect(source, "choose").submissions}
    assert set(by_id["101"].files) == {"bot.py", "utils.py", "weights.bin", "weights-1.bin"}
    assert by_id["101"].files["bot.py"] == USES_UTILS.encode()
    assert [id for id, submission in by_id.items() if submission.late] == ["102"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (MOODLE, {ADA: ("11", f"{ADA}/bot.py"), BO: ("12", "a.py")}),
        (FLAT_MOODLE, {ADA: ("11", "bot.py")}),
        ({f". {BO}/a.py": FIRST}, {f". {BO}": ("12", "a.py")}),
        (GRADESCOPE, {"submission_21": ("21", "bot.py"), "submission_22": ("22", "a.py")}),
    ],
    ids=["Moodle", "flat Moodle", "no first name", "Gradescope"],
)
def test_other_sites(download, files, expected):
    assert found(download(files)) == expected


def test_only_the_lecturers_own_notes_are_passed_over(download):
    files = {"ada.py": FIRST, "ada.pdf": "", "bo.rar": "", "cy.py.txt": FIRST, "di/essay.pdf": ""}
    files |= {"ed.zip": "", "fay.ipynb": "{", "notes.txt": "", ".DS_Store": ""}
    source = download(files | {"marked/marking.json": ""})
    assert collect(source, "choose").skipped == ("ada.pdf", "marked", "notes.txt")
    assert {name: said for name, (_, said) in found(source).items()} == {
        "ada": "ada.py",
        "bo": "it has no Python file or notebook, only bo.rar",
        "cy.py": "it has no Python file or notebook, only cy.py.txt",
        "di": "it has no Python file or notebook, only essay.pdf",
        "ed": "ed.zip cannot be opened (File is not a zip file)",
        "fay": "fay.ipynb cannot be read as a notebook",
    }


@linux
def test_namesakes_each_keep_a_row(download):
    names = ["a/bot.py", "a.py", "José/bot.py", "Jose\u0301/bot.py", "José (2).py", "и\u0306.py"]
    submitted = collect(download({name: f"{FIRST}#{name}" for name in names}), "choose").submissions
    assert {s.name for s in submitted} == {"a", "a.py", "José", "José (2)", "José (3)", "й"}
    assert len({s.digest() for s in submitted}) == len(names)


@linux
def test_a_name_that_is_not_unicode(tmp_path):
    assert list(found(hand_in(tmp_path, {os.fsdecode(b"\xe9.py"): FIRST}))) == ["\\xe9"]


@pytest.mark.parametrize(("spelled", "name"), [("é".encode(), "é"), (b"\x82x", "éx")])
def test_names_in_a_zip_file_with_no_flag(tmp_path, spelled, name):
    data = zipped({"@@.py": FIRST, "b.py": FIRST}).replace(b"@@.py", spelled + b".py")
    assert set(found(hand_in(tmp_path, {"all.zip": data}) / "all.zip")) == {name, "b"}


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"a.py": FIRST, "b.py": "", "tests/c.py": FIRST}, "a.py"),
        ({"a.py": FIRST, "bot.py": ""}, "bot.py"),
        ({"a.py": "", "b.py": "\ufeffclass B(cg.Strategy)\r\n"}, "b.py"),
        ({"src/a.py": "", "venv/pyvenv.cfg": "", "venv/bin/b.py": FIRST, "._a.py": ""}, "src/a.py"),
        ({"a.py": FIRST, "pyvenv.cfg": "", "lib/bot.py": FIRST}, "a.py"),
        ({"src/bot.py": FIRST, "test_bot.py": FIRST}, "src/bot.py"),
        ({"src/bot.py": FIRST, "setup.py": ""}, "src/bot.py"),
        ({"src/mine.py": FIRST, "plot.py": ""}, "src/mine.py"),
        ({"src/bot.py": FIRST, "try.py": "from src.bot import choose"}, "src/bot.py"),
        ({"main.py": "from lib.rule import choose", "lib/rule.py": FIRST}, "main.py"),
        ({"main.py": FIRST, "old/bot.py": FIRST}, "main.py"),
        ({"a.py": "import b\n" + FIRST, "b.py": FIRST}, "a.py"),
        ({"a.py": FIRST, "a.ipynb": notebook(FIRST)}, "a.py"),
        ({"bot.py": FIRST, "old.zip": zipped({"bot.py": ""})}, "bot.py"),
        ({"a.py": FIRST, "b.py": FIRST}, "the bot could be in a.py or b.py: name its file bot.py"),
    ],
)
def test_which_file_is_the_bot(tmp_path, files, entry):
    submission = collect_one(hand_in(tmp_path, files), "choose")
    assert (submission.problem or submission.entry) == entry


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"bot.py": USES_UTILS, "utils.py": ""}, ["all"]),
        ({"main.py": USES_UTILS, "utils.py": "", "test_main.py": FIRST}, ["all"]),
        ({"bot.py": FIRST, "data/book.txt": ""}, ["all"]),
        ({"src/a.py": FIRST, "setup.py": ""}, ["all"]),
        ({"bot.py": FIRST, "bo.py": "("}, ["bo", "bot"]),
        ({"ada.py": "import random\n" + FIRST, "random.py": RANDOM}, ["ada", "random"]),
        ({"ada.py": FIRST, "test.py": FIRST, "bo.pdf": ""}, ["ada", "bo", "test"]),
        ({"ada.py": USES_UTILS, "bo.py": FIRST, "utils.py": ""}, ["ada", "bo", "utils"]),
    ],
)
def test_one_submission_is_told_from_a_class(download, files, names):
    assert list(found(download(files))) == names


def test_a_list_may_hold_submissions_and_downloads(tmp_path):
    files = {"a/bot.py": FIRST, "b/bot.py": RANDOM, "c/x.py": FIRST, "d.zip": zipped(FLAT_MOODLE)}
    hand_in(tmp_path, files | {"e.zip": zipped({"bot.py": FIRST})})
    paths = (tmp_path / name for name in ("a/bot.py", "b/bot.py", "c", "d.zip", "c", "e.zip"))
    assert list(found(paths)) == ["bot (a)", "bot (b)", "c", ADA, "e"]
    assert list(found(tmp_path / "a/bot.py")) == ["bot"]
    assert list(found(tmp_path / "e.zip")) == ["e"]


@pytest.mark.parametrize(
    "path", ["../x.py", "a/../../x.py", "/x.py", "..\\x.py", "C:x.py", "a/C:x"]
)
def test_an_archive_whose_paths_leave_it_is_refused(tmp_path, path):
    hand_in(tmp_path, {"a.zip": zipped({"bot.py": FIRST, path: ""}), "b.py": FIRST})
    assert found(tmp_path)["a"][1] == f"a.zip has a path that leaves it: {path!r}"
    with pytest.raises(cg.ArgumentError, match="a path that leaves it"):
        found(tmp_path / "a.zip")


def test_an_archive_that_is_too_large_is_refused_unread(tmp_path, monkeypatch):
    large = zipped({"bot.py": FIRST, "a": bytes(600_000), "b": bytes(600_000)})
    hand_in(tmp_path, {"a.zip": large, "b/inner.zip": large, "b/report.pdf": ""})
    monkeypatch.setattr(submissions, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert set(found(tmp_path).values()) == {(None, "it has more than 1 MB or 2,000 files")}


def test_an_archive_cannot_hide_its_size(tmp_path):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bot.py", bytes(100_000))
        archive.infolist()[0].file_size = 10
    assert "cannot be unpacked" in found(hand_in(tmp_path, {"a.zip": file.getvalue()}))["a"][1]


@linux
def test_a_link_brings_in_nothing_from_outside(tmp_path):
    hand_in(tmp_path, {"class/a/bot.py": FIRST, "class/b/bot.py": "", "answer.py": ""})
    links = {"x.py": "../../answer.py", "y.py": "../b/bot.py", "up": "..", "own.py": "bot.py"}
    for name, target in links.items():
        (tmp_path / "class/a" / name).symlink_to(target)
    for source in tmp_path / "class", [tmp_path / "class/a"]:
        assert set(collect(source, "choose").submissions[0].files) == {"bot.py", "own.py"}


def test_saved_marks_are_no_part_of_a_submission(tmp_path):
    files = {"bot.py": FIRST, "marked/marking.json": "the seed", "marked/scripts/a.json": ""}
    assert set(collect_one(hand_in(tmp_path, files), "choose").files) == {"bot.py"}


@pytest.mark.parametrize(
    ("path", "said"), [("absent", "there is no"), ("a.txt", "is no .py"), (".", "only a.txt")]
)
def test_a_wrong_path_is_refused(tmp_path, path, said):
    with pytest.raises(cg.ArgumentError, match=said):
        found(hand_in(tmp_path, {"a.txt": ""}) / path)


def test_a_notebook_keeps_what_makes_the_bot_and_not_its_trials(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install absent\nimport absent\nimport math",
        "%%bash\nls -l",
        "TABLE = {}\ndef fill():\n    TABLE['a'] = 1\nfill()\nfor n in 1, 2:\n    TABLE[n] = n",
        "DEPTH = SIDE = 1\ndef train():\n    global SIDE\n    SIDE = 0\ntrain()",
        "print(absent.search(DEPTH))\ncg.level('easy').choose(TABLE)",
        "def choose(state): return 'old'",
        "%%time\ndef choose(state):\n    move = len(TABLE)\n    return math.sqrt(move+DEPTH+SIDE)",
        "state = absent.Game()\nmove = choose(state)\nabsent.play(choose, TABLE)",
        "this is no Python",
    ]
    hand_in(tmp_path, {"a.ipynb": notebook(*cells)})
    submission = collect_one(tmp_path / "a.ipynb", "choose")
    exec(submission.files["a.ipynb"], names := {})
    assert names["choose"](None) == 2
    last = names["choose"].__code__.co_firstlineno + 2
    assert submission.quote("a.ipynb", last) == ("a.ipynb, cell 8, line 4", cells[6][-33:])
