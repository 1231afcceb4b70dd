// Running other programs: `!command`, %%bash and their kind.

import { StringDecoder } from "node:string_decoder";
import { PyBytes } from "../../core/bytes.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { sleep } from "../../modules/os/waiting.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { call } from "../../protocols/call.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import { callIn, listOfTexts, moduleAttribute, write } from "../python.ts";
import type { Shell } from "../shell.ts";
import type { StreamName } from "../thread/protocol.ts";
import { defineMagic, splitWords, usageError } from "./registry.ts";

const READ_SIZE = 1 << 16;
/** A write of this size to a pipe that has room never blocks. */
const PIPE_BUF = 512;
/** Death by SIGINT, as `subprocess` and as a shell report it. */
const INTERRUPTED_STATUSES = [-2, 130];
const SIGNAL_DELAY_SECONDS = 0.25;

export interface ProgramOptions {
  input?: string;
  /** Whether standard error is joined to standard output. */
  joinStreams?: boolean;
  onOutput?(text: string, stream: StreamName): void;
}

/** Runs a program, or a line for the system's shell, and passes on its output as it comes. */
export function runProgram(
  command: string | string[],
  { input, joinStreams, onOutput = write }: ProgramOptions,
): number {
  const constant = (name: string) => moduleAttribute("subprocess", name);
  const isLine = typeof command === "string";
  const child = callIn("subprocess", "Popen", [isLine ? str(command) : listOfTexts(command)], {
    shell: isLine,
    bufsize: 0,
    stdin: constant("PIPE"),
    stdout: constant("PIPE"),
    stderr: constant(joinStreams ? "STDOUT" : "PIPE"),
  });
  try {
    relay(child, Buffer.from(input ?? ""), onOutput);
    const status = Number(callMethod(child, "wait"));
    // An interrupt may have reached the child a moment before it reaches us.
    if (INTERRUPTED_STATUSES.includes(status)) sleep(SIGNAL_DELAY_SECONDS);
    return status;
  } finally {
    // After an interrupt the child is still running.
    callMethod(child, "kill");
    callMethod(child, "__exit__", [None, None, None]);
  }
}

function relay(child: Value, input: Uint8Array, onOutput: (text: string, stream: StreamName) => void): void {
  const stdin = getAttr(child, "stdin");
  const sources = new Map<Value, { stream: StreamName; decoder: StringDecoder }>();
  for (const stream of ["stdout", "stderr"] as const) {
    const pipe = getAttr(child, stream);
    if (pipe !== None) sources.set(pipe, { stream, decoder: new StringDecoder() });
  }
  for (let unsent = input; sources.size > 0;) {
    if (unsent.length === 0) callMethod(stdin, "close");
    const watched = [[...sources.keys()], unsent.length > 0 ? [stdin] : [], []].map(
      (pipes) => new PyList(pipes),
    );
    const [readable, writable] = itemsOf(callIn("select", "select", watched)).map(itemsOf);
    if (writable.length > 0) {
      const sent = ignoring(Exc.BrokenPipeError, () =>
        callMethod(stdin, "write", [new PyBytes(unsent.subarray(0, PIPE_BUF))]),
      );
      unsent = unsent.subarray(Number(sent ?? unsent.length));
    }
    for (const [pipe, { stream, decoder }] of sources) {
      if (!readable.includes(pipe)) continue;
      const { bytes } = getBuffer(callMethod(pipe, "read", [READ_SIZE]));
      onOutput(bytes.length > 0 ? decoder.write(Buffer.from(bytes)) : decoder.end(), stream);
      if (bytes.length === 0) sources.delete(pipe);
    }
  }
}

/** `!command`. Lines end as on the terminal that ipykernel gives it, so saved notebooks do not change. */
export function runCommand(shell: Shell, command: string): void {
  const onOutput = (text: string) => write(text.replace(/\r?\n/g, "\r\n"));
  shell.globals.set("_exit_code", runProgram(command, { joinStreams: true, onOutput }));
}

/** `lines = !command` */
export function commandOutput(shell: Shell, command: string): Value {
  let output = "";
  const onOutput = (text: string) => {
    output += text;
  };
  shell.globals.set("_exit_code", runProgram(command, { joinStreams: true, onOutput }));
  return callIn("IPython.utils.text", "SList", [callMethod(str(output), "splitlines")]);
}

/** Our own options may stand anywhere among the program's. */
function runScript(words: string[], script: string, shell: Shell): void {
  const take = (option: string, count: number) =>
    words.includes(option) ? words.splice(words.indexOf(option), count).at(-1) : undefined;
  const variables = { stdout: take("--out", 2), stderr: take("--err", 2) };
  const ignoresFailure = take("--no-raise-error", 1) !== undefined;
  if (words.length === 0) throw usageError("%%script takes the program to run.");

  const kept = { stdout: "", stderr: "" };
  const onOutput = (text: string, stream: StreamName) => {
    if (variables[stream]) kept[stream] += text;
    else write(text, stream);
  };
  const status = runProgram(words, { input: script, onOutput });
  if (variables.stdout) shell.globals.set(str(variables.stdout), str(kept.stdout));
  if (variables.stderr) shell.globals.set(str(variables.stderr), str(kept.stderr));
  if (status !== 0 && !ignoresFailure)
    throw call(moduleAttribute("subprocess", "CalledProcessError"), [status, str(words.join(" "))]);
}

const SCRIPT_OPTIONS = "[ARGS] [--out NAME] [--err NAME] [--no-raise-error]";

defineMagic("script", {
  doc: `%%script PROGRAM ${SCRIPT_OPTIONS}

Run a program with the rest of the cell as its input. --out and --err put its output in variables.`,
  expands: true,
  cell: (line, body, shell) => runScript(splitWords(line), body, shell),
});

for (const name of ["bash", "sh", "python", "python3"]) {
  const isPython = name.startsWith("python");
  defineMagic(name, {
    doc: `%%${name} ${SCRIPT_OPTIONS}\n\nRun the rest of the cell with ${isPython ? "a new Pyglass" : name}, as %%script does.`,
    expands: true,
    cell(line, body, shell) {
      const program = isPython ? strText(moduleAttribute("sys", "executable")) : name;
      runScript([program, ...splitWords(line)], body, shell);
    },
  });
}

defineMagic("sx", {
  doc: "%sx COMMAND\n%%sx\n\nThe same as !!COMMAND: run it and return its lines.",
  aliases: ["system"],
  expands: true,
  line: (line, shell) => commandOutput(shell, line),
  cell: (line, body, shell) => commandOutput(shell, `${line}\n${body}`),
});

for (const name of ["ls", "cat", "cp", "mv", "rm", "mkdir", "rmdir"]) {
  defineMagic(name, {
    doc: `%${name} [ARGS]\n\nThe same as !${name}.`,
    expands: true,
    bare: true,
    line: (line, shell) => runCommand(shell, `${name} ${line}`),
  });
}
