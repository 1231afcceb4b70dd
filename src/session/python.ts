// Short ways for the session to reach Python's builtins and library.

import { hooks } from "../core/hooks.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { callMethod, getAttr, setAttr } from "../protocols/attribute.ts";
import { itemsOf } from "../protocols/iteration.ts";

export function moduleAttribute(module: string, name: string): Value {
  return getAttr(hooks.importModule(module), name);
}

export function setModuleAttribute(module: string, name: string, value: Value): void {
  setAttr(hooks.importModule(module), name, value);
}

/** `module.name(*args, **keywords)`, importing the module if need be. */
export function callIn(
  module: string,
  name: string,
  args: Value[] = [],
  keywords?: Record<string, Value>,
): Value {
  const named = keywords ?? {};
  return callMethod(
    hooks.importModule(module),
    name,
    [...args, ...Object.values(named)],
    keywords && Object.keys(named),
  );
}

/** The text of each str that the iterable gives. */
export function textsOf(iterable: Value): string[] {
  return itemsOf(iterable).filter(isStr).map(textValue);
}

export function listOfTexts(texts: string[]): PyList {
  return new PyList(texts.map(str));
}

/** Writes through `sys`, so that redirection and `%%capture` see it. */
export function write(text: string, stream: "stdout" | "stderr" = "stdout"): void {
  callMethod(moduleAttribute("sys", stream), "write", [str(text)]);
}
