// A box to type, paste or drop a text in, with the buttons that open, copy, download and clear it.

import { showAlert } from "./alert.js";
import {
  EMPTY,
  LEGACY_CHARSET,
  download,
  edited,
  exactText,
  fileName,
  fromFile,
  toBlob,
} from "./content.js";
import { button, byId, copyButton, counted, html, onFiles } from "./dom.js";
import { TextBox } from "./textbox.js";

/** @import {Content, Edit} from "./content.js" */

/**
 * @typedef {object} Change
 * @property {Content} content
 * @property {?Edit} [edit] if it is the old text edited, and not another in its place
 * @property {symbol} [run] if it was typed, the run of keystrokes that it is a part of
 */

const MAX_FILE_MIB = 64;

export class Editor {
  content = EMPTY;
  /** Names the downloads. */
  problem = "";
  /** If it is set, a file of more bytes is cut, and not refused. @type {number | undefined} */
  fileLimit;
  /** @type {(change: Change) => void} */
  onchange = () => {};

  #origin = html("p", { class: "legend origin" });
  #size = html("span", {});
  #picker = html("input", { type: "file", hidden: "" });
  #open = button("Open file", () => this.#picker.click());
  #edit = button("Edit", () => this.box.toggleEditing());
  #copy = copyButton(() => exactText(this.content));
  #download = html("button", {}, "Download");
  #clear = button("Clear", () => this.onchange({ content: EMPTY }));

  /**
   * @param {string} id its text area's
   * @param {string} extension of its downloads
   */
  constructor(id, extension) {
    this.area = byId(id, HTMLTextAreaElement);
    this.box = new TextBox(this.area);
    this.box.oninput = (text, edit, run) => {
      this.content = edit ? edited(this.content, edit) : { text };
      this.#showTools();
      this.onchange({ content: this.content, edit, run });
    };
    this.box.onswap = () => this.#showTools();
    this.#download.onclick = () => {
      download(toBlob(this.content), fileName(this.content, this.problem, extension));
    };
    const buttons = [this.#edit, this.#open, this.#copy, this.#download, this.#clear];
    this.area.after(
      html("div", { class: "tools" }, this.#size, ...buttons),
      this.#origin,
      this.#picker,
    );
    onFiles(this.#picker, this.area.parentElement ?? this.area, ([file]) => this.#read(file));
    this.#showTools();
  }

  /** @param {Content} content */
  show(content, { isFixed = false } = {}) {
    const before = this.content;
    this.content = content;
    this.area.readOnly = isFixed;
    if (content !== before) this.box.show(content.text);
    this.#showTools();
  }

  #showTools() {
    const { text, file } = this.content;
    const { lines, isLong, partStart } = this.box;
    this.#size.textContent = text ? counted(lines.length, "line") : "";
    for (const tool of [this.#copy, this.#download, this.#clear]) tool.disabled = !text && !file;
    for (const tool of [this.#open, this.#clear]) tool.hidden = this.area.readOnly;
    this.#edit.hidden = this.area.readOnly || !isLong;
    this.#edit.textContent = partStart === null ? "Edit" : "Done";
    this.#origin.textContent =
      partStart === null
        ? originOf(this.content)
        : `Editing a part, from line ${partStart.toLocaleString("en")}`;
    this.#origin.title = this.#origin.textContent;
  }

  /** @param {File} file */
  async #read(file) {
    if (this.area.readOnly) return;
    if (!this.fileLimit && file.size > MAX_FILE_MIB * 2 ** 20) {
      showAlert({
        code: "file_too_large",
        detail: `the file ${file.name} is over ${MAX_FILE_MIB} MiB`,
      });
      return;
    }
    // It belongs to the problem that was shown when it was chosen.
    const { onchange } = this;
    const { reply, error } = await fromFile(file, this.fileLimit ?? file.size);
    if (error) showAlert(error);
    else onchange({ content: reply });
  }
}

/** @param {Content} content */
function originOf({ origin, name, file, recipe }) {
  if (origin) return origin;
  if (file?.charset === LEGACY_CHARSET) return `${name}, read as Windows-1252`;
  if (file) return `${name}, sent byte for byte`;
  if (name) return `${name}, in UTF-8 with its own line ends`;
  if (!recipe) return "";
  const seed = recipe.text ? `Your text, seed ${recipe.seed}` : `Seed ${recipe.seed}`;
  return `${seed}, ${recipe.test ?? recipe.size}, version ${recipe.version}`;
}

export const editors = {
  input: new Editor("input", "in"),
  attempt: new Editor("attempt", "out"),
  expected: new Editor("expected", "ans"),
  output: new Editor("output", "ans"),
};
