// Shows the problem that the address names, and wires the page's controls to its workspace.

import { awaitAnswer, holdBack, revealAnswer, setUpAnswer, showAnswer, solve } from "./answer.js";
import { listProblems } from "./api.js";
import { button, html, isShortcut, part } from "./dom.js";
import { editors } from "./editor.js";
import { judge, showVerdict } from "./judging.js";
import { generateTest } from "./practice.js";
import { showSteps } from "./steps.js";
import { SCOPE, dropAbandoned, load } from "./storage.js";
import { showSuite } from "./suite.js";
import { loadView } from "./view.js";
import { reword } from "./wording.js";
import { Workspace } from "./workspace.js";

/** @import {Problem} from "./api.js" */
/** @import {Change} from "./editor.js" */

try {
  rememberSettings();
} catch {
  // The browser allows no storage, which the first save reports.
}
const listed = await listProblems();
if (listed.error) {
  part("main").replaceChildren();
  throw new Error(reword(listed.error));
}
const workspaces = await Promise.all(listed.reply.problems.map(openWorkspace));
const tabs = workspaces.map(({ name }) => html("a", { href: `#${name}` }, name));
let shown = workspaces[0];

/** The token is one of them, so they are not written to the database. */
function rememberSettings() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll(".setting");
  for (const field of fields) {
    const key = `${SCOPE} ${field.id}`;
    field.value = sessionStorage.getItem(key) ?? field.value;
    field.oninput = () => sessionStorage.setItem(key, field.value);
  }
}

/** @param {Problem} problem */
async function openWorkspace(problem) {
  const saved = await load(problem.name).catch(() => undefined);
  const workspace = new Workspace(problem, await loadView(problem.name), saved);
  workspace.onchange = render;
  return workspace;
}

/** Work in a tab that is looked at counts as opened, and is kept for another week. */
function saveAll() {
  for (const workspace of workspaces) workspace.save();
}

function route() {
  shown = workspaces.find(({ isShown }) => isShown) ?? workspaces[0];
  history.replaceState(null, "", `#${shown.name}`);
  document.title = `${shown.name} · puzzle-judge playground`;
  for (const tab of tabs) tab.ariaCurrent = tab.hash === location.hash ? "page" : null;
  part("suite-refusal").replaceChildren();
  showStatement(shown.problem);
  showSamples(shown);
  setUpEditors(shown);
  setUpAnswer(shown);
  render();
}

function render() {
  const { input, attempt, expected } = shown.state;
  editors.input.show(input);
  editors.attempt.show(attempt);
  editors.expected.show(expected, { isFixed: Boolean(input.recipe) });
  part("key").hidden = !shown.view.key || shown.isKeyHidden;
  part("refusal").replaceChildren();
  showAnswer(shown);
  showVerdict(shown);
  showSuite(shown);
  showSteps(shown);
}

/** @param {Problem} problem */
function showStatement({ title, time_limit_ms, memory_limit_mib, statement_html }) {
  part("title").textContent = title;
  part("limits").textContent = `${time_limit_ms / 1000} s, ${memory_limit_mib} MiB`;
  // The page's only markup from a string. It comes from the binary, and holds no user's text.
  part("task").innerHTML = statement_html;
}

/** @param {Workspace} workspace */
function showSamples(workspace) {
  const buttons = workspace.problem.samples.map((_, index) =>
    button(`Sample ${index + 1}`, () => workspace.begin(workspace.sample(index))),
  );
  const { canvas } = workspace.view;
  if (canvas) {
    buttons.push(button(canvas.label, () => workspace.begin({ input: { text: canvas.input } })));
  }
  part("samples").replaceChildren(...buttons);
}

/** @param {Workspace} workspace */
function setUpEditors(workspace) {
  for (const editor of Object.values(editors)) editor.problem = workspace.name;
  editors.input.onchange = (change) => changeInput(workspace, change);
  editors.input.area.wrap = workspace.view.wrapsLines ? "soft" : "off";
  editors.attempt.onchange = ({ content, run }) => workspace.change({ attempt: content }, run);
  editors.attempt.fileLimit = workspace.problem.output_limit_bytes;
  editors.expected.onchange = ({ content, run }) => workspace.change({ expected: content }, run);
  part("key-label").textContent = workspace.view.key?.label ?? "";
}

/** @type {(workspace: Workspace, change: Change) => Promise<void>} */
async function changeInput(workspace, { content, edit, run }) {
  const kept = edit ? workspace.view.followEdit?.(workspace.state, edit) : {};
  if (run) holdBack(workspace, content);
  workspace.change({ input: content, ...kept }, run);
  if (run) return;
  await awaitAnswer(workspace);
  if (part("notes").hasChildNodes()) revealAnswer();
}

/** @type {(card: string, button: string, action: () => void) => void} */
function setMainAction(card, button, action) {
  part(button).onclick = action;
  part(card).onkeydown = (event) => {
    if (event.key === "Enter" && isShortcut(event)) action();
  };
}

part("problems").append(...tabs);
setMainAction("puzzle", "solve", () => solve(shown));
setMainAction("judging", "judge", () => judge(shown));
part("generate").onclick = () => generateTest(shown);
part("seed").onkeydown = ({ key }) => {
  if (key === "Enter") generateTest(shown);
};
part("token").onchange = route;
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", saveAll);
route();
part("main").ariaBusy = "false";
saveAll();
// If the storage fails, those saves report it.
dropAbandoned().catch(() => {});
