// The state of a `TextIOWrapper`, and its writing half (Modules/_io/textio.c).

import { PyBytes } from "../../core/bytes.ts";
import { valueError } from "../../core/errors.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type Str, textValue } from "../../core/str.ts";
import { TypeFlag } from "../../core/type.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { equals, isTrue } from "../../protocols/compare.ts";
import { ByteWriter } from "../../types/bytes/raw.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { type OpenFile, tryFileAt } from "../os/descriptors.ts";
import { type PendingWriter, pendingWriters } from "../os/unclosed.ts";
import { callRetrying, checkOpen, closedFileError, DEFAULT_BUFFER_SIZE, unsupported } from "./base.ts";
import { PyBuffered } from "./buffer.ts";
import { PyBytesIO } from "./bytes-io.ts";
import { PyFileIO } from "./file-io.ts";
import { type Newline, NewlineFilter, translateForWriting } from "./newlines.ts";
import { type Encoder, findTextCodec, UTF8_CODEC, withUniversalNewlines } from "./text-codec.ts";
import { TextReader } from "./text-reader.ts";

const SCRATCH_SIZE = 4 * DEFAULT_BUFFER_SIZE;
let scratch: Buffer | undefined;

/** The result is good only until the next call. */
function encodeInScratch(text: string): Uint8Array {
  scratch ??= Buffer.allocUnsafeSlow(SCRATCH_SIZE);
  return new Uint8Array(scratch.buffer, 0, scratch.write(text));
}

export class PyTextStream extends PyObject implements PendingWriter {
  status: "uninitialized" | "attached" | "detached" = "uninitialized";
  buffer: Value = None;
  /** `buffer`, when it is exactly one of our files, which needs no calls through Python. */
  private direct: PyBuffered | PyFileIO | undefined = undefined;
  encoding = "";
  errors = "strict";
  newline: Newline = undefined;
  lineBuffering = false;
  writeThrough = false;
  chunkSize = DEFAULT_BUFFER_SIZE;
  isSeekable = false;
  /** Iteration turns `tell` off, to save the snapshots that it needs. */
  isTelling = false;
  hasRead1 = false;
  finalizing = false;
  reader: TextReader | undefined = undefined;
  newlineFilter: NewlineFilter | undefined = undefined;
  encoder: Encoder | undefined = undefined;
  private isUtf8 = false;
  /** Text without surrogates cannot fail as UTF-8, so it waits unencoded. It comes after `pendingBytes`. */
  private pendingText = "";
  private pendingBytes: ByteWriter | undefined = undefined;

  attach(buffer: Value, encoding: string, errors: string, newline: Newline): void {
    this.buffer = buffer;
    const isOurs =
      isExact(buffer, PyFileIO) || (buffer instanceof PyBuffered && !buffer.type.hasFlag(TypeFlag.HEAPTYPE));
    this.direct = isOurs && (buffer instanceof PyFileIO || buffer.fileIO !== undefined) ? buffer : undefined;
    this.pendingText = "";
    this.pendingBytes = undefined;
    this.isSeekable = this.isTelling = isTrue(callMethod(buffer, "seekable"));
    this.hasRead1 = tryGetAttr(buffer, "read1") !== undefined;
    this.configure(encoding, errors, newline);
    this.status = "attached";
  }

  configure(encoding: string, errors: string, newline: Newline): void {
    const { buffer } = this;
    const codec = findTextCodec(encoding);
    const decoder =
      (this.direct?.readable ?? isTrue(callMethod(buffer, "readable")))
        ? codec.newDecoder(errors)
        : undefined;
    this.encoder =
      (this.direct?.writable ?? isTrue(callMethod(buffer, "writable")))
        ? codec.newEncoder(errors)
        : undefined;
    const filter = decoder !== undefined && !newline ? new NewlineFilter(newline === undefined) : undefined;
    this.reader =
      decoder && new TextReader(this, filter ? withUniversalNewlines(decoder, filter) : decoder, newline);
    this.newlineFilter = filter;
    this.isUtf8 = codec === UTF8_CODEC;
    this.encoding = encoding;
    this.errors = errors;
    this.newline = newline;
    if (this.isSeekable && this.encoder?.restart && !equals(callMethod(buffer, "tell"), 0))
      this.encoder.restart(false);
  }

  private get fileIO(): PyFileIO | undefined {
    return this.direct instanceof PyBuffered ? this.direct.fileIO : this.direct;
  }

  checkInitialized(): void {
    if (this.status === "uninitialized") throw valueError("I/O operation on uninitialized object");
  }

  /** `buffer`, for an operation that needs one. */
  get underlying(): Value {
    if (this.status === "attached") return this.buffer;
    this.checkInitialized();
    throw valueError("underlying buffer has been detached");
  }

  checkOpen(): void {
    const buffer = this.underlying;
    const { fileIO } = this;
    if (!isExact(this, PyTextStream)) checkOpen(this);
    else if (isExact(buffer, PyBytesIO) && !buffer.isClosed) return;
    else if (fileIO === undefined) checkOpen(buffer);
    else if (fileIO.fd < 0) throw closedFileError();
  }

  startReading(): TextReader {
    this.checkOpen();
    if (this.reader === undefined) throw unsupported("not readable");
    this.drain();
    return this.reader;
  }

  write(value: Str): void {
    this.checkOpen();
    const { encoder, reader } = this;
    if (encoder === undefined) throw unsupported("not writable");
    const text = translateForWriting(textValue(value), this.newline);
    if (this.pendingText === "" && this.direct !== undefined && !this.writeThrough) pendingWriters.add(this);
    if (this.isUtf8 && typeof value === "string") this.pendingText += text;
    else this.holdBytes(encoder.encode(text));
    const endsLine = this.lineBuffering && (text.includes("\n") || text.includes("\r"));
    const isFull = this.pendingText.length + (this.pendingBytes?.length ?? 0) >= this.chunkSize;
    if (isFull || endsLine || this.writeThrough) this.drain();
    if (endsLine) callMethod(this.buffer, "flush");
    if (reader !== undefined) {
      reader.forget();
      reader.decoder.restart();
    }
  }

  private holdBytes(bytes: Uint8Array): void {
    this.pendingBytes ??= new ByteWriter();
    if (this.pendingText !== "") this.pendingBytes.write(encodeUtf8(this.pendingText));
    this.pendingText = "";
    this.pendingBytes.write(bytes);
  }

  get destination(): OpenFile | undefined {
    return this.fileIO && tryFileAt(this.fileIO.fd);
  }

  drain(): void {
    const { pendingText, pendingBytes } = this;
    if (pendingText === "" && pendingBytes === undefined) return;
    this.pendingText = "";
    this.pendingBytes = undefined;
    pendingWriters.delete(this);
    const { direct } = this;
    const isDirect =
      direct !== undefined && direct.dict?.has("write") !== true && this.destination !== undefined;
    if (isDirect && pendingBytes === undefined && 3 * pendingText.length <= SCRATCH_SIZE) {
      const bytes = encodeInScratch(pendingText);
      if (direct instanceof PyFileIO) direct.sink.write(bytes);
      else direct.write(bytes);
      return;
    }
    const last = encodeUtf8(pendingText);
    pendingBytes?.write(last);
    callRetrying(this.buffer, "write", [new PyBytes(pendingBytes?.finish() ?? last)]);
  }
}
