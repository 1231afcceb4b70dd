// _typing (Modules/_typingmodule.c).

import { defineModule } from "../types/define/module.ts";
import { genericType, typeAliasType } from "../types/typing/intrinsics.ts";
import {
  paramSpecArgsType,
  paramSpecKwargsType,
  paramSpecType,
  typeVarTupleType,
  typeVarType,
} from "../types/typing/variables.ts";

defineModule("_typing", "The native part of typing.", (m) => {
  m.function("_idfunc(x, /)", "The argument itself.", (value) => value);
  m.types(
    typeVarType,
    typeVarTupleType,
    paramSpecType,
    paramSpecArgsType,
    paramSpecKwargsType,
    typeAliasType,
    genericType(),
  );
});
