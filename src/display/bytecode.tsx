// `%%dis`: bytecode beside its source.

import type { ComponentChildren, VNode } from "preact";
import { clip } from "../inspect/brief-repr.ts";
import type { BytecodeFacts, CodeFacts, InstructionFacts } from "../inspect/bytecode.ts";
import type { OpFamily } from "../inspect/opcode-meanings.ts";
import { Caption, Chip, Code, Muted, Omission, Panel, Section, Table } from "./components.tsx";
import { JumpArrows } from "./jump-arrows.tsx";
import type { Renderer } from "./renderer.ts";
import { counted, omission, pad, paragraphs, runsOf, widest } from "./text.ts";
import { CODE_FONT, ROW_HEIGHT, type Tone, tint } from "./theme.ts";

const FAMILY_TONES: Record<OpFamily, Tone> = {
  load: "blue",
  store: "green",
  compute: "amber",
  call: "rose",
  control: "violet",
  other: "grey",
};

const SOURCE_WIDTH = 44;
const ARGUMENT_WIDTH = 30;
const MAX_TABLE_ITEMS = 40;
const MAX_DEPTH_MARKS = 10;

/** The code objects, cut to `limit` instructions in all, and the note that says so. */
function withinLimit({ codes }: BytecodeFacts, limit: number): [CodeFacts[], string | undefined] {
  let total = 0;
  const shown = codes.flatMap((code) => {
    const room = limit - total;
    total += code.instructions.length;
    return room > 0 ? { ...code, instructions: code.instructions.slice(0, room) } : [];
  });
  return [shown, omission(limit, total, "instruction")];
}

/** Instructions by source line. One that has no line stays with those before it, as in `dis`. */
function byLine(
  instructions: readonly InstructionFacts[],
): { line: number | undefined; run: InstructionFacts[] }[] {
  let current: number | undefined;
  const lined = instructions.map((instruction) => {
    current = instruction.line ?? current;
    return { instruction, line: current };
  });
  return runsOf(lined, ({ line }) => line).map((run) => ({
    line: run[0].line,
    run: run.map(({ instruction }) => instruction),
  }));
}

function sourceAt(lines: readonly string[], line: number | undefined): string {
  return clip((lines[(line ?? 0) - 1] ?? "").replaceAll("\t", "    "), SOURCE_WIDTH);
}

function tablesOf(code: CodeFacts): [title: string, items: readonly string[]][] {
  const handlers = code.exceptionTable.map(
    ({ start, end, target, depth, lasti }) =>
      `${start} to ${end - 2} -> ${target} [${depth}]${lasti ? " lasti" : ""}`,
  );
  const numbered = (items: readonly string[]) => items.map((item, index) => `${index}: ${item}`);
  const tables: [string, readonly string[]][] = [
    ["constants", numbered(code.constants)],
    ["names", numbered(code.names)],
    ["locals", numbered(code.varnames)],
    ["cells", code.cellvars],
    ["free variables", code.freevars],
    ["exception table", handlers],
  ];
  return tables
    .filter(([, items]) => items.length > 0)
    .map(([title, items]) => {
      const more = items.length > MAX_TABLE_ITEMS ? [`and ${items.length - MAX_TABLE_ITEMS} more`] : [];
      return [title, [...items.slice(0, MAX_TABLE_ITEMS).map((item) => clip(item, 70)), ...more]];
    });
}

/** The columns of the `dis` module, then the source. */
function codeText(code: CodeFacts, lines: readonly string[]): string[] {
  const rows = byLine(code.instructions).flatMap(({ line, run }, group) => {
    const listed = run.map(({ offset, opname, arg, argrepr, isJumpTarget }, index): [string, string] => {
      const left = `${String(index === 0 ? (line ?? "") : "").padStart(3)}     ${isJumpTarget ? ">>" : "  "} ${String(offset).padStart(4)}`;
      const argument = `${String(arg ?? "").padStart(5)}${argrepr && ` (${clip(argrepr)})`}`;
      return [
        `${left} ${opname.padEnd(20)} ${argument}`.trimEnd(),
        index === 0 ? sourceAt(lines, line).trim() : "",
      ];
    });
    return group === 0 ? listed : [["", ""], ...listed];
  });
  const width = Math.min(widest(rows.map(([left]) => left)), 72);
  return rows.map(([left, source]) => (source ? `${pad(left, width)}  # ${source}` : left));
}

export function OpName({
  instruction,
}: {
  instruction: Pick<InstructionFacts, "opname" | "family" | "meaning">;
}): VNode {
  return (
    <Chip tone={FAMILY_TONES[instruction.family]} hint={instruction.meaning}>
      {instruction.opname}
    </Chip>
  );
}

export function argumentText({ arg, argrepr }: InstructionFacts): string {
  return clip(argrepr || String(arg ?? ""), ARGUMENT_WIDTH);
}

