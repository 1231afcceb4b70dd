// Magics that change how the session behaves from then on.

import { PyFloat } from "../../core/float.ts";
import { str } from "../../core/str.ts";
import { callMethod, setAttr } from "../../protocols/attribute.ts";
import { getIpython } from "../ipython/shell-object.ts";
import { textStyle } from "../pretty/printer.ts";
import { callIn, write } from "../python.ts";
import { TRACEBACK_MODES, tracebackStyle } from "../traceback.ts";
import { defineMagic, usageError } from "./registry.ts";

const onOrOff = (isOn: boolean) => (isOn ? "ON" : "OFF");

defineMagic("pprint", {
  doc: "%pprint\n\nTurn the pretty-printing of results off, or on again.",
  line() {
    textStyle.isPretty = !textStyle.isPretty;
    write(`Pretty printing has been turned ${onOrOff(textStyle.isPretty)}\n`);
  },
});

defineMagic("precision", {
  doc: "%precision [DIGITS | FORMAT]\n\nShow the floats in results with so many decimals, or a format such as %e.",
  line(line) {
    const format = /^\d+$/.test(line) ? `%.${line}f` : line || "%r";
    // A format that does not take one float raises here, and not in every later cell.
    callMethod(str(format), "__mod__", [new PyFloat(1)]);
    textStyle.floatFormat = format;
    return str(format);
  },
});

defineMagic("xmode", {
  doc: `%xmode [${TRACEBACK_MODES.join(" | ")}]

Choose how errors are shown. Plain and Context are CPython's traceback, Verbose adds the variables
of each function, and Minimal is the last line alone. With no word, take the next mode.`,
  line(line) {
    const next = TRACEBACK_MODES[(TRACEBACK_MODES.indexOf(tracebackStyle.mode) + 1) % TRACEBACK_MODES.length];
    const mode = line ? TRACEBACK_MODES.find((name) => name.toLowerCase() === line.toLowerCase()) : next;
    if (mode === undefined) throw usageError(`%xmode takes one of ${TRACEBACK_MODES.join(", ")}.`);
    tracebackStyle.mode = mode;
    write(`Exception reporting mode: ${mode}\n`);
  },
});

defineMagic("pdb", {
  doc: "%pdb [on | off]\n\nOpen pdb whenever a cell fails.",
  line(line, shell) {
    const wanted = { "": !shell.debugsErrors, on: true, 1: true, off: false, 0: false }[line.toLowerCase()];
    if (typeof wanted !== "boolean") throw usageError("%pdb takes on or off.");
    shell.debugsErrors = wanted;
    write(`Automatic pdb calling has been turned ${onOrOff(wanted)}\n`);
  },
});

/** Notebooks often set these, for parts of IPython that Pyglass does without. */
const WITHOUT_EFFECT = /^(InlineBackend|(IP)?Completer)\./;

defineMagic("config", {
  doc: "%config InteractiveShell.ast_node_interactivity = VALUE\n\nSet the one option that there is.",
  line(line, shell) {
    const [, option, value] = /^([\w.]+)\s*=(.+)$/s.exec(line) ?? [];
    if (option === undefined) throw usageError("%config takes Class.option = value.");
    if (/^(ZMQ)?InteractiveShell\.ast_node_interactivity$/.test(option))
      setAttr(getIpython(), "ast_node_interactivity", shell.evaluate(value));
    else if (WITHOUT_EFFECT.test(option)) write(`%config: ${option} has no effect in Pyglass.\n`, "stderr");
    else throw usageError(`%config: Pyglass has no option ${option}.`);
  },
});

for (const name of ["load_ext", "reload_ext"]) {
  defineMagic(name, {
    doc: `%${name} MODULE\n\nImport a module and call its load_ipython_extension(shell).`,
    line(line) {
      const module = line.replace(/\s*#.*/, "");
      // %autoreload is always there.
      if (module === "autoreload") return;
      if (name === "reload_ext")
        callIn("importlib", "reload", [callIn("importlib", "import_module", [str(module)])]);
      callIn(module, "load_ipython_extension", [getIpython()]);
    },
  });
}
