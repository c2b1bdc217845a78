// Builds elements from strings and nodes alone, so that users' text can never become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {<T extends Element>(element: T, attributes: Attributes, children: (Node | string)[]) => T} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(label: string, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, onclick, attributes = {}) {
  const element = html("button", attributes, label);
  element.onclick = onclick;
  return element;
}

/** A line of small print. @param {string} text */
export const legend = (text) => html("p", { class: "legend" }, text);

/** @param {() => string} text */
export function copyButton(text) {
  const element = html("button", { "aria-live": "polite" }, "Copy");
  element.onclick = () => {
    // With the selection in a password field, a browser copies nothing and says that it did.
    getSelection()?.selectAllChildren(element);
    element.textContent = copy(text()) ? "Copied" : "Could not copy";
  };
  element.onblur = () => element.replaceChildren("Copy");
  return element;
}

/**
 * `navigator.clipboard` does not exist over plain HTTP, which a contest's network often uses.
 * @param {string} text
 * @returns {boolean} whether the text is on the clipboard
 */
function copy(text) {
  let isPut = false;
  /** @param {ClipboardEvent} event */
  function put(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isPut = event.clipboardData !== null;
  }
  document.addEventListener("copy", put);
  const isAllowed = document.execCommand("copy");
  document.removeEventListener("copy", put);
  return isAllowed && isPut;
}

/**
 * Takes the files that are chosen with the picker, or dropped on the zone.
 * @type {(picker: HTMLInputElement, zone: HTMLElement, take: (files: File[]) => void) => void}
 */
export function onFiles(picker, zone, take) {
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = "";
  };
  zone.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  zone.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}

/** AltGr, which types many accents, sets both Ctrl and Alt. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.metaKey || (event.ctrlKey && !event.altKey);

/** @type {<T extends Element>(id: string, type: new () => T) => T} */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
