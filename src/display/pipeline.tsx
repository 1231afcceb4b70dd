// `%%pipeline`: what each line of source becomes at each stage.

import type { ComponentChildren, VNode } from "preact";
import { clip } from "../inspect/brief-repr.ts";
import type { InstructionFacts } from "../inspect/bytecode.ts";
import type { SymbolFacts } from "../inspect/scopes.ts";
import { nodeLabel, type PipelineFacts, type StageDifference } from "../inspect/stages.ts";
import { flattenTree, type NodeFacts } from "../inspect/syntax-tree.ts";
import type { TokenFacts } from "../inspect/tokens.ts";
import { argumentText, OpName } from "./bytecode.tsx";
import { Caption, Changes, Muted, Omission, Panel, Section } from "./components.tsx";
import type { Renderer } from "./renderer.ts";
import { ScopeChip } from "./scopes.tsx";
import { NodeChip } from "./syntax-tree.tsx";
import { changeLines, indented, omission, paragraphs, runsOf } from "./text.ts";
import { CODE_FONT, tint } from "./theme.ts";
import { TokenChip } from "./tokens.tsx";

/** Everything that starts on one line. */
interface LineStages {
  readonly line: number;
  readonly source: string;
  readonly tokens: TokenFacts[];
  readonly nodes: [node: NodeFacts, depth: number][];
  readonly symbols: Set<SymbolFacts>;
  readonly instructions: [owner: string, instruction: InstructionFacts][];
}

const MAX_INDENT = 12;

function linesOf(facts: PipelineFacts): LineStages[] {
  const lines = facts.lines.map(
    (source, index): LineStages => ({
      line: index + 1,
      source,
      tokens: [],
      nodes: [],
      symbols: new Set(),
      instructions: [],
    }),
  );
  const at = (line: number) => lines[Math.min(Math.max(line, 1), lines.length) - 1];
  for (const token of facts.tokens) at(token.line).tokens.push(token);
  for (const entry of flattenTree(facts.tree)) at(entry[0].line).nodes.push(entry);
  for (const { symbols } of facts.blocks)
    for (const symbol of symbols) for (const line of symbol.lines) at(line).symbols.add(symbol);
  for (const { name, firstlineno, instructions } of facts.codes) {
    let line = firstlineno;
    for (const instruction of instructions) {
      line = instruction.line ?? line;
      at(line).instructions.push([name, instruction]);
    }
  }
  return lines;
}

/** The lines, cut to `limit` tokens, nodes and instructions each. Blank lines and comments become nothing. */
function withinLimit(facts: PipelineFacts, limit: number): [LineStages[], string | undefined] {
  let total = 0;
  const shown = linesOf(facts).flatMap((stages) => {
    const { tokens, nodes, symbols, instructions } = stages;
    const size = Math.max(tokens.length, nodes.length, instructions.length);
    const room = limit - total;
    total += size;
    if (size === 0 || room <= 0) return [];
    const outermost = nodes.reduce((least, [, depth]) => Math.min(least, depth), Infinity);
    return {
      ...stages,
      tokens: tokens.slice(0, room),
      nodes: nodes
        .slice(0, room)
        .map(([node, depth]): [NodeFacts, number] => [node, Math.min(depth - outermost, MAX_INDENT)]),
      symbols: new Set([...symbols].slice(0, room)),
      instructions: instructions.slice(0, room),
    };
  });
  return [shown, omission(limit, total, "row")];
}

function lineText({ line, source, tokens, nodes, symbols, instructions }: LineStages): string[] {
  const stage = (name: string, rows: string[]) =>
    rows.map((row, index) => `    ${(index === 0 ? name : "").padEnd(10)}${row}`.trimEnd());
  return [
    `${String(line).padEnd(3)} ${clip(source, 100)}`,
    ...stage("tokens", [tokens.map(({ type, string }) => clip(string.trim(), 40) || type).join(" ")]),
    ...stage(
      "tree",
      nodes.map(([node, depth]) => "  ".repeat(depth) + nodeLabel(node)),
    ),
    ...stage(
      "names",
      [...symbols].map(({ name, scope }) => `${clip(name)}: ${scope}`),
    ),
    ...stage(
      "bytecode",
      instructions.map(
        ([owner, each]) => `${clip(owner, 30)} ${each.offset} ${each.opname} ${argumentText(each)}`,
      ),
    ),
  ];
}

