// The codec registry (Python/codecs.c). The `encodings` package is imported when it is first needed.

import { asException, newError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { call, call1, isCallable } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";

export type Direction = "encode" | "decode";

const searchFunctions: Value[] = [];
const codecsByName = new Map<string, PyTuple>();
let hasImportedEncodings = false;

function importEncodings(): void {
  if (hasImportedEncodings) return;
  // The package registers its search function as it loads, which comes back here.
  hasImportedEncodings = true;
  try {
    hooks.importModule("encodings");
  } catch (thrown) {
    hasImportedEncodings = false;
    throw thrown;
  }
}

export function registerSearchFunction(search: Value): void {
  importEncodings();
  if (!isCallable(search)) throw typeError("argument must be callable");
  searchFunctions.push(search);
}

export function unregisterSearchFunction(search: Value): void {
  const index = searchFunctions.indexOf(search);
  if (index < 0) return;
  searchFunctions.splice(index, 1);
  codecsByName.clear();
}

/** Lower case, with one underscore for each run of punctuation. */
export function normalizeEncoding(encoding: string): string {
  return (encoding.match(/[A-Za-z0-9.]+/g) ?? []).join("_").toLowerCase();
}

/** The `CodecInfo`: encoder, decoder, stream reader and stream writer. */
export function lookupCodec(encoding: string): PyTuple {
  importEncodings();
  const name = normalizeEncoding(encoding);
  const known = codecsByName.get(name);
  if (known !== undefined) return known;
  for (const search of searchFunctions) {
    const codec = call1(search, name);
    if (codec === None) continue;
    if (!(codec instanceof PyTuple) || codec.items.length !== 4)
      throw typeError("codec search functions must return 4-tuples");
    codecsByName.set(name, codec);
    return codec;
  }
  throw newError(Exc.LookupError, `unknown encoding: ${encoding}`);
}

/** Refuses a codec such as "hex". `alternative` is what the message suggests instead. */
export function lookupTextCodec(encoding: string, alternative: string): PyTuple {
  const codec = lookupCodec(encoding);
  if (isTrue(tryGetAttr(codec, "_is_text_encoding") ?? true)) return codec;
  throw newError(
    Exc.LookupError,
    `'${encoding}' is not a text encoding; use ${alternative} to handle arbitrary codecs`,
  );
}

export function applyCodec(
  codec: PyTuple,
  direction: Direction,
  input: Value,
  encoding: string,
  errors: string | undefined,
): Value {
  const isEncoding = direction === "encode";
  let result: Value;
  try {
    result = call(codec.items[isEncoding ? 0 : 1], errors === undefined ? [input] : [input, str(errors)]);
  } catch (thrown) {
    const error = asException(thrown);
    callMethod(error, "add_note", [
      str(`${isEncoding ? "encoding" : "decoding"} with '${encoding}' codec failed`),
    ]);
    throw error;
  }
  if (result instanceof PyTuple && result.items.length === 2) return result.items[0];
  throw typeError(
    isEncoding
      ? "encoder must return a tuple (object, integer)"
      : "decoder must return a tuple (object,integer)",
  );
}
