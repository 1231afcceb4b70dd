// Says why a module is missing, when it is one that cannot exist in Pyglass.

import { readdirSync } from "node:fs";
import type { PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { attempt } from "../os/errno.ts";
import { modules, sysAttribute } from "../sys/state.ts";
import { parentOf, tailOf } from "./names.ts";

/** Modules of CPython's library, by what they would need. */
const NEEDS = {
  "to call C code": "_ctypes",
  "a C library":
    "ssl _ssl sqlite3 _sqlite3 lzma _lzma dbm curses _curses readline tkinter _tkinter turtle _crypt audioop",
  "system calls that Node.js does not offer":
    "fcntl termios mmap resource syslog _multiprocessing _posixshmem",
  "CPython's own internals": "_tracemalloc",
};

export const UNAVAILABLE_MODULES = Object.values(NEEDS).join(" ").split(" ");

function isCExtension(name: string): boolean {
  const parent = modules.get(str(parentOf(name)));
  const path = parent === undefined ? sysAttribute("path") : tryGetAttr(parent, "__path__");
  const stem = `${tailOf(name)}.`;
  const holds = (folder: string) =>
    attempt(() => readdirSync(folder || "."))?.some(
      (file) => file.startsWith(stem) && /\.(so|pyd)$/.test(file),
    );
  return path instanceof PyList && path.items.some((folder) => isStr(folder) && holds(textValue(folder)));
}

/** Adds the reason, if there is one, to the ModuleNotFoundError for `name`. */
export function explainMissing(error: PyException, name: string): void {
  if (tryGetAttr(error, "name") !== name || modules.has(name)) return;
  const need = Object.entries(NEEDS).find(([, names]) => names.split(" ").includes(name))?.[0];
  if (need === undefined && !isCExtension(name)) return;
  const reason =
    need === undefined
      ? "it is a C extension, and Pyglass runs only pure-Python packages"
      : `Pyglass cannot provide it, because it needs ${need}`;
  const message = str(`No module named '${name}': ${reason}`);
  error.args = new PyTuple([message]);
  setAttr(error, "msg", message);
}
