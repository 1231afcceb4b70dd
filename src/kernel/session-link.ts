// The kernel's handle on its session: passes it one request at a time, and publishes what it says.

import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { allocateOutbox, OutboxReader } from "../session/thread/outbox.ts";
import type {
  Finalize,
  JsonObject,
  KernelServices,
  SessionEvent,
  SessionRequest,
} from "../session/thread/protocol.ts";
import { VmThread } from "./vm-thread.ts";

const { SIGINT } = constants.signals;

/** How often a busy session's output is published. */
const TICK_MS = 40;
/** Text is paced, after a burst, so that front ends keep up and an interrupt shows at once. */
const CHARACTERS_PER_MS = 8000;
const BURST_MS = 250;
/** Jupyter Server discards output past 3,000 messages in three seconds. */
const INTERLEAVED_STREAM_MESSAGES = 1000;

/** Where the output of one request goes. */
export interface Audience {
  publish(event: SessionEvent): void;
  /** Resolves when there is room for more. */
  ready(): Promise<void>;
  input(prompt: string, password: boolean): Promise<string>;
}

interface Current {
  audience: Audience;
  finish(reply: JsonObject): void;
  streamMessages: number;
}

export class SessionLink {
  private readonly outbox: OutboxReader;
  private readonly vm: VmThread<SessionRequest | Finalize>;
  private current: Current | undefined;
  private reading: Promise<void> = Promise.resolve();
  private readIsQueued = false;
  private resumeAt = 0;
  private awaitsOwnSignal = false;

  constructor() {
    const outbox = allocateOutbox();
    this.outbox = new OutboxReader(outbox);
    this.vm = new VmThread({ kind: "session", outbox });
    this.vm.claimSignal(SIGINT, () => {
      if (this.awaitsOwnSignal) this.awaitsOwnSignal = false;
      else this.interrupt();
    });
    this.vm.serve({
      readOutbox: () => void this.read(),
      input: async (prompt, password) => {
        await this.read();
        return this.current?.audience.input(prompt, password) ?? "";
      },
    } satisfies Partial<KernelServices>);
  }

  /** Resolves with the reply's content, after all the request's output has been published. */
  async handle(request: SessionRequest | Finalize, audience: Audience): Promise<JsonObject> {
    this.vm.clearSignal(SIGINT);
    this.vm.request(request);
    const ticker = setInterval(() => {
      this.vm.watchMemory();
      void this.read();
    }, TICK_MS);
    const reply = await new Promise<JsonObject>((finish) => {
      this.current = { audience, finish, streamMessages: 0 };
    });
    clearInterval(ticker);
    return reply;
  }

  interrupt(): void {
    if (this.current) this.vm.signal(SIGINT);
  }

  /** As Ctrl-C would. The VM hears first, so that it cannot take a child's death for its normal end. */
  interruptWithChildren(): void {
    if (!this.current) return;
    this.interrupt();
    try {
      process.kill(-process.pid, "SIGINT");
      this.awaitsOwnSignal = true;
    } catch {
      // The kernel leads no process group, so its children cannot be told from its parent's.
    }
  }

  private read(): Promise<void> {
    if (!this.readIsQueued) {
      this.readIsQueued = true;
      this.reading = this.reading.then(async () => {
        await this.current?.audience.ready();
        if (this.resumeAt > performance.now()) await sleep(this.resumeAt - performance.now());
        this.readIsQueued = false;
        if (this.current) this.deliver(this.outbox.take(), this.current);
      });
    }
    return this.reading;
  }

  private deliver(events: SessionEvent[], current: Current): void {
    for (const event of events) if (event.type === "stream") current.streamMessages++;
    for (const event of current.streamMessages > INTERLEAVED_STREAM_MESSAGES
      ? groupStreams(events)
      : events) {
      if (event.type === "reply") {
        this.current = undefined;
        current.finish(event.content);
      } else {
        if (event.type === "stream") this.pace(String(event.content.text).length);
        current.audience.publish(event);
      }
    }
  }

  private pace(characters: number): void {
    this.resumeAt = Math.max(this.resumeAt, performance.now() - BURST_MS) + characters / CHARACTERS_PER_MS;
  }
}

/** Turns each run of alternating stdout and stderr events into one event for each stream. */
function groupStreams(events: SessionEvent[]): SessionEvent[] {
  const grouped: SessionEvent[] = [];
  const open = new Map<unknown, JsonObject>();
  for (const event of events) {
    const { type, content } = event;
    const earlier = type === "stream" ? open.get(content.name) : undefined;
    if (earlier) {
      earlier.text = `${earlier.text}${content.text}`;
      continue;
    }
    if (type === "stream") open.set(content.name, content);
    else open.clear();
    grouped.push(event);
  }
  return grouped;
}
