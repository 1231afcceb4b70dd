import { PyDict } from "../../core/dict.ts";
import { runtimeError, typeError } from "../../core/errors.ts";
import { functionType } from "../../core/function.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { Ellipsis, None, NotImplemented, unlessNone } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { PyType, typeType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call0, call1, callWithDict, dropFirst, isCallable } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { isIterator } from "../../protocols/iteration.ts";
import { tryGetItem } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { latin1Text } from "../../types/bytes/raw.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { inheritsMethod, reduceEx } from "../../types/object/pickling.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { hasLoneSurrogates, isAscii } from "../../unicode/text.ts";
import { Pickled, picklingError } from "./format.ts";
import { libraryAttribute, libraryDict, locate, translatePlace } from "./names.ts";
import type { PickleOutput } from "./output.ts";

/** What this needs of a pickler. */
export interface Saver {
  readonly protocol: number;
  readonly fixImports: boolean;
  readonly out: PickleOutput;
  readonly memo: Map<Value, number>;
  readonly dispatchTable: Value | undefined;
  readonly reducerOverride: Value | undefined;
  save(object: Value): void;
  memoize(object: Value): void;
  recall(object: Value): boolean;
}

/** How many items go between a MARK and the opcode that adds them. */
export const BATCH_SIZE = 1000;

export function saveInstance(saver: Saver, object: Value): void {
  const overridden =
    saver.reducerOverride === undefined ? NotImplemented : call1(saver.reducerOverride, object);
  const reduced = overridden === NotImplemented ? reduce(saver, object) : overridden;
  if (reduced === undefined || isStr(reduced)) saveGlobal(saver, object, reduced);
  else if (reduced instanceof PyTuple) saveReduction(saver, reduced.items, object);
  else throw picklingError("__reduce__ must return a string or tuple");
}

/** Undefined for what is pickled under its own name. */
function reduce(saver: Saver, object: Value): Value | undefined {
  const type = typeOf(object);
  if (type === typeType) {
    const singleton = [None, Ellipsis, NotImplemented].find((value) => value.type === object);
    return singleton && reduction(typeType, [singleton]);
  }
  if (type === functionType) return undefined;
  const reducer = tryGetItem(saver.dispatchTable ?? libraryDict("copyreg", "dispatch_table"), type);
  if (reducer !== undefined) return call1(reducer, object);
  if (object instanceof PyType) return undefined;
  if (inheritsMethod(object, "__reduce_ex__")) return reduceEx(object, saver.protocol);
  const extended = tryGetAttr(object, "__reduce_ex__");
  if (extended !== undefined) return call1(extended, saver.protocol);
  const plain = tryGetAttr(object, "__reduce__");
  if (plain === undefined) throw picklingError(`can't pickle '${type.name}' object: ${reprText(object)}`);
  return call0(plain);
}

function saveGlobal(saver: Saver, object: Value, name: Value | undefined): void {
  const { out, protocol } = saver;
  const place = locate(object, name);
  const extension =
    protocol >= 2 ? libraryDict("copyreg", "_extension_registry").get(new PyTuple(place)) : undefined;
  if (extension !== undefined) {
    const code = toSsize(extension);
    if (code <= 0 || code >= 2 ** 31) throw runtimeError(`extension code ${code} is out of range`);
    if (code <= 0xff) out.opWith(Pickled.EXT1, code, 1);
    else out.opWith(code <= 0xffff ? Pickled.EXT2 : Pickled.EXT4, code, code <= 0xffff ? 2 : 4);
    return;
  }
  if (protocol >= 4) {
    for (const part of place) saver.save(part);
    out.op(Pickled.STACK_GLOBAL);
  } else {
    // Older protocols name only the outermost global, and reach what is nested in it by `getattr`.
    const [outermost, ...nested] = strText(place[1]).split(".").map(str);
    for (const _ of nested) {
      saver.save(libraryAttribute("builtins", "getattr"));
      if (protocol < 2) out.op(Pickled.MARK);
    }
    const [module, global] = saver.fixImports
      ? translatePlace([place[0], outermost], "REVERSE_")
      : [place[0], outermost];
    out.line(
      Pickled.GLOBAL,
      `${identifier(module, "module", protocol)}\n${identifier(global, "global", protocol)}`,
    );
    for (const part of nested)
      saveThen(saver, [part], protocol < 2 ? Pickled.TUPLE : Pickled.TUPLE2, Pickled.REDUCE);
  }
  saver.memoize(object);
}

function identifier(name: Value, role: string, protocol: number): string {
  const text = strText(name);
  if (protocol === 3 ? !hasLoneSurrogates(text) : isAscii(text)) return latin1Text(encodeUtf8(text));
  throw picklingError(`can't pickle ${role} identifier '${text}' using pickle protocol ${protocol}`);
}

const RETURNED = "of the tuple returned by __reduce__ must be";

function optionalPart(parts: Value[], index: number): Value | undefined {
  return index < parts.length ? unlessNone(parts[index]) : undefined;
}

