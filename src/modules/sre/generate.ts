// Turns a pattern's tree into a JavaScript function that does the work of Modules/_sre/sre_lib.h.
//
// The function is one `switch` over labels. To leave a choice open, it pushes the values it will need and
// then a label; to fail, it pops a label and goes there. Marks and loop counters are local variables,
// whose old values are pushed the same way. So nothing recurses, and every jump may poll.
// Only numbers reach the generated text; tables, tests and strings are passed as constants.

import { asciiTable, type CharacterTest, isAsciiWord, isUnicodeWord } from "./characters.ts";
import type { Position } from "./opcodes.ts";
import {
  accepts,
  descendants,
  firstUnit,
  isAnchored,
  isUnit,
  literalPrefix,
  minimumWidth,
  type Node,
  type NodeOf,
  type Unit,
} from "./tree.ts";

export interface Generated {
  /** The body of a function of `constants` and `stack`, which returns the matcher. */
  source: string;
  constants: unknown[];
}

/** Jumps, and characters scanned, between two polls. */
const FUEL = 1 << 18;
const FAIL = "{ pc = st[--sp]; continue dispatch; }";
const goTo = (label: number) => `{ pc = ${label}; continue; }`;

/** `forString` says whether the subject is a string or a typed array. */
export function generate(tree: Node[], groups: number, forString: boolean): Generated {
  return new Generator(tree, forString).matcher(groups);
}

class Generator {
  private readonly lines: string[] = [];
  private readonly constants: unknown[] = [];
  private readonly tables = new Map<CharacterTest, [table: string, test: string]>();
  private readonly registers: string[] = [];
  /** For each register that is ever saved, the label that restores it. */
  private readonly restorers = new Map<string, number>();
  private labels = 2;
  /** All the words that the code pushes, which bounds what it can push between two jumps. */
  private pushed = 1;
  /** A mark that every match passes once needs no undoing, unless a conditional can see it too early. */
  private readonly certainMarks: Set<Node>;

  constructor(
    private readonly tree: Node[],
    private readonly forString: boolean,
  ) {
    const inspectsMarks = descendants(tree).some((node) => node.kind === "conditional");
    this.certainMarks = new Set(inspectsMarks ? [] : tree);
  }

  matcher(groups: number): Generated {
    const marks = Array.from({ length: 2 * groups }, (_, index) => `m${index}`);
    const skip = this.skipToCandidate();
    this.sequence(this.tree);
    const source = `${this.constants.map((_, i) => `const k${i} = constants[${i}];`).join(" ")}
return function match(s, start, end, search, full, mustAdvance) {
let st = stack.words, sp = 0, pc = 1, fuel = ${FUEL}, from = start, p = 0, c = 0, limit = 0, last = -1;
${marks
  .concat(this.registers)
  .map((name) => `let ${name} = -1;`)
  .join(" ")}
dispatch: for (;;) {
if (--fuel < 0) { fuel = ${FUEL}; stack.pause(); }
if (sp + ${this.pushed} > st.length) st = stack.grow(st, ${this.pushed});
switch (pc) {
case 0: if (${isAnchored(this.tree) ? "true" : "!search"} || ++from > end) return undefined;
case 1: if (search) { ${skip} }
p = from; st[sp++] = 0;
${this.lines.join("\n")}
if ((full && p !== end) || (mustAdvance && p === start)) ${FAIL}
return [${["from", "p", ...marks, "last"].join(", ")}];
${Array.from(this.restorers, ([name, label]) => `case ${label}: ${name} = st[--sp]; ${FAIL}`).join("\n")}
} } };`;
    return { source, constants: this.constants };
  }

  /** Moves `from` to the next place where a match could start. */
  private skipToCandidate(): string {
    const tooShort = `if (end - from < ${minimumWidth(this.tree)}) return undefined;`;
    const first = firstUnit(this.tree);
    if (!first || isAnchored(this.tree)) return tooShort;
    const scan = `while (from < end && !(${this.test(first, "from")})) from++;`;
    const prefix = literalPrefix(this.tree, 0, 64);
    if (!this.forString || prefix.length === 0 || prefix.some((code) => code > 0xffff))
      return scan + tooShort;
    // indexOf cannot be told where to stop.
    const find = `from = s.indexOf(${this.constant(String.fromCharCode(...prefix))}, from);`;
    return `if (end === s.length) { ${find} if (from < 0) return undefined; } else ${scan} ${tooShort}`;
  }

  private emit(line: string): void {
    this.lines.push(line);
  }

  private label(): number {
    return this.labels++;
  }

  private register(): string {
    this.registers.push(`r${this.registers.length}`);
    return this.registers[this.registers.length - 1];
  }

  private constant(value: unknown): string {
    return `k${this.constants.push(value) - 1}`;
  }

  private push(...words: (string | number)[]): string {
    this.pushed += words.length;
    return words.map((word) => `st[sp++] = ${word};`).join(" ");
  }

