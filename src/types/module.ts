// The module type (Objects/moduleobject.c).

import { PyDict } from "../core/dict.ts";
import { attributeError, ignoring, typeError } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { hooks } from "../core/hooks.ts";
import { instantiate } from "../core/instantiate.ts";
import { moduleType, PyModule } from "../core/module.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { callMethod, findAttribute, getAttr, tryGetAttr } from "../protocols/attribute.ts";
import { call0, call1 } from "../protocols/call.ts";
import { isTrue } from "../protocols/compare.ts";
import { contains } from "../protocols/sequence.ts";
import { defineType } from "./define/type.ts";
import { keyList } from "./object/dir.ts";

defineType(moduleType, (t) => {
  t.doc("A namespace with a name, as `import` makes.");
  t.slots({
    tp_new: (type) => instantiate(type, PyModule),
    tp_repr: module_repr,
    tp_getattro: module_getattro,
  });
  t.onInit("module(name: str, doc=None)", ({ dict }, name, doc) => {
    dict.set("__name__", str(name));
    dict.set("__doc__", doc);
    for (const key of ["__package__", "__loader__", "__spec__"]) dict.set(key, None);
  });
  t.method("__dir__()", "The module's names, or what its own `__dir__` says.", (self) => {
    const dict = namespaceOf(self);
    const custom = dict.get("__dir__");
    return custom === undefined ? keyList(dict) : call0(custom);
  });
  t.member("__dict__", (self) => self.dict);
  t.getset(
    "__annotations__",
    (self) => {
      const dict = namespaceOf(self);
      if (!dict.has("__annotations__")) dict.set("__annotations__", new PyDict());
      return dict.get("__annotations__") as Value;
    },
    (self, value) => {
      const dict = namespaceOf(self);
      if (value !== undefined) dict.set("__annotations__", value);
      else if (dict.delete("__annotations__") === undefined) throw attributeError("__annotations__");
    },
  );
});

function namespaceOf(self: PyModule): PyDict {
  const dict = getAttr(self, "__dict__");
  if (dict instanceof PyDict) return dict;
  throw typeError("<module>.__dict__ is not a dictionary");
}

function module_repr(self: PyModule): Value {
  return callMethod(hooks.importModule("_frozen_importlib"), "_module_repr", [self]);
}

/** A module may define `__getattr__` for the names that it lacks. */
function findModuleAttribute(self: PyModule, name: string): Value | undefined {
  hooks.beforeModuleLookup?.(name);
  const found =
    self.type === moduleType
      ? findAttribute(self, name)
      : ignoring(Exc.AttributeError, () => findAttribute(self, name));
  if (found !== undefined) return found;
  const fallback = self.dict.get("__getattr__");
  return fallback === undefined ? undefined : call1(fallback, str(name));
}

export function module_getattro(self: PyModule, name: string): Value {
  const found = findModuleAttribute(self, name);
  if (found === undefined) throw noModuleAttribute(self, name);
  return found;
}
module_getattro.quiet = findModuleAttribute;

function noModuleAttribute(self: PyModule, name: string): PyException {
  const moduleName = self.dict.get("__name__");
  if (!isStr(moduleName)) return attributeError(`module has no attribute '${name}'`, self, name);
  const module = `module '${textValue(moduleName)}'`;
  const spec = self.dict.get("__spec__") ?? None;
  const hint = "(most likely due to a circular import)";
  if (isTrue(tryGetAttr(spec, "_initializing") ?? false))
    return attributeError(`partially initialized ${module} has no attribute '${name}' ${hint}`, self, name);
  const loading = tryGetAttr(spec, "_uninitialized_submodules");
  if (loading !== undefined && contains(loading, str(name)))
    return attributeError(`cannot access submodule '${name}' of ${module} ${hint}`, self, name);
  return attributeError(`${module} has no attribute '${name}'`, self, name);
}
