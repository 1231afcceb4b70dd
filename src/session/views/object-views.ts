// The views of objects. They read the objects' own fields, so they change nothing and run no Python code.

import { ignoring, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { explanationRenderer } from "../../display/layout/explanation.tsx";
import { graphRenderer } from "../../display/layout/graph.tsx";
import { layoutRenderer } from "../../display/layout/layout.tsx";
import { slotsRenderer } from "../../display/layout/slots.tsx";
import { clip } from "../../inspect/brief-repr.ts";
import { explain } from "../../inspect/explain/explain.ts";
import { graphFacts } from "../../inspect/graph.ts";
import { layoutFacts } from "../../inspect/layout/layout.ts";
import { slotTableFacts } from "../../inspect/slots.ts";
import type { Source } from "../../inspect/source.ts";
import { compileSyntaxTree } from "../../modules/compile/pipeline.ts";
import type { Expr, NodeOf } from "../../syntax/ast.ts";
import { evalCode } from "../../vm/eval.ts";
import { callIn } from "../python.ts";
import { defineView } from "./registry.ts";
import { callersNamespace } from "./run-views.ts";

defineView({
  name: "layout",
  doc: "%layout EXPRESSION [--limit N]\n\nShow the C struct that CPython would hold for an object: offsets, sizes and values.",
  renderer: layoutRenderer,
  limit: 32,
  followsCells: true,
  ofObjects: ([subject], { limit }) => layoutFacts(subject, limit),
});

defineView({
  name: "slots",
  doc: "%slots CLASS [--limit N]\n\nShow the function in each slot of a class, where it came from, and the MRO.",
  renderer: slotsRenderer,
  limit: 40,
  ofObjects([subject]) {
    if (subject instanceof PyType) return slotTableFacts(subject);
    throw typeError(`slots takes a class, not an instance of ${typeName(subject)}`);
  },
});

defineView({
  name: "graph",
  doc: "%graph EXPRESSION, ... [--limit N]\n\nDraw objects and the references between them, with what they share and their cycles.",
  renderer: graphRenderer,
  limit: 30,
  takesSeveral: true,
  followsCells: true,
  ofObjects: (objects, { limit }, labels) =>
    graphFacts(objects, labels ?? objects.map((_, i) => `object ${i + 1}`), limit),
});

function evaluateForCaller(body: Expr, { filename }: Source): Value {
  const globals = callersNamespace();
  const locals = ignoring(Exc.Exception, () => callIn("builtins", "locals"));
  return evalCode(compileSyntaxTree({ kind: "Expression", body }, filename), globals, locals ?? globals);
}

defineView({
  name: "explain",
  doc: "%explain OPERATION [--limit N]\n\nEvaluate the operands, and show how one operation on them would go, without performing it.",
  renderer: explanationRenderer,
  limit: 32,
  ofSource(source, { limit }) {
    const { body } = source.parse() as NodeOf<"Module">;
    const evaluate = (operand: Expr) => evaluateForCaller(operand, source);
    return { expression: clip(source.text.trim()), ...explain(body, { evaluate, limit }) };
  },
});
