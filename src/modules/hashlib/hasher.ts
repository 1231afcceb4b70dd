// A running hash and its Python type. Node's crypto is loaded when the first byte is hashed, since
// `import random` and `import hashlib` make hashes that they never use.

import type { Hash } from "node:crypto";
import { emptyBytes, PyBytes } from "../../core/bytes.ts";
import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { hexId } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { isStr } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { hexText } from "../../types/bytes/hex.ts";
import { concatBytes, latin1Bytes } from "../../types/bytes/raw.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { LONGEST_SHORT_MESSAGE, shortDigest } from "./short-digests.ts";

let loaded: typeof import("node:crypto") | undefined;

export function nodeCrypto(): typeof import("node:crypto") {
  loaded ??= require("node:crypto") as typeof import("node:crypto");
  return loaded;
}

export interface Algorithm {
  readonly name: string;
  /** Zero for a SHAKE, whose digest is as long as is asked. */
  readonly digestSize: number;
  readonly blockSize: number;
}

export interface Hasher {
  update(bytes: Uint8Array): void;
  copy(): Hasher;
  /** The digest so far. More may be hashed afterwards. */
  digest(size: number): Uint8Array;
}

/** Copying one of Node's hashes costs as much as hashing this many bytes again. */
const LONGEST_KEPT = 512;

/** Keeps a short message instead of hashing it, so that its digest needs no copy of a running hash. */
export class NodeHasher implements Hasher {
  constructor(
    private readonly nodeName: string,
    private state: Uint8Array | Hash = emptyBytes.bytes,
  ) {}

  private start(message: Uint8Array, outputLength: number): Hash {
    const options = this.nodeName.startsWith("shake") ? { outputLength } : undefined;
    return nodeCrypto().createHash(this.nodeName, options).update(message);
  }

  update(bytes: Uint8Array): void {
    const { state } = this;
    if (!(state instanceof Uint8Array)) state.update(bytes);
    else if (state.length + bytes.length <= LONGEST_KEPT) this.state = concatBytes(state, bytes);
    else this.state = this.start(state, 0).update(bytes);
  }

  copy(): Hasher {
    return new NodeHasher(this.nodeName, this.state instanceof Uint8Array ? this.state : this.state.copy());
  }

  digest(size: number): Uint8Array {
    const { state } = this;
    const isShort = state instanceof Uint8Array && state.length <= LONGEST_SHORT_MESSAGE;
    const known = isShort ? shortDigest(this.nodeName, state, size) : undefined;
    if (known !== undefined) return known;
    const hash = state instanceof Uint8Array ? this.start(state, size) : state.copy({ outputLength: size });
    return latin1Bytes(hash.digest("binary"));
  }
}

export class PyHash extends PyObject {
  constructor(
    readonly algorithm: Algorithm,
    readonly hasher: Hasher,
  ) {
    super();
  }

  update(data: Value | undefined): this {
    if (data === undefined) return this;
    if (isStr(data)) throw typeError("Strings must be encoded before hashing");
    if (!hasBuffer(data)) throw typeError("object supporting the buffer API required");
    this.hasher.update(CONVERTERS.buffer(data, "data"));
    return this;
  }

  digest(size = this.algorithm.digestSize): Uint8Array {
    if (size < 0) throw valueError("negative digest length");
    if (size >= 2 ** 29) throw overflowError("length is too large");
    return this.hasher.digest(size);
  }
}

const options = { flags: TypeFlag.BASETYPE | TypeFlag.DISALLOW_INSTANTIATION, basicsize: 32 };
export const hashType = staticType("_hashlib.HASH", PyHash, options);
export const extendableHashType = staticType("_hashlib.HASHXOF", PyHash, { ...options, base: hashType });

export function defineHashMethods(t: TypeBuilder<PyHash>): void {
  t.getset("name", (self) => self.algorithm.name);
  t.getset("digest_size", (self) => self.algorithm.digestSize);
  t.getset("block_size", (self) => self.algorithm.blockSize);
  t.method("update(data, /)", "Hash more bytes.", (self, data) => void self.update(data));
  t.method("copy()", "An independent hash in the same state.", (self) =>
    instantiate(self.type, PyHash, self.algorithm, self.hasher.copy()),
  );
  t.method("digest()", "The digest so far, as bytes.", (self) => new PyBytes(self.digest()));
  t.method("hexdigest()", "The digest so far, in hexadecimal.", (self) => hexText(self.digest()));
}

defineType(hashType, (t) => {
  t.doc("A running hash of some bytes.");
  t.slots({ tp_repr: (self) => `<${self.algorithm.name} ${self.type.name} object @ ${hexId(self)}>` });
  defineHashMethods(t);
});

defineType(extendableHashType, (t) => {
  t.doc("A running hash whose digest can be of any length.");
  t.method(
    "digest(length: ssize)",
    "That many bytes of digest.",
    (self, size) => new PyBytes(self.digest(size)),
  );
  t.method("hexdigest(length: ssize)", "That many bytes of digest, in hexadecimal.", (self, size) =>
    hexText(self.digest(size)),
  );
});
