// The syntax tree in one uniform shape.

import type { ConstantValue, Node } from "../syntax/ast.ts";
import { type FieldSchema, schemaOf } from "../syntax/ast-schema.ts";
import { fieldValue } from "../syntax/walk.ts";
import { valueOfConstant } from "../types/code/constants.ts";
import { briefRepr, clip } from "./brief-repr.ts";

export interface NodeFacts {
  /** The name of the node's class in the `ast` module. */
  readonly type: string;
  readonly category: string;
  /** The field of the parent that holds it, such as `body[0]`. */
  readonly field: string;
  /** The fields that hold no nodes, as text. */
  readonly attributes: ReadonlyMap<string, string>;
  /** A node that has no position of its own takes its parent's line. */
  readonly line: number;
  readonly children: readonly NodeFacts[];
}

function attributeText(field: FieldSchema, value: unknown): string {
  if (field.type === "constant") return briefRepr(valueOfConstant(value as ConstantValue));
  return clip(Array.isArray(value) ? value.join(", ") : String(value));
}

export function nodeFacts(node: Node, field = "", outerLine = 1): NodeFacts {
  const { category, fields } = schemaOf(node.kind);
  const line = "col_offset" in node && node.lineno > 0 ? node.lineno : outerLine;
  const attributes = new Map<string, string>();
  const children: NodeFacts[] = [];
  for (const each of fields) {
    const value = fieldValue(node, each);
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    if (!each.holdsNodes) {
      attributes.set(each.name, attributeText(each, value));
    } else if (Array.isArray(value)) {
      value.forEach((child: Node | undefined, index) => {
        if (child) children.push(nodeFacts(child, `${each.name}[${index}]`, line));
      });
    } else {
      children.push(nodeFacts(value as Node, each.name, line));
    }
  }
  return { type: node.kind, category, field, attributes, line, children };
}

/** Every node with its depth, each before its children. */
export function flattenTree(root: NodeFacts): [node: NodeFacts, depth: number][] {
  const nodes: [NodeFacts, number][] = [];
  const visit = (node: NodeFacts, depth: number): void => {
    nodes.push([node, depth]);
    for (const child of node.children) visit(child, depth + 1);
  };
  visit(root, 0);
  return nodes;
}
