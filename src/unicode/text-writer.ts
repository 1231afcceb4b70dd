// Building text a character at a time, where its length is not known beforehand.

import { borrowUnits, releaseUnits, SPARE_UNITS, textOfUnits } from "./units.ts";

export class TextWriter {
  private readonly units = borrowUnits(SPARE_UNITS);
  private count = 0;
  private text = "";

  pushUnit(unit: number): void {
    if (this.count === SPARE_UNITS) this.flush();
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
    if (this.count + end - start > SPARE_UNITS) this.flush();
    const { units } = this;
    let { count } = this;
    for (let i = start; i < end; i++) units[count++] = text.charCodeAt(i);
    this.count = count;
  }

  private flush(): void {
    if (this.count > 0) this.text += textOfUnits(this.units, this.count);
    this.count = 0;
  }

  /** The writer cannot be used afterwards. */
  finish(): string {
    this.flush();
    releaseUnits(this.units);
    return this.text;
  }
}
