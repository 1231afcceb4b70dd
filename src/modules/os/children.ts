// Child processes: `_posixsubprocess`, and the functions of `posix` that wait for one.
// The main thread starts and reaps them, since that takes Node's event loop.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { notImplementedError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { toArray } from "../../protocols/iteration.ts";
import { latin1Bytes } from "../../types/bytes/raw.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { addDescriptor, descriptorAt, fileAt, OpenFile, openDescriptors, tryFileAt } from "./descriptors.ts";
import { attempt, type ErrorName, errorNameOf, errorNumber, osError, systemCall } from "./errno.ts";
import { type ChildRequest, host } from "./host.ts";
import { nodeString } from "./paths.ts";
import { makePipesReal } from "./pipe.ts";
import { flushUnclosedFiles } from "./unclosed.ts";
import { waitFor } from "./waiting.ts";

const WNOHANG = 1;
const STOPPED = 0x7f;
/** What `fork_exec` returns for a child that never started. Waiting for it finds no such child. */
const NO_CHILD = 2 ** 31 - 1;

/** The children that nobody has waited for, each with its status once that is known. */
const children = new Map<number, number | undefined>();

function statusOf(pid: number): number | undefined {
  if (children.get(pid) === undefined) children.set(pid, host.reap(pid));
  return children.get(pid);
}

/** Becomes readable when a child ends. asyncio needs either this or a thread for each child. */
class ProcessFile extends OpenFile {
  constructor(private readonly pid: number) {
    super();
  }

  override isReadable(): boolean {
    if (this.pid === process.pid) return false;
    return !children.has(this.pid) || statusOf(this.pid) !== undefined;
  }

  tryRead = refuse;
  tryWrite = refuse;
  stat = refuse;
  close(): void {}

  get hostFd(): number {
    return refuse();
  }
}

function refuse(): never {
  throw osError("EINVAL");
}

type Program = Pick<ChildRequest, "file" | "args"> & Partial<ChildRequest>;

/** `files` has what the child gets as each of its descriptors. A failure is Node's error. */
function startChild(program: Program, files: (OpenFile | undefined)[]): number {
  flushUnclosedFiles();
  makePipesReal(files);
  const loans = new Map<OpenFile, ReturnType<OpenFile["lend"]>>();
  try {
    const stdio = Array.from(files, (file, fd) => {
      if (file === undefined) return "ignore";
      if (!loans.has(file)) loans.set(file, file.lend(fd === 0));
      return loans.get(file)?.fd as number;
    });
    const pid = host.spawn({ env: { ...process.env }, ...program, stdio });
    children.set(pid, undefined);
    return pid;
  } finally {
    for (const loan of loans.values()) loan.release?.();
  }
}

function inheritedFiles(kept: number[]): (OpenFile | undefined)[] {
  const files = [0, 1, 2].map(tryFileAt);
  for (const fd of kept) files[fd] = fileAt(fd);
  return files;
}

function waitpid(pid: number, options: number): [pid: number, status: number] {
  const candidates = pid > 0 ? [pid].filter((child) => children.has(child)) : [...children.keys()];
  if (candidates.length === 0) throw osError("ECHILD");
  const reapOne = (): [number, number] | undefined => {
    for (const child of candidates) {
      const status = statusOf(child);
      if (status !== undefined && children.delete(child)) return [child, status];
    }
    return undefined;
  };
  return options & WNOHANG ? (reapOne() ?? [0, 0]) : waitFor(reapOne);
}

/** Tries each path, as `execv` would be tried on each. Gives the process id, or why none started. */
function startFirst(
  paths: string[],
  program: Omit<Program, "file">,
  files: (OpenFile | undefined)[],
): number | ErrorName {
  let failure: ErrorName = "ENOENT";
  for (const path of paths) {
    const file = resolve(program.cwd ?? "", path);
    try {
      if (statSync(file, { throwIfNoEntry: false })) return startChild({ ...program, file }, files);
    } catch (thrown) {
      const name = errorNameOf(thrown);
      if (name === undefined) throw thrown;
      if (failure === "ENOENT" && name !== "ENOTDIR") failure = name;
    }
  }
  return failure;
}

function optional<T>(value: Value, convert: (value: Value) => T): T | undefined {
  return value === None ? undefined : convert(value);
}

function parseEnvironment(entries: Value): Record<string, string> {
  const pairs = toArray(entries).map(nodeString);
  return Object.fromEntries(
    pairs.map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]),
  );
}

