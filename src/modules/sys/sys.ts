// The `sys` module (Python/sysmodule.c).

import { dictFrom, PyDict } from "../../core/dict.ts";
import { ignoring, isError, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { currentFrame, currentRoutine } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { isExactStr, isStr } from "../../core/str.ts";
import { handledException, MAX_DEPTH, thread } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call, callWithDict, isCallable } from "../../protocols/call.ts";
import { repr } from "../../protocols/text.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { digitLimit } from "../../types/int/text.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { asyncGeneratorHooks } from "../../vm/generators/async-generator.ts";
import { callTracing, setProfileFunction, setTraceFunction } from "../../vm/tracing.ts";
import { pythonVariable } from "../startup/config.ts";
import { THREAD_ID } from "../thread.ts";
import { audit, auditHooks } from "./audit.ts";
import { defineErrorHooks } from "./errors.ts";
import { defineFacts } from "./facts.ts";
import { defineMemoryQueries } from "./memory.ts";
import { modules, requiredSysAttribute, runtime } from "./state.ts";

function displayhook(value: Value): void {
  if (value === None) return;
  hooks.builtins.set("_", None);
  const stdout = requiredSysAttribute("stdout");
  const shown = repr(value);
  try {
    callMethod(stdout, "write", [shown]);
  } catch (thrown) {
    if (!isError(thrown, Exc.UnicodeEncodeError)) throw thrown;
    const encoding = getAttr(stdout, "encoding");
    callMethod(stdout, "write", [
      callMethod(callMethod(shown, "encode", [encoding, "backslashreplace"]), "decode", [encoding]),
    ]);
  }
  callMethod(stdout, "write", ["\n"]);
  hooks.builtins.set("_", value);
}

function breakpointhook(args: Value[], kwargs: PyDict | undefined): Value {
  const name = pythonVariable("PYTHONBREAKPOINT") ?? "pdb.set_trace";
  if (name === "0") return None;
  const dot = name.lastIndexOf(".");
  const module =
    dot === 0
      ? undefined
      : ignoring(Exc.ImportError, () => hooks.importModule(dot < 0 ? "builtins" : name.slice(0, dot)));
  const hook = module === undefined ? undefined : tryGetAttr(module, name.slice(dot + 1));
  if (hook !== undefined) return callWithDict(hook, args, kwargs);
  hooks.warn(Exc.RuntimeWarning, `Ignoring unimportable $PYTHONBREAKPOINT: "${name}"`);
  return None;
}

function defineHooks(m: ModuleBuilder): void {
  m.attributes({
    __displayhook__: m.function(
      "displayhook(object, /)",
      "Print a result, and keep it as builtins._.",
      displayhook,
    ),
    __breakpointhook__: m.function(
      "breakpointhook(*args, **kws)",
      "What breakpoint() calls: by default, pdb.",
      breakpointhook,
    ),
  });
  m.function("audit(event: str, /, *args)", "Pass an event to the audit hooks.", audit);
  m.function("addaudithook(hook)", "Add a function to be told of audit events.", (hook) => {
    ignoring(Exc.Exception, () => {
      audit("sys.addaudithook", []);
      auditHooks.push(hook);
    });
  });

  const generatorHooks = structSequence("asyncgen_hooks", "The hooks of async generators.", [
    "firstiter",
    "finalizer",
  ]);
  m.function("get_asyncgen_hooks()", "The hooks of async generators.", () =>
    generatorHooks.make([asyncGeneratorHooks.firstiter ?? None, asyncGeneratorHooks.finalizer ?? None]),
  );
  m.function(
    "set_asyncgen_hooks(firstiter=?, finalizer=?)",
    "Set the hooks of async generators.",
    (firstiter, finalizer) => {
      for (const [name, hook] of [
        ["finalizer", finalizer],
        ["firstiter", firstiter],
      ] as const) {
        if (hook === undefined) continue;
        if (hook !== None && !isCallable(hook))
          throw typeError(`callable ${name} expected, got ${typeName(hook)}`);
        asyncGeneratorHooks[name] = unlessNone(hook);
      }
    },
  );
}

