// Classes and functions are pickled by name. This finds the name of one, and the one of a name.

import { PyDict } from "../../core/dict.ts";
import { attributeError, ignoring, runtimeError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { isSame } from "../../core/identity.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { attributeName, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { toArray } from "../../protocols/iteration.ts";
import { getItem } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { picklingError } from "./format.ts";

export function libraryAttribute(module: string, name: string): Value {
  return getAttr(hooks.importModule(module), name);
}

export function libraryDict(module: string, name: string): PyDict {
  const dict = libraryAttribute(module, name);
  if (dict instanceof PyDict) return dict;
  throw runtimeError(`${module}.${name} should be a dict, not ${typeName(dict)}`);
}

/** A global's place: its module and its qualified name. */
export type Place = [module: Value, name: Value];

/** Translates between Python 2's names and today's. `prefix` is "REVERSE_" for the way back. */
export function translatePlace(place: Place, prefix: "" | "REVERSE_"): Place {
  const moved = libraryDict("_compat_pickle", `${prefix}NAME_MAPPING`).get(new PyTuple(place));
  if (moved instanceof PyTuple) return [moved.items[0], moved.items[1]];
  return [libraryDict("_compat_pickle", `${prefix}IMPORT_MAPPING`).get(place[0]) ?? place[0], place[1]];
}

function follow(root: Value, path: string[]): Value | undefined {
  return path.reduce<Value | undefined>(
    (owner, name) => (owner === undefined ? undefined : tryGetAttr(owner, name)),
    root,
  );
}

function importNamed(name: Value): Value {
  if (!isStr(name)) throw typeError("module name must be a string");
  return hooks.importModule(textValue(name));
}

function moduleNameOf(object: Value, path: string[]): Value {
  const claimed = tryGetAttr(object, "__module__");
  if (claimed !== undefined && claimed !== None) return claimed;
  const modules = libraryAttribute("sys", "modules");
  const isHome = (name: Value) =>
    name !== "__main__" && name !== "__mp_main__" && follow(getItem(modules, name), path) === object;
  return toArray(modules).find(isHome) ?? "__main__";
}

/** Where the object can be found again, checked by looking. */
export function locate(object: Value, givenName: Value | undefined): Place {
  const name = givenName ?? tryGetAttr(object, "__qualname__") ?? getAttr(object, "__name__");
  const path = strText(name).split(".");
  if (path.includes("<locals>")) throw attributeError(`Can't get local object ${reprText(name)}`);
  const moduleName = moduleNameOf(object, path);
  const refuse = (reason: string) => picklingError(`Can't pickle ${reprText(object)}: ${reason}`);
  const module = ignoring(Exc.Exception, () => importNamed(moduleName));
  if (module === undefined) throw refuse(`import of module ${reprText(moduleName)} failed`);
  const found = ignoring(Exc.Exception, () => follow(module, path));
  if (found === undefined) throw refuse(`attribute lookup ${strText(name)} on ${strText(moduleName)} failed`);
  if (!isSame(found, object))
    throw refuse(`it's not the same object as ${strText(moduleName)}.${strText(name)}`);
  return [moduleName, name];
}

/** Only from protocol 4 on may a name be dotted. */
export function findGlobal([moduleName, name]: Place, protocol: number): Value {
  const module = importNamed(moduleName);
  const path = protocol >= 4 ? attributeName(name).split(".") : [attributeName(name)];
  const isLocal = protocol >= 4 && path.includes("<locals>");
  const found = isLocal ? undefined : follow(module, path);
  if (found !== undefined) return found;
  throw attributeError(
    `Can't get ${isLocal ? "local " : ""}attribute ${reprText(name)} on ${reprText(module)}`,
  );
}
