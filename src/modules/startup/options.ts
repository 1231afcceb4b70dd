// Reads `python`'s own options, and its environment variables, into `config`.

import { delimiter, resolve } from "node:path";
import { config, PYTHON_VERSION, pythonVariable } from "./config.ts";

/** Ends the run before the program starts, with a message. */
export class EarlyExit {
  constructor(
    readonly status: number,
    readonly message: string,
  ) {}
}

const USAGE = "usage: pyglass [option] ... [-c cmd | -m mod | file | -] [arg] ...";

const HELP = `${USAGE}
-c cmd   run this source text
-m mod   run this module as a script
file     run a script, a .pyc file, or a folder or zip file with a __main__.py
-        read the program from standard input (the default; a prompt on a terminal)

-b       warn when bytes are compared with str, or given to str() (-bb: raise)
-B       write no .pyc files
-E       ignore the PYTHON* environment variables
-i       show a prompt after the program ends
-I       isolate: -E, -P and -s together
-O       drop assert statements (-OO: docstrings too)
-P       leave the script's folder out of sys.path
-q       show no banner before the prompt
-s       leave the user's site-packages out of sys.path
-S       leave every site-packages out of sys.path
-u       buffer neither stdout nor stderr
-V       print the version of Python
-W arg   add a warning filter, as action:message:category:module:lineno
-x       skip the script's first line
-X opt   set an option: dev, utf8, int_max_str_digits=N, pycache_prefix=DIR, warn_default_encoding
--dialect NAME[,NAME]   run the program in these dialects

PYGLASS_JIT=off | eager chooses a tier. For the notebook commands, run: pyglass help`;

const COUNTS = {
  O: "optimize",
  b: "bytesWarning",
  v: "verbose",
  d: "debug",
  q: "quiet",
  i: "interactive",
} as const;
const SWITCHES = {
  I: "isolated",
  E: "ignoreEnvironment",
  S: "noSite",
  s: "noUserSite",
  P: "safePath",
  B: "dontWriteBytecode",
  u: "unbuffered",
  x: "skipFirstLine",
  R: "randomHashes",
} as const;
const LONG_FORMS: Record<string, string | undefined> = { "--help": "-h", "--version": "-V" };

function usageError(problem: string): EarlyExit {
  return new EarlyExit(2, `${problem}\n${USAGE}\nTry \`pyglass -h' for more information.`);
}

function applyFlag(letter: string): void {
  if (letter in COUNTS) config[COUNTS[letter as keyof typeof COUNTS]]++;
  else if (letter in SWITCHES) config[SWITCHES[letter as keyof typeof SWITCHES]] = true;
  else if (letter === "h" || letter === "?") throw new EarlyExit(0, HELP);
  else if (letter === "V") throw new EarlyExit(0, `Python ${PYTHON_VERSION}`);
  else if (letter !== "t") throw usageError(`Unknown option: -${letter}`);
}

function applyOption(letter: string, value: string): void {
  if (letter === "c") config.target = { kind: "command", source: value };
  else if (letter === "m") config.target = { kind: "module", name: value };
  else if (letter === "W") config.warnOptions.push(value);
  else
    config.xOptions.set(
      value.split("=")[0],
      value.includes("=") ? value.slice(value.indexOf("=") + 1) : true,
    );
}

