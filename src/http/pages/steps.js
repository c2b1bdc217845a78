// Undo and Redo. Each of their buttons and keys steps through the same history.

import { html, isShortcut } from "./dom.js";

/** @import {Workspace} from "./workspace.js" */

const UNDO = -1;
const REDO = 1;
/** @type {Record<string, number | undefined>} */
const MENU_COMMANDS = { historyUndo: UNDO, historyRedo: REDO };

/** Another pair of buttons, for a part of the page that is far from the first. */
export function stepButtons() {
  return [
    html("button", { "data-step": UNDO }, "Undo"),
    html("button", { "data-step": REDO }, "Redo"),
  ];
}

/** Points all the buttons and keys at a workspace. @param {Workspace} workspace */
export function showSteps(workspace) {
  /** @type {NodeListOf<HTMLButtonElement>} */
  const buttons = document.querySelectorAll("button[data-step]");
  for (const button of buttons) {
    const way = Number(button.dataset.step);
    button.disabled = !workspace.canStep(way);
    button.onclick = () => workspace.step(way);
  }

  /** @type {(event: Event, way?: number) => void} */
  function step(event, way) {
    // A setting is no part of the work, and keeps the browser's own undo.
    const isInSetting = event.target instanceof Element && event.target.matches("input.setting");
    if (way === undefined || isInSetting) return;
    event.preventDefault();
    workspace.step(way);
  }
  document.onkeydown = (event) => step(event, wayOfKey(event));
  document.body.onbeforeinput = (event) => step(event, MENU_COMMANDS[event.inputType]);
}

/** @param {KeyboardEvent} event */
function wayOfKey(event) {
  if (!isShortcut(event)) return undefined;
  // On a keyboard with no Latin letters, a shortcut goes by the key's position.
  const key = /^\p{ASCII}+$/u.test(event.key) ? event.key : event.code.replace("Key", "");
  if (key.toLowerCase() === "z") return event.shiftKey ? REDO : UNDO;
  return key.toLowerCase() === "y" ? REDO : undefined;
}
