// The `select` module (Modules/selectmodule.c). Of its mechanisms, only `select` itself is offered.

import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { toArray } from "../../protocols/iteration.ts";
import { defineModule } from "../../types/define/module.ts";
import { toDuration } from "../time/clocks.ts";
import { toDescriptor } from "./descriptor-functions.ts";
import { fileAt } from "./descriptors.ts";
import { waitFor } from "./waiting.ts";

function select(readers: Value, writers: Value, exceptional: Value, timeout: Value): PyTuple {
  const seconds = timeout === None ? Infinity : toDuration(timeout);
  if (seconds < 0) throw valueError("timeout must be non-negative");
  const [toRead, toWrite] = [readers, writers, exceptional].map((given) =>
    toArray(given).map((object) => ({ object, file: fileAt(toDescriptor(object)) })),
  );
  const probe = () => {
    const readable = toRead.filter(({ file }) => file.isReadable());
    const writable = toWrite.filter(({ file }) => file.isWritable());
    return readable.length + writable.length > 0 ? [readable, writable, []] : undefined;
  };
  const ready = waitFor(probe, seconds) ?? [[], [], []];
  return new PyTuple(ready.map((entries) => new PyList(entries.map(({ object }) => object))));
}

defineModule("select", "Waiting until files are ready.", (m) => {
  m.attributes({ error: Exc.OSError, PIPE_BUF: 4096 });
  m.function(
    "select(rlist, wlist, xlist, timeout=None, /)",
    "Wait until some of the files are ready, and return those.",
    select,
  );
});
