// Gets a practice test from the service, without its answer.

import { generate } from "./api.js";
import { byId } from "./dom.js";

/** @import {Outcome} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @param {Workspace} workspace
 * @returns {Promise<Outcome<Content>>}
 */
export async function practiceTest({ name, view, state: { input } }) {
  const [seed, size] = [seedIn("seed"), byId("size", HTMLSelectElement).value];
  // A second test is made from the same text as the first, and never from the first test.
  const text = input.recipe ? input.recipe.text : view.ownText?.(input.text);
  if (input.file && text?.includes("\uFFFD")) {
    return {
      error: {
        code: "invalid_encoding",
        detail: `some characters of ${input.name} are lost, or are not valid text`,
      },
    };
  }
  return seed.error ? seed : generate(name, { seed: seed.reply, size, text }, "input");
}

/**
 * @param {string} id a field's
 * @returns {Outcome<number | undefined>} undefined if it is empty
 */
export function seedIn(id) {
  const seed = byId(id, HTMLInputElement).value.trim();
  if (/^\d*$/.test(seed) && Number.isSafeInteger(Number(seed)))
    return { reply: seed === "" ? undefined : Number(seed) };
  return {
    error: {
      code: "invalid_seed",
      detail: `a seed is a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`,
    },
  };
}
