// The `match` statement's tests. Each that extracts values gives a tuple of them, or None.

import { PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { plural } from "../../protocols/bind.ts";
import { isInstance } from "../../protocols/instance-check.ts";
import { reprText } from "../../protocols/text.ts";

export function matchesSequence(subject: Value): boolean {
  return typeOf(subject).hasFlag(TypeFlag.SEQUENCE);
}

export function matchesMapping(subject: Value): boolean {
  return typeOf(subject).hasFlag(TypeFlag.MAPPING);
}

/** Uses `get`, so that a defaultdict gains no keys. */
export function matchKeys(subject: Value, keys: PyTuple): Value {
  const missing = new PyObject();
  const seen = new PyDict();
  const values: Value[] = [];
  for (const key of keys.items) {
    if (seen.has(key)) throw valueError(`mapping pattern checks duplicate key (${reprText(key)})`);
    seen.insert(key, None);
    const value = isExact(subject, PyDict)
      ? (subject.get(key) ?? missing)
      : callMethod(subject, "get", [key, missing]);
    if (value === missing) return None;
    values.push(value);
  }
  return tuple(values);
}

export function matchClass(subject: Value, cls: Value, positional: number, keywords: PyTuple): Value {
  if (!(cls instanceof PyType)) throw typeError("called match pattern must be a class");
  if (!isInstance(subject, cls)) return None;
  const declared = positional === 0 ? tuple([]) : tryGetAttr(cls, "__match_args__");
  if (declared !== undefined && !isExact(declared, PyTuple)) {
    throw typeError(`${cls.name}.__match_args__ must be a tuple (got ${typeName(declared)})`);
  }
  const matchesSelf = declared === undefined && cls.mro.some((base) => base.hasFlag(TypeFlag.MATCH_SELF));
  const names = declared?.items ?? [];
  const allowed = matchesSelf ? 1 : names.length;
  if (positional > allowed) {
    throw typeError(
      `${cls.name}() accepts ${plural(allowed, "positional sub-pattern")} (${positional} given)`,
    );
  }
  const values: Value[] = matchesSelf ? [subject] : [];
  const seen: string[] = [];
  const named = matchesSelf ? 0 : positional;
  for (let i = 0; i < named + keywords.items.length; i++) {
    const name = i < named ? names[i] : keywords.items[i - named];
    if (!isExactStr(name)) throw typeError(`__match_args__ elements must be strings (got ${typeName(name)})`);
    const text = textValue(name);
    if (seen.includes(text))
      throw typeError(`${cls.name}() got multiple sub-patterns for attribute ${reprText(name)}`);
    seen.push(text);
    const value = tryGetAttr(subject, text);
    if (value === undefined) return None;
    values.push(value);
  }
  return tuple(values);
}
