// ctypes cannot exist here, but portable packages use it to ask one thing that has an answer:
// `from ctypes import c_long, sizeof`. An import that names only such things is given them.

import { typeError } from "../../core/errors.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType } from "../../core/type.ts";
import { createNativeModule } from "../../types/define/module.ts";

const SIZES = {
  c_char: 1,
  c_short: 2,
  c_int: 4,
  c_uint: 4,
  c_long: 8,
  c_ulong: 8,
  c_longlong: 8,
  c_size_t: 8,
  c_ssize_t: 8,
  c_void_p: 8,
  c_float: 4,
  c_double: 8,
};

let sizesModule: Value | undefined;

function makeModule(): Value {
  const types = new Map(
    Object.entries(SIZES).map(([name, size]) => [staticType(`ctypes.${name}`, PyObject), size]),
  );
  return createNativeModule("ctypes", {
    doc: "The sizes of C's types on a 64-bit machine.",
    fill(m) {
      m.types(...types.keys());
      m.function("sizeof(type: type, /)", "The size of a C type, in bytes.", (type) => {
        if (!types.has(type)) throw typeError("this type has no size");
        return types.get(type);
      });
    },
  });
}

/** What `from ctypes import ...` takes these names from, if they are all about sizes. */
export function cSizesFor(fromlist: Value): Value | undefined {
  const names = fromlist instanceof PyTuple ? fromlist.items : [];
  const isAboutSize = (name: Value) =>
    name === "sizeof" || (typeof name === "string" && Object.hasOwn(SIZES, name));
  if (!names.includes("sizeof") || !names.every(isAboutSize)) return undefined;
  sizesModule ??= makeModule();
  return sizesModule;
}
