// `pyglass` as `python`: runs what the command line names (Modules/main.c).

import { readFileSync, realpathSync, statSync, writeSync } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import type { PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import type { PyDict } from "../../core/dict.ts";
import { asException, isError, runtimeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { reprText } from "../../protocols/text.ts";
import { asBuffer, fromBuffer } from "../../types/bytes/raw.ts";
import { evalCode } from "../../vm/eval.ts";
import { activateDialects, activeDialects, knownDialects } from "../compile/dialects.ts";
import { compileSource } from "../compile/pipeline.ts";
import { installMachineryFor } from "../import/machinery.ts";
import { unmarshal } from "../marshal/read.ts";
import { tryFileAt } from "../os/descriptors.ts";
import { attempt, errorNameOf, errorNumber, strerror } from "../os/errno.ts";
import type { Host } from "../os/host.ts";
import { exitStatusOf, reportUncaught } from "../sys/errors.ts";
import { requiredSysAttribute } from "../sys/state.ts";
import { config, pythonVariable } from "./config.ts";
import { finalize, flushStandardStreams, initialize } from "./lifecycle.ts";
import { EarlyExit, readCommandLine } from "./options.ts";
import { showBanner, startPrompt } from "./prompt.ts";

const PYC_MAGIC = [0xcb, 0x0d, 0x0d, 0x0a];
const PYC_HEADER_SIZE = 16;
const ZIP_END_RECORD = "PK\x05\x06";
const SIGINT = 2;
/** No exit status is negative, so this one stands for death by SIGINT. */
const INTERRUPTED_STATUS = -SIGINT;
const LOST_OUTPUT_STATUS = 120;

/** A dialect that is not built in is defined by the module of its name, which may stand beside the program. */
function loadDialects(): void {
  for (const name of config.dialects) {
    if (!knownDialects().some((dialect) => dialect.name === name)) importIfFound(name);
  }
  activateDialects(config.dialects);
}

function importIfFound(name: string): void {
  if (callMethod(hooks.importModule("importlib.util"), "find_spec", [str(name)]) !== None)
    hooks.importModule(name);
}

function prependToPath(entry: string): void {
  callMethod(requiredSysAttribute("path"), "insert", [0, str(entry)]);
}

function compileProgram(source: string | Uint8Array, filename: string): PyCode {
  loadDialects();
  return compileSource(source, filename, "exec", { dialects: activeDialects(), isScript: true });
}

function runCode(code: PyCode, globals: PyDict): void {
  installMachineryFor(code);
  evalCode(code, globals, globals);
}

function runModule(name: string, altersArgv: boolean): void {
  if (config.dialects.length > 0)
    throw new EarlyExit(2, "pyglass: --dialect does not apply to modules; name the file");
  callMethod(hooks.importModule("runpy"), "_run_module_as_main", [str(name), altersArgv]);
}

function loadCompiled(bytes: Uint8Array): PyCode {
  if (PYC_MAGIC.some((byte, i) => bytes[i] !== byte)) throw runtimeError("Bad magic number in .pyc file");
  const code = unmarshal(bytes.subarray(PYC_HEADER_SIZE));
  if (code instanceof PyCode) return code;
  throw runtimeError("Bad code object in .pyc file");
}

function runScript(bytes: Uint8Array, filename: string, globals: PyDict): void {
  globals.set("__file__", str(filename));
  globals.set("__cached__", None);
  const isCompiled = filename.endsWith(".pyc") || (bytes[0] === PYC_MAGIC[0] && bytes[1] === PYC_MAGIC[1]);
  const source = config.skipFirstLine ? bytes.subarray(Math.max(bytes.indexOf(10), 0)) : bytes;
  runCode(isCompiled ? loadCompiled(bytes) : compileProgram(source, filename), globals);
}

function readScript(path: string): Uint8Array {
  try {
    return fromBuffer(readFileSync(path));
  } catch (thrown) {
    const errno = errorNumber(errorNameOf(thrown) ?? "EIO");
    throw new EarlyExit(
      2,
      `pyglass: can't open file ${reprText(str(path))}: [Errno ${errno}] ${strerror(errno)}`,
    );
  }
}

/** A folder or a zip file is run by importing its `__main__`. */
function runFile(given: string, globals: PyDict): void {
  const path = isAbsolute(given) ? given : join(process.cwd(), sep) + given;
  const bytes = attempt(() => statSync(path))?.isDirectory() ? undefined : readScript(path);
  if (bytes === undefined || (!path.endsWith(".pyc") && asBuffer(bytes).includes(ZIP_END_RECORD))) {
    prependToPath(path);
    runModule("__main__", false);
    return;
  }
  if (!config.safePath) prependToPath(dirname(attempt(() => realpathSync.native(path)) ?? path));
  runScript(bytes, path, globals);
}

function isInteractive(): boolean {
  return config.interactive > 0 || (tryFileAt(0)?.isTerminal ?? false);
}

function runTarget(globals: PyDict): void {
  const { target } = config;
  if (target.kind !== "file" && !config.safePath)
    prependToPath(target.kind === "module" ? process.cwd() : "");
  if (target.kind === "file") runFile(target.path, globals);
  else if (target.kind === "module") runModule(target.name, true);
  else if (target.kind === "command") runCode(compileProgram(`${target.source}\n`, "<string>"), globals);
  else if (!isInteractive()) runScript(readStandardInput(), "<stdin>", globals);
  else {
    config.inspect = 0;
    loadDialects();
    showBanner();
    const startup = pythonVariable("PYTHONSTARTUP");
    if (startup !== undefined) statusOf(() => runCode(compileSource(readScript(startup), startup), globals));
    startPrompt(globals);
  }
}

function readStandardInput(): Uint8Array {
  return (callMethod(getAttr(requiredSysAttribute("stdin"), "buffer"), "read") as PyBytes).bytes;
}

function statusOf(action: () => void): number {
  try {
    action();
    return 0;
  } catch (thrown) {
    if (thrown instanceof EarlyExit) {
      writeSync(thrown.status === 0 ? 1 : 2, `${thrown.message}\n`);
      return thrown.status;
    }
    const error = asException(thrown);
    flushStandardStreams();
    const exit = isError(thrown, Exc.SystemExit) && !config.inspect ? error : reportUncaught(error);
    return exit ? exitStatusOf(exit) : error.type === Exc.KeyboardInterrupt ? INTERRUPTED_STATUS : 1;
  }
}

/** Runs Python from start to finish, and gives its exit status. */
export function runPython(args: string[], host: Host): number {
  let globals: PyDict | undefined;
  let status = statusOf(() => {
    readCommandLine(args);
    globals = initialize(host).dict;

    runTarget(globals);
  });
  if (globals === undefined) return status;
  if (config.inspect && isInteractive()) {
    config.inspect = 0;
    status = statusOf(() => startPrompt(globals as PyDict));
  }
  const keptOutput = finalize();
  if (status !== INTERRUPTED_STATUS) return keptOutput ? status : LOST_OUTPUT_STATUS;
  // Only this tells a shell that it was interrupted too.
  host.catchSignal(SIGINT, false);
  process.kill(process.pid, SIGINT);
  return 128 + SIGINT;
}
