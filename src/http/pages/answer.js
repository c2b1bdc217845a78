// The Answer card: solves the input, and has the problem's view draw the reply.

import { send, token } from "./api.js";
import { EMPTY, edited } from "./content.js";
import { showCurl } from "./curl.js";
import { byId, html, part } from "./dom.js";
import { editors } from "./editor.js";
import { note } from "./report.js";

/** @import {Diagnostic, Difference, Solved, Timing} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Editor} from "./editor.js" */
/** @import {Page, View} from "./view.js" */
/** @import {State, Workspace} from "./workspace.js" */

const card = part("answer");
/** Counts solves, so that a slow reply never overwrites a later one. */
let turn = 0;
/** What the card shows, if anything. After an error it has no reply. @type {?{input: Content, blankMark: string, reply?: Solved, notes: Diagnostic[]}} */
let solved = null;
/** What the view was given. @type {?Page} */
let page = null;
/** The input that a stroke on the picture made last. @type {?Content} */
let drawnOn = null;
/** What the picture has marked. @type {?Difference} */
let marked = null;
const engine = byId("engine", HTMLSelectElement);

/** @type {(state: State) => boolean} */
export const showsAnswerTo = ({ input, blankMark }) =>
  solved?.input === input && solved.blankMark === blankMark;

/** Shows the options of another problem. @param {Workspace} workspace */
export function setUpAnswer(workspace) {
  const { problem, view } = workspace;
  engine.replaceChildren(...problem.engines.map((name) => html("option", {}, name)));
  engine.value = workspace.engine || problem.engines[0];
  engine.onchange = () => {
    workspace.engine = engine.value;
    void refresh(workspace);
  };
  [part("options").hidden, part("engines").hidden] = [!view.isProse, problem.engines.length < 2];
  showInstead("");
}

/** Solves unasked, unless that would give a practice test away. @param {Workspace} workspace */
export async function refresh(workspace) {
  const { text, file } = workspace.state.input;
  if (workspace.isKeyHidden)
    showInstead(
      "The answer stays hidden until your output is judged. Solve shows the solver's own guess.",
    );
  else if (text === "" && !file)
    showInstead("Give an input and press Solve, or generate a practice test.");
  else await solve(workspace);
}

/**
 * Solves again only if the step was to another puzzle, as a book takes seconds.
 * @param {Workspace} workspace
 * @param {"undo" | "redo"} way
 */
export function step(workspace, way) {
  const { state: before, isKeyHidden } = workspace;
  workspace[way]();
  const { input, blankMark } = workspace.state;
  if (
    input !== before.input ||
    blankMark !== before.blankMark ||
    isKeyHidden !== workspace.isKeyHidden
  )
    void refresh(workspace);
}

/** @param {Workspace} workspace */
export async function solve(workspace) {
  if (!(await request(workspace))) return;
  draw(workspace);
  markAnswer(workspace);
}

/** @type {(workspace: Workspace) => ?Difference} */
const faultIn = ({ state }) =>
  (showsAnswerTo(state) && state.verdict?.reply?.first_difference) || null;

/** @param {Workspace} workspace */
function draw(workspace) {
  /** @param {string} text */
  const edit = async (text) => {
    holdStill();
    drawnOn = edited(workspace.state.input, text);
    workspace.replace({ input: drawnOn });
    if (!(await request(workspace))) return undefined;
    markAnswer(workspace);
    return solved?.reply?.answers ?? null;
  };
  marked = faultIn(workspace);
  page = {
    workspace,
    edit,
    step: (way) => step(workspace, way),
    fault: () => marked,
    notes: () => solved?.notes ?? [],
  };
  showView(...workspace.view.draw(solved?.input ?? EMPTY, solved?.reply?.answers ?? null, page));
}

/** Keeps the card in step with the input and the verdict. @param {Workspace} workspace */
export function markAnswer(workspace) {
  const fault = faultIn(workspace);
  if (fault && fault !== marked) draw(workspace);
  marked = fault;
  // To draw again would lose the reader's place.
  if (!fault)
    for (const mark of card.querySelectorAll(".fault, .support"))
      mark.classList.remove("fault", "support");

  // An outdated picture takes no strokes, which would undo what was typed since.
  const isOutdated =
    solved !== null && !showsAnswerTo(workspace.state) && drawnOn !== workspace.state.input;
  if (!isOutdated) page?.onchange?.();
  const timing = solved?.reply?.timing;
  // The default engine may give way to a quicker one.
  const by = workspace.problem.engines.length > 1 ? `${solved?.reply?.engine}, ` : "";
  for (const id of ["result", "printed", "command"]) part(id).inert = isOutdated;
  part("timing").classList.toggle("outdated", isOutdated);
  part("timing").textContent = isOutdated
    ? "Out of date"
    : timing
      ? by + duration(timing.total_us)
      : "";
  part("timing").title = isOutdated
    ? "The input has changed. Solve again."
    : timing
      ? stages(timing)
      : "";
}

