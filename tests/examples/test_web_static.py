"""The same app built as static files, with Python in the browser."""

import random
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import combgames as cg
from tests.examples.web_page import (
    FOLDER,
    GAMES,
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
def address(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    built = build(root / "some games")
    assert built.returncode == 0, built.stderr
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=root))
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
    page.evaluate("level.value = 'easy'; localStorage.clear(); home.click()")
    return idle(page)


def test_a_folder_that_is_in_use_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "is in use" in build(tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.browser
def test_loading_has_a_sign_and_a_failure_can_be_tried_again(page, address):
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route), times=1)
    page.goto(address)
    page.click('[data-name="Nim"]')
    assert page.inner_text("#loading") == "Loading Python…"
    while not held:
        page.wait_for_timeout(50)
    held[0].fulfill(status=404, body="Not found")
    assert "Python did not load" in idle(page).inner_text("#error")
    press(page, "Try again")
    assert page.inner_text("#headline") == "Your move"
    assert page.is_hidden("#loading")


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
    assert "not a saved game" in gallery.inner_text("#error")
    upload(gallery, cg.Nim([1, 2]), side="first", level="expert")
    press(gallery, "Hint")
    assert gallery.inner_text("#news") == "Hint: 1 match from heap 2."
    click(gallery, "1 1")
    press(gallery, "Review the game")
    assert gallery.inner_text("#headline") == "Move 1: a blunder"
