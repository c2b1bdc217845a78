"""The playground's one history: every kind of change is undone and redone in turn, across reloads."""

from dataclasses import dataclass
from random import Random

import pytest
from selenium.webdriver import Keys

from browser import Page

NAMES = "Ask Mr B#tt or Mr H#rd about the br#dge."


def test_a_correction_stays_with_its_own_text(page: Page) -> None:
    page.pick("fill")
    page.correct(0, "7")
    page.reload()
    assert page.corrections() == ["7"]

    # Its blank is where the corrected one was.
    page.paste("#input", "The old c#stle stood.")
    page.click("#solve")
    page.reload()
    assert page.text(".prose") == page.restored() == "The old castle stood."
    page.click("#undo")
    assert page.corrections() == ["7"]


def test_a_verdict_stays_with_its_own_text(page: Page) -> None:
    page.pick("fill")
    page.generate()
    page.judge("a")
    verdict = page.text("#verdict")
    page.reload()
    assert page.text("#verdict") == verdict

    page.paste("#input", NAMES)
    page.click("#solve")
    page.reload()
    assert page.text("#verdict") == page.value("#expected") == ""
    page.click("#undo")
    assert page.text("#verdict") == verdict


def test_the_keys_undo_a_correction_wherever_the_focus_is(page: Page) -> None:
    page.pick("fill")
    page.paste("#input", NAMES)
    page.click("#solve")
    page.press("#restored", "Next doubt")
    page.click(".choices > :last-child")
    for elsewhere in ["#answer h2", "#input", "#attempt"]:
        page.click(elsewhere)
        page.control("z")
        assert page.corrections() == []
        page.control("y")
        assert page.corrections() == ["#"]
        assert page.value("#input") == NAMES


def test_after_a_reload_all_the_buttons_step_through_one_history(page: Page) -> None:
    page.pick("fill")
    page.solve(NAMES)
    page.correct(1, "2")
    page.correct(0, "1")
    page.reload()
    page.press("#restored", "Undo")
    assert page.corrections() == ["2"]
    page.click("#undo")
    assert page.corrections() == []

    page.reload()
    page.press("#restored", "Redo")
    assert page.corrections() == ["2"]
    page.press("#suite", "Redo")
    assert page.corrections() == ["1", "2"]
    assert not any(page.button(card, "Redo").is_enabled() for card in ["#puzzle", "#restored", "#suite"])


def test_typing_pasting_and_drawing_are_undone_in_turn(page: Page) -> None:
    page.pick("hangul")
    inputs = [page.value("#input")]
    page.paste("#input", "3 3\n...\n...\n...\n")
    inputs.append(page.value("#input"))
    page.keys("0 0")
    inputs.append(page.value("#input"))
    page.click("#solve")
    page.click(".bitmap")
    drawn = page.value("#input")
    assert drawn == "3 3\n...\n.#.\n...\n0 0"

    page.reload()
    for earlier in reversed(inputs):
        page.control("z")
        assert page.value("#input") == earlier
    assert not page.find("#undo").is_enabled()
    page.control("y", "y", "y")
    page.wait_for(".sound", "i")
    assert page.value("#input") == drawn


def test_whatever_replaces_typed_text_can_be_undone(page: Page) -> None:
    typed = "1\nfrom disk\n*\n#\n"
    page.put("#input", typed)
    page.put("#attempt", "mine")
    for replace in [
        lambda: page.press("#samples", "Sample 1"),
        page.generate,
        lambda: page.upload("#input", "other.txt", b"1\nother\n#\n"),
        lambda: page.press("#puzzle", "Clear"),
    ]:
        replace()
        assert page.value("#input") != typed
        page.click("#undo")
        assert page.value("#input") == typed
        assert page.value("#attempt") == "mine"
        assert page.texts("del") == ["disk"]
    page.click("#redo")
    assert page.value("#input") == ""


@dataclass(frozen=True)
class Cell:
    """A character of the input, with what the screen must show for it."""

    sent: str
    shown: str


Text = tuple[Cell, ...]
TEXTS = [NAMES, "The r#ver ro#e, and Dr #ixt l#ft.", "A sm#ll b#at cro#sed the b#y."]
# No solver puts one in a blank.
CORRECTIONS = "0123456789"


def cells(text: str) -> Text:
    return tuple(Cell(character, character) for character in text)


class RandomUser:
    """Acts on the page, and on a model of its history."""

    def __init__(self, page: Page, seed: int) -> None:
        self.page = page
        self.random = Random(seed)
        self.history = [cells(page.value("#input"))]
        self.at = 0

    @property
    def text(self) -> Text:
        return self.history[self.at]

    @property
    def sent(self) -> str:
        return "".join(cell.sent for cell in self.text)

    def record(self, text: Text) -> None:
        self.at += 1
        self.history[self.at :] = [text]

    def paste(self) -> None:
        text = self.random.choice([text for text in TEXTS if text not in self.sent])
        self.page.paste("#input", text)
        self.record(cells(text))

    def type(self) -> None:
        typed = self.random.choice([" so", " wh#ch "])
        offset = self.random.choice([at for at, cell in enumerate(self.text) if cell.sent == " "])
        self.page.place_cursor("#input", offset)
        self.page.keys(typed)
        self.record(self.text[:offset] + cells(typed) + self.text[offset:])

    def delete(self) -> None:
        offset = self.random.randrange(len(self.text))
        self.page.place_cursor("#input", offset)
        self.page.keys(Keys.DELETE)
        self.record(self.text[:offset] + self.text[offset + 1 :])

    def correct(self) -> None:
        blanks = [at for at, cell in enumerate(self.text) if cell.sent == "#"]
        offset = self.random.choice(blanks)
        digit = self.random.choice(CORRECTIONS.replace(self.text[offset].shown, ""))
        self.page.correct(blanks.index(offset), digit)
        self.record((*self.text[:offset], Cell("#", digit), *self.text[offset + 1 :]))

    def undo(self) -> None:
        self.step("z", "Undo")
        self.at = max(self.at - 1, 0)

    def redo(self) -> None:
        self.step("y", "Redo")
        self.at = min(self.at + 1, len(self.history) - 1)

    def step(self, key: str, label: str) -> None:
        card = self.random.choice([None, "#puzzle", "#restored"])
        if card:
            self.page.press(card, label)
        else:
            self.page.control(key)

    def reload(self) -> None:
        self.page.reload()

    def leave(self) -> None:
        self.page.pick("wipe")
        self.page.pick("fill")

    def check(self) -> None:
        page = self.page
        page.settle()
        if page.text("#timing") == "Out of date":
            page.click("#solve")
        assert page.value("#input") == self.sent
        without_guesses = """return [...document.querySelector('.prose').childNodes]
            .map(node => node.matches?.(':not(.corrected)') ? '#' : node.textContent).join('')"""
        assert page.script(without_guesses) == "".join(cell.shown for cell in self.text).rstrip()
        assert page.restored().rstrip() == page.text(".prose")


@pytest.mark.parametrize("seed", [1])
def test_after_random_edits_undos_and_reloads_the_download_is_what_the_screen_shows(
    page: Page, seed: int
) -> None:
    page.pick("fill")
    user = RandomUser(page, seed)
    user.paste()
    user.check()
    actions = [user.paste, user.type, user.delete, user.reload, user.redo] * 3
    actions += [user.correct, user.undo] * 8 + [user.leave]
    user.random.shuffle(actions)
    for action in actions:
        action()
        user.check()
