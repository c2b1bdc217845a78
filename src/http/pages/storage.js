// Keeps values for as long as the browser tab lives, so that a reload loses nothing and no other tab sees them.

import { fromBytes, fromExact } from "./content.js";
import { part } from "./dom.js";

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
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    // An old value must not stand in for one that does not fit.
    sessionStorage.removeItem(scoped(key));
    sessionStorage.setItem(scoped(key), JSON.stringify(value, shrink));
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
  part("unsaved").hidden = unsaved.size === 0;
}

/** Undefined if it was not saved. @type {(key: string) => any} */
export function restore(key) {
  try {
    return JSON.parse(sessionStorage.getItem(scoped(key)) ?? "", expand);
  } catch {
    return undefined;
  }
}

/** Keeps the value of a field that belongs to no problem. @param {string} id */
export function remember(id) {
  const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (part(id));
  field.value = restore(id) ?? field.value;
  for (const type of ["input", "change"]) field.addEventListener(type, () => save(id, field.value));
}

/** Of a file's content, only what the rest follows from. @type {(key: string, value: any) => unknown} */
function shrink(_, value) {
  if (value?.exact === undefined) return value;
  return value.file
    ? { name: value.name, bytes: pack(value.file.bytes) }
    : { name: value.name, edited: value.exact };
}

/** @type {(key: string, value: any) => unknown} */
function expand(_, value) {
  if (value?.bytes !== undefined) return fromBytes(value.name, unpack(value.bytes));
  return value?.edited === undefined ? value : fromExact(value.name, value.edited);
}

/** @type {(bytes: Uint8Array) => string} */
function pack(bytes) {
  let packed = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    packed += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  return packed;
}

/** @type {(packed: string) => Uint8Array<ArrayBuffer>} */
const unpack = (packed) => new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
