// Yielding without suspending.

import { CodeFlag } from "../../../compiler/code-unit.ts";
import { None } from "../../../core/singletons.ts";
import type { Builder } from "../builder.ts";
import { suspend } from "../frame-code.ts";
import { Kind } from "../kinds.ts";

/** Where a consumer has offered a sink (core/sink.ts), the code goes on as if None had been sent at once. */
export function yieldToSink(b: Builder): boolean {
  if (!(b.unit.routine.code.flags & CodeFlag.GENERATOR)) return false;
  const item = b.value(b.pop());
  b.emit(b.position());
  const isTaken = b.bind(`frame.sink !== undefined && frame.sink.take(${item})`, Kind.BOOL);
  b.end();
  b.emit(`if (!${isTaken.js}) { ${suspend(b, () => item)} }`);
  b.discard({ js: item });
  return b.push(b.literal(None));
}
