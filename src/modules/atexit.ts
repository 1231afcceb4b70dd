// `atexit` (Modules/atexitmodule.c).

import type { PyDict } from "../core/dict.ts";
import { asException, typeError } from "../core/errors.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { callWithDict, isCallable } from "../protocols/call.ts";
import { equals } from "../protocols/compare.ts";
import { defineModule } from "../types/define/module.ts";

const callbacks = new Set<{ func: Value; args: Value[]; kwargs: PyDict | undefined }>();

export function runExitCallbacks(): void {
  for (const callback of [...callbacks].reverse()) {
    try {
      if (callbacks.has(callback)) callWithDict(callback.func, callback.args, callback.kwargs);
    } catch (thrown) {
      hooks.unraisable(asException(thrown), callback.func, "in atexit callback");
    }
  }
  callbacks.clear();
}

defineModule("atexit", "Functions to call when Python exits.", (m) => {
  m.function(
    "register(func, /, *args, **kwargs)",
    "Call a function at exit, before those already registered.",
    (func, args, kwargs) => {
      if (!isCallable(func)) throw typeError("the first argument must be callable");
      callbacks.add({ func, args, kwargs });
      return func;
    },
  );
  m.function("unregister(func, /)", "Do not call this function at exit.", (func) => {
    for (const callback of [...callbacks]) if (equals(callback.func, func)) callbacks.delete(callback);
  });
  m.function("_run_exitfuncs()", "Call the registered functions now.", runExitCallbacks);
  m.function("_clear()", "Forget the registered functions.", () => callbacks.clear());
  m.function("_ncallbacks()", "How many functions are registered.", () => callbacks.size);
});
