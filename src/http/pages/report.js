// Errors, warnings and verdicts.

import { button, html } from "./dom.js";
import { capitalised, reword } from "./wording.js";

/** @import {Diagnostic, Judged, Judgement} from "./api.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Wording} from "./wording.js" */

/** Characters shown before and after a marked one. A phone has room for few before it. */
const [BEFORE, AFTER] = [12, 36];

/**
 * @param {"error" | "warning"} kind
 * @param {Diagnostic} diagnostic
 * @param {Wording | undefined} wording
 * @param {Editor} [source] the text that its line and column count in
 * @returns {HTMLElement}
 */
export function note(kind, diagnostic, wording, source) {
  const { code, line, column } = diagnostic;
  const words = reword(diagnostic, wording)
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));
  const message = html(
    "p",
    {},
    html("strong", { title: code }, `${capitalised(kind)}:`),
    " ",
    ...words,
  );
  const box = html("div", { class: `note ${kind}`, "data-code": code }, message);
  if (source && line && column) {
    if (kind === "error") source.mark(line, column);
    message.append(" See ", place(source, line, column), ".");
    if (source.lines[line - 1])
      box.append(html("pre", {}, ...excerpt(source.lines[line - 1], column)));
  }
  return box;
}

/** @type {(judgement: Judgement) => string} */
export const verdictName = ({ verdict }) => capitalised(verdict.replaceAll("_", " "));

/** In the service's words, so that the page rounds no score. @type {(reply: {verdict: string, feedback: string}) => HTMLElement} */
export function feedback({ verdict, feedback }) {
  const lead = feedback.search(/[:,]/) + 1;
  return html(
    "div",
    { class: `note ${verdict}` },
    html("p", {}, html("strong", {}, feedback.slice(0, lead)), feedback.slice(lead)),
  );
}

/**
 * @param {Judged} judged
 * @param {Editor} attempt
 * @param {() => void} revealCase
 * @returns {HTMLElement}
 */
export function verdict(judged, attempt, revealCase) {
  const [box, difference] = [feedback(judged), judged.first_difference];
  if (difference) {
    const { line, column, expected, found, reason } = difference;
    attempt.mark(line, column);
    // The service cuts a long line to 100 characters before the difference.
    /** @type {(text: ?string) => (Node | string)[]} */
    const side = (text) =>
      text === null
        ? ["(nothing)"]
        : excerpt(text, text.startsWith("…") && column >= 200 ? 102 : column);
    const inCase = button(`case ${difference.case}`, revealCase, { class: "place" });
    box.append(
      html("p", { class: "reason" }, reason),
      html(
        "p",
        {},
        "The first difference is in ",
        inCase,
        ", at ",
        place(attempt, line, column),
        ".",
      ),
      html("pre", {}, "right  ", ...side(expected), "\nyours  ", ...side(found)),
    );
  }
  return box;
}

/**
 * @param {string} line
 * @param {number} column
 * @returns {(Node | string)[]}
 */
function excerpt(line, column) {
  // A character takes two UTF-16 units at most.
  const characters = [...line.slice(0, 2 * (column + AFTER))];
  const start = Math.max(0, column - 1 - BEFORE);
  const [before, after] = [
    characters.slice(start, column - 1).join(""),
    characters.slice(column, column + AFTER).join(""),
  ];
  return [start > 0 ? "…" : "", before, html("mark", {}, characters[column - 1] ?? " "), after];
}

/** @type {(editor: Editor, line: number, column: number) => HTMLElement} */
const place = (editor, line, column) =>
  button(`line ${line}, column ${column}`, () => editor.select(line, column), { class: "place" });
