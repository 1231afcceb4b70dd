// Chooses the error to report for source that does not parse (Parser/pegen_errors.c).

import { SourceError } from "../errors.ts";
import { START_RULES } from "../parser/modes.ts";
import type { Diagnostics, Parser } from "../parser/parser.ts";
import type { Token } from "../tokenizer/token.ts";
import { checkArguments, checkKeywordArgument, checkStarredArgument } from "./calls.ts";
import * as expressions from "./expressions.ts";
import { checkParameters } from "./parameters.ts";
import * as statements from "./statements.ts";

const DIAGNOSTICS: Diagnostics = {
  expression: expressions.checkExpression,
  namedExpression: expressions.checkNamedExpression,
  group: expressions.checkGroup,
  comprehension: expressions.checkComprehension,
  dict: expressions.checkDict,
  replacementField: expressions.checkReplacementField,
  arguments: checkArguments,
  keywordArgument: checkKeywordArgument,
  starredArgument: checkStarredArgument,
  parameters: (parser) => checkParameters(parser, ")"),
  lambdaParameters: (parser) => checkParameters(parser, ":"),
  assignment: statements.checkAssignment,
  del: statements.checkDelete,
  import: statements.checkImport,
  importTargets: statements.checkImportTargets,
  forTarget: statements.checkForTarget,
  withItem: statements.checkWithTarget,
  afterExcept: statements.checkAfterExcept,
  afterExceptStar: statements.checkAfterExceptStar,
  except: statements.checkExcept,
  asPattern: statements.checkPatternTarget,
  classPattern: statements.checkAfterKeywordPatterns,
};

/** `firstError` is what the first pass threw, if it did not simply run out of alternatives. */
export function explainFailure(
  parser: Parser,
  firstError: SourceError | undefined,
  allowIncomplete: boolean,
): SourceError {
  const { tokenizer } = parser;
  if (allowIncomplete && tokenizer.sawEnd()) return parser.errorAtFurthest("incomplete input");
  const stuckAt = parser.furthestToken();
  const error = firstError ?? caught(() => secondPass(parser, stuckAt));
  if (!error) throw new Error("the second pass accepted source that the first refused");
  if (tokenizer.stop === "unfinishedStatement") return unclosedBracket(parser) ?? error;
  if (tokenizer.stop || !error.position || error.message.startsWith("unexpected ")) return error;
  return laterTokenError(parser) ?? error;
}

function secondPass(parser: Parser, stuckAt: Token): never {
  parser.position = 0;
  parser.diagnostics = DIAGNOSTICS;
  parser.memos = new Map();
  START_RULES[parser.options.mode](parser);
  if (stuckAt.kind === "INDENT") parser.failAtFurthest("unexpected indent", "IndentationError");
  if (stuckAt.kind === "DEDENT") parser.failAtFurthest("unexpected unindent", "IndentationError");
  parser.fail("invalid syntax", stuckAt);
}

/** A malformed token further on, or a bracket left open earlier, is the likelier cause. */
function laterTokenError(parser: Parser): SourceError | undefined {
  const { tokenizer } = parser;
  const error = caught(() => {
    while (tokenizer.next().kind !== "ENDMARKER");
  });
  if (!error || tokenizer.fstring) return undefined;
  if (tokenizer.stop === "badToken" || tokenizer.stop === "unfinishedString") return error;
  const bracket = tokenizer.brackets.at(-1);
  return bracket && bracket.lineno < parser.furthestToken().lineno ? unclosedBracket(parser) : undefined;
}

function unclosedBracket(parser: Parser): SourceError | undefined {
  const bracket = parser.tokenizer.brackets.at(-1);
  if (!bracket) return undefined;
  const { kind, lineno, col_offset } = bracket;
  return parser.errorAt("SyntaxError", `'${kind}' was never closed`, lineno, col_offset + 1, lineno, 0);
}

function caught(action: () => void): SourceError | undefined {
  try {
    action();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof SourceError) return thrown;
    throw thrown;
  }
}