defineModule("_posixsubprocess", "Starts programs for the subprocess module.", (m) => {
  m.function(
    "fork_exec(args, executable_list, close_fds: bool, pass_fds: tuple, cwd, env, p2cread: int, p2cwrite: int, c2pread: int, c2pwrite: int, errread: int, errwrite: int, errpipe_read: int, errpipe_write: int, restore_signals, call_setsid, pgid_to_set: int, gid, extra_groups, uid, child_umask: int, preexec_fn, allow_vfork, /)",
    "Start a program and return its process id. A failure to start is written to the error pipe.",
    (
      args,
      paths,
      closeFds,
      passFds,
      cwd,
      env,
      stdin,
      _a,
      _b,
      stdout,
      _c,
      stderr,
      _d,
      errorPipe,
      _e,
      newSession,
      group,
      gid,
      groups,
      uid,
      umask,
      preexec,
    ) => {
      if (preexec !== None || groups !== None || group > 0)
        throw notImplementedError(
          "Pyglass cannot fork, so it has no preexec_fn, extra_groups or joining of a process group",
        );
      const inheritable = closeFds ? [] : openDescriptors().filter((fd) => descriptorAt(fd).inheritable);
      const files = inheritedFiles([
        ...passFds.items.map((fd) => toSsize(fd)).filter((fd) => fd !== errorPipe),
        ...inheritable,
      ]);
      for (const [fd, given] of [stdin, stdout, stderr].entries()) if (given >= 0) files[fd] = fileAt(given);
      const program = {
        args: toArray(args).map(nodeString),
        cwd: optional(cwd, nodeString),
        env: optional(env, parseEnvironment) ?? { ...process.env },
        detached: isTrue(newSession) || group === 0,
        uid: optional(uid, toSsize),
        gid: optional(gid, toSsize),
      };
      const folder = attempt(() => statSync(program.cwd ?? "/"));
      const ownMask = umask < 0 ? undefined : host.umask(umask);
      try {
        const result = folder?.isDirectory()
          ? startFirst(toArray(paths).map(nodeString), program, files)
          : folder
            ? "ENOTDIR"
            : "ENOENT";
        if (typeof result === "number") return result;
        fileAt(errorPipe).write(
          latin1Bytes(
            `OSError:${errorNumber(result).toString(16)}:${folder?.isDirectory() ? "" : "noexec:chdir"}`,
          ),
        );
        return NO_CHILD;
      } finally {
        if (ownMask !== undefined) host.umask(ownMask);
      }
    },
  );
});

export function defineChildFunctions(m: ModuleBuilder): void {
  const signalOf = (status: number) => status & 0x7f;
  const codeOf = (status: number) => (status >> 8) & 0xff;
  m.attributes({ WNOHANG, WUNTRACED: 2 });
  m.function(
    "waitpid(pid: int, options: int, /)",
    "Wait for a child to end, and return its id and status.",
    (pid, options) => new PyTuple(waitpid(pid, options)),
  );
  m.function(
    "wait()",
    "Wait for any child to end, and return its id and status.",
    () => new PyTuple(waitpid(-1, 0)),
  );
  m.function(
    "pidfd_open(pid: int, flags: int = 0)",
    "A descriptor that is readable once a child has ended.",
    (pid) => {
      if (!children.has(pid) && pid !== process.pid) throw osError("ESRCH");
      return addDescriptor(new ProcessFile(pid));
    },
  );
  m.function("system(command)", "Run a shell command, and return its wait status.", (command) => {
    const program = { file: "/bin/sh", args: ["sh", "-c", nodeString(command)] };
    return waitpid(
      systemCall(() => startChild(program, inheritedFiles([]))),
      0,
    )[1];
  });
  m.function(
    "WIFEXITED(status: int)",
    "Whether the child ended by itself.",
    (status) => signalOf(status) === 0,
  );
  m.function(
    "WIFSIGNALED(status: int)",
    "Whether a signal ended the child.",
    (status) => signalOf(status) !== 0 && signalOf(status) !== STOPPED,
  );
  m.function(
    "WIFSTOPPED(status: int)",
    "Whether the child is stopped.",
    (status) => (status & 0xff) === STOPPED,
  );
  m.function("WEXITSTATUS(status: int)", "The child's exit code.", codeOf);
  m.function("WSTOPSIG(status: int)", "The signal that stopped the child.", codeOf);
  m.function("WTERMSIG(status: int)", "The signal that ended the child.", signalOf);
  m.function("waitstatus_to_exitcode(status: int)", "The exit code, or minus the signal.", (status) => {
    if (signalOf(status) === STOPPED)
      throw valueError(`process stopped by delivery of signal ${codeOf(status)}`);
    return signalOf(status) === 0 ? codeOf(status) : -signalOf(status);
  });
}
