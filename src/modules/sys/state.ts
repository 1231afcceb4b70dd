// The parts of `sys` that native code reads.

import { PyDict } from "../../core/dict.ts";
import { ignoring, runtimeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { tryFileAt } from "../os/descriptors.ts";

/** `sys.modules`, as it was before anything could replace it. */
export const modules = new PyDict();

export const runtime = {
  /** The namespace of `sys`. */
  sys: new PyDict(),
  isFinalizing: false,
};

/** Undefined if it is missing or None. */
export function sysAttribute(name: string): Value | undefined {
  return unlessNone(runtime.sys.get(name));
}

export function requiredSysAttribute(name: string): Value {
  const value = runtime.sys.get(name);
  if (value === undefined) throw runtimeError(`lost sys.${name}`);
  return value;
}

/** `PySys_WriteStderr`: to `sys.stderr` or, failing that, its descriptor. It never raises. */
export function writeError(text: string): void {
  const stream = sysAttribute("stderr");
  if (
    stream !== undefined &&
    ignoring(Exc.Exception, () => callMethod(stream, "write", [str(text)])) !== undefined
  )
    return;
  ignoring(Exc.OSError, () => tryFileAt(2)?.write(encodeUtf8(text, "backslashreplace")));
}
