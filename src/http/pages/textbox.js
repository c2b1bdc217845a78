// A text area that can hold a text of any length.
//
// A text area lays out all of its text, which takes seconds for a large test. So a scroller stands
// in for it while the text is long, and the text is then edited a part at a time.

import { editBetween, linesOf, withLineFeeds } from "./content.js";
import { html } from "./dom.js";
import { Scroller } from "./scroller.js";

/** @import {Edit} from "./content.js" */

/** @typedef {{index: number, from: number, length: number}} Span Of one line, in UTF-16 units. */

const SHORT = { characters: 100_000, lines: 2000 };
const PART = { characters: 20_000, lines: 200, linesAbove: 3 };
/** The kinds of input that go on a run. Any other, such as a paste, is a run by itself. */
const KEYSTROKE = /^(insertText|insertCompositionText|deleteContent)/;

/** @param {string} text */
const isLong = (text) => text.length > SHORT.characters || linesOf(text).length > SHORT.lines;

export class TextBox {
  /** @type {string[]} */
  lines = [];
  /**
   * The user changed the text. There is no edit if another text has taken its place.
   * @type {(text: string, edit: ?Edit, run?: symbol) => void}
   */
  oninput = () => {};
  /** A part is now shown in place of the whole, or the other way round. */
  onswap = () => {};

  #area;
  #text = "";
  /** @type {?Scroller} */
  #scroller = null;
  /** What the text area leaves out. @type {?{before: string, after: string, index: number}} */
  #part = null;
  /** The place that a message speaks of. @type {?Span} */
  #mark = null;
  #wasAllSelected = false;
  /** The last keystroke. @type {?{run: symbol, type: string, cursor: number}} */
  #typing = null;

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.#area = area;
    area.onbeforeinput = (event) => this.#prepare(event);
    area.oninput = (event) => this.#type(/** @type {InputEvent} */ (event));
    area.onblur = () => {
      this.#typing = null;
    };
    // A scroller cannot be typed in, so it gets no paste event of its own.
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  get isLong() {
    return this.#scroller !== null || this.#part !== null;
  }

  /** The number of its first line, if only a part is shown. */
  get partStart() {
    return this.#part ? this.#part.index + 1 : null;
  }

