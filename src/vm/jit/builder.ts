// Writes the JavaScript for one block, keeping track of where each stack value is and what is known of it.
//
// The variables of a translation:
//
//   l0, l1, ...   the locals; or `L[0]`, ... when they stay in the frame
//   d0, d1, ...   beside a float local, its double. While `l0` is null, no box has been made for it
//   s0, s1, ...   the stack, where blocks meet and where a handler expects it
//   g0, g1, ...   copies of globals, good until other code runs
//   t0, t1, ...   values in between
//   k0, k1, ...   constants, of which the first is the routine
//
// A *guard* tests a guess taken from the profile. If it fails, the interpreter takes the frame over at
// the start of the instruction, so an instruction must do nothing visible before its last guard.

import { Op } from "../../compiler/opcodes.ts";
import type { Routine } from "../../core/function.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { WIPE_REGISTERS } from "../template.ts";
import { Kind, kindOf, kindTest, within } from "./kinds.ts";
import { type Fact, type Facts, type Operand, quote, UNKNOWN, uses } from "./operand.ts";
import type { Instruction } from "./plan.ts";
import type { SiteProfile } from "./profile.ts";
import { jumpTo } from "./structure.ts";

/** What the blocks of one translation share. */
export interface Unit {
  readonly routine: Routine;
  /** Whether it is entered with a frame, rather than called with parameters. */
  readonly hasFrame: boolean;
  readonly keepsLocalsInFrame: boolean;
  /** Whether LOAD_NAME and STORE_NAME mean the globals. */
  readonly namesAreGlobal: boolean;
  /** The locals that have a double beside them. */
  readonly floatLocals: ReadonlySet<string>;
  readonly constants: Map<unknown, string>;
  readonly variables: Set<string>;
  /** Whether anything can raise or call out, and so needs the function to be on the stack. */
  isObservable: boolean;
  /** Told of each jump, with what is known at its end. */
  onJump(target: number, facts: Facts): void;
}

const MAX_INLINE_TEXT = 200;

export class Builder {
  readonly targets: number[] = [];
  /** The instructions from which an exception can reach a handler. */
  readonly raising: Instruction[] = [];
  instruction!: Instruction;
  private readonly lines: string[] = [];
  private guards: string[] = [];
  /** The stack as the instruction found it. */
  private before: Operand[] = [];
  private taken: string[] = [];
  /** The first of the instruction's lines that can throw, or -1. */
  private throwsFrom = -1;
  private mayThrow = false;

  constructor(
    readonly unit: Unit,
    public stack: Operand[],
    private readonly facts: Facts,
  ) {}

  get code(): string {
    return this.lines.join("\n");
  }

  begin(instruction: Instruction): void {
    this.instruction = instruction;
    this.taken = [];
    this.before = this.stack.slice();
    for (let i = 0; i < (instruction.handler?.depth ?? 0) && i < this.stack.length; i++) this.settle(i);
    this.before = this.stack.slice();
    if (instruction.op === Op.CALL && this.unit.routine.code.names.includes("gc")) this.wipeDeadVariables();
  }

  /** What was left in them would look alive to `gc.collect()`. */
  private wipeDeadVariables(): void {
    const isDead = (name: string) =>
      /^[st]\d/.test(name) && !this.stack.some((operand) => uses(operand, name));
    this.emit(
      `${["e", ...[...this.unit.variables].filter(isDead)].join(" = ")} = undefined; rt.${WIPE_REGISTERS}`,
    );
  }

  /** Only what can throw stands in a `try`: V8 takes much longer to optimise code that does. */
  end(): void {
    this.flushGuards();
    const { lines, throwsFrom } = this;
    if (throwsFrom >= 0)
      lines.push(
        `try { ${lines.splice(throwsFrom).join(" ")} } catch (thrown) { e = rt.caught(thrown); break raise; }`,
      );
    this.throwsFrom = -1;
    this.mayThrow = false;
  }

  /** Undoes the pops of a fast path that did not apply. */
  restart(): void {
    this.stack = this.before.slice();
  }

  /** The instruction's profile, if there is one that is worth betting on. */
  get site(): SiteProfile | undefined {
    return this.instruction.site?.isStubborn ? undefined : this.instruction.site;
  }

