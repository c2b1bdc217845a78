// Calls the service, and writes the same call as a curl command.

/**
 * @typedef {{code: string, detail: string, hint?: string, line?: number, column?: number}} Diagnostic
 * @typedef {{queue_us: number, parse_us: number, solve_us: number, total_us: number}} Timing
 * @typedef {{output: string, answers: any[], warnings: Diagnostic[], timing: Timing}} Solved
 * @typedef {{case: number, line: number, column: number, expected: ?string, found: ?string}} Difference
 * @typedef {{verdict: string, score: number, correct: number, total: number, first_difference: ?Difference}} Judged
 */

/** A longer puzzle is named as a file in the curl command. */
const MAX_INLINE = 2000;

/**
 * @param {string} path relative, so that the page works under a proxy's prefix
 * @param {object} body
 * @param {string} token
 * @returns {Promise<{reply?: any, error?: Diagnostic}>}
 */
export async function post(path, body, token) {
  try {
    const headers = new Headers({ "Content-Type": "application/json" });
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const reply = await response.json();
    if (response.status === 401) reply.hint = "enter the token at the top of this page";
    return response.ok ? { reply } : { error: reply };
  } catch (cause) {
    return { error: { code: "no_reply", detail: `the service gave no usable reply (${cause})` } };
  }
}

/**
 * @param {string} path
 * @param {string} input
 * @param {boolean} hasToken
 * @returns {string}
 */
export function curl(path, input, hasToken) {
  /** @type {(text: string) => string} */
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const words = ["curl", quote(new URL(path, location.href).href)];
  if (hasToken) words.push('-H "Authorization: Bearer $TOKEN"');
  if (/^\s*(\{|input=)/.test(input)) words.push("-H 'Content-Type: text/plain'");
  // Unlike --data-binary, --data-raw never takes a leading @ for a file name.
  words.push(input.length > MAX_INLINE ? "--data-binary @puzzle.txt" : `--data-raw ${quote(input)}`);
  return words.join(" ");
}
