// The Chinese, Japanese and Korean character sets. The tables are iconv-lite's, which has only each
// family's largest member: the others are described by how they differ from it.

import type { ByteWriter } from "../../types/bytes/raw.ts";
import { type CharacterEncoder, type Decoded, Decoding } from "../../types/codecs/recovery.ts";
import { characterOf, isSurrogate } from "../../unicode/text.ts";

/** A character's bytes are one number here, the first byte highest. */
interface Description {
  /** iconv-lite's name for the family. */
  table: string;
  /** How many bytes the character that starts with these has. */
  sizeOf?: (first: number, second: number | undefined) => number;
  includes?: (code: number) => boolean;
  /** The codes that mean something else than in the table. */
  differences?: Record<number, string>;
}

const shiftJisSize = (first: number) => (first < 0xe0 && (first >= 0xa0 || first === 0x80) ? 1 : 2);
const isEuc = (code: number) => code >= 0xa100 && (code & 0xff) >= 0xa1;

const DESCRIPTIONS: Record<string, Record<string, Description>> = {
  _codecs_jp: {
    cp932: { table: "cp932", sizeOf: shiftJisSize },
    shift_jis: {
      table: "cp932",
      sizeOf: shiftJisSize,
      includes: (code) => code > 0x80 && code < 0xeb00 && code >> 8 !== 0x87,
      differences: { 33120: "〜", 33121: "‖", 33148: "−", 33169: "¢", 33170: "£", 33226: "¬" },
    },
    euc_jp: {
      table: "eucjp",
      sizeOf: (first) => (first === 0x8f ? 3 : 2),
      includes: (code) => code > 0xffff || (code < 0xf500 && code >> 8 !== 0xad),
      differences: { 41409: "〜", 41410: "‖", 41437: "−", 41457: "¢", 41458: "£", 41676: "¬" },
    },
  },
  _codecs_cn: {
    gb2312: { table: "cp936", includes: isEuc, differences: { 41380: "・", 41386: "―" } },
    gbk: { table: "cp936", includes: (code) => code > 0xff },
    gb18030: {
      table: "gb18030",
      sizeOf: (_first, second = 0) => (second >= 0x30 && second <= 0x39 ? 4 : 2),
      includes: (code) => code > 0xff,
    },
  },
  _codecs_kr: { cp949: { table: "cp949" }, euc_kr: { table: "cp949", includes: isEuc } },
  _codecs_tw: { big5: { table: "cp950" }, cp950: { table: "cp950" } },
  _codecs_hk: { big5hkscs: { table: "big5hkscs" } },
};

export const CHARSET_MODULES = Object.keys(DESCRIPTIONS);

function bytesOfCode(code: number): Buffer {
  return Buffer.from(code.toString(16).padStart(2, "0"), "hex");
}

function codeOfBytes(bytes: Uint8Array, start: number, end: number): number {
  let code = 0;
  for (let i = start; i < end; i++) code = code * 256 + bytes[i];
  return code;
}

/** Asks iconv-lite about one character at a time, since it reports no errors, and keeps the answers. */
export class Charset implements CharacterEncoder {
  readonly reason = "illegal multibyte sequence";
  readonly failsSingly = true;
  private readonly iconv: typeof import("iconv-lite") = require("iconv-lite");
  private readonly texts = new Map<number, string>();
  private readonly encodings = new Map<number, Uint8Array>();

  constructor(
    readonly name: string,
    private readonly description: Description,
  ) {}

  /** Empty for a code that means nothing. */
  private textOf(code: number): string {
    let text = this.texts.get(code);
    if (text === undefined) {
      const { table, includes, differences } = this.description;
      text =
        differences?.[code] ??
        (includes?.(code) === false ? "" : this.iconv.decode(bytesOfCode(code), table, { stripBOM: false }));
      if (text.includes("\ufffd")) text = "";
      this.texts.set(code, text);
    }
    return text;
  }

  private bytesOf(character: string): Uint8Array {
    const { table, differences = {} } = this.description;
    const different = Object.keys(differences)
      .map(Number)
      .find((code) => differences[code] === character);
    const bytes = different === undefined ? this.iconv.encode(character, table) : bytesOfCode(different);
    return bytes[0] >= 0x80 && this.textOf(codeOfBytes(bytes, 0, bytes.length)) === character
      ? bytes
      : new Uint8Array(0);
  }

  put(output: ByteWriter, codePoint: number): boolean {
    if (isSurrogate(codePoint)) return false;
    let bytes = this.encodings.get(codePoint);
    if (bytes === undefined) {
      bytes = codePoint < 0x80 ? Uint8Array.of(codePoint) : this.bytesOf(characterOf(codePoint));
      this.encodings.set(codePoint, bytes);
    }
    output.write(bytes);
    return bytes.length > 0;
  }

  decode(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
    const decoding = new Decoding(input, this.name, errors);
    while (decoding.position < decoding.bytes.length) {
      const { bytes, position } = decoding;
      const first = bytes[position];
      const end =
        position + (first < 0x80 ? 1 : (this.description.sizeOf?.(first, bytes[position + 1]) ?? 2));
      if (end > bytes.length) {
        if (!isFinal) break;
        decoding.recover(position, bytes.length, "incomplete multibyte sequence");
        continue;
      }
      const text = first < 0x80 ? characterOf(first) : this.textOf(codeOfBytes(bytes, position, end));
      decoding.text += text;
      decoding.position = end;
      if (text === "") decoding.recover(position, position + 1, this.reason);
    }
    return decoding;
  }
}

export function findCharset(module: string, name: string): Charset | undefined {
  return Object.hasOwn(DESCRIPTIONS[module], name)
    ? new Charset(name, DESCRIPTIONS[module][name])
    : undefined;
}
