// `os.stat` and its result.

import { type BigIntStats, lstatSync, statSync } from "node:fs";
import { PyFloat } from "../../core/float.ts";
import { int } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { osError, systemCall } from "./errno.ts";
import type { Path } from "./paths.ts";
import { flushUnclosedFiles } from "./unclosed.ts";

const BILLION = 1_000_000_000n;

export const statResult = structSequence(
  "os.stat_result",
  "What stat() tells about a file.",
  [
    ...["st_mode", "st_ino", "st_dev", "st_nlink", "st_uid", "st_gid", "st_size"],
    ...[undefined, undefined, undefined],
    ...["st_atime", "st_mtime", "st_ctime", "st_atime_ns", "st_mtime_ns", "st_ctime_ns"],
    ...["st_blksize", "st_blocks", "st_rdev"],
  ],
  { visible: 10 },
);

export function toStatResult(stats: BigIntStats): Value {
  const { mode, ino, dev, nlink, uid, gid, size, blksize, blocks, rdev } = stats;
  const [accessed, modified, changed] = [
    momentOf(stats.atimeNs),
    momentOf(stats.mtimeNs),
    momentOf(stats.ctimeNs),
  ];
  // biome-ignore format: a row for each kind of field
  return statResult.make([
    int(mode), int(ino), int(dev), int(nlink), int(uid), int(gid), int(size),
    accessed.seconds, modified.seconds, changed.seconds,
    accessed.exact, modified.exact, changed.exact,
    int(stats.atimeNs), int(stats.mtimeNs), int(stats.ctimeNs),
    int(blksize), int(blocks), int(rdev),
  ]);
}

function momentOf(nanoseconds: bigint): { seconds: number; exact: PyFloat } {
  const rest = Number(nanoseconds % BILLION);
  const seconds = Number(nanoseconds / BILLION) - (rest < 0 ? 1 : 0);
  return { seconds, exact: new PyFloat(seconds + (rest < 0 ? rest + 1e9 : rest) * 1e-9) };
}

export function statPath({ native, object }: Path, followsLinks: boolean): BigIntStats {
  flushUnclosedFiles();
  const stat = followsLinks ? statSync : lstatSync;
  // Node's own error costs several times the call, and a missing file is the usual failure.
  const stats = systemCall(() => stat(native, { bigint: true, throwIfNoEntry: false }), object);
  if (stats === undefined) throw osError("ENOENT", object);
  return stats;
}
