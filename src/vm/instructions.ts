// The instruction table: what each opcode does, once, for both tiers (Python/bytecodes.c).
// template.ts explains the notation. NULL on the stack is `undefined`.

import { FormatFlag, type OpName } from "../compiler/opcodes.ts";
import type { Definition, Forked, Site } from "./template.ts";

/** These only rearrange the frame or the next instruction, so each tier has its own way with them. */
export type Structural = "EXTENDED_ARG" | "KW_NAMES" | "COPY" | "SWAP" | "COPY_FREE_VARS";

/** An instruction that gives one value. */
function value(pops: number, expression: Definition["code"], more?: Partial<Definition>): Definition {
  return { pops, pushes: 1, code: (c, ...operands) => `${c.out} = ${expression(c, ...operands)};`, ...more };
}

/** An instruction that gives none. */
function effect(pops: number, code: Definition["code"], more?: Partial<Definition>): Definition {
  return { pops, pushes: 0, code, ...more };
}

/** An instruction that gives two. */
function pair(pops: number, code: Definition["code"], more?: Partial<Definition>): Definition {
  return { pops, pushes: 2, code, ...more };
}

function jumpIf(condition: (operand: string) => string, more?: Partial<Definition>): Definition {
  return effect(1, (c, operand) => `if (${condition(operand)}) { ${c.jump()} }`, more);
}

const pure = { pure: true };
const cell = (c: Site) => c.as(c.local, "rt.PyCell");
const exception = (c: Site, operand: string) => c.as(operand, "rt.PyException");
const checkBound = (c: Site, variable: string) =>
  `if (${variable} === undefined) { ${c.raise(`rt.unboundVariable(${c.routine}, ${c.arg})`)} }`;
const enterContext = (helper: string) =>
  pair(1, (c, manager) => `[${c.out}, ${c.out2}] = rt.${helper}(${manager});`);
const superAttribute = (c: Site, global: string, cls: string, self: string) =>
  `rt.loadSuperAttribute(${global}, ${cls}, ${self}, ${c.name(2)}, (${c.arg} & 2) !== 0)`;

