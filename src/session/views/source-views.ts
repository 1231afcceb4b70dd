// The views of source and of what the compiler makes of it. None of them runs the source.

import { PyCode } from "../../core/code.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { bytecodeRenderer } from "../../display/bytecode.tsx";
import { flowRenderer } from "../../display/flow.tsx";
import { pipelineRenderer } from "../../display/pipeline.tsx";
import { scopesRenderer } from "../../display/scopes.tsx";
import { treeRenderer } from "../../display/syntax-tree.tsx";
import { tokensRenderer } from "../../display/tokens.tsx";
import { type BytecodeFacts, bytecodeFacts, withNestedCode } from "../../inspect/bytecode.ts";
import { flowFacts } from "../../inspect/flow.ts";
import { scopeFacts } from "../../inspect/scopes.ts";
import { optimizedTreeOf, pipelineFacts } from "../../inspect/stages.ts";
import { nodeFacts } from "../../inspect/syntax-tree.ts";
import { tokenFacts } from "../../inspect/tokens.ts";
import { callIn, textsOf } from "../python.ts";
import { defineView, type Settings } from "./registry.ts";

/** Whether `--only` lets this code object through. */
function isChosen({ options }: Settings, { name, qualname }: { name: string; qualname: string }): boolean {
  return [undefined, name, qualname].includes(options.get("only"));
}

function checkFound(count: number, { options }: Settings): void {
  if (count === 0) throw valueError(`there is no code object named '${options.get("only")}'`);
}

function disassemble(code: PyCode, lines: readonly string[], settings: Settings): BytecodeFacts {
  const chosen = withNestedCode(code).filter((each) => isChosen(settings, each));
  checkFound(chosen.length, settings);
  return bytecodeFacts(chosen, lines);
}

function codeOf(subject: Value): PyCode {
  if (subject instanceof PyMethod) return codeOf(subject.func);
  if (subject instanceof PyFunction) return subject.code;
  if (subject instanceof PyCode) return subject;
  throw typeError(`dis takes source, a function, a method or a code object, not ${typeName(subject)}`);
}

/** The text of the file or cell that the code came from, if it can be found. */
export function sourceLinesOf(code: PyCode): string[] {
  return textsOf(callIn("linecache", "getlines", [str(code.filename)])).map((line) => line.trimEnd());
}

defineView({
  name: "tokens",
  doc: "%%tokens [--limit N]\n\nShow the tokens that the parser is given.",
  renderer: tokensRenderer,
  limit: 600,
  followsCells: true,
  ofSource: tokenFacts,
});

defineView({
  name: "ast",
  doc: "%%ast [--optimized] [--limit N]\n\nShow the syntax tree; with `optimized`, after constants are folded.",
  renderer: treeRenderer,
  limit: 400,
  followsCells: true,
  options: { optimized: "flag" },
  ofSource: (source, { options }) => ({
    tree: options.has("optimized") ? optimizedTreeOf(source) : nodeFacts(source.parse()),
  }),
});

defineView({
  name: "symtable",
  doc: "%%symtable [--limit N]\n\nShow the nested blocks, and the scope of each name with the reason for it.",
  renderer: scopesRenderer,
  limit: 300,
  followsCells: true,
  ofSource: scopeFacts,
});

defineView({
  name: "cfg",
  doc: "%%cfg [--only NAME] [--limit N]\n\nShow the basic blocks before and after optimisation, and what each pass changed.",
  renderer: flowRenderer,
  limit: 400,
  followsCells: true,
  options: { only: "text" },
  ofSource(source, settings) {
    const facts = flowFacts(source, settings.limit, (graph) => isChosen(settings, graph));
    checkFound(facts.graphs.length + facts.omitted.length, settings);
    return facts;
  },
});

defineView({
  name: "dis",
  doc: "%%dis [--only NAME] [--limit N]\n%dis FUNCTION\n\nShow the bytecode of source, a function or a code object, beside its source.",
  renderer: bytecodeRenderer,
  limit: 400,
  followsCells: true,
  options: { only: "text" },
  ofSource: (source, settings) => disassemble(source.compile(), source.lines, settings),
  ofObjects([subject], settings) {
    const code = codeOf(subject);
    return disassemble(code, sourceLinesOf(code), settings);
  },
});

defineView({
  name: "pipeline",
  doc: "%%pipeline [--diff] [--limit N]\n\nShow what each line becomes at each stage; with `diff`, what the active dialects changed.",
  renderer: pipelineRenderer,
  limit: 300,
  followsCells: true,
  options: { diff: "flag" },
  ofSource: (source, { options }) => pipelineFacts(source, options.has("diff")),
});
