// The Answer card: solves the input, and has the problem's view draw the reply.
//
// Each change is solved at once, except typing, which waits for Solve. Until the reply comes, the
// old picture stays, marked as out of date. A stroke on the picture has already changed it, so that
// picture stays in use.

import { send } from "./api.js";
import { editBetween, edited } from "./content.js";
import { legend, part } from "./dom.js";
import { cancel, runIn } from "./jobs.js";
import { clearReply, showOutdated, showReply, showStatus, showTiming } from "./reply.js";
import { showSteps } from "./steps.js";

/** @import {Judged} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Drawing} from "./view.js" */
/** @import {Question, Solve, Workspace} from "./workspace.js" */

/**
 * @typedef {object} Picture
 * @property {Drawing} drawing
 * @property {Content} input what it shows
 * @property {boolean} isDrawnOn whether that input was made by a stroke on it
 * @property {boolean} isKey whether it shows the answer key
 * @property {?Judged} verdict what it has marked
 */

const card = part("answer");
/** The latest question. It has no job until it is sent. @type {?(Question & {job?: Promise<void>})} */
let asked = null;
/** The latest one that got a reply or an error. @type {?Solve} */
let solved = null;
/** @type {?Picture} */
let picture = null;
/** For the options. @type {Drawing | undefined} */
let controls;

/** Starts afresh, as for another problem. @param {Workspace} workspace */
export function setUpAnswer(workspace) {
  controls = workspace.view.options?.draw(workspace);
  part("options").replaceChildren(...(controls?.elements ?? []));
  showMessage("");
}

/** Follows a change of the state. @param {Workspace} workspace */
export function showAnswer(workspace) {
  const { input, wantsSolver } = workspace.state;
  part("options").hidden = !controls || isAboutKey(workspace);
  controls?.update?.();
  if (input.text === "" && !input.file) {
    showMessage("Give an input and press Solve, or generate a practice test.");
  } else if (workspace.isKeyHidden && !wantsSolver) {
    showMessage(
      "The answer stays hidden until your output is judged. Solve shows the solver's own guess.",
    );
  } else {
    if (!isCurrent(asked, workspace)) {
      holdBack(workspace, input);
      awaitAnswer(workspace);
    }
    showSolved(workspace);
  }
}

/**
 * Keeps an input from being solved until that is asked for.
 * @type {(workspace: Workspace, input: Content) => void}
 */
export function holdBack(workspace, input) {
  cancel(card);
  asked = { ...questionOf(workspace), input };
}

/** Solves the input, unless that is done or under way. @param {Workspace} workspace */
export async function awaitAnswer(workspace) {
  if (!asked || !isCurrent(asked, workspace) || isCurrent(solved, workspace)) return;
  const { lastSolve } = workspace;
  if (lastSolve && isCurrent(lastSolve, workspace)) {
    accept(workspace, lastSolve);
    return;
  }
  asked.job ??= request(workspace);
  await asked.job;
}

/** Solves the input anew, as the user asks. @param {Workspace} workspace */
export async function solve(workspace) {
  workspace.amend({ wantsSolver: true });
  holdBack(workspace, workspace.state.input);
  showAnswer(workspace);
  // An empty input has no question.
  if (!asked) return;
  if (picture) picture.isDrawnOn = false;
  asked.job = request(workspace);
  await asked.job;
  revealAnswer();
}

/** Scrolls only if the card starts above the window, or too low in it to be read. */
export function revealAnswer() {
  const { top } = card.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) card.scrollIntoView({ block: "start" });
}

