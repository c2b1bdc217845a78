"""The playground and the API reference in headless Chromium."""

import json
import os
import shutil
import subprocess

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from harness import service

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1280,900"""


class Page:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(found => found.textContent)"
        return self.driver.execute_script(script, selector)

    def wait(self, holds):
        WebDriverWait(self.driver, 20, 0.02, [StaleElementReferenceException]).until(lambda _: holds())

    def wait_for(self, selector, phrase=""):
        self.wait(lambda: any(phrase in text for text in self.texts(selector)))

    def put(self, selector, text):
        self.driver.execute_script("arguments[0].value = arguments[1]", self.find(selector), text)

    def pick(self, problem):
        self.find(f"[value={problem}] + span").click()
        self.wait_for("#curl", f"/{problem}")

    def solve(self, text):
        self.put("#input", text)
        self.find("#solve").click()

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def emulate(self, width, scheme, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


def chromium():
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return Chrome(options, ChromeService(shutil.which("chromedriver")))


@pytest.fixture(scope="module")
def driver():
    with chromium() as running:
        yield running


@pytest.fixture
def page(driver, server):
    page = Page(driver)
    page.emulate(1280, "light")
    driver.get(server.url)
    page.wait_for("#view del")
    yield page
    # A script error or a breach of the policy fails any test. Refused requests are tested apart.
    log = [entry["message"] for entry in driver.get_log("browser") if entry["level"] == "SEVERE"]
    assert [line for line in log if "status of 422" not in line and "status of 401" not in line] == []


def test_wipe_strikes_out_the_fallen_words_and_its_curl_command_works(page):
    assert page.texts("#view del") == ["is", "in", "this", "world", "are", "in", "side", "world"]
    assert "solve" in page.find("#timing").text
    page.pick("fill")
    page.solve("@it's the cap#tal $HOME")
    page.wait_for("#curl", "@it")
    reply = subprocess.check_output(page.texts("#curl")[0], shell=True)
    assert json.loads(reply)["answers"][0]["text"] == "@it's the capital $HOME"


def test_hangul_is_boxed_and_drawn_by_pointer_and_by_keyboard(page):
    page.pick("hangul")
    assert page.texts(".label") == list("gangnan")
    page.solve("5 7\n" + ".......\n.#.....\n" + ".......\n" * 3 + "0 0\n")
    page.wait(lambda: page.texts(".label") == ["i"])
    cell = page.find(".bitmap").size["width"] / 7
    stroke = ActionChains(page.driver).move_to_element_with_offset(page.find(".bitmap"), 0, -cell)
    stroke.click_and_hold().move_by_offset(0, 2 * cell).release().perform()
    page.wait(lambda: page.texts(".label") == ["i", "i"])
    page.keys(Keys.RIGHT, Keys.SPACE)
    page.wait_for(".sound", "in")
    assert "...##.." in page.find("#input").get_property("value")


def test_fill_shades_its_letters_and_keeps_markup_as_text(page):
    page.pick("fill")
    markup = "😀 <img src=x onerror=alert(1)> <b>The cap#tal</b> has a #at."
    page.solve(markup)
    page.wait_for(".prose", "😀 <img src=x onerror=alert(1)> <b>The capital</b>")
    assert page.texts("#view img, .prose b") == []
    sure, unsure = page.driver.find_elements("css selector", ".prose .shade")
    assert sure.value_of_css_property("background-color") != unsure.value_of_css_property("background-color")
    assert len(page.texts(".letters b")) == 4
    unsure.send_keys(Keys.LEFT)
    assert page.texts(".letters b")[0] == "i"


def test_an_error_points_at_its_place(page):
    page.solve("1\nfine\nab <b>\n#\n")
    page.wait_for("#notes", "line 3, column 4")
    assert page.texts("#notes mark") == ["<"] and page.texts("#notes b") == []
    page.find("#notes button").click()
    assert [page.find("#input").get_property(end) for end in ("selectionStart", "selectionEnd")] == [10, 11]


def test_an_output_is_judged_with_its_first_difference_marked(page):
    right = page.texts("#output")[0]
    page.put("#attempt", right.replace("you", "y<i>u"))
    page.find("#judge").click()
    page.wait_for("#verdict", "case 2, line 5, column 2")
    assert page.texts("#verdict mark") == ["o", "<"]
    page.put("#attempt", right)
    page.find("#attempt").send_keys(Keys.CONTROL, Keys.ENTER)
    page.wait_for("#verdict strong", "accepted")


def test_generated_tests_and_files_load(page, tmp_path):
    page.find("#generate").click()
    page.wait_for("#view h3", "Case 3")
    (tmp_path / "puzzle.txt").write_bytes("1\r\nfrom disk\r\n*\r\n#\r\n".encode("utf-16"))
    page.find("#file").send_keys(str(tmp_path / "puzzle.txt"))
    page.wait(lambda: page.texts("#view del") == ["disk"])
    page.pick("fill")
    page.find("#generate").click()
    page.wait(lambda: page.find("#expected").get_property("value"))
    page.put("#attempt", page.find("#expected").get_property("value"))
    page.find("#judge").click()
    page.wait_for("#verdict strong", "accepted")


def test_the_keyboard_alone_picks_a_problem_and_gives_the_token(page):
    with service("--token", "s3cret") as guarded:
        page.driver.get(guarded.url)
        page.wait_for("#notes", "unauthorized")
        page.keys(Keys.TAB, Keys.RIGHT)
        page.wait_for("#curl", "/hangul")
        page.keys(Keys.TAB, "s3cret", Keys.ENTER)
        page.wait_for(".sound", "gangnan")
        assert "$TOKEN" in page.texts("#curl")[0] and "s3cret" not in page.texts("#curl")[0]


def test_it_fits_a_phone_in_light_and_dark(page):
    backgrounds = set()
    for scheme in ["light", "dark"]:
        page.emulate(360, scheme)
        backgrounds.add(page.find("body").value_of_css_property("background-color"))
        for problem in ["hangul", "fill", "wipe"]:
            page.pick(problem)
            assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 360
    assert len(backgrounds) == 2


def test_the_policy_stops_inline_scripts(page):
    add = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
    assert page.driver.execute_script(f"{add}; return window.ran") is None
    assert "Content Security Policy" in page.driver.get_log("browser")[-1]["message"]


def test_the_reference_lists_every_route_and_calls_one(page):
    page.find("header a").click()
    page.wait(lambda: len(page.texts(".opblock")) == 15)
    page.find("#operations-wipe-solve_wipe .opblock-summary-control").click()
    for button in [".try-out__btn", ".execute"]:
        page.wait_for(button)
        page.find(button).click()
    page.wait_for(".live-responses-table", '"wiped"')
