// `_queue` (Modules/_queuemodule.c). There is one thread, so only a signal handler can end a wait early.

import { newError, valueError } from "../core/errors.ts";
import { Exc, exceptionType } from "../core/exception.ts";
import { PyFloat } from "../core/float.ts";
import { hooks } from "../core/hooks.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { callMethod } from "../protocols/attribute.ts";
import { toDouble } from "../protocols/convert.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";
import { PyDeque } from "./collections/ring.ts";

class PySimpleQueue extends PyObject {
  readonly waiting = new PyDeque();
}

const Empty = exceptionType("_queue.Empty", Exc.Exception);
const simpleQueueType = staticType("_queue.SimpleQueue", PySimpleQueue, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 56,
  hasWeakrefs: true,
});

defineModule("_queue", "The simplest queue of the queue module.", (m) => m.types(simpleQueueType, Empty));

defineType(simpleQueueType, (t) => {
  t.doc("An unbounded first-in, first-out queue.");
  t.onNew("SimpleQueue()", (type) => instantiate(type, PySimpleQueue));
  t.method("put(item, block=True, timeout=None)", "Add an item. This never waits.", (self, item) =>
    self.waiting.append(item),
  );
  t.method("put_nowait(item)", "Add an item.", (self, item) => self.waiting.append(item));
  t.method("get_nowait()", "Remove the oldest item and return it, or raise Empty.", (self) => take(self, 0));
  t.method("empty()", "Whether there are no items.", (self) => self.waiting.size === 0);
  t.method("qsize()", "How many items there are.", (self) => self.waiting.size);

  t.method(
    "get(block: bool = True, timeout=None)",
    "Remove the oldest item and return it, waiting for one if asked.",
    (self, block, timeout) => {
      const seconds = !block ? 0 : timeout === None ? Infinity : toDouble(timeout);
      if (!(seconds >= 0)) throw valueError("'timeout' must be a non-negative number");
      return take(self, seconds);
    },
  );
  t.generic();
});

const NAP_SECONDS = 0.05;

function take({ waiting }: PySimpleQueue, seconds: number): Value {
  for (let left = seconds; waiting.size === 0; left -= NAP_SECONDS) {
    if (left <= 0) throw newError(Empty);
    callMethod(hooks.importModule("time"), "sleep", [new PyFloat(Math.min(left, NAP_SECONDS))]);
  }
  return waiting.popLeft();
}
