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
  for (let unsent = input; sources.size > 0; ) {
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

function runScript(command: string[], script: string): void {
  if (command.length === 0) throw usageError("%%script takes the program to run.");
  const status = runProgram(command, { input: script });
  if (status !== 0)
    throw call(moduleAttribute("subprocess", "CalledProcessError"), [status, str(command.join(" "))]);
}

defineMagic("script", {
  doc: "%%script PROGRAM [ARGS]\n\nRun a program with the rest of the cell as its input.",
  expands: true,
  cell: (line, body) => runScript(splitWords(line), body),
});

for (const name of ["bash", "sh"]) {
  defineMagic(name, {
    doc: `%%${name} [ARGS]\n\nRun the rest of the cell with ${name}.`,
    expands: true,
    cell: (line, body) => runScript([name, ...splitWords(line)], body),
  });
}

defineMagic("python", {
  doc: "%%python [ARGS]\n\nRun the rest of the cell in a new Pyglass process.",
  aliases: ["python3"],
  expands: true,
  cell: (line, body) => runScript([strText(moduleAttribute("sys", "executable")), ...splitWords(line)], body),
});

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
