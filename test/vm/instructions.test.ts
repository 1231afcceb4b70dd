import * as fc from "fast-check";
import { type OpName, opNamed } from "../../src/compiler/opcodes.ts";
import { stackEffect } from "../../src/compiler/stack-effect.ts";
import { instructionTable } from "../../src/vm/instructions.ts";
import { layOut } from "../../src/vm/jit/structure.ts";
import { countOf } from "../../src/vm/template.ts";

// These push what they unpack, or are pushed to by whoever resumes the frame.
const IRREGULAR = ["UNPACK_SEQUENCE", "UNPACK_EX", "YIELD_VALUE"];

test("each instruction has the stack effect that the compiler counts on", () => {
  for (const [name, entry] of Object.entries(instructionTable())) {
    for (const arg of IRREGULAR.includes(name)
      ? []
      : name === "BUILD_SLICE"
        ? [2, 3]
        : name === "RAISE_VARARGS"
          ? [0, 1, 2]
          : [0, 1, 2, 5]) {
      const {
        pops,
        keeps = 0,
        pushes,
        many,
      } = "mask" in entry ? (arg & entry.mask ? entry.set : entry.clear) : entry;
      const effect = pushes + keeps - pops - countOf(many, arg);
      expect([name, arg, effect]).toEqual([name, arg, stackEffect(opNamed(name as OpName), arg, false)]);
    }
  }
});

test("any flow graph is laid out as JavaScript that takes the same path", () => {
  const graphs = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 12 });
  const property = fc.property(
    graphs,
    fc.array(fc.boolean(), { maxLength: 30 }),
    fc.nat(),
    (edges, choices, chosen) => {
      const targets = edges.map((pair) => pair.map((target) => target % edges.length));
      const entry = chosen % edges.length;
      const blocks = targets.map(([yes, no], start) => ({
        start,
        targets: [yes, no],
        code: `path.push(${start}); if (!choices.length) return; if (choices.shift()) { @goto ${yes}; } @goto ${no};`,
      }));
      const path = [];
      const { code } = layOut(blocks, [0, entry]);
      new Function("path", "choices", "pc", `dispatch: for (;;) switch (pc) { ${code} }`)(
        path,
        [...choices],
        entry,
      );
      const expected = [entry];
      for (const choice of choices) expected.push(targets[expected.at(-1)][choice ? 0 : 1]);
      expect(path).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
