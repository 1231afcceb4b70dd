// The search of a hash table, slot by slot. Dicts and sets differ only in how they step and what a slot holds.

import { typeError } from "../../core/errors.ts";
import { isSame } from "../../core/identity.ts";
import type { Int, Value } from "../../core/object.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { PyObject_HashNotImplemented } from "../../types/define/inherit.ts";
import { briefRepr } from "../brief-repr.ts";
import { type CellState, listing, ROW_WIDTH, type Strip, strip } from "../figures.ts";
import { quietEquals, quietHash } from "../quiet.ts";
import { type Explanation, NOT_RUN, type Step, step } from "./explanation.ts";

const PERTURB_SHIFT = 5n;

export interface HashTable {
  readonly size: number;
  /** How many neighbours are tried before each jump. */
  readonly linearProbes: number;
  /** A slot's key and its hash; undefined if the slot is empty, and null if it is a dummy. */
  at(slot: number): { key: Value; hash: () => Int } | undefined | null;
  cell(slot: number): [string, CellState];
}

export interface Probe {
  readonly slot: number;
  /** How the search came to this slot. */
  readonly route: string;
  readonly holds: string;
  readonly verdict: "empty" | "dummy" | "other hash" | "not equal" | "found" | "unknown";
}

export interface Search {
  readonly hash: Int | undefined;
  readonly probes: readonly Probe[];
  /** Undefined if that depends on Python code. */
  readonly found: boolean | undefined;
  readonly steps: Step[];
}

export type TableExplanation = Explanation & Search & { readonly resizesTo?: number | undefined };

const VERDICTS: Record<Probe["verdict"], string> = {
  empty: "so the key is absent",
  dummy: "a deleted key: go on",
  "other hash": "a collision, with another hash: go on",
  "not equal": "the same hash, but not equal: go on",
  found: "the same hash, and equal: found",
  unknown: "the same hash, so __eq__ decides",
};

function* route(hash: Int, { size, linearProbes }: HashTable): Generator<[slot: number, route: string]> {
  const mask = size - 1;
  let perturb = BigInt.asUintN(64, BigInt(hash));
  let first = Number(perturb & BigInt(mask));
  yield [first, `hash & ${mask}`];
  for (;;) {
    for (let i = 1; i <= linearProbes && first + linearProbes <= mask; i++)
      yield [first + i, "the next slot"];
    perturb >>= PERTURB_SHIFT;
    const formula = `(${first} * 5 + ${perturb} + 1) & ${mask}`;
    first = Number((BigInt(first * 5 + 1) + perturb) & BigInt(mask));
    yield [first, formula];
  }
}

function probe(table: HashTable, slot: number, key: Value, hash: Int): Pick<Probe, "holds" | "verdict"> {
  const held = table.at(slot);
  if (!held)
    return held === null ? { holds: "dummy", verdict: "dummy" } : { holds: "nothing", verdict: "empty" };
  const holds = briefRepr(held.key, ROW_WIDTH);
  if (held.hash() !== hash) return { holds, verdict: "other hash" };
  const isEqual = quietEquals(held.key, key);
  return { holds, verdict: isEqual === undefined ? "unknown" : isEqual ? "found" : "not equal" };
}

/** The table has kept the hash of each of its own keys, however that was computed. */
function storedHash(table: HashTable, key: Value): Int | undefined {
  for (let slot = 0; slot < table.size; slot++) {
    const held = table.at(slot);
    if (held && isSame(held.key, key)) return held.hash();
  }
  return undefined;
}

export function tableStrip(
  title: string,
  table: HashTable,
  slots: readonly number[],
  state: CellState,
  limit: number,
): Strip {
  const chosen = new Set(slots);
  const cellAt = (slot: number): [string, CellState] =>
    chosen.has(slot) ? [table.cell(slot)[0], state] : table.cell(slot);
  return strip(title, table.size, limit, cellAt, slots.slice(0, limit >> 2));
}

export function search(table: HashTable, title: string, key: Value, limit: number): Search {
  if (typeOf(key).tp_hash === PyObject_HashNotImplemented)
    throw typeError(`unhashable type: '${typeName(key)}'`);
  const call = `\`hash(${briefRepr(key, ROW_WIDTH)})\``;
  const hash = quietHash(key) ?? storedHash(table, key);
  if (hash === undefined)
    return {
      hash,
      probes: [],
      found: undefined,
      steps: [step("Hash the key", `${call} may fail, or run ${NOT_RUN}.`)],
    };

  const probes: Probe[] = [];
  for (const [slot, how] of route(hash, table)) {
    const { holds, verdict } = probe(table, slot, key, hash);
    probes.push({ slot, route: how, holds, verdict });
    if (verdict === "empty" || verdict === "found" || verdict === "unknown") break;
  }
  const { verdict } = probes[probes.length - 1];
  const neighbours =
    table.linearProbes > 0
      ? `tries the next ${table.linearProbes} slots, if there are that many, and then `
      : "";
  const rule = `From a slot that does not settle it, the search ${neighbours}jumps to \`(slot * 5 + perturb + 1) & mask\`. \`perturb\` is the hash, shifted right by 5 more bits each time.`;
  const steps = [
    step(
      "Hash the key",
      `${call} is \`${hash}\`. The table has ${table.size} ${table.size === 1 ? "slot" : "slots"}, so the low bits choose slot ${probes[0].slot}.`,
    ),
    step(
      "Probe",
      probes.length > 1 ? rule : "The first slot settles it.",
      tableStrip(
        title,
        table,
        probes.map(({ slot }) => slot),
        "marked",
        limit,
      ),
      listing("probes", ["slot", "reached by", "holds", ""], probes.length, limit, (i) => [
        String(probes[i].slot),
        probes[i].route,
        probes[i].holds,
        VERDICTS[probes[i].verdict],
      ]),
    ),
  ];
  return { hash, probes, found: verdict === "unknown" ? undefined : verdict === "found", steps };
}

export const UNDECIDED = `The rest depends on ${NOT_RUN}.`;

/** The halves in which the tables take a hash. */
export function halvesOf(hash: Int): [low: number, high: number] {
  return [Number(BigInt.asIntN(32, BigInt(hash))), Number(BigInt(hash) >> 32n)];
}
