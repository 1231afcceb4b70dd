// The link between the main thread and the worker that runs Python.
//
// The VM never returns to Node's event loop, so it takes messages off its port by hand and sleeps on
// shared memory. Both threads load this file; it must import nothing of the VM.

import type { MessagePort } from "node:worker_threads";
import type { ChildRequest, Host } from "../../modules/os/host.ts";

/** What only the main thread can do. The VM calls these, and blocks until they return. */
export interface ProcessServices extends Omit<Host, "spawn"> {
  spawn(request: ChildRequest): Promise<number>;
}

export type Task = { kind: "python"; args: string[] } | { kind: "session"; outbox: SharedArrayBuffer };

/** The worker's `workerData`. */
export interface Launch {
  task: Task;
  port: MessagePort;
  /** Element 0 has bit N set while signal N is pending. */
  signals: Int32Array;
  /** Element 0 counts the messages and signals sent to the VM, which sleeps on it. */
  doorbell: Int32Array;
  /** The size of the heap, in bytes, past which Python code gets a MemoryError. */
  memoryLimit: number;
}

/** A call from the VM. One without an `id` expects no answer. */
export interface Call {
  id?: number;
  name: string;
  args: unknown[];
}

/** An error's own fields, such as `code` and `errno`, which structured cloning would drop. */
export type Failure = { message: string } & Record<string, unknown>;

export type Answer = { id: number; value: unknown } | { id: number; failure: Failure };

export type ToVm = Answer | { request: unknown };

/** An interface all of whose members are functions. */
export type Services<S> = { [Name in keyof S]: (...args: never[]) => unknown };
