// Writes a solve as a curl command for a POSIX shell.

import { download, fileName, legacyType, toBlob } from "./content.js";
import { copyButton, part } from "./dom.js";

/** @import {Content} from "./content.js" */

/** A longer input is named as a file. */
const MAX_INLINE = 1000;
/** A terminal acts on one of these, such as a tab, when it is pasted. */
const CONTROL_CHARACTER = /(?!\n)\p{Cc}/u;

/**
 * It sends a form, as the page does, so that the service reads the two alike.
 * @type {(problem: string, path: string, input: Content, needsToken: boolean) => void}
 */
export function showCurl(problem, path, input, needsToken) {
  const isFile =
    Boolean(input.name) || input.text.length > MAX_INLINE || CONTROL_CHARACTER.test(input.text);
  const name = fileName(input, problem, "in");
  const words = ["curl", quote(new URL(path, location.href).href)];
  const needs = [];
  if (needsToken) {
    words.push('-H "Authorization: Bearer $TOKEN"');
    needs.push("First set the shell variable TOKEN to your token.");
  }
  if (isFile) {
    words.push("-F", quote(fileField(name, legacyType(input))));
    needs.push(`Run it in the folder that holds ${name}.`);
  } else {
    words.push("--form-string", quote(`input=${input.text}`));
  }
  part("curl").textContent = words.join(" ");
  part("curl-needs").textContent = needs.join(" ");
  part("curl-file").hidden = !isFile || Boolean(input.file);
  part("curl-file").onclick = () => download(toBlob(input), name);
}

/** @param {string} word */
const quote = (word) => (/^[\w@=:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** In a form's field, curl has a quoting of its own. @type {(name: string, type?: string) => string} */
function fileField(name, type) {
  const file = /^[\w.-]+$/.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;
  return type ? `input=@${file};type=${type}` : `input=@${file}`;
}

part("curl-file").after(copyButton(() => part("curl").textContent));
