"""Chromium, for the tests marked `browser`."""

import os
import shutil
from contextlib import contextmanager

TIMEOUT_MS = 120_000
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium")
    assert program, "the browser tests need chromium on PATH"
    expect.set_options(timeout=TIMEOUT_MS)
    is_root = os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=FLAGS + ["--no-sandbox"] * is_root, timeout=TIMEOUT_MS
        )
        yield browser
        browser.close()


def new_page(browser, **options):
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(TIMEOUT_MS)
    return page


def target(within, id):
    return within.locator(f'[data-target="{id}"][data-live]')
