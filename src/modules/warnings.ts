// `_warnings`: deciding what becomes of a warning (Python/_warnings.c).
//
// Once the library's `warnings` is imported, its attributes are the state. Until then the defaults here
// apply, and it is imported only when a warning is to be shown.

import { PyDict } from "../core/dict.ts";
import { runtimeError, typeError, valueError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { frameAt } from "../core/frame.ts";
import { hooks } from "../core/hooks.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { None, unlessNone } from "../core/singletons.ts";
import { isExactStr, isStr, str, textValue } from "../core/str.ts";
import { thread } from "../core/thread.ts";
import { PyTuple } from "../core/tuple.ts";
import { PyType } from "../core/type.ts";
import { hasType, typeName, typeOf } from "../core/type-of.ts";
import { callMethod, tryGetAttr } from "../protocols/attribute.ts";
import { call1, isCallable } from "../protocols/call.ts";
import { equals, isTrue } from "../protocols/compare.ts";
import { isSubclass } from "../protocols/instance-check.ts";
import { reprText, strText, toStr } from "../protocols/text.ts";
import { defineModule } from "../types/define/module.ts";
import { modules, runtime, writeError } from "./sys/state.ts";

export interface WarningPlace {
  filename: string;
  line: number;
  /** By default, the file's name without ".py". */
  module?: Value;
  /** The warnings already shown from there. */
  registry?: Value;
}

const state = {
  filters: new PyList([
    new PyTuple(["default", None, Exc.DeprecationWarning, "__main__", 0]),
    ...[Exc.DeprecationWarning, Exc.PendingDeprecationWarning, Exc.ImportWarning, Exc.ResourceWarning].map(
      (category) => new PyTuple(["ignore", None, category, None, 0]),
    ),
  ]) as Value,
  defaultaction: "default" as Value,
  onceregistry: new PyDict() as Value,
};
let filtersVersion = 0;

function setting(name: keyof typeof state): Value {
  const warnings = unlessNone(modules.get("warnings"));
  state[name] = (warnings && tryGetAttr(warnings, name)) ?? state[name];
  return state[name];
}

function matches(pattern: Value, text: Value): boolean {
  return (
    pattern === None ||
    (isExactStr(pattern) ? equals(pattern, text) : isTrue(callMethod(pattern, "match", [text])))
  );
}

function findAction(
  category: Value,
  text: Value,
  module: Value,
  line: number,
): [action: string, filter: Value] {
  const filters = setting("filters");
  if (!(filters instanceof PyList)) throw valueError("_warnings.filters must be a list");
  for (let index = 0; index < filters.items.length; index++) {
    const filter = filters.items[index];
    if (!(filter instanceof PyTuple) || filter.items.length !== 5)
      throw valueError(`_warnings.filters item ${index} isn't a 5-tuple`);
    const [action, message, base, modulePattern, onLine] = filter.items;
    if (!isStr(action)) throw typeError(`action must be a string, not '${typeName(action)}'`);
    if (
      matches(message, text) &&
      matches(modulePattern, module) &&
      isSubclass(category, base) &&
      (onLine === 0 || onLine === line)
    )
      return [textValue(action), filter];
  }
  const action = setting("defaultaction");
  if (!isStr(action)) throw typeError(`_warnings.defaultaction must be a string, not '${typeName(action)}'`);
  return [textValue(action), None];
}

/** A registry is good only for the filters under which it was made. */
function wasShown(registry: PyDict, key: PyTuple): boolean {
  // Hashing such a key cannot fail, so a registry with nothing but its version need not be searched.
  const isPlain = typeof key.items[0] === "string";
  if (registry.get("version") === filtersVersion)
    return !(isPlain && registry.size === 1) && isTrue(registry.get(key) ?? false);
  registry.clear();
  registry.set("version", filtersVersion);
  return false;
}

function isFirstIn(registry: Value, key: PyTuple): boolean {
  if (!(registry instanceof PyDict))
    throw typeError(`_warnings.onceregistry must be a dict, not '${typeName(registry)}'`);
  if (wasShown(registry, key)) return false;
  registry.set(key, true);
  return true;
}

function show(warning: Value, category: Value, { filename, line }: WarningPlace, source: Value): void {
  const warnings = hooks.importModule("warnings");
  const showMessage = tryGetAttr(warnings, "_showwarnmsg");
  if (showMessage === undefined)
    writeError(`${filename}:${line}: ${typeOf(warning).qualname}: ${strText(warning)}\n`);
  else if (!isCallable(showMessage)) throw typeError("warnings._showwarnmsg() must be set to a callable");
  else
    call1(
      showMessage,
      callMethod(warnings, "WarningMessage", [warning, category, str(filename), line, None, None, source]),
    );
}

/** `PyErr_WarnExplicit`. `message` may be a warning itself. */
export function warnExplicit(
  givenCategory: Value,
  message: Value,
  place: WarningPlace,
  source: Value = None,
): void {
  const { filename, line, module = str(filename.replace(/\.py$/, "") || "<unknown>") } = place;
  const registry = unlessNone(place.registry);
  if (module === None) return;
  if (registry !== undefined && !(registry instanceof PyDict))
    throw typeError("'registry' must be a dict or None");
  const isMade = hasType(message, Exc.Warning);
  const category = isMade ? typeOf(message) : givenCategory;
  const text = isMade ? toStr(message) : message;
  const warning = isMade ? message : call1(category, message);
  const key = new PyTuple([text, category, line]);
  if (registry !== undefined && wasShown(registry, key)) return;

  const [action, filter] = findAction(category, text, module, line);
  if (action === "error")
    throw hasType(warning, Exc.BaseException)
      ? warning
      : typeError("exceptions must derive from BaseException");
  if (action === "ignore") return;
  if (action !== "always") registry?.set(key, true);
  if (action === "once") {
    if (!isFirstIn(registry ?? setting("onceregistry"), new PyTuple([text, category]))) return;
  } else if (action === "module") {
    if (registry !== undefined && !isFirstIn(registry, new PyTuple([text, category, 0]))) return;
  } else if (action !== "always" && action !== "default") {
    throw runtimeError(
      `Unrecognized action (${reprText(str(action))}) in warnings.filters:\n ${reprText(filter)}`,
    );
  }
  show(warning, category, place, source);
}

/** Counts `stackLevel` frames outwards, passing over importlib's and those of the skipped files. */
function placeAt(stackLevel: number, skipped: string[]): WarningPlace {
  const fileAt = (depth: number) => frameAt(depth).routine.code.filename;
  const isInternal = (file: string) => file.includes("importlib") && file.includes("_bootstrap");
  const isPassed = (file: string) => isInternal(file) || skipped.some((prefix) => file.startsWith(prefix));
  let { depth } = thread;
  const passes = stackLevel > 1 && depth > 0 && !isInternal(fileAt(depth));
  for (let level = stackLevel; level > 1 && depth > 0; level--) {
    do depth--;
    while (passes && depth > 0 && isPassed(fileAt(depth)));
  }
  const frame = depth > 0 ? frameAt(depth) : undefined;
  const globals = frame?.routine.globals ?? runtime.sys;
  if (!globals.has("__warningregistry__")) globals.set("__warningregistry__", new PyDict());
  const name = globals.get("__name__");
  const module = name === None || isStr(name) ? name : "<string>";
  return {
    filename: frame ? fileAt(depth) : "sys",
    line: frame?.line ?? 1,
    module,
    registry: globals.get("__warningregistry__"),
  };
}

hooks.warn = (category, message, stackLevel = 1) =>
  warnExplicit(category, str(message), placeAt(stackLevel, []));

function warn(message: Value, given: Value, stackLevel: number, source: Value, prefixes: PyTuple): void {
  const category = hasType(message, Exc.Warning) ? typeOf(message) : (unlessNone(given) ?? Exc.UserWarning);
  if (!(category instanceof PyType && category.isSubtypeOf(Exc.Warning)))
    throw typeError(`category must be a Warning subclass, not '${typeName(category)}'`);
  const skipped = prefixes.items.map((prefix) => {
    if (isStr(prefix)) return textValue(prefix);
    throw typeError(`Found non-str '${typeName(prefix)}' in skip_file_prefixes.`);
  });
  warnExplicit(
    category,
    message,
    placeAt(skipped.length > 0 ? Math.max(stackLevel, 2) : stackLevel, skipped),
    source,
  );
}

defineModule("_warnings", "The core of the warnings module.", (m) => {
  m.attributes({
    filters: state.filters,
    _defaultaction: state.defaultaction,
    _onceregistry: state.onceregistry,
  });
  m.function("_filters_mutated()", "Note that the filters have changed.", () => void filtersVersion++);
  m.function(
    "warn(message, category=None, stacklevel: ssize = 1, source=None, *, skip_file_prefixes: tuple = ())",
    "Issue a warning, unless a filter ignores it or raises it.",
    warn,
  );
  m.function(
    "warn_explicit(message, category, filename: str, lineno: int, module=?, registry=None, module_globals=None, source=None)",
    "Issue a warning about a given place.",
    (message, category, filename, line, module, registry, globals, source) => {
      if (globals !== None && !(globals instanceof PyDict))
        throw typeError(`module_globals must be a dict, not '${typeName(globals)}'`);
      warnExplicit(category, message, { filename, line, module, registry }, source);
    },
  );
});
