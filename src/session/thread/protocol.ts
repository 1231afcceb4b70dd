// What the kernel and its session say to each other. Contents have the shapes of Jupyter's messages.

import type { ProcessServices } from "./channel.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type StreamName = "stdout" | "stderr";

/** The shell messages that need the session, and the type of each field that it relies on. */
export const SESSION_REQUESTS = {
  execute_request: { code: "string" },
  complete_request: { code: "string", cursor_pos: "number" },
  inspect_request: { code: "string", cursor_pos: "number" },
  is_complete_request: { code: "string" },
  history_request: { hist_access_type: "string" },
  comm_info_request: {},
  comm_open: { comm_id: "string", target_name: "string" },
  comm_msg: { comm_id: "string" },
  comm_close: { comm_id: "string" },
} as const;

export type RequestType = keyof typeof SESSION_REQUESTS;

type Checked<Fields> = { [Name in keyof Fields]: Fields[Name] extends "string" ? string : number };

/** The last request, which no front end can send. */
export type Finalize = { type: "finalize" };

export interface SessionRequest<Type extends RequestType = RequestType> {
  type: Type;
  content: Checked<(typeof SESSION_REQUESTS)[Type]> & Partial<JsonObject>;
  buffers: Uint8Array[];
  /** It was handed over before the one in front was answered, so it lapses if that one halts the queue. */
  isAhead: boolean;
}

/** Whether the cells that are queued behind this request are to be aborted. */
export function haltsQueue({ type, content }: SessionRequest, reply: JsonObject): boolean {
  return (
    type === "execute_request" &&
    reply.status === "error" &&
    content.stop_on_error !== false &&
    !content.silent
  );
}

/** Whether an `execute_request` takes the next number, and goes into the history. */
export function isNumbered({ silent, store_history, code }: Partial<JsonObject>): boolean {
  return silent !== true && store_history !== false && String(code).trim() !== "";
}

/** A message for iopub. The type "reply" ends the current request instead, and "finalized" the session. */
export interface SessionEvent {
  type: string;
  content: JsonObject;
  metadata?: JsonObject;
  /** In base64. */
  buffers?: string[];
}

export interface KernelServices extends ProcessServices {
  readOutbox(): void;
  /** Asks the front end that sent the current request for a line. */
  input(prompt: string, password: boolean): Promise<string>;
}
