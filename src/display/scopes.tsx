// `%%symtable`: nested blocks, and where each of their names lives.

import type { VNode } from "preact";
import { clip } from "../inspect/brief-repr.ts";
import type { BlockFacts, ScopeFacts, ScopeName, StackEvent } from "../inspect/scopes.ts";
import { Card, Chip, Code, Muted, Omission, Panel, Row, Section, Table } from "./components.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, indented, omission, paragraphs, tabulate } from "./text.ts";
import type { Tone } from "./theme.ts";

const SCOPE_TONES: Record<ScopeName, Tone> = {
  local: "green",
  cell: "amber",
  free: "violet",
  global: "rose",
  "implicit global": "blue",
};

const BLOCK_TONES: Readonly<Record<string, Tone>> = { module: "grey", class: "rose", function: "blue" };

/** Each block and each name counts as one entry. */
function withinLimit({ blocks, events }: ScopeFacts, limit: number): [ScopeFacts, string | undefined] {
  let total = 0;
  const shown = blocks.flatMap((block) => {
    const room = limit - total - 1;
    total += 1 + block.symbols.length;
    return room >= 0 ? { ...block, symbols: block.symbols.slice(0, room) } : [];
  });
  return [{ blocks: shown, events: events.slice(0, 2 * shown.length) }, omission(limit, total, "row")];
}

function place({ type, line }: BlockFacts): string {
  return line > 0 ? `${type}, line ${line}` : type;
}

function stackText({ stack }: StackEvent): string {
  return clip(stack.join(" › "), 100);
}

export function ScopeChip({ scope, hint }: { scope: ScopeName; hint?: string }): VNode {
  return (
    <Chip tone={SCOPE_TONES[scope]} hint={hint}>
      {scope}
    </Chip>
  );
}

/** The first block, with the rest inside it. */
function BlockCard({ blocks: [block, ...inside] }: { blocks: readonly BlockFacts[] }): VNode {
  const starts = inside.flatMap(({ depth }, index) => (depth === block.depth + 1 ? index : []));
  const rows = block.symbols.map(({ name, scope, reason, flags }) => [
    <Code>{clip(name)}</Code>,
    <ScopeChip scope={scope} hint={flags.join(" | ")} />,
    <Muted>{reason}</Muted>,
  ]);
  const title = (
    <>
      <b>{clip(block.name)}</b> <Muted> · {place(block)}</Muted>
    </>
  );
  return (
    <Card tone={BLOCK_TONES[block.type] ?? "teal"} title={title}>
      {rows.length > 0 && <Table rows={rows} />}
      {starts.map((start, index) => (
        <BlockCard blocks={inside.slice(start, starts[index + 1])} />
      ))}
    </Card>
  );
}

export const scopesRenderer: Renderer<ScopeFacts> = {
  text(facts, limit) {
    const [{ blocks, events }, omitted] = withinLimit(facts, limit);
    const tables = blocks.flatMap((block) => {
      const rows = tabulate(block.symbols.map(({ name, scope, reason }) => [clip(name), scope, reason]));
      return indented([`${clip(block.name)} (${place(block)})`, ...indented(rows)], block.depth);
    });
    const order = tabulate(events.map((event) => [event.action, clip(event.block), stackText(event)]));
    return paragraphs([tables, ["Block stack:", ...indented(order)], omitted]);
  },

  html(facts, limit) {
    const [{ blocks, events }, omitted] = withinLimit(facts, limit);
    const order = events.map((event) => [
      <Chip tone={event.action === "enter" ? "green" : "grey"}>{event.action}</Chip>,
      <Code>{clip(event.block)}</Code>,
      <Muted>{stackText(event)}</Muted>,
    ]);
    return (
      <Panel title="Symbol table" summary={counted(facts.blocks.length, "block")}>
        <Row>
          <BlockCard blocks={blocks} />
          <Section title="Block stack">
            <Table rows={order} />
          </Section>
        </Row>
        <Omission note={omitted} />
      </Panel>
    );
  },
};