  /** Arranges for failure to give a register its present value back. */
  private save(register: string): string {
    const restorer = this.restorers.get(register) ?? this.label();
    this.restorers.set(register, restorer);
    return this.push(register, restorer);
  }

  private assign(register: string, value: string | number): string {
    return `${this.save(register)} ${register} = ${value};`;
  }

  /** As `unitAt` reads it, which is quick on every kind of string. */
  private characterAt(index: string): string {
    return this.forString ? `"".charCodeAt.call(s, ${index})` : `s[${index}]`;
  }

  /** Whether the character at `index`, which exists, matches. */
  private test(unit: Unit, index: string): string {
    if (unit.kind === "any") return "true";
    const character = this.characterAt(index);
    if (unit.kind === "literal") return `${character} ${unit.negated ? "!==" : "==="} ${unit.code}`;
    const names = this.tables.get(unit.test) ?? [
      this.constant(asciiTable(unit.test)),
      this.constant(unit.test),
    ];
    this.tables.set(unit.test, names);
    return `((c = ${character}) < 128 ? ${names[0]}[c] !== 0 : ${names[1]}(c))`;
  }

  private comesNext(unit: Unit): string {
    return `(p < end && ${this.test(unit, "p")})`;
  }

  private sequence(nodes: Node[]): void {
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      if (isUnit(node)) this.emit(`if (!${this.comesNext(node)}) ${FAIL} p++;`);
      else if (node.kind === "run") this.run(node, literalPrefix(nodes, i + 1, 1).at(0));
      else if (node.kind === "fail") this.emit(FAIL);
      else if (node.kind === "at") this.emit(`if (!(${this.isAt(node.position)})) ${FAIL}`);
      else if (node.kind === "mark") this.mark(node);
      else if (node.kind === "branch") this.branch(node.alternatives);
      else if (node.kind === "repeat") this.repeat(node);
      else if (node.kind === "atomic") this.atomic(node.body);
      else if (node.kind === "assert") this.assert(node);
      else if (node.kind === "reference") this.reference(node);
      else this.conditional(node);
    }
  }

  private isAt(position: Position): string {
    const newlineAt = (index: string) => `${this.characterAt(index)} === 10`;
    if (position === "BEGINNING" || position === "BEGINNING_STRING") return "p === 0";
    if (position === "BEGINNING_LINE") return `p === 0 || ${newlineAt("p - 1")}`;
    if (position === "END") return `p === end || (p === end - 1 && ${newlineAt("p")})`;
    if (position === "END_LINE") return `p === end || (p < s.length && ${newlineAt("p")})`;
    if (position === "END_STRING") return "p === end";
    const word: Unit = { kind: "set", test: position.startsWith("UNI") ? isUnicodeWord : isAsciiWord };
    const relation = position.endsWith("NON_BOUNDARY") ? "===" : "!==";
    return `end > 0 && (p > 0 && ${this.test(word, "p - 1")}) ${relation} ${this.comesNext(word)}`;
  }

  private mark(node: NodeOf<"mark">): void {
    const set = (register: string, value: string | number) =>
      this.emit(this.certainMarks.has(node) ? `${register} = ${value};` : this.assign(register, value));
    set(`m${node.index}`, "p");
    if (node.index & 1) set("last", (node.index + 1) / 2);
  }

  private branch(alternatives: Node[][]): void {
    const exit = this.label();
    const bodies = alternatives.map(() => this.label());
    // Alternatives that cannot start with this character are passed over without a jump.
    const retries = alternatives.map((alternative, i) => {
      const [retry, next] = [this.label(), this.label()];
      const first = firstUnit(alternative);
      const enter = `{ ${this.push("p", retry)} ${goTo(bodies[i])} }`;
      this.emit(`${first ? `if ${this.comesNext(first)}` : ""} ${enter} case ${next}:`);
      return `case ${retry}: p = st[--sp]; ${goTo(next)}`;
    });
    this.emit(`${FAIL}\n${retries.join("\n")}`);
    alternatives.forEach((alternative, i) => {
      this.emit(`case ${bodies[i]}:`);
      this.sequence(alternative);
      this.emit(i < alternatives.length - 1 ? goTo(exit) : `case ${exit}:`);
    });
  }

  /** A repeated single character. `follower` is the character that must come after it, if that is known. */
  private run({ unit, mode, min, max }: NodeOf<"run">, follower: number | undefined): void {
    const origin = this.register();
    const upTo = (count: number) => (count > 0x3fffffff ? "end" : `Math.min(${origin} + ${count}, end)`);
    const scan =
      unit.kind === "any" ? "if (p < limit) p = limit;" : `while (p < limit && ${this.test(unit, "p")}) p++;`;
    this.emit(`${origin} = p; limit = ${upTo(mode === "lazy" ? min : max)}; ${scan} fuel -= p - ${origin};`);
    if (min > 0) this.emit(`if (p - ${origin} < ${min}) ${FAIL}`);
    const cannotGiveBack = follower !== undefined && !accepts(unit, follower);
    if (min === max || mode === "possessive" || (mode === "greedy" && cannotGiveBack)) return;

    const [retry, resume] = [this.label(), this.label()];
    const lazy = mode === "lazy";
    const stuck = lazy ? `p >= limit || !(${this.test(unit, "p")})` : "p <= limit";
    const followed =
      follower === undefined ? "true" : this.comesNext({ kind: "literal", code: follower, negated: false });
    this.emit(`limit = ${lazy ? upTo(max) : `${origin} + ${min}`}; if (${followed}) ${goTo(resume)}`);
    this.emit(`${this.push("limit", "p")} case ${retry}: p = st[--sp]; limit = st[--sp];`);
    this.emit(`do { if (${stuck}) ${FAIL} p${lazy ? "++" : "--"}; fuel--; } while (!${followed});`);
    this.emit(`case ${resume}: ${this.push("limit", "p", retry)}`);
  }

  private repeat({ body, lazy, min, max }: NodeOf<"repeat">): void {
    if (min === 0 && max === 1) {
      this.branch(lazy ? [[], body] : [body, []]);
      return;
    }
    const [head, other, enter, exit] = [this.label(), this.label(), this.label(), this.label()];
    const count = min > 1 || max < Infinity ? this.register() : undefined;
    // Where the last optional iteration began: one that consumed nothing is the last.
    const began = minimumWidth(body) === 0 ? this.register() : undefined;
    if (count) this.emit(this.assign(count, 0));
    if (began) this.emit(this.assign(began, -1));
    if (!count && min === 1) this.emit(goTo(enter));
    this.emit(`case ${head}: ${count ? `if (${count} < ${min}) ${goTo(enter)}` : ""}`);

    const first = firstUnit(body);
    const conditions = [
      count && `${count} < ${max}`,
      began && `p !== ${began}`,
      first && this.comesNext(first),
    ];
    this.emit(`if (!(${conditions.filter(Boolean).join(" && ") || "true"})) ${goTo(exit)}`);
    this.emit(this.push("p", other));
    if (lazy) this.emit(`${goTo(exit)} case ${other}: p = st[--sp];`);
    if (began) this.emit(this.assign(began, "p"));
    this.emit(`case ${enter}: ${count ? this.assign(count, `${count} + 1`) : ""}`);
    this.sequence(body);
    this.emit(`${goTo(head)} ${lazy ? "" : `case ${other}: p = st[--sp];`} case ${exit}:`);
  }

  /** Dropping the body's choices drops its undoing of marks too, so they are saved beforehand. */
  private saveMarks(body: Node[]): void {
    const marks = descendants(body).filter((node) => node.kind === "mark");
    for (const { index } of marks) this.emit(this.save(`m${index}`));
    if (marks.length > 0) this.emit(this.save("last"));
  }

  private atomic(body: Node[]): void {
    const depth = this.register();
    this.saveMarks(body);
    this.emit(`${depth} = sp;`);
    this.sequence(body);
    this.emit(`sp = ${depth};`);
  }

  private assert({ body, behind, negated }: NodeOf<"assert">): void {
    const stepBack = behind > 0 ? `if (p < ${behind}) ${FAIL} p -= ${behind};` : "";
    const saved = this.register();
    if (!negated) {
      this.emit(`${saved} = p; ${stepBack}`);
      this.atomic(body);
      this.emit(`p = ${saved};`);
      return;
    }
    const holds = this.label();
    this.saveMarks(body);
    this.emit(`${saved} = sp; ${this.push("p", holds)} ${stepBack}`);
    this.sequence(body);
    this.emit(`sp = ${saved}; ${FAIL} case ${holds}: p = st[--sp];`);
  }

  private isUnset(mark: number): string {
    return `m${mark} < 0 || m${mark + 1} < m${mark}`;
  }

  private reference({ mark, fold }: NodeOf<"reference">): void {
    const folding = fold ? this.constant(fold) : "";
    const same = `${folding}(${this.characterAt("c")}) === ${folding}(${this.characterAt("p")})`;
    this.emit(`if (${this.isUnset(mark)}) ${FAIL} limit = m${mark + 1};`);
    this.emit(`for (c = m${mark}; c < limit && p < end && ${same}; c++) { p++; fuel--; }`);
    this.emit(`if (c < limit) ${FAIL}`);
  }

  private conditional({ mark, yes, no }: NodeOf<"conditional">): void {
    const [otherwise, exit] = [this.label(), this.label()];
    this.emit(`if (${this.isUnset(mark)}) ${goTo(otherwise)}`);
    this.sequence(yes);
    this.emit(`${goTo(exit)} case ${otherwise}:`);
    this.sequence(no);
    this.emit(`case ${exit}:`);
  }
}
