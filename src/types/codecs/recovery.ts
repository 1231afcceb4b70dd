// What a codec does when it meets something it cannot convert: it describes the place in an
// exception, and an error handler either raises that or says what to write and where to go on.

import { PyBytes } from "../../core/bytes.ts";
import { indexError, typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import type { PyType } from "../../core/type.ts";
import { call } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { codePointsOf, isAscii } from "../../unicode/text.ts";
import { ByteWriter } from "../bytes/raw.ts";
import { lookupErrorHandler } from "./error-handlers.ts";

/** One exception serves all the errors of a conversion, as in CPython. */
class Recovery {
  error: PyException | undefined;
  private handler: Value | undefined;

  constructor(
    private readonly type: PyType,
    private readonly encoding: string,
    private readonly errors: string,
    private readonly subject: () => Value,
  ) {}

  describe(start: number, end: number, reason: string): PyException {
    if (this.error === undefined) {
      const fields = { encoding: this.encoding, object: this.subject(), start, end, reason };
      this.error = instantiate(this.type, PyException, new PyTuple(Object.values(fields)), fields);
    }
    Object.assign(this.error.fields as object, { start, end, reason });
    return this.error;
  }

  /** The items of the handler's answer, or none if it is not a pair. */
  ask(start: number, end: number, reason: string): Value[] {
    poll();
    const error = this.describe(start, end, reason);
    if (this.errors === "strict") throw error;
    this.handler ??= lookupErrorHandler(this.errors);
    const answer = call(this.handler, [error]);
    return answer instanceof PyTuple && answer.items.length === 2 ? answer.items : [];
  }
}

/** For the commonest encodings, CPython applies these handlers itself and makes no exception. */
export function isLossy(errors: string): boolean {
  return errors === "ignore" || errors === "replace";
}

function resumePosition(answer: Value, length: number): number {
  const given = toSsize(answer);
  const position = given < 0 ? given + length : given;
  if (position < 0 || position > length)
    throw indexError(`position ${position} from error handler out of bounds`);
  return position;
}

/** A decoding in progress. A handler may change `bytes` as well as `position`. */
export class Decoding {
  text = "";
  position = 0;
  private recovery: Recovery | undefined = undefined;

  constructor(
    public bytes: Uint8Array,
    private readonly encoding: string,
    private readonly errors: string,
  ) {}

  recover(start: number, end: number, reason: string): void {
    if (this.encoding === "utf-8" && isLossy(this.errors)) {
      if (this.errors === "replace") this.text += "\ufffd";
      this.position = end;
      return;
    }
    this.recovery ??= new Recovery(
      Exc.UnicodeDecodeError,
      this.encoding,
      this.errors,
      () => new PyBytes(this.bytes.slice()),
    );
    const [replacement, position] = this.recovery.ask(start, end, reason);
    if (!isStr(replacement)) throw typeError("decoding error handler must return (str, int) tuple");
    const subject = this.recovery.error?.fields?.object;
    if (!(subject instanceof PyBytes)) throw typeError("object attribute must be bytes");
    this.bytes = subject.bytes;
    this.position = resumePosition(position, this.bytes.length);
    this.text += textValue(replacement);
  }
}

/** What a decoder gives: `position` is how many bytes it used. */
export type Decoded = Pick<Decoding, "text" | "position">;

export interface CharacterEncoder {
  readonly name: string;
  readonly reason: string;
  /** Writes the character, or gives false having written nothing. */
  put(output: ByteWriter, codePoint: number): boolean;
  /** For a UTF, the bytes in a code unit. Its handlers may answer only in ASCII or in whole units. */
  readonly unitSize?: 1 | 2 | 4;
  /** Whether an error covers one character, rather than the whole run of those it cannot write. */
  readonly failsSingly?: boolean;
}

export function encodeCharacters(
  text: string,
  errors: string,
  encoder: CharacterEncoder,
  output = new ByteWriter(text.length),
): Uint8Array {
  const codePoints = codePointsOf(text);
  const recovery = new Recovery(Exc.UnicodeEncodeError, encoder.name, errors, () => str(text));
  const discarded = new ByteWriter();
  const { unitSize, reason, failsSingly } = encoder;

  function putReplacement(replacement: Value | undefined): boolean {
    if (replacement instanceof PyBytes) {
      output.write(replacement.bytes);
      return replacement.bytes.length % (unitSize ?? 1) === 0;
    }
    if (!isStr(replacement)) throw typeError("encoding error handler must return (str/bytes, int) tuple");
    if (unitSize !== undefined && !isAscii(textValue(replacement))) return false;
    return codePointsOf(textValue(replacement)).every((codePoint) => encoder.put(output, codePoint));
  }

  for (let start = 0; start < codePoints.length;) {
    let end = start + 1;
    if (errors === "surrogateescape" && !failsSingly && codePoints[start] >> 7 === 0xdc80 >> 7) {
      output.push(codePoints[start] & 0xff);
    } else if (!encoder.put(output, codePoints[start])) {
      while (!failsSingly && end < codePoints.length && !encoder.put(discarded, codePoints[end])) end++;
      const [replacement, position] = recovery.ask(start, end, reason);
      if (!putReplacement(replacement)) throw recovery.describe(start, end, reason);
      end = resumePosition(position, codePoints.length);
    }
    start = end;
  }
  return output.finish();
}
