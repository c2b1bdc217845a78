// Fill's part of the playground.

import { drawKey } from "./key.js";
import { STATEMENT_MARK, drawOptions, markOf, query } from "./options.js";
import { Restoration } from "./restoration.js";
import { Review } from "./review.js";

export { followEdit } from "./edits.js";

/** @import {View} from "../../view.js" */

export const wrapsLines = true;
export const options = { draw: drawOptions, query };
export const testOptions = { blank: "" };
export const suiteOptions = { practice: true };
/** A mark that is no blank stands out in the text, and a document need not be one short snippet. */
export const drawnWarnings = ["suspect_blank", "several_snippets", "out_of_bounds"];

/** @type {View["key"]} */
export const key = {
  label: "The hidden letters, one on each line",
  draw: drawKey,
  judgedInput: (state) => {
    const mark = markOf(state);
    if (mark === STATEMENT_MARK) return state.input;
    // The judge knows no other mark, and would take any `#` for a blank.
    return {
      text: state.input.text.replaceAll(STATEMENT_MARK, " ").replaceAll(mark, STATEMENT_MARK),
    };
  },
};

/** @type {View["wording"]} */
export const wording = {
  no_blanks: {
    detail: "the text has no blank, so there is nothing to restore",
    hint: "choose its blank mark, or press Generate to hide some of its letters",
  },
  invalid_query: {
    detail: "the blank mark must be one character that is no letter, digit or space",
    hint: "",
  },
  looks_encoded: {
    detail: "this looks like JSON or a web form's data, but it is read as prose",
    hint: "give the text alone",
  },
  missing_expected: { hint: "enter them below, or generate a practice test" },
  invalid_expected: { hint: "check the hidden letters below: the judge wants one for each blank" },
};

/**
 * A text with blanks is never one to generate from, since its letters could only be guessed.
 * @param {string} input
 */
export function ownText(input) {
  if (input.includes(STATEMENT_MARK) || input.trim() === "") return undefined;
  return input.trim().replace(/\n+/g, " ");
}

/** @type {View["draw"]} */
export function draw(page) {
  const answers = page.answers();
  if (!answers) return { elements: [] };
  const review = new Review(new Restoration(page.workspace, answers[0]));
  return { elements: [review.element], update: () => review.update() };
}
