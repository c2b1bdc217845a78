// The Suite card: gives out a suite's inputs, has a program's outputs graded, and shows the grade.

import { generate, listSuite, send } from "./api.js";
import { download } from "./content.js";
import { button, byId, counted, html, onFiles, part } from "./dom.js";
import { runIn } from "./jobs.js";
import { openTest, seedIn } from "./practice.js";
import { feedback, note } from "./report.js";
import { gradeParts, readRuns, strayNames } from "./runs.js";
import { capitalised } from "./wording.js";
import { zip } from "./zip.js";

/** @import {Diagnostic, Grade, Suite, SuiteTest} from "./api.js" */
/** @import {Runs} from "./runs.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {object} Submission
 * @property {Suite} suite
 * @property {Runs} runs
 * @property {Grade} [grade] of those runs
 *
 * @typedef {(workspace: Workspace, signal: AbortSignal) => Promise<Diagnostic | void>} Action
 */

const MAX_STRAYS_NAMED = 5;
const VERDICTS_ON_AN_OUTPUT = ["accepted", "partially_accepted", "wrong_answer"];

const card = part("suite");
const picker = byId("outputs", HTMLInputElement);
/** The card's actions run in turn, so that each batch is added to all those before it. */
let lastAction = Promise.resolve();
/** @type {Workspace} */
let shown;
/** @type {?Submission} */
let drawn = null;

/** @param {Workspace} workspace */
export function showSuite(workspace) {
  const { submission } = workspace.state;
  shown = workspace;
  if (submission === drawn) return;
  drawn = submission;
  part("submission").hidden = !submission;
  for (const id of ["suite-refusal", "tally", "tests"]) part(id).replaceChildren();
  if (!submission) return;

  const { tests, seed, version } = submission.suite;
  const origin = `${counted(tests.length, "test")}: seed ${seed}, version ${version}`;
  part("suite-origin").textContent = origin;
  part("forget").hidden = !submission.grade;
  if (submission.grade) part("tally").append(tally(tests, submission.grade));
  part("tests").append(...tests.map((test) => row(test, submission)));
}

/** @type {(test: SuiteTest, submission: Submission) => HTMLElement} */
function row(test, { grade }) {
  const judged = grade?.tests.find(({ name }) => name === test.name);
  let words = judged ? capitalised(judged.verdict.replaceAll("_", " ")) : "Not run";
  if (judged && shown.problem.scored && VERDICTS_ON_AN_OUTPUT.includes(judged.verdict)) {
    words += `: ${judged.correct} of ${judged.total}`;
  }
  return html(
    "li",
    { class: judged?.verdict ?? "pending" },
    button(test.name, () => open(test), { class: "place" }),
    html("strong", {}, words),
    html("span", {}, test.description),
  );
}

/** @type {(tests: SuiteTest[], grade: Grade) => HTMLElement} */
function tally(tests, grade) {
  const waiting = tests.filter((test) => !grade.tests.some(({ name }) => name === test.name));
  const box = waiting.length === 0 ? feedback(grade) : progress(waiting, grade);
  const failed = tests.find(({ name }) => name === grade.first_failed);
  if (failed) box.append(button("Open the first failure", () => open(failed)));
  return box;
}

/** @type {(waiting: SuiteTest[], grade: Grade) => HTMLElement} */
function progress(waiting, grade) {
  const notRun = ` ${counted(waiting.length, "test")} not run.`;
  const soFar = `Of the ${grade.total} with an output, ${grade.passed} passed.`;
  return html(
    "div",
    { class: "note pending" },
    html("p", {}, html("strong", {}, "No verdict yet:"), notRun),
    html("p", {}, `${soFar} The next output to add is ${waiting[0].name}.out.`),
  );
}

/** @param {SuiteTest} test */
function open(test) {
  part("puzzle").scrollIntoView();
  openTest(shown, test, shown.state.submission?.runs[test.name]?.output);
}

/** Runs one of the card's actions, and shows what it complained of. @param {Action} action */
function act(action) {
  const workspace = shown;
  const earlier = lastAction;
  part("suite-refusal").replaceChildren();
  lastAction = runIn(card, async (signal) => {
    await earlier;
    signal.throwIfAborted();
    const complaint = await action(workspace, signal);
    if (!complaint || !workspace.isShown) return;
    part("suite-refusal").append(note("error", complaint, workspace.view.wording));
    part("suite-refusal").scrollIntoView({ block: "nearest" });
  });
}

/** @type {Action} */
async function getSuite(workspace, signal) {
  const seed = seedIn("suite-seed");
  if (seed.error) return seed.error;
  const options = { ...workspace.view.suiteOptions, seed: seed.reply };
  const { reply: suite, error } = await listSuite(workspace.name, options, signal);
  if (error) return error;
  for (const test of suite.tests) test.output_limit_bytes ??= workspace.problem.output_limit_bytes;
  workspace.change({ submission: { suite, runs: {} } });
}

/** @type {Action} */
async function downloadInputs({ name: problem, state: { submission } }, signal) {
  if (!submission) return;
  const files = [];
  for (const { name, recipe } of submission.suite.tests) {
    const { reply, error } = await generate(problem, recipe, "input", signal);
    if (error) return error;
    files.push({ name: `${name}.in`, text: reply.text });
  }
  download(await zip(files), `${problem}-suite-${submission.suite.seed}.zip`);
}

/** @type {Action} */
async function clearOutputs(workspace) {
  const { submission } = workspace.state;
  if (submission) workspace.change({ submission: { suite: submission.suite, runs: {} } });
}

/**
 * A batch that cannot be graded is not added, so it spoils no later one.
 * @type {(workspace: Workspace, files: File[], signal: AbortSignal) => Promise<Diagnostic | void>}
 */
async function addOutputs(workspace, files, signal) {
  const { submission } = workspace.state;
  if (!submission) return { code: "no_suite", detail: "get a suite first" };
  const { suite } = submission;
  const batch = await readRuns(suite.tests, files);
  if (batch.error) return batch.error;

  if (Object.keys(batch.reply).length > 0) {
    const runs = { ...submission.runs, ...batch.reply };
    const parts = gradeParts(suite.tests, runs);
    const { reply: grade, error } = await send(`${workspace.name}/grade`, parts, signal);
    if (error) return { ...error, sequel: "these files were not added" };
    workspace.change({ submission: { suite, runs, grade } });
  }
  const strays = strayNames(files, batch.reply);
  if (strays.length > 0) return strayWarning(strays, suite.tests[0]);
}

/** @type {(names: string[], example: SuiteTest) => Diagnostic} */
function strayWarning(names, example) {
  const more =
    names.length > MAX_STRAYS_NAMED ? ` and ${names.length - MAX_STRAYS_NAMED} more` : "";
  return {
    code: "stray_files",
    detail: `not used: ${names.slice(0, MAX_STRAYS_NAMED).join(", ")}${more}`,
    hint: `an output has the name of its test, and ends in \`.out\`, as \`${example.name}.out\` does`,
  };
}

part("list").onclick = () => act(getSuite);
part("suite-seed").onkeydown = ({ key }) => {
  if (key === "Enter") act(getSuite);
};
part("inputs").onclick = () => act(downloadInputs);
part("forget").onclick = () => act(clearOutputs);
part("choose").onclick = () => picker.click();
onFiles(picker, card, (files) => act((workspace, signal) => addOutputs(workspace, files, signal)));
