// Installs the library's importlib, which defines how importing works (Python/import.c).
//
// That takes as long as the rest of start-up, so it waits for the first module that is neither native nor
// in the library's archive, unless the program could tell. Until then, modules have no `__spec__`.

import { PyCode } from "../../core/code.ts";
import { PyMethodDescriptor } from "../../core/descriptors.ts";
import { currentRoutine } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import type { PyList } from "../../core/list.ts";
import { newModule, PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { frozensetType } from "../../core/set.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { callMethod, getAttr, setAttr } from "../../protocols/attribute.ts";
import { call1, call2 } from "../../protocols/call.ts";
import { equals } from "../../protocols/compare.ts";
import { nativeModules } from "../../types/define/module.ts";
import { NativeFunction } from "../../types/define/native.ts";
import { evalCode } from "../../vm/eval.ts";
import { findLibraryModule, libraryFolder, libraryModuleNames } from "../library-archive.ts";
import { modules, requiredSysAttribute, runtime } from "../sys/state.ts";
import { FROZEN_MODULES, frozenCode } from "./frozen.ts";
import { UNAVAILABLE_MODULES } from "./unavailable.ts";

export interface Machinery {
  readonly bootstrap: PyModule;
  readonly external: PyModule;
  /** `sys.meta_path` as it starts out. */
  readonly finders: readonly Value[];
}

export const importlib = {
  installed: undefined as Machinery | undefined,
  /** Whether modules may be imported without it: while it is being installed, or if the program cannot tell. */
  canWait: false,
};

const waiting: ((machinery: Machinery) => void)[] = [];

export function whenInstalled(action: (machinery: Machinery) => void): void {
  if (importlib.installed === undefined) waiting.push(action);
  else action(importlib.installed);
}

export function runModuleCode(code: PyCode, module: PyModule): void {
  module.dict.set("__builtins__", hooks.builtins);
  evalCode(code, module.dict, module.dict);
}

function importFrozen(name: string): PyModule {
  const module = newModule(name);
  module.dict.set("__origname__", FROZEN_MODULES.get(name) as string);
  modules.set(name, module);
  runModuleCode(frozenCode(name) as PyCode, module);
  return module;
}

/** Lets importlib's loader take library modules from the archive, rather than compile them. */
function useArchiveIn(loaderType: PyType): void {
  const inherited = getAttr(loaderType, "get_code");
  const getCode = (loader: Value, name: Value): Value => {
    const entry = isStr(name) ? findLibraryModule(textValue(name)) : undefined;
    const isArchived =
      entry && typeOf(loader) === loaderType && equals(getAttr(loader, "path"), str(entry.path));
    return isArchived ? entry.load() : call2(inherited, loader, name);
  };
  const native = new NativeFunction(
    "get_code(fullname)",
    "The module's code object.",
    getCode,
    "$self",
    loaderType.name,
  );
  setAttr(loaderType, "get_code", new PyMethodDescriptor(loaderType, native));
}

function giveMainItsLoader({ bootstrap, external }: Machinery): void {
  const main = modules.get("__main__");
  if (!(main instanceof PyModule)) return;
  const file = main.dict.get("__file__") ?? "<stdin>";
  const loaderName =
    isStr(file) && textValue(file).endsWith(".pyc") ? "SourcelessFileLoader" : "SourceFileLoader";
  main.dict.set(
    "__loader__",
    file === "<stdin>"
      ? getAttr(bootstrap, "BuiltinImporter")
      : callMethod(external, loaderName, ["__main__", file]),
  );
}

function standardModuleNames(): Value {
  const names = [
    ...libraryModuleNames(),
    ...nativeModules.keys(),
    ...FROZEN_MODULES.keys(),
    ...UNAVAILABLE_MODULES,
  ];
  return call1(
    frozensetType,
    new PyTuple(names.filter((name) => !/\.|^(pyglass|IPython|comm|_ipython)$/.test(name))),
  );
}

export function installMachinery(): Machinery {
  if (importlib.installed !== undefined) return importlib.installed;
  importlib.canWait = true;
  hooks.beforeModuleLookup = undefined;
  const bootstrap = importFrozen("_frozen_importlib");
  const external = importFrozen("_frozen_importlib_external");
  for (const name of ["_thread", "_weakref"]) hooks.importModule(name);
  callMethod(bootstrap, "_install", [hooks.importModule("sys"), hooks.importModule("_imp")]);
  callMethod(bootstrap, "_install_external_importers");
  useArchiveIn(getAttr(external, "SourceFileLoader") as PyType);
  importlib.installed = {
    bootstrap,
    external,
    finders: (requiredSysAttribute("meta_path") as PyList).items.slice(),
  };
  giveMainItsLoader(importlib.installed);
  for (const action of waiting.splice(0)) action(importlib.installed);
  runtime.sys.set("stdlib_module_names", standardModuleNames());
  callMethod(requiredSysAttribute("path_hooks"), "insert", [
    0,
    getAttr(hooks.importModule("zipimport"), "zipimporter"),
  ]);
  return importlib.installed;
}

/** The attributes of modules that are not right until importlib is installed. */
const LATE_ATTRIBUTES = new Set(
  "__loader__ __spec__ __package__ meta_path path_hooks path_importer_cache stdlib_module_names".split(" "),
);

/** These show the same, but the library only asks for them to add to a namespace or to find a module. */
const REVEALING_ATTRIBUTES = new Set(["__dict__", "modules"]);

/** The ways in which code could see those attributes without asking a module. */
const REVEALING_NAMES = new Set(
  "__loader__ __spec__ __globals__ globals locals vars dir f_globals f_locals get_ipython pyglass".split(" "),
);

function mayLookAtLoaders(code: PyCode): boolean {
  return (
    code.names.some((name) => REVEALING_NAMES.has(name)) ||
    code.consts.some((inner) =>
      typeof inner === "string"
        ? LATE_ATTRIBUTES.has(inner)
        : inner instanceof PyCode && mayLookAtLoaders(inner),
    )
  );
}

function installIfAskedFor(name: string): void {
  const isRevealing =
    REVEALING_ATTRIBUTES.has(name) && !currentRoutine()?.code.filename.startsWith(libraryFolder());
  if (isRevealing || LATE_ATTRIBUTES.has(name)) installMachinery();
}

/** Call this before running code that is not the library's. */
export function installMachineryIfSeenBy(code: PyCode): void {
  if (importlib.installed === undefined && mayLookAtLoaders(code)) installMachinery();
}

/** Call this before running the main program. */
export function installMachineryFor(code: PyCode): void {
  if (importlib.installed !== undefined) {
    giveMainItsLoader(importlib.installed);
    return;
  }
  importlib.canWait = true;
  hooks.beforeModuleLookup = installIfAskedFor;
  installMachineryIfSeenBy(code);
}
