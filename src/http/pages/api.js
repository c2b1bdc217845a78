// Calls the service. Each path is relative, so that the page works under a proxy's prefix.

import { toBlob } from "./content.js";
import { byId } from "./dom.js";

/** @import {Content, Recipe} from "./content.js" */

/**
 * The replies, as far as the page reads them. A diagnostic's `sequel` is the page's own, and says
 * what followed from it.
 *
 * @typedef {{code: string, detail: string, hint?: string, line?: number, column?: number,
 *   sequel?: string}} Diagnostic
 * @typedef {{queue_us: number, parse_us: number, solve_us: number, total_us: number}} Timing
 * @typedef {{output: string, answers: any[], warnings: Diagnostic[], warnings_omitted?: number,
 *   engine?: string, timing: Timing}} Solved
 * @typedef {{line: number, column: number, lines: number, columns: number}} Area
 * @typedef {{case: number, line: number, column: number, expected: ?string, found: ?string,
 *   reason: string, place: ?Area}} Difference
 * @typedef {{verdict: string, correct: number, total: number, first_difference: ?Difference}} Judgement
 * @typedef {Judgement & {feedback: string}} Judged
 * @typedef {{verdict: string, feedback: string, passed: number, total: number, first_failed: ?string,
 *   tests: (Judgement & {name: string})[]}} Grade
 * @typedef {{name: string, description: string, recipe: Recipe, output_limit_bytes: number}} SuiteTest
 * @typedef {{seed: number, version: number, tests: SuiteTest[]}} Suite
 * @typedef {{name: string, title: string, scored: boolean, time_limit_ms: number,
 *   memory_limit_mib: number, output_limit_bytes: number, statement_html: string,
 *   samples: {input: string, expected: string}[], engines: string[]}} Problem
 */

/**
 * @template T
 * @typedef {{reply: T, error?: undefined} | {reply?: undefined, error: Diagnostic}} Outcome
 */

export const token = () => byId("token", HTMLInputElement).value.trim();

/** @returns {Promise<Outcome<{problems: Problem[]}>>} */
export const listProblems = () => call("problems", {}, readJson);

/** @type {(problem: string, options: object, signal: AbortSignal) => Promise<Outcome<Suite>>} */
export function listSuite(problem, options, signal) {
  return post(`${problem}/suite`, jsonBody(options), signal, readJson);
}

/**
 * Sends each part as a file, because a browser rewrites the line ends of a form's strings.
 * @type {(path: string, parts: Record<string, Content>, signal: AbortSignal) => Promise<Outcome<any>>}
 */
export function send(path, parts, signal) {
  const form = new FormData();
  for (const [name, content] of Object.entries(parts)) form.append(name, toBlob(content));
  return post(path, form, signal, readJson);
}

/**
 * Asks for one file of a test, so that the page need not hold the other.
 * @param {string} problem
 * @param {Partial<Recipe>} recipe
 * @param {"input" | "expected"} only
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome<Content>>}
 */
export function generate(problem, recipe, only, signal) {
  return post(`${problem}/generate?only=${only}`, jsonBody(recipe), signal, async (response) => {
    const header = new URLSearchParams(response.headers.get("Puzzle-Judge-Recipe") ?? "");
    const { seed, size, version } = Object.fromEntries(header);
    const used = { ...recipe, seed: Number(seed), size, version: Number(version) };
    return { text: await response.text(), recipe: used };
  });
}

/** @param {object} value */
const jsonBody = (value) => new Blob([JSON.stringify(value)], { type: "application/json" });

/** @param {Response} response */
const readJson = (response) => response.json();

/**
 * It throws if it is cancelled, so nothing after it sees a reply that is no longer wanted.
 * @template T
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<Outcome<T>>}
 */
async function post(path, body, signal, read) {
  if (/[^ -~]/.test(token())) {
    return { error: { code: "unauthorized", detail: "no token has such characters" } };
  }
  const headers = new Headers();
  if (token()) headers.set("Authorization", `Bearer ${token()}`);
  const outcome = await call(path, { method: "POST", body, headers, signal }, read);
  signal.throwIfAborted();
  return outcome;
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} request
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<Outcome<T>>}
 */
async function call(path, request, read) {
  try {
    const response = await fetch(path, request);
    if (response.ok) return { reply: await read(response) };
    if (response.headers.get("Content-Type")?.startsWith("application/problem+json")) {
      return { error: await response.json() };
    }
    const status = `${response.status} ${response.statusText}`.trim();
    const detail = `a server in front of the service answered ${status}`;
    return { error: { code: "proxy_error", detail } };
  } catch (cause) {
    return { error: { code: "no_reply", detail: String(cause) } };
  }
}
