// Makes code objects from parts that a program supplied, checking that they fit together.

import { LocalKind } from "../../compiler/code-unit.ts";
import { frameSlots } from "../../compiler/flowgraph/frame.ts";
import { type CodeFields, PyCode } from "../../core/code.ts";
import { systemError, typeError, valueError } from "../../core/errors.ts";
import { isStr, textValue } from "../../core/str.ts";
import type { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";

/** `_PyCode_Validate`. As in CPython, the instructions themselves are trusted. */
export function checkedCode(fields: CodeFields): PyCode {
  const code = new PyCode(fields);
  const kinds = code.localspluskinds;
  if (
    code.argcount < code.posonlyargcount ||
    (code.posonlyargcount | code.kwonlyargcount | code.stacksize | code.flags) < 0 ||
    code.localsplusnames.length !== kinds.length
  ) {
    throw systemError("bad argument to internal function");
  }
  if (code.code.length % 2 !== 0) throw valueError("code: co_code is malformed");
  let locals = 0;
  for (let slot = 0; slot < kinds.length; slot++) if (kinds[slot] & LocalKind.LOCAL) locals++;
  if (locals < code.parameterCount) throw valueError("code: co_varnames is too small");
  return code;
}

export function namesIn(names: PyTuple): string[] {
  return names.items.map((name) => {
    if (!isStr(name)) throw typeError(`name tuples must contain only strings, not '${typeName(name)}'`);
    return textValue(name);
  });
}

/** `replace` has no check of its own, and so fails as CPython's code constructor does inside. */
export function replacedNames(names: PyTuple): string[] {
  if (!names.items.every(isStr)) throw systemError("non-string found in code slot");
  return namesIn(names);
}

/** The frame's slots for Python's three lists of variables. `hidden` are the locals of inlined comprehensions. */
export function slotsFor(
  varnames: readonly string[],
  cellvars: readonly string[],
  freevars: readonly string[],
  hidden: readonly string[] = [],
): Pick<CodeFields, "localsplusnames" | "localspluskinds"> {
  const { names, kinds } = frameSlots({ varnames, cellvars, freevars, hiddenLocals: new Set(hidden) });
  return { localsplusnames: names, localspluskinds: kinds };
}
