// What `list[T]` and `int | T` share: showing their arguments, and finding and replacing the type
// variables among them (Objects/genericaliasobject.c).

import { typeError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { Ellipsis, None } from "../../core/singletons.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { call1, call2 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { getItem } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";

export function asArguments(key: Value): Value[] {
  return key instanceof PyTuple ? key.items : [key];
}

/** A class by its dotted name, and anything else by its repr. */
export function showArgument(argument: Value): string {
  if (argument === Ellipsis) return "...";
  const isAlias =
    tryGetAttr(argument, "__origin__") !== undefined && tryGetAttr(argument, "__args__") !== undefined;
  const qualname = isAlias ? undefined : tryGetAttr(argument, "__qualname__");
  const module = qualname === undefined ? None : (tryGetAttr(argument, "__module__") ?? None);
  if (qualname === undefined || module === None) return reprText(argument);
  return module === "builtins" ? strText(qualname) : `${strText(module)}.${strText(qualname)}`;
}

function innerParameters(argument: Value): Value[] {
  const parameters = tryGetAttr(argument, "__parameters__");
  return parameters instanceof PyTuple ? parameters.items : [];
}

/** `_Py_make_parameters`. */
export function parametersIn(args: Value[]): PyTuple {
  const found = args.flatMap((argument) => {
    if (argument instanceof PyType) return [];
    return tryGetAttr(argument, "__typing_subst__") === undefined ? innerParameters(argument) : [argument];
  });
  return tuple([...new Set(found)]);
}

/** `*tuple[int, str]` stands for its arguments, unless it has any length. */
function unpacked(argument: Value): Value[] {
  const inner =
    argument instanceof PyType ? undefined : tryGetAttr(argument, "__typing_unpacked_tuple_args__");
  return inner instanceof PyTuple && inner.items.at(-1) !== Ellipsis ? inner.items : [argument];
}

/** `_Py_subs_parameters`: the arguments of `alias[key]`. */
export function substitute(alias: Value, args: Value[], { items: parameters }: PyTuple, key: Value): Value[] {
  if (parameters.length === 0) throw typeError(`${reprText(alias)} is not a generic class`);
  let given = asArguments(key).flatMap(unpacked);
  for (const parameter of parameters) {
    const prepare = tryGetAttr(parameter, "__typing_prepare_subst__") ?? None;
    if (prepare !== None) given = asArguments(call2(prepare, alias, tuple(given)));
  }
  if (given.length !== parameters.length) {
    const amount = given.length > parameters.length ? "many" : "few";
    throw typeError(
      `Too ${amount} arguments for ${reprText(alias)}; actual ${given.length}, expected ${parameters.length}`,
    );
  }
  const replace = (parameter: Value): Value[] => {
    const value = given[parameters.indexOf(parameter)] ?? parameter;
    // Only a TypeVarTuple is iterable.
    return typeOf(parameter).tp_iter !== undefined && value instanceof PyTuple ? value.items : [value];
  };
  return args.flatMap((argument) => {
    if (argument instanceof PyType) return [argument];
    const isSpread = isTrue(tryGetAttr(argument, "__typing_is_unpacked_typevartuple__") ?? false);
    const subst = tryGetAttr(argument, "__typing_subst__");
    const inner = subst === undefined ? innerParameters(argument) : [];
    const result =
      subst !== undefined
        ? call1(subst, given[parameters.indexOf(argument)])
        : inner.length > 0
          ? getItem(argument, tuple(inner.flatMap(replace)))
          : argument;
    return isSpread ? asArguments(result) : [result];
  });
}
