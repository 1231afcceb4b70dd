// The builtins module (Python/bltinmodule.c).

import { bytearrayType, bytesType } from "../../core/bytes.ts";
import { classMethodType, propertyType, staticMethodType } from "../../core/descriptors.ts";
import { dictType } from "../../core/dict.ts";
import { Exc } from "../../core/exception.ts";
import { complexType, floatType } from "../../core/float.ts";
import { boolType, intType } from "../../core/int.ts";
import { listType } from "../../core/list.ts";
import { rangeType } from "../../core/range.ts";
import { frozensetType, setType } from "../../core/set.ts";
import { Ellipsis, None, NotImplemented } from "../../core/singletons.ts";
import { sliceType } from "../../core/slice.ts";
import { strType } from "../../core/str.ts";
import { tupleType } from "../../core/tuple.ts";
import { objectType, typeType } from "../../core/type.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { defineModule } from "../../types/define/module.ts";
import { exceptionGroupType } from "../../types/exceptions/group.ts";
import { enumerateType, filterType, mapType, zipType } from "../../types/iterators/adapters.ts";
import { reversedType } from "../../types/iterators/sources.ts";
import { memoryviewType } from "../../types/memoryview/view.ts";
import { superType } from "../../types/super.ts";
import { defineCompileBuiltins } from "../compile/builtins.ts";
import { defineImportBuiltin } from "../import/import.ts";
import { importNativeModule } from "../import/native.ts";
import { config } from "../startup/config.ts";
import { defineConsoleBuiltins } from "../sys/console.ts";
import { builtin___build_class__ } from "./build-class.ts";
import { defineIterationBuiltins } from "./iteration.ts";
import { defineObjectBuiltins } from "./objects.ts";

defineModule("builtins", "The functions, types and constants that every namespace falls back on.", (m) => {
  m.function("__build_class__(*args, **kwargs)", "What the class statement calls.", builtin___build_class__);
  defineImportBuiltin(m);
  defineObjectBuiltins(m);
  defineIterationBuiltins(m);
  defineCompileBuiltins(m);
  defineConsoleBuiltins(m);
  m.attributes({
    None,
    Ellipsis,
    NotImplemented,
    False: false,
    True: true,
    __debug__: config.optimize === 0,
  });
  m.types(
    boolType,
    memoryviewType,
    bytearrayType,
    bytesType,
    classMethodType,
    complexType,
    dictType,
    enumerateType,
  );
  m.types(
    filterType,
    floatType,
    frozensetType,
    propertyType,
    intType,
    listType,
    mapType,
    objectType,
    rangeType,
  );
  m.types(
    reversedType,
    setType,
    sliceType,
    staticMethodType,
    strType,
    superType,
    tupleType,
    typeType,
    zipType,
  );
  m.types(...Object.values(Exc), exceptionGroupType());
  m.attributes({
    EnvironmentError: Exc.OSError,
    IOError: Exc.OSError,
    open: getAttr(importNativeModule("_io"), "open"),
  });
});
