// The frame type (Objects/frameobject.c).

import { RESUMABLE_FLAGS } from "../core/code.ts";
import { attributeError, runtimeError, typeError, valueError } from "../core/errors.ts";
import { callerOf, FINISHED, frameType, type PyFrame } from "../core/frame.ts";
import { hexId } from "../core/identity.ts";
import type { Value } from "../core/object.ts";
import { None, unlessNone } from "../core/singletons.ts";
import { str } from "../core/str.ts";
import { thread } from "../core/thread.ts";
import { reprText } from "../protocols/text.ts";
import { defineType } from "../types/define/type.ts";
import { frameLocals } from "./frame-locals.ts";
import { _PyGen_Finalize } from "./generators/generator.ts";
import { generatorOver } from "./generators/layout.ts";
import { exposed, tracingOf } from "./tracing.ts";

function frame_repr(self: PyFrame): Value {
  const { filename, name } = self.routine.code;
  return str(`<frame at ${hexId(self)}, file ${reprText(str(filename))}, line ${self.line}, code ${name}>`);
}

defineType(frameType, (t) => {
  t.slots({ tp_repr: frame_repr });
  t.method("__sizeof__()", "The size in memory, in bytes.", (self) => 48 + 8 * self.routine.code.frameSize);
  t.getset("f_back", (self) => callerOf(self) ?? None);
  t.getset("f_code", (self) => self.routine.code);
  t.getset("f_globals", (self) => self.routine.globals);
  t.getset("f_builtins", (self) => self.routine.builtins);
  t.getset("f_lasti", (self) => self.lasti);

  t.getset("f_locals", (self) => {
    if (thread.observer !== undefined) exposed.add(self);
    return frameLocals(self);
  });

  t.getset(
    "f_lineno",
    (self) => (self.line < 0 ? None : self.line),
    (_, line) => {
      if (line === undefined) throw attributeError("cannot delete attribute");
      throw valueError("jumping to another line is not supported in Pyglass");
    },
  );

  t.getset(
    "f_trace",
    (self) => self.tracing?.callback ?? None,
    (self, callback) => {
      tracingOf(self).callback = unlessNone(callback);
    },
  );

  for (const events of ["lines", "opcodes"] as const) {
    t.member(
      `f_trace_${events}`,
      (self) => tracingOf(self)[events],
      (self, value) => {
        if (typeof value !== "boolean") throw typeError("attribute value type must be bool");
        tracingOf(self)[events] = value;
      },
    );
  }

  t.method("clear()", "Drop the frame's variables, closing it first if it is suspended.", (self) => {
    if (self.isRunning) throw runtimeError("cannot clear an executing frame");
    if (self.routine.code.flags & RESUMABLE_FLAGS && self.pc !== FINISHED)
      _PyGen_Finalize(generatorOver(self));
    self.pc = FINISHED;
    self.slots = [];
    if (self.tracing !== undefined) self.tracing.callback = undefined;
  });
});
