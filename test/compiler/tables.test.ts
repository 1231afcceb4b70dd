// The location table and the exception table survive a round trip.

import * as fc from "fast-check";
import { decodeExceptionTable, encodeExceptionTable, handlerAt } from "../../src/compiler/exception-table.ts";
import {
  decodeLocationTable,
  LocationTableWriter,
  NO_POSITION,
  positionAt,
} from "../../src/compiler/location-table.ts";

const SEEDED = { seed: 312, numRuns: 300 };
const magnitude = fc.oneof(fc.nat(3), fc.nat(130), fc.nat(1_000_000));

const position = fc.oneof(
  fc.constant(NO_POSITION),
  magnitude.map((line) => ({ ...NO_POSITION, lineno: line, end_lineno: line })),
  fc
    .tuple(magnitude, fc.oneof(fc.constant(0), magnitude), magnitude, magnitude)
    .map(([line, more, column, width]) => ({
      lineno: line,
      end_lineno: line + more,
      col_offset: column,
      end_col_offset: column + width,
    })),
);

test("every code unit gets back the position it was given", () => {
  const runs = fc.array(fc.tuple(position, fc.integer({ min: 1, max: 20 })));
  fc.assert(
    fc.property(magnitude, runs, (firstlineno, given) => {
      const writer = new LocationTableWriter(firstlineno);
      for (const [at, units] of given) writer.add(at, units);
      const entries = decodeLocationTable(writer.finish(), firstlineno);
      let offset = 0;
      for (const [at, units] of given) {
        expect(positionAt(entries, offset)).toMatchObject(at);
        offset += 2 * units;
        expect(positionAt(entries, offset - 2)).toMatchObject(at);
      }
      expect(positionAt(entries, offset)).toBe(NO_POSITION);
    }),
    SEEDED,
  );
});

test("every offset finds the handler that covers it", () => {
  const ranges = fc.array(fc.tuple(magnitude, magnitude, magnitude, magnitude, fc.boolean()));
  fc.assert(
    fc.property(ranges, (given) => {
      let end = 0;
      const entries = given.map(([gap, length, target, depth, lasti]) => {
        const start = end + 2 * (gap + 1);
        end = start + 2 * (length + 1);
        return { start, end, target: 2 * target, depth, lasti };
      });
      const decoded = decodeExceptionTable(encodeExceptionTable(entries));
      expect(decoded).toEqual(entries);
      for (const entry of entries) {
        expect(handlerAt(decoded, entry.end - 2)).toEqual(entry);
        expect(handlerAt(decoded, entry.end)).toBeUndefined();
      }
    }),
    SEEDED,
  );
});
