// Shows a restored text a page at a time, and lets a person go through its doubts and correct them.

import { download } from "../../content.js";
import { button, copyButton, counted, html } from "../../dom.js";
import { paged } from "../../pager.js";
import { chooser } from "./chooser.js";
import { countBelow } from "./restoration.js";

/** @import {Page} from "../../view.js" */
/** @import {Restoration} from "./restoration.js" */

const KEYS =
  "Enter goes to the next doubt and Shift+Enter back. ↑ and ↓ pick a choice, or type your own. ← and → go through every blank.";
/** Of a contestant's line, which should be one letter. */
const MAX_FOUND = 12;

/**
 * @param {Restoration} restoration
 * @param {Page} page
 * @returns {HTMLElement}
 */
export function review(restoration, page) {
  const { workspace, blanks, breaks, offsets, doubts } = restoration;
  /** The blanks of the page that is shown, by index. @type {Map<number, HTMLElement>} */
  const letters = new Map();
  const [prose, sheet] = [html("p", { class: "prose" }), html("div", { class: "page" })];
  let { corrections } = workspace.state;
  /** A blank, or half less than the page's first one until any is chosen. */
  let current = -0.5;
  /** @type {?ReturnType<typeof chooser>} */
  let choices = null;

  /** A fill output has a line for each blank. */
  const wrongBlank = () => (page.fault()?.place ? (page.fault()?.line ?? 0) - 1 : undefined);

  /** @param {number} index */
  function paint(index) {
    const [letter, fault, text] = [
      letters.get(index),
      index === wrongBlank() && restoration.correction(index) === undefined && page.fault(),
      restoration.at(index),
    ];
    if (!letter) return;
    const doubt = blanks[index].kept
      ? "kept"
      : doubts[countBelow(doubts, index)] === index
        ? "doubtful"
        : "sure";
    const kind = fault
      ? "fault"
      : restoration.correction(index) === undefined
        ? doubt
        : "corrected";
    Object.assign(letter, {
      className: `shade ${kind}`,
      ariaCurrent: String(index === current),
      tabIndex: index === Math.ceil(current) ? 0 : -1,
    });
    const found = fault && ([...(fault.found ?? "")].slice(0, MAX_FOUND).join("") || "(nothing)");
    letter.replaceChildren(
      ...(fault
        ? [
            html("del", { title: "Yours" }, found || ""),
            html("ins", { title: "Right" }, fault.expected ?? ""),
          ]
        : [text]),
    );
    letter.ariaLabel = fault
      ? `Yours is ${found}, and ${fault.expected} is right`
      : `${text || "nothing"}, ${kind}`;
  }

  /** @param {number} number */
  function drawPage(number) {
    letters.clear();
    [current, choices] = [countBelow(offsets, breaks[number]) - 0.5, null];
    workspace.moveTo(breaks[number]);
    const pieces = restoration.page(number, (index) => {
      const letter = html("span", { role: "button" });
      letter.onfocus = () => choose(index);
      letters.set(index, letter);
      paint(index);
      return letter;
    });
    prose.replaceChildren(...pieces);
    sheet.replaceChildren(prose);
    return sheet;
  }

  /** @param {number} index */
  function turnTo(index) {
    if (!letters.has(index)) pages.turnTo(restoration.pageAt(offsets[index]));
  }

  /** Makes a blank the current one, on whatever page. @param {number} index */
  function choose(index) {
    if (index === current) return placeChoices();
    turnTo(index);
    workspace.moveTo(offsets[index]);
    const last = Math.ceil(current);
    current = index;
    for (const at of [last, index]) paint(at);
    choices?.element.remove();
    choices = chooser(restoration, index, { next: () => goToDoubt(1), stay: () => goTo(index) });
    choices.update();
    sheet.append(choices.element);
    placeChoices();
  }

  /** Under the current letter, and within the page. */
  function placeChoices() {
    const [letter, box] = [letters.get(current), choices?.element];
    if (!letter || !box) return;
    box.style.top = `${letter.offsetTop + letter.offsetHeight}px`;
    box.style.left = `${Math.max(0, Math.min(letter.offsetLeft - box.offsetWidth / 6, sheet.offsetWidth - box.offsetWidth))}px`;
  }

  /** @param {number | undefined} index */
  function goTo(index) {
    if (index === undefined || !blanks[index]) return;
    turnTo(index);
    letters.get(index)?.focus({ preventScroll: true });
    for (const shown of [choices?.element, letters.get(index)])
      shown?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(way: 1 | -1) => void} */
  const goToDoubt = (way) => goTo(restoration.doubtFrom(current, way));

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, shiftKey, target } = event;
    // AltGr, which types many accents, sets both Ctrl and Alt.
    const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
    const isOnLetter = target === letters.get(current);
    if (event.isComposing) return;
    if (isCommand && /^[yz]$/i.test(key))
      restoration.step(shiftKey || key === "y" ? "redo" : "undo");
    else if (isCommand || !(target instanceof Node && sheet.contains(target))) return;
    else if (key === "Enter" && !(target instanceof HTMLButtonElement))
      goToDoubt(shiftKey ? -1 : 1);
    else if (key === "ArrowDown" || key === "ArrowUp") choices?.cycle(key === "ArrowDown" ? 1 : -1);
    else if (key === "ArrowRight" || key === "ArrowLeft")
      goTo(current + (key === "ArrowRight" ? 1 : -1));
    else if (key === "Escape") (doubts.length > 0 ? next : copy).focus();
    // The browser then types the key into the field.
    else
      return void (
        isOnLetter &&
        /^(\S|Dead|Process|Backspace|Delete)$/u.test(key) &&
        choices?.field.focus()
      );
    event.preventDefault();
  }

  /** Follows the workspace, and goes to a correction that was undone or redone. */
  function update() {
    const [before, hadFocus] = [corrections, element.contains(document.activeElement)];
    ({ corrections } = workspace.state);
    const offset =
      before === corrections
        ? undefined
        : Object.keys({ ...before, ...corrections }).find((at) => before[+at] !== corrections[+at]);
    const index = restoration.blankAt(Number(offset));
    if (index !== undefined && (index !== current || !sheet.contains(document.activeElement)))
      (hadFocus ? goTo : choose)(index);
    for (const at of letters.keys()) paint(at);
    choices?.update();
    placeChoices();
    back.disabled = restoration.steps.undo.length === 0;
    const open = doubts.filter((at) => restoration.correction(at) === undefined);
    const kept = open.filter((at) => blanks[at].kept).length;
    const parts = [
      ["doubtful", open.length - kept],
      ["kept", kept],
      ["corrected", restoration.corrected().length],
    ].filter(([, number]) => number);
    summary.replaceChildren(
      counted(blanks.length, "blank"),
      ...parts.flatMap(([kind, number]) => [
        " ",
        html("span", { class: `shade ${kind}` }, `${number.toLocaleString("en")} ${kind}`),
      ]),
    );
  }

  const summary = html("span", { role: "status", class: "summary" });
  const next = Object.assign(
    button("Next doubt", () => goToDoubt(1)),
    { hidden: doubts.length === 0 },
  );
  const back = button("Undo", () => restoration.step("undo"));
  const copy = copyButton(() => restoration.text());
  const save = button("Download", () =>
    download(
      new Blob([restoration.text()]),
      `restored-${restoration.name?.replace(/^edited-/, "") ?? "text.txt"}`,
    ),
  );

  const place = offsets[wrongBlank() ?? -1] ?? workspace.state.place;
  // A text opens at 0, where nothing has been chosen yet.
  const first = place > 0 || wrongBlank() === 0 ? restoration.blankAt(place) : undefined;
  const pages = paged(
    "Page",
    { count: breaks.length - 1, perPage: 1, only: restoration.pageAt(place) },
    drawPage,
  );
  const legend = html("p", { class: "legend keys" }, blanks.length > 0 ? KEYS : "");
  const element = html(
    "div",
    { class: "stack" },
    html("div", { id: "restored", class: "tools" }, summary, next, back, copy, save),
    legend,
    pages,
  );
  if (first !== undefined) choose(first);
  element.onkeydown = onKey;
  new ResizeObserver(placeChoices).observe(prose);
  page.onchange = update;
  return element;
}
