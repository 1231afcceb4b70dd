// `pyglass.View`: what every view gives. It displays itself, prints as text, and has its facts as attributes.

import { dictFrom, type PyDict } from "../../core/dict.ts";
import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { toHtml } from "../../display/components.tsx";
import type { Renderer } from "../../display/renderer.ts";
import { findAttribute, noAttribute } from "../../protocols/attribute.ts";
import { defineType } from "../../types/define/type.ts";
import { newNamespace } from "../../types/namespace.ts";

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function attributesOf(record: object, made: Map<object, Value>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record).map(([key, fact]) => [snakeCase(key), toPython(fact, made)]),
  );
}

/** An array becomes a list, a Map a dict, and a record a SimpleNamespace. Python's own objects pass through, and a function is called for its fact. */
function toPython(fact: unknown, made: Map<object, Value>): Value {
  if (fact === undefined || fact === null) return None;
  if (typeof fact === "function") return toPython(fact(), made);
  if (typeof fact === "string") return str(fact);
  if (typeof fact === "number") return Number.isSafeInteger(fact) ? fact + 0 : new PyFloat(fact);
  if (typeof fact !== "object" || fact instanceof PyObject) return fact as Value;
  const known = made.get(fact);
  if (known !== undefined) return known;
  let value: Value;
  if (Array.isArray(fact)) value = new PyList(fact.map((item) => toPython(item, made)));
  else if (fact instanceof Map)
    value = dictFrom([...fact].map(([key, item]) => [toPython(key, made), toPython(item, made)]));
  else value = newNamespace(attributesOf(fact, made));
  made.set(fact, value);
  return value;
}

export class PyView<Facts extends object = object> extends PyObject {
  private converted: PyDict | undefined = undefined;

  constructor(
    private readonly facts: Facts,
    private readonly renderer: Renderer<Facts>,
    private readonly limit: number,
  ) {
    super();
  }

  get text(): string {
    return this.renderer.text(this.facts, this.limit);
  }

  get html(): string {
    return toHtml(this.renderer.html(this.facts, this.limit));
  }

  get data(): PyDict {
    this.converted ??= dictFrom(Object.entries(attributesOf(this.facts, new Map())));
    return this.converted;
  }
}

export const viewType = staticType<PyView>("pyglass.View", PyView);

function view_repr(self: PyView): Value {
  return str(self.text);
}

function view_getattro(self: PyView, name: string): Value {
  // IPython probes for methods with leading underscores, which must not cost the conversion of the facts.
  const value = findAttribute(self, name) ?? (name.startsWith("_") ? undefined : self.data.get(str(name)));
  if (value === undefined) throw noAttribute(self, name);
  return value;
}

defineType(viewType, (t) => {
  t.doc(
    "A look inside Python. It displays itself, prints as text, and has each key of `data` as an attribute.",
  );
  t.slots({ tp_repr: view_repr, tp_getattro: view_getattro });
  t.getset("data", (self) => self.data);
  t.method("_repr_html_()", "The view as HTML.", (self) => str(self.html));
  t.method(
    "__dir__()",
    "The names of the attributes.",
    (self) => new PyList(["data", ...self.data.entries().map(([key]) => key)]),
  );
});
