// The card that judges an output. It shows the workspace's verdict, and has no state of its own.

import { refresh, revealFault, showsAnswerTo } from "./answer.js";
import { linesOf, someLines } from "./content.js";
import { button, part, whileBusy } from "./dom.js";
import { editors } from "./editor.js";
import { note, verdict } from "./report.js";

/** @import {Diagnostic, Judged} from "./api.js" */
/** @import {Cases} from "./view.js" */
/** @import {Workspace} from "./workspace.js" */

/** @param {Workspace} workspace */
export function showVerdict(workspace) {
  const { reply, error } = workspace.state.verdict ?? {};
  part("verdict").replaceChildren(
    ...(reply ? [explained(workspace, reply)] : error ? [refusal(workspace, error)] : []),
  );
}

/**
 * Judges, and brings the verdict and the marked place into view.
 * @param {Workspace} workspace
 */
export function judge(workspace) {
  return whileBusy(part("judging"), async () => {
    if (!(await workspace.judge()) || !workspace.isShown) return;
    if (!showsAnswerTo(workspace.state)) await refresh(workspace);
    revealFault(workspace);
    part("verdict").scrollIntoView({ block: "nearest" });
  });
}

/** @type {(workspace: Workspace, error: Diagnostic) => HTMLElement} */
function refusal({ view }, error) {
  const isAboutKey = error.code === "invalid_expected" || error.detail.startsWith("expected:");
  return note("error", error, view.wording, isAboutKey ? editors.expected : editors.input);
}

/** @type {(workspace: Workspace, judged: Judged) => HTMLElement} */
function explained(workspace, judged) {
  const [box, { cases }, number] = [
    verdict(judged, editors.attempt, () => revealFault(workspace)),
    workspace.view,
    judged.first_difference?.case,
  ];
  if (cases && number && judged.total > 1) {
    box.append(
      button(
        `Load case ${number} alone`,
        () => loadAlone(workspace, cases, number - 1, judged.total),
        { id: "load-case" },
      ),
    );
  }
  return box;
}

/**
 * Keeps one case and what was printed for it, and judges those.
 * @param {Workspace} workspace
 * @param {Cases} cases
 * @param {number} index
 * @param {number} count
 */
function loadAlone(workspace, cases, index, count) {
  const { input, attempt } = workspace.state;
  const starts = [
    0,
    ...linesOf(attempt.text).flatMap((line, at) => (cases.endsAnswer(line) ? [at + 1] : [])),
  ];
  // What follows the last answer is that case's fault.
  const printed = someLines(
    attempt,
    starts[index],
    index + 1 < count ? starts[index + 1] : undefined,
  );
  workspace.replace({ input: { text: cases.alone(input.text, index) }, attempt: printed });
  return judge(workspace);
}
