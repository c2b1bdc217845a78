// The text in a box, and where it came from. A file keeps its bytes until it is edited, and then its line ends.

import { html } from "./dom.js";

/** @import {Outcome} from "./api.js" */

/**
 * @typedef {{seed: number, version: number, size?: string, test?: string, text?: string}} Recipe
 *
 * @typedef {object} Content It never changes: an edit makes a new one.
 * @property {string} text as it is shown: with LF for each line end, and no byte order mark
 * @property {string} [exact] as it is sent, if it came from a file
 * @property {string} [name] of that file
 * @property {{bytes: Uint8Array<ArrayBuffer>, charset: string}} [file] until it is edited
 * @property {Recipe} [recipe] what it was generated from
 */

/** @type {Content} */
export const EMPTY = { text: "" };
export const LEGACY_CHARSET = "windows-1252";

/** @type {(content: Content) => string} */
export const exactText = ({ text, exact }) => exact ?? text;

/** @type {(exact: string) => number} */
export const bomLength = (exact) => Number(exact.startsWith("\uFEFF"));

/** Splits lines as the service does, so that the places which it names can be shown. @type {(name: string | undefined, exact: string) => Content} */
export const fromExact = (name, exact) => ({
  text: withLineFeeds(exact.slice(bomLength(exact))),
  exact,
  name,
});

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Content} */
export function fromBytes(name, bytes) {
  const charset = charsetOf(bytes);
  return {
    ...fromExact(name, new TextDecoder(charset, { ignoreBOM: true }).decode(bytes)),
    file: { bytes, charset },
  };
}

/** A file that is binary, or mostly good UTF-8, is left for the service to say where it is broken. @param {Uint8Array} bytes */
function charsetOf(bytes) {
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  if (utf16) return utf16;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (bomLength(text) || text.includes("\0") || !text.includes("\uFFFD")) return "utf-8";
  // A U+FFFD that the file itself has is good UTF-8.
  const held = bytes.reduce(
    (sum, byte, at) =>
      sum + Number(byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd),
    0,
  );
  const broken = text.split("\uFFFD").length - 1 - held;
  return 2 * broken > text.replace(/\p{ASCII}+/gu, "").length ? LEGACY_CHARSET : "utf-8";
}

/** @type {(file: File) => Promise<Outcome<Content>>} */
export const fromFile = (file) =>
  file.arrayBuffer().then(
    (bytes) => ({ reply: fromBytes(file.name, new Uint8Array(bytes)) }),
    () => ({ error: { code: "unreadable", detail: `the file ${file.name} could not be read` } }),
  );

/**
 * All but the edit stays as it was, and new lines end as the first one does.
 * @param {Content} content
 * @param {string} text what is shown after the edit
 * @returns {Content}
 */
export function edited({ text: before, exact, name, file }, text) {
  if (exact === undefined || text === "") return { text };
  const { start, end, inserted } = difference(before, text);
  const lineEnd = exact.match(/\r\r\n|\r\n?|\n/)?.[0] ?? "\n";
  const pieces = [
    exact.slice(0, exactOffset(exact, start)),
    inserted.replaceAll("\n", lineEnd),
    exact.slice(exactOffset(exact, end)),
  ];
  return fromExact(file ? `edited-${name}` : name, pieces.join(""));
}

/** The shortest span of `before` to replace. @type {(before: string, after: string) => {start: number, end: number, inserted: string}} */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start += 1;
  while (
    start + tail < shorter &&
    before[before.length - 1 - tail] === after[after.length - 1 - tail]
  )
    tail += 1;
  return { start, end: before.length - tail, inserted: after.slice(start, after.length - tail) };
}

/** @type {(exact: string, shownOffset: number) => number} */
function exactOffset(exact, shownOffset) {
  let offset = shownOffset + bomLength(exact);
  for (const { 0: lineEnd, index } of exact.matchAll(/\r\r?\n/g)) {
    if (index >= offset) break;
    offset += lineEnd.length - 1;
  }
  return offset;
}

/**
 * A file's lines keep their bytes, since those may be why an output is wrong.
 * @param {Content} content
 * @param {number} first counted from 0
 * @param {number} [end]
 * @returns {Content}
 */
export function someLines(content, first, end = Infinity) {
  const bytes = content.file?.bytes ?? new TextEncoder().encode(exactText(content));
  /** @type {(line: number) => number} */
  const start = (line) => {
    let at = 0;
    for (; line > 0 && at < bytes.length; line--) at = bytes.indexOf(10, at) + 1 || bytes.length;
    return at;
  };
  const cut = fromBytes(`part-of-${content.name}`, bytes.slice(start(first), start(end)));
  return content.name ? cut : { text: cut.text };
}

/** @type {(text: string) => string} */
export const withLineFeeds = (text) => text.replace(/\r\r\n|\r\n?/g, "\n");

/** @type {(text: string) => string[]} */
export const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** The service finds any other charset by itself. @type {(content: Content) => string | undefined} */
export const legacyType = ({ file }) =>
  file?.charset === LEGACY_CHARSET ? `text/plain;charset=${LEGACY_CHARSET}` : undefined;

/** @type {(content: Content) => Blob} */
export const toBlob = (content) =>
  new Blob([content.file?.bytes ?? exactText(content)], {
    type: legacyType(content) ?? "application/octet-stream",
  });

/**
 * Each generated test has a name of its own, or a browser would rename the second download.
 * @param {Content} content
 * @param {string} problem
 * @param {string} extension
 * @returns {string}
 */
export function fileName({ name, recipe }, problem, extension) {
  return (
    name ??
    `${problem}${recipe ? `-${recipe.test ?? recipe.size}-${recipe.seed}` : ""}.${extension}`
  );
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
