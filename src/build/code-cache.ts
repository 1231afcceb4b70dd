// Makes the first run of a new bundle a typical one: src/cli/worker.ts then saves V8's bytecode for it.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Scripts } from "../cli/scripts.ts";
import { DIST } from "./paths.ts";

const WARM_UP = `
import collections, dataclasses, json, random, re, typing
@dataclasses.dataclass
class Point:
    x: float
    def scaled(self, by=2): return Point(self.x * by / 3 + 0.5)
def words(text):
    for i, word in enumerate(text.split()): yield f"{word:>5} {i}", len(word[1:]) % 3
counts = {}
for n in range(1200):
    for word, size in sorted(words("a bc"), key=lambda pair: (pair[1], pair[0])):
        try: counts[word] += size + (n * 2**50 & 255)
        except KeyError: counts[word] = Point(1.5).scaled(by=n).x
    if isinstance(n, int) and n not in {1, 2}: counts.pop(word)
print(json.dumps(counts), re.findall("a+", "baa"))
`;

export function saveCodeCache(): void {
  const scripts = new Scripts(resolve(DIST));
  for (const name of readdirSync(join(DIST, "parts"))) scripts.compile(`./parts/${name}`);
  const { status, stderr } = spawnSync(process.execPath, [join(DIST, "cli.js"), "-c", WARM_UP], {
    encoding: "utf8",
    timeout: 30_000,
    killSignal: "SIGKILL",
  });
  // The cache only saves time, and a broken VM is easier to examine once it is built.
  if (status !== 0) console.warn(`The warm-up run failed:\n${stderr.slice(-1500)}`);
}
