"""What each problem's view draws in the playground."""

import pytest
from selenium.webdriver import ActionChains, Keys


def image(width):
    """Five rows, with one dot, which is an `i`."""
    rows = ["." * width, ".#".ljust(width, "."), *["." * width] * 3]
    return "\n".join([f"5 {width}", *rows, "0 0\n"])


def test_wipe_strikes_out_the_fallen_words(page):
    assert page.texts("#view del") == ["is", "in", "this", "world", "are", "in", "side", "world"]
    assert page.text("#timing").endswith((" µs", " ms"))


def test_every_case_can_be_reached(page):
    page.solve("5\n" + "".join(f"{word}\n\n*\n#\n" for word in "abcde"))
    assert page.texts("#view del") == list("abcd")
    page.press("#view", "Next")
    assert page.texts("#view del") == ["e"]
    page.pick("fill")
    page.solve("The cap#tal. " * 199 + "The r#ver.")
    page.press("#view", "Next")
    assert page.text(".prose").endswith("The river.") and page.texts(".prose .shade")[-1] == "i"


def test_hangul_is_boxed_drawn_on_and_cleared(page):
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


@pytest.mark.parametrize(("width", "starts_with_a_note"), [(1280, False), (1280, True), (360, False)])
def test_the_hangul_picture_stays_still_while_notes_come_and_go(page, width, starts_with_a_note):
    page.resize(width, 700)
    page.pick("hangul")
    text = image(200).replace("#", ".") if starts_with_a_note else image(200)
    page.upload("#input", "wide.txt", text.encode())
    page.judge("i")
    page.script(
        "arguments[0].scrollIntoView({block: 'center'}); arguments[0].scrollLeft = 300", page.find(".sheet")
    )
    before, sheet = page.box(".bitmap"), page.box(".sheet")
    # Two pixels side by side are no letter.
    for column, notes in [(50, 0), (51, 1), (51, 0)]:
        pointer = ActionChains(page.driver, duration=0)
        pointer.w3c_actions.pointer_action.move_to_location(
            int(before["x"]) + 8 * column + 4, int(sheet["y"]) + 20
        ).click()
        old = page.value("#input")
        pointer.perform()
        page.settle()
        assert page.value("#input") != old and len(page.texts("#notes .note")) == notes
        assert page.box(".bitmap") == before


@pytest.mark.chromium
def test_a_swipe_scrolls_and_draws_only_when_asked_to(page, request):
    def swipe():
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


def test_fill_shades_its_letters_and_keeps_markup_as_text(page):
    page.pick("fill")
    page.solve("😀 <img src=x onerror=alert(1)> <b>The cap#tal</b> has a #at.")
    assert page.text(".prose").startswith("😀 <img src=x onerror=alert(1)> <b>The capital</b>")
    assert page.texts("#view img, .prose b") == []
    sure, unsure = page.driver.find_elements("css selector", ".prose .shade")
    assert sure.value_of_css_property("background-color") != unsure.value_of_css_property("background-color")
    assert len(page.texts(".letters b")) == 4
    unsure.send_keys(Keys.LEFT)
    assert page.texts(".letters b")[0] == "i"


def test_fill_takes_a_blank_mark_and_gives_the_restored_text(page):
    sent = b"C# is in the cap_tal.\r\n\r\n"
    page.pick("fill")
    page.upload("#input", "notes.txt", sent)
    assert "blank mark" in page.text("[data-code=suspect_blank]")
    page.put("#blank", "x")
    page.wait_for("[data-code=invalid_query]", "one character")
    page.put("#blank", "_")
    page.reload()
    page.press("#restored", "Copy")
    assert (
        page.clipboard()
        == page.text(".prose")
        == page.run_curl()["answers"][0]["text"]
        == "C# is in the capital."
    )
    assert page.download("#restored", "restored-notes.txt").read_bytes() == sent.replace(b"_", b"i")
    page.generate()
    assert page.value("#blank") == ""


def test_an_engine_is_offered_only_if_the_server_lists_it(page):
    page.pick("fill")
    assert page.find("#blank").is_displayed() and not page.find("#engine").is_displayed()
    # The real engine needs a download, so here the list alone has it.
    listing = """() => { const real = fetch; window.fetch = async (path, options) => {
        const reply = await real(path, options);
        if (path !== 'problems') return reply;
        return new Response((await reply.text()).replace('"embedded"', '$&, "neural"')) } }"""
    preloaded = page.driver.script.pin(listing)
    page.reload()
    page.driver.script.unpin(preloaded)
    page.click("#engine :last-child")
    assert "fill?engine=neural" in page.text("#curl") and page.texts("[data-code=engine_unavailable]")
