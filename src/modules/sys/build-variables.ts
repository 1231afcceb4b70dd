// The module in which `sysconfig` looks up how Python was built.

import { dictFrom } from "../../core/dict.ts";
import { str } from "../../core/str.ts";
import { defineModule } from "../../types/define/module.ts";
import { libraryFolder } from "../library-archive.ts";

defineModule(`_sysconfigdata__${process.platform}_`, "The settings of this build.", (m) => {
  const variables = {
    VERSION: "3.12",
    ABIFLAGS: "",
    MULTIARCH: "",
    EXE: "",
    EXT_SUFFIX: ".pyglass-312.so",
    SOABI: "pyglass-312",
    LIBDEST: str(libraryFolder()),
    TZPATH: "/usr/share/zoneinfo:/usr/lib/zoneinfo:/usr/share/lib/zoneinfo:/etc/zoneinfo",
    CFLAGS: "",
    PY_CFLAGS: "",
    PY_CFLAGS_NODIST: "",
    CONFIG_ARGS: "",
    Py_DEBUG: 0,
    SIZEOF_VOID_P: 8,
    SIZEOF_LONG: 8,
    WITH_DOC_STRINGS: 1,
  };
  m.attribute("build_time_vars", dictFrom(Object.entries(variables)));
});
