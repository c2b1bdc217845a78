// Calls the service. Each path is relative, so that the page works under a proxy's prefix.

import { toBlob } from "./content.js";
import { byId } from "./dom.js";

/** @import {Content, Recipe} from "./content.js" */

/**
 * @typedef {{code: string, detail: string, hint?: string, line?: number, column?: number, sequel?: string}} Diagnostic
 *   `sequel` is the page's own, and says what followed from it.
 * @typedef {{queue_us: number, parse_us: number, solve_us: number, total_us: number}} Timing
 * @typedef {{output: string, answers: any[], warnings: Diagnostic[], warnings_omitted?: number, engine?: string, timing: Timing}} Solved
 * @typedef {{line: number, column: number, lines: number, columns: number}} Area
 * @typedef {{case: number, line: number, column: number, expected: ?string, found: ?string, reason: string, place: ?Area}} Difference
 * @typedef {{verdict: string, correct: number, total: number, first_difference: ?Difference}} Judgement
 * @typedef {Judgement & {feedback: string}} Judged
 * @typedef {{verdict: string, feedback: string, passed: number, total: number, first_failed: ?string, tests: (Judgement & {name: string})[]}} Grade
 * @typedef {{name: string, description: string, recipe: Recipe}} SuiteTest
 * @typedef {{seed: number, version: number, tests: SuiteTest[]}} Suite
 * @typedef {{name: string, title: string, scored: boolean, time_limit_ms: number, memory_limit_mib: number,
 *   statement_html: string, samples: {input: string, expected: string}[], engines: string[]}} Problem
 */

/**
 * @template T
 * @typedef {{reply: T, error?: undefined} | {reply?: undefined, error: Diagnostic}} Outcome
 */

export const token = () => byId("token", HTMLInputElement).value.trim();

/** @type {() => Promise<Outcome<{problems: Problem[]}>>} */
export const listProblems = () => call("problems", undefined, (response) => response.json());

/** @type {(problem: string, options: {seed?: number}) => Promise<Outcome<Suite>>} */
export const listSuite = (problem, options) =>
  call(`${problem}/suite`, json(options), (response) => response.json());

/**
 * Sends each part as a file, because a browser rewrites the line ends of a form's strings.
 * @param {string} path
 * @param {Record<string, Content>} parts
 * @returns {Promise<Outcome<any>>}
 */
export function send(path, parts) {
  const form = new FormData();
  for (const [name, content] of Object.entries(parts)) form.append(name, toBlob(content));
  return call(path, form, (response) => response.json());
}

/**
 * @param {string} problem
 * @param {{input: Content, attempt: Content, expected: Content, blankMark: string}} texts
 * @returns {Promise<Outcome<Judged>>}
 */
export function judge(problem, { input, attempt, expected, blankMark }) {
  // To the judge a blank is always `#`.
  const marked = blankMark
    ? {
        text: input.text
          .split(blankMark)
          .map((piece) => piece.replaceAll("#", " "))
          .join("#"),
      }
    : input;
  /** @type {Record<string, Content>} */
  const test = input.recipe
    ? { recipe: { text: JSON.stringify(input.recipe) } }
    : { input: marked, ...(expected.text && { expected }) };
  return send(`${problem}/judge`, { ...test, output: attempt });
}

/**
 * Grades the tests that have an output.
 * @param {string} problem
 * @param {SuiteTest[]} tests
 * @param {Record<string, Content | undefined>} outputs
 * @returns {Promise<Outcome<Grade>>}
 */
export function grade(problem, tests, outputs) {
  const parts = tests.flatMap(({ name, recipe }) =>
    outputs[name]
      ? [
          [`${name}.recipe`, { text: JSON.stringify(recipe) }],
          [`${name}.out`, outputs[name]],
        ]
      : [],
  );
  return send(`${problem}/grade`, Object.fromEntries(parts));
}

/**
 * Asks for one file of a test, so that the page need not hold the other.
 * @param {string} problem
 * @param {Partial<Recipe>} recipe
 * @param {"input" | "expected"} only
 * @returns {Promise<Outcome<{text: string, recipe: Recipe}>>}
 */
export function generate(problem, recipe, only) {
  return call(`${problem}/generate?only=${only}`, json(recipe), async (response) => {
    const { seed, size, version } = Object.fromEntries(
      new URLSearchParams(response.headers.get("Puzzle-Judge-Recipe") ?? ""),
    );
    return {
      text: await response.text(),
      recipe: { ...recipe, seed: Number(seed), size, version: Number(version) },
    };
  });
}

/** @type {(value: object) => Blob} */
const json = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/**
 * @template T
 * @param {string} path
 * @param {BodyInit | undefined} body none for a GET, which needs no token
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<Outcome<T>>}
 */
async function call(path, body, read) {
  const secret = body ? token() : "";
  if (/[^ -~]/.test(secret))
    return { error: { code: "unauthorized", detail: "no token has such characters" } };
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body,
      headers: secret ? { Authorization: `Bearer ${secret}` } : {},
    });
    if (response.ok) return { reply: await read(response) };
    const isOurs = response.headers.get("Content-Type")?.startsWith("application/problem+json");
    const detail =
      `a server in front of the service answered ${response.status} ${response.statusText}`.trim();
    return { error: isOurs ? await response.json() : { code: "proxy_error", detail } };
  } catch (cause) {
    return { error: { code: "no_reply", detail: String(cause) } };
  }
}
