// Whatever the source, the parser and the compiler either succeed or report a Python error.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { compileTree } from "../../src/compiler/compile.ts";
import { DO_WHILE } from "../../src/syntax/dialects/do-while.ts";
import { IMPLICIT_SELF } from "../../src/syntax/dialects/implicit-self.ts";
import { SourceError } from "../../src/syntax/errors.ts";
import { parse } from "../../src/syntax/parse.ts";
import { validateTree } from "../../src/syntax/validate.ts";

const treesProgram = readFileSync(join(__dirname, "../programs/syntax/trees.py"), "utf8");
const SAMPLES = [
  ...treesProgram
    .split("'''")[1]
    .slice(2)
    .split(/\n(?=class|match|try)/),
  "do:\n  if a: continue\n  elif b: break\nwhile (c,\n d)\n",
  "for a, *b in c:\n\twith d: global e\nelse: assert f, '''g\nh''' # i\n",
];
const FRAGMENTS = [
  ..."()[]{},:;=*.!@/\\#'\"\n\té　$",
  ..."** := -> f' f'{ ''' if else for in not as lambda yield async def 0 1e 0x".split(" "),
  "\n  ",
  "😀",
  "",
];

const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom(...FRAGMENTS));
const mutated = fc
  .tuple(fc.constantFrom(...SAMPLES), fc.array(edit, { minLength: 1, maxLength: 3 }))
  .map(([sample, edits]) => {
    const words = sample.match(/\w+|./gsu);
    for (const [place, removed, fragment] of edits) words.splice(place % words.length, removed, fragment);
    return words.join("");
  });

const leaveUnfolded = () => undefined;
const COMPILE_OPTIONS = {
  filename: "<test>",
  futureFlags: 0,
  optimize: 0,
  allowTopLevelAwait: false,
  warn: () => true,
  operations: {
    unary: leaveUnfolded,
    binary: leaveUnfolded,
    subscript: leaveUnfolded,
    distinct: (items) => [...items],
    repr: String,
  },
};

function errorIn(source: string, options = {}) {
  try {
    const tree = parse(source, { mode: "exec", ...options });
    validateTree(tree);
    compileTree(tree, COMPILE_OPTIONS);
    return undefined;
  } catch (thrown) {
    if (thrown instanceof SourceError) return thrown;
    throw thrown;
  }
}

test("a mutated source compiles, or has a syntax error on one of its lines", () => {
  const options = fc.record({
    mode: fc.constantFrom("exec", "exec", "single", "eval"),
    typeComments: fc.boolean(),
    allowIncomplete: fc.boolean(),
    dialects: fc.subarray([DO_WHILE, IMPLICIT_SELF]),
  });
  fc.assert(
    fc.property(mutated, options, (source, chosen) => {
      const error = errorIn(source, chosen);
      if (!error) return;
      expect(error.type).toMatch(/^(Syntax|Indentation|Tab)Error$/);
      expect(error.position.lineno).toBeLessThanOrEqual(source.split("\n").length);
    }),
    { seed: 312, numRuns: 4000 },
  );
});

// Each would take 2 ** 90 steps if the second pass forgot what it had parsed.
test.each([
  ["(", ")"],
  ["[a, ", "]"],
  ["{a: ", "}"],
  ["f(k=", ")"],
  ["f(*", ")"],
  ["a[", "]"],
  ["f'{", "}'"],
  ["(lambda a=", ": a)"],
  ["[a for a in ", "]"],
])("a mistake inside or after 90 levels of %s is found", (open, close) => {
  expect(errorIn(`${open.repeat(90)}a ? b${close.repeat(90)}`).type).toBe("SyntaxError");
  expect(errorIn(`${open.repeat(90)}a${close.repeat(90)} ?`).message).toBe("invalid syntax");
});

test("a mistake inside 90 blocks is found", () => {
  const headers = ["try:", "if a:", "with (a):", "def f():", "for a in b:"];
  const lines = Array.from({ length: 90 }, (_, depth) => " ".repeat(depth) + headers[depth % headers.length]);
  expect(errorIn(`${lines.join("\n")}\n${" ".repeat(90)}a ? b`).position.lineno).toBe(91);
});
