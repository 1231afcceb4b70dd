// Renders the instruction table as the interpreter, into a file that is type-checked.
//
// The simplest instructions are cases of one `switch`. Each of the others is a function in a table.
// V8 optimises the small loop within milliseconds and keeps it, whereas one function with every
// instruction in it takes a tenth of a second, and is thrown away at each first meeting with an opcode.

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

/** The instructions that leave the loop, and the common ones that do less work than a call. */
const IN_LOOP = new Set<OpName>([
  "RETURN_VALUE",
  "RETURN_CONST",
  "RETURN_GENERATOR",
  "YIELD_VALUE",
  "JUMP_BACKWARD",
  "JUMP_FORWARD",
  "POP_JUMP_IF_TRUE",
  "POP_JUMP_IF_FALSE",
  "POP_JUMP_IF_NONE",
  "POP_JUMP_IF_NOT_NONE",
  "RESUME",
  "NOP",
  "POP_TOP",
  "PUSH_NULL",
  "LOAD_CONST",
  "LOAD_FAST",
  "STORE_FAST",
  "LOAD_CLOSURE",
]);

function sizeOf(name: OpName): number {
  return 2 + 2 * cacheSize(opNamed(name));
}

/** A function of the table cannot jump in the loop, so it says what is to happen: see `Handler`. */
function siteFor(name: OpName, pushes: number): Site {
  const isInLoop = IN_LOOP.has(name);
  const size = sizeOf(name);
  const target = `pc + ${size} ${isBackwardJump(opNamed(name)) ? "-" : "+"} 2 * arg`;
  const goTo = (offset: string) =>
    isInLoop ? `pc = ${offset}; continue;` : `frame.pc = ${offset}; frame.sp = sp; return JUMPED;`;
  return {
    arg: "arg",
    out: `slots[sp - ${pushes}]`,
    out2: "slots[sp - 1]",
    constant: "consts[arg]",
    local: "slots[arg]",
    deep: "(slots[sp - arg] as Value)",
    many: "many",
    keywords: "keywords",
    routine: "frame.routine",
    frame: "frame",
    name: (shift) => (shift ? `names[arg >> ${shift}]` : "names[arg]"),
    as: (value, type) => `(${value} as ${type})`,
    jump: () => goTo(target),
    leaveLoop: () => `sp -= 2; slots[sp] = undefined; ${goTo(`${target} + 2`)}`,
    loop: () => `rt.poll(); pc = ${target};
      if (++routine.heat >= 0) { frame.pc = pc; frame.sp = sp; return HOT_LOOP; } continue;`,
    raise: (exception) => `thread.raised = traced(frame, ${exception}); return RAISED;`,
    reraise: (exception) => `thread.raised = ${exception}; return RAISED;`,
    check: (result) =>
      `if (${result} === undefined) { thread.raised = traced(frame, rt.takeRaised()); return RAISED; }`,
    return: (value) => `frame.pc = FINISHED; frame.sp = sp; return ${value};`,
    suspend: (value) => `frame.pc = pc + ${size}; frame.sp = sp; return ${value("frame")};`,
    spread: (array) =>
      `const items = ${array}; for (let i = items.length - 1; i >= 0; i--) slots[sp++] = items[i];`,
  };
}

function renderDefinition(name: OpName, definition: Definition): string {
  const { pops, keeps = 0, many, manyFirst, pushes } = definition;
  const declare = IN_LOOP.has(name) ? "" : "const ";
  // A popped slot is emptied, so that it keeps nothing alive.
  const operands = ["a", "b", "c", "d"].slice(0, pops);
  const popNamed = operands.toReversed().map((operand, i) => {
    const isKept = pops - i <= keeps;
    if (isKept) return `${declare}${operand} = slots[sp - ${i - (pops - keeps) + 1}] as Value;`;
    const isOverwritten = !many && pops - i - keeps <= pushes;
    return `${declare}${operand} = slots[--sp] as Value;${isOverwritten ? "" : " slots[sp] = undefined;"}`;
  });
  const popMany = many ? [`const many = popMany(slots, sp, ${COUNTS[many]}); sp -= many.length;`] : [];
  return [
    ...(manyFirst ? [...popNamed, ...popMany] : [...popMany, ...popNamed]),
    ...(pushes > 0 ? [`sp += ${pushes};`] : []),
    definition.code(siteFor(name, pushes), ...operands),
  ].join("\n");
}

