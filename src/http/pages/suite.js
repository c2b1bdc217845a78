// The Suite card: gives out a suite's inputs, sends a program's outputs to be graded, and shows the grade.

import { generate, grade, listSuite } from "./api.js";
import { download, fromFile } from "./content.js";
import { button, byId, counted, html, onFileDrop, part, whileBusy } from "./dom.js";
import { seedIn } from "./practice.js";
import { feedback, note, verdictName } from "./report.js";
import { restore, save } from "./storage.js";
import { zip } from "./zip.js";

/** @import {Diagnostic, Grade, Suite, SuiteTest} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {object} Sitting It never changes, so a grade is always that of its outputs.
 * @property {Suite} suite
 * @property {Record<string, Content | undefined>} [outputs] by test; none if they were too large to outlive a reload
 * @property {Grade} [grade] of the tests that have an output
 * @property {string[]} [unused] the names of stray files
 */

/** As for the command `grade`, these may lie beside the outputs. */
const NO_OUTPUT = /^\.|\.(in|ans|desc|hint|yaml)$/;

/** @type {Map<string, Sitting>} */
const sittings = new Map();
const picker = byId("outputs", HTMLInputElement);
/** The card's actions run in turn, so that each batch is added to all those before it. */
let queue = Promise.resolve();
/** @type {Workspace} */
let shown;
/** @type {(input: Content, attempt?: Content) => Promise<void>} */
let onOpen;

/**
 * Shows the suite of another problem.
 * @param {Workspace} workspace
 * @param {typeof onOpen} open puts a test in the other cards
 */
export function setUpSuite(workspace, open) {
  [shown, onOpen] = [workspace, open];
  const saved = !sittings.has(shown.name) && restore(`${shown.name}/sitting`);
  if (saved) sittings.set(shown.name, { ...saved, outputs: restore(`${shown.name}/outputs`) });
  part("suite-refusal").replaceChildren();
  render();
}

/** @type {(problem: string, sitting: Sitting) => void} */
function enter(problem, sitting) {
  const { outputs, ...rest } = sitting;
  sittings.set(problem, sitting);
  save(`${problem}/sitting`, rest);
  save(`${problem}/outputs`, outputs);
  render();
}

function render() {
  const sitting = sittings.get(shown.name);
  part("sitting").hidden = !sitting;
  part("forget").hidden = !sitting?.unused;
  part("suite-origin").textContent = sitting
    ? `${counted(sitting.suite.tests.length, "test")}: seed ${sitting.suite.seed}, version ${sitting.suite.version}`
    : "";
  part("tally").replaceChildren(...(sitting?.unused ? [tally(sitting)] : []));
  part("tests").replaceChildren(
    ...(sitting?.suite.tests.map((test) => row(test, sitting.grade)) ?? []),
  );
}

/** @type {(test: SuiteTest, grade?: Grade) => HTMLElement} */
function row(test, grade) {
  const judged = grade?.tests.find(({ name }) => name === test.name);
  const words = judged
    ? verdictName(judged) + (shown.problem.scored ? `: ${judged.correct} of ${judged.total}` : "")
    : "Not run";
  const name = button(test.name, () => open(test), { class: "place" });
  return html(
    "li",
    { class: judged?.verdict ?? "pending" },
    name,
    html("strong", {}, words),
    html("span", {}, test.description),
  );
}

/** @type {(sitting: Sitting) => HTMLElement} */
function tally({ suite: { tests }, outputs, grade, unused = [] }) {
  const waiting = tests.filter((test) => !grade?.tests.some(({ name }) => name === test.name));
  const box = grade && waiting.length === 0 ? feedback(grade) : progress(waiting, grade);
  if (unused.length > 0)
    box.append(html("p", {}, `Not used, as no test has such an output: ${unused.join(", ")}.`));
  if (grade && !outputs)
    box.append(
      html(
        "p",
        {},
        "The outputs were too large to keep over a reload. To go on, choose them all again.",
      ),
    );
  const failed = tests.find(({ name }) => name === grade?.first_failed);
  if (failed) box.append(button("Open the first failure", () => open(failed)));
  return box;
}

