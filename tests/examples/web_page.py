"""Using the web app in Chromium, as a player does."""

import json
import runpy
import threading
from contextlib import contextmanager
from pathlib import Path

import combgames as cg
from tests.frontend.browser import target

FOLDER = Path(__file__).parents[2] / "examples/web"
WEB = runpy.run_path(FOLDER / "app.py")
GAMES = WEB["GAMES"]


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_address[1]}/"
    server.shutdown()


def idle(page):
    page.wait_for_selector('main[aria-busy="false"]')
    return page


def start(page, name):
    page.click(f'.card[data-name="{name}"]')
    return idle(page)


def choose(page, **options):
    for name, value in options.items():
        page.select_option(f"#{name}", str(cg.level(value).number) if name == "level" else value)
        idle(page)


def press(page, *buttons):
    for button in buttons:
        within = page.locator("dialog") if page.is_visible("dialog") else page
        within.get_by_role("button", name=button).first.click()
        idle(page)


def click(page, *targets):
    for id in targets:
        target(page, id).click()
        idle(page)


def upload(page, content, **extra):
    """Upload bytes, or a game with the extra that Download writes."""
    if not isinstance(content, bytes):
        saved = cg.to_dict(content) | ({"extra": extra} if extra else {})
        content = json.dumps(saved).encode()
    press(page, "Open")
    page.set_input_files("#file", {"name": "game", "mimeType": "text/plain", "buffer": content})
    idle(page)


def paste(page, text, kind="Work it out"):
    press(page, "Open")
    page.fill("#text", text)
    page.select_option("#kind", kind)
    press(page, "Open the game")


def shown(page):
    """The game on the board."""
    return cg.from_json(page.evaluate("history.state.view.game"))


def play_any_move(page, rng):
    before = shown(page)
    entry = cg.MoveEntry(before.state)
    while entry.move is None:
        entry = entry.click(rng.choice(entry.targets()))
    click(page, *entry.selected)
    assert shown(page).moves[before.plies] == entry.move
