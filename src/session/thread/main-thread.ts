// The worker's end of the channel: typed calls to the main thread, and requests from it.

import { receiveMessageOnPort } from "node:worker_threads";
import type { Answer, Call, Launch, Services, ToVm } from "./channel.ts";
import { Lingerer } from "./linger.ts";

export class MainThread<S extends Services<S>, Request = never> {
  private lastId = 0;
  /** The doorbell's count when messages were last collected. */
  private rings = 0;
  private readonly lingerer = new Lingerer();
  private readonly hasRung = () => Atomics.load(this.launch.doorbell, 0) !== this.rings;
  private readonly awaited = new Map<number, Answer | undefined>();
  private readonly requests: Request[] = [];

  constructor(private readonly launch: Launch) {}

  /** Calls a service without waiting. Calls arrive in the order they were made. */
  notify<Name extends keyof S & string>(name: Name, ...args: Parameters<S[Name]>): void {
    this.launch.port.postMessage({ name, args } satisfies Call);
  }

  /** Calls a service and waits for its result. `onWake` runs at each signal, and may throw to give up. */
  call<Name extends keyof S & string>(
    name: Name,
    args: Parameters<S[Name]>,
    onWake?: () => void,
  ): Awaited<ReturnType<S[Name]>> {
    const id = ++this.lastId;
    this.awaited.set(id, undefined);
    try {
      this.launch.port.postMessage({ id, name, args } satisfies Call);
      const answer = this.waitFor(() => this.awaited.get(id), onWake);
      if ("failure" in answer) throw Object.assign(new Error(), answer.failure);
      return answer.value as Awaited<ReturnType<S[Name]>>;
    } finally {
      this.awaited.delete(id);
    }
  }

  nextRequest(): Request {
    const take = () => this.waitFor(() => this.requests.shift());
    if (this.requests.length > 0) return take();
    return this.lingerer.next(this.hasRung, take);
  }

  /** The last of the requests that have come and are still to be taken. */
  lastWaiting(): Request | undefined {
    return this.requests.at(-1);
  }

  private waitFor<T>(take: () => T | undefined, onWake?: () => void): T {
    const { doorbell } = this.launch;
    for (;;) {
      // Read first: a ring between here and the wait then ends the wait at once.
      const rings = Atomics.load(doorbell, 0);
      this.rings = rings;
      this.collectMessages();
      const found = take();
      if (found !== undefined) return found;
      onWake?.();
      Atomics.wait(doorbell, 0, rings);
    }
  }

  private collectMessages(): void {
    const { port } = this.launch;
    for (let entry = receiveMessageOnPort(port); entry; entry = receiveMessageOnPort(port)) {
      const message: ToVm = entry.message;
      if ("request" in message) this.requests.push(message.request as Request);
      else if (this.awaited.has(message.id)) this.awaited.set(message.id, message);
    }
  }
}
