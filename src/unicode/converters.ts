// The converters behind Buffer's `toString` and `write`, which spend as long again on choosing one.
// Each is called on any typed array, and counts in bytes.

export type Reader = (this: ArrayBufferView, start: number, end: number) => string;
/** Gives how many bytes it wrote, which is at most `room`. */
export type Writer = (this: ArrayBufferView, text: string, offset: number, room: number) => number;
type Encoding = "latin1" | "ucs2" | "utf8" | "hex" | "base64";

const converters: Record<`${Encoding}Slice`, Reader> & Record<`${Encoding}Write`, Writer> = Buffer.prototype;

export const { latin1Slice, ucs2Slice, utf8Slice } = converters;
export const { latin1Write, ucs2Write, utf8Write, hexWrite, base64Write } = converters;
