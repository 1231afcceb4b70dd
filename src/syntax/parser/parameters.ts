// The parameters of `def` and `lambda`, and type parameters.

import type { Arg, Arguments, Expr, TypeParam } from "../ast.ts";
import { expression, starExpression } from "./expressions.ts";
import { name, type Parser } from "./parser.ts";

/** The token that ends the list: `)` for `def`, `:` for `lambda`, whose parameters have no annotations. */
export type Closer = ")" | ":";

interface Parameter {
  readonly arg: Arg;
  readonly value: Expr | undefined;
}

export function lambda(parser: Parser): Expr | undefined {
  const start = parser.position++;
  const args = parameters(parser, ":");
  const body = parser.after(":", expression);
  return body ? parser.locate(start, { kind: "Lambda", args, body }) : parser.backtrack(start);
}

/** Takes as much of a parameter list as is valid, which may be nothing. */
export function parameters(parser: Parser, closer: Closer): Arguments {
  parser.check(closer === ")" ? "parameters" : "lambdaParameters", parser.position);
  const result: Arguments = {
    kind: "arguments",
    posonlyargs: [],
    args: [],
    vararg: undefined,
    kwonlyargs: [],
    kw_defaults: [],
    kwarg: undefined,
    defaults: [],
  };
  addPositional(parser, closer, result);
  if (result.args.length > 0 && slash(parser, closer)) {
    parser.requireVersion(8, "Positional-only parameters are");
    result.posonlyargs = result.args;
    result.args = [];
    addPositional(parser, closer, result);
  }
  addKeywordOnly(parser, closer, result);
  if (parser.at("**")) result.kwarg = variadic(parser, closer);
  return result;
}

function addPositional(parser: Parser, closer: Closer, result: Arguments): void {
  for (;;) {
    const start = parser.position;
    const next = parameter(parser, closer);
    if (!next || (!next.value && result.defaults.length > 0)) {
      parser.backtrack(start);
      return;
    }
    result.args.push(next.arg);
    if (next.value) result.defaults.push(next.value);
  }
}

function addKeywordOnly(parser: Parser, closer: Closer, result: Arguments): void {
  const start = parser.position;
  if (!parser.at("*")) return;
  if (parser.peekSecond().kind === ",") {
    parser.position += 2;
  } else {
    result.vararg = variadic(parser, closer);
    if (!result.vararg) return;
  }
  for (let next = parameter(parser, closer); next; next = parameter(parser, closer)) {
    result.kwonlyargs.push(next.arg);
    result.kw_defaults.push(next.value);
  }
  if (!result.vararg && result.kwonlyargs.length === 0) parser.backtrack(start);
}

export function slash(parser: Parser, closer: Closer): boolean {
  if (!parser.accept("/")) return false;
  if (parser.accept(",") || parser.at(closer)) return true;
  parser.position--;
  return false;
}

/** `*args` or `**kwargs`, with its comma. */
function variadic(parser: Parser, closer: Closer): Arg | undefined {
  const start = parser.position;
  const mayUnpack = parser.next().kind === "*";
  const arg = bareParameter(parser, closer, mayUnpack);
  return arg && endOfParameter(parser, closer, arg) ? arg : parser.backtrack(start);
}

/** A parameter with its default, if any, and its comma. */
export function parameter(parser: Parser, closer: Closer): Parameter | undefined {
  const start = parser.position;
  const arg = bareParameter(parser, closer);
  if (!arg) return undefined;
  const equals = parser.accept("=");
  const value = equals && expression(parser);
  if (equals && !value) {
    if (parser.diagnostics && (parser.at(")") || parser.at(",")))
      parser.fail("expected default value expression", equals);
    return parser.backtrack(start);
  }
  return endOfParameter(parser, closer, arg) ? { arg, value } : parser.backtrack(start);
}

export function bareParameter(parser: Parser, closer: Closer, mayUnpack = false): Arg | undefined {
  const start = parser.position;
  const arg = parser.name();
  if (arg === undefined) return undefined;
  const annotation = closer === ")" ? parser.after(":", mayUnpack ? starExpression : expression) : undefined;
  return parser.locate(start, { kind: "arg", arg, annotation, type_comment: undefined });
}

function endOfParameter(parser: Parser, closer: Closer, arg: Arg): boolean {
  const comma = parser.accept(",");
  if (closer === ")") arg.type_comment = parser.accept("TYPE_COMMENT")?.text;
  return comma !== undefined || parser.at(closer);
}

export function typeParameters(parser: Parser): TypeParam[] {
  const start = parser.position;
  const list = parser.accept("[") && parser.commaList(typeParameter);
  if (list) parser.accept(",");
  if (list && parser.accept("]")) {
    parser.requireVersion(12, "Type parameter lists are");
    return list;
  }
  parser.backtrack(start);
  return [];
}

function typeParameter(parser: Parser): TypeParam | undefined {
  const start = parser.position;
  const plain = parser.name();
  if (plain !== undefined) {
    return parser.locate(start, { kind: "TypeVar", name: plain, bound: parser.after(":", expression) });
  }
  const stars = parser.at("*") ? "*" : "**";
  const kind = stars === "*" ? "TypeVarTuple" : "ParamSpec";
  const starredName = parser.after(stars, name);
  if (starredName === undefined) return undefined;
  const colon = parser.peek();
  const bound = parser.after(":", expression);
  if (bound)
    parser.failFrom(`cannot use ${bound.kind === "Tuple" ? "constraints" : "bound"} with ${kind}`, colon);
  return parser.locate(start, { kind, name: starredName });
}
