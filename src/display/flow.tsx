// `%%cfg`: each flow graph before and after optimisation, and what each pass changed.

import type { VNode } from "preact";
import { clip } from "../inspect/brief-repr.ts";
import {
  type BasicBlockFacts,
  type EdgeFacts,
  type FlowFacts,
  type GraphFacts,
  listing,
} from "../inspect/flow.ts";
import {
  Caption,
  Changes,
  Code,
  CodeBlock,
  Muted,
  Omission,
  Panel,
  Picture,
  Row,
  Section,
} from "./components.tsx";
import { boxLabel, digraph, drawGraphs, escapeLabel } from "./graphviz.ts";
import type { Renderer } from "./renderer.ts";
import { changeLines, counted, indented, paragraphs } from "./text.ts";
import { stroke, type Tone } from "./theme.ts";

/** A larger graph is listed instead: its drawing would be slow to make and hard to read. */
const MAX_DRAWN_BLOCKS = 60;

const EDGE_STYLES: Record<EdgeFacts["kind"], string> = {
  next: "weight=4",
  jump: `color="${stroke("violet")}"`,
  exception: `color="${stroke("rose")}", style=dashed`,
};

function omittedNote({ omitted }: FlowFacts, limit: number): string | undefined {
  if (omitted.length === 0) return undefined;
  const advice = "Choose one with --only NAME, or raise --limit (in Python, only= and limit=).";
  return `Left out, to stay within ${limit} instructions: ${clip(omitted.join(", "), 200)}. ${advice}`;
}

function dotOf(blocks: readonly BasicBlockFacts[]): string {
  const edges = blocks.flatMap((block) => block.edges);
  const nodes = blocks.map(({ name, instructions }, index) => {
    const kinds = edges.filter(({ target }) => target === name).map(({ kind }) => kind);
    const tone: Tone = kinds.includes("exception")
      ? "rose"
      : index === 0 || kinds.length > 0
        ? "blue"
        : "grey";
    const lines = [`<b>${name}</b>`, ...instructions.map(({ text }) => escapeLabel(clip(text, 44)))];
    return `${name} [label=${boxLabel(tone, lines)}];`;
  });
  const arrows = blocks.flatMap(({ name, edges }) =>
    edges.map(({ kind, target }) => `${name} -> ${target} [${EDGE_STYLES[kind]}];`),
  );
  return digraph([...nodes, ...arrows]);
}

function drawings(graphs: readonly GraphFacts[]): Map<readonly BasicBlockFacts[], string | undefined> {
  const drawn = graphs
    .flatMap(({ before, after }) => [before, after])
    .filter(({ length }) => length <= MAX_DRAWN_BLOCKS);
  const svgs = drawGraphs(drawn.map(dotOf));
  return new Map(drawn.map((blocks, index) => [blocks, svgs?.[index]]));
}

function Graph({
  title,
  blocks,
  svg,
}: {
  title: string;
  blocks: readonly BasicBlockFacts[];
  svg: string | undefined;
}): VNode {
  const size = blocks.reduce((total, { instructions }) => total + instructions.length, 0);
  const caption = `${title} · ${counted(blocks.length, "block")} · ${counted(size, "instruction")}`;
  return (
    <div>
      <Caption>{svg ? caption : `${caption} · not drawn`}</Caption>
      {svg ? (
        <Picture svg={svg} description={`The flow graph ${title}`} />
      ) : (
        <CodeBlock>{listing(blocks).join("\n")}</CodeBlock>
      )}
    </div>
  );
}

function Passes({ graph }: { graph: GraphFacts }): VNode {
  const idle = graph.passes.filter(({ changes }) => changes.length === 0).map(({ name }) => name);
  return (
    <div style="margin-top:8px">
      <Caption>what each pass changed</Caption>
      {graph.passes
        .filter(({ changes }) => changes.length > 0)
        .map(({ name, purpose, changes }) => (
          <Section title={<Code>{name}</Code>} note={purpose} folded>
            <Changes changes={changes} />
          </Section>
        ))}
      <Section title={<Muted>{`${idle.length} changed nothing`}</Muted>} folded>
        <CodeBlock>{idle.join("\n")}</CodeBlock>
      </Section>
    </div>
  );
}

function graphText({ qualname, before, after, passes }: GraphFacts): string[][] {
  return [
    [`${qualname}, as generated:`, ...indented(listing(before))],
    ...passes.map(({ name, changes }) =>
      changes.length > 0 ? [`${name}:`, ...indented(changeLines(changes))] : [],
    ),
    [`${qualname}, after the passes:`, ...indented(listing(after))],
  ];
}

export const flowRenderer: Renderer<FlowFacts> = {
  text: (facts, limit) => paragraphs([...facts.graphs.flatMap(graphText), omittedNote(facts, limit)]),

  html(facts, limit) {
    const svgs = drawings(facts.graphs);
    return (
      <Panel title="Control flow" summary="grey runs on, violet jumps, dashed rose is taken on an exception">
        {facts.graphs.map((graph) => (
          <Section title={clip(graph.qualname)}>
            <Row gap={40}>
              <Graph title="as generated" blocks={graph.before} svg={svgs.get(graph.before)} />
              <Graph title="after the passes" blocks={graph.after} svg={svgs.get(graph.after)} />
            </Row>
            <Passes graph={graph} />
          </Section>
        ))}
        <Omission note={omittedNote(facts, limit)} />
      </Panel>
    );
  },
};
