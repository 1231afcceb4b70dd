// %autoreload: before each cell, reloads the modules whose files have changed, and brings up to date
// the functions and classes that were taken from them.

import { statSync } from "node:fs";
import { ignoring, isError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFunction } from "../../core/function.ts";
import { PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { libraryFolder } from "../../modules/library-archive.ts";
import { modules } from "../../modules/sys/state.ts";
import { getAttr, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import { callIn, write } from "../python.ts";
import type { CellObserver } from "../shell.ts";
import { describeError } from "../traceback.ts";
import { defineMagic, usageError } from "./registry.ts";

const FUNCTION_PARTS = ["__code__", "__defaults__", "__kwdefaults__", "__doc__", "__dict__"];

/** For each file, its time of change when it was last loaded. */
const loadedVersions = new Map<string, number | undefined>();
/** For each "module.name", every function or class that it has stood for. */
const earlierDefinitions = new Map<string, Set<Value>>();

/** The modules that are not the library's, with their source files. */
function userModules(): { module: PyModule; path: string }[] {
  return modules.entries().flatMap(([name, module]) => {
    if (name === "__main__" || !(module instanceof PyModule)) return [];
    const file = module.dict.get("__file__");
    const path = isStr(file) ? textValue(file) : "";
    return path.endsWith(".py") && !path.startsWith(libraryFolder()) ? [{ module, path }] : [];
  });
}

const versionOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

function noteNewModules(): void {
  for (const { path } of userModules())
    if (!loadedVersions.has(path)) loadedVersions.set(path, versionOf(path));
}

function reloadChanged(): void {
  noteNewModules();
  for (const { module, path } of userModules()) {
    const version = versionOf(path);
    if (version === undefined || version === loadedVersions.get(path)) continue;
    loadedVersions.set(path, version);
    reload(module);
  }
}

function reload(module: PyModule): void {
  const moduleName = strText(getAttr(module, "__name__"));
  const definitions = () =>
    module.dict
      .entries()
      .filter(
        ([, value]) =>
          (value instanceof PyFunction || value instanceof PyType) &&
          tryGetAttr(value, "__module__") === moduleName,
      )
      .map(([name, value]) => ({ key: `${moduleName}.${strText(name)}`, value }));
  for (const { key, value } of definitions())
    earlierDefinitions.set(key, (earlierDefinitions.get(key) ?? new Set<Value>()).add(value));
  try {
    // Cached bytecode is dated in whole seconds, so it can hide a quick edit.
    ignoring(Exc.Exception, () => callIn("os", "remove", [getAttr(module, "__cached__")]));
    callIn("importlib", "reload", [module]);
    for (const { key, value } of definitions())
      for (const earlier of earlierDefinitions.get(key) ?? []) update(earlier, value);
  } catch (thrown) {
    if (!isError(thrown, Exc.Exception)) throw thrown;
    write(`[autoreload of ${moduleName} failed]\n${describeError(thrown).traceback.join("\n")}\n`, "stderr");
  }
}

/** Makes `old` behave as `fresh` does, as far as it can be changed. */
function update(old: Value | undefined, fresh: Value): void {
  if (old === fresh) return;
  if (old instanceof PyFunction && fresh instanceof PyFunction) {
    // This fails if the function now closes over other variables.
    ignoring(Exc.ValueError, () => {
      for (const part of FUNCTION_PARTS) setAttr(old, part, getAttr(fresh, part));
    });
  } else if (old instanceof PyType && fresh instanceof PyType) {
    updateClass(old, fresh);
  }
}

function updateClass(old: PyType, fresh: PyType): void {
  const attempt = (action: string, ...args: Value[]) =>
    ignoring(Exc.Exception, () => callIn("builtins", action, args));
  for (const [name] of old.dict.entries()) if (!fresh.dict.has(name)) attempt("delattr", old, name);
  for (const [name, value] of fresh.dict.entries()) {
    const earlier = old.dict.get(name);
    // An old method is kept where it can be, since its `super()` belongs to the old class.
    if (value instanceof PyFunction && earlier instanceof PyFunction) update(earlier, value);
    const isUpdated =
      earlier instanceof PyFunction && value instanceof PyFunction && earlier.code === value.code;
    if (!isUpdated && tryGetAttr(value, "__objclass__") !== fresh) attempt("setattr", old, name, value);
  }
  for (const object of itemsOf(callIn("gc", "get_referrers", [old])))
    if (typeOf(object) === old) attempt("setattr", object, "__class__", fresh);
}

const observer: CellObserver = { beforeCell: reloadChanged, afterCell: noteNewModules };

defineMagic("autoreload", {
  doc: `%autoreload [2 | 0]

Reload the modules whose files have changed: now, before every cell (2 or all), or no longer (0 or off).`,
  line(line, shell) {
    const mode = line.replace(/\s*#.*/, "");
    if (mode === "2" || mode === "all") shell.observers.add(observer);
    else if (mode === "0" || mode === "off") shell.observers.delete(observer);
    else if (mode !== "" && mode !== "now") throw usageError("%autoreload takes 2, all, 0, off or nothing.");
    if (mode !== "0" && mode !== "off") reloadChanged();
  },
});
