// A box to type, paste or drop a text in, with the buttons that open, copy, download and clear it.

import { showAlert } from "./alert.js";
import {
  EMPTY,
  LEGACY_CHARSET,
  edited,
  exactText,
  fromFile,
  linesOf,
  withLineFeeds,
} from "./content.js";
import { button, byId, copyButton, counted, html, onFileDrop } from "./dom.js";
import { scroller } from "./lines.js";

/** @import {Content} from "./content.js" */
/** @import {Scroller} from "./lines.js" */

/** A text area lays out all of its text, which takes seconds for a large test. That is edited a part at a time. */
const EDITABLE = { characters: 100_000, lines: 2000 };
const PART = { characters: 20_000, lines: 200, linesAbove: 3 };

/** @type {(text: string) => boolean} */
const isLong = (text) => text.length > EDITABLE.characters || linesOf(text).length > EDITABLE.lines;

export class Editor {
  content = EMPTY;
  /** @type {string[]} */
  lines = [];
  /** The user typed, in the text or over all of it. @type {(content: Content, isEdit: boolean) => void} */
  ontype = () => {};
  /** The user put something else in the whole text's place. @type {(content: Content) => void} */
  onreplace = () => {};
  ondownload = () => {};

  /** Stands in for the text area. @type {?Scroller} */
  #viewer = null;
  /** The place that a message speaks of, in UTF-16 units. @type {?{index: number, from: number, length: number}} */
  #mark = null;
  #isAllSelected = false;
  /** If the text area holds a part of the text: its first line's index, and the rest. @type {?{index: number, before: string, after: string}} */
  #part = null;
  #origin = html("p", { class: "legend origin" });
  #size = html("span", {});
  #picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  #open = button("Open file", () => this.#picker.click());
  #edit = button(
    "Edit",
    () => (this.#part ? this.#showWhole(this.#part.index) : this.#showPart()),
    { hidden: "" },
  );
  #copy = Object.assign(
    copyButton(() => exactText(this.content)),
    { disabled: true },
  );
  #download = button("Download", () => this.ondownload(), { disabled: "" });
  #clear = button("Clear", () => this.onreplace(EMPTY), { disabled: "" });

  /** @param {string} id its text area's */
  constructor(id) {
    this.area = byId(id, HTMLTextAreaElement);
    const tools = html(
      "div",
      { class: "tools" },
      this.#size,
      this.#edit,
      this.#open,
      this.#copy,
      this.#download,
      this.#clear,
    );
    this.area.after(tools, this.#origin, this.#picker);
    this.area.onbeforeinput = () => {
      this.#isAllSelected =
        !this.#part && this.area.selectionEnd - this.area.selectionStart === this.area.value.length;
    };
    this.area.oninput = () => {
      const isEdit = !this.#isAllSelected;
      [this.#isAllSelected, this.#mark] = [false, null];
      this.#take(this.#holding(this.area.value));
      this.ontype(this.content, isEdit);
    };
    // What cannot be typed in gets no paste of its own.
    document.addEventListener("paste", (event) => this.#paste(event));
    this.#picker.onchange = () =>
      void this.#read(this.#picker.files?.[0]).finally(() => (this.#picker.value = ""));
    onFileDrop(
      this.area.parentElement ?? this.area,
      ([file]) => void (this.area.readOnly || this.#read(file)),
    );
  }

  /**
   * @param {Content} content
   * @param {boolean} [isFixed] whether it may only be read
   */
  show(content, isFixed = false) {
    this.area.readOnly = this.#open.hidden = this.#clear.hidden = isFixed;
    if (content === this.content) return;
    [this.content, this.#mark] = [content, null];
    this.#showWhole();
  }

  /**
   * Marks a place in a long text, where Edit then puts the cursor. Columns count characters.
   * @param {number} line
   * @param {number} column
   */
  mark(line, column) {
    const characters = [...(this.lines[line - 1] ?? "").slice(0, 2 * column)];
    const from = characters.slice(0, column - 1).join("").length;
    if (this.#mark?.index === line - 1 && this.#mark.from === from) return this.#mark;
    this.#mark = { index: line - 1, from, length: characters[column - 1]?.length ?? 0 };
    this.#viewer?.reveal(line - 1, from);
    return this.#mark;
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  select(line, column) {
    if (this.#part) this.#showWhole();
    const { index, from, length } = this.mark(line, column);
    (this.#viewer ?? this.area).focus();
    if (this.#viewer) this.#viewer.reveal(index, from);
    else this.#putCursor(this.#offset(index) + from, length);
  }

  /**
   * @param {number} start in the text area
   * @param {number} length
   */
  #putCursor(start, length) {
    this.area.setSelectionRange(start, start + length);
    scrollToOffset(this.area, start);
  }

  /** @param {Content} content */
  #take(content) {
    const { text, file } = (this.content = content);
    this.lines = linesOf(text);
    this.#size.textContent = text ? counted(this.lines.length, "line") : "";
    this.#copy.disabled = this.#download.disabled = this.#clear.disabled = !text && !file;
    const editing =
      this.#part && `Editing a part, from line ${(this.#part.index + 1).toLocaleString("en")}`;
    this.#origin.textContent = this.#origin.title = editing ?? originOf(content);
  }

  /** @param {number} [index] the line to scroll to */
  #showWhole(index) {
    this.#part = null;
    this.#take(this.content);
    /** @type {import("./lines.js").Painter["frame"]} */
    const frame = (at) =>
      at === this.#mark?.index
        ? {
            from: this.#mark.from,
            to: this.#mark.from + (this.#mark.length || 1),
            element: html("mark", {}),
          }
        : null;
    this.#swap(isLong(this.content.text) ? scroller(this.lines, { frame }) : this.content.text);
    if (index) this.#viewer?.reveal(index, 0);
  }

  /** Around the marked place, unless the viewer has been scrolled away from it. */
  #showPart() {
    const [{ text }, [top, left]] = [
      this.content,
      this.#viewer?.corner().map(Math.floor) ?? [0, 0],
    ];
    const isAtEnd = this.#mark?.index === this.lines.length && top + PART.lines > this.lines.length;
    const mark = isAtEnd || this.#viewer?.querySelector("mark") ? this.#mark : null;
    const cursor = Math.min(
      text.length,
      mark
        ? this.#offset(mark.index) + mark.from
        : this.#offset(top) + Math.min(this.lines[top]?.length ?? 0, left),
    );
    const from = Math.max(
      this.#offset(mark ? Math.max(0, mark.index - PART.linesAbove) : top),
      cursor - PART.characters / 2,
    );
    const held = text
      .slice(from, from + PART.characters)
      .split("\n", PART.lines)
      .join("\n");
    const before = text.slice(0, from);
    this.#part = {
      index: before.split("\n").length - 1,
      before,
      after: text.slice(from + held.length),
    };
    this.#take(this.content);
    this.#swap(held);
    this.area.focus();
    this.#putCursor(cursor - from, mark?.length ?? 0);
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
    return edited(this.content, this.#part ? this.#part.before + value + this.#part.after : value);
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
    const { reply, error } = file ? await fromFile(file) : {};
    if (reply) onreplace(reply);
    if (error) showAlert(error);
  }
}

/** @type {(content: Content) => string} */
function originOf({ name, file, recipe }) {
  if (file)
    return `${name}, ${file.charset === LEGACY_CHARSET ? "read as Windows-1252" : "sent byte for byte"}`;
  if (name) return `${name}, in UTF-8 with its own line ends`;
  return recipe
    ? `${recipe.text ? "Your text, seed" : "Seed"} ${recipe.seed}, ${recipe.test ?? recipe.size}, version ${recipe.version}`
    : "";
}

/**
 * A text area does not scroll to its selection, nor say where that is. So a copy of it is measured.
 * @param {HTMLTextAreaElement} area
 * @param {number} offset
 */
function scrollToOffset(area, offset) {
  const rest = html("span", {}, area.value.slice(offset, offset + 100) || " ");
  const copy = document.body.appendChild(
    html("pre", { class: "measured" }, area.value.slice(0, offset), rest),
  );
  Object.assign(copy.style, {
    width: `${area.clientWidth}px`,
    whiteSpace: area.wrap === "off" ? "pre" : "pre-wrap",
  });
  area.scrollTo(rest.offsetLeft - area.clientWidth / 2, rest.offsetTop - area.clientHeight / 2);
  copy.remove();
}

export const editors = {
  input: new Editor("input"),
  attempt: new Editor("attempt"),
  expected: new Editor("expected"),
  output: new Editor("output"),
};
