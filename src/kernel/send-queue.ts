// Sends on one socket, one message at a time: zeromq refuses a send while another is under way.

export class SendQueue<Item> {
  private readonly waiting: Item[] = [];
  /** Set while anything is unsent, and settled once it all has been. */
  sending: Promise<void> | undefined;

  constructor(private readonly transmit: (item: Item) => Promise<unknown>) {}

  send(item: Item): void {
    this.waiting.push(item);
    this.sending ??= this.drain();
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) for (const item of this.waiting.splice(0)) await this.transmit(item);
    this.sending = undefined;
  }
}
