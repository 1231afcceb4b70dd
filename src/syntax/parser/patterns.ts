// The patterns of a `match` statement.

import type { Expr, Pattern } from "../ast.ts";
import { variable } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { atom, attribute } from "./primary.ts";

/** What follows `case`: one pattern, or a sequence without brackets. */
export function patterns(parser: Parser): Pattern | undefined {
  const start = parser.position;
  const first = sequenceItem(parser);
  if (!first || !parser.at(",")) return first?.kind === "MatchStar" ? parser.backtrack(start) : first;
  return parser.locate(start, { kind: "MatchSequence", patterns: remainingItems(parser, first) });
}

function remainingItems(parser: Parser, first: Pattern): Pattern[] {
  const items = parser.moreItems([first], sequenceItem);
  parser.accept(",");
  return items;
}

function sequenceItem(parser: Parser): Pattern | undefined {
  const start = parser.position;
  if (!parser.accept("*")) return pattern(parser);
  const name = captureName(parser);
  if (name === undefined && !wildcard(parser)) return parser.backtrack(start);
  return parser.locate(start, { kind: "MatchStar", name });
}

export function pattern(parser: Parser): Pattern | undefined {
  const start = parser.position;
  const inner = alternatives(parser);
  if (!inner || !parser.at("as")) return inner;
  const name = parser.after("as", captureName);
  if (name !== undefined) return parser.locate(start, { kind: "MatchAs", pattern: inner, name });
  parser.check("asPattern", parser.position);
  return inner;
}

function alternatives(parser: Parser): Pattern | undefined {
  const start = parser.position;
  const options: Pattern[] = [];
  for (let option = closedPattern(parser); option; option = parser.after("|", closedPattern))
    options.push(option);
  return options.length > 1 ? parser.locate(start, { kind: "MatchOr", patterns: options }) : options[0];
}

function closedPattern(parser: Parser): Pattern | undefined {
  return parser.memoized(uncachedClosedPattern);
}

function uncachedClosedPattern(parser: Parser): Pattern | undefined {
  const start = parser.position;
  switch (parser.peek().kind) {
    case "NAME":
      return namedPattern(parser);
    case "(":
    case "[":
      return sequenceOrGroup(parser);
    case "{":
      return mappingPattern(parser);
  }
  const value = literal(parser);
  if (value?.kind === "Constant" && (value.value.type === "none" || value.value.type === "bool")) {
    return parser.locate(start, { kind: "MatchSingleton", value: value.value });
  }
  return value && parser.locate(start, { kind: "MatchValue", value });
}

function literal(parser: Parser): Expr | undefined {
  switch (parser.peek().kind) {
    case "-":
    case "NUMBER":
      return numericLiteral(parser);
    case "STRING":
    case "FSTRING_START":
    case "None":
    case "True":
    case "False":
      return atom(parser);
    default:
      return undefined;
  }
}

function numericLiteral(parser: Parser): Expr | undefined {
  const start = parser.position;
  const minus = parser.accept("-");
  const real = number(parser);
  if (!real) return parser.backtrack(start);
  const left: Expr = minus ? parser.locate(start, { kind: "UnaryOp", op: "USub", operand: real }) : real;
  const sign = parser.accept("+") ?? parser.accept("-");
  if (!sign) return left;
  if (isImaginary(real)) parser.fail("real number required in complex literal", real);
  const right = number(parser);
  if (!right) return parser.backtrack(start);
  if (!isImaginary(right)) parser.fail("imaginary number required in complex literal", right);
  return parser.locate(start, { kind: "BinOp", left, op: sign.kind === "+" ? "Add" : "Sub", right });
}

function number(parser: Parser): Expr | undefined {
  return parser.at("NUMBER") ? atom(parser) : undefined;
}

function isImaginary(node: Expr): boolean {
  return node.kind === "Constant" && node.value.type === "complex";
}

function wildcard(parser: Parser): boolean {
  return parser.atWord("_") && parser.accept("NAME") !== undefined;
}

function captureName(parser: Parser): string | undefined {
  if (!parser.at("NAME") || parser.atWord("_")) return undefined;
  const following = parser.peekSecond().kind;
  return following === "." || following === "(" || following === "=" ? undefined : parser.name();
}

function dottedName(parser: Parser): Expr | undefined {
  const start = parser.position;
  let value: Expr | undefined;
  for (let longer: Expr | undefined = variable(parser); longer; longer = attribute(parser, start, longer))
    value = longer;
  return value;
}

/** A capture, the wildcard, a dotted value or a class pattern. */
function namedPattern(parser: Parser): Pattern | undefined {
  const start = parser.position;
  const name = captureName(parser);
  if (name !== undefined || wildcard(parser))
    return parser.locate(start, { kind: "MatchAs", pattern: undefined, name });
  const value = dottedName(parser);
  if (value && parser.at("(")) return classPattern(parser, start, value) ?? parser.backtrack(start);
  if (value?.kind !== "Attribute" || parser.at(".") || parser.at("=")) return parser.backtrack(start);
  return parser.locate(start, { kind: "MatchValue", value });
}

function classPattern(parser: Parser, start: number, cls: Expr): Pattern | undefined {
  parser.next();
  const positional = parser.commaList(pattern) ?? [];
  const mayContinue = positional.length === 0 || parser.accept(",");
  const keywords = (mayContinue && parser.commaList(keywordPattern)) || [];
  if (keywords.length > 0) {
    parser.check("classPattern", parser.position);
    parser.accept(",");
  }
  if (!parser.accept(")")) return undefined;
  return parser.locate(start, {
    kind: "MatchClass",
    cls,
    patterns: positional,
    kwd_attrs: keywords.map(([name]) => name),
    kwd_patterns: keywords.map(([, value]) => value),
  });
}

function keywordPattern(parser: Parser): [string, Pattern] | undefined {
  const start = parser.position;
  const name = parser.name();
  const value = name === undefined ? undefined : parser.after("=", pattern);
  return name !== undefined && value ? [name, value] : parser.backtrack(start);
}

function sequenceOrGroup(parser: Parser): Pattern | undefined {
  const start = parser.position;
  const closer = parser.next().kind === "(" ? ")" : "]";
  const first = sequenceItem(parser);
  if (first && closer === ")" && !parser.at(",")) {
    return first.kind !== "MatchStar" && parser.accept(")") ? first : parser.backtrack(start);
  }
  const items = first ? remainingItems(parser, first) : [];
  if (!parser.accept(closer)) return parser.backtrack(start);
  return parser.locate(start, { kind: "MatchSequence", patterns: items });
}

function mappingPattern(parser: Parser): Pattern | undefined {
  const start = parser.position++;
  const entries = parser.commaList(mappingEntry) ?? [];
  const rest = entries.length === 0 || parser.accept(",") ? parser.after("**", captureName) : undefined;
  if (rest !== undefined) parser.accept(",");
  if (!parser.accept("}")) return parser.backtrack(start);
  const keys = entries.map(([key]) => key);
  return parser.locate(start, {
    kind: "MatchMapping",
    keys,
    patterns: entries.map(([, value]) => value),
    rest,
  });
}

function mappingEntry(parser: Parser): [Expr, Pattern] | undefined {
  const start = parser.position;
  const key = literal(parser) ?? dottedName(parser);
  const value = key && key.kind !== "Name" ? parser.after(":", pattern) : undefined;
  return key && value ? [key, value] : parser.backtrack(start);
}