  /** The opcode after this instruction. */
  get nextOp(): Op {
    return this.unit.routine.code.code[this.instruction.end];
  }

  // Statements

  emit(statement: string): void {
    this.flushGuards();
    if (this.mayThrow && this.throwsFrom < 0) this.throwsFrom = this.lines.length;
    if (statement !== "") this.lines.push(statement);
  }

  guard(condition: string): void {
    this.guards.push(condition);
  }

  flushGuards(): void {
    if (this.guards.length === 0) return;
    this.lines.push(`if (!(${this.guards.join(" && ")})) { ${this.exit()} }`);
    this.guards = [];
  }

  /** Hands the frame to the interpreter, at this instruction. */
  exit(): string {
    const stack = this.before.map((operand) => this.boxed(operand));
    return `e = rt.exitAt(${[this.instruction.start, ...stack].join(", ")}); break exit;`;
  }

  /** Records where the frame is. It must come before anything that can raise or run Python code. */
  position(): string {
    this.mayThrow = true;
    for (const [variable, fact] of this.facts)
      if (fact.isCurrent) this.facts.set(variable, { ...fact, isCurrent: false });
    return this.mark();
  }

  /** `position`, where nothing follows that could throw or change a global. */
  mark(): string {
    this.unit.isObservable = true;
    if (this.raising.at(-1) !== this.instruction) this.raising.push(this.instruction);
    return `rt.offsets[depth] = ${this.instruction.offset};`;
  }

  raise(exception: string): string {
    return `${this.mark()} e = ${exception}; break raise;`;
  }

  /** Raises what a Python callee left in `thread.raised`, if `result` is undefined. */
  check(result: string): string {
    return `if (${result} === undefined) { e = rt.takeRaised(); break raise; }`;
  }

  /** A jump that leaves this path's state as it is, so that it can stand inside an `if`. */
  jump(target: number, stack: readonly Operand[] = this.stack): string {
    const facts = new Map(this.facts);
    const moves = stack.flatMap((operand, i) =>
      operand.js === `s${i}` ? [] : [{ operand, to: this.variable(`s${i}`) }],
    );
    for (const [variable, { derivedFrom }] of facts) {
      if (moves.some(({ to }) => derivedFrom?.includes(to))) facts.delete(variable);
    }
    const staged: string[] = [];
    const final = moves.map(({ operand, to }) => {
      facts.set(to, { ...this.factOf(operand), isUnboxed: false, isCurrent: false });
      if (!moves.some((move) => uses(operand, move.to))) return `${to} = ${this.boxed(operand)};`;
      const temporary = this.temporary();
      staged.push(`${temporary} = ${this.boxed(operand)};`);
      return `${to} = ${temporary};`;
    });
    this.targets.push(target);
    this.unit.onJump(target, facts);
    return [...staged, ...final, jumpTo(target)].join(" ");
  }

  // Variables

  variable(name: string): string {
    this.unit.variables.add(name);
    return name;
  }

  local(index: number): string {
    return this.unit.keepsLocalsInFrame ? `L[${index}]` : `l${index}`;
  }

  /** A variable that holds nothing of use. */
  temporary(): string {
    for (let i = 0; ; i++) {
      const name = `t${i}`;
      const isUsed = (operand: Operand) => uses(operand, name);
      if (this.taken.includes(name) || this.before.some(isUsed) || this.stack.some(isUsed)) continue;
      this.taken.push(name);
      this.forget(name);
      return this.variable(name);
    }
  }

  /** Evaluates an expression now, into a variable. */
  bind(expression: string, kinds: Kind = Kind.VALUE): Operand {
    const js = this.temporary();
    this.emit(`${js} = ${expression};`);
    this.facts.set(js, { kinds });
    return { js };
  }

  /** Call this before assigning to a variable: it moves the stack's values out of it. */
  release(variable: string, fact: Fact = UNKNOWN): void {
    for (const operand of this.stack) if (uses(operand, variable)) this.move(operand, this.temporary());
    this.forget(variable);
    this.facts.set(variable, fact);
  }

  private forget(variable: string): void {
    this.facts.delete(variable);
    for (const [other, { derivedFrom }] of this.facts)
      if (derivedFrom?.includes(variable)) this.facts.delete(other);
  }

