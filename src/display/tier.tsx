// The view of a function's tier.

import type { TierFacts } from "../inspect/tier.ts";
import { argumentText, OpName } from "./bytecode.tsx";
import { Chip, CodeBlock, Omission, Panel, Section, Table } from "./components.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, indented, omission, paragraphs, tabulate } from "./text.ts";

const TONES = { interpreted: "grey", profiled: "amber", translated: "green" } as const;
/** A guard's way out is long, and much the same everywhere. */
const EXIT = /(\{ e = rt\.exitAt\(.*?break exit; \}|catch \(thrown\) \{.*\})/;

function sourceLines({ javascript }: TierFacts): string[] {
  return javascript?.split("\n") ?? [];
}

function note(facts: TierFacts, limit: number): string | undefined {
  return omission(limit, Math.max(sourceLines(facts).length, facts.profile.length), "line");
}

export const tierRenderer: Renderer<TierFacts> = {
  text: (facts, limit) =>
    paragraphs([
      `${facts.name} is ${facts.tier}. ${facts.explanation}`,
      indented(
        tabulate(
          facts.profile
            .slice(0, limit)
            .map((site) => [`${site.offset}`, `${site.opname} ${argumentText(site)}`, site.seen]),
        ),
      ),
      sourceLines(facts).slice(0, limit),
      tabulate([...facts.constants].slice(0, limit)),
      note(facts, limit),
    ]),
  html: (facts, limit) => (
    <Panel
      title="Tier"
      summary={
        facts.retranslations > 0
          ? `${facts.name} · ${counted(facts.retranslations, "retranslation")}`
          : facts.name
      }
    >
      <div>
        <Chip tone={TONES[facts.tier]}>{facts.tier}</Chip> {facts.explanation}
      </div>
      {facts.profile.length > 0 && (
        <Section title="Type profile">
          <CodeBlock>
            <Table
              headings={["line", "instruction", "has seen"]}
              rows={facts.profile.slice(0, limit).map((site) => [
                site.line,
                <span>
                  <OpName instruction={site} /> {argumentText(site)}
                </span>,
                site.seen,
              ])}
            />
          </CodeBlock>
        </Section>
      )}
      {facts.javascript !== undefined && (
        <Section title="JavaScript" note="l: locals, s: stack, t: temporaries, k: constants">
          <CodeBlock>
            {sourceLines(facts)
              .slice(0, limit)
              .map((line) => (
                <div>
                  {line
                    .split(EXIT)
                    .map((piece, i) => (i % 2 ? <span style="opacity:0.45">{piece}</span> : piece))}
                </div>
              ))}
          </CodeBlock>
          <Section title="Constants" folded>
            <CodeBlock>
              <Table rows={[...facts.constants].slice(0, limit)} />
            </CodeBlock>
          </Section>
        </Section>
      )}
      <Omission note={note(facts, limit)} />
    </Panel>
  ),
};
