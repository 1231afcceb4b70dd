// `__import__` (`PyImport_ImportModuleLevelObject` in Python/import.c).

import { PyDict } from "../../core/dict.ts";
import { isError, keyError, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import type { PyTraceback } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { moduleType, PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { equals, isTrue } from "../../protocols/compare.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { findLibraryModule } from "../library-archive.ts";
import { config } from "../startup/config.ts";
import { modules } from "../sys/state.ts";
import { cSizesFor } from "./c-sizes.ts";
import { importlib, installMachinery } from "./machinery.ts";
import { parentOf } from "./names.ts";
import { isSurelyAbsent, loadDirectly } from "./shortcut.ts";
import { explainMissing } from "./unavailable.ts";
import { importWatchers } from "./watch.ts";

/** The original `__import__`, through which importlib imports parents and submodules. */
let importFunction: Value = None;

/** Drops importlib's frames: all of them from an ImportError, else the runs that only lead to a module's code. */
function hideImportlibFrames(error: PyException): void {
  const kept: PyTraceback[] = [];
  let runStart = 0;
  for (let entry = error.traceback; entry !== undefined; entry = entry.inner) {
    const { filename, name } = entry.frame.routine.code;
    kept.push(entry);
    if (!filename.startsWith("<frozen importlib._bootstrap")) runStart = kept.length;
    else if (name === "_call_with_frames_removed" || error.type.isSubtypeOf(Exc.ImportError))
      kept.length = runStart;
  }
  for (let i = 0; i < kept.length; i++) kept[i].inner = kept[i + 1];
  error.traceback = kept[0];
}

function callImportlib(name: string, args: Value[]): Value {
  try {
    return callMethod(installMachinery().bootstrap, name, args);
  } catch (thrown) {
    if (thrown instanceof PyException && !config.verbose) hideImportlibFrames(thrown);
    throw thrown;
  }
}

function load(name: string): Value {
  // Installing imports zipimport, and must not find it half made.
  if (name === "zipimport") installMachinery();
  const parent = parentOf(name);
  if (parent !== "" && !modules.has(str(name)) && !modules.has(str(parent))) importModule(parent);
  // Importing the parent may have imported it too.
  const module = modules.has(str(name)) ? unlessNone(modules.get(str(name))) : loadDirectly(name);
  if (module === undefined && isSurelyAbsent(name)) {
    const msg = `No module named '${name}'`;
    throw newError(Exc.ModuleNotFoundError, msg, { msg, name });
  }
  try {
    return module ?? callImportlib("_find_and_load", [str(name), importFunction]);
  } catch (thrown) {
    if (isError(thrown, Exc.ModuleNotFoundError)) explainMissing(thrown, name);
    throw thrown;
  }
}

function importModule(name: string): Value {
  const known = unlessNone(modules.get(str(name)));
  if (known !== undefined) return known;
  const module = load(name);
  importWatchers.get(name)?.(module);
  return module;
}
hooks.importModule = importModule;

function packageOf(globals: Value): string {
  if (!(globals instanceof PyDict)) throw typeError("globals must be a dict");
  const given = unlessNone(globals.get("__package__"));
  const spec = unlessNone(globals.get("__spec__"));
  if (given !== undefined) {
    if (!isStr(given)) throw typeError("package must be a string");
    if (spec !== undefined && !equals(given, getAttr(spec, "parent")))
      hooks.warn(Exc.DeprecationWarning, "__package__ != __spec__.parent");
    return textValue(given);
  }
  if (spec !== undefined) {
    const parent = getAttr(spec, "parent");
    if (!isStr(parent)) throw typeError("__spec__.parent must be a string");
    return textValue(parent);
  }
  hooks.warn(
    Exc.ImportWarning,
    "can't resolve package from __spec__ or __package__, falling back on __name__ and __path__",
  );
  const name = globals.get("__name__");
  if (name === undefined) throw keyError("'__name__' not in globals");
  if (!isStr(name)) throw typeError("__name__ must be a string");
  return globals.has("__path__") ? textValue(name) : parentOf(textValue(name));
}

function resolveRelative(name: string, globals: Value | undefined, level: number): string {
  const refuse = (message: string) => newError(Exc.ImportError, message, { msg: message });
  if (globals === undefined) throw keyError("'__name__' not in globals");
  let base = packageOf(globals);
  if (base === "") throw refuse("attempted relative import with no known parent package");
  for (let up = 1; up < level; up++) {
    if (!base.includes(".")) throw refuse("attempted relative import beyond top-level package");
    base = parentOf(base);
  }
  return name === "" ? base : `${base}.${name}`;
}

/** Whether the package has the name, if need be once a submodule that the library is known to have is imported. */
function provides(module: PyModule, packageName: string, name: Value): boolean {
  if (typeof name !== "string") return false;
  if (module.dict.has(name)) return true;
  const submodule = `${packageName}.${name}`;
  const isPlain =
    module.type === moduleType && !module.dict.has("__getattr__") && module.dict.has("__path__");
  return (
    isPlain &&
    importlib.installed === undefined &&
    !modules.has(submodule) &&
    findLibraryModule(submodule) !== undefined &&
    importModule(submodule) !== undefined
  );
}

/** Whether `from module import ...` needs importlib to look for submodules first. */
function mayNeedSubmodules(module: Value, moduleName: string, fromlist: Value): boolean {
  const hasAll =
    module instanceof PyModule &&
    fromlist instanceof PyTuple &&
    fromlist.items.every((name) => provides(module, moduleName, name));
  return !hasAll && tryGetAttr(module, "__path__") !== undefined;
}

function __import__(
  given: Value,
  globals: Value | undefined,
  _locals: Value,
  fromlist: Value,
  level: number,
): Value {
  if (!isStr(given)) throw typeError("module name must be a string");
  if (level < 0) throw valueError("level must be >= 0");
  const name = textValue(given);
  if (level === 0 && name === "") throw valueError("Empty module name");
  if (!importlib.canWait) installMachinery();
  const absolute = level === 0 ? name : resolveRelative(name, globals, level);
  const module = (absolute === "ctypes" && cSizesFor(fromlist)) || importModule(absolute);
  if (isTrue(fromlist))
    return mayNeedSubmodules(module, absolute, fromlist)
      ? callImportlib("_handle_fromlist", [module, fromlist, importFunction])
      : module;
  // `import a.b.c` binds `a`.
  const dot = name.indexOf(".");
  return dot < 0 ? module : importModule(absolute.slice(0, absolute.length - name.length + dot));
}

export function defineImportBuiltin(m: ModuleBuilder): void {
  importFunction = m.function(
    "__import__(name, globals=?, locals=None, fromlist=(), level: int = 0)",
    "What the import statement calls. To import a module by name, use importlib.import_module().",
    __import__,
  );
}
