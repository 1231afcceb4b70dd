// `pyglass.Dialect`: a dialect whose parts are Python functions.

import { typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { isAstNode } from "../../modules/ast/classes.ts";
import { nodeFromObject } from "../../modules/ast/from-python.ts";
import { objectFromTree } from "../../modules/ast/to-python.ts";
import { registerDialect } from "../../modules/compile/dialects.ts";
import { raisingSourceErrors } from "../../modules/compile/source-errors.ts";
import { call, call1, isCallable } from "../../protocols/call.ts";
import type { Location, Mod, Node, Stmt } from "../../syntax/ast.ts";
import type { Capture, Dialect, StatementRule } from "../../syntax/dialects/dialect.ts";
import { readRule } from "../../syntax/dialects/notation.ts";
import type { Token } from "../../syntax/tokenizer/token.ts";
import { validateTree } from "../../syntax/validate.ts";
import { START_OF_SOURCE } from "../../syntax/walk.ts";
import { nativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";
import { isIdentifier } from "../../unicode/character-type.ts";
import { extendPyglassModule } from "../pyglass-module.ts";
import { rewriteTokens } from "./token-rewrite.ts";

class PyDialect extends PyObject implements Dialect {
  readonly tokenRewrites: ((tokens: Token[], source: string) => Token[])[] = [];
  readonly statements: StatementRule[] = [];
  readonly treeRewrites: ((tree: Mod) => Mod)[] = [];

  constructor(
    readonly name: string,
    readonly doc: string,
  ) {
    super();
  }
}

const dialectType = staticType("pyglass.Dialect", PyDialect);

defineType(dialectType, (t) => {
  t.doc(
    "Dialect(name, doc='')\n\nA change to the language. Add parts with its decorators, then run `%dialect name`.",
  );
  t.slots({ tp_repr: (self) => str(`<dialect '${self.name}'>`) });
  t.member("name", (self) => str(self.name));

  t.onNew("Dialect(name: str, doc: str = '')", (type, name, doc) => {
    if (!isIdentifier(name) || name === "off") throw valueError(`'${name}' cannot be the name of a dialect`);
    const dialect = instantiate(type, PyDialect, name, doc);
    registerDialect(dialect);
    return dialect;
  });

  t.method(
    "statement(grammar: str, /)",
    "A decorator that adds a statement. Its function is given what the rule matched, and returns ast statements.",
    (self, grammar) => {
      raisingSourceErrors("<grammar>", () => readRule(grammar));
      return nativeFunction("statement(build, /)", "Add the statement that the function builds.", (build) => {
        checkCallable(build);
        self.statements.push({
          grammar,
          build: (captures, at) => statementsFrom(call(build, captures.map(captureValue)), at),
        });
        return build;
      });
    },
  );

  t.method(
    "tokens(rewrite, /)",
    "A decorator that adds a function from a list of tokens to tokens.",
    (self, rewrite) => {
      checkCallable(rewrite);
      self.tokenRewrites.push((tokens, source) => rewriteTokens(rewrite, tokens, source));
      return rewrite;
    },
  );

  t.method(
    "tree(rewrite, /)",
    "A decorator that adds a function that changes the tree or returns another.",
    (self, rewrite) => {
      checkCallable(rewrite);
      self.treeRewrites.push((tree) => rewriteTree(rewrite, tree));
      return rewrite;
    },
  );
});

extendPyglassModule((m) => m.types(dialectType));

function checkCallable(value: Value): void {
  if (!isCallable(value)) throw typeError(`'${typeName(value)}' object is not callable`);
}

function captureValue(capture: Capture): Value {
  if (capture === undefined) return None;
  if (typeof capture === "string") return str(capture);
  return Array.isArray(capture) ? new PyList(capture.map(objectFromTree)) : objectFromTree(capture);
}

function checkedNode(object: Value, category: string, at: Location): Node {
  const node = nodeFromObject(object, category, at);
  validateTree(node);
  return node;
}

function statementsFrom(result: Value, at: Location): Stmt[] {
  const isSequence = result instanceof PyList || result instanceof PyTuple;
  if (!isSequence && !isAstNode(result)) {
    throw typeError(
      `a statement's function must return an ast statement or a list of them, not ${typeName(result)}`,
    );
  }
  return (isSequence ? result.items : [result]).map((item) => checkedNode(item, "stmt", at) as Stmt);
}

function rewriteTree(rewrite: Value, tree: Mod): Mod {
  const given = objectFromTree(tree);
  const result = unlessNone(call1(rewrite, given)) ?? given;
  const rewritten = isAstNode(result) ? checkedNode(result, "mod", START_OF_SOURCE) : undefined;
  if (rewritten?.kind !== tree.kind)
    throw typeError(`a tree rewrite must return ${tree.kind} or None, not ${typeName(result)}`);
  return rewritten as Mod;
}
