// Writing JSON, without indentation: `json.encoder` does that in Python.

import { PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import { intValue, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { itemsOf, toArray } from "../../protocols/iteration.ts";
import { reprText } from "../../protocols/text.ts";
import { floatRepr } from "../../types/float/to-string.ts";
import { intToDecimal } from "../../types/int/text.ts";
import { isSurrogate, unitAt, unitCount } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";

const SHORT_ESCAPES: Record<string, string> = {
  '"': '\\"',
  "\\": "\\\\",
  "\b": "\\b",
  "\f": "\\f",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

export function quoteJson(text: string, asciiOnly: boolean): string {
  if (!NOT_PLAIN_ASCII.test(text)) return `"${text}"`;
  const out = new TextWriter();
  writeQuoted(out, text, asciiOnly);
  return out.finish();
}

/** From this length, V8 finds out faster than a loop that nothing needs an escape. */
const LONG_TEXT = 64;
const NOT_PLAIN_ASCII = /[^ !#-[\]-~]/;

function writeQuoted(out: TextWriter, text: string, asciiOnly: boolean): void {
  const limit = asciiOnly ? 0x7f : 0x10000;
  const count = unitCount(text);
  out.pushUnit(0x22);
  if (count > LONG_TEXT && !NOT_PLAIN_ASCII.test(text)) out.write(text);
  else {
    for (let at = 0; at < count; at++) {
      const code = unitAt(text, at);
      if (code >= 0x20 && code < limit && code !== 0x22 && code !== 0x5c) out.pushUnit(code);
      else {
        out.write(escapeUnit(code));
        // A pair is written as two escapes, and a lone surrogate as one.
        if (isSurrogate(code) && unitAt(text, ++at) !== code) out.write(escapeUnit(unitAt(text, at)));
      }
    }
  }
  out.pushUnit(0x22);
}

function escapeUnit(code: number): string {
  return (
    (code < 0x7f && SHORT_ESCAPES[String.fromCharCode(code)]) || `\\u${code.toString(16).padStart(4, "0")}`
  );
}

export interface EncodeOptions {
  readonly checksCycles: boolean;
  /** Called for an object that JSON has no form for. */
  readonly fallback: Value;
  /** A Python function that quotes a str; or for the module's own, whether it keeps to ASCII. */
  readonly quoting: { readonly encoder: Value } | boolean;
  readonly keySeparator: string;
  readonly itemSeparator: string;
  readonly sortsKeys: boolean;
  readonly skipsKeys: boolean;
  readonly allowsNan: boolean;
}

export function encodeJson(value: Value, options: EncodeOptions): string {
  const encoding = new Encoding(options);
  encoding.value(value);
  return encoding.out.finish();
}

class Encoding {
  readonly out = new TextWriter();
  /** The objects that the one being written is inside. */
  private readonly open: Value[] = [];

  constructor(private readonly options: EncodeOptions) {}

  value(value: Value): void {
    if (isStr(value)) this.string(value);
    else {
      const text = this.scalar(value);
      if (text === undefined) this.compound(value);
      else this.out.write(text);
    }
  }

  private string(text: Str): void {
    const { quoting } = this.options;
    if (typeof quoting === "boolean") writeQuoted(this.out, textValue(text), quoting);
    else {
      const quoted = call1(quoting.encoder, text);
      if (!isStr(quoted)) throw typeError(`encoder() must return a string, not ${typeName(quoted)}`);
      this.out.write(textValue(quoted));
    }
  }

  private scalar(value: Value): string | undefined {
    if (typeof value === "number") return `${value}`;
    if (typeof value === "boolean") return value ? "true" : "false";
    if (value instanceof PyFloat) return this.float(value);
    if (value === None) return "null";
    return isInt(value) ? intToDecimal(intValue(value)) : undefined;
  }

  private float(float: PyFloat): string {
    if (Number.isFinite(float.value)) return floatRepr(float.value);
    if (this.options.allowsNan) return `${float.value}`;
    throw valueError(`Out of range float values are not JSON compliant: ${reprText(float)}`);
  }

  private compound(value: Value): void {
    const { open } = this;
    if (this.options.checksCycles && open.includes(value)) throw valueError("Circular reference detected");
    enterRecursion(" while encoding a JSON object");
    open.push(value);
    try {
      if (value instanceof PyDict) this.object(value);
      else if (value instanceof PyList || value instanceof PyTuple) this.array(value);
      else this.value(call1(this.options.fallback, value));
    } finally {
      open.pop();
      leaveRecursion();
    }
  }

  private array(sequence: PyList | PyTuple): void {
    const { out } = this;
    // A list's array is read afresh at each step, since `default` may clear the list.
    const source = isExact(sequence, PyList) ? sequence : { items: itemsOf(sequence) };
    out.pushUnit(0x5b);
    for (let i = 0; i < source.items.length; i++) {
      poll();
      if (i > 0) out.write(this.options.itemSeparator);
      this.value(source.items[i]);
    }
    out.pushUnit(0x5d);
  }

  private object(dict: PyDict): void {
    let isFirst = true;
    this.out.pushUnit(0x7b);
    if (isExact(dict, PyDict) && !this.options.sortsKeys) {
      for (let entry = 0; entry < dict.keys.length; entry++) {
        const key = dict.keys[entry];
        if (key !== undefined && this.member(key, dict.values[entry] as Value, isFirst)) isFirst = false;
      }
    } else if (dict.size > 0) {
      for (const item of this.listItems(dict)) {
        if (!(item instanceof PyTuple) || item.items.length !== 2)
          throw valueError("items must return 2-tuples");
        if (this.member(item.items[0], item.items[1], isFirst)) isFirst = false;
      }
    }
    this.out.pushUnit(0x7d);
  }

  private listItems(dict: PyDict): Value[] {
    const items = new PyList(toArray(callMethod(dict, "items")));
    if (this.options.sortsKeys) callMethod(items, "sort");
    return items.items;
  }

  /** Gives false if the member is skipped. */
  private member(key: Value, value: Value, isFirst: boolean): boolean {
    const { keySeparator, itemSeparator, skipsKeys } = this.options;
    poll();
    const name = isStr(key) ? key : this.scalar(key);
    if (name === undefined) {
      if (skipsKeys) return false;
      throw typeError(`keys must be str, int, float, bool or None, not ${typeName(key)}`);
    }
    if (!isFirst) this.out.write(itemSeparator);
    this.string(name);
    this.out.write(keySeparator);
    this.value(value);
    return true;
  }
}
