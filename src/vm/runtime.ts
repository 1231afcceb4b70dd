// Everything that an instruction's template may name as `rt.x`.

export type { PyCode } from "../core/code.ts";
export { PyDict } from "../core/dict.ts";
export { isError } from "../core/errors.ts";
export { Exc, PyException } from "../core/exception.ts";
export { PyCell } from "../core/function.ts";
export { isSame } from "../core/identity.ts";
export { PyList } from "../core/list.ts";
export type { PyObject } from "../core/object.ts";
export { PySet } from "../core/set.ts";
export { None } from "../core/singletons.ts";
export { poll, takeRaised } from "../core/thread.ts";
export { PyTuple, tuple } from "../core/tuple.ts";
export { findMethod, getAttr, setAttr } from "../protocols/attribute.ts";
export { isTrue, richCompare } from "../protocols/compare.ts";
export { getIter } from "../protocols/iteration.ts";
export { binaryOp, invert, negative } from "../protocols/number.ts";
export { contains, getItem, length, setItem } from "../protocols/sequence.ts";
export { updateSet } from "../types/set/algebra.ts";
export { getAsyncIter, getAsyncNext, getAwaitable, getYieldFromIter } from "./generators/awaiting.ts";
export { newGenerator, send, stopValue, takeReturned } from "./generators/layout.ts";
export * from "./runtime/building.ts";
export * from "./runtime/calls.ts";
export * from "./runtime/exceptions.ts";
export * from "./runtime/imports.ts";
export * from "./runtime/intrinsics.ts";
export * from "./runtime/matching.ts";
export * from "./runtime/names.ts";
