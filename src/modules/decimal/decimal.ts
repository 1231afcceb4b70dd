// The `_decimal` module (Modules/_decimal): decimal floating point, on BigInt.

import { typeError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { PyObject } from "../../core/object.ts";
import { staticType } from "../../core/type.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import {
  contextType,
  MAX_EXPONENT,
  MAX_PRECISION,
  MIN_TINY_EXPONENT,
  PyContext,
  ROUNDINGS,
} from "./context.ts";
import { configure, SETTING_PARAMETERS } from "./context-type.ts";
import { contextOrCurrent, contextTemplates, currentContext, setCurrentContext } from "./current-context.ts";
import { decimalTupleClass } from "./decimal-type.ts";
import { decimalType } from "./number.ts";
import { signalClasses } from "./signals.ts";

/** What `localcontext` returns. */
class PyContextManager extends PyObject {
  constructor(
    readonly inner: PyContext,
    readonly outer: PyContext,
  ) {
    super();
  }
}

defineType(staticType("decimal.ContextManager", PyContextManager, { basicsize: 32 }), (t) => {
  t.method("__enter__()", "Put the inner context in force.", (self) => setCurrentContext(self.inner));
  t.method(
    "__exit__(*exc_info)",
    "Put the outer context back.",
    (self) => void setCurrentContext(self.outer),
  );
});

defineModule("_decimal", "Decimal floating-point arithmetic with any precision.", (m) => {
  const { base, signals, causes } = signalClasses();
  m.types(decimalType, contextType, base, ...[...signals, ...causes].map(({ type }) => type));
  for (const rounding of ROUNDINGS) m.attribute(rounding, rounding);
  m.attributes({
    ...contextTemplates(),
    DecimalTuple: decimalTupleClass(),
    MAX_PREC: MAX_PRECISION,
    MAX_EMAX: MAX_EXPONENT,
    MIN_EMIN: -MAX_EXPONENT,
    MIN_ETINY: MIN_TINY_EXPONENT,
    HAVE_THREADS: true,
    HAVE_CONTEXTVAR: true,
    // The version of the specification, and of the C library whose behaviour this follows.
    __version__: "1.70",
    __libmpdec_version__: "2.5.1",
  });

  m.function("getcontext()", "The context in force.", currentContext);
  m.function("setcontext(c, /)", "Put a context in force.", (context) => {
    if (!(context instanceof PyContext)) throw typeError("argument must be a context");
    setCurrentContext(context);
  });
  m.function(
    `localcontext(ctx=None, ${SETTING_PARAMETERS})`,
    "A context manager that uses a changed copy of a context.",
    (given, ...settings) => {
      const inner = new PyContext().copyFrom(contextOrCurrent(given));
      configure(inner, ...settings);
      return new PyContextManager(inner, currentContext());
    },
  );

  callMethod(getAttr(hooks.importModule("numbers"), "Number"), "register", [decimalType]);
});
