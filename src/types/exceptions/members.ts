// The built-in exceptions that have attributes of their own (Objects/exceptions.c).

import { dictFrom } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { isExactInt } from "../../core/int.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr, isStr, str, textValue } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import type { StaticType } from "../../core/type.ts";
import { positionalCount } from "../../protocols/call.ts";
import { toArray } from "../../protocols/iteration.ts";
import { repr, strText } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";
import { reduction } from "../reduce-iterator.ts";
import { BaseException_init, BaseException_str, defineFields, stateOf } from "./base-exception.ts";

defineType(Exc.StopIteration, (t) => {
  defineFields(t, "value");
  t.slots({
    tp_init: function StopIteration_init(self, args, keywords) {
      BaseException_init(self, args, keywords);
      self.fields = { value: args[0] };
    },
  });
});

defineType(Exc.SystemExit, (t) => {
  defineFields(t, "code");
  t.slots({
    tp_init: function SystemExit_init(self, args, keywords) {
      BaseException_init(self, args, keywords);
      if (args.length > 0) self.fields = { code: args.length === 1 ? args[0] : self.args };
    },
  });
});

defineType(Exc.KeyError, (t) => {
  t.slots({
    tp_str: function KeyError_str(self) {
      return self.args.items.length === 1 ? repr(self.args.items[0]) : BaseException_str(self);
    },
  });
});

/** An exception whose `fields` are given by keyword. `pickled` are those that survive pickling. */
function defineWithKeywords(
  type: StaticType<PyException>,
  names: string[],
  pickled: string[],
  hasMessage = false,
): void {
  function tp_init(self: PyException, args: Value[], keywords: Keywords): void {
    const count = positionalCount(args, keywords);
    self.args = tuple(args.slice(0, count));
    const fields: PyException["fields"] = hasMessage && count === 1 ? { msg: args[0] } : {};
    keywords?.forEach((keyword, i) => {
      if (!names.includes(keyword))
        throw typeError(`'${keyword}' is an invalid keyword argument for ${type.name}()`);
      fields[keyword] = args[count + i];
    });
    self.fields = fields;
  }
  function __getstate__(self: PyException): Value | undefined {
    const set = pickled.flatMap((name) =>
      self.fields?.[name] === undefined ? [] : [[name, self.fields[name]] as const],
    );
    return set.length === 0 ? stateOf(self) : dictFrom([...(stateOf(self)?.entries() ?? []), ...set]);
  }
  defineType(type, (t) => {
    defineFields(t, ...names, ...(hasMessage ? ["msg"] : []));
    t.slots({ tp_init });
    if (pickled.length === 0) return;
    t.method("__reduce__()", "The state, for pickling.", (self) =>
      reduction(self.type, self.args.items, __getstate__(self)),
    );
  });
}

defineWithKeywords(Exc.NameError, ["name"], []);
defineWithKeywords(Exc.AttributeError, ["name", "obj"], ["name"]);
defineWithKeywords(Exc.ImportError, ["name", "path", "name_from"], ["name", "path", "name_from"], true);

defineType(Exc.ImportError, (t) => {
  t.slots({
    tp_str: function ImportError_str(self) {
      const message = self.fields?.msg;
      return message !== undefined && isExactStr(message) ? message : BaseException_str(self);
    },
  });
});

const LOCATION = ["filename", "lineno", "offset", "text", "end_lineno", "end_offset"];

function SyntaxError_init(self: PyException, args: Value[], keywords: Keywords): void {
  BaseException_init(self, args, keywords);
  const fields: PyException["fields"] = { msg: args[0] };
  self.fields = fields;
  if (args.length !== 2) return;
  const location = toArray(args[1]);
  const { length } = location;
  if (length < 4 || length > 6)
    throw typeError(`function takes at ${length < 4 ? "least 4" : "most 6"} arguments (${length} given)`);
  if (length === 5) throw typeError("end_offset must be provided when end_lineno is provided");
  for (let i = 0; i < length; i++) fields[LOCATION[i]] = location[i];
}

function SyntaxError_str({ fields }: PyException): Value {
  const { filename, lineno, msg = None } = fields ?? {};
  const place = [
    ...(isStr(filename) ? [textValue(filename).replace(/^.*\//s, "")] : []),
    ...(isExactInt(lineno) ? [`line ${lineno}`] : []),
  ];
  return str(place.length === 0 ? strText(msg) : `${strText(msg)} (${place.join(", ")})`);
}

defineType(Exc.SyntaxError, (t) => {
  defineFields(t, "msg", ...LOCATION, "print_file_and_line");
  t.slots({ tp_init: SyntaxError_init, tp_str: SyntaxError_str });
});
