import json
import os
import secrets
import subprocess
import sys
import time

import pytest

from tests.frontend.browser import chromium, new_page, target

pytestmark = [pytest.mark.browser, pytest.mark.notebook]

CELLS = [
    "import combgames as cg\n"
    "start = cg.Checkers('english', 'B:W14,15,23,29,32:B1,4,10')\n"
    "board = cg.NotebookBoard(start, lambda state, rng: state.legal_moves()[0])\n"
    "board",
    "print('played:', *board.record.moves)\nboard.record",
    "cg.NotebookBoard(cg.Subtraction.matches(), cg.OptimalSubtraction())",
    "import time\n"
    "def my_bot(state):\n"
    "    while not asked:\n"
    "        asked.append(state)\n"
    "        time.sleep(600)\n"
    "    return state.legal_moves()[99]\n"
    "asked = []\n"
    "cg.NotebookBoard(cg.ConnectFour(), my_bot)",
    "import os, combgames as cg\ncg.NotebookBoard(cg.Nim([3]), lambda state: os._exit(1))",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def write_notebook(path):
    import nbformat

    kernel = {"name": "python3", "display_name": "Python 3"}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The address of a notebook in a JupyterLab of its own."""
    tmp_path = tmp_path_factory.mktemp("lab")
    write_notebook(tmp_path / "game.ipynb")
    for name, values in SETTINGS.items():
        file = tmp_path / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    token = secrets.token_hex()
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "IPYTHONDIR": "ipython",
    }
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in folders.items()}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            port = wait_for_port(server, tmp_path / "runtime")
            yield f"http://127.0.0.1:{port}/lab/tree/game.ipynb?token={token}"
        finally:
            server.terminate()


def wait_for_port(server, runtime):
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        # The page that opens the server is written after the file that describes it.
        if any(runtime.glob("jpserver-*-open.html")):
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")


def run_cell(page, index):
    cell = page.locator(".jp-Notebook .jp-CodeCell").nth(index)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell


def press_on_toolbar(page, command):
    page.locator(f'.jp-NotebookPanel-toolbar [data-command="notebook:{command}"]').click()


@pytest.fixture(scope="module")
def page(lab):
    """The notebook on a laptop, with its first cell run."""
    from playwright.sync_api import expect

    with chromium() as browser:
        page = new_page(browser, viewport={"width": 1366, "height": 657})
        page.goto(lab)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        expect(run_cell(page, 0).locator(".combgames")).to_be_visible()
        yield page


def test_a_game_in_jupyterlab(page, tmp_path):
    from playwright.sync_api import expect

    board = page.locator(".combgames").first

    board.get_by_role("button", name="Hint").click()
    expect(board.locator(".note")).to_contain_text("Hint: 10 to ")
    for square in ["10", "19", "26"]:
        target(board, square).click()
    expect(board.locator(".note")).to_contain_text("White chose 14 to 9")

    board.get_by_role("slider").fill("0")
    expect(board.locator(".ply")).to_have_text("0 / 2")
    expect(target(board, "10")).to_be_visible()
    board.get_by_role("slider").fill("2")
    expect(board.locator(".ply")).to_have_text("2 / 2")

    output = run_cell(page, 1).locator(".jp-OutputArea")
    expect(output).to_contain_text("played: 10x19x26 14-9")
    expect(output.locator(".jp-RenderedSVG img")).to_be_visible()
    page.screenshot(path=tmp_path / "lab.png")

    board.get_by_role("button", name="Undo").click()
    expect(board.locator(".ply")).to_have_text("0 / 0")

    # The keys reach the board, and not the notebook's own shortcuts.
    target(board, "10").click()
    expect(target(board, "17")).to_be_visible()
    for key in ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(board.locator(".ply")).to_have_text("2 / 2")
    expect(run_cell(page, 1).locator(".jp-OutputArea")).to_contain_text("played: 10x17")


def test_the_result_of_a_tall_game_is_in_the_window(page, tmp_path):
    from playwright.sync_api import expect

    board = run_cell(page, 2).locator(".combgames")
    expect(target(board, "1")).to_be_visible()
    board.evaluate("element => element.scrollIntoView()")
    for ply in range(2, 20, 2):
        expect(board.locator("svg")).to_be_in_viewport(ratio=0.99)
        target(board, "10").click()
        expect(board.locator(".ply")).to_have_text(f"{ply} / {ply}")
    target(board, "1").click()
    expect(board.get_by_text("The computer wins")).to_be_in_viewport(ratio=0.99)
    expect(board.locator(".status")).to_be_in_viewport(ratio=0.99)
    expect(board).not_to_contain_text("Take 1 to 10")
    page.screenshot(path=tmp_path / "matches.png")


def test_a_bot_that_hangs_and_fails_and_then_a_restart(page, tmp_path):
    from playwright.sync_api import expect

    board = run_cell(page, 3).locator(".combgames")
    target(board, "4").click()
    expect(board.locator(".headline")).to_have_text("The computer is thinking…")
    page.wait_for_timeout(2500)  # Long thought is not taken for a dead kernel.
    assert board.locator(".silence").is_hidden()
    page.screenshot(path=tmp_path / "thinking.png")
    press_on_toolbar(page, "interrupt-kernel")
    expect(board.locator(".trouble")).to_have_text("my_bot was interrupted.")

    again = board.get_by_role("button", name="Let the computer move")
    again.click()
    expect(board.locator(".trouble")).to_contain_text("In my_bot, line 6:")
    expect(board.locator(".trouble")).to_contain_text("return state.legal_moves()[99]")
    page.screenshot(path=tmp_path / "failed.png")
    board.get_by_label("Opponent").select_option("Level 1")
    again.click()
    expect(board.locator(".ply")).to_have_text("2 / 2")

    press_on_toolbar(page, "restart-kernel")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(board.get_by_text("run this cell again")).to_be_visible()
    assert board.locator(".game").evaluate("element => element.inert")
    page.screenshot(path=tmp_path / "restarted.png")


def test_a_bot_that_kills_the_kernel_does_not_seem_to_think_for_ever(page):
    from playwright.sync_api import expect

    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    board = run_cell(page, 4).locator(".combgames")
    target(board, "1 1").click()
    expect(board.get_by_text("run this cell again")).to_be_visible()
