// The messages of the Jupyter protocol. Expected values are ipykernel's, except where it loses something.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { useKernel } from "../support/kernel.ts";

const kernel = useKernel();

describe("cells", () => {
  test("share their globals, and keep every effect up to an exception", async () => {
    const cell = await kernel.attempt("kept = 1\nprint('before')\n1 / 0\nkept = 2");
    expect([cell.error, cell.stdout, cell.kinds]).toEqual([
      "ZeroDivisionError",
      "before\n",
      ["stdout", "error"],
    ]);
    expect(await kernel.value("kept, __name__")).toBe("(1, '__main__')");
  });

  test("run nothing after a syntax error, even one in the last expression", async () => {
    for (const code of ["print('never')\nx = = 1", "print('never')\n(yield)"]) {
      expect(await kernel.attempt(code)).toMatchObject({ error: "SyntaxError", stdout: "" });
    }
  });

  test("keep streams and displays in order", async () => {
    const cell = await kernel.run("import sys\nprint(1)\nprint(2, file=sys.stderr)\ndisplay(3)\nprint(4)\n5");
    expect(cell.kinds).toEqual(["stdout", "stderr", "display_data", "stdout", "execute_result"]);
  });

  test("that are silent show no result and take no number", async () => {
    const { reply } = await kernel.run("pass");
    expect((await kernel.run("1", { silent: true })).result).toBeUndefined();
    expect((await kernel.run("pass")).reply.execution_count).toBe(reply.execution_count + 1);
  });

  test("queued behind a failure are aborted under stop_on_error", async () => {
    const failing = kernel.start("ran = []\ninput()\n1 / 0", { stop_on_error: true });
    const queued = kernel.start("ran.append(1)");
    failing.future.onStdin = ({ header }) =>
      failing.future.sendInputReply({ status: "ok", value: "" }, header);
    expect((await queued.done).reply.status).toBe("aborted");
    expect(await kernel.value("ran")).toBe("[]");
  });

  test("sent together are answered in order, each with its own output, until one fails", async () => {
    const cells = Array.from({ length: 200 }, (_, n) =>
      kernel.start(`last = ${n}\nprint(last)\n1 // (150 - last) // (20 - last)`, { stop_on_error: n > 20 }),
    );
    const done = await Promise.all(cells.map((cell) => cell.done));
    const status = (n) => (n > 150 ? "aborted" : n === 20 || n === 150 ? "error" : "ok");
    expect(done.map(({ reply, stdout }) => [reply.status, stdout])).toEqual(
      done.map((_, n) => [status(n), n > 150 ? "" : `${n}\n`]),
    );
    expect(await kernel.value("last")).toBe("150");
  });

  test("that say exit ask a console to leave", async () => {
    expect((await kernel.run("exit()")).reply.payload).toEqual([{ source: "ask_exit", keepkernel: false }]);
  });

  test("evaluate user expressions", async () => {
    const { reply } = await kernel.run("side = 3", { user_expressions: { good: "side * 2", bad: "1 / 0" } });
    expect(reply.user_expressions).toMatchObject({
      good: { data: { "text/plain": "6" } },
      bad: { ename: "ZeroDivisionError" },
    });
  });

  test("ask the front end for input and passwords", async () => {
    const { future, done } = kernel.start("import getpass\ninput('Name? '), getpass.getpass('Word? ')");
    future.onStdin = ({ header, content }) =>
      future.sendInputReply({ status: "ok", value: `${content.prompt}${content.password}😀` }, header);
    expect((await done).result).toBe("('Name? false😀', 'Word? true😀')");
    expect((await kernel.attempt("input()", { allow_stdin: false })).error).toBe("StdinNotImplementedError");
  });
});

