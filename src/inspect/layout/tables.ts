// The structs of dict and set.

import type { Ints } from "../../core/arrays.ts";
import type { PyDict } from "../../core/dict.ts";
import { indicesOf } from "../../core/dict-history.ts";
import { DUMMY, EMPTY, usableEntries } from "../../core/dict-table.ts";
import { hashAsInt, hashOf } from "../../core/hash.ts";
import type { Int, Value } from "../../core/object.ts";
import { PyFrozenSet, type PySet } from "../../core/set.ts";
import { indexSize } from "../../types/dict/dict.ts";
import { briefRepr } from "../brief-repr.ts";
import { CELL_WIDTH, type CellState, listing, ROW_WIDTH, strip } from "../figures.ts";
import { cachedHash } from "./scalars.ts";
import type { Sketch } from "./sketch.ts";

const SMALL_TABLE = 8;

/** The hash of a live entry. Where none is stored the key is an exact str, so no Python code runs. */
export function entryHash({ hashes, keys }: PyDict, entry: number): Int {
  return hashes
    ? hashAsInt(hashes[2 * entry], hashes[2 * entry + 1])
    : hashAsInt(hashOf(keys[entry] as Value));
}

export function indexCell(entry: number): [string, CellState] {
  return entry === EMPTY ? ["", "spare"] : entry === DUMMY ? ["dummy", "dummy"] : [String(entry), "used"];
}

export function setCell({ table }: PySet, slot: number): [string, CellState] {
  const key = table[slot];
  return key === undefined
    ? ["", "spare"]
    : key === null
      ? ["dummy", "dummy"]
      : [briefRepr(key, CELL_WIDTH), "used"];
}

/** These closures are made apart from any object, so that they keep none alive. */
function laterIndices(indices: Ints): () => number[] {
  return () => Array.from(indices);
}

function laterHashes(hashes: Ints, isUnused: Uint8Array): () => (Int | undefined)[] {
  return () =>
    Array.from(isUnused, (unused, slot) =>
      unused ? undefined : hashAsInt(hashes[2 * slot], hashes[2 * slot + 1]),
    );
}

export function sketchDict(s: Sketch, self: PyDict): void {
  const { log2Size, general, keys, values } = self;
  const indices = indicesOf(self).slice();
  const width = indexSize(log2Size);
  s.number("Py_ssize_t", "ma_used", self.size, "len()");
  s.opaque("ma_version_tag");
  s.link(
    "PyDictKeysObject *",
    "ma_keys",
    "the keys object",
    log2Size === 0 ? "one that all empty dicts share" : undefined,
  );
  s.link("PyDictValues *", "ma_values", undefined, "the values are in the entries");

  s.begin("PyDictKeysObject");
  s.opaque("dk_refcnt");
  s.number("uint8_t", "dk_log2_size", log2Size, `2**${log2Size} = ${indices.length} slots`);
  s.number("uint8_t", "dk_log2_index_bytes", log2Size + Math.log2(width));
  const kind = general ? "general" : "unicode";
  s.scalar(
    "uint8_t",
    "dk_kind",
    kind,
    kind,
    general ? "entries store their hashes" : "all keys are strs, which know their hashes",
  );
  s.opaque("dk_version", 4);
  s.number("Py_ssize_t", "dk_usable", self.usable, "insertions left before a resize");
  s.number("Py_ssize_t", "dk_nentries", keys.length, "entries used, deleted ones included");
  s.array(`int${8 * width}_t`, "dk_indices", indices.length, width, "the hash table");
  s.array(
    general ? "PyDictKeyEntry" : "PyDictUnicodeEntry",
    "dk_entries",
    usableEntries(log2Size),
    general ? 24 : 16,
    "in order of insertion",
  );
  s.fields.set("dk_indices", laterIndices(indices));

  const entryRow = (entry: number): string[] => {
    const key = keys[entry];
    if (key === undefined) return [String(entry), "(deleted)", "", "", ""];
    const hash = entryHash(self, entry);
    const shown = [key, values[entry] as Value].map((each) => briefRepr(each, ROW_WIDTH));
    return [String(entry), ...shown, String(hash), String(BigInt.asUintN(log2Size, BigInt(hash)))];
  };
  s.figures.push(
    strip("dk_indices: each slot holds the number of an entry", indices.length, s.limit, (slot) =>
      indexCell(indices[slot]),
    ),
    listing("dk_entries", ["", "key", "value", "hash", "first slot tried"], keys.length, s.limit, entryRow),
  );
}

export function sketchSet(s: Sketch, self: PySet): void {
  const { table, mask } = self;
  s.number("Py_ssize_t", "fill", self.fill, "keys and dummies");
  s.number("Py_ssize_t", "used", self.size, "len()");
  s.number("Py_ssize_t", "mask", mask, `${table.length} slots`);
  s.link(
    "setentry *",
    "table",
    table.length === SMALL_TABLE ? "smalltable" : `${16 * table.length} bytes of entries`,
  );
  if (self instanceof PyFrozenSet) cachedHash(s, "hash", self);
  else s.number("Py_hash_t", "hash", -1, "only a frozenset has one");
  s.number("Py_ssize_t", "finger", self.finger, "where pop() looks next");
  s.array(
    "setentry",
    "smalltable",
    SMALL_TABLE,
    16,
    table.length === SMALL_TABLE ? "a key and its hash in each" : "outgrown",
  );
  s.opaque("weakreflist");

  const hashes = self.storeHashes().slice();
  const isUnused = new Uint8Array(table.length);
  const occupied: number[] = [];
  for (let slot = 0; slot < table.length; slot++) {
    if (table[slot] === undefined) isUnused[slot] = 1;
    else if (table[slot] === null) hashes.fill(-1, 2 * slot, 2 * slot + 2);
    else occupied.push(slot);
  }
  s.fields.set("table", laterHashes(hashes, isUnused));
  const keyRow = (i: number): string[] => {
    const slot = occupied[i];
    const hash = hashAsInt(self.lowAt(slot), self.highAt(slot));
    return [
      String(slot),
      briefRepr(self.keyAt(slot), ROW_WIDTH),
      String(hash),
      String(self.lowAt(slot) & mask),
    ];
  };
  s.figures.push(
    strip("table", table.length, s.limit, (slot) => setCell(self, slot)),
    listing(
      "keys, in the order of iteration",
      ["slot", "key", "hash", "first slot tried"],
      occupied.length,
      s.limit,
      keyRow,
    ),
  );
}
