// Which context is in force. It lives in a context variable, so that each asyncio task has its own.

import { typeError } from "../../core/errors.ts";

import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyContextVar } from "../contextvars.ts";
import { Condition, PyContext } from "./context.ts";

type Templates = Record<"DefaultContext" | "BasicContext" | "ExtendedContext", PyContext>;

let templates: Templates | undefined;
const variable = new PyContextVar("current_context", undefined);

export function contextTemplates(): Templates {
  if (templates === undefined) {
    const basic = new PyContext().withRounding("ROUND_HALF_UP");
    basic.setPrecision(9);
    basic.traps |= Condition.UNDERFLOW | Condition.CLAMPED;
    const extended = basic.withRounding("ROUND_HALF_EVEN");
    extended.traps = 0;
    templates = { DefaultContext: new PyContext(), BasicContext: basic, ExtendedContext: extended };
  }
  return templates;
}

export function currentContext(): PyContext {
  const context = variable.get();
  return context instanceof PyContext ? context : setCurrentContext(contextTemplates().DefaultContext);
}

/** A template is copied, so that using it never changes it. */
export function setCurrentContext(requested: PyContext): PyContext {
  let context = requested;
  if (Object.values(contextTemplates()).includes(requested)) {
    context = new PyContext().copyFrom(requested);
    context.flags = 0;
  }
  variable.set(context);
  return context;
}

/** What a `context=None` parameter means. */
export function contextOrCurrent(argument: Value): PyContext {
  if (argument === None) return currentContext();
  if (argument instanceof PyContext) return argument;
  throw typeError("optional argument must be a context");
}
