// Sends on one socket, one message at a time: zeromq refuses a send while another is under way.

import type { Frame } from "./wire.ts";

export class SendQueue {
  private last: Promise<void> = Promise.resolve();

  constructor(private readonly transmit: (frames: Frame[]) => Promise<void>) {}

  send(frames: Frame[]): void {
    this.last = this.last.then(() => this.transmit(frames));
  }

  /** Resolves once ZeroMQ has accepted everything queued so far. */
  emptied(): Promise<void> {
    return this.last;
  }
}
