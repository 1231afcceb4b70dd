// The import statements. Finding and loading a module is `__import__`'s work.

import { ignoring, newError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { PyFrame } from "../../core/frame.ts";
import type { Routine } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import { PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { activations, thread } from "../../core/thread.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toArray } from "../../protocols/iteration.ts";
import { isSequence, tryGetItem } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { storeName } from "./names.ts";

export function importName(routine: Routine, name: string, fromlist: Value, level: Value): Value {
  const importer = tryGetItem(routine.builtins, "__import__");
  if (importer === undefined) throw importError("__import__ not found", {});
  const activation = activations[thread.depth];
  const locals = activation instanceof PyFrame ? activation.locals : undefined;
  return call(importer, [str(name), routine.globals, locals ?? None, fromlist, level]);
}

function importError(message: string, fields: Record<string, Value | undefined>): PyException {
  return newError(Exc.ImportError, message, { msg: str(message), ...fields });
}

export function importFrom(module: Value, name: string): Value {
  const found = tryGetAttr(module, name);
  if (found !== undefined) return found;
  const given = tryGetAttr(module, "__name__");
  const moduleName = isStr(given) ? given : undefined;
  // In a circular import, a submodule is in sys.modules before it is an attribute of its package.
  const modules = getAttr(hooks.importModule("sys"), "modules");
  const submodule =
    moduleName === undefined ? undefined : tryGetItem(modules, str(`${textValue(moduleName)}.${name}`));
  if (submodule !== undefined) return submodule;

  const file = module instanceof PyModule ? module.dict.get("__file__") : undefined;
  const path = isStr(file) ? file : undefined;
  const shown = reprText(moduleName ?? "<unknown module name>");
  const source =
    path === undefined
      ? `${shown} (unknown location)`
      : isInitializing(module)
        ? `partially initialized module ${shown} (most likely due to a circular import) (${textValue(path)})`
        : `${shown} (${textValue(path)})`;
  throw importError(`cannot import name ${reprText(str(name))} from ${source}`, {
    name: moduleName,
    path,
    name_from: str(name),
  });
}

function isInitializing(module: Value): boolean {
  const spec = tryGetAttr(module, "__spec__") ?? None;
  return ignoring(Exc.Exception, () => isTrue(getAttr(spec, "_initializing"))) ?? false;
}

export function importStar(frame: PyFrame, module: Value): void {
  const all = tryGetAttr(module, "__all__");
  const dict = all === undefined ? tryGetAttr(module, "__dict__") : undefined;
  const names = dict === undefined ? all : callMethod(dict, "keys");
  if (names === undefined) throw importError("from-import-* object has no __dict__ and no __all__", {});
  if (all !== undefined && !isSequence(all))
    throw typeError(`'${typeName(all)}' object does not support indexing`);
  for (const name of toArray(names)) {
    if (!isStr(name)) {
      const [part, holder] = all === undefined ? ["Key", "__dict__"] : ["Item", "__all__"];
      throw typeError(
        `${part} in ${strText(getAttr(module, "__name__"))}.${holder} must be str, not ${typeName(name)}`,
      );
    }
    const text = textValue(name);
    if (all !== undefined || text[0] !== "_") storeName(frame, text, getAttr(module, text));
  }
}
