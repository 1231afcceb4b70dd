// A regular expression as a tree, and what can be told about it without a subject.

import type { CharacterTest, Fold } from "./characters.ts";
import type { Position } from "./opcodes.ts";

/** What matches exactly one character. */
export type Unit =
  | { kind: "literal"; code: number; negated: boolean }
  | { kind: "any" }
  | { kind: "set"; test: CharacterTest };

export interface Bounds {
  min: number;
  /** Infinity when there is no limit. */
  max: number;
}

export type Node =
  | Unit
  | { kind: "fail" }
  | { kind: "at"; position: Position }
  /** Records the position: marks `2n` and `2n + 1` are the two ends of group `n + 1`. */
  | { kind: "mark"; index: number }
  | { kind: "branch"; alternatives: Node[][] }
  | ({ kind: "run"; unit: Unit; mode: "greedy" | "lazy" | "possessive" } & Bounds)
  | ({ kind: "repeat"; body: Node[]; lazy: boolean } & Bounds)
  | { kind: "atomic"; body: Node[] }
  | { kind: "assert"; body: Node[]; behind: number; negated: boolean }
  | { kind: "reference"; mark: number; fold: Fold | undefined }
  | { kind: "conditional"; mark: number; yes: Node[]; no: Node[] };

export type NodeOf<Kind extends Node["kind"]> = Extract<Node, { kind: Kind }>;

export function isUnit(node: Node): node is Unit {
  return node.kind === "literal" || node.kind === "any" || node.kind === "set";
}

export function accepts(unit: Unit, code: number): boolean {
  if (unit.kind === "literal") return (code === unit.code) !== unit.negated;
  return unit.kind === "any" || unit.test(code);
}

function childrenOf(node: Node): Node[][] {
  if (node.kind === "branch") return node.alternatives;
  if (node.kind === "conditional") return [node.yes, node.no];
  return "body" in node ? [node.body] : [];
}

export function descendants(nodes: Node[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    found.push(node);
    for (const child of childrenOf(node)) descendants(child, found);
  }
  return found;
}

/** The fewest characters that a match consumes. */
export function minimumWidth(nodes: Node[]): number {
  let width = 0;
  for (const node of nodes) {
    if (isUnit(node)) width++;
    else if (node.kind === "run") width += node.min;
    else if (node.kind === "repeat") width += node.min * minimumWidth(node.body);
    else if (node.kind === "atomic" || node.kind === "branch" || node.kind === "conditional") {
      width += childrenOf(node).reduce((least, child) => Math.min(least, minimumWidth(child)), Infinity);
    }
  }
  return Math.min(width, Number.MAX_SAFE_INTEGER);
}

/** Adds what may consume the first character, and says whether one surely is consumed. */
function collectFirstUnits(nodes: Node[], units: Unit[]): boolean {
  for (const node of nodes) {
    if (isUnit(node)) return units.push(node) > 0;
    if (node.kind === "reference") units.push({ kind: "any" });
    else if (node.kind === "run") {
      units.push(node.unit);
      if (node.min > 0) return true;
    } else if (node.kind !== "assert") {
      const consumed = childrenOf(node).map((child) => collectFirstUnits(child, units));
      const optional = node.kind === "repeat" && node.min === 0;
      if (consumed.length > 0 && !consumed.includes(false) && !optional) return true;
    }
  }
  return false;
}

/** A test that the first character of every match passes; undefined when a match may be empty. */
export function firstUnit(nodes: Node[]): Unit | undefined {
  const units: Unit[] = [];
  if (!collectFirstUnits(nodes, units)) return undefined;
  if (units.length === 1) return units[0];
  return { kind: "set", test: (code) => units.some((unit) => accepts(unit, code)) };
}

/** The characters that `nodes[from..]` must start with, up to `limit` of them. */
export function literalPrefix(nodes: Node[], from: number, limit: number): number[] {
  const prefix: number[] = [];
  for (let i = from; i < nodes.length && prefix.length < limit; i++) {
    const node = nodes[i];
    if (node.kind === "literal" && !node.negated) prefix.push(node.code);
    else if (node.kind !== "mark") break;
  }
  return prefix;
}

/** Whether a match can only start at the beginning of the subject. */
export function isAnchored(nodes: Node[]): boolean {
  const first = nodes.find((node) => node.kind !== "mark");
  return first?.kind === "at" && (first.position === "BEGINNING" || first.position === "BEGINNING_STRING");
}
