// Dicts. Code tends to test, read and write one key in a row, so the entry found is kept for the next.

import { Op } from "../../../compiler/opcodes.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";

const FOUND = "found";

/** Whether the operand is likely to be a dict, or of a subclass that can be treated as one. */
export function isLikelyDict(b: Builder, kinds: Kind): boolean {
  return kinds === Kind.DICT || (b.site?.isDict === true && within(kinds, Kind.DICT | Kind.OTHER));
}

function expectDict(b: Builder, dict: Operand): string {
  if (!((b.site?.left ?? 0) & Kind.OTHER) || b.instruction.op === Op.CALL || b.is(dict, Kind.DICT))
    return b.expect(dict, Kind.DICT);
  const js = b.value(dict);
  b.guard(`typeof ${js} === "object" && ${js}.hasDictSlots === ${js}.type`);
  return js;
}

function search(b: Builder, dict: string, key: Operand): string {
  if (b.is(key, Kind.NUMBER)) return `${dict}.findNumber(${key.js})`;
  if (b.is(key, Kind.TUPLE))
    return `${dict}.findHashed(${key.js}, rt.hashTuple(${key.js}), rt.hashRegister.high)`;
  if (!b.is(key, Kind.STR)) return `${dict}.find(${key.js})`;
  const entry = b.factOf(key).constant === undefined ? -1 : (b.site?.entry ?? -1);
  return `${entry < 0 ? "" : `${dict}.keys[${entry}] === ${key.js} ? ${entry} : `}${dict}.findText(${key.js})`;
}

/** The variable that holds `dict.find(key)`. */
function findEntry(b: Builder, dict: Operand, key: Operand, keyKinds: Kind): string {
  // Any other key may have a `__hash__` that counts its calls.
  const isPlain =
    b.site !== undefined && (keyKinds === Kind.TUPLE || within(keyKinds, Kind.STR | Kind.NUMBER));
  const operands = [expectDict(b, dict), isPlain ? b.expect(key, widen(keyKinds)) : b.value(key)];
  const { isCurrent, derivedFrom } = b.factOf({ js: FOUND });
  const isFound = isCurrent && derivedFrom?.every((js, i) => js === operands[i]);
  if (isFound && !b.is(key, Kind.TUPLE)) return FOUND;
  const find = `${b.position()} ${b.variable(FOUND)} = ${search(b, operands[0], key)};`;
  b.emit(isFound ? `if (!${key.js}.isFlat) { ${find} }` : find);
  b.release(FOUND, { kinds: Kind.INT32, isCurrent: isPlain, derivedFrom: operands });
  return FOUND;
}

export function dictContains(
  b: Builder,
  dict: Operand,
  key: Operand,
  keyKinds: Kind,
  isNegated: boolean,
): true {
  return b.push(b.bind(`${findEntry(b, dict, key, keyKinds)} ${isNegated ? "<" : ">="} 0`, Kind.BOOL));
}

export function dictSubscript(b: Builder, dict: Operand, key: Operand, keyKinds: Kind): true {
  const entry = findEntry(b, dict, key, keyKinds);
  if (b.is(dict, Kind.DICT)) {
    b.emit(`if (${entry} < 0) { ${raiseKeyError(b, key)} }`);
    return b.push(b.bind(`${dict.js}.values[${entry}]`));
  }
  // `__missing__` may change anything, so the entry is found anew after it.
  const found = b.factOf({ js: entry });
  const js = b.temporary();
  const again = found.isCurrent && !b.is(key, Kind.TUPLE) ? `${entry} = ${search(b, dict.js, key)};` : "";
  const missing = `${b.position()} ${js} = rt.missingValue(${dict.js}, ${key.js}); ${again}`;
  b.emit(`if (${entry} >= 0) ${js} = ${dict.js}.values[${entry}]; else { ${missing} }`);
  b.release(entry, { ...found, isCurrent: again !== "" });
  b.learn({ js }, { kinds: Kind.VALUE });
  return b.push({ js });
}

/** `dict.get(key, fallback)`. */
export function dictGet(b: Builder, dict: Operand, key: Operand, keyKinds: Kind, fallback: string): true {
  const entry = findEntry(b, dict, key, keyKinds);
  return b.push(b.bind(`${entry} < 0 ? ${fallback} : ${dict.js}.values[${entry}]`));
}

export function dictStore(b: Builder, dict: Operand, key: Operand, keyKinds: Kind, item: Operand): true {
  const value = b.value(item);
  const entry = findEntry(b, dict, key, keyKinds);
  b.emit(
    `${b.position()} if (${entry} < 0) ${dict.js}.insert(${key.js}, ${value}); else ${dict.js}.replace(${entry}, ${value});`,
  );
  return true;
}

export function dictDelete(b: Builder, dict: Operand, key: Operand, keyKinds: Kind): true {
  const entry = findEntry(b, dict, key, keyKinds);
  b.emit(
    `if (${entry} < 0) { ${raiseKeyError(b, key)} } ${b.position()} ${dict.js}.removeEntry(${entry}, false);`,
  );
  return true;
}

function raiseKeyError(b: Builder, key: Operand): string {
  return b.raise(`rt.chainToHandled(rt.keyError(${key.js}))`);
}
