// Audit hooks (PEP 578).

import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { call2 } from "../../protocols/call.ts";

export const auditHooks: Value[] = [];

export function audit(event: string, args: Value[]): void {
  for (const hook of auditHooks) call2(hook, str(event), tuple(args));
}
