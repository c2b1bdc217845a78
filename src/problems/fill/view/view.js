// Draws the restored text, each letter shaded by confidence, with the chosen one's alternatives.

import { html } from "../../dom.js";
import { paged } from "../../pager.js";

/** @import {Area} from "../../api.js" */

/**
 * @typedef {{letter: string, confidence: number}} Letter
 * @typedef {Letter & {position: number, alternatives: Letter[]}} Blank
 */

/** A text within the statement's limit fits on one page. */
const CHARACTERS_PER_PAGE = 2500;

export const isProse = true;
export const keyLabel = "The hidden letters, one on each line";
export const suiteOptions = { practice: true };

/** @type {import("../../wording.js").Wording} */
export const wording = {
  no_blanks: { detail: "the text has no blank, so there is nothing to restore", hint: "set the blank mark, or press Generate to hide some of its letters" },
  suspect_blank: { hint: "if it hides no letter, mark the blanks with another character, and set that as the blank mark" },
  invalid_query: { detail: "the blank mark must be one character that is no letter, digit or space", hint: undefined },
  several_snippets: { detail: "the text goes on after an empty line, and all of it is read as one snippet" },
  looks_encoded: { detail: "this looks like JSON or a web form's data, but it is read as prose", hint: "give the text alone" },
  missing_expected: { hint: "enter them below, or generate a practice test" },
  invalid_expected: { hint: "check the hidden letters below: the judge wants one for each blank" },
};

/**
 * A text with blanks is never one to generate from, since its letters could only be guessed.
 * @param {string} input
 * @returns {string | undefined}
 */
export function ownText(input) {
  return input.includes("#") ? undefined : input.trim().replace(/\n+/g, " ") || undefined;
}

/**
 * @param {string} _input
 * @param {?{text: string, blanks: Blank[]}[]} answers
 * @param {import("../../view.js").Page} page
 * @returns {HTMLElement[]}
 */
export function draw(_input, answers, { fault }) {
  if (!answers) return [];
  const { text, blanks } = answers[0];
  const characters = [...text];
  const first = positionOf(text, fault()?.place);
  const only = first && Math.floor((first - 1) / CHARACTERS_PER_PAGE);
  return paged("Page", { count: Math.ceil(characters.length / CHARACTERS_PER_PAGE), perPage: 1, only }, (page) => {
    const wrong = positionOf(text, fault()?.place);
    const [start, end] = [page * CHARACTERS_PER_PAGE, (page + 1) * CHARACTERS_PER_PAGE];
    const within = blanks.flatMap((blank, index) => {
      const { position } = blank;
      const name = `Blank ${index + 1} of ${blanks.length}`;
      return position > start && position <= end ? [{ ...blank, position: position - start, name, isFault: position === wrong }] : [];
    });
    return html("div", { class: "stack" }, ...restored(characters.slice(start, end), within));
  });
}

/** In characters from 1, as a blank's. @type {(text: string, place?: ?Area) => number | undefined} */
function positionOf(text, place) {
  if (!place) return undefined;
  const linesAndEnds = text.split(/(\r\r\n|\r\n?|\n)/, 2 * (place.line - 1));
  return [...linesAndEnds.join("")].length + place.column;
}

/**
 * @param {string[]} characters
 * @param {(Blank & {name: string, isFault: boolean})[]} blanks
 * @returns {HTMLElement[]}
 */
function restored(characters, blanks) {
  const prose = html("p", { class: "prose" });
  const details = html("section", { "aria-live": "polite" });

  /** One letter at a time is a tab stop, and the arrow keys move between them. */
  let current = 0;
  /** @type {(index: number) => void} */
  const choose = (index) => {
    for (const [at, isCurrent] of /** @type {const} */ ([[current, false], [index, true]])) {
      letters[at].tabIndex = isCurrent ? 0 : -1;
      letters[at].ariaCurrent = String(isCurrent);
    }
    current = index;
    details.replaceChildren(html("h3", {}, blanks[index].name), chart(blanks[index]));
  };
  const letters = blanks.map((blank, index) => {
    const letter = shaded(characters[blank.position - 1], blank.confidence);
    Object.assign(letter, { tabIndex: -1, role: "button", title: percent(blank.confidence) });
    letter.classList.toggle("fault", blank.isFault);
    letter.onfocus = letter.onpointerenter = () => choose(index);
    letter.onkeydown = ({ key }) => letters[index + (Number(key === "ArrowRight") - Number(key === "ArrowLeft"))]?.focus();
    prose.append(characters.slice(blanks[index - 1]?.position ?? 0, blank.position - 1).join(""), letter);
    return letter;
  });
  prose.append(characters.slice(blanks.at(-1)?.position ?? 0).join(""));
  if (blanks.length === 0) return [prose];

  const leastSure = blanks.reduce((least, blank, index) => (blank.confidence < blanks[least].confidence ? index : least), 0);
  const wrong = blanks.findIndex(({ isFault }) => isFault);
  choose(wrong < 0 ? leastSure : wrong);
  const keys = [shaded("sure", 1), " ", shaded("likely", 0.8), " ", shaded("a guess", 0.3)];
  return [prose, html("p", { class: "legend" }, ...keys, " These are the solver's guesses. Point at one, or use the arrow keys."), details];
}

/**
 * @param {string} text
 * @param {number} confidence
 * @returns {HTMLElement}
 */
function shaded(text, confidence) {
  const span = html("span", { class: "shade" }, text);
  // The power spreads out the top of the range, where most letters are.
  span.style.setProperty("--confidence", percent(confidence ** 4));
  return span;
}

/**
 * @param {Blank} blank
 * @returns {HTMLElement}
 */
function chart(blank) {
  const rows = [blank, ...blank.alternatives].flatMap(({ letter, confidence }) => [
    html("b", {}, letter),
    html("progress", { value: confidence, "aria-hidden": "true" }),
    html("span", {}, percent(confidence)),
  ]);
  return html("div", { class: "letters" }, ...rows);
}

/** @type {(share: number) => string} */
const percent = (share) => `${(share * 100).toFixed(1)}%`;
