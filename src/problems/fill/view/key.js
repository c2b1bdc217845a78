// Shows the true text of a judged test, with each of the output's mistakes marked.

import { bytesOf, exactText, linesOf } from "../../content.js";
import { button, counted, html, legend } from "../../dom.js";
import { paged } from "../../pager.js";
import { gapsIn, isCapital } from "./gaps.js";
import { markOf } from "./options.js";
import { Prose } from "./prose.js";

/** @import {Content} from "../../content.js" */
/** @import {Drawing, Page} from "../../view.js" */

/**
 * @typedef {object} Hidden A hidden letter.
 * @property {number} offset
 * @property {number} length of its mark
 * @property {string} letter
 * @property {?string} mistake what the output has for it, if that is wrong
 */

/** The most characters to show of a line, which should be one letter. */
const MAX_MISTAKE = 12;

/** @type {(page: Page) => Drawing} */
export function drawKey(page) {
  const { input, verdict } = page.workspace.state;
  const hidden = hiddenLetters(page);
  const mistakes = hidden.filter(({ mistake }) => mistake !== null);
  const prose = new Prose(exactText(input), hidden);
  const list = {
    count: prose.pageCount,
    perPage: 1,
    first: prose.pageAt(mistakes[0]?.offset ?? 0),
  };
  const pages = paged("Page", list, (number) =>
    html(
      "p",
      { class: "prose truth" },
      ...prose.draw(number, (index) => drawLetter(hidden[index])),
    ),
  );

  const summary = html(
    "span",
    { class: "summary" },
    `The true text: ${counted(hidden.length, "blank")}`,
  );
  if (verdict) summary.append(`, ${counted(mistakes.length, "mistake")}`);
  const tools = html("div", { class: "tools" }, summary);
  if (mistakes.length > 0 && prose.pageCount > 1) {
    const faultyPages = [...new Set(mistakes.map(({ offset }) => prose.pageAt(offset)))];
    let at = 0;
    const turn = () => {
      at = (at + 1) % faultyPages.length;
      pages.turnTo(faultyPages[at]);
    };
    tools.append(button("Next page with a mistake", turn));
  }
  return { elements: [tools, pages.element, legend("Solve shows the solver's own guess.")] };
}

/** @type {(page: Page) => Hidden[]} */
function hiddenLetters(page) {
  const { state } = page.workspace;
  const sent = exactText(state.input);
  const mark = markOf(state);
  const answer = page.answers()?.[0];
  // A key is in lower case, so the solver says where the capitals are.
  const gaps = answer ? gapsIn(sent, mark, answer) : [];
  const capitals = new Set(gaps.filter((gap) => isCapital(gap.guess)).map((gap) => gap.offset));
  const printed = judgedLines(state.attempt);

  const hidden = [];
  let offset = -1;
  for (const [index, line] of linesOf(state.expected.text.trimEnd()).entries()) {
    offset = sent.indexOf(mark, offset + 1);
    const letter = line.trim();
    const found = printed[index] ?? "";
    const isRight = found === letter.toLowerCase() || found === letter.toUpperCase();
    hidden.push({
      offset,
      length: mark.length,
      letter: capitals.has(offset) ? letter.toUpperCase() : letter,
      mistake: state.verdict && !isRight ? found : null,
    });
  }
  return hidden;
}

/** As the judge reads them: in UTF-8, with LF line ends, and without trailing blanks. @param {Content} output */
function judgedLines(output) {
  const lines = new TextDecoder().decode(bytesOf(output)).split("\n");
  return lines.map((line) => line.replace(/(?<![ \t-\r])[ \t-\r]+$/, ""));
}

/** @param {Hidden} hidden */
function drawLetter({ letter, mistake }) {
  if (mistake === null) return html("span", { class: "shade sure" }, letter);
  const found = [...mistake.slice(0, 2 * MAX_MISTAKE)].slice(0, MAX_MISTAKE).join("");
  const element = html("span", { class: "shade fault" }, html("ins", { title: "Right" }, letter));
  if (found) element.prepend(html("del", { title: "Yours" }, found));
  else element.title = "Your output has nothing for this blank";
  return element;
}
