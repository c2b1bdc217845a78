// Draws a long list a few items at a time.

import { html } from "./dom.js";

/** Past so many, a slider goes straight to a page. */
const MANY_PAGES = 10;

/**
 * @param {string} noun what an item is called
 * @param {{count: number, perPage: number, first?: number, only?: number}} list It starts at the
 *   item `first`, or with the item `only` by itself.
 * @param {(index: number) => HTMLElement} drawItem
 * @returns {{element: HTMLElement, turnTo: (index: number) => void}}
 */
export function paged(noun, { count, perPage, first = 0, only }, drawItem) {
  const items = html("div", { class: "stack" });
  const position = html("span", { role: "status" });
  const previous = html("button", {}, "Previous");
  const next = html("button", {}, "Next");
  const slider = html("input", { type: "range", max: count - 1, "aria-label": noun });
  slider.hidden = count <= MANY_PAGES * perPage;
  slider.oninput = () => show(slider.valueAsNumber);

  /** @type {(from: number, to?: number) => void} */
  function show(from, to = from + perPage) {
    const start = Math.max(from, 0);
    const end = Math.min(to, count);
    const range = end - start > 1 ? `${noun}s ${start + 1} to ${end}` : `${noun} ${end}`;
    position.textContent = `${range} of ${count}`;
    slider.valueAsNumber = start;
    previous.disabled = start === 0;
    previous.onclick = () => show(start - perPage, start);
    next.disabled = end === count;
    next.onclick = () => show(end);
    items.replaceChildren();
    for (let index = start; index < end; index++) items.append(drawItem(index));
  }

  if (only === undefined) show(first);
  else show(only, only + 1);
  const element = html("div", { class: "stack" }, items);
  if (items.childElementCount < count) {
    element.prepend(html("div", { class: "tools pager" }, position, slider, previous, next));
  }
  return { element, turnTo: show };
}
