// `_signal` (Modules/signalmodule.c). The main thread notes a signal in `thread.signals`, and its handler
// runs at the VM's next poll.

import { ignoring, newError, typeError, valueError } from "../core/errors.ts";
import { Exc, exceptionType } from "../core/exception.ts";
import { PyFloat } from "../core/float.ts";
import { currentFrame } from "../core/frame.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { PySet } from "../core/set.ts";
import { None } from "../core/singletons.ts";
import { pollNow, thread } from "../core/thread.ts";
import { PyTuple } from "../core/tuple.ts";

import { call, call2, isCallable } from "../protocols/call.ts";
import { defineModule, type ModuleBuilder } from "../types/define/module.ts";
import { nativeFunction } from "../types/define/native.ts";
import { sweepMidStatement } from "./lifetime/schedule.ts";
import { fileAt, tryFileAt } from "./os/descriptors.ts";
import { errorNumber, osError, systemCall } from "./os/errno.ts";
import { host } from "./os/host.ts";
import { nodeOs } from "./os/system.ts";
import { monotonic, pause } from "./os/waiting.ts";

const SIG_DFL = 0;
const SIG_IGN = 1;
const SIGINT = 2;
const SIGPIPE = 13;
const ITIMER_REAL = 0;
/** `thread.signals` has one bit for each. */
const NSIG = 32;

const DESCRIPTIONS: Record<string, string | undefined> = {
  SIGHUP: "Hangup",
  SIGINT: "Interrupt",
  SIGQUIT: "Quit",
  SIGILL: "Illegal instruction",
  SIGABRT: "Aborted",
  SIGBUS: "Bus error",
  SIGFPE: "Floating point exception",
  SIGKILL: "Killed",
  SIGUSR1: "User defined signal 1",
  SIGSEGV: "Segmentation fault",
  SIGUSR2: "User defined signal 2",
  SIGPIPE: "Broken pipe",
  SIGALRM: "Alarm clock",
  SIGTERM: "Terminated",
  SIGCHLD: "Child exited",
};

const defaultIntHandler = nativeFunction(
  "default_int_handler(signalnum, frame, /)",
  "Raise KeyboardInterrupt.",
  () => {
    throw newError(Exc.KeyboardInterrupt);
  },
);

const handlers = new Map<number, Value>([
  [SIGINT, defaultIntHandler],
  [SIGPIPE, SIG_IGN],
]);
let wakeupFd = -1;

function signalNumbers(): Record<string, number> {
  return nodeOs().constants.signals;
}

export function catchInterrupts(): void {
  host.catchSignal(SIGINT, true);
}

export function checkSignalNumber(signal: number): number {
  if (signal < 1 || signal >= NSIG) throw valueError("signal number out of range");
  return signal;
}

hooks.handleSignals = () => {
  if (Atomics.and(thread.signals, 0, ~SWEEP_REQUEST) & SWEEP_REQUEST) sweepMidStatement();
  for (let signal = 1; signal < NSIG; signal++) {
    const bit = 1 << signal;
    const handler = handlers.get(signal);
    if ((Atomics.and(thread.signals, 0, ~bit) & bit) === 0 || handler === undefined || !isCallable(handler))
      continue;
    ignoring(Exc.OSError, () => tryFileAt(wakeupFd)?.tryWrite(Uint8Array.of(signal)));
    call2(handler, signal, currentFrame() ?? None);
  }
};

export function simulateSignal(signal: number): void {
  Atomics.or(thread.signals, 0, 1 << signal);
  pollNow();
}

/** `kill(2)`. A signal that this process sends itself is handled before the call returns. */
export function sendSignal(pid: number, signal: number): void {
  const isOwn = pid === process.pid && signal !== 0;
  if (isOwn && (handlers.get(signal) ?? SIG_DFL) !== SIG_DFL) simulateSignal(signal);
  else systemCall(() => process.kill(pid, signal));
}

