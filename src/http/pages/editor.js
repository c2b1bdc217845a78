// A box to type, paste or drop a text in, with the buttons that open, copy, download and clear it.

import { EMPTY, fromFile, linesOf, withLineFeeds } from "./content.js";
import { button, byId, copyButton, counted, html } from "./dom.js";
import { scroller } from "./lines.js";

/** @import {Content} from "./content.js" */
/** @import {Scroller} from "./lines.js" */

/** A text area lays out all of its text, which takes seconds for a large test. That is edited a part at a time. */
const EDITABLE = { characters: 100_000, lines: 2000 };
const PART = { characters: 20_000, lines: 200 };

/** @type {(text: string) => boolean} */
const isLong = (text) => text.length > EDITABLE.characters || linesOf(text).length > EDITABLE.lines;

export class Editor {
  content = EMPTY;
  /** @type {string[]} */
  lines = [];
  /** The user typed. @type {(content: Content) => void} */
  ontype = () => {};
  /** The user put something else in the whole text's place. @type {(content: Content) => void} */
  onreplace = () => {};
  ondownload = () => {};

  /** Stands in for the text area. @type {?Scroller} */
  #viewer = null;
  #mark = { index: -1, from: 0, to: 0 };
  /** If the text area holds a part of the text: its first line's index, and the rest. @type {?{index: number, before: string, after: string}} */
  #part = null;
  #origin = html("p", { class: "legend origin" });
  #size = html("span", {});
  #picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  #open = button("Open file", () => this.#picker.click());
  #edit = button("Edit", () => (this.#part ? this.#showWhole(this.#part.index) : this.#showPart()), { hidden: "" });
  #copy = copyButton(() => this.content.text);
  #download = button("Download", () => this.ondownload(), { disabled: "" });
  #clear = button("Clear", () => this.onreplace(EMPTY), { disabled: "" });

