// `pyexpat`, the parser behind the `xml` package (Modules/pyexpat.c): handlers, namespaces and encodings.

import { dictFrom, PyDict } from "../../core/dict.ts";
import { isError, newError, notImplementedError, valueError } from "../../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { newModule } from "../../core/module.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, setAttr } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { concatBytes, latin1Text } from "../../types/bytes/raw.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { NewlineFilter } from "../io/newlines.ts";
import { type Decoder, findTextCodec } from "../io/text-codec.ts";
import { ERRORS, XmlError } from "./grammar.ts";
import { type Attributes, type XmlListener, XmlScanner } from "./scanner.ts";

/** Those from ElementDecl on can be set, but are never called. */
const HANDLERS = `StartElement EndElement CharacterData ProcessingInstruction Comment StartNamespaceDecl EndNamespaceDecl
  StartCdataSection EndCdataSection XmlDecl StartDoctypeDecl EndDoctypeDecl EntityDecl SkippedEntity Default
  ElementDecl AttlistDecl NotationDecl UnparsedEntityDecl ExternalEntityRef NotStandalone`;
const SWITCHES = ["buffer_text", "ordered_attributes", "specified_attributes", "namespace_prefixes"] as const;
const FILE_CHUNK = 1 << 16;

const PREDEFINED_PREFIXES = new Map([["xml", "http://www.w3.org/XML/1998/namespace"]]);

const ExpatError = exceptionType("xml.parsers.expat.ExpatError", Exc.Exception);

/** The encoding that a document's first bytes show, or undefined if it takes more to tell. */
function declaredEncoding(start: Uint8Array): string | undefined {
  const head = latin1Text(start, 0, Math.min(start.length, 200));
  if (head.length < 200 && !head.slice(0, -1).includes(">")) return undefined;
  if (/^(\xff\xfe|.\0)/.test(head)) return "utf-16-le";
  if (/^(\xfe\xff|\0)/.test(head)) return "utf-16-be";
  return /^<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(head)?.[1] ?? "utf-8";
}

class PyXmlParser extends PyObject implements XmlListener {
  readonly scanner = new XmlScanner(this);
  readonly handlers = new Map<string, Value>();
  readonly switches = {
    buffer_text: false,
    ordered_attributes: false,
    specified_attributes: false,
    namespace_prefixes: false,
  };
  readonly intern = new PyDict();
  base: Value = None;
  errorCode = 0;
  errorPlace: ReturnType<XmlScanner["locate"]> | undefined = undefined;
  private readonly newlines = new NewlineFilter(true);
  private decoder: Decoder | undefined = undefined;
  private undecoded: Uint8Array = new Uint8Array(0);
  private stage: "fresh" | "parsing" | "finished" = "fresh";
  private bufferedText = "";
  /** For each open element, the prefixes that it declares. */
  private readonly scopes: (Map<string, string> | undefined)[] = [PREDEFINED_PREFIXES];

  constructor(
    private readonly encoding: string | undefined,
    private readonly separator: string | undefined,
  ) {
    super();
  }

  parse(data: Value, isFinal: boolean): number {
    try {
      if (this.stage === "finished") throw new XmlError("FINISHED");
      let text = isStr(data) ? textValue(data) : this.decode(getBuffer(data).bytes, isFinal);
      if (this.stage === "fresh" && text !== "")
        [text, this.stage] = [text.replace(/^\ufeff/, ""), "parsing"];
      if (isFinal) this.stage = "finished";
      this.scanner.feed(this.newlines.filter(text, isFinal), isFinal);
    } catch (thrown) {
      if (isError(thrown, Exc.UnicodeDecodeError)) throw this.failure(new XmlError("INVALID_TOKEN"));
      throw thrown instanceof XmlError ? this.failure(thrown) : thrown;
    }
    this.flushText();
    return 1;
  }

