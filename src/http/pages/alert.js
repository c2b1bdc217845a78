// Tells of a failure that has no place of its own on the page, or that the code did not foresee.

import { button, part } from "./dom.js";
import { note } from "./report.js";

/** @param {import("./api.js").Diagnostic} error */
export function showAlert(error) {
  const box = note("error", error);
  box.append(button("Dismiss", () => box.remove()));
  part("alert").replaceChildren(box);
}

/** @param {unknown} cause */
function showUnforeseen(cause) {
  const detail = String(cause).replace(/^Error: |\.$/g, "");
  showAlert({ code: "page_error", detail, hint: "if the page is stuck, reload it" });
}

addEventListener("unhandledrejection", ({ reason }) => showUnforeseen(reason));
addEventListener("error", ({ error }) => {
  if (error) showUnforeseen(error);
});
