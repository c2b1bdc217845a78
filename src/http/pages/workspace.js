// One problem's texts and their verdict. Every change goes through here, to be saved, shown and undone.

import { generate, judge } from "./api.js";
import { EMPTY } from "./content.js";
import { restore, save } from "./storage.js";

/** @import {Judged, Outcome, Problem} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {{input: Content, attempt: Content, expected: Content, blank: Content}} Texts
 *
 * @typedef {object} State It never changes, and new texts make one with no verdict. So no verdict outlives its texts.
 * @property {Texts} texts
 * @property {Outcome<Judged>} [verdict]
 */

const FIELDS = /** @type {const} */ (["input", "attempt", "expected", "blank"]);
const MAX_UNDO = 100;

export class Workspace {
  /** @type {State} */
  #state;
  /** @type {State[]} */
  #earlier = [];
  /** @type {State[]} */
  #later = [];
  /** Counts requests for a test. */
  #turn = 0;
  onchange = () => {};

  /**
   * @param {Problem} problem
   * @param {View} view
   */
  constructor(problem, view) {
    this.name = problem.name;
    this.problem = problem;
    this.view = view;
    const [input, attempt, expected, blank] = FIELDS.map((field) => restore(`${this.name}/${field}`));
    const sample = this.sample(0);
    const key = expected ?? (input ? EMPTY : sample.expected);
    this.#state = { texts: { input: input ?? sample.input, attempt: attempt ?? EMPTY, expected: key, blank: blank ?? EMPTY } };
  }

  /** With its key, if the judge needs one. @param {number} index */
  sample(index) {
    const { input, expected } = this.problem.samples[index];
    return { input: { text: input }, expected: this.view.keyLabel ? { text: expected, isSample: true } : EMPTY };
  }

  get texts() {
    return this.#state.texts;
  }

  get verdict() {
    return this.#state.verdict;
  }

  /** The address is the only record of the chosen problem, so Back and Forward cannot disagree with it. */
  get isShown() {
    return location.hash === `#${this.name}`;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  /** A generated test's key stays with the service until an output has been judged. */
  get isKeyHidden() {
    return Boolean(this.view.keyLabel && this.texts.input.recipe && !this.texts.expected.recipe);
  }

  /** @param {Partial<Texts>} texts */
  change(texts) {
    // A key that the user gave may be meant for the new input. The service's is not.
    const { recipe, isSample } = this.texts.expected;
    const dropped = texts.input && (recipe || isSample) && { expected: EMPTY };
    this.#enter({ texts: { ...this.texts, ...dropped, ...texts } });
  }

  /** A change that can be undone. @param {Partial<Texts>} texts */
  replace(texts) {
    this.#earlier = [...this.#earlier, this.#state].slice(-MAX_UNDO);
    this.#later = [];
    this.change(texts);
  }

  /** Another test, to which no old text belongs. @param {Partial<Texts>} texts */
  begin(texts) {
    this.replace({ attempt: EMPTY, expected: EMPTY, blank: EMPTY, ...texts });
  }

  /**
   * @template T
   * @param {Promise<T>} test
   * @returns {Promise<?T>} null if another input was given or asked for meanwhile, as the last choice wins
   */
  async waitFor(test) {
    const [mine, { input }] = [++this.#turn, this.texts];
    const outcome = await test;
    return mine === this.#turn && input === this.texts.input ? outcome : null;
  }

  /** @returns {Promise<boolean>} false if the texts changed meanwhile, and the verdict was dropped */
  async judge() {
    const { name, texts, isKeyHidden } = this;
    const verdict = await judge(name, texts);
    const key = verdict.reply && isKeyHidden && texts.input.recipe ? await generate(name, texts.input.recipe, "expected") : null;
    if (texts !== this.texts) return false;
    this.#enter({ texts: key?.reply ? { ...texts, expected: key.reply } : texts, verdict });
    return true;
  }

  undo() {
    this.#step(this.#earlier, this.#later);
  }

  redo() {
    this.#step(this.#later, this.#earlier);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #step(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.#state);
    this.#enter(state);
  }

  /** @param {State} state */
  #enter(state) {
    for (const field of FIELDS) {
      if (state.texts[field] !== this.texts[field]) save(`${this.name}/${field}`, state.texts[field]);
    }
    this.#state = state;
    this.onchange();
  }
}
