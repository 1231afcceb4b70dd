// Jupyter's wire format: a message as signed ZeroMQ frames.

import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from "node:crypto";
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
  /** Every message that answers this one carries its header. */
  headerJson: string;
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export class Wire {
  private readonly session = uuid();
  private readonly algorithm: string;
  /** An empty key turns signing off. */
  private readonly key: KeyObject | undefined;
  private composed = 0;
  private readonly clock = { time: 0, text: "" };
  private recent = new Set<string>();
  private older = new Set<string>();

  constructor({ key, signature_scheme = "hmac-sha256" }: Pick<Connection, "key" | "signature_scheme">) {
    this.key = key === "" ? undefined : createSecretKey(key, "utf8");
    this.algorithm = signature_scheme.replace(/^hmac-/, "");
  }

  /** The JSON of a new message's header. Ids are numbered within the session, as jupyter_client's are. */
  header(type: string): string {
    const { session, clock } = this;
    const time = Date.now();
    if (time !== clock.time) Object.assign(clock, { time, text: new Date(time).toISOString() });
    return `{"msg_id":"${session}_${++this.composed}","msg_type":"${type}","session":"${session}","username":"pyglass","date":"${clock.text}","version":"${PROTOCOL_VERSION}"}`;
  }

  /** The frames of a message that is given as the JSON of its header, parent, metadata and content. */
  frames(identities: Frame[], parts: string[], buffers: Frame[] = []): Frame[] {
    return [...identities, DELIMITER, this.sign(parts.join("")), ...parts, ...buffers];
  }

  encode({ header, parent_header, metadata, content, buffers }: Message): Frame[] {
    const parts = [header, parent_header, metadata, content].map((part) => JSON.stringify(part));
    return this.frames([], parts, buffers);
  }

  /** Returns undefined for a message that is malformed, wrongly signed or replayed. */
  decode(frames: Buffer[]): Received | undefined {
    const delimiter = frames.findIndex(
      (frame) => frame.length === DELIMITER.length && frame.equals(DELIMITER),
    );
    const end = delimiter + 2 + JSON_FRAMES;
    if (delimiter < 0 || frames.length < end) return undefined;
    const parts = frames.slice(delimiter + 2, end);
    if (!this.isAuthentic(frames[delimiter + 1], parts)) return undefined;

    const texts = parts.map((part) => part.toString());
    const [header, parent, metadata, content] = texts.map(parseObject);
    if (!header || !content || !isHeader(header)) return undefined;
    return {
      identities: frames.slice(0, delimiter),
      header,
      headerJson: texts[0],
      parent_header: parent ?? {},
      metadata: metadata ?? {},
      content,
      buffers: frames.slice(end),
    };
  }

  private sign(content: Frame): string {
    return this.key ? createHmac(this.algorithm, this.key).update(content).digest("hex") : "";
  }

  private isAuthentic(signature: Buffer, parts: Buffer[]): boolean {
    if (!this.key) return true;
    const expected = this.sign(Buffer.concat(parts));
    if (signature.length !== expected.length || !timingSafeEqual(signature, Buffer.from(expected)))
      return false;
    if (this.recent.has(expected) || this.older.has(expected)) return false;
    if (this.recent.size === REMEMBERED_SIGNATURES) [this.older, this.recent] = [this.recent, new Set()];
    this.recent.add(expected);
    return true;
  }
}

function isHeader(part: JsonObject): part is Message["header"] {
  return typeof part.msg_id === "string" && typeof part.msg_type === "string";
}

function parseObject(json: string): JsonObject | undefined {
  if (json === "{}") return {};
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