function stackText({ stackEffect, depth = 0 }: InstructionFacts): string {
  const effect = stackEffect === 0 ? "" : `${stackEffect > 0 ? "+" : "−"}${Math.abs(stackEffect)}`;
  return `${effect.padStart(3)} ${depth > MAX_DEPTH_MARKS ? depth : "▪".repeat(Math.max(depth, 0))}`;
}

/** Columns stand side by side, and agree because every row has one height. */
function Listing({ code, lines }: { code: CodeFacts; lines: readonly string[] }): VNode {
  const { instructions } = code;
  const groups = byLine(instructions);
  const rowOf = new Map(instructions.map(({ offset }, row) => [offset, row]));
  const arrows = instructions.flatMap(({ target }, from) =>
    target === undefined ? [] : { from, to: rowOf.get(target) ?? instructions.length },
  );
  const column = (
    heading: string,
    content: (group: (typeof groups)[number]) => ComponentChildren,
    style = CODE_FONT,
  ) => (
    <div style="flex-shrink:0">
      <Caption>{`  ${heading}`}</Caption>
      <div style={`${style};white-space:pre`}>
        {groups.map((group, index) => (
          <div
            style={`height:${group.run.length * ROW_HEIGHT}px;padding:0 7px${index % 2 ? `;background-color:${tint("grey", 0.09)}` : ""}`}
          >
            {content(group)}
          </div>
        ))}
      </div>
    </div>
  );
  const each =
    (cell: (instruction: InstructionFacts) => ComponentChildren) => (group: (typeof groups)[number]) =>
      group.run.map((instruction) => <div style={`height:${ROW_HEIGHT}px`}>{cell(instruction)}</div>);
  const plain = (cell: (instruction: InstructionFacts) => string) => (group: (typeof groups)[number]) =>
    group.run.map(cell).join("\n");
  const numberWidth = String(lines.length).length;
  return (
    <div style="display:flex">
      {column("source", ({ line }) => (
        <>
          <Muted>{String(line || "").padStart(numberWidth)}</Muted> {sourceAt(lines, line)}
        </>
      ))}
      <div style={`flex-shrink:0;padding-top:${ROW_HEIGHT}px`}>
        <JumpArrows arrows={arrows} rows={instructions.length} />
      </div>
      {column(
        "",
        (group) => (
          <Muted>{plain(({ offset }) => String(offset))(group)}</Muted>
        ),
        `${CODE_FONT};text-align:right`,
      )}
      {column(
        "instruction",
        each((instruction) => <OpName instruction={instruction} />),
      )}
      {column(
        "",
        (group) => (
          <Muted>{plain(({ arg, argrepr }) => (argrepr ? String(arg) : ""))(group)}</Muted>
        ),
        `${CODE_FONT};text-align:right`,
      )}
      {column("argument", plain(argumentText))}
      {column("stack", (group) => (
        <Muted>{plain(stackText)(group)}</Muted>
      ))}
      {column(
        "meaning",
        (group) => (
          <Muted>{plain(({ meaning }) => meaning)(group)}</Muted>
        ),
        "font-size:12px",
      )}
    </div>
  );
}

export function CodeSections({ facts, limit }: { facts: BytecodeFacts; limit: number }): VNode {
  const [codes, omitted] = withinLimit(facts, limit);
  const items = (texts: readonly string[]) => (
    <div style="display:flex;flex-wrap:wrap;gap:0 16px">
      {texts.map((text) => (
        <Code>{text}</Code>
      ))}
    </div>
  );
  return (
    <>
      {codes.map((code) => (
        <Section
          title={clip(code.qualname)}
          note={[`stack size ${code.stacksize}`, ...code.flags].join(" · ")}
        >
          <Listing code={code} lines={facts.lines} />
          <div style="margin:6px 7px 0">
            <Table
              rows={tablesOf(code).map(([title, texts]) => [<Caption>{title}</Caption>, items(texts)])}
            />
          </div>
        </Section>
      ))}
      <Omission note={omitted} />
    </>
  );
}

export const bytecodeRenderer: Renderer<BytecodeFacts> = {
  text(facts, limit) {
    const [codes, omitted] = withinLimit(facts, limit);
    const parts = codes.flatMap((code, index) => [
      [
        ...(index > 0 ? [`Disassembly of <code object ${code.qualname}>:`] : []),
        ...codeText(code, facts.lines),
      ],
      tablesOf(code).map(([title, items]) => `  ${title}:  ${items.join(", ")}`),
    ]);
    return paragraphs([...parts, omitted]);
  },

  html(facts, limit) {
    const count = facts.codes.reduce((total, code) => total + code.instructions.length, 0);
    return (
      <Panel
        title="Bytecode"
        summary={`${counted(count, "instruction")} in ${counted(facts.codes.length, "code object")}`}
      >
        <CodeSections facts={facts} limit={limit} />
      </Panel>
    );
  },
};
