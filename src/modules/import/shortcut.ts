// Loads native and library modules without running importlib's search, when its answer is certain.
// The modules, with their specs and loaders, are what importlib would have made.

import { existsSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { keyError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import { newModule, type PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { callMethod, getAttr, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { nativeModules } from "../../types/define/module.ts";
import { findLibraryModule, type LibraryModule, libraryFolder } from "../library-archive.ts";
import { attempt } from "../os/errno.ts";
import { CACHE_TAG } from "../startup/config.ts";
import { modules, sysAttribute } from "../sys/state.ts";
import { extensionLoaders } from "./frozen.ts";
import { importlib, runModuleCode, whenInstalled } from "./machinery.ts";
import { parentOf, tailOf } from "./names.ts";
import { importNativeModule } from "./native.ts";

/** CPython has these frozen or loaded before a program starts, so no file on `sys.path` can hide them. */
const UNHIDEABLE = new Set(
  "abc codecs encodings io os site stat runpy genericpath posixpath ntpath zipimport _collections_abc _sitebuiltins".split(
    " ",
  ),
);

function hasOnlyDefaultFinders(): boolean {
  const finders = importlib.installed?.finders ?? [];
  const current = sysAttribute("meta_path");
  return (
    current instanceof PyList &&
    current.items.length === finders.length &&
    current.items.every((finder, i) => finder === finders[i])
  );
}

function mayHold(entry: Value, name: string): boolean {
  if (typeof entry !== "string") return true;
  const stats = attempt(() => statSync(entry || ".", { throwIfNoEntry: false }));
  if (!stats?.isDirectory()) return stats !== undefined;
  return ["", ".py", ".pyc", ...extensionLoaders.keys()].some((suffix) =>
    existsSync(join(entry, name + suffix)),
  );
}

/** Whether a search of `path` for `name` would reach `folder` before finding anything. */
function reaches(path: Value | undefined, folder: string, name: string): boolean {
  if (!(path instanceof PyList)) return false;
  const position = path.items.indexOf(folder);
  return position >= 0 && !path.items.slice(0, position).some((entry) => mayHold(entry, name));
}

function describe(module: PyModule, spec: Value, loader: Value): void {
  module.dict.set("__loader__", loader);
  module.dict.set("__spec__", spec);
}

function loadNative(name: string): Value {
  const module = importNativeModule(name);
  module.dict.set("__package__", parentOf(name));
  whenInstalled(({ bootstrap }) => {
    const loader = getAttr(bootstrap, "BuiltinImporter");
    describe(module, callMethod(bootstrap, "ModuleSpec", [name, loader, "built-in"], ["origin"]), loader);
  });
  return module;
}

function loadArchived(name: string, entry: LibraryModule): Value {
  const path = str(entry.path);
  const locations = entry.isPackage ? new PyList([str(dirname(entry.path))]) : undefined;
  const module = newModule(name);
  module.dict.set("__package__", entry.isPackage ? name : parentOf(name));
  if (locations !== undefined) module.dict.set("__path__", locations);
  module.dict.set("__file__", path);
  module.dict.set(
    "__cached__",
    str(entry.path.replace(/([^\\/]+)\.py$/, `__pycache__${sep}$1.${CACHE_TAG}.pyc`)),
  );
  let spec: Value | undefined;
  let isInitializing = true;
  whenInstalled(({ bootstrap, external }) => {
    const loader = callMethod(external, "SourceFileLoader", [name, path]);
    spec = callMethod(bootstrap, "ModuleSpec", [name, loader, path], ["origin"]);
    setAttr(spec, "_set_fileattr", true);
    if (locations !== undefined) setAttr(spec, "submodule_search_locations", locations);
    setAttr(spec, "_initializing", isInitializing);
    describe(module, spec, loader);
  });
  modules.set(name, module);
  try {
    runModuleCode(entry.load(), module);
  } catch (thrown) {
    modules.delete(name);
    throw thrown;
  } finally {
    isInitializing = false;
    if (spec !== undefined) setAttr(spec, "_initializing", false);
  }
  // The module may have put another in its place. Either way it moves to the end, after what it imported.
  const loaded = modules.delete(name);
  if (loaded === undefined) throw keyError(name);
  modules.set(name, loaded);
  return loaded;
}

/** The library tries for these, and does without. */
const USUALLY_ABSENT = new Set("_stat _uuid _zoneinfo _elementtree _winapi nt msvcrt winreg".split(" "));

/** Whether importlib would search for the module in vain. */
export function isSurelyAbsent(name: string): boolean {
  const path = sysAttribute("path");
  const isCandidate = USUALLY_ABSENT.has(name) && !modules.has(name) && hasOnlyDefaultFinders();
  return isCandidate && path instanceof PyList && !path.items.some((entry) => mayHold(entry, name));
}

/** Gives undefined where only importlib can tell. A submodule's parent must be imported already. */
export function loadDirectly(name: string): Value | undefined {
  if (!UNHIDEABLE.has(name) && !hasOnlyDefaultFinders()) return undefined;
  const parentName = parentOf(name);
  const parent = parentName === "" ? undefined : modules.get(str(parentName));
  const tail = tailOf(name);
  let module: Value;
  if (nativeModules.has(name)) {
    module = loadNative(name);
  } else {
    const entry = findLibraryModule(name);
    if (entry === undefined) return undefined;
    const path = parent === undefined ? sysAttribute("path") : tryGetAttr(parent, "__path__");
    if (!UNHIDEABLE.has(name) && !reaches(path, join(libraryFolder(), ...parentName.split(".")), tail))
      return undefined;
    module = loadArchived(name, entry);
  }
  if (parent !== undefined) setAttr(modules.get(str(parentName)) ?? parent, tail, module);
  return module;
}
