// Adds dialects' statements to a grammar. Each is tried before Python's own, which apply where it does not match.

import type { Location, Stmt } from "../ast.ts";
import type { Grammar, Parser, Rule } from "../parser/parser.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Capture, StatementRule } from "./dialect.ts";
import { capturesOf, type Part, readRule } from "./notation.ts";

export function extendGrammar(grammar: Grammar, rule: StatementRule): Grammar {
  const parts = readRule(rule.grammar);
  // A statement within one line may also follow `;` or `if x:`.
  const isCompound = capturesOf(parts).includes("block") || /\bNEWLINE\b/.test(rule.grammar);
  const slot = isCompound ? "statement" : "simpleStatement";
  const extended: Rule<Stmt[]> = (parser) => {
    const start = parser.position;
    const captures = matchParts(parser, parts, parser.peek());
    if (!captures || !(isCompound || parser.at("NEWLINE") || parser.at(";"))) {
      parser.backtrack(start);
      return grammar[slot](parser);
    }
    const at: Location = parser.locate(start, {});
    // The second pass only looks for the mistake, and must not run a user's function again.
    const built = parser.memos ? [] : rule.build(captures, at);
    return built.length > 0 ? built : [{ kind: "Pass", ...at }];
  };
  return { ...grammar, [slot]: extended };
}

function matchParts(parser: Parser, parts: readonly Part[], opening: Token): Capture[] | undefined {
  const start = parser.position;
  const captures: Capture[] = [];
  // Once an indented block has been taken, this can be no statement of Python's.
  let isCommitted = false;
  for (const part of parts) {
    if (part.kind === "optional") {
      captures.push(
        ...(matchParts(parser, part.parts, opening) ?? capturesOf(part.parts).map(() => undefined)),
      );
      continue;
    }
    const matched =
      part.kind === "capture"
        ? part.rule(parser, opening)
        : part.matches(parser.peek())
          ? parser.next().text
          : undefined;
    if (matched === undefined) {
      if (isCommitted && parser.diagnostics) {
        parser.failAtFurthest(
          `expected ${part.spelling} in '${opening.text}' statement on line ${opening.lineno}`,
        );
      }
      return parser.backtrack(start);
    }
    if (part.kind === "capture") captures.push(matched);
    isCommitted ||= parser.tokens[parser.position - 1].kind === "DEDENT";
  }
  return captures;
}
