// The incremental encoders and decoders of a text stream. UTF-8, Latin-1 and ASCII need no Python code.

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { concatBytes, latin1Text } from "../../types/bytes/raw.ts";
import { decodeAscii, encodeAscii, encodeLatin1 } from "../../types/codecs/single-byte.ts";
import { decodeUtf8Part, encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { decodedText, type NewlineFilter } from "./newlines.ts";

export interface Decoder {
  decode(bytes: Uint8Array, isFinal: boolean): string;
  /** The bytes that wait to be decoded, and the flags that held before them. */
  state(): [waiting: Uint8Array, flags: number];
  /** Forgets any waiting bytes. Without `flags`, goes back to the start of a stream. */
  restart(flags?: number): void;
}

export interface Encoder {
  encode(text: string): Uint8Array;
  /** Only the start of a stream gets a byte order mark. */
  restart?(isAtStart: boolean): void;
}

export interface Codec {
  newDecoder(errors: string): Decoder;
  newEncoder(errors: string): Encoder;
}

const NO_BYTES = new Uint8Array(0);

class Utf8Decoder implements Decoder {
  private waiting: Uint8Array = NO_BYTES;

  constructor(private readonly errors: string) {}

  decode(bytes: Uint8Array, isFinal: boolean): string {
    const input = this.waiting.length === 0 ? bytes : concatBytes(this.waiting, bytes);
    const { text, position } = decodeUtf8Part(input, this.errors, isFinal);
    this.waiting = position < input.length ? input.slice(position) : NO_BYTES;
    return text;
  }

  state(): [Uint8Array, number] {
    return [this.waiting, 0];
  }

  restart(): void {
    this.waiting = NO_BYTES;
  }
}

export const UTF8_CODEC: Codec = {
  newDecoder: (errors) => new Utf8Decoder(errors),
  newEncoder: (errors) => ({ encode: (text) => encodeUtf8(text, errors) }),
};

function singleByteCodec(decode: typeof decodeAscii, encode: typeof encodeAscii): Codec {
  return {
    newDecoder: (errors) => ({
      decode: (bytes) => decode(bytes, errors),
      state: () => [NO_BYTES, 0],
      restart() {},
    }),
    newEncoder: (errors) => ({ encode: (text) => encode(text, errors) }),
  };
}

function registeredDecoder(decoder: Value): Decoder {
  return {
    decode: (bytes, isFinal) => decodedText(callMethod(decoder, "decode", [new PyBytes(bytes), isFinal])),
    state() {
      const state = callMethod(decoder, "getstate");
      if (!(state instanceof PyTuple) || state.items.length !== 2) throw typeError("illegal decoder state");
      const [waiting, flags] = state.items;
      if (waiting instanceof PyBytes) return [waiting.bytes, toSsize(flags)];
      throw typeError(
        `illegal decoder state: the first item should be a bytes object, not '${typeName(waiting)}'`,
      );
    },
    restart(flags) {
      if (flags === undefined) callMethod(decoder, "reset");
      else callMethod(decoder, "setstate", [new PyTuple([new PyBytes(NO_BYTES), flags])]);
    },
  };
}

function registeredEncoder(encoder: Value): Encoder {
  return {
    encode(text) {
      const result = callMethod(encoder, "encode", [str(text)]);
      if (result instanceof PyBytes) return result.bytes;
      throw typeError(`encoder should return a bytes object, not '${typeName(result)}'`);
    },
    restart: (isAtStart) => (isAtStart ? callMethod(encoder, "reset") : callMethod(encoder, "setstate", [0])),
  };
}

export function findTextCodec(encoding: string): Codec {
  if (/^utf[-_]?8$/i.test(encoding)) return UTF8_CODEC;
  if (/^(latin[-_]?1|iso-8859-1)$/i.test(encoding))
    return singleByteCodec((bytes) => latin1Text(bytes), encodeLatin1);
  if (/^(us-)?ascii$/i.test(encoding)) return singleByteCodec(decodeAscii, encodeAscii);
  const info = callMethod(hooks.importModule("_codecs"), "lookup", [str(encoding)]);
  if (!isTrue(tryGetAttr(info, "_is_text_encoding") ?? true))
    throw newError(
      Exc.LookupError,
      `'${encoding}' is not a text encoding; use codecs.open() to handle arbitrary codecs`,
    );
  return {
    newDecoder: (errors) => registeredDecoder(callMethod(info, "incrementaldecoder", [str(errors)])),
    newEncoder: (errors) => registeredEncoder(callMethod(info, "incrementalencoder", [str(errors)])),
  };
}

/** The lowest flag says whether the filter holds back a "\r". */
export function withUniversalNewlines(decoder: Decoder, filter: NewlineFilter): Decoder {
  return {
    decode: (bytes, isFinal) => filter.filter(decoder.decode(bytes, isFinal), isFinal),
    state() {
      const [waiting, flags] = decoder.state();
      return [waiting, flags * 2 + +filter.holdsReturn];
    },
    restart(flags) {
      if (flags === undefined) filter.reset();
      else filter.holdsReturn = flags % 2 === 1;
      decoder.restart(flags && Math.floor(flags / 2));
    },
  };
}
