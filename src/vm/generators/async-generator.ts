// The async generator type, and the awaitables that drive it (Objects/genobject.c).

import { asException, isError, newError, runtimeError, stopIteration } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { thread } from "../../core/thread.ts";
import { type StaticType, staticType, TypeFlag } from "../../core/type.ts";
import { watch } from "../../core/watched.ts";
import { call1 } from "../../protocols/call.ts";
import { nextOrStop } from "../../protocols/iteration.ts";
import { defineType, PyObject_SelfIter } from "../../types/define/type.ts";
import { _PyGen_Finalize, defineIntrospection } from "./generator.ts";
import { AsyncYield, asyncGeneratorType, type PyAsyncGenerator } from "./layout.ts";
import { resumeOrStop, throwArguments, throwInto } from "./throwing.ts";

/** What `sys.set_asyncgen_hooks` was given. */
export const asyncGeneratorHooks: { firstiter?: Value; finalizer?: Value } = {};

/** One `asend`, `athrow` or `aclose`. Its steps give what the generator awaits, or undefined when it is done. */
abstract class Operation extends PyObject {
  state: "new" | "running" | "done" = "new";

  constructor(readonly generator: PyAsyncGenerator) {
    super();
    if (generator.hasRunHooks) return;
    generator.hasRunHooks = true;
    watch("finalizable", generator);
    generator.finalizer = asyncGeneratorHooks.finalizer;
    if (asyncGeneratorHooks.firstiter !== undefined) call1(asyncGeneratorHooks.firstiter, generator);
  }

  abstract send(value: Value): Value | undefined;
  abstract throw(args: Value[]): Value | undefined;

  override next(): Value | undefined {
    try {
      return this.send(None);
    } catch (thrown) {
      if (!isError(thrown, Exc.StopIteration)) throw thrown;
      thread.stop = thrown;
      return undefined;
    }
  }

  /** Takes the generator for this operation, unless another has it. */
  protected claim(methods: string, prefix: string): void {
    if (this.state === "done") throw runtimeError(`cannot reuse already awaited ${methods}`);
    if (this.state === "new" && this.generator.isAwaited) {
      this.state = "done";
      throw runtimeError(`${prefix}asynchronous generator is already running`);
    }
  }

  /** Runs the generator on. A `yield` completes the operation, and so does any exception. */
  protected step(resume: () => Value): Value | undefined {
    this.state = "running";
    this.generator.isAwaited = true;
    let item: Value;
    try {
      item = resume();
    } catch (thrown) {
      this.finish();
      if (isEnd(thrown)) this.generator.isClosed = true;
      throw thrown;
    }
    if (!(item instanceof AsyncYield)) return item;
    this.finish();
    thread.stop = stopIteration(item.value);
    return undefined;
  }

  private finish(): void {
    this.state = "done";
    this.generator.isAwaited = false;
  }
}

function isEnd(thrown: unknown): boolean {
  return isError(thrown, Exc.StopAsyncIteration) || isError(thrown, Exc.GeneratorExit);
}

class AsyncSend extends Operation {
  constructor(
    generator: PyAsyncGenerator,
    private readonly first: Value,
  ) {
    super(generator);
  }

  send(value: Value): Value | undefined {
    this.claim("__anext__()/asend()", "anext(): ");
    const sent = this.state === "new" && value === None ? this.first : value;
    return this.step(() => resumeOrStop(this.generator, sent));
  }

  throw(args: Value[]): Value | undefined {
    this.claim("__anext__()/asend()", "anext(): ");
    return this.step(() => throwInto(this.generator, args));
  }
}

class AsyncThrow extends Operation {
  /** `args` is undefined for `aclose`. */
  constructor(
    generator: PyAsyncGenerator,
    private readonly args: Value[] | undefined,
  ) {
    super(generator);
  }

  send(value: Value): Value | undefined {
    const { generator, args } = this;
    if (this.state !== "done" && generator.isFinished) {
      this.state = "done";
      throw stopIteration();
    }
    this.claimToThrow();
    if (this.state === "running") return this.closingStep(() => resumeOrStop(generator, value));
    if (generator.isClosed) {
      this.state = "done";
      throw newError(Exc.StopAsyncIteration);
    }
    if (value !== None) throw runtimeError("can't send non-None value to a just-started coroutine");
    if (args === undefined) generator.isClosed = true;
    return this.closingStep(() => throwInto(generator, args ?? [Exc.GeneratorExit], false));
  }

  throw(args: Value[]): Value | undefined {
    this.claimToThrow();
    return this.closingStep(() => throwInto(this.generator, args));
  }

  private claimToThrow(): void {
    this.claim("aclose()/athrow()", this.args === undefined ? "aclose(): " : "athrow(): ");
  }

  /** To `aclose`, the generator's end is success and a `yield` is a fault. */
  private closingStep(resume: () => Value): Value | undefined {
    if (this.args !== undefined) return this.step(resume);
    try {
      const item = this.step(resume);
      if (item !== undefined) return item;
    } catch (thrown) {
      throw isEnd(thrown) ? stopIteration() : thrown;
    }
    throw runtimeError("async generator ignored GeneratorExit");
  }
}

function defineOperation(type: StaticType<Operation>): void {
  const orStop = (step: () => Value | undefined) => nextOrStop({ next: step } as PyObject);
  defineType(type, (t) => {
    t.iterator();
    t.slots({ am_await: PyObject_SelfIter });
    t.method("send(value, /)", "Resume with a value.", (self, value) => orStop(() => self.send(value)));
    t.method(
      "throw(type, value=?, traceback=?, /)",
      "Raise an exception where it stopped.",
      (self, type, value, traceback) => {
        const args = throwArguments("throw", type, value, traceback);
        return orStop(() => self.throw(args));
      },
    );
    t.method("close()", "Give the operation up.", (self) => {
      self.state = "done";
    });
  });
}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 40 };
defineOperation(staticType("async_generator_asend", AsyncSend, options));
defineOperation(staticType("async_generator_athrow", AsyncThrow, options));

function finalizeAsyncGenerator(self: PyAsyncGenerator): void {
  if (self.finalizer === undefined || self.isClosed || self.isFinished) {
    _PyGen_Finalize(self);
    return;
  }
  try {
    call1(self.finalizer, self);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), self);
  }
}
finalizeAsyncGenerator.isSpent = _PyGen_Finalize.isSpent;

defineType(asyncGeneratorType, (t) => {
  t.slots({
    am_aiter: PyObject_SelfIter,
    am_anext: (self) => new AsyncSend(self, None),
    tp_finalize: finalizeAsyncGenerator,
  });
  defineIntrospection(t, "ag");
  t.member("ag_running", (self) => self.isAwaited);
  t.method(
    "asend(value, /)",
    "An awaitable that resumes with a value.",
    (self, value) => new AsyncSend(self, value),
  );
  t.method(
    "athrow(type, value=?, traceback=?, /)",
    "An awaitable that raises an exception where it stopped.",
    (self, type, value, traceback) => new AsyncThrow(self, throwArguments("athrow", type, value, traceback)),
  );
  t.method(
    "aclose()",
    "An awaitable that raises GeneratorExit where it stopped.",
    (self) => new AsyncThrow(self, undefined),
  );
  t.generic();
});
