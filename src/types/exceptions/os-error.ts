// OSError, which picks its own subclass from the error number (Objects/exceptions.c).

import { constants } from "node:os";
import { attributeError, typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { emptyTuple, tuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { toSsize } from "../../protocols/convert.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { reduction } from "../reduce-iterator.ts";
import { BaseException_str, defineFields, stateOf } from "./base-exception.ts";

const SUBCLASSES: Partial<Record<keyof typeof constants.errno, PyType>> = {
  EAGAIN: Exc.BlockingIOError,
  EALREADY: Exc.BlockingIOError,
  EINPROGRESS: Exc.BlockingIOError,
  EPIPE: Exc.BrokenPipeError,
  ECHILD: Exc.ChildProcessError,
  ECONNABORTED: Exc.ConnectionAbortedError,
  ECONNREFUSED: Exc.ConnectionRefusedError,
  ECONNRESET: Exc.ConnectionResetError,
  EEXIST: Exc.FileExistsError,
  ENOENT: Exc.FileNotFoundError,
  EISDIR: Exc.IsADirectoryError,
  ENOTDIR: Exc.NotADirectoryError,
  EINTR: Exc.InterruptedError,
  EACCES: Exc.PermissionError,
  EPERM: Exc.PermissionError,
  ESRCH: Exc.ProcessLookupError,
  ETIMEDOUT: Exc.TimeoutError,
};

function subclassFor(errno: Value): PyType | undefined {
  return Object.entries(SUBCLASSES).find(
    ([name]) => constants.errno[name as keyof typeof SUBCLASSES] === errno,
  )?.[1];
}

/** A subclass with an `__init__` but no `__new__` of its own may take other arguments, so `__new__` leaves them alone. */
function usesInit(type: PyType): boolean {
  return type.tp_init !== Exc.OSError.tp_init && type.tp_new === OSError_new;
}

function hasErrno(args: Value[]): boolean {
  return args.length >= 2 && args.length <= 5;
}

function takeArguments(self: PyException, args: Value[], keywords: Keywords): void {
  if (keywords !== undefined) throw typeError(`${self.type.name}() takes no keyword arguments`);
  self.args = tuple(args);
  if (!hasErrno(args)) return;
  const [errno, strerror, filename = None, , filename2] = args;
  self.fields = { errno, strerror };
  if (filename === None) return;
  if (self.type === Exc.BlockingIOError && (typeOf(filename).nb_index ?? typeOf(filename).nb_float)) {
    self.fields.characters_written = toSsize(filename, Exc.ValueError);
    return;
  }
  Object.assign(self.fields, { filename, filename2: unlessNone(filename2) });
  self.args = tuple(args.slice(0, 2));
}

function OSError_new(type: PyType, args: Value[], keywords: Keywords): Value {
  const chosen = type === Exc.OSError && hasErrno(args) ? subclassFor(args[0]) : undefined;
  const self = instantiate(chosen ?? type, PyException, emptyTuple);
  if (!usesInit(type)) takeArguments(self, args, keywords);
  return self;
}

function OSError_init(self: PyException, args: Value[], keywords: Keywords): void {
  if (usesInit(self.type)) takeArguments(self, args, keywords);
}

function OSError_str(self: PyException): Value {
  const { errno, strerror, filename, filename2 } = self.fields ?? {};
  if (filename === undefined && (errno === undefined || strerror === undefined))
    return BaseException_str(self);
  const files =
    filename === undefined
      ? ""
      : `: ${reprText(filename)}${filename2 === undefined ? "" : ` -> ${reprText(filename2)}`}`;
  return str(`[Errno ${strText(errno ?? None)}] ${strText(strerror ?? None)}${files}`);
}

function charactersWritten(self: PyException): Value {
  const written = self.fields?.characters_written;
  if (written === undefined) throw attributeError("characters_written");
  return written;
}

defineType(Exc.OSError, (t) => {
  t.slots({ tp_new: OSError_new, tp_init: OSError_init, tp_str: OSError_str });
  defineFields(t, "errno", "strerror", "filename", "filename2");
  t.getset("characters_written", charactersWritten, (self, value) => {
    if (value === undefined) charactersWritten(self);
    self.fields = {
      ...self.fields,
      characters_written: value === undefined ? value : toSsize(value, Exc.ValueError),
    };
  });
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    const { filename, filename2 } = self.fields ?? {};
    const files =
      filename === undefined || self.args.items.length !== 2
        ? []
        : filename2 === undefined
          ? [filename]
          : [filename, None, filename2];
    return reduction(self.type, [...self.args.items, ...files], stateOf(self));
  });
});
