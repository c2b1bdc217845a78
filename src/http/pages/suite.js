// The Suite card: gives out a suite's inputs, and judges the output files that a program made from them.

import { generate, judge, listSuite } from "./api.js";
import { EMPTY, download, fromFile } from "./content.js";
import { button, byId, counted, html, part, whileBusy } from "./dom.js";
import { seedIn } from "./practice.js";
import { note, verdictName } from "./report.js";
import { restore, save } from "./storage.js";
import { zip } from "./zip.js";

/** @import {Diagnostic, Judged, Outcome, Suite, SuiteTest} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {{attempt: Content, verdict: Outcome<Judged>}} Result
 * @typedef {{suite: Suite, results?: Map<string, Result>, isJudging?: boolean, unused?: string[]}} Sitting
 */

/** Each problem's suite, with the outputs that were chosen last. @type {Map<string, Sitting>} */
const sittings = new Map();
const picker = byId("outputs", HTMLInputElement);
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
  const saved = restore(`${shown.name}/suite`);
  if (saved && !sittings.has(shown.name)) sittings.set(shown.name, { suite: JSON.parse(saved.text) });
  part("suite-refusal").replaceChildren();
  render();
}

function render() {
  const sitting = sittings.get(shown.name);
  part("sitting").hidden = !sitting;
  part("suite-origin").textContent = sitting ? `${counted(sitting.suite.tests.length, "test")}: seed ${sitting.suite.seed}, version ${sitting.suite.version}` : "";
  part("tally").replaceChildren(...(sitting?.results && !sitting.isJudging ? [tally(sitting, sitting.results)] : []));
  part("tests").replaceChildren(...(sitting?.suite.tests.map((test) => row(test, sitting)) ?? []));
}

/** @type {(test: SuiteTest, sitting: Sitting) => HTMLElement} */
function row(test, { results, isJudging }) {
  const result = results?.get(test.name);
  const { reply, error } = result?.verdict ?? {};
  const share = reply && shown.problem.scored ? `: ${reply.correct} of ${reply.total}` : "";
  const words = reply ? verdictName(reply) + share : error ? "Not judged" : results && !isJudging ? "No output" : "";
  const name = button(test.name, () => open(test, result), { class: "place" });
  return html("li", { class: reply?.verdict ?? "" }, name, html("strong", {}, words), html("span", {}, test.description));
}

/** A test with no output has failed. @type {(sitting: Sitting, results: Map<string, Result>) => HTMLElement} */
function tally({ suite: { tests }, unused = [] }, results) {
  const failed = tests.filter(({ name }) => results.get(name)?.verdict.reply?.verdict !== "accepted");
  const mean = [...results.values()].reduce((sum, { verdict }) => sum + (verdict.reply?.score ?? 0), 0) / tests.length;
  const score = shown.problem.scored ? `, for a score of ${Number(mean.toFixed(3))}` : "";
  const summary = html("p", {}, html("strong", {}, `${tests.length - failed.length} of ${tests.length} tests accepted`), `${score}.`);
  const box = html("div", { class: `note ${failed.length === 0 ? "accepted" : score && mean > 0 ? "partially_accepted" : ""}` }, summary);
  if (unused.length > 0) box.append(html("p", {}, `Not used: ${unused.join(", ")}.`));
  if (results.size < tests.length) box.append(html("p", {}, `Name each output as its test, like ${tests[0].name}.out.`));
  const first = failed.find(({ name }) => results.has(name)) ?? failed[0];
  if (first) box.append(button("Open the first failure", () => open(first, results.get(first.name))));
  return box;
}

/**
 * Runs one of the card's actions, and shows what it ended with.
 * @param {(problem: string) => Promise<Diagnostic | void>} action
 */
function act(action) {
  const workspace = shown;
  part("suite-refusal").replaceChildren();
  return whileBusy(part("suite"), async () => {
    const error = await action(workspace.name);
    if (error && workspace === shown) part("suite-refusal").replaceChildren(note("error", error, shown.view.wording));
  });
}

/** @type {(test: SuiteTest, result?: Result) => Promise<void>} */
const open = ({ recipe }, result) =>
  act(async (problem) => {
    const { reply, error } = (await shown.waitFor(generate(problem, recipe, "input"))) ?? {};
    return reply && problem === shown.name ? onOpen(reply, result?.attempt) : error;
  });

/** @type {(problem: string) => Promise<Diagnostic | void>} */
async function list(problem) {
  const seed = seedIn("suite-seed");
  const { reply: suite, error } = seed.error ? seed : await listSuite(problem, { ...shown.view.suiteOptions, seed: seed.reply });
  if (error) return error;
  sittings.set(problem, { suite });
  save(`${problem}/suite`, { text: JSON.stringify(suite) });
  render();
}

/** @type {(problem: string) => Promise<Diagnostic | void>} */
async function downloadInputs(problem) {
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

/**
 * A call for each test, so that one huge output cannot cost the others their verdicts.
 * @type {(problem: string, files: File[]) => Promise<Diagnostic | void>}
 */
async function judgeOutputs(problem, files) {
  const { suite } = sittings.get(problem) ?? {};
  if (!suite) return;
  // A whole folder may be chosen, with the inputs in it.
  const unused = new Set(files.filter(({ name }) => !/\.(in|ans|desc|zip)$/i.test(name)));
  /** @type {Required<Sitting>} */
  const sitting = { suite, results: new Map(), isJudging: true, unused: [] };
  sittings.set(problem, sitting);
  for (const { name, recipe } of suite.tests) {
    const named = [...unused].filter((file) => file.name.split(".")[0] === name);
    const file = named.find((file) => file.name.endsWith(".out")) ?? named[0];
    if (!file || sittings.get(problem) !== sitting) continue;
    unused.delete(file);
    render();
    const attempt = await fromFile(file);
    sitting.results.set(name, { attempt, verdict: await judge(problem, { input: { text: "", recipe }, attempt, expected: EMPTY }) });
  }
  Object.assign(sitting, { isJudging: false, unused: [...unused].map(({ name }) => name) });
  render();
  return [...sitting.results.values()].find(({ verdict }) => verdict.error)?.verdict.error;
}

part("list").onclick = () => act(list);
part("suite-seed").onkeydown = ({ key }) => void (key === "Enter" && act(list));
part("inputs").onclick = () => act(downloadInputs);
part("choose").onclick = () => picker.click();
picker.onchange = () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  if (files.length > 0) void act((problem) => judgeOutputs(problem, files));
};
