// File names between Python and Node. Their encoding is always UTF-8, with "surrogateescape".

import { PyBytes } from "../../core/bytes.ts";
import { notImplementedError, typeError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { callSpecial } from "../../protocols/attribute.ts";
import { asBuffer } from "../../types/bytes/raw.ts";
import { decodeUtf8, encodeUtf8 } from "../../types/codecs/utf-8.ts";

export type PyPath = Str | PyBytes;
export type NodePath = string | Buffer;

export function isPathLike(value: Value): boolean {
  return isStr(value) || value instanceof PyBytes || (typeOf(value).lookup("__fspath__") ?? None) !== None;
}

/** `os.fspath`. */
export function fspath(value: Value): PyPath {
  if (isStr(value) || value instanceof PyBytes) return value;
  const path = callSpecial(value, "__fspath__");
  if (path === undefined)
    throw typeError(`expected str, bytes or os.PathLike object, not ${typeName(value)}`);
  if (isStr(path) || path instanceof PyBytes) return path;
  throw typeError(`expected ${typeName(value)}.__fspath__() to return str or bytes, not ${typeName(path)}`);
}

export function fsencode(path: PyPath): Uint8Array {
  return path instanceof PyBytes ? path.bytes : encodeUtf8(textValue(path), "surrogateescape");
}

export function fsdecode(bytes: Uint8Array): Str {
  return str(decodeUtf8(bytes, "surrogateescape"));
}

export function nodePath(path: PyPath, nullMessage = "embedded null byte"): NodePath {
  const converted = typeof path === "string" ? path : asBuffer(fsencode(path));
  if (converted.includes("\0")) throw valueError(nullMessage);
  return converted;
}

/** A path-like value for those of Node's functions that take only strings. */
export function nodeString(value: Value): string {
  return nodePath(fspath(value)).toString();
}

/** A name from Node, as bytes if the path that led to it was. */
export function nameLike(model: PyPath | undefined, name: NodePath): PyPath {
  if (model instanceof PyBytes) return new PyBytes(new Uint8Array(Buffer.from(name)));
  return typeof name === "string" ? str(name) : fsdecode(name);
}

export interface Path {
  /** What an OSError gives as its `filename`. */
  readonly object: PyPath;
  readonly native: NodePath;
}

/** `path_converter`. `allowed` lists what the function takes, for the message. */
export function pathArgument(
  value: Value,
  functionName: string,
  parameter = "path",
  allowed = "string, bytes or os.PathLike",
): Path {
  if (!isPathLike(value))
    throw typeError(`${functionName}: ${parameter} should be ${allowed}, not ${typeName(value)}`);
  const object = fspath(value);
  return { object, native: nodePath(object, `${functionName}: embedded null character in ${parameter}`) };
}

/** Node has no `openat` and its family. */
export function refuseDirFd(...dirFds: (number | undefined)[]): void {
  if (dirFds.some((fd) => fd !== undefined)) throw notImplementedError("dir_fd unavailable on this platform");
}
