import io
import pickle
import tracemalloc

import pytest

import combgames as cg
from tests.formats.pdn.helpers import one, played

GAME = '[White "Renée"]\n[Black "Søren"]\n\n1. 32-28 {très\nbien} 19-23 *\n\n'


class Trickle(io.RawIOBase):
    """A pipe that gives a byte at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("opener", [io.BytesIO, Trickle])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
def test_encodings_and_line_ends(encoding, newline, opener):
    data = (GAME + "1. 32-27 32-28 *").replace("\n", newline).encode(encoding)
    good, broken = cg.read_pdn(opener(data))
    assert good.tags == {"White": "Renée", "Black": "Søren"}
    assert played(good) == "32-28 19-23"
    assert good.main_line.moves[0].comments == ("très\nbien",)
    assert broken.error.line == 7


def test_a_collection_pasted_together_from_several_files():
    data = GAME.encode("utf-8-sig") * 3 + b"\x1a"
    assert [game.tags["White"] for game in cg.read_pdn(io.BytesIO(data))] == ["Renée"] * 3


@pytest.mark.parametrize("apart", [0, 120], ids=["at once", "after a megabyte"])
@pytest.mark.parametrize("newline", ["\n", "\r", " "])
@pytest.mark.parametrize(("other", "name"), [("cp1252", "Søren"), ("cp1251", "Иванов Сергей")])
def test_a_collection_pasted_together_from_two_encodings(other, name, newline, apart):
    def game(white, encoding):
        return f'[White "{white}"]\n1. c3-d4 *\n\n'.replace("\n", newline).encode(encoding)

    data = game("Renée", "utf-8") + PLAIN.encode() * apart + game(name, other)
    games = cg.read_pdn(io.BytesIO(data + game("Пётр", "utf-8") + game(name, other)))
    names = [game.tags["White"] for game in games]
    assert names == ["Renée", *["Ann"] * apart, name, "Пётр", name]


@pytest.mark.parametrize("name", ["Muñoz", "Niccolò", "Hélène", "Œuvre", "nº 3", "Forlì", "£5"])
def test_one_western_name_is_not_taken_for_another_code_page(name):
    (game,) = cg.read_pdn(io.BytesIO(f'[White "{name}"]\n1. 32-28 *'.encode("cp1252")))
    assert game.tags == {"White": name}


@pytest.mark.parametrize("shift", [b"", b" "])
def test_a_character_of_two_bytes_is_never_cut_between_blocks(shift):
    name = "これは日本の大会の決勝で、黒が最後に逆転しました。" * 9
    data = shift + f'[Black "{name}"]\n1. f5 *\n\n'.encode("cp932") * 3000
    assert {game.tags["Black"] for game in cg.read_pgn(io.BytesIO(data))} == {name}


PLAIN = f'[White "Ann"]\n1. c3-d4 {{{"A long comment. " * 600}}} *\n\n'


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("before", [0, 120], ids=["at once", "after a megabyte"])
@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1251", "Иван", "Пётр"),
        ("koi8-r", "Иванов Сергей", "Петров Андрей"),
        ("cp866", "Иванов Сергей", "Петров Андрей"),
        ("cp1250", "Dvořák Jiří", "Šťastný"),
        ("cp1252", "“Müller”", "Niccolò"),
        ("utf-8", "Renée", "Ann"),
    ],
)
def test_the_encoding_is_detected(encoding, white, black, before):
    text = f'{PLAIN * before}[White "{white}"]\n[Black "{black}"]\n1. c3-d4 *\n\n{PLAIN}'
    game = list(cg.read_pdn(io.BytesIO(text.encode(encoding))))[before]
    assert (game.tags, game.error) == ({"White": white, "Black": black}, None)


@pytest.mark.parametrize("text", ['[Result "½-½"]\n1. 32-28 19-23', "1. 32-28 19-23 ½-½"])
def test_a_western_draw_is_kept(text):
    data = f'[White "José Müller"]\n{text}'.encode("cp1252")
    (game,) = cg.read_pdn(io.BytesIO(data))
    assert (game.result, game.outcome().winner) == ("1/2-1/2", None)


def test_a_given_encoding_overrides_the_detected_one():
    (game,) = cg.read_pdn(io.BytesIO(GAME.encode()), encoding="latin-1")
    assert game.tags["White"] == "RenÃ©e"


def test_bytes_outside_the_given_encoding_break_only_their_game():
    data = GAME.encode("latin-1") + GAME.encode()
    broken, good = cg.read_pdn(io.BytesIO(data), encoding="utf-8")
    assert "encoding=" in broken.error.cause
    assert good.tags["White"] == "Renée"
    assert "Ren\ufffde".encode() in cg.to_pdn(broken).encode()


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(GAME * 2, encoding="utf-8")
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        for source in (path, str(path), text, binary):
            assert list(cg.read_pdn(source)) == cg.parse_pdn(GAME * 2)
        assert not text.closed
        assert not binary.closed


def test_a_missing_file_fails_at_the_call(tmp_path):
    with pytest.raises(FileNotFoundError):
        cg.read_pdn(tmp_path / "none.pdn")


def test_a_text_file_that_cannot_decode_itself():
    file = io.TextIOWrapper(io.BytesIO(GAME.encode("latin-1")), "utf-8")
    with pytest.raises(cg.FormatError, match="binary mode"):
        list(cg.read_pdn(file))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cg.read_pdn(GAME), "parse_pdn"),
        (lambda: cg.read_pdn(b"1. 11-15"), "BytesIO"),
        (lambda: cg.read_pdn(3), "a path or an open file"),
        (lambda: cg.read_pdn(io.BytesIO(), encoding="klingon"), "encoding"),
        (lambda: cg.read_pdn(io.BytesIO(), encoding="hex"), "encoding"),
        (lambda: cg.read_pdn(io.StringIO(), encoding="utf-8"), "open as text"),
        (lambda: cg.read_pdn(io.StringIO(), "frisian"), "variant must be"),
        (lambda: cg.parse_pdn(b""), "as text"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(cg.GameError, match=message):
        call()


def test_games_and_errors_can_be_pickled():
    good, broken = cg.parse_pdn(GAME + "1. 32-27 32-28 *")
    assert pickle.loads(pickle.dumps(good.main_line)) == good.main_line
    assert dict(good.tags) == pickle.loads(pickle.dumps(good)).tags
    assert vars(pickle.loads(pickle.dumps(broken.error))) == vars(broken.error)


def test_tags_cannot_be_changed():
    with pytest.raises(TypeError):
        one(GAME).tags["White"] = "Eve"


@pytest.mark.parametrize("space", ["\n", " "])
def test_memory_does_not_grow_with_the_file(space):
    def peak(count):
        file = io.BytesIO(
            f'[Event "e"] 1. 11-15 {{{"x" * 10_000}}} 22-18 *{space}'.encode() * count
        )
        tracemalloc.start()
        try:
            assert sum(game.record.plies for game in cg.read_pdn(file)) == 2 * count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(60) * 1.2 > peak(240)
