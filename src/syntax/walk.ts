// Generic access to any node's fields and children, driven by the schema.

import type { Location, Node } from "./ast.ts";
import { type FieldSchema, schemaOf } from "./ast-schema.ts";

export const START_OF_SOURCE: Location = { lineno: 1, col_offset: 0, end_lineno: 1, end_col_offset: 0 };

export function fieldValue(node: Node, field: FieldSchema): unknown {
  return (node as unknown as Record<string, unknown>)[field.key];
}

/** Visits the nodes directly below `node`, in field order. */
export function forEachChild(node: Node, visit: (child: Node) => void): void {
  for (const field of schemaOf(node.kind).fields) {
    if (!field.holdsNodes) continue;
    const value = fieldValue(node, field) as Node | undefined | (Node | undefined)[];
    if (Array.isArray(value)) {
      for (const child of value) if (child) visit(child);
    } else if (value) {
      visit(value);
    }
  }
}
