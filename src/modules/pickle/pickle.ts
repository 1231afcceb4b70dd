// `_pickle`: its functions, and the Pickler and Unpickler types (Modules/_pickle.c).

import { attributeError, typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { isCallable } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { getIter } from "../../protocols/iteration.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { pickleBufferType } from "./buffer.ts";
import {
  DEFAULT_PROTOCOL,
  HIGHEST_PROTOCOL,
  PickleError,
  PicklingError,
  picklingError,
  UnpicklingError,
  unpicklingError,
} from "./format.ts";
import { PickleInput } from "./input.ts";
import { defineMemoProxy } from "./memo-proxy.ts";
import { findGlobal, translatePlace } from "./names.ts";
import { PyPickler } from "./pickler.ts";
import { PyUnpickler } from "./unpickler.ts";

const SAVING = "protocol=None, *, fix_imports: bool = True, buffer_callback=None";
const LOADING = "*, fix_imports: bool = True, encoding: str = 'ASCII', errors: str = 'strict', buffers=?";

defineModule("_pickle", "The pickle module's engine.", (m) => {
  m.types(picklerType, unpicklerType, pickleBufferType, PickleError, PicklingError, UnpicklingError);

  m.function(
    `dump(obj, file, ${SAVING})`,
    "Write the object's pickle to a file.",
    (object, file, ...options) => {
      startPickler(new PyPickler(), file, ...options).dump(object);
    },
  );
  m.function(
    `dumps(obj, ${SAVING})`,
    "The object's pickle, as bytes.",
    (object, protocol, fixImports, callback) =>
      startPickler(new PyPickler(), undefined, protocol, fixImports, callback).dump(object),
  );
  m.function(
    `load(file, ${LOADING})`,
    "Read one pickle from a file, and give its object.",
    (file, ...options) => startUnpickler(new PyUnpickler(), ...options).load(fileInput(file)),
  );
  m.function(
    `loads(data: buffer, /, ${LOADING})`,
    "The object of a pickle.",
    (data, fixImports, encoding, errors, buffers) =>
      startUnpickler(new PyUnpickler(), fixImports, encoding, errors, buffers).load(new PickleInput(data)),
  );
});

function startPickler(
  self: PyPickler,
  file: Value | undefined,
  asked: Value,
  fixImports: boolean,
  callback: Value,
): PyPickler {
  const number = asked === None ? DEFAULT_PROTOCOL : toSsize(asked);
  if (number > HIGHEST_PROTOCOL) throw valueError(`pickle protocol must be <= ${HIGHEST_PROTOCOL}`);
  const protocol = number < 0 ? HIGHEST_PROTOCOL : number;
  self.write = file === undefined ? undefined : tryGetAttr(file, "write");
  if (file !== undefined && self.write === undefined) throw typeError("file must have a 'write' attribute");
  if (callback !== None && protocol < 5) throw valueError("buffer_callback needs protocol >= 5");
  self.protocol = protocol;
  self.fixImports = fixImports && protocol < 3;
  self.bufferCallback = unlessNone(callback);
  return self;
}

function startUnpickler(
  self: PyUnpickler,
  fixImports: boolean,
  encoding: string,
  errors: string,
  buffers: Value | undefined,
): PyUnpickler {
  self.fixImports = fixImports;
  self.encoding = encoding;
  self.errors = errors;
  self.buffers = buffers === undefined || buffers === None ? undefined : getIter(buffers);
  return self;
}

function fileInput(file: Value): PickleInput {
  const [read, readline] = [tryGetAttr(file, "read"), tryGetAttr(file, "readline")];
  if (read === undefined || readline === undefined)
    throw typeError("file must have 'read' and 'readline' attributes");
  return new PickleInput(new Uint8Array(), { read, readline });
}

function present(value: Value | undefined, name: string): Value {
  if (value === undefined) throw attributeError(name);
  return value;
}

function checkHook(hook: Value | undefined, name: string): Value {
  if (hook === undefined) throw typeError("attribute deletion is not supported");
  if (!isCallable(hook)) throw typeError(`${name} must be a callable taking one argument`);
  return hook;
}

const flags = TypeFlag.BASETYPE | TypeFlag.HAVE_GC;
const picklerType = staticType("_pickle.Pickler", PyPickler, { flags, basicsize: 160 });
const unpicklerType = staticType("_pickle.Unpickler", PyUnpickler, { flags, basicsize: 288 });
const picklerMemo = defineMemoProxy("PicklerMemoProxy");
const unpicklerMemo = defineMemoProxy("UnpicklerMemoProxy");

defineType(picklerType, (t) => {
  t.doc("Writes pickles to a binary file. An object that it has written before is only referred to.");
  t.slots({ tp_new: (type) => instantiate(type, PyPickler) });

  t.onInit(
    "Pickler(file, protocol=None, fix_imports: bool = True, buffer_callback=None)",
    (self, ...options) => {
      startPickler(self, ...options).memo.clear();
      self.persistentId = tryGetAttr(self, "persistent_id");
      self.dispatchTable ??= tryGetAttr(self, "dispatch_table");
    },
  );

  t.method("dump(obj, /)", "Write the object's pickle.", (self, object) => {
    if (self.write === undefined)
      throw picklingError(`Pickler.__init__() was not called by ${self.type.name}.__init__()`);
    self.reducerOverride = tryGetAttr(self, "reducer_override");
    self.dump(object);
  });

  t.method("clear_memo()", "Forget which objects have been written.", (self) => self.memo.clear());
  t.getset("memo", picklerMemo.get, picklerMemo.set);
  t.member("bin", (self) => +(self.protocol > 0));
  t.member(
    "fast",
    (self) => self.fast,
    (self, value) => {
      self.fast = toSsize(value ?? None);
    },
  );
  t.member(
    "dispatch_table",
    (self) => present(self.dispatchTable, "dispatch_table"),
    (self, table) => {
      self.dispatchTable = table;
    },
  );
  t.getset(
    "persistent_id",
    (self) => present(self.persistentId, "persistent_id"),
    (self, hook) => {
      self.persistentId = checkHook(hook, "persistent_id");
    },
  );
});

defineType(unpicklerType, (t) => {
  t.doc("Reads pickles from a binary file.");
  t.slots({ tp_new: (type) => instantiate(type, PyUnpickler) });

  t.onInit(`Unpickler(file, ${LOADING})`, (self, file, ...options) => {
    startUnpickler(self, ...options).input = fileInput(file);
    self.memo = [];
    self.memoCount = 0;
    self.persistentLoad = tryGetAttr(self, "persistent_load");
  });

  t.method("load()", "Read one pickle, and give its object.", (self) => {
    if (self.input === undefined)
      throw unpicklingError(`Unpickler.__init__() was not called by ${self.type.name}.__init__()`);
    return self.load(self.input);
  });

  t.method(
    "find_class(module_name, global_name, /)",
    "Import a module and give one of its globals.",
    (self, module, name) => {
      const isOld = self.protocol < 3 && self.fixImports;
      return findGlobal(isOld ? translatePlace([module, name], "") : [module, name], self.protocol);
    },
  );

  t.getset("memo", unpicklerMemo.get, unpicklerMemo.set);
  t.getset(
    "persistent_load",
    (self) => present(self.persistentLoad, "persistent_load"),
    (self, hook) => {
      self.persistentLoad = checkHook(hook, "persistent_load");
    },
  );
});
