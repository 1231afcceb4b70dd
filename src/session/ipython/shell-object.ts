// The object that `get_ipython()` returns. Rewritten cells call it, and so may users.

import { dictFrom, PyDict } from "../../core/dict.ts";
import { ignoring, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { currentGlobals } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, staticType, TypeFlag, typeType } from "../../core/type.ts";
import { callMethod, getAttr, setAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { strText } from "../../protocols/text.ts";
import { nativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";
import { transformCell } from "../cell/transform.ts";
import { commManager } from "../comms.ts";
import { formatterFor } from "../formatters.ts";
import { commandOutput, runCommand } from "../magics/commands.ts";
import { expandVariables, runCellMagic, runLineMagic } from "../magics/dispatch.ts";
import { defineMagic } from "../magics/registry.ts";
import { callIn } from "../python.ts";
import { REPR_METHODS } from "../rich-output.ts";
import { activeShell, type Shell } from "../shell.ts";

class ShellObject extends PyObject {
  constructor(readonly shell: Shell) {
    super();
  }
}

const shellType = staticType("pyglass.Shell", ShellObject, { flags: TypeFlag.BASETYPE });

let interactiveShell: PyType | undefined;
let shellObject: Value | undefined;

function subclass(name: string, module: string, base: PyType): PyType {
  const namespace = new PyDict();
  namespace.set("__module__", module);
  return call(typeType, [name, new PyTuple([base]), namespace]) as PyType;
}

/** A class that can be assigned to, because notebooks set `InteractiveShell.ast_node_interactivity`. */
export function interactiveShellClass(): PyType {
  if (interactiveShell === undefined) {
    interactiveShell = subclass("InteractiveShell", "IPython.core.interactiveshell", shellType);
    setAttr(interactiveShell, "ast_node_interactivity", "last_expr");
    if (activeShell)
      activeShell.interactivity = () => strText(getAttr(getIpython(), "ast_node_interactivity"));
  }
  return interactiveShell;
}

export function getIpython(): Value {
  if (activeShell === undefined) return None;
  // Libraries tell a notebook from a terminal by this class's name.
  shellObject ??= instantiate(
    subclass("ZMQInteractiveShell", "ipykernel.zmqshell", interactiveShellClass()),
    ShellObject,
    activeShell,
  );
  return shellObject;
}

export const getIpythonFunction = nativeFunction(
  "get_ipython()",
  "The session's shell, or None in a script.",
  () => {
    // A library that asks goes on to look for the package in `sys.modules`.
    if (activeShell && currentGlobals() !== activeShell.globals)
      ignoring(Exc.Exception, () => hooks.importModule("IPython"));
    return getIpython();
  },
);

function registerMagic(func: Value, kind: string, name = strText(getAttr(func, "__name__"))): void {
  if (!["line", "cell", "line_cell"].includes(kind))
    throw valueError("magic_kind must be 'line', 'cell' or 'line_cell'");
  const doc = getAttr(func, "__doc__");
  defineMagic(name, {
    doc: isStr(doc) ? textValue(doc) : "<no docstring>",
    expands: true,
    ...(kind === "cell" ? {} : { line: (line) => call(func, [str(line)]) }),
    ...(kind === "line" ? {} : { cell: (line, body) => call(func, [str(line), str(body)]) }),
  });
}

defineType(shellType, (t) => {
  t.doc("The session in which cells run.");
  t.getset("user_ns", ({ shell }) => shell.globals);
  t.getset("user_global_ns", ({ shell }) => shell.globals);
  t.getset("execution_count", ({ shell }) => shell.count);
  t.getset("colors", () => "neutral");
  t.getset("config", () => new PyDict());
  t.getset("kernel", () => callIn("types", "SimpleNamespace", [], { comm_manager: commManager }));
  t.getset("display_formatter", () => {
    const mimes = ["text/plain", ...Object.keys(REPR_METHODS)];
    const formatters = dictFrom(mimes.map((mime) => [mime, formatterFor(mime)]));
    return callIn("types", "SimpleNamespace", [], { formatters });
  });
  t.staticMethod("instance()", "The session's shell.", getIpython);
  t.method("run_line_magic(magic_name: str, line: str)", "Run %magic_name line.", ({ shell }, name, line) =>
    runLineMagic(shell, name, line),
  );
  t.method(
    "run_cell_magic(magic_name: str, line: str, cell: str)",
    "Run %%magic_name.",
    ({ shell }, ...parts) => runCellMagic(shell, ...parts),
  );
  t.method("system(cmd: str)", "Run !cmd.", ({ shell }, command) =>
    runCommand(shell, expandVariables(shell, command)),
  );
  t.method("getoutput(cmd: str)", "Run !cmd and return its lines.", ({ shell }, command) =>
    commandOutput(shell, expandVariables(shell, command)),
  );
  t.method("run_cell(raw_cell: str)", "Run text as a cell, and show its result.", ({ shell }, cell) =>
    shell.showResult(shell.execute(cell, "cell")),
  );
  t.method("ev(expr: str)", "Evaluate an expression.", ({ shell }, expression) => shell.evaluate(expression));
  t.method("transform_cell(raw_cell: str)", "The cell as plain Python.", (_self, cell) =>
    str(transformCell(cell)),
  );
  t.method(
    "set_next_input(text: str, replace: bool = False)",
    "Offer text as the next cell.",
    ({ shell }, text, replace) => {
      shell.payloads.push({ source: "set_next_input", text, replace });
    },
  );
  t.method(
    "register_magic_function(func, magic_kind: str = 'line', magic_name: str? = None)",
    "Make func(line), or func(line, cell), a magic.",
    (_self, func, kind, name) => registerMagic(func, kind, name),
  );
  t.method(
    "register_magics(*classes)",
    "Add the magics of subclasses of Magics, or of their instances.",
    (self, classes) => {
      for (const magics of classes) {
        const instance = magics instanceof PyType ? call(magics, [self]) : magics;
        callMethod(instance, "register_with", [self]);
      }
    },
  );
});