  /** @param {string} id its text area's */
  constructor(id) {
    this.area = byId(id, HTMLTextAreaElement);
    const tools = html("div", { class: "tools" }, this.#size, this.#edit, this.#open, this.#copy, this.#download, this.#clear);
    this.area.after(tools, this.#origin, this.#picker);
    this.area.oninput = () => {
      this.#take(this.#holding(this.area.value));
      this.ontype(this.content);
    };
    // What cannot be typed in gets no paste of its own.
    document.addEventListener("paste", (event) => this.#paste(event));
    this.#picker.onchange = () => void this.#read(this.#picker.files?.[0]).finally(() => (this.#picker.value = ""));
    this.area.parentElement?.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    this.area.parentElement?.addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      if (!this.area.readOnly) void this.#read(event.dataTransfer?.files[0]);
    });
  }

  /**
   * @param {Content} content
   * @param {boolean} [isFixed] whether it may only be read
   */
  show(content, isFixed = false) {
    this.area.readOnly = this.#open.hidden = this.#clear.hidden = isFixed;
    if (content === this.content) return;
    this.content = content;
    this.#showWhole();
  }

  /**
   * Columns count characters, and a text area counts UTF-16 units.
   * @param {number} line
   * @param {number} column
   */
  select(line, column) {
    const characters = [...(this.lines[line - 1] ?? "").slice(0, 2 * column)];
    const from = characters.slice(0, column - 1).join("").length;
    const length = characters[column - 1]?.length ?? 0;
    if (this.#part) this.#showWhole();
    (this.#viewer ?? this.area).focus();
    if (this.#viewer) {
      this.#mark = { index: line - 1, from, to: from + (length || 1) };
      return this.#viewer.reveal(line - 1, from);
    }
    const start = this.#offset(line - 1) + from;
    this.area.setSelectionRange(start, start + length);
    scrollToOffset(this.area, start);
  }

  /** @param {Content} content */
  #take(content) {
    const { text, file, recipe } = (this.content = content);
    this.lines = linesOf(text);
    this.#size.textContent = text ? counted(this.lines.length, "line") : "";
    this.#copy.disabled = this.#download.disabled = this.#clear.disabled = !text && !file;
    const source = recipe?.text ? "Your text, seed" : "Seed";
    const generated = recipe ? `${source} ${recipe.seed}, ${recipe.test ?? recipe.size}, version ${recipe.version}` : "";
    const editing = this.#part && `Editing a part, from line ${(this.#part.index + 1).toLocaleString("en")}`;
    this.#origin.textContent = this.#origin.title = editing ?? (file ? `${file.name}, sent byte for byte` : generated);
  }

  /** @param {number} [index] the line to scroll to */
  #showWhole(index) {
    this.#part = null;
    this.#take(this.content);
    this.#mark = { index: -1, from: 0, to: 0 };
    /** @type {import("./lines.js").Painter["frame"]} */
    const frame = (at) => (at === this.#mark.index ? { ...this.#mark, element: html("mark", {}) } : null);
    this.#swap(isLong(this.content.text) ? scroller(this.lines, { frame }) : this.content.text);
    if (index) this.#viewer?.reveal(index, 0);
  }

  /** From where the viewer is scrolled to. */
  #showPart() {
    const [{ text }, [index, column]] = [this.content, this.#viewer?.corner().map(Math.floor) ?? [0, 0]];
    const from = this.#offset(index) + Math.min(this.lines[index]?.length ?? 0, column > PART.characters / 2 ? column : 0);
    const held = text.slice(from, from + PART.characters).split("\n", PART.lines).join("\n");
    this.#part = { index, before: text.slice(0, from), after: text.slice(from + held.length) };
    this.#take(this.content);
    this.#swap(held);
    this.area.setSelectionRange(0, 0);
    this.area.focus();
    this.area.scrollTo(0, 0);
  }

  /** @param {Scroller | string} shown a viewer, or a text for the text area */
  #swap(shown) {
    const hadFocus = this.#hasFocus();
    this.#viewer?.remove();
    [this.#viewer, this.area.value] = typeof shown === "string" ? [null, shown] : [shown, ""];
    if (this.#viewer) this.area.after(this.#viewer);
    this.area.hidden = this.#viewer !== null;
    this.#edit.hidden = this.area.readOnly || !(this.#viewer || this.#part);
    this.#edit.textContent = this.#part ? "Done" : "Edit";
    if (hadFocus) (this.#viewer ?? this.area).focus({ preventScroll: true });
  }

  #hasFocus() {
    return document.activeElement === (this.#viewer ?? this.area);
  }

  /** Where a line starts in the text. @param {number} index */
  #offset(index) {
    return this.lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  }

  /** The content, if this is in the text area. @param {string} value */
  #holding(value) {
    return { text: this.#part ? this.#part.before + value + this.#part.after : value };
  }

  /** Keeps a long text out of the text area. A paste on the viewer, or over all that is shown, replaces it all. @param {ClipboardEvent} event */
  #paste(event) {
    if (!this.#hasFocus() || this.area.readOnly) return;
    const pasted = withLineFeeds(event.clipboardData?.getData("text/plain") ?? "");
    if (this.#viewer ? pasted === "" : !isLong(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.area;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    this.onreplace(before || after ? this.#holding(before + pasted + after) : { text: pasted });
  }

  /** @param {File | undefined} file */
  async #read(file) {
    // It belongs to the problem that was shown when it was chosen.
    const { onreplace } = this;
    if (file) onreplace(await fromFile(file));
  }
}

/**
 * A text area does not scroll to its selection, nor say where that is. So a copy of it is measured.
 * @param {HTMLTextAreaElement} area
 * @param {number} offset
 */
function scrollToOffset(area, offset) {
  const rest = html("span", {}, area.value.slice(offset, offset + 100) || " ");
  const copy = document.body.appendChild(html("pre", { class: "measured" }, area.value.slice(0, offset), rest));
  Object.assign(copy.style, { width: `${area.clientWidth}px`, whiteSpace: area.wrap === "off" ? "pre" : "pre-wrap" });
  area.scrollTo(rest.offsetLeft - area.clientWidth / 2, rest.offsetTop - area.clientHeight / 2);
  copy.remove();
}

export const editors = { input: new Editor("input"), attempt: new Editor("attempt"), expected: new Editor("expected"), output: new Editor("output") };
