// The parts from which every view is built. Preact escapes all text, so users' text stays text.

import type { ComponentChildren, VNode } from "preact";
import { render } from "preact-render-to-string";
import type { Change } from "../inspect/difference.ts";
import { CODE_FONT, ROW_HEIGHT, RULE, stroke, type Tone, tint } from "./theme.ts";

interface Parent {
  children?: ComponentChildren;
}

export function toHtml(view: VNode): string {
  return render(view);
}

/** The frame of a whole view. Its classes keep MathJax away from dollar signs. */
export function Panel({ title, summary, children }: Parent & { title: string; summary?: string }): VNode {
  return (
    <div
      class="pyglass-view tex2jax_ignore mathjax_ignore"
      style={`border:${RULE};border-radius:8px;margin:2px 0;font-size:13px;line-height:${ROW_HEIGHT}px;text-align:left`}
    >
      <div style={`padding:6px 12px;border-bottom:${RULE};background-color:${tint("grey", 0.09)}`}>
        <b>{title}</b> {summary && <Muted> · {summary}</Muted>}
      </div>
      <div style="padding:8px 12px 10px;overflow-x:auto">{children}</div>
    </div>
  );
}

/** A titled part of a view, which the reader can fold. */
export function Section(
  props: Parent & { title: ComponentChildren; note?: string; folded?: boolean },
): VNode {
  return (
    <details open={!props.folded} style="margin:4px 0">
      <summary style="cursor:pointer;display:list-item">
        <b>{props.title}</b> {props.note && <Muted> · {props.note}</Muted>}
      </summary>
      <div style="padding:4px 0 4px 14px">{props.children}</div>
    </details>
  );
}

export function Muted({ children }: Parent): VNode {
  return <span style="opacity:0.68">{children}</span>;
}

export function Code({ children }: Parent): VNode {
  return <span style={`${CODE_FONT};white-space:pre`}>{children}</span>;
}

/** A sentence in which backquotes mark code. */
export function Prose({ text }: { text: string }): VNode {
  const parts = text.split(/`(.+?)`(?=[\s.,:)]|$)/);
  return <>{parts.map((part, i) => (i % 2 === 0 ? part : <span style={CODE_FONT}>{part}</span>))}</>;
}

/** A block of code, or of other things in the code font. */
export function CodeBlock({ children }: Parent): VNode {
  return <div style={`${CODE_FONT};white-space:pre`}>{children}</div>;
}

/** A word with a colour that tells its kind. `hint` shows on hovering. */
export function Chip({ tone, hint, children }: Parent & { tone: Tone; hint?: string }): VNode {
  return (
    <span title={hint} style={`background-color:${tint(tone, 0.2)};border-radius:4px;padding:1px 5px`}>
      {children}
    </span>
  );
}

/** A box with a coloured edge, for one object, block or scope. */
export function Card({ tone, title, children }: Parent & { tone: Tone; title: ComponentChildren }): VNode {
  const edges = `border:${RULE};border-left:3px solid ${stroke(tone)};border-radius:6px`;
  return (
    <div style={`${edges};margin:6px 0;padding:4px 10px 6px;background-color:${tint(tone, 0.05)}`}>
      <div>{title}</div>
      {children}
    </div>
  );
}

/** Children side by side, wrapping when there is no room. */
export function Row({ gap = 24, children }: Parent & { gap?: number }): VNode {
  return <div style={`display:flex;flex-wrap:wrap;align-items:flex-start;gap:4px ${gap}px`}>{children}</div>;
}

/** A grid rather than a `<table>`, which each front end would restyle in its own way. */
export function Table({ headings, rows }: { headings?: string[]; rows: ComponentChildren[][] }): VNode {
  const columns = (headings ?? rows[0] ?? []).map(() => "auto").join(" ");
  return (
    <div style={`display:grid;grid-template-columns:${columns};justify-content:start;gap:1px 18px`}>
      {headings?.map((heading) => (
        <Caption>{heading}</Caption>
      ))}
      {rows.flatMap((row) => row.map((cell) => <div>{cell}</div>))}
    </div>
  );
}

/** A small heading over a column or a picture. */
export function Caption({ children }: Parent): VNode {
  return <div style="font-size:11px;opacity:0.6;letter-spacing:0.03em;white-space:pre">{children}</div>;
}

/** An SVG as an image, the one form of it that an untrusted notebook shows. */
export function Picture({ svg, description }: { svg: string; description: string }): VNode {
  const source = `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;
  return <img src={source} alt={description} style="display:block;max-width:none;margin:0" />;
}

/** Says what a view left out, if anything. */
export function Omission({ note }: { note: string | undefined }): VNode | null {
  if (!note) return null;
  return (
    <div style={`margin-top:6px;padding:2px 8px;border-radius:4px;background-color:${tint("amber", 0.14)}`}>
      {note}
    </div>
  );
}

export function Changes({ changes }: { changes: readonly Change[] }): VNode {
  const fills = {
    "+": `background-color:${tint("green", 0.18)}`,
    "-": `background-color:${tint("rose", 0.16)}`,
    " ": "opacity:0.68",
  };
  return (
    <CodeBlock>
      {changes.map(({ sign, text }) => (
        <div style={fills[sign]}>{` ${sign} ${text}`}</div>
      ))}
    </CodeBlock>
  );
}
