"""Headless Chromium and Firefox, and the playground as its tests see it."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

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
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from harness import Server

T = TypeVar("T")

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900"""
PATIENCE_SECONDS = 60
POLL_SECONDS = 0.02
# Requests that fail on purpose, which their tests check, and a driver that leaves in the middle of a save.
REFUSAL = re.compile(
    "status of (401|413|422)|ERR_CONNECTION_REFUSED|Blocked attempt to show a 'beforeunload'"
)


class Page:
    def __init__(self, driver: WebDriver, folder: Path) -> None:
        self.driver = driver
        self.folder = folder

    def command(self, name: str, **parameters: Any) -> Any:
        """Of Chromium's DevTools protocol."""
        return self.driver.execute_cdp_cmd(name, parameters)

    def script(self, source: str, *arguments: Any) -> Any:
        return self.driver.execute_script(source, *arguments)

    @contextmanager
    def preloading(self, function: str) -> Iterator[None]:
        """Runs a function before the scripts of each page that loads meanwhile."""
        pinned = self.driver.script.pin(function)
        try:
            yield
        finally:
            self.driver.script.unpin(pinned)

    @contextmanager
    def other_tab(self, opener: str = "window.open(location.href, '', 'noopener')") -> Iterator[None]:
        first = self.driver.current_window_handle
        known = set(self.driver.window_handles)
        self.script(opener)
        [other] = self.wait(lambda: set(self.driver.window_handles) - known)
        self.driver.switch_to.window(other)
        try:
            self.settle()
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(first)

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element("css selector", selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        source = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return list(self.script(source, selector))

    def text(self, selector: str) -> str:
        [only] = self.texts(selector)
        return only

    def value(self, selector: str) -> str:
        return str(self.find(selector).get_property("value"))

    def box(self, selector: str) -> dict[str, float]:
        source = "return document.querySelector(arguments[0]).getBoundingClientRect()"
        return dict(self.script(source, selector))

    def is_in_view(self, selector: str) -> bool:
        box = self.box(selector)
        return 0 <= box["top"] < box["bottom"] <= int(self.script("return innerHeight")) + 1

    def is_seen(self, selector: str) -> bool:
        """Whether the top left of it is in the window, and no box has scrolled that away."""
        source = """const element = document.querySelector(arguments[0]);
            const {x, y} = element.getBoundingClientRect();
            return document.elementsFromPoint(x + 3, y + 3).includes(element)"""
        return bool(self.script(source, selector))

    def overflow(self) -> int:
        source = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        return int(self.script(source))

    def wait(self, holds: Callable[[], T]) -> T:
        waiter = WebDriverWait(self.driver, PATIENCE_SECONDS, POLL_SECONDS, [StaleElementReferenceException])
        return waiter.until(lambda _: holds())

    def wait_for(self, selector: str, phrase: str = "") -> None:
        self.wait(lambda: any(phrase in text for text in self.texts(selector)))

    def settle(self) -> None:
        """Waits for every reply that the page is waiting for."""
        source = "return document.querySelector('main') && !document.querySelector('[aria-busy=true]')"
        self.wait(lambda: self.script(source))

    def has_unsaved_work(self) -> bool:
        """Whether the browser would ask before it leaves."""
        return bool(self.script("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"))

    def wait_until_saved(self) -> None:
        self.wait(lambda: not self.has_unsaved_work())

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.settle()

    def reload(self) -> None:
        """As one who stays for as long as the browser asks."""
        self.wait_until_saved()
        self.driver.refresh()
        self.settle()

    def click(self, selector: str) -> None:
        self.find(selector).click()
        self.settle()

    def button(self, within: str, label: str) -> WebElement:
        return self.find(within).find_element("xpath", f".//button[.='{label}']")

    def press(self, within: str, label: str) -> None:
        self.button(within, label).click()
        self.settle()

    def put(self, selector: str, text: str) -> None:
        """Types at once, and characters that the driver cannot type."""
        source = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.script(source, self.find(selector), text)

    def place_cursor(self, selector: str, offset: int) -> None:
        source = "arguments[0].focus(); arguments[0].setSelectionRange(arguments[1], arguments[1])"
        self.script(source, self.find(selector), offset)

    def keys(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def control(self, *keys: str) -> None:
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(*keys).key_up(Keys.CONTROL).perform()

    def shift(self, *keys: str) -> None:
        ActionChains(self.driver).key_down(Keys.SHIFT).send_keys(*keys).key_up(Keys.SHIFT).perform()

    def selected(self, selector: str) -> str:
        source = "const e = arguments[0]; return e.value.slice(e.selectionStart, e.selectionEnd)"
        return str(self.script(source, self.find(selector)))

    def calls(self) -> list[str]:
        """The path of each call to the service since the page was loaded."""
        source = """return performance.getEntriesByType('resource')
            .filter(entry => entry.initiatorType == 'fetch')
            .map(entry => new URL(entry.name).pathname)"""
        return list(self.script(source))

    def hang_next_call(self) -> None:
        source = """const real = fetch;
            window.fetch = (_, {signal}) => new Promise((_, reject) => {
                window.fetch = real;
                signal.onabort = reject;
            })"""
        self.script(source)

    def copy(self, text: str) -> None:
        """To the real clipboard."""
        source = """addEventListener('copy', (event) => {
            event.clipboardData.setData('text/plain', arguments[0]);
            event.preventDefault() }, {once: true})"""
        self.script(source, text)
        self.find("#seed").click()
        self.control("c")

    def paste(self, selector: str, text: str) -> None:
        """Over all that the box holds."""
        self.copy(text)
        self.find(selector).click()
        self.control("a", "v")

    def clipboard(self) -> str:
        source = """addEventListener('paste', (event) => {
            window.pasted = event.clipboardData.getData('text/plain');
            event.preventDefault() }, {once: true})"""
        self.script(source)
        self.find("#seed").click()
        self.control("v")
        return str(self.script("return window.pasted"))

    def upload(self, selector: str, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)
        self.find(f"{selector} ~ [type=file]").send_keys(str(self.folder / name))
        self.wait_for(f"{selector} ~ .origin", name)
        self.settle()

    def download(self, within: str, pattern: str, label: str = "Download") -> Path:
        self.press(within, label)
        files = self.wait(lambda: [file for file in self.folder.glob(pattern) if file.stat().st_size])
        self.wait(lambda: not list(self.folder.glob("*.part")))
        return files[0]

    def restored(self) -> str:
        """The download of the restored text."""
        file = self.download("#restored", "restored-*.txt")
        text = file.read_bytes().decode()
        file.unlink()
        return text

    def pick(self, problem: str) -> None:
        self.find(f"nav [href='#{problem}']").click()
        self.wait_until_at(problem)

    def wait_until_at(self, problem: str) -> None:
        self.wait_for("nav [aria-current]", problem)
        self.settle()

    def solve(self, text: str) -> None:
        self.put("#input", text)
        self.click("#solve")

    def judge(self, output: str) -> None:
        self.put("#attempt", output)
        self.click("#judge")

    def output(self) -> str:
        return self.value("#output")

    def generate(self, size: str = "small", seed: int | str = "") -> None:
        self.put("#size", size)
        self.put("#seed", str(seed))
        self.click("#generate")

    def correct(self, index: int, text: str) -> None:
        """Types over the letter of one of the page's blanks."""
        self.script("arguments[0].focus()", self.find_all(".prose .shade")[index])
        self.keys(text)

    def corrections(self) -> list[str]:
        return self.texts(".prose .corrected")

    def run_curl(self, **variables: str) -> Any:
        """Runs the command that the page shows, in the folder of its downloads."""
        printed = subprocess.check_output(
            self.text("#curl"),
            shell=True,
            cwd=self.folder,
            env=os.environ | variables,
            stderr=subprocess.DEVNULL,
        )
        return json.loads(printed)

    def resize(self, width: int, height: int = 900) -> None:
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport=viewport
        )

    def touch(self, *points: tuple[float, float]) -> None:
        """Puts a finger on the first point, and lifts it at the last."""
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self.command("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def console_errors(self) -> list[str]:
        """Since it was last asked. Only Chromium tells."""
        if not isinstance(self.driver, Chrome):
            return []
        return [line["message"] for line in self.driver.get_log("browser") if line["level"] == "SEVERE"]


def chromium(downloads: Path) -> WebDriver:
    options = ChromeOptions()
    options.binary_location = program("chromium")
    options.enable_bidi = True
    for flag in FLAGS.split():
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    options.set_capability("unhandledPromptBehavior", "accept")
    driver = Chrome(options, ChromeService(program("chromedriver")))
    driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)}
    )
    return driver


