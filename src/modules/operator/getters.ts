// itemgetter, attrgetter and methodcaller (Modules/_operator.c).

import type { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Layout, PyObject, type Value } from "../../core/object.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { callWithDict, flattenKeywords, prepend } from "../../protocols/call.ts";
import { getItem } from "../../protocols/sequence.ts";
import { guardedRepr, reprText, strText } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { AttributeReader } from "./attribute-reader.ts";

/** A callable of one argument that remembers what it was made from. */
abstract class PyGetter extends PyObject {
  constructor(
    readonly args: Value[],
    readonly keywords?: PyDict,
  ) {
    super();
  }

  abstract apply(target: Value): Value;

  override callShort(a: Value, b: Value | undefined): Value | undefined {
    return b === undefined ? this.apply(a) : undefined;
  }
}

class PyItemGetter extends PyGetter {
  apply(target: Value): Value {
    const { args } = this;
    if (args.length === 1) return itemAt(target, args[0]);
    const items = new Array<Value>(args.length);
    for (let i = 0; i < args.length; i++) items[i] = itemAt(target, args[i]);
    return new PyTuple(items);
  }
}

function itemAt(target: Value, key: Value): Value {
  if (
    typeof key === "number" &&
    key >= 0 &&
    (isExact(target, PyTuple) || isExact(target, PyList)) &&
    key < target.items.length
  )
    return target.items[key];
  return getItem(target, key);
}

class PyAttributeGetter extends PyGetter {
  /** Each dotted name, in its parts. */
  readonly paths = this.args.map((name) => {
    if (!isStr(name)) throw typeError("attribute name must be a string");
    const text = textValue(name);
    return (text.includes(".") ? text.split(".") : [text]).map((part) => new AttributeReader(part));
  });

  apply(target: Value): Value {
    const { paths } = this;
    if (paths.length === 1) return follow(target, paths[0]);
    const values = new Array<Value>(paths.length);
    for (let i = 0; i < paths.length; i++) values[i] = follow(target, paths[i]);
    return new PyTuple(values);
  }
}

function follow(target: Value, path: AttributeReader[]): Value {
  let value = target;
  for (let i = 0; i < path.length; i++) value = path[i].read(value);
  return value;
}

class PyMethodCaller extends PyGetter {
  readonly name = textValue(this.args[0] as Str);
  readonly passed = flattenKeywords(this.args.slice(1), this.keywords);

  apply(target: Value): Value {
    return callMethod(target, this.name, this.passed[0], this.passed[1]);
  }
}

/** "1, 'a', key=2". */
export function argumentsRepr(args: Value[], keywords: PyDict | undefined): string {
  const positional = args.map(reprText);
  const named = keywords?.entries().map(([name, value]) => `${strText(name)}=${reprText(value)}`);
  return positional.concat(named ?? []).join(", ");
}

function defineGetter(
  name: string,
  layout: Layout<PyGetter>,
  basicsize: number,
  fill: (t: TypeBuilder<PyGetter>) => void,
): PyType {
  const type = staticType(`operator.${name}`, layout, { flags: TypeFlag.HAVE_GC, basicsize });
  defineType(type, (t) => {
    fill(t);
    t.slots({
      tp_repr: (self) =>
        guardedRepr(
          self,
          `${type.name}(...)`,
          () => `${type.name}(${argumentsRepr(self.args, self.keywords)})`,
        ),
      tp_call(self, args, keywords) {
        if (keywords !== undefined) throw typeError(`${name}() takes no keyword arguments`);
        if (args.length !== 1) throw typeError(`${name} expected 1 argument, got ${args.length}`);
        return self.apply(args[0]);
      },
    });
    t.method("__reduce__()", "The state, for pickling.", ({ args, keywords }) => {
      if (keywords === undefined) return reduction(type, args);
      const partial = getAttr(hooks.importModule("functools"), "partial");
      return reduction(callWithDict(partial, [type, args[0]], keywords), args.slice(1));
    });
  });
  return type;
}

export const itemGetterType = defineGetter("itemgetter", PyItemGetter, 48, (t) => {
  t.doc("A function that gives an item of its argument, or a tuple of several.");
  t.onNew("itemgetter(item, /, *items)", (_type, item, items) => new PyItemGetter(prepend(item, items)));
});

export const attributeGetterType = defineGetter("attrgetter", PyAttributeGetter, 40, (t) => {
  t.doc("A function that gives an attribute of its argument, or a tuple of several. Names may be dotted.");
  t.onNew("attrgetter(attr, /, *attrs)", (_type, name, names) => new PyAttributeGetter(prepend(name, names)));
});

export const methodCallerType = defineGetter("methodcaller", PyMethodCaller, 40, (t) => {
  t.doc("A function that calls a method of its argument.");
  t.onNew("methodcaller(*args, **kwargs)", (_type, args, keywords) => {
    if (args.length === 0) throw typeError("methodcaller needs at least one argument, the method name");
    if (!isStr(args[0])) throw typeError("method name must be a string");
    return new PyMethodCaller(args, keywords);
  });
});
