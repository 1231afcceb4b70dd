// Runs a cell's code. Code that awaits runs on an asyncio loop that lasts as long as the session.

import { CodeFlag } from "../../compiler/code-unit.ts";
import type { PyCode } from "../../core/code.ts";
import type { PyDict } from "../../core/dict.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { importlib, installMachineryFor } from "../../modules/import/machinery.ts";
import { modules } from "../../modules/sys/state.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { evalCode } from "../../vm/eval.ts";
import { callIn } from "../python.ts";

/** Under ipykernel a loop is always running, so notebooks call these from cells that await nothing. */
const NEEDS_RUNNING_LOOP = ["create_task", "ensure_future", "get_running_loop"];
const RUNS_ITS_OWN_LOOP = ["run", "run_until_complete", "run_forever"];

let sessionLoop: Value | undefined;

export function runCode(code: PyCode, globals: PyDict, locals: Value): Value {
  if (importlib.installed === undefined) installMachineryFor(code);
  const evaluate = () => evalCode(code, globals, locals);
  if (code.flags & CodeFlag.COROUTINE) return runToCompletion(evaluate());
  if (!expectsRunningLoop(code)) return evaluate();

  callIn("asyncio", "_set_running_loop", [eventLoop()]);
  try {
    return evaluate();
  } finally {
    callIn("asyncio", "_set_running_loop", [None]);
  }
}

function expectsRunningLoop({ names }: PyCode): boolean {
  return (
    NEEDS_RUNNING_LOOP.some((name) => names.includes(name)) &&
    !RUNS_ITS_OWN_LOOP.some((name) => names.includes(name)) &&
    (names.includes("asyncio") || modules.has("asyncio"))
  );
}

function eventLoop(): Value {
  if (sessionLoop === undefined || isTrue(callMethod(sessionLoop, "is_closed"))) {
    // The public way to ask warns when no loop has been set.
    const current = ignoring(Exc.AttributeError, () =>
      getAttr(getAttr(callIn("asyncio", "get_event_loop_policy"), "_local"), "_loop"),
    );
    const isUsable = current !== undefined && current !== None && !isTrue(callMethod(current, "is_closed"));
    sessionLoop = isUsable ? current : callIn("asyncio", "new_event_loop");
  }
  callIn("asyncio", "set_event_loop", [sessionLoop]);
  return sessionLoop;
}

function runToCompletion(coroutine: Value): Value {
  const loop = eventLoop();
  const task = callMethod(loop, "create_task", [coroutine]);
  try {
    return callMethod(loop, "run_until_complete", [task]);
  } finally {
    // After an interrupt, the cell's `finally` blocks run now, and nothing of it resumes in a later cell.
    if (isTrue(callMethod(task, "cancel")))
      ignoring(Exc.BaseException, () => callMethod(loop, "run_until_complete", [task]));
  }
}
