// SyntaxWarnings for expressions that are legal but can only be a slip, such as `x is 1` or `(1, 2)(3, 4)`.

import type { Expr, NodeOf } from "../../syntax/ast.ts";
import type { Unit } from "./unit.ts";

const DISPLAY_TYPES: Partial<Record<Expr["kind"], string>> = {
  Tuple: "tuple",
  List: "list",
  ListComp: "list",
  Dict: "dict",
  DictComp: "dict",
  Set: "set",
  SetComp: "set",
  GeneratorExp: "generator",
  Lambda: "function",
  JoinedStr: "str",
  FormattedValue: "str",
};

const SEQUENCE_TYPES = ["str", "bytes", "tuple", "list"];
const SINGLETON_TYPES = ["NoneType", "bool", "ellipsis"];
const HINT = "perhaps you missed a comma?";

/** The name of the expression's type, if its form alone tells. */
function evidentType(node: Expr): string | undefined {
  if (node.kind !== "Constant") return DISPLAY_TYPES[node.kind];
  return node.value.type === "none" ? "NoneType" : node.value.type;
}

function literalWithoutIdentity(node: Expr): string | undefined {
  const type = node.kind === "Constant" ? evidentType(node) : undefined;
  return type && !SINGLETON_TYPES.includes(type) ? type : undefined;
}

export function checkComparison(u: Unit, node: NodeOf<"Compare">): void {
  for (let i = 0; i < node.ops.length; i++) {
    const op = node.ops[i];
    if (op !== "Is" && op !== "IsNot") continue;
    const type =
      literalWithoutIdentity(i === 0 ? node.left : node.comparators[i - 1]) ??
      literalWithoutIdentity(node.comparators[i]);
    if (!type) continue;
    const [written, meant] = op === "Is" ? ["is", "=="] : ["is not", "!="];
    u.warn(node, `"${written}" with '${type}' literal. Did you mean "${meant}"?`);
    return;
  }
}

export function checkCallee(u: Unit, callee: Expr): void {
  const type = evidentType(callee);
  if (type && type !== "function") u.warn(callee, `'${type}' object is not callable; ${HINT}`);
}

export function checkSubscript(u: Unit, { value, slice }: NodeOf<"Subscript">): void {
  const type = evidentType(value);
  if (!type || type === "dict") return;
  const indexType = evidentType(slice);
  if (!SEQUENCE_TYPES.includes(type)) {
    u.warn(value, `'${type}' object is not subscriptable; ${HINT}`);
  } else if (indexType && indexType !== "int" && indexType !== "bool") {
    u.warn(value, `${type} indices must be integers or slices, not ${indexType}; ${HINT}`);
  }
}

export function checkAssertion(u: Unit, node: NodeOf<"Assert">): void {
  const { test } = node;
  const items =
    test.kind === "Tuple"
      ? test.elts
      : test.kind === "Constant" && test.value.type === "tuple"
        ? test.value.items
        : [];
  if (items.length > 0) u.warn(node, "assertion is always true, perhaps remove parentheses?");
}
