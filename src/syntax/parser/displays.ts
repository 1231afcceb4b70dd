// What brackets enclose: groups, tuples, lists, sets, dicts and comprehensions.

import type { Comprehension, Expr } from "../ast.ts";
import { bitwiseOr, disjunction, expression, starNamedExpression, yieldExpression } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { starTargets } from "./targets.ts";

export function parenthesized(parser: Parser): Expr | undefined {
  const start = parser.position++;
  if (parser.accept(")")) return parser.locate(start, { kind: "Tuple", elts: [], ctx: "Load" });
  const yielded = yieldExpression(parser);
  const first = yielded ?? starNamedExpression(parser);
  if (first && first.kind !== "Starred" && parser.accept(")")) return first;
  if (first && !yielded) {
    if (parser.at(",")) {
      const elts = remainingItems(parser, first);
      if (parser.accept(")")) return parser.locate(start, { kind: "Tuple", elts, ctx: "Load" });
    } else {
      const generators = clausesAfter(parser, first);
      if (generators && parser.accept(")"))
        return parser.locate(start, { kind: "GeneratorExp", elt: first, generators });
    }
  }
  parser.check("group", start);
  return parser.check("comprehension", start);
}

export function bracketed(parser: Parser): Expr | undefined {
  const start = parser.position++;
  const first = starNamedExpression(parser);
  const generators = first && clausesAfter(parser, first);
  const elts = first && !generators ? remainingItems(parser, first) : [];
  if (!parser.accept("]")) return parser.check("comprehension", start);
  if (first && generators) return parser.locate(start, { kind: "ListComp", elt: first, generators });
  return parser.locate(start, { kind: "List", elts, ctx: "Load" });
}

export function braced(parser: Parser): Expr | undefined {
  const start = parser.position++;
  const first = starNamedExpression(parser);
  if (first && !parser.at(":")) {
    const generators = clausesAfter(parser, first);
    const elts = generators ? [] : remainingItems(parser, first);
    if (parser.accept("}")) {
      if (generators) return parser.locate(start, { kind: "SetComp", elt: first, generators });
      return parser.locate(start, { kind: "Set", elts });
    }
  } else {
    // A key is a plain expression: `*a` and an unparenthesized `a := b` are none.
    const plain = first?.kind !== "Starred" && parser.tokens[start + 2]?.kind !== ":=";
    const dict = plain ? dictFrom(parser, start, first) : undefined;
    if (dict) return dict;
  }
  parser.check("dict", start);
  return parser.check("comprehension", start);
}

function dictFrom(parser: Parser, start: number, firstKey: Expr | undefined): Expr | undefined {
  const first = firstKey ? entryWithKey(parser, firstKey) : parser.at("**") ? dictEntry(parser) : undefined;
  if (firstKey && !first) return undefined;
  const generators = first?.key && comprehensionClauses(parser);
  const entries = first && !generators ? parser.moreItems([first], dictEntry) : [];
  if (entries.length > 0) parser.accept(",");
  if (!parser.accept("}")) return undefined;
  if (first?.key && generators) {
    return parser.locate(start, { kind: "DictComp", key: first.key, value: first.value, generators });
  }
  const keys = entries.map((entry) => entry.key);
  return parser.locate(start, { kind: "Dict", keys, values: entries.map((entry) => entry.value) });
}

interface DictEntry {
  /** Absent for `**value`. */
  readonly key: Expr | undefined;
  readonly value: Expr;
}

function dictEntry(parser: Parser): DictEntry | undefined {
  const start = parser.position;
  const value = parser.after("**", bitwiseOr);
  if (value) return { key: undefined, value };
  const key = expression(parser);
  if (key && !parser.at(":")) {
    const message = "':' expected after dictionary key";
    throw parser.errorAt("SyntaxError", message, key.lineno, key.end_col_offset, key.end_lineno, 0);
  }
  return (key && entryWithKey(parser, key)) ?? parser.backtrack(start);
}

function entryWithKey(parser: Parser, key: Expr): DictEntry | undefined {
  const colon = parser.next();
  const value = expression(parser);
  if (value) return { key, value };
  const found = parser.peek();
  if (parser.after("*", bitwiseOr))
    parser.failFrom("cannot use a starred expression in a dictionary value", found);
  if (found.kind === "}" || found.kind === ",")
    parser.fail("expression expected after dictionary key and ':'", colon);
  return undefined;
}

function remainingItems(parser: Parser, first: Expr): Expr[] {
  const items = parser.moreItems([first], starNamedExpression);
  parser.accept(",");
  return items;
}

function clausesAfter(parser: Parser, element: Expr): Comprehension[] | undefined {
  return element.kind === "Starred" ? undefined : comprehensionClauses(parser);
}

export function comprehensionClauses(parser: Parser): Comprehension[] | undefined {
  if (!parser.at("for") && !parser.at("async")) return undefined;
  const clauses = parser.repeat(comprehensionClause);
  return clauses.length > 0 ? clauses : undefined;
}

function comprehensionClause(parser: Parser): Comprehension | undefined {
  const start = parser.position;
  const is_async = parser.accept("async") ? 1 : 0;
  const target = parser.after("for", starTargets);
  if (!target || !parser.at("in")) return parser.check("forTarget", start);
  const iter = parser.after("in", disjunction);
  if (!iter) return parser.backtrack(start);
  const ifs = parser.repeat(condition);
  if (is_async) parser.requireVersion(6, "Async comprehensions are");
  return { kind: "comprehension", target, iter, ifs, is_async };
}

function condition(parser: Parser): Expr | undefined {
  return parser.after("if", disjunction);
}
