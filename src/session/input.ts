// `input()` and `getpass()` in a kernel, which ask the front end.

import { newError } from "../core/errors.ts";
import { Exc, exceptionType } from "../core/exception.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { pollNow } from "../core/thread.ts";
import { whenImported } from "../modules/import/watch.ts";
import { setAttr } from "../protocols/attribute.ts";
import { strText } from "../protocols/text.ts";
import { nativeFunction } from "../types/define/native.ts";
import { fromForeign } from "../unicode/text.ts";
import type { Shell } from "./shell.ts";
import type { MainThread } from "./thread/main-thread.ts";
import type { KernelServices } from "./thread/protocol.ts";

/** What a console sends for Ctrl-D. */
const END_OF_TRANSMISSION = "\x04";

const StdinNotImplementedError = exceptionType(
  "IPython.core.error.StdinNotImplementedError",
  Exc.NotImplementedError,
);

export function routeInput(shell: Shell, mainThread: MainThread<KernelServices, unknown>): void {
  const ask = (prompt: Value, isPassword: boolean) => {
    if (!shell.allowsInput)
      throw newError(StdinNotImplementedError, "this front end does not support input requests");
    const line = mainThread.call("input", [strText(prompt).toWellFormed(), isPassword], pollNow);
    if (line === END_OF_TRANSMISSION) throw newError(Exc.EOFError);
    return str(fromForeign(line));
  };
  const input = nativeFunction("input(prompt='')", "Ask the front end for a line.", (prompt) =>
    ask(prompt, false),
  );
  const getpass = nativeFunction(
    "getpass(prompt='Password: ', stream=None)",
    "Ask the front end for a secret.",
    (prompt) => ask(prompt, true),
  );
  hooks.builtins.set("input", input);
  whenImported("getpass", (module) => setAttr(module, "getpass", getpass));
}
