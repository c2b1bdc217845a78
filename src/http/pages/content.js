// The text in a box, and where it came from. A file keeps its bytes, and is decoded only to be shown.

import { html } from "./dom.js";

/**
 * @typedef {{seed: number, version: number, size?: string, test?: string, text?: string}} Recipe
 *
 * @typedef {object} Content It never changes: an edit makes a new one, with `text` alone.
 * @property {string} text with LF for each line end
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}} [file]
 * @property {Recipe} [recipe] what it was generated from
 * @property {boolean} [isSample] whether it is a sample's key
 */

/** @type {Content} */
export const EMPTY = { text: "" };

/**
 * Decodes and splits lines as the service does, so that the places which it names can be shown.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Content}
 */
export function fromBytes(name, bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  return { text: withLineFeeds(new TextDecoder(encoding).decode(bytes)), file: { name, bytes } };
}

/** @type {(file: File) => Promise<Content>} */
export const fromFile = async (file) => fromBytes(file.name, new Uint8Array(await file.arrayBuffer()));

/**
 * A file's lines keep their bytes, since those may be why an output is wrong.
 * @param {Content} content
 * @param {number} first counted from 0
 * @param {number} [end]
 * @returns {Content}
 */
export function someLines({ text, file }, first, end = Infinity) {
  const bytes = file?.bytes ?? new TextEncoder().encode(text);
  /** @type {(line: number) => number} */
  const start = (line) => {
    let at = 0;
    for (; line > 0 && at < bytes.length; line--) at = bytes.indexOf(10, at) + 1 || bytes.length;
    return at;
  };
  const cut = fromBytes(`part-of-${file?.name}`, bytes.slice(start(first), start(end)));
  return file ? cut : { text: cut.text };
}

/** @type {(text: string) => string} */
export const withLineFeeds = (text) => text.replace(/\r\r\n|\r\n?/g, "\n");

/** @type {(text: string) => string[]} */
export const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** @type {(content: Content) => Blob} */
export const toBlob = ({ text, file }) => new Blob([file?.bytes ?? text], { type: "application/octet-stream" });

/**
 * Each generated test has a name of its own, or a browser would rename the second download.
 * @param {Content} content
 * @param {string} problem
 * @param {string} extension
 * @returns {string}
 */
export function fileName({ file, recipe }, problem, extension) {
  return file?.name ?? `${problem}${recipe ? `-${recipe.test ?? recipe.size}-${recipe.seed}` : ""}.${extension}`;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
