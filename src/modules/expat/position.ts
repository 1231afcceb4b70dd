// Where in the document the scanner is. Lines, columns and bytes are counted only when asked for.

import { lengthOf } from "../../unicode/text.ts";

export interface Place {
  line: number;
  column: number;
  byte: number;
}

export class Position {
  /** Where the current event starts in the text. It never goes back. */
  at = 0;
  /** How many bytes a piece of text took in the input. */
  measure: (text: string) => number = Buffer.byteLength;
  private text = "";
  private counted = 0;
  private isAfterReturn = false;
  private readonly place: Place = { line: 1, column: 0, byte: 0 };

  /** Goes on in a text that starts with the current event. */
  restart(text: string): void {
    this.locate();
    this.text = text;
    this.at = this.counted = 0;
  }

  locate(): Readonly<Place> {
    const { place } = this;
    if (this.at <= this.counted) return place;
    const passed = this.text.slice(this.counted, this.at);
    const lines = passed.slice(this.isAfterReturn && passed[0] === "\n" ? 1 : 0).split(/\r\n?|\n/);
    place.line += lines.length - 1;
    place.column = (lines.length > 1 ? 0 : place.column) + lengthOf(lines[lines.length - 1]);
    place.byte += this.measure(passed);
    this.isAfterReturn = passed.endsWith("\r");
    this.counted = this.at;
    return place;
  }
}
