"""Headless Chromium and Firefox, and the playground as its tests see it."""

import json
import os
import re
import shutil
import subprocess

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver import (
    ActionChains,
    Chrome,
    ChromeOptions,
    ChromeService,
    Firefox,
    FirefoxOptions,
    FirefoxService,
    Keys,
)
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900"""


class Page:
    def __init__(self, driver, folder):
        self.driver = driver
        self.folder = folder

    def command(self, name, **parameters):
        """Of Chromium's DevTools protocol."""
        return self.driver.execute_cdp_cmd(name, parameters)

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def text(self, selector):
        [only] = self.texts(selector)
        return only

    def value(self, selector):
        return self.find(selector).get_property("value")

    def box(self, selector):
        return self.script("return document.querySelector(arguments[0]).getBoundingClientRect()", selector)

    def is_in_view(self, selector):
        box = self.box(selector)
        return 0 <= box["top"] < box["bottom"] <= self.script("return innerHeight") + 1

    def is_seen(self, selector):
        """Whether the top left of it is in the window, and no box has scrolled that away."""
        source = """const e = document.querySelector(arguments[0]), {x, y} = e.getBoundingClientRect();
            return document.elementsFromPoint(x + 3, y + 3).includes(e)"""
        return self.script(source, selector)

    def overflow(self):
        return self.script(
            "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )

    def wait(self, holds):
        return WebDriverWait(self.driver, 60, 0.02, [StaleElementReferenceException]).until(lambda _: holds())

    def wait_for(self, selector, phrase=""):
        self.wait(lambda: any(phrase in text for text in self.texts(selector)))

    def settle(self):
        """Waits for every reply that the page is waiting for."""
        self.wait(lambda: self.texts("[aria-busy]") and not self.texts("[aria-busy=true]"))

    def open(self, url):
        self.driver.get(url)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, within, label):
        self.find(within).find_element("xpath", f".//button[.='{label}']").click()
        self.settle()

    def put(self, selector, text):
        """Types at once, and characters that the driver cannot type."""
        self.script("arguments[0].value = arguments[1]", self.find(selector), text)
        self.script("arguments[0].dispatchEvent(new Event('input'))", self.find(selector))

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def control(self, *keys):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(*keys).key_up(Keys.CONTROL).perform()

    def shift(self, *keys):
        ActionChains(self.driver).key_down(Keys.SHIFT).send_keys(*keys).key_up(Keys.SHIFT).perform()

    def selected(self, selector):
        source = "const e = arguments[0]; return e.value.slice(e.selectionStart, e.selectionEnd)"
        return self.script(source, self.find(selector))

    def calls(self):
        """The path of each call to the service since the page was loaded."""
        source = "return performance.getEntriesByType('resource').filter(e => e.initiatorType == 'fetch')"
        return self.script(source + ".map(e => new URL(e.name).pathname)")

    def paste(self, selector, text):
        """Through the real clipboard, over all that the box holds."""
        put = """addEventListener('copy', (event) => {
            event.clipboardData.setData('text/plain', arguments[0]);
            event.preventDefault() }, {once: true})"""
        self.script(put, text)
        self.find("#seed").click()
        self.control("c")
        self.find(selector).click()
        self.control("a", "v")

    def clipboard(self):
        take = """addEventListener('paste', (event) => {
            window.pasted = event.clipboardData.getData('text/plain');
            event.preventDefault() }, {once: true})"""
        self.script(take)
        self.find("#seed").click()
        self.control("v")
        return self.script("return window.pasted")

    def upload(self, selector, name, content):
        (self.folder / name).write_bytes(content)
        self.find(f"{selector} ~ [type=file]").send_keys(str(self.folder / name))
        self.wait_for(f"{selector} ~ .origin", name)
        self.settle()

    def download(self, within, pattern, label="Download"):
        self.press(within, label)
        file = self.wait(lambda: [file for file in self.folder.glob(pattern) if file.stat().st_size])[0]
        self.wait(lambda: not list(self.folder.glob("*.part")))
        return file

    def pick(self, problem):
        self.find(f"nav [href='#{problem}']").click()
        self.wait_until_at(problem)

    def wait_until_at(self, problem):
        self.wait_for("nav [aria-current]", problem)
        self.settle()

    def solve(self, text):
        self.put("#input", text)
        self.click("#solve")

    def judge(self, output):
        self.put("#attempt", output)
        self.click("#judge")

    def output(self):
        return self.value("#output")

    def generate(self, size="small", seed=""):
        self.put("#size", size)
        self.put("#seed", str(seed))
        self.click("#generate")

    def run_curl(self, **variables):
        """Runs the command that the page shows, in the folder of its downloads."""
        shell = {
            "shell": True,
            "cwd": self.folder,
            "env": os.environ | variables,
            "stderr": subprocess.DEVNULL,
        }
        return json.loads(subprocess.check_output(self.text("#curl"), **shell))

    def resize(self, width, height=900):
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(
            context=context, viewport={"width": width, "height": height}
        )

    def touch(self, *points):
        """Puts a finger on the first point, and lifts it at the last."""
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self.command("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])


def chromium(downloads):
    options = ChromeOptions()
    options.binary_location, options.enable_bidi = program("chromium"), True
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    options.set_capability("unhandledPromptBehavior", "accept")
    driver = Chrome(options, ChromeService(program("chromedriver")))
    driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
    )
    return driver


def firefox(downloads):
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr"), True
    options.add_argument("--headless")
    options.set_capability("unhandledPromptBehavior", "accept")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return Firefox(options, FirefoxService(program("geckodriver")))


def program(name):
    """Given no path, Selenium would download one."""
    return shutil.which(name) or pytest.fail(f"{name} is not installed")


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=[chromium, firefox], ids=["chromium", "firefox"])
def driver(request, downloads):
    with request.param(downloads) as running:
        running.errors = []
        running.script.add_javascript_error_handler(lambda error: running.errors.append(error.text))
        yield running


@pytest.fixture
def page(driver, server, downloads):
    page = Page(driver, downloads)
    page.resize(1280)
    page.open(server.url)
    yield page
    page.script("sessionStorage.clear()")
    # A script error or a breach of the policy fails any test. Refused requests are tested apart.
    log = driver.get_log("browser") if isinstance(driver, Chrome) else []
    errors, driver.errors = driver.errors + [line["message"] for line in log if line["level"] == "SEVERE"], []
    driver.get("about:blank")
    for file in downloads.iterdir():
        file.unlink()
    errors = [
        line for line in errors if not re.search("status of (401|413|422)|ERR_CONNECTION_REFUSED", line)
    ]
    assert not errors, errors
