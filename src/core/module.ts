// module.

import { PyDict } from "./dict.ts";
import { PyObject } from "./object.ts";
import { None } from "./singletons.ts";
import { str } from "./str.ts";
import { staticType, TypeFlag } from "./type.ts";

export class PyModule extends PyObject {
  override readonly dict = new PyDict();
}

export const moduleType = staticType("module", PyModule, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 56,
  hasDict: true,
  hasWeakrefs: true,
});

/** `PyModule_New`. */
export function newModule(name: string, doc?: string): PyModule {
  const module = new PyModule();
  module.dict.set("__name__", str(name));
  module.dict.set("__doc__", doc === undefined ? None : str(doc));
  for (const key of ["__package__", "__loader__", "__spec__"]) module.dict.set(key, None);
  return module;
}
