// `pyglass show VIEW FILE`, which runs as a Python program that calls `pyglass._show()`.

import type { PyBytes } from "../../core/bytes.ts";
import { isError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { str } from "../../core/str.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { strText } from "../../protocols/text.ts";
import { extendPyglassModule } from "../pyglass-module.ts";
import { callIn, moduleAttribute, textsOf, write } from "../python.ts";
import { splitOptions, unknownOption, viewOfSource, views } from "./registry.ts";
import { sourceOf } from "./source.ts";

function failure(message: string): PyException {
  return call1(Exc.SystemExit, str(message)) as PyException;
}

function readSource(path: string): Uint8Array {
  const file =
    path === "-"
      ? getAttr(moduleAttribute("sys", "stdin"), "buffer")
      : callIn("io", "open", [str(path), "rb"]);
  const { bytes } = callMethod(file, "read") as PyBytes;
  callMethod(file, "close");
  return bytes;
}

function show([name, path, ...words]: string[]): void {
  const view = views.get(name);
  if (!view?.ofSource) {
    const known = [...views.values()].filter((each) => each.ofSource).map((each) => each.name);
    throw failure(`pyglass: there is no view of source named "${name}". Choose from ${known.join(", ")}.`);
  }
  const [options, rest] = splitOptions(view, words.filter((word) => word !== "--html").join(" "));
  if (rest) throw failure(`pyglass: ${unknownOption(view, rest)}`);
  const shown = viewOfSource(view, sourceOf(readSource(path), path === "-" ? "<stdin>" : path), options);
  write(words.includes("--html") ? `<meta charset="utf-8">${shown.html}\n` : `${shown.text}\n`);
}

extendPyglassModule((m) => {
  m.function("_show()", "Print the view that the command line asks for.", () => {
    try {
      show(textsOf(moduleAttribute("sys", "argv")).slice(1));
    } catch (thrown) {
      if (isError(thrown, Exc.SyntaxError)) {
        throw failure(
          textsOf(callIn("traceback", "format_exception_only", [thrown]))
            .join("")
            .trimEnd(),
        );
      }
      if (isError(thrown, Exc.OSError) || isError(thrown, Exc.ValueError))
        throw failure(`pyglass: ${strText(thrown)}`);
      throw thrown;
    }
  });
});
