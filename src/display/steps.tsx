// The view of a recorded run. The table is complete by itself; where scripts run, a stepper takes its place.

import type { VNode } from "preact";
import { clip } from "../inspect/brief-repr.ts";
import type { RecordedCode, RunFacts, StepFacts } from "../inspect/steps.ts";
import { argumentText, OpName } from "./bytecode.tsx";
import { Caption, CodeBlock, Muted, Panel, Row, Section, Table } from "./components.tsx";
import { Ending, outcomeLines } from "./outcome.tsx";
import type { Renderer } from "./renderer.ts";
import { STEPPER_SCRIPT } from "./stepper-script.ts";
import { counted, paragraphs, runsOf, tabulate } from "./text.ts";
import { RULE, tint } from "./theme.ts";

function remark({ raised, result, opname }: StepFacts): string {
  if (raised !== undefined) return `raises ${raised}`;
  return result === undefined ? "" : `${opname === "YIELD_VALUE" ? "yields" : "returns"} ${result}`;
}

/** What the step did beside moving the stack. */
function effects(steps: readonly StepFacts[], index: number): string {
  const step = steps[index];
  const stored = /^STORE_(FAST|NAME|DEREF)$/.test(step.opname) ? step.locals.get(step.argrepr) : undefined;
  const parts = [
    stored && `${step.argrepr} = ${stored}`,
    remark(step),
    step.output && `prints ${JSON.stringify(clip(step.output))}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function rows({ steps }: RunFacts): string[][] {
  return steps.map((step, i) => [
    `${"  ".repeat(step.frames.length - 1)}${step.frames.at(-1)}`,
    `${step.offset}`,
    `${step.opname} ${clip(step.argrepr || `${step.arg ?? ""}`, 30)}`,
    `[${step.stack.join(", ")}]`,
    effects(steps, i),
  ]);
}

const HEADINGS = ["frame", "offset", "instruction", "stack afterwards", ""];

function Listing({ code }: { code: RecordedCode }): VNode {
  return (
    <div
      data-part="listing"
      style="display:none;position:relative;max-height:300px;overflow-y:auto;min-width:340px"
    >
      {runsOf(code.instructions, ({ line }) => line).map((run) => (
        <>
          {run[0].line ? (
            <div style={`padding:0 6px;background-color:${tint("grey", 0.12)}`}>
              {clip(`${run[0].line}  ${code.lines.get(run[0].line)?.trim()}`)}
            </div>
          ) : null}
          {run.map((instruction) => (
            <div data-offset={instruction.offset} style="padding:0 6px;border-radius:4px">
              <Muted>{`${instruction.offset}`.padStart(4)}</Muted> <OpName instruction={instruction} />{" "}
              {argumentText(instruction)}
            </div>
          ))}
        </>
      ))}
    </div>
  );
}

/** A column whose one hidden item the script copies for each value. */
function Column({ part, title, fill }: { part: string; title: string; fill: string }): VNode {
  return (
    <div style="min-width:110px">
      <Caption>{title}</Caption>
      <div data-part={part} />
      <div
        data-model={part}
        style={`display:none;margin:2px 0;padding:0 8px;border:${RULE};border-radius:4px;background-color:${fill}`}
      />
    </div>
  );
}

/** While a step's callee runs, the step's own result is still to come, so the stepper shows what came before. */
function stepperData({ steps }: RunFacts): string {
  const latest = new Map<number, StepFacts>();
  const states = steps.map((step) => {
    const shown = (step.entersFrame && latest.get(step.frames.length)) || step;
    latest.set(step.frames.length, step);
    const variables = [...shown.locals].map(([name, value]) => `${name} = ${value}`);
    const note = step.entersFrame ? "enters a frame" : remark(step);
    return {
      code: step.code,
      offset: step.offset,
      stack: shown.stack.toReversed(),
      variables,
      frames: step.frames.toReversed(),
      output: step.output,
      note,
    };
  });
  return JSON.stringify(states);
}

function Stepper({ facts }: { facts: RunFacts }): VNode {
  const button = `border:${RULE};border-radius:4px;background:${tint("grey", 0.12)};color:inherit;cursor:pointer;padding:1px 12px`;
  return (
    <div class="pyglass-stepper" style="display:none" data-steps={stepperData(facts)}>
      <div style="display:flex;align-items:center;gap:8px;margin-bottom:8px">
        <button type="button" data-part="back" style={button} title="Step back">
          ◀
        </button>
        <button type="button" data-part="forward" style={button} title="Step forward">
          ▶
        </button>
        <input
          data-part="slider"
          type="range"
          min="0"
          max={facts.steps.length - 1}
          value="0"
          aria-label="Step"
          style="flex:0 1 320px"
        />
        <span data-part="status" />
      </div>
      <CodeBlock>
        <Row>
          <div>
            <Caption>bytecode</Caption>
            {facts.codes.map((code) => (
              <Listing code={code} />
            ))}
          </div>
          <Column part="stack" title="stack afterwards, top first" fill={tint("blue", 0.14)} />
          <Column part="variables" title="variables" fill={tint("green", 0.14)} />
          <Column part="frames" title="frames" fill={tint("violet", 0.14)} />
          <div style="min-width:110px">
            <Caption>output</Caption>
            <div data-part="output" />
          </div>
        </Row>
      </CodeBlock>
    </div>
  );
}

export const stepsRenderer: Renderer<RunFacts> = {
  text: (facts) =>
    paragraphs([tabulate([HEADINGS, ...rows(facts)]), outcomeLines(facts, facts.steps.length, "step")]),
  html: (facts) => (
    <Panel title="Steps" summary={counted(facts.steps.length, "instruction")}>
      <Stepper facts={facts} />
      <Section title="Every step">
        <CodeBlock>
          <Table headings={HEADINGS} rows={rows(facts)} />
        </CodeBlock>
      </Section>
      <Ending outcome={facts} count={facts.steps.length} noun="step" />
      {/* The script is a constant, and reads the run from an attribute */}
      <script dangerouslySetInnerHTML={{ __html: STEPPER_SCRIPT }} />
    </Panel>
  ),
};
