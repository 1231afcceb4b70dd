// The worker's first script: loads the VM, and runs it.

import { workerData } from "node:worker_threads";
import type { Launch } from "../session/thread/channel.ts";
import { Scripts } from "./scripts.ts";
import type * as Vm from "./vm-entry.ts";

const scripts = new Scripts(__dirname);
const vm = scripts.loadCore() as typeof Vm;
// Keep the VM inside a microtask: V8 works out no message for a `throw` there, which makes it seven times cheaper.
Promise.resolve().then(() => vm.main(workerData as Launch, () => scripts.saveCoreCache()));
