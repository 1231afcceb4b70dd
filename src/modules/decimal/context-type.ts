// The Context type: its settings, and the operations as its methods.

import { attributeError, typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyObject_GenericSetAttr } from "../../protocols/attribute.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import {
  absolute,
  add,
  divide,
  divideInteger,
  divideWithRemainder,
  fusedMultiplyAdd,
  minus,
  multiply,
  plus,
  remainder,
  subtract,
} from "./arithmetic.ts";
import { contextType, MAX_EXPONENT, MAX_PRECISION, PyContext } from "./context.ts";
import { constructIn, fromReal, operand, toRounding } from "./convert.ts";
import { contextTemplates } from "./current-context.ts";
import { fromInteger, PyDecimal } from "./number.ts";
import {
  type Binary,
  binaryOperations,
  plainOperations,
  type Table,
  type Unary,
  unaryOperations,
} from "./operations.ts";
import { finalize, quantize, toIntegral } from "./rounding.ts";
import {
  conditionsInList,
  conditionsInMapping,
  settle,
  signalDictOf,
  signalList,
  signalNames,
} from "./signals.ts";
import { decimalToString } from "./text.ts";
import { modularPower, power } from "./transcendental.ts";

interface Setting {
  get(context: PyContext): Value;
  set(context: PyContext, value: Value): void;
}

function inRange(value: Value, min: number, max: number, complaint: string): number {
  if (!isInt(value)) throw typeError("an integer is required");
  const n = CONVERTERS.ssize(value, "");
  if (n < min || n > max) throw valueError(complaint);
  return n;
}

function numericSetting(
  field: "minExponent" | "maxExponent" | "capitals" | "clamp",
  min: number,
  max: number,
  complaint: string,
): Setting {
  return {
    get: (context) => context[field],
    set(context, value) {
      context[field] = inRange(value, min, max, complaint);
    },
  };
}

/** In the order of the constructor's parameters. */
const SETTINGS: Record<string, Setting> = {
  prec: {
    get: (context) => context.precision,
    set: (context, value) =>
      context.setPrecision(inRange(value, 1, MAX_PRECISION, "valid range for prec is [1, MAX_PREC]")),
  },
  rounding: {
    get: (context) => context.rounding,
    set(context, value) {
      context.rounding = toRounding(value);
    },
  },
  Emin: numericSetting("minExponent", -MAX_EXPONENT, 0, "valid range for Emin is [MIN_EMIN, 0]"),
  Emax: numericSetting("maxExponent", 0, MAX_EXPONENT, "valid range for Emax is [0, MAX_EMAX]"),
  capitals: numericSetting("capitals", 0, 1, "valid values for capitals are 0 or 1"),
  clamp: numericSetting("clamp", 0, 1, "valid values for clamp are 0 or 1"),
};

export const SETTING_PARAMETERS =
  "prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None";

/** Applies those of the `SETTING_PARAMETERS` that are not None. */
export function configure(context: PyContext, ...values: Value[]): void {
  for (const [i, setting] of Object.values(SETTINGS).entries())
    if (values[i] !== None) setting.set(context, values[i]);
  const conditionsIn = (value: Value): number =>
    value instanceof PyList ? conditionsInList(value) : conditionsInMapping(value);
  const [flags, traps] = values.slice(-2);
  if (traps !== None) context.traps = conditionsIn(traps);
  if (flags !== None) context.flags = conditionsIn(flags);
}

