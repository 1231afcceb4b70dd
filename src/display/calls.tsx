// The view of native calls: under each line of source, the tree of what it led to.

import type { VNode } from "preact";
import type { CallFacts, CallTreeFacts } from "../inspect/calls.ts";
import { Chip, CodeBlock, Muted, Panel } from "./components.tsx";
import { Ending, outcomeLines } from "./outcome.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, indented, paragraphs, runsOf } from "./text.ts";
import { RULE, type Tone, tint } from "./theme.ts";

function ending({ result, raised }: CallFacts): string {
  return raised !== undefined ? ` raises ${raised}` : result !== undefined ? ` → ${result}` : "";
}

function callLines(call: CallFacts): string[] {
  const head = `${call.isFrame ? "frame of " : ""}${call.name}(${call.args.join(", ")})${ending(call)}`;
  return [head, ...indented(call.children.flatMap(callLines))];
}

function toneOf({ name, isFrame, raised }: CallFacts): Tone {
  if (raised !== undefined) return "rose";
  return isFrame
    ? "green"
    : name.startsWith("slot_")
      ? "violet"
      : /^_?Py|^binary_op/.test(name)
        ? "blue"
        : "amber";
}

function Call({ call }: { call: CallFacts }): VNode {
  const head = (
    <>
      <Chip tone={toneOf(call)}>{call.isFrame ? `frame of ${call.name}` : call.name}</Chip>
      <Muted>({call.args.join(", ")})</Muted>
      {ending(call)}
    </>
  );
  if (call.children.length === 0) return <div style="padding-left:13px">{head}</div>;
  return (
    <details open>
      <summary style="cursor:pointer;display:list-item">{head}</summary>
      <div style={`margin-left:4px;padding-left:12px;border-left:${RULE}`}>
        {call.children.map((child) => (
          <Call call={child} />
        ))}
      </div>
    </details>
  );
}

function byLine({ calls, lines }: CallTreeFacts): [source: string, calls: CallFacts[]][] {
  return runsOf(calls, (call) => call.line).map((run) => [
    `${run[0].line}  ${lines[run[0].line - 1]?.trim() ?? ""}`,
    run,
  ]);
}

export const callsRenderer: Renderer<CallTreeFacts> = {
  text: (facts) =>
    paragraphs([
      ...byLine(facts).map(([source, calls]) => [source, ...indented(calls.flatMap(callLines))]),
      outcomeLines(facts, facts.names.length, "call"),
    ]),
  html: (facts) => (
    <Panel title="Calls" summary={counted(facts.names.length, "call")}>
      <CodeBlock>
        {byLine(facts).map(([source, calls]) => (
          <div style="margin-bottom:8px">
            <div
              style={`padding:0 6px;margin-bottom:3px;border-radius:4px;background-color:${tint("grey", 0.12)}`}
            >
              {source}
            </div>
            {calls.map((call) => (
              <Call call={call} />
            ))}
          </div>
        ))}
      </CodeBlock>
      <Muted>
        <Chip tone="blue">protocol</Chip> <Chip tone="amber">native type or function</Chip>{" "}
        <Chip tone="violet">dispatcher to a special method</Chip> <Chip tone="green">Python frame</Chip>
      </Muted>
      <Ending outcome={facts} count={facts.names.length} noun="call" />
    </Panel>
  ),
};
