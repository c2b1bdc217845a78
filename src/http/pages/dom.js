// Builds elements from strings and nodes alone, so that users' text can never become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, attributes = {}) {
  return Object.assign(fill(document.createElement("button"), attributes, [label]), { onclick });
}

/**
 * `navigator.clipboard` does not exist over plain HTTP, which is how a contest's network often serves.
 * @param {() => string} text
 * @returns {HTMLButtonElement}
 */
export function copyButton(text) {
  const copy = () => {
    let isPut = false;
    /** @type {(event: ClipboardEvent) => void} */
    const put = (event) => {
      event.clipboardData?.setData("text/plain", text());
      event.preventDefault();
      isPut = event.clipboardData !== null;
    };
    // With the selection in a password field, a browser copies nothing and says that it did.
    getSelection()?.selectAllChildren(element);
    document.addEventListener("copy", put);
    element.textContent = document.execCommand("copy") && isPut ? "Copied" : "Could not copy";
    document.removeEventListener("copy", put);
  };
  const element = button("Copy", copy, { "aria-live": "polite" });
  element.onblur = () => (element.textContent = "Copy");
  return element;
}

/** @type {(element: HTMLElement, take: (files: File[]) => void) => void} */
export function onFileDrop(element, take) {
  element.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  element.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
}

/** How many jobs each element waits for. @type {Map<HTMLElement, number>} */
const jobs = new Map();

/**
 * @param {HTMLElement} element
 * @param {() => Promise<void>} job
 */
export function whileBusy(element, job) {
  /** @type {(by: number) => void} */
  const count = (by) => {
    jobs.set(element, (jobs.get(element) ?? 0) + by);
    element.ariaBusy = String(jobs.get(element) !== 0);
  };
  count(1);
  return job().finally(() => count(-1));
}

/** @type {(id: string) => HTMLElement} */
export const part = (id) => byId(id, HTMLElement);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
