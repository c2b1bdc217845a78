"""Reviewing a restored text in the playground. No model can be sure how a made-up name starts."""

import pytest
from selenium.webdriver import Keys

from browser import Page


def choices(page: Page) -> list[str]:
    return page.texts(".choices b")


def current(page: Page) -> str:
    return page.text(".prose [aria-current=true]")


def test_the_keyboard_alone_corrects_a_text_and_all_else_stays_as_sent(page: Page) -> None:
    sent = "\ufeff😀 <b>The cap_tal</b> of C# is Mr _ott's.\r\nAsk Mr _urp\nor Mr _ixt.\r\n\r\n"
    page.pick("fill")
    page.put("#blank", "x")
    page.wait_for("[data-code=invalid_query]", "one character")
    page.upload("#input", "notes.txt", sent.encode())
    page.press("#marks", "_")
    assert page.text(".prose").startswith("😀 <b>The capital</b> of C#")
    assert page.texts(".prose b") == []
    guesses = page.texts(".prose .doubtful")
    calls = page.calls()
    assert len(guesses) == 3
    assert page.texts(".prose .sure") == ["i"]

    page.find("#restored button").send_keys(Keys.ENTER)
    other = choices(page)[1]
    assert choices(page)[0] == guesses[0]
    assert other.isupper()
    page.keys(Keys.DOWN, Keys.ENTER, "Ch", Keys.ENTER, Keys.UP)
    assert page.texts(".prose .corrected") == [other, "Ch", "_"]
    page.shift(Keys.ENTER)
    page.keys(Keys.LEFT, Keys.LEFT, "é", Keys.ENTER)
    assert page.texts(".prose .corrected")[0] == "é"
    assert current(page) == other
    page.control("z")
    assert current(page) == "i"
    assert page.calls() == calls

    page.reload()
    right = sent.replace("_t", "it").replace("_o", f"{other}o").replace("_u", "Chu")
    assert page.download("#restored", "restored-notes.txt").read_bytes() == right.encode()
    page.press("#restored", "Copy")
    # Firefox's clipboard has the system's line ends.
    assert page.clipboard() in [right, right.replace("\r\n", "\n")]


def test_corrections_follow_an_edit_and_go_with_their_text(page: Page) -> None:
    page.pick("fill")
    page.solve("Ask Mr #ott or Mr #urp.")
    page.press("#restored", "Next doubt")
    page.keys("1", Keys.ENTER, "2")
    page.script("input.focus(); input.selectionStart = input.selectionEnd = input.value.indexOf(' or')")
    page.keys(" of R#me")
    page.click("#solve")
    assert page.text(".prose") == "Ask Mr 1ott of Rome or Mr 2urp."
    page.paste("#input", "Ask Mr #ott again.")
    page.click("#solve")
    assert page.texts(".prose .corrected") == []
    page.click("#undo")
    assert page.texts(".prose .corrected") == ["1", "2"]
    page.generate()
    page.click("#solve")
    assert page.texts(".prose .corrected") == []


def test_a_correction_stays_with_its_own_mark_among_several_in_a_row(page: Page) -> None:
    page.pick("fill")
    page.solve("Spanish ships br##ght it.")
    page.correct(0, "1")
    page.correct(1, "2")
    page.place_cursor("#input", page.value("#input").index("#"))
    page.keys(Keys.DELETE, "#")
    page.click("#solve")
    assert page.corrections() == ["2"]
    assert page.restored().endswith("2ght it.")


@pytest.mark.parametrize("width", [320, 1280])
def test_a_long_text_is_reviewed_across_its_pages(page: Page, width: int) -> None:
    filler = "Nevertheless everything remained unchanged. " * 70
    page.resize(width, 600)
    page.pick("fill")
    page.solve(f"Mr B#tt crossed the br#dge. {filler}Then came Mr H#rd. {filler}So did Mr D#ll.")
    shown = []
    for number in [1, 2, 3]:
        page.press(*(["#restored", "Next doubt"] if number == 1 else [".chooser", "Next"]))
        letter = page.box(".prose [aria-current=true]")
        box = page.box(".chooser")
        assert 0 <= box["top"] - letter["bottom"] < 20
        assert box["left"] <= letter["left"] < box["right"]
        assert page.is_in_view(".chooser")
        assert page.is_seen(".prose [aria-current=true]")
        assert page.text(".pager span") == f"Page {number} of 3"
        assert page.overflow() == 0
        page.click(".choices > :last-child")
        shown.append(page.text(".prose"))
    assert " ".join(shown) == page.value("#input").replace("br#dge", "bridge")

    page.reload()
    assert page.text(".pager span") == "Page 3 of 3"
    assert page.texts(".prose .corrected") == ["#"]
    page.press("#restored", "Next doubt")
    page.click(".choices > :first-child")
    page.keys(Keys.RIGHT)
    page.press("#restored", "Undo")
    assert page.text(".pager span") == "Page 1 of 3"
    assert current(page) == "#"


