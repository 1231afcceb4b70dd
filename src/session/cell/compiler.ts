// Compiles a cell into parts, so that an expression statement can have its value shown.

import { CodeFlag } from "../../compiler/code-unit.ts";
import type { PyCode } from "../../core/code.ts";
import { ignoring, isError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import {
  CompileFlag,
  compileSyntaxTree,
  parseSource,
  type SourceOptions,
} from "../../modules/compile/pipeline.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { strText } from "../../protocols/text.ts";
import type { Mod, NodeOf, Stmt } from "../../syntax/ast.ts";
import { SourceError } from "../../syntax/errors.ts";
import { parse } from "../../syntax/parse.ts";
import { dialectsForCell } from "../dialects/magic.ts";

export class CellCompiler {
  /** A `__future__` import holds for all later cells. */
  private flags: number = CompileFlag.ALLOW_TOP_LEVEL_AWAIT;

  /**
   * Each part is an expression to show, or statements, which give None. All are compiled before any
   * runs, so that a syntax error runs nothing.
   */
  compile(python: string, filename: string, showsEveryExpression: boolean): PyCode[] {
    const options = { flags: this.flags, dialects: dialectsForCell(python) };
    const { body } = parseCell(python, filename, options);
    const trees: Mod[] = [];
    let statements: Stmt[] | undefined;
    for (const statement of body) {
      if (statement.kind === "Expr" && (showsEveryExpression || statement === body.at(-1))) {
        trees.push({ kind: "Expression", body: statement.value });
        statements = undefined;
      } else if (statements) {
        statements.push(statement);
      } else {
        statements = [statement];
        trees.push({ kind: "Module", body: statements, type_ignores: [] });
      }
    }
    return trees.map((tree) => {
      const code = compileSyntaxTree(tree, filename, { flags: this.flags });
      this.flags |= code.flags & CodeFlag.FUTURE_MASK;
      return code;
    });
  }

  /** The message of the first syntax error, if there is one. It issues no warnings. */
  syntaxFault(python: string): string | undefined {
    try {
      parse(python, { mode: "exec", dialects: dialectsForCell(python) });
      return undefined;
    } catch (thrown) {
      if (thrown instanceof SourceError) return thrown.message;
      // Running the cell will show what is wrong with the dialect that raised this.
      if (thrown instanceof PyException) return undefined;
      throw thrown;
    }
  }
}

/** As in IPython, a cell that ends where a block should begin is unfinished, not wrongly indented. */
function parseCell(python: string, filename: string, options: SourceOptions): NodeOf<"Module"> {
  try {
    return parseSource(python, filename, "exec", options) as NodeOf<"Module">;
  } catch (thrown) {
    if (!isError(thrown, Exc.IndentationError)) throw thrown;
    const isUnfinished =
      strText(getAttr(thrown, "msg")).startsWith("expected an indented block") &&
      ignoring(Exc.SyntaxError, () => parseSource(withBlock(python), filename, "exec", options)) !==
        undefined;
    throw isUnfinished ? call(Exc.SyntaxError, thrown.args.items) : thrown;
  }
}

/** The source with one more statement, which is indented further than the last. */
function withBlock(python: string): string {
  const indent = python.match(/^[ \t]*(?=[^\s#])/gm)?.at(-1) ?? "";
  return `${python}\n${indent} pass`;
}
