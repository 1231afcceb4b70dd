// Checks a tree that a program built, so that the compiler sees only shapes that it knows (Python/ast.c).

import type { Expr, ExprContext, Location, Node, NodeOf } from "./ast.ts";
import { type FieldSchema, schemaOf } from "./ast-schema.ts";
import { SourceError } from "./errors.ts";
import { fieldValue } from "./walk.ts";

const LIST_NAMES: Record<string, string | undefined> = { stmt: "statement", expr: "expression" };
const NEVER_EMPTY = ["body", "targets", "items", "cases", "names"];
const TARGET_FIELDS = ["target", "targets", "optional_vars"];

/** Throws a SourceError that stands for a ValueError or a TypeError. */
export function validateTree(node: Node, context: ExprContext = "Load"): void {
  const { fields, located, category } = schemaOf(node.kind);
  if (located) checkLocation(node as Location);
  if (category === "expr") checkContext(node as Expr, context);
  checkShape(node);
  for (const field of "generators" in node ? fields.toReversed() : fields) {
    const value = fieldValue(node, field);
    const items: unknown[] = Array.isArray(value) ? value : [value];
    if (category !== "mod" && NEVER_EMPTY.includes(field.name))
      refuseIf(items.length === 0, `empty ${field.name} on ${node.kind}`);
    for (const item of items) {
      if (item === undefined)
        refuseIf(!field.optional, `None disallowed in ${LIST_NAMES[field.type] ?? field.type} list`);
      else if (field.holdsNodes) validateChild(node, field, item as Node, context);
    }
  }
  if (node.kind === "arguments") checkDefaults(node);
  if (category === "pattern") checkPattern(node);
}

function validateChild(parent: Node, field: FieldSchema, child: Node, context: ExprContext): void {
  refuseIf(child.kind === "MatchStar" && parent.kind !== "MatchSequence", "can't use MatchStar here");
  validateTree(child, childContext(parent, field, context));
}

function childContext(parent: Node, field: FieldSchema, context: ExprContext): ExprContext {
  if (parent.kind === "Delete") return "Del";
  if (parent.kind === "Tuple" || parent.kind === "List" || parent.kind === "Starred") return context;
  if (parent.kind === "NamedExpr" && field.name === "target" && "ctx" in parent.target)
    return parent.target.ctx;
  return TARGET_FIELDS.includes(field.name) || (parent.kind === "TypeAlias" && field.name === "name")
    ? "Store"
    : "Load";
}

function refuse(message: string): never {
  throw new SourceError("ValueError", message);
}

function refuseIf(
  condition: boolean,
  message: string,
  type: "ValueError" | "TypeError" = "ValueError",
): void {
  if (condition) throw new SourceError(type, message);
}

function checkLocation({ lineno, col_offset, end_lineno, end_col_offset }: Location): void {
  if (lineno > end_lineno) refuse(`AST node line range (${lineno}, ${end_lineno}) is not valid`);
  if ((lineno < 0 && end_lineno !== lineno) || (col_offset < 0 && col_offset !== end_col_offset)) {
    const columns = `(${col_offset}, ${end_col_offset})`;
    refuse(`AST node column range ${columns} for line range (${lineno}, ${end_lineno}) is not valid`);
  }
  if (lineno === end_lineno && col_offset > end_col_offset) {
    refuse(`line ${lineno}, column ${col_offset}-${end_col_offset} is not a valid range`);
  }
}

function checkContext(node: Expr, context: ExprContext): void {
  if (!("ctx" in node))
    refuseIf(context !== "Load", `expression which can't be assigned to in ${context} context`);
  else if (node.ctx !== context)
    refuse(`expression must have ${context} context but has ${node.ctx} instead`);
}

function checkName(name: string | undefined): void {
  if (name === "None" || name === "True" || name === "False")
    refuse(`identifier field can't represent '${name}' constant`);
}

