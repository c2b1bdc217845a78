// Errors, warnings, verdicts and timings.

import { html } from "./dom.js";

/** @import {Diagnostic, Judged, Timing} from "./api.js" */

/** Characters shown on each side of a marked one. */
const CONTEXT = 24;

/**
 * @param {"error" | "warning"} kind
 * @param {Diagnostic} diagnostic
 * @param {?HTMLTextAreaElement} source the text that its line and column count in
 * @returns {HTMLElement}
 */
export function note(kind, { code, detail, hint, line, column }, source) {
  const text = hint ? `${detail} (${hint})` : detail;
  const box = html("div", { class: `note ${kind}` }, html("p", {}, html("strong", {}, code), ` ${text}`));
  if (source && line && column) {
    const quoted = source.value.split("\n")[line - 1] ?? "";
    box.append(html("p", {}, link(source, line, column)), html("pre", {}, ...marked(quoted, column)));
  }
  return box;
}

/**
 * @param {Judged} judged
 * @param {HTMLTextAreaElement} attempt
 * @returns {HTMLElement}
 */
export function verdict({ verdict, score, correct, total, first_difference: difference }, attempt) {
  const summary = ` ${correct} of ${total} right, score ${Number(score.toFixed(3))}`;
  const box = html("div", { class: `note ${verdict}` }, html("p", {}, html("strong", {}, verdict), summary));
  if (difference) {
    const { line, column, expected, found } = difference;
    // The service cuts a long line to 100 characters before the difference.
    /** @type {(text: ?string) => (Node | string)[]} */
    const side = (text) => (text === null ? ["(nothing)"] : marked(text, text.startsWith("…") && column >= 200 ? 102 : column));
    box.append(
      html("p", {}, `First difference: case ${difference.case}, `, link(attempt, line, column)),
      html("pre", {}, "expected  ", ...side(expected), "\nfound     ", ...side(found)),
    );
  }
  return box;
}

/**
 * @param {Timing} timing
 * @returns {string}
 */
export function timingText({ queue_us, parse_us, solve_us, total_us }) {
  /** @type {(micros: number) => string} */
  const show = (micros) => (micros < 1000 ? `${micros} µs` : `${(micros / 1000).toFixed(1)} ms`);
  return `${show(total_us)}: queue ${show(queue_us)}, parse ${show(parse_us)}, solve ${show(solve_us)}`;
}

/**
 * @param {string} text
 * @param {number} column
 * @returns {(Node | string)[]}
 */
function marked(text, column) {
  const characters = [...text];
  const start = Math.max(0, column - 1 - CONTEXT);
  const before = (start > 0 ? "…" : "") + characters.slice(start, column - 1).join("");
  return [before, html("mark", {}, characters[column - 1] ?? " "), characters.slice(column, column + CONTEXT).join("")];
}

/**
 * A button that selects a place. Columns count characters, and a text area counts UTF-16 units.
 * @param {HTMLTextAreaElement} area
 * @param {number} line
 * @param {number} column
 * @returns {HTMLElement}
 */
function link(area, line, column) {
  const button = html("button", {}, `line ${line}, column ${column}`);
  button.onclick = () => {
    const lines = area.value.split("\n");
    const characters = [...(lines[line - 1] ?? "")];
    const start = [...lines.slice(0, line - 1), characters.slice(0, column - 1).join("")].join("\n").length;
    area.focus();
    area.setSelectionRange(start, start + (characters[column - 1]?.length ?? 0));
    area.scrollTop = (area.scrollHeight * (line - 3)) / lines.length;
  };
  return button;
}
