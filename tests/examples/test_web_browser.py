"""The web app on its Flask server, as a player meets it."""

import json
import random
from itertools import groupby
from pathlib import Path

import pytest
from werkzeug.serving import make_server

import combgames as cg
from tests.examples.web_page import (
    GAMES,
    WEB,
    choose,
    click,
    idle,
    paste,
    play_any_move,
    press,
    serving,
    shown,
    start,
    upload,
)
from tests.frontend.browser import chromium, new_page, target

pytestmark = pytest.mark.browser

HARD = str(cg.level("hard").number)
PHONE = {"width": 360, "height": 640}
DOUBLE_JUMP = cg.Record(cg.Checkers("english", "W:W19,23,32:B1,10"), ["19-15"])
KEPT_BY_RELEASE = json.loads((Path(__file__).parent / "web_storage_1.0.json").read_text())
# The computer pauses before its move, which only one test needs to sit through.
NO_PAUSE = "const wait = setTimeout; setTimeout = (then, ms) => wait(then, window.pauses ? ms : 0)"


@pytest.fixture(scope="module")
def address():
    with serving(make_server("127.0.0.1", 0, WEB["app"], threaded=True)) as address:
        yield address


@pytest.fixture(scope="module")
def tab(address):
    with chromium() as browser:
        page = new_page(browser)
        page.context.add_init_script(NO_PAUSE)
        page.goto(address)
        yield page


@pytest.fixture
def page(tab):
    """One tab for all the tests, on the gallery, with no games kept."""
    errors = []
    tab.on("pageerror", note := lambda error: errors.append(error))
    tab.set_viewport_size({"width": 1100, "height": 720})
    tab.evaluate("localStorage.clear(); window.pauses = false; level.value = 1; home.click()")
    yield idle(tab)
    tab.unroute_all(behavior="ignoreErrors")
    tab.evaluate("opening.close()")
    tab.remove_listener("pageerror", note)
    assert not errors


