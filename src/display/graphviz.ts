// Lays out graphs with Graphviz. Its WebAssembly build starts only asynchronously, and the VM's thread
// never returns to its event loop, so it runs in a process of its own.

import { INK, paper, stroke, type Tone } from "./theme.ts";

const TIMEOUT_MS = 10_000;

const SCRIPT = `require(process.argv[1]).instance().then((viz) => {
  const graphs = JSON.parse(require("fs").readFileSync(0, "utf8"));
  process.stdout.write(JSON.stringify(graphs.map((dot) => viz.renderString(dot, { format: "svg" }))));
});`;

/** Text for a label in Graphviz's HTML-like syntax. */
export function escapeLabel(text: string): string {
  // Graphviz reads a backslash and a letter as a name to substitute, and XML has no control characters.
  const safe = text
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff]/gu, "\ufffd")
    .replaceAll("\\", "\\\\");
  return safe.replace(/[&<>"'[\]]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The label of a node that is a rounded box. The lines are markup, so users' text needs `escapeLabel`. */
export function boxLabel(tone: Tone, lines: readonly string[]): string {
  const rows = lines.map((line) => `<tr><td align="left">${line}</td></tr>`).join("");
  const content = `<table border="0" cellspacing="2" cellpadding="0">${rows}</table>`;
  const frame = `style="rounded" bgcolor="${paper(tone)}" color="${stroke(tone)}" cellborder="0" cellpadding="1"`;
  return `<<table ${frame}><tr><td>${content}</td></tr></table>>`;
}

/** A directed graph in the views' style. Nodes need an opaque fill, since their text is always dark. */
export function digraph(statements: readonly string[]): string {
  return `digraph {
    graph [bgcolor=transparent, nodesep=0.22, ranksep=0.25, pad=0.05];
    node [shape=plain, fontname=Courier, fontsize=9, fontcolor="${INK}"];
    edge [color="${stroke("grey")}", fontcolor="${stroke("grey")}", fontname=Courier, fontsize=9, arrowsize=0.6];
    ${statements.join("\n")}
  }`;
}

/** The SVG for each graph, or undefined if Graphviz failed or took too long. One call costs a process. */
export function drawGraphs(graphs: readonly string[]): string[] | undefined {
  if (graphs.length === 0) return [];
  const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
  const { status, stdout } = spawnSync(process.execPath, ["-e", SCRIPT, require.resolve("@viz-js/viz")], {
    input: JSON.stringify(graphs),
    encoding: "utf8",
    timeout: TIMEOUT_MS,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) return undefined;
  return (JSON.parse(stdout) as string[]).map(compact);
}

/** Drops the prologue and comments, and sets the font once rather than on every line of text. */
function compact(svg: string): string {
  return svg
    .slice(svg.indexOf("<svg"))
    .replace(
      /<!--.*?-->|<title>.*?<\/title>| font-family="[^"]*"| xml:space="preserve"| text-anchor="start"|\n(?=<)/gs,
      "",
    )
    .replace(
      "<svg",
      `<svg xml:space="preserve" font-family="Menlo,'DejaVu Sans Mono','Courier New',monospace"`,
    );
}
