// A rough scan of cell text, which need not be valid Python: where are the strings, comments and brackets?

export interface ScanState {
  /** The quote that opened the string we are in, or "". */
  quote: string;
  /** The offset just after that quote. */
  stringStart: number;
  /** The offsets of the brackets that are still open. */
  brackets: number[];
  inComment: boolean;
  /** The offset of the last character outside comments that is not white space, or -1. */
  lastCode: number;
}

export function startOfScan(): ScanState {
  return { quote: "", stringStart: 0, brackets: [], inComment: false, lastCode: -1 };
}

/** Advances `state` over `text` from `start` to `end`. */
export function scan(text: string, start = 0, end = text.length, state = startOfScan()): ScanState {
  for (let i = start; i < end; i++) {
    const character = text[i];
    if (character === "\n") {
      state.inComment = false;
      if (state.quote.length === 1) state.quote = "";
    } else if (state.quote) {
      if (character === "\\") i++;
      else if (text.startsWith(state.quote, i)) {
        i += state.quote.length - 1;
        state.quote = "";
      }
      state.lastCode = i;
    } else if (character === "#") {
      state.inComment = true;
    } else if (!state.inComment && character > " ") {
      if (character === '"' || character === "'") {
        state.quote = text.startsWith(character.repeat(3), i) ? character.repeat(3) : character;
        i += state.quote.length - 1;
        state.stringStart = i + 1;
      } else if ("([{".includes(character)) state.brackets.push(i);
      else if (")]}".includes(character)) state.brackets.pop();
      state.lastCode = i;
    }
  }
  return state;
}

/** Whether the statement scanned so far carries on past the end of its line. */
export function isUnfinished(text: string, state: ScanState): boolean {
  return state.quote !== "" || state.brackets.length > 0 || text[state.lastCode] === "\\";
}