def test_kept_marks_stand_out_and_lost_characters_come_back(page: Page) -> None:
    page.pick("fill")
    page.solve("It is wr#tten in `C#` and `F#`.")
    assert page.text(".prose") == "It is written in `C#` and `F#`."
    assert page.texts(".prose .kept") == ["#", "#"]
    assert page.text("#notes") == ""
    page.click(".prose .kept")
    page.keys(Keys.DOWN)
    assert page.texts(".prose .corrected") == [page.output().split()[1]]

    page.upload("#input", "lost.txt", "�The �rst o�ce had a f�te,� he said.\r\n".encode())
    page.press("#marks", "Lost characters")
    page.click(".prose .shade:nth-of-type(4)")
    page.keys("è")
    restored = page.download("#restored", "restored-lost.txt").read_bytes()
    assert restored == "“The first office had a fète,” he said.\r\n".encode()


def test_keys_work_after_any_way_of_choosing(page: Page) -> None:
    page.pick("fill")
    page.solve("Spanish ships br##ght it to Mr #ott.")
    page.click(".prose .shade")
    assert current(page) == "o"
    page.keys("a", Keys.RIGHT, "1", Keys.DOWN, "2", Keys.RIGHT)
    page.click(".choices > :last-child")
    page.keys("3")
    assert page.text(".prose") == "Spanish ships bra2ght it to Mr 3ott."
    page.keys(Keys.ESCAPE)
    page.control("z")
    assert page.texts(".prose .corrected") == ["a", "2", "#"]


def test_a_wrapped_book_flows_and_keeps_the_readers_place(page: Page) -> None:
    line = "Nevertheless everything remained unchanged in the old cap#tal, and"
    sent = f"Chapter One\r\n{line}\r\n{line} so on.\r\n\r\n" * 300
    page.pick("fill")
    page.upload("#input", "book.txt", sent.encode())
    whole = line.replace("#", "i")
    assert page.text(".prose").startswith(f"Chapter One\n{whole} {whole} so on.\n\nChapter")
    page.put(".pager input", "11")
    page.reload()
    assert page.text(".pager span").startswith("Page 12 of")
    page.pick("wipe")
    page.pick("fill")
    assert page.text(".pager span").startswith("Page 12 of")
    assert page.download("#restored", "restored-book.txt").read_bytes() == sent.replace("#", "i").encode()


def test_corrections_outlast_another_mark(page: Page) -> None:
    page.pick("fill")
    page.solve("Ask Mr #ott or Mr #urp?")
    page.press("#restored", "Next doubt")
    page.keys("1", Keys.ENTER, "2")
    assert "doubtful" not in page.text(".summary")
    page.press("#marks", "?")
    assert "corrected" not in page.text(".summary")
    page.reload()
    page.press("#marks", "#")
    assert page.corrections() == ["1", "2"]


def test_a_book_keeps_its_place_and_its_corrections_when_it_is_edited(page: Page) -> None:
    chapter = "Mr B#tt crossed the br#dge.\n" + "Nevertheless everything remained unchanged.\n" * 400
    page.pick("fill")
    page.upload("#input", "book.txt", (chapter * 7).encode())
    for _ in range(4):
        page.press("#restored", "Next doubt")
    page.keys("4")

    def check(opening: str) -> str:
        page.click("#solve")
        assert page.corrections() == ["4"]
        assert current(page) == "4"
        restored = page.restored()
        assert restored.index("4") == len(opening) + 3 * len(chapter) + chapter.index("#")
        return restored

    page.press("#puzzle", "Edit")
    page.keys("Preface. ")
    page.press("#puzzle", "Done")
    check("Preface. ")

    appendix = "So it ends.\n" * 9000
    page.copy(appendix)
    page.click("#puzzle pre")
    page.script("arguments[0].scrollTop = 1e9", page.find("#puzzle pre"))
    page.control("v")
    assert check("Preface. ").endswith(f"unchanged.\n{appendix}")


def test_underscores_in_code_are_no_doubts(page: Page) -> None:
    code = "Call `read_file` or `max_line_length`.\n\n```\nlet a_b = c_d;\n```\n\n"
    page.pick("fill")
    page.press("#marks", "_")
    page.solve(f"{code}Then ask Mr _ott about the r_ver and the br_dge.")
    assert len(page.texts(".prose .kept")) == 5
    for _ in ["the first stop", "the one after it"]:
        page.press("#restored", "Next doubt")
        assert page.text(".chooser h3") == "Doubt 1 of 1"
