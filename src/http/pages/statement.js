// A problem's title, limits and statement.

import { part } from "./dom.js";

/** @param {import("./api.js").Problem} problem */
export function showStatement({ title, time_limit_ms, memory_limit_mib, statement_html }) {
  part("title").textContent = title;
  part("limits").textContent = `${time_limit_ms / 1000} s, ${memory_limit_mib} MiB`;
  // The page's only markup from a string. It comes from the binary, and holds no user's text.
  part("task").innerHTML = statement_html;
}
