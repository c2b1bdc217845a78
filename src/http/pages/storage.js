// Keeps each box's content for as long as the browser tab lives, so that a reload loses nothing.

import { fromBytes } from "./content.js";

/** @import {Content} from "./content.js" */

/** How many bytes may be passed as arguments at once. */
const CHUNK = 8192;

/** The keys of what did not fit. The browser asks before it leaves those behind. */
const unsaved = new Set();
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** Services under different prefixes of one host share a storage. @type {(key: string) => string} */
const scoped = (key) => location.pathname + key;

/**
 * @param {string} key
 * @param {Content} content
 */
export function save(key, content) {
  const { file } = content;
  try {
    sessionStorage.removeItem(scoped(key));
    sessionStorage.setItem(scoped(key), JSON.stringify(file ? { name: file.name, bytes: pack(file.bytes) } : content));
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
}

/**
 * @param {string} key
 * @returns {?Content}
 */
export function restore(key) {
  try {
    const saved = JSON.parse(sessionStorage.getItem(scoped(key)) ?? "null");
    return saved?.bytes === undefined ? saved : fromBytes(saved.name, unpack(saved.bytes));
  } catch {
    return null;
  }
}

/** @type {(bytes: Uint8Array) => string} */
function pack(bytes) {
  let packed = "";
  for (let at = 0; at < bytes.length; at += CHUNK) packed += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  return packed;
}

/** @type {(packed: string) => Uint8Array<ArrayBuffer>} */
const unpack = (packed) => new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