function iteratorIn(ordinal: string, items: Value | undefined): PyObject | undefined {
  if (items === undefined || isIterator(items)) return items;
  throw picklingError(`${ordinal} element ${RETURNED} an iterator, not ${typeName(items)}`);
}

/** `parts` is what `__reduce__` returned for `object`. */
export function saveReduction(saver: Saver, parts: Value[], object: Value | undefined): void {
  if (parts.length < 2 || parts.length > 6)
    throw picklingError("tuple returned by __reduce__ must contain 2 through 6 elements");
  const callable = parts[0];
  const args = parts[1];
  if (!isCallable(callable)) throw picklingError(`first item ${RETURNED} callable`);
  if (!(args instanceof PyTuple)) throw picklingError(`second item ${RETURNED} a tuple`);
  const state = optionalPart(parts, 2);
  const appended = iteratorIn("fourth", optionalPart(parts, 3));
  const assigned = iteratorIn("fifth", optionalPart(parts, 4));
  const stateSetter = optionalPart(parts, 5);
  if (stateSetter !== undefined && !isCallable(stateSetter)) {
    throw picklingError(`sixth element ${RETURNED} a function, not ${typeName(stateSetter)}`);
  }

  const name = saver.protocol >= 2 ? tryGetAttr(callable, "__name__") : undefined;
  if (name === "__newobj_ex__") saveNewWithKeywords(saver, args.items);
  else if (name === "__newobj__") saveNew(saver, args.items, object);
  else saveThen(saver, [callable, args], Pickled.REDUCE);

  // An object that was reached through its own arguments has been built already.
  if (object !== undefined && saver.memo.has(object)) saver.out.op(Pickled.POP);
  if (object !== undefined && !saver.recall(object)) saver.memoize(object);
  if (appended !== undefined) saveBatches(saver, appended, false);
  if (assigned !== undefined) saveBatches(saver, assigned, true);
  if (state === undefined) return;
  if (stateSetter === undefined) saveThen(saver, [state], Pickled.BUILD);
  else saveThen(saver, [stateSetter, object ?? None, state], Pickled.TUPLE2, Pickled.REDUCE, Pickled.POP);
}

function saveThen(saver: Saver, objects: Value[], ...opcodes: Pickled[]): void {
  for (const object of objects) saver.save(object);
  for (const opcode of opcodes) saver.out.op(opcode);
}

function saveNew(saver: Saver, args: Value[], object: Value | undefined): void {
  if (args.length === 0) throw picklingError("__newobj__ arglist is empty");
  if (!(args[0] instanceof PyType)) throw picklingError("args[0] from __newobj__ args is not a type");
  if (object !== undefined && (tryGetAttr(object, "__class__") ?? typeOf(object)) !== args[0]) {
    throw picklingError("args[0] from __newobj__ args has the wrong class");
  }
  saveThen(saver, [args[0], tuple(dropFirst(args, 1))], Pickled.NEWOBJ);
}

function saveNewWithKeywords(saver: Saver, parts: Value[]): void {
  if (parts.length !== 3)
    throw picklingError(`length of the NEWOBJ_EX argument tuple must be exactly 3, not ${parts.length}`);
  const [type, args, keywords] = parts;
  const refuse = (ordinal: string, expected: string, value: Value) =>
    picklingError(
      `${ordinal} item from NEWOBJ_EX argument tuple must be a ${expected}, not ${typeName(value)}`,
    );
  if (!(type instanceof PyType)) throw refuse("first", "class", type);
  if (!(args instanceof PyTuple)) throw refuse("second", "tuple", args);
  if (!(keywords instanceof PyDict)) throw refuse("third", "dict", keywords);
  if (saver.protocol >= 4) saveThen(saver, parts, Pickled.NEWOBJ_EX);
  else {
    const given = [getAttr(type, "__new__"), type, ...args.items];
    saveThen(
      saver,
      [callWithDict(libraryAttribute("functools", "partial"), given, keywords), emptyTuple],
      Pickled.REDUCE,
    );
  }
}

/** Adds the iterator's items, or its pairs, to the object on top of the stack. */
export function saveBatches(saver: Saver, iterator: PyObject, arePairs: boolean): void {
  const { out } = saver;
  const saveItem = (item: Value) => {
    if (!arePairs) saver.save(item);
    else if (item instanceof PyTuple && item.items.length === 2) saveThen(saver, item.items);
    else throw typeError("dict items iterator must return 2-tuples");
  };
  for (let first = iterator.next(); first !== undefined; first = iterator.next()) {
    let item = saver.protocol === 0 ? undefined : iterator.next();
    if (item === undefined) {
      saveItem(first);
      out.op(arePairs ? Pickled.SETITEM : Pickled.APPEND);
      if (saver.protocol === 0) continue;
      return;
    }
    out.op(Pickled.MARK);
    saveItem(first);
    let count = 1;
    for (; item !== undefined; item = ++count < BATCH_SIZE ? iterator.next() : undefined) saveItem(item);
    out.op(arePairs ? Pickled.SETITEMS : Pickled.APPENDS);
    if (count < BATCH_SIZE) return;
  }
}
