// The text in a box, and where it came from.
// A file keeps its bytes until it is edited, and after that its line ends.

import { counted, html } from "./dom.js";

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
 * @property {number} [outputLimit] in bytes, if it is the input of a suite's test
 * @property {string} [failure] if it stands for a run that left no output to judge
 * @property {string} [origin] what to say of it, in place of its name
 *
 * @typedef {{start: number, end: number, inserted: string}} Edit It replaces a span of a text.
 */

/** @type {Content} */
export const EMPTY = { text: "" };
export const LEGACY_CHARSET = "windows-1252";
const LINE_FEED = 10;
const DOWNLOAD_LIFE_MS = 60_000;

/** @param {Content} content */
export const exactText = ({ text, exact }) => exact ?? text;

/** @param {Content} content */
export const bytesOf = (content) =>
  content.file?.bytes ?? new TextEncoder().encode(exactText(content));

/** @param {string} exact */
export const bomLength = (exact) => (exact.startsWith("\uFEFF") ? 1 : 0);

/** Splits lines as the service does, so that its places can be shown. @param {string} text */
export const withLineFeeds = (text) => text.replace(/\r\r\n|\r\n?/g, "\n");

/** @param {string} text */
export const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

/** @type {(name: string | undefined, exact: string) => Content} */
function fromExact(name, exact) {
  return { text: withLineFeeds(exact.slice(bomLength(exact))), exact, name };
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Content} */
function fromBytes(name, bytes) {
  const charset = charsetOf(bytes);
  const exact = new TextDecoder(charset, { ignoreBOM: true }).decode(bytes);
  return { ...fromExact(name, exact), file: { bytes, charset } };
}

/**
 * A file that is binary, or mostly good UTF-8, is left for the service to say where it is broken.
 * @param {Uint8Array} bytes
 */
function charsetOf(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (bomLength(text) > 0 || text.includes("\0") || !text.includes("\uFFFD")) return "utf-8";

  // A U+FFFD that the file itself holds is good UTF-8.
  let broken = text.split("\uFFFD").length - 1;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) broken -= 1;
  }
  const beyondAscii = text.replace(/\p{ASCII}+/gu, "").length;
  return broken > beyondAscii / 2 ? LEGACY_CHARSET : "utf-8";
}

/**
 * Of a file that is over the limit, it reads one byte more than the limit, which shows that.
 * @type {(file: File, limit: number) => Promise<Outcome<Content>>}
 */
export async function fromFile(file, limit) {
  try {
    const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
    const isCut = file.size > limit;
    const origin = isCut
      ? `The start of ${file.name}, which is over ${counted(limit, "byte")}`
      : undefined;
    return { reply: { ...fromBytes(file.name, bytes), origin } };
  } catch {
    return { error: { code: "unreadable", detail: `the file ${file.name} could not be read` } };
  }
}

/**
 * All but the edit stays as it was.
 * @type {(content: Content, edit: Edit) => Content}
 */
export function edited(content, edit) {
  const { exact, name, file } = content;
  const text = applied(content.text, edit);
  if (exact === undefined || text === "") return { text };
  return fromExact(file ? `edited-${name}` : name, applied(exact, exactEdit(content, edit)));
}

/** @type {(text: string, edit: Edit) => string} */
const applied = (text, { start, end, inserted }) =>
  text.slice(0, start) + inserted + text.slice(end);

/**
 * The same edit of the text as it is sent. New lines end as its first one does.
 * @type {(content: Content, edit: Edit) => Edit}
 */
export function exactEdit({ exact }, edit) {
  if (exact === undefined) return edit;
  const lineEnd = exact.match(/\r\r\n|\r\n?|\n/)?.[0] ?? "\n";
  return {
    start: exactOffset(exact, edit.start),
    end: exactOffset(exact, edit.end),
    inserted: edit.inserted.replaceAll("\n", lineEnd),
  };
}

/**
 * The shortest edit that reaches the cursor, which tells which of two like characters was typed.
 * @param {string} before
 * @param {string} after
 * @param {number} cursor where the edit left it
 * @returns {Edit}
 */
export function editBetween(before, after, cursor = 0) {
  const longestTail = Math.min(before.length, after.length - cursor);
  let tail = 0;
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  const longestHead = Math.min(before.length, after.length) - tail;
  let start = 0;
  while (start < longestHead && before[start] === after[start]) start += 1;
  return { start, end: before.length - tail, inserted: after.slice(start, after.length - tail) };
}

/** @type {(exact: string, shownOffset: number) => number} */
function exactOffset(exact, shownOffset) {
  let offset = shownOffset + bomLength(exact);
  for (const lineEnd of exact.matchAll(/\r\r?\n/g)) {
    if (lineEnd.index >= offset) break;
    offset += lineEnd[0].length - 1;
  }
  return offset;
}

/**
 * The lines from `first`, counted from 0, to before `end`. A file's lines keep their bytes, since
 * those may be why an output is wrong.
 * @type {(content: Content, first: number, end: number) => Content}
 */
export function someLines(content, first, end) {
  const bytes = bytesOf(content);
  const kept = bytes.slice(lineStart(bytes, first), lineStart(bytes, end));
  const part = fromBytes(`part-of-${content.name}`, kept);
  return content.name ? part : { text: part.text };
}

/** @type {(bytes: Uint8Array, index: number) => number} */
function lineStart(bytes, index) {
  let start = 0;
  for (let line = 0; line < index; line++) {
    const end = bytes.indexOf(LINE_FEED, start);
    if (end < 0) return bytes.length;
    start = end + 1;
  }
  return start;
}

/** The service finds any other charset by itself. @param {Content} content */
export function legacyType({ file }) {
  return file?.charset === LEGACY_CHARSET ? `text/plain;charset=${LEGACY_CHARSET}` : undefined;
}

/** @param {Content} content */
export function toBlob(content) {
  return new Blob([bytesOf(content)], { type: legacyType(content) ?? "application/octet-stream" });
}

/**
 * Each generated test has a name of its own, or a browser would rename the second download.
 * @type {(content: Content, problem: string, extension: string) => string}
 */
export function fileName({ name, recipe }, problem, extension) {
  const test = recipe ? `-${recipe.test ?? recipe.size}-${recipe.seed}` : "";
  return name ?? `${problem}${test}.${extension}`;
}

/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
