// One image, whose pixels can be changed with a pointer or with the keyboard.

import { svg } from "../../dom.js";

/** @import {Area} from "../../api.js" */

/**
 * @typedef {{sound: string, row: number, column: number, width: number, height: number}} Letter
 * @typedef {[row: number, column: number]} Cell
 */

/** The side of a pixel on the screen, at least and at most. */
const ZOOM = { least: 8, most: 26 };
/** @type {Record<string, Cell | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {string[][]} rows changed in place; any may be shorter than the width
 * @param {number} width
 * @param {() => void} onEdit called after each whole stroke
 * @param {() => boolean} isLocked
 * @returns {{element: SVGElement, box: (letters: Letter[], fault: Area | null | undefined, flaws: Cell[]) => void, clear: () => void}}
 */
export function bitmap(rows, width, onEdit, isLocked) {
  const height = rows.length;
  const across = Array.from({ length: height + 1 }, (_, row) => `M0 ${row}h${width}`);
  const down = Array.from({ length: width + 1 }, (_, column) => `M${column} 0v${height}`);
  const [ink, boxes] = [
    svg("path", { class: "ink", "shape-rendering": "crispEdges" }),
    svg("g", {}),
  ];
  const marker = svg("rect", { class: "cursor", width: 1, height: 1 });
  const element = svg(
    "svg",
    {
      class: "bitmap",
      viewBox: `0 0 ${width} ${height}`,
      tabindex: 0,
      role: "application",
      "aria-label": "Bitmap",
    },
    svg("path", { class: "grid", d: [...across, ...down].join("") }),
    ink,
    boxes,
    marker,
  );
  element.style.minWidth = width > 45 ? `${width * ZOOM.least}px` : "";
  element.style.maxWidth = `${width * ZOOM.most}px`;

  /** @type {Cell} */
  let cursor = [0, 0];
  /** @type {(cell: Cell, pixel?: string) => void} */
  const moveTo = ([row, column], pixel) => {
    cursor = [Math.max(0, Math.min(row, height - 1)), Math.max(0, Math.min(column, width - 1))];
    if (pixel && rows[row]?.[column]) rows[row][column] = pixel;
    marker.setAttribute("transform", `translate(${cursor[1]} ${cursor[0]})`);
  };
  const paint = () => {
    const squares = rows.flatMap((row, y) =>
      row.map((pixel, x) => (pixel === "#" ? square([y, x]) : "")),
    );
    ink.setAttribute("d", squares.join(""));
  };
  /** @type {(event: MouseEvent) => Cell} */
  const cellAt = ({ clientX, clientY }) => {
    const box = element.getBoundingClientRect();
    return [
      Math.floor(((clientY - box.top) / box.height) * height),
      Math.floor(((clientX - box.left) / box.width) * width),
    ];
  };
  /** @type {(cell: Cell) => string} */
  const flipped = ([row, column]) => (rows[row]?.[column] === "#" ? "." : "#");
  /** @type {(cell: Cell) => void} */
  const flip = (cell) => {
    if (isLocked()) return;
    moveTo(cell, flipped(cell));
    paint();
    onEdit();
  };

  element.onpointerdown = (press) => {
    // Unless the style sheet keeps it from scrolling, a finger draws only by a tap.
    const mayScroll =
      press.pointerType !== "mouse" && getComputedStyle(element).touchAction !== "none";
    element.onclick = mayScroll ? (tap) => flip(cellAt(tap)) : null;
    if (mayScroll || isLocked() || press.button !== 0 || !press.isPrimary) return;
    let last = cellAt(press);
    const pixel = flipped(last);
    element.setPointerCapture(press.pointerId);
    element.onpointermove = (move) => {
      if (!move.isPrimary) return;
      for (const cell of line(last, cellAt(move))) moveTo(cell, pixel);
      last = cellAt(move);
      paint();
    };
    element.onpointermove(press);
  };
  element.onpointerup = element.onpointercancel = () => {
    if (element.onpointermove) onEdit();
    element.onpointermove = null;
  };
  element.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (step) moveTo([cursor[0] + step[0], cursor[1] + step[1]]);
    else if (event.key === " ") flip(cursor);
    else return;
    event.preventDefault();
    marker.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  paint();

  return {
    element,
    box: (letters, fault, flaws) => {
      boxes.replaceChildren(
        ...letters.flatMap((letter) => boxed(letter, width > 60 ? 1.4 : 0.85, fault)),
      );
      if (flaws.length > 0)
        boxes.append(svg("path", { class: "flaw", d: flaws.map(square).join("") }));
    },
    clear: () => {
      for (const row of rows) row.fill(".");
      paint();
      onEdit();
    },
  };
}

/** @type {(cell: Cell) => string} */
const square = ([row, column]) => `M${column} ${row}h1v1h-1z`;

/**
 * A quick stroke skips cells between its events.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function line([fromRow, fromColumn], [toRow, toColumn]) {
  const steps = Math.max(1, Math.abs(toRow - fromRow), Math.abs(toColumn - fromColumn));
  return Array.from({ length: steps }, (_, step) => {
    const share = (step + 1) / steps;
    return [
      Math.round(fromRow + (toRow - fromRow) * share),
      Math.round(fromColumn + (toColumn - fromColumn) * share),
    ];
  });
}

/**
 * @param {Letter} letter
 * @param {number} fontSize in pixels of the bitmap
 * @param {?Area} [fault]
 * @returns {SVGElement[]}
 */
function boxed({ sound, row, column, width, height }, fontSize, fault) {
  const [x, y] = [column - 1.15, row - 1.15];
  const isFault = fault?.line === row && fault.column === column;
  return [
    svg("rect", {
      class: isFault ? "box fault" : "box",
      x,
      y,
      width: width + 0.3,
      height: height + 0.3,
      rx: 0.2,
    }),
    svg(
      "text",
      { class: "label", x, y: Math.max(y - 0.25, fontSize * 0.6), "font-size": fontSize },
      sound,
    ),
  ];
}
