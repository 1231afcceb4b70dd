// `do:` BODY `while` TEST, in terms of Python's own loops:
//
//   while True:                  while True:
//       BODY                         for () in [()]:      # runs once and binds no name
//       if not TEST: break               BODY
//                                    else:                # reached by `continue`, but not by `break`
//                                        if TEST: continue
//                                    break
//
// The form on the right is for a body with a `continue`, which must go to the test.

import type { Expr, Location, Node, Stmt } from "../ast.ts";
import { forEachChild } from "../walk.ts";
import type { Dialect } from "./dialect.ts";

export const DO_WHILE: Dialect = {
  name: "do_while",
  doc: "A loop that tests last: `do:`, a block, then `while CONDITION`.",
  statements: [
    {
      grammar: "'do' ':' block 'while' named_expression NEWLINE",
      build: ([body, test], at) => [doWhile(body as Stmt[], test as Expr, at)],
    },
  ],
};

function doWhile(body: Stmt[], test: Expr, whole: Location): Stmt {
  const { lineno, col_offset, end_lineno, end_col_offset } = test;
  const atTest = { lineno, col_offset, end_lineno, end_col_offset };
  const atDo = { ...whole, end_lineno: whole.lineno, end_col_offset: whole.col_offset + "do".length };
  const always: Expr = { kind: "Constant", value: { type: "bool", value: true }, prefix: undefined, ...atDo };
  const loop = (statements: Stmt[]): Stmt => ({
    kind: "While",
    test: always,
    body: statements,
    orelse: [],
    ...whole,
  });
  const leave: Stmt = { kind: "Break", ...atTest };

  if (!body.some(continuesThisLoop)) {
    const failed: Expr = { kind: "UnaryOp", op: "Not", operand: test, ...atTest };
    return loop([...body, { kind: "If", test: failed, body: [leave], orelse: [], ...atTest }]);
  }
  const once: Stmt = {
    kind: "For",
    target: { kind: "Tuple", elts: [], ctx: "Store", ...atDo },
    iter: { kind: "List", elts: [{ kind: "Tuple", elts: [], ctx: "Load", ...atDo }], ctx: "Load", ...atDo },
    body,
    orelse: [{ kind: "If", test, body: [{ kind: "Continue", ...atTest }], orelse: [], ...atTest }],
    type_comment: undefined,
    ...whole,
  };
  return loop([once, leave]);
}

function continuesThisLoop(node: Node): boolean {
  if (node.kind === "While" || node.kind === "For" || node.kind === "AsyncFor")
    return node.orelse.some(continuesThisLoop);
  let found = node.kind === "Continue";
  forEachChild(node, (child) => {
    found ||= continuesThisLoop(child);
  });
  return found;
}
