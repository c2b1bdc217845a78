// Keeps a text's corrections, its reader's place and its hidden letters with their marks, when the
// text around them is edited.

import { exactEdit, exactText, linesOf } from "../../content.js";
import { markOf } from "./options.js";

/** @import {Content, Edit} from "../../content.js" */
/** @import {State} from "../../workspace.js" */

/** @type {(state: State, shownEdit: Edit) => Partial<State>} */
export function followEdit(state, shownEdit) {
  const edit = exactEdit(state.input, shownEdit);
  /** @type {State["corrections"]} */
  const corrections = {};
  for (const [offset, text] of Object.entries(state.corrections)) {
    const newOffset = moved(Number(offset), edit);
    if (newOffset !== null) corrections[newOffset] = text;
  }
  const place = state.place === null ? null : (moved(state.place, edit) ?? edit.start);
  return { corrections, place, expected: movedKey(state, edit) };
}

/** Null if the edit has removed what was there. @type {(offset: number, edit: Edit) => ?number} */
function moved(offset, { start, end, inserted }) {
  if (offset < start) return offset;
  return offset < end ? null : offset - end + start + inserted.length;
}

/** A removed blank takes its letter along, and a new one gets an empty line. @type {(state: State, edit: Edit) => Content} */
function movedKey(state, { start, end, inserted }) {
  const text = exactText(state.input);
  /** @param {string} part */
  const marksIn = (part) => part.split(markOf(state)).length - 1;
  const removed = marksIn(text.slice(start, end));
  const added = marksIn(inserted);
  if (removed === 0 && added === 0) return state.expected;

  const letters = linesOf(state.expected.text);
  const first = marksIn(text.slice(0, start));
  const kept = [
    ...letters.slice(0, first),
    ...Array(added).fill(""),
    ...letters.slice(first + removed),
  ];
  return { text: kept.join("\n").trimEnd() };
}
