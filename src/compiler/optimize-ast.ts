// Folds constant expressions in the tree (CPython's Python/ast_opt.c).
// The input is never changed: a node is copied only when something below it folds.

import type {
  CompareOperator,
  ConstantValue,
  Expr,
  Location,
  Mod,
  Node,
  NodeOf,
  Stmt,
} from "../syntax/ast.ts";
import { schemaOf } from "../syntax/ast-schema.ts";
import { fieldValue } from "../syntax/walk.ts";
import { CodeFlag } from "./code-unit.ts";
import { constantValues, docstringOf, isTruthy, tupleConstant } from "./constants.ts";
import { formatAsParts } from "./fold-format.ts";
import { isSafeToFold } from "./fold-limits.ts";
import { type CompileOptions, MAX_TREE_DEPTH, treeTooDeep } from "./options.ts";

const NEGATED: Partial<Record<CompareOperator, CompareOperator>> = {
  Is: "IsNot",
  IsNot: "Is",
  In: "NotIn",
  NotIn: "In",
};

function locationOf({ lineno, col_offset, end_lineno, end_col_offset }: Location): Location {
  return { lineno, col_offset, end_lineno, end_col_offset };
}

/** A constant in the node's place, or the node itself if there is no value. */
function replaced(node: Expr, value: ConstantValue | undefined): Expr {
  if (!value) return node;
  const { lineno, col_offset, end_lineno, end_col_offset } = node;
  return { kind: "Constant", value, prefix: undefined, lineno, col_offset, end_lineno, end_col_offset };
}

function foldedTuple(node: NodeOf<"Tuple">): Expr {
  const items = constantValues(node.elts);
  return replaced(node, items && tupleConstant(items));
}

/** A string that only folding brought to the head of a body must not become its docstring. */
function withoutNewDocstring(before: readonly Stmt[], after: Stmt[]): Stmt[] {
  const text = docstringOf(after);
  if (!text || docstringOf(before)) return after;
  const at = locationOf(after[0]);
  return after.with(0, { kind: "Expr", value: { kind: "JoinedStr", values: [text], ...at }, ...at });
}

class Folder {
  private depth = 0;

  constructor(
    private readonly options: CompileOptions,
    private readonly foldsAnnotations: boolean,
  ) {}

  visit(node: Node): Node {
    if (node.kind === "Constant") return node;
    if (node.kind === "Name") {
      if (node.id !== "__debug__" || node.ctx !== "Load") return node;
      return replaced(node, { type: "bool", value: this.options.optimize === 0 });
    }
    if (++this.depth > MAX_TREE_DEPTH) throw treeTooDeep();
    const folded = this.fold(this.visitChildren(node), node);
    this.depth--;
    return folded;
  }

  private visitChildren(node: Node): Node {
    let result = node;
    for (const field of schemaOf(node.kind).fields) {
      if (!field.holdsNodes) continue;
      const before = fieldValue(node, field);
      if (before === undefined) continue;
      if (!this.foldsAnnotations && (field.key === "annotation" || field.key === "returns")) continue;
      const after = field.list ? this.visitList(before as (Node | undefined)[]) : this.visit(before as Node);
      if (after === before) continue;
      if (result === node) result = { ...node };
      Reflect.set(result, field.key, after);
    }
    return result;
  }

  private visitList(nodes: (Node | undefined)[]): (Node | undefined)[] {
    let result = nodes;
    for (let i = 0; i < nodes.length; i++) {
      const before = nodes[i];
      const after = before && this.visit(before);
      if (after === before) continue;
      if (result === nodes) result = nodes.slice();
      result[i] = after;
    }
    return result;
  }

  /** Folds a node whose children are folded already. */
  private fold(node: Node, original: Node): Node {
    switch (node.kind) {
      case "UnaryOp":
        return this.unary(node);
      case "BinOp":
        return this.binary(node);
      case "Tuple":
        return node.ctx === "Load" ? foldedTuple(node) : node;
      case "Subscript":
        if (node.ctx !== "Load" || node.value.kind !== "Constant" || node.slice.kind !== "Constant")
          return node;
        return replaced(node, this.options.operations.subscript(node.value.value, node.slice.value));
      case "For":
      case "comprehension": {
        const iter = this.iterable(node.iter);
        return iter === node.iter ? node : { ...node, iter };
      }
      case "Compare": {
        const last = node.ops.length - 1;
        if (node.ops[last] !== "In" && node.ops[last] !== "NotIn") return node;
        const container = this.iterable(node.comparators[last]);
        if (container === node.comparators[last]) return node;
        return { ...node, comparators: node.comparators.with(last, container) };
      }
      case "Module":
      case "FunctionDef":
      case "AsyncFunctionDef":
      case "ClassDef":
        if (node !== original) node.body = withoutNewDocstring((original as typeof node).body, node.body);
        return node;
      default:
        return node;
    }
  }

  private unary(node: NodeOf<"UnaryOp">): Expr {
    const { op, operand } = node;
    if (operand.kind === "Constant") {
      if (op === "Not") return replaced(node, { type: "bool", value: !isTruthy(operand.value) });
      return replaced(node, this.options.operations.unary(op, operand.value));
    }
    if (op !== "Not" || operand.kind !== "Compare" || operand.ops.length !== 1) return node;
    // `not a == b` stays: a class may define == and != independently.
    const negated = NEGATED[operand.ops[0]];
    return negated ? { ...operand, ops: [negated] } : node;
  }

  private binary(node: NodeOf<"BinOp">): Expr {
    const { left, op, right } = node;
    if (left.kind !== "Constant") return node;
    if (op === "Mod" && left.value.type === "str" && right.kind === "Tuple") {
      const values = formatAsParts(left.value.value, right);
      return values ? { kind: "JoinedStr", values, ...locationOf(node) } : node;
    }
    if (right.kind !== "Constant" || !isSafeToFold(op, left.value, right.value)) return node;
    return replaced(node, this.options.operations.binary(op, left.value, right.value));
  }

  /** A display that is only iterated or searched need not be mutable. */
  private iterable(node: Expr): Expr {
    if (node.kind === "List" && !node.elts.some((item) => item.kind === "Starred")) {
      return foldedTuple({ ...node, kind: "Tuple" });
    }
    const items = node.kind === "Set" ? constantValues(node.elts) : undefined;
    return replaced(node, items && { type: "frozenset", items: this.options.operations.distinct(items) });
  }
}

export function optimizeTree(tree: Mod, futureFlags: number, options: CompileOptions): Mod {
  return new Folder(options, (futureFlags & CodeFlag.FUTURE_ANNOTATIONS) === 0).visit(tree) as Mod;
}
