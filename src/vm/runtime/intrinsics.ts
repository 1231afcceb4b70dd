// Operations too rare for an opcode of their own (Python/intrinsics.c).

import { CodeFlag } from "../../compiler/code-unit.ts";
import { Intrinsic1, Intrinsic2 } from "../../compiler/opcodes.ts";
import { causedBy, isError, runtimeError, systemError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { frameAt } from "../../core/frame.ts";
import type { PyFunction } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import type { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { thread } from "../../core/thread.ts";
import { type PyTuple, tuple } from "../../core/tuple.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { positive } from "../../protocols/number.ts";
import { prepReraiseStar } from "../../types/exceptions/except-star.ts";
import {
  makeParamSpec,
  makeTypeAlias,
  makeTypeVar,
  makeTypeVarTuple,
  subscriptGeneric,
} from "../../types/typing/intrinsics.ts";
import { AsyncYield } from "../generators/layout.ts";
import { importStar } from "./imports.ts";

export function callIntrinsic1(intrinsic: Intrinsic1, operand: Value): Value {
  switch (intrinsic) {
    case Intrinsic1.PRINT: {
      const hook = tryGetAttr(hooks.importModule("sys"), "displayhook");
      if (hook === undefined) throw runtimeError("lost sys.displayhook");
      return call1(hook, operand);
    }
    case Intrinsic1.IMPORT_STAR:
      importStar(frameAt(thread.depth), operand);
      return None;
    case Intrinsic1.STOPITERATION_ERROR:
      return replaceEscapingStop(operand as PyException);
    case Intrinsic1.ASYNC_GEN_WRAP:
      return new AsyncYield(operand);
    case Intrinsic1.UNARY_POSITIVE:
      return positive(operand);
    case Intrinsic1.LIST_TO_TUPLE:
      return tuple((operand as PyList).items);
    case Intrinsic1.TYPEVAR:
      return makeTypeVar(operand);
    case Intrinsic1.PARAMSPEC:
      return makeParamSpec(operand);
    case Intrinsic1.TYPEVARTUPLE:
      return makeTypeVarTuple(operand);
    case Intrinsic1.SUBSCRIPT_GENERIC:
      return subscriptGeneric(operand as PyTuple);
    case Intrinsic1.TYPEALIAS:
      return makeTypeAlias(operand as PyTuple);
    default:
      throw systemError("invalid intrinsic function");
  }
}

export function callIntrinsic2(intrinsic: Intrinsic2, first: Value, second: Value): Value {
  switch (intrinsic) {
    case Intrinsic2.PREP_RERAISE_STAR:
      return prepReraiseStar(first as PyException, second as PyList);
    case Intrinsic2.TYPEVAR_WITH_BOUND:
      return makeTypeVar(first, second);
    case Intrinsic2.TYPEVAR_WITH_CONSTRAINTS:
      return makeTypeVar(first, undefined, second);
    case Intrinsic2.SET_FUNCTION_TYPE_PARAMS: {
      const func = first as PyFunction;
      func.details = { ...func.details, typeParams: second as PyTuple };
      return func;
    }
    default:
      throw systemError("invalid intrinsic function");
  }
}

/** PEP 479: a StopIteration that escapes a generator must not pass for its end. */
function replaceEscapingStop(error: PyException): PyException {
  const { flags } = frameAt(thread.depth).routine.code;
  const isAsyncStop = flags & CodeFlag.ASYNC_GENERATOR && isError(error, Exc.StopAsyncIteration);
  if (!isAsyncStop && !isError(error, Exc.StopIteration)) return error;
  const kind =
    flags & CodeFlag.ASYNC_GENERATOR
      ? "async generator"
      : flags & CodeFlag.COROUTINE
        ? "coroutine"
        : "generator";
  return causedBy(
    runtimeError(`${kind} raised ${isAsyncStop ? "StopAsyncIteration" : "StopIteration"}`),
    error,
  );
}
