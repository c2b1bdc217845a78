// What the page asks of a problem's `view` folder, and how it loads one.

import { html } from "./dom.js";

/** @import {Diagnostic, Difference} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Wording} from "./wording.js" */
/** @import {Workspace} from "./workspace.js" */

/**
 * @typedef {object} View What `view/view.js` exports.
 * @property {(input: Content, answers: ?any[], page: Page) => HTMLElement[]} draw `answers` is null after an error
 * @property {Cases} [cases] if an input can have several
 * @property {boolean} [isProse] whether the input is prose with blanks
 * @property {{label: string, input: string}} [canvas] an input to start drawing on
 * @property {string} [keyLabel] names the answer key, if judging needs one because the solver only guesses
 * @property {(input: string) => string | undefined} [ownText] the text to generate from, if the input is one
 * @property {object} [suiteOptions] what a suite for practice is asked for with
 * @property {string[]} [drawnWarnings] the codes that need no note, as the view shows them or has no use for them
 * @property {Wording} [wording] for the codes that only this problem has
 *
 * @typedef {object} Cases
 * @property {(input: string, index: number) => string} alone that case of a valid input, as a whole input
 * @property {(line: string) => boolean} endsAnswer whether a line of output is the last for its case
 *
 * @typedef {object} Page
 * @property {Workspace} workspace
 * @property {(way: "undo" | "redo") => void} step
 * @property {() => void} [onchange] A view sets it, to follow the workspace while the input stays the same.
 * @property {() => Diagnostic[]} notes the error or the warnings of the last solve
 * @property {() => ?Difference} fault Where the output is wrong, as of now. A view marks its place with the classes
 *   `fault` and `support`, which the page takes off when the verdict goes.
 * @property {(input: string) => Promise<any[] | null | undefined>} edit Changes the input and solves it, and leaves the view
 *   to update what it drew. It gives the answers as for `draw`, or undefined if a later solve has begun.
 */

/**
 * @param {string} problem
 * @returns {Promise<View>}
 */
export async function loadView(problem) {
  const styles = document.head.appendChild(
    html("link", { rel: "stylesheet", href: `assets/${problem}/view/view.css` }),
  );
  const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  return (await Promise.all([import(`./${problem}/view/view.js`), styled]))[0];
}
