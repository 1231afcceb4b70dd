// Whatever a cell does, the session and its output are not lost.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { KernelProcess } from "../../src/client/kernel-process.ts";
import { useKernel } from "../support/kernel.ts";
import { CLI, scratchFolder, TIERS } from "../support/pyglass.ts";

describe.each(TIERS)("PYGLASS_JIT=%s", (tier) => {
  const kernel = useKernel({ PYGLASS_JIT: tier });
  beforeAll(() => kernel.run("import asyncio, itertools, re, sys, time\nkept = 'still here'"));
  afterEach(async () => expect(await kernel.value("kept")).toBe("'still here'"));

  test.each([
    "while True: pass",
    "sum(itertools.count())",
    "re.match(r'(a+)+\\1$', 'a' * 60 + '!')",
    "time.sleep(600)",
    "await asyncio.sleep(600)",
    "input()",
    "while True: print('flood')",
    "!sleep 600",
  ])("an interrupt stops %s", async (code) => {
    const { printed, done } = kernel.start(`print('started')\n${code}`);
    await printed("started");
    kernel.interrupt();
    expect((await done).error).toBe("KeyboardInterrupt");
  });

  test.each([
    ["def f(): f()\nf()", "RecursionError"],
    ["[0] * 10**12", "MemoryError"],
    ["raise ExceptionGroup('several', [ValueError()])", "ExceptionGroup"],
    ["sys.exit(3)", "SystemExit"],
    ["raise ValueError('\\ud800')", "ValueError"],
    ["class Bad(Exception):\n    def __str__(self): raise self\nraise Bad", "Bad"],
  ])("%j raises %s", async (code, error) => {
    expect((await kernel.attempt(code)).error).toBe(error);
  });

  test("a raised recursion limit allows 100,000 frames", async () => {
    const code = "sys.setrecursionlimit(10**6)\ndef depth(n): return n and 1 + depth(n - 1)\ndepth(100_000)";
    expect(await kernel.value(code)).toBe("100000");
    await kernel.run("sys.setrecursionlimit(1000)");
  });

  test("a flood on both streams loses no line, and takes few messages", async () => {
    const cell = await kernel.run("for n in range(30_000):\n    print(n)\n    print(n, file=sys.stderr)");
    const lines = Array.from({ length: 30_000 }, (_, n) => `${n}\n`).join("");
    expect(cell.stdout === lines && cell.stderr === lines).toBe(true);
    expect(cell.contents("stream").length).toBeLessThan(3000);
  });
});

test("shutting down runs atexit and writes out open files", async () => {
  const cwd = scratchFolder();
  const kernel = await KernelProcess.start({ cli: CLI, cwd });
  const code = "import atexit\nlog = open('log.txt', 'w')\natexit.register(log.write, 'goodbye')";
  await kernel.client.requestExecute({ code }).done;
  await kernel.shutdown();
  expect(kernel.child.exitCode).toBe(0);
  expect(readFileSync(join(cwd, "log.txt"), "utf8")).toBe("goodbye");
});

describe("code that was hot", () => {
  const kernel = useKernel({});

  test("is freed with its translation", async () => {
    await kernel.run(`%%native heap
import { defineModule } from "pyglass";
defineModule("heap", "", (m) => m.function("used()", "", () => process.memoryUsage().heapUsed));`);
    await kernel.run(`import gc, heap
def used_after(rounds):
    for n in range(rounds):
        exec(f"sum(i * {n} for i in range(2000))")
    gc.collect()
    return heap.used()
before = used_after(300)`);
    expect(Number(await kernel.value("(used_after(1000) - before) // 1000"))).toBeLessThan(2000);
  });
});

// The soft limit follows `ulimit -d` where the system publishes it.
(process.platform === "linux" ? test.each : test.skip.each)([
  "while True: hoard.append([0] * 5_000_000)",
  "while True: hoard.append(('x' * 10_000_000).upper())",
  "while True: hoard.append({'key': [1.5]})",
])("under a memory limit, %j raises a MemoryError that Python survives", (loop) => {
  const program = `hoard = []\ntry:\n    ${loop}\nexcept MemoryError:\n    hoard.clear()\n    print(len([0] * 10**6))`;
  const limited = ["-c", 'ulimit -d 1300000 && exec "$@"', "sh", process.execPath, CLI, "-c", program];
  expect(execFileSync("sh", limited, { encoding: "utf8" })).toBe("1000000\n");
});