function LineRow({ stages }: { stages: LineStages }): VNode {
  const cell = (rows: ComponentChildren[]) => (
    <div style="padding:3px 0 8px">
      {rows.map((row) => (
        <div>{row}</div>
      ))}
    </div>
  );
  const bytecode = runsOf(stages.instructions, ([owner]) => owner).flatMap((run) => [
    <Caption>{`in ${clip(run[0][0], 30)}`}</Caption>,
    ...run.map(([, each]) => [
      <Muted>{String(each.offset).padStart(3)} </Muted>,
      <OpName instruction={each} />,
      ` ${argumentText(each)}`,
    ]),
  ]);
  return (
    <>
      <div
        style={`grid-column:1 / 5;padding:2px 8px;border-radius:4px;background-color:${tint("grey", 0.13)}`}
      >
        <Muted>{stages.line}</Muted> {clip(stages.source, 120)}
      </div>
      <div style="display:flex;flex-wrap:wrap;align-content:flex-start;gap:3px;max-width:220px;padding:4px 0 8px;line-height:16px">
        {stages.tokens.map((token) => (
          <TokenChip token={token} />
        ))}
      </div>
      {cell(stages.nodes.map(([node, depth]) => ["  ".repeat(depth), <NodeChip node={node} />]))}
      {cell(
        [...stages.symbols].map(({ name, scope, reason }) => [
          `${clip(name, 24)} `,
          <ScopeChip scope={scope} hint={reason} />,
        ]),
      )}
      {cell(bytecode)}
    </>
  );
}

function verdict({ isRejected, changes }: StageDifference): string {
  if (isRejected) return "plain Python raises a SyntaxError by this stage";
  return changes.length === 0 ? "the same as in plain Python" : "changed";
}

function differenceHtml(differences: readonly StageDifference[], limit: number): VNode {
  return (
    <Panel title="Pipeline" summary="what the active dialects changed">
      {differences.map((each) => (
        <Section title={each.stage} note={verdict(each)} folded={each.changes.length === 0}>
          <Changes changes={each.changes.slice(0, limit)} />
          <Omission note={omission(limit, each.changes.length, "row")} />
        </Section>
      ))}
    </Panel>
  );
}

function differenceText(differences: readonly StageDifference[], limit: number): string {
  return paragraphs(
    differences.flatMap((each) => [
      [`${each.stage}: ${verdict(each)}`, ...indented(changeLines(each.changes.slice(0, limit)))],
      omission(limit, each.changes.length, "row"),
    ]),
  );
}

export const pipelineRenderer: Renderer<PipelineFacts> = {
  text(facts, limit) {
    if (facts.differences) return differenceText(facts.differences, limit);
    const [lines, omitted] = withinLimit(facts, limit);
    return paragraphs([...lines.map(lineText), omitted]);
  },

  html(facts, limit) {
    if (facts.differences) return differenceHtml(facts.differences, limit);
    const [lines, omitted] = withinLimit(facts, limit);
    return (
      <Panel title="Pipeline" summary="what each line becomes">
        <div
          style={`display:grid;grid-template-columns:auto auto auto auto;gap:0 20px;white-space:pre;${CODE_FONT}`}
        >
          {["tokens →", "syntax tree →", "symbol table →", "bytecode"].map((stage) => (
            <Caption>{stage}</Caption>
          ))}
          {lines.map((stages) => (
            <LineRow stages={stages} />
          ))}
        </div>
        <Omission note={omitted} />
      </Panel>
    );
  },
};
