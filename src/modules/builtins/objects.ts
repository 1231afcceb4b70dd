// The builtins that ask something of one object.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { runtimeError, systemError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { currentFrame, currentGlobals } from "../../core/frame.ts";
import { hashAsInt, hashOf } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { idOf } from "../../core/identity.ts";
import type { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import {
  attributeName,
  callMethod,
  callSpecial,
  getAttr,
  setAttr,
  tryGetAttr,
} from "../../protocols/attribute.ts";
import { callWithDict, isCallable } from "../../protocols/call.ts";
import { toIndex } from "../../protocols/convert.ts";
import { isInstance, isSubclass } from "../../protocols/instance-check.ts";
import { absolute, divmod, power } from "../../protocols/number.ts";
import { length, lengthAsInt } from "../../protocols/sequence.ts";
import { ascii, repr } from "../../protocols/text.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { roundFloat } from "../../types/float/float.ts";
import { formatAny } from "../../types/format/str-format.ts";
import { intToPrefixed } from "../../types/int/text.ts";
import { listFrom } from "../../types/list/edit.ts";
import { sortList } from "../../types/list/sort.ts";
import { characterOf, codePointAt, MAX_CODE_POINT } from "../../unicode/text.ts";
import { frameLocals } from "../../vm/frame-locals.ts";

export function defineObjectBuiltins(m: ModuleBuilder): void {
  m.function("abs(x, /)", "The absolute value.", (x) => (typeof x === "number" ? Math.abs(x) : absolute(x)));
  m.function("ascii(obj, /)", "The repr, with escapes for what is not ASCII.", ascii);
  m.function("bin(number: index, /)", "The int in binary.", (number) => intToPrefixed(number, 2));
  m.function("oct(number: index, /)", "The int in octal.", (number) => intToPrefixed(number, 8));
  m.function("hex(number: index, /)", "The int in hexadecimal.", (number) => intToPrefixed(number, 16));
  m.function("callable(obj, /)", "Whether the object can be called.", isCallable);
  m.function("chr(i: int, /)", "The character with this code point.", chr);
  m.function("ord(c, /)", "The code point of a character.", ord);
  m.function("divmod(x, y, /)", "The pair (x // y, x % y).", divmod);
  m.function("pow(base, exp, mod=None)", "base ** exp, modulo mod if it is given.", power);
  m.function("format(value, format_spec: str = '', /)", "The value as an f-string would show it.", formatAny);
  m.function("hash(obj, /)", "The object's hash.", (object) => hashAsInt(hashOf(object)));
  m.function("id(obj, /)", "An int that no other living object has.", idOf);
  m.function(
    "isinstance(obj, class_or_tuple, /)",
    "Whether the object is of the class or of a subclass.",
    isInstance,
  );
  m.function(
    "issubclass(cls, class_or_tuple, /)",
    "Whether the class is the other or descends from it.",
    isSubclass,
  );
  m.function("len(obj, /)", "The number of items.", (object) => lengthAsInt(object, length(object)));
  m.function("repr(obj, /)", "The object as a programmer would write it.", repr);

  m.function(
    "round(number, ndigits=None)",
    "The number rounded, with ties going to even.",
    (number, digits) => {
      if (isExact(number, PyFloat)) return roundFloat(number, digits === None ? undefined : toIndex(digits));
      const rounded = callSpecial(number, "__round__", digits === None ? [] : [digits]);
      if (rounded === undefined) throw typeError(`type ${typeName(number)} doesn't define __round__ method`);
      return rounded;
    },
  );

  m.function(
    "getattr(object, name, default=?, /)",
    "An attribute by name, or the default.",
    (object, name, fallback) =>
      fallback === undefined
        ? getAttr(object, attributeName(name))
        : (tryGetAttr(object, attributeName(name)) ?? fallback),
  );
  m.function(
    "hasattr(obj, name, /)",
    "Whether reading the attribute succeeds.",
    (object, name) => tryGetAttr(object, attributeName(name)) !== undefined,
  );
  m.function("setattr(obj, name, value, /)", "Assign an attribute by name.", (object, name, value) =>
    setAttr(object, attributeName(name), value),
  );
  m.function("delattr(obj, name, /)", "Delete an attribute by name.", (object, name) =>
    setAttr(object, attributeName(name), undefined),
  );

  m.function("globals()", "The current module's namespace.", currentGlobals);
  m.function("locals()", "The current scope's variables.", currentLocals);
  m.function(
    "dir(object=?, /)",
    "The sorted names of the object's attributes, or of the scope's variables.",
    dir,
  );
  m.function("vars(object=?, /)", "The object's __dict__, or the current scope's variables.", (object) => {
    const dict = object === undefined ? currentLocals() : tryGetAttr(object, "__dict__");
    if (dict === undefined) throw typeError("vars() argument must have __dict__ attribute");
    return dict;
  });

  m.function(
    "breakpoint(*args, **kws)",
    "Call sys.breakpointhook, which starts the debugger.",
    (args, kwargs) => {
      const hook = tryGetAttr(hooks.importModule("sys"), "breakpointhook");
      if (hook === undefined) throw runtimeError("lost sys.breakpointhook");
      return callWithDict(hook, args, kwargs);
    },
  );
}

function chr(code: number): Value {
  if (code < 0 || code > MAX_CODE_POINT) throw valueError("chr() arg not in range(0x110000)");
  return code < 0xd800 ? String.fromCharCode(code) : str(characterOf(code));
}

function ord(character: Value): number {
  const isBinary = character instanceof PyBytes || character instanceof PyByteArray;
  if (!isBinary && !isStr(character))
    throw typeError(`ord() expected string of length 1, but ${typeName(character)} found`);
  const size = isBinary ? character.bytes.length : character.length;
  if (size !== 1) throw typeError(`ord() expected a character, but string of length ${size} found`);
  return isBinary ? character.bytes[0] : codePointAt(textValue(character), 0);
}

function currentLocals(): Value {
  const frame = currentFrame();
  if (frame === undefined) throw systemError("frame does not exist");
  return frameLocals(frame);
}

function dir(object: Value | undefined): PyList {
  const found = object === undefined ? callMethod(currentLocals(), "keys") : callSpecial(object, "__dir__");
  if (found === undefined) throw typeError("object does not provide __dir__");
  const names = listFrom(found);
  sortList(names, None, false);
  return names;
}
