// Tells of a failure that has no place of its own on the page, and of any that the code did not foresee.

import { button, part } from "./dom.js";
import { note } from "./report.js";

/** @param {import("./api.js").Diagnostic} error */
export function showAlert(error) {
  const box = note("error", error, undefined);
  box.append(button("Dismiss", () => box.remove()));
  part("alert").replaceChildren(box);
}

/** @type {(cause: unknown) => void} */
const unforeseen = (cause) =>
  showAlert({
    code: "page_error",
    detail: String(cause).replace(/^Error: |\.$/g, ""),
    hint: "if the page is stuck, reload it",
  });

addEventListener("error", ({ error }) => error && unforeseen(error));
addEventListener("unhandledrejection", ({ reason }) => unforeseen(reason));
