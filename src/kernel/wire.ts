// Jupyter's wire format: a message as signed ZeroMQ frames.

import { createHmac, timingSafeEqual } from "node:crypto";
import { v4 as uuid } from "uuid";
import type { JsonObject } from "../session/thread/protocol.ts";
import type { Connection } from "./connection.ts";

export const PROTOCOL_VERSION = "5.5";

const DELIMITER = Buffer.from("<IDS|MSG>");
const JSON_FRAMES = 4;
/** Replays are recognised among at least this many of the latest messages. */
const REMEMBERED_SIGNATURES = 1 << 15;

export type Frame = Uint8Array | string;

export interface Message {
  header: JsonObject & { msg_id: string; msg_type: string };
  parent_header: JsonObject;
  metadata: JsonObject;
  content: JsonObject;
  buffers: Uint8Array[];
}

export interface Received extends Message {
  /** The frames before the delimiter, which route a reply to the sender. */
  identities: Buffer[];
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export class Wire {
  private readonly session = uuid();
  private readonly algorithm: string;
  private readonly key: string;
  private recent = new Set<string>();
  private older = new Set<string>();

  constructor({ key, signature_scheme = "hmac-sha256" }: Pick<Connection, "key" | "signature_scheme">) {
    this.key = key;
    this.algorithm = signature_scheme.replace(/^hmac-/, "");
  }

  compose(type: string, content: JsonObject, parent?: Message): Message {
    const header = {
      msg_id: uuid(),
      msg_type: type,
      session: this.session,
      username: "pyglass",
      date: new Date().toISOString(),
      version: PROTOCOL_VERSION,
    };
    return { header, parent_header: parent?.header ?? {}, metadata: {}, content, buffers: [] };
  }

  encode(message: Message, identities: Frame[] = []): Frame[] {
    const { header, parent_header, metadata, content, buffers } = message;
    const parts = [header, parent_header, metadata, content].map((part) => JSON.stringify(part));
    return [...identities, DELIMITER, this.sign(parts.join("")), ...parts, ...buffers];
  }

  /** Returns undefined for a message that is malformed, wrongly signed or replayed. */
  decode(frames: Buffer[]): Received | undefined {
    const delimiter = frames.findIndex((frame) => frame.equals(DELIMITER));
    const [signature, ...rest] = frames.slice(delimiter + 1);
    if (delimiter < 0 || rest.length < JSON_FRAMES) return undefined;
    const parts = rest.slice(0, JSON_FRAMES);
    if (!this.isAuthentic(signature, parts)) return undefined;

    const [header, parent, metadata, content] = parts.map(parseObject);
    if (!header || !content) return undefined;
    const { msg_id, msg_type } = header;
    if (typeof msg_id !== "string" || typeof msg_type !== "string") return undefined;
    return {
      identities: frames.slice(0, delimiter),
      header: { ...header, msg_id, msg_type },
      parent_header: parent ?? {},
      metadata: metadata ?? {},
      content,
      buffers: rest.slice(JSON_FRAMES),
    };
  }

  /** An empty key turns signing off. */
  private sign(content: Frame): string {
    return this.key === "" ? "" : createHmac(this.algorithm, this.key).update(content).digest("hex");
  }

  private isAuthentic(signature: Buffer, parts: Buffer[]): boolean {
    if (this.key === "") return true;
    const expected = this.sign(Buffer.concat(parts));
    if (signature.length !== expected.length || !timingSafeEqual(signature, Buffer.from(expected)))
      return false;
    if (this.recent.has(expected) || this.older.has(expected)) return false;
    if (this.recent.size === REMEMBERED_SIGNATURES) [this.older, this.recent] = [this.recent, new Set()];
    this.recent.add(expected);
    return true;
  }
}

function parseObject(frame: Buffer): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(frame.toString());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
