// Writes a solve as a curl command for a POSIX shell.

import { download, fileName, legacyType, toBlob } from "./content.js";
import { copyButton, part } from "./dom.js";

/** @import {Content} from "./content.js" */

/** A longer input is named as a file. */
const MAX_INLINE = 1000;

/** @type {(word: string) => string} */
const quote = (word) => (/^[\w@=:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/**
 * It sends a form, as the page does, so that the service reads the two alike.
 * @param {string} problem
 * @param {string} path
 * @param {Content} input
 * @param {boolean} needsToken
 */
export function showCurl(problem, path, input, needsToken) {
  // A terminal acts on a control character, such as a tab, when it is pasted.
  const isFile =
    Boolean(input.name) || input.text.length > MAX_INLINE || /(?!\n)\p{Cc}/u.test(input.text);
  const name = fileName(input, problem, "in");
  // In a form's field, curl has a quoting of its own.
  const file = /^[\w.-]+$/.test(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;
  const field = legacyType(input) ? `${file};type=${legacyType(input)}` : file;

  const words = ["curl", quote(new URL(path, location.href).href)];
  if (needsToken) words.push('-H "Authorization: Bearer $TOKEN"');
  words.push(
    isFile ? `-F ${quote(`input=@${field}`)}` : `--form-string ${quote(`input=${input.text}`)}`,
  );
  part("curl").textContent = words.join(" ");

  const needs = [
    needsToken && "First set the shell variable TOKEN to your token.",
    isFile && `Run it in the folder that holds ${name}.`,
  ];
  part("curl-needs").textContent = needs.filter(Boolean).join(" ");
  part("curl-file").hidden = !isFile || Boolean(input.file);
  part("curl-file").onclick = () => download(toBlob(input), name);
}

part("curl-file").after(copyButton(() => part("curl").textContent));
