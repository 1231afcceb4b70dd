// Writes that wait in a buffer. CPython flushes a file when its last reference goes. We cannot see that
// moment, so files are flushed whenever something could notice: another `open`, a child process, the
// end of a cell, exit.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { OpenFile } from "./descriptors.ts";

export interface PendingWriter {
  /** Where the bytes will go, if that is a descriptor that is still open. */
  readonly destination: OpenFile | undefined;
  /** Passes the bytes one layer down. That layer then becomes a pending writer itself. */
  drain(): void;
}

/** Being here also keeps a writer alive until its bytes are out. */
export const pendingWriters = new Set<PendingWriter>();

/** Pipes and terminals are left until exit: a write there could block, and its timing can be seen. */
export function flushUnclosedFiles(isExiting = false): void {
  for (const writer of pendingWriters) {
    const { destination } = writer;
    if (destination !== undefined && !isExiting && !(destination.isRegular && destination.hostFd > 2))
      continue;
    pendingWriters.delete(writer);
    // After a failure the bytes stay in their buffer, and the file's owner meets the error.
    if (destination !== undefined) ignoring(Exc.Exception, () => writer.drain());
  }
}
