// The kernel's handle on its session: passes requests to it, and publishes what it says.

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
/** Most interrupted cells end within this time, so this thread stays awake for it. */
const UNWINDING_MS = 1.2;
/** Text is paced, after a burst, so that front ends keep up and an interrupt shows at once. */
const CHARACTERS_PER_MS = 8000;
const BURST_MS = 250;
/** Jupyter Server discards output past 3,000 messages in three seconds. */
const INTERLEAVED_STREAM_MESSAGES = 1000;

/** The front end that the session is working for: whoever sent the oldest unanswered request. */
export interface Audience {
  publish(event: SessionEvent): void;
  /** Undefined if there is room for more; otherwise it settles when there is. */
  backlog(): Promise<void> | undefined;
  input(prompt: string, password: boolean): Promise<string>;
  /** Comes after all the request's output. */
  reply(content: JsonObject): void;
  /** Whether the session has a request to answer. */
  isWaiting(): boolean;
}

export class SessionLink {
  /** To be set before the first request. */
  audience: Audience | undefined;
  private readonly outbox: OutboxReader;
  private readonly vm: VmThread<SessionRequest | Finalize>;
  private onFinalized: (() => void) | undefined;
  private streamMessages = 0;
  private reading: Promise<void> | undefined;
  private ticker: NodeJS.Timeout | undefined;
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
        return this.audience?.input(prompt, password) ?? "";
      },
    } satisfies Partial<KernelServices>);
  }

  hand(request: SessionRequest | Finalize): void {
    // An interrupt that came too late for the last request is not meant for this one.
    if (!this.isBusy()) this.vm.clearSignal(SIGINT);
    this.vm.request(request);
    this.ticker ??= setInterval(() => this.tick(), TICK_MS);
  }

  /** Stops the running cell, drops the other requests, and has Python run its exit functions. */
  finalize(): Promise<void> {
    this.hand({ type: "finalize" });
    this.interrupt();
    return new Promise((resolve) => {
      this.onFinalized = resolve;
    });
  }

  interrupt(): void {
    if (!this.isBusy()) return;
    this.vm.signal(SIGINT);
    this.readUntil(performance.now() + UNWINDING_MS);
  }

  /** As Ctrl-C would. The VM hears first, so that it cannot take a child's death for its normal end. */
  interruptWithChildren(): void {
    if (!this.isBusy()) return;
    this.interrupt();
    try {
      process.kill(-process.pid, "SIGINT");
      this.awaitsOwnSignal = true;
    } catch {
      // The kernel leads no process group, so its children cannot be told from its parent's.
    }
  }

  private readUntil(deadline: number): void {
    void this.read();
    if (this.isBusy() && performance.now() < deadline) setImmediate(() => this.readUntil(deadline));
  }

  private isBusy(): boolean {
    return this.audience?.isWaiting() === true;
  }

  /** The ticker outlives a request, so that a run of quick ones needs only one. */
  private tick(): void {
    if (this.isBusy()) {
      this.vm.watchMemory();
      void this.read();
    } else {
      clearInterval(this.ticker);
      this.ticker = undefined;
    }
  }

  private read(): Promise<void> {
    this.reading ??= this.readWhenThereIsRoom();
    return this.reading;
  }

  private async readWhenThereIsRoom(): Promise<void> {
    await this.audience?.backlog();
    if (this.resumeAt > performance.now()) await sleep(this.resumeAt - performance.now());
    this.reading = undefined;
    this.deliver(this.outbox.take());
  }

  private deliver(events: SessionEvent[]): void {
    for (const event of events) if (event.type === "stream") this.streamMessages++;
    for (const event of this.streamMessages > INTERLEAVED_STREAM_MESSAGES ? groupStreams(events) : events) {
      if (event.type === "reply") {
        this.streamMessages = 0;
        this.audience?.reply(event.content);
      } else if (event.type === "finalized") {
        this.onFinalized?.();
      } else {
        if (event.type === "stream") this.pace(String(event.content.text).length);
        this.audience?.publish(event);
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
