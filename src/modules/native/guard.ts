// The border around a user's TypeScript. Only Python values and Python exceptions get out.

import { asException, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { hashSafeInteger } from "../../core/hash.ts";
import { int } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { SLOT_NAMES } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import type { PyType } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { parseSignature } from "../../types/define/signature.ts";
import { fromForeign } from "../../unicode/text.ts";

type Callback = (this: unknown, ...args: unknown[]) => unknown;

const PYTHON_COUNTERPARTS: Record<string, PyType | undefined> = {
  TypeError: Exc.TypeError,
  RangeError: Exc.ValueError,
  ReferenceError: Exc.NameError,
};

const TAKE_A_SIGNATURE = ["function", "method", "classMethod", "staticMethod", "onNew", "onInit"];

export class Guard {
  constructor(readonly filename: string) {}

  value(value: unknown): Value {
    if (value instanceof PyObject && value.type !== undefined) return value;
    if (typeof value === "boolean") return value;
    if (typeof value === "number" && Number.isSafeInteger(value)) return value + 0;
    if (typeof value === "bigint") return int(value);
    if (typeof value === "string") return str(value);
    throw typeError(`${this.filename}: ${whyNoValue(value)}`);
  }

  exception(thrown: unknown): PyException {
    if (
      thrown instanceof PyException ||
      (thrown instanceof RangeError && thrown.message.includes("call stack"))
    ) {
      return asException(thrown);
    }
    if (!(thrown instanceof Error)) return newError(Exc.RuntimeError, fromForeign(String(thrown)));
    const exception = newError(
      PYTHON_COUNTERPARTS[thrown.name] ?? Exc.RuntimeError,
      fromForeign(thrown.message),
    );
    const line = /^\d+/.exec(thrown.stack?.split(`${this.filename}:`)[1] ?? "")?.[0];
    const place = line === undefined ? this.filename : `${this.filename}, line ${line}`;
    callMethod(exception, "add_note", [str(`JavaScript ${thrown.name} in ${place}`)]);
    return exception;
  }

  run<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (thrown) {
      throw this.exception(thrown);
    }
  }

  /** Gives `fill` a builder that guards everything passed to it. */
  fill<Builder extends object>(fill: (builder: Builder) => void): (builder: Builder) => void {
    const get = (builder: Builder, name: string | symbol): unknown => {
      const member: unknown = Reflect.get(builder, name);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) =>
        member.apply(builder, this.builderArguments(builder, String(name), args));
    };
    return (builder) => this.run(() => fill(new Proxy(builder, { get })));
  }

  private builderArguments(builder: object, method: string, args: unknown[]): unknown[] {
    if (TAKE_A_SIGNATURE.includes(method)) checkSignature(method, args);
    switch (method) {
      case "slots":
        return [mapValues(args[0], (slot, name) => this.slot(name, slot))];
      case "attribute":
        return [args[0], this.value(args[1])];
      case "attributes":
        return [mapValues(args[0], (value) => this.value(value))];
      case "iterator": {
        const { prototype } = (builder as { type: PyType }).type.layout;
        prototype.next = this.slot("tp_iternext", prototype.next);
        return args;
      }
      default:
        return args.map((arg) =>
          typeof arg === "function"
            ? this.callback(arg as Callback, (result) => this.value(result === undefined ? None : result))
            : arg,
        );
    }
  }

  private slot(name: string, slot: unknown): Callback {
    if (!SLOT_NAMES.some((known) => known === name))
      throw valueError(`${this.filename}: there is no slot ${name}`);
    return this.callback(slot as Callback, (result) => {
      if (name === "bf_getbuffer" || (name === "tp_iternext" && result === undefined)) return result;
      const value = this.value(result === undefined ? None : result);
      if (name === "tp_hash") return hashSafeInteger(toSsize(value));
      if (name === "nb_bool" || name === "sq_contains") return isTrue(value);
      return name.endsWith("_length") ? toSsize(value) : value;
    });
  }

  private callback(callback: Callback, finish: (result: unknown) => unknown): Callback {
    const guard = this;
    function guarded(this: unknown, ...args: unknown[]): unknown {
      try {
        return finish(callback.apply(this, args));
      } catch (thrown) {
        throw guard.exception(thrown);
      }
    }
    // Views show a slot by its function's name.
    return Object.defineProperty(guarded, "name", { value: callback.name });
  }
}

function whyNoValue(value: unknown): string {
  if (typeof value === "number")
    return `${value} is not a safe integer; use new PyFloat(x) for a float, or a bigint`;
  if (Array.isArray(value))
    return "a JavaScript array is not a Python value; use list(items) or tuple(items)";
  if (value instanceof PyObject)
    return `${value.constructor.name} has no Python type; give it one with staticType`;
  return `a JavaScript ${value === null ? "null" : typeof value} is not a Python value`;
}

function mapValues(
  record: unknown,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(record as object).map(([key, value]) => [key, change(value, key)]),
  );
}

/** Our own signatures are read on first use. A user should hear of a mistake at once. */
function checkSignature(method: string, args: unknown[]): void {
  const [signature] = args;
  const expected = method.startsWith("on") ? ["signature", "function"] : ["signature", "doc", "function"];
  if (typeof signature !== "string" || args.length !== expected.length || typeof args.at(-1) !== "function") {
    throw typeError(`${method}() takes (${expected.join(", ")})`);
  }
  const parameter = String.raw`(?:/|\*{0,2}\w+|\*|\w+=[^,]+|\w+: \w+\??(?: = [^,]+)?)`;
  if (!new RegExp(String.raw`^\w+\((?:${parameter}(?:, ${parameter})*)?\)$`).test(signature)) {
    throw valueError(`invalid signature '${signature}': write it as in "f(a, b: int = 0, /)"`);
  }
  const unknown = [...signature.matchAll(/\w: (\w+)/g)].find(([, name]) => !Object.hasOwn(CONVERTERS, name));
  if (unknown)
    throw valueError(
      `unknown converter '${unknown[1]}'; the known ones are ${Object.keys(CONVERTERS).join(", ")}`,
    );
  parseSignature(signature);
}
