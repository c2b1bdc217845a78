// Shows a text of any height and width, by drawing only the part that is scrolled into view.

import { html } from "./dom.js";

/**
 * @typedef {object} Painter It counts from 0, and its columns are UTF-16 units.
 * @property {(line: string, from: number, to: number) => (Node | string)[]} [paint] draws a part of a line
 * @property {(index: number) => ?{from: number, to: number, element: HTMLElement}} [frame] what to put around a part of that line
 *
 * @typedef {HTMLElement & {corner: () => number[], reveal: (index: number, column: number) => void}} Scroller
 */

/** In pixels, as in the style sheet. */
const LINE_HEIGHT = 20;
/** Browsers have a largest element. Past this, a line or a column takes less scrolling than its size. */
const LARGEST = { lines: 400_000, columns: 800_000 };
/** More than the largest box holds, with what is drawn above it and to its left. */
const DRAWN = { lines: 40, columns: 400, above: 5, left: 100 };

/**
 * @param {string[]} lines
 * @param {Painter} [painter]
 * @returns {Scroller}
 */
export function scroller(
  lines,
  { paint = (line, from, to) => [line.slice(from, to)], frame } = {},
) {
  const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const sheet = html("div", {});
  const space = html("div", { class: "space" }, sheet);
  space.style.height = `${Math.min(lines.length, LARGEST.lines) * LINE_HEIGHT}px`;
  space.style.width = `${Math.min(columns, LARGEST.columns)}ch`;
  const box = html("pre", { tabindex: 0 }, space);

  const characterWidth = () => space.offsetWidth / Math.min(columns, LARGEST.columns);
  /** How many lines, and how many columns, pass for each pixel that is scrolled. */
  const pace = () => [
    stretch(lines.length * LINE_HEIGHT, space.offsetHeight, box.clientHeight) / LINE_HEIGHT,
    stretch(columns * characterWidth(), space.offsetWidth, box.clientWidth) / characterWidth(),
  ];
  /** The line and the column that are scrolled to, which need not be whole. */
  const corner = () => [box.scrollTop * pace()[0] || 0, box.scrollLeft * pace()[1] || 0];

  /** @type {(index: number, left: number) => (Node | string)[]} */
  const drawLine = (index, left) => {
    const [right, framed] = [left + DRAWN.columns, frame?.(index)];
    if (!framed || framed.to <= left || framed.from >= right)
      return paint(lines[index], left, right);
    const [from, to, line] = [
      Math.max(framed.from, left),
      Math.min(framed.to, right),
      lines[index].padEnd(framed.to),
    ];
    framed.element.append(...paint(line, from, to));
    return [...paint(line, left, from), framed.element, ...paint(line, to, right)];
  };

  let drawn = "";
  const draw = () => {
    const [row, column] = corner();
    const top = Math.max(0, Math.min(Math.floor(row) - DRAWN.above, lines.length - DRAWN.lines));
    const left = Math.max(0, Math.min(Math.floor(column) - DRAWN.left, columns - DRAWN.columns));
    sheet.style.top = `${box.scrollTop - (row - top) * LINE_HEIGHT}px`;
    sheet.style.left = left === 0 ? "0" : `calc(${box.scrollLeft}px - ${column - left}ch)`;
    // To draw the same again would lose a selection.
    if (drawn === (drawn = `${top} ${left}`)) return;
    sheet.replaceChildren(
      ...lines
        .slice(top, top + DRAWN.lines)
        .flatMap((_, at) => [...drawLine(top + at, left), "\n"]),
    );
  };
  box.onscroll = draw;
  draw();

  box.onkeydown = (event) => {
    if (event.key !== "a" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    getSelection()?.selectAllChildren(box);
  };
  box.oncopy = (event) => {
    if (getSelection()?.anchorNode !== box) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", `${lines.join("\n")}\n`);
  };

  /** @type {Scroller["reveal"]} */
  const reveal = (index, column) => {
    box.scrollTop = (index + 1 - box.clientHeight / LINE_HEIGHT / 2) / pace()[0];
    box.scrollLeft = (column - box.clientWidth / characterWidth() / 2) / pace()[1];
    drawn = "";
    draw();
  };
  return Object.assign(box, { corner, reveal });
}

/** How much faster a text must pass than its smaller space, for both to end together. @type {(text: number, space: number, box: number) => number} */
const stretch = (text, space, box) => (text > space + 1 ? (text - box) / (space - box) : 1);
