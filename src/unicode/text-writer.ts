// Building text a character at a time. `+=` makes a node for each piece, and V8 must flatten them
// all later; this collects units in an array, and makes a string of thousands at once.

const CAPACITY = 8192;
/** Up to this many units, concatenation costs less than a call into Node. */
const FEW_UNITS = 8;

interface Scratch {
  readonly units: Uint16Array;
  readonly bytes: Buffer;
}

/** Free for the next writer. One that starts while another is at work makes its own. */
let spare: Scratch | undefined;

function newScratch(): Scratch {
  const units = new Uint16Array(CAPACITY);
  return { units, bytes: Buffer.from(units.buffer) };
}

export class TextWriter {
  private readonly scratch = spare ?? newScratch();
  private readonly units = this.scratch.units;
  private count = 0;
  private text = "";

  constructor() {
    spare = undefined;
  }

  pushUnit(unit: number): void {
    if (this.count === CAPACITY) this.flush();
    this.units[this.count++] = unit;
  }

  /** A character, in the form that text.ts describes. */
  push(codePoint: number): void {
    if (codePoint >= 0xd800 && (codePoint <= 0xdfff || codePoint > 0xffff)) {
      this.pushUnit(codePoint > 0xffff ? 0xd7c0 + (codePoint >> 10) : codePoint);
    }
    this.pushUnit(codePoint > 0xffff ? 0xdc00 + (codePoint & 0x3ff) : codePoint);
  }

  write(text: string, start = 0, end = text.length): void {
    if (end - start > 64) {
      this.flush();
      this.text += text.slice(start, end);
      return;
    }
    if (this.count + end - start > CAPACITY) this.flush();
    const { units } = this;
    let { count } = this;
    for (let i = start; i < end; i++) units[count++] = text.charCodeAt(i);
    this.count = count;
  }

  private flush(): void {
    if (this.count > FEW_UNITS) this.text += this.scratch.bytes.toString("utf16le", 0, 2 * this.count);
    else for (let i = 0; i < this.count; i++) this.text += String.fromCharCode(this.units[i]);
    this.count = 0;
  }

  /** The writer cannot be used afterwards. */
  finish(): string {
    this.flush();
    spare = this.scratch;
    return this.text;
  }
}
