// The kernel's five ZeroMQ sockets. They stay on the main thread, which is never busy for long.

import { setTimeout as sleep } from "node:timers/promises";
import type * as ZeroMq from "zeromq";
import type { JsonObject, SessionEvent } from "../session/thread/protocol.ts";
import { addressOf, CHANNELS, type Connection } from "./connection.ts";
import { SendQueue } from "./send-queue.ts";
import { type Frame, type Received, Wire } from "./wire.ts";

export type RoutedChannel = "shell" | "control" | "stdin";

interface Outgoing {
  /** The receiver's identities or, on iopub, the topic. */
  address: Frame[];
  parent?: Received;
  event: SessionEvent;
}

/** How long to wait for a front end that is not reading iopub, or has not yet connected to stdin. */
const PATIENCE_MS = 10_000;
const RETRY_MS = 2;
const LINGER_MS = 500;
/** The first byte of what an XPUB socket receives when somebody subscribes. */
const SUBSCRIBE = 1;

function createSockets(zmq: typeof ZeroMq, { curve_secretkey }: Connection) {
  const common = {
    linger: LINGER_MS,
    ...(curve_secretkey ? { curveServer: true, curveSecretKey: curve_secretkey } : {}),
  };
  const routed = { ...common, handover: true, sendHighWaterMark: 0, sendTimeout: 0 };
  return {
    shell: new zmq.Router(routed),
    control: new zmq.Router(routed),
    stdin: new zmq.Router({ ...routed, mandatory: true }),
    iopub: new zmq.XPublisher({ ...common, verbosity: "allSubs", noDrop: true, sendTimeout: 0 }),
    hb: new zmq.Reply(common),
  };
}

export class Sockets {
  private readonly queues: Record<RoutedChannel | "iopub", SendQueue<Outgoing>>;

  static async bind(connection: Connection): Promise<Sockets> {
    const sockets = createSockets(await import("zeromq"), connection);
    await Promise.all(
      CHANNELS.map(async (channel) => {
        const address = addressOf(connection, channel);
        await sockets[channel].bind(address).catch((error: Error) => {
          throw new Error(`cannot listen on ${address}: ${error.message}`);
        });
      }),
    );
    return new Sockets(sockets, new Wire(connection));
  }

  private constructor(
    private readonly sockets: ReturnType<typeof createSockets>,
    private readonly wire: Wire,
  ) {
    const queue = (send: (frames: Frame[]) => Promise<unknown>) =>
      new SendQueue<Outgoing>((message) => send(this.framesOf(message)));
    this.queues = {
      shell: queue((frames) => sockets.shell.send(frames)),
      control: queue((frames) => sockets.control.send(frames)),
      stdin: queue((frames) => sendPatiently(sockets.stdin, frames)),
      iopub: queue((frames) => sockets.iopub.send(frames).catch(() => this.broadcastPatiently(frames))),
    };
    void this.echoHeartbeats();
    void this.welcomeSubscribers();
  }

  async listen(channel: RoutedChannel, handle: (message: Received) => void): Promise<void> {
    for await (const frames of this.sockets[channel]) {
      const message = this.wire.decode(frames);
      if (message) handle(message);
    }
  }

  /** Sends a message to whoever sent `parent`. */
  answer(channel: RoutedChannel, parent: Received, type: string, content: JsonObject): void {
    this.queues[channel].send({ address: parent.identities, parent, event: { type, content } });
  }

  publish(event: SessionEvent, parent?: Received): void {
    this.queues.iopub.send({ address: [event.type], parent, event });
  }

  /** Undefined if ZeroMQ has accepted all that was published; otherwise it settles when that is so. */
  backlog(): Promise<void> | undefined {
    return this.queues.iopub.sending;
  }

  async close(): Promise<void> {
    const unsent = Object.values(this.queues).map((queue) => queue.sending);
    await Promise.race([Promise.all(unsent), sleep(LINGER_MS)]);
    for (const socket of Object.values(this.sockets)) socket.close();
  }

  private framesOf({ address, parent, event }: Outgoing): Frame[] {
    const { type, content, metadata, buffers } = event;
    const parts = [
      this.wire.header(type),
      parent?.headerJson ?? "{}",
      metadata ? JSON.stringify(metadata) : "{}",
      JSON.stringify(content),
    ];
    return this.wire.frames(
      address,
      parts,
      buffers?.map((buffer) => Buffer.from(buffer, "base64")),
    );
  }

  /** A slow subscriber loses nothing. One that has stopped reading is passed over until it resumes. */
  private async broadcastPatiently(frames: Frame[]): Promise<void> {
    const { iopub } = this.sockets;
    if (await sendPatiently(iopub, frames)) return;
    iopub.noDrop = false;
    await iopub.send(frames);
    iopub.noDrop = true;
  }

  private async echoHeartbeats(): Promise<void> {
    for await (const frames of this.sockets.hb) await this.sockets.hb.send(frames);
  }

  private async welcomeSubscribers(): Promise<void> {
    for await (const [event] of this.sockets.iopub) {
      if (event[0] !== SUBSCRIBE) continue;
      const topic = event.subarray(1);
      const content = { subscription: topic.toString() };
      this.queues.iopub.send({ address: [topic], event: { type: "iopub_welcome", content } });
    }
  }
}

/** Retries while the peer is full or absent. Returns false if it still was when patience ran out. */
async function sendPatiently(socket: ZeroMq.Socket & ZeroMq.Writable, frames: Frame[]): Promise<boolean> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
    try {
      if (!socket.closed) await socket.send(frames);
      return true;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "EAGAIN" && code !== "EHOSTUNREACH") throw error;
    }
  }
  return false;
}
