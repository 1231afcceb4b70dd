// Whoever is looking at the output: a notebook's front end or, for a script, standard output.

import { write } from "./python.ts";
import type { JsonObject, SessionEvent } from "./thread/protocol.ts";

export interface Frontend {
  publish(event: SessionEvent): void;
}

const standardOutput: Frontend = {
  publish({ type, content }) {
    const text = type.endsWith("display_data") ? (content.data as JsonObject)["text/plain"] : undefined;
    if (typeof text === "string") write(`${text}\n`);
    if (type === "error") write(`${(content.traceback as string[]).join("\n")}\n`, "stderr");
  },
};

let frontend = standardOutput;

export function publish(event: SessionEvent): void {
  frontend.publish(event);
}

/** Returns the front end that it replaces. */
export function setFrontend(next: Frontend): Frontend {
  const previous = frontend;
  frontend = next;
  return previous;
}
