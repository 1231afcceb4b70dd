// The `pyglass` executable. Running Python is the common case, so it loads nothing else.

import { join } from "node:path";
import { VmThread } from "../kernel/vm-thread.ts";

const COMMANDS = ["kernel", "install", "lab", "run", "show", "help"];
const OLDEST_NODE = 26;

const args = process.argv.slice(2);
if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  console.error(`pyglass: needs Node ${OLDEST_NODE} or later, and ${process.execPath} is ${process.version}`);
  process.exitCode = 1;
} else if (COMMANDS.includes(args[0])) require(join(__dirname, "commands.js"));
else new VmThread({ kind: "python", args });
