import * as fc from "fast-check";
import { allocateOutbox, OutboxReader, OutboxWriter } from "../../src/session/thread/outbox.ts";

const text = fc.tuple(fc.string({ unit: "binary" }), fc.constantFrom(1, 1, 1, 3000, 40_000));
const write = fc.tuple(fc.constantFrom("stdout", "stderr", "display_data"), text);

/** Joins neighbouring writes to one stream, since the reader may cut a stream anywhere. */
function joined(writes) {
  const result = [];
  for (const [kind, value] of writes) {
    if (kind !== "display_data" && result.at(-1)?.[0] === kind) result.at(-1)[1] += value;
    else if (kind === "display_data" || value !== "") result.push([kind, value]);
  }
  return result;
}

test("what is written comes out whole and in order, however often the ring wraps", () => {
  const property = fc.property(fc.array(write, { maxLength: 8 }), (plan) => {
    const writes = plan.map(([kind, [unit, times]]) => [kind, unit.repeat(times)]);
    const memory = allocateOutbox();
    const reader = new OutboxReader(memory);
    const events = [];
    const read = () => events.push(...reader.take());
    const writer = new OutboxWriter(memory, read);
    for (const [kind, value] of writes) {
      if (kind === "display_data") writer.emit({ type: kind, content: { text: value } });
      else writer.print(kind, value);
    }
    read();
    const received = events.map(({ type, content }) => [content.name ?? type, content.text]);
    return (
      received.every(([, value]) => value.isWellFormed()) &&
      JSON.stringify(joined(received)) === JSON.stringify(joined(writes))
    );
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
