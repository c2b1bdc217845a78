"""What each problem's view draws in the playground."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import Page


def image(width: int) -> str:
    """Five rows, with one dot, which is an `i`."""
    rows = ["." * width, ".#".ljust(width, "."), *["." * width] * 3]
    return "\n".join([f"5 {width}", *rows, "0 0\n"])


def test_wipe_strikes_out_the_fallen_words(page: Page) -> None:
    assert page.texts("#view del") == ["is", "in", "this", "world", "are", "in", "side", "world"]
    assert page.text("#timing").endswith((" µs", " ms"))


def test_every_case_can_be_reached(page: Page) -> None:
    page.solve("5\n" + "".join(f"{word}\n\n*\n#\n" for word in "abcde"))
    assert page.texts("#view del") == list("abcd")
    page.press("#view", "Next")
    assert page.texts("#view del") == ["e"]


def test_hangul_is_boxed_drawn_on_and_cleared(page: Page) -> None:
    page.pick("hangul")
    assert page.texts(".label") == list("gangnan")
    assert page.texts(".alphabet li") == ["g", "n", "a", "eo", "o", "u", "i"]
    page.solve(image(7))
    cell = page.box(".bitmap")["width"] / 7
    stroke = ActionChains(page.driver, duration=0).move_to_element_with_offset(page.find(".bitmap"), 0, -cell)
    stroke.click_and_hold().move_by_offset(0, 2 * cell).release().perform()
    page.wait(lambda: page.texts(".label") == ["i", "i"])
    page.keys(Keys.RIGHT, Keys.SPACE)
    page.wait_for(".sound", "in")
    assert "...##.." in page.value("#input")
    page.press("#view", "Clear")
    assert page.value("#input") == image(7).replace("#", ".")
    page.click("#undo")
    assert page.text(".sound") == "in"

    # A stroke on the old picture would overwrite what has been typed since.
    page.put("#input", "typed")
    ActionChains(page.driver, duration=0).click(page.find(".bitmap")).perform()
    assert page.value("#input") == "typed"


def test_a_fault_in_an_image_is_marked_on_it(page: Page) -> None:
    page.pick("hangul")
    good = image(7).removesuffix("0 0\n")
    for row, cells in [(".##....", "M1 1 M2 1"), (".#..x..", "M4 1"), (".#...", "M5 1 M6 1")]:
        page.solve(good * 4 + image(7).replace(".#.....", row))
        marked = re.findall(r"M\d+ \d+", page.find(".flaw").get_attribute("d") or "")
        assert " ".join(marked) == cells
        assert page.text(".image h3") == "Image 5"
        assert page.is_seen(".flaw")

    page.press("#puzzle", "Clear")
    page.press("#samples", "Blank image")
    page.click(".bitmap")
    assert page.text(".sound") == "i"
    assert page.value("#input").count("#") == 1


@pytest.mark.parametrize(("width", "starts_with_a_note"), [(1280, False), (1280, True), (360, False)])
def test_the_hangul_picture_stays_still_while_notes_come_and_go(
    page: Page, width: int, starts_with_a_note: bool
) -> None:
    page.resize(width, 700)
    page.pick("hangul")
    text = image(200).replace("#", ".") if starts_with_a_note else image(200)
    page.upload("#input", "wide.txt", text.encode())
    page.judge("i")
    page.script(
        "arguments[0].scrollIntoView({block: 'center'}); arguments[0].scrollLeft = 300", page.find(".sheet")
    )
    before = page.box(".bitmap")
    sheet = page.box(".sheet")
    # Two pixels side by side are no letter.
    for column, notes in [(50, 0), (51, 1), (51, 0)]:
        pointer = ActionChains(page.driver, duration=0)
        pointer.w3c_actions.pointer_action.move_to_location(
            int(before["x"]) + 8 * column + 4, int(sheet["y"]) + 20
        ).click()
        old = page.value("#input")
        pointer.perform()
        page.settle()
        assert page.value("#input") != old
        assert len(page.texts("#notes .note")) == notes
        assert page.box(".bitmap") == before


@pytest.mark.chromium
def test_a_swipe_scrolls_and_draws_only_when_asked_to(page: Page, request: pytest.FixtureRequest) -> None:
    def swipe() -> None:
        box = page.box(".bitmap")
        page.touch(
            *[(box["x"] + box["width"] / 2, box["y"] + box["height"] * y / 10) for y in (7, 6, 5, 4, 3)]
        )

    page.resize(360, 640)
    page.command("Emulation.setTouchEmulationEnabled", enabled=True)
    request.addfinalizer(lambda: page.command("Emulation.setTouchEmulationEnabled", enabled=False))
    page.pick("hangul")
    page.solve(image(7))
    top = page.script("return scrollY")
    swipe()
    page.wait(lambda: page.script("return scrollY") > top)
    assert page.value("#input") == image(7)

    page.reload()
    page.click("#solve")
    box = page.box(".bitmap")
    page.touch((box["x"] + box["width"] * 5.5 / 7, box["y"] + box["height"] / 2))
    page.wait_for(".sound", "ii")
    page.click(".finger input")
    swipe()
    page.wait_for(".sound", "iii")
    assert page.value("#input").count("#") == 5


def test_an_engine_is_offered_only_if_the_server_lists_it(page: Page) -> None:
    page.pick("fill")
    assert page.find("#blank").is_displayed()
    assert not page.find("#engine").is_displayed()
    # The real engine needs a download, so here the list alone has it.
    listing = """() => { const real = fetch; window.fetch = async (path, options) => {
        const reply = await real(path, options);
        if (path !== 'problems') return reply;
        return new Response((await reply.text()).replace('"embedded"', '$&, "neural"')) } }"""
    with page.preloading(listing):
        page.reload()
        page.click("#engine :last-child")
        page.reload()
    assert page.value("#engine") == "neural"
    assert "fill?engine=neural" in page.text("#curl")
    assert page.texts("[data-code=engine_unavailable]")
    page.reload()
    assert page.texts(".prose")
    assert "?engine" not in page.text("#curl")


def test_a_stroke_outwards_from_a_stem_draws_and_the_eraser_erases(page: Page) -> None:
    def drag(*points: tuple[int, int]) -> None:
        """From the middle of the image, in its pixels."""
        bitmap = page.find(".bitmap")
        pixel = page.box(".bitmap")["width"] / 30
        stroke = ActionChains(page.driver, duration=0)
        for index, (x, y) in enumerate(points):
            stroke.move_to_element_with_offset(bitmap, (x + 0.5) * pixel, (y + 0.5) * pixel)
            if index == 0:
                stroke.click_and_hold()
        stroke.release().perform()
        page.settle()

    page.pick("hangul")
    page.press("#samples", "Blank image")
    assert page.texts("#notes .error") == []
    assert "Draw one" in page.text("#notes .tip")
    drag((0, -3), (0, 3))
    drag((0, 0), (3, 0))
    assert page.text(".sound") == "a"
    page.click(".eraser input")
    drag((3, 0), (1, 0))
    assert page.text(".sound") == "i"
