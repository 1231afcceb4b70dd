// A program uses few format strings, many times each, so each is parsed once.

const MAX_ENTRIES = 512;
const LONGEST_KEY = 2048;

export class ParseCache<Parsed> {
  private readonly entries = new Map<string, Parsed>();

  get(text: string): Parsed | undefined {
    return this.entries.get(text);
  }

  add(text: string, parsed: Parsed): Parsed {
    if (this.entries.size >= MAX_ENTRIES) this.entries.clear();
    if (text.length <= LONGEST_KEY) this.entries.set(text, parsed);
    return parsed;
  }
}
