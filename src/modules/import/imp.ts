// `_imp`: the native operations that importlib builds on (Python/import.c).

import { PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import { newError, runtimeError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule, nativeModules } from "../../types/define/module.ts";
import { keyedHash } from "../../types/str/hash.ts";
import { extensionLoaders, FROZEN_MODULES, frozenCode } from "./frozen.ts";
import { makeNativeModule } from "./native.ts";

function importError(message: string, name: string): PyException {
  return newError(Exc.ImportError, message, { msg: str(message), name: str(name) });
}

function checkFrozen(name: string): void {
  if (!FROZEN_MODULES.has(name))
    throw importError(`No such frozen object named ${reprText(str(name))}`, name);
}

function renameFile(code: PyCode, from: string, to: string): void {
  if (code.filename !== from || from === to) return;
  code.filename = to;
  for (const inner of code.consts) if (inner instanceof PyCode) renameFile(inner, from, to);
}

let lockCount = 0;

defineModule("_imp", "The native side of importlib.", (m) => {
  m.attribute("check_hash_based_pycs", "default");
  m.function("lock_held()", "Whether the import lock is held.", () => lockCount > 0);
  m.function("acquire_lock()", "Take the import lock.", () => void lockCount++);
  m.function("release_lock()", "Give back the import lock.", () => {
    if (lockCount === 0) throw runtimeError("not holding the import lock");
    lockCount--;
  });

  m.function(
    "is_builtin(name: str, /)",
    "Non-zero for the name of a native module.",
    (name) => +nativeModules.has(name),
  );
  m.function("create_builtin(spec, /)", "Make a native module.", (spec) => {
    const name = getAttr(spec, "name");
    if (!isStr(name)) throw typeError(`name must be string, not ${typeName(name)}`);
    return nativeModules.has(textValue(name)) ? makeNativeModule(textValue(name)) : None;
  });
  m.function(
    "extension_suffixes()",
    "The suffixes of native modules' files.",
    () => new PyList([...extensionLoaders.keys()]),
  );
  m.function("create_dynamic(spec, file=?, /)", "Make a native module from a file.", (spec) => {
    const [name, path] = [strText(getAttr(spec, "name")), strText(getAttr(spec, "origin"))];
    for (const [suffix, load] of extensionLoaders) if (path.endsWith(suffix)) return load(name, path);
    throw importError(`${path}: Pyglass cannot load C extensions`, name);
  });
  for (const name of ["exec_builtin", "exec_dynamic"])
    m.function(`${name}(mod, /)`, "Return 0: a native module is filled as it is made.", () => 0);

  m.function(
    "_override_frozen_modules_for_tests(override: int, /)",
    "Turn the optional frozen modules on or off. Pyglass has only those that are always on.",
    () => None,
  );
  m.function("is_frozen(name: str, /)", "Whether a module is frozen.", (name) => FROZEN_MODULES.has(name));
  m.function(
    "_override_frozen_modules_for_tests(override: int, /)",
    "Turn optional frozen modules on or off. Only importlib is frozen here, and it always is.",
    () => {},
  );
  m.function(
    "_frozen_module_names()",
    "The names of the frozen modules.",
    () => new PyList([...FROZEN_MODULES.keys()]),
  );
  m.function(
    "find_frozen(name: str, /, *, withdata: bool = False)",
    "A frozen module's data, kind and first name.",
    (name) => {
      const original = FROZEN_MODULES.get(name);
      return original === undefined ? None : new PyTuple([None, false, original]);
    },
  );
  m.function("is_frozen_package(name: str, /)", "Whether a frozen module is a package.", (name) => {
    checkFrozen(name);
    return false;
  });
  m.function("get_frozen_object(name: str, data=None, /)", "A frozen module's code.", (name) => {
    checkFrozen(name);
    return frozenCode(name);
  });

  m.function(
    "_fix_co_filename(code, path: str, /)",
    "Correct the file name in a code object.",
    (code, path) => {
      if (!(code instanceof PyCode)) throw badArgument("_fix_co_filename() argument 1", "code", code);
      renameFile(code, code.filename, path);
    },
  );
  m.function(
    "source_hash(key: int, source: buffer)",
    "The hash of a source, for a .pyc file.",
    (key, source) => new PyBytes(keyedHash(key, source)),
  );
});