/** @param {Workspace} workspace */
export function revealFault(workspace) {
  if (!workspace.state.verdict?.first_difference || !isCurrent(solved, workspace)) return;
  // The reader may have paged or scrolled away from it.
  if (!card.querySelector(".fault")) {
    picture = null;
    showSolved(workspace);
  }
  part("view").scrollIntoView({ block: "nearest" });
  card.querySelector(".fault")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @type {(workspace: Workspace) => Question} */
function questionOf(workspace) {
  const query = String(new URLSearchParams(workspace.view.options?.query(workspace)));
  return {
    input: workspace.state.input,
    path: query ? `${workspace.name}?${query}` : workspace.name,
  };
}

/** @type {(question: ?Question, workspace: Workspace) => boolean} */
function isCurrent(question, workspace) {
  const { input, path } = questionOf(workspace);
  return question?.input === input && question.path === path;
}

/** Whether the card shows the answer key, and not the solver's guess. @param {Workspace} workspace */
function isAboutKey({ view, state }) {
  return Boolean(view.key && (state.verdict || state.input.recipe) && !state.wantsSolver);
}

/** Whether the input was made by a stroke on the picture. @param {Workspace} workspace */
const isDrawnOn = ({ state }) => picture?.input === state.input && picture.isDrawnOn;

/** @param {Workspace} workspace */
async function request(workspace) {
  const awaited = asked;
  const question = questionOf(workspace);
  await runIn(card, async (signal) => {
    const outcome = await send(question.path, { input: question.input }, signal);
    const solve = { ...question, ...outcome };
    // An error may be the moment's, such as a service that was down.
    if (outcome.reply) workspace.keepSolve(solve);
    accept(workspace, solve);
  });
  const wasCancelledByUser = asked === awaited && !isCurrent(solved, workspace);
  if (wasCancelledByUser) {
    holdBack(workspace, question.input);
    showSolved(workspace);
  }
}

/** @type {(workspace: Workspace, solve: Solve) => void} */
function accept(workspace, solve) {
  solved = solve;
  if (!isDrawnOn(workspace)) picture = null;
  showReply(workspace, solve);
  showSolved(workspace);
}

/** @param {Workspace} workspace */
function showSolved(workspace) {
  if (!solved) {
    showView([legend(asked?.job ? "" : "Press Solve to see the answer.")]);
    return;
  }
  const isAnswered = isCurrent(solved, workspace);
  if (isAnswered && !isPictureRight(workspace)) draw(workspace);
  if (!workspace.state.verdict) unmarkFault();

  // An outdated picture takes no strokes, which would undo what was typed since.
  const isOutdated = !isAnswered && !isDrawnOn(workspace);
  for (const id of ["result", "printed", "command"]) part(id).inert = isOutdated;
  if (!isOutdated) picture?.drawing.update?.();

  const reply = isAboutKey(workspace) ? undefined : solved.reply;
  part("printed").hidden = !reply;
  part("command").hidden = isAboutKey(workspace);
  if (isOutdated) showOutdated();
  else if (reply) showTiming(workspace, reply);
  else showStatus("");
}

/** @param {Workspace} workspace */
function isPictureRight(workspace) {
  const { input, verdict } = workspace.state;
  if (picture?.input !== input || picture.isKey !== isAboutKey(workspace)) return false;
  const needsMarks = picture.isKey || verdict?.first_difference;
  return picture.verdict === verdict || !needsMarks;
}

/** @param {Workspace} workspace */
function draw(workspace) {
  const { view, state } = workspace;
  const key = isAboutKey(workspace) ? view.key : undefined;
  const drawing = (key ?? view).draw({
    workspace,
    answers: () => solved?.reply?.answers ?? null,
    notes: () => (solved?.error ? [solved.error] : (solved?.reply.warnings ?? [])),
    fault: () => workspace.state.verdict?.first_difference ?? null,
    edit: (text, place) => drawOn(workspace, text, place),
  });
  const { input, verdict } = state;
  picture = { drawing, input, isDrawnOn: false, isKey: key !== undefined, verdict };
  showView(drawing.elements);
  showSteps(workspace);
}

/** To draw again would lose the reader's place. */
function unmarkFault() {
  if (picture) picture.verdict = null;
  for (const mark of card.querySelectorAll(".fault, .support")) {
    mark.classList.remove("fault", "support");
  }
}

/** @type {(workspace: Workspace, text: string, place: number) => void} */
function drawOn(workspace, text, place) {
  const { input } = workspace.state;
  if (!picture || text === input.text) return;
  holdStill();
  picture.input = edited(input, editBetween(input.text, text));
  picture.isDrawnOn = true;
  // So that Undo comes back to this place too.
  workspace.amend({ place });
  workspace.change({ input: picture.input, place });
}

/** Keeps the view under the pointer. Notes above it would move it, as would a shorter page. */
function holdStill() {
  for (const held of [card, part("cards")]) held.style.minHeight = `${held.offsetHeight}px`;
  const notes = part("notes");
  if (notes.matches(".leading")) notes.style.height = `${notes.getBoundingClientRect().height}px`;
}

/** In place of an answer. @param {string} message */
function showMessage(message) {
  cancel(card);
  asked = null;
  solved = null;
  picture = null;
  clearReply();
  part("result").inert = false;
  showView([legend(message)]);
}

/** @param {HTMLElement[]} elements */
function showView(elements) {
  for (const held of [card, part("cards"), part("notes")]) held.style.cssText = "";
  part("notes").classList.toggle("leading", part("notes").hasChildNodes());
  part("view").replaceChildren(...elements);
}