function defineFrameAccess(m: ModuleBuilder): void {
  m.function("_getframe(depth: int = 0, /)", "The frame that many calls below the caller's.", (depth) => {
    const frame = currentFrame(Math.max(depth, 0));
    if (frame === undefined) throw valueError("call stack is not deep enough");
    return frame;
  });
  m.function(
    "_getframemodulename(depth: int = 0)",
    "The name of that frame's module, or None.",
    (depth) => currentRoutine(Math.max(depth, 0))?.moduleName.value,
  );
  m.function("_current_frames()", "Each thread's innermost frame.", () =>
    dictFrom([[THREAD_ID, currentFrame() ?? None]]),
  );
  m.function("_current_exceptions()", "Each thread's handled exception.", () =>
    dictFrom([[THREAD_ID, handledException() ?? None]]),
  );
  m.function("exception()", "The exception being handled, or None.", handledException);
  m.function("exc_info()", "The type, value and traceback of the exception being handled.", () => {
    const error = handledException();
    return new PyTuple([error?.type ?? None, error ?? None, error?.traceback ?? None]);
  });
  for (const name of ["settrace", "_settraceallthreads"])
    m.function(`${name}(function, /)`, "Set the function that is told of each call and line.", (callback) =>
      setTraceFunction(unlessNone(callback)),
    );
  for (const name of ["setprofile", "_setprofileallthreads"])
    m.function(`${name}(function, /)`, "Set the function that is told of each call and return.", (callback) =>
      setProfileFunction(unlessNone(callback)),
    );
  m.function("gettrace()", "What settrace() was given.", () => thread.traceFunction);
  m.function("getprofile()", "What setprofile() was given.", () => thread.profileFunction);
  m.function(
    "call_tracing(func, args: tuple, /)",
    "Call a function with tracing on, from inside a trace function.",
    (func, args) => callTracing(() => call(func, args.items)),
  );
}

function defineSettings(m: ModuleBuilder): void {
  let recursionLimit = thread.depthLimit;
  m.function("getrecursionlimit()", "How deep Python calls may nest.", () => recursionLimit);
  m.function("setrecursionlimit(limit: int, /)", "Set how deep Python calls may nest.", (limit) => {
    if (limit < 1) throw valueError("recursion limit must be greater or equal than 1");
    if (thread.depth >= limit)
      throw newError(
        Exc.RecursionError,
        `cannot set the recursion limit to ${limit} at the recursion depth ${thread.depth}: the limit is too low`,
      );
    recursionLimit = limit;
    thread.depthLimit = Math.min(limit, MAX_DEPTH);
  });

  m.function(
    "get_int_max_str_digits()",
    "The most digits in a conversion between int and str.",
    () => digitLimit.value,
  );
  m.function(
    "set_int_max_str_digits(maxdigits: int)",
    "Limit conversions between int and str; 0 for no limit.",
    (digits) => {
      if (digits !== 0 && digits < 640) throw valueError("maxdigits must be 0 or larger than 640");
      digitLimit.value = digits;
    },
  );

  let switchInterval = 0.005;
  m.function("getswitchinterval()", "What setswitchinterval() was given.", () => new PyFloat(switchInterval));
  m.function(
    "setswitchinterval(interval: double, /)",
    "Set how often threads would take turns. There is only one.",
    (interval) => {
      if (interval <= 0) throw valueError("switch interval must be strictly positive");
      switchInterval = interval;
    },
  );

  m.function(
    "get_coroutine_origin_tracking_depth()",
    "How many frames a new coroutine records.",
    () => thread.coroutineOriginDepth,
  );
  m.function(
    "set_coroutine_origin_tracking_depth(depth: int)",
    "Set how many frames a new coroutine records.",
    (depth) => {
      if (depth < 0) throw valueError("depth must be >= 0");
      thread.coroutineOriginDepth = depth;
    },
  );
}

defineModule("sys", "The interpreter's own state and settings.", (m) => {
  defineFacts(m);
  defineMemoryQueries(m);
  defineHooks(m);
  defineErrorHooks(m);
  defineFrameAccess(m);
  defineSettings(m);
  m.attributes({
    modules,
    meta_path: new PyList([]),
    path_hooks: new PyList([]),
    path_importer_cache: new PyDict(),
  });

  m.function("exit(status=None, /)", "Leave Python, by raising SystemExit.", (status) => {
    throw call(Exc.SystemExit, status instanceof PyTuple ? status.items : status === None ? [] : [status]);
  });
  m.function("intern(string, /)", "The one str with this text. In Pyglass, every str is.", (text) => {
    if (!isStr(text)) throw badArgument("intern() argument", "str", text);
    if (!isExactStr(text)) throw typeError("can't intern subclass of string");
    return text;
  });
  m.function("is_finalizing()", "Whether Python is shutting down.", () => runtime.isFinalizing);
  m.function("getdefaultencoding()", "The encoding that str.encode() uses.", () => "utf-8");
  m.function("getfilesystemencoding()", "The encoding of file names.", () => "utf-8");
  m.function("getfilesystemencodeerrors()", "The error handler for file names.", () => "surrogateescape");
  m.function("_clear_type_cache()", "Do nothing: the caches of types cannot be observed.", () => None);
});
