"""A short visit to the web app in Firefox, which Playwright cannot drive unless it is patched."""

import shutil

from tests.frontend.browser import TIMEOUT_MS


def firefox():
    from selenium import webdriver

    # Given no driver, Selenium would download one.
    program, driver = shutil.which("firefox"), shutil.which("geckodriver")
    assert program, "this test needs firefox on PATH"
    assert driver, "this test needs geckodriver on PATH"
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # So it reaches only the tests' servers.
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def play_and_review(driver):
    from selenium.webdriver import ActionChains
    from selenium.webdriver.support.wait import WebDriverWait

    def find(selector):
        return driver.find_element("css selector", selector)

    def idle():
        WebDriverWait(driver, TIMEOUT_MS / 1000, 0.1).until(lambda _: find("[aria-busy=false]"))

    def click(*selectors):
        for selector in selectors:
            idle()
            # With the mouse, since an element's own `click` refuses a shape that has no paint.
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(selector))
            ActionChains(driver, duration=0).click(find(selector)).perform()
        idle()

    click('[data-name="Tic-tac-toe"]', '#board [data-target="2 2"]')
    assert find("#news").text.startswith("The computer chose row")
    click("#home")
    assert "Your move · 2 moves" in find("#kept").text

    click("#open")
    find("#text").send_keys("(;GM[11]SZ[2]PB[Ann];B[a1]C[Oops];W[a2];B[b2];W[b1])")
    click("#read")
    assert find("#news").text == "The game turned here. Ann (Black) chose a1."
    assert find("#notes").text == "a1 Oops"
    click('#chart [data-target="3"]')
    assert find("#headline").text.startswith("Move 3:")
