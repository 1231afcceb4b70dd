// `_thread` for a Python with one thread: locks work, and no other thread can start (Modules/_threadmodule.c).

import { newError, overflowError, runtimeError, typeError, valueError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { PyFloat } from "../core/float.ts";
import { hexId } from "../core/identity.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyObject, type Value } from "../core/object.ts";
import { PyTuple } from "../core/tuple.ts";
import { objectType, staticType, TypeFlag } from "../core/type.ts";
import { isCallable } from "../protocols/call.ts";
import { toSsize } from "../protocols/convert.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType, type TypeBuilder } from "../types/define/type.ts";
import { waitFor } from "./os/waiting.ts";
import { checkSignalNumber, simulateSignal } from "./signal.ts";

export const THREAD_ID = 0x7f00_0000_1740;
const TIMEOUT_MAX = 9223372036;

class PyLock extends PyObject {
  /** How many times it is held. Only an RLock goes past 1. */
  count = 0;
}

class PyRLock extends PyLock {}

const lockType = staticType("_thread.lock", PyLock, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 40,
  hasWeakrefs: true,
});
const rlockType = staticType("_thread.RLock", PyRLock, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 48,
  hasWeakrefs: true,
});
const localType = staticType("_thread._local", PyObject, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 64,
  hasDict: true,
  hasWeakrefs: true,
});

/** How long `acquire` may wait, in seconds. */
function patience(blocking: boolean, timeout: number): number {
  if (!blocking && timeout !== -1) throw valueError("can't specify a timeout for a non-blocking call");
  if (timeout < 0 && timeout !== -1) throw valueError("timeout value must be positive");
  if (timeout > TIMEOUT_MAX) throw overflowError("timeout value is too large");
  return !blocking ? 0 : timeout === -1 ? Infinity : timeout;
}

function defineLock(t: TypeBuilder<PyLock>, isReentrant: boolean, notHeld: string): void {
  const acquire = (self: PyLock, blocking: boolean, timeout: number): boolean => {
    const seconds = patience(blocking, timeout);
    // Only a signal handler can release the lock meanwhile.
    if (self.count > 0 && !isReentrant && !waitFor(() => self.count === 0 || undefined, seconds))
      return false;
    self.count++;
    return true;
  };
  const release = (self: PyLock): void => {
    if (self.count === 0) throw runtimeError(notHeld);
    self.count--;
  };
  t.method(
    "acquire(blocking: bool = True, timeout: double = -1)",
    "Take the lock, and tell whether that worked.",
    acquire,
  );
  t.method("__enter__(blocking: bool = True, timeout: double = -1)", "Take the lock.", acquire);
  t.method("release()", "Give the lock back.", release);
  t.method("__exit__(*args)", "Give the lock back.", release);
  t.method("_at_fork_reinit()", "Make the lock free.", (self) => {
    self.count = 0;
  });
}

function lockRepr(self: PyLock, details: string): string {
  return `<${self.count > 0 ? "locked" : "unlocked"} ${self.type.name} object${details} at ${hexId(self)}>`;
}

defineType(lockType, (t) => {
  t.doc("A lock that can be held once.");
  t.slots({ tp_repr: (self) => lockRepr(self, "") });
  defineLock(t, false, "release unlocked lock");
  t.method("locked()", "Whether the lock is held.", (self) => self.count > 0);
});

defineType(rlockType, (t) => {
  t.doc("A lock that its holder can take again.");
  t.slots({
    tp_new: (type) => instantiate(type, PyRLock),
    tp_repr: (self) => lockRepr(self, ` owner=${self.count > 0 ? THREAD_ID : 0} count=${self.count}`),
  });
  defineLock(t, true, "cannot release un-acquired lock");
  t.method("_is_owned()", "Whether the lock is held.", (self) => self.count > 0);
  t.method("_recursion_count()", "How many times the lock is held.", (self) => self.count);
  t.method("_release_save()", "Free the lock, and return its state.", (self) => {
    const { count } = self;
    if (count === 0) throw runtimeError("cannot release un-acquired lock");
    self.count = 0;
    return new PyTuple([count, THREAD_ID]);
  });
  t.method("_acquire_restore(state: tuple, /)", "Take the lock as it was held before.", (self, state) => {
    self.count = toSsize(state.items[0] ?? state);
  });
});

defineType(localType, (t) => {
  t.doc("Attributes that belong to the current thread.");
  t.slots({
    tp_new(type, args) {
      if (args.length > 0 && type.tp_init === objectType.tp_init)
        throw typeError("Initialization arguments are not supported");
      return instantiate(type, PyObject);
    },
  });
  t.instanceDict();
});

function startNewThread(func: Value, args: Value): never {
  if (!isCallable(func)) throw typeError("first arg must be callable");
  if (!(args instanceof PyTuple)) throw typeError("2nd arg must be a tuple");
  throw runtimeError("can't start new thread: Pyglass runs Python on one thread");
}

defineModule("_thread", "Locks, and the identity of the one thread.", (m) => {
  let stackSize = 0;
  m.types(rlockType, localType);
  m.attributes({ LockType: lockType, error: Exc.RuntimeError, TIMEOUT_MAX: new PyFloat(TIMEOUT_MAX) });
  m.function("allocate_lock()", "A new lock.", () => new PyLock());
  m.function("_set_sentinel()", "A lock to hold while the thread lives.", () => new PyLock());
  m.function(
    "start_new_thread(function, args, kwargs=?, /)",
    "Raise RuntimeError: there is only one thread.",
    startNewThread,
  );
  m.function("get_ident()", "The number that identifies the thread.", () => THREAD_ID);
  m.function("get_native_id()", "The system's number for the thread.", () => process.pid);
  m.function("daemon_threads_allowed()", "True.", () => true);
  m.function("_is_main_interpreter()", "True.", () => true);
  m.function("_count()", "How many threads there are besides the main one.", () => 0);
  m.function("exit()", "Raise SystemExit.", () => {
    throw newError(Exc.SystemExit);
  });
  m.function("interrupt_main(signum: int = 2, /)", "Act as if a signal had arrived.", (signal) =>
    simulateSignal(checkSignalNumber(signal)),
  );
  m.function(
    "stack_size(size: ssize = 0, /)",
    "Set the stack size for new threads, and return the previous one.",
    (size) => {
      if (size < 0) throw valueError("size must be 0 or a positive value");
      if (size > 0 && size < 0x8000) throw valueError(`size not valid: ${size} bytes`);
      const previous = stackSize;
      stackSize = size;
      return previous;
    },
  );
});
