// The JavaScript around a translation's blocks: how it is entered and left, and where exceptions go.
//
//   for (;;) {                     comes round for a jump to a case, and for a handler
//     handle: {
//       raise: switch (pc) { the blocks }
//       add this frame to the traceback
//     }
//     go to the handler for `at`, or return undefined
//   }
//   hand the frame to the interpreter, after `break exit`

import type { ExceptionEntry } from "../../compiler/exception-table.ts";
import { FINISHED } from "../../core/frame.ts";
import { type Builder, doubleOf, type Unit } from "./builder.ts";
import { suspends } from "./plan.ts";

/** How many bytes of loops a new translation of a frame runs before it returns. */
export const FIRST_TURN = 6000;

/** Stands for what pops a called function off the stack, until it is known whether it was pushed. */
const POP = "@pop;";

/** The locals as a new array, with `more` after them. */
function localsArray(unit: Unit, more: readonly string[] = []): string {
  const locals = unit.routine.code.localsplusnames.map((_, i) => {
    const local = `l${i}`;
    return unit.floatLocals.has(local) ? `${local} ?? rt.boxIfPending(${local}, ${doubleOf(local)})` : local;
  });
  return `rt.literalCells([${[...locals, ...more, "null"].join(", ")}])`;
}

/** A frame's slots, with an empty stack. */
function slotsArray(unit: Unit): string {
  return localsArray(unit, Array(unit.routine.code.stacksize).fill("undefined"));
}

export function leave(b: Builder, value: string): string {
  if (!b.unit.hasFrame) return `${POP} return ${value};`;
  return `${b.mark()} frame.pc = ${FINISHED}; return ${value};`;
}

export function suspend(b: Builder, value: (frame: string) => string): string {
  const { unit, instruction } = b;
  const { localsplusnames } = unit.routine.code;
  if (!unit.hasFrame) {
    // Only RETURN_GENERATOR comes this way, and the stack is empty there.

    return `${POP} return ${value(`rt.suspendedFrame(func, ${slotsArray(unit)}, ${instruction.offset})`)};`;
  }
  const first = localsplusnames.length;
  const saves = b.stack.map((operand, i) => `L[${first + i}] = ${b.boxed(operand)};`).join(" ");
  const place = `frame.pc = ${instruction.end}; frame.sp = ${first + b.stack.length};`;
  return `${saves} ${b.mark()} ${place} return ${value("frame")};`;
}

function handlerCode(handlers: readonly ExceptionEntry[]): string[] {
  return handlers.map(({ start, end, target, depth, lasti }) => {
    const pushes = lasti ? `s${depth} = rt.offsets[depth]; s${depth + 1} = e;` : `s${depth} = e;`;
    return `if (at >= ${start} && at < ${end}) { ${pushes} e = undefined; pc = ${target}; continue; }`;
  });
}

/** The variables of the deepest stack at any entry. */
function stackAt(entries: ReadonlyMap<number, number>): string[] {
  return Array.from({ length: Math.max(...entries.values()) }, (_, i) => `s${i}`);
}

/**
 * Starts a loop of so many bytes in a frame's translation, which returns now and then only to be called again.
 * V8 then optimises the function as a whole. Code that it compiles for the middle of a loop takes twice
 * as long to make, and knows none of the constants.
 */
export function loopHead(start: number, depth: number, length: number): string {
  return `if ((turn -= ${Math.min(length, FIRST_TURN)}) < 0) { pc = ${start}; at = ${depth}; break again; }`;
}

/**
 * Takes the stack, and the locals unless they stay there, out of the frame. All entries share these loads:
 * V8 drops its optimised code on meeting one that had not run before.
 */
