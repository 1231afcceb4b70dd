// `strftime` in the C locale, with the GNU C library's flags and directives.

export interface BrokenDownTime {
  year: number;
  /** From 1, as are `day` and `yearDay`. */
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  /** Monday is 0. */
  weekday: number;
  yearDay: number;
  /** Positive, zero, or negative for "unknown". */
  daylight: number;
  zoneName?: string;
  offset?: number;
}

export const WEEKDAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");

export const ABBREVIATIONS: Record<string, string | undefined> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  x: "%m/%d/%y",
  F: "%Y-%m-%d",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  X: "%H:%M:%S",
  h: "%b",
};

function daysInYear(year: number): number {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 366 : 365;
}

/** An ISO week belongs to the year of its Thursday. */
function isoWeek({ year, yearDay, weekday }: BrokenDownTime): { year: number; week: number } {
  const thursday = yearDay - weekday + 3;
  if (thursday < 1) return { year: year - 1, week: Math.ceil((thursday + daysInYear(year - 1)) / 7) };
  return thursday > daysInYear(year) ? { year: year + 1, week: 1 } : { year, week: Math.ceil(thursday / 7) };
}

function lastTwoDigits(year: number): number {
  return ((year % 100) + 100) % 100;
}

function offsetText({ offset = 0, daylight }: BrokenDownTime): string {
  const minutes = Math.floor(Math.abs(offset) / 60);
  return daylight < 0
    ? ""
    : (offset < 0 ? "-" : "+") + `${Math.floor(minutes / 60) * 100 + (minutes % 60)}`.padStart(4, "0");
}

type Field = string | [value: number, width: number, padding?: " "];

const FIELDS: Record<string, ((time: BrokenDownTime) => Field) | undefined> = {
  a: (time) => WEEKDAY_NAMES[time.weekday].slice(0, 3),
  A: (time) => WEEKDAY_NAMES[time.weekday],
  b: (time) => MONTH_NAMES[time.month - 1].slice(0, 3),
  B: (time) => MONTH_NAMES[time.month - 1],
  C: (time) => [Math.floor(time.year / 100), 1],
  d: (time) => [time.day, 2],
  e: (time) => [time.day, 2, " "],
  g: (time) => [lastTwoDigits(isoWeek(time).year), 2],
  G: (time) => [isoWeek(time).year, 1],
  H: (time) => [time.hour, 2],
  I: (time) => [time.hour % 12 || 12, 2],
  j: (time) => [time.yearDay, 3],
  k: (time) => [time.hour, 2, " "],
  l: (time) => [time.hour % 12 || 12, 2, " "],
  m: (time) => [time.month, 2],
  M: (time) => [time.minute, 2],
  n: () => "\n",
  p: (time) => (time.hour < 12 ? "AM" : "PM"),
  P: (time) => (time.hour < 12 ? "am" : "pm"),
  S: (time) => [time.second, 2],
  t: () => "\t",
  u: (time) => [time.weekday + 1, 1],
  U: (time) => [Math.floor((time.yearDay + 6 - ((time.weekday + 1) % 7)) / 7), 2],
  V: (time) => [isoWeek(time).week, 2],
  w: (time) => [(time.weekday + 1) % 7, 1],
  W: (time) => [Math.floor((time.yearDay + 6 - time.weekday) / 7), 2],
  y: (time) => [lastTwoDigits(time.year), 2],
  Y: (time) => [time.year, 1],
  z: offsetText,
  Z: (time) => time.zoneName ?? "",
  "%": () => "%",
};

const PADDING: Record<string, string | undefined> = { _: " ", "0": "0" };

const DIRECTIVE = /(%([-_0^#]*)(\d{0,3})[EO]?([a-zA-Z%]))/;

type Piece = (time: BrokenDownTime, timestamp: () => number) => string;

const MAX_CACHED_FORMATS = 100;
const compiledFormats = new Map<string, Piece[]>();

/** `timestamp` is asked only for `%s`. */
export function strftime(format: string, time: BrokenDownTime, timestamp: () => number): string {
  let text = "";
  for (const piece of compiledFormats.get(format) ?? compileFormat(format)) text += piece(time, timestamp);
  return text;
}

function compileFormat(format: string): Piece[] {
  // Each stretch of plain text is followed by a directive's four groups.
  const parts = format.split(DIRECTIVE);
  const pieces: Piece[] = [];
  for (let i = 0; i < parts.length; i += 5) {
    const [plain, directive, flags, width, code] = parts.slice(i, i + 5);
    if (plain !== "") pieces.push(() => plain);
    if (directive !== undefined)
      pieces.push(compileDirective(flags, Number(width), code) ?? (() => directive));
  }
  if (compiledFormats.size >= MAX_CACHED_FORMATS) compiledFormats.clear();
  compiledFormats.set(format, pieces);
  return pieces;
}

function fieldReader(code: string): ((time: BrokenDownTime, timestamp: () => number) => Field) | undefined {
  if (code === "s") return (_time, timestamp) => `${timestamp()}`;
  const abbreviation = ABBREVIATIONS[code];
  return abbreviation ? (time, timestamp) => strftime(abbreviation, time, timestamp) : FIELDS[code];
}

function compileDirective(flags: string, width: number, code: string): Piece | undefined {
  const read = fieldReader(code);
  if (read === undefined) return undefined;
  const flag = flags.replace(/[\^#]/g, "").slice(-1);
  const isUpperCase = /[\^#]/.test(flags);
  const padding = PADDING[flag];
  return (time, timestamp) => {
    const field = read(time, timestamp);
    if (typeof field === "string")
      return (isUpperCase ? field.toUpperCase() : field).padStart(width, padding);
    const [value, usualWidth, usualPadding = "0"] = field;
    if (flag === "-") return `${value}`.padStart(width);
    const size = Math.max(width, usualWidth);
    const fill = padding ?? usualPadding;
    return value < 0 && fill === "0"
      ? `-${`${-value}`.padStart(size - 1, fill)}`
      : `${value}`.padStart(size, fill);
  };
}
