// `_hashlib` (Modules/_hashopenssl.c), and the modules that hold one family of hashes each.

import { PyBytes } from "../../core/bytes.ts";
import { newError, overflowError, typeError, valueError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";
import { fromBuffer } from "../../types/bytes/raw.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import {
  type Algorithm,
  defineHashMethods,
  extendableHashType,
  type Hasher,
  hashType,
  NodeHasher,
  nodeCrypto,
  PyHash,
} from "./hasher.ts";

interface NodeAlgorithm extends Algorithm {
  readonly nodeName: string;
  /** The module that has it besides `_hashlib`. */
  readonly module: string | undefined;
}

const row = (
  module: string | undefined,
  name: string,
  nodeName: string,
  digestSize: number,
  blockSize: number,
): NodeAlgorithm => ({ module, name, nodeName, digestSize, blockSize });

const ALGORITHMS = [
  row("_md5", "md5", "md5", 16, 64),
  row("_sha1", "sha1", "sha1", 20, 64),
  row("_sha2", "sha224", "sha224", 28, 64),
  row("_sha2", "sha256", "sha256", 32, 64),
  row("_sha2", "sha384", "sha384", 48, 128),
  row("_sha2", "sha512", "sha512", 64, 128),
  row("_sha3", "sha3_224", "sha3-224", 28, 144),
  row("_sha3", "sha3_256", "sha3-256", 32, 136),
  row("_sha3", "sha3_384", "sha3-384", 48, 104),
  row("_sha3", "sha3_512", "sha3-512", 64, 72),
  row("_sha3", "shake_128", "shake128", 0, 168),
  row("_sha3", "shake_256", "shake256", 0, 136),
  row(undefined, "sha512_224", "sha512-224", 28, 128),
  row(undefined, "sha512_256", "sha512-256", 32, 128),
  row(undefined, "blake2b", "blake2b512", 64, 128),
  row(undefined, "blake2s", "blake2s256", 32, 64),
  row(undefined, "ripemd160", "ripemd160", 20, 64),
  row(undefined, "sm3", "sm3", 32, 64),
];

const LARGEST_INT = 2 ** 31 - 1;
const UnsupportedDigestmodError = exceptionType("_hashlib.UnsupportedDigestmodError", Exc.ValueError);
const hmacType = staticType("_hashlib.HMAC", PyHash, {
  flags: TypeFlag.DISALLOW_INSTANTIATION,
  basicsize: 32,
});
const algorithmsByConstructor = new Map<Value, NodeAlgorithm>();

/** `choice` is a name or a constructor. */
function algorithmOf(choice: Value): NodeAlgorithm {
  const text = isStr(choice) ? textValue(choice) : undefined;
  const wanted = text?.toLowerCase().replace(/^sha2?-/, "sha");
  const found =
    algorithmsByConstructor.get(choice) ??
    ALGORITHMS.find(({ name, nodeName }) => wanted === name || wanted === nodeName);
  if (found !== undefined) return found;
  throw newError(
    UnsupportedDigestmodError,
    text === undefined ? `Unsupported digestmod ${reprText(choice)}` : `unsupported hash type ${text}`,
  );
}

function newHash(algorithm: NodeAlgorithm, data: Value | undefined): PyHash {
  const hasher = new NodeHasher(algorithm.nodeName);
  const hash =
    algorithm.digestSize === 0
      ? instantiate(extendableHashType, PyHash, algorithm, hasher)
      : new PyHash(algorithm, hasher);
  return hash.update(data);
}

function defineConstructor(m: ModuleBuilder, name: string, algorithm: NodeAlgorithm): Value {
  const signature = `${name as "hash"}(string=?, *, usedforsecurity: bool = True)` as const;
  return m.function(signature, `A new ${algorithm.name} hash.`, (data) => newHash(algorithm, data));
}

for (const module of ["_md5", "_sha1", "_sha2", "_sha3"]) {
  defineModule(module, "Secure hashes.", (m) => {
    for (const algorithm of ALGORITHMS)
      if (algorithm.module === module) defineConstructor(m, algorithm.name, algorithm);
  });
}

/** RFC 2104. Node's own HMAC cannot be copied, nor read twice. */
class HmacHasher implements Hasher {
  constructor(
    private readonly inner: Hasher,
    private readonly outer: Hasher,
  ) {}

  update(bytes: Uint8Array): void {
    this.inner.update(bytes);
  }

  copy(): Hasher {
    return new HmacHasher(this.inner.copy(), this.outer);
  }

