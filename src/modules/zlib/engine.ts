// One zlib stream, driven a step at a time. Node's public streams are asynchronous, so this goes to
// the handle beneath one, as its own `deflateSync` does.

import { emptyBytes } from "../../core/bytes.ts";
import { newError } from "../../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../../core/exception.ts";
import { pollNow } from "../../core/thread.ts";
import { ByteWriter, copyRange, SHORT_RUN, writeBytes } from "../../types/bytes/raw.ts";

export const ZlibError = exceptionType("zlib.error", Exc.Exception);

export const Z_NO_FLUSH = 0;
export const Z_SYNC_FLUSH = 2;
export const Z_FINISH = 4;
const Z_NEED_DICT = 2;
const Z_STREAM_ERROR = -2;
export const Z_DATA_ERROR = -3;
export const Z_BUF_ERROR = -5;

/** What zlib reported, before it is known what was being done. */
export class ZlibFailure {
  constructor(
    readonly code: number,
    readonly reason?: string,
  ) {}

  during(activity: string): PyException {
    const reason = this.code === Z_NEED_DICT || this.reason === undefined ? "" : `: ${this.reason}`;
    return newError(ZlibError, `Error ${this.code} ${activity}${reason}`);
  }
}

export const inconsistentState = () => new ZlibFailure(Z_STREAM_ERROR, "inconsistent stream state");

export function describingFailure<T>(activity: string, action: () => T): T {
  try {
    return action();
  } catch (thrown) {
    throw thrown instanceof ZlibFailure ? thrown.during(activity) : thrown;
  }
}

interface NodeStream {
  /** What the latest write reported. This field is ours. */
  failure: ZlibFailure | undefined;
  /** After a write: the room left for output, then the input left over. */
  _writeState: Uint32Array;
  _handle: {
    writeSync(
      flush: number,
      input: Uint8Array,
      start: number,
      size: number,
      output: Uint8Array,
      at: number,
      room: number,
    ): void;
    onerror(message: string, code: number): void;
    reset(): void;
    close(): void;
  };
}

const KINDS = ["Deflate", "DeflateRaw", "Gzip", "Inflate", "InflateRaw"] as const;
export type EngineKind = (typeof KINDS)[number];

type Options = import("node:zlib").ZlibOptions;

/** Output passes through here, so an interrupt waits for no more than this much of it. */
const SCRATCH_SIZE = 1 << 17;
/** After the output's part comes room for a short input, which is slow to hand to Node where it is. */
let scratch: Uint8Array | undefined;

/** A stream costs more to make than a short input does to process, so those that end well are used again. */
const idleStreams = new Map<number, NodeStream>();
const MAX_IDLE_STREAMS = 4;

/** Undefined for a stream that would remember something: a dictionary, or the window that a header gave. */
function reuseKey(
  kind: EngineKind,
  { level = -1, windowBits = 15, memLevel = 8, strategy = 0, dictionary }: Options,
): number | undefined {
  if (dictionary !== undefined || windowBits === 0) return undefined;
  return (KINDS.indexOf(kind) << 16) | ((level + 1) << 12) | (windowBits << 8) | (memLevel << 4) | strategy;
}

function openStream(kind: EngineKind, options: Options): NodeStream {
  const zlib: typeof import("node:zlib") = require("node:zlib");
  const stream = zlib[`create${kind}`]({ ...options, chunkSize: 64 }) as unknown as NodeStream;
  stream.failure = undefined;
  stream._handle.onerror = (message, code) => {
    stream.failure = new ZlibFailure(code, message);
  };
  return stream;
}

export class Engine {
  private readonly stream: NodeStream;
  private key: number | undefined;
  isClosed = false;

  constructor(kind: EngineKind, options: Options) {
    const key = reuseKey(kind, options);
    const idle = key === undefined ? undefined : idleStreams.get(key);
    if (idle !== undefined) idleStreams.delete(key as number);
    this.key = key;
    this.stream = idle ?? openStream(kind, options);
  }

  /** Runs until the input is used up or `limit` bytes are out. Gives the output and the unused input. */
  run(input: Uint8Array, flush: number, limit = Infinity): [output: Uint8Array, unused: Uint8Array] {
    if (this.isClosed) throw inconsistentState();
    scratch ??= new Uint8Array(SCRATCH_SIZE + SHORT_RUN);
    const state = this.stream._writeState;
    let earlier: ByteWriter | undefined;
    for (let left = input.length; ; left = state[1]) {
      const room = Math.min(limit - (earlier?.length ?? 0), SCRATCH_SIZE);
      this.write(flush, input, left, scratch, room);
      const isLast = state[0] > 0 || (earlier?.length ?? 0) + room >= limit;
      if (earlier !== undefined || !isLast) {
        earlier ??= new ByteWriter(2 * SCRATCH_SIZE);
        earlier.write(scratch.subarray(0, room - state[0]));
      }
      if (isLast) {
        const unused = state[1] === 0 ? emptyBytes.bytes : input.subarray(input.length - state[1]);
        return [earlier?.finish() ?? copyRange(scratch, 0, room - state[0]), unused];
      }
      pollNow();
    }
  }

  /** Offers zlib the last `left` bytes of the input. */
  private write(flush: number, input: Uint8Array, left: number, output: Uint8Array, room: number): void {
    const { stream } = this;
    const isShort = input.length <= SHORT_RUN;
    if (isShort) writeBytes(output, SCRATCH_SIZE, input);
    const start = (isShort ? SCRATCH_SIZE : 0) + input.length - left;
    stream._handle.writeSync(flush, isShort ? output : input, start, left, output, 0, room);
    const { failure } = stream;
    if (failure === undefined) return;
    stream.failure = undefined;
    if (failure.code !== Z_BUF_ERROR) this.key = undefined;
    throw failure;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    const { key, stream } = this;
    if (key === undefined || idleStreams.has(key) || idleStreams.size >= MAX_IDLE_STREAMS) {
      stream._handle.close();
    } else {
      stream._handle.reset();
      idleStreams.set(key, stream);
    }
  }
}
