// Draws each image with its letters boxed, and writes what is drawn on it back into the input.
// It draws even when the solve fails, since most strokes pass through shapes that are no letter.

import { button, html } from "../../dom.js";
import { paged } from "../../pager.js";
import { alphabet } from "./alphabet.js";
import { bitmap } from "./bitmap.js";
import { flawedCells, imagesIn, isAbout } from "./images.js";

/** @import {Content} from "../../content.js" */
/** @import {Cases, Page} from "../../view.js" */
/** @import {Letter} from "./bitmap.js" */

const IMAGES_PER_PAGE = 3;
const MAX_PIXELS = 50_000;

export const canvas = {
  label: "Blank image",
  input: `12 30\n${`${".".repeat(30)}\n`.repeat(12)}0 0\n`,
};

/** @type {import("../../wording.js").Wording} */
export const wording = { empty_image: { hint: "draw one on it" } };

/** @type {Cases} */
export const cases = {
  alone: (input, index) => {
    const lines = input.split("\n");
    const { start, end } = imagesIn(lines)[index];
    return [...lines.slice(start - 1, end), "0 0\n"].join("\n");
  },
  endsAnswer: () => true,
};

/**
 * @param {Content} input
 * @param {?{sound: string, letters: Letter[]}[]} answers
 * @param {Page} page
 * @returns {HTMLElement[]}
 */
export function draw(input, answers, page) {
  const { edit, fault, notes } = page;
  const lines = input.text.split("\n");
  const images = imagesIn(lines);
  if (images.length === 0) return [alphabet()];
  /** For each place on the page, what shows its image's answer. @type {(() => void)[]} */
  const labellers = [];

  // The pictures stay, so that an answer disturbs neither a stroke nor how far they are scrolled.
  const solve = async () => {
    const edited = await edit(lines.join("\n"));
    if (edited === undefined) return;
    answers = edited;
    for (const label of labellers) label();
  };

  // A click on a wrong answer's mark must not change the test.
  const mayDraw = Object.assign(document.createElement("input"), { type: "checkbox" });
  const lock = html(
    "label",
    { class: "legend lock" },
    mayDraw,
    "Draw on this test, which ends its verdict",
  );
  const isLocked = () => fault() !== null && !mayDraw.checked;

  const flawed = answers
    ? -1
    : images.findIndex((image) => notes().some((note) => isAbout(image, note)));
  const failing = (fault()?.case ?? flawed + 1) - 1;
  const list = paged(
    "Image",
    { count: images.length, perPage: IMAGES_PER_PAGE, only: failing < 0 ? undefined : failing },
    (index) => {
      const { start, end, width: declared } = images[index];
      const rows = lines.slice(start, end).map((line) => [...line.trimEnd()]);
      const longest = rows.reduce((most, row) => Math.max(most, row.length), 0);
      // One column is enough to show that the rows fall short of their size.
      const width = declared > longest ? longest + 1 : longest;
      const sound = html("span", { class: "sound" });
      const title = html("div", { class: "tools" }, html("h3", {}, `Image ${index + 1}`, sound));
      const write = () => {
        rows.forEach((row, at) => (lines[start + at] = row.join("")));
        void solve();
      };
      const picture =
        rows.length > 0 && rows.length * width <= MAX_PIXELS
          ? bitmap(rows, width, write, isLocked)
          : null;
      const label = () => {
        sound.textContent = sound.title = answers?.[index]?.sound ?? "";
        const own =
          answers || !picture ? [] : notes().filter((note) => isAbout(images[index], note));
        const flaws = own.flatMap((note) => flawedCells(note, start, rows, width));
        picture?.box(
          answers?.[index]?.letters ?? [],
          fault()?.case === index + 1 ? fault()?.place : null,
          flaws,
        );
      };
      labellers[index % IMAGES_PER_PAGE] = label;
      label();
      if (!picture)
        return html(
          "section",
          { class: "image" },
          title,
          html(
            "p",
            { class: "legend" },
            rows.length > 0 ? "It is too large to draw." : "It has no rows.",
          ),
        );
      title.append(button("Clear", picture.clear, { "aria-label": `Clear image ${index + 1}` }));
      return html(
        "section",
        { class: "image" },
        title,
        html("div", { class: "sheet" }, picture.element),
      );
    },
  );

  const fingerDraws = html(
    "label",
    { class: "legend finger" },
    html("input", { type: "checkbox" }),
    "Swiping draws, and does not scroll",
  );
  const legend = html(
    "p",
    { class: "legend" },
    "Drag or tap on an image to draw and erase, or use the arrow keys and Space.",
  );
  page.onchange = mayDraw.onchange = () => {
    [lock.hidden, legend.hidden] = [fault() === null, isLocked()];
    list.classList.toggle("locked", isLocked());
  };
  // By then it is in the page. A wide image may have its fault out of sight.
  queueMicrotask(() => centre(list.querySelector(".flaw")));
  return [alphabet(), fingerDraws, list, lock, legend];
}

/** Scrolls the image's sheet, and not the window. @param {?Element} flaw */
function centre(flaw) {
  const sheet = flaw?.closest(".sheet");
  if (flaw && sheet)
    sheet.scrollLeft +=
      flaw.getBoundingClientRect().left -
      sheet.getBoundingClientRect().left -
      sheet.clientWidth / 2;
}
