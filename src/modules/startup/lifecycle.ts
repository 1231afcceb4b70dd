// Bringing Python up and shutting it down (Python/pylifecycle.c).

import { PyDict } from "../../core/dict.ts";
import { asException } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { newModule, type PyModule } from "../../core/module.ts";
import { None } from "../../core/singletons.ts";
import { callMethod, getAttr, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { codecNames } from "../../types/codecs/transcode.ts";
import { digitLimit } from "../../types/int/text.ts";
import { seedHashes } from "../../types/str/hash.ts";
import { runExitCallbacks } from "../atexit.ts";
import { importNativeModule } from "../import/native.ts";
import { openFile } from "../io/open.ts";
import { PyTextStream } from "../io/text-stream.ts";
import { initTextWrapper } from "../io/text-wrapper.ts";
import { finalizeSurvivors } from "../lifetime/sweep.ts";
import { tryFileAt } from "../os/descriptors.ts";
import { type Host, host } from "../os/host.ts";
import { adoptStandardDescriptors } from "../os/host-file.ts";
import { flushUnclosedFiles } from "../os/unclosed.ts";
import { catchInterrupts } from "../signal.ts";
import { modules, runtime, sysAttribute } from "../sys/state.ts";
import { config } from "./config.ts";
import { readEnvironment } from "./options.ts";
import { addSitePackages } from "./site.ts";

function openStandardStream(fd: number, name: string): void {
  const file = tryFileAt(fd);
  const stream = file && new PyTextStream();
  runtime.sys.set(`__${name}__`, stream ?? None);
  runtime.sys.set(name, stream ?? None);
  if (file === undefined || stream === undefined) return;
  const mode = fd === 0 ? "r" : "w";
  const isRaw = config.unbuffered && fd !== 0;
  const buffer = openFile(fd, `${mode}b`, isRaw ? 0 : -1, {}, false);
  const [encoding, errors] = config.ioEncoding.split(":");
  const byLine = !config.unbuffered && (fd === 2 || file.isTerminal);
  setAttr(isRaw ? buffer : getAttr(buffer, "raw"), "name", `<${name}>`);
  initTextWrapper(
    stream,
    buffer,
    encoding || "utf-8",
    fd === 2 ? "backslashreplace" : errors || "strict",
    "\n",
    byLine,
    config.unbuffered,
  );
  setAttr(stream, "mode", mode);
}

/** Starts Python, and gives `__main__`. */
export function initialize(services: Host): PyModule {
  Object.assign(host, services);
  readEnvironment();
  if (config.hashSeed !== undefined) seedHashes(config.hashSeed);
  digitLimit.value = config.maxStrDigits;
  codecNames.areChecked = config.devMode;
  adoptStandardDescriptors();
  catchInterrupts();

  runtime.sys = importNativeModule("sys").dict;
  const builtins = importNativeModule("builtins");
  hooks.builtins = builtins.dict;
  const main = newModule("__main__");
  main.dict.set("__annotations__", new PyDict());
  main.dict.set("__builtins__", builtins);
  modules.set("__main__", main);

  for (const [fd, name] of ["stdin", "stdout", "stderr"].entries()) openStandardStream(fd, name);
  if (config.warnOptions.length > 0) hooks.importModule("warnings");
  if (!config.noSite) addSitePackages();
  return main;
}

/** Whether the streams took all that they were given. */
export function flushStandardStreams(): boolean {
  let succeeded = true;
  for (const name of ["stderr", "stdout"]) {
    const stream = sysAttribute(name);
    try {
      if (stream !== undefined && !isTrue(tryGetAttr(stream, "closed") ?? false)) callMethod(stream, "flush");
    } catch (thrown) {
      if (name === "stdout" && runtime.isFinalizing) hooks.unraisable(asException(thrown), stream);
      succeeded = false;
    }
  }
  return succeeded;
}

/** Runs what is due at exit. Gives false if output was lost. */
export function finalize(): boolean {
  const threading = modules.get("threading") ?? None;
  try {
    if (threading !== None) callMethod(threading, "_shutdown");
  } catch (thrown) {
    hooks.unraisable(asException(thrown), threading);
  }
  runExitCallbacks();
  runtime.isFinalizing = true;
  finalizeSurvivors(false);
  const succeeded = flushStandardStreams();
  flushUnclosedFiles(true);
  finalizeSurvivors(true);
  return succeeded;
}
