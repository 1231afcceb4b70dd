// What a Jupyter server does for a browser, in small: a kernel's sockets in the shape of one WebSocket.

import { v4 as uuid } from "uuid";
import type * as ZeroMq from "zeromq";
import { addressOf, type Connection } from "../kernel/connection.ts";
import { SendQueue } from "../kernel/send-queue.ts";
import type { RoutedChannel } from "../kernel/sockets.ts";
import { type Frame, type Message, Wire } from "../kernel/wire.ts";

type ChannelMessage = Message & { channel: string };

const OPTIONS = { linger: 0, reconnectInterval: 5 };

/** It carries messages as objects, so it goes with a serializer that does nothing. */
export class ZeroMqWebSocket {
  readonly protocol = "";
  onopen?: () => void;
  onmessage?: (event: { data: ChannelMessage }) => void;

  private readonly wire: Wire;
  private readonly sockets: ZeroMq.Socket[] = [];
  private readonly queues = new Map<string, SendQueue<Frame[]>>();

  constructor(
    zmq: typeof ZeroMq,
    private readonly connection: Connection,
  ) {
    this.wire = new Wire(connection);
    // The kernel finds the stdin socket by the identity of the shell socket.
    const routingId = uuid();
    for (const channel of ["shell", "control", "stdin"] as const) {
      const dealer = new zmq.Dealer({ ...OPTIONS, routingId });
      this.queues.set(
        channel,
        new SendQueue<Frame[]>(async (frames) => (dealer.closed ? undefined : dealer.send(frames))),
      );
      void this.listen(channel, dealer);
    }
    const subscriber = new zmq.Subscriber(OPTIONS);
    subscriber.subscribe();
    void this.listen("iopub", subscriber);
  }

  send(message: ChannelMessage): void {
    this.queues.get(message.channel)?.send(this.wire.encode(message));
  }

  close(): void {
    for (const socket of this.sockets) socket.close();
  }

  private async listen(
    channel: RoutedChannel | "iopub",
    socket: ZeroMq.Dealer | ZeroMq.Subscriber,
  ): Promise<void> {
    this.sockets.push(socket);
    socket.connect(addressOf(this.connection, channel));
    for await (const frames of socket) {
      const message = this.wire.decode(frames);
      // The welcome shows that the subscription is live, so that no output can be missed.
      if (message?.header.msg_type === "iopub_welcome") this.onopen?.();
      else if (message) this.onmessage?.({ data: { ...message, channel } });
    }
  }
}
