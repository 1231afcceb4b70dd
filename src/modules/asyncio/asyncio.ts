// The `_asyncio` module (Modules/_asynciomodule.c). The library has Python versions of all this, but their
// frames would show in tracebacks, and they are several times slower.

import { None } from "../../core/singletons.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { defineModule } from "../../types/define/module.ts";
import { futureType } from "./future.ts";
import {
  currentTasks,
  eagerTasks,
  enterTask,
  getEventLoop,
  getRunningLoop,
  leaveTask,
  running,
  scheduledTasks,
  swapCurrentTask,
} from "./loop.ts";
import { taskType } from "./task.ts";

defineModule("_asyncio", "Futures and tasks. Use them through the asyncio package.", (m) => {
  m.types(futureType, taskType);
  m.attributes({
    _scheduled_tasks: scheduledTasks(),
    _eager_tasks: eagerTasks,
    _current_tasks: currentTasks,
  });

  m.function("get_running_loop()", "The loop that is running.", getRunningLoop);
  m.function("get_event_loop()", "The loop that is running, or else the policy's.", getEventLoop);
  m.function("_get_running_loop()", "The loop that is running, or None.", () => running.loop);
  m.function("_set_running_loop(loop, /)", "Record which loop is running.", (loop) => {
    running.loop = loop;
  });

  m.function("current_task(loop=None)", "The task that is taking a step, or None.", (loop) =>
    currentTasks.get(loop === None ? getRunningLoop() : loop),
  );
  m.function("_enter_task(loop, task)", "Make a task current.", enterTask);
  m.function("_leave_task(loop, task)", "Make a task no longer current.", leaveTask);
  m.function(
    "_swap_current_task(loop, task)",
    "Make a task current, and return the one that was.",
    swapCurrentTask,
  );
  for (const [kind, tasks] of Object.entries({ task: scheduledTasks(), eager_task: eagerTasks })) {
    m.function(`_register_${kind}(task)`, "Add a task to those that all_tasks() finds.", (task) =>
      callMethod(tasks, "add", [task]),
    );
    m.function(`_unregister_${kind}(task)`, "Remove a task from those that all_tasks() finds.", (task) =>
      callMethod(tasks, "discard", [task]),
    );
  }
});
