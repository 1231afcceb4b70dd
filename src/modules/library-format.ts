// The file in which the build keeps the compiled standard library, beside its sources.
//
//   4 bytes   the length of the index
//   index     JSON: for each module, its source file and where its code lies after the index
//   the rest  each module's code (see library-code.ts)

/** Both are relative to dist/, from which every bundle runs. */
export const SOURCE_FOLDER = "lib/python3.12";
export const ARCHIVE_FILE = "lib/python3.12.code";

export const INDEX_START = 4;

export type ArchiveIndex = Record<string, [file: string, offset: number, length: number]>;

/** `code` is by source file, such as `json/__init__.py`. */
export function packArchive(code: Record<string, Uint8Array>): Uint8Array {
  const index: ArchiveIndex = {};
  let offset = 0;
  for (const [file, { length }] of Object.entries(code)) {
    index[file.replace(/(\/__init__)?\.py$/, "").replaceAll("/", ".")] = [file, offset, length];
    offset += length;
  }
  const json = Buffer.from(JSON.stringify(index));
  const header = Buffer.alloc(INDEX_START);
  header.writeUInt32LE(json.length);
  return Buffer.concat([header, json, ...Object.values(code)]);
}
