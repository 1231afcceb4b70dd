// `_ipython`: the native half of our `IPython` package, whose thin classes are written in Python.

import { str } from "../../core/str.ts";
import { defineModule } from "../../types/define/module.ts";
import { usageErrorType } from "../magics/registry.ts";
import { prettyText } from "../pretty/printer.ts";
import { clearOutput, displayFunction, displayHandleType } from "./display.ts";
import { getIpythonFunction, interactiveShellClass } from "./shell-object.ts";

defineModule("_ipython", "What the IPython package is built on.", (m) => {
  m.types(displayHandleType, usageErrorType, interactiveShellClass());
  m.attributes({ display: displayFunction, get_ipython: getIpythonFunction });
  m.function(
    "clear_output(wait: bool = False)",
    "Clear the cell's output, now or when more comes.",
    clearOutput,
  );
  m.function("pretty(obj, *, max_width: int = 79)", "The text of a cell's result.", (object, width) =>
    str(prettyText(object, width)),
  );
});
