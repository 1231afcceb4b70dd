// The class statement (`builtin___build_class__` in Python/bltinmodule.c).

import { PyDict } from "../../core/dict.ts";
import { runtimeError, typeError } from "../../core/errors.ts";
import { PyCell, PyFunction } from "../../core/function.ts";
import type { Value } from "../../core/object.ts";
import { isStr } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { PyType, typeType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { call1, callWithDict } from "../../protocols/call.ts";
import { isMapping, setItem } from "../../protocols/sequence.ts";
import { reprText } from "../../protocols/text.ts";
import { calculateMetaclass } from "../../types/type/create.ts";
import { evalCode } from "../../vm/eval.ts";

export function builtin___build_class__(args: Value[], kwargs: PyDict | undefined): Value {
  const [body, name] = args;
  if (args.length < 2) throw typeError("__build_class__: not enough arguments");
  if (!(body instanceof PyFunction)) throw typeError("__build_class__: func must be a function");
  if (!isStr(name)) throw typeError("__build_class__: name is not a string");
  const written = tuple(args.slice(2));
  const bases = update_bases(written);
  const asked = kwargs?.delete("metaclass") ?? (bases.items.length > 0 ? typeOf(bases.items[0]) : typeType);
  const metaclass = asked instanceof PyType ? calculateMetaclass(asked, bases.items) : asked;

  const prepare = tryGetAttr(metaclass, "__prepare__");
  const namespace = prepare === undefined ? new PyDict() : callWithDict(prepare, [name, bases], kwargs);
  if (!isMapping(namespace)) {
    const owner = metaclass instanceof PyType ? metaclass.name : "<metaclass>";
    throw typeError(`${owner}.__prepare__() must return a mapping, not ${typeName(namespace)}`);
  }
  const cell = evalCode(body.code, body.routine.globals, namespace, body.closure);
  if (bases !== written) setItem(namespace, "__orig_bases__", written);
  const cls = callWithDict(metaclass, [name, bases, namespace], kwargs);
  if (cls instanceof PyType && cell instanceof PyCell && cell.value !== cls) {
    const defining = `defining ${reprText(name)} as ${reprText(cls)}`;
    if (cell.value !== undefined) throw typeError(`__class__ set to ${reprText(cell.value)} ${defining}`);
    throw runtimeError(`__class__ not set ${defining}. Was __classcell__ propagated to type.__new__?`);
  }
  return cls;
}

/** PEP 560: a base that is no class may name the classes to stand in its place. */
function update_bases(written: PyTuple): PyTuple {
  let isChanged = false;
  const bases = written.items.flatMap((base) => {
    const method = base instanceof PyType ? undefined : tryGetAttr(base, "__mro_entries__");
    if (method === undefined) return [base];
    const entries = call1(method, written);
    if (!(entries instanceof PyTuple)) throw typeError("__mro_entries__ must return a tuple");
    isChanged = true;
    return entries.items;
  });
  return isChanged ? tuple(bases) : written;
}
