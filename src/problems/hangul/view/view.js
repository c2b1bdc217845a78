// Draws each image with its letters boxed, and writes what is drawn on it back into the input.
// It draws even when the solve fails, since most strokes pass through shapes that are no letter.

import { button, html, legend } from "../../dom.js";
import { paged } from "../../pager.js";
import { alphabet } from "./alphabet.js";
import { Bitmap } from "./bitmap.js";
import { flawedCells, imagesIn, isAbout } from "./images.js";

/** @import {Cases, Page, View} from "../../view.js" */
/** @import {Pen} from "./bitmap.js" */
/** @import {Image} from "./images.js" */

const IMAGES_PER_PAGE = 3;
const MAX_PIXELS = 50_000;
const BLANK_ROW = `${".".repeat(30)}\n`;

export const canvas = { label: "Blank image", input: `12 30\n${BLANK_ROW.repeat(12)}0 0\n` };

/** @type {View["wording"]} */
export const wording = {
  empty_image: { tone: "tip", detail: "this image has no letter yet", hint: "draw one on it" },
};

/** @type {Cases} */
export const cases = {
  alone: (input, index) => {
    const lines = input.split("\n");
    const { start, rows } = imagesIn(lines)[index];
    return [...lines.slice(start - 1, start + rows.length), "0 0\n"].join("\n");
  },
  endsAnswer: () => true,
};

/** They outlive a drawing, which Undo replaces. */
const eraser = html("input", { type: "checkbox" });
const fingerDraws = html("input", { type: "checkbox" });

/** The view's place is the image that was last drawn on. @type {View["draw"]} */
export function draw(page) {
  const lines = page.workspace.state.input.text.split("\n");
  const images = imagesIn(lines);
  if (images.length === 0) return { elements: [alphabet()] };

  // A click on a wrong answer's mark must not change the test.
  const mayDraw = html("input", { type: "checkbox" });
  const isLocked = () => page.fault() !== null && !mayDraw.checked;
  /** For each place on the page, what shows its image's answer. @type {Map<number, () => void>} */
  const labellers = new Map();
  const list = paged("Image", { count: images.length, ...firstPage(page, images) }, (index) => {
    /** @param {string[]} rows */
    function onstroke(rows) {
      images[index].rows = rows;
      lines.splice(images[index].start, rows.length, ...rows);
      page.edit(lines.join("\n"), index);
    }
    const pen = { isLocked, isErasing: () => eraser.checked, onstroke };
    const { element, label } = drawImage(page, images[index], index, pen);
    labellers.set(index % IMAGES_PER_PAGE, label);
    label();
    return element;
  }).element;

  const lock = html(
    "label",
    { class: "legend lock" },
    mayDraw,
    "Draw on this test, which ends its verdict",
  );
  const help = html(
    "div",
    { class: "tools" },
    legend("Drag to draw. A click, or the arrow keys and Space, flips one pixel."),
    html("label", { class: "eraser" }, eraser, "Eraser"),
  );
  // The pictures stay, so that an answer disturbs neither a stroke nor how far they are scrolled.
  function update() {
    lock.hidden = page.fault() === null;
    help.hidden = isLocked();
    list.classList.toggle("locked", isLocked());
    for (const label of labellers.values()) label();
  }
  mayDraw.onchange = update;
  // By then it is in the page. A wide image may have its flaw out of sight.
  queueMicrotask(() => centre(list.querySelector(".flaw")));
  const finger = html(
    "label",
    { class: "legend finger" },
    fingerDraws,
    "Swiping draws, and does not scroll",
  );
  return { elements: [alphabet(), finger, list, lock, help], update };
}

/** @type {(page: Page, images: Image[]) => {perPage: number, first?: number, only?: number}} */
function firstPage(page, images) {
  const perPage = IMAGES_PER_PAGE;
  const fault = page.fault();
  if (fault) return { perPage, only: fault.case - 1 };
  const flawed = images.findIndex((image) => errorsAbout(page, image).length > 0);
  if (flawed >= 0) return { perPage, only: flawed };
  const place = page.workspace.state.place ?? 0;
  return { perPage, first: place - (place % perPage) };
}

/** @type {(page: Page, image: Image) => import("../../api.js").Diagnostic[]} */
function errorsAbout(page, image) {
  return page.answers() ? [] : page.notes().filter((note) => isAbout(image, note));
}

/** @type {(page: Page, image: Image, index: number, pen: Pen) => {element: HTMLElement, label: () => void}} */
function drawImage(page, image, index, pen) {
  const { rows, width } = image;
  const sound = html("span", { class: "sound" });
  const title = html("div", { class: "tools" }, html("h3", {}, `Image ${index + 1}`, sound));
  const element = html("section", { class: "image" }, title);
  const isDrawable = rows.length > 0 && rows.length * width <= MAX_PIXELS;
  const bitmap = isDrawable ? new Bitmap(rows, width, pen) : null;
  if (bitmap) {
    title.append(
      button("Clear", () => bitmap.clear(), { "aria-label": `Clear image ${index + 1}` }),
    );
    element.append(html("div", { class: "sheet" }, bitmap.element));
  } else {
    element.append(legend(rows.length > 0 ? "It is too large to draw." : "It has no rows."));
  }

  function label() {
    const answer = page.answers()?.[index];
    const fault = page.fault();
    sound.textContent = answer?.sound ?? "";
    sound.title = sound.textContent;
    if (!bitmap) return;
    const flaws = errorsAbout(page, image).flatMap((note) => flawedCells(image, note));
    bitmap.mark(answer?.letters ?? [], fault?.case === index + 1 ? fault.place : null, flaws);
  }
  return { element, label };
}

/** Scrolls the image's sheet, and not the window. @param {?Element} flaw */
function centre(flaw) {
  const sheet = flaw?.closest(".sheet");
  if (!flaw || !sheet) return;
  const distance = flaw.getBoundingClientRect().left - sheet.getBoundingClientRect().left;
  sheet.scrollLeft += distance - sheet.clientWidth / 2;
}
