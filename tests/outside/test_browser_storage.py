"""Where the playground keeps its work: for one tab, for a week, and never failing in silence."""

import pytest

from browser import Page

TYPED = "1\nmy own words\n*\n#\n"
DAY_MS = 24 * 60 * 60 * 1000


def test_typed_text_outlives_a_switch_and_a_reload(page: Page) -> None:
    typed = {"#input": "The c#t", "#attempt": "o", "#expected": "a", "#size": "edge", "#seed": "5"}
    page.pick("fill")
    for field, text in typed.items():
        page.put(field, text)
    page.pick("wipe")
    assert page.value("#attempt") == ""
    page.reload()
    page.pick("fill")
    assert {field: page.value(field) for field in typed} == typed


def test_a_new_tab_starts_afresh_and_a_duplicate_goes_its_own_way(page: Page) -> None:
    sample = page.value("#input")
    page.put("#input", TYPED)
    page.wait_until_saved()
    with page.other_tab():
        assert page.value("#input") == sample
    with page.other_tab("window.open(location.href)"):
        assert page.value("#input") == TYPED
        page.put("#input", "the duplicate's")
        page.reload()
        assert page.value("#input") == "the duplicate's"
    page.reload()
    assert page.value("#input") == TYPED


@pytest.mark.parametrize(("days", "is_kept"), [(6, True), (8, False)])
def test_the_work_of_a_closed_tab_is_kept_for_a_week(page: Page, days: int, is_kept: bool) -> None:
    page.put("#input", TYPED)
    page.wait_until_saved()
    # A browser gives a reopened tab the session storage that it had when it was closed.
    closed = page.script("return {...sessionStorage}")
    page.script("sessionStorage.clear()")

    with page.preloading(f"() => {{ const now = Date.now; Date.now = () => now() + {days * DAY_MS} }}"):
        page.reload()
        page.put("#input", "another tab's")
        page.wait_until_saved()
    page.script("Object.assign(sessionStorage, arguments[0])", closed)
    page.reload()
    assert (page.value("#input") == TYPED) == is_kept


def test_a_failed_save_is_told_of_in_view_and_spoils_nothing(page: Page) -> None:
    page.put("#input", TYPED)
    page.wait_until_saved()
    fill_up = """const put = IDBObjectStore.prototype.put;
        window.isFull = true;
        IDBObjectStore.prototype.put = function (row) {
            const request = put.call(this, row);
            if (window.isFull && this.name === 'histories') this.transaction.abort();
            return request;
        }"""
    page.script(fill_up)
    page.script("scrollTo(0, 1e6)")
    page.put("#attempt", "first")
    page.wait(page.find("#unsaved").is_displayed)
    assert page.is_in_view("#unsaved")
    assert page.has_unsaved_work()

    page.script("window.isFull = false")
    page.put("#input", "second")
    page.wait_until_saved()
    assert not page.find("#unsaved").is_displayed()
    page.reload()
    page.click("#undo")
    assert page.value("#input") == TYPED
    assert page.value("#attempt") == "first"


def test_with_no_storage_it_works_and_says_so(page: Page) -> None:
    with page.preloading("() => Object.defineProperty(window, 'indexedDB', {value: undefined})"):
        page.reload()
    page.solve(TYPED)
    assert page.texts("#view del") == ["own", "words"]
    assert page.is_in_view("#unsaved")
    assert page.text("#alert") == ""


def test_a_reload_shows_the_same_answer_without_asking_again(page: Page) -> None:
    page.solve(TYPED)
    page.reload()
    assert page.texts("#view del") == ["own", "words"]
    assert page.calls() == ["/problems"]
    page.click("#solve")
    assert page.calls() == ["/problems", "/wipe"]
