// Gets a test from the service, without its answer, and puts it in the Input card.

import { generate } from "./api.js";
import { byId, part } from "./dom.js";
import { cancel, runIn } from "./jobs.js";
import { judge } from "./judging.js";
import { note } from "./report.js";

/** @import {Diagnostic, Outcome} from "./api.js" */
/** @import {Content, Recipe} from "./content.js" */
/** @import {Workspace} from "./workspace.js" */

const card = part("puzzle");

/** @param {Workspace} workspace */
export function generateTest(workspace) {
  const { input } = workspace.state;
  const seed = seedIn("seed");
  const size = byId("size", HTMLSelectElement).value;
  // A second test is made from the same text as the first, and never from the first test.
  const text = input.recipe ? input.recipe.text : workspace.view.ownText?.(input.text);
  if (input.file && text?.includes("\uFFFD")) {
    const detail = `some characters of ${input.name} are lost, or are not valid text`;
    showRefusal(workspace, { code: "invalid_encoding", detail });
  } else if (seed.error) {
    showRefusal(workspace, seed.error);
  } else {
    openTest(workspace, { recipe: { seed: seed.reply, size, text } });
  }
}

/**
 * @param {Workspace} workspace
 * @param {{recipe: Partial<Recipe>, output_limit_bytes?: number}} test
 * @param {Content} [attempt] an output to judge on it
 */
export function openTest(workspace, test, attempt) {
  const before = workspace.state.input;
  cancel(card);
  runIn(card, async (signal) => {
    const { reply, error } = await generate(workspace.name, test.recipe, "input", signal);
    // The last choice wins.
    if (workspace.state.input !== before) return;
    if (error) {
      showRefusal(workspace, error);
      return;
    }
    const input = { ...reply, outputLimit: test.output_limit_bytes };
    workspace.begin(attempt ? { input, attempt } : { input });
    if (attempt) judge(workspace);
  });
}

/** @type {(workspace: Workspace, error: Diagnostic) => void} */
function showRefusal({ view, isShown }, error) {
  if (!isShown) return;
  part("refusal").replaceChildren(note("error", error, view.wording));
  part("refusal").scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} id a field's
 * @returns {Outcome<number | undefined>} undefined if the field is empty
 */
export function seedIn(id) {
  const seed = byId(id, HTMLInputElement).value.trim();
  if (seed === "") return { reply: undefined };
  if (/^\d+$/.test(seed) && Number.isSafeInteger(Number(seed))) return { reply: Number(seed) };
  const detail = `a seed is a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`;
  return { error: { code: "invalid_seed", detail } };
}
