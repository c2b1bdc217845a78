// Fill's part of the playground.

import { Restoration } from "./restoration.js";
import { review } from "./review.js";

export const isProse = true;
export const keyLabel = "The hidden letters, one on each line";
export const suiteOptions = { practice: true };
/** A mark that is no blank stands out in the text, and a document need not be one short snippet. */
export const drawnWarnings = ["suspect_blank", "several_snippets", "out_of_bounds"];

/** @type {import("../../wording.js").Wording} */
export const wording = {
  no_blanks: {
    detail: "the text has no blank, so there is nothing to restore",
    hint: "choose its blank mark (Lost characters, for \uFFFD), or press Generate to hide some of its letters",
  },
  invalid_query: {
    detail: "the blank mark must be one character that is no letter, digit or space",
    hint: undefined,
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
 * @returns {string | undefined}
 */
export function ownText(input) {
  return input.includes("#") ? undefined : input.trim().replace(/\n+/g, " ") || undefined;
}

/** @type {import("../../view.js").View["draw"]} */
export function draw(input, answers, page) {
  return answers ? [review(new Restoration(input, page.workspace, answers[0]), page)] : [];
}
