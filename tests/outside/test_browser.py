"""The playground's frame: solving, messages, files, the curl command, and keeping what was typed."""

import json
from urllib.request import urlopen

import pytest
from selenium.webdriver import Keys

from browser import Page
from harness import Server, service

SMALL = "1\nfrom disk\n*\n#\n"
LONG = "1\n" + "word\n" * 300 + "*\n#\n"


def test_an_error_points_at_its_place(page: Page) -> None:
    page.solve("1\nfine\nab <b>\n#\n")
    assert page.texts("#notes mark") == ["<"]
    assert page.texts("#notes b") == []
    page.press("#notes", "line 3, column 4")
    assert [page.find("#input").get_property(end) for end in ("selectionStart", "selectionEnd")] == [10, 11]


def test_every_warning_is_shown_and_no_message_is_about_curl(page: Page) -> None:
    for text in ["1 cat * #", "examples/wipe.txt", "input=1", "{input:1}"]:
        page.solve(text)
        assert "first line" in page.text("#notes")
        assert "curl" not in page.text("#notes")
    page.pick("fill")
    for text, codes in [
        ("`#1` `#2`\n\n" + "m#re " * 500, []),
        ("examples/fill.txt", ["no_blanks"]),
        ("text=The+old+br%23dge", ["looks_encoded", "no_blanks"]),
    ]:
        page.solve(text)
        shown = page.script("return [...document.querySelectorAll('#notes .note')].map(e => e.dataset.code)")
        assert sorted(shown) == sorted(codes)
        assert not any(word in page.text("#notes") for word in ["curl", "@", "cases"])


def test_a_result_and_an_error_are_scrolled_into_view(page: Page) -> None:
    page.resize(360, 500)
    page.solve(SMALL)
    assert page.is_in_view("#view")
    page.solve("oops")
    assert page.is_in_view("#notes")
    page.generate(seed="-1")
    assert page.is_in_view("#refusal")
    page.press("#samples", "Sample 1")
    page.judge("oops")
    assert page.is_in_view("#verdict")


def test_a_file_is_sent_as_its_bytes(page: Page, server: Server) -> None:
    for name, content in [
        ("crcrlf.txt", b"1\r\r\nfrom disk\r\r\nab\r\r\n*\r\r\n#\r\r\n"),
        ('it\'s; "wide".txt', SMALL.replace("\n", "\r\n").encode("utf-16")),
    ]:
        page.upload("#input", name, content)
        served = json.loads(server.post("/wipe", content)[1])
        assert page.output() == served["output"] == page.run_curl()["output"]
        assert page.texts("#view del") == served["answers"][0]["wiped"] == ["disk"]

    page.upload("#input", "old.txt", b"1\r\r\nok\r\r\nun caf\xff" + "é\r\r\n#".encode())
    for _ in ["as opened", "after a reload"]:
        assert page.texts("[data-code=invalid_encoding] :is(button, mark)") == ["line 3, column 7", "\ufffd"]
        assert "Content-Type" not in page.text("#notes")
        page.reload()


@pytest.mark.parametrize(
    ("text", "charset"),
    [
        ("\ufeffThe café\r\nis sh#t.\n\r\n", "utf-8"),
        ("The café\r\nis “sh#t”.\r\n", "windows-1252"),
        ("\ufeffThe 😀\r\nis sh#t.\rSo.", "utf-16-le"),
    ],
    ids=["bom", "windows-1252", "utf-16"],
)
def test_an_edited_file_is_as_it_was_but_for_the_edit(page: Page, text: str, charset: str) -> None:
    page.pick("fill")
    page.upload("#input", "old.txt", text.encode(charset))
    assert page.run_curl()["answers"][0]["text"].startswith(text.lstrip("\ufeff").split("#")[0])
    page.script("input.focus(); input.selectionStart = input.selectionEnd = input.value.indexOf(' ', 9)")
    page.keys(",", Keys.ENTER, "too,")
    page.reload()
    edited = text.replace("is ", "is,\r\ntoo, ")
    assert page.download("#puzzle", "edited-old.txt").read_bytes() == edited.encode()

    page.press("#puzzle", "Clear")
    page.paste("#input", "The\nn#w.")
    assert page.download("#puzzle", "fill.in").read_bytes() == b"The\nn#w."


def test_each_action_that_fails_says_so(page: Page) -> None:
    with service() as stopped:
        page.open(stopped.url)
        page.click("#list")
    for button, place in [
        ("#inputs", "#suite-refusal"),
        ("#tests button", "#refusal"),
        ("#generate", "#refusal"),
        ("#judge", "#verdict"),
        ("#solve", "#notes"),
    ]:
        page.click(button)
        assert "no reply" in page.text(place)
        assert page.is_in_view(place)

    page.script("document.execCommand = () => true; Blob.prototype.arrayBuffer = () => Promise.reject()")
    page.press("#puzzle", "Copy")
    assert "Could not copy" in page.texts("#puzzle button")
    (page.folder / "gone.txt").write_text(SMALL)
    page.find("#input ~ [type=file]").send_keys(str(page.folder / "gone.txt"))
    page.wait_for("#alert", "gone.txt could not be read")


