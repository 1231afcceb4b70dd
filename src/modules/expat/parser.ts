// The state of a `pyexpat.xmlparser`: it hands the scanner's events to Python's handlers.

import { PyDict } from "../../core/dict.ts";
import { newError } from "../../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { setAttr } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call, call1, call2 } from "../../protocols/call.ts";
import { toIndex } from "../../protocols/convert.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { hasLoneSurrogates } from "../../unicode/text.ts";
import { ERRORS, XmlError } from "./errors.ts";
import { XmlInput } from "./input.ts";
import { type Argument, type Attributes, HANDLERS, type Handler, type XmlListener } from "./listener.ts";
import { XmlScanner } from "./scanner.ts";

export const ExpatError = exceptionType("xml.parsers.expat.ExpatError", Exc.Exception);

function toValue(argument: Argument): Value {
  if (Array.isArray(argument)) return tuple(argument.map(toValue));
  return typeof argument === "string" ? str(argument) : (argument ?? None);
}

export class PyXmlParser extends PyObject implements XmlListener {
  readonly scanner: XmlScanner;
  readonly handlers = Object.fromEntries(HANDLERS.map((name) => [name, None])) as Record<Handler, Value>;
  base: string | undefined = undefined;
  expandsEntities = true;
  omitsDefaults = false;
  showsPrefixes = false;
  ordersAttributes = false;
  buffersText = false;
  bufferSize = 8192;
  bufferedText = "";
  hasStarted = false;
  /** What any further piece will raise. */
  fault: XmlError | undefined = undefined;
  errorCode = 0;
  private readonly input: XmlInput;

  constructor(
    encoding: string | undefined,
    separator: string | undefined,
    readonly intern: Value,
  ) {
    super();
    this.input = new XmlInput(encoding);
    this.scanner = new XmlScanner(this, separator);
    this.scanner.position.measure = (text) => this.input.measure(text);
  }

  parse(data: Value, isFinal: boolean): number {
    if (this.fault !== undefined) throw this.failure(this.fault);
    const text = this.textOf(data, isFinal);
    this.hasStarted = true;
    try {
      this.scanner.feed(text, isFinal);
      if (isFinal) {
        this.input.finish();
        this.scanner.finish();
      }
    } catch (thrown) {
      this.fault = thrown instanceof XmlError ? thrown : new XmlError("FINISHED");
      throw thrown instanceof XmlError ? this.failure(thrown) : thrown;
    }
    if (isFinal) this.fault = new XmlError("FINISHED");
    this.flushText();
    return 1;
  }

  private textOf(data: Value, isFinal: boolean): string {
    if (!isStr(data)) return this.input.decode(getBuffer(data).bytes, isFinal);
    const text = textValue(data);
    // Expat is given a str as UTF-8, so this raises for one that has none.
    if (hasLoneSurrogates(text)) encodeUtf8(text);
    if (!this.hasStarted) this.input.given = "utf-8";
    return text;
  }

  failure({ kind, at }: XmlError): PyException {
    const [code, message] = ERRORS[kind];
    const { position } = this.scanner;
    position.at = at ?? position.at;
    const { line, column } = position.locate();
    const error = newError(ExpatError, `${message}: line ${line}, column ${column}`);
    for (const [name, value] of Object.entries({ code, offset: column, lineno: line }))
      setAttr(error, name, value);
    this.errorCode = code;
    return error;
  }

  flushText(): void {
    const text = this.bufferedText;
    if (text === "") return;
    this.bufferedText = "";
    this.sendText(text);
  }

  private sendText(text: string): void {
    const handler = this.handlers.CharacterData;
    if (handler !== None) call1(handler, str(text));
  }

  mayBeIn(encoding: string): boolean {
    return this.input.mayBeIn(encoding);
  }

  handles(name: Handler): boolean {
    return this.handlers[name] !== None;
  }

  private send(name: Handler, args: Argument[]): Value | undefined {
    const handler = this.handlers[name];
    if (handler === None) return undefined;
    this.flushText();
    return call(handler, args.map(toValue));
  }

  report(name: Handler, args: Argument[]): boolean {
    return this.send(name, args) !== undefined;
  }

  refuses(name: Handler, args: Argument[]): boolean {
    return toIndex(this.send(name, args) ?? 1) === 0;
  }

  characters(text: string): boolean {
    if (this.handlers.CharacterData === None) return false;
    if (this.bufferedText.length + text.length > this.bufferSize) this.flushText();
    if (this.buffersText && text.length <= this.bufferSize) this.bufferedText += text;
    else this.sendText(text);
    return true;
  }

  startElement(name: string, attributes: Attributes): boolean {
    const handler = this.handlers.StartElement;
    if (handler === None) return false;
    this.flushText();
    call2(handler, str(name), this.ordersAttributes ? listOf(attributes) : dictOf(attributes));
    return true;
  }

  endElement(name: string): boolean {
    const handler = this.handlers.EndElement;
    if (handler === None) return false;
    this.flushText();
    call1(handler, str(name));
    return true;
  }
}

function listOf(attributes: Attributes): PyList {
  return new PyList(attributes.map((text) => str(text)));
}

function dictOf(attributes: Attributes): PyDict {
  const dict = new PyDict();
  for (let i = 0; i < attributes.length; i += 2) dict.set(str(attributes[i]), str(attributes[i + 1]));
  return dict;
}
