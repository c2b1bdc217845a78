// The key to the seven letters' shapes.

import { html, svg } from "../../dom.js";

/** Each letter's sound, and its strokes in a square of five pixels. */
const SHAPES = {
  g: "M0 .5H4.5V5",
  n: "M.5 0V4.5H5",
  a: "M1.5 0V5M1.5 2.5H4",
  eo: "M3.5 0V5M3.5 2.5H1",
  o: "M0 3.5H5M2.5 3.5V1",
  u: "M0 1.5H5M2.5 1.5V4",
  i: "M2.5 0V5",
};

/** @returns {HTMLElement} */
export function alphabet() {
  const letters = Object.entries(SHAPES).map(([sound, strokes]) => {
    const shape = svg(
      "svg",
      { viewBox: "0 0 5 5", "aria-hidden": "true" },
      svg("path", { d: strokes }),
    );
    return html("li", {}, shape, sound);
  });
  return html(
    "ul",
    { class: "alphabet", "aria-label": "The letters and their sounds" },
    ...letters,
  );
}
