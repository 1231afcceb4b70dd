// A kernel in a child process, driven by JupyterLab's own client library with no server between.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Kernel, KernelMessage, ServerConnection } from "@jupyterlab/services";
import { v4 as uuid } from "uuid";
import { CHANNELS, type Connection } from "../kernel/connection.ts";
import { ZeroMqWebSocket } from "./zeromq-websocket.ts";

const LOOPBACK = "127.0.0.1";
const SHUTDOWN_MS = 5000;

export interface KernelOptions {
  /** The path of dist/cli.js. */
  cli: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export class KernelProcess {
  /** Rejects when the process ends. */
  private readonly death: Promise<never>;

  static async start({ cli, cwd, env }: KernelOptions): Promise<KernelProcess> {
    const connection = await newConnection();
    const folder = mkdtempSync(join(tmpdir(), "pyglass-"));
    try {
      const file = join(folder, "connection.json");
      writeFileSync(file, JSON.stringify(connection));
      const child = spawn(process.execPath, [cli, "kernel", "-f", file], {
        cwd,
        env: { ...process.env, ...env, JPY_PARENT_PID: String(process.pid) },
        stdio: ["ignore", "inherit", "inherit"],
        // In a process group of its own, as under Jupyter, an interrupt also reaches its children.
        detached: true,
        windowsHide: true,
      });
      const kernel = new KernelProcess(child, connection, await connect(connection));
      await kernel.whileAlive(kernel.client.info);
      return kernel;
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  private constructor(
    readonly child: ChildProcess,
    readonly connection: Connection,
    readonly client: Kernel.IKernelConnection,
  ) {
    this.death = once(child, "exit").then(([status, signal]) => {
      throw new Error(`the kernel died (${signal ?? `exit status ${status}`})`);
    });
    this.death.catch(() => client.dispose());
  }

  whileAlive<T>(promise: Promise<T>): Promise<T> {
    return Promise.race([this.death, promise]);
  }

  interrupt(): void {
    this.control("interrupt_request", {});
  }

  async shutdown(): Promise<void> {
    if (!this.client.isDisposed) this.control("shutdown_request", { restart: false });
    const timer = setTimeout(() => this.child.kill("SIGKILL"), SHUTDOWN_MS);
    await this.death.catch(() => clearTimeout(timer));
  }

  /** The library leaves these requests to the server, so it has no types for them. */
  private control(type: string, content: object): void {
    const header = { msg_id: uuid(), msg_type: type, session: this.client.clientId };
    const message = { channel: "control", header, parent_header: {}, metadata: {}, content, buffers: [] };
    this.client
      .sendControlMessage(message as unknown as KernelMessage.IControlMessage, false)
      .done.catch(() => {});
  }
}

async function newConnection(): Promise<Connection> {
  const servers = CHANNELS.map(() => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const [shell_port, control_port, stdin_port, iopub_port, hb_port] = servers.map(
    (server) => (server.address() as AddressInfo).port,
  );
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return {
    transport: "tcp",
    ip: LOOPBACK,
    key: uuid(),
    shell_port,
    control_port,
    stdin_port,
    iopub_port,
    hb_port,
  };
}

async function connect(connection: Connection): Promise<Kernel.IKernelConnection> {
  const zmq = await import("zeromq");
  const { KernelConnection } = await import("@jupyterlab/services");
  const unchanged = (message: unknown) => message;
  // There is no server, so these are the only settings that are ever read.
  const serverSettings = {
    wsUrl: "ws://pyglass",
    WebSocket: ZeroMqWebSocket.bind(undefined, zmq, connection),
    serializer: { serialize: unchanged, deserialize: unchanged },
  } as unknown as ServerConnection.ISettings;
  // The library narrates its connection on standard output.
  console.debug = () => {};
  return new KernelConnection({ model: { id: uuid(), name: "pyglass" }, serverSettings });
}
