import * as fc from "fast-check";
import { Wire } from "../../src/kernel/wire.ts";

const signer = new Wire({ key: "secret" });
const framesOf = (content, wire = signer) =>
  wire
    .frames(["client"], [wire.header("execute_request"), "{}", "{}", JSON.stringify(content)])
    .map((frame) => Buffer.from(frame));

test("a message survives the wire, with its sender's identity", () => {
  const message = new Wire({ key: "secret" }).decode(framesOf({ code: "é😀" }));
  expect(message.content).toEqual({ code: "é😀" });
  expect(message.header.msg_type).toBe("execute_request");
  expect(message.identities.map(String)).toEqual(["client"]);
});

test("unsigned, wrongly signed and replayed messages are dropped", () => {
  const wire = new Wire({ key: "secret" });
  expect(wire.decode(framesOf({}, new Wire({ key: "" })))).toBeUndefined();
  expect(wire.decode(framesOf({}, new Wire({ key: "other" })))).toBeUndefined();
  const frames = framesOf({});
  expect(wire.decode(frames)).toBeDefined();
  expect(wire.decode(frames)).toBeUndefined();
});

test("changing any byte after the identity gets a message dropped", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 6 }),
    fc.nat(),
    fc.integer({ min: 1, max: 255 }),
    (frame, at, flip) => {
      const frames = framesOf({ code: "1" });
      frames[frame][at % frames[frame].length] ^= flip;
      return new Wire({ key: "secret" }).decode(frames) === undefined;
    },
  );
  fc.assert(property, { seed: 1 });
});

test("with signing off, frames that are not a message are still dropped", () => {
  const part = fc.constantFrom("null", "[]", "7", "{}", "{", '{"msg_id": 1, "msg_type": "x"}', "");
  const property = fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
    const frames = ["<IDS|MSG>", ...parts].map((frame) => Buffer.from(frame));
    return new Wire({ key: "" }).decode(frames) === undefined;
  });
  fc.assert(property, { seed: 1 });
});
