"""Practising in the playground: getting a test, and judging an output."""

import json
import re
from typing import Any

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import Page
from harness import Server

# The solver would not guess these letters.
ODD_TEXT = "Qzx vjkq wxzp jqvz " * 20 + "end"


def recipe_shown(page: Page) -> dict[str, int | str]:
    [(seed, size, version)] = re.findall(r"eed (\d+), (\w+), version (\d+)", page.text("#puzzle .origin"))
    return {"seed": int(seed), "size": size, "version": int(version)}


def restored(page: Page) -> str:
    letters = iter(page.value("#expected").split())
    return re.sub("#", lambda _: next(letters), page.value("#input")).strip().lower()


def test_an_output_is_judged_with_its_first_difference_marked(page: Page) -> None:
    right = page.output()
    page.judge(right.replace("you", "y<i>u"))
    assert "case 2, at line 5, column 2" in page.text("#verdict")
    assert page.texts("#verdict mark") == ["o", "<"]
    assert page.texts("#verdict i") == []
    page.put("#attempt", right)
    page.find("#attempt").send_keys(Keys.CONTROL, Keys.ENTER)
    page.wait_for("#verdict strong", "Accepted")


def served_difference(server: Server, problem: str, text: str, output: str) -> Any:
    reply = server.post(f"/{problem}/judge", json.dumps({"input": text, "output": output}).encode())[1]
    return json.loads(reply)["first_difference"]


def test_wipe_goes_to_a_late_case_and_marks_the_word_and_its_support(page: Page) -> None:
    early = "ok\n*\n#\n" * 9
    text = f"11\n{early}up high\n    *\n#\nok\n*\n#\n"
    wrong = f"{early}\n    *\n#\nok\n*\n#\n"
    page.put("#input", text)
    page.judge(wrong)
    reason = page.text(".reason")
    assert page.text("#view h3").startswith("Case 10:")
    assert '"high" never falls' in reason

    def check() -> None:
        assert page.text(".fault") == "high"
        assert page.text(".support") == " *  "
        assert page.text(".reason") == reason
        assert page.is_seen(".fault")
        assert page.is_seen(".reason")

    check()
    page.reload()
    assert page.text(".fault") == "high"
    assert page.text(".reason") == reason
    page.press("#view", "Previous")
    page.press("#verdict", "case 10")
    assert page.text(".fault") == "high"
    assert page.is_seen(".fault")
    page.press("#verdict", "Load case 10 alone")
    assert page.value("#input") == "1\nup high\n    *\n#\n"
    assert page.value("#attempt") == "\n    *\n#\n"
    assert "case 1," in page.text("#verdict")
    assert page.texts("#load-case") == []
    check()
    page.click("#undo")
    assert page.value("#input") == text
    assert page.value("#attempt") == wrong
    assert "case 10," in page.text("#verdict")
    check()

    page.find("#attempt").send_keys("x")
    assert page.texts(".fault, .support") == []
    assert page.text("#view h3").startswith("Case 10:")
    page.press("#view", "Previous")
    assert page.text(".pager span") == "Cases 6 to 9 of 11"


def test_hangul_marks_the_letter_in_its_image_and_alone(page: Page, server: Server) -> None:
    page.pick("hangul")
    page.generate("edge", seed=7)
    whole = page.download("#puzzle", "*.in").read_text()
    wrong = page.output()[:-2] + "Z\n"
    difference = served_difference(server, "hangul", whole, wrong)
    place = difference["place"]
    page.judge(wrong)
    for number in [difference["case"], 1]:
        assert page.text(".image h3").startswith(f"Image {number}")
        assert page.is_seen(".fault")
        box = [
            round(float(page.find(".fault").get_attribute(side) or ""))
            for side in ["y", "x", "height", "width"]
        ]
        assert box == [place["line"] - 1, place["column"] - 1, place["lines"], place["columns"]]
        assert page.text(".reason") == difference["reason"]
        if number > 1:
            page.click("#load-case")
    mark = page.find(".fault")
    ActionChains(page.driver, duration=0).click(mark).send_keys(Keys.SPACE).perform()
    assert page.value("#input") == difference["case_input"] != whole
    assert page.texts(".reason")
    page.click(".lock input")
    ActionChains(page.driver, duration=0).click(page.find(".fault")).perform()
    page.settle()
    assert page.value("#input") != difference["case_input"]
    assert page.texts(".fault") == []
    assert page.text("#verdict") == ""