describe("editing", () => {
  beforeAll(async () => {
    writeFileSync(join(kernel.folder, "readings.csv"), "");
    await kernel.run(`import math
zebra_count = 1
table = {"alpha": [1], "it's": 2, 3: 4}
def brew(cups, *, strength=1):
    "Make some tea."
class Pot:
    @property
    def spout(self):
        "Where it pours."
        raise SystemError`);
  });

  test.each([
    ["zebra_c", "zebra_count"],
    ["print('😀', zebra_c", "print('😀', zebra_count"],
    ["math.isq", "math.isqrt"],
    ["table['alpha'].app", "table['alpha'].append"],
    ["'text'.upp", "'text'.upper"],
    ["table['al", "table['alpha"],
    ["table['it", "table['it\\'s"],
    ["brew(1, stre", "brew(1, strength="],
    ["import colle", "import collections"],
    ["from os.path import basen", "from os.path import basename"],
    ["import json.deco", "import json.decoder"],
    ["%%writef", "%%writefile"],
    ["f'{math.isq", "f'{math.isqrt"],
    ["Pot().spo", "Pot().spout"],
    ["import textwrap as t\nt.dede", "import textwrap as t\nt.dedent"],
    ["seen = {}\nseen.setd", "seen = {}\nseen.setdefault"],
    ["from queue import Queue\nq = Queue()\nq.qs", "from queue import Queue\nq = Queue()\nq.qsize"],
    ["open('readi", "open('readings.csv"],
    ["not_yet_run = 1\nnot_y", "not_yet_run = 1\nnot_yet_run"],
  ])("%j completes to %j", async (code, completed) => {
    const characters = [...code];
    const { content } = await kernel.client.requestComplete({ code, cursor_pos: characters.length });
    const kept = characters.slice(0, content.cursor_start).join("");
    expect(content.matches.map((match) => kept + match)).toEqual([completed]);
  });

  test("completion calls nothing", async () => {
    const code = "table.popitem().cou";
    expect((await kernel.client.requestComplete({ code, cursor_pos: code.length })).content.matches).toEqual(
      [],
    );
    expect(await kernel.value("len(table)")).toBe("3");
  });

  test.each([
    [
      "brew",
      0,
      /^Signature: brew\(cups, \*, strength=1\)\nDocstring: Make some tea\.\nFile: +Cell In\[\d+\]/,
    ],
    ["brew(2, ", 1, /Source:\ndef brew\(cups, \*, strength=1\):\n {4}"Make some tea."/],
    ["table", 0, /^Type: +dict\nString form: \{'alpha'.*\nLength: +3/],
    ["Pot.spout", 0, /Where it pours/],
    ["%timeit", 0, /-n LOOPS/],
  ])("%j is described", async (code, detail_level, expected) => {
    const { content } = await kernel.client.requestInspect({ code, cursor_pos: code.length, detail_level });
    expect(stripVTControlCharacters(content.data["text/plain"])).toMatch(expected);
  });

  test.each([
    ["x = 1", "complete"],
    ["x = [1,\n     2]", "complete"],
    ["if x:\n    pass\n", "complete"],
    ["%pwd", "complete"],
    ["if x:", "incomplete"],
    ["if x:\n    pass", "incomplete"],
    ["try:\n    pass", "incomplete"],
    ["@decorator", "incomplete"],
    ["'''open", "incomplete"],
    ["'open", "invalid"],
    ["x = = 1", "invalid"],
  ])("%j is %s", async (code, status) => {
    expect((await kernel.client.requestIsComplete({ code })).content.status).toBe(status);
  });

  test("history can be read from its end and searched", async () => {
    for (const code of ["first = 1", "2 + 2", "first = 1"]) await kernel.run(code);
    const ask = async (request) =>
      (await kernel.client.requestHistory({ raw: true, ...request })).content.history.map(
        (entry) => entry[2],
      );
    expect(await ask({ hist_access_type: "tail", n: 2, output: true })).toEqual([
      ["2 + 2", "4"],
      ["first = 1", null],
    ]);
    expect(await ask({ hist_access_type: "search", pattern: "first*", unique: true })).toEqual(["first = 1"]);
  });
});

test("a comm carries data and buffers both ways", async () => {
  await kernel.run(`import comm
def opened(channel, message):
    channel.on_msg(lambda m: channel.send({"twice": 2 * m["content"]["data"]["n"]}, buffers=[m["buffers"][0][::-1]]))
comm.get_comm_manager().register_target("doubler", opened)`);
  const channel = kernel.client.createComm("doubler");
  const answer = new Promise((resolve) => {
    channel.onMsg = resolve;
  });
  channel.open({});
  channel.send({ n: 21 }, {}, [Uint8Array.of(1, 2, 3)]);
  const { content, buffers } = await answer;
  expect([content.data, [...buffers[0]]]).toEqual([{ twice: 42 }, [3, 2, 1]]);
  await channel.close().done;
  expect((await kernel.client.requestCommInfo({})).content.comms).toEqual({});
});
