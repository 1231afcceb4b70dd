// An expression as source text, which is what `from __future__ import annotations` stores
// (CPython's Python/ast_unparse.c).

import type {
  Arg,
  Arguments,
  CompareOperator,
  Comprehension,
  ConstantValue,
  Expr,
  NodeOf,
  Operator,
} from "../syntax/ast.ts";
import { strConstant } from "./constants.ts";

/** How tightly an expression binds. It is bracketed where something tighter is needed. */
enum Level {
  Tuple,
  Test,
  Or,
  And,
  Not,
  Compare,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Term,
  Factor,
  Power,
  Await,
  Atom,
}

const BINARY: Record<Operator, readonly [string, Level]> = {
  Add: ["+", Level.Sum],
  Sub: ["-", Level.Sum],
  Mult: ["*", Level.Term],
  MatMult: ["@", Level.Term],
  Div: ["/", Level.Term],
  Mod: ["%", Level.Term],
  FloorDiv: ["//", Level.Term],
  LShift: ["<<", Level.Shift],
  RShift: [">>", Level.Shift],
  BitOr: ["|", Level.BitOr],
  BitXor: ["^", Level.BitXor],
  BitAnd: ["&", Level.BitAnd],
  Pow: ["**", Level.Power],
};

const UNARY = { Invert: "~", Not: "not ", UAdd: "+", USub: "-" } as const;

const COMPARISONS: Record<CompareOperator, string> = {
  Eq: "==",
  NotEq: "!=",
  Lt: "<",
  LtE: "<=",
  Gt: ">",
  GtE: ">=",
  Is: "is",
  IsNot: "is not",
  In: "in",
  NotIn: "not in",
};

function levelOf(node: Expr): Level {
  switch (node.kind) {
    case "BoolOp":
      return node.op === "And" ? Level.And : Level.Or;
    case "BinOp":
      return BINARY[node.op][1];
    case "UnaryOp":
      return node.op === "Not" ? Level.Not : Level.Factor;
    case "Lambda":
    case "IfExp":
      return Level.Test;
    case "Compare":
      return Level.Compare;
    case "Await":
      return Level.Await;
    case "NamedExpr":
      return Level.Tuple;
    case "Tuple":
      return node.elts.length > 0 ? Level.Tuple : Level.Atom;
    default:
      return Level.Atom;
  }
}

function tupleItems(items: readonly string[]): string {
  return items.length === 1 ? `${items[0]},` : items.join(", ");
}

class Unparser {
  constructor(private readonly repr: (value: ConstantValue) => string) {}

  text(node: Expr, needed = Level.Test): string {
    const text = this.bare(node);
    return levelOf(node) < needed ? `(${text})` : text;
  }

  private all(nodes: readonly Expr[], needed = Level.Test): string[] {
    return nodes.map((node) => this.text(node, needed));
  }