export const instructionTable = (): { [Name in Exclude<OpName, Structural>]?: Definition | Forked } => ({
  NOP: effect(0, () => "", pure),
  RESUME: effect(0, () => "", pure),
  POP_TOP: effect(1, () => "", pure),
  PUSH_NULL: value(0, () => "undefined", pure),
  LOAD_CONST: value(0, (c) => c.constant, pure),

  // Variables
  LOAD_FAST: value(0, (c) => c.local, pure),
  LOAD_FAST_CHECK: { pops: 0, pushes: 1, code: (c) => `${checkBound(c, c.local)} ${c.out} = ${c.local};` },
  LOAD_FAST_AND_CLEAR: {
    pops: 0,
    pushes: 1,
    pure: true,
    code: (c) => `${c.out} = ${c.local}; ${c.local} = undefined;`,
  },
  STORE_FAST: effect(1, (c, item) => `${c.local} = ${item};`, pure),
  DELETE_FAST: effect(0, (c) => `${checkBound(c, c.local)} ${c.local} = undefined;`),
  MAKE_CELL: effect(0, (c) => `${c.local} = new rt.PyCell(${c.local});`, pure),
  LOAD_CLOSURE: value(0, (c) => c.local, pure),
  LOAD_DEREF: { pops: 0, pushes: 1, code: (c) => `${c.out} = ${cell(c)}.value; ${checkBound(c, c.out)}` },
  STORE_DEREF: effect(1, (c, item) => `${cell(c)}.value = ${item};`, pure),
  DELETE_DEREF: effect(0, (c) => `${checkBound(c, `${cell(c)}.value`)} ${cell(c)}.value = undefined;`),
  LOAD_FROM_DICT_OR_DEREF: value(
    1,
    (c, space) => `rt.loadFromDictOrCell(${c.routine}, ${space}, ${c.arg}, ${cell(c)})`,
  ),
  LOAD_GLOBAL: {
    mask: 1,
    set: pair(0, (c) => `${c.out} = undefined; ${c.out2} = rt.loadGlobal(${c.routine}, ${c.name(1)});`),
    clear: value(0, (c) => `rt.loadGlobal(${c.routine}, ${c.name(1)})`),
  },
  STORE_GLOBAL: effect(1, (c, item) => `rt.storeGlobal(${c.routine}, ${c.name()}, ${item});`),
  DELETE_GLOBAL: effect(0, (c) => `rt.deleteGlobal(${c.routine}, ${c.name()});`),
  LOAD_LOCALS: value(0, (c) => `rt.namespaceOf(${c.frame})`),
  LOAD_NAME: value(0, (c) => `rt.loadName(${c.routine}, rt.namespaceOf(${c.frame}), ${c.name()})`),
  LOAD_FROM_DICT_OR_GLOBALS: value(1, (c, space) => `rt.loadName(${c.routine}, ${space}, ${c.name()})`),
  STORE_NAME: effect(1, (c, item) => `rt.storeName(${c.frame}, ${c.name()}, ${item});`),
  DELETE_NAME: effect(0, (c) => `rt.deleteName(${c.frame}, ${c.name()});`),
  SETUP_ANNOTATIONS: effect(0, (c) => `rt.setUpAnnotations(${c.frame});`),
  LOAD_BUILD_CLASS: value(0, (c) => `rt.loadBuildClass(${c.routine})`),
  LOAD_ASSERTION_ERROR: value(0, () => "rt.Exc.AssertionError", pure),

  // Operators
  UNARY_NEGATIVE: value(1, (_, operand) => `rt.negative(${operand})`),
  UNARY_INVERT: value(1, (_, operand) => `rt.invert(${operand})`),
  UNARY_NOT: value(1, (_, operand) => `!rt.isTrue(${operand})`),
  BINARY_OP: value(2, (c, left, right) => `rt.binaryOp(${left}, ${right}, ${c.arg})`),
  COMPARE_OP: value(2, (c, left, right) => `rt.richCompare(${left}, ${right}, ${c.arg} >> 4)`),
  IS_OP: value(2, (c, left, right) => `rt.isSame(${left}, ${right}) === (${c.arg} === 0)`, pure),
  CONTAINS_OP: value(2, (c, item, container) => `rt.contains(${container}, ${item}) === (${c.arg} === 0)`),

  // Attributes and subscripts
  LOAD_ATTR: {
    mask: 1,
    set: pair(
      1,
      (c, owner) => `${c.out} = rt.findMethod(${owner}, ${c.name(1)});
      ${c.out2} = ${c.out} === undefined ? rt.getAttr(${owner}, ${c.name(1)}) : ${owner};`,
    ),
    clear: value(1, (c, owner) => `rt.getAttr(${owner}, ${c.name(1)})`),
  },
  LOAD_SUPER_ATTR: {
    mask: 1,
    set: pair(
      3,
      (c, global, cls, self) => `${c.out} = undefined; ${c.out2} = ${superAttribute(c, global, cls, self)};`,
    ),
    clear: value(3, superAttribute),
  },
  STORE_ATTR: effect(2, (c, item, owner) => `rt.setAttr(${owner}, ${c.name()}, ${item});`),
  DELETE_ATTR: effect(1, (c, owner) => `rt.setAttr(${owner}, ${c.name()}, undefined);`),
  BINARY_SUBSCR: value(2, (_, owner, key) => `rt.getItem(${owner}, ${key})`),
  STORE_SUBSCR: effect(3, (_, item, owner, key) => `rt.setItem(${owner}, ${key}, ${item});`),
  DELETE_SUBSCR: effect(2, (_, owner, key) => `rt.setItem(${owner}, ${key}, undefined);`),
  BINARY_SLICE: value(
    3,
    (_, owner, start, stop) => `rt.getItem(${owner}, rt.buildSlice([${start}, ${stop}]))`,
  ),
  STORE_SLICE: effect(
    4,
    (_, item, owner, start, stop) => `rt.setItem(${owner}, rt.buildSlice([${start}, ${stop}]), ${item});`,
  ),

  // Building and unpacking
  BUILD_TUPLE: value(0, (c) => `rt.tuple(${c.many})`, { many: "arg", pure: true }),
  BUILD_LIST: value(0, (c) => `new rt.PyList(${c.many})`, { many: "arg", pure: true }),
  BUILD_SET: value(0, (c) => `rt.buildSet(${c.many})`, { many: "arg" }),
  BUILD_MAP: value(0, (c) => `rt.buildDict(${c.many})`, { many: "pairs" }),
  BUILD_CONST_KEY_MAP: value(1, (c, keys) => `rt.buildDictWithKeys(${c.as(keys, "rt.PyTuple")}, ${c.many})`, {
    many: "arg",
    manyFirst: true,
  }),
  BUILD_SLICE: value(0, (c) => `rt.buildSlice(${c.many})`, { many: "arg", pure: true }),
  BUILD_STRING: value(0, (c) => `rt.buildString(${c.many})`, { many: "arg" }),
  FORMAT_VALUE: {
    mask: FormatFlag.HAS_SPEC,
    set: value(2, (c, item, spec) => `rt.formatValue(${item}, ${c.arg}, ${spec})`),
    clear: value(1, (c, item) => `rt.formatValue(${item}, ${c.arg}, "")`),
  },
  LIST_APPEND: effect(1, (c, item) => `${c.as(c.deep, "rt.PyList")}.append(${item});`),
  LIST_EXTEND: effect(1, (c, items) => `rt.extendFromStar(${c.as(c.deep, "rt.PyList")}, ${items});`),
  SET_ADD: effect(1, (c, item) => `${c.as(c.deep, "rt.PySet")}.add(${item});`),
  SET_UPDATE: effect(1, (c, items) => `rt.updateSet(${c.as(c.deep, "rt.PySet")}, ${items});`),
  MAP_ADD: effect(2, (c, key, item) => `${c.as(c.deep, "rt.PyDict")}.set(${key}, ${item});`),
  DICT_UPDATE: effect(1, (c, mapping) => `rt.updateFromStars(${c.as(c.deep, "rt.PyDict")}, ${mapping});`),
  DICT_MERGE: effect(
    4,
    (c, callable, _args, kwargs, mapping) =>
      `rt.mergeKeywords(${callable}, ${c.as(kwargs, "rt.PyDict")}, ${mapping});`,
    { keeps: 3 },
  ),
  UNPACK_SEQUENCE: effect(1, (c, items) => c.spread(`rt.unpack(${items}, ${c.arg})`)),
  UNPACK_EX: effect(1, (c, items) => c.spread(`rt.unpackWithStar(${items}, ${c.arg} & 0xff, ${c.arg} >> 8)`)),

  // Jumps and loops
  JUMP_FORWARD: effect(0, (c) => c.jump(), pure),
  JUMP_BACKWARD: effect(0, (c) => c.loop(), pure),
  JUMP_BACKWARD_NO_INTERRUPT: effect(0, (c) => c.jump(), pure),
  POP_JUMP_IF_TRUE: jumpIf((test) => `rt.isTrue(${test})`),
  POP_JUMP_IF_FALSE: jumpIf((test) => `!rt.isTrue(${test})`),
  POP_JUMP_IF_NONE: jumpIf((test) => `${test} === rt.None`, pure),
  POP_JUMP_IF_NOT_NONE: jumpIf((test) => `${test} !== rt.None`, pure),
  GET_ITER: value(1, (_, iterable) => `rt.getIter(${iterable})`),
  FOR_ITER: {
    pops: 1,
    keeps: 1,
    pushes: 1,
    code: (c, iterator) =>
      `${c.out} = ${c.as(iterator, "rt.PyObject")}.next(); if (${c.out} === undefined) { ${c.leaveLoop()} }`,
  },
  END_FOR: effect(2, () => "", pure),

  // Functions
  MAKE_FUNCTION: value(
    1,
    (c, code) => `rt.makeFunction(${c.routine}, ${c.as(code, "rt.PyCode")}, ${c.arg}, ${c.many})`,
    { many: "bits", manyFirst: true, pure: true },
  ),
  CALL: {
    pops: 2,
    many: "arg",
    pushes: 1,
    code: (c, method, callee) =>
      `${c.out} = rt.callFromStack(${method}, ${callee}, ${c.many}, ${c.keywords}); ${c.check(c.out)}`,
  },
  CALL_FUNCTION_EX: {
    mask: 1,
    set: {
      pops: 4,
      pushes: 1,
      code: (c, _null, callee, args, kwargs) =>
        `${c.out} = rt.callWithStars(${callee}, ${args}, ${c.as(kwargs, "rt.PyDict")}); ${c.check(c.out)}`,
    },
    clear: {
      pops: 3,
      pushes: 1,
      code: (c, _null, callee, args) =>
        `${c.out} = rt.callWithStars(${callee}, ${args}, undefined); ${c.check(c.out)}`,
    },
  },
  CALL_INTRINSIC_1: value(1, (c, operand) => `rt.callIntrinsic1(${c.arg}, ${operand})`),
  CALL_INTRINSIC_2: value(2, (c, first, second) => `rt.callIntrinsic2(${c.arg}, ${first}, ${second})`),
  RETURN_VALUE: effect(1, (c, result) => c.return(result), pure),
  RETURN_CONST: effect(0, (c) => c.return(c.constant), pure),
  IMPORT_NAME: value(
    2,
    (c, level, fromlist) => `rt.importName(${c.routine}, ${c.name()}, ${fromlist}, ${level})`,
  ),
  IMPORT_FROM: value(1, (c, module) => `rt.importFrom(${module}, ${c.name()})`, { keeps: 1 }),

  // Exceptions and `with`
  RAISE_VARARGS: {
    mask: 3,
    set: effect(0, (c) => c.raise(`rt.prepareRaise(${c.many})`), { many: "arg" }),
    clear: effect(0, (c) => c.reraise("rt.activeException()")),
  },
  RERAISE: {
    mask: 0xff,
    set: effect(1, (c, error) => c.reraise(`rt.raisedAt(${exception(c, error)}, ${c.deep})`)),
    clear: effect(1, (c, error) => c.reraise(exception(c, error))),
  },
  PUSH_EXC_INFO: pair(1, (c, error) => `${c.out} = rt.swapHandled(${error}); ${c.out2} = ${error};`, pure),
  POP_EXCEPT: effect(1, (_, previous) => `rt.swapHandled(${previous});`, pure),
  CHECK_EXC_MATCH: value(2, (c, error, classes) => `rt.matchesExcept(${exception(c, error)}, ${classes})`, {
    keeps: 1,
  }),
  CHECK_EG_MATCH: pair(
    2,
    (c, error, classes) => `[${c.out2}, ${c.out}] = rt.splitForExceptStar(${error}, ${classes});`,
  ),
  BEFORE_WITH: enterContext("enterContext"),
  BEFORE_ASYNC_WITH: enterContext("enterAsyncContext"),
  WITH_EXCEPT_START: value(
    4,
    (c, exit, _lasti, _previous, error) => `rt.exitWithError(${exit}, ${exception(c, error)})`,
    { keeps: 4 },
  ),

  // Generators and coroutines
  RETURN_GENERATOR: effect(0, (c) => c.suspend((frame) => `rt.newGenerator(${frame})`), pure),
  YIELD_VALUE: effect(1, (c, item) => c.suspend(() => item), pure),
  GET_YIELD_FROM_ITER: value(1, (c, iterable) => `rt.getYieldFromIter(${c.routine}, ${iterable})`),
  GET_AWAITABLE: value(1, (c, awaitable) => `rt.getAwaitable(${awaitable}, ${c.arg})`),
  GET_AITER: value(1, (_, iterable) => `rt.getAsyncIter(${iterable})`),
  GET_ANEXT: value(1, (_, iterator) => `rt.getAsyncNext(${iterator})`, { keeps: 1 }),
  SEND: {
    pops: 2,
    keeps: 1,
    pushes: 1,
    code: (c, receiver, item) =>
      `${c.out} = rt.send(${receiver}, ${item}, ${c.frame}.sink); if (${c.out} === undefined) { ${c.out} = rt.takeReturned(); ${c.jump()} }`,
  },
  END_SEND: value(2, (_, _receiver, result) => result, pure),
  CLEANUP_THROW: pair(
    3,
    (
      c,
      _receiver,
      _sent,
      error,
    ) => `if (!rt.isError(${error}, rt.Exc.StopIteration)) { ${c.reraise(exception(c, error))} }
    ${c.out} = rt.None; ${c.out2} = rt.stopValue(${error});`,
  ),
  END_ASYNC_FOR: effect(
    2,
    (c, _iterator, error) =>
      `if (!rt.isError(${error}, rt.Exc.StopAsyncIteration)) { ${c.reraise(exception(c, error))} }`,
  ),

  // Pattern matching
  GET_LEN: value(1, (_, subject) => `rt.length(${subject})`, { keeps: 1 }),
  MATCH_SEQUENCE: value(1, (_, subject) => `rt.matchesSequence(${subject})`, { keeps: 1, pure: true }),
  MATCH_MAPPING: value(1, (_, subject) => `rt.matchesMapping(${subject})`, { keeps: 1, pure: true }),
  MATCH_KEYS: value(2, (c, subject, keys) => `rt.matchKeys(${subject}, ${c.as(keys, "rt.PyTuple")})`, {
    keeps: 2,
  }),
  MATCH_CLASS: value(
    3,
    (c, subject, cls, names) => `rt.matchClass(${subject}, ${cls}, ${c.arg}, ${c.as(names, "rt.PyTuple")})`,
  ),
});
