// Exact dicts. Code tends to test, read and write one key in a row, so the entry found is kept for the next.

import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";

const FOUND = "found";

/** The variable that holds `dict.find(key)`. */
function findEntry(b: Builder, dict: Operand, key: Operand, keyKinds: Kind): string {
  // Any other key may have a `__hash__` that counts its calls.
  const isPlain = b.site !== undefined && within(keyKinds, Kind.STR | Kind.NUMBER);
  const operands = [b.expect(dict, Kind.DICT), isPlain ? b.expect(key, widen(keyKinds)) : b.value(key)];
  const { isCurrent, derivedFrom } = b.factOf({ js: FOUND });
  if (isCurrent && derivedFrom?.every((js, i) => js === operands[i])) return FOUND;
  b.emit(
    `${b.position()} ${b.variable(FOUND)} = ${operands[0]}.${b.is(key, Kind.STR) ? "findText" : b.is(key, Kind.NUMBER) ? "findNumber" : "find"}(${operands[1]});`,
  );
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
  b.emit(`if (${entry} < 0) { ${b.raise(`rt.chainToHandled(rt.keyError(${key.js}))`)} }`);
  return b.push(b.bind(`${dict.js}.values[${entry}]`));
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
