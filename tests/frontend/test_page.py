"""The page that steps through a game."""

from html.parser import HTMLParser

import attrs
import pytest

import combgames as cg
from examples.dots_and_boxes import DotsAndBoxes
from tests.frontend.browser import chromium, new_page

HOSTILE = "</title></script><img src=x onerror=alert(1)> $title Жук"
GAME = cg.Record(cg.TicTacToe(), ["1 1", "1 2", "2 2", "3 3"])
RESIGNED = GAME.end(cg.Outcome(cg.Player.FIRST, "O resigned"))


@attrs.frozen
class Rude(cg.State[str]):
    left: int = 2
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [HOSTILE, "<b>"][: self.left]

    def apply(self, move):
        return Rude(0 if move == "<b>" else self.left - 1, self.turn.other)

    def player_name(self, player):
        return f"{HOSTILE} {player.value}"


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_it_has_a_board_for_each_position_and_the_result():
    page = Parsed(cg.to_html(RESIGNED))
    assert page.tags.count("svg") == 5
    assert "O played row 3, column 3. X wins: O resigned." in page.text


def test_a_review_adds_its_chart_marks_and_comments():
    review = cg.review(GAME)
    page = Parsed(cg.to_html(review))
    assert page.tags.count("svg") == 5 + 1 + sum(bool(move.mark) for move in review.moves)
    assert "2. O: row 1, column 2 (blunder)" in page.text
    comment = review.moves[1].comment
    assert f"Blunder (exact). {comment}The best line: row 2, column 2; " in page.text


@pytest.mark.parametrize(
    ("state", "title"),
    [
        (cg.ConnectFour(), "Connect Four"),
        (cg.TicTacToe(), "Tic-tac-toe"),
        (cg.Misere(cg.TicTacToe()), "Tic-tac-toe in reverse"),
        (cg.Octal.kayles([3]), "Kayles"),
        (cg.Subtraction(3), "Subtraction"),
        (DotsAndBoxes(), "Dots And Boxes"),
    ],
)
def test_the_title_is_the_games_name(state, title):
    assert f"<h1>{title}</h1>" in cg.to_html(cg.Record(state))


(CLUB,) = cg.parse_pdn(
    '[Black "Ann"] [White "Bob"] [Event "Club night"] [Result "0-1"] {Played blind} '
    "1. 11-15 23-19!? {Solid} $14 ({Or} 1... 22-18 2. 15x22 {Forced} (2. 9-13 {Illegal})) 2. 12-16"
)


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_a_tree_loses_nothing(is_reviewed):
    text = Parsed(
        cg.to_html(cg.review(CLUB, cg.AlphaBeta(2), nodes=1) if is_reviewed else CLUB)
    ).text
    for kept in ["Ann (Black) v Bob (White)", "Club night", "Played blind", "23-19!?", "Solid"]:
        assert kept in text
    for kept in [
        "$14",
        "Or",
        "1... 22-18",
        "2. 15x22",
        "Forced",
        "9-13",
        "Illegal",
        "must capture",
    ]:
        assert kept in text
    assert "Black played 12-16. White wins: the result is given as 0-1." in text


def test_a_trees_text_stays_text():
    tree = CLUB.with_tag("Black", HOSTILE).annotate(0, HOSTILE)
    page = Parsed(cg.to_html(tree.node(2, 0, 0).with_comment(HOSTILE).tree))
    assert (page.tags.count("script"), "img" in page.tags) == (1, False)
    assert page.text.count(HOSTILE) == 5


@pytest.mark.browser
def test_it_steps_through_a_variation(tmp_path):
    (path := tmp_path / "game.html").write_text(cg.to_html(CLUB))
    with chromium() as browser:
        page = new_page(browser)
        page.goto(path.as_uri())
        page.get_by_role("button", name="22-18").click()
        for key, shown in [
            *[("ArrowRight", "Forced")] * 2,
            ("ArrowLeft", "White played 22-18"),
            ("ArrowLeft", "Black played 11-15"),
            ("ArrowRight", "Solid"),
            ("ArrowRight", "White wins"),
        ]:
            page.keyboard.press(key)
            assert shown in page.inner_text("#notes")


