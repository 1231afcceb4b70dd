// `%%tokens`: the source, cut into tokens.

import type { VNode } from "preact";
import { str } from "../core/str.ts";
import { briefRepr, clip } from "../inspect/brief-repr.ts";
import type { TokenFacts, TokenListFacts } from "../inspect/tokens.ts";
import { Chip, Code, Muted, Omission, Panel } from "./components.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, omission, paragraphs, runsOf, tabulate } from "./text.ts";
import { CODE_FONT, type Tone } from "./theme.ts";

/** What stands for the tokens that have no ink of their own. */
const MARKS: Readonly<Record<string, string>> = { NEWLINE: "↵", INDENT: "→", DEDENT: "←", ENDMARKER: "∎" };

function toneOf({ type, isKeyword }: TokenFacts): Tone {
  if (type === "NAME") return isKeyword ? "violet" : "blue";
  if (type === "OP") return "amber";
  return type in MARKS ? "grey" : "teal";
}

function span({ line, column, endLine, endColumn }: TokenFacts): string {
  return `${line},${column}-${endLine},${endColumn}`;
}

export function TokenChip({ token }: { token: TokenFacts }): VNode {
  return (
    <Chip tone={toneOf(token)} hint={`${token.type} ${span(token)}`}>
      {MARKS[token.type] ?? clip(token.string, 40).replaceAll("\n", "↵")}
    </Chip>
  );
}

function TokenLine({ tokens }: { tokens: readonly TokenFacts[] }): VNode {
  const indentation = tokens.find(({ type }) => !(type in MARKS))?.column ?? 0;
  return (
    <div style="display:flex;margin:3px 0">
      <div style={`flex-shrink:0;min-width:${36 + Math.min(indentation, 40) * 7}px`}>
        <Muted>
          <Code>{tokens[0].line}</Code>
        </Muted>
      </div>
      <div style={`display:flex;flex-wrap:wrap;gap:2px 7px;text-align:center;white-space:pre;${CODE_FONT}`}>
        {tokens.map((token) => (
          <div>
            <TokenChip token={token} />
            <div style="font-size:9px;line-height:13px;opacity:0.6">{token.type}</div>
          </div>
        ))}
      </div>
    </div>
  );
}

export const tokensRenderer: Renderer<TokenListFacts> = {
  text({ tokens }, limit) {
    const rows = tokens
      .slice(0, limit)
      .map((token) => [span(token), token.type, briefRepr(str(token.string))]);
    return paragraphs([tabulate(rows), omission(limit, tokens.length, "token")]);
  },

  html: ({ tokens }, limit) => (
    <Panel title="Tokens" summary={counted(tokens.length, "token")}>
      {runsOf(tokens.slice(0, limit), ({ line }) => line).map((run) => (
        <TokenLine tokens={run} />
      ))}
      <Omission note={omission(limit, tokens.length, "token")} />
    </Panel>
  ),
};