  digest(size: number): Uint8Array {
    const outer = this.outer.copy();
    outer.update(this.inner.digest(size));
    return outer.digest(size);
  }
}

function fixedSizeAlgorithm(choice: Value): NodeAlgorithm {
  const algorithm = algorithmOf(choice);
  if (algorithm.digestSize === 0) throw valueError(`${algorithm.name} has no fixed digest size`);
  return algorithm;
}

function newHmac(key: Uint8Array, choice: Value): PyHash {
  const algorithm = fixedSizeAlgorithm(choice);
  const block = new Uint8Array(algorithm.blockSize);
  block.set(key.length > block.length ? newHash(algorithm, new PyBytes(key)).digest() : key);
  const keyed = (pad: number) => newHash(algorithm, new PyBytes(block.map((byte) => byte ^ pad))).hasher;
  return instantiate(
    hmacType,
    PyHash,
    { ...algorithm, name: `hmac-${algorithm.name}` },
    new HmacHasher(keyed(0x36), keyed(0x5c)),
  );
}

defineType(hmacType, defineHashMethods);

defineModule("_hashlib", "Secure hashes, message authentication and key derivation.", (m) => {
  m.types(hashType, extendableHashType, hmacType, UnsupportedDigestmodError);
  const names = new PyTuple(ALGORITHMS.map(({ name }) => name));
  m.attribute("openssl_md_meth_names", call1(hooks.builtins.get("frozenset") ?? None, names));
  m.attribute("compare_digest", getAttr(hooks.importModule("_operator"), "_compare_digest"));
  for (const algorithm of ALGORITHMS) {
    if (algorithm.module !== undefined)
      algorithmsByConstructor.set(defineConstructor(m, `openssl_${algorithm.name}`, algorithm), algorithm);
  }

  m.function("get_fips_mode()", "Whether hashes are restricted to those that FIPS approves.", () =>
    nodeCrypto().getFips(),
  );

  m.function(
    "new(name, string=?, *, usedforsecurity: bool = True)",
    "A new hash of the named kind.",
    (name, data) => {
      if (!isStr(name)) throw typeError("name must be a string");
      return newHash(algorithmOf(name), data);
    },
  );

  m.function("hmac_new(key: buffer, msg=b'', digestmod=?)", "A new keyed hash.", (key, message, choice) => {
    if (choice === undefined) throw typeError("Missing required parameter 'digestmod'.");
    return newHmac(key, choice).update(unlessNone(message));
  });

  m.function(
    "hmac_digest(key: buffer, msg: buffer, digest)",
    "The keyed hash of a whole message.",
    (key, message, choice) =>
      new PyBytes(
        fromBuffer(
          nodeCrypto().createHmac(fixedSizeAlgorithm(choice).nodeName, key).update(message).digest(),
        ),
      ),
  );

  m.function(
    "pbkdf2_hmac(hash_name: str, password: buffer, salt: buffer, iterations: ssize, dklen: ssize? = None)",
    "A key derived from a password with PBKDF2.",
    (name, password, salt, iterations, size) => {
      const { nodeName, digestSize } = fixedSizeAlgorithm(name);
      checkCount(iterations, "iteration value");
      checkCount(size ?? digestSize, "key length");
      return new PyBytes(
        fromBuffer(nodeCrypto().pbkdf2Sync(password, salt, iterations, size ?? digestSize, nodeName)),
      );
    },
  );

  m.function(
    "scrypt(password: buffer, *, salt: buffer, n: ssize, r: ssize, p: ssize, maxmem: ssize = 0, dklen: ssize = 64)",
    "A key derived from a password with scrypt.",
    (password, salt, cost, r, p, maxmem, size) => {
      if (cost < 2 || !Number.isInteger(Math.log2(cost))) throw valueError("n must be a power of 2.");
      if (maxmem < 0 || maxmem > LARGEST_INT)
        throw valueError(`maxmem must be positive and smaller than ${LARGEST_INT}`);
      if (size <= 0 || size > LARGEST_INT)
        throw valueError(`dklen must be greater than 0 and smaller than ${LARGEST_INT}`);
      const invalid = valueError("Invalid parameter combination for n, r, p, and maxmem.");
      if (r < 1 || p < 1) throw invalid;
      try {
        return new PyBytes(fromBuffer(nodeCrypto().scryptSync(password, salt, size, { cost, r, p, maxmem })));
      } catch {
        throw invalid;
      }
    },
  );
});

function checkCount(count: number, what: string): void {
  if (count < 1) throw valueError(`${what} must be greater than 0.`);
  if (count > LARGEST_INT) throw overflowError(`${what} is too great.`);
}
