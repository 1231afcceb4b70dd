// The default answers to `dir`. They go through `__dict__`, `__class__` and `__bases__`, which a proxy may fake.

import { PyDict } from "../../core/dict.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { forEach } from "../../protocols/iteration.ts";
import { PyMappingProxy } from "../dict/mapping-proxy.ts";
import { mergeMapping } from "../dict/merge.ts";

function merge_class_dict(names: PyDict, cls: Value): void {
  const dict = tryGetAttr(cls, "__dict__");
  if (dict !== undefined) mergeMapping(names, dict instanceof PyMappingProxy ? dict.mapping : dict);
  const bases = tryGetAttr(cls, "__bases__");
  if (bases !== undefined) forEach(bases, (base) => merge_class_dict(names, base));
}

export function keyList(dict: PyDict): PyList {
  return new PyList(dict.keys.filter((key) => key !== undefined));
}

export function classNames(cls: Value): PyList {
  const names = new PyDict();
  merge_class_dict(names, cls);
  return keyList(names);
}

export function instanceNames(object: Value): PyList {
  const names = new PyDict();
  const dict = tryGetAttr(object, "__dict__");
  if (dict instanceof PyDict) mergeMapping(names, dict);
  const cls = tryGetAttr(object, "__class__");
  if (cls !== undefined) merge_class_dict(names, cls);
  return keyList(names);
}