def test_users_text_stays_text():
    record = cg.Record(Rude(), [HOSTILE]).end(cg.Outcome(None, HOSTILE))
    html = cg.to_html(cg.review(record), title=HOSTILE)
    page = Parsed(html)
    assert html.isascii()
    assert page.tags.count("script") == 1
    assert not {"img", "b"} & set(page.tags)
    assert page.text.count(HOSTILE) > 5


def test_what_is_no_game_or_too_large_is_refused():
    with pytest.raises(cg.ArgumentError, match="put it in a Record"):
        cg.to_html(cg.Checkers())
    with pytest.raises(cg.PdnError, match="11-20"):
        cg.to_html(cg.parse_pdn("1. 11-20 *")[0])
    with pytest.raises(cg.ArgumentError, match="limit is 2,000"):
        cg.to_html(cg.Record(cg.Subtraction(3000), [1] * 2001))
    wide = cg.play(cg.TicTacToe(40), cg.RandomMove(), cg.RandomMove(), seed=1)
    with pytest.raises(cg.ArgumentError, match="would take over"):
        cg.to_html(wide)


@pytest.mark.browser
def test_it_steps_in_a_browser_and_asks_for_nothing(tmp_path):
    (path := tmp_path / "game.html").write_text(cg.to_html(cg.review(RESIGNED)))
    with chromium() as browser:
        page, asked = new_page(browser, viewport={"width": 360, "height": 700}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())

        def shown():
            return page.locator("#boards svg:visible").get_attribute("aria-label")

        page.keyboard.press("Home")
        page.click("#back")
        page.click("#next")
        assert "X played 1 1" in shown()
        page.keyboard.press("End")
        page.keyboard.press("ArrowRight")
        assert "O resigned" in shown()
        page.get_by_role("button", name="2. O: row 1, column 2 (blunder)").click()
        assert "Blunder" in page.inner_text("#notes")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert asked == [path.as_uri()]


@pytest.mark.browser
@pytest.mark.parametrize("size", [(360, 640), (1366, 657)], ids=["phone", "laptop"])
def test_a_review_shows_the_better_move_and_its_place_on_the_chart(size, tmp_path):
    from playwright.sync_api import expect

    record = cg.Record(cg.Subtraction(36, [1, 2]), [1, 2, 1, 1, 1, *[1, 2] * 10])
    review = cg.review(record)
    turn = review.turning_point
    (path := tmp_path / "game.html").write_text(cg.to_html(review))
    with chromium() as browser:
        page = new_page(browser, viewport={"width": size[0], "height": size[1]})
        page.goto(path.as_uri())
        board, cursor = page.locator("#boards svg:visible"), page.locator("#chart polyline").last

        def is_marked(ply):
            line = cursor.bounding_box()
            strip = page.locator(f'#chart [data-target="{ply}"]').bounding_box()
            return strip["x"] < line["x"] + line["width"] / 2 < strip["x"] + strip["width"]

        expect(page.locator("#notes .shown")).to_contain_text("the turning point")
        assert f"Arrows show {turn.best}" in board.get_attribute("aria-label")
        assert is_marked(turn.ply)
        page.get_by_label("Show it played").check()
        assert f"played {turn.move}" in board.get_attribute("aria-label")

        page.locator('#chart [data-target="12"]').click()
        expect(page.locator("#moves .shown")).to_contain_text("12. Player 2: 1 match")
        assert is_marked(12)

        page.locator("#moves button").last.click()
        assert is_marked(record.plies)
        for part in board, page.locator("#next"), page.locator("#notes .shown .status"):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_the_turning_point_has_the_number_that_its_button_has():
    record = cg.Record(cg.TicTacToe(), ["2 2", "1 2", "1 1", "3 3", "3 1", "1 3", "2 1"])
    page = cg.to_html(cg.review(record))
    assert ">2. O: row 1, column 2 (blunder)</button>" in page
    assert "The turning point is 2. O: row 1, column 2??" in page
