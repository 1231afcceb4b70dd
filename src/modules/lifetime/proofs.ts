// Cheap evidence that a watched object is alive, so that most statements end without a collection.
//
// A proof is a path of field names from the roots to the object. It holds nothing alive, it takes a few
// reads to check, and it is searched for again only when it has stopped leading there.

import { PyCode } from "../../core/code.ts";
import { PyObject } from "../../core/object.ts";
import { activations, thread } from "../../core/thread.ts";
import { PyType } from "../../core/type.ts";
import { dropSpent, watched, watchedCount } from "../../core/watched.ts";
import { pendingWriters } from "../os/unclosed.ts";
import { runtime } from "../sys/state.ts";

type Fields = Record<string | number, unknown>;
type Path = (string | number)[];

/** A search that looks at more fields than this costs as much as the collection that it would save. */
const MAX_SEARCHED = 150_000;
const MAX_PATH_LENGTH = 40;
const MAX_PROOFS = 20_000;

const IN_DEAD_CYCLE = "in a dead cycle";

/** A number says how often an object has been without a path: native code may hold it, or it is too far away. */
const proofs = new WeakMap<PyObject, Path | number | typeof IN_DEAD_CYCLE>();

/** The writers come and go, so they are read anew each time. */
const roots = {
  frames: activations,
  get sys() {
    return runtime.sys;
  },
  get writers() {
    return [...pendingWriters];
  },
};

export function isProvenAlive(object: PyObject): boolean {
  const path = proofs.get(object);
  if (typeof path !== "object" || (path[0] === "frames" && (path[1] as number) > thread.depth)) return false;
  let reached: unknown = roots;
  for (let i = 0; i < path.length; i++) reached = (reached as Fields | undefined)?.[path[i]];
  return reached === object;
}

/** Such an object calls for no more sweeps. */
export function noteDeadCycle(object: PyObject): void {
  proofs.set(object, IN_DEAD_CYCLE);
}

/** Whether no sweep is called for. */
export function areAllAccountedFor(collectsCycles: boolean): boolean {
  dropSpent();
  if (watchedCount() > MAX_PROOFS) return false;
  const missing = new Set<unknown>();
  let isWorthSearching = false;
  for (const list of [watched.finalizable, watched.weaklyReferenced]) {
    for (const object of list) {
      if (list === watched.finalizable && object.type.tp_finalize?.isIdle?.(object)) continue;
      const proof = proofs.get(object);
      if ((proof === IN_DEAD_CYCLE && !collectsCycles) || isProvenAlive(object)) continue;
      const failures = typeof proof === "number" ? proof : 0;
      proofs.set(object, failures + 1);
      missing.add(object);
      isWorthSearching ||= (failures & (failures - 1)) === 0;
    }
  }
  return missing.size === 0 || (isWorthSearching && new Search(missing).findsAll());
}

interface Step {
  readonly holder: object;
  readonly key: string | number;
  readonly from: Step | undefined;
  readonly depth: number;
}

/** Breadth first, so that paths are short. Like a snapshot, it makes no closure over the objects. */
class Search {
  private readonly steps: Step[] = [{ holder: roots, key: "", from: undefined, depth: 0 }];
  private readonly seen = new Set<unknown>();

  constructor(private readonly missing: Set<unknown>) {}

  findsAll(): boolean {
    const { steps, missing } = this;
    activations.fill(undefined, thread.depth + 1);
    let budget = MAX_SEARCHED + 16 * missing.size;
    for (let i = 0; i < steps.length && missing.size > 0 && budget > 0; i++) {
      const step = steps[i];
      const holder = step.holder as Fields;
      if (step.depth >= MAX_PATH_LENGTH) break;
      if (Array.isArray(holder)) {
        if (holder.length > budget) continue;
        for (let index = 0; index < holder.length; index++) this.visit(holder[index], index, step);
        budget -= holder.length;
      } else if (holder instanceof PyType) {
        if (Object.hasOwn(holder, "dict")) this.visit(holder.dict, "dict", step);
      } else {
        const keys = Object.keys(holder);
        for (const key of keys) this.visit(holder[key], key, step);
        budget -= keys.length;
      }
    }
    return missing.size === 0;
  }

  private visit(value: unknown, key: string | number, from: Step): void {
    if (typeof value !== "object") return;
    const isFollowed = value instanceof PyObject ? !(value instanceof PyCode) : Array.isArray(value);
    if (!isFollowed || this.seen.has(value)) return;
    this.seen.add(value);
    const step = { holder: value as object, key, from, depth: from.depth + 1 };
    this.steps.push(step);
    if (this.missing.delete(value)) proofs.set(value as PyObject, pathTo(step));
  }
}

function pathTo(last: Step): Path {
  const path: Path = [];
  for (let step = last; step.from !== undefined; step = step.from) path.push(step.key);
  return path.reverse();
}
