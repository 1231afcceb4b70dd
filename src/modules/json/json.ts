// The `_json` module (Modules/_json.c): the fast parts of the json package.

import { PyDict } from "../../core/dict.ts";
import { stopIteration, typeError, valueError } from "../../core/errors.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { type EncodeOptions, encodeJson, quoteJson } from "./encoder.ts";
import { type ScanOptions, StringScanner, ValueScanner } from "./scanner.ts";

class PyScanner extends PyObject {
  constructor(readonly options: ScanOptions) {
    super();
  }
}

class PyEncoder extends PyObject {
  constructor(readonly options: EncodeOptions) {
    super();
  }
}

const scannerType = staticType("_json.Scanner", PyScanner, { flags: TypeFlag.HAVE_GC, basicsize: 72 });
const encoderType = staticType("_json.Encoder", PyEncoder, { flags: TypeFlag.HAVE_GC, basicsize: 80 });

/** The module's own quoting functions, which an encoder can run without a call. */
let quoteAny: Value | undefined;
let quoteAscii: Value | undefined;

defineModule("_json", "The fast parts of the json package.", (m) => {
  m.attributes({ make_scanner: scannerType, make_encoder: encoderType });

  quoteAny = m.function("encode_basestring(string, /)", "The text as a JSON string.", (text) =>
    str(quoteJson(textValue(requireStr(text)), false)),
  );
  quoteAscii = m.function("encode_basestring_ascii(string, /)", "The same, all in ASCII.", (text) =>
    quoteJson(textValue(requireStr(text)), true),
  );

  m.function(
    "scanstring(string, end: ssize, strict: bool = True, /)",
    "The JSON string that starts just before `end`, and where it ends.",
    (text, index, isStrict) => {
      const document = requireStr(text);
      if (index < 0 || index > document.length) throw valueError("end is out of bounds");
      const scanner = new StringScanner(document, index, isStrict);
      try {
        return new PyTuple([scanner.string(), scanner.index]);
      } finally {
        scanner.release();
      }
    },
  );
});

function requireStr(value: Value): Str {
  if (!isStr(value)) throw typeError(`first argument must be a string, not ${typeName(value)}`);
  return value;
}

defineType(scannerType, (t) => {
  t.doc("Reads the JSON value at a position.");
  t.onNew(
    "make_scanner(context)",
    (_type, context) =>
      new PyScanner({
        strict: isTrue(getAttr(context, "strict")),
        object_hook: getAttr(context, "object_hook"),
        object_pairs_hook: getAttr(context, "object_pairs_hook"),
        parse_float: getAttr(context, "parse_float"),
        parse_int: getAttr(context, "parse_int"),
        parse_constant: getAttr(context, "parse_constant"),
      }),
  );
  t.onCall("scan_once(string, idx: ssize)", (self, text, index) => {
    const document = requireStr(text);
    if (index < 0) throw valueError("idx cannot be negative");
    if (index >= document.length) throw stopIteration(index);
    const scanner = new ValueScanner(document, index, self.options);
    try {
      return new PyTuple([scanner.value(), scanner.index]);
    } finally {
      scanner.release();
    }
  });
  for (const name of [
    "strict",
    "object_hook",
    "object_pairs_hook",
    "parse_float",
    "parse_int",
    "parse_constant",
  ] as const) {
    t.member(name, (self) => self.options[name]);
  }
});

defineType(encoderType, (t) => {
  t.doc("Writes a value as JSON.");
  t.onNew(
    "make_encoder(markers, default, encoder, indent, key_separator: str, item_separator: str, sort_keys: bool, skipkeys: bool, allow_nan: bool)",
    (
      _type,
      markers,
      fallback,
      encoder,
      _indent,
      keySeparator,
      itemSeparator,
      sortsKeys,
      skipsKeys,
      allowsNan,
    ) => {
      if (markers !== None && !(markers instanceof PyDict)) {
        throw typeError(`make_encoder() argument 1 must be dict or None, not ${typeName(markers)}`);
      }

      return new PyEncoder({
        checksCycles: markers !== None,
        fallback,
        quoting: encoder === quoteAscii || (encoder !== quoteAny && { encoder }),
        keySeparator,
        itemSeparator,
        sortsKeys,
        skipsKeys,
        allowsNan,
      });
    },
  );
  t.onCall(
    "_iterencode(obj, _current_indent_level: ssize)",
    (self, value) => new PyTuple([str(encodeJson(value, self.options))]),
  );
});
