"""Long texts in the playground: they stay usable, are copied whole, and fit a phone."""

import pytest
from selenium.webdriver import Keys

from browser import Page

# Too long for a text area, and nothing in it falls.
TALL = "word\n" * 30_000 + "*\n#\n"


def drawn(page: Page) -> int:
    """How much text the browser has to lay out."""
    return len("".join(page.texts("pre")) + page.value("#input") + page.output())


def test_a_largest_test_is_drawn_and_edited_a_part_at_a_time(page: Page) -> None:
    page.generate("max", seed=1)
    whole = page.download("#puzzle", "*.in").read_text()
    assert len(whole) > 200_000
    assert drawn(page) < 100_000
    page.script("arguments[0].scrollTop = 1e9", page.find("#puzzle pre"))
    page.wait(lambda: page.text("#puzzle pre").endswith("#\n"))

    page.press("#puzzle", "Edit")
    part = page.value("#input")
    assert drawn(page) < 120_000
    assert whole.rindex(part) > 0
    assert "from line" in page.text("#puzzle .origin")
    cursor = whole.rindex(part) + page.script("return arguments[0].selectionStart", page.find("#input"))
    page.keys("Z")
    page.press("#puzzle", "Done")
    assert page.download("#puzzle", "wipe.in").read_text() == f"{whole[:cursor]}Z{whole[cursor:]}"


def test_a_second_long_paste_replaces_the_first(page: Page) -> None:
    page.paste("#input", f"1\n{TALL}")
    page.paste("#attempt", TALL)
    page.click("#judge")
    assert page.text("#verdict strong") == "Accepted:"
    assert page.value("#attempt") == ""
    page.paste("#judging pre", TALL.replace("*", "?"))
    assert page.text("#verdict") == ""
    page.click("#judge")
    page.press("#verdict", "line 30001, column 1")
    assert page.text("#judging .editor mark") == "?"
    assert page.is_seen("#judging .editor mark")
    page.press("#judging", "Edit")
    assert page.selected("#attempt") == "?"
    page.paste("#attempt", TALL)
    page.click("#judge")
    assert page.text("#verdict strong") == "Accepted:"
    page.paste("#judging .editor pre", "short")
    assert page.value("#attempt") == "short"


@pytest.mark.parametrize("output", ["word\n" * 100 + "*\n#\n", TALL], ids=["100 lines", "30,000 lines"])
def test_an_output_is_copied_and_downloaded_whole(page: Page, output: str) -> None:
    page.upload("#input", "tall.in", f"1\n{output}".encode())
    page.click("#printed summary")
    page.click("#printed :is(textarea:not([hidden]), pre)")
    page.control("a", "c")
    assert page.clipboard() == output
    page.press("#puzzle", "Copy")
    assert page.clipboard() == f"1\n{output}"
    page.press("#printed", "Copy")
    assert page.clipboard() == output == page.download("#printed", "wipe.ans").read_text()


def test_a_link_to_a_far_column_shows_it(page: Page) -> None:
    page.solve("1\n" + "a" * 300 + "?" + "a" * 300 + "\n#\n")
    page.press("#notes", "line 2, column 301")
    left = page.script("return input.scrollLeft")
    right = left + page.script("return input.clientWidth")
    middle = page.script("return input.scrollWidth") / 2
    assert left + 20 < middle < right - 20
    page.keys(Keys.DELETE)
    assert "?" not in page.value("#input")

    page.upload("#input", "wide.in", b"1\n" + b"a" * 1_500_000 + b"?a\n#\n")
    page.press("#notes", "line 2, column 1500001")
    assert page.text("#puzzle mark") == "?"
    assert page.is_seen("#puzzle mark")
    page.press("#puzzle", "Edit")
    assert page.selected("#input") == "?"


def test_edit_puts_the_cursor_on_an_error(page: Page) -> None:
    page.upload("#input", "tall.in", b"1\n" + b"word\n" * 20_000 + b"wo?rd\n" + TALL.encode())
    page.press("#puzzle", "Edit")
    page.keys(Keys.DELETE)
    page.click("#solve")
    assert page.texts("#notes .error") == []
    assert page.text("#view h3") == "Case 1: 0 words fell"


def test_a_far_place_in_a_case_over_64_kib_is_marked_and_had_alone(page: Page) -> None:
    case = "ab\n" * 30_000 + "*" + " " * 4999 + "far\n#\n"
    page.upload("#input", "two.in", f"2\nok\n*\n#\n{case}".encode())
    page.upload("#attempt", "two.out", f"ok\n*\n#\n{case}".encode())
    for button in ["#judge", "#load-case"]:
        page.click(button)
        assert page.text(".fault del") == "far"
        assert page.text(".support") == "   "
        assert page.is_seen(".fault")
        assert "line 30001, column 5001" in page.text(".reason")
    page.press("#puzzle", "Copy")
    assert page.clipboard() == f"1\n{case}"


@pytest.mark.parametrize("problem", ["wipe", "hangul", "fill"])
def test_a_largest_test_fits_320_pixels(page: Page, problem: str) -> None:
    page.resize(320, 600)
    page.pick(problem)
    page.generate("max", seed=1)
    # To fill's judge, a longer line is a slip of form, which has no place in the text.
    page.judge("?" if problem == "fill" else "wrong" * 100)
    page.click("#list")
    page.script("for (const details of document.querySelectorAll('details')) details.open = true")
    assert page.overflow() == 0
    page.press("#verdict", "case 1")
    assert page.is_seen(".fault")


def test_a_difference_far_along_a_line_is_seen_at_320_pixels(page: Page) -> None:
    page.resize(320, 600)
    page.put("#input", f"1\n{'a' * 60}\n{'*' * 60}\n#\n")
    page.judge("a" * 50 + "b")
    assert page.box("#verdict mark")["right"] <= page.box("#verdict pre")["right"]
