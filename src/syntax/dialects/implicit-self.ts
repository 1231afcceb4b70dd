// Lets a method leave out `self`. The parameter is added to the tree, so every later stage sees plain Python.

import type { Expr, Node, NodeOf } from "../ast.ts";
import { schemaOf } from "../ast-schema.ts";
import { forEachChild } from "../walk.ts";
import type { Dialect } from "./dialect.ts";

const TAKE_THE_CLASS = ["__new__", "__init_subclass__", "__class_getitem__"];

export const IMPLICIT_SELF: Dialect = {
  name: "implicit_self",
  doc: "A method may leave out its `self` or `cls` parameter.",
  treeRewrites: [
    (tree) => {
      visit(tree, false);
      return tree;
    },
  ],
};

function visit(node: Node, inClass: boolean): void {
  if (schemaOf(node.kind).category === "expr") return;
  const isFunction = node.kind === "FunctionDef" || node.kind === "AsyncFunctionDef";
  if (isFunction && inClass) addReceiver(node);
  forEachChild(node, (child) => visit(child, node.kind === "ClassDef" || (inClass && !isFunction)));
}

function addReceiver(method: NodeOf<"FunctionDef" | "AsyncFunctionDef">): void {
  const parameters = method.args.posonlyargs.length > 0 ? method.args.posonlyargs : method.args.args;
  const decorators = method.decorator_list.map(lastName);
  const isMarked = (kind: string) => decorators.includes(kind) || decorators.includes(`abstract${kind}`);
  if (parameters[0]?.arg === "self" || parameters[0]?.arg === "cls" || isMarked("staticmethod")) return;
  const { lineno, col_offset } = method;
  parameters.unshift({
    kind: "arg",
    arg: isMarked("classmethod") || TAKE_THE_CLASS.includes(method.name) ? "cls" : "self",
    annotation: undefined,
    type_comment: undefined,
    lineno,
    col_offset,
    end_lineno: lineno,
    end_col_offset: col_offset,
  });
}

function lastName(node: Expr): string | undefined {
  if (node.kind === "Name") return node.id;
  return node.kind === "Attribute" ? node.attr : undefined;
}
