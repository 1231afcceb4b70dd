// BaseException (Objects/exceptions.c).

import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { PyTraceback } from "../../core/frame.ts";
import { dictOf, inlineAttributes } from "../../core/instance-attributes.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { attributeName, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { positionalCount } from "../../protocols/call.ts";
import { toArray } from "../../protocols/iteration.ts";
import { reprText, toStr } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { reduction } from "../reduce-iterator.ts";

export function BaseException_new(type: PyType, args: Value[], keywords: Keywords): PyException {
  return instantiate(
    type,
    PyException,
    tuple(keywords === undefined ? args : args.slice(0, positionalCount(args, keywords))),
  );
}

export function BaseException_init(self: PyException, args: Value[], keywords: Keywords): void {
  if (keywords !== undefined) throw typeError(`${self.type.name}() takes no keyword arguments`);
  self.args = tuple(args);
}

export function BaseException_str({ args }: PyException): Value {
  return args.items.length === 0 ? "" : toStr(args.items.length === 1 ? args.items[0] : args);
}

function BaseException_repr({ type, args }: PyException): Value {
  const name = type.name.slice(type.name.lastIndexOf(".") + 1);
  return str(args.items.length === 1 ? `${name}(${reprText(args.items[0])})` : name + reprText(args));
}

/** The exception's `__dict__`, if there is anything to pickle in it. */
export function stateOf(self: PyException): PyDict | undefined {
  return self.dict !== undefined || inlineAttributes(self).length > 0 ? dictOf(self) : undefined;
}

export function addNote(self: PyException, note: string): void {
  let notes = tryGetAttr(self, "__notes__");
  if (notes === undefined) {
    notes = new PyList([]);
    setAttr(self, "__notes__", notes);
  }
  if (!(notes instanceof PyList)) throw typeError("Cannot add note: __notes__ is not a list");
  notes.append(str(note));
}

function setTraceback(self: PyException, value: Value | undefined): void {
  if (value === undefined) throw typeError("__traceback__ may not be deleted");
  if (value !== None && !(value instanceof PyTraceback))
    throw typeError("__traceback__ must be a traceback or None");
  self.traceback = value instanceof PyTraceback ? value : undefined;
}

/** Attributes kept in `fields`, which read as None while they are unset. */
export function defineFields(t: TypeBuilder<PyException>, ...names: string[]): void {
  for (const name of names) {
    t.member(
      name,
      (self) => self.fields?.[name] ?? None,
      (self, value) => {
        self.fields = { ...self.fields, [name]: value };
      },
    );
  }
}

defineType(Exc.BaseException, (t) => {
  t.slots({
    tp_new: BaseException_new,
    tp_init: BaseException_init,
    tp_str: BaseException_str,
    tp_repr: BaseException_repr,
  });
  t.instanceDict();
  t.getset("__traceback__", (self) => self.traceback ?? None, setTraceback);

  t.getset(
    "args",
    (self) => self.args,
    (self, value) => {
      if (value === undefined) throw typeError("args may not be deleted");
      self.args = tuple(toArray(value));
    },
  );

  for (const link of ["context", "cause"] as const) {
    t.getset(
      `__${link}__`,
      (self) => self[link] ?? None,
      (self, value) => {
        if (value === undefined) throw typeError(`__${link}__ may not be deleted`);
        if (value !== None && !(value instanceof PyException))
          throw typeError(`exception ${link} must be None or derive from BaseException`);
        self[link] = value instanceof PyException ? value : undefined;
        if (link === "cause") self.suppressContext = true;
      },
    );
  }

  t.member(
    "__suppress_context__",
    (self) => self.suppressContext,
    (self, value) => {
      if (value === undefined) throw typeError("can't delete numeric/char attribute");
      if (typeof value !== "boolean") throw typeError("attribute value type must be bool");
      self.suppressContext = value;
    },
  );

  t.method("with_traceback(tb, /)", "Set __traceback__, and return the exception.", (self, traceback) => {
    setTraceback(self, traceback);
    return self;
  });

  t.method("add_note(note, /)", "Add a line to show after the message.", (self, note) => {
    if (!isStr(note)) throw typeError(`note must be a str, not '${typeName(note)}'`);
    addNote(self, attributeName(note));
  });

  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(self.type, self.args.items, stateOf(self)),
  );
  t.method("__setstate__(state, /)", "Restore the attributes.", (self, state) => {
    if (state === None) return;
    if (!(state instanceof PyDict)) throw typeError("state is not a dictionary");
    for (const [name, value] of state.entries()) setAttr(self, attributeName(name), value);
  });
});
