// A kernel's session: starts Python, then answers the kernel's requests until it is shut down.

import { ignoring } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import { poll } from "../core/thread.ts";
import { whenImported } from "../modules/import/watch.ts";
import { libraryFolder } from "../modules/library-archive.ts";
import { setDescriptor } from "../modules/os/descriptors.ts";
import type { Host } from "../modules/os/host.ts";
import { flushUnclosedFiles } from "../modules/os/unclosed.ts";
import { whileWaiting } from "../modules/os/waiting.ts";
import { finalize, initialize } from "../modules/startup/lifecycle.ts";
import { requiredSysAttribute, runtime } from "../modules/sys/state.ts";
import { callMethod, getAttr } from "../protocols/attribute.ts";
import { shareSourcesWithLinecache } from "./cell/sources.ts";
import { setFrontend } from "./frontend.ts";
import { routeInput } from "./input.ts";
import { furnishNamespace } from "./namespace.ts";
import { listOfTexts, textsOf } from "./python.ts";
import { answer } from "./requests.ts";
import { Shell } from "./shell.ts";
import { CellOutput } from "./standard-files.ts";
import { OutStream, outStreamType } from "./streams.ts";
import type { MainThread } from "./thread/main-thread.ts";
import { OutboxWriter } from "./thread/outbox.ts";
import {
  type Finalize,
  haltsQueue,
  type JsonObject,
  type KernelServices,
  type SessionRequest,
} from "./thread/protocol.ts";

export function serveKernel(
  mainThread: MainThread<KernelServices, SessionRequest | Finalize>,
  memory: SharedArrayBuffer,
  host: Host,
  beforeExit: () => void,
): never {
  const outbox = new OutboxWriter(memory, () => mainThread.notify("readOutbox"));
  const shell = new Shell(initialize(host));
  const outputs = routeOutput(outbox);
  routeInput(shell, mainThread);
  shareSourcesWithLinecache();
  furnishNamespace(shell);
  // The current folder comes after the library, so that a notebook's `random.py` cannot break the session.
  const path = requiredSysAttribute("path");
  callMethod(path, "insert", [textsOf(path).indexOf(libraryFolder()) + 1, ""]);
  runtime.sys.set("argv", listOfTexts(["pyglass-kernel"]));

  const conclude = (type: "reply" | "finalized", content: JsonObject) => {
    ignoring(Exc.BaseException, flushUnclosedFiles);
    for (const output of outputs) {
      output.collect();
      output.isLent = false;
    }
    outbox.emit({ type, content });
    outbox.wakeReader();
  };
  for (let isHalted = false; ;) {
    const request = mainThread.nextRequest();
    if (request.type === "finalize") {
      // The interrupt that stops the last cell is not meant for the exit functions.
      ignoring(Exc.BaseException, poll);
      finalize();
      beforeExit();
      conclude("finalized", {});
    } else if (!(request.isAhead && isHalted) && mainThread.lastWaiting()?.type !== "finalize") {
      const reply = answer(request, shell);
      isHalted = haltsQueue(request, reply);
      conclude("reply", reply);
    }
  }
}

function routeOutput(outbox: OutboxWriter): CellOutput[] {
  const outputs = [new CellOutput("stdout", outbox), new CellOutput("stderr", outbox)];
  const collect = () => {
    for (const output of outputs) if (output.isLent) output.collect();
  };
  for (const output of outputs) {
    setDescriptor(output.hostFd, output, true);
    const stream = new OutStream(output);
    for (const name of [output.name, `__${output.name}__`]) runtime.sys.set(name, stream);
  }
  whenImported("io", (io) => callMethod(getAttr(io, "TextIOBase"), "register", [outStreamType]));
  whileWaiting.add(collect);
  setFrontend({
    publish(event) {
      collect();
      outbox.emit(event);
    },
  });
  return outputs;
}
