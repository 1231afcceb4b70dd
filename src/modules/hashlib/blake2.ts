// The `_blake2` module (Modules/_blake2).

import { overflowError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Int } from "../../core/object.ts";
import { staticType } from "../../core/type.ts";
import { concatBytes, writeBytes } from "../../types/bytes/raw.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { fitsInBytes, intToBytes } from "../../types/int/bytes.ts";
import { Blake2Hasher } from "./blake2-hasher.ts";
import { defineHashMethods, type Hasher, NodeHasher, PyHash } from "./hasher.ts";

/** `size` is that of the longest digest, the longest key and the parameter block. */
const VARIANTS = (
  [
    ["blake2b", 64],
    ["blake2s", 32],
  ] as const
).map(([name, size]) => ({
  name,
  size,
  type: staticType(`_blake2.${name}`, PyHash),
  constants: { SALT_SIZE: size / 4, PERSON_SIZE: size / 4, MAX_KEY_SIZE: size, MAX_DIGEST_SIZE: size },
}));

defineModule("_blake2", "The BLAKE2 hashes.", (m) => {
  for (const { name, type, constants } of VARIANTS) {
    m.types(type);
    for (const [constant, value] of Object.entries(constants))
      m.attribute(`${name.toUpperCase()}_${constant}`, value);
  }
});

function inRange(value: number, least: number, most: number, message: string): number {
  if (value < least || value > most) throw valueError(message);
  return value;
}

/** Writes a little-endian number into the parameter block. */
function writeField(block: Uint8Array, at: number, size: number, value: Int, name: string): void {
  if (value === 0) return;
  if (value < 0) throw valueError("value must be positive");
  if (!fitsInBytes(value, size, false)) throw overflowError(`${name} is too large`);
  block.set(intToBytes(value, size, true), at);
}

function writePadded(block: Uint8Array, at: number, size: number, bytes: Uint8Array, name: string): void {
  if (bytes.length > size) throw valueError(`maximum ${name} length is ${size} bytes`);
  writeBytes(block, at, bytes);
}

/** Whether all is as in Node's own version: the longest digest, no key, salt or tree. */
function isPlain(parameters: Uint8Array): boolean {
  for (let i = 4; i < parameters.length; i++) if (parameters[i] !== 0) return false;
  return (
    parameters[0] === parameters.length && parameters[1] === 0 && parameters[2] === 1 && parameters[3] === 1
  );
}

function newHasher(parameters: Uint8Array, key: Uint8Array, isLastNode: boolean): Hasher {
  const size = parameters.length;
  if (!isLastNode && isPlain(parameters)) return new NodeHasher(size === 64 ? "blake2b512" : "blake2s256");
  const hasher = new Blake2Hasher(parameters, isLastNode);
  if (key.length > 0) hasher.update(concatBytes(key, new Uint8Array(2 * size - key.length)));
  return hasher;
}

for (const { name, size, type, constants } of VARIANTS) {
  defineType(type, (t) => {
    t.doc("A running BLAKE2 hash.");
    defineHashMethods(t);
    for (const [constant, value] of Object.entries(constants)) t.attribute(constant, value);
    t.onNew(
      `${name}(data=?, /, *, digest_size: int = ?, key: buffer = b'', salt: buffer = b'', person: buffer = b'', fanout: int = 1, depth: int = 1, leaf_size: index = 0, node_offset: index = 0, node_depth: int = 0, inner_size: int = 0, last_node: bool = False, usedforsecurity: bool = True)`,
      (
        _type,
        data,
        digestSize = size,
        key,
        salt,
        person,
        fanout,
        depth,
        leafSize,
        nodeOffset,
        nodeDepth,
        innerSize,
        isLastNode,
      ) => {
        const parameters = new Uint8Array(size);
        parameters[0] = inRange(digestSize, 1, size, `digest_size must be between 1 and ${size} bytes`);
        parameters[1] = inRange(key.length, 0, size, `maximum key length is ${size} bytes`);
        parameters[2] = inRange(fanout, 0, 255, "fanout must be between 0 and 255");
        parameters[3] = inRange(depth, 1, 255, "depth must be between 1 and 255");
        const offsetSize = size === 64 ? 8 : 6;
        writeField(parameters, 4, 4, leafSize, "leaf_size");
        writeField(parameters, 8, offsetSize, nodeOffset, "node_offset");
        parameters[8 + offsetSize] = inRange(nodeDepth, 0, 255, "node_depth must be between 0 and 255");
        parameters[9 + offsetSize] = inRange(
          innerSize,
          0,
          size,
          `inner_size must be between 0 and is ${size}`,
        );
        writePadded(parameters, size / 2, size / 4, salt, "salt");
        writePadded(parameters, size - size / 4, size / 4, person, "person");
        const algorithm = { name, digestSize, blockSize: 2 * size };
        return instantiate(type, PyHash, algorithm, newHasher(parameters, key, isLastNode)).update(data);
      },
    );
  });
}
