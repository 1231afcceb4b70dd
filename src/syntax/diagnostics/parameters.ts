// Known mistakes in a parameter list, found by reading it from left to right.

import { bareParameter, type Closer, parameter, slash } from "../parser/parameters.ts";
import type { Parser } from "../parser/parser.ts";
import { anyOf, listOf, match, optional, take } from "./matching.ts";

export function checkParameters(parser: Parser, closer: Closer): void {
  const bareSlash = match(parser, "/", ",");
  if (bareSlash) parser.fail("at least one argument must precede /", bareSlash[0]);
  checkPositional(parser, closer);
  if (parser.at("*")) checkKeywordOnly(parser, closer);
  if (parser.accept("**")) checkAfterDoubleStar(parser, closer);
}

function checkPositional(parser: Parser, closer: Closer): void {
  let count = 0;
  let sawDefault = false;
  let sawSlash = false;
  for (;;) {
    const next = parameter(parser, closer);
    if (next) {
      if (sawDefault && !next.value)
        parser.fail("parameter without a default follows parameter with a default", next.arg);
      sawDefault = next.value !== undefined;
      count++;
    } else if (sawSlash && parser.at("/")) {
      parser.fail("/ may appear only once", parser.peek());
    } else if (count > 0 && slash(parser, closer)) {
      sawSlash = true;
    } else {
      break;
    }
  }
  if (!sawDefault && !sawSlash) checkParenthesized(parser, closer);
  const joined = count > 0 && match(parser, "/", "*");
  if (joined) parser.fail("expected comma between / and *", joined[1]);
}

function checkParenthesized(parser: Parser, closer: Closer): void {
  const group = match(
    parser,
    "(",
    listOf(() => bareParameter(parser, closer)),
    optional(","),
    ")",
  );
  const owner = closer === ")" ? "Function" : "Lambda expression";
  if (group) parser.fail(`${owner} parameters cannot be parenthesized`, group[0], group[3]);
}

function checkKeywordOnly(parser: Parser, closer: Closer): void {
  const star = parser.next();
  if (parser.at(closer) || match(parser, ",", anyOf(closer, "**"))) {
    const message = "named arguments must follow bare *";
    if (closer === ")") parser.fail(message, star);
    parser.failAtFurthest(message);
  }
  if (match(parser, ",", "TYPE_COMMENT")) parser.failAtFurthest("bare * has associated type comment");
  checkNoDefault(parser, closer, "var-positional");
  const item = () => parameter(parser, closer);
  if (!parser.accept(",") && !item()) return;
  parser.repeat(item);
  if (parser.at("/")) parser.fail("/ must be ahead of *", parser.peek());
  const second = match(parser, "*", ",") ?? match(parser, "*", item);
  if (second) parser.fail("* argument may appear only once", second[0]);
}

function checkAfterDoubleStar(parser: Parser, closer: Closer): void {
  checkNoDefault(parser, closer, "var-keyword");
  if (!take(parser, () => bareParameter(parser, closer), ",")) return;
  const follower = bareParameter(parser, closer) ?? anyOf("*", "**", "/")(parser);
  if (follower) parser.fail("arguments cannot follow var-keyword argument", follower);
}

function checkNoDefault(parser: Parser, closer: Closer, role: string): void {
  const assigned = match(parser, () => bareParameter(parser, closer), "=");
  if (assigned) parser.fail(`${role} argument cannot have default value`, assigned[1]);
}
