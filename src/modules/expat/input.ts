// From a document's bytes to its text. A byte that cannot be decoded becomes a lone surrogate, which XML
// forbids, so that the scanner reports it in its place.

import { valueError } from "../../core/errors.ts";
import { concatBytes, latin1Text } from "../../types/bytes/raw.ts";
import { decode } from "../../types/codecs/transcode.ts";
import { lengthOf } from "../../unicode/text.ts";
import { type Decoder, findTextCodec } from "../io/text-codec.ts";
import { XmlError } from "./errors.ts";

const NO_BYTES = new Uint8Array(0);
const LONGEST_DECLARATION = 1024;
const UTF_8 = /^utf-?8$/i;
const UTF_16 = /^utf-16(le|be)?$/i;

/** Undefined if it takes more bytes to tell. What the bytes show counts for more than what is `given`. */
function detectEncoding(bytes: Uint8Array, given: string | undefined, isFinal: boolean): string | undefined {
  const head = latin1Text(bytes, 0, Math.min(bytes.length, LONGEST_DECLARATION));
  if (head.length < 2 && !isFinal) return undefined;
  if (/^(\xff\xfe|[^\0]\0)/.test(head)) return "utf-16le";
  if (/^(\xfe\xff|\0.)/s.test(head)) return "utf-16be";
  if (given !== undefined) return /^utf-16$/i.test(given) ? "utf-16be" : given;
  const mayGoOn = !isFinal && head.length < LONGEST_DECLARATION && !head.includes(">");
  if (mayGoOn && "<?xml".startsWith(head.slice(0, "<?xml".length))) return undefined;
  const declared = /^<\?xml\s+version\s*=\s*\S+\s+encoding\s*=\s*(["'])([a-z][\w.-]*)\1/i.exec(head)?.[2];
  return declared === undefined || UTF_16.test(declared) ? "utf-8" : declared;
}

export class XmlInput {
  private decoder: Decoder | undefined = undefined;
  private undecoded: Uint8Array = NO_BYTES;
  /** The fewest bytes that a character takes, or 0 for UTF-8. */
  private width = 0;

  /** An encoding that is `given` overrides the document's own. */
  constructor(public given: string | undefined) {}

  decode(bytes: Uint8Array, isFinal: boolean): string {
    if (this.decoder !== undefined) return this.decoder.decode(bytes.slice(), false);
    const all = concatBytes(this.undecoded, bytes);
    const encoding = detectEncoding(all, this.given, isFinal);
    this.undecoded = encoding === undefined ? all : NO_BYTES;
    if (encoding === undefined) return "";
    this.width = UTF_16.test(encoding) ? 2 : UTF_8.test(encoding) ? 0 : 1;
    const everyByte = () => Uint8Array.from({ length: 256 }, (_, byte) => byte);
    if (this.width === 1 && lengthOf(decode(everyByte(), encoding, "replace")) !== 256)
      throw valueError("multi-byte encodings are not supported");
    this.decoder = findTextCodec(encoding).newDecoder(this.width === 2 ? "surrogatepass" : "surrogateescape");
    return this.decoder.decode(all, false);
  }

  /** Checks that the bytes did not end inside a character. */
  finish(): void {
    if (this.decoder?.state()[0].length)
      throw new XmlError(this.width === 2 ? "UNCLOSED_TOKEN" : "PARTIAL_CHAR");
  }

  mayBeIn(declared: string): boolean {
    return this.given !== undefined || UTF_16.test(declared) === (this.width === 2);
  }

  /** How many bytes the text took. */
  measure(text: string): number {
    return this.width === 0 ? Buffer.byteLength(text) : this.width * text.length;
  }
}
