// Shows a restored text a page at a time, and lets a person go through its doubts and correct them.
// The view's place is an offset in the text that was sent.

import { download } from "../../content.js";
import { button, clamp, copyButton, counted, html, isShortcut } from "../../dom.js";
import { paged } from "../../pager.js";
import { stepButtons } from "../../steps.js";
import { Chooser } from "./chooser.js";
import { countBelow } from "./prose.js";

/** @import {Restoration} from "./restoration.js" */

const HELP =
  "Enter goes to the next doubt and Shift+Enter back. ↑ and ↓ pick a choice, or type your own. " +
  "← and → go through every blank.";
/** The keys that start to type a correction. */
const TYPING_KEY = /^(\S|Dead|Process|Backspace|Delete)$/u;
/** What takes no room, or leaves no ink. */
const UNSEEN = /^[\s\p{Cc}]*$/u;

export class Review {
  #restoration;
  #workspace;
  /** Those that are shown. */
  #corrections;
  /** The index of the chosen gap. @type {?number} */
  #current = null;
  /** The index of the page's first gap. */
  #first = 0;
  /** The page's gaps, by index. @type {Map<number, HTMLElement>} */
  #letters = new Map();
  /** @type {?Chooser} */
  #chooser = null;
  #text = html("p", { class: "prose" });
  #sheet = html("div", { class: "page" });
  #summary = html("span", { role: "status", class: "summary" });
  #toolbar = html("div", { id: "restored", class: "tools" }, this.#summary);
  #firstTool;
  #pages;
  element = html("div", { class: "stack" }, this.#toolbar);

  /** @param {Restoration} restoration */
  constructor(restoration) {
    const { workspace, prose, gaps, doubts } = restoration;
    const { place, corrections, input } = workspace.state;
    this.#restoration = restoration;
    this.#workspace = workspace;
    this.#corrections = corrections;

    const name = `restored-${input.name?.replace(/^edited-/, "") ?? "text.txt"}`;
    const copy = copyButton(() => restoration.text());
    const save = button("Download", () => download(new Blob([restoration.text()]), name));
    const next = button("Next doubt", () => this.#goToDoubt(1));
    next.hidden = doubts.length === 0;
    this.#firstTool = next.hidden ? copy : next;
    this.#toolbar.append(next, ...stepButtons(), copy, save);
    if (gaps.length > 0) this.element.append(html("p", { class: "legend keys" }, HELP));

    const list = { count: prose.pageCount, perPage: 1, first: prose.pageAt(place ?? 0) };
    this.#pages = paged("Page", list, (page) => this.#drawPage(page));
    this.element.append(this.#pages.element);
    const chosen = place === null ? null : prose.spanAt(place);
    if (chosen !== null) this.#choose(chosen);
    this.#sheet.onkeydown = (event) => this.#onKey(event);
    new ResizeObserver(() => this.#placeChooser()).observe(this.#text);
  }

  /** Follows the workspace, and goes to a correction that was undone or redone. */
  update() {
    const changed = this.#changedGap();
    this.#corrections = this.#workspace.state.corrections;
    const isAtIt = changed === this.#current && this.#sheet.contains(document.activeElement);
    if (changed !== null && !isAtIt) this.#goTo(changed);
    for (const index of this.#letters.keys()) this.#paint(index);
    this.#chooser?.update();
    this.#placeChooser();
    this.#showSummary();
  }

  #changedGap() {
    const before = this.#corrections;
    const now = this.#workspace.state.corrections;
    const offsets = Object.keys({ ...before, ...now }).map(Number);
    const changed = offsets.find((offset) => before[offset] !== now[offset]);
    return changed === undefined ? null : this.#restoration.prose.spanAt(changed);
  }

  #showSummary() {
    const { gaps } = this.#restoration;
    const counts = { doubtful: 0, kept: 0, corrected: 0, sure: 0 };
    for (const index of gaps.keys()) counts[this.#restoration.kind(index)] += 1;
    this.#summary.replaceChildren(counted(gaps.length, "blank"));
    for (const [kind, count] of Object.entries(counts)) {
      if (count === 0 || kind === "sure") continue;
      const label = `${count.toLocaleString("en")} ${kind}`;
      this.#summary.append(" ", html("span", { class: `shade ${kind}` }, label));
    }
  }

  /** @param {number} page */
  #drawPage(page) {
    const { prose } = this.#restoration;
    this.#current = null;
    this.#chooser = null;
    this.#first = prose.firstSpanOn(page);
    this.#letters.clear();
    // An edit moves the page breaks, and then most of this page is on the one with its middle.
    if (this.element.isConnected) this.#workspace.amend({ place: prose.middleOf(page) });
    this.#text.replaceChildren(...prose.draw(page, (index) => this.#drawLetter(index)));
    this.#sheet.replaceChildren(this.#text);
    return this.#sheet;
  }

  /** @param {number} index */
  #drawLetter(index) {
    const letter = html("span", { role: "button" });
    letter.onfocus = () => this.#choose(index);
    this.#letters.set(index, letter);
    this.#paint(index);
    return letter;
  }

  /** @param {number} index */
  #paint(index) {
    const letter = this.#letters.get(index);
    if (!letter) return;
    const text = this.#restoration.at(index);
    const kind = this.#restoration.kind(index);
    letter.textContent = text;
    letter.className = `shade ${kind}`;
    letter.classList.toggle("unseen", UNSEEN.test(text));
    letter.ariaLabel = `${text || "nothing"}, ${kind}`;
    letter.ariaCurrent = String(index === this.#current);
    letter.tabIndex = index === (this.#current ?? this.#first) ? 0 : -1;
  }

  /** Makes a gap the current one, on whatever page. @param {number} index */
  #choose(index) {
    if (index !== this.#current) {
      const { offset } = this.#restoration.gaps[index];
      if (!this.#letters.has(index)) this.#pages.turnTo(this.#restoration.prose.pageAt(offset));
      this.#workspace.amend({ place: offset });
      const last = this.#current ?? this.#first;
      this.#current = index;
      this.#paint(last);
      this.#paint(index);

      this.#chooser?.element.remove();
      const go = { next: () => this.#goToDoubt(1), stay: () => this.#goTo(index) };
      this.#chooser = new Chooser(this.#restoration, index, go);
      this.#sheet.append(this.#chooser.element);
    }
    this.#placeChooser();
  }

  /** Under the current letter, and within the page. */
  #placeChooser() {
    const letter = this.#currentLetter();
    const box = this.#chooser?.element;
    if (!letter || !box) return;
    const rightmost = this.#sheet.offsetWidth - box.offsetWidth;
    box.style.top = `${letter.offsetTop + letter.offsetHeight}px`;
    box.style.left = `${clamp(letter.offsetLeft - box.offsetWidth / 6, 0, rightmost)}px`;
  }

  #currentLetter() {
    return this.#current === null ? undefined : this.#letters.get(this.#current);
  }

  /** Chooses a gap, if there is such a one, and gives it the focus. @param {number} index */
  #goTo(index) {
    if (!this.#restoration.gaps[index]) return;
    this.#choose(index);
    this.#currentLetter()?.focus({ preventScroll: true });
    this.#chooser?.element.scrollIntoView({ block: "nearest" });
    this.#currentLetter()?.scrollIntoView({ block: "nearest" });
  }

  /** It goes round at the ends. @param {1 | -1} way */
  #goToDoubt(way) {
    const { doubts } = this.#restoration;
    const here = this.#current ?? this.#first;
    const skipsHere = way > 0 && this.#current !== null;
    const earlier = countBelow(doubts, skipsHere ? here + 1 : here);
    const doubt = doubts.at(way > 0 ? earlier % doubts.length : earlier - 1);
    if (doubt !== undefined) this.#goTo(doubt);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const current = this.#current;
    if (current === null || event.isComposing || isShortcut(event)) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => this.#chooser?.cycle(1),
      ArrowUp: () => this.#chooser?.cycle(-1),
      ArrowRight: () => this.#goTo(current + 1),
      ArrowLeft: () => this.#goTo(current - 1),
      Enter: () => this.#goToDoubt(event.shiftKey ? -1 : 1),
      Escape: () => this.#firstTool.focus(),
    };
    const pressesButton = event.key === "Enter" && event.target instanceof HTMLButtonElement;
    const action = pressesButton ? undefined : actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    } else if (event.target === this.#currentLetter() && TYPING_KEY.test(event.key)) {
      // The browser then types the key into the field.
      this.#chooser?.field.focus();
    }
  }
}