def is_on_screen(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    return box["y"] >= 0 and box["y"] + box["height"] <= screen["height"]


def is_uncovered(page, selector):
    return page.locator(selector).evaluate("""(node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const at = (down) => document.elementFromPoint(x + width / 2, y + down);
        return node.contains(at(2)) && node.contains(at(height - 2)) }""")


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return download.value.path().read_bytes()


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_played_on_a_phone_from_its_start_to_its_end(page, name):
    page.set_viewport_size(PHONE)
    start(page, name)
    assert page.inner_text("#headline") == "Your move"
    assert page.inner_text("#rules").split() == GAMES[name].rules.split()
    sizes = page.locator("[data-live]").evaluate_all(
        "all => all.map(node => node.getBoundingClientRect()).map(b => Math.min(b.width, b.height))"
    )
    assert min(sizes) >= 23
    play_any_move(page, random.Random(1))
    turns = [state.turn for state in shown(page).states]
    assert shown(page).start == GAMES[name].start
    assert [turn for turn, _ in groupby(turns)] == [*cg.Player, cg.Player.FIRST]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    whole = cg.play(GAMES[name].start, cg.RandomMove(), cg.RandomMove(), seed=1)
    upload(page, whole.undo())
    route = whole.undo().state.clicks(whole.last_move)
    click(page, *(route if isinstance(route[0], str) else route[0]))
    assert shown(page) == whole
    assert whole.outcome().reason[1:].removesuffix(" in misère") in page.inner_text("#status")
    assert is_on_screen(page, "#status")
    assert page.locator("[data-live]").count() == 0


def test_every_card_has_its_picture(page):
    widths = page.locator(".card img").evaluate_all(
        """all => Promise.all(all.map(async (image) => {
            image.loading = "eager"; await image.decode(); return image.naturalWidth }))"""
    )
    assert len(widths) == len(GAMES)
    assert min(widths) > 100


@pytest.mark.parametrize("side", ["second", "both"])
def test_a_download_keeps_the_side_and_the_level(page, side):
    upload(page, cg.Record(cg.TicTacToe(), ["2 2"]), side=side, level="easy")
    choose(page, level="hard")
    before, file = shown(page), downloaded(page)
    assert cg.from_json(file) == before
    press(page, "Games")
    choose(start(page, "Nim"), level="medium")
    upload(page, file)
    assert shown(page) == before
    assert (page.input_value("#side"), page.input_value("#level")) == (side, HARD)


def test_the_computer_does_not_touch_a_file_from_the_first_release(page):
    record = cg.Record(cg.Nim([1, 1]), ["1 1"])
    upload(page, cg.to_json(record).encode())
    assert shown(page) == record
    assert "does not say who played" in page.inner_text("#news")


def test_a_game_that_the_first_release_kept_is_offered(page):
    record = cg.Record(cg.TicTacToe(), ["2 2"])
    kept = {"game": cg.to_json(record), "level": "hard", "side": "second"}
    page.evaluate("kept => { localStorage.combgames = kept; home.click() }", json.dumps(kept))
    press(page, "A saved game")
    assert (shown(page), page.input_value("#level")) == (record, HARD)


def test_no_game_is_lost_to_a_new_one(page):
    click(start(page, "Nim"), "1 1")
    played = shown(page)
    press(page, "New game")
    assert shown(page).plies == 0
    press(page, "Back to it")
    page.wait_for_function("history.state.view.moves.length")
    assert shown(page) == played

    press(page, "Games")
    page.focus(".card")
    page.keyboard.press("ArrowDown")
    click(start(page, "Tic-tac-toe"), "2 2")
    press(page, "Games")
    assert page.locator("#kept strong").all_inner_texts() == ["Tic-tac-toe", "Nim"]
    press(page, "Nim Your move")
    page.reload()
    assert shown(idle(page)) == played
    assert page.inner_text("#title") == "Nim"


def test_deleting_a_game_asks_first(page):
    click(start(page, "Nim"), "1 1")
    press(page, "Games", "Delete Nim")  # The question is dismissed.
    assert page.is_visible("#kept")
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete Nim")
    assert page.is_hidden("#kept")


def test_changing_sides_waits_for_your_word(page):
    choose(start(page, "Nim"), side="second", level="expert")
    page.reload()
    assert shown(idle(page)).plies == 0
    press(page, "Let the computer move")
    assert shown(page).state.heaps == (7, 7, 0)
    assert page.is_disabled("#undo")


def leave_while_the_computer_thinks(page):
    start(page, "Tic-tac-toe")
    page.route("**/api/reply", lambda route: None, times=1)
    target(page, "2 2").click()
    page.wait_for_function("headline.textContent.includes('thinking')")
    press(page, "Games")


def test_back_shows_a_game_as_it_now_stands(page):
    leave_while_the_computer_thinks(page)
    press(page, "Tic-tac-toe The computer")
    play_any_move(page, random.Random(1))
    latest = shown(page)
    page.go_back()
    page.go_back()
    page.wait_for_selector("#play")
    assert (latest.plies, shown(idle(page))) == (4, latest)
    press(page, "Games")
    assert page.locator("#kept li").count() == 1


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_second_tab_follows_the_game_and_plays_nothing_unasked(page, address, is_asleep):
    click(start(page, "Connect Four"), "4")
    other = page.context.new_page()
    if is_asleep:
        other.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other.goto(address)
    press(idle(other), "Connect Four Your move")
    page.route("**/api/reply", lambda route: route.abort(), times=1)
    click(page, "1")
    if is_asleep:
        click(other, "7")
    other.wait_for_selector("#go")
    assert other.inner_text("#error") == "This game has gone on in another tab."
    assert shown(idle(other)) == shown(page)
    other.close()
    press(page, "Games")
    assert page.locator("#kept li").count() == 1
    assert "3 moves" in page.inner_text("#kept")


def test_back_does_not_bring_back_a_deleted_game(page):
    click(start(page, "Nim"), "1 1")
    page.once("dialog", lambda question: question.accept())
    press(page, "Games", "Delete Nim")
    page.go_back()
    assert idle(page).is_hidden("#play")
    assert page.is_hidden("#kept")


def test_an_error_and_its_retry_go_when_the_game_moves_on(page):
    choose(start(page, "Tic-tac-toe"), side="second")
    page.route("**/api/reply", lambda route: route.abort("internetdisconnected"), times=1)
    press(page, "Let the computer move")
    assert page.is_visible("#remedy")
    press(page, "Let the computer move")
    assert page.is_hidden("#notice")
    assert (shown(page).plies, page.inner_text("#headline")) == (1, "Your move")


FILL_STORAGE = """for (let size = 1 << 22; size; size >>= 1) {
    try { for (;;) localStorage[Math.random()] = "x".repeat(size) } catch {} }"""


def test_with_storage_full_no_game_is_said_to_be_kept(page):
    page.set_viewport_size(PHONE)
    page.evaluate(FILL_STORAGE)
    click(start(page, "Nim"), "1 1")
    played = shown(page)
    assert is_on_screen(page, "#unsaved")
    press(page, "New game")
    assert page.inner_text("#error") == "This browser could not keep your last game."
    assert is_uncovered(page, "#download")
    press(page, "Back to it")
    page.wait_for_selector("#unsaved")
    page.reload()
    assert cg.from_json(downloaded(idle(page))) == played
    press(page, "Games")
    assert "Not kept" in page.inner_text("#kept")
    page.evaluate("localStorage.clear()")
    press(page, "Nim Your move", "Hint")
    assert page.is_hidden("#unsaved")


def test_after_the_end_the_side_and_the_level_are_for_the_next_game(page):
    click(start(page, "Tic-tac-toe"), "2 2")
    press(page, "Resign")
    choose(page, side="second", level=7)
    assert page.inner_text("#headline") == "The computer wins"
    press(page, "New game")
    assert (shown(page).plies, page.input_value("#level")) == (1, "7")
    press(page, "Games")
    new, lost = page.locator("#kept li").all_inner_texts()
    assert "You play second · level 7" in new
    assert "The computer wins · 2 moves\nYou play first · level 1" in lost
    assert page.evaluate("String(new Date().getFullYear())") in lost


@pytest.mark.parametrize(
    ("button", "action"), [("#resign", "resign"), ("#new", "restart"), ("#undo", "undo")]
)
def test_a_double_click_on_a_button_acts_once(page, button, action):
    page.set_viewport_size(PHONE)
    upload(page, cg.Record(cg.Nim([9]), ["1 1"] * 4), side="first")
    asked = []
    page.route("**/api/*", lambda route: (asked.append(route.request.url), route.continue_()))
    page.click(button)
    idle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    idle(page)
    assert [url.rpartition("/")[2] for url in asked] == [action]


def test_a_player_is_told_of_a_lost_start(page):
    assert "Player 1, who loses to perfect play" in start(page, "Matches").inner_text("#news")
    choose(page, side="second")
    assert page.inner_text("#news") == "You play Player 2."


def test_a_hint_names_each_square_to_click(page):
    upload(page, DOUBLE_JUMP, side="first")
    press(page, "Hint")
    assert page.inner_text("#news") == "Hint: 10 to 19 to 26, capturing 15 and 23."


def test_a_hint_has_no_jargon(page):
    upload(page, cg.Hackenbush("BR", "BB"), side="first")
    press(page, "Hint")
    assert page.inner_text("#reason") == "With best play from here on, this move wins."


def test_there_are_ten_levels(page):
    options = page.locator("#level option").all_text_contents()
    assert [int(option.split()[0]) for option in options] == list(range(1, 11))
    assert options[-1] == "10 (expert)"


def test_a_game_that_the_last_release_kept_goes_on_as_one_game(page):
    page.evaluate("all => { Object.assign(localStorage, all); home.click() }", KEPT_BY_RELEASE)
    assert f"Your move · 2 moves\nYou play first · level {HARD} (hard)" in page.inner_text("#kept")
    press(page, "Tic-tac-toe Your move")
    before = shown(page)
    assert (before.plies, page.input_value("#level")) == (2, HARD)
    play_any_move(page, random.Random(1))
    press(page, "Games")
    assert page.locator("#kept li").count() == 1


@pytest.mark.parametrize(
    ("name", "side", "id", "plies"), [("Nim", "first", "3 1", 2), ("Connect Four", "both", "4", 1)]
)
def test_a_double_click_is_one_move(page, name, side, id, plies):
    choose(start(page, name), side=side)
    target(page, id).click()
    idle(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert shown(idle(page)).plies == plies


def test_a_double_click_knocks_down_one_skittle(page):
    choose(start(page, "Kayles"), side="both")
    target(page, "heap 1 pin 3").dblclick()
    assert shown(idle(page)).state.heaps == (2, 7, 4)


def test_a_move_stays_in_view_and_the_heaps_stay_put(page):
    start(page, "Nim")
    page.evaluate("""() => {
        window.pauses = true;
        window.drawn = [];
        const watch = new MutationObserver(() => drawn.push(performance.now()));
        watch.observe(board.firstChild, { childList: true });
    }""")
    before = page.locator("#board svg").bounding_box(), target(page, "1 7").bounding_box()
    choose(page, level="expert")
    click(page, "3 8")  # The longest heap goes, and the expert takes one match.
    assert shown(page).state.heaps == (6, 7, 0)
    assert (page.locator("#board svg").bounding_box(), target(page, "1 6").bounding_box()) == before
    *_, yours, reply = page.evaluate("drawn")
    assert reply - yours >= 600


def test_it_says_who_won(page):
    upload(page, cg.Nim([2]), side="first")
    click(page, "1 2")
    assert page.inner_text("#headline") == "You win!"
    press(page, "Undo")
    click(page, "1 1")
    assert page.inner_text("#headline") == "The computer wins"


def test_a_piece_that_may_not_move_says_why(page):
    upload(page, DOUBLE_JUMP, side="first")
    page.click('[data-target="1"]', force=True)
    assert idle(page).inner_text("#news") == "You must capture: play 10x19x26."


def test_a_hint_is_in_words_and_its_table_keeps_its_columns(page):
    upload(page, cg.Nim([3, 12]), side="first", level="expert")
    press(page, "Hint")
    assert page.inner_text("#news") == "Hint: 9 matches from heap 2."
    ends = page.locator("#reason span", has_text="=").evaluate_all("""rows => rows.map((row) => {
        const range = new Range(); range.selectNodeContents(row);
        return Math.round(range.getBoundingClientRect().right) })""")
    assert ends[0] == ends[1] == ends[2]
    click(page, "1 3")
    assert "The computer chose 12 matches from heap 2." in page.inner_text("#reason")
    assert "Taking 12 from heap 2 leaves" in page.inner_text("#reason")


def test_a_multi_jump_shows_its_way_and_undo_takes_back_only_that(page):
    upload(page, DOUBLE_JUMP)
    size = page.locator("#board svg").bounding_box()
    click(page, "10", "19")
    assert page.inner_text("#news") == "Jump again, from 19 to 26."
    assert page.get_attribute('[data-target="19"]', "aria-label") == "19, Black man"
    assert page.locator("#board svg").bounding_box() == size
    press(page, "Undo")
    assert shown(page) == DOUBLE_JUMP
    click(page, "10", "19", "26")
    assert str(shown(page).last_move) == "10x19x26"


def test_matches_can_be_read_on_a_phone_and_messages_are_in_view(page):
    page.set_viewport_size(PHONE)
    start(page, "Matches")
    assert (
        page.evaluate("""() => Math.min(...[...board.querySelectorAll("text")].map(
        (text) => text.getAttribute("font-size") * text.getScreenCTM().a))""")
        >= 9.5
    )
    page.locator("#record").scroll_into_view_if_needed()
    page.route("**/api/hint", lambda route: route.abort())
    page.evaluate("hint.click()")
    assert idle(page).evaluate("scrollY") > 0
    assert is_on_screen(page, "#error")
    assert is_on_screen(page, "#status")


NIM = cg.to_json(cg.Record(cg.Nim([3]), ["1 2"])).encode()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\xff", "That is not PDN, PGN, SGF or a saved game."),
        (b'{"name": "Ann"}', "That is not PDN, PGN, SGF or a saved game."),
        (b"", "Paste a game, or choose a file that has one."),
        (NIM[:-20], "the text is cut off before its end."),
        (NIM.replace(b"1 2", b"1 4"), "That saved game cannot be opened: heap 1 has only 3."),
        (cg.to_json(cg.Nim([300, 301])).encode(), "up to 600 legal moves at the start."),
        (b" " * 500_001, "That is too large: the limit is 500 kB."),
    ],
    ids=["picture", "other json", "empty", "cut off", "illegal", "many moves", "long"],
)
def test_a_wrong_file_gets_its_true_reason_and_the_game_is_kept(page, file, message):
    click(start(page, "Tic-tac-toe"), "2 2")
    before = shown(page)
    upload(page, file)
    assert message in page.inner_text("#error")
    assert shown(page) == before


