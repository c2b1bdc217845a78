// A text as it was sent, with the solver's guess or a person's correction in each of its gaps.

import { exactText } from "../../content.js";
import { gapsIn, isCapital } from "./gaps.js";
import { markOf } from "./options.js";
import { Prose } from "./prose.js";

/** @import {Workspace} from "../../workspace.js" */
/** @import {Answer, Blank} from "./gaps.js" */

/** @typedef {{text: string, confidence?: number, keepsMark?: boolean}} Choice */

const SURE = 0.9;
const QUOTE = /^[‘’“”]$/;

/** A kept mark's confidence is that it is real, so one in code is no doubt. @param {Blank} blank */
function isDoubt({ letter, confidence, alternatives: [second] }) {
  // Nothing tells single quotes from double ones, and a novel would stop at each of them.
  const isSomeQuote = QUOTE.test(letter) && second !== undefined && QUOTE.test(second.letter);
  return confidence + (isSomeQuote ? second.confidence : 0) < SURE;
}

export class Restoration {
  /**
   * @param {Workspace} workspace owns the corrections
   * @param {Answer} answer to its input
   */
  constructor(workspace, answer) {
    const { state } = workspace;
    this.workspace = workspace;
    this.sent = exactText(state.input);
    this.gaps = gapsIn(this.sent, markOf(state), answer);
    this.prose = new Prose(this.sent, this.gaps);
    /** The indexes of the gaps to look at. */
    this.doubts = [...this.gaps.keys()].filter((index) => isDoubt(this.gaps[index].blank));
  }

  /** @type {(index: number) => string | undefined} */
  correction(index) {
    return this.workspace.state.corrections[this.gaps[index].offset];
  }

  /** What stands in a gap now. @param {number} index */
  at(index) {
    return this.correction(index) ?? this.gaps[index].guess;
  }

  /** @param {number} index */
  kind(index) {
    const { blank } = this.gaps[index];
    if (this.correction(index) !== undefined) return "corrected";
    if (isDoubt(blank)) return "doubtful";
    return blank.kept ? "kept" : "sure";
  }

  /** @type {(index: number, text: string, run?: symbol) => void} */
  correct(index, text, run) {
    if (text === this.correction(index)) return;
    const corrections = { ...this.workspace.state.corrections, [this.gaps[index].offset]: text };
    this.workspace.change({ corrections }, run);
  }

  /** The guess comes first. @type {(index: number) => Choice[]} */
  choices(index) {
    const { offset, length, guess, blank } = this.gaps[index];
    const marks = { text: this.sent.slice(offset, offset + length), keepsMark: true };
    if (blank.kept) {
      // A kept mark's confidence is not that of its letter, so none is shown.
      const letters = [blank, ...blank.alternatives].map(({ letter }) => ({ text: letter }));
      return [marks, ...letters.filter(({ text }) => text !== "" && !marks.text.startsWith(text))];
    }
    const others = blank.alternatives.map(({ letter, confidence }) => ({
      text: isCapital(guess) ? letter.charAt(0).toUpperCase() + letter.slice(1) : letter,
      confidence,
    }));
    return [{ text: guess, confidence: blank.confidence }, ...others, marks];
  }

  /** With its corrections, and all else as it was sent. */
  text() {
    return this.prose.whole((index) => this.at(index));
  }
}
