// The generator and coroutine types (Objects/genobject.c).

import { asException, stopIteration, typeError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { hexId } from "../../core/identity.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { thread } from "../../core/thread.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { coroutineType, generatorType, PyCoroutine, type Resumable, takeReturned } from "./layout.ts";
import { close, resumeOrStop, throwArguments, throwInto } from "./throwing.ts";

export function qualnameOf(generator: Resumable): Str {
  return generator.qualname ?? str(generator.code.qualname);
}

function gen_repr(self: Resumable): Value {
  return str(`<${self.type.name} object ${textValue(qualnameOf(self))} at ${hexId(self)}>`);
}

/** Closes a generator that was dropped half-way, so that its `finally` blocks run. */
export function _PyGen_Finalize(self: Resumable): void {
  if (self.isFinished) return;
  try {
    if (self.isStarted || !(self instanceof PyCoroutine)) close(self);
    else callMethod(hooks.importModule("warnings"), "_warn_unawaited_coroutine", [self]);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), self);
  }
}
_PyGen_Finalize.isSpent = (self: Resumable) => self.isFinished;
_PyGen_Finalize.isIdle = (self: Resumable) => !self.isStarted && !(self instanceof PyCoroutine);

/** What the three kinds share. `prefix` is "gi", "cr" or "ag". */
export function defineIntrospection<Self extends Resumable>(t: TypeBuilder<Self>, prefix: string): void {
  t.slots({ tp_repr: gen_repr });
  for (const field of ["name", "qualname"] as const) {
    t.getset(
      `__${field}__`,
      (self) => self[field] ?? str(self.code[field]),
      (self, value) => {
        if (!isStr(value)) throw typeError(`__${field}__ must be set to a string object`);
        self[field] = value;
      },
    );
  }
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes, with its frame.",
    (self) => 72 + 8 * self.code.frameSize,
  );
  t.getset(`${prefix}_code`, (self) => self.code);
  t.getset(`${prefix}_frame`, (self) => (self.isFinished ? None : (self.frame as Value)));
  t.getset(`${prefix}_running`, (self) => self.isRunning);
  t.getset(`${prefix}_suspended`, (self) => self.isStarted && !self.isRunning && !self.isFinished);
  t.getset(prefix === "gi" ? "gi_yieldfrom" : `${prefix}_await`, (self) => self.delegate ?? None);
}

function defineControls<Self>(t: TypeBuilder<Self>, target: (self: Self) => Resumable): void {
  t.method("send(value, /)", "Resume with a value, and return what is yielded next.", (self, value) =>
    resumeOrStop(target(self), value),
  );
  t.method(
    "throw(type, value=?, traceback=?, /)",
    "Raise an exception where it stopped.",
    (self, type, value, traceback) =>
      throwInto(target(self), throwArguments("throw", type, value, traceback)),
  );
  t.method("close()", "Raise GeneratorExit where it stopped.", (self) => close(target(self)));
}

defineType(generatorType, (t) => {
  t.iterator();
  t.slots({ tp_finalize: _PyGen_Finalize });
  defineIntrospection(t, "gi");
  defineControls(t, (self) => self);
});

/** What `coroutine.__await__()` gives: the coroutine as an iterator. */
class CoroutineWrapper extends PyObject {
  constructor(readonly coroutine: PyCoroutine) {
    super();
  }

  override next(): Value | undefined {
    const item = this.coroutine.resume(None, undefined);
    if (item === undefined) thread.stop = stopIteration(takeReturned());
    return item;
  }
}

defineType(coroutineType, (t) => {
  t.slots({ am_await: (self) => new CoroutineWrapper(self), tp_finalize: _PyGen_Finalize });
  defineIntrospection(t, "cr");
  defineControls(t, (self) => self);
  t.member("cr_origin", (self) => self.origin);
});

defineType(
  staticType("coroutine_wrapper", CoroutineWrapper, { flags: TypeFlag.HAVE_GC, basicsize: 24 }),
  (t) => {
    t.iterator();
    defineControls(t, (self) => self.coroutine);
  },
);