@pytest.mark.chromium
def test_a_solve_that_hangs_can_be_cancelled(page: Page) -> None:
    page.press("#puzzle", "Clear")
    page.put("#input", SMALL)
    page.hang_next_call()
    page.find("#solve").click()
    page.wait(page.find("#answer .cancel").is_displayed)
    page.click("#answer .cancel")
    assert page.text("#view") == "Press Solve to see the answer."
    page.click("#solve")
    assert page.texts("#view del") == ["disk"]


@pytest.mark.chromium
def test_a_file_can_be_dropped_on_a_box(page: Page) -> None:
    (page.folder / "dropped.txt").write_text(SMALL)
    box = page.box("#input")
    data = {"items": [], "files": [str(page.folder / "dropped.txt")], "dragOperationsMask": 1}
    for kind in ["dragEnter", "dragOver", "drop"]:
        page.command("Input.dispatchDragEvent", type=kind, x=box["x"] + 9, y=box["y"] + 9, data=data)
    page.wait(lambda: page.texts("#view del") == ["disk"])


def test_an_output_file_is_judged_as_its_bytes(page: Page) -> None:
    right = page.output()
    for name, end, verdict in [("windows.out", "\r\r\n", "Accepted:"), ("mac.out", "\r", "Wrong answer:")]:
        page.upload("#attempt", name, right.replace("\n", end).encode())
        page.click("#judge")
        assert page.text("#verdict strong") == verdict


def test_the_curl_command_runs_as_it_is_copied(page: Page) -> None:
    page.pick("fill")
    for text in ["@it's the cap#tal $HOME!", '{"input": "the cap#tal"}', "input=the cap#tal;type=x"]:
        page.solve(text)
        assert page.run_curl()["answers"][0]["text"] == text.replace("#", "i") == page.text(".prose")
    page.press("#command", "Copy")
    assert "Copied" in page.texts("#command button")
    assert page.clipboard() == page.text("#curl")


def test_the_keyboard_gives_a_token_and_curl_takes_it_and_a_long_input_from_outside(page: Page) -> None:
    with service("--token", "s3cret") as guarded:
        page.open(guarded.url)
        assert "top of the page" in page.text("[data-code=unauthorized]")
        page.keys(Keys.TAB, Keys.TAB, Keys.ENTER)
        page.wait_until_at("hangul")
        page.find("#token").send_keys("s3cret", Keys.ENTER)
        page.wait_for(".sound", "gangnan")
        page.press("#command", "Copy")
        assert page.clipboard() == page.text("#curl")
        page.reload()
        assert page.text(".sound") == "gangnan"
        assert page.script("return localStorage.length") == 0

        page.pick("wipe")
        page.solve(LONG)
        assert "s3cret" not in page.text("#command")
        assert "word" not in page.text("#curl")
        assert page.download("#command", "wipe.in").read_text() == LONG
        assert page.run_curl(TOKEN="s3cret")["output"] == LONG.removeprefix("1\n")


def test_the_tab_the_address_and_the_content_agree(page: Page, server: Server) -> None:
    def check(problem: str, drawn: str) -> None:
        page.wait_until_at(problem)
        assert page.driver.current_url == f"{server.url}/#{problem}"
        assert page.driver.title.startswith(problem)
        assert page.texts(drawn)
        assert page.run_curl()["problem"] == problem

    page.pick("hangul")
    page.pick("fill")
    page.driver.back()
    check("hangul", ".bitmap")
    page.driver.back()
    check("wipe", ".paragraph")
    page.driver.forward()
    page.reload()
    check("hangul", ".bitmap")
    page.find("[href=docs]").click()
    page.wait_for("#reference")
    page.driver.back()
    check("hangul", ".bitmap")
    page.open(f"{server.url}/#nothing")
    check("wipe", ".paragraph")


@pytest.mark.chromium
def test_it_follows_the_colour_scheme(page: Page) -> None:
    for scheme in ["dark", "light"]:
        page.command(
            "Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}]
        )
        is_white = page.find(".card").value_of_css_property("background-color") == "rgba(255, 255, 255, 1)"
        assert is_white == (scheme == "light")


def test_each_problem_has_its_statement_limits_and_samples(page: Page, server: Server) -> None:
    with urlopen(f"{server.url}/problems") as reply:
        problems = json.load(reply)["problems"]
    assert page.texts("nav a") == [problem["name"] for problem in problems]
    page.click("#statement summary")
    for problem in problems:
        page.pick(problem["name"])
        assert page.text("#title") == problem["title"]
        assert (
            page.text("#limits")
            == f"{problem['time_limit_ms'] / 1000:g} s, {problem['memory_limit_mib']} MiB"
        )
        shown = f"{problem['title']} {page.find('#task').text}"
        assert shown.split() == problem["statement"].replace("`", "").split()
        for number, sample in enumerate(problem["samples"], 1):
            page.press("#samples", f"Sample {number}")
            assert page.value("#input") == sample["input"]
            assert page.output() == sample["expected"]


@pytest.mark.chromium
def test_the_policy_stops_inline_scripts(page: Page) -> None:
    add = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
    assert page.script(f"{add}; return window.ran") is None
    assert "Content Security Policy" in page.console_errors()[-1]