defineType(contextType, (t) => {
  t.doc("The precision, rounding, exponent range, flags and traps of decimal arithmetic.");
  t.slots({
    tp_new: (type) => instantiate(type, PyContext).copyFrom(contextTemplates().DefaultContext),
    tp_repr: context_repr,
    tp_setattro: context_setattr,
  });
  t.onInit(`Context(${SETTING_PARAMETERS})`, configure);

  for (const [name, { get, set }] of Object.entries(SETTINGS))
    t.getset(name, get, (self, value) => set(self, value ?? None));
  for (const field of ["flags", "traps"] as const) {
    t.getset(
      field,
      (self) => signalDictOf(self, field),
      (self, value) => {
        self[field] = conditionsInMapping(value ?? None);
      },
    );
    t.method(`clear_${field}()` as "f()", `Turn all the ${field} off.`, (self) => {
      self[field] = 0;
    });
  }

  t.method("Etiny()", "The smallest exponent of a subnormal result.", (self) => self.tinyExponent);
  t.method("Etop()", "The largest exponent of a result with all its digits.", (self) => self.topExponent);
  t.method("radix()", "Ten.", () => fromInteger(10));
  t.method("copy()", "A context with the same settings and flags.", (self) => new PyContext().copyFrom(self));
  t.method("__copy__()", "A context with the same settings and flags.", (self) =>
    new PyContext().copyFrom(self),
  );
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const settings = Object.values(SETTINGS).map(({ get }) => get(self));
    return new PyTuple([
      self.type,
      new PyTuple([...settings, signalList(self.flags), signalList(self.traps)]),
    ]);
  });
  t.method("create_decimal(num='0', /)", "A Decimal rounded to this context.", constructIn);
  t.method("create_decimal_from_float(f, /)", "A float's value rounded to this context.", (self, f) =>
    settle(self, finalize(fromReal(f), self)),
  );
  addOperations(t);
});

function addOperations(t: TypeBuilder<PyContext>): void {
  const integral = (exact: boolean): Table<Unary>[string] => [
    "Round to a whole number.",
    (x, context) => toIntegral(x, context, context.rounding, exact),
  ];
  const unary: Table<Unary> = {
    ...plainOperations(),
    ...unaryOperations(),
    abs: ["The absolute value.", absolute],
    minus: ["The negation.", minus],
    plus: ["The number, rounded.", plus],
    to_integral: integral(false),
    to_integral_value: integral(false),
    to_integral_exact: integral(true),
    to_sci_string: ["As text, as str would give it.", (x, context) => decimalToString(x, context.capitals)],
    copy_decimal: ["The number, unrounded.", (x) => x],
    _apply: [
      "The number, rounded, keeping the sign of a zero.",
      (x, context) => finalize(x.withSign(x.negative), context),
    ],
  };
  const binary: Table<Binary> = {
    ...binaryOperations(),
    add: ["The sum.", add],
    subtract: ["The difference.", subtract],
    multiply: ["The product.", multiply],
    divide: ["The quotient.", divide],
    divide_int: ["The whole part of the quotient.", divideInteger],
    remainder: ["What divide_int leaves over.", remainder],
    divmod: ["The whole part of the quotient, and what is left over.", divideWithRemainder],
    quantize: ["The first number, rounded to the exponent of the second.", quantize],
  };
  for (const [name, [doc, operation]] of Object.entries(unary)) {
    t.method(`${name}(x, /)` as "f(x)", doc, (self, x) => {
      if (name.endsWith("canonical") && !(x instanceof PyDecimal))
        throw typeError("argument must be a Decimal");
      return settle(self, operation(operand(x), self));
    });
  }
  for (const [name, [doc, operation]] of Object.entries(binary)) {
    t.method(`${name}(x, y, /)` as "f(x, y)", doc, (self, x, y) =>
      settle(self, operation(operand(x), operand(y), self)),
    );
  }
  t.method("fma(x, y, z, /)", "x * y + z, rounded once.", (self, x, y, z) =>
    settle(self, fusedMultiplyAdd(operand(x), operand(y), operand(z), self)),
  );
  t.method(
    "power(a, b, modulo=None)",
    "a to the power b, perhaps modulo a third number.",
    (self, a, b, modulo) =>
      settle(
        self,
        modulo === None
          ? power(operand(a), operand(b), self)
          : modularPower(operand(a), operand(b), operand(modulo), self),
      ),
  );
}

function context_repr(self: PyContext): Value {
  const settings = Object.entries(SETTINGS).map(([name, { get }]) => `${name}=${get(self)}`);
  return `Context(${settings.join(", ")}, flags=[${signalNames(self.flags)}], traps=[${signalNames(self.traps)}])`;
}

function context_setattr(self: PyContext, name: string, value: Value | undefined): void {
  if (value === undefined) throw attributeError("context attributes cannot be deleted");
  PyObject_GenericSetAttr(self, name, value);
}