  private bare(node: Expr): string {
    const level = levelOf(node);
    switch (node.kind) {
      case "Name":
        return node.id;
      case "Constant":
        return (node.prefix ?? "") + this.constant(node.value);
      case "BoolOp":
        return this.all(node.values, level + 1).join(` ${node.op.toLowerCase()} `);
      case "BinOp": {
        const rightToLeft = node.op === "Pow" ? 1 : 0;
        const left = this.text(node.left, level + rightToLeft);
        return `${left} ${BINARY[node.op][0]} ${this.text(node.right, level + 1 - rightToLeft)}`;
      }
      case "UnaryOp":
        return UNARY[node.op] + this.text(node.operand, level);
      case "Compare": {
        const rest = node.ops.map(
          (op, i) => ` ${COMPARISONS[op]} ${this.text(node.comparators[i], level + 1)}`,
        );
        return this.text(node.left, level + 1) + rest.join("");
      }
      case "Lambda": {
        const space = node.args.posonlyargs.length + node.args.args.length > 0 ? " " : "";
        return `lambda${space}${this.parameters(node.args)}: ${this.text(node.body)}`;
      }
      case "IfExp":
        return `${this.text(node.body, Level.Or)} if ${this.text(node.test, Level.Or)} else ${this.text(node.orelse)}`;
      case "NamedExpr":
        return `${this.text(node.target, Level.Atom)} := ${this.text(node.value, Level.Atom)}`;
      case "Await":
        return `await ${this.text(node.value, Level.Atom)}`;
      case "Yield":
        return node.value ? `(yield ${this.text(node.value)})` : "(yield)";
      case "YieldFrom":
        return `(yield from ${this.text(node.value)})`;
      case "Tuple":
        return node.elts.length > 0 ? tupleItems(this.all(node.elts)) : "()";
      case "List":
        return `[${this.all(node.elts).join(", ")}]`;
      case "Set":
        return `{${this.all(node.elts).join(", ")}}`;
      case "Dict": {
        const items = node.keys.map((key, i) =>
          key
            ? `${this.text(key)}: ${this.text(node.values[i])}`
            : `**${this.text(node.values[i], Level.BitOr)}`,
        );
        return `{${items.join(", ")}}`;
      }
      case "GeneratorExp":
        return `(${this.text(node.elt)}${this.clauses(node.generators)})`;
      case "ListComp":
        return `[${this.text(node.elt)}${this.clauses(node.generators)}]`;
      case "SetComp":
        return `{${this.text(node.elt)}${this.clauses(node.generators)}}`;
      case "DictComp":
        return `{${this.text(node.key)}: ${this.text(node.value)}${this.clauses(node.generators)}}`;
      case "Call":
        return this.text(node.func, Level.Atom) + this.callArguments(node);
      case "Attribute": {
        const isInteger = node.value.kind === "Constant" && node.value.value.type === "int";
        return `${this.text(node.value, Level.Atom)}${isInteger ? " ." : "."}${node.attr}`;
      }
      case "Subscript":
        return `${this.text(node.value, Level.Atom)}[${this.text(node.slice, Level.Tuple)}]`;
      case "Slice": {
        const bounds = node.step ? [node.lower, node.upper, node.step] : [node.lower, node.upper];
        return bounds.map((bound) => (bound ? this.text(bound) : "")).join(":");
      }
      case "Starred":
        return `*${this.text(node.value, Level.BitOr)}`;
      case "JoinedStr":
        return `f${this.repr(strConstant(this.formatted(node)))}`;
      case "FormattedValue":
        return this.formatted(node);
    }
  }

  private constant(value: ConstantValue): string {
    if (value.type === "ellipsis") return "...";
    if (value.type === "tuple") return `(${tupleItems(value.items.map((item) => this.constant(item)))})`;
    const text = this.repr(value);
    // Infinity has no literal, but one that overflows reads back as it.
    return value.type === "float" || value.type === "complex" ? text.replaceAll("inf", "1e309") : text;
  }

  private callArguments({ args, keywords }: NodeOf<"Call">): string {
    if (args.length === 1 && keywords.length === 0 && args[0].kind === "GeneratorExp")
      return this.text(args[0]);
    const named = keywords.map(({ arg, value }) => (arg === undefined ? "**" : `${arg}=`) + this.text(value));
    return `(${this.all(args).concat(named).join(", ")})`;
  }

  private clauses(generators: readonly Comprehension[]): string {
    const clause = ({ is_async, target, iter, ifs }: Comprehension) =>
      `${is_async ? " async" : ""} for ${this.text(target, Level.Tuple)} in ${this.all([iter, ...ifs], Level.Or).join(" if ")}`;
    return generators.map(clause).join("");
  }

  private parameters(args: Arguments): string {
    const show = (arg: Arg, initial: Expr | undefined) =>
      initial ? `${arg.arg}=${this.text(initial)}` : arg.arg;
    const positional = args.posonlyargs.concat(args.args);
    const required = positional.length - args.defaults.length;
    const parts = positional.map((arg, i) => show(arg, args.defaults[i - required]));
    if (args.posonlyargs.length > 0) parts.splice(args.posonlyargs.length, 0, "/");
    if (args.vararg || args.kwonlyargs.length > 0) parts.push(`*${args.vararg?.arg ?? ""}`);
    for (const [i, arg] of args.kwonlyargs.entries()) parts.push(show(arg, args.kw_defaults[i]));
    if (args.kwarg) parts.push(`**${args.kwarg.arg}`);
    return parts.join(", ");
  }

  /** A part of an f-string, as it stands between the quotes. */
  private formatted(node: Expr): string {
    if (node.kind === "JoinedStr") return node.values.map((part) => this.formatted(part)).join("");
    if (node.kind === "Constant" && node.value.type === "str")
      return node.value.value.replace(/[{}]/g, "$&$&");
    if (node.kind !== "FormattedValue") return this.text(node);
    const value = this.text(node.value, Level.Or);
    const conversion = node.conversion > 0 ? `!${String.fromCharCode(node.conversion)}` : "";
    const spec = node.format_spec ? `:${this.formatted(node.format_spec)}` : "";
    return `{${value.startsWith("{") ? " " : ""}${value}${conversion}${spec}}`;
  }
}

export function unparse(node: Expr, repr: (value: ConstantValue) => string): string {
  return new Unparser(repr).text(node);
}
