import random
import runpy
import threading
from pathlib import Path

import pytest
from werkzeug.serving import make_server

import combgames as cg
from tests.frontend.browser import chromium, new_page, target

pytestmark = pytest.mark.browser

WEB = runpy.run_path(Path(__file__).parents[2] / "examples/web/app.py")


@pytest.fixture(scope="module")
def address():
    server = make_server("127.0.0.1", 0, WEB["app"], threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    page = new_page(browser)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    yield idle(page)
    page.context.close()
    assert not errors


def idle(page):
    page.wait_for_selector('main[aria-busy="false"]')
    return page


def choose(page, **options):
    for name, value in options.items():
        page.select_option(f"#{name}", value)
        idle(page)


def press(page, button):
    page.get_by_role("button", name=button).click()
    idle(page)


def click(page, *targets):
    for id in targets:
        target(page, id).click()
        idle(page)


def upload(page, text):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    with page.expect_file_chooser() as chooser:
        page.click("#upload")
    with page.expect_response("**/api/open"):
        chooser.value.set_files(file)
    idle(page)


def stored(page):
    return cg.from_json(page.evaluate("JSON.parse(localStorage.combgames).game"))


def play_any_move(page, rng):
    before = stored(page)
    entry = cg.MoveEntry(before.state)
    while entry.move is None:
        entry = entry.click(rng.choice(entry.targets()))
    click(page, *entry.selected)
    assert stored(page).moves[before.plies] == entry.move


@pytest.mark.parametrize("name", WEB["GAMES"])
def test_each_game_is_played_from_its_start_and_to_its_end(page, name):
    rng = random.Random(1)
    choose(page, name=name)
    play_any_move(page, rng)
    assert stored(page).start == WEB["GAMES"][name]
    assert stored(page).plies == 2

    whole = cg.play(stored(page), cg.RandomMove(), cg.RandomMove(), seed=1)
    choose(page, side="both")
    upload(page, cg.to_json(whole.undo(2)))
    for move in whole.moves[-2:]:
        route = stored(page).state.clicks(move)
        click(page, *(route if isinstance(route[0], str) else route[0]))
    assert stored(page) == whole
    assert whole.outcome().reason in page.inner_text("#status")
    assert page.locator("[data-live]").count() == 0


def test_a_multi_jump_after_a_change_of_mind(page):
    upload(page, cg.to_json(cg.Checkers("english", "B:W14,15,23,29,32:B1,9,10")))
    click(page, "9")
    page.click('[data-target="10"]', force=True)  # It is not live while 9 is selected.
    click(idle(page), "19", "26")
    assert page.inner_text("#moves").startswith("1. Black: 10x19x26\n2. White: ")


def test_side_hint_undo_reload_and_download(page):
    choose(page, name="Nim", level="expert", side="second")
    assert stored(page).state.heaps.count(0) == 1  # The expert has opened, and is winning.
    opened = stored(page)
    press(page, "Hint")
    assert page.inner_text("#note").startswith("Hint: ")
    click(page, "1 1")
    played = stored(page)
    assert played.plies == 3

    page.reload()
    assert idle(page).inner_text("#moves").count("\n") == 2
    assert (page.input_value("#name"), page.input_value("#level")) == ("Nim", "expert")
    with page.expect_download() as download:
        press(page, "Download")
    assert cg.from_json(download.value.path().read_bytes()) == played
    press(page, "Undo")
    assert stored(page) == opened
    assert page.is_disabled("#undo")


def test_a_bad_file_is_refused_and_the_game_is_kept(page):
    click(page, "2 2")
    before = stored(page)
    upload(page, cg.to_json(cg.Record(cg.Nim([3]), ["1 2"])).replace("1 2", "1 4"))
    assert "heap 1 has only 3" in page.inner_text("#error")
    assert stored(page) == before


def test_the_keyboard_cursor_stays_on_the_board_and_enter_picks(page):
    choose(page, side="both")
    page.focus("#side")
    for key in ["Tab", "ArrowUp", "ArrowLeft", *["ArrowRight"] * 5, *["ArrowDown"] * 5, "Enter"]:
        page.keyboard.press(key)
    idle(page)
    for key in ["ArrowUp", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    assert [str(move) for move in stored(idle(page)).moves] == ["3 3", "2 2"]
    assert page.get_attribute("[data-cursor]", "data-target") == "2 2"


@pytest.mark.parametrize("name", ["Matches", "International checkers", "Nim plus Kayles"])
def test_a_narrow_screen_needs_no_sideways_scrolling(page, name):
    page.set_viewport_size({"width": 320, "height": 640})
    choose(page, name=name)
    play_any_move(page, random.Random(1))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
