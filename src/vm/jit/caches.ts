// Lookups that translated code repeats, each remembered at one instruction until some class changes.

import { PyClassMethod, PyStaticMethod } from "../../core/descriptors.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { isExact, type Value } from "../../core/object.ts";
import { classChanges } from "../../core/shortcuts.ts";
import { str } from "../../core/str.ts";
import { PyType, typeType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { getAttr, isMethodDescriptor } from "../../protocols/attribute.ts";

/** `super(cls, self).name`. */
export class SuperCache {
  private cls: Value | undefined = undefined;
  private changes = -1;
  /** The types of `self` seen so far, each followed by its method. */
  private found: (Value | undefined)[] = [];

  constructor(private readonly name: string) {}

  /** The method to call with `self`, or undefined if the attribute is anything else. */
  find(cls: Value, self: Value): Value | undefined {
    const type = typeOf(self);
    if (cls !== this.cls || this.changes !== classChanges.count) {
      this.cls = cls;
      this.changes = classChanges.count;
      this.found = [];
    }
    const { found } = this;
    for (let i = 0; i < found.length; i += 2) if (found[i] === type) return found[i + 1];
    const method = type.layout === PyType ? undefined : this.search(cls, type);
    if (found.length < 16) found.push(type, method);
    return method;
  }

  search(cls: Value, { mro }: PyType): Value | undefined {
    const key = str(this.name);
    for (let i = mro.indexOf(cls as PyType) + 1; i > 0 && i < mro.length; i++) {
      const attribute = mro[i].dict.get(key);
      if (attribute !== undefined) return isMethodDescriptor(attribute) ? attribute : undefined;
    }
    return undefined;
  }
}

/** `cls.name`. */
export class ClassAttributeCache {
  private cls: Value | undefined = undefined;
  private changes = -1;
  private attribute: Value | undefined = undefined;

  constructor(private readonly name: string) {}

  load(cls: Value): Value {
    if (cls !== this.cls || this.changes !== classChanges.count) {
      this.cls = cls;
      this.changes = classChanges.count;
      const { tp_getattro } = typeOf(cls);
      const isPlain = tp_getattro === typeType.tp_getattro && typeOf(cls).lookup(this.name) === undefined;
      this.attribute = isPlain && cls instanceof PyType ? cls.lookup(this.name) : undefined;
    }
    const { attribute } = this;
    if (attribute === undefined) return getAttr(cls, this.name);
    if (typeof attribute !== "object" || isExact(attribute, PyFunction)) return attribute;
    if (isExact(attribute, PyStaticMethod) && attribute.callable !== undefined) return attribute.callable;
    if (isExact(attribute, PyClassMethod) && attribute.callable instanceof PyFunction)
      return new PyMethod(attribute.callable, cls);
    return attribute.type.tp_descr_get === undefined ? attribute : getAttr(cls, this.name);
  }
}
