// One problem's work: one state, and one history of it. Every change goes through here.

import { EMPTY } from "./content.js";
import { save } from "./storage.js";

/** @import {Judged, Outcome, Problem, Solved} from "./api.js" */
/** @import {Content} from "./content.js" */
/** @import {Submission} from "./suite.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} State Neither it nor its values ever change.
 * @property {Content} input
 * @property {Content} attempt the output to judge
 * @property {Content} expected the answer key
 * @property {Record<string, string>} options for a solve
 * @property {Record<number, string>} corrections what a person chose, by offset in the exact input
 * @property {?number} place where the reader is, in the view's own terms
 * @property {boolean} wantsSolver whether the solver's answer is shown in place of the key
 * @property {?Judged} verdict
 * @property {?Submission} submission the suite, with its outputs and their grade
 *
 * @typedef {{input: Content, path: string}} Question A solve's input, and its route and options.
 * @typedef {Question & Outcome<Solved>} Solve
 *
 * @typedef {object} History
 * @property {State[]} states
 * @property {number} at the index of the present one, after which they can be redone
 * @property {Solve} [solved] the last solve, since an engine may be slow, or guess otherwise next time
 */

/** What belongs to an input, and so goes when the input changes. */
const OF_AN_INPUT = { expected: EMPTY, corrections: {}, place: null, wantsSolver: false };
/** A verdict goes when any of these changes. */
const JUDGED = /** @type {const} */ (["input", "attempt", "expected", "options"]);
/** The oldest steps are forgotten past either limit. */
const UNDO_LIMIT = { steps: 100, characters: 100_000_000 };

export class Workspace {
  /** @type {History} */
  #history;
  /** The run of keystrokes that the last change was a part of. @type {symbol | undefined} */
  #run;
  onchange = () => {};

  /**
   * @param {Problem} problem
   * @param {View} view
   * @param {History} [saved]
   */
  constructor(problem, view, saved) {
    this.name = problem.name;
    this.problem = problem;
    this.view = view;
    const untouched = { attempt: EMPTY, options: {}, verdict: null, submission: null };
    this.#history = saved ?? {
      states: [{ ...OF_AN_INPUT, ...untouched, ...this.sample(0) }],
      at: 0,
    };
  }

  get state() {
    return this.#history.states[this.#history.at];
  }

  get lastSolve() {
    return this.#history.solved;
  }

  /** The address is the only record of the chosen problem, so Back and Forward agree with it. */
  get isShown() {
    return location.hash === `#${this.name}`;
  }

  /** A generated test's key stays with the service until an output has been judged. */
  get isKeyHidden() {
    return Boolean(this.view.key && this.state.input.recipe && !this.state.expected.recipe);
  }

  /** With its key, if the judge needs one. @param {number} index */
  sample(index) {
    const { input, expected } = this.problem.samples[index];
    return { input: { text: input }, expected: this.view.key ? { text: expected } : EMPTY };
  }

  /**
   * Takes a step that can be undone.
   * @param {Partial<State>} change
   * @param {symbol} [run] changes of one run are undone together
   */
  change(change, run) {
    const state = { ...this.state };
    if ("input" in change) Object.assign(state, OF_AN_INPUT);
    if (JUDGED.some((field) => field in change)) state.verdict = null;

    const { states, at } = this.#history;
    const isSameStep = run !== undefined && run === this.#run;
    const earlier = withinLimit(states.slice(0, isSameStep ? at : at + 1));
    this.#run = run;
    this.#enter({ states: [...earlier, { ...state, ...change }], at: earlier.length });
    this.onchange();
  }

  /** Steps to another test. @param {Partial<State>} test */
  begin(test) {
    const options = { ...this.state.options, ...this.view.testOptions };
    this.change({ attempt: EMPTY, options, ...test });
  }

  /** Adds to the present step, and shows nothing. @param {Partial<State>} change */
  amend(change) {
    const { states, at } = this.#history;
    this.#enter({ states: states.with(at, { ...this.state, ...change }) });
  }

  /** @param {Solve} solved */
  keepSolve(solved) {
    this.#enter({ solved });
  }

  /** Whether a verdict on another state is also one on this. @param {State} other */
  isJudgedAs(other) {
    return JUDGED.every((field) => other[field] === this.state[field]);
  }

  /** @param {number} way -1 undoes, and 1 redoes */
  canStep(way) {
    return this.#history.at + way in this.#history.states;
  }

  /** @param {number} way */
  step(way) {
    if (!this.canStep(way)) return;
    this.#run = undefined;
    this.#enter({ at: this.#history.at + way });
    this.onchange();
  }

  save() {
    save(this.name, this.#history);
  }

  /** @param {Partial<History>} change */
  #enter(change) {
    this.#history = { ...this.#history, ...change };
    this.save();
  }
}

/** The latest of them. The very last is kept, whatever its size. @param {State[]} states */
function withinLimit(states) {
  const kept = states.slice(-UNDO_LIMIT.steps);
  while (kept.length > 1 && charactersIn(kept) > UNDO_LIMIT.characters) kept.shift();
  return kept;
}

/** @param {State[]} states */
function charactersIn(states) {
  const contents = new Set(states.flatMap(({ input, attempt }) => [input, attempt]));
  return [...contents].reduce((sum, { text }) => sum + text.length, 0);
}
