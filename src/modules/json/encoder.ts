// Writing JSON, without indentation: `json.encoder` does that in Python.

import { PyDict } from "../../core/dict.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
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
import { isSurrogate } from "../../unicode/text.ts";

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
  const limit = asciiOnly ? 0x7f : 0x10000;
  let result = '"';
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x20 && code < limit && code !== 0x22 && code !== 0x5c) continue;
    result += text.slice(start, at) + escapeUnit(code);
    // A pair is written as two escapes, and a lone surrogate as one.
    if (isSurrogate(code) && text.charCodeAt(++at) !== code) result += escapeUnit(text.charCodeAt(at));
    start = at + 1;
  }
  return `${result}${start === 0 ? text : text.slice(start)}"`;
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
  readonly quote: (text: Str) => string;
  readonly keySeparator: string;
  readonly itemSeparator: string;
  readonly sortsKeys: boolean;
  readonly skipsKeys: boolean;
  readonly allowsNan: boolean;
}

export class Encoding {
  /** The objects that the one being written is inside. */
  private readonly open: Value[] = [];

  constructor(private readonly options: EncodeOptions) {}

  value(value: Value): string {
    if (isStr(value)) return this.options.quote(value);
    return this.scalar(value) ?? this.compound(value);
  }

  private scalar(value: Value): string | undefined {
    if (typeof value === "number" || typeof value === "boolean") return `${value}`;
    if (value instanceof PyFloat) return this.float(value);
    if (value === None) return "null";
    return isInt(value) ? intToDecimal(intValue(value)) : undefined;
  }

  private float(float: PyFloat): string {
    if (Number.isFinite(float.value)) return floatRepr(float.value);
    if (this.options.allowsNan) return `${float.value}`;
    throw valueError(`Out of range float values are not JSON compliant: ${reprText(float)}`);
  }

  private compound(value: Value): string {
    if (this.options.checksCycles && this.open.includes(value))
      throw valueError("Circular reference detected");
    enterRecursion(" while encoding a JSON object");
    this.open.push(value);
    try {
      if (value instanceof PyDict) return this.object(value);
      if (value instanceof PyList || value instanceof PyTuple) return this.array(itemsOf(value));
      return this.value(call1(this.options.fallback, value));
    } finally {
      this.open.pop();
      leaveRecursion();
    }
  }

  private array(items: readonly Value[]): string {
    let text = "[";
    for (let i = 0; i < items.length; i++) {
      poll();
      if (i > 0) text += this.options.itemSeparator;
      text += this.value(items[i]);
    }
    return `${text}]`;
  }

  private object(dict: PyDict): string {
    const { size } = dict;
    if (size === 0) return "{}";
    let text = "";
    if (isExact(dict, PyDict) && !this.options.sortsKeys) {
      for (let entry = 0; entry < dict.keys.length; entry++) {
        const key = dict.keys[entry];
        if (key !== undefined) text = this.addMember(text, key, dict.values[entry] as Value);
        if (dict.size > size) throw newError(Exc.RuntimeError, "dictionary changed size during iteration");
      }
    } else {
      for (const item of this.listItems(dict)) {
        if (!(item instanceof PyTuple) || item.items.length !== 2)
          throw valueError("items must return 2-tuples");
        text = this.addMember(text, item.items[0], item.items[1]);
      }
    }
    return `{${text}}`;
  }

  private listItems(dict: PyDict): Value[] {
    const items = new PyList(toArray(callMethod(dict, "items")));
    if (this.options.sortsKeys) callMethod(items, "sort");
    return items.items;
  }

  private addMember(members: string, key: Value, value: Value): string {
    const { quote, keySeparator, itemSeparator, skipsKeys } = this.options;
    poll();
    const name = isStr(key) ? key : this.scalar(key);
    if (name === undefined) {
      if (skipsKeys) return members;
      throw typeError(`keys must be str, int, float, bool or None, not ${typeName(key)}`);
    }
    return (
      (members.length === 0 ? members : members + itemSeparator) +
      quote(name) +
      keySeparator +
      this.value(value)
    );
  }
}

/** Quotes through a Python function. */
export function quotingWith(encoder: Value): EncodeOptions["quote"] {
  return (text) => {
    const quoted = call1(encoder, text);
    if (!isStr(quoted)) throw typeError(`encoder() must return a string, not ${typeName(quoted)}`);
    return textValue(quoted);
  };
}
