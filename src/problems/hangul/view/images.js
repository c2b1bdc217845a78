// Finds the images of an input, even a faulty one, and the pixels that a message is about.

import { clamp } from "../../dom.js";
import { INK } from "./bitmap.js";

/** @import {Diagnostic} from "../../api.js" */
/** @import {Cell} from "./bitmap.js" */

/**
 * @typedef {object} Image
 * @property {number} start the index of its first row's line
 * @property {string[]} rows
 * @property {number} width to draw it with
 */

const SIZE = /^\s*(?<height>0*[1-9]\d*)\s+(?<width>\d+)\s*$/;

/** An image starts after a size, or else at its first row. @type {(lines: string[]) => Image[]} */
export function imagesIn(lines) {
  const images = [];
  let at = 0;
  while (at < lines.length) {
    const size = lines[at].match(SIZE)?.groups;
    const start = size ? at + 1 : at;
    const rows = rowsFrom(lines, start, Number(size?.height ?? 0));
    const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
    // One more column is enough to show that the rows fall short of their size.
    const width = Number(size?.width) > longest ? longest + 1 : longest;
    if (size || rows.length > 0) images.push({ start, rows, width });
    at = Math.max(start + rows.length, at + 1);
  }
  return images;
}

/** @type {(lines: string[], start: number, height: number) => string[]} */
function rowsFrom(lines, start, height) {
  const rows = [];
  for (let at = start; at < lines.length; at++) {
    // As for the service, a garbled line is a row if the size leaves room for it.
    const isGarbledRow = rows.length < height && /[^\d\s]/.test(lines[at]);
    if (!/^[.#]/.test(lines[at]) && !isGarbledRow) break;
    rows.push(lines[at].trimEnd());
  }
  return rows;
}

/**
 * A message points at an image's size or at one of its rows. A missing row is on the line after.
 * @type {(image: Image, note: Diagnostic) => boolean}
 */
export function isAbout({ start, rows }, { line = -1, code }) {
  const last = code === "wrong_row_count" ? line - 1 : line;
  return start <= last && last <= start + rows.length;
}

/** @type {(image: Image, note: Diagnostic) => Cell[]} */
export function flawedCells({ start, rows, width }, note) {
  const row = (note.line ?? 0) - 1 - start;
  const column = (note.column ?? 1) - 1;
  if (note.code === "wrong_row_count" || note.code === "invalid_size") {
    return restOfRow({ row: clamp(row, 0, rows.length - 1), column: 0 }, width);
  }
  if (note.code === "wrong_row_length") return restOfRow({ row, column }, width);
  if (note.code === "empty_image" || row < 0) return [];
  return rows[row]?.[column] === INK ? shapeAt({ row, column }, rows) : [{ row, column }];
}

/** @type {(first: Cell, width: number) => Cell[]} */
function restOfRow({ row, column }, width) {
  return Array.from({ length: width - column }, (_, index) => ({ row, column: column + index }));
}

/** @type {(first: Cell, rows: string[]) => Cell[]} */
function shapeAt(first, rows) {
  const shape = new Map([[`${first.row},${first.column}`, first]]);
  // A map's loop also visits what is added meanwhile.
  for (const { row, column } of shape.values()) {
    const neighbours = [
      { row: row - 1, column },
      { row: row + 1, column },
      { row, column: column - 1 },
      { row, column: column + 1 },
    ];
    for (const cell of neighbours) {
      if (rows[cell.row]?.[cell.column] === INK) shape.set(`${cell.row},${cell.column}`, cell);
    }
  }
  return [...shape.values()];
}
