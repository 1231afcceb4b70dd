// `%slots`: the table of functions that makes a type behave as it does.

import type { SlotFacts, SlotTableFacts } from "../../inspect/slots.ts";
import { Chip, Code, Muted, Omission, Panel, Section, Table } from "../components.tsx";
import type { Renderer } from "../renderer.ts";
import { omission, paragraphs, tabulate } from "../text.ts";
import { CODE_FONT, type Tone } from "../theme.ts";

const HEADINGS = ["slot", "function", "origin", "special methods"];
const TONES: Record<SlotFacts["origin"], Tone> = {
  own: "green",
  inherited: "blue",
  dispatcher: "rose",
  null: "grey",
};

function originOf({ origin, owner }: SlotFacts): string {
  return origin === "inherited" ? `inherited from ${owner}` : origin;
}

/** The slots that hold a function, and the names of those that are NULL. */
function partition({ slots }: SlotTableFacts): [SlotFacts[], string[]] {
  const all = [...slots.values()];
  return [
    all.filter(({ origin }) => origin !== "null"),
    all.filter(({ origin }) => origin === "null").map(({ name }) => name),
  ];
}

export const slotsRenderer: Renderer<SlotTableFacts> = {
  text(facts, limit) {
    const [filled, empty] = partition(facts);
    const rows = filled.map((slot) => [
      slot.name,
      slot.function ?? "",
      originOf(slot),
      slot.methods.join(" "),
    ]);
    return paragraphs([
      `MRO: ${facts.mro.slice(0, limit).join(" → ")}`,
      tabulate([HEADINGS, ...rows]),
      `NULL: ${empty.join(" ")}`.replace(/(.{1,100})(?: |$)/g, "$1\n").trimEnd(),
      omission(limit, facts.mro.length, "base"),
    ]);
  },

  html(facts, limit) {
    const [filled, empty] = partition(facts);
    const rows = filled.map((slot) => [
      slot.name,
      <b>{slot.function}</b>,
      <Chip tone={TONES[slot.origin]}>{originOf(slot)}</Chip>,
      slot.origin === "dispatcher" ? (
        `calls ${slot.methods.join(", ")}`
      ) : (
        <Muted>{slot.methods.join(" ")}</Muted>
      ),
    ]);
    return (
      <Panel title="Slots" summary={facts.name}>
        <div style="margin-bottom:8px">
          <Muted>MRO </Muted>
          {facts.mro.slice(0, limit).map((name, i) => (
            <>
              {i > 0 && <Muted> → </Muted>}
              <Chip tone={i === 0 ? "green" : "blue"}>
                <Code>{name}</Code>
              </Chip>
            </>
          ))}
        </div>
        <div style={CODE_FONT}>
          <Table headings={HEADINGS} rows={rows} />
        </div>
        <Section title={<Muted>{`${empty.length} slots are NULL`}</Muted>} folded>
          <div style={`${CODE_FONT};opacity:0.68`}>{empty.join(" ")}</div>
        </Section>
        <Omission note={omission(limit, facts.mro.length, "base")} />
      </Panel>
    );
  },
};
