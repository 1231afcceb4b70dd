// The table of magics. A magic's file must be imported by session/all.ts to be in it.

import { type ParseArgsConfig, parseArgs } from "node:util";
import { newError } from "../../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../../core/exception.ts";
import type { Result } from "../../types/define/native.ts";
import type { Shell } from "../shell.ts";

/** What a magic returns is the value of its line or cell, and so is shown as a result. */
export interface Magic {
  /** What `%name?` shows: how to call it, a blank line, and what it does. */
  doc: string;
  /** Other names for it. */
  aliases?: string[];
  /** Whether `$name` and `{expression}` in its line are replaced by their values. */
  expands?: boolean;
  /** Whether, alone in a cell, it may be written without its `%`. */
  bare?: boolean;
  /** `%name line` */
  line?(line: string, shell: Shell): Result;
  /** `%%name line`, with the rest of the cell as `body`. */
  cell?(line: string, body: string, shell: Shell): Result;
}

export const magics = new Map<string, Magic>();

/** The line and cell forms of one name may be defined apart. */
export function defineMagic(name: string, magic: Magic): void {
  for (const key of [name, ...(magic.aliases ?? [])]) magics.set(key, { ...magics.get(key), ...magic });
}

/** Every magic as it is typed, with its one or two percent signs. */
export function magicNames(): string[] {
  return [...magics]
    .flatMap(([name, { line, cell }]) => [...(line ? [`%${name}`] : []), ...(cell ? [`%%${name}`] : [])])
    .sort();
}

export const usageErrorType = exceptionType("IPython.core.error.UsageError", Exc.Exception);

/** A mistake in calling a magic. It shows as one line, with no traceback. */
export function usageError(message: string): PyException {
  return newError(usageErrorType, message);
}

/** Splits a line at spaces outside quotes, and takes the quotes off. */
export function splitWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** Reads a magic's line as a command's options and words. */
export function parseOptions<const Options extends ParseArgsConfig["options"]>(
  line: string,
  options: Options,
) {
  try {
    return parseArgs({ args: splitWords(line), options, allowPositionals: true });
  } catch (error) {
    throw usageError((error as Error).message.replace(/\. To specify.*/s, ""));
  }
}
