// Text that can be changed in place, counted in characters. It is cut into pages, so that no write or read
// costs more for the size of the whole, and so that V8 joins the parts of each page while they are young.

import { type Str, textValue } from "../../core/str.ts";
import { countedStr, sliceText } from "../../types/str/indexing.ts";
import { flatten } from "../../unicode/long-text.ts";

const PAGE_SIZE = 4096;

export class PagedText {
  size = 0;
  /** All but the last are full. */
  private readonly pages: Str[] = [""];

  /** Any gap before `position` is filled with NULs. */
  write(position: number, value: Str): void {
    const last = this.pages.length - 1;
    const page = this.pages[last];
    if (
      position === this.size &&
      typeof page === "string" &&
      typeof value === "string" &&
      page.length + value.length < PAGE_SIZE
    ) {
      this.pages[last] = page + value;
      this.size += value.length;
      return;
    }
    if (position > this.size) this.write(this.size, "\0".repeat(position - this.size));
    for (let done = 0; done < value.length;) {
      const count = Math.min(PAGE_SIZE - ((position + done) % PAGE_SIZE), value.length - done);
      this.writeInPage(position + done, sliceText(value, done, done + count), count);
      done += count;
    }
  }

  private writeInPage(position: number, text: string, count: number): void {
    const index = Math.floor(position / PAGE_SIZE);
    const offset = position % PAGE_SIZE;
    const old = this.pages[index];
    const before = offset === old.length ? textValue(old) : sliceText(old, 0, offset);
    const after = offset + count < old.length ? sliceText(old, offset + count, old.length) : "";
    const length = Math.max(old.length, offset + count);
    const page = before + text + after;
    this.pages[index] = countedStr(length === PAGE_SIZE ? flatten(page) : page, length);
    if (length === PAGE_SIZE && index === this.pages.length - 1) this.pages.push("");
    this.size = Math.max(this.size, position + count);
  }

  /** Where the page that has this position ends. Reading up to there copies nothing. */
  endOfPage(position: number): number {
    return Math.min(position - (position % PAGE_SIZE) + PAGE_SIZE, this.size);
  }

  /** For `start <= end <= size`. */
  read(start: number, end: number): Str {
    let text = "";
    for (let at = start; at < end; at = this.endOfPage(at)) {
      const offset = at % PAGE_SIZE;
      const page = this.pages[(at - offset) / PAGE_SIZE];
      const stop = Math.min(offset + end - at, page.length);
      text += stop - offset === page.length ? textValue(page) : sliceText(page, offset, stop);
    }
    return countedStr(text, end - start);
  }

  truncate(size: number): void {
    const index = Math.floor(size / PAGE_SIZE);
    this.pages[index] = this.read(index * PAGE_SIZE, size);
    this.pages.length = index + 1;
    this.size = size;
  }
}