def test_fill_marks_the_blank_on_its_page(page: Page) -> None:
    page.pick("fill")
    page.upload("#input", "two.txt", ("😀 The c#t sat.\r\n" + "So it is. " * 300 + "A r#ver r#se.").encode())
    page.put("#expected", "a\ni\no")
    page.judge("a\nx\no")
    assert page.texts(".fault :is(del, ins)") == ["x", "i"]
    assert page.is_seen(".fault")
    assert page.text(".pager span") == "Page 2 of 2"
    page.put("#attempt", "")
    assert page.texts(".fault") == []


def test_a_score_is_never_rounded_up_to_full_marks(page: Page) -> None:
    page.pick("fill")
    page.put("#input", "The c#t. " * 3000)
    page.put("#expected", "a\n" * 3000)
    page.put("#attempt", "a\n" * 2999 + "x\n")
    page.find("#judge").click()
    page.wait_for("#verdict", "score of 99.9%: 2999 of 3000")


@pytest.mark.parametrize(
    "output", [b"a\n*\n#\nb\n*\n#\nmore\n", b"a\n*\n#\n", b"a\r*\r#\rb\r*\r#\r", "a\n*\n#\n".encode("utf-16")]
)
def test_a_case_alone_keeps_a_reason_that_has_no_place(page: Page, output: bytes) -> None:
    page.put("#input", "2\na\n*\n#\nb\n*\n#\n")
    page.upload("#attempt", "mine.out", output)
    page.click("#judge")
    reason = page.text(".reason")
    page.click("#load-case")
    assert page.text(".reason") == reason
    assert page.value("#input").startswith("1\n")


def test_each_test_is_fresh_and_its_seed_brings_it_back(page: Page) -> None:
    page.generate()
    first = page.value("#input")
    recipe = recipe_shown(page)
    page.generate()
    assert page.value("#input") != first
    page.generate(seed=recipe["seed"])
    assert page.value("#input") == first
    assert recipe_shown(page) == recipe


def test_the_key_of_fill_is_not_even_fetched_until_an_output_is_judged(page: Page, server: Server) -> None:
    page.pick("fill")
    page.generate("edge")
    page.reload()
    assert page.calls() == ["/problems"]
    assert page.texts(".prose") == []
    assert page.value("#expected") == page.output() == ""

    key = json.loads(server.post("/fill/generate", json.dumps(recipe_shown(page)).encode())[1])["expected"]
    page.judge("?" + key[1:])
    assert page.text("#verdict strong") == "Partially accepted,"
    assert "Blank 1 hides" in page.text(".reason")
    assert page.value("#expected") == key
    assert page.find("#expected").is_displayed()
    assert page.texts(".prose")
    page.generate()
    assert page.value("#expected") == ""
    assert page.texts(".prose") == []


def test_every_test_from_a_text_hides_the_letters_of_that_text(page: Page) -> None:
    page.pick("fill")
    page.put("#input", ODD_TEXT)
    for seed in [1, 2]:
        page.generate(seed=seed)
        page.click("#solve")
        page.click("#judge")
        assert "#" in page.value("#input")
        assert restored(page) == ODD_TEXT.lower()
    page.put("#input", "Qzx v#kq")
    page.generate()
    assert "Qzx" not in page.value("#input")


def test_a_generated_key_goes_when_other_text_is_typed_over_its_test(page: Page) -> None:
    page.pick("fill")
    page.generate()
    page.judge("a")
    key = page.value("#expected")
    page.paste("#input", "x#" * len(key.split()))
    page.click("#undo")
    assert page.value("#expected") == key
    assert page.texts(".reason")
    page.click("#redo")
    for _ in ["as typed", "after a reload"]:
        page.click("#judge")
        assert page.value("#expected") == ""
        assert page.texts("#verdict [data-code=missing_expected]")
        page.reload()


def test_a_verdict_goes_once_any_of_its_texts_changes(page: Page) -> None:
    page.pick("fill")
    page.solve("The c#t")
    page.put("#expected", "a")
    page.put("#attempt", "a")
    for field in ["#attempt", "#expected", "#input"]:
        page.click("#judge")
        assert page.text("#verdict strong") == "Accepted:"
        assert "Out of date" not in page.text("#timing")
        page.find(field).send_keys(" ")
        assert page.text("#verdict") == ""
    assert "Out of date" in page.text("#timing")
    page.click("#judge")
    page.pick("wipe")
    assert page.text("#verdict") == ""
    page.pick("fill")
    assert page.text("#verdict strong") == "Accepted:"