  private decode(bytes: Uint8Array, isFinal: boolean): string {
    if (this.decoder !== undefined) return this.decoder.decode(bytes.slice(), isFinal);
    this.undecoded = concatBytes(this.undecoded, bytes);
    const isComplete = isFinal || this.undecoded.at(-1) === ">".charCodeAt(0);
    const encoding =
      this.encoding ??
      declaredEncoding(isComplete ? concatBytes(this.undecoded, Uint8Array.of(62, 62)) : this.undecoded);
    if (encoding === undefined) return "";
    this.decoder = findTextCodec(encoding).newDecoder("strict");
    return this.decoder.decode(this.undecoded, isFinal);
  }

  private failure({ kind, distance }: XmlError): PyException {
    const [code, message] = ERRORS[kind];
    const place = this.scanner.locate(distance);
    const error = newError(ExpatError, `${message}: line ${place.line}, column ${place.column}`);
    for (const [name, value] of Object.entries({ code, offset: place.column, lineno: place.line }))
      setAttr(error, name, value);
    this.errorCode = code;
    this.errorPlace = place;
    return error;
  }

  flushText(): void {
    const text = this.bufferedText;
    this.bufferedText = "";
    if (text !== "") this.emit("CharacterData", [str(text)]);
  }

  private emit(name: string, args: Value[]): boolean {
    const handler = this.handlers.get(name);
    if (handler === undefined) return false;
    this.flushText();
    call(handler, args);
    return true;
  }

  characters(text: string): void {
    if (this.switches.buffer_text) this.bufferedText += text;
    else this.emit("CharacterData", [str(text)]);
  }

  other(handler: string, args: (string | number | undefined)[], source?: string): void {
    const values = args.map((value) => (typeof value === "string" ? str(value) : (value ?? None)));
    if (!this.emit(handler, values) && source !== undefined) this.emit("Default", [str(source)]);
  }

  /** An attribute without a prefix is in no namespace. */
  private qualified(name: string, isAttribute: boolean): Value {
    const { separator } = this;
    const colon = name.indexOf(":");
    if (separator === undefined || (colon < 0 && isAttribute)) return str(name);
    const prefix = name.slice(0, Math.max(colon, 0));
    const uri = this.scopes.findLast((scope) => scope?.has(prefix))?.get(prefix);
    if (!uri && colon >= 0) throw new XmlError("UNBOUND_PREFIX");
    if (!uri) return str(name);
    return str(
      uri +
        separator +
        name.slice(colon + 1) +
        (prefix && this.switches.namespace_prefixes ? separator + prefix : ""),
    );
  }

  startElement(name: string, given: Attributes, specifiedCount: number): void {
    let scope: Map<string, string> | undefined;
    const shown: Attributes = [];
    for (let i = 0; i < given.length; i++) {
      const key = given[i][0];
      if (this.separator !== undefined && (key === "xmlns" || key.startsWith("xmlns:"))) {
        scope ??= new Map();
        scope.set(key.slice("xmlns:".length), given[i][1]);
      } else if (i < specifiedCount || !this.switches.specified_attributes) shown.push(given[i]);
    }
    this.scopes.push(scope);
    scope?.forEach((uri, prefix) => {
      this.other("StartNamespaceDecl", [prefix || undefined, uri || undefined]);
    });
    const attributes = this.switches.ordered_attributes ? new PyList([]) : new PyDict();
    for (const pair of shown) {
      const [key, value] = [this.qualified(pair[0], true), str(pair[1])];
      if (attributes instanceof PyDict) attributes.set(key, value);
      else for (const part of [key, value]) attributes.append(part);
    }
    this.emit("StartElement", [this.qualified(name, false), attributes]);
  }

  endElement(name: string): void {
    this.emit("EndElement", [this.qualified(name, false)]);
    const scope = this.scopes.pop();
    if (scope === undefined) return;
    for (const prefix of [...scope.keys()].reverse()) this.other("EndNamespaceDecl", [prefix || undefined]);
  }
}

const parserType = staticType("pyexpat.xmlparser", PyXmlParser, { flags: TypeFlag.HAVE_GC, basicsize: 80 });

