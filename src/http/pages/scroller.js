// Shows a text of any height and width, by drawing only the part that is scrolled into view.

import { clamp, html, isShortcut } from "./dom.js";

/**
 * @typedef {{from: number, to: number, element: HTMLElement}} Frame It goes around a part of a line.
 *
 * @typedef {object} Painter It counts from 0, and its columns are UTF-16 units.
 * @property {(line: string, from: number, to: number) => (Node | string)[]} [paint] draws a part
 * @property {(index: number) => ?Frame} [frame] gives that line's frame, if it has one
 */

/** In pixels, as in the style sheet. */
const LINE_HEIGHT = 20;
/** Browsers have a largest element. Past this, a line or a column takes less scrolling. */
const LARGEST = { lines: 400_000, columns: 800_000 };
/** More than the largest box holds, with what is drawn above it and to its left. */
const DRAWN = { lines: 40, columns: 400, above: 5, left: 100 };

export class Scroller {
  #lines;
  #columns;
  #painter;
  /** Holds the lines that are drawn. */
  #sheet = html("div", {});
  /** Is as large as all the lines. */
  #space = html("div", { class: "space" }, this.#sheet);
  /** @type {?{top: number, left: number}} */
  #drawn = null;
  element = html("pre", { tabindex: 0 }, this.#space);

  /**
   * @param {string[]} lines
   * @param {Painter} painter
   */
  constructor(lines, painter) {
    this.#lines = lines;
    this.#columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
    this.#painter = painter;
    this.#space.style.height = `${Math.min(lines.length, LARGEST.lines) * LINE_HEIGHT}px`;
    this.#space.style.width = `${Math.min(this.#columns, LARGEST.columns)}ch`;
    this.element.onscroll = () => this.#draw();
    this.element.onkeydown = (event) => {
      if (event.key !== "a" || !isShortcut(event)) return;
      event.preventDefault();
      getSelection()?.selectAllChildren(this.element);
    };
    this.element.oncopy = (event) => {
      if (!this.#isAllSelected()) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", `${lines.join("\n")}\n`);
    };
    this.#draw();
  }

  /** The row and the column that are scrolled to, which need not be whole. */
  corner() {
    const { rows, columns } = this.#perPixel();
    // Outside the page it has no size, and those are not numbers.
    return {
      row: this.element.scrollTop * rows || 0,
      column: this.element.scrollLeft * columns || 0,
    };
  }

  /** Whether the reader has scrolled to the end, and has not selected all. */
  isAtEnd() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    const isAtBottom = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < LINE_HEIGHT;
    return isAtBottom && !this.#isAllSelected();
  }

  /** Scrolls a place to the middle. @type {(index: number, column: number) => void} */
  reveal(index, column) {
    const { element } = this;
    const { rows, columns } = this.#perPixel();
    element.scrollTop = (index + 1 - element.clientHeight / LINE_HEIGHT / 2) / rows;
    element.scrollLeft = (column - element.clientWidth / this.#characterWidth() / 2) / columns;
    this.#drawn = null;
    this.#draw();
  }

  #isAllSelected() {
    return getSelection()?.anchorNode === this.element;
  }

  #characterWidth() {
    return this.#space.offsetWidth / Math.min(this.#columns, LARGEST.columns);
  }

  /** How many rows, and how many columns, pass for each pixel that is scrolled. */
  #perPixel() {
    const { clientHeight, clientWidth } = this.element;
    const { offsetHeight, offsetWidth } = this.#space;
    const width = this.#characterWidth();
    return {
      rows: stretch(this.#lines.length * LINE_HEIGHT, offsetHeight, clientHeight) / LINE_HEIGHT,
      columns: stretch(this.#columns * width, offsetWidth, clientWidth) / width,
    };
  }

  #draw() {
    const { row, column } = this.corner();
    const { scrollTop, scrollLeft } = this.element;
    const top = clamp(Math.floor(row) - DRAWN.above, 0, this.#lines.length - DRAWN.lines);
    const left = clamp(Math.floor(column) - DRAWN.left, 0, this.#columns - DRAWN.columns);
    this.#sheet.style.top = `${scrollTop - (row - top) * LINE_HEIGHT}px`;
    this.#sheet.style.left = left === 0 ? "0" : `calc(${scrollLeft}px - ${column - left}ch)`;
    // To draw the same again would lose a selection.
    if (this.#drawn?.top === top && this.#drawn.left === left) return;
    this.#drawn = { top, left };
    this.#sheet.replaceChildren();
    for (let index = top; index < Math.min(top + DRAWN.lines, this.#lines.length); index++) {
      this.#sheet.append(...this.#drawLine(index, left), "\n");
    }
  }

  /** @type {(index: number, left: number) => (Node | string)[]} */
  #drawLine(index, left) {
    const paint = this.#painter.paint ?? ((line, from, to) => [line.slice(from, to)]);
    const right = left + DRAWN.columns;
    const frame = this.#painter.frame?.(index);
    if (!frame || frame.to <= left || frame.from >= right) {
      return paint(this.#lines[index], left, right);
    }

    const from = Math.max(frame.from, left);
    const to = Math.min(frame.to, right);
    const line = this.#lines[index].padEnd(frame.to);
    frame.element.append(...paint(line, from, to));
    return [...paint(line, left, from), frame.element, ...paint(line, to, right)];
  }
}

/**
 * How much faster a text must pass than its smaller space, for both to end together.
 * @type {(text: number, space: number, box: number) => number}
 */
const stretch = (text, space, box) => (text > space + 1 ? (text - box) / (space - box) : 1);