def test_a_verdict_that_comes_after_an_edit_is_never_shown(page: Page) -> None:
    page.put("#attempt", page.output())
    page.script("judge.click(); attempt.value = 'later'; attempt.dispatchEvent(new Event('input'))")
    page.settle()
    assert page.text("#verdict") == ""


def test_a_test_that_comes_after_a_later_choice_is_never_shown(page: Page) -> None:
    page.click("#list")
    for slow in ["generate", "document.querySelector('#tests li:last-child button')"]:
        page.script(f"{slow}.click(); document.querySelector('#samples :last-child').click()")
        page.settle()
        assert page.text("#puzzle .origin") == ""
        assert page.value("#input")


def test_fills_sample_has_its_key_until_the_input_changes(page: Page) -> None:
    page.pick("fill")
    key = page.value("#expected")
    page.judge(key)
    assert page.text("#verdict strong") == "Accepted:"
    page.paste("#input", "x#x#x#")
    assert page.value("#expected") == ""
    page.press("#samples", "Sample 1")
    assert page.value("#expected") == key
    assert key.startswith("a\nf\nc\n")


def test_a_typed_key_goes_with_its_input(page: Page) -> None:
    page.pick("fill")
    page.put("#input", "The c#t")
    page.put("#expected", "a")
    for replace in [
        lambda: page.paste("#input", "The d#g"),
        lambda: page.upload("#input", "a.txt", b"A d#g"),
    ]:
        replace()
        assert page.value("#expected") == ""
        page.click("#undo")
        assert page.value("#input") == "The c#t"
        assert page.value("#expected") == "a"


def test_the_judge_goes_by_the_blank_mark(page: Page) -> None:
    page.pick("fill")
    page.put("#input", "In C#, the cap_tal of Fr_nce")
    page.put("#blank", "_")
    page.put("#expected", "i\na")
    page.judge("i\nx")
    assert "Blank 2 hides" in page.text(".reason")
    assert page.text(".fault ins") == "a"


def test_typed_letters_stay_while_their_blanks_do(page: Page) -> None:
    page.pick("fill")
    page.paste("#input", "The c#t saw a d#g")
    page.put("#expected", "a\no")
    page.place_cursor("#input", 0)
    page.keys(" ")
    assert page.value("#expected") == "a\no"
    page.place_cursor("#input", page.value("#input").index("#"))
    page.keys(Keys.DELETE)
    assert page.value("#expected") == "o"


def test_a_judged_fill_shows_the_true_text_with_every_mistake(page: Page, server: Server) -> None:
    page.pick("fill")
    page.put("#input", ODD_TEXT.lower())
    page.generate(seed=1)
    recipe = recipe_shown(page) | {"text": ODD_TEXT.lower()}
    key = json.loads(server.post("/fill/generate", json.dumps(recipe).encode())[1])["expected"].split()
    page.judge("\n".join(["1", *key[1:-1], "2"]))
    for _ in ["as judged", "after a reload"]:
        assert page.texts(".fault del") == ["1", "2"]
        assert page.texts(".fault ins") == [key[0], key[-1]]
        assert re.sub(r"\d", "", page.text(".prose")).lower() == ODD_TEXT.lower()
        assert "2 mistakes" in page.text("#view .summary")
        page.reload()
    page.click("#solve")
    assert page.texts(".fault") == []
    assert page.texts("#restored")


def test_a_case_alone_keeps_its_reason_after_an_extra_first_line(page: Page) -> None:
    page.pick("hangul")
    page.generate("edge", seed=7)
    page.judge(f"debug\n{page.output()}")
    reason = page.text(".reason")
    page.click("#load-case")
    assert page.text(".reason") == reason
    assert "Case 1 alone" in page.text("#puzzle .origin")


def test_an_output_of_any_length_gets_a_verdict(page: Page) -> None:
    page.upload("#attempt", "huge.out", b"x" * 20_000_000)
    page.click("#judge")
    page.reload()
    assert page.text("#verdict strong").startswith("Output limit exceeded")
