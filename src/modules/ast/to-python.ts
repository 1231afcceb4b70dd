// Our tree as instances of the `ast` classes.

import { setOwnAttribute } from "../../core/instance-attributes.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import type { ConstantValue, Location, Node } from "../../syntax/ast.ts";
import { type FieldSchema, schemaOf } from "../../syntax/ast-schema.ts";
import { fieldValue } from "../../syntax/walk.ts";
import { valueOfConstant } from "../../types/code/constants.ts";
import { astClass, LOCATION_ATTRIBUTES, PyAstNode } from "./classes.ts";

/** The one instance of each operator and context. */
const singletons = new Map<string, PyAstNode>();

export function objectFromTree(node: Node): PyAstNode {
  poll();
  const { fields, located } = schemaOf(node.kind);
  const object = instantiate(astClass(node.kind), PyAstNode);
  enterRecursion(" during ast construction");
  try {
    for (const field of fields) {
      const value = fieldValue(node, field);
      const converted = field.list
        ? new PyList((value as unknown[]).map((item) => convert(item, field)))
        : convert(value, field);
      setOwnAttribute(object, field.name, converted);
    }
  } finally {
    leaveRecursion();
  }
  if (located)
    for (const name of LOCATION_ATTRIBUTES) setOwnAttribute(object, name, (node as Location)[name]);
  return object;
}

function convert(value: unknown, field: FieldSchema): Value {
  if (value === undefined) return None;
  if (field.holdsNodes) return objectFromTree(value as Node);
  switch (field.type) {
    case "identifier":
    case "string":
      return str(value as string);
    case "int":
      return value as number;
    case "constant":
      return valueOfConstant(value as ConstantValue);
    default:
      return singleton(value as string);
  }
}

function singleton(name: string): PyAstNode {
  let instance = singletons.get(name);
  if (!instance) {
    instance = instantiate(astClass(name), PyAstNode);
    singletons.set(name, instance);
  }
  return instance;
}