function renderEntry(name: OpName, entry: Definition | Forked): string {
  if (!("mask" in entry)) return renderDefinition(name, entry);
  return `if (arg & ${entry.mask}) {\n${renderDefinition(name, entry.set)}\n} else {\n${renderDefinition(name, entry.clear)}\n}`;
}

function renderCase(name: OpName, body: string): string {
  return `case ${opNamed(name)}: // ${name}\n${body}\npc += ${sizeOf(name)}; continue;`;
}

function renderHandler(name: OpName, body: string): string {
  return `handlers[${opNamed(name)}] = function do${name.replaceAll("_", "")}(frame, slots, sp, arg, names, pc, keywords) {\n${body}\nreturn sp;\n};`;
}

export function generateInterpreter(): void {
  const entries = Object.entries(instructionTable()) as [OpName, Definition | Forked][];
  const bodies = entries.map(([name, entry]) => [name, renderEntry(name, entry)] as const);
  const inLoop = bodies.filter(([name]) => IN_LOOP.has(name));
  const inTable = bodies.filter(([name]) => !IN_LOOP.has(name));
  const sizes = new Uint8Array(256);
  for (const [name] of inTable) sizes[opNamed(name)] = sizeOf(name);
  const cases = [...(Object.entries(STRUCTURAL) as [OpName, string][]), ...inLoop];
  // V8 makes a jump table only for cases that are dense.
  const otherCases = inTable.filter(([name]) => name !== "CALL").map(([name]) => `case ${opNamed(name)}:`);
  writeFileSync(
    OUTPUT,
    `// Generated from vm/instructions.ts by build/interpreter.ts.

import { FINISHED, type FrameSlots, type PyFrame } from "../../core/frame.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { offsets, thread } from "../../core/thread.ts";
import { isWatching } from "../../core/watched.ts";
import * as rt from "../runtime.ts";
import { countOf } from "../template.ts";
import {
  caught, copyFreeVariables, type Handler, HOT_LOOP, JUMPED, PAUSED, popMany, RAISED, traced, unknownOpcode, unwind,
} from "./support.ts";

const SIZES = new Uint8Array([${sizes}]);
const handlers: Handler[] = new Array(256);

${inTable.map(([name, body]) => renderHandler(name, body)).join("\n")}

/** Runs the frame from its \`pc\` until it returns, yields, raises, finds a hot loop or has to pause. */
export function interpret(frame: PyFrame, isTopLevel: boolean): Value | undefined {
  const { routine, depth } = frame;
  const { code: bytes, consts, names } = routine.code;
  const slots = frame.slots as FrameSlots;
  // The value stack is empty between statements.
  const pauseAt = isTopLevel ? routine.code.localsplusnames.length : -1;
  const start = frame.pc;
  // V8 gives each variable a register that keeps its last value alive, so the instructions share this.
  let a: Value;
  for (;;) {
    let { pc, sp } = frame;
    let extension = 0;
    let keywords: Keywords;
    try {
      for (;;) {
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
${cases.map(([name, body]) => renderCase(name, body)).join("\n")}
          case ${opNamed("CALL")}: // A callee may sweep, and must not find the operands of earlier instructions alive.
            if (isWatching()) { a = 0; rt.${WIPE_REGISTERS} }
            break;
          ${otherCases.join(" ")}
            break;
          default:
            throw unknownOpcode(op);
        }
        sp = handlers[op](frame, slots, sp, arg, names, pc, keywords);
        keywords = undefined;
        if (sp >= 0) pc += SIZES[op];
        else if (sp === JUMPED) ({ pc, sp } = frame);
        else break;
      }
    } catch (thrown) {
      thread.raised = traced(frame, caught(thrown));
    }
    if (!unwind(frame, pc, rt.takeRaised())) return undefined;
  }
}
`,
  );
}
