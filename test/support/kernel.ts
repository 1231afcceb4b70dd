// A real kernel process for a test file, driven through @jupyterlab/services over ZeroMQ.

import { stripVTControlCharacters } from "node:util";
import { KernelProcess } from "../../src/client/kernel-process.ts";
import { CLI, scratchFolder } from "./pyglass.ts";

/** Starts a kernel before the tests of the enclosing block, and stops it after them. */
export function useKernel(env: Record<string, string> = {}) {
  const folder = scratchFolder();
  let process: KernelProcess;
  beforeAll(async () => {
    process = await KernelProcess.start({ cli: CLI, cwd: folder, env: { PYGLASS_HOME: folder, ...env } });
  });
  afterAll(() => process.shutdown());

  /** Sends a cell. `done` gives what it showed; `printed(text)` waits until it has printed that. */
  function start(code: string, options: object = {}) {
    const future = process.client.requestExecute({ code, stop_on_error: false, ...options });
    const messages = [];
    const contents = (type: string) =>
      messages.filter((m) => m.header.msg_type === type).map((m) => m.content);
    const stream = (name: string) =>
      contents("stream")
        .filter((content) => content.name === name)
        .map((content) => content.text)
        .join("");
    let onMessage = () => {};
    future.onIOPub = (message) => {
      messages.push(message);
      onMessage();
    };
    const printed = (text: string) =>
      process.whileAlive(
        new Promise<void>((resolve) => {
          onMessage = () => stream("stdout").includes(text) && resolve();
          onMessage();
        }),
      );
    const done = process.whileAlive(future.done).then(({ content: reply }) => ({
      reply,
      contents,
      kinds: messages.map(({ header, content }) => content.name ?? header.msg_type).slice(2, -1),
      stdout: stream("stdout"),
      stderr: stream("stderr"),
      /** The MIME bundle of the cell's result, and its plain text. */
      data: contents("execute_result").at(-1)?.data,
      result: contents("execute_result").at(-1)?.data["text/plain"],
      displays: contents("display_data").map((content) => content.data),
      error: reply.ename,
      traceback: stripVTControlCharacters(reply.traceback?.join("\n") ?? ""),
    }));
    return { future, printed, done };
  }

  /** Runs a cell that may fail. */
  const attempt = (code: string, options?: object) => start(code, options).done;

  /** Runs a cell that must succeed. */
  async function run(code: string, options?: object) {
    const cell = await attempt(code, options);
    if (cell.reply.status !== "ok") throw new Error(`the cell failed:\n${cell.traceback}`);
    return cell;
  }

  return {
    folder,
    start,
    attempt,
    run,
    value: async (code: string) => (await run(code)).result,
    interrupt: () => process.interrupt(),
    get client() {
      return process.client;
    },
  };
}