  /**
   * If the box has the focus, as for an undo by key, the cursor goes to what has changed.
   * @param {string} text
   */
  show(text) {
    const edit = editBetween(this.#text, text);
    const wasPart = this.#part !== null;
    const isRelated = edit.inserted.length < text.length;
    this.#take(text);
    this.#typing = null;
    this.#showWhole();
    if (!this.#hasFocus() || !isRelated) return;
    const cursor = edit.start + edit.inserted.length;
    if (wasPart && this.#scroller) this.#showPart(cursor, 0);
    else this.#goTo(cursor, 0);
  }

  /**
   * Marks a place in a long text, where Edit then puts the cursor.
   * @param {number} line from 1
   * @param {number} column from 1, in characters
   * @returns {Span}
   */
  mark(line, column) {
    const index = line - 1;
    // A character takes two UTF-16 units at most.
    const characters = [...(this.lines[index] ?? "").slice(0, 2 * column)];
    const from = characters.slice(0, column - 1).join("").length;
    if (this.#mark?.index === index && this.#mark.from === from) return this.#mark;
    this.#mark = { index, from, length: characters[column - 1]?.length ?? 0 };
    this.#scroller?.reveal(index, from);
    return this.#mark;
  }

  /** @type {(line: number, column: number) => void} */
  select(line, column) {
    if (this.#part) this.#showWhole();
    const { index, from, length } = this.mark(line, column);
    this.#shown().focus();
    this.#goTo(this.#lineStart(index) + from, length);
  }

  toggleEditing() {
    if (this.#part) {
      const { index } = this.#part;
      this.#showWhole();
      this.#scroller?.reveal(index, 0);
      return;
    }
    const corner = this.#scroller?.corner() ?? { row: 0, column: 0 };
    const top = Math.floor(corner.row);
    const mark = this.#mark;
    const isMarkPastEnd = mark?.index === this.lines.length && top + PART.lines > this.lines.length;
    if (mark && (isMarkPastEnd || this.#shown().querySelector("mark"))) {
      this.#showPart(this.#lineStart(mark.index) + mark.from, mark.length);
    } else {
      const column = Math.min(Math.floor(corner.column), this.lines[top]?.length ?? 0);
      this.#showPart(this.#lineStart(top) + column, 0);
    }
  }

  /** @param {InputEvent} event */
  #prepare({ inputType }) {
    const { selectionStart, selectionEnd, value } = this.#area;
    this.#wasAllSelected = !this.#part && selectionEnd - selectionStart === value.length;
    const last = this.#typing;
    const isInPlace = last?.cursor === selectionStart && last.cursor === selectionEnd;
    if (!isInPlace || last.type !== inputType || !KEYSTROKE.test(inputType)) this.#typing = null;
  }

  /** @param {InputEvent} event */
  #type({ inputType }) {
    const text = this.#around(this.#area.value);
    const cursor = (this.#part?.before.length ?? 0) + this.#area.selectionEnd;
    const edit = this.#wasAllSelected
      ? this.#additionIn(text)
      : editBetween(this.#text, text, cursor);
    const run = this.#typing?.run ?? Symbol("run");
    this.#typing = inputType ? { run, type: inputType, cursor: this.#area.selectionEnd } : null;
    this.#wasAllSelected = false;
    this.#take(text);
    this.oninput(text, edit, run);
  }

  /** Takes a paste that the text area cannot. @param {ClipboardEvent} event */
  #paste(event) {
    if (!this.#hasFocus() || this.#area.readOnly) return;
    const pasted = withLineFeeds(event.clipboardData?.getData("text/plain") ?? "");
    if (pasted === "" || (!this.#scroller && !isLong(pasted))) return;
    event.preventDefault();

    const { before, after } = this.#aroundPaste();
    const text = before + pasted + after;
    const cursor = before.length + pasted.length;
    const edit = text === pasted ? this.#additionIn(text) : editBetween(this.#text, text, cursor);
    this.#take(text);
    this.#showWhole();
    if (edit) this.#goTo(cursor, 0);
    this.oninput(text, edit);
  }

  /** A paste replaces all the text, unless a place for it has been chosen. */
  #aroundPaste() {
    if (this.#scroller) return { before: this.#scroller.isAtEnd() ? this.#text : "", after: "" };
    const { value, selectionStart, selectionEnd } = this.#area;
    if (selectionEnd - selectionStart === value.length) return { before: "", after: "" };
    return {
      before: (this.#part?.before ?? "") + value.slice(0, selectionStart),
      after: value.slice(selectionEnd) + (this.#part?.after ?? ""),
    };
  }

  /** The edit, if another text only adds to an end of this one. @param {string} text */
  #additionIn(text) {
    const old = this.#text;
    if (old === "") return null;
    if (text.startsWith(old)) return editBetween(old, text, text.length);
    return text.endsWith(old) ? editBetween(old, text) : null;
  }

  /** The whole text, given the text area's. @param {string} value */
  #around(value) {
    return this.#part ? this.#part.before + value + this.#part.after : value;
  }

  /** @param {string} text */
  #take(text) {
    this.#text = text;
    this.lines = linesOf(text);
    this.#mark = null;
  }

  #showWhole() {
    this.#part = null;
    if (isLong(this.#text)) {
      this.#swap(new Scroller(this.lines, { frame: (index) => this.#frame(index) }), "");
    } else this.#swap(null, this.#text);
  }

  /** @param {number} index */
  #frame(index) {
    if (this.#mark?.index !== index) return null;
    const { from, length } = this.#mark;
    return { from, to: from + Math.max(length, 1), element: html("mark", {}) };
  }

  /** Shows the part around an offset, and selects there. @type {(offset: number, length: number) => void} */
  #showPart(offset, length) {
    const text = this.#text;
    const cursor = Math.min(offset, text.length);
    const firstLine = Math.max(0, this.#lineAt(cursor) - PART.linesAbove);
    const from = Math.max(this.#lineStart(firstLine), cursor - PART.characters / 2);
    const held = text
      .slice(from, from + PART.characters)
      .split("\n", PART.lines)
      .join("\n");
    const after = text.slice(from + held.length);
    this.#part = { before: text.slice(0, from), after, index: this.#lineAt(from) };
    this.#swap(null, held);
    this.#area.focus();
    this.#goTo(cursor - from, length);
  }

  /** @type {(scroller: ?Scroller, value: string) => void} */
  #swap(scroller, value) {
    const hadFocus = this.#hasFocus();
    this.#scroller?.element.remove();
    this.#scroller = scroller;
    if (scroller) this.#area.after(scroller.element);
    this.#area.value = value;
    this.#area.hidden = scroller !== null;
    if (hadFocus) this.#shown().focus({ preventScroll: true });
    this.onswap();
  }

  /** The offset counts in what is shown. @type {(offset: number, length: number) => void} */
  #goTo(offset, length) {
    if (this.#scroller) {
      const index = this.#lineAt(offset);
      this.#scroller.reveal(index, offset - this.#lineStart(index));
    } else {
      this.#area.setSelectionRange(offset, offset + length);
      scrollToOffset(this.#area, offset);
    }
  }

  #shown() {
    return this.#scroller?.element ?? this.#area;
  }

  #hasFocus() {
    return document.activeElement === this.#shown();
  }

  /** @param {number} index */
  #lineStart(index) {
    return this.lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  }

  /** @param {number} offset */
  #lineAt(offset) {
    return this.#text.slice(0, offset).split("\n").length - 1;
  }
}

/**
 * A text area does not scroll to its selection, nor say where that is. So a copy of it is measured.
 * @type {(area: HTMLTextAreaElement, offset: number) => void}
 */
function scrollToOffset(area, offset) {
  const rest = html("span", {}, area.value.slice(offset, offset + 100) || " ");
  const copy = html("pre", { class: "measured" }, area.value.slice(0, offset), rest);
  copy.style.width = `${area.clientWidth}px`;
  copy.style.whiteSpace = area.wrap === "off" ? "pre" : "pre-wrap";
  document.body.append(copy);
  area.scrollTo(rest.offsetLeft - area.clientWidth / 2, rest.offsetTop - area.clientHeight / 2);
  copy.remove();
}
