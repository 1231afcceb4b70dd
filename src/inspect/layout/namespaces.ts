// The structs of what holds attributes: type, module, exception, and the instances of classes.

import type { PyException } from "../../core/exception.ts";
import { inlineAttributes, memberProperty, type Properties } from "../../core/instance-attributes.ts";
import type { PyModule } from "../../core/module.ts";
import type { PyObject } from "../../core/object.ts";
import type { SlotName } from "../../core/slots.ts";
import { tuple } from "../../core/tuple.ts";
import { type PyType, TypeFlag } from "../../core/type.ts";
import { briefRepr, clip } from "../brief-repr.ts";
import { listing, ROW_WIDTH } from "../figures.ts";
import { slotFacts } from "../slots.ts";
import type { Sketch } from "./sketch.ts";

function slotField(s: Sketch, type: PyType, name: SlotName): void {
  const { origin, function: target, owner, methods } = slotFacts(type, name);
  const notes = {
    null: undefined,
    own: undefined,
    inherited: `from ${owner}`,
    dispatcher: `calls ${methods[0]}`,
  };
  s.link("function *", name, target, notes[origin]);
  s.fields.set(name, origin === "null" ? origin : type[name] === type.base?.[name] ? "base" : "own");
}

function flagNames(flags: number): string {
  return Object.entries(TypeFlag)
    .filter(([, flag]) => typeof flag === "number" && flags & flag)
    .map(([name]) => name)
    .join(" ");
}

export function sketchType(s: Sketch, self: PyType): void {
  const slots = (...names: SlotName[]) => {
    for (const name of names) slotField(s, self, name);
  };
  const { dict } = self;
  s.size(self.memberNames.length, "the names in __slots__");
  s.link("const char *", "tp_name", clip(self.name));
  s.number("Py_ssize_t", "tp_basicsize", self.basicsize, "the bytes in an instance");
  s.number("Py_ssize_t", "tp_itemsize", self.itemsize, "and for each of its items");
  s.skipTo(88, "tp_dealloc … tp_as_async");
  slots("tp_repr");
  s.opaque("tp_as_number, _sequence, _mapping", 24, "more slots: see %slots");
  slots("tp_hash", "tp_call", "tp_str", "tp_getattro", "tp_setattro");
  s.opaque("tp_as_buffer");
  s.scalar("unsigned long", "tp_flags", flagNames(self.flags).split(" "), "", flagNames(self.flags));
  s.skipTo(200, "tp_doc, tp_traverse, tp_clear");
  slots("tp_richcompare");
  s.opaque("tp_weaklistoffset");
  slots("tp_iter", "tp_iternext");
  s.skipTo(256, "tp_methods, tp_members, tp_getset");
  s.object("tp_base", self.base);
  s.object("tp_dict", dict);
  slots("tp_descr_get", "tp_descr_set");
  s.opaque("tp_dictoffset");
  slots("tp_init");
  s.opaque("tp_alloc");
  slots("tp_new");
  s.skipTo(336, "tp_free, tp_is_gc");
  s.object("tp_bases", tuple(self.bases));
  s.object("tp_mro", tuple(self.mro));
  s.skipTo(392, "tp_cache … tp_version_tag");
  slots("tp_finalize");
  s.skipTo(416, "tp_vectorcall, tp_watched");
  if (self.hasFlag(TypeFlag.HEAPTYPE))
    s.skipTo(920, "as_async … _spec_cache", "a class's own slot tables, names and shared keys");
}

export function sketchModule(s: Sketch, { dict }: PyModule): void {
  s.object("md_dict", dict, "its globals");
  s.opaque("md_def, md_state", 16, "for a module written in C");
  s.opaque("md_weaklist");
  s.object("md_name", dict.get("__name__"));
}

export function sketchException(s: Sketch, self: PyException): void {
  s.object("dict", self.dict);
  s.object("args", self.args);
  s.opaque("notes");
  s.object("traceback", self.traceback);
  s.object("context", self.context);
  s.object("cause", self.cause);
  s.number("char", "suppress_context", Number(self.suppressContext));
}

/** The pointers that `__slots__` adds after the base's struct. */
export function sketchMembers(s: Sketch, self: PyObject, type = self.type): void {
  if (type.base === undefined || type.memberCount === 0) return;
  sketchMembers(s, self, type.base);
  const first = type.memberCount - type.memberNames.length;
  type.memberNames.forEach((name, i) => {
    s.object(name, (self as Properties)[memberProperty(first + i)], `in ${type.qualname}.__slots__`);
  });
}

/** The two words in front of an instance whose class manages its attributes or weak references. */
export function sketchManagedWords(s: Sketch, self: PyObject): void {
  const { type, dict } = self;
  s.opaque("weakreflist");
  if (!type.hasFlag(TypeFlag.MANAGED_DICT)) {
    s.opaque("dict_or_values", 8, "unused");
    return;
  }
  s.fields.set("has_dict", dict !== undefined);
  if (dict !== undefined) {
    s.object("dict_or_values", dict, "its __dict__ has been made");
    return;
  }
  s.link("PyDictValues *", "dict_or_values", "the values", "it has no __dict__ yet");
  const values = new Map(inlineAttributes(self).map(([name, value]) => [name, briefRepr(value, ROW_WIDTH)]));
  const keys = [...(type.sharedKeys?.keys() ?? [])];
  s.fields.set("shared_keys", keys).set(
    "values",
    keys.map((key) => values.get(key)),
  );
  const headings = ["", `keys, shared by every ${type.qualname}`, "values, its own"];
  s.figures.push(
    listing("attributes", headings, keys.length, s.limit, (i) => [
      String(i),
      clip(keys[i]),
      values.get(keys[i]) ?? "NULL",
    ]),
  );
}
