// Draws each paragraph with its fallen words struck out.
// It marks the word that a verdict names, and what lies under that word.

import { counted, html } from "../../dom.js";
import { paged } from "../../pager.js";
import { Scroller } from "../../scroller.js";

/** @import {Area} from "../../api.js" */
/** @import {Frame, Painter} from "../../scroller.js" */
/** @import {Cases, View} from "../../view.js" */

const CASES_PER_PAGE = 4;

/** @param {string} line */
const isClosing = (line) => line.trimEnd() === "#";
const isLetter = (character = "") => /[A-Za-z]/.test(character);

/** @type {Cases} */
export const cases = {
  alone: (input, index) => ["1", ...paragraphsOf(input)[index], "#\n"].join("\n"),
  endsAnswer: isClosing,
};

/** @type {View["draw"]} */
export function draw(page) {
  const answers = page.answers();
  if (!answers) return { elements: [] };
  const paragraphs = paragraphsOf(page.workspace.state.input.text);
  const failing = page.fault()?.case;
  const only = failing ? failing - 1 : undefined;
  const list = paged("Case", { count: answers.length, perPage: CASES_PER_PAGE, only }, (index) => {
    const { wiped } = answers[index];
    const title = html("h3", {}, `Case ${index + 1}: ${counted(wiped.length, "word")} fell`);
    const faultPlace = () => {
      const fault = page.fault();
      return fault?.case === index + 1 ? fault.place : null;
    };
    return html("section", {}, title, drawParagraph(paragraphs[index], wiped, faultPlace));
  });
  return { elements: [list.element] };
}

/** @type {(paragraph: string[], wiped: string[], faultPlace: () => ?Area) => HTMLElement} */
function drawParagraph(paragraph, wiped, faultPlace) {
  const place = faultPlace();
  // A word on the last line has an empty one under it.
  const lines = place?.line === paragraph.length ? [...paragraph, ""] : paragraph;
  const scroller = new Scroller(lines, {
    paint: striking(wiped),
    frame: (index) => frameOf(lines, index, faultPlace()),
  });
  scroller.element.classList.add("paragraph");
  // By then it is in the page, and has a size.
  if (place) queueMicrotask(() => scroller.reveal(place.line - 1, place.column - 1));
  return scroller.element;
}

/** @param {string} input */
function paragraphsOf(input) {
  const paragraphs = [];
  let paragraph = [];
  // The first line is their count.
  for (const line of input.trimStart().split("\n").slice(1)) {
    if (isClosing(line)) {
      paragraphs.push(paragraph);
      paragraph = [];
    } else {
      paragraph.push(line);
    }
  }
  return paragraphs;
}

/** @type {(wiped: string[]) => Painter["paint"]} */
function striking(wiped) {
  const ranks = new Map(wiped.map((word, index) => [word, index + 1]));
  return (line, from, to) => {
    // A word that is only partly drawn is still known by all of its letters.
    let start = from;
    while (isLetter(line[start - 1])) start -= 1;
    let end = to;
    while (isLetter(line[end])) end += 1;

    const pieces = [...line.slice(start, end).matchAll(/[A-Za-z]+|[^A-Za-z]+/g)];
    return pieces.map((piece) => {
      const column = start + piece.index;
      const shown = line.slice(Math.max(from, column), Math.min(to, column + piece[0].length));
      const rank = ranks.get(piece[0]);
      return shown && rank ? html("del", { title: `number ${rank} to fall` }, shown) : shown;
    });
  };
}

/** @type {(lines: string[], index: number, place: ?Area) => ?Frame} */
function frameOf(lines, index, place) {
  if (!place) return null;
  const from = place.column - 1;
  const to = from + place.columns;
  if (index === place.line - 1) return { from, to, element: html("span", { class: "fault" }) };
  if (index !== place.line || !isLetter(lines[index - 1][from])) return null;
  return {
    from,
    to,
    element: html("span", { class: "support", title: "What lies under the word" }),
  };
}
