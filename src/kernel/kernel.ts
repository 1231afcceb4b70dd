// The Jupyter kernel: takes requests off the sockets, and answers them or hands them to the session.

import { setTimeout as sleep } from "node:timers/promises";
import {
  isNumbered,
  type JsonObject,
  type RequestType,
  SESSION_REQUESTS,
  type SessionRequest,
} from "../session/thread/protocol.ts";
import { readConnection } from "./connection.ts";
import { KERNEL_INFO } from "./kernel-info.ts";
import { type Audience, SessionLink } from "./session-link.ts";
import { Sockets } from "./sockets.ts";
import type { Received } from "./wire.ts";

type RequestChannel = "shell" | "control";

/** A cell can fail before the rest of a "Run All" has arrived, so its reply waits for this much quiet. */
const ABORT_QUIET_MS = 25;
/** Time for `atexit` and unflushed files. Jupyter sends SIGTERM 2.5 seconds after asking. */
const FINALISE_MS = 1500;
const PARENT_CHECK_MS = 1000;

export async function startKernel(connectionFile: string): Promise<void> {
  const connection = readConnection(connectionFile);
  // The VM starts up while ZeroMQ loads.
  const session = new SessionLink();
  const kernel = new Kernel(await Sockets.bind(connection), session);
  if (process.env.JPY_PARENT_PID) onOrphaned(() => kernel.stop());
}

class Kernel {
  /** Shell requests are served in order; this settles when the last one received has been. */
  private shellQueue: Promise<void> = Promise.resolve();
  private executionCount = 0;
  private received = 0;
  /** Cells among the first this many shell requests were queued behind one that failed. */
  private abortThrough = 0;
  private onInput: ((line: string) => void) | undefined;
  private stopping = false;

  constructor(
    private readonly sockets: Sockets,
    private readonly session: SessionLink,
  ) {
    void sockets.listen("shell", (request) => {
      const position = ++this.received;
      this.shellQueue = this.shellQueue.then(() => this.serve("shell", request, position));
    });
    void sockets.listen("control", (request) => this.serve("control", request, Infinity));
    void sockets.listen("stdin", ({ header, content }) => {
      if (header.msg_type === "input_reply") this.onInput?.(String(content.value ?? ""));
    });
    sockets.publish("status", { execution_state: "starting" });
  }

  async stop(): Promise<void> {
    if (this.stopping) return;
    this.stopping = true;
    this.session.interrupt();
    const finalised = this.shellQueue.then(() => this.session.handle({ type: "finalize" }, this.audience()));
    await Promise.race([finalised, sleep(FINALISE_MS)]);
    await this.sockets.close();
    process.exit(0);
  }

  private async serve(channel: RequestChannel, request: Received, position: number): Promise<void> {
    if (this.stopping) return;
    const type = request.header.msg_type;
    const aborted = type === "execute_request" && position <= this.abortThrough;
    const forSession = channel === "shell" && !aborted ? toSessionRequest(request) : undefined;
    // The session sets to work first. Nothing that it says is published before this function awaits.
    const working = forSession && this.askSession(forSession, request);
    this.sockets.publish("status", { execution_state: "busy" }, request);
    if (forSession?.type === "execute_request") this.announceCell(request);

    const reply = aborted ? { status: "aborted" } : await (working ?? this.ownReply(request));
    if (reply && type.endsWith("_request")) {
      this.sockets.answer(channel, request, type.replace(/request$/, "reply"), reply);
    }
    this.sockets.publish("status", { execution_state: "idle" }, request);
    if (type === "shutdown_request") void this.stop();
  }

  private announceCell(request: Received): void {
    const { code, silent } = request.content;
    if (isNumbered(request.content)) this.executionCount++;
    if (silent !== true)
      this.sockets.publish("execute_input", { code, execution_count: this.executionCount }, request);
  }

  /** Returns undefined for a request that is unknown or lacks a field. */
  private ownReply({ header, content }: Received): JsonObject | undefined {
    switch (header.msg_type) {
      case "kernel_info_request":
        return KERNEL_INFO;
      case "shutdown_request":
        return { status: "ok", restart: content.restart === true };
      case "interrupt_request":
        this.session.interruptWithChildren();
        return { status: "ok" };
      default:
        return undefined;
    }
  }

  private async askSession(forSession: SessionRequest, request: Received): Promise<JsonObject> {
    const { stop_on_error, silent } = request.content;
    const reply = await this.session.handle(forSession, this.audience(request));
    this.onInput = undefined;
    const cellFailed = forSession.type === "execute_request" && reply.status === "error";
    if (cellFailed && stop_on_error !== false && !silent) await this.abortQueuedCells();
    return reply;
  }

  private async abortQueuedCells(): Promise<void> {
    do {
      this.abortThrough = this.received;
      await sleep(ABORT_QUIET_MS);
    } while (this.abortThrough !== this.received);
  }

  private audience(request?: Received): Audience {
    const { sockets } = this;
    return {
      publish: ({ type, content, metadata = {}, buffers = [] }) =>
        sockets.publish(type, content, request, {
          metadata,
          buffers: buffers.map((buffer) => Buffer.from(buffer, "base64")),
        }),
      ready: () => sockets.published(),
      input: async (prompt, password) => {
        await sockets.published();
        if (request) sockets.answer("stdin", request, "input_request", { prompt, password });
        return new Promise((resolve) => {
          this.onInput = resolve;
        });
      },
    };
  }
}

function toSessionRequest({ header, content, buffers }: Received): SessionRequest | undefined {
  if (!Object.hasOwn(SESSION_REQUESTS, header.msg_type)) return undefined;
  const type = header.msg_type as RequestType;
  const fields = Object.entries(SESSION_REQUESTS[type]);
  return fields.every(([name, kind]) => typeof content[name] === kind)
    ? { type, content, buffers }
    : undefined;
}

/** Calls back once the process that launched this one has gone. */
function onOrphaned(callback: () => void): void {
  const parent = process.ppid;
  setInterval(() => {
    try {
      process.kill(parent, 0);
      if (process.ppid !== parent) callback();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ESRCH") callback();
    }
  }, PARENT_CHECK_MS);
}
