// Shows a value as IPython does: containers wrap at 79 columns, and each class may say how it looks.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { floatType } from "../../core/float.ts";
import { hexId } from "../../core/identity.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import { objectType, PyType, staticType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call, isCallable } from "../../protocols/call.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { lengthOf } from "../../unicode/text.ts";
import { formatterOfType, hasRegisteredFormatters } from "../formatters.ts";
import { Layout } from "./layout.ts";
import { ruleFor } from "./rules.ts";

const WIDTH = 79;

/** What %pprint and %precision set. */
export const textStyle = { isPretty: true, floatFormat: "%r" };

export function prettyText(value: Value, width = WIDTH): string {
  const printer = new PrettyPrinter(new Layout(width));
  printer.pretty(value);
  return printer.layout.render();
}

/** Python sees this as the `p` that `_repr_pretty_(self, p, cycle)` is given. */
export class PrettyPrinter extends PyObject {
  private readonly enclosing = new Set<Value>();

  constructor(readonly layout: Layout) {
    super();
  }

  pretty(value: Value): void {
    poll();
    if (typeof value !== "object" && !hasRegisteredFormatters()) {
      this.text(reprText(value));
      return;
    }
    const isCycle = typeof value === "object" && this.enclosing.has(value);
    enterRecursion(" while getting the repr of an object");
    this.enclosing.add(value);
    this.layout.begin(0);
    try {
      this.dispatch(value, isCycle);
    } finally {
      this.layout.end();
      if (!isCycle) this.enclosing.delete(value);
      leaveRecursion();
    }
  }

  text(text: string): void {
    this.layout.text(text, lengthOf(text));
  }

  /** Text whose later lines take the indent of the group. */
  lines(text: string): void {
    text
      .replace(/\n$/, "")
      .split("\n")
      .forEach((line, index) => {
        if (index > 0) this.layout.newline();
        this.text(line);
      });
  }

  /** The nearest class in the MRO that has a formatter, a rule, a `_repr_pretty_` or a `__repr__` decides. */
  private dispatch(value: Value, isCycle: boolean): void {
    for (const type of typeOf(value).mro) {
      if (type === objectType) break;
      const rule = ruleFor(type);
      const method = type.dict.get("_repr_pretty_");
      const registered = formatterOfType("text/plain", type);
      if (registered) call(registered, [value, this, isCycle]);
      else if (rule) rule(this, value as PyObject, isCycle);
      else if (type === floatType && textStyle.floatFormat !== "%r")
        this.text(strText(callMethod(str(textStyle.floatFormat), "__mod__", [value])));
      else if (method !== undefined && isCallable(method))
        callMethod(value, "_repr_pretty_", [this, isCycle]);
      else if (type.dict.has("__repr__")) this.lines(reprText(value));
      else continue;
      return;
    }
    const claimed = ignoring(Exc.Exception, () => getAttr(value, "__class__"));
    this.text("<");
    this.pretty(claimed instanceof PyType ? claimed : typeOf(value));
    this.text(` at ${hexId(value)}>`);
  }
}

export const prettyPrinterType = staticType("IPython.lib.pretty.RepresentationPrinter", PrettyPrinter);
