// A text in pages, with something else in place of each of its marks.

import { bomLength, withLineFeeds } from "../../content.js";

/** @typedef {{offset: number, length: number}} Span In UTF-16 units. */

/** A text within the statement's limit fits on one page. */
const PAGE_LENGTH = 2500;
/** The break after a full line of wrapped text, unless a list, a quotation or a table follows. */
const WRAP = /(\r\r\n|\r\n?|\n)(?<=^.{50,100}\1)(?![\s\d*>|-])/gm;
/** Unicode keeps it for a program's own use. */
const PADDING = "\uFFFF";

export class Prose {
  #text;
  #spans;
  #offsets;
  /** The text with its wrapped lines joined, and padded to keep the offsets. */
  #flowing;
  /** Where each page starts, and where the last one ends. */
  #breaks;

  /**
   * @param {string} text
   * @param {Span[]} spans the marks, in order
   */
  constructor(text, spans) {
    this.#text = text;
    this.#spans = spans;
    this.#offsets = spans.map((span) => span.offset);
    this.#flowing = text.replace(WRAP, (lineEnd) => " ".padEnd(lineEnd.length, PADDING));
    this.#breaks = pageBreaks(text);
  }

  get pageCount() {
    return this.#breaks.length - 1;
  }

  /** @param {number} page */
  middleOf(page) {
    return Math.floor((this.#breaks[page] + this.#breaks[page + 1]) / 2);
  }

  /** @param {number} offset */
  pageAt(offset) {
    return Math.max(0, countBelow(this.#breaks.slice(0, -1), offset + 1) - 1);
  }

  /** The index of the first span on that page or after it. @param {number} page */
  firstSpanOn(page) {
    return countBelow(this.#offsets, this.#breaks[page]);
  }

  /** The index of the span that starts there. @param {number} offset */
  spanAt(offset) {
    const index = countBelow(this.#offsets, offset);
    return this.#offsets[index] === offset ? index : null;
  }

  /** As it is read. @type {(page: number, drawSpan: (index: number) => HTMLElement) => (HTMLElement | string)[]} */
  draw(page, drawSpan) {
    const first = this.firstSpanOn(page);
    const end = this.firstSpanOn(page + 1);
    const pieces = [];
    let from = Math.max(this.#breaks[page], this.#endOf(first - 1));
    for (let index = first; index < end; index++) {
      pieces.push(this.#shown(from, this.#offsets[index]), drawSpan(index));
      from = this.#endOf(index);
    }
    return [...pieces, this.#shown(from, this.#breaks[page + 1]).trimEnd()];
  }

  /** All but the spans is as it was. @param {(index: number) => string} textOf */
  whole(textOf) {
    let text = "";
    for (const [index, offset] of this.#offsets.entries()) {
      text += this.#text.slice(this.#endOf(index - 1), offset) + textOf(index);
    }
    return text + this.#text.slice(this.#endOf(this.#spans.length - 1));
  }

  /** @param {number} index */
  #endOf(index) {
    return index < 0 ? 0 : this.#spans[index].offset + this.#spans[index].length;
  }

  /** @type {(from: number, to: number) => string} */
  #shown(from, to) {
    return withLineFeeds(this.#flowing.slice(from, to).replaceAll(PADDING, ""));
  }
}

/** @param {string} text */
function pageBreaks(text) {
  const length = text.trimEnd().length;
  let start = bomLength(text);
  const breaks = [start];
  while (start + PAGE_LENGTH < length) {
    const middle = start + PAGE_LENGTH / 2;
    start = middle + lastBreakIn(text.slice(middle, start + PAGE_LENGTH));
    breaks.push(start);
  }
  return [...breaks, text.length];
}

/** After a line if it can be, or else between words, or else between characters. @param {string} text */
function lastBreakIn(text) {
  if (text.includes("\n")) return text.lastIndexOf("\n") + 1;
  if (/\s/.test(text)) return text.search(/\s\S*$/) + 1;
  return text.replace(/[\uD800-\uDBFF]$/, "").length;
}

/** By binary search. @type {(sorted: number[], value: number) => number} */
export function countBelow(sorted, value) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
