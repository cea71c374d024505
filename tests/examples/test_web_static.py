"""The same app built as static files, with Python in the browser."""

import random
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from werkzeug.serving import make_server

import combgames as cg
from tests.examples.firefox import firefox, play_and_review
from tests.examples.web_page import (
    FOLDER,
    GAMES,
    WEB,
    choose,
    click,
    idle,
    play_any_move,
    press,
    serving,
    shown,
    start,
    upload,
)
from tests.frontend.browser import chromium, new_page

LITTLE_PATIENCE = "const wait = setTimeout; setTimeout = (f, ms) => wait(f, Math.min(ms, 700))"


class PlainHost(SimpleHTTPRequestHandler):
    """A host that has never heard of WebAssembly or of modules."""

    def guess_type(self, path):
        is_new = path.endswith((".wasm", ".mjs"))
        return "application/octet-stream" if is_new else super().guess_type(path)

    def log_message(self, *arguments):
        pass


def build(folder):
    command = [sys.executable, FOLDER / "build.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "some games"
    built = build(folder)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="module")
def address(folder):
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=folder.parent))
    with serving(host) as address:
        yield f"{address}some%20games/"


@pytest.fixture(scope="module")
def page(address):
    with chromium() as browser:
        page, asked, errors = new_page(browser), [], []
        page.context.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
    assert f"{address}python.zip" in asked
    assert all(url.startswith(address) and "/api/" not in url for url in asked)


@pytest.fixture
def gallery(page, address):
    if page.url != address:
        page.goto(address)
    page.evaluate("level.value = 1; localStorage.clear(); home.click()")
    return idle(page)


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "is in use" in build(tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.browser
def test_a_download_that_stalls_or_fails_can_be_tried_again(page, address):
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route), times=2)
    page.add_init_script(LITTLE_PATIENCE)
    page.goto(address)
    page.click('[data-name="Nim"]')
    page.wait_for_function("/^Loading Python… [.0-9]+ MB$/.test(loading.textContent)")
    while not held:
        page.wait_for_timeout(50)
    page.wait_for_selector("#stalled")
    page.click("#reload")
    while len(held) < 2:
        page.wait_for_timeout(50)
    held[1].fulfill(status=404, body="Not found")
    assert "Python did not load" in idle(page).inner_text("#error")
    press(page, "Try again")
    assert page.inner_text("#headline") == "Your move"
    assert page.is_hidden("#loading")
    assert page.is_hidden("#stalled")


@pytest.mark.browser
def test_opened_as_a_file_it_says_what_to_do(page, folder):
    other = new_page(page.context.browser)
    other.goto((folder / "index.html").as_uri())
    assert "cannot run from a file" in other.inner_text("#unstarted")
    assert other.is_visible("#unstarted")
    other.context.close()


@pytest.mark.browser
def test_two_builds_on_one_host_keep_their_games_apart(gallery, address, folder):
    (folder / "nested").symlink_to(folder)
    click(start(gallery, "Nim"), "1 1")
    other = gallery.context.new_page()
    other.route("**/worker.js", lambda route: route.abort())  # The list needs no Python.
    counts = []
    for path in "", "nested/":
        other.goto(address + path)
        counts.append(idle(other).locator("#kept li").count())
    other.close()
    assert counts == [1, 0]


@pytest.mark.browser
def test_every_game_is_answered_in_the_worker(gallery):
    views = gallery.evaluate(
        """async (names) => {
            const { send } = await import("backend");
            const views = [];
            for (const name of names) {
                const { game, side } = await send("new", { name, side: "second" });
                views.push(await send("reply", { game, side, level: "easy" }));
            }
            return views;
        }""",
        list(GAMES),
    )
    records = [cg.from_json(view["game"]) for view in views]
    assert [(r.start, r.plies) for r in records] == [(game.start, 1) for game in GAMES.values()]


@pytest.mark.browser
def test_the_page_stays_alive_while_the_expert_thinks(gallery):
    choose(start(gallery, "International checkers"), level="expert")
    click(gallery, "32")
    gallery.evaluate("""() => {
        window.frames_drawn = 0;
        const tick = () => {
            frames_drawn += headline.textContent.includes("thinking");
            requestAnimationFrame(tick);
        };
        tick();
    }""")
    click(gallery, "28")
    assert shown(gallery).plies == 2
    assert gallery.evaluate("frames_drawn") > 1
    assert len(gallery.workers) == 1
    play_any_move(gallery, random.Random(1))


@pytest.mark.browser
def test_files_hints_and_the_review_need_no_server(gallery):
    upload(gallery, b"hello")
    assert "not PDN, PGN, SGF or a saved game" in gallery.inner_text("#error")
    press(gallery, "Cancel")
    upload(gallery, '[White "Иван Петров"] {Хорошее начало партии} 1. c3-d4'.encode("cp1251"))
    assert "Иван Петров (White) chose c3 to d4" in gallery.inner_text("#news")
    upload(gallery, cg.Nim([1, 2]), side="first", level="expert")
    press(gallery, "Hint")
    assert gallery.inner_text("#news") == "Hint: 1 match from heap 2."
    click(gallery, "1 1")
    press(gallery, "Review the game")
    assert gallery.inner_text("#headline") == "Move 1: a blunder"


@pytest.mark.browser
def test_both_builds_work_in_firefox(address):
    server = make_server("127.0.0.1", 0, WEB["app"], threaded=True)
    with firefox() as driver, serving(server) as flask:
        for each in flask, address:
            driver.get(each)
            play_and_review(driver)
