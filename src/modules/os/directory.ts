// Listing folders: `os.listdir`, `os.scandir` and `os.DirEntry`.

import { type BigIntStats, type Dirent, opendirSync } from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { int } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str, textValue } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { reprText } from "../../protocols/text.ts";
import { concatBytes, latin1Bytes } from "../../types/bytes/raw.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { isAscii } from "../../unicode/text.ts";
import { systemCall } from "./errno.ts";
import { fsdecode, nodePath, type PyPath, pathArgument } from "./paths.ts";
import { statPath, toStatResult } from "./stat.ts";

const SLASH = 47;

class PyDirEntry extends PyObject {
  /** By whether links are followed. */
  private readonly results = new Map<boolean, { stats: BigIntStats; result?: Value }>();

  constructor(
    private readonly folder: PyPath,
    readonly dirent: Dirent,
  ) {
    super();
  }

  /** Node is asked for Latin-1, which keeps every byte of a name. */
  get name(): PyPath {
    const { name } = this.dirent;
    if (this.folder instanceof PyBytes) return new PyBytes(latin1Bytes(name));
    return isAscii(name) ? name : fsdecode(latin1Bytes(name));
  }

  get path(): PyPath {
    const { folder, name } = this;
    if (!(folder instanceof PyBytes))
      return str(textValue(folder).replace(/(?<!\/)$/, "/") + textValue(name as string));
    const prefix =
      folder.bytes.at(-1) === SLASH ? folder.bytes : concatBytes(folder.bytes, Uint8Array.of(SLASH));
    return new PyBytes(concatBytes(prefix, (name as PyBytes).bytes));
  }

  cachedStat(mayFollow: boolean): { stats: BigIntStats; result?: Value } {
    const follows = mayFollow && this.dirent.isSymbolicLink();
    const { path } = this;
    const known = this.results.get(follows) ?? {
      stats: statPath({ object: path, native: nodePath(path) }, follows),
    };
    this.results.set(follows, known);
    return known;
  }

  is(kind: "isDirectory" | "isFile", follows: boolean): boolean {
    if (!follows || !this.dirent.isSymbolicLink()) return this.dirent[kind]();
    return ignoring(Exc.FileNotFoundError, () => this.cachedStat(true).stats[kind]()) ?? false;
  }
}

/** The folder is read at once, so that there is no descriptor to leak. */
class PyScandirIterator extends PyObject {
  private index = 0;

  constructor(public entries: PyDirEntry[]) {
    super();
  }

  override next(): Value | undefined {
    return this.entries[this.index++];
  }
}

const dirEntryType = staticType("posix.DirEntry", PyDirEntry, { basicsize: 72 });

defineType(dirEntryType, (t) => {
  t.doc("One file that scandir() found.");
  t.slots({ tp_repr: (self) => str(`<DirEntry ${reprText(self.name)}>`) });
  t.member("name", (self) => self.name);
  t.member("path", (self) => self.path);
  t.method("__fspath__()", "The path.", (self) => self.path);
  t.method("is_dir(*, follow_symlinks: bool = True)", "Whether it is a folder.", (self, follows) =>
    self.is("isDirectory", follows),
  );
  t.method("is_file(*, follow_symlinks: bool = True)", "Whether it is a regular file.", (self, follows) =>
    self.is("isFile", follows),
  );
  t.method("is_symlink()", "Whether it is a symbolic link.", (self) => self.dirent.isSymbolicLink());
  t.method("is_junction()", "False.", () => false);
  t.method("inode()", "The file's number.", (self) => int(self.cachedStat(false).stats.ino));
  t.method(
    "stat(*, follow_symlinks: bool = True)",
    "What os.stat() gives, asked only once.",
    (self, follows) => {
      const known = self.cachedStat(follows);
      known.result ??= toStatResult(known.stats);
      return known.result;
    },
  );
  t.generic();
});

defineType(staticType("posix.ScandirIterator", PyScandirIterator, { basicsize: 104 }), (t) => {
  const close = (self: PyScandirIterator) => {
    self.entries = [];
  };
  t.iterator();
  t.method("close()", "End the iteration.", close);
  t.method("__enter__()", "Return the iterator.", (self) => self);
  t.method("__exit__(*args)", "End the iteration.", close);
});

/** In the system's own order, which `readdirSync` would sort away. */
function entriesOf(given: Value, functionName: string): PyDirEntry[] {
  const { object, native } = pathArgument(
    given === None ? "." : given,
    functionName,
    "path",
    "string, bytes, os.PathLike or None",
  );
  return systemCall(() => {
    const folder = opendirSync(native, { encoding: "latin1", bufferSize: 256 });
    try {
      const entries: PyDirEntry[] = [];
      for (let dirent = folder.readSync(); dirent !== null; dirent = folder.readSync())
        entries.push(new PyDirEntry(object, dirent));
      return entries;
    } finally {
      folder.closeSync();
    }
  }, object);
}

export function defineListing(m: ModuleBuilder): void {
  m.types(dirEntryType);
  m.function(
    "listdir(path=None)",
    "The names in a folder.",
    (path) => new PyList(entriesOf(path, "listdir").map((entry) => entry.name)),
  );
  m.function(
    "scandir(path=None)",
    "An iterator over the entries of a folder.",
    (path) => new PyScandirIterator(entriesOf(path, "scandir")),
  );
}
