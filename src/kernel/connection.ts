// The connection file, by which Jupyter tells a kernel where to listen and how to sign.

import { readFileSync } from "node:fs";

export const CHANNELS = ["shell", "control", "stdin", "iopub", "hb"] as const;
export type Channel = (typeof CHANNELS)[number];

export type Connection = Record<`${Channel}_port`, number> & {
  transport: "tcp" | "ipc";
  ip: string;
  key: string;
  signature_scheme?: string;
  curve_secretkey?: string;
};

export function readConnection(path: string): Connection {
  const text = readFileSync(path, "utf8");
  try {
    const connection: Connection = { transport: "tcp", ip: "127.0.0.1", ...JSON.parse(text) };
    const missing = CHANNELS.find((channel) => !Number.isInteger(connection[`${channel}_port`]));
    if (missing) throw new Error(`it has no ${missing}_port`);
    if (typeof connection.key !== "string") throw new Error("it has no key");
    return connection;
  } catch (error) {
    throw new Error(`${path} is not a connection file: ${(error as Error).message}`);
  }
}

export function addressOf(connection: Connection, channel: Channel): string {
  const { transport, ip } = connection;
  return `${transport}://${ip}${transport === "ipc" ? "-" : ":"}${connection[`${channel}_port`]}`;
}
