// Weighing what is known of an operand against what the profile has seen.

import type { Builder } from "../builder.ts";
import { type Kind, widen } from "../kinds.ts";
import type { Operand } from "../operand.ts";

/** The kinds to translate an operand for: those seen, as far as they are possible here. */
export function likely(b: Builder, operand: Operand, seen: Kind | undefined): Kind {
  const { kinds } = b.factOf(operand);
  return seen === undefined ? kinds : kinds & seen || kinds & widen(seen) || kinds;
}
