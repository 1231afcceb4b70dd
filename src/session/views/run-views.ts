// The views of the running VM. `step` and `calls` really run their source, in the caller's namespace.

import { dictFrom, type PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { currentGlobals } from "../../core/frame.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callsRenderer } from "../../display/calls.tsx";
import { stepsRenderer } from "../../display/steps.tsx";
import { tierRenderer } from "../../display/tier.tsx";
import { callFacts } from "../../inspect/calls.ts";
import { record } from "../../inspect/recording.ts";
import type { Source } from "../../inspect/source.ts";
import { type RunFacts, StepRecorder } from "../../inspect/steps.ts";
import { tierFacts } from "../../inspect/tier.ts";
import { callMethod, findAttribute, getAttr } from "../../protocols/attribute.ts";
import { defineType } from "../../types/define/type.ts";
import { moduleAttribute, setModuleAttribute } from "../python.ts";
import { defineView } from "./registry.ts";
import { sourceLinesOf } from "./source-views.ts";

export function callersNamespace(): PyDict {
  return currentGlobals() ?? dictFrom([["__name__", "__main__"]]);
}

/** Stands in for `sys.stdout`, and tells the recorder of what passes through. */
class OutputTap extends PyObject {
  constructor(
    readonly stream: Value,
    readonly recorder: StepRecorder,
  ) {
    super();
  }
}

defineType(staticType("pyglass.OutputTap", OutputTap), (t) => {
  t.slots({ tp_getattro: (self, name) => findAttribute(self, name) ?? getAttr(self.stream, name) });
  t.method("write(text, /)", "Note the text, and pass it on.", ({ stream, recorder }, text) => {
    if (isStr(text)) recorder.onOutput(textValue(text));
    return callMethod(stream, "write", [text]);
  });
});

function runFacts(source: Source, limit: number): RunFacts {
  const code = source.compile();
  const recorder = new StepRecorder(limit);
  const stream = moduleAttribute("sys", "stdout");
  const tap = stream === None ? None : new OutputTap(stream, recorder);
  setModuleAttribute("sys", "stdout", tap);
  try {
    const outcome = record(code, callersNamespace(), recorder);
    const codes = recorder.codes((each) =>
      each.filename === source.filename ? source.lines : sourceLinesOf(each),
    );
    return { steps: recorder.steps, codes, ...outcome };
  } finally {
    if (moduleAttribute("sys", "stdout") === tap) setModuleAttribute("sys", "stdout", stream);
  }
}

defineView({
  name: "step",
  doc: "%%step [--limit N]\n\nRun the source, and show the stack, variables, frames and output after each instruction.",
  renderer: stepsRenderer,
  limit: 300,
  ofSource: (source, { limit }) => runFacts(source, limit),
});

defineView({
  name: "calls",
  doc: "%%calls [--limit N]\n\nRun the source, and show the native functions that it passes through, under CPython's names.",
  renderer: callsRenderer,
  limit: 300,
  ofSource: (source, { limit }) => callFacts(source.compile(), source.lines, callersNamespace(), limit),
});

defineView({
  name: "jit",
  doc: "%jit FUNCTION [--limit N]\n\nShow a function's tier, its type profile, and the JavaScript that it became.",
  renderer: tierRenderer,
  limit: 200,
  ofObjects([subject]) {
    const func = subject instanceof PyMethod ? subject.func : subject;
    if (!(func instanceof PyFunction))
      throw typeError(`jit takes a Python function or method, not ${typeName(subject)}`);
    return tierFacts(func.routine);
  },
});
