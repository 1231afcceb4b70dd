// Loads native and library modules without running importlib's search, when its answer is certain.
// The modules, with their specs and loaders, are what importlib would have made.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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
import { type Machinery, runModuleCode } from "./machinery.ts";
import { parentOf, tailOf } from "./names.ts";
import { importNativeModule } from "./native.ts";

/** CPython has these frozen or loaded before a program starts, so no file on `sys.path` can hide them. */
const UNHIDEABLE = new Set(
  "abc codecs encodings io os site stat runpy genericpath posixpath ntpath zipimport _collections_abc _sitebuiltins".split(
    " ",
  ),
);

function hasOnlyDefaultFinders({ finders }: Machinery): boolean {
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

function describe(module: PyModule, spec: Value, loader: Value, packageName: string): void {
  module.dict.set("__package__", packageName);
  module.dict.set("__loader__", loader);
  module.dict.set("__spec__", spec);
}

function loadNative({ bootstrap }: Machinery, name: string): Value {
  const module = importNativeModule(name);
  const loader = getAttr(bootstrap, "BuiltinImporter");
  describe(
    module,
    callMethod(bootstrap, "ModuleSpec", [name, loader, "built-in"], ["origin"]),
    loader,
    parentOf(name),
  );
  return module;
}

function loadArchived({ bootstrap, external }: Machinery, name: string, entry: LibraryModule): Value {
  const path = str(entry.path);
  const loader = callMethod(external, "SourceFileLoader", [name, path]);
  const spec = callMethod(bootstrap, "ModuleSpec", [name, loader, path], ["origin"]);
  const module = newModule(name);
  setAttr(spec, "_set_fileattr", true);
  describe(module, spec, loader, entry.isPackage ? name : parentOf(name));
  if (entry.isPackage) {
    const locations = new PyList([str(dirname(entry.path))]);
    setAttr(spec, "submodule_search_locations", locations);
    module.dict.set("__path__", locations);
  }
  module.dict.set("__file__", path);
  module.dict.set(
    "__cached__",
    str(join(dirname(entry.path), "__pycache__", `${basename(entry.path, ".py")}.${CACHE_TAG}.pyc`)),
  );
  setAttr(spec, "_initializing", true);
  modules.set(name, module);
  try {
    runModuleCode(entry.load(), module);
  } catch (thrown) {
    modules.delete(name);
    throw thrown;
  } finally {
    setAttr(spec, "_initializing", false);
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
export function isSurelyAbsent(machinery: Machinery, name: string): boolean {
  const path = sysAttribute("path");
  const isCandidate = USUALLY_ABSENT.has(name) && !modules.has(name) && hasOnlyDefaultFinders(machinery);
  return isCandidate && path instanceof PyList && !path.items.some((entry) => mayHold(entry, name));
}

/** Gives undefined where only importlib can tell. A submodule's parent must be imported already. */
export function loadDirectly(machinery: Machinery, name: string): Value | undefined {
  if (!UNHIDEABLE.has(name) && !hasOnlyDefaultFinders(machinery)) return undefined;
  const parentName = parentOf(name);
  const parent = parentName === "" ? undefined : modules.get(str(parentName));
  const tail = tailOf(name);
  let module: Value;
  if (nativeModules.has(name)) {
    module = loadNative(machinery, name);
  } else {
    const entry = findLibraryModule(name);
    if (entry === undefined) return undefined;
    const path = parent === undefined ? sysAttribute("path") : tryGetAttr(parent, "__path__");
    if (!UNHIDEABLE.has(name) && !reaches(path, join(libraryFolder(), ...parentName.split(".")), tail))
      return undefined;
    module = loadArchived(machinery, name, entry);
  }
  if (parent !== undefined) setAttr(modules.get(str(parentName)) ?? parent, tail, module);
  return module;
}
