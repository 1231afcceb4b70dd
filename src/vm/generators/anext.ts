// What `anext(iterator, default)` gives: the awaitable, with its end turned into the default (Objects/iterobject.c).

import { isError, stopIteration } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { thread } from "../../core/thread.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { defineType, PyObject_SelfIter } from "../../types/define/type.ts";
import { awaitableIterator } from "./awaiting.ts";
import { send, takeReturned } from "./layout.ts";

export class AnextAwaitable extends PyObject {
  private iterator: Value | undefined = undefined;

  constructor(
    private readonly awaitable: Value,
    private readonly fallback: Value,
  ) {
    super();
  }

  drive<T>(step: (iterator: Value) => T): T {
    this.iterator ??= awaitableIterator(this.awaitable);
    try {
      return step(this.iterator);
    } catch (thrown) {
      throw isError(thrown, Exc.StopAsyncIteration) ? stopIteration(this.fallback) : thrown;
    }
  }

  override next(): Value | undefined {
    const item = this.drive((iterator) => send(iterator, None));
    if (item === undefined) thread.stop = stopIteration(takeReturned());
    return item;
  }
}

defineType(staticType("anext_awaitable", AnextAwaitable, { flags: TypeFlag.HAVE_GC, basicsize: 32 }), (t) => {
  t.iterator();
  t.slots({ am_await: PyObject_SelfIter });
  for (const name of ["send", "throw", "close"] as const) {
    t.method(`${name}(*args)`, `Pass ${name} on to the awaitable.`, (self, args) =>
      self.drive((iterator) => callMethod(iterator, name, args)),
    );
  }
});
