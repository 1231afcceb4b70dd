// `%autoview`: adds views to the output of every cell.

import { defineMagic, splitWords, usageError } from "../magics/registry.ts";
import { write } from "../python.ts";
import { display } from "../rich-output.ts";
import type { CellObserver } from "../shell.ts";
import { snippet, type ViewDefinition, viewOfObjects, viewOfSource, views } from "./registry.ts";
import { PyView } from "./view-type.ts";

let chosen: ViewDefinition[] = [];

/** A cell that only calls magics has no code of the user's to show. */
const MAGIC_OR_BLANK = /^\s*(?:get_ipython\(\)\.|$)/;

const observer: CellObserver = {
  beforeRun(python) {
    if (python.split("\n").every((line) => MAGIC_OR_BLANK.test(line))) return;
    for (const view of chosen) if (view.ofSource) display(viewOfSource(view, snippet(view, python)));
  },

  afterResult(value) {
    if (value instanceof PyView) return;
    for (const view of chosen) if (!view.ofSource) display(viewOfObjects(view, [value]));
  },
};

function automaticView(name: string): ViewDefinition {
  const suitable = [...views.values()].filter((view) => view.followsCells);
  const view = suitable.find((each) => each.name === name);
  if (view) return view;
  throw usageError(
    `%autoview does not take \`${name}\`. Choose from ${suitable.map((each) => each.name).join(", ")}; or off.`,
  );
}

defineMagic("autoview", {
  doc: "%autoview VIEW ...\n%autoview off\n\nShow views of every later cell's source, or of every result. Alone, it says which are on.",
  line(line, shell) {
    const names = splitWords(line.replaceAll(",", " "));
    if (names.length === 0) write(`autoview: ${chosen.map(({ name }) => name).join(" ") || "off"}\n`);
    else chosen = line.trim() === "off" ? [] : names.map(automaticView);
    if (chosen.length > 0) shell.observers.add(observer);
    else shell.observers.delete(observer);
  },
});