/** @type {(waiting: SuiteTest[], grade?: Grade) => HTMLElement} */
function progress(waiting, grade) {
  const soFar = grade ? `Of the ${grade.total} with an output, ${grade.passed} passed. ` : "";
  const summary = html(
    "p",
    {},
    html("strong", {}, "No verdict yet:"),
    ` ${counted(waiting.length, "test")} not run.`,
  );
  return html(
    "div",
    { class: "note pending" },
    summary,
    html("p", {}, `${soFar}The next output to add is ${waiting[0].name}.out.`),
  );
}

/**
 * Runs one of the card's actions, and shows what it ended with.
 * @param {(workspace: Workspace) => Promise<Diagnostic | void>} action
 */
function act(action) {
  const workspace = shown;
  part("suite-refusal").replaceChildren();
  const run = async () => {
    const error = await action(workspace);
    if (!error) return;
    part("suite-refusal").append(note("error", error, workspace.view.wording));
    part("suite-refusal").scrollIntoView({ block: "nearest" });
  };
  queue = whileBusy(part("suite"), () => queue.then(run)).catch(reportError);
}

/** @param {SuiteTest} test */
function open({ name, recipe }) {
  const asked = shown.waitFor(generate(shown.name, recipe, "input"));
  act(async (workspace) => {
    const { reply, error } = (await asked) ?? {};
    return reply && workspace === shown
      ? onOpen(reply, sittings.get(shown.name)?.outputs?.[name])
      : error;
  });
}

/** @type {(workspace: Workspace) => Promise<Diagnostic | void>} */
async function list({ name, view }) {
  const { suite: old, grade: graded } = sittings.get(name) ?? {};
  if (
    old &&
    graded &&
    !confirm(`Another suite replaces that of seed ${old.seed}, with its outputs and their grade.`)
  )
    return;
  const seed = seedIn("suite-seed");
  const { reply: suite, error } = seed.error
    ? seed
    : await listSuite(name, { ...view.suiteOptions, seed: seed.reply });
  return error ?? enter(name, { suite, outputs: {} });
}

/** @type {(workspace: Workspace) => Promise<Diagnostic | void>} */
async function downloadInputs({ name: problem }) {
  const { suite } = sittings.get(problem) ?? {};
  if (!suite) return;
  const files = [];
  for (const { name, recipe } of suite.tests) {
    const { reply, error } = await generate(problem, recipe, "input");
    if (error) return error;
    files.push({ name: `${name}.in`, text: reply.text });
  }
  download(await zip(files), `${problem}-suite-${suite.seed}.zip`);
}

/** A batch that cannot be graded is not added, so it spoils no later one. @type {(problem: string, files: File[]) => Promise<Diagnostic | void>} */
async function addOutputs(problem, files) {
  const sitting = sittings.get(problem);
  if (!sitting) return { code: "no_suite", detail: "get a suite first" };
  const [{ suite }, outputs, unused] = [sitting, { ...sitting.outputs }, new Set(sitting.unused)];
  for (const file of files) {
    const test = suite.tests.find(({ name }) => file.name === `${name}.out`);
    const { reply, error } = test ? await fromFile(file) : {};
    if (error) return error;
    if (test) outputs[test.name] = reply;
    else if (!NO_OUTPUT.test(file.name)) unused.add(file.name);
  }
  const { reply, error } =
    Object.keys(outputs).length > 0 ? await grade(problem, suite.tests, outputs) : {};
  if (!error) return enter(problem, { suite, outputs, grade: reply, unused: [...unused] });
  const largest = files.reduce((most, file) => (file.size > most.size ? file : most));
  const blame = error.code === "body_too_large" ? `, and the largest is ${largest.name}` : "";
  return { ...error, sequel: `these files were not added${blame}` };
}

/** @type {(workspace: Workspace) => Promise<void>} */
async function forgetOutputs({ name }) {
  const { suite } = sittings.get(name) ?? {};
  if (suite) enter(name, { suite, outputs: {} });
}

/** @param {File[]} files */
function add(files) {
  if (files.length > 0) act(({ name }) => addOutputs(name, files));
}

part("list").onclick = () => act(list);
part("suite-seed").onkeydown = ({ key }) => void (key === "Enter" && act(list));
part("inputs").onclick = () => act(downloadInputs);
part("forget").onclick = () => act(forgetOutputs);
part("choose").onclick = () => picker.click();
picker.onchange = () => {
  add([...(picker.files ?? [])]);
  picker.value = "";
};
onFileDrop(part("suite"), add);
