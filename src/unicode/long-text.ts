// Where V8's lazy strings would make a long text cost more than it does in CPython.
//
// `a + b` only links its parts, and the first read of any unit copies them all into one. So appending and
// looking at an end by turns would be quadratic. The ends of a growing text are kept apart instead.
//
// A slice only points into its parent, and keeps all of it alive. So a small part of a long text is copied.

export const LONG_TEXT = 1024;

const KEPT_UNITS = 64;
/** V8 copies any shorter slice. */
const SHORTEST_SHARED = 13;

/** A recent result of `appendText`. Comparing strings can copy them, so it is found by its length. */
class Growth {
  length = 0;
  /** The text and its first and last units, once either have been asked for. */
  text = "";
  start = "";
  end = "";
}

const growths = [new Growth(), new Growth(), new Growth(), new Growth()];
let oldest = 0;

function growthOf(length: number): Growth | undefined {
  for (let i = 0; i < growths.length; i++) if (growths[i].length === length) return growths[i];
  return undefined;
}

export function appendText(text: string, added: string): string {
  const whole = text + added;
  if (text.length < LONG_TEXT) return whole;
  let growth = growthOf(text.length);
  if (growth === undefined) {
    growth = growths[oldest];
    oldest = (oldest + 1) % growths.length;
  }
  growth.length = whole.length;
  if (growth.text.length === text.length && growth.text === text) {
    growth.text = whole;
    growth.end += added;
  } else {
    growth.text = growth.start = growth.end = "";
  }
  return whole;
}

/** The growth that has this text's ends, if it is a growing text and `count` units of an end will do. */
function endsOf(text: string, count: number): Growth | undefined {
  const growth = count > KEPT_UNITS ? undefined : growthOf(text.length);
  if (growth === undefined) return undefined;
  const isKnown = growth.text === text;
  if (!isKnown) growth.start = text.slice(0, KEPT_UNITS);
  growth.end = (isKnown ? growth.end : text).slice(-KEPT_UNITS);
  growth.text = text;
  return growth;
}

/** A prefix of the text that is cheap to read, and has at least `count` units if the text does. */
export function startOfText(text: string, count: number): string {
  return text.length < LONG_TEXT ? text : (endsOf(text, count)?.start ?? text);
}

/** A suffix, likewise. */
export function endOfText(text: string, count: number): string {
  return text.length < LONG_TEXT ? text : (endsOf(text, count)?.end ?? text);
}

export const flattening = { lastUnit: 0 };

/** Has V8 copy the text's parts into one now. The unit is stored so that the read is not optimised away. */
export function flatten(text: string): string {
  if (text !== "") flattening.lastUnit = text.charCodeAt(0);
  return text;
}

/** A piece of `parent` that does not keep it alive, unless it is a good part of it. */
export function detach(piece: string, parent: string): string {
  const isShared = piece.length >= SHORTEST_SHARED && parent.length >= LONG_TEXT;
  return isShared && piece.length < parent.length >> 3 ? flatten(piece[0] + piece.slice(1)) : piece;
}

/** `text.slice(start, end)`, for a piece that a program may keep. */
export function cutText(text: string, start: number, end: number): string {
  if (text.length < LONG_TEXT) return text.slice(start, end);
  const isInside = start >= KEPT_UNITS && start < text.length - KEPT_UNITS;
  return detach(isInside ? text.slice(start, end) : cutNearEnd(text, start, end), text);
}

function cutNearEnd(text: string, start: number, end: number): string {
  if (start >= 0 && end >= 0 && end <= KEPT_UNITS) return startOfText(text, end).slice(start, end);
  const source = endOfText(text, start < 0 ? -start : text.length - start);
  const skipped = text.length - source.length;
  return source.slice(start < 0 ? start : start - skipped, end < 0 ? end : Math.max(end - skipped, 0));
}
