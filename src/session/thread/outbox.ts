// Everything a session says, in order, in a ring of shared memory.
//
// The main thread can empty the ring while the VM is busy, so printed text appears without a flush,
// and a full ring holds the VM back, so a flood of output takes bounded memory. A record is one header
// unit (kind and length) followed by UTF-16 units. Both threads load this file.

import { hasLoneSurrogates, toForeign } from "../../unicode/text.ts";
import type { SessionEvent, StreamName } from "./protocol.ts";

const CAPACITY = 1 << 18;
const MASK = CAPACITY - 1;
const LENGTH_BITS = 14;
const LONGEST_RECORD = (1 << LENGTH_BITS) - 1;

// Counters of units. They wrap around, and only their difference matters.
const WRITTEN = 0;
const READ = 1;
const COUNTER_BYTES = 2 * Int32Array.BYTES_PER_ELEMENT;

// Kinds of record. An event is JSON, in any number of parts and then an end.
const STDOUT = 0;
const STDERR = 1;
const EVENT_PART = 2;
const EVENT_END = 3;

export function allocateOutbox(): SharedArrayBuffer {
  return new SharedArrayBuffer(COUNTER_BYTES + CAPACITY * Uint16Array.BYTES_PER_ELEMENT);
}

/** A lone surrogate has no UTF-8 form, so it becomes U+FFFD. */
function wellFormed(text: string): string {
  return hasLoneSurrogates(text) ? toForeign(text).toWellFormed() : text;
}

function wellFormedJson(event: SessionEvent): string {
  const json = JSON.stringify(event);
  // Lone surrogates are the only ones that JSON escapes.
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(event, (_, value) => (typeof value === "string" ? wellFormed(value) : value));
}

class Ring {
  protected readonly counters: Int32Array;
  protected readonly units: Uint16Array;

  constructor(memory: SharedArrayBuffer) {
    this.counters = new Int32Array(memory, 0, 2);
    this.units = new Uint16Array(memory, COUNTER_BYTES);
  }
}

export class OutboxWriter extends Ring {
  private written = 0;

  /** `wakeReader` asks the main thread to read now rather than at its next tick. */
  constructor(
    memory: SharedArrayBuffer,
    readonly wakeReader: () => void,
  ) {
    super(memory);
  }

  print(stream: StreamName, text: string): void {
    this.write(stream === "stdout" ? STDOUT : STDERR, wellFormed(text));
  }

  emit(event: SessionEvent): void {
    this.write(EVENT_PART, wellFormedJson(event));
    this.writeRecord(EVENT_END, "", 0, 0);
  }

  private write(kind: number, text: string): void {
    for (let start = 0; start < text.length;) {
      let end = Math.min(start + LONGEST_RECORD, text.length);
      const splitsPair = end < text.length && (text.charCodeAt(end) & 0xfc00) === 0xdc00;
      if (splitsPair) end--;
      this.writeRecord(kind, text, start, end);
      start = end;
    }
  }

  private writeRecord(kind: number, text: string, start: number, end: number): void {
    this.waitForRoom(1 + end - start);
    const { units } = this;
    let position = this.written;
    units[position++ & MASK] = (kind << LENGTH_BITS) | (end - start);
    for (let i = start; i < end; i++) units[position++ & MASK] = text.charCodeAt(i);
    this.written = position | 0;
    Atomics.store(this.counters, WRITTEN, this.written);
  }

  private waitForRoom(size: number): void {
    for (;;) {
      const read = Atomics.load(this.counters, READ);
      if (((this.written - read) | 0) + size <= CAPACITY) return;
      this.wakeReader();
      Atomics.wait(this.counters, READ, read);
    }
  }
}

export class OutboxReader extends Ring {
  private readonly run = new Uint16Array(CAPACITY);
  private readonly runBytes = Buffer.from(this.run.buffer);
  private unfinishedEvent = "";

  /** Empties the ring. Neighbouring writes to one stream come out as one event. */
  take(): SessionEvent[] {
    const { units, run } = this;
    const events: SessionEvent[] = [];
    const written = Atomics.load(this.counters, WRITTEN);
    let position = Atomics.load(this.counters, READ);
    while (position !== written) {
      const kind = units[position & MASK] >> LENGTH_BITS;
      let length = 0;
      do {
        const end = length + (units[position++ & MASK] & LONGEST_RECORD);
        while (length < end) run[length++] = units[position++ & MASK];
        position |= 0;
      } while (position !== written && units[position & MASK] >> LENGTH_BITS === kind);
      this.collect(kind, this.runBytes.toString("utf16le", 0, 2 * length), events);
    }
    Atomics.store(this.counters, READ, written);
    Atomics.notify(this.counters, READ);
    return events;
  }

  private collect(kind: number, text: string, events: SessionEvent[]): void {
    if (kind === EVENT_PART) {
      this.unfinishedEvent += text;
    } else if (kind === EVENT_END) {
      events.push(JSON.parse(this.unfinishedEvent));
      this.unfinishedEvent = "";
    } else {
      events.push({ type: "stream", content: { name: kind === STDOUT ? "stdout" : "stderr", text } });
    }
  }
}
