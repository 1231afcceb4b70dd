// One zlib stream, driven a step at a time. Node's public streams are asynchronous, so this goes to
// the handle beneath one, as its own `deflateSync` does.

import { newError } from "../../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../../core/exception.ts";
import { pollNow } from "../../core/thread.ts";
import { ByteWriter } from "../../types/bytes/raw.ts";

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
    close(): void;
  };
}

export type EngineKind = "Deflate" | "DeflateRaw" | "Gzip" | "Inflate" | "InflateRaw";

/** Output passes through here, so an interrupt waits for no more than this much of it. */
let scratch: Uint8Array | undefined;
const SCRATCH_SIZE = 1 << 17;

export class Engine {
  private readonly stream: NodeStream;
  private failure: ZlibFailure | undefined;
  isClosed = false;

  constructor(kind: EngineKind, options: import("node:zlib").ZlibOptions) {
    const zlib: typeof import("node:zlib") = require("node:zlib");
    this.stream = zlib[`create${kind}`]({ ...options, chunkSize: 64 }) as unknown as NodeStream;
    this.stream._handle.onerror = (message, code) => {
      this.failure = new ZlibFailure(code, message);
    };
  }

  /** Runs until the input is used up or `limit` bytes are out. Gives the output and the unused input. */
  run(input: Uint8Array, flush: number, limit = Infinity): [output: Uint8Array, unused: Uint8Array] {
    if (this.isClosed) throw inconsistentState();
    scratch ??= new Uint8Array(SCRATCH_SIZE);
    const { _handle: handle, _writeState: state } = this.stream;
    const output = new ByteWriter(0);
    let left = input.length;
    do {
      const room = Math.min(limit - output.length, SCRATCH_SIZE);
      handle.writeSync(flush, input, input.length - left, left, scratch, 0, room);
      const { failure } = this;
      this.failure = undefined;
      if (failure !== undefined) throw failure;
      output.write(scratch.subarray(0, room - state[0]));
      left = state[1];
      if (state[0] > 0) break;
      pollNow();
    } while (output.length < limit);
    return [output.finish(), input.subarray(input.length - left)];
  }

  close(): void {
    if (!this.isClosed) this.stream._handle.close();
    this.isClosed = true;
  }
}
