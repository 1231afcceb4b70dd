// The methods of built-in types that are as common as operators.

import { Op } from "../../../compiler/opcodes.ts";
import type { Layout } from "../../../core/object.ts";
import { None } from "../../../core/singletons.ts";
import type { PyType } from "../../../core/type.ts";
import { PyDictItemIterator, PyDictKeyIterator, PyDictValueIterator } from "../../../types/dict/iterators.ts";
import type { Builder } from "../builder.ts";
import type { Operand } from "../operand.ts";
import { dictGet } from "./dicts.ts";
import { likely } from "./likely.ts";
import { pushIterator } from "./loops.ts";

type Inliner = (b: Builder, self: Operand, args: Operand[]) => boolean;

export function emitAppend(b: Builder, list: string, item: string): true {
  b.emit(
    `if (${list}.items.length >= ${list}.allocated) { ${b.position()} ${list}.reserve(${list}.items.length + 1); }`,
  );
  b.end();
  b.emit(`${list}.items.push(${item});`);
  return true;
}

const get: Inliner = (b, self, [key, fallback]) =>
  dictGet(b, self, key, likely(b, key, b.site?.left), fallback === undefined ? "rt.None" : b.value(fallback));

const send: Inliner = (b, self, [value]) => {
  b.pushCall(`rt.sendOrRaised(${self.js}, ${b.value(value)})`);
  b.emit(b.check(b.top.js));
  return true;
};

function view(iterator: Layout): Inliner {
  return (b, self) => b.nextOp === Op.GET_ITER && pushIterator(b, iterator, self.js);
}

/** By "type.name/argument count". */
const INLINERS: Record<string, Inliner | undefined> = {
  "list.append/1": (b, self, [item]) => emitAppend(b, self.js, b.value(item)) && b.push(b.literal(None)),
  "set.add/1": (b, self, [key]) => {
    const js = b.value(key);
    b.emit(`${b.position()} ${self.js}.add(${js});`);
    return b.push(b.literal(None));
  },
  "generator.send/1": send,
  "coroutine.send/1": send,
  "dict.get/1": get,
  "dict.get/2": get,
  "dict.keys/0": view(PyDictKeyIterator),
  "dict.values/0": view(PyDictValueIterator),
  "dict.items/0": view(PyDictItemIterator),
};

/** `self` is known to be exactly of the type. */
export function inlineMethod(
  b: Builder,
  type: PyType,
  name: string,
  self: Operand,
  args: Operand[],
): boolean {
  const inliner =
    b.instruction.keywords === undefined ? INLINERS[`${type.name}.${name}/${args.length}`] : undefined;
  if (inliner !== undefined) b.value(self);
  return inliner?.(b, self, args) ?? false;
}
