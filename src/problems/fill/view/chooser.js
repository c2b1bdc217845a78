// What can stand in one blank: the solver's letters, the mark itself, or anything typed.

import { button, html } from "../../dom.js";

/** @import {Restoration} from "./restoration.js" */

/**
 * @param {Restoration} restoration
 * @param {number} index
 * @param {{next: () => void, stay: () => void}} go to the next doubt, or back to this blank
 * @returns {{element: HTMLElement, field: HTMLInputElement, cycle: (way: 1 | -1) => void, update: () => void}}
 */
export function chooser(restoration, index, { next, stay }) {
  const choices = restoration.choices(index);
  const buttons = choices.map(({ text, confidence }) => {
    const choice = button("", () => {
      restoration.correct(index, text);
      stay();
    });
    const caption =
      confidence === undefined
        ? text === restoration.mark
          ? "keep"
          : ""
        : `${Math.floor(confidence * 100 + 1e-6) || "<1"}%`;
    choice.append(html("b", {}, text), " ", html("small", {}, caption));
    return choice;
  });

  const field = Object.assign(document.createElement("input"), {
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  field.onfocus = () => field.select();
  field.oninput = () => restoration.correct(index, field.value);

  const { doubts, blanks } = restoration;
  const rank = doubts.indexOf(index) + 1;
  const title = html(
    "h3",
    {},
    rank ? `Doubt ${rank} of ${doubts.length}` : `Blank ${index + 1} of ${blanks.length}`,
  );
  const tools = html(
    "div",
    { class: "tools" },
    title,
    html("label", {}, "Type ", field),
    ...(doubts.length > 0 ? [button("Next", next)] : []),
  );
  return {
    // It takes the focus where a tapped button does not, as in Safari, and so stays open.
    element: html(
      "div",
      { class: "chooser", role: "group", "aria-label": "Choices", tabindex: -1 },
      html("div", { class: "choices" }, ...buttons),
      tools,
    ),
    field,
    cycle: (way) => {
      const chosen = choices.findIndex(({ text }) => text === restoration.at(index));
      restoration.correct(
        index,
        choices[chosen < 0 ? 0 : (chosen + way + choices.length) % choices.length].text,
      );
    },
    update: () => {
      const text = restoration.at(index);
      choices.forEach((choice, at) => (buttons[at].ariaPressed = String(choice.text === text)));
      if (field.value === text) return;
      field.value = text;
      // What is typed next replaces a choice.
      if (document.activeElement === field) field.select();
    },
  };
}
