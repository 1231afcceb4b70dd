// The `posix` module, which `os` wraps (Modules/posixmodule.c).

import { constants } from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { dictFrom } from "../../core/dict.ts";
import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import { str } from "../../core/str.ts";
import { allocateBytes } from "../../types/bytes/raw.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { sendSignal } from "../signal.ts";
import { defineChildFunctions } from "./children.ts";
import { defineDescriptorFunctions } from "./descriptor-functions.ts";
import { defineListing } from "./directory.ts";
import { osError, strerror } from "./errno.ts";
import { defineFileSystem } from "./file-system.ts";
import { host } from "./host.ts";
import { nodeString } from "./paths.ts";
import { fillRandomly, nodeOs } from "./system.ts";
import { monotonic } from "./waiting.ts";

const SIGABRT = 6;
const EXIT_CODES =
  "USAGE DATAERR NOINPUT NOUSER NOHOST UNAVAILABLE SOFTWARE OSERR OSFILE CANTCREAT IOERR TEMPFAIL PROTOCOL NOPERM CONFIG";
const FIRST_EXIT_CODE = 64;

const unameResult = structSequence("posix.uname_result", "What uname() tells.", [
  "sysname",
  "nodename",
  "release",
  "version",
  "machine",
]);
const timesResult = structSequence("posix.times_result", "What times() tells.", [
  "user",
  "system",
  "children_user",
  "children_system",
  "elapsed",
]);

function defineEnvironment(m: ModuleBuilder): void {
  const encoded = (text = "") => new PyBytes(encodeUtf8(text));
  m.attribute(
    "environ",
    dictFrom(Object.entries(process.env).map(([name, value]) => [encoded(name), encoded(value)])),
  );
  m.function("putenv(name, value, /)", "Set an environment variable.", (name, value) => {
    const key = nodeString(name);
    if (key.includes("=")) throw valueError("illegal environment variable name");
    if (key === "") throw osError("EINVAL");
    process.env[key] = nodeString(value);
  });
  m.function("unsetenv(name, /)", "Remove an environment variable.", (name) => {
    const key = nodeString(name);
    if (key === "" || key.includes("=")) throw osError("EINVAL");
    delete process.env[key];
  });
}

function defineProcess(m: ModuleBuilder): void {
  m.function("getpid()", "This process's id.", () => process.pid);
  m.function("getppid()", "The parent process's id.", () => process.ppid);
  for (const name of ["getuid", "geteuid", "getgid", "getegid"] as const)
    m.function(`${name}()`, "The id that the process runs as.", () => process[name]?.() ?? 0);
  m.function(
    "getgroups()",
    "The groups that the process is in.",
    () => new PyList(process.getgroups?.() ?? []),
  );
  m.function("getlogin()", "The user's name.", () => str(nodeOs().userInfo().username));
  m.function("kill(pid: int, signal: int, /)", "Send a signal to a process.", sendSignal);
  m.function("killpg(pgid: int, signal: int, /)", "Send a signal to a process group.", (group, signal) =>
    sendSignal(-group, signal),
  );
  m.function("_exit(status: int)", "End the process at once, flushing nothing.", (status) =>
    host.exit(status & 0xff),
  );
  m.function("abort()", "End the process with SIGABRT.", () => void process.kill(process.pid, SIGABRT));
  m.types(timesResult.type);
  m.function("times()", "The processor time used. That of children is not counted.", () => {
    const { user, system } = process.cpuUsage();
    return timesResult.make(
      [user / 1e6, system / 1e6, 0, 0, monotonic()].map((seconds) => new PyFloat(seconds)),
    );
  });
}

function defineMachine(m: ModuleBuilder): void {
  m.types(unameResult.type);
  m.function("uname()", "The system's name and version.", () => {
    const os = nodeOs();
    return unameResult.make([os.type(), os.hostname(), os.release(), os.version(), os.machine()].map(str));
  });
  m.function("cpu_count()", "How many processors there are.", () => nodeOs().cpus().length || undefined);
  m.function("urandom(size: ssize, /)", "Random bytes that are fit for cryptography.", (size) => {
    if (size < 0) throw valueError("negative argument not allowed");
    return new PyBytes(fillRandomly(allocateBytes(size)));
  });
  m.function("strerror(code: int, /)", "The message for an error number.", strerror);
}

defineModule("posix", "The operating system's services. Use them through the os module.", (m) => {
  for (const [name, value] of Object.entries(constants))
    if (/^(O_\w+|[FRWX]_OK)$/.test(name)) m.attribute(name, value);
  for (const [i, name] of EXIT_CODES.split(" ").entries()) m.attribute(`EX_${name}`, FIRST_EXIT_CODE + i);
  m.attributes({
    EX_OK: 0,
    O_ACCMODE: 3,
    error: Exc.OSError,
    _have_functions: new PyList([
      "HAVE_FCHMOD",
      "HAVE_FCHOWN",
      "HAVE_FTRUNCATE",
      "HAVE_FUTIMES",
      "HAVE_LCHOWN",
      "HAVE_LSTAT",
      "HAVE_LUTIMES",
    ]),
  });
  defineEnvironment(m);
  defineProcess(m);
  defineMachine(m);
  defineFileSystem(m);
  defineListing(m);
  defineDescriptorFunctions(m);
  defineChildFunctions(m);
});