function frameEntry(unit: Unit, entries: ReadonlyMap<number, number>): string[] {
  const stack = stackAt(entries);
  const { code, localsplusnames } = unit.routine.code;
  const first = localsplusnames.length;
  const lines = [
    "const depth = frame.depth, func = frame.func;",
    `let L = frame.slots, pc = frame.pc, turn = k0.turn;`,
    ...stack.map((variable, i) => `var ${variable} = L[${first + i}];`),
    "switch (pc) {",
  ];
  for (const [entry, stackDepth] of entries)
    lines.push(`case ${entry}: ${suspends(code[entry - 2]) ? `s${stackDepth - 1} = sent;` : ""} break;`);
  lines.push("default: return rt.DECLINED;", "}");
  if (unit.namesAreGlobal) lines.unshift("if (frame.locals !== frame.routine.globals) return rt.DECLINED;");
  if (unit.keepsLocalsInFrame) return [...lines, ...stack.map((_, i) => `L[${first + i}] = undefined;`)];
  const loads = Array.from({ length: first }, (_, i) => `l${i} = L[${i}];`);
  return [...lines, ...loads, "L = frame.slots = undefined;"];
}

function callEntry(unit: Unit, parameters: string): string[] {
  const interpreted = `return rt.hooks.interpretCall(${parameters});`;
  if (!unit.isObservable) return [`if (rt.thread.depth >= rt.thread.translatedLimit) ${interpreted}`];
  return [
    "const depth = rt.thread.depth + 1;",
    `if (depth > rt.thread.translatedLimit || rt.signals[0] !== 0) ${interpreted}`,
    "rt.thread.depth = depth; rt.activations[depth] = func;",
  ];
}

export interface Body {
  readonly code: string;
  readonly cases: number;
  readonly entries: ReadonlyMap<number, number>;
  readonly handlers: readonly ExceptionEntry[];
}

/** The whole function. */
export function wrap(unit: Unit, { code, cases, entries, handlers }: Body): string {
  const { qualname, parameterCount, localsplusnames } = unit.routine.code;
  const locals = unit.keepsLocalsInFrame ? [] : localsplusnames.map((_, i) => `l${i}`);
  const parameters = unit.hasFrame ? "frame, sent" : ["func", ...locals.splice(0, parameterCount)].join(", ");
  const doubles = [...unit.floatLocals].map((local) => `${doubleOf(local)} = 0.5`);
  const lines = [
    `function py_${qualname.replace(/\W/g, "_")}(${parameters}) {`,
    `var ${[...locals, ...doubles, ...unit.variables, "e", "at"].join(", ")};`,
    ...(unit.hasFrame ? frameEntry(unit, entries) : callEntry(unit, parameters)),
  ];
  const snapshot = unit.keepsLocalsInFrame ? "L" : localsArray(unit);
  const slots = unit.keepsLocalsInFrame ? "L" : slotsArray(unit);
  const isPushed = unit.isObservable && !unit.hasFrame;
  let body = code.replaceAll(POP, isPushed ? "rt.thread.depth = depth - 1;" : "");
  body = cases > 1 ? `switch (pc) {\n${body}\n}` : body.replace(/^case \d+:\n/, "");
  if (cases > 1 && !unit.hasFrame) lines.push("let pc = 0;");
  if (unit.isObservable) {
    body = [
      `handle: {\nraise: {\n${body}\n}`,
      `at = rt.traceAt(depth, e, ${snapshot});\n}`,
      ...handlerCode(handlers),
      `return rt.${unit.hasFrame ? "failFrame(frame, e)" : "failCall(depth, e)"};`,
    ].join("\n");
  }
  if (cases > 1) body = `dispatch: for (;;) {\n${body}\n}`;
  if (body.includes("break again;"))
    body = `again: {\n${body}\n}\nreturn rt.enterAgain(frame, ${slots}, pc, at, rt.literalCells([${[...stackAt(entries), "null"].join(", ")}]));`;
  lines.push(`exit: {\n${body}\n}`);
  lines.push(
    unit.hasFrame
      ? `return rt.leaveFrame(frame, ${slots}, e);`
      : `return rt.leaveCall(func, ${isPushed}, ${slots}, e, k0);`,
    "}",
  );
  return lines.join("\n");
}
