// Owns one problem's texts, corrections and verdict. Every change goes through here, to be saved, shown and undone.

import { generate, judge } from "./api.js";
import { EMPTY, difference, exactText } from "./content.js";
import { restore, save } from "./storage.js";

/** @import {Judged, Outcome, Problem} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {Record<number, string | undefined>} Corrections What a person chose for each mark, by its offset in the exact input.
 *
 * @typedef {object} State It never changes.
 * @property {Content} input
 * @property {Content} attempt the output to judge
 * @property {Content} expected the answer key
 * @property {string} blankMark or "" for the statement's
 * @property {Corrections} corrections
 * @property {number} place where the reader is, as an offset in the exact input
 * @property {?Outcome<Judged>} verdict
 */

/** @type {State} */
const NOTHING = {
  input: EMPTY,
  attempt: EMPTY,
  expected: EMPTY,
  blankMark: "",
  corrections: {},
  place: 0,
  verdict: null,
};
const FIELDS = /** @type {(keyof State)[]} */ (Object.keys(NOTHING));

/** What each field belongs to, and so cannot outlive. @type {{[Field in keyof State]?: (keyof State)[]}} */
const BELONGS_TO = {
  expected: ["input"],
  corrections: ["input"],
  place: ["input"],
  verdict: ["input", "attempt", "expected", "blankMark"],
};

/** @type {(state: State, change: Partial<State>) => State} */
function changed(state, change) {
  const orphans = FIELDS.filter((field) => BELONGS_TO[field]?.some((owner) => owner in change));
  return { ...state, ...emptied(orphans), ...change };
}

/** @type {(fields: (keyof State)[]) => Partial<State>} */
const emptied = (fields) => Object.fromEntries(fields.map((field) => [field, NOTHING[field]]));

const MAX_UNDO = 100;

export class Workspace {
  /** @type {State} */
  #state;
  /** What the storage was last given. @type {Partial<State>} */
  #saved;
  /** @type {State[]} */
  #earlier = [];
  /** @type {State[]} */
  #later = [];
  /** The field that the last change typed in. A run of typing is undone as one. @type {?string} */
  #typing = null;
  /** Counts requests for a test. */
  #turn = 0;
  /** @type {string} */
  #engine;
  onchange = () => {};

  /**
   * @param {Problem} problem
   * @param {View} view
   */
  constructor(problem, view) {
    this.name = problem.name;
    this.problem = problem;
    this.view = view;
    this.#engine = restore(`${this.name}/engine`);
    this.#saved = Object.fromEntries(
      FIELDS.map((field) => [field, restore(`${this.name}/${field}`)]),
    );
    const lost = FIELDS.filter((field) => this.#saved[field] === undefined);
    const state = changed(
      { ...NOTHING, ...this.#saved },
      { ...emptied(lost), ...(!this.#saved.input && this.sample(0)) },
    );
    // An error may have been the moment's, such as a service that was down.
    this.#state = state.verdict?.error ? { ...state, verdict: null } : state;
  }

  /** With its key, if the judge needs one. @param {number} index */
  sample(index) {
    const { input, expected } = this.problem.samples[index];
    return { input: { text: input }, expected: this.view.keyLabel ? { text: expected } : EMPTY };
  }

  get state() {
    return this.#state;
  }

  /** The one to ask for, or "" for the service's default. */
  get engine() {
    return this.problem.engines.indexOf(this.#engine) > 0 ? this.#engine : "";
  }

  set engine(name) {
    save(`${this.name}/engine`, (this.#engine = name));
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
    return Boolean(this.view.keyLabel && this.#state.input.recipe && !this.#state.expected.recipe);
  }

  /** A change that can be undone. @param {Partial<State>} change */
  replace(change) {
    this.#earlier = [...this.#earlier, this.#state].slice(-MAX_UNDO);
    this.#later = [];
    this.#enter(changed(this.#state, change));
  }

  /**
   * @param {"input" | "attempt" | "expected"} field
   * @param {Content} content an edit of what it holds
   */
  type(field, content) {
    const change = {
      [field]: content,
      ...(field === "input" && { corrections: moved(this.#state, content) }),
    };
    if (this.#typing === field) this.#enter(changed(this.#state, change));
    else this.replace(change);
    this.#typing = field;
  }

  /** It is saved, but is no step to undo. @param {number} place */
  moveTo(place) {
    this.#state = this.#saved = { ...this.#state, place };
    save(`${this.name}/place`, place);
  }

  /** Another test, to which no old text belongs. @param {Partial<State>} test */
  begin(test) {
    this.replace({ ...NOTHING, ...test });
  }

  /**
   * @template T
   * @param {Promise<T>} test
   * @returns {Promise<?T>} null if another input was given or asked for meanwhile, as the last choice wins
   */
  async waitFor(test) {
    const [mine, { input }] = [++this.#turn, this.#state];
    const outcome = await test;
    return mine === this.#turn && input === this.#state.input ? outcome : null;
  }

  /** @returns {Promise<boolean>} false if the texts changed meanwhile, and the verdict was dropped */
  async judge() {
    const { name, state, isKeyHidden } = this;
    const verdict = await judge(name, state);
    const key =
      verdict.reply && isKeyHidden && state.input.recipe
        ? await generate(name, state.input.recipe, "expected")
        : null;
    if (BELONGS_TO.verdict?.some((owner) => state[owner] !== this.#state[owner])) return false;
    this.#enter({
      ...this.#state,
      expected: key?.reply ?? state.expected,
      verdict: key?.error ? key : verdict,
    });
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
      if (state[field] !== this.#saved[field]) save(`${this.name}/${field}`, state[field]);
    }
    [this.#state, this.#saved, this.#typing] = [state, state, null];
    this.onchange();
  }
}

/** The corrections on each side of an edit stay with their marks. @type {(state: State, edited: Content) => Corrections} */
function moved({ input, corrections }, edited) {
  const { start, end, inserted } = difference(exactText(input), exactText(edited));
  const outside = Object.entries(corrections).filter(
    ([offset]) => +offset < start || +offset >= end,
  );
  return Object.fromEntries(
    outside.map(([offset, text]) => [
      +offset < start ? offset : +offset - end + start + inserted.length,
      text,
    ]),
  );
}
