// `faulthandler`. Python code cannot crash Pyglass, so enabling it only records the wish.

import { notImplementedError } from "../core/errors.ts";
import { frameAt } from "../core/frame.ts";
import type { Value } from "../core/object.ts";
import { unlessNone } from "../core/singletons.ts";
import { thread } from "../core/thread.ts";
import { encodeUtf8 } from "../types/codecs/utf-8.ts";
import { defineModule } from "../types/define/module.ts";
import { toDescriptor } from "./os/descriptor-functions.ts";
import { fileAt } from "./os/descriptors.ts";
import { config } from "./startup/config.ts";
import { requiredSysAttribute } from "./sys/state.ts";
import { THREAD_ID } from "./thread.ts";

function dumpTraceback(file: Value, namesThread: boolean): void {
  let text = `${namesThread ? `Current thread 0x${THREAD_ID.toString(16).padStart(16, "0")}` : "Stack"} (most recent call first):\n`;
  for (let { depth } = thread; depth > 0; depth--) {
    const { routine, line } = frameAt(depth);
    text += `  File "${routine.code.filename}", line ${line} in ${routine.code.name}\n`;
  }
  fileAt(toDescriptor(unlessNone(file) ?? requiredSysAttribute("stderr"))).write(
    encodeUtf8(text, "backslashreplace"),
  );
}

defineModule("faulthandler", "Prints the stack on request.", (m) => {
  let isEnabled = config.devMode || config.xOptions.has("faulthandler");
  m.function("is_enabled()", "Whether enable() was called.", () => isEnabled);
  m.function(
    "enable(file=None, all_threads: bool = True)",
    "Ask for the stack to be printed after a crash.",
    () => {
      isEnabled = true;
    },
  );
  m.function("disable()", "Undo enable(), and tell whether it had been called.", () => {
    const wasEnabled = isEnabled;
    isEnabled = false;
    return wasEnabled;
  });
  m.function("dump_traceback(file=None, all_threads: bool = True)", "Print the stack.", dumpTraceback);
  m.function("dump_traceback_later(*args, **kwargs)", "Raise NotImplementedError.", () => {
    throw notImplementedError("dump_traceback_later() needs a second thread, and Pyglass runs Python on one");
  });
  m.function("cancel_dump_traceback_later()", "Do nothing, since no dump can be waiting.", () => undefined);
});
