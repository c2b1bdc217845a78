// Draws each paragraph with its fallen words struck out, and marks the word that a verdict names and what lies under it.

import { counted, html } from "../../dom.js";
import { scroller } from "../../lines.js";
import { paged } from "../../pager.js";

/** @import {Area} from "../../api.js" */
/** @import {Painter} from "../../lines.js" */
/** @import {Cases, Page} from "../../view.js" */

const CASES_PER_PAGE = 4;

/** @type {(line: string) => boolean} */
const isClosing = (line) => line.trimEnd() === "#";
/** @type {(character?: string) => boolean} */
const isLetter = (character = "") => /[A-Za-z]/.test(character);

/** @type {Cases} */
export const cases = {
  alone: (input, index) => ["1", ...paragraphs(input)[index], "#\n"].join("\n"),
  endsAnswer: isClosing,
};

/**
 * @param {import("../../content.js").Content} input
 * @param {?{wiped: string[]}[]} answers
 * @param {Page} page
 * @returns {HTMLElement[]}
 */
export function draw(input, answers, { fault }) {
  if (!answers) return [];
  const [all, failing] = [paragraphs(input.text), fault()?.case];
  const list = paged(
    "Case",
    { count: answers.length, perPage: CASES_PER_PAGE, only: failing && failing - 1 },
    (index) => {
      const place = () => (fault()?.case === index + 1 && fault()?.place) || null;
      const first = place();
      // A word on the last line has an empty one under it.
      const lines = first?.line === all[index].length ? [...all[index], ""] : all[index];
      const paragraph = scroller(lines, {
        paint: striking(answers[index].wiped),
        frame: (at) => frame(lines, place(), at),
      });
      paragraph.classList.add("paragraph");
      // By then it is in the page, and has a size.
      if (first) queueMicrotask(() => paragraph.reveal(first.line - 1, first.column - 1));
      return html(
        "section",
        {},
        html("h3", {}, `Case ${index + 1}: ${counted(answers[index].wiped.length, "word")} fell`),
        paragraph,
      );
    },
  );
  return [list];
}

/** The count comes before the first, and a closing line after each. @type {(input: string) => string[][]} */
function paragraphs(input) {
  const lines = input.trimStart().split("\n");
  const ends = lines.flatMap((line, index) => (isClosing(line) ? [index] : []));
  return ends.map((end, index) => lines.slice((ends[index - 1] ?? 0) + 1, end));
}

/** @type {(wiped: string[]) => Painter["paint"]} */
function striking(wiped) {
  const order = new Map(wiped.map((word, place) => [word, place + 1]));
  return (line, from, to) => {
    // A word that is only partly drawn is still known by all of its letters.
    let [start, end] = [from, to];
    while (isLetter(line[start - 1])) start -= 1;
    while (isLetter(line[end])) end += 1;
    return [...line.slice(start, end).matchAll(/[A-Za-z]+|[^A-Za-z]+/g)].flatMap(
      ({ 0: piece, index }) => {
        const drawn = line.slice(
          Math.max(from, start + index),
          Math.min(to, start + index + piece.length),
        );
        return drawn && order.has(piece)
          ? html("del", { title: `number ${order.get(piece)} to fall` }, drawn)
          : drawn;
      },
    );
  };
}

/** @type {(lines: string[], place: ?Area, index: number) => ?{from: number, to: number, element: HTMLElement}} */
function frame(lines, place, index) {
  if (!place) return null;
  const span = { from: place.column - 1, to: place.column - 1 + place.columns };
  if (index === place.line - 1) return { ...span, element: html("span", { class: "fault" }) };
  const isSupport = index === place.line && isLetter(lines[index - 1][span.from]);
  return isSupport
    ? { ...span, element: html("span", { class: "support", title: "What lies under the word" }) }
    : null;
}
