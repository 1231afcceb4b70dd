// The Python classes of the AST, made from the schema on first use (Python/Python-ast.c).

import { dictFrom } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { dictOf } from "../../core/instance-attributes.ts";
import { instantiate } from "../../core/instantiate.ts";
import { type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { emptyTuple, tuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag, typeType } from "../../core/type.ts";
import { attributeName, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { plural } from "../../protocols/bind.ts";
import { call, positionalCount } from "../../protocols/call.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { ENUM_CATEGORIES, NODE_CATEGORIES, type NodeSchema, schemaOf } from "../../syntax/ast-schema.ts";
import { defineType } from "../../types/define/type.ts";

export class PyAstNode extends PyObject {}

export const astType = staticType("ast.AST", PyAstNode, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 24,
  hasDict: true,
});

export const LOCATION_ATTRIBUTES = ["lineno", "col_offset", "end_lineno", "end_col_offset"] as const;

export function isAstNode(value: Value): value is PyAstNode {
  return value instanceof PyAstNode;
}

/** Patterns and type parameters came after end positions did, so theirs are not optional. */
export function requiresEnd(category: string): boolean {
  return category === "pattern" || category === "type_param";
}

defineType(astType, (t) => {
  t.slots({ tp_new: (type) => instantiate(type, PyAstNode), tp_init: ast_type_init });
  t.instanceDict();
  for (const name of ["_fields", "__match_args__", "_attributes"]) t.attribute(name, emptyTuple);
  t.method("__reduce__()", "How to pickle or copy the node.", (self) =>
    tuple([self.type, emptyTuple, dictOf(self)]),
  );
});

function ast_type_init(self: PyAstNode, args: Value[], keywords: Keywords): void {
  const fields = itemsOf(tryGetAttr(self.type, "_fields") ?? emptyTuple);
  const positional = positionalCount(args, keywords);
  if (positional > fields.length) {
    throw typeError(
      `${self.type.qualname} constructor takes at most ${plural(fields.length, "positional argument")}`,
    );
  }
  for (let i = 0; i < positional; i++) setAttr(self, attributeName(fields[i]), args[i]);
  keywords?.forEach((name, i) => {
    const index = fields.indexOf(name);
    if (index >= 0 && index < positional)
      throw typeError(`${self.type.name} got multiple values for argument '${name}'`);
    setAttr(self, name, args[positional + i]);
  });
}

let classes: Map<string, PyType> | undefined;

/** Every category and node class by name. */
export function astClasses(): ReadonlyMap<string, PyType> {
  if (classes) return classes;
  const made = new Map<string, PyType>();
  const add = (name: string, base: PyType, doc: string, fields: string[], extras: [string, Value][]) => {
    const names = tuple(fields);
    const namespace = dictFrom([
      ["_fields", names],
      ["__match_args__", names],
      ["__module__", "ast"],
      ["__doc__", doc],
      ...extras,
    ]);
    const type = call(typeType, [name, tuple([base]), namespace]) as PyType;
    made.set(name, type);
    return type;
  };
  for (const [category, kinds] of Object.entries(NODE_CATEGORIES)) {
    const schemas = Object.keys(kinds).map(schemaOf);
    const isRecord = schemas[0].kind === category;
    const location = locationEntries(schemas[0]);
    const base = isRecord
      ? astType
      : add(category, astType, alternatives(category, schemas.map(signatureOf)), [], location);
    for (const schema of schemas) {
      const absent = schema.fields.filter((field) => field.optional && !field.list);
      const defaults = absent.map(({ name }): [string, Value] => [name, None]);
      const names = schema.fields.map(({ name }) => name);
      add(schema.kind, base, signatureOf(schema), names, isRecord ? [...location, ...defaults] : defaults);
    }
  }
  for (const [category, names] of Object.entries(ENUM_CATEGORIES)) {
    const base = add(
      category,
      astType,
      `${category} = ${names.join(" | ")}`,
      [],
      [["_attributes", emptyTuple]],
    );
    for (const name of names) add(name, base, name, [], []);
  }
  classes = made;
  return made;
}

export function astClass(name: string): PyType {
  return astClasses().get(name) as PyType;
}

function locationEntries({ located, category }: NodeSchema): [string, Value][] {
  const attributes: [string, Value] = ["_attributes", tuple(located ? [...LOCATION_ATTRIBUTES] : [])];
  return located && !requiresEnd(category)
    ? [attributes, ["end_lineno", None], ["end_col_offset", None]]
    : [attributes];
}

/** The node as ASDL spells it, which is its docstring. */
function signatureOf({ kind, fields }: NodeSchema): string {
  const spelled = fields.map(
    ({ type, list, optional, name }) => `${type}${list ? "*" : optional ? "?" : ""} ${name}`,
  );
  return fields.length === 0 ? kind : `${kind}(${spelled.join(", ")})`;
}

function alternatives(category: string, signatures: string[]): string {
  return `${category} = ${signatures.join(`\n${" ".repeat(category.length)} | `)}`;
}
