// Keeps each problem's history in IndexedDB, for this tab alone.
// A history is written in one transaction, so it is saved whole or not at all.

import { part } from "./dom.js";

/** @import {History} from "./workspace.js" */

/** Services under different prefixes of one host share a storage. */
export const SCOPE = `puzzle-judge ${location.pathname}`;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
/** Each value of these fields is stored once, by id, so a correction does not write its book again. */
const LARGE = /^(input|attempt|expected|corrections|verdict|suite|output|grade|reply)$/;

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
/** The latest history of each problem, until it is stored. @type {Map<string, History>} */
const unsaved = new Map();
const connection = connect();
// If the browser allows no storage, the first save says so.
connection.catch(() => {});

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

async function connect() {
  // A duplicated tab inherits the name of one that is still open, so it takes a new one.
  const inherited = sessionStorage.getItem(`${SCOPE} tab`);
  const isTaken = sessionStorage.getItem(`${SCOPE} open`) !== null;
  const tab = inherited && !isTaken ? inherited : String(Math.random());
  sessionStorage.setItem(`${SCOPE} tab`, tab);
  sessionStorage.setItem(`${SCOPE} open`, "");
  addEventListener("pageshow", () => sessionStorage.setItem(`${SCOPE} open`, ""));
  addEventListener("pagehide", () => sessionStorage.removeItem(`${SCOPE} open`));

  const request = indexedDB.open(SCOPE);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("histories", { keyPath: "owner" });
    request.result.createObjectStore("values", { keyPath: ["owner", "id"] });
  };
  return { database: await resultOf(request), inherited, tab };
}

/** @type {(problem: string) => Promise<History | undefined>} */
export async function load(problem) {
  const { database, inherited } = await connection;
  const owner = `${inherited} ${problem}`;
  const { histories, values } = transactionOn(database);
  const saved = await resultOf(histories.get(owner));
  const rows = await resultOf(values.getAll(keysOf(owner)));
  for (const { id, value } of rows) ids.set(value, id);
  const byId = new Map(rows.map(({ id, value }) => [id, value]));
  return saved && JSON.parse(saved.json, (_, value) => byId.get(value?.largeId) ?? value);
}

/** @type {(problem: string, history: History) => Promise<void>} */
export async function save(problem, history) {
  unsaved.set(problem, history);
  try {
    await write(problem, history);
    if (unsaved.get(problem) === history) unsaved.delete(problem);
    if (unsaved.size === 0) part("unsaved").hidden = true;
  } catch {
    part("unsaved").hidden = false;
  }
}

/** @type {(problem: string, history: History) => Promise<void>} */
async function write(problem, history) {
  const { database, tab } = await connection;
  const owner = `${tab} ${problem}`;
  const { histories, values, transaction } = transactionOn(database);
  const keys = /** @type {[string, number][]} */ (await resultOf(values.getAllKeys(keysOf(owner))));
  // A later change is waiting to be written, and makes this write needless.
  if (unsaved.get(problem) !== history) return;

  const needed = new Map();
  const json = JSON.stringify(history, (field, value) => {
    if (!value || !LARGE.test(field)) return value;
    if (!ids.has(value)) ids.set(value, Math.random());
    needed.set(ids.get(value), value);
    return { largeId: ids.get(value) };
  });
  const stored = new Set(keys.map(([, id]) => id));
  for (const [id, value] of needed) if (!stored.has(id)) values.put({ owner, id, value });
  histories.put({ owner, json, savedAt: Date.now() });
  for (const id of stored) if (!needed.has(id)) values.delete([owner, id]);
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
}

/** Drops what no tab has opened for a week. */
export async function dropAbandoned() {
  const { histories, values } = transactionOn((await connection).database);
  for (const { owner, savedAt } of await resultOf(histories.getAll())) {
    if (Date.now() - savedAt < WEEK_MS) continue;
    histories.delete(owner);
    values.delete(keysOf(owner));
  }
}

/** @param {IDBDatabase} database */
function transactionOn(database) {
  const transaction = database.transaction(["histories", "values"], "readwrite");
  const histories = transaction.objectStore("histories");
  return { transaction, histories, values: transaction.objectStore("values") };
}

/** An array sorts after every number. @param {string} owner */
const keysOf = (owner) => IDBKeyRange.bound([owner], [owner, []]);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
