// A text as it was sent, with what stands in place of each mark: the solver's guess, or a person's correction.

import { bomLength, exactText, withLineFeeds } from "../../content.js";

/** @import {Content} from "../../content.js" */
/** @import {Workspace} from "../../workspace.js" */

/**
 * @typedef {{letter: string, confidence: number}} Letter
 * @typedef {Letter & {alternatives: Letter[], kept: boolean}} Blank
 */

/** A letter that is less sure than this is worth a person's look. */
const SURE = 0.9;
/** A text within the statement's limit fits on one page. */
const PAGE_LENGTH = 2500;
/** The break after a full line of wrapped text, unless a list, a quotation or a table follows. */
const WRAP = /(\r\r\n|\r\n?|\n)(?<=^.{50,100}\1)(?![\s\d*>|-])/gm;

export class Restoration {
  /**
   * @param {Content} input
   * @param {Workspace} workspace owns the corrections
   * @param {{text: string, blanks: Blank[]}} answer
   */
  constructor(input, workspace, { text, blanks }) {
    this.name = input.name;
    this.sent = exactText(input);
    this.workspace = workspace;
    this.mark = workspace.state.blankMark || "#";
    this.blanks = blanks;
    /** Of each mark, in `sent`. @type {number[]} */
    this.offsets = [];
    /** Only the answer's text has them in their case. @type {string[]} */
    this.guesses = [];
    let [offset, shift] = [-1, -bomLength(this.sent)];
    for (const { letter, kept } of blanks) {
      offset = this.sent.indexOf(this.mark, offset + 1);
      const guess = kept ? this.mark : text.slice(offset + shift, offset + shift + letter.length);
      shift += guess.length - this.mark.length;
      this.offsets.push(offset);
      this.guesses.push(guess);
    }
    /** The indexes of the blanks to look at. */
    this.doubts = [...blanks.keys()].filter(
      (index) => blanks[index].kept || blanks[index].confidence < SURE,
    );
    /** Where each page starts in `sent`, and where the last one ends. */
    this.breaks = pageBreaks(this.sent);
    /** With its wrapped lines joined. NUL, which no text has, keeps the offsets. */
    this.flowing = this.sent.replace(WRAP, (lineEnd) => " ".padEnd(lineEnd.length, "\0"));
    /** For each step that can be taken, a blank and what it gets. @type {Record<"undo" | "redo", [number, string | undefined][]>} */
    this.steps = { undo: this.corrected().map((index) => [index, undefined]), redo: [] };
  }

  /** @param {number} index */
  correction(index) {
    return this.workspace.state.corrections[this.offsets[index]];
  }

  /** What stands in a blank now. @param {number} index */
  at(index) {
    return this.correction(index) ?? this.guesses[index];
  }

  /**
   * @param {number} index
   * @param {string} text
   */
  correct(index, text) {
    if (text === this.correction(index)) return;
    this.steps.redo = [[index, text]];
    this.step("redo");
  }

  /** Among the corrections alone, whatever else has been changed since. @param {"undo" | "redo"} way */
  step(way) {
    const [index, text] = this.steps[way].pop() ?? [];
    if (index === undefined) return;
    this.steps[way === "undo" ? "redo" : "undo"].push([index, this.correction(index)]);
    this.workspace.replace({
      corrections: { ...this.workspace.state.corrections, [this.offsets[index]]: text },
    });
  }

  /** The blanks that have a correction. Those of another mark are kept, but not shown. */
  corrected() {
    return Object.entries(this.workspace.state.corrections).flatMap(([offset, text]) =>
      text === undefined ? [] : (this.blankAt(+offset) ?? []),
    );
  }

  /**
   * The guess comes first. A kept mark has a letter only for a contest's sake, so no chance is given for that.
   * @param {number} index
   * @returns {{text: string, confidence?: number}[]}
   */
  choices(index) {
    const [blank, guess] = [this.blanks[index], this.guesses[index]];
    const others = [blank, ...blank.alternatives];
    if (blank.kept) return [{ text: this.mark }, ...others.map(({ letter }) => ({ text: letter }))];
    const isCapital = guess !== guess.toLowerCase();
    const cased = others.map(({ letter, confidence }, rank) => ({
      text: rank === 0 ? guess : isCapital ? letter.toUpperCase() : letter,
      confidence,
    }));
    return [...cased, { text: this.mark }];
  }

  /**
   * A span of the text, with each of its blanks as `draw` gives it.
   * @template T
   * @param {number} from
   * @param {number} to
   * @param {(index: number) => T} draw
   * @param {string} source the text, or another with the same offsets
   * @returns {(string | T)[]}
   */
  pieces(from, to, draw, source = this.sent) {
    const pieces = [];
    for (let index = countBelow(this.offsets, from); this.offsets[index] < to; index++) {
      pieces.push(source.slice(from, this.offsets[index]), draw(index));
      from = this.offsets[index] + this.mark.length;
    }
    return [...pieces, source.slice(from, to)];
  }

  /**
   * As it is read, with its wrapped lines joined.
   * @param {number} number
   * @param {(index: number) => HTMLElement} draw
   * @returns {(string | HTMLElement)[]}
   */
  page(number, draw) {
    const pieces = this.pieces(this.breaks[number], this.breaks[number + 1], draw, this.flowing);
    const shown = (/** @type {string} */ piece) => withLineFeeds(piece.replaceAll("\0", ""));
    return pieces.map((piece, at) =>
      typeof piece !== "string"
        ? piece
        : at + 1 < pieces.length
          ? shown(piece)
          : shown(piece).trimEnd(),
    );
  }

  /** With its corrections, and all else as it was sent. */
  text() {
    return this.pieces(0, this.sent.length, (index) => this.at(index)).join("");
  }

  /** The blank whose mark is there, if any. @param {number} offset */
  blankAt(offset) {
    const index = countBelow(this.offsets, offset);
    return this.offsets[index] === offset ? index : undefined;
  }

  /** @param {number} offset */
  pageAt(offset) {
    return Math.max(0, countBelow(this.breaks, offset + 1) - 1);
  }

  /**
   * The next doubt after a blank, or before it, going round at the ends.
   * @param {number} index need not be whole
   * @param {1 | -1} way
   * @returns {number | undefined}
   */
  doubtFrom(index, way) {
    return way > 0
      ? (this.doubts[countBelow(this.doubts, index + 0.5)] ?? this.doubts[0])
      : this.doubts.at(countBelow(this.doubts, index) - 1);
  }
}

/** A page ends after a line if it can, or else between words. @type {(text: string) => number[]} */
function pageBreaks(text) {
  const breaks = [bomLength(text)];
  for (let start = breaks[0]; start + PAGE_LENGTH < text.trimEnd().length; breaks.push(start)) {
    const half = start + PAGE_LENGTH / 2;
    const rest = text.slice(half, start + PAGE_LENGTH);
    start =
      half +
      (rest.lastIndexOf("\n") + 1 ||
        rest.search(/\s\S*$/) + 1 ||
        rest.replace(/[\uD800-\uDBFF]$/, "").length);
  }
  return [...breaks, text.length];
}

/** By binary search. @type {(sorted: number[], value: number) => number} */
export function countBelow(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