/** Scrolls only if the card starts above the window, or too low in it to be read. */
export function revealAnswer() {
  const { top } = card.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) card.scrollIntoView({ block: "start" });
}

/** @param {Workspace} workspace */
export function revealFault(workspace) {
  // The reader may have paged or scrolled away from it.
  if (marked && !card.querySelector(".fault")) draw(workspace);
  const mark = card.querySelector(".fault");
  if (marked) part("view").scrollIntoView({ block: "nearest" });
  mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Fills in all of the card but the view.
 * @param {Workspace} workspace
 * @returns {Promise<boolean>} false if something else has taken the card
 */
async function request({ name, view, engine, state: { input, blankMark } }) {
  const mine = ++turn;
  card.ariaBusy = "true";
  const query = { ...(engine && { engine }), ...(blankMark && { blank: blankMark }) };
  const path = `${name}?${new URLSearchParams(query)}`.replace(/\?$/, "");
  /** @type {import("./api.js").Outcome<Solved>} */
  const { reply, error } = await send(path, { input });
  if (mine !== turn) return false;

  const source = editors.input.content === input ? editors.input : undefined;
  part("notes").replaceChildren(
    ...(error ? [note("error", error, view.wording, source)] : warningsOf(reply, view, source)),
  );
  editors.output.show({ text: reply?.output ?? "" }, true);
  [part("printed").hidden, part("command").hidden] = [!reply, false];
  showCurl(name, path, input, token() !== "" || error?.code === "unauthorized");
  [solved, card.ariaBusy] = [
    { input, blankMark, reply, notes: error ? [error] : reply.warnings },
    "false",
  ];
  return true;
}

/** @type {(reply: Solved, view: View, source?: Editor) => HTMLElement[]} */
function warningsOf({ warnings, warnings_omitted = 0 }, view, source) {
  const listed = warnings.filter(({ code }) => !view.drawnWarnings?.includes(code));
  // What the service left out is of the commonest kind, which the view may have shown.
  const more =
    warnings_omitted > 0 && listed.length === warnings.length
      ? `, of ${(listed.length + warnings_omitted).toLocaleString("en")}`
      : "";
  const heading =
    listed.length > 1 ? [html("p", { class: "legend" }, `${listed.length} warnings${more}:`)] : [];
  return [...heading, ...listed.map((warning) => note("warning", warning, view.wording, source))];
}

/** @param {string} message */
function showInstead(message) {
  turn += 1;
  for (const id of ["notes", "curl", "timing"]) part(id).replaceChildren();
  editors.output.show(EMPTY, true);
  part("printed").hidden = part("command").hidden = true;
  showView(html("p", { class: "legend" }, message));
  [solved, page, marked, part("result").inert, card.ariaBusy] = [null, null, null, false, "false"];
}

/** @param {HTMLElement[]} drawn */
function showView(...drawn) {
  part("cards").style.minHeight = card.style.minHeight = part("notes").style.height = "";
  part("notes").classList.toggle("leading", part("notes").hasChildNodes());
  part("view").replaceChildren(...drawn);
}

/** Keeps the view under the pointer. Notes above it would move it, and so would a page that got shorter. */
function holdStill() {
  for (const held of [card, part("cards")]) held.style.minHeight = `${held.offsetHeight}px`;
  if (part("notes").matches(".leading"))
    part("notes").style.height = `${part("notes").getBoundingClientRect().height}px`;
}

/** @type {(micros: number) => string} */
const duration = (micros) => (micros < 1000 ? `${micros} µs` : `${(micros / 1000).toFixed(1)} ms`);

/** @type {(timing: Timing) => string} */
const stages = ({ queue_us, parse_us, solve_us }) =>
  `Queue ${duration(queue_us)}, parse ${duration(parse_us)}, solve ${duration(solve_us)}`;