function checkShape(node: Node): void {
  switch (node.kind) {
    case "Name":
      checkName(node.id);
      break;
    case "TypeVar":
    case "ParamSpec":
    case "TypeVarTuple":
      checkName(node.name);
      break;
    case "BoolOp":
      refuseIf(node.values.length < 2, "BoolOp with less than 2 values");
      break;
    case "Dict":
      refuseIf(
        node.keys.length !== node.values.length,
        "Dict doesn't have the same number of keys as values",
      );
      break;
    case "ListComp":
    case "SetComp":
    case "DictComp":
    case "GeneratorExp":
      refuseIf(node.generators.length === 0, "comprehension with no generators");
      break;
    case "Compare":
      refuseIf(node.comparators.length === 0, "Compare with no comparators");
      refuseIf(
        node.comparators.length !== node.ops.length,
        "Compare has a different number of comparators and operands",
      );
      break;
    case "NamedExpr":
      refuseIf(node.target.kind !== "Name", "NamedExpr target isn't a Name", "TypeError");
      break;
    case "AnnAssign":
      refuseIf(
        node.simple !== 0 && node.target.kind !== "Name",
        "AnnAssign with simple non-Name target",
        "TypeError",
      );
      break;
    case "TypeAlias":
      refuseIf(node.name.kind !== "Name", "TypeAlias with non-Name name", "TypeError");
      break;
    case "Raise":
      refuseIf(!node.exc && node.cause !== undefined, "Raise with cause but no exception");
      break;
    case "Try":
    case "TryStar":
      if (node.body.length === 0 || node.handlers.length > 0) break;
      refuseIf(node.finalbody.length === 0, `${node.kind} has neither except handlers nor finalbody`);
      refuseIf(node.orelse.length > 0, `${node.kind} has orelse but no except handlers`);
      break;
    case "ImportFrom":
      refuseIf((node.level ?? 0) < 0, "Negative ImportFrom level");
      break;
  }
}

function checkDefaults({ posonlyargs, args, defaults, kwonlyargs, kw_defaults }: NodeOf<"arguments">): void {
  refuseIf(
    defaults.length > posonlyargs.length + args.length,
    "more positional defaults than args on arguments",
  );
  refuseIf(
    kw_defaults.length !== kwonlyargs.length,
    "length of kwonlyargs is not the same as kw_defaults on arguments",
  );
}

function checkPattern(node: Node): void {
  switch (node.kind) {
    case "MatchValue":
      checkPatternValue(node.value);
      break;
    case "MatchSingleton":
      refuseIf(!isSingleton(node.value), "MatchSingleton can only contain None, True and False");
      break;
    case "MatchMapping":
      refuseIf(
        node.keys.length !== node.patterns.length,
        "MatchMapping doesn't have the same number of keys as patterns",
      );
      checkCapture(node.rest);
      for (const key of node.keys)
        if (key.kind !== "Constant" || !isSingleton(key.value)) checkPatternValue(key);
      break;
    case "MatchClass":
      checkClassPattern(node);
      break;
    case "MatchStar":
      checkCapture(node.name);
      break;
    case "MatchAs":
      checkCapture(node.name);
      refuseIf(
        node.pattern !== undefined && node.name === undefined,
        "MatchAs must specify a target name if a pattern is given",
      );
      break;
    case "MatchOr":
      refuseIf(node.patterns.length < 2, "MatchOr requires at least 2 patterns");
      break;
  }
}

function isSingleton({ type }: { type: string }): boolean {
  return type === "none" || type === "bool";
}

function checkCapture(name: string | undefined): void {
  refuseIf(name === "_", "can't capture name '_' in patterns");
  checkName(name);
}

function checkClassPattern(node: NodeOf<"MatchClass">): void {
  refuseIf(
    node.kwd_attrs.length !== node.kwd_patterns.length,
    "MatchClass doesn't have the same number of keyword attributes as patterns",
  );
  let root = node.cls;
  while (root.kind === "Attribute") root = root.value;
  refuseIf(root.kind !== "Name", "MatchClass cls field can only contain Name or Attribute nodes.");
  node.kwd_attrs.forEach(checkName);
}

function checkPatternValue(value: Expr): void {
  if (value.kind === "Constant") {
    refuseIf(
      !isLiteral(value, "int", "float", "complex", "str", "bytes"),
      "unexpected constant inside of a literal pattern",
    );
    return;
  }
  const isComplex =
    value.kind === "BinOp" &&
    (value.op === "Add" || value.op === "Sub") &&
    (isLiteral(value.left, "int", "float") || isNegated(value.left, "int", "float")) &&
    isLiteral(value.right, "complex");
  const isAllowed =
    isComplex ||
    isNegated(value, "int", "float", "complex") ||
    value.kind === "Attribute" ||
    value.kind === "JoinedStr";
  refuseIf(!isAllowed, "patterns may only match literals and attribute lookups");
}

function isLiteral(node: Expr, ...types: string[]): boolean {
  return node.kind === "Constant" && types.includes(node.value.type);
}

function isNegated(node: Expr, ...types: string[]): boolean {
  return node.kind === "UnaryOp" && node.op === "USub" && isLiteral(node.operand, ...types);
}
