// Reads a program's runs on a suite from files, which are named as for the command `grade`.

import { bytesOf, fromFile } from "./content.js";

/** @import {Outcome, SuiteTest} from "./api.js" */
/** @import {Content} from "./content.js" */

/** @typedef {Record<string, {output: Content} | undefined>} Runs By the name of their test. */

/** More than the name of any failure. */
const MAX_FAILURE_BYTES = 100;

/** @type {(tests: SuiteTest[], files: File[]) => Promise<Outcome<Runs>>} */
export async function readRuns(tests, files) {
  const byName = new Map(files.map((file) => [file.name, file]));
  /** @type {Runs} */
  const runs = {};
  for (const { name, output_limit_bytes: limit } of tests) {
    const failure = byName.get(`${name}.failure`);
    const file = failure ?? byName.get(`${name}.out`);
    if (!file) continue;
    const { reply, error } = await fromFile(file, failure ? MAX_FAILURE_BYTES : limit);
    if (error) return { error };
    runs[name] = { output: failure ? failedRun(reply) : reply };
  }
  return { reply: runs };
}

/** @type {(file: Content) => Content} */
function failedRun({ name, text }) {
  return { text: "", failure: text.trim(), origin: `No output, as ${name} says` };
}

/**
 * The files that a person may have meant as runs. Those that only lie beside a run are left out.
 * @type {(files: File[], runs: Runs) => string[]}
 */
export function strayNames(files, runs) {
  const names = files.map((file) => file.name);
  return names.filter((name) => {
    const isBesideRun = Object.hasOwn(runs, name.replace(/\.[^.]*$/, ""));
    return !isBesideRun && !name.startsWith(".") && name !== "seed.yaml";
  });
}

/** The parts of a call that grades the runs. @type {(tests: SuiteTest[], runs: Runs) => Record<string, Content>} */
export function gradeParts(tests, runs) {
  /** @type {Record<string, Content>} */
  const parts = {};
  for (const { name, recipe, output_limit_bytes: limit } of tests) {
    const output = runs[name]?.output;
    if (!output) continue;
    parts[`${name}.recipe`] = { text: JSON.stringify(recipe) };
    const failure = failureOf(output, limit);
    if (failure === undefined) parts[`${name}.out`] = output;
    else parts[`${name}.failure`] = { text: failure };
  }
  return parts;
}

/**
 * As any frontend does, the page keeps to the output limit, and sends no more than that.
 * @type {(output: Content, limit: number) => string | undefined}
 */
export function failureOf(output, limit) {
  return bytesOf(output).length > limit ? "output_limit_exceeded" : output.failure;
}
