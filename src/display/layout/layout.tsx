// `%layout`: an object's structs, with pictures of the arrays that they hold.

import type { LayoutFacts } from "../../inspect/layout/layout.ts";
import { Omission, Panel, Prose } from "../components.tsx";
import { FigureView, figureLines, figureOmission } from "../figures.tsx";
import type { Renderer } from "../renderer.ts";
import { counted, paragraphs } from "../text.ts";
import { Structs, structLines } from "./struct.tsx";

function summary({ subject, sizeof }: LayoutFacts): string {
  return `${subject} · ${counted(Number(sizeof), "byte")}`;
}

export const layoutRenderer: Renderer<LayoutFacts> = {
  text: (facts) =>
    paragraphs([
      summary(facts),
      ...facts.structs.map(structLines),
      ...facts.figures.map(figureLines),
      facts.notes,
      figureOmission(facts.figures),
    ]),

  html: (facts) => (
    <Panel title="Layout" summary={summary(facts)}>
      <Structs structs={facts.structs} />
      {facts.figures.map((figure) => (
        <FigureView figure={figure} />
      ))}
      {facts.notes.map((note) => (
        <div style="margin-top:6px;max-width:760px">
          <Prose text={note} />
        </div>
      ))}
      <Omission note={figureOmission(facts.figures)} />
    </Panel>
  ),
};
