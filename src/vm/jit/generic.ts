// Renders an instruction's template over the translation's variables. This is what every
// instruction means; a fast path only gets to the same place sooner.

import { Op, type OpName, opName } from "../../compiler/opcodes.ts";
import { instructionTable } from "../instructions.ts";
import { countOf, type Definition, type Site } from "../template.ts";
import type { Builder } from "./builder.ts";
import { leave, suspend } from "./frame-code.ts";
import { Kind } from "./kinds.ts";
import { type Operand, quote } from "./operand.ts";

let table: Partial<Record<OpName, ReturnType<typeof instructionTable>["NOP"]>> | undefined;

export function definitionOf(op: Op, arg: number): Definition | undefined {
  table ??= instructionTable();
  const entry = table[opName(op) as OpName];
  return entry !== undefined && "mask" in entry ? (arg & entry.mask ? entry.set : entry.clear) : entry;
}

/** What these give is known without looking. */
const RESULT_KINDS: Partial<Record<Op, Kind>> = {
  [Op.UNARY_NOT]: Kind.BOOL,
  [Op.IS_OP]: Kind.BOOL,
  [Op.CONTAINS_OP]: Kind.BOOL,
  [Op.CHECK_EXC_MATCH]: Kind.BOOL,
  [Op.MATCH_MAPPING]: Kind.BOOL,
  [Op.MATCH_SEQUENCE]: Kind.BOOL,
  [Op.GET_LEN]: Kind.NUMBER,
  [Op.BUILD_TUPLE]: Kind.TUPLE,
  [Op.BUILD_LIST]: Kind.LIST,
  [Op.BUILD_SET]: Kind.SET,
  [Op.BUILD_MAP]: Kind.DICT,
  [Op.BUILD_CONST_KEY_MAP]: Kind.DICT,
};

export function renderTemplate(b: Builder): void {
  const { op, arg } = b.instruction;
  const definition = definitionOf(op, arg) as Definition;
  const { pops, keeps = 0, manyFirst, pushes } = definition;
  const count = countOf(definition.many, arg);
  const all = b.popMany(pops + count);
  const values = all.map((operand) => b.value(operand));
  const named = manyFirst ? values.slice(count) : values.slice(0, pops);
  const many = manyFirst ? values.slice(0, count) : values.slice(pops);
  b.push(...all.slice(0, keeps));

  const outs: Operand[] = [];
  for (let i = 0; i < pushes; i++) outs.push({ js: b.temporary() });
  const statements = definition.code(new TranslatedSite(b, outs, `[${many.join(", ")}]`), ...named);
  for (const out of outs) b.learn(out, { kinds: RESULT_KINDS[op] ?? Kind.ANY });
  b.push(...outs);
  if (!definition.pure) b.emit(b.position());
  b.emit(statements.includes("const ") ? `{ ${statements} }` : statements);
}

class TranslatedSite implements Site {
  readonly frame = "frame";

  constructor(
    private readonly b: Builder,
    private readonly outs: Operand[],
    readonly many: string,
  ) {}

  get arg(): string {
    return `${this.b.instruction.arg}`;
  }

  get out(): string {
    return this.outs[0].js;
  }

  get out2(): string {
    return this.outs[1].js;
  }

  get constant(): string {
    return this.b.literal(this.b.unit.routine.code.consts[this.b.instruction.arg]).js;
  }

  get local(): string {
    const { b } = this;
    const js = b.local(b.instruction.arg);
    if (b.boxed({ js }) !== js) b.emit(`${b.boxed({ js })};`);
    b.release(js);
    return js;
  }

  get deep(): string {
    return this.b.value(this.b.stack[this.b.stack.length - this.b.instruction.arg]);
  }

  get keywords(): string {
    const { keywords } = this.b.instruction;
    return keywords === undefined ? "undefined" : this.b.constant(keywords);
  }

  get routine(): string {
    return this.b.constant(this.b.unit.routine);
  }

  name(shift = 0): string {
    return quote(this.b.unit.routine.code.names[this.b.instruction.arg >> shift]);
  }

  as(value: string): string {
    return value;
  }

  jump(): string {
    return this.b.jump(this.b.instruction.target, [...this.b.stack, ...this.outs]);
  }

  leaveLoop(): string {
    return this.b.jump(this.b.instruction.target, this.b.stack.slice(0, -1));
  }

  /** A plain read of the shared flag is much cheaper than `Atomics.load`, and V8 does not hoist it. */
  loop(): string {
    const poll = `${this.b.mark()} e = rt.interruption(); if (e !== undefined) break raise;`;
    return `if (rt.signals[0] !== 0) { ${poll} } ${this.jump()}`;
  }

  raise(exception: string): string {
    return this.b.raise(exception);
  }

  reraise(exception: string): string {
    return `e = ${exception}; at = ${this.b.instruction.offset}; break handle;`;
  }

  check(result: string): string {
    return this.b.check(result);
  }

  return(value: string): string {
    return leave(this.b, value);
  }

  suspend(value: (frame: string) => string): string {
    return suspend(this.b, value);
  }

  spread(array: string): string {
    const { b } = this;
    const { op, arg } = b.instruction;
    const count = op === Op.UNPACK_EX ? (arg & 0xff) + 1 + (arg >> 8) : arg;
    const items = b.temporary();
    let statements = `${items} = ${array};`;
    for (let i = count - 1; i >= 0; i--) {
      const js = b.temporary();
      b.push({ js });
      statements += ` ${js} = ${items}[${i}];`;
    }
    return statements;
  }
}
