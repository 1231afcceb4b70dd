// The fast paths: guarded shortcuts of the templates in instructions.ts.

import { Op } from "../../../compiler/opcodes.ts";
import type { Builder } from "../builder.ts";
import { loadAttribute, loadSuperAttribute, storeAttribute } from "./attributes.ts";
import { call } from "./calls.ts";
import {
  compare,
  containment,
  identity,
  jumpIfFalse,
  jumpIfTrue,
  matchException,
  not,
} from "./conditions.ts";
import { deleteSubscript, loadSlice, loadSubscript, storeSubscript, unpackSequence } from "./containers.ts";
import * as displays from "./displays.ts";
import { buildString, formatValue } from "./formatting.ts";
import { yieldToSink } from "./generators.ts";
import { getIterator, nextItem, sendToSequence } from "./loops.ts";

import { binaryOperation, invert, negative } from "./numbers.ts";
import { enterContext } from "./operators.ts";
import * as variables from "./variables.ts";

/** Translates the builder's instruction and gives true; or gives false, having at most popped. */
export type FastPath = (b: Builder, arg: number) => boolean;

export const FAST_PATHS: Partial<Record<Op, FastPath>> = {
  [Op.COPY]: variables.copy,
  [Op.SWAP]: variables.swap,
  [Op.COPY_FREE_VARS]: variables.copyFreeVariables,
  [Op.POP_TOP]: variables.popTop,
  [Op.PUSH_NULL]: (b) => b.push(b.literal(undefined)),
  [Op.LOAD_CONST]: (b, index) => b.push(b.literal(b.unit.routine.code.consts[index])),
  [Op.LOAD_FAST]: variables.loadLocal,
  [Op.LOAD_CLOSURE]: variables.loadLocal,
  [Op.LOAD_FAST_CHECK]: variables.loadLocalIfBound,
  [Op.STORE_FAST]: variables.storeLocal,
  [Op.LOAD_DEREF]: variables.loadFromCell,
  [Op.LOAD_GLOBAL]: (b, arg) => variables.loadGlobal(b, arg >> 1, (arg & 1) !== 0),
  [Op.LOAD_NAME]: (b, index) => b.unit.namesAreGlobal && variables.loadGlobal(b, index, false),
  [Op.STORE_GLOBAL]: variables.storeGlobal,
  [Op.STORE_NAME]: (b, index) => b.unit.namesAreGlobal && variables.storeGlobal(b, index),
  [Op.BINARY_OP]: binaryOperation,
  [Op.UNARY_NEGATIVE]: negative,
  [Op.UNARY_INVERT]: invert,
  [Op.UNARY_NOT]: not,
  [Op.COMPARE_OP]: compare,
  [Op.IS_OP]: identity,
  [Op.CONTAINS_OP]: containment,
  [Op.POP_JUMP_IF_TRUE]: jumpIfTrue,
  [Op.POP_JUMP_IF_FALSE]: jumpIfFalse,
  [Op.BINARY_SUBSCR]: loadSubscript,
  [Op.STORE_SUBSCR]: storeSubscript,
  [Op.DELETE_SUBSCR]: deleteSubscript,
  [Op.BINARY_SLICE]: loadSlice,
  [Op.UNPACK_SEQUENCE]: unpackSequence,
  [Op.GET_ITER]: getIterator,
  [Op.FOR_ITER]: nextItem,
  [Op.SEND]: sendToSequence,
  [Op.BUILD_TUPLE]: displays.buildTuple,

  [Op.LIST_APPEND]: displays.appendToList,
  [Op.BUILD_MAP]: displays.buildDict,
  [Op.BUILD_CONST_KEY_MAP]: displays.buildRecord,
  [Op.DICT_MERGE]: displays.forwardKeywords,
  [Op.MAKE_FUNCTION]: displays.makeFunction,
  [Op.CHECK_EXC_MATCH]: matchException,
  [Op.BEFORE_WITH]: enterContext,
  [Op.LOAD_ATTR]: loadAttribute,
  [Op.STORE_ATTR]: storeAttribute,
  [Op.LOAD_SUPER_ATTR]: loadSuperAttribute,
  [Op.CALL]: call,
  [Op.YIELD_VALUE]: yieldToSink,
  [Op.FORMAT_VALUE]: formatValue,
  [Op.BUILD_STRING]: buildString,
};
