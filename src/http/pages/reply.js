// What the Answer card shows of a reply beside its drawing: notes, output, command and timing.

import { token } from "./api.js";
import { showCurl } from "./curl.js";
import { legend, part } from "./dom.js";
import { editors } from "./editor.js";
import { note } from "./report.js";

/** @import {Outcome, Solved} from "./api.js" */
/** @import {View} from "./view.js" */
/** @import {Solve, Workspace} from "./workspace.js" */

/** @type {(workspace: Workspace, solve: Solve) => void} */
export function showReply(workspace, solve) {
  part("notes").replaceChildren(...notesOn(solve, workspace.view));
  editors.output.show({ text: solve.reply?.output ?? "" }, { isFixed: true });
  const needsToken = token() !== "" || solve.error?.code === "unauthorized";
  showCurl(workspace.name, solve.path, solve.input, needsToken);
}

export function clearReply() {
  for (const id of ["notes", "curl", "timing"]) part(id).replaceChildren();
  for (const id of ["printed", "command"]) part(id).hidden = true;
  editors.output.show({ text: "" }, { isFixed: true });
}

/** @type {(outcome: Outcome<Solved>, view: View) => HTMLElement[]} */
function notesOn({ reply, error }, { wording, drawnWarnings }) {
  if (error) return [note("error", error, wording, editors.input)];
  const listed = reply.warnings.filter(({ code }) => !drawnWarnings?.includes(code));
  const notes = listed.map((warning) => note("warning", warning, wording, editors.input));
  if (listed.length < 2) return notes;

  // What the service left out is of the commonest kind, which the view may have shown.
  const omitted = listed.length === reply.warnings.length ? reply.warnings_omitted : 0;
  const ofAll = omitted ? `, of ${(listed.length + omitted).toLocaleString("en")}` : "";
  return [legend(`${listed.length} warnings${ofAll}:`), ...notes];
}

/** @type {(workspace: Workspace, reply: Solved) => void} */
export function showTiming({ problem }, { engine, timing }) {
  const solver = problem.engines.length > 1 ? `${engine}, ` : "";
  const stages = [
    `Queue ${duration(timing.queue_us)}`,
    `parse ${duration(timing.parse_us)}`,
    `solve ${duration(timing.solve_us)}`,
  ];
  showStatus(solver + duration(timing.total_us), stages.join(", "));
}

export function showOutdated() {
  showStatus("Out of date", "The input has changed. Solve again.");
  part("timing").classList.add("outdated");
}

/** @param {string} text */
export function showStatus(text, title = "") {
  const label = part("timing");
  label.classList.remove("outdated");
  label.textContent = text;
  label.title = title;
}

/** @param {number} micros */
function duration(micros) {
  if (micros < 1e3) return `${micros} µs`;
  if (micros < 1e6) return `${(micros / 1e3).toFixed(1)} ms`;
  return `${(micros / 1e6).toFixed(1)} s`;
}
