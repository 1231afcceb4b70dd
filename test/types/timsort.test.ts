import * as fc from "fast-check";
import { timsort } from "../../src/types/list/timsort.ts";

/** Lists made of ascending stretches, so that merges gallop. */
const lists = fc
  .array(fc.array(fc.nat(300), { maxLength: 120, size: "max" }), { maxLength: 6 })
  .map((runs) => runs.flatMap((run, i) => (i % 3 ? run.toSorted((a, b) => a - b) : run)))
  .map((keys) => keys.map((key, position) => ({ key, position })));

const options = { seed: 1, numRuns: 60 };

test("sorts stably", () => {
  fc.assert(
    fc.property(lists, (items) => {
      const expected = items.toSorted((a, b) => a.key - b.key);
      timsort(items, (a, b) => a.key < b.key);
      return items.every((item, i) => item === expected[i]);
    }),
    options,
  );
});

test("loses nothing when a comparison lies or throws", () => {
  fc.assert(
    fc.property(lists, fc.nat(2000), (items, failAt) => {
      let count = 0;
      const less = (a: { key: number }, b: { key: number }) => {
        if (++count === failAt) throw new EvalError();
        return a.key < b.key !== (count % 37 === 0);
      };
      try {
        timsort(items, less);
      } catch (error) {
        if (!(error instanceof EvalError)) throw error;
      }
      return items.toSorted((a, b) => a.position - b.position).every((item, i) => item.position === i);
    }),
    options,
  );
});
