// Draws each image with its letters boxed, and writes what is drawn on it back into the input.
// It draws even when the solve fails, since most strokes pass through shapes that are no letter.

import { button, html } from "../../dom.js";
import { paged } from "../../pager.js";
import { alphabet } from "./alphabet.js";
import { bitmap } from "./bitmap.js";

/** @import {Cases, Page} from "../../view.js" */
/** @import {Letter} from "./bitmap.js" */

const IMAGES_PER_PAGE = 3;
const MAX_PIXELS = 50_000;

/** @type {Cases} */
export const cases = {
  alone: (input, index) => {
    const lines = input.split("\n");
    const start = startsIn(lines)[index];
    return [...lines.slice(start - 1, start + rowsFrom(lines, start).length), "0 0\n"].join("\n");
  },
  endsAnswer: () => true,
};

/**
 * @param {string} input
 * @param {?{sound: string, letters: Letter[]}[]} answers
 * @param {Page} page
 * @returns {HTMLElement[]}
 */
export function draw(input, answers, { edit, fault }) {
  const lines = input.split("\n");
  const [starts, failing] = [startsIn(lines), fault()?.case];
  if (starts.length === 0) return [alphabet()];
  /** For each place on the page, what shows its image's answer. @type {(() => void)[]} */
  const labellers = [];

  // The pictures stay, so that an answer disturbs neither a stroke nor how far they are scrolled.
  const solve = async () => {
    const edited = await edit(lines.join("\n"));
    if (edited === undefined) return;
    answers = edited;
    for (const label of labellers) label();
  };

  const images = paged("Image", { count: starts.length, perPage: IMAGES_PER_PAGE, only: failing && failing - 1 }, (index) => {
    const rows = rowsFrom(lines, starts[index]);
    const sound = html("span", { class: "sound" });
    const title = html("div", { class: "tools" }, html("h3", {}, `Image ${index + 1}`, sound));
    const write = () => {
      rows.forEach((row, at) => (lines[starts[index] + at] = row.join("")));
      void solve();
    };
    const picture = rows.length > 0 && rows.length * rows[0].length <= MAX_PIXELS ? bitmap(rows, write) : null;
    const label = () => {
      sound.textContent = sound.title = answers?.[index]?.sound ?? "";
      picture?.box(answers?.[index]?.letters ?? [], fault()?.case === index + 1 ? fault()?.place : null);
    };
    labellers[index % IMAGES_PER_PAGE] = label;
    label();
    if (!picture) return html("section", { class: "image" }, title);
    title.append(button("Clear", picture.clear, { "aria-label": `Clear image ${index + 1}` }));
    return html("section", { class: "image" }, title, html("div", { class: "sheet" }, picture.element));
  });

  const fingerDraws = html("label", { class: "legend finger" }, html("input", { type: "checkbox" }), "Swiping draws, and does not scroll");
  const legend = html("p", { class: "legend" }, "Drag or tap on an image to draw and erase, or use the arrow keys and Space.");
  return [alphabet(), fingerDraws, ...images, legend];
}

/** Where each image's rows start, after its size. @type {(lines: string[]) => number[]} */
const startsIn = (lines) => lines.flatMap((line, index) => (/^\s*0*[1-9]\d*\s+\d+\s*$/.test(line) ? [index + 1] : []));

/**
 * @param {string[]} lines
 * @param {number} start
 * @returns {string[][]}
 */
function rowsFrom(lines, start) {
  let end = start;
  while (/^[.#]+\s*$/.test(lines[end] ?? "")) end += 1;
  return lines.slice(start, end).map((line) => [...line.trimEnd()]);
}
