// The `pyglass` executable. Running Python is the common case, so it loads nothing else.

import { join } from "node:path";
import { VmThread } from "../kernel/vm-thread.ts";

const COMMANDS = ["kernel", "install", "lab", "run", "show", "help"];

const args = process.argv.slice(2);
if (COMMANDS.includes(args[0])) require(join(__dirname, "commands.js"));
else new VmThread({ kind: "python", args });