@pytest.mark.parametrize("action", ["pick", "reply"])
def test_a_502_is_explained_and_can_be_tried_again(page, action):
    start(page, "Tic-tac-toe")
    page.route(f"**/api/{action}", lambda r: r.fulfill(status=502, body="<h1>Bad Gateway"), times=1)
    click(page, "2 2")
    assert page.inner_text("#error") == "The server does not answer."
    assert "thinking" not in page.inner_text("#headline")
    press(page, "Try again")
    assert shown(page).plies == 2
    assert page.is_hidden("#error")


def test_a_hung_request_shows_a_sign_and_blocks_nothing(page):
    start(page, "Tic-tac-toe")
    page.route("**/api/reply", lambda route: None, times=1)
    target(page, "2 2").click()
    page.wait_for_selector("#busy")
    assert page.inner_text("#headline") == "The computer is thinking…"
    press(page, "Undo")
    assert shown(page).plies == 0
    assert page.is_hidden("#busy")


def test_resigning_ends_the_game_until_it_is_undone(page):
    click(start(page, "Tic-tac-toe"), "2 2")
    before = shown(page)
    press(page, "Resign")
    assert page.inner_text("#status").split("\n\n") == ["The computer wins", "X resigned."]
    assert cg.from_json(downloaded(page)).outcome().code == "resignation"
    press(page, "Undo")
    assert shown(page) == before


