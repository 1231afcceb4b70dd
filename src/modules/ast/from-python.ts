// Instances of the `ast` classes as our tree, with every field's type checked.

import { PyBytes } from "../../core/bytes.ts";
import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { intValue, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet } from "../../core/set.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { isExactStr, textValue } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { isInstance } from "../../protocols/instance-check.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { reprText } from "../../protocols/text.ts";
import type { ConstantValue, Location, Mod, Node } from "../../syntax/ast.ts";
import { ENUM_CATEGORIES, type FieldSchema, NODE_CATEGORIES, schemaOf } from "../../syntax/ast-schema.ts";
import type { ParseMode } from "../../syntax/parser/parser.ts";
import { validateTree } from "../../syntax/validate.ts";
import { constantOfValue } from "../../types/code/constants.ts";
import { astClass, requiresEnd } from "./classes.ts";

const ROOT_KINDS = { exec: "Module", eval: "Expression", single: "Interactive", func_type: "FunctionType" };

/** Throws a SourceError for a well-typed tree that no source could have made. */
export function treeFromObject(object: Value, mode: ParseMode): Mod {
  if (!isInstance(object, astClass(ROOT_KINDS[mode]))) {
    throw typeError(`expected ${ROOT_KINDS[mode]} node, got ${typeName(object)}`);
  }
  const tree = nodeFromObject(object, "mod") as Mod;
  validateTree(tree);
  return tree;
}

/** With `around`, a node that has no position takes that of the node around it. */
export function nodeFromObject(object: Value, category: string, around?: Location): Node {
  poll();
  const kinds = NODE_CATEGORIES[category as keyof typeof NODE_CATEGORIES];
  const kind = category in kinds ? category : kindOf(object, category, Object.keys(kinds));
  const { fields, located } = schemaOf(kind);
  const node: Record<string, unknown> = { kind };
  const inherits = around !== undefined && tryGetAttr(object, "lineno") === undefined;
  const location = located ? (inherits ? around : locationOf(object, category)) : undefined;
  const inner = around && (location ?? around);
  enterRecursion(` while traversing '${kind}' node`);
  try {
    for (const field of fields) node[field.key] = fieldFromObject(object, kind, field, inner);
  } finally {
    leaveRecursion();
  }
  const empty = fields.find((field) => !field.optional && node[field.key] === undefined);
  if (empty) throw valueError(`field '${empty.name}' is required for ${kind}`);
  return Object.assign(node, location) as unknown as Node;
}

function kindOf(object: Value, category: string, kinds: readonly string[]): string {
  const type = typeOf(object);
  if (astClass(type.name) === type && kinds.includes(type.name)) return type.name;
  const kind = kinds.find((name) => isInstance(object, astClass(name)));
  if (kind === undefined) throw typeError(`expected some sort of ${category}, but got ${reprText(object)}`);
  return kind;
}

function required(object: Value, owner: string, name: string): Value {
  const value = tryGetAttr(object, name);
  if (value === undefined) throw typeError(`required field "${name}" missing from ${owner}`);
  return value;
}

function locationOf(object: Value, category: string): Location {
  const start = (name: string) => integer(required(object, category, name));
  const end = (name: string, fallback: number) =>
    requiresEnd(category) ? start(name) : integer(unlessNone(tryGetAttr(object, name)) ?? fallback);
  const lineno = start("lineno");
  const col_offset = start("col_offset");
  return {
    lineno,
    col_offset,
    end_lineno: end("end_lineno", lineno),
    end_col_offset: end("end_col_offset", col_offset),
  };
}

function fieldFromObject(
  object: Value,
  kind: string,
  field: FieldSchema,
  around: Location | undefined,
): unknown {
  if (!field.list) {
    const value = field.optional
      ? unlessNone(tryGetAttr(object, field.name))
      : required(object, kind, field.name);
    return value === undefined ? undefined : convert(value, field, around);
  }
  const list = tryGetAttr(object, field.name) ?? new PyList([]);
  if (!(list instanceof PyList))
    throw typeError(`${kind} field "${field.name}" must be a list, not a ${typeName(list)}`);
  return list.items.slice().map((item) => convert(item, field, around));
}

function convert(value: Value, { type, holdsNodes }: FieldSchema, around: Location | undefined): unknown {
  if (type === "constant") return constant(value);
  if (type === "int") return integer(value);
  if (type in ENUM_CATEGORIES)
    return kindOf(value, type, ENUM_CATEGORIES[type as keyof typeof ENUM_CATEGORIES]);
  if (value === None && type !== "string") return undefined;
  if (holdsNodes) return nodeFromObject(value, type, around);
  if (isExactStr(value)) return textValue(value);
  if (type === "string" && isExact(value, PyBytes)) return Buffer.from(value.bytes).toString("latin1");
  throw typeError(`AST ${type} must be of type str`);
}

function integer(value: Value): number {
  if (!isInt(value)) throw valueError(`invalid integer value: ${reprText(value)}`);
  const number = Number(intValue(value));
  if ((number | 0) !== number) throw overflowError("Python int too large to convert to C int");
  return number;
}

function constant(value: Value): ConstantValue {
  const converted = constantOfValue(value);
  if (converted) return converted;
  if (isExact(value, PyTuple) || isExact(value, PyFrozenSet)) itemsOf(value).forEach(constant);
  throw typeError(`got an invalid type in Constant: ${typeOf(value).qualname}`);
}
