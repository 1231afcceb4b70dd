// Line endings: the `newline` argument of text streams, and `IncrementalNewlineDecoder` (Modules/_io/textio.c).

import { PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { toIndex } from "../../protocols/convert.ts";
import { defineType } from "../../types/define/type.ts";

/** Undefined ends a line at any ending and turns it into "\n". "" does the same but keeps it. */
export type Newline = undefined | "" | "\n" | "\r" | "\r\n";

export function isNewline(text: string | undefined): text is Newline {
  return text === undefined || text === "" || text === "\n" || text === "\r" || text === "\r\n";
}

const ANY_ENDING = /\r\n?|\n/g;

/** The index just past the first line ending at or after `start`, or -1. */
export function endOfLine(text: string, start: number, newline: Newline): number {
  if (newline === "") {
    ANY_ENDING.lastIndex = start;
    return ANY_ENDING.test(text) ? ANY_ENDING.lastIndex : -1;
  }
  const ending = newline ?? "\n";
  const at = text.indexOf(ending, start);
  return at < 0 ? -1 : at + ending.length;
}

export function translateForWriting(text: string, newline: Newline): string {
  return newline === "\r" || newline === "\r\n" ? text.replaceAll("\n", newline) : text;
}

/** Universal newlines over text that comes in pieces. */
export class NewlineFilter {
  /** A final "\r" is held back until the next piece shows whether "\n" follows. */
  holdsReturn = false;
  private readonly seen = new Set<string>();

  constructor(private readonly translates: boolean) {}

  filter(piece: string, isFinal: boolean): string {
    let text = this.holdsReturn ? `\r${piece}` : piece;
    const hasReturn = text.includes("\r");
    this.holdsReturn = hasReturn && !isFinal && text.endsWith("\r");
    if (!hasReturn) {
      if (text.includes("\n")) this.seen.add("\n");
      return text;
    }
    if (this.holdsReturn) text = text.slice(0, -1);
    if (text.includes("\r\n")) this.seen.add("\r\n");
    if (/\r(?!\n)/.test(text)) this.seen.add("\r");
    if (/(?<!\r)\n/.test(text)) this.seen.add("\n");
    return this.translates ? text.replace(/\r\n?/g, "\n") : text;
  }

  reset(): void {
    this.holdsReturn = false;
    this.seen.clear();
  }

  /** The `newlines` attribute. */
  get newlines(): Value {
    const seen = ["\r", "\n", "\r\n"].filter((ending) => this.seen.has(ending));
    return seen.length > 1 ? new PyTuple(seen) : (seen[0] ?? None);
  }
}

export function decodedText(result: Value): string {
  if (isStr(result)) return textValue(result);
  throw typeError(`decoder should return a string result, not '${typeName(result)}'`);
}

class PyNewlineDecoder extends PyObject {
  decoder: Value = None;
  initialized: NewlineFilter | undefined = undefined;

  get filter(): NewlineFilter {
    if (this.initialized === undefined) throw valueError("IncrementalNewlineDecoder.__init__() not called");
    return this.initialized;
  }
}

export const newlineDecoderType = staticType("_io.IncrementalNewlineDecoder", PyNewlineDecoder, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 40,
});

function statePair(state: Value, problem: string): [input: Value, flags: bigint] {
  if (!(state instanceof PyTuple) || state.items.length !== 2) throw typeError(problem);
  return [state.items[0], BigInt(toIndex(state.items[1]))];
}

defineType(newlineDecoderType, (t) => {
  t.doc("Wraps an incremental decoder, or None, to handle every kind of line ending.");
  t.slots({ tp_new: (type) => instantiate(type, PyNewlineDecoder) });
  t.onInit(
    "IncrementalNewlineDecoder(decoder, translate: bool, errors='strict')",
    (self, decoder, translate) => {
      self.decoder = decoder;
      self.initialized = new NewlineFilter(translate);
    },
  );
  t.method(
    "decode(input, final: bool = False)",
    "Decode the next piece.",
    ({ filter, decoder }, input, isFinal) =>
      str(
        filter.filter(
          decodedText(decoder === None ? input : callMethod(decoder, "decode", [input, isFinal])),
          isFinal,
        ),
      ),
  );
  t.method("getstate()", "The undecoded bytes, and flags.", ({ filter, decoder }) => {
    const [input, flags] =
      decoder === None
        ? [new PyBytes(new Uint8Array(0)), 0n]
        : statePair(callMethod(decoder, "getstate"), "illegal decoder state");
    return new PyTuple([input, int(flags * 2n + BigInt(filter.holdsReturn))]);
  });
  t.method("setstate(state, /)", "Return to a state that getstate() gave.", ({ filter, decoder }, state) => {
    const [input, flags] = statePair(state, "state argument must be a tuple");
    filter.holdsReturn = (flags & 1n) === 1n;
    if (decoder !== None) callMethod(decoder, "setstate", [new PyTuple([input, int(flags >> 1n)])]);
  });
  t.method("reset()", "Return to the first state.", ({ filter, decoder }) => {
    filter.reset();
    if (decoder !== None) callMethod(decoder, "reset");
  });
  t.getset("newlines", (self) => self.filter.newlines);
});