def test_the_review_opens_on_the_turning_point(page):
    lost = cg.Record(cg.TicTacToe(), ["2 2", "1 2", "1 1", "3 3", "3 1", "2 1", "1 3"])
    upload(page, lost, side="second")
    press(page, "Review the game")
    assert page.inner_text("#headline") == "Move 2: a blunder"
    assert page.inner_text("#news").startswith("The game turned here. You chose")
    assert page.inner_text("#reason").endswith("This verdict is certain.")
    assert "You: 1 blunder" in page.inner_text("#tally")
    assert "Arrows show" in page.get_attribute("#board svg", "aria-label")
    assert page.locator("#verdicts li").count() == 7
    press(page, "Later")
    page.reload()
    assert idle(page).inner_text("#news") == "The computer chose row 1, column 1."
    page.click('#chart [data-target="6"]')
    assert idle(page).inner_text("#headline").startswith("Move 6:")
    press(page, "End review")
    assert (page.inner_text("#headline"), shown(page)) == ("The computer wins", lost)


def test_the_turning_point_may_be_the_computers_and_after_a_fault_of_yours(page):
    won = cg.Record(cg.Nim([12]), ["1 1"] * 10 + ["1 2"])
    upload(page, won, side="first")
    press(page, "Review the game")
    assert page.inner_text("#headline") == "Move 10: a blunder"
    press(page, "Play on from here")
    assert shown(page).moves[:9] == won.moves[:9]


