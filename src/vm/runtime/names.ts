// Names that live in mappings: globals, builtins, and the locals of a module or a class body.

import { LocalKind } from "../../compiler/code-unit.ts";
import { PyDict } from "../../core/dict.ts";
import { newError, systemError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import type { PyFrame } from "../../core/frame.ts";
import type { PyCell, Routine } from "../../core/function.ts";
import { isExact, type Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { setItem, tryGetItem } from "../../protocols/sequence.ts";

function undefinedName(name: string): PyException {
  return newError(Exc.NameError, `name '${name}' is not defined`, { name: str(name) });
}

export function unboundVariable({ code }: Routine, index: number): PyException {
  const name = code.localsplusnames[index];
  const problem = `variable '${name}' where it is not associated with a value`;
  return code.localspluskinds[index] & LocalKind.FREE
    ? newError(Exc.NameError, `cannot access free ${problem} in enclosing scope`, { name: str(name) })
    : newError(Exc.UnboundLocalError, `cannot access local ${problem}`);
}

/** A name's cell is found without hashing it, which counts in code that V8 has not optimised yet. */
function findName(namespace: Value, name: string): Value | undefined {
  return isExact(namespace, PyDict) ? namespace.cell(name).value : tryGetItem(namespace, str(name));
}

export function loadGlobal(routine: Routine, name: string): Value {
  const found = findName(routine.globals, name) ?? findName(routine.builtins, name);
  if (found === undefined) throw undefinedName(name);
  return found;
}

export function storeGlobal(routine: Routine, name: string, value: Value): void {
  routine.globals.set(str(name), value);
}

export function deleteGlobal(routine: Routine, name: string): void {
  if (routine.globals.delete(str(name)) === undefined) throw undefinedName(name);
}

export function namespaceOf(frame: PyFrame): Value {
  if (frame.locals === undefined) throw systemError("no locals found");
  return frame.locals;
}

export function loadName(routine: Routine, namespace: Value, name: string): Value {
  const { globals } = routine;
  const local = namespace === globals ? findName(globals, name) : tryGetItem(namespace, str(name));
  const found = local ?? globals.cell(name).value ?? findName(routine.builtins, name);
  if (found === undefined) throw undefinedName(name);
  return found;
}

export function loadFromDictOrCell(routine: Routine, namespace: Value, index: number, cell: PyCell): Value {
  const found = tryGetItem(namespace, str(routine.code.localsplusnames[index])) ?? cell.value;
  if (found === undefined) throw unboundVariable(routine, index);
  return found;
}

export function storeName(frame: PyFrame, name: string, value: Value): void {
  const namespace = namespaceOf(frame);
  if (isExact(namespace, PyDict)) namespace.set(str(name), value);
  else setItem(namespace, str(name), value);
}

export function deleteName(frame: PyFrame, name: string): void {
  try {
    setItem(namespaceOf(frame), str(name), undefined);
  } catch (thrown) {
    throw thrown instanceof PyException ? undefinedName(name) : thrown;
  }
}

export function setUpAnnotations(frame: PyFrame): void {
  if (tryGetItem(namespaceOf(frame), "__annotations__") === undefined)
    storeName(frame, "__annotations__", new PyDict());
}

export function loadBuildClass(routine: Routine): Value {
  const found = tryGetItem(routine.builtins, "__build_class__");
  if (found === undefined) throw newError(Exc.NameError, "__build_class__ not found");
  return found;
}
