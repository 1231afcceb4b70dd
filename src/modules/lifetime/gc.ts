// The `gc` module (Modules/gcmodule.c). V8 does the collecting, so there are no generations to tune.

import { dictFrom, PyDict } from "../../core/dict.ts";
import { asException, valueError } from "../../core/errors.ts";
import { traverse, walkHeap } from "../../core/heap.ts";
import { hooks } from "../../core/hooks.ts";
import { isSame } from "../../core/identity.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type PyObject, type Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { watched } from "../../core/watched.ts";
import { call2 } from "../../protocols/call.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { automaticCollection } from "./schedule.ts";
import { sweep, sweeps } from "./sweep.ts";

const GENERATIONS = 3;

defineModule(
  "gc",
  "Control over the collection of reference cycles, and a view of who refers to whom.",
  (m) => {
    const callbacks = new PyList([]);
    const totals = Array.from({ length: GENERATIONS }, () => ({
      collections: 0,
      collected: 0,
      uncollectable: 0,
    }));
    const announce = (phase: string, generation: number, collected: number) => {
      for (const callback of callbacks.items.slice()) {
        try {
          call2(callback, phase, dictFrom(Object.entries({ generation, collected, uncollectable: 0 })));
        } catch (thrown) {
          hooks.unraisable(asException(thrown), callback);
        }
      }
    };

    m.attributes({ callbacks, garbage: new PyList([]) });
    m.function(
      "collect(generation: int = 2)",
      "Free what is unreachable. Return how many objects were found in cycles that had a finaliser.",
      (generation) => {
        if (generation < 0 || generation >= GENERATIONS) throw valueError("invalid generation");
        if (sweeps.isSweeping) return 0;
        announce("start", generation, 0);
        const before = sweeps.collected;
        sweep(true);
        const collected = sweeps.collected - before;
        totals[generation].collections++;
        totals[generation].collected += collected;
        announce("stop", generation, collected);
        return collected;
      },
    );
    m.function(
      "get_stats()",
      "What the calls of collect() have done, by generation.",
      () => new PyList(totals.map((total) => dictFrom(Object.entries(total)))),
    );
    defineSettings(m);
    defineQueries(m);
  },
);

/** Apart from `enable` and `disable`, these are only remembered. */
function defineSettings(m: ModuleBuilder): void {
  const thresholds = [700, 10, 10];
  let debug = 0;
  m.attributes({
    DEBUG_STATS: 1,
    DEBUG_COLLECTABLE: 2,
    DEBUG_UNCOLLECTABLE: 4,
    DEBUG_SAVEALL: 32,
    DEBUG_LEAK: 38,
  });
  m.function("enable()", "Let dead cycles be finalised unasked.", () => {
    automaticCollection.isEnabled = true;
  });
  m.function("disable()", "Finalise dead cycles only in collect().", () => {
    automaticCollection.isEnabled = false;
  });
  m.function(
    "isenabled()",
    "Whether dead cycles are finalised unasked.",
    () => automaticCollection.isEnabled,
  );
  m.function("get_debug()", "The flags last set.", () => debug);
  m.function("set_debug(flags: int, /)", "Remember the flags. They have no effect.", (flags) => {
    debug = flags;
  });
  m.function("get_threshold()", "The thresholds last set.", () => new PyTuple(thresholds.slice()));
  m.function(
    "set_threshold(threshold0: int, threshold1: int = ?, threshold2: int = ?, /)",
    "Remember the thresholds. They have no effect.",
    (...given) => {
      given.forEach((threshold, generation) => {
        thresholds[generation] = threshold ?? thresholds[generation];
      });
    },
  );
  m.function("get_count()", "Zeros: allocations are not counted.", () => new PyTuple([0, 0, 0]));
  m.function("freeze()", "Do nothing: there are no generations to exempt.", () => {});
  m.function("unfreeze()", "Do nothing: there are no generations to exempt.", () => {});
  m.function("get_freeze_count()", "Zero: nothing is ever frozen.", () => 0);
}

function defineQueries(m: ModuleBuilder): void {
  m.function("is_tracked(obj, /)", "Whether the object could be part of a cycle.", isTracked);
  m.function(
    "is_finalized(obj, /)",
    "Whether the object's __del__ has run.",
    (object) =>
      typeof object === "object" &&
      object.type.hasFlag(TypeFlag.HEAPTYPE) &&
      object.type.tp_finalize !== undefined &&
      !watched.finalizable.includes(object),
  );
  m.function("get_referents(*objs)", "What the objects refer to.", (objects) => {
    const referents: Value[] = [];
    for (const object of objects)
      if (isContainer(object)) traverse(object, (referent) => referents.push(referent));
    return new PyList(referents);
  });
  m.function("get_referrers(*objs)", "The reachable objects that refer to any of these.", (objects) => {
    const referrers = new Set<PyObject>();
    walkHeap((holder, referent) => {
      if (objects.some((object) => isSame(object, referent)) && isContainer(holder)) referrers.add(holder);
    });
    return new PyList([...referrers]);
  });
  m.function(
    "get_objects(generation: ssize? = None)",
    "The reachable objects that are tracked.",
    (generation) => {
      if (generation !== undefined && generation >= GENERATIONS)
        throw valueError("generation parameter must be less than the number of available generations (3)");
      if (generation !== undefined && generation < 0)
        throw valueError("generation parameter cannot be negative");
      const isOldest = generation === undefined || generation === GENERATIONS - 1;
      return new PyList(isOldest ? [...walkHeap(() => {})].filter(isTracked) : []);
    },
  );
}

function isContainer(value: Value): value is PyObject {
  if (value instanceof PyType) return value.hasFlag(TypeFlag.HEAPTYPE);
  return typeof value === "object" && value.type.hasFlag(TypeFlag.HAVE_GC);
}

/** CPython stops tracking a tuple or a dict that holds nothing that could lead back to it. */
function isTracked(value: Value): boolean {
  const mayLeadBack = (item: Value | undefined) =>
    item !== undefined && (isExact(item, PyTuple) ? item.items.some(isContainer) : isContainer(item));
  if (isExact(value, PyTuple)) return value.items.some(mayLeadBack);
  if (isExact(value, PyDict)) return value.keys.some(mayLeadBack) || value.values.some(mayLeadBack);
  return isContainer(value);
}
