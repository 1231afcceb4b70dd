// The `_blake2` module (Modules/_blake2).

import { overflowError, valueError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Int } from "../../core/object.ts";
import { staticType } from "../../core/type.ts";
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

function field(value: Int, size: number, name: string): Uint8Array {
  if (value < 0) throw valueError("value must be positive");
  if (!fitsInBytes(value, size, false)) throw overflowError(`${name} is too large`);
  return intToBytes(value, size, true);
}

function padded(bytes: Uint8Array, size: number, name: string): Uint8Array {
  if (bytes.length > size) throw valueError(`maximum ${name} length is ${size} bytes`);
  return Uint8Array.from({ length: size }, (_, i) => bytes[i] ?? 0);
}

function newHasher(name: string, parameters: Uint8Array, key: Uint8Array, isLastNode: boolean): Hasher {
  const size = parameters.length;
  const isPlain = !isLastNode && parameters.every((byte, i) => byte === ([size, 0, 1, 1][i] ?? 0));
  if (isPlain) return new NodeHasher(`${name}${size * 8}`);
  const hasher = new Blake2Hasher(parameters, isLastNode);
  if (key.length > 0) hasher.update(padded(key, 2 * size, "key"));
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
        parameters.set([
          inRange(digestSize, 1, size, `digest_size must be between 1 and ${size} bytes`),
          inRange(key.length, 0, size, `maximum key length is ${size} bytes`),
          inRange(fanout, 0, 255, "fanout must be between 0 and 255"),
          inRange(depth, 1, 255, "depth must be between 1 and 255"),
          ...field(leafSize, 4, "leaf_size"),
          ...field(nodeOffset, size === 64 ? 8 : 6, "node_offset"),
          inRange(nodeDepth, 0, 255, "node_depth must be between 0 and 255"),
          inRange(innerSize, 0, size, `inner_size must be between 0 and is ${size}`),
        ]);
        parameters.set([...padded(salt, size / 4, "salt"), ...padded(person, size / 4, "person")], size / 2);
        const algorithm = { name, digestSize, blockSize: 2 * size };
        return instantiate(type, PyHash, algorithm, newHasher(name, parameters, key, isLastNode)).update(
          data,
        );
      },
    );
  });
}
