// Magics that show a cell's text as markup, or catch a cell's output.

import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { setFrontend } from "../frontend.ts";
import { fromJson } from "../json.ts";
import { callIn, moduleAttribute, setModuleAttribute } from "../python.ts";
import { display } from "../rich-output.ts";
import { defineMagic, parseOptions } from "./registry.ts";

const MARKUP_ALIASES = { HTML: ["HTML"], Markdown: [], SVG: ["SVG"], Latex: [], Javascript: ["js"] };

for (const [language, aliases] of Object.entries(MARKUP_ALIASES)) {
  const name = language.toLowerCase();
  defineMagic(name, {
    doc: `%%${name}\n\nShow the rest of the cell as ${language}.`,
    aliases,
    cell: (_line, body) => display(callIn("IPython.display", language, [str(body)])),
  });
}

/** Sends a stream to a buffer. The function returned puts it back, and gives what was written. */
function divertStream(name: "stdout" | "stderr"): () => Value {
  const original = moduleAttribute("sys", name);
  const buffer = callIn("io", "StringIO");
  setModuleAttribute("sys", name, buffer);
  return () => {
    setModuleAttribute("sys", name, original);
    return callMethod(buffer, "getvalue");
  };
}

function divertDisplays(): () => Value {
  const outputs = new PyList([]);
  const original = setFrontend({
    publish(event) {
      if (event.type === "clear_output") callMethod(outputs, "clear");
      else if ("data" in event.content && !event.type.startsWith("comm_"))
        outputs.append(fromJson(event.content));
      else original.publish(event);
    },
  });
  return () => {
    setFrontend(original);
    return outputs;
  };
}

const SWITCH = { type: "boolean" } as const;

defineMagic("capture", {
  doc: `%%capture [--no-stdout] [--no-stderr] [--no-display] [NAME]

Run the cell and hide its output. NAME gets it, as .stdout, .stderr and .outputs, and can .show() it.`,
  cell(line, body, shell) {
    const { values, positionals } = parseOptions(line, {
      "no-stdout": SWITCH,
      "no-stderr": SWITCH,
      "no-display": SWITCH,
    });
    const endings = [
      values["no-stdout"] ? () => "" : divertStream("stdout"),
      values["no-stderr"] ? () => "" : divertStream("stderr"),
      values["no-display"] ? () => new PyList([]) : divertDisplays(),
    ];
    try {
      shell.showResult(shell.execute(body, "captured cell"));
    } finally {
      const captured = endings.map((end) => end());
      const [name] = positionals;
      if (name) shell.globals.set(str(name), callIn("IPython.utils.capture", "CapturedIO", captured));
    }
  },
});
