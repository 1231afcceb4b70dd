// `list.append`, which sometimes has to find a larger array first.

import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { itemStrip } from "../layout/sequences.ts";
import { type Explanation, step } from "./explanation.ts";

export interface AppendExplanation extends Explanation {
  readonly allocatedBefore: number;
  readonly allocatedAfter: number;
}

export function explainAppend({ items, allocated }: PyList, item: Value, limit: number): AppendExplanation {
  const copy = new PyList(items.slice());
  copy.allocated = allocated;
  copy.append(item);
  const size = items.length + 1;
  const grows = copy.allocated > allocated;
  const room = `\`ob_size\` is ${items.length} and \`allocated\` is ${allocated}, so ${grows ? "no" : "a"} cell is spare.`;
  const growth = `\`list_resize\` asks for an eighth more than it needs, plus 6, rounded down to a multiple of 4: \`(${size} + (${size} >> 3) + 6) & ~3\` is ${copy.allocated}. \`realloc\` may have to move the pointers, but the objects stay where they are.`;
  return {
    kind: "list append",
    allocatedBefore: allocated,
    allocatedAfter: copy.allocated,
    steps: [
      step("Look for room", room, itemStrip("ob_item", items, allocated, limit)),
      ...(grows ? [step("Grow", growth)] : []),
      step(
        "Store",
        `Cell ${items.length} gets a pointer to the item.`,
        itemStrip("ob_item", copy.items, copy.allocated, limit, items.length),
      ),
    ],
    outcome: `The list would use ${size} of its ${copy.allocated} cells.`,
  };
}
