// Loads modules of the standard library from the archive that the build compiled (see library-format.ts).

import { openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { PyCode } from "../core/code.ts";
import { fromForeign } from "../unicode/text.ts";
import { unpackModule } from "./library-code.ts";
import { ARCHIVE_FILE, type ArchiveIndex, INDEX_START, SOURCE_FOLDER } from "./library-format.ts";

export interface LibraryModule {
  /** The absolute path of the source. */
  readonly path: string;
  readonly isPackage: boolean;
  /** Reads this module's bytes alone. The code is compiled without `-O`. */
  load(filename?: string): PyCode;
}

interface Archive {
  readonly descriptor: number;
  readonly index: ArchiveIndex;
  readonly codeStart: number;
}

let archive: Archive | undefined;

function readRange(descriptor: number, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  readSync(descriptor, bytes, 0, length, position);
  return bytes;
}

function openArchive(): Archive {
  const descriptor = openSync(join(__dirname, ARCHIVE_FILE), "r");
  const length = Buffer.from(readRange(descriptor, 0, INDEX_START).buffer).readUInt32LE();
  const index = JSON.parse(Buffer.from(readRange(descriptor, INDEX_START, length).buffer).toString());
  return { descriptor, index, codeStart: INDEX_START + length };
}

/** The entry of `sys.path` that holds the library's sources. */
export function libraryFolder(): string {
  return fromForeign(join(__dirname, SOURCE_FOLDER));
}

export function libraryModuleNames(): string[] {
  archive ??= openArchive();
  return Object.keys(archive.index);
}

/** `name` is absolute and dotted. */
export function findLibraryModule(name: string): LibraryModule | undefined {
  archive ??= openArchive();
  const { descriptor, index, codeStart } = archive;
  if (!Object.hasOwn(index, name)) return undefined;
  const [file, offset, length] = index[name];
  const path = join(libraryFolder(), file);
  return {
    path,
    isPackage: file.endsWith("__init__.py"),
    load: (filename = path) =>
      unpackModule(readRange(descriptor, codeStart + offset, length).buffer, filename),
  };
}
