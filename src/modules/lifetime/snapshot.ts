// How a finaliser gets its `self` after V8 has freed it.
//
// A snapshot records the watched objects and what they lead to, with each link between two of them as a
// link between records, and holds the objects themselves only weakly. After a collection, those that
// survived were reachable. The others are rebuilt from their records, with their ids and weak references.
// Nobody can tell the difference, since nobody held the originals.

import { PyDict } from "../../core/dict.ts";
import { isPlainStructure } from "../../core/heap.ts";
import { PyObject } from "../../core/object.ts";
import { isIrreplaceable, type WeakTarget } from "../../core/weak-target.ts";

type Fields = Record<string, unknown>;

export class ObjectRecord {
  readonly original: WeakRef<object>;
  readonly prototype: object;
  readonly target: WeakTarget | undefined;
  /** The names of `values`; an array's have none, and a Map's are its keys and values in turn. */
  names: string[] | undefined = undefined;
  values: unknown[] = [];
  /** The survivor, or the copy. */
  object: object | undefined = undefined;
  isDead = false;
  /** How many fields of dead objects lead here. */
  referrers = 0;

  constructor(object: object) {
    this.original = new WeakRef(object);
    this.prototype = Object.getPrototypeOf(object);
    this.target = (object as PyObject).weakTarget;
  }

  /** The dead objects that this one's fields lead to. */
  get deadChildren(): ObjectRecord[] {
    return this.values.filter(
      (value): value is ObjectRecord => value instanceof ObjectRecord && value.isDead,
    );
  }
}

/** Whether the object is all in its fields. Anything else is held strongly, which can only delay a death. */
function isPlainData(value: unknown): value is object {
  if (value instanceof PyDict) return value.cells === undefined;
  return value instanceof PyObject ? !isIrreplaceable(value) : isPlainStructure(value);
}

function sizeOf(object: object): number {
  return Array.isArray(object) ? object.length : object instanceof Map ? object.size : 8;
}

/** It makes no closure over the objects: V8's compiler thread would hold that while it optimised it. */
export class Snapshot {
  private readonly known = new Map<object, ObjectRecord>();
  private readonly records: ObjectRecord[] = [];

  /** Beyond the objects that it is given, it takes in about `budget` fields. */
  constructor(private budget: number) {}

  add(object: object): ObjectRecord {
    let record = this.known.get(object);
    if (record === undefined) {
      record = new ObjectRecord(object);
      this.known.set(object, record);
      this.records.push(record);
    }
    return record;
  }

  private link(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    const record = this.known.get(value);
    if (record !== undefined || !isPlainData(value) || sizeOf(value) > this.budget) return record ?? value;
    this.budget -= sizeOf(value);
    return this.add(value);
  }

  /** Records the fields of all that was added and of what that leads to, and then lets go of them. */
  take(): void {
    for (const [object, record] of this.known) {
      if (Array.isArray(object)) record.values = object.slice();
      else if (object instanceof Map) record.values = [...object].flat();
      else {
        record.names = Object.keys(object);
        record.values = Object.values(object);
      }
      const { values } = record;
      for (let i = 0; i < values.length; i++) values[i] = this.link(values[i]);
    }
    this.known.clear();
  }

  /** Call it after the collection. Gives the records of the objects that died, each with its copy. */
  restore(): ObjectRecord[] {
    const dead: ObjectRecord[] = [];
    for (const record of this.records) {
      record.object = record.original.deref();
      if (record.object !== undefined) continue;
      const { prototype } = record;
      record.object =
        prototype === Array.prototype
          ? []
          : prototype === Map.prototype
            ? new Map()
            : Object.create(prototype);
      record.isDead = true;
      dead.push(record);
    }
    for (const record of dead) fill(record);
    return dead;
  }

  /** Closures over the records may outlive the sweep, and must keep nothing alive in the next. */
  discard(): void {
    for (const record of this.records) {
      record.object = undefined;
      record.values = [];
    }
  }
}

function fill({ object, names, values, target }: ObjectRecord): void {
  const resolved = values.map((value) => {
    if (!(value instanceof ObjectRecord)) return value;
    value.referrers++;
    return value.object;
  });
  if (object instanceof Map)
    for (let i = 0; i < resolved.length; i += 2) object.set(resolved[i], resolved[i + 1]);
  else {
    for (let i = 0; i < resolved.length; i++) {
      const name = names?.[i] ?? i;
      // A field may hide an accessor of the prototype, which an assignment would run.
      if (name in (object as Fields))
        Object.defineProperty(object, name, {
          value: resolved[i],
          writable: true,
          enumerable: true,
          configurable: true,
        });
      else (object as Fields)[name] = resolved[i];
    }
  }
  if (target?.isCleared === false) target.hold(object as PyObject);
}
