// The Answer card: solves the input, and has the problem's view draw the reply.

import { send, token } from "./api.js";
import { EMPTY, download } from "./content.js";
import { showCurl } from "./curl.js";
import { button, byId, copyButton, html, part } from "./dom.js";
import { editors } from "./editor.js";
import { note } from "./report.js";

/** @import {Difference, Solved, Timing} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Workspace} from "./workspace.js" */

const card = part("answer");
/** Counts solves, so that a slow reply never overwrites a later one. */
let turn = 0;
/** What the card shows, if anything. After an error it has no reply. @type {?{input: Content, reply?: Solved}} */
let solved = null;
/** The input that a stroke on the picture made last. @type {?Content} */
let drawnOn = null;
/** What the picture has marked. @type {?Difference} */
let marked = null;
const engine = byId("engine", HTMLSelectElement);

/** @type {(input: Content) => boolean} */
export const showsAnswerTo = (input) => solved?.input === input;

/** Shows the options of another problem. @param {Workspace} workspace */
export function setUpAnswer(workspace) {
  const { problem, view } = workspace;
  engine.replaceChildren(...problem.engines.map((name) => html("option", {}, name)));
  engine.onchange = () => void refresh(workspace);
  [part("options").hidden, part("engines").hidden] = [!view.isProse, problem.engines.length < 2];
  showInstead("");
}

/** Solves unasked, unless that would give a practice test away. @param {Workspace} workspace */
export async function refresh(workspace) {
  const { text, file } = workspace.texts.input;
  if (workspace.isKeyHidden) showInstead("The answer stays hidden until your output is judged. Solve shows the solver's own guess.");
  else if (text === "" && !file) showInstead("Give an input and press Solve, or generate a practice test.");
  else await solve(workspace);
}

/** @param {Workspace} workspace */
export async function solve(workspace) {
  if (!(await request(workspace))) return;
  draw(workspace);
  markAnswer(workspace);
}

/** @type {(workspace: Workspace) => ?Difference} */
const faultIn = ({ texts, verdict }) => (showsAnswerTo(texts.input) && verdict?.reply?.first_difference) || null;

/** @param {Workspace} workspace */
function draw(workspace) {
  /** @param {string} text */
  const edit = async (text) => {
    holdStill();
    drawnOn = { text };
    workspace.replace({ input: drawnOn });
    if (!(await request(workspace))) return undefined;
    markAnswer(workspace);
    return solved?.reply?.answers ?? null;
  };
  marked = faultIn(workspace);
  showView(...workspace.view.draw(solved?.input.text ?? "", solved?.reply?.answers ?? null, { edit, fault: () => marked }));
}

/** Keeps the card in step with the input and the verdict. @param {Workspace} workspace */
export function markAnswer(workspace) {
  const fault = faultIn(workspace);
  if (fault && fault !== marked) draw(workspace);
  marked = fault;
  // To draw again would lose the reader's place.
  if (!fault) for (const mark of card.querySelectorAll(".fault, .support")) mark.classList.remove("fault", "support");

  // An outdated picture takes no strokes, which would undo what was typed since.
  const isOutdated = solved !== null && ![solved.input, drawnOn].includes(workspace.texts.input);
  const timing = solved?.reply?.timing;
  for (const id of ["result", "printed", "command"]) part(id).inert = isOutdated;
  part("timing").classList.toggle("outdated", isOutdated);
  part("timing").textContent = isOutdated ? "Out of date" : timing ? duration(timing.total_us) : "";
  part("timing").title = isOutdated ? "The input has changed. Solve again." : timing ? stages(timing) : "";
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
async function request({ name, view, texts: { input, blank } }) {
  const mine = ++turn;
  card.ariaBusy = "true";
  const query = { ...(engine.selectedIndex > 0 && { engine: engine.value }), ...(blank.text && { blank: blank.text }) };
  const path = `${name}?${new URLSearchParams(query)}`.replace(/\?$/, "");
  /** @type {import("./api.js").Outcome<Solved>} */
  const { reply, error } = await send(path, { input });
  if (mine !== turn) return false;

  const source = editors.input.content === input ? editors.input : undefined;
  const notes = error ? [note("error", error, view.wording, source)] : reply.warnings.map((warning) => note("warning", warning, view.wording, source));
  if (notes.length > 1) notes.unshift(html("p", { class: "legend" }, `${notes.length} warnings:`));
  part("notes").replaceChildren(...notes);
  editors.output.show({ text: reply?.output ?? "" }, true);
  part("restored").replaceChildren(...(reply && view.isProse ? restoredTools(name, query, input, reply) : []));
  [part("printed").hidden, part("command").hidden] = [!reply, false];
  showCurl(name, path, input, token() !== "" || error?.code === "unauthorized");
  [solved, card.ariaBusy] = [{ input, reply }, "false"];
  return true;
}

/**
 * The download is asked for apart, since only that form keeps how the text's file was saved.
 * @param {string} problem
 * @param {Record<string, string>} query
 * @param {Content} input
 * @param {Solved} solved
 * @returns {HTMLElement[]}
 */
function restoredTools(problem, query, input, { answers }) {
  const save = async () => {
    const { reply, error } = await send(`${problem}?${new URLSearchParams({ ...query, format: "restored" })}`, { input }, "blob");
    if (error) part("notes").append(note("error", error, undefined));
    else download(reply, `restored-${input.file?.name ?? "text.txt"}`);
  };
  return [html("span", {}, "The restored text"), copyButton(() => answers[0].text), button("Download", save)];
}

/** @param {string} message */
function showInstead(message) {
  turn += 1;
  for (const id of ["notes", "restored", "curl", "timing"]) part(id).replaceChildren();
  editors.output.show(EMPTY, true);
  part("printed").hidden = part("command").hidden = true;
  showView(html("p", { class: "legend" }, message));
  [solved, marked, part("result").inert, card.ariaBusy] = [null, null, false, "false"];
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
  if (part("notes").matches(".leading")) part("notes").style.height = `${part("notes").getBoundingClientRect().height}px`;
}

/** @type {(micros: number) => string} */
const duration = (micros) => (micros < 1000 ? `${micros} µs` : `${(micros / 1000).toFixed(1)} ms`);

/** @type {(timing: Timing) => string} */
const stages = ({ queue_us, parse_us, solve_us }) => `Queue ${duration(queue_us)}, parse ${duration(parse_us)}, solve ${duration(solve_us)}`;