defineType(parserType, (t) => {
  t.doc("Parses XML, calling a handler for each thing that it meets.");
  t.method(
    "Parse(data, isfinal: bool = False, /)",
    "Parse the next piece of the document.",
    (self, data, isFinal) => self.parse(data, isFinal),
  );
  t.method("ParseFile(file, /)", "Parse all that a binary file holds.", (self, file) => {
    for (;;) {
      const chunk = callMethod(file, "read", [FILE_CHUNK]);
      if (!isTrue(chunk)) return self.parse(chunk, true);
      self.parse(chunk, false);
    }
  });
  t.method("SetBase(base: str, /)", "Record where the document came from.", (self, base) => {
    self.base = str(base);
  });
  t.method("GetBase()", "What SetBase() was given.", (self) => self.base);
  t.method(
    "SetParamEntityParsing(flag: int, /)",
    "Return whether that is possible: parameter entities are never parsed.",
    (_, flag) => +(flag === 0),
  );
  t.method("GetReparseDeferralEnabled()", "False: each piece is parsed as it comes.", () => false);
  t.method(
    "SetReparseDeferralEnabled(flag: bool, /)",
    "Do nothing: each piece is parsed as it comes.",
    () => None,
  );
  t.method("ExternalEntityParserCreate(*args)", "Raise NotImplementedError.", () => {
    throw notImplementedError("Pyglass does not read external XML entities");
  });

  const handler = (attribute: string, name: string) =>
    t.getset(
      attribute,
      (self) => self.handlers.get(name) ?? None,
      (self, value) => {
        if (name === "CharacterData") self.flushText();
        if (value === undefined || value === None) self.handlers.delete(name);
        else self.handlers.set(name, value);
      },
    );
  for (const name of HANDLERS.split(/\s+/)) handler(`${name}Handler`, name);
  handler("DefaultHandlerExpand", "Default");
  for (const name of SWITCHES) {
    t.getset(
      name,
      (self) => self.switches[name],
      (self, value) => {
        self.flushText();
        self.switches[name] = isTrue(value ?? false);
      },
    );
  }
  for (const [name, field] of [
    ["LineNumber", "line"],
    ["ColumnNumber", "column"],
  ] as const) {
    for (const kind of ["Current", "Error"])
      t.getset(kind + name, (self) => (self.errorPlace ?? self.scanner.locate())[field]);
  }
  t.getset("ErrorCode", (self) => self.errorCode);
  t.member("intern", (self) => self.intern);
});

function submodule(name: string, attributes: [string, Value][]): Value {
  const module = newModule(`pyexpat.${name}`);
  for (const [key, value] of attributes) module.dict.set(key, value);
  return module;
}

defineModule("pyexpat", "A non-validating XML parser, with Expat's interface.", (m) => {
  const messages = dictFrom(Object.values(ERRORS));
  const codes = dictFrom(Object.values(ERRORS).map(([code, message]) => [message, code]));
  const named = Object.entries(ERRORS).map(([name, [, message]]): [string, Value] => [
    `XML_ERROR_${name}`,
    message,
  ]);
  const kinds = ["EMPTY", "ANY", "MIXED", "NAME", "CHOICE", "SEQ"].map((kind, i): [string, Value] => [
    `XML_CTYPE_${kind}`,
    i + 1,
  ]);
  m.attributes({ ExpatError, error: ExpatError, XMLParserType: parserType, native_encoding: "UTF-8" });
  m.attributes({
    errors: submodule("errors", [...named, ["codes", codes], ["messages", messages]]),
    model: submodule("model", kinds),
  });
  m.attributes({
    XML_PARAM_ENTITY_PARSING_NEVER: 0,
    XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE: 1,
    XML_PARAM_ENTITY_PARSING_ALWAYS: 2,
  });
  // The release whose behaviour this follows: the last that parsed each piece at once.
  m.attributes({ EXPAT_VERSION: "expat_2.5.0", version_info: new PyTuple([2, 5, 0]) });
  m.function("ErrorString(code: int, /)", "The message for an error code.", (code) => messages.get(code));
  m.function(
    "ParserCreate(encoding: str? = None, namespace_separator: str? = None, intern=None)",
    "A new parser.",
    (encoding, separator) => {
      if (separator !== undefined && separator.length > 1)
        throw valueError("namespace_separator must be at most one character, omitted, or None");
      return new PyXmlParser(encoding, separator);
    },
  );
});
