// Finds the images of an input, even a faulty one, and the pixels that a message is about.

/** @import {Diagnostic} from "../../api.js" */
/** @import {Cell} from "./bitmap.js" */

/** @typedef {{start: number, end: number, width: number}} Image The indexes of its rows' lines, and its declared width. */

/**
 * An image starts after a size, or else at its first row.
 * @param {string[]} lines
 * @returns {Image[]}
 */
export function imagesIn(lines) {
  const images = [];
  for (let at = 0; at < lines.length;) {
    const [size, height, width] = lines[at].match(/^\s*(0*[1-9]\d*)\s+(\d+)\s*$/) ?? ["", 0, 0];
    const start = size ? at + 1 : at;
    let end = start;
    // As for the service, a garbled line is a row if the size leaves room for it.
    while (
      /^[.#]/.test(lines[end] ?? "") ||
      (end - start < +height && /[^\d\s]/.test(lines[end] ?? ""))
    )
      end += 1;
    if (size || end > start) images.push({ start, end, width: +width });
    at = Math.max(end, at + 1);
  }
  return images;
}

/** A message points at an image's size or one of its rows. A missing row is on the line after. @type {(image: Image, note: Diagnostic) => boolean} */
export function isAbout({ start, end }, { line = -1, code }) {
  const last = code === "wrong_row_count" ? line - 1 : line;
  return start <= last && last <= end;
}

/**
 * @param {Diagnostic} note
 * @param {number} start the index of the first row's line
 * @param {string[][]} rows
 * @param {number} width
 * @returns {Cell[]}
 */
export function flawedCells({ code, line = 0, column = 1 }, start, rows, width) {
  const row = line - 1 - start;
  /** @type {(row: number, from: number) => Cell[]} */
  const restOf = (row, from) => Array.from({ length: width - from }, (_, at) => [row, from + at]);
  if (code === "wrong_row_count" || code === "invalid_size")
    return restOf(Math.max(0, Math.min(row, rows.length - 1)), 0);
  if (code === "wrong_row_length") return restOf(row, column - 1);
  if (row < 0) return [];
  return rows[row]?.[column - 1] === "#" ? shapeAt([row, column - 1], rows) : [[row, column - 1]];
}

/** @type {(first: Cell, rows: string[][]) => Cell[]} */
function shapeAt(first, rows) {
  const shape = new Map([[first.join(), first]]);
  // A map's loop also visits what is added meanwhile.
  for (const [row, column] of shape.values()) {
    for (const [y, x] of [
      [row - 1, column],
      [row + 1, column],
      [row, column - 1],
      [row, column + 1],
    ]) {
      if (rows[y]?.[x] === "#") shape.set(`${y},${x}`, [y, x]);
    }
  }
  return [...shape.values()];
}
