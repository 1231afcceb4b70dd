// `%%ast`: the syntax tree, with a fold at every node.

import type { VNode } from "preact";
import { nodeLabel } from "../inspect/stages.ts";
import { flattenTree, type NodeFacts } from "../inspect/syntax-tree.ts";
import { Chip, CodeBlock, Muted, Omission, Panel } from "./components.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, omission, paragraphs } from "./text.ts";
import { type Tone, tint } from "./theme.ts";

export interface TreeFacts {
  readonly tree: NodeFacts;
}

/** Browsers flatten markup that is nested much deeper. */
const MAX_DEPTH = 100;
const TOO_DEEP = `Nodes more than ${MAX_DEPTH} levels down are not drawn; they are in the view's .tree.`;

function toneOf({ type, category, attributes }: NodeFacts): Tone {
  if (type === "Constant") return "teal";
  if (type === "Call") return "rose";
  if (attributes.has("ctx")) return attributes.get("ctx") === "Load" ? "blue" : "green";
  return category === "stmt" ? "violet" : category === "expr" || category === "pattern" ? "amber" : "grey";
}

/** The tree with only its first `limit` nodes, its full size, and the note on what is missing. */
function pruned(tree: NodeFacts, limit: number): [NodeFacts, number, string | undefined] {
  const nodes = flattenTree(tree);
  const kept = new Set(nodes.slice(0, limit).flatMap(([node, depth]) => (depth <= MAX_DEPTH ? node : [])));
  const prune = (node: NodeFacts): NodeFacts => ({
    ...node,
    children: node.children.filter((child) => kept.has(child)).map(prune),
  });
  const isTooDeep = kept.size < Math.min(limit, nodes.length);
  return [prune(tree), nodes.length, isTooDeep ? TOO_DEEP : omission(limit, nodes.length, "node")];
}

export function NodeChip({ node }: { node: NodeFacts }): VNode {
  return (
    <>
      <Chip tone={toneOf(node)} hint={`line ${node.line}`}>
        {node.type}
      </Chip>
      {[...node.attributes].map(([name, value]) => (
        <>
          <Muted>{` ${name}=`}</Muted>
          {value}
        </>
      ))}
    </>
  );
}

function Branch({ node }: { node: NodeFacts }): VNode {
  const label = (
    <>
      {node.field && <Muted>{`${node.field} `}</Muted>}
      <NodeChip node={node} />
    </>
  );
  if (node.children.length === 0) return <div style="padding-left:13px">{label}</div>;
  return (
    <details open>
      <summary style="cursor:pointer;display:list-item">{label}</summary>
      <div style={`margin-left:3px;padding-left:16px;border-left:1px solid ${tint(toneOf(node), 0.5)}`}>
        {node.children.map((child) => (
          <Branch node={child} />
        ))}
      </div>
    </details>
  );
}

function branchLines(node: NodeFacts): string[] {
  const below = node.children.flatMap((child, index) => {
    const [first, rest] = index === node.children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return branchLines(child).map((line, row) => (row === 0 ? first : rest) + line);
  });
  return [(node.field && `${node.field}: `) + nodeLabel(node), ...below];
}

export const treeRenderer: Renderer<TreeFacts> = {
  text({ tree }, limit) {
    const [shown, , omitted] = pruned(tree, limit);
    return paragraphs([branchLines(shown), omitted]);
  },

  html({ tree }, limit) {
    const [shown, size, omitted] = pruned(tree, limit);
    return (
      <Panel title="Syntax tree" summary={counted(size, "node")}>
        <CodeBlock>
          <Branch node={shown} />
        </CodeBlock>
        <Omission note={omitted} />
      </Panel>
    );
  },
};
