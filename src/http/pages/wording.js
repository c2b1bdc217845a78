// The service words its messages for callers of its API. These are for someone at this page.

/** @import {Diagnostic} from "./api.js" */

/**
 * @typedef {{detail?: string, hint?: string, tone?: "warning" | "tip"}} Words
 * @typedef {Record<string, Words | undefined>} Wording By code, what to say instead.
 */

const BUSY = { detail: "the service is busy", hint: "try again in a moment" };
const SMALLER = { hint: "try with less" };

/** @type {Wording} */
const WORDING = {
  unauthorized: {
    detail: "this service needs a valid token",
    hint: "enter it at the top of the page",
  },
  no_reply: {
    detail: "the service gave no reply",
    hint: "check that it is running, and try again",
  },
  invalid_encoding: { hint: "save the file as UTF-8, and open it again" },
  queue_full: BUSY,
  buffers_full: BUSY,
  shutting_down: { detail: "the service is restarting", hint: BUSY.hint },
  engine_failed: { hint: "try again, or choose another engine" },
  body_too_large: SMALLER,
  over_budget: SMALLER,
  deadline_exceeded: SMALLER,
  stray_files: { tone: "warning" },
};

/** The name of the part that is at fault comes first, and a flag for the operator last. */
const FOR_CALLERS = /^(input|expected|recipe): | \(--[a-z-]+\)$/g;
/** A guess at how a client spoiled the puzzle, which this page cannot have done. */
const CLIENT_HINT = /curl|JSON/;

/** @type {(code: string, own?: Wording) => Words["tone"]} */
export const toneOf = (code, own) => own?.[code]?.tone ?? WORDING[code]?.tone;

/**
 * @param {Diagnostic} diagnostic
 * @param {Wording} [own] a problem's wording
 * @returns {string} whole sentences
 */
export function reword({ code, detail, hint = "", sequel }, own) {
  const served = {
    detail: detail.replace(FOR_CALLERS, ""),
    hint: CLIENT_HINT.test(hint) ? "" : hint,
  };
  const chosen = { ...served, ...WORDING[code], ...own?.[code] };
  const sentences = [chosen.detail, sequel ?? "", chosen.hint].filter(Boolean);
  return sentences.map((sentence) => `${capitalised(sentence)}.`).join(" ");
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
