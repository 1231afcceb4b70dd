// `_contextvars` (Python/context.c). Copies of a context share one Map until either is changed.

import { keyError, newError, runtimeError, typeError, valueError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { hashOf } from "../core/hash.ts";
import { hexId } from "../core/identity.ts";
import { PyList } from "../core/list.ts";
import { PyObject, type Value } from "../core/object.ts";
import { NotImplemented } from "../core/singletons.ts";
import { CompareOp } from "../core/slots.ts";
import { isStr, str } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { callWithDict } from "../protocols/call.ts";
import { equals } from "../protocols/compare.ts";
import { getIter } from "../protocols/iteration.ts";
import { reprText } from "../protocols/text.ts";
import { PyObject_HashNotImplemented } from "../types/define/inherit.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";

export class PyContextVar extends PyObject {
  constructor(
    readonly name: Value,
    readonly fallback: Value | undefined,
  ) {
    super();
  }

  /** The value in the current context, for native code. */
  get(): Value | undefined {
    return current.values.get(this);
  }

  set(value: Value): void {
    current.assign(this, value);
  }
}

class PyContext extends PyObject {
  isEntered = false;

  constructor(
    public values: Map<PyContextVar, Value>,
    private isShared: boolean,
  ) {
    super();
  }

  copy(): PyContext {
    this.isShared = true;
    return new PyContext(this.values, true);
  }

  /** A `value` of undefined removes the variable. */
  assign(variable: PyContextVar, value: Value | undefined): void {
    if (this.isShared) this.values = new Map(this.values);
    this.isShared = false;
    if (value === undefined) this.values.delete(variable);
    else this.values.set(variable, value);
  }

  find(key: Value): Value | undefined {
    if (key instanceof PyContextVar) return this.values.get(key);
    throw typeError(`a ContextVar key was expected, got ${reprText(key)}`);
  }
}

class PyToken extends PyObject {
  isUsed = false;

  constructor(
    readonly context: PyContext,
    readonly variable: PyContextVar,
    readonly oldValue: Value | undefined,
  ) {
    super();
  }
}

class PyMissing extends PyObject {}

const flags = TypeFlag.HAVE_GC;
const contextType = staticType("_contextvars.Context", PyContext, {
  flags,
  basicsize: 48,
  hasWeakrefs: true,
});
const variableType = staticType("_contextvars.ContextVar", PyContextVar, { flags, basicsize: 64 });
const tokenType = staticType("_contextvars.Token", PyToken, { flags, basicsize: 48 });
const MISSING = new PyMissing();

let current = new PyContext(new Map(), false);

export function copyCurrentContext(): Value {
  return current.copy();
}

function context_tp_richcompare(self: PyContext, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyContext) || (op !== CompareOp.EQ && op !== CompareOp.NE)) return NotImplemented;
  const { values } = other;
  const isEqual =
    self.values.size === values.size &&
    [...self.values].every(([key, value]) => values.has(key) && equals(value, values.get(key) as Value));
  return isEqual === (op === CompareOp.EQ);
}

defineType(contextType, (t) => {
  t.doc("A mapping from context variables to their values.");
  t.slots({
    tp_new(_, args) {
      if (args.length > 0) throw typeError("Context() does not accept any arguments");
      return new PyContext(new Map(), false);
    },
    tp_hash: PyObject_HashNotImplemented,
    tp_richcompare: context_tp_richcompare,
    tp_iter: (self) => getIter(new PyList([...self.values.keys()])),
    mp_length: (self) => self.values.size,
    mp_subscript(self, key) {
      const value = self.find(key);
      if (value === undefined) throw keyError(key);
      return value;
    },
    sq_contains: (self, key) => self.find(key) !== undefined,
  });
  t.method(
    "get(key, default=None, /)",
    "A variable's value here, or the default.",
    (self, key, fallback) => self.find(key) ?? fallback,
  );
  t.method("keys()", "The variables.", (self) => new PyList([...self.values.keys()]));
  t.method("values()", "The values.", (self) => new PyList([...self.values.values()]));
  t.method(
    "items()",
    "Each variable with its value.",
    (self) => new PyList([...self.values].map((pair) => new PyTuple(pair))),
  );
  t.method("copy()", "A context with the same values.", (self) => self.copy());
  t.method(
    "run(*args, **kwargs)",
    "Call the first argument with the rest, in this context.",
    (self, args, kwargs) => {
      if (args.length === 0) throw typeError("run() missing 1 required positional argument");
      if (self.isEntered) throw runtimeError(`cannot enter context: ${reprText(self)} is already entered`);
      const outer = current;
      current = self;
      self.isEntered = true;
      try {
        return callWithDict(args[0], args.slice(1), kwargs);
      } finally {
        self.isEntered = false;
        current = outer;
      }
    },
  );
});

function reset(self: PyContextVar, token: Value): void {
  if (!(token instanceof PyToken)) throw typeError(`expected an instance of Token, got ${reprText(token)}`);
  if (token.isUsed) throw runtimeError(`${reprText(token)} has already been used once`);
  if (token.variable !== self) throw valueError(`${reprText(token)} was created by a different ContextVar`);
  if (token.context !== current) throw valueError(`${reprText(token)} was created in a different Context`);
  token.isUsed = true;
  current.assign(self, token.oldValue);
}

defineType(variableType, (t) => {
  t.doc("A variable whose value depends on the current context.");
  t.onNew("ContextVar(name, /, *, default=?)", (_, name, fallback) => {
    if (!isStr(name)) throw typeError("context variable name must be a str");
    hashOf(name);
    return new PyContextVar(name, fallback);
  });
  t.slots({
    tp_repr: (self) =>
      str(
        `<ContextVar name=${reprText(self.name)}${self.fallback === undefined ? "" : ` default=${reprText(self.fallback)}`} at ${hexId(self)}>`,
      ),
  });
  t.member("name", (self) => self.name);
  t.method("get(default=?, /)", "The value in the current context, or a default.", (self, fallback) => {
    const value = current.values.get(self) ?? fallback ?? self.fallback;
    if (value === undefined) throw Object.assign(newError(Exc.LookupError), { args: new PyTuple([self]) });
    return value;
  });
  t.method("set(value, /)", "Set the value, and return a token that undoes this.", (self, value) => {
    const token = new PyToken(current, self, current.values.get(self));
    current.assign(self, value);
    return token;
  });
  t.method("reset(token, /)", "Undo the set() that gave the token.", reset);
  t.generic();
});

defineType(tokenType, (t) => {
  t.doc("What ContextVar.set() returns, for reset().");
  t.slots({
    tp_new() {
      throw runtimeError("Tokens can only be created by ContextVars");
    },
    tp_hash: PyObject_HashNotImplemented,
    tp_repr: (self) =>
      str(`<Token${self.isUsed ? " used" : ""} var=${reprText(self.variable)} at ${hexId(self)}>`),
  });
  t.attribute("MISSING", MISSING);
  t.getset("var", (self) => self.variable);
  t.getset("old_value", (self) => self.oldValue ?? MISSING);
  t.generic();
});

defineType(staticType("Token.MISSING", PyMissing), (t) => t.slots({ tp_repr: () => "<Token.MISSING>" }));

defineModule("_contextvars", "Variables that belong to a context, such as an asyncio task's.", (m) => {
  m.types(contextType, variableType, tokenType);
  m.function("copy_context()", "A copy of the current context.", copyCurrentContext);
});
