// `%explain`: one operation as numbered steps.

import type { VNode } from "preact";
import type { Explanation, Step } from "../../inspect/explain/explanation.ts";
import { Omission, Panel, Prose } from "../components.tsx";
import { FigureView, figureLines, figureOmission } from "../figures.tsx";
import type { Renderer } from "../renderer.ts";
import { indented, paragraphs } from "../text.ts";
import { stroke, tint } from "../theme.ts";

type Facts = Explanation & { readonly expression: string };

const drawn = ({ figures }: Step) => figures.filter(({ total }) => total > 0);
const leftOut = ({ steps }: Facts) => figureOmission(steps.flatMap(drawn));

function StepView({ step, number }: { step: Step; number: number }): VNode {
  const badge = `flex:0 0 20px;height:20px;border-radius:10px;text-align:center;font-size:11px;background-color:${tint("violet", 0.25)}`;
  return (
    <div style="display:flex;gap:10px;margin-bottom:8px">
      <div style={badge}>{number}</div>
      <div>
        <div style="max-width:760px">
          <b>{step.title}.</b> <Prose text={step.text} />
        </div>
        {drawn(step).map((figure) => (
          <FigureView figure={figure} />
        ))}
      </div>
    </div>
  );
}

export const explanationRenderer: Renderer<Facts> = {
  text: (facts) =>
    paragraphs([
      `${facts.expression} · ${facts.kind}`,
      ...facts.steps.map((step, i) => [
        `${i + 1}. ${step.title}. ${step.text}`,
        ...indented(drawn(step).flatMap(figureLines)),
      ]),
      facts.outcome,
      leftOut(facts),
    ]),

  html: (facts) => (
    <Panel title="Explain" summary={`${facts.expression} · ${facts.kind}`}>
      {facts.steps.map((step, i) => (
        <StepView step={step} number={i + 1} />
      ))}
      <div
        style={`padding:4px 10px;border-left:3px solid ${stroke("green")};background-color:${tint("green", 0.12)}`}
      >
        <Prose text={facts.outcome} />
      </div>
      <Omission note={leftOut(facts)} />
    </Panel>
  ),
};
