// A C struct, drawn as a stack of its fields with the lowest address on top.

import type { VNode } from "preact";
import type { Field, Struct } from "../../inspect/layout/sketch.ts";
import { Caption } from "../components.tsx";
import { indented, tabulate } from "../text.ts";
import { CODE_FONT, type Tone, tint } from "../theme.ts";

const TONES: Record<Field["role"], Tone> = {
  header: "violet",
  number: "teal",
  pointer: "blue",
  null: "grey",
  array: "amber",
  opaque: "grey",
};

function FieldRow({ field }: { field: Field }): VNode {
  const isFaint = field.role === "opaque" || field.role === "null";
  const fill = `padding:0 8px;background-color:${tint(TONES[field.role], isFaint ? 0.12 : 0.17)}${isFaint ? ";opacity:0.65" : ""}`;
  return (
    <>
      <div style="opacity:0.6;text-align:right;padding-right:8px">{field.offset}</div>
      <div style="opacity:0.6;text-align:right;padding-right:8px">{field.size}</div>
      <div style={fill} title={field.type}>
        {field.name}
      </div>
      <div style={fill}>{field.role === "array" ? field.type : <b>{field.text}</b>}</div>
      <div style="opacity:0.68;padding-left:10px;white-space:normal;font-family:sans-serif">{field.note}</div>
    </>
  );
}

function Heading({ name, isFirst }: { name: string; isFirst: boolean }): VNode {
  const room = isFirst ? "" : "margin-top:8px;";
  return (
    <>
      <Caption>{isFirst && "offset "}</Caption>
      <Caption>{isFirst && "size "}</Caption>
      <b style={`${room}padding:0 8px`}>{name}</b>
      <div />
      <div />
    </>
  );
}

/** One grid holds them all, so that their columns line up. */
export function Structs({ structs }: { structs: readonly Struct[] }): VNode {
  return (
    <div
      style={`display:grid;grid-template-columns:auto auto auto auto auto;justify-content:start;gap:1px 0;white-space:pre;${CODE_FONT}`}
    >
      {structs.map(({ name, members }, i) => [
        <Heading name={name} isFirst={i === 0} />,
        members.map((field) => <FieldRow field={field} />),
      ])}
    </div>
  );
}

export function structLines({ name, members }: Struct): string[] {
  const rows = members.map(({ offset, size, type, name, text, note }) => [
    String(offset).padStart(6),
    String(size).padStart(4),
    type,
    name,
    text,
    note ?? "",
  ]);
  return [name, ...indented(tabulate([["offset", "size", "type", "field", "value", ""], ...rows]))];
}