function setHandler(signal: number, handler: Value): Value {
  checkSignalNumber(signal);
  if (handler !== SIG_DFL && handler !== SIG_IGN && !isCallable(handler))
    throw typeError("signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object");
  const { SIGKILL, SIGSTOP } = signalNumbers();
  if (signal === SIGKILL || signal === SIGSTOP) throw osError("EINVAL");
  pollNow();
  const previous = handlers.get(signal) ?? SIG_DFL;
  handlers.set(signal, handler);
  if ((handler === SIG_DFL) !== (previous === SIG_DFL)) host.catchSignal(signal, handler !== SIG_DFL);
  return previous;
}

const ItimerError = exceptionType("signal.itimer_error", Exc.OSError);
const timer = { deadline: 0, interval: 0 };

function timerLeft(): number {
  const left = timer.deadline - monotonic();
  return left > 0 ? left : timer.interval > 0 ? timer.interval + (left % timer.interval) : 0;
}

function setTimer(delay: number, interval: number): void {
  timer.deadline = monotonic() + delay;
  timer.interval = delay > 0 ? interval : 0;
  host.setAlarm(delay, interval);
}

function timerState(which: number): PyTuple {
  if (which !== ITIMER_REAL) throw call(ItimerError, [errorNumber("EINVAL"), "Pyglass has only ITIMER_REAL"]);
  return new PyTuple([new PyFloat(timerLeft()), new PyFloat(timer.interval)]);
}

function defineTimers(m: ModuleBuilder): void {
  m.attributes({ ITIMER_REAL, ItimerError });
  m.function("getitimer(which: int, /)", "The time left on the timer, and its interval.", timerState);
  m.function(
    "setitimer(which: int, seconds: double, interval: double = 0.0, /)",
    "Set the timer, and return its previous state.",
    (which, seconds, interval) => {
      const previous = timerState(which);
      if (!(seconds >= 0 && interval >= 0))
        throw call(ItimerError, [errorNumber("EINVAL"), "Invalid argument"]);
      setTimer(seconds, interval);
      return previous;
    },
  );
  m.function(
    "alarm(seconds: int, /)",
    "Have SIGALRM arrive later, and return the seconds left on the previous alarm.",
    (seconds) => {
      const left = Math.ceil(timerLeft());
      setTimer(Math.max(seconds, 0), 0);
      return left;
    },
  );
}

defineModule("_signal", "Handlers for signals. Use them through the signal module.", (m) => {
  const numbers = signalNumbers();
  m.attributes({ ...numbers, SIG_DFL, SIG_IGN, NSIG, default_int_handler: defaultIntHandler });
  defineTimers(m);
  m.function(
    "signal(signalnum: int, handler, /)",
    "Set a signal's handler, and return the previous one.",
    setHandler,
  );
  m.function(
    "getsignal(signalnum: int, /)",
    "A signal's handler.",
    (signal) => handlers.get(checkSignalNumber(signal)) ?? SIG_DFL,
  );
  m.function("raise_signal(signalnum: int, /)", "Send a signal to this process.", (signal) =>
    sendSignal(process.pid, signal),
  );
  m.function("pause()", "Wait for a signal.", () => pause(Infinity));
  m.function(
    "siginterrupt(signalnum: int, flag: int, /)",
    "Do nothing: every interrupted call is restarted.",
    (signal) => void checkSignalNumber(signal),
  );
  m.function("strsignal(signalnum: int, /)", "What a signal means.", (signal) => {
    const name = Object.keys(numbers).find((known) => numbers[known] === checkSignalNumber(signal));
    return name && (DESCRIPTIONS[name] ?? name);
  });
  m.function("valid_signals()", "The numbers of all signals.", () => {
    const signals = new PySet();
    for (let signal = 1; signal < NSIG; signal++) signals.add(signal);
    return signals;
  });
  m.function(
    "set_wakeup_fd(fd: int, /, *, warn_on_full_buffer: bool = True)",
    "Have each signal's number written to a descriptor.",
    (fd) => {
      if (fd !== -1 && fileAt(fd).blocking) throw valueError(`the fd ${fd} must be in non-blocking mode`);
      const previous = wakeupFd;
      wakeupFd = fd;
      return previous;
    },
  );
});

/** The bit of `thread.signals` that asks for a sweep. It is that of SIGKILL, which never arrives. */
const SWEEP_REQUEST = 1 << 9;
hooks.requestSweep = () => void Atomics.or(thread.signals, 0, SWEEP_REQUEST);
