// Where the standard library's sources come from: CPython's out of Pyodide's zip, and a few of our own.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { strFromU8, strToU8, unzipSync } from "fflate";

/** Python files by their path inside the library, with forward slashes. */
export type Sources = Record<string, Uint8Array>;

export const LIBRARY_ZIP = "node_modules/pyodide/python_stdlib.zip";
const OWN_FOLDER = "src/modules/lib";

const PYODIDE_ONLY = /^(_?pyodide\/|webbrowser\.py|_sysconfigdata_)/;

/** Pyodide's `zoneinfo` refuses to load `tzdata` by itself, in a message about its own package loader. */
const ZONEINFO = "zoneinfo/_common.py";
const TZDATA_REFUSAL = / +import sys\n +if "tzdata" not in sys\.modules:.*?zoneinfo\."\)\n/s;

export const LICENCE_FILE = "LICENSE-CPYTHON";
export const LICENCE_NOTICE = `This folder holds the standard library of CPython 3.12.7, as packaged by Pyodide 0.27.7.

Copyright (c) 2001-2023 Python Software Foundation; All Rights Reserved.
It is used under the Python Software Foundation License Version 2, whose text is in LICENSE.txt.
The notices for incorporated software are in the files that hold it, and at
https://docs.python.org/3.12/license.html.
Pyodide's patches are under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/.

Changes: Pyodide's own packages and its message in ${ZONEINFO} are removed, and the
files in Pyglass's ${OWN_FOLDER} are added, under Pyglass's licence.
`;

export function cpythonSources(zip: Uint8Array): Sources {
  const sources = unzipSync(zip, { filter: ({ name }) => name.endsWith(".py") && !PYODIDE_ONLY.test(name) });
  sources[ZONEINFO] = strToU8(strFromU8(sources[ZONEINFO]).replace(TZDATA_REFUSAL, ""));
  return sources;
}

export function ownSources(): Sources {
  const files = readdirSync(OWN_FOLDER, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".py"),
  );
  return Object.fromEntries(
    files.sort().map((file) => [file.replaceAll(sep, "/"), readFileSync(join(OWN_FOLDER, file))]),
  );
}