export function readCommandLine(args: string[]): void {
  const rest = args.slice();
  const valueFor = (option: string, attached: string): string => {
    const value = attached || rest.shift();
    if (value === undefined) throw usageError(`Argument expected for the ${option} option`);
    return value;
  };
  config.originalArgs = args;
  while (config.target.kind === "stdin" && /^-./.test(rest[0] ?? "")) {
    const given = rest.shift() as string;
    const word = LONG_FORMS[given] ?? given;
    if (word === "--") break;
    if (/^--dialect(=|$)/.test(word)) {
      config.dialects = valueFor("--dialect", word.slice("--dialect=".length)).split(",");
      continue;
    }
    if (word.startsWith("--")) throw usageError(`unknown option ${word}`);
    const [, flags, letter, attached] = /^-([^cmWX]*)(.?)(.*)$/s.exec(word) as string[];
    for (const flag of flags) applyFlag(flag);
    if (letter !== "") applyOption(letter, valueFor(`-${letter}`, attached));
  }
  const { kind } = config.target;
  if (kind !== "stdin") config.argv = [kind === "command" ? "-c" : "-m", ...rest];
  else if (rest.length > 0) config.argv = rest;
  if (kind === "stdin" && rest.length > 0 && rest[0] !== "-") config.target = { kind: "file", path: rest[0] };
}

function numberIn(text: string | true, isValid: (value: number) => boolean, problem: string): number {
  if (typeof text === "string" && /^\d+$/.test(text) && isValid(Number(text))) return Number(text);
  throw new EarlyExit(1, `Fatal Python error: ${problem}`);
}

/** Call this after `readCommandLine`, since options can hide or override variables. */
export function readEnvironment(): void {
  if (config.isolated) config.ignoreEnvironment = config.noUserSite = config.safePath = true;
  const level = (name: string) => {
    const value = pythonVariable(name);
    return value === undefined ? 0 : /^\d+$/.test(value) ? Number(value) : 1;
  };
  const setting = (option: string, variable: string) =>
    config.xOptions.get(option) ?? pythonVariable(variable);
  config.optimize = Math.max(config.optimize, level("PYTHONOPTIMIZE"));
  config.verbose = Math.max(config.verbose, level("PYTHONVERBOSE"));
  config.debug = Math.max(config.debug, level("PYTHONDEBUG"));
  config.inspect = Math.max(config.interactive, level("PYTHONINSPECT"));
  config.dontWriteBytecode ||= level("PYTHONDONTWRITEBYTECODE") > 0;
  config.noUserSite ||= level("PYTHONNOUSERSITE") > 0;
  config.unbuffered ||= level("PYTHONUNBUFFERED") > 0;
  config.safePath ||= pythonVariable("PYTHONSAFEPATH") !== undefined;
  config.ioEncoding = pythonVariable("PYTHONIOENCODING") ?? "";
  config.pythonPath =
    pythonVariable("PYTHONPATH")
      ?.split(delimiter)
      .map((entry) => resolve(entry)) ?? [];
  config.devMode = setting("dev", "PYTHONDEVMODE") !== undefined;
  config.utf8Mode = (setting("utf8", "PYTHONUTF8") ?? "0") !== "0";
  config.warnDefaultEncoding = setting("warn_default_encoding", "PYTHONWARNDEFAULTENCODING") !== undefined;
  const prefix = setting("pycache_prefix", "PYTHONPYCACHEPREFIX");
  if (prefix && prefix !== true) config.pycachePrefix = prefix;

  const digits = setting("int_max_str_digits", "PYTHONINTMAXSTRDIGITS");
  if (digits !== undefined)
    config.maxStrDigits = numberIn(
      digits,
      (n) => n === 0 || n >= 640,
      "int_max_str_digits: invalid limit; must be >= 640 or 0 for unlimited.",
    );
  const seed = pythonVariable("PYTHONHASHSEED") ?? "random";
  if (seed !== "random" && !config.randomHashes)
    config.hashSeed = numberIn(
      seed,
      (n) => n < 2 ** 32,
      'PYTHONHASHSEED must be "random" or an integer in range [0; 4294967295]',
    );

  const warnOptions = [
    config.devMode ? "default" : "",
    ...(pythonVariable("PYTHONWARNINGS")?.split(",") ?? []).map((option) => option.trim()),
    ...config.warnOptions,
    config.bytesWarning > 0 ? `${config.bytesWarning > 1 ? "error" : "default"}::BytesWarning` : "",
  ];
  config.warnOptions = [...new Set(warnOptions)].filter((option) => option !== "");
}
