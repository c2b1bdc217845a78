// What the page asks of a problem's `view` folder, and how it loads one.

import { html } from "./dom.js";

/** @import {Diagnostic, Difference} from "./api.js" */
/** @import {Content, Edit} from "./content.js" */
/** @import {Wording} from "./wording.js" */
/** @import {State, Workspace} from "./workspace.js" */

/**
 * @typedef {object} View What `view/view.js` exports. Only `draw` is required.
 * @property {(page: Page) => Drawing} draw shows the solver's answer
 * @property {Cases} [cases] if an input can have several
 * @property {Key} [key] if judging needs an answer key, because the solver only guesses
 * @property {Options} [options] if a solve takes any
 * @property {Record<string, string>} [testOptions] the options that a sample or a test needs
 * @property {object} [suiteOptions] what a suite for practice is asked for with
 * @property {(state: State, edit: Edit) => Partial<State>} [followEdit] what outlives an edit of
 *   the input
 * @property {(input: string) => string | undefined} [ownText] the text to generate a test from
 * @property {{label: string, input: string}} [canvas] an input to start drawing on
 * @property {boolean} [wrapsLines] whether the input's box wraps them
 * @property {string[]} [drawnWarnings] the codes that the view shows itself, or has no use for
 * @property {Wording} [wording] for the codes that only this problem has
 *
 * @typedef {object} Drawing
 * @property {HTMLElement[]} elements
 * @property {() => void} [update] follows a change that needs no new drawing
 *
 * @typedef {object} Cases
 * @property {(input: string, index: number) => string} alone that case, as a whole input
 * @property {(line: string) => boolean} endsAnswer whether a line is the last of its case's output
 *
 * @typedef {object} Key
 * @property {string} label
 * @property {(state: State) => Content} judgedInput the input as the judge must get it
 * @property {(page: Page) => Drawing} draw shows the key, and where the output departs from it
 *
 * @typedef {object} Options
 * @property {(workspace: Workspace) => Drawing} draw shows their controls
 * @property {(workspace: Workspace) => Record<string, string>} query
 *
 * @typedef {object} Page
 * @property {Workspace} workspace
 * @property {() => ?any[]} answers of the last solve, or null after an error
 * @property {() => Diagnostic[]} notes its error, or its warnings
 * @property {() => ?Difference} fault Where the output is wrong. A view marks the place with the
 *   classes `fault` and `support`, which the page takes off when the verdict goes.
 * @property {(input: string, place: number) => void} edit changes the input, and keeps the drawing
 */

/** @type {(problem: string) => Promise<View>} */
export async function loadView(problem) {
  const styles = html("link", { rel: "stylesheet", href: `assets/${problem}/view/view.css` });
  const styled = new Promise((resolve) => {
    styles.onload = resolve;
    styles.onerror = resolve;
  });
  document.head.append(styles);
  const view = await import(`./${problem}/view/view.js`);
  await styled;
  return view;
}
