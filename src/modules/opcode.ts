// The `_opcode` module.

import { stackEffect } from "../compiler/stack-effect.ts";
import { valueError } from "../core/errors.ts";
import { None } from "../core/singletons.ts";
import { defineModule } from "../types/define/module.ts";

defineModule("_opcode", "Facts about opcodes.", (m) => {
  m.function(
    "stack_effect(opcode: int, oparg: int? = None, /, *, jump=None)",
    "How much the instruction changes the depth of the stack. Without `jump`, the greater of its two ways.",
    (op, arg, jump) => {
      if (jump !== None && typeof jump !== "boolean")
        throw valueError("stack_effect: jump must be False, True or None");
      const effect = stackEffect(op, arg ?? 0, jump !== false);
      if (effect === undefined) throw valueError("invalid opcode or oparg");
      return effect;
    },
  );
  m.function("get_specialization_stats()", "None, as in a CPython built without statistics.", () => None);
});
