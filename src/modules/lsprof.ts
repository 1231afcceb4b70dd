// `_lsprof`, the profiler behind `cProfile` (Modules/_lsprof.c). Profiled code runs in the interpreter.

import { PyBuiltin } from "../core/descriptors.ts";
import { PyFloat } from "../core/float.ts";
import type { PyFrame } from "../core/frame.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyList } from "../core/list.ts";
import { PyModule } from "../core/module.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None, unlessNone } from "../core/singletons.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";
import { call0 } from "../protocols/call.ts";
import { toDouble } from "../protocols/convert.ts";
import { strText } from "../protocols/text.ts";
import { defineModule } from "../types/define/module.ts";
import { nativeFunction } from "../types/define/native.ts";
import { defineType } from "../types/define/type.ts";
import { structSequence } from "../types/struct-sequence.ts";
import { setProfileFunction } from "../vm/tracing.ts";
import { monotonic } from "./os/waiting.ts";

const FIELDS = ["code", "callcount", "reccallcount", "totaltime", "inlinetime"];
const entryResult = structSequence("_lsprof.profiler_entry", "The time spent in one function.", [
  ...FIELDS,
  "calls",
]);
const subentryResult = structSequence(
  "_lsprof.profiler_subentry",
  "The time spent in one function, called from another.",
  FIELDS,
);

class Tally {
  calls = 0;
  recursiveCalls = 0;
  totalTime = 0;
  ownTime = 0;
  running = 0;
  /** By code object, or by the description of a builtin. */
  readonly callees = new Map<Value, Tally>();

  callee(code: Value): Tally {
    const tally = this.callees.get(code) ?? new Tally();
    this.callees.set(code, tally);
    return tally;
  }

  fields(code: Value): Value[] {
    return [code, this.calls, this.recursiveCalls, new PyFloat(this.totalTime), new PyFloat(this.ownTime)];
  }
}

function describeBuiltin(builtin: Value): string {
  if (!(builtin instanceof PyBuiltin)) return strText(builtin);
  const { self, native, module } = builtin;
  if (self === undefined || self instanceof PyModule)
    return `<built-in method ${module === undefined ? "" : `${strText(module)}.`}${native.name}>`;
  return strText(typeOf(self).lookup(native.name) ?? `<built-in method ${native.name}>`);
}

class PyProfiler extends PyObject {
  /** Its callees are all the functions seen. */
  root = new Tally();
  /** For each running call: its function's tally, then that of its caller's calls to it. */
  readonly stack: { tallies: Tally[]; start: number; inCallees: number }[] = [];
  timer: Value | undefined = undefined;
  unit = 0;
  countsSubcalls = true;
  countsBuiltins = true;

  private now(): number {
    return this.timer === undefined ? monotonic() : toDouble(call0(this.timer)) * (this.unit || 1);
  }

  onEvent(frame: Value, event: string, argument: Value): void {
    if (event.startsWith("c_") && !this.countsBuiltins) return;
    if (event === "call") this.enter((frame as PyFrame).routine.code);
    else if (event === "c_call") this.enter(describeBuiltin(argument));
    else this.leave();
  }

  private enter(code: Value): void {
    const caller = this.countsSubcalls ? this.stack.at(-1)?.tallies[0] : undefined;
    const tallies =
      caller === undefined ? [this.root.callee(code)] : [this.root.callee(code), caller.callee(code)];
    for (const tally of tallies) tally.running++;
    this.stack.push({ tallies, start: this.now(), inCallees: 0 });
  }

  leave(): void {
    const ended = this.stack.pop();
    if (ended === undefined) return;
    const time = this.now() - ended.start;
    const caller = this.stack.at(-1);
    if (caller !== undefined) caller.inCallees += time;
    for (const tally of ended.tallies) {
      tally.calls++;
      tally.ownTime += time - ended.inCallees;
      if (--tally.running > 0) tally.recursiveCalls++;
      else tally.totalTime += time;
    }
  }
}

const profilerType = staticType("_lsprof.Profiler", PyProfiler, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 72,
});

defineType(profilerType, (t) => {
  t.doc("Counts and times calls.");
  t.slots({ tp_new: (type) => instantiate(type, PyProfiler) });
  t.onInit(
    "Profiler(timer=None, timeunit: double = 0.0, subcalls: bool = True, builtins: bool = True)",
    (self, timer, unit, countsSubcalls, countsBuiltins) => {
      Object.assign(self, { timer: unlessNone(timer), unit, countsSubcalls, countsBuiltins });
    },
  );
  t.method(
    "enable(subcalls: bool = ?, builtins: bool = ?)",
    "Start profiling.",
    (self, subcalls, builtins) => {
      self.countsSubcalls = subcalls ?? self.countsSubcalls;
      self.countsBuiltins = builtins ?? self.countsBuiltins;
      setProfileFunction(
        nativeFunction("profile(frame, event: str, arg, /)", "Note an event.", (frame, event, argument) =>
          self.onEvent(frame, event, argument),
        ),
      );
    },
  );
  t.method("disable()", "Stop profiling.", (self) => {
    setProfileFunction(undefined);
    while (self.stack.length > 0) self.leave();
  });
  t.method("clear()", "Forget what has been counted.", (self) => {
    self.root = new Tally();
    self.stack.length = 0;
  });
  t.method("getstats()", "An entry for each function that was called.", ({ root }) => {
    const ended = (tally: Tally) => [...tally.callees].filter(([, { calls }]) => calls > 0);
    const subentries = (tally: Tally) =>
      new PyList(ended(tally).map(([code, callee]) => subentryResult.make(callee.fields(code))));
    return new PyList(
      ended(root).map(([code, tally]) =>
        entryResult.make([...tally.fields(code), tally.callees.size > 0 ? subentries(tally) : None]),
      ),
    );
  });
});

defineModule("_lsprof", "The profiler behind cProfile.", (m) =>
  m.types(profilerType, entryResult.type, subentryResult.type),
);
