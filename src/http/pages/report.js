// Errors, warnings and verdicts.

import { button, html } from "./dom.js";
import { capitalised, reword, toneOf } from "./wording.js";

/** @import {Diagnostic, Difference} from "./api.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Wording} from "./wording.js" */

/** The characters that are shown around a marked one. A phone has room for few before it. */
const EXCERPT = { before: 12, after: 36 };
/** The service cuts a line that differs from this column on, and then the difference is here. */
const CUT_LINE = { fromColumn: 200, column: 102 };

/**
 * @param {"error" | "warning"} kind
 * @param {Diagnostic} diagnostic
 * @param {Wording} [wording]
 * @param {Editor} [source] the text that its line and column count in
 */
export function note(kind, diagnostic, wording, source) {
  const { code, line, column } = diagnostic;
  const tone = toneOf(code, wording) ?? kind;
  const heading = html("strong", { title: code }, `${capitalised(tone)}:`);
  const message = html("p", {}, heading, " ", ...withCode(reword(diagnostic, wording)));
  const box = html("div", { class: `note ${tone}`, "data-code": code }, message);
  if (!source || !line || !column || tone === "tip") return box;

  if (tone === "error") source.box.mark(line, column);
  message.append(" See ", link(source, line, column), ".");
  const text = source.box.lines[line - 1];
  if (text) box.append(html("pre", {}, ...excerpt(text, column)));
  return box;
}

/** Sets what stands between backticks as code. @param {string} text */
function withCode(text) {
  const pieces = text.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 === 1 ? html("code", {}, piece) : piece));
}

/**
 * In the service's words, so that the page rounds no score.
 * @param {{verdict: string, feedback: string}} reply
 */
export function feedback({ verdict, feedback }) {
  const leadEnd = feedback.search(/[:,.]/) + 1;
  const lead = html("strong", {}, feedback.slice(0, leadEnd));
  return html("div", { class: `note ${verdict}` }, html("p", {}, lead, feedback.slice(leadEnd)));
}

/** @type {(difference: Difference, attempt: Editor, revealCase: () => void) => HTMLElement[]} */
export function differenceLines(difference, attempt, revealCase) {
  const { line, column, expected, found, reason } = difference;
  attempt.box.mark(line, column);
  const inCase = button(`case ${difference.case}`, revealCase, { class: "place" });
  return [
    html("p", { class: "reason" }, reason),
    html("p", {}, "The first difference is in ", inCase, ", at ", link(attempt, line, column), "."),
    html("pre", {}, "right  ", ...quoted(expected, column), "\nyours  ", ...quoted(found, column)),
  ];
}

/** @type {(line: ?string, column: number) => (Node | string)[]} */
function quoted(line, column) {
  if (line === null) return ["(nothing)"];
  const isCut = line.startsWith("…") && column >= CUT_LINE.fromColumn;
  return excerpt(line, isCut ? CUT_LINE.column : column);
}

/** @type {(line: string, column: number) => (Node | string)[]} */
function excerpt(line, column) {
  // A character takes two UTF-16 units at most.
  const characters = [...line.slice(0, 2 * (column + EXCERPT.after))];
  const start = Math.max(0, column - 1 - EXCERPT.before);
  const before = characters.slice(start, column - 1).join("");
  const after = characters.slice(column, column + EXCERPT.after).join("");
  return [start > 0 ? "…" : "", before, html("mark", {}, characters[column - 1] ?? " "), after];
}

/** @type {(editor: Editor, line: number, column: number) => HTMLElement} */
function link(editor, line, column) {
  const select = () => editor.box.select(line, column);
  return button(`line ${line}, column ${column}`, select, { class: "place" });
}
