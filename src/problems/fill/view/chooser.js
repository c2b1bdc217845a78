// What can stand in one gap: the solver's letters, the mark itself, or anything typed.

import { button, html } from "../../dom.js";

/** @import {Choice, Restoration} from "./restoration.js" */

export class Chooser {
  #restoration;
  #index;
  #choices;
  #buttons;
  field = html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  /** It takes the focus where a tapped button does not, as in Safari, and so stays open. */
  element = html("div", { class: "chooser", role: "group", "aria-label": "Choices", tabindex: -1 });

  /**
   * @param {Restoration} restoration
   * @param {number} index of the gap
   * @param {{next: () => void, stay: () => void}} go to the next doubt, or back to this gap
   */
  constructor(restoration, index, go) {
    this.#restoration = restoration;
    this.#index = index;
    this.#choices = restoration.choices(index);
    this.#buttons = this.#choices.map((choice) => {
      const text = html("b", {}, visible(choice.text));
      const element = html("button", {}, text, " ", html("small", {}, caption(choice)));
      element.onclick = () => {
        restoration.correct(index, choice.text);
        go.stay();
      };
      return element;
    });

    let run = Symbol("run");
    this.field.onfocus = () => {
      run = Symbol("run");
      this.field.select();
    };
    this.field.oninput = () => restoration.correct(index, this.field.value, run);

    const { doubts, gaps } = restoration;
    const title = doubts.includes(index)
      ? `Doubt ${doubts.indexOf(index) + 1} of ${doubts.length}`
      : `Blank ${index + 1} of ${gaps.length}`;
    const tools = html(
      "div",
      { class: "tools" },
      html("h3", {}, title),
      html("label", {}, "Type ", this.field),
    );
    if (doubts.length > 0) tools.append(button("Next", go.next));
    this.element.append(html("div", { class: "choices" }, ...this.#buttons), tools);
    this.update();
  }

  /** Takes the next choice, or the one before. @param {1 | -1} way */
  cycle(way) {
    const choices = this.#choices;
    const chosen = choices.findIndex(({ text }) => text === this.#restoration.at(this.#index));
    const next = chosen < 0 ? 0 : (chosen + way + choices.length) % choices.length;
    this.#restoration.correct(this.#index, choices[next].text);
  }

  update() {
    const text = this.#restoration.at(this.#index);
    for (const [at, choice] of this.#choices.entries()) {
      this.#buttons[at].ariaPressed = String(choice.text === text);
    }
    if (this.field.value === text) return;
    this.field.value = text;
    // What is typed next replaces a choice.
    if (document.activeElement === this.field) this.field.select();
  }
}

/** With a symbol for each character that cannot be seen. @param {string} text */
const visible = (text) => text.replaceAll("\u00A0", "␣").replaceAll("\0", "␀");

/** @param {Choice} choice */
function caption({ confidence, keepsMark }) {
  if (confidence === undefined) return keepsMark ? "keep" : "";
  // It has three decimals, and is rounded down so that only certainty is 100%.
  const percent = Math.floor(Math.round(confidence * 1000) / 10);
  return percent === 0 ? "<1%" : `${percent}%`;
}
