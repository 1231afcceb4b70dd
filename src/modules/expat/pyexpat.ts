// `pyexpat`, the parser behind the `xml` package (Modules/pyexpat.c).

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { dictFrom, PyDict } from "../../core/dict.ts";
import { notImplementedError, runtimeError, typeError, valueError } from "../../core/errors.ts";
import { isInt } from "../../core/int.ts";
import { newModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { INT32 } from "../../types/c-numbers.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { ContentType } from "./doctype.ts";
import { ParameterParsing } from "./dtd.ts";
import { ERRORS, XmlError } from "./errors.ts";
import { HANDLERS, type Handler } from "./listener.ts";
import { ExpatError, PyXmlParser } from "./parser.ts";

const FILE_CHUNK = 1 << 16;

const SWITCHES = {
  buffer_text: "buffersText",
  ordered_attributes: "ordersAttributes",
  specified_attributes: "omitsDefaults",
  namespace_prefixes: "showsPrefixes",
} as const;

const PLACE_FIELDS = { LineNumber: "line", ColumnNumber: "column", ByteIndex: "byte" } as const;

const parserType = staticType("pyexpat.xmlparser", PyXmlParser, { flags: TypeFlag.HAVE_GC, basicsize: 80 });

defineType(parserType, (t) => {
  t.doc("Parses XML, calling a handler for each thing that it meets.");
  t.method(
    "Parse(data, isfinal: bool = False, /)",
    "Parse the next piece of the document.",
    (self, data, isFinal) => self.parse(data, isFinal),
  );
  t.method("ParseFile(file, /)", "Parse all that a binary file holds.", parseFile);
  t.method("SetBase(base: str, /)", "Record where the document came from.", (self, base) => {
    self.base = base;
  });
  t.method("GetBase()", "What SetBase() was given.", ({ base }) => (base === undefined ? None : str(base)));
  t.method(
    "SetParamEntityParsing(flag: int, /)",
    "Choose when parameter entities are replaced. Return 0 if it is too late.",
    (self, flag) => {
      if (!self.hasStarted) self.scanner.dtd.parameterParsing = flag;
      return +!self.hasStarted;
    },
  );
  t.method(
    "UseForeignDTD(flag: bool = True, /)",
    "Ask ExternalEntityRefHandler for a DTD even if the document names none.",
    (self, flag) => {
      if (self.hasStarted) throw self.failure(new XmlError("CANT_CHANGE_FEATURE_ONCE_PARSING"));
      self.scanner.dtd.usesForeignDtd = flag;
    },
  );
  t.method(
    "GetReparseDeferralEnabled()",
    "What SetReparseDeferralEnabled() chose.",
    (self) => self.scanner.defersRereading,
  );
  t.method(
    "SetReparseDeferralEnabled(flag: bool, /)",
    "Choose whether an unfinished token waits for much more input before it is tried again.",
    (self, flag) => {
      self.scanner.defersRereading = flag;
    },
  );
  t.method("ExternalEntityParserCreate(*args)", "Raise NotImplementedError.", () => {
    throw notImplementedError("Pyglass does not read external XML entities");
  });

  for (const name of HANDLERS) defineHandler(t, `${name}Handler`, name);
  defineHandler(t, "DefaultHandlerExpand", "Default");
  for (const [name, field] of Object.entries(SWITCHES)) {
    t.getset(
      name,
      (self) => self[field],
      (self, value) => {
        self[field] = isTrue(assigned(value));
        if (!self.buffersText) self.flushText();
      },
    );
  }
  for (const [name, field] of Object.entries(PLACE_FIELDS)) {
    for (const kind of ["Current", "Error"])
      t.getset(kind + name, (self) => self.scanner.position.locate()[field]);
  }
  t.getset("buffer_size", (self) => self.bufferSize, setBufferSize);
  t.getset("buffer_used", (self) => self.bufferedText.length);
  t.getset("ErrorCode", (self) => self.errorCode);
  t.member("intern", (self) => self.intern);
});

function assigned(value: Value | undefined): Value {
  if (value === undefined) throw runtimeError("Cannot delete attribute");
  return value;
}

function defineHandler(t: TypeBuilder<PyXmlParser>, attribute: string, name: Handler): void {
  t.getset(
    attribute,
    (self) => self.handlers[name],
    (self, value) => {
      if (name === "CharacterData") self.flushText();
      self.handlers[name] = assigned(value);
      if (name === "Default") self.expandsEntities = attribute === "DefaultHandlerExpand";
    },
  );
}

function setBufferSize(self: PyXmlParser, value: Value | undefined): void {
  if (!isInt(assigned(value))) throw typeError("buffer_size must be an integer");
  const size = toSsize(assigned(value));
  if (size <= 0) throw valueError("buffer_size must be greater than zero");
  if (size > INT32.max) throw valueError(`buffer_size must not be greater than ${INT32.max}`);
  if (size === self.bufferSize) return;
  self.flushText();
  self.bufferSize = size;
  self.buffersText = true;
}

function parseFile(self: PyXmlParser, file: Value): number {
  const read = tryGetAttr(file, "read");
  if (read === undefined) throw typeError("argument must have 'read' attribute");
  for (;;) {
    const chunk = call1(read, FILE_CHUNK);
    if (!(chunk instanceof PyBytes || chunk instanceof PyByteArray))
      throw typeError(`read() did not return a bytes object (type=${typeName(chunk)})`);
    if (chunk.length === 0) return self.parse(chunk, true);
    self.parse(chunk, false);
  }
}

function submodule(name: string, attributes: Record<string, Value>): Value {
  const module = newModule(`pyexpat.${name}`);
  for (const [key, value] of Object.entries(attributes)) module.dict.set(key, value);
  return module;
}

/** The members of an enum, under their C names. */
function constants(prefix: string, members: Record<string, string | number>): Record<string, Value> {
  const numbered = Object.entries(members).filter(([, value]) => typeof value === "number");
  return Object.fromEntries(numbered.map(([name, value]) => [prefix + name, value]));
}

defineModule("pyexpat", "A non-validating XML parser, with Expat's interface.", (m) => {
  const messages = dictFrom(Object.values(ERRORS));
  const codes = dictFrom(Object.values(ERRORS).map(([code, message]) => [message, code]));
  const named = Object.entries(ERRORS).map(([name, [, message]]) => [`XML_ERROR_${name}`, message]);
  m.attributes({ ExpatError, error: ExpatError, XMLParserType: parserType, native_encoding: "UTF-8" });
  m.attributes({
    errors: submodule("errors", { ...Object.fromEntries(named), codes, messages }),
    model: submodule("model", {
      ...constants("XML_CTYPE_", ContentType),
      ...constants("XML_CQUANT_", { NONE: 0, OPT: 1, REP: 2, PLUS: 3 }),
    }),
    ...constants("XML_PARAM_ENTITY_PARSING_", ParameterParsing),
  });
  // The release whose behaviour this follows: the first that could defer a token.
  m.attributes({ EXPAT_VERSION: "expat_2.6.0", version_info: new PyTuple([2, 6, 0]) });
  m.function("ErrorString(code: int, /)", "The message for an error code.", (code) => messages.get(code));
  m.function(
    "ParserCreate(encoding: str? = None, namespace_separator: str? = None, intern=?)",
    "A new parser.",
    (encoding, separator, intern = new PyDict()) => {
      if (separator !== undefined && separator.length > 1)
        throw valueError("namespace_separator must be at most one character, omitted, or None");
      if (intern !== None && !(intern instanceof PyDict)) throw typeError("intern must be a dictionary");
      return new PyXmlParser(encoding, separator, intern);
    },
  );
});
