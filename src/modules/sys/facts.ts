// The attributes of `sys` that describe this Python and this run.

import { dirname, join } from "node:path";
import { version as pyglassVersion } from "../../../package.json";
import { dictFrom } from "../../core/dict.ts";
import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { SSIZE_MAX } from "../../protocols/convert.ts";
import { type ModuleBuilder, nativeModules } from "../../types/define/module.ts";
import { newNamespace } from "../../types/namespace.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { MAX_CODE_POINT } from "../../unicode/text.ts";
import { libraryFolder } from "../library-archive.ts";
import { CACHE_TAG, config, PYTHON_VERSION } from "../startup/config.ts";

/** The one instance of a struct sequence that exists to hold these fields. */
function record(name: string, doc: string, fields: Record<string, Value>, sealed = false): Value {
  return structSequence(`sys.${name}`, doc, Object.keys(fields), { sealed }).make(Object.values(fields));
}

function listOf(texts: string[]): PyList {
  return new PyList(texts.map(str));
}

function defineVersion(m: ModuleBuilder): void {
  const [major, minor, micro] = PYTHON_VERSION.split(".").map(Number);
  const version = record(
    "version_info",
    "The version of Python.",
    { major, minor, micro, releaselevel: "final", serial: 0 },
    true,
  );
  const hexversion = (major << 24) | (minor << 16) | (micro << 8) | 0xf0;
  m.attributes({
    // `platform` parses this, and allows no dots or spaces before the comma.
    version: `${PYTHON_VERSION} (pyglass, ${pyglassVersion.replaceAll(".", "_")}) [Node.js ${process.versions.node}]`,
    version_info: version,
    hexversion,
    api_version: 1013,
    implementation: newNamespace({ name: "pyglass", cache_tag: CACHE_TAG, version, hexversion }),
    copyright:
      "Pyglass is under the MIT licence.\n\nIts library is copyright (c) 2001-2023 Python Software Foundation.\nAll Rights Reserved.",
    _git: tuple(["Pyglass", "", ""]),
    _framework: "",
    _home: None,
    abiflags: "",
    platform: process.platform,
    platlibdir: "lib",
    byteorder: "little",
  });
}

function defineLimits(m: ModuleBuilder): void {
  m.attributes({
    maxsize: SSIZE_MAX,
    maxunicode: MAX_CODE_POINT,
    float_repr_style: "short",
    float_info: record("float_info", "The limits of float.", {
      max: new PyFloat(Number.MAX_VALUE),
      max_exp: 1024,
      max_10_exp: 308,
      min: new PyFloat(2.2250738585072014e-308),
      min_exp: -1021,
      min_10_exp: -307,
      dig: 15,
      mant_dig: 53,
      epsilon: new PyFloat(Number.EPSILON),
      radix: 2,
      rounds: 1,
    }),
    int_info: record("int_info", "How CPython lays out an int.", {
      bits_per_digit: 30,
      sizeof_digit: 4,
      default_max_str_digits: 4300,
      str_digits_check_threshold: 640,
    }),
    hash_info: record("hash_info", "The parameters of hashing.", {
      width: 64,
      modulus: 2n ** 61n - 1n,
      inf: 314159,
      nan: 0,
      imag: 1000003,
      algorithm: "siphash13",
      hash_bits: 64,
      seed_bits: 128,
      cutoff: 0,
    }),
    thread_info: record("thread_info", "The thread library.", {
      name: "pthread-stubs",
      lock: None,
      version: None,
    }),
  });
}

function defineSettings(m: ModuleBuilder): void {
  const executable = str(join(__dirname, "cli.js"));
  const prefix = str(dirname(dirname(libraryFolder())));
  const flags = {
    debug: config.debug,
    inspect: config.inspect,
    interactive: config.interactive,
    optimize: config.optimize,
    dont_write_bytecode: +config.dontWriteBytecode,
    no_user_site: +config.noUserSite,
    no_site: +config.noSite,
    ignore_environment: +config.ignoreEnvironment,
    verbose: config.verbose,
    bytes_warning: config.bytesWarning,
    quiet: config.quiet,
    hash_randomization: +(config.hashSeed !== 0),
    isolated: +config.isolated,
    dev_mode: config.devMode,
    utf8_mode: +config.utf8Mode,
    warn_default_encoding: +config.warnDefaultEncoding,
    safe_path: config.safePath,
    int_max_str_digits: config.maxStrDigits,
  };
  m.attributes({
    executable,
    _base_executable: executable,
    prefix,
    base_prefix: prefix,
    exec_prefix: prefix,
    base_exec_prefix: prefix,
    _stdlib_dir: str(libraryFolder()),
    path: listOf([...new Set([...config.pythonPath, libraryFolder()])]),
    argv: listOf(config.argv),
    orig_argv: new PyList([executable, ...config.originalArgs.map(str)]),
    warnoptions: listOf(config.warnOptions),
    _xoptions: dictFrom(
      [...config.xOptions].map(([name, value]) => [str(name), value === true || str(value)]),
    ),
    flags: record("flags", "The options that Python was started with.", flags, true),
    dont_write_bytecode: config.dontWriteBytecode,
    pycache_prefix: config.pycachePrefix === undefined ? None : str(config.pycachePrefix),
    builtin_module_names: tuple([...nativeModules.keys()].sort()),
  });
}

export function defineFacts(m: ModuleBuilder): void {
  defineVersion(m);
  defineLimits(m);
  defineSettings(m);
}
