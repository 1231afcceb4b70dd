// Puts the probe of core/call-probe.ts at the start of each bundled function that CPython has too.

import { readFileSync, writeFileSync } from "node:fs";

/** The functions of protocols/ whose own names are shorter than CPython's. */
const C_NAMES: Record<string, string> = {
  getAttr: "PyObject_GetAttr",
  setAttr: "PyObject_SetAttr",
  findMethod: "_PyObject_GetMethod",
  lookupSpecial: "_PyObject_LookupSpecial",
  getItem: "PyObject_GetItem",
  setItem: "PyObject_SetItem",
  contains: "PySequence_Contains",
  getIter: "PyObject_GetIter",
  richCompare: "PyObject_RichCompare",
  binaryOp: "binary_op",
  repr: "PyObject_Repr",
  toStr: "PyObject_Str",
  format: "PyObject_Format",
  isInstance: "PyObject_IsInstance",
  isSubclass: "PyObject_IsSubclass",
};

/** Our own names are in camel case, so an underscore marks one of CPython's; so does a run-together slot, like `tuplehash`. */
const C_NAME = /^(?!__\w+__\d*$)(?:\w*[a-zA-Z]_\w+|tuple[a-z]+)$/;
const FUNCTION = /\bfunction (\w+)\((.*)\) \{$/gm;
/** One parameter: a name, a name with a default, or a pattern. */
const PARAMETER = /(?:\{.*?\}|\[.*?\]|[^,])+/g;

function withProbe(head: string, name: string, list: string): string {
  if (!(Object.hasOwn(C_NAMES, name) || C_NAME.test(name)) || list.includes("...")) return head;
  const patterns: string[] = [];
  const parameters = (list.match(PARAMETER) ?? []).map((text, i) => {
    if (!/^\s*[{[]/.test(text)) return text.trim();
    patterns.push(`let ${text} = argument${i};`);
    return `argument${i}`;
  });
  const args = parameters.map((parameter) => parameter.split(" = ")[0]).join(", ");
  const label = Object.hasOwn(C_NAMES, name) ? `, "${C_NAMES[name]}"` : "";
  const probe = `if (callProbe.listener !== undefined && callProbe.intercepts()) return callProbe.pass(${name}, [${args}]${label});`;
  return `function ${name}(${parameters.join(", ")}) { ${probe} ${patterns.join(" ")}`;
}

export function addProbes(bundle: string): void {
  const source = readFileSync(bundle, "utf8");
  // What comes before the probe's own definition is the compiler and the libraries.
  const start = source.indexOf("// src/core/");
  writeFileSync(bundle, source.slice(0, start) + source.slice(start).replace(FUNCTION, withProbe));
}
