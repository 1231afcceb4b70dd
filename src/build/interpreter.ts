// Renders the instruction table as the interpreter's `switch`, into a file that is type-checked.

import { writeFileSync } from "node:fs";
import { cacheSize, isBackwardJump, type OpName, opNamed } from "../compiler/opcodes.ts";
import { instructionTable, type Structural } from "../vm/instructions.ts";
import { type Definition, type Forked, type Site, WIPE_REGISTERS } from "../vm/template.ts";

const OUTPUT = "src/vm/interpreter/dispatch.generated.ts";

const COUNTS = { arg: "arg", pairs: "2 * arg", bits: 'countOf("bits", arg)' };

const STRUCTURAL: Record<Structural, string> = {
  EXTENDED_ARG: "extension = arg << 8;",
  KW_NAMES: "keywords = rt.keywordNames(consts[arg]);",
  COPY: "slots[sp] = slots[sp - arg]; sp++;",
  SWAP: "a = slots[sp - 1] as Value; slots[sp - 1] = slots[sp - arg]; slots[sp - arg] = a;",
  COPY_FREE_VARS: "copyFreeVariables(frame, slots, arg);",
};

/** A callee may sweep, and must not find the operands of earlier instructions alive. */
const WIPE = `if (isWatching()) { c = d = 0; rt.${WIPE_REGISTERS} }`;

function renderDefinition(name: OpName, definition: Definition): string {
  const op = opNamed(name);
  const { pops, keeps = 0, many, manyFirst, pushes } = definition;
  const size = 2 + 2 * cacheSize(op);
  const target = `pc + ${size} ${isBackwardJump(op) ? "-" : "+"} 2 * arg`;
  const site: Site = {
    arg: "arg",
    out: `slots[sp - ${pushes}]`,
    out2: "slots[sp - 1]",
    constant: "consts[arg]",
    local: "slots[arg]",
    deep: "(slots[sp - arg] as Value)",
    many: "many",
    keywords: "given",
    routine: "routine",
    frame: "frame",
    name: (shift) => (shift ? `names[arg >> ${shift}]` : "names[arg]"),
    as: (value, type) => `(${value} as ${type})`,
    jump: () => `pc = ${target}; continue;`,
    leaveLoop: () => `sp -= 2; slots[sp] = undefined; pc = ${target} + 2; continue;`,
    loop: () => `rt.poll(); pc = ${target};
      if (++routine.heat >= 0) { frame.pc = pc; frame.sp = sp; return HOT_LOOP; } continue;`,
    raise: (exception) => `error = traced(frame, ${exception}); break dispatch;`,
    reraise: (exception) => `error = ${exception}; break dispatch;`,
    check: (result) => `if (${result} === undefined) { ${site.raise("rt.takeRaised()")} }`,
    return: (value) => `frame.pc = FINISHED; frame.sp = sp; return ${value};`,
    suspend: (value) => `frame.pc = pc + ${size}; frame.sp = sp; return ${value("frame")};`,
    spread: (array) =>
      `many = ${array} as Value[]; for (let i = many.length - 1; i >= 0; i--) slots[sp++] = many[i];`,
  };

  // A popped slot is emptied, so that it keeps nothing alive.
  const operands = ["a", "b", "c", "d"].slice(0, pops);
  const popNamed = operands.toReversed().map((operand, i) => {
    const isKept = pops - i <= keeps;
    if (isKept) return `${operand} = slots[sp - ${i - (pops - keeps) + 1}] as Value;`;
    const isOverwritten = !many && pops - i - keeps <= pushes;
    return `${operand} = slots[--sp] as Value;${isOverwritten ? "" : " slots[sp] = undefined;"}`;
  });
  const popMany = many ? [`many = popMany(slots, sp, ${COUNTS[many]}); sp -= many.length;`] : [];
  return [
    ...(name === "CALL" ? ["const given = keywords; keywords = undefined;", WIPE] : []),
    ...(manyFirst ? [...popNamed, ...popMany] : [...popMany, ...popNamed]),
    ...(pushes > 0 ? [`sp += ${pushes};`] : []),
    definition.code(site, ...operands),
  ].join("\n");
}

function renderCase(name: OpName, body: string): string {
  const op = opNamed(name);
  return `case ${op}: { // ${name}\n${body}\npc += ${2 + 2 * cacheSize(op)}; continue;\n}`;
}

function renderEntry(name: OpName, entry: Definition | Forked): string {
  if (!("mask" in entry)) return renderDefinition(name, entry);
  return `if (arg & ${entry.mask}) {\n${renderDefinition(name, entry.set)}\n} else {\n${renderDefinition(name, entry.clear)}\n}`;
}

export function generateInterpreter(): void {
  const cases = [
    ...Object.entries(STRUCTURAL).map(([name, body]) => renderCase(name as OpName, body)),
    ...Object.entries(instructionTable()).map(([name, entry]) =>
      renderCase(name as OpName, renderEntry(name as OpName, entry)),
    ),
  ];
  writeFileSync(
    OUTPUT,
    `// Generated from vm/instructions.ts by build/interpreter.ts.

import { FINISHED, type FrameSlots, type PyFrame } from "../../core/frame.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { offsets } from "../../core/thread.ts";
import { isWatching } from "../../core/watched.ts";
import * as rt from "../runtime.ts";
import { countOf } from "../template.ts";
import { caught, copyFreeVariables, HOT_LOOP, PAUSED, popMany, traced, unknownOpcode, unwind } from "./support.ts";

/** Runs the frame from its \`pc\` until it returns, yields, raises, finds a hot loop or has to pause. */
export function interpret(frame: PyFrame, isTopLevel: boolean): Value | undefined {
  const { routine, depth } = frame;
  const { code: bytes, consts, names } = routine.code;
  const slots = frame.slots as FrameSlots;
  // The value stack is empty between statements.
  const pauseAt = isTopLevel ? routine.code.localsplusnames.length : -1;
  const start = frame.pc;
  // V8 gives each variable a register that keeps its last value alive, so the instructions share these.
  let a: Value, b: Value, c: Value, d: Value, many: Value[];
  for (;;) {
    let { pc, sp } = frame;
    let extension = 0;
    let keywords: Keywords;
    let error: rt.PyException | undefined;
    try {
      dispatch: for (;;) {
        if (sp === pauseAt && pc !== start && extension === 0 && isWatching()) {
          frame.pc = pc;
          frame.sp = sp;
          return PAUSED;
        }
        const op = bytes[pc];
        const arg = bytes[pc + 1] | extension;
        extension = 0;
        offsets[depth] = pc;
        if (frame.observer !== undefined) {
          frame.pc = pc;
          frame.sp = sp;
          frame.observer.beforeInstruction(frame, op, arg);
        }
        switch (op) {
${cases.join("\n")}
          default:
            throw unknownOpcode(op);
        }
      }
    } catch (thrown) {
      error = traced(frame, caught(thrown));
    }
    if (!unwind(frame, pc, error)) return undefined;
  }
}
`,
  );
}
