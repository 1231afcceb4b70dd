// The types of None, NotImplemented and Ellipsis (Objects/object.c).

import { typeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { hashResult } from "../core/hash.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import {
  Ellipsis,
  ellipsisType,
  None,
  NotImplemented,
  noneType,
  notImplementedType,
} from "../core/singletons.ts";
import type { Slots } from "../core/slots.ts";
import { defineType } from "./define/type.ts";
import { object_richcompare } from "./object/object.ts";

function onlyInstance(instance: Value, typeName: string): Slots["tp_new"] {
  return function singleton_new(_, args) {
    if (args.length > 0) throw typeError(`${typeName} takes no arguments`);
    return instance;
  };
}

defineType(noneType, (t) => {
  t.slots({
    tp_new: onlyInstance(None, "NoneType"),
    tp_repr: none_repr,
    tp_hash: none_hash,
    tp_richcompare: object_richcompare,
    nb_bool: none_bool,
  });
});

defineType(notImplementedType, (t) => {
  t.slots({
    tp_new: onlyInstance(NotImplemented, "NotImplementedType"),
    tp_repr: notimplemented_repr,
    nb_bool: notimplemented_bool,
  });
  t.method("__reduce__()", "The global's name, for pickling.", notimplemented_repr);
});

defineType(ellipsisType, (t) => {
  t.slots({ tp_new: onlyInstance(Ellipsis, "EllipsisType"), tp_repr: ellipsis_repr });
  t.method("__reduce__()", "The global's name, for pickling.", ellipsis_repr);
});

const none_repr = () => "None";
const none_hash = () => hashResult(0, 0xfca86420);
const none_bool = () => false;
const notimplemented_repr = () => "NotImplemented";
const ellipsis_repr = () => "Ellipsis";

function notimplemented_bool(): boolean {
  hooks.warn(Exc.DeprecationWarning, "NotImplemented should not be used in a boolean context");
  return true;
}
