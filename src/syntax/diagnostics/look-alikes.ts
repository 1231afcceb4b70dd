// A hint for the characters that an East Asian input method or a word processor puts in place of ASCII.

import { nameOf } from "../../unicode/names.ts";
import { displayWidthOf } from "../../unicode/properties.ts";
import { characterOf, codePointsOf, textOf } from "../../unicode/text.ts";
import type { SourceError } from "../errors.ts";

/** Characters shown on either side of the culprit. */
const CONTEXT = 40;
const FULL_WIDTH_OFFSET = 0xfee0;

/** The character's name and what to type instead. */
const LOOK_ALIKES: Record<string, [name: string, ascii: string] | undefined> = {
  "\u3000": ["full-width space", " "],
  "\u00a0": ["no-break space", " "],
  "‘": ["curly quote", "'"],
  "’": ["curly quote", "'"],
  "“": ["curly quote", '"'],
  "”": ["curly quote", '"'],
  "「": ["full-width corner bracket", "["],
  "」": ["full-width corner bracket", "]"],
  "【": ["full-width bracket", "["],
  "】": ["full-width bracket", "]"],
  "、": ["full-width comma", ","],
  "。": ["full-width full stop", "."],
};

function lookAlike(code: number): [name: string, ascii: string] | undefined {
  if (code < 0xff01 || code > 0xff5e) return LOOK_ALIKES[characterOf(code)];
  const ascii = code - FULL_WIDTH_OFFSET;
  return [`full-width ${nameOf(ascii)?.toLowerCase()}`, characterOf(ascii)];
}

/** The line again, and under it a mark that allows for wide characters, as Python's own caret does not. */
export function lookAlikeHint({ message, position }: SourceError): string | undefined {
  if (position?.text === undefined || !/^invalid (non-printable )?character/.test(message)) return undefined;
  const line = codePointsOf(position.text.replace(/[\t\f]/g, " "));
  const index = position.offset - 1;
  const found = lookAlike(line[index]);
  if (!found) return undefined;
  const [name, ascii] = found;
  const firstShown = Math.max(
    line.findIndex((code) => code !== 32),
    index - CONTEXT,
  );
  const width = line.subarray(firstShown, index).reduce((sum, code) => sum + displayWidthOf(code), 0);
  const mark = " ".repeat(width) + "^".repeat(displayWidthOf(line[index]));
  const fix = ascii === " " ? "an ordinary space" : `the ASCII ${ascii}`;
  return `    ${textOf(line.subarray(firstShown, index + CONTEXT))}\n    ${mark} this is a ${name}: replace it with ${fix}`;
}
