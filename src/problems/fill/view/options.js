// The options of a solve: the blank mark, and the engine.

import { button, html } from "../../dom.js";

/** @import {Drawing} from "../../view.js" */
/** @import {State, Workspace} from "../../workspace.js" */

export const STATEMENT_MARK = "#";

const COMMON_MARKS = [
  { mark: STATEMENT_MARK, label: "#", title: "Hidden letters" },
  { mark: "_", label: "_", title: "Hidden letters" },
  { mark: "?", label: "?", title: "Hidden letters, or characters that a wrong encoding lost" },
  { mark: "\uFFFD", label: "Lost characters", title: "What a wrong encoding turned into \uFFFD" },
  { mark: "\0", label: "NUL", title: "What a PDF lost, such as ligatures" },
];

/** @param {State} state */
export const markOf = ({ options }) => options.blank || STATEMENT_MARK;

/** @param {Workspace} workspace */
export function query({ state, problem }) {
  const { blank } = state.options;
  // A test's key takes only its capitals from a solve, which is not worth a slow or paid engine.
  const isForKey = state.input.recipe && !state.wantsSolver;
  const engine = isForKey ? "embedded" : state.options.engine;
  /** @type {Record<string, string>} */
  const fields = {};
  // The first engine is the default, which may fall back if it is not asked for by name.
  if (problem.engines.indexOf(engine) > 0) fields.engine = engine;
  if (blank) fields.blank = blank;
  return fields;
}

/** @type {(workspace: Workspace) => Drawing} */
export function drawOptions(workspace) {
  /** @param {Record<string, string>} change */
  const set = (change) => workspace.change({ options: { ...workspace.state.options, ...change } });
  const buttons = COMMON_MARKS.map(({ mark, label, title }) => {
    const choose = () => {
      if (mark !== markOf(workspace.state)) set({ blank: mark });
    };
    return button(label, choose, { value: mark, title });
  });
  const other = html("input", {
    id: "blank",
    autocomplete: "off",
    maxlength: 2,
    placeholder: "other",
  });
  other.oninput = () => set({ blank: other.value });

  const { engines } = workspace.problem;
  const engine = html(
    "select",
    { id: "engine" },
    ...engines.map((name) => html("option", {}, name)),
  );
  engine.onchange = () => set({ engine: engine.value });
  const engineLabel = html("label", {}, "Engine ", engine);
  engineLabel.hidden = engines.length < 2;

  function update() {
    const { state } = workspace;
    other.value = state.options.blank ?? "";
    engine.value = query(workspace).engine ?? engines[0];
    for (const common of buttons) {
      common.ariaPressed = String(common.value === markOf(state));
      // No key types a NUL, so it has a button, but only for a text that holds one.
      common.hidden = common.value === "\0" && !state.input.text.includes("\0");
    }
  }
  const label = html(
    "label",
    { for: "blank", title: "What stands for a missing character" },
    "Blank mark",
  );
  const marks = html(
    "span",
    { id: "marks", role: "group", "aria-label": "Blank mark" },
    ...buttons,
    other,
  );
  return { elements: [label, marks, engineLabel], update };
}