  private move(operand: Operand, to: string): void {
    const fact = { ...this.factOf(operand), isUnboxed: false, isCurrent: false };
    this.emit(`${to} = ${this.boxed(operand)};`);
    Object.assign(operand, { js: to, isDouble: false, deferred: undefined, fact: undefined });
    this.facts.set(to, fact);
  }

  /** Puts the stack's `index`th value into its own variable. */
  private settle(index: number): void {
    const to = `s${index}`;
    if (this.stack[index].js === to) return;
    this.release(this.variable(to));
    this.move(this.stack[index], to);
  }

  /** The name of any JS value that the code needs. */
  constant(value: unknown): string {
    const { constants } = this.unit;
    return constants.getOrInsert(value, `k${constants.size}`);
  }

  literal(value: Value | undefined): Operand {
    const fact = { kinds: kindOf(value), constant: value };
    if (typeof value === "string" && value.length <= MAX_INLINE_TEXT) return { js: quote(value), fact };
    if (typeof value === "number") return { js: `(${value})`, fact };
    if (typeof value === "boolean" || value === undefined) return { js: `${value}`, fact };
    return { js: value === None ? "rt.None" : this.constant(value), fact };
  }

  // The stack

  get top(): Operand {
    return this.stack[this.stack.length - 1];
  }

  pop(): Operand {
    return this.stack.pop() as Operand;
  }

  popMany(count: number): Operand[] {
    return this.stack.splice(this.stack.length - count, count);
  }

  /** Empties the variable of a popped value, so that it keeps nothing alive. */
  discard(operand: Operand): void {
    const { js } = operand;
    const mayBeObject = this.factOf(operand).kinds & ~(Kind.REAL | Kind.BOOL | Kind.NONE);
    if (mayBeObject && /^[st]\d/.test(js) && !this.stack.some((other) => uses(other, js))) {
      this.emit(`${js} = undefined;`);
      this.forget(js);
    }
  }

  /** Ends a fast path: `return b.push(...)`. */
  push(...operands: Operand[]): true {
    this.stack.push(...operands);
    return true;
  }

  /** Pushes the result of an expression that can raise or run Python code. */
  pushCall(expression: string, kinds: Kind = Kind.VALUE): true {
    this.emit(this.position());
    return this.push(this.bind(expression, kinds));
  }

  pushDouble(expression: string): true {
    return this.push({ js: this.bind(expression, Kind.FLOAT).js, isDouble: true });
  }

  // Operands

  factOf(operand: Operand): Fact {
    return operand.fact ?? this.facts.get(operand.js) ?? UNKNOWN;
  }

  learn(operand: Operand, fact: Fact): void {
    if (operand.fact === undefined)
      this.facts.set(operand.js, { ...fact, isCurrent: this.factOf(operand).isCurrent });
  }

  is(operand: Operand, kinds: Kind): boolean {
    return within(this.factOf(operand).kinds, kinds);
  }

  /** An expression for the operand as a value. Evaluate it only once. */
  boxed(operand: Operand): string {
    const { js } = operand;
    if (operand.isDouble) return `new rt.PyFloat(${js})`;
    const mayLackBox = this.unit.floatLocals.has(js) && this.factOf(operand).kinds & Kind.FLOAT;
    return mayLackBox ? `(${js} ??= rt.boxIfPending(${js}, ${doubleOf(js)}))` : js;
  }

  /** A variable or literal that holds the operand as a value. */
  value(operand: Operand): string {
    if (this.boxed(operand) !== operand.js || operand.deferred) this.move(operand, this.temporary());
    return operand.js;
  }

  /** Guards that the operand is of these kinds, and gives it as `value` does. */
  expect(operand: Operand, kinds: Kind): string {
    const js = this.value(operand);
    if (this.is(operand, kinds)) return js;
    this.guard(kindTest(js, kinds));
    this.learn(operand, { kinds: this.factOf(operand).kinds & kinds || kinds });
    return js;
  }

  /** Guards that the operand is this very value. */
  expectSame(operand: Operand, value: Value): void {
    if (this.factOf(operand).constant === value) return;
    this.guard(`${this.value(operand)} === ${this.literal(value).js}`);
    this.learn(operand, { kinds: kindOf(value), constant: value });
  }
}

export function doubleOf(local: string): string {
  return `d${local.slice(1)}`;
}
