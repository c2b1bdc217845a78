// One image, whose pixels can be changed with a pointer or with the keyboard.

import { clamp, svg } from "../../dom.js";

/** @import {Area} from "../../api.js" */

/**
 * @typedef {{sound: string, row: number, column: number, width: number, height: number}} Letter
 * @typedef {{row: number, column: number}} Cell Counted from 0.
 *
 * @typedef {object} Pen
 * @property {() => boolean} isLocked
 * @property {() => boolean} isErasing
 * @property {(rows: string[]) => void} onstroke called after each whole stroke
 */

export const INK = "#";
const PAPER = ".";
/** The side of a pixel on the screen. */
const ZOOM = { least: 8, most: 26 };
/** Up to this width an image shrinks to fit a phone. Past it, it scrolls. */
const WIDEST_TO_FIT = 45;
/** In the image's pixels. Those of a wide image are small, so its labels take more of them. */
const LABEL = { size: 0.85, wideSize: 1.4, wideFrom: 61, gap: 0.25 };
const BOX_MARGIN = 0.15;
/** @type {Record<string, Cell | undefined>} */
const MOVES = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export class Bitmap {
  #rows;
  #width;
  #pen;
  #cursor = { row: 0, column: 0 };
  /** Where the pointer is, while it is down. @type {?{cell: Cell, hasMoved: boolean}} */
  #stroke = null;
  #ink = svg("path", { class: "ink", "shape-rendering": "crispEdges" });
  #marks = svg("g", {});
  #marker = svg("rect", { class: "cursor", width: 1, height: 1 });
  element = svg("svg", {
    class: "bitmap",
    tabindex: 0,
    role: "application",
    "aria-label": "Bitmap",
  });

  /**
   * @param {string[]} rows any may be shorter than the width
   * @param {number} width
   * @param {Pen} pen
   */
  constructor(rows, width, pen) {
    this.#rows = rows.map((row) => [...row]);
    this.#width = width;
    this.#pen = pen;
    const { element } = this;
    element.setAttribute("viewBox", `0 0 ${width} ${rows.length}`);
    element.append(grid(width, rows.length), this.#ink, this.#marks, this.#marker);
    if (width > WIDEST_TO_FIT) element.style.minWidth = `${width * ZOOM.least}px`;
    element.style.maxWidth = `${width * ZOOM.most}px`;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#drag(event);
    element.onpointerup = () => this.#lift();
    element.onpointercancel = () => this.#lift();
    element.onkeydown = (event) => this.#onKey(event);
    this.#paint();
  }

  /** @type {(letters: Letter[], fault: ?Area, flaws: Cell[]) => void} */
  mark(letters, fault, flaws) {
    const fontSize = this.#width >= LABEL.wideFrom ? LABEL.wideSize : LABEL.size;
    this.#marks.replaceChildren(...letters.flatMap((letter) => boxed(letter, fontSize, fault)));
    if (flaws.length > 0) {
      this.#marks.append(svg("path", { class: "flaw", d: flaws.map(square).join("") }));
    }
  }

  clear() {
    for (const row of this.#rows) row.fill(PAPER);
    this.#endStroke();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // Unless the style sheet keeps it from scrolling, a finger draws only by a tap.
    const mayScroll =
      event.pointerType !== "mouse" && getComputedStyle(this.element).touchAction !== "none";
    this.element.onclick = mayScroll ? (tap) => this.#flip(this.#cellAt(tap)) : null;
    if (mayScroll || this.#pen.isLocked() || event.button !== 0 || !event.isPrimary) return;
    this.element.setPointerCapture(event.pointerId);
    this.#stroke = { cell: this.#cellAt(event), hasMoved: false };
  }

  /** A drag does not go by its first pixel, since a stroke often starts on another. @param {PointerEvent} event */
  #drag(event) {
    if (!this.#stroke || !event.isPrimary) return;
    const cells = line(this.#stroke.cell, this.#cellAt(event));
    if (cells.length === 0) return;
    for (const cell of cells) this.#put(cell, this.#pen.isErasing() ? PAPER : INK);
    this.#stroke = { cell: this.#cellAt(event), hasMoved: true };
    this.#paint();
  }

  #lift() {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (stroke?.hasMoved) this.#endStroke();
    else if (stroke) this.#flip(stroke.cell);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const move = MOVES[event.key];
    const { row, column } = this.#cursor;
    if (move) this.#moveTo({ row: row + move.row, column: column + move.column });
    else if (event.key === " ") this.#flip(this.#cursor);
    else return;
    event.preventDefault();
    this.#marker.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Cell} cell */
  #flip(cell) {
    if (this.#pen.isLocked()) return;
    const isInk = this.#rows[cell.row]?.[cell.column] === INK;
    this.#put(cell, isInk || this.#pen.isErasing() ? PAPER : INK);
    this.#endStroke();
  }

  /** @type {(cell: Cell, pixel: string) => void} */
  #put(cell, pixel) {
    this.#moveTo(cell);
    if (this.#rows[cell.row]?.[cell.column]) this.#rows[cell.row][cell.column] = pixel;
  }

  /** @param {Cell} cell */
  #moveTo(cell) {
    const row = clamp(cell.row, 0, this.#rows.length - 1);
    const column = clamp(cell.column, 0, this.#width - 1);
    this.#cursor = { row, column };
    this.#marker.setAttribute("transform", `translate(${column} ${row})`);
  }

  /** @param {MouseEvent} event */
  #cellAt({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    return {
      row: Math.floor(((clientY - box.top) / box.height) * this.#rows.length),
      column: Math.floor(((clientX - box.left) / box.width) * this.#width),
    };
  }

  #endStroke() {
    this.#paint();
    this.#pen.onstroke(this.#rows.map((pixels) => pixels.join("")));
  }

  #paint() {
    let path = "";
    for (const [row, pixels] of this.#rows.entries()) {
      for (const [column, pixel] of pixels.entries()) {
        if (pixel === INK) path += square({ row, column });
      }
    }
    this.#ink.setAttribute("d", path);
  }
}

/** @type {(width: number, height: number) => SVGElement} */
function grid(width, height) {
  let path = "";
  for (let row = 0; row <= height; row++) path += `M0 ${row}h${width}`;
  for (let column = 0; column <= width; column++) path += `M${column} 0v${height}`;
  return svg("path", { class: "grid", d: path });
}

/** @param {Cell} cell */
const square = ({ row, column }) => `M${column} ${row}h1v1h-1z`;

/**
 * The cells from one to another, as a quick stroke skips some. There are none if the two are one.
 * @type {(from: Cell, to: Cell) => Cell[]}
 */
function line(from, to) {
  const down = to.row - from.row;
  const across = to.column - from.column;
  const steps = Math.max(Math.abs(down), Math.abs(across));
  if (steps === 0) return [];
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: Math.round(from.row + (down * step) / steps),
    column: Math.round(from.column + (across * step) / steps),
  }));
}

/** @type {(letter: Letter, fontSize: number, fault: ?Area) => SVGElement[]} */
function boxed(letter, fontSize, fault) {
  const x = letter.column - 1 - BOX_MARGIN;
  const y = letter.row - 1 - BOX_MARGIN;
  const width = letter.width + 2 * BOX_MARGIN;
  const height = letter.height + 2 * BOX_MARGIN;
  const isFault = fault?.line === letter.row && fault.column === letter.column;
  // A label above the first row would be cut off.
  const baseline = Math.max(y - LABEL.gap, fontSize * 0.6);
  return [
    svg("rect", { class: isFault ? "box fault" : "box", x, y, width, height, rx: 0.2 }),
    svg("text", { class: "label", x, y: baseline, "font-size": fontSize }, letter.sound),
  ];
}
