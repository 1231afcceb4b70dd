// A pattern as a JavaScript RegExp, which V8 compiles straight to machine code.
//
// It is used only where it means the same and cannot run away, since nothing can interrupt it: on
// ASCII text, for a pattern in the subset below, up to the length that its worst case allows.

import type { Position } from "./opcodes.ts";
import {
  accepts,
  descendants,
  isAnchored,
  isUnit,
  minimumWidth,
  type Node,
  type NodeOf,
  type Unit,
} from "./tree.ts";
import { worstCase } from "./worst-case.ts";

export enum Mode {
  MATCH,
  FULL_MATCH,
  SEARCH,
}

/** A few tenths of a second. */
const MAX_STEPS = 2 ** 28;
const LEAST_CEILING = 128;
const MAX_NODES = 2000;
/** V8's backtracking stack has room for this many choices. */
const MAX_CHOICES = 2 ** 21;

export class HostRegex {
  /** Lengths of subject that are known to be safe, and not to be. */
  private safeLength = -1;
  private unsafeLength = Infinity;
  private compiled: RegExp | undefined = undefined;

  constructor(
    private readonly tree: Node[],
    private readonly groups: number,
    private readonly mode: Mode,
  ) {}

  /** Undefined if ASCII text of this length is not for V8. */
  forLength(length: number): RegExp | undefined {
    if (length > this.safeLength && length < this.unsafeLength) this.consider(length);
    return length <= this.safeLength ? this.compiled : undefined;
  }

  /** Decides for all the lengths up to the same power of two. */
  private consider(length: number): void {
    const { tree, mode } = this;
    if (this.compiled === undefined) {
      const source = toEcmaScript(tree, this.groups);
      if (source === undefined) {
        this.unsafeLength = 0;
        return;
      }
      this.compiled = new RegExp(
        mode === Mode.FULL_MATCH ? `${source}$` : source,
        mode === Mode.SEARCH ? "g" : "y",
      );
    }
    const ceiling = 2 ** (32 - Math.clz32(length | (LEAST_CEILING - 1)));
    const attempts = mode === Mode.SEARCH && !isAnchored(tree) ? ceiling : 1;
    const repeated = descendants(descendants(tree).filter((node) => node.kind === "repeat")).length;
    const isSafe =
      ceiling * (1 + repeated) <= MAX_CHOICES &&
      attempts * worstCase(tree, ceiling, mode === Mode.FULL_MATCH) <= MAX_STEPS;
    if (isSafe) this.safeLength = ceiling - 1;
    else this.unsafeLength = ceiling > LEAST_CEILING ? ceiling / 2 : 0;
  }
}

/** Undefined if JavaScript has nothing that means the same. */
function toEcmaScript(tree: Node[], groups: number): string | undefined {
  const nodes = descendants(tree);
  if (nodes.length > MAX_NODES || !nodes.every(hasSameMeaning)) return undefined;
  // JavaScript numbers its groups as they open.
  const openings = nodes.filter((node) => node.kind === "mark" && node.index % 2 === 0) as NodeOf<"mark">[];
  const isNumberedAlike = openings.length === groups && openings.every(({ index }, i) => index === 2 * i);
  return isNumberedAlike && areGroupsNested(tree) ? sequence(tree) : undefined;
}

function hasMarks(nodes: Node[]): boolean {
  return descendants(nodes).some((node) => node.kind === "mark");
}

function hasSameMeaning(node: Node): boolean {
  switch (node.kind) {
    case "atomic":
    case "reference":
    case "conditional":
      return false;
    case "run":
      return node.mode !== "possessive";
    case "branch":
      return node.alternatives.every(areGroupsNested);
    case "assert":
      // JavaScript reads backwards when it looks behind, which only matters if there are choices.
      return !hasMarks(node.body) && (node.behind === 0 || node.body.every(isFixed));
    case "repeat": {
      if (!areGroupsNested(node.body)) return false;
      // JavaScript refuses an empty turn, and forgets the groups of the turn before.
      const setsAllGroups = !hasMarks(node.body.filter(({ kind }) => kind !== "mark"));
      return isOptional(node) || (minimumWidth(node.body) > 0 && setsAllGroups);
    }
    default:
      return true;
  }
}

function isFixed(node: Node): boolean {
  return isUnit(node) || node.kind === "at" || (node.kind === "run" && node.min === node.max);
}

function isOptional({ min, max }: NodeOf<"repeat">): boolean {
  return min === 0 && max === 1;
}

function areGroupsNested(nodes: Node[]): boolean {
  const open: number[] = [];
  for (const node of nodes) {
    if (node.kind !== "mark") continue;
    if (node.index % 2 === 0) open.push(node.index);
    else if (open.pop() !== node.index - 1) return false;
  }
  return open.length === 0;
}

function sequence(nodes: Node[]): string {
  return nodes.map(term).join("");
}

function term(node: Node): string {
  if (isUnit(node)) return characterClass(node);
  switch (node.kind) {
    case "mark":
      return node.index % 2 === 0 ? "(" : ")";
    case "at":
      return assertion(node.position);
    case "branch":
      return `(?:${node.alternatives.map(sequence).join("|")})`;
    case "run":
      return characterClass(node.unit) + quantifier(node.min, node.max, node.mode === "lazy");
    case "assert":
      return `(?${node.behind > 0 ? "<" : ""}${node.negated ? "!" : "="}${sequence(node.body)})`;
    case "repeat": {
      const body = sequence(node.body);
      if (isOptional(node)) return node.lazy ? `(?:|${body})` : `(?:${body}|)`;
      return `(?:${body})${quantifier(node.min, node.max, node.lazy)}`;
    }
    default:
      return "[]";
  }
}

function quantifier(min: number, max: number, isLazy: boolean): string {
  return `{${min},${max === Infinity ? "" : max}}${isLazy ? "?" : ""}`;
}

function assertion(position: Position): string {
  if (position === "BEGINNING" || position === "BEGINNING_STRING") return "^";
  if (position === "BEGINNING_LINE") return "(?<![^\\n])";
  if (position === "END") return "(?=\\n?$)";
  if (position === "END_LINE") return "(?![^\\n])";
  if (position === "END_STRING") return "$";
  return position.endsWith("NON_BOUNDARY") ? "\\B(?!^$)" : "\\b";
}

function escaped(code: number): string {
  return `\\x${code < 16 ? "0" : ""}${code.toString(16)}`;
}

function characterClass(unit: Unit): string {
  if (unit.kind === "literal" && !unit.negated && unit.code < 128) return escaped(unit.code);
  let ranges = "";
  for (let code = 0; code < 128; code++) {
    if (!accepts(unit, code)) continue;
    const start = code;
    while (code < 127 && accepts(unit, code + 1)) code++;
    ranges += `${escaped(start)}-${escaped(code)}`;
  }
  return `[${ranges}]`;
}
