// Makes a function object from inner code, handing it the cells that it uses.

import { type CodeUnit, LocalKind } from "../code-unit.ts";
import type { Position } from "../location-table.ts";
import { FunctionPart, Op } from "../opcodes.ts";
import { closureScopeOf } from "./names.ts";
import type { Unit } from "./unit.ts";

/** `parts` tells which of the defaults and annotations are on the stack. */
export function makeFunction(u: Unit, at: Position, code: CodeUnit, parts = 0): void {
  const free = code.localsplusnames.filter((_, slot) => code.localspluskinds[slot] & LocalKind.FREE);
  for (const name of free) u.emit(at, Op.LOAD_CLOSURE, u.closureIndex(name, closureScopeOf(u, name)));
  if (free.length > 0) u.emit(at, Op.BUILD_TUPLE, free.length);
  u.emit(at, Op.LOAD_CONST, u.constants.add(u.shared.shareCode(code)));
  u.emit(at, Op.MAKE_FUNCTION, parts | (free.length > 0 ? FunctionPart.CLOSURE : 0));
}