MARKUP = "<img src=x onerror=alert(1)> 3 plies"
PDN = f"""[Event "{MARKUP}"] [Black "Zoë {MARKUP}"] [White "Bob"] [Result "0-1"]
{{Club night}} 1. 11-15 {{{MARKUP}}} 22-18!? (22-17 {{Quieter}} 8-11) 2. 15x22 25x18 0-1"""


def test_a_pasted_game_is_reviewed_on_a_phone_with_its_names_and_comments(page):
    page.set_viewport_size(PHONE)
    paste(page, PDN)
    press(page, "2: 22-18")
    assert page.inner_text("#notes") == "22-18!? (22-17 Quieter 8-11)"
    page.locator("#about").scroll_into_view_if_needed()
    assert is_uncovered(page, "#board")
    press(page, "1: 11-15")
    assert is_uncovered(page, "#board")
    assert page.inner_text("#notes") == f"11-15 {MARKUP}"
    assert f"Zoë {MARKUP} (Black) chose 11 to 15." in page.inner_text("#news")
    assert page.inner_text("#headline").startswith("Move 1: likely")
    assert "This verdict is an estimate" in page.inner_text("#reason")
    assert "Club night" in page.inner_text("#about")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert cg.from_json(downloaded(page)) == cg.parse_pdn(PDN)[0]
    press(page, "Games")
    assert f"Zoë {MARKUP} (Black) v Bob (White)" in page.inner_text("#kept")
    assert page.locator('img[src="x"]').count() == 0


def test_the_player_is_asked_which_game_is_meant(page):
    paste(page, "4453")
    assert "fit several games" in page.inner_text("#error")
    page.select_option("#kind", "Connect Four")
    press(page, "Open the game")
    assert shown(page).record == cg.Record(cg.ConnectFour(), "4453")

    upload(page, b"(;GM[11]SZ[3]PB[Ann];B[a1])(;GM[11]SZ[3]PB[<b>Cy</b>]PW[Di];B[b2])")
    page.select_option("#number", label="2. <b>Cy</b> v Di")
    press(page, "Open the game")
    assert shown(page).record == cg.Record(cg.Hex(3), "b2")


def test_a_game_is_chosen_and_played_by_keyboard(page):
    page.focus('[data-name="Tic-tac-toe"]')
    page.keyboard.press("Enter")
    idle(page)
    assert page.evaluate("document.activeElement.id") == "board"
    choose(page, side="both")
    for key in ["ArrowUp", "ArrowLeft", *["ArrowRight"] * 5, *["ArrowDown"] * 5, "Enter"]:
        page.keyboard.press(key)
    idle(page)
    for key in ["ArrowUp", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    assert [str(move) for move in shown(idle(page)).moves] == ["3 3", "2 2"]
    assert page.get_attribute("[data-cursor]", "data-target") == "2 2"
