// `%graph`: objects as boxes, and references as arrows.

import type { GraphFacts, GraphNode } from "../../inspect/graph.ts";
import { Chip, CodeBlock, Omission, Panel, Picture, Row } from "../components.tsx";
import { digraph, drawGraphs, escapeLabel } from "../graphviz.ts";
import type { Renderer } from "../renderer.ts";
import { counted, indented, paragraphs, tabulate } from "../text.ts";
import { paper, stroke, type Tone } from "../theme.ts";

/** Graphviz takes more than linear time, and a larger picture could not be read. */
const MAX_DRAWN = 200;

function box(tone: Tone, title: string, rows: readonly string[]): string {
  const frame = `bgcolor="${paper(tone)}" color="${stroke(tone)}" cellborder="0" cellspacing="0" cellpadding="3"`;
  return `<<table ${frame}><tr><td colspan="2" port="top" bgcolor="${stroke(tone)}55">${escapeLabel(title)}</td></tr>${rows.join("")}</table>>`;
}

function nodeStatements({ title, references, isCut, isShared }: GraphNode, index: number): string[] {
  const rows = references.map(({ label, target, text }, i) => {
    const name = `<td align="right"><font color="#5b6270">${escapeLabel(label)} </font></td>`;
    return `<tr>${name}<td align="${target === undefined ? "left" : "right"}" port="r${i}">${target === undefined ? escapeLabel(text) : "•"}</td></tr>`;
  });
  if (isCut) rows.push('<tr><td colspan="2">…</td></tr>');
  const arrows = references.flatMap(({ target, isInCycle }, i) =>
    target === undefined
      ? []
      : `n${index}:r${i}:e -> n${target}${target === index ? "" : isInCycle && target < index ? ":top" : ":top:w"} [color="${stroke(isInCycle ? "rose" : "grey")}"];`,
  );
  return [`n${index} [label=${box(isShared ? "amber" : "blue", title, rows)}];`, ...arrows];
}

function dotOf({ roots, nodes }: GraphFacts): string {
  return digraph([
    "graph [rankdir=LR, ranksep=0.45, nodesep=0.15, nslimit=3, mclimit=0.3]; node [fontsize=10];",
    ...roots.map(
      ({ label, target }, i) =>
        `root${i} [label=${box("green", label, [])}]; root${i} -> n${target}:top:w [color="${stroke("green")}"];`,
    ),
    ...nodes.flatMap(nodeStatements),
  ]);
}

function nodeLines({ title, references, isCut, isShared }: GraphNode, index: number): string[] {
  const rows = references.map(({ label, target, text, isInCycle }) => [
    label,
    target === undefined ? text : `→ #${target}${isInCycle ? " (in a cycle)" : ""}`,
  ]);
  return [
    `#${index} ${title}${isShared ? " (shared)" : ""}`,
    ...indented([...tabulate(rows), ...(isCut ? ["…"] : [])]),
  ];
}

function listed({ roots, nodes }: GraphFacts): string {
  return paragraphs([roots.map(({ label, target }) => `${label} → #${target}`), nodes.flatMap(nodeLines)]);
}

function leftOut({ isCut }: GraphFacts, limit: number): string | undefined {
  if (!isCut) return undefined;
  return `Showing at most ${limit} objects, and ${Math.ceil(limit / 3)} references from each. To see more, add --limit ${4 * limit} (in Python, limit=${4 * limit}).`;
}

export const graphRenderer: Renderer<GraphFacts> = {
  text: (facts, limit) => paragraphs([listed(facts), leftOut(facts, limit)]),

  html(facts, limit) {
    const { nodes } = facts;
    const [svg] = drawGraphs(nodes.length <= MAX_DRAWN ? [dotOf(facts)] : []) ?? [];
    return (
      <Panel title="Graph" summary={counted(nodes.length, "object") + (svg ? "" : " · too many to draw")}>
        {svg ? (
          <Picture svg={svg} description="The objects and the references between them" />
        ) : (
          <CodeBlock>{listed(facts)}</CodeBlock>
        )}
        {svg && (
          <div style="margin-top:6px;font-size:11px">
            <Row gap={8}>
              {nodes.some(({ isShared }) => isShared) && (
                <Chip tone="amber">shared: several arrows lead to it</Chip>
              )}
              {nodes.some(({ references }) => references.some(({ isInCycle }) => isInCycle)) && (
                <Chip tone="rose">a red arrow is part of a cycle</Chip>
              )}
            </Row>
          </div>
        )}
        <Omission note={leftOut(facts, limit)} />
      </Panel>
    );
  },
};
