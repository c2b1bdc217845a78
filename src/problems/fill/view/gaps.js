// Finds each mark of a solver's answer in the text that was sent.

import { bomLength } from "../../content.js";

/**
 * @typedef {{letter: string, confidence: number}} Letter
 * @typedef {Letter & {alternatives: Letter[], kept: boolean}} Blank
 * @typedef {{text: string, blanks: Blank[]}} Answer
 *
 * @typedef {object} Gap One mark, or a run of marks that stands for one character.
 * @property {number} offset in the text that was sent
 * @property {number} length
 * @property {string} guess what the restored text has there
 * @property {Blank} blank what the answer says of its first mark
 */

/** @type {(sent: string, mark: string, answer: Answer) => Gap[]} */
export function gapsIn(sent, mark, { text, blanks }) {
  /** @type {Gap[]} */
  const gaps = [];
  let offset = -1;
  // How much further on the same place is in the restored text.
  let shift = -bomLength(sent);
  for (const blank of blanks) {
    offset = sent.indexOf(mark, offset + 1);
    // Only the restored text has the letter in its proper case.
    const start = offset + shift;
    const guess = blank.kept ? mark : text.slice(start, start + blank.letter.length);
    shift += guess.length - mark.length;

    const last = gaps.at(-1);
    if (blank.letter === "" && last && last.offset + last.length === offset) {
      last.length += mark.length;
      last.guess += guess;
    } else {
      gaps.push({ offset, length: mark.length, guess, blank });
    }
  }
  return gaps;
}

/** @param {string} text */
export const isCapital = (text) => text !== text.toLowerCase();
