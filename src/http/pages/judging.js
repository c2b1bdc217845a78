// The card that judges an output. It shows the workspace's verdict, and has no state of its own.

import { awaitAnswer, revealFault } from "./answer.js";
import { generate, send } from "./api.js";
import { linesOf, someLines } from "./content.js";
import { button, counted, html, part } from "./dom.js";
import { editors } from "./editor.js";
import { cancel, runIn } from "./jobs.js";
import { differenceLines, feedback, note } from "./report.js";
import { failureOf } from "./runs.js";

/** @import {Diagnostic, Difference, Judged, Outcome} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Cases} from "./view.js" */
/** @import {State, Workspace} from "./workspace.js" */

const card = part("judging");

/** @param {Workspace} workspace */
export function showVerdict(workspace) {
  const { verdict } = workspace.state;
  part("verdict").replaceChildren();
  if (!verdict) return;
  const box = feedback(verdict);
  part("verdict").append(box);
  const difference = verdict.first_difference;
  if (!difference) return;
  box.append(...differenceLines(difference, editors.attempt, () => revealFault(workspace)));

  const { cases } = workspace.view;
  if (!cases || verdict.total < 2) return;
  if (difference.case > 1) {
    const warning = `This case comes after ${counted(difference.case - 1, "other")}.`;
    const advice = "If your program gets it right alone, it keeps state between cases.";
    box.append(html("p", { class: "earlier" }, `${warning} ${advice}`));
  }
  const load = () => loadAlone(workspace, cases, difference);
  box.append(button(`Load case ${difference.case} alone`, load, { id: "load-case" }));
}

/** Judges the output, and brings the verdict and its place into view. @param {Workspace} workspace */
export async function judge(workspace) {
  const { name, state, isKeyHidden } = workspace;
  cancel(card);
  await runIn(card, async (signal) => {
    const judged = await verdictOn(workspace, state, signal);
    const recipe = isKeyHidden && judged.reply ? state.input.recipe : undefined;
    const key = recipe
      ? await generate(name, recipe, "expected", signal)
      : { reply: state.expected };
    if (!workspace.isJudgedAs(state)) return;
    const error = judged.error ?? key.error;
    if (error) {
      showRefusal(workspace, error);
      return;
    }
    workspace.amend({ verdict: judged.reply, expected: key.reply, wantsSolver: false });
    workspace.onchange();
    revealVerdict(workspace);
  });
}

/** @param {Workspace} workspace */
async function revealVerdict(workspace) {
  await awaitAnswer(workspace);
  if (!workspace.isShown) return;
  revealFault(workspace);
  part("verdict").scrollIntoView({ block: "nearest" });
}

/** @type {(workspace: Workspace, error: Diagnostic) => void} */
function showRefusal({ view, isShown }, error) {
  if (!isShown) return;
  const isAboutKey = error.code === "invalid_expected" || error.detail.startsWith("expected:");
  const source = isAboutKey ? editors.expected : editors.input;
  part("verdict").replaceChildren(note("error", error, view.wording, source));
  part("verdict").scrollIntoView({ block: "nearest" });
}

/** @type {(workspace: Workspace, state: State, signal: AbortSignal) => Promise<Outcome<Judged>>} */
async function verdictOn({ name, problem, view }, state, signal) {
  const { input, attempt, expected } = state;
  const failure = failureOf(attempt, input.outputLimit ?? problem.output_limit_bytes);
  /** @type {Record<string, Content>} */
  const parts = failure === undefined ? { output: attempt } : { failure: { text: failure } };
  if (input.recipe) {
    parts.recipe = { text: JSON.stringify(input.recipe) };
  } else {
    parts.input = view.key?.judgedInput(state) ?? input;
    if (expected.text) parts.expected = expected;
  }
  return send(`${name}/judge`, parts, signal);
}

/**
 * Keeps the failing case, and the least of the output with which it fails for the same reason.
 * @type {(workspace: Workspace, cases: Cases, difference: Difference) => Promise<void>}
 */
function loadAlone(workspace, cases, difference) {
  const { state } = workspace;
  const index = difference.case - 1;
  const afterOthers = index > 0 ? `, without the ${index} before it` : "";
  const origin = `Case ${difference.case} alone${afterOthers}`;
  const input = { text: cases.alone(state.input.text, index), origin };
  const starts = answerStarts(state.attempt, cases);
  cancel(card);
  return runIn(card, async (signal) => {
    // A stray line may have pushed this case's answer into the place of a later one.
    for (const end of [starts[index + 1], starts[index + 2], Infinity]) {
      const attempt = someLines(state.attempt, starts[index] ?? Infinity, end ?? Infinity);
      const { reply, error } = await verdictOn(workspace, { ...state, input, attempt }, signal);
      if (!workspace.isJudgedAs(state)) return;
      if (error) {
        showRefusal(workspace, error);
        return;
      }
      if (reply.first_difference?.reason === difference.reason) {
        workspace.change({ input, attempt, verdict: reply });
        revealVerdict(workspace);
        return;
      }
    }
    const refusal = "This fault does not show without the other cases, so they stay.";
    document.getElementById("load-case")?.replaceWith(html("p", {}, refusal));
  });
}

/** The index of the line where each case's answer starts. @type {(output: Content, cases: Cases) => number[]} */
function answerStarts(output, cases) {
  const starts = [0];
  for (const [index, line] of linesOf(output.text).entries()) {
    if (cases.endsAnswer(line)) starts.push(index + 1);
  }
  return starts;
}
