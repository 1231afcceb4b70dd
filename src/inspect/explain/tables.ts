// Lookups and insertions in dicts and sets. An insertion is really made, but in a copy.

import { PyDict } from "../../core/dict.ts";
import { indicesOf } from "../../core/dict-history.ts";
import { DUMMY, EMPTY, findSlot } from "../../core/dict-table.ts";
import { hashAsInt } from "../../core/hash.ts";
import { isExact, type Value } from "../../core/object.ts";
import { LINEAR_PROBES, PyFrozenSet, PySet } from "../../core/set.ts";
import { briefRepr } from "../brief-repr.ts";
import { CELL_WIDTH, ROW_WIDTH } from "../figures.ts";
import { entryHash, indexCell, setCell } from "../layout/tables.ts";
import { step } from "./explanation.ts";
import { type HashTable, halvesOf, search, type TableExplanation, tableStrip, UNDECIDED } from "./probing.ts";

const INDICES = "dk_indices: #entry, and its key";

function dictTable(dict: PyDict, indices = indicesOf(dict)): HashTable {
  return {
    size: indices.length,
    linearProbes: 0,
    at(slot) {
      const entry = indices[slot];
      if (entry < 0) return entry === DUMMY ? null : undefined;
      return { key: dict.keys[entry] as Value, hash: () => entryHash(dict, entry) };
    },
    cell(slot) {
      const entry = indices[slot];
      return entry < 0
        ? indexCell(entry)
        : [`#${entry} ${briefRepr(dict.keys[entry] as Value, CELL_WIDTH)}`, "used"];
    },
  };
}

function setTable(set: PySet): HashTable {
  return {
    size: set.table.length,
    linearProbes: LINEAR_PROBES,
    at(slot) {
      const key = set.table[slot];
      if (key === undefined || key === null) return key;
      return { key, hash: () => hashAsInt(set.lowAt(slot), set.highAt(slot)) };
    },
    cell: (slot) => setCell(set, slot),
  };
}

/** `ifAbsent` says what becomes of a miss, which depends on how the question was put. */
export function explainDictLookup(
  dict: PyDict,
  key: Value,
  ifAbsent: string,
  limit: number,
): TableExplanation {
  const indices = indicesOf(dict);
  const result = search(dictTable(dict, indices), INDICES, key, limit);
  const kind = "dict lookup";
  if (!result.found)
    return { kind, ...result, outcome: result.found === false ? `The key is absent${ifAbsent}.` : UNDECIDED };
  const entry = indices[result.probes[result.probes.length - 1].slot];
  const value = briefRepr(dict.values[entry] as Value, ROW_WIDTH);
  return { kind, ...result, outcome: `The key is in entry ${entry}, and its value is \`${value}\`.` };
}

function resizeReason(dict: PyDict): string {
  if (dict.log2Size === 0) return "The dict has no table of its own yet.";
  const rebuilt =
    "Deleted entries are dropped and every key is placed anew, in a table sized for three times the live keys.";
  if (dict.usable === 0) return `\`dk_usable\` is 0: two thirds of the slots have been used. ${rebuilt}`;
  return `This is the first key that is no str, and entries must now store their hashes. ${rebuilt}`;
}

export function explainDictInsertion(
  dict: PyDict,
  key: Value,
  value: Value,
  limit: number,
): TableExplanation {
  const before = indicesOf(dict);
  const result = search(dictTable(dict, before), INDICES, key, limit);
  const kind = "dict insertion";
  if (result.found !== false || result.hash === undefined) {
    const outcome = result.found ? "The key is there already, so only its value is replaced." : UNDECIDED;
    return { kind, ...result, resizesTo: undefined, outcome };
  }
  const [low, high] = halvesOf(result.hash);
  const copy = new PyDict();
  copy.cloneFrom(dict);
  copy.findHashed(key, low, high);
  copy.insert(key, value);
  const entry = copy.keys.length - 1;
  const isResized = dict.usable === 0 || copy.general !== dict.general;
  const after = isResized ? indicesOf(copy) : before.slice();
  const slot = findSlot(after, low, high, isResized ? entry : EMPTY);
  after[slot] = entry;
  if (isResized)
    result.steps.push(step("Resize", `${resizeReason(dict)} The new table has ${after.length} slots.`));
  result.steps.push(
    step(
      "Insert",
      `The key and value become entry ${entry}. That number goes in slot ${slot}, the first on the key's route that is empty or a dummy.`,
      tableStrip(INDICES, dictTable(copy, after), [slot], "fresh", limit),
    ),
  );
  const outcome = `The key would take slot ${slot}, and leave \`dk_usable\` at ${copy.usable}.`;
  return { kind, ...result, resizesTo: isResized ? after.length : undefined, outcome };
}

function copyInto<Copy extends PySet>(copy: Copy, { table, hashes, size, fill }: PySet): Copy {
  copy.adopt(table.slice(), hashes?.slice(), size, fill);
  return copy;
}

export function explainSetLookup(set: PySet, key: Value, limit: number): TableExplanation {
  // A set has no hash, so it is sought as the frozenset that it equals.
  const sought = isExact(key, PySet) ? copyInto(new PyFrozenSet(), key) : key;
  const result = search(setTable(set), "table", sought, limit);
  const outcome =
    result.found === undefined ? UNDECIDED : `The key is ${result.found ? "in the set" : "absent"}.`;
  return { kind: "set lookup", ...result, outcome };
}

export function explainSetInsertion(set: PySet, key: Value, limit: number): TableExplanation {
  const result = search(setTable(set), "table", key, limit);
  const kind = "set insertion";
  if (result.found !== false || result.hash === undefined) {
    const outcome = result.found ? "The key is there already, so nothing changes." : UNDECIDED;
    return { kind, ...result, resizesTo: undefined, outcome };
  }
  const [low, high] = halvesOf(result.hash);
  const copy = copyInto(new PySet(), set);
  const original = copy.table;
  const first = ~copy.find(key, low, high);
  copy.addHashed(key, low, high);
  const slot = copy.find(key, low, high);
  const picture = tableStrip("table", setTable(copy), [slot], "fresh", limit);
  const placing = `The key and its hash go in slot ${first}${set.table[first] === null ? ", in place of a dummy" : ""}.`;
  const isResized = copy.table !== original;
  if (isResized) {
    const reason = `With ${set.fill + 1} of ${set.table.length} slots filled, \`fill * 5 >= mask * 3\`.`;
    result.steps.push(
      step("Insert", placing),
      step(
        "Resize",
        `${reason} Every key is placed anew in a table of ${copy.table.length}, which can change the order of iteration.`,
        picture,
      ),
    );
  } else {
    result.steps.push(step("Insert", placing, picture));
  }
  return {
    kind,
    ...result,
    resizesTo: isResized ? copy.table.length : undefined,
    outcome: `The key would end in slot ${slot}.`,
  };
}
