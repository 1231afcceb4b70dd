// The Jupyter kernel: takes requests off the sockets, and answers them or hands them to the session.

import { setTimeout as sleep } from "node:timers/promises";
import {
  haltsQueue,
  isNumbered,
  type JsonObject,
  type RequestType,
  SESSION_REQUESTS,
  type SessionEvent,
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
/** How many requests the session may have at once. */
const MAX_HANDED = 64;
const PARENT_CHECK_MS = 1000;

export async function startKernel(connectionFile: string): Promise<void> {
  const connection = readConnection(connectionFile);
  // The VM starts up while ZeroMQ loads.
  const session = new SessionLink();
  const kernel = new Kernel(await Sockets.bind(connection), session);
  if (process.env.JPY_PARENT_PID) onOrphaned(() => kernel.stop());
}

class Kernel implements Audience {
  /** Shell requests that have not been answered or handed to the session, oldest first. */
  private readonly queued: Received[] = [];
  /** Those that the session has. It is working on the first. */
  private readonly handed: { request: Received; forSession: SessionRequest }[] = [];
  private executionCount = 0;
  private isHalted = false;
  private isStopping = false;
  /** The cells among the first this many queued requests were behind one that failed. */
  private toAbort = 0;
  private onInput: ((line: string) => void) | undefined;

  constructor(
    private readonly sockets: Sockets,
    private readonly session: SessionLink,
  ) {
    session.audience = this;
    void sockets.listen("shell", (request) => {
      this.queued.push(request);
      this.advance();
    });
    void sockets.listen("control", (request) => this.serveAlone("control", request, this.ownReply(request)));
    void sockets.listen("stdin", ({ header, content }) => {
      if (header.msg_type === "input_reply") this.onInput?.(String(content.value ?? ""));
    });
    this.announce("starting");
  }

  async stop(): Promise<void> {
    if (this.isStopping) return;
    this.isStopping = true;
    await Promise.race([this.session.finalize(), sleep(FINALISE_MS)]);
    await this.sockets.close();
    process.exit(0);
  }

  isWaiting(): boolean {
    return this.handed.length > 0;
  }

  publish(event: SessionEvent): void {
    this.sockets.publish(event, this.handed.at(0)?.request);
  }

  backlog(): Promise<void> | undefined {
    return this.sockets.backlog();
  }

  async input(prompt: string, password: boolean): Promise<string> {
    const request = this.handed.at(0)?.request;
    await this.sockets.backlog();
    if (request) this.sockets.answer("stdin", request, "input_request", { prompt, password });
    return new Promise((resolve) => {
      this.onInput = resolve;
    });
  }

  reply(content: JsonObject): void {
    const [{ request, forSession }] = this.handed.splice(0, 1);
    this.onInput = undefined;
    if (haltsQueue(forSession, content) && !this.isStopping) {
      void this.halt(request, content);
      return;
    }
    this.conclude("shell", request, content);
    if (this.handed.length > 0 && !this.isStopping) this.announceWork();
    this.advance();
  }

  /** Serves shell requests in order. The session gets its own in advance, so that it need not wait for each. */
  private advance(): void {
    const { queued, handed } = this;
    while (queued.length > 0 && handed.length < MAX_HANDED && !this.isHalted && !this.isStopping) {
      const request = queued[0];
      const isAborted = this.toAbort > 0 && request.header.msg_type === "execute_request";
      const isAhead = handed.length > 0;
      const forSession = isAborted ? undefined : toSessionRequest(request, isAhead);
      if (isAhead && !forSession) return;
      queued.shift();
      if (this.toAbort > 0) this.toAbort--;
      if (forSession) {
        this.session.hand(forSession);
        handed.push({ request, forSession });
        if (!isAhead) this.announceWork();
      } else {
        this.serveAlone("shell", request, isAborted ? { status: "aborted" } : this.ownReply(request));
      }
    }
  }

  /** The session has dropped what it was handed after the cell that failed. */
  private async halt(failed: Received, reply: JsonObject): Promise<void> {
    this.isHalted = true;
    this.queued.unshift(...this.handed.splice(0).map(({ request }) => request));
    do {
      this.toAbort = this.queued.length;
      await sleep(ABORT_QUIET_MS);
    } while (this.toAbort < this.queued.length);
    this.isHalted = false;
    this.conclude("shell", failed, reply);
    this.advance();
  }

  private serveAlone(channel: RequestChannel, request: Received, reply: JsonObject | undefined): void {
    if (this.isStopping) return;
    this.announce("busy", request);
    this.conclude(channel, request, reply);
    if (request.header.msg_type === "shutdown_request") void this.stop();
  }

  private conclude(channel: RequestChannel, request: Received, reply: JsonObject | undefined): void {
    const type = request.header.msg_type;
    if (reply && type.endsWith("_request"))
      this.sockets.answer(channel, request, `${type.slice(0, -"request".length)}reply`, reply);
    this.announce("idle", request);
  }

  private announce(execution_state: "starting" | "busy" | "idle", request?: Received): void {
    this.sockets.publish({ type: "status", content: { execution_state } }, request);
  }

  private announceWork(): void {
    const { request, forSession } = this.handed[0];
    this.announce("busy", request);
    if (forSession.type !== "execute_request") return;
    const { code, silent } = request.content;
    if (isNumbered(request.content)) this.executionCount++;
    if (silent !== true)
      this.publish({ type: "execute_input", content: { code, execution_count: this.executionCount } });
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
}

function toSessionRequest(
  { header, content, buffers }: Received,
  isAhead: boolean,
): SessionRequest | undefined {
  if (!Object.hasOwn(SESSION_REQUESTS, header.msg_type)) return undefined;
  const type = header.msg_type as RequestType;
  const fields: Record<string, string> = SESSION_REQUESTS[type];
  for (const name in fields) if (typeof content[name] !== fields[name]) return undefined;
  return { type, content, buffers, isAhead };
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
