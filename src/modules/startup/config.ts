// The settings of this run, from the command line and the environment (Python/initconfig.c).

export const PYTHON_VERSION = "3.12.7";
export const CACHE_TAG = "pyglass-312";
/** Pyglass has no locales, so text files default to this everywhere. */
export const LOCALE_ENCODING = "UTF-8";

export type Target =
  | { kind: "command"; source: string }
  | { kind: "module"; name: string }
  | { kind: "file"; path: string }
  | { kind: "stdin" };

/** A count is how many times its option was given. */
export const config = {
  target: { kind: "stdin" } as Target,
  argv: [""],
  originalArgs: [] as string[],
  warnOptions: [] as string[],
  xOptions: new Map<string, string | true>(),
  dialects: [] as string[],
  pythonPath: [] as string[],
  pycachePrefix: undefined as string | undefined,
  ioEncoding: "",
  hashSeed: undefined as number | undefined,
  maxStrDigits: 4300,
  optimize: 0,
  bytesWarning: 0,
  verbose: 0,
  debug: 0,
  quiet: 0,
  inspect: 0,
  interactive: 0,
  isolated: false,
  ignoreEnvironment: false,
  noSite: false,
  noUserSite: false,
  safePath: false,
  dontWriteBytecode: false,
  unbuffered: false,
  skipFirstLine: false,
  randomHashes: false,
  devMode: false,
  utf8Mode: false,
  warnDefaultEncoding: false,
};

/** A variable that `-E` hides. An empty one counts as unset. */
export function pythonVariable(name: string): string | undefined {
  return (!config.ignoreEnvironment && process.env[name]) || undefined;
}