def firefox(downloads: Path) -> WebDriver:
    options = FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.enable_bidi = True
    options.add_argument("--headless")
    options.set_capability("unhandledPromptBehavior", "accept")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return Firefox(options, FirefoxService(program("geckodriver")))


def program(name: str) -> str:
    """Given no path, Selenium would download one."""
    return shutil.which(name) or pytest.fail(f"{name} is not installed")


@pytest.fixture(scope="session")
def downloads(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=[chromium, firefox], ids=["chromium", "firefox"])
def driver(request: pytest.FixtureRequest, downloads: Path) -> Iterator[WebDriver]:
    with request.param(downloads) as running:
        yield running


@pytest.fixture
def page(driver: WebDriver, server: Server, downloads: Path) -> Iterator[Page]:
    """A script error or a breach of the page's policy fails any test."""
    errors: list[str] = []
    handler = driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
    page = Page(driver, downloads)
    page.resize(1280)
    page.open(server.url)
    yield page

    errors.extend(page.console_errors())
    driver.script.remove_javascript_error_handler(handler)
    # The next test is a new tab to the page.
    page.script("sessionStorage.clear()")
    driver.get("about:blank")
    for file in downloads.iterdir():
        file.unlink()
    unexpected = [error for error in errors if not REFUSAL.search(error)]
    assert not unexpected, unexpected
