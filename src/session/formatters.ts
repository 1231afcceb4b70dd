// Functions that show objects of other people's classes: `get_ipython().display_formatter.formatters`.

import { PyDict } from "../core/dict.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { staticType } from "../core/type.ts";
import { typeOf } from "../core/type-of.ts";
import { defineType } from "../types/define/type.ts";

/** For one MIME type, the function that each class was given. */
class Formatter extends PyObject {
  readonly byType = new PyDict();
}

const formatters = new Map<string, Formatter>();

export function formatterFor(mime: string): Value {
  const formatter = formatters.get(mime) ?? new Formatter();
  formatters.set(mime, formatter);
  return formatter;
}

export function hasRegisteredFormatters(): boolean {
  return formatters.size > 0;
}

/** The function of exactly this class. */
export function formatterOfType(mime: string, type: Value): Value | undefined {
  return formatters.get(mime)?.byType.get(type);
}

/** The function of the value's class or its nearest base. */
export function registeredFormatter(mime: string, value: Value): Value | undefined {
  const nearest = typeOf(value).mro.find((type) => formatterOfType(mime, type) !== undefined);
  return nearest && formatterOfType(mime, nearest);
}

defineType(staticType("IPython.core.formatters.BaseFormatter", Formatter), (t) => {
  t.doc("How classes are shown in one MIME type.");
  t.getset("type_printers", (self) => self.byType);
  t.method(
    "for_type(typ, func=None)",
    "Show instances with func(obj) or, as plain text, func(obj, p, cycle). Returns the earlier function.",
    (self, type, func) => {
      const earlier = self.byType.get(type) ?? None;
      if (func !== None) self.byType.set(type, func);
      return earlier;
    },
  );
  t.method(
    "pop(typ, default=None)",
    "Remove a class's function, and return it.",
    (self, type, fallback) => self.byType.delete(type) ?? fallback,
  );
});
