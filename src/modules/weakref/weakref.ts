// _weakref (Modules/_weakref.c).

import { typeError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { WeakHolder } from "../../core/weak-target.ts";
import { isCallable } from "../../protocols/call.ts";
import { defineModule } from "../../types/define/module.ts";
import { callableProxyType, PyWeakProxy, proxyType } from "./proxy.ts";
import { holderFor, referenceType } from "./reference.ts";

function referencesTo(object: Value): PyObject[] {
  return typeof object === "object" ? (object.weakTarget?.references() ?? []) : [];
}

defineModule("_weakref", "References that do not keep their objects alive.", (m) => {
  m.types(referenceType, proxyType, callableProxyType);
  m.attribute("ref", referenceType);
  m.function(
    "getweakrefcount(object, /)",
    "How many weak references there are to it.",
    (object) => referencesTo(object).length,
  );
  m.function(
    "getweakrefs(object, /)",
    "A list of the weak references to it.",
    (object) => new PyList(referencesTo(object)),
  );
  m.function(
    "proxy(object, callback=?, /)",
    "A stand-in that does not keep the object alive.",
    (object, callback) =>
      holderFor(isCallable(object) ? callableProxyType : proxyType, PyWeakProxy, object, callback),
  );
  m.function(
    "_remove_dead_weakref(dct: dict, key, /)",
    "Delete the key if its value is a dead reference.",
    (dict, key) => {
      const reference = dict.get(key);
      if (reference === undefined) return;
      if (!(reference instanceof WeakHolder)) throw typeError("not a weakref");
      if (reference.referent === undefined) dict.delete(key);
    },
  );
});
