// Shows the problem that the address names, and wires the page's controls to its workspace.

import { markAnswer, refresh, revealAnswer, setUpAnswer, solve, step } from "./answer.js";
import { listProblems } from "./api.js";
import { download, fileName, toBlob } from "./content.js";
import { button, byId, html, part, whileBusy } from "./dom.js";
import { editors } from "./editor.js";
import { judge, showVerdict } from "./judging.js";
import { practiceTest } from "./practice.js";
import { note } from "./report.js";
import { showStatement } from "./statement.js";
import { remember } from "./storage.js";
import { setUpSuite } from "./suite.js";
import { loadView } from "./view.js";
import { reword } from "./wording.js";
import { Workspace } from "./workspace.js";

/** @import {Content} from "./content.js" */

for (const id of ["token", "size", "seed", "suite-seed"]) remember(id);
const listed = await listProblems();
if (listed.error) {
  document.querySelector("main")?.replaceChildren();
  throw new Error(reword(listed.error));
}
const workspaces = await Promise.all(
  listed.reply.problems.map(
    async (problem) => new Workspace(problem, await loadView(problem.name)),
  ),
);
const tabs = workspaces.map(({ name }) => html("a", { href: `#${name}` }, name));
const blank = byId("blank", HTMLInputElement);
const marks = [...part("marks").querySelectorAll("button")];
let shown = workspaces[0];

function route() {
  shown = workspaces.find(({ isShown }) => isShown) ?? workspaces[0];
  const { name, problem, view } = shown;
  history.replaceState(null, "", `#${name}`);
  document.title = `${name} · puzzle-judge playground`;
  for (const tab of tabs)
    tab.ariaCurrent = tab.getAttribute("href") === location.hash ? "page" : null;
  showStatement(problem);
  part("samples").replaceChildren(
    ...problem.samples.map((_, index) =>
      button(`Sample ${index + 1}`, () => begin(shown, shown.sample(index))),
    ),
  );
  const { canvas } = view;
  if (canvas)
    part("samples").append(
      button(canvas.label, () => begin(shown, { input: { text: canvas.input } })),
    );
  part("key-label").textContent = view.keyLabel ?? "";
  editors.input.area.wrap = view.isProse ? "soft" : "off";
  bindEditors(shown);
  setUpAnswer(shown);
  setUpSuite(shown, openTest);
  render();
  void loaded(shown);
}

function render() {
  const { input, attempt, expected } = shown.state;
  editors.input.show(input);
  editors.attempt.show(attempt);
  editors.expected.show(expected, Boolean(input.recipe));
  blank.value = shown.state.blankMark;
  for (const mark of marks)
    mark.ariaPressed = String(mark.value === (blank.value || marks[0].value));
  part("key").hidden = !shown.view.keyLabel || shown.isKeyHidden;
  byId("undo", HTMLButtonElement).disabled = !shown.canUndo;
  byId("redo", HTMLButtonElement).disabled = !shown.canRedo;
  markAnswer(shown);
  showVerdict(shown);
}

/** @param {Workspace} workspace */
function bindEditors(workspace) {
  for (const [field, extension] of /** @type {const} */ ([
    ["input", "in"],
    ["attempt", "out"],
    ["expected", "ans"],
  ])) {
    const editor = editors[field];
    editor.ondownload = () =>
      download(toBlob(editor.content), fileName(editor.content, workspace.name, extension));
    editor.onreplace = (content) => workspace.replace({ [field]: content });
    editor.ontype = (content, isEdit) =>
      isEdit ? workspace.type(field, content) : workspace.replace({ [field]: content });
  }
  editors.output.ondownload = () =>
    download(toBlob(editors.output.content), `${workspace.name}.ans`);
  editors.input.onreplace = async (input) => {
    workspace.replace({ input });
    await loaded(workspace);
    if (part("notes").hasChildNodes()) revealAnswer();
  };
}

/** Follows a change of the whole input. @param {Workspace} workspace */
async function loaded(workspace) {
  if (workspace !== shown) return;
  part("refusal").replaceChildren();
  await refresh(workspace);
}

/** @type {(workspace: Workspace, test: {input: Content, expected?: Content}) => Promise<void>} */
function begin(workspace, test) {
  workspace.begin(test);
  return loaded(workspace);
}

/** Opens a test of the suite, and judges its output if it has one. @type {(input: Content, attempt?: Content) => Promise<void>} */
async function openTest(input, attempt) {
  part("puzzle").scrollIntoView();
  if (!attempt) return begin(shown, { input });
  shown.begin({ input, attempt });
  await judge(shown);
}

function generate() {
  const workspace = shown;
  return whileBusy(part("puzzle"), async () => {
    const { reply, error } = (await workspace.waitFor(practiceTest(workspace))) ?? {};
    if (reply) return void begin(workspace, { input: reply });
    if (!error || workspace !== shown) return;
    part("refusal").replaceChildren(note("error", error, workspace.view.wording));
    part("refusal").scrollIntoView({ block: "nearest" });
  });
}

async function solveAndReveal() {
  await solve(shown);
  revealAnswer();
}

const judgeShown = () => judge(shown);

/** @param {string} mark */
function setBlank(mark) {
  shown.replace({ blankMark: mark });
  void loaded(shown);
}

for (const workspace of workspaces) workspace.onchange = render;
part("problems").append(...tabs);
blank.oninput = () => setBlank(blank.value);
for (const mark of marks) mark.onclick = () => mark.ariaPressed === "true" || setBlank(mark.value);
part("undo").onclick = () => step(shown, "undo");
part("redo").onclick = () => step(shown, "redo");
part("token").onchange = () => loaded(shown);
part("solve").onclick = solveAndReveal;
part("generate").onclick = generate;
part("judge").onclick = judgeShown;
part("seed").onkeydown = ({ key }) => void (key === "Enter" && generate());
for (const [id, action] of /** @type {const} */ ([
  ["puzzle", solveAndReveal],
  ["judging", judgeShown],
])) {
  part(id).onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void action();
  };
}
addEventListener("hashchange", route);
route();
