// Draws a long list a few items at a time.

import { button, html } from "./dom.js";

/** Past so many, a slider goes straight to a page. */
const MANY_PAGES = 10;

/**
 * @param {string} noun what an item is called
 * @param {{count: number, perPage: number, only?: number}} list `only` is an item to start at, shown by itself
 * @param {(index: number) => HTMLElement} drawItem
 * @returns {HTMLElement & {turnTo: (index: number) => void}}
 */
export function paged(noun, { count, perPage, only }, drawItem) {
  const [items, position] = [html("div", { class: "stack" }), html("span", { role: "status" })];
  const [previous, next] = [button("Previous", () => {}), button("Next", () => {})];
  const slider = Object.assign(document.createElement("input"), {
    type: "range",
    max: count - 1,
    ariaLabel: noun,
    hidden: count <= MANY_PAGES * perPage,
  });
  slider.oninput = () => show(slider.valueAsNumber);

  /** @type {(first: number, end?: number) => void} */
  const show = (first, end = first + perPage) => {
    [first, end] = [Math.max(first, 0), Math.min(end, count)];
    position.textContent = `${end - first > 1 ? `${noun}s ${first + 1} to` : noun} ${end} of ${count}`;
    slider.valueAsNumber = first;
    Object.assign(previous, { disabled: first === 0, onclick: () => show(first - perPage, first) });
    Object.assign(next, { disabled: end === count, onclick: () => show(end) });
    items.replaceChildren(
      ...Array.from({ length: end - first }, (_, index) => drawItem(first + index)),
    );
  };
  show(only ?? 0, only === undefined ? perPage : only + 1);
  const tools =
    items.childElementCount < count
      ? [html("div", { class: "tools pager" }, position, slider, previous, next)]
      : [];
  return Object.assign(html("div", { class: "stack" }, ...tools, items), { turnTo: show });
}
