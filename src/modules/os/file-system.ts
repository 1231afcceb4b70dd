// The functions of `posix` that take a path.

import * as fs from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { notImplementedError, typeError, valueError } from "../../core/errors.ts";
import { int } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { hasIndex, toDouble, toIndex } from "../../protocols/convert.ts";
import { latin1Bytes } from "../../types/bytes/raw.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { isAscii } from "../../unicode/text.ts";
import { fileAt } from "./descriptors.ts";
import { attempt, osError, systemCall } from "./errno.ts";
import { host } from "./host.ts";
import { openPath } from "./host-file.ts";
import { fsdecode, fspath, type NodePath, nameLike, pathArgument, refuseDirFd } from "./paths.ts";
import { makeFifos } from "./pipe.ts";
import { statPath, statResult, toStatResult } from "./stat.ts";
import { flushUnclosedFiles } from "./unclosed.ts";

const PATH_OR_FD = "string, bytes, os.PathLike or integer";

function onPath<T>(name: string, value: Value, action: (path: NodePath) => T): T {
  const { native, object } = pathArgument(value, name);
  return systemCall(() => action(native), object);
}

function onPathOrFd(
  name: string,
  value: Value,
  onName: (path: NodePath) => void,
  onFd: (hostFd: number) => void,
): void {
  flushUnclosedFiles();
  if (hasIndex(value)) systemCall(() => onFd(fileAt(CONVERTERS.int(value, name)).hostFd), value);
  else onPath(name, value, onName);
}

function onTwoPaths(
  name: string,
  src: Value,
  dst: Value,
  action: (src: NodePath, dst: NodePath) => void,
): void {
  const [from, to] = [pathArgument(src, name, "src"), pathArgument(dst, name, "dst")];
  flushUnclosedFiles();
  systemCall(() => action(from.native, to.native), from.object, to.object);
}

function stat(path: Value, dirFd: number | undefined, followsLinks: boolean): Value {
  refuseDirFd(dirFd);
  return toStatResult(
    hasIndex(path)
      ? fileAt(CONVERTERS.int(path, "fd")).stat()
      : statPath(pathArgument(path, "stat", "path", PATH_OR_FD), followsLinks),
  );
}

/** Node takes seconds as a double, and a time before 1970 only as a `Date`. */
function timesToSet(times: Value, nanoseconds: Value | undefined): (Date | number)[] {
  const isPair = (value: Value): value is PyTuple => value instanceof PyTuple && value.items.length === 2;
  const forNode = (seconds: number) => (seconds < 0 ? new Date(seconds * 1000) : seconds);
  if (times !== None) {
    if (nanoseconds !== undefined)
      throw valueError("utime: you may specify either 'times' or 'ns' but not both");
    if (!isPair(times)) throw typeError("utime: 'times' must be either a tuple of two ints or None");
    return times.items.map((time) => forNode(toDouble(time)));
  }
  // `Date.now()` rounds down, and "now" must not come before the last write.
  if (nanoseconds === undefined) return Array(2).fill(new Date(Date.now() + 1));
  if (!isPair(nanoseconds)) throw typeError("utime: 'ns' must be a tuple of two ints");
  return nanoseconds.items.map((time) => forNode(Number(toIndex(time)) / 1e9));
}

function defineMetadata(m: ModuleBuilder): void {
  m.types(statResult.type);
  m.function("stat(path, *, dir_fd: int? = None, follow_symlinks: bool = True)", "Facts about a file.", stat);
  m.function(
    "lstat(path, *, dir_fd: int? = None)",
    "Facts about a file, without following a link.",
    (path, dirFd) => stat(pathArgument(path, "lstat").object, dirFd, false),
  );
  m.function(
    "access(path, mode: int, *, dir_fd: int? = None, effective_ids: bool = False, follow_symlinks: bool = True)",
    "Whether a file may be used in these ways.",
    (path, mode, dirFd) => {
      refuseDirFd(dirFd);
      const { native } = pathArgument(path, "access");
      return attempt(() => fs.accessSync(native, mode) ?? true) ?? false;
    },
  );
  m.function(
    "chmod(path, mode: int, *, dir_fd: int? = None, follow_symlinks: bool = True)",
    "Set a file's permissions.",
    (path, mode, dirFd, follows) => {
      refuseDirFd(dirFd);
      if (!follows && onPath("chmod", path, (name) => fs.lstatSync(name).isSymbolicLink()))
        throw notImplementedError("chmod: follow_symlinks unavailable on this platform");
      onPathOrFd(
        "chmod",
        path,
        (name) => fs.chmodSync(name, mode & 0o7777),
        (fd) => fs.fchmodSync(fd, mode & 0o7777),
      );
    },
  );
  m.function(
    "chown(path, uid: ssize, gid: ssize, *, dir_fd: int? = None, follow_symlinks: bool = True)",
    "Set a file's owner and group.",
    (path, uid, gid, dirFd, follows) => {
      refuseDirFd(dirFd);
      onPathOrFd(
        "chown",
        path,
        (name) => (follows ? fs.chownSync : fs.lchownSync)(name, uid, gid),
        (fd) => fs.fchownSync(fd, uid, gid),
      );
    },
  );
  m.function("lchown(path, uid: ssize, gid: ssize)", "Set a link's own owner and group.", (path, uid, gid) =>
    onPath("lchown", path, (name) => fs.lchownSync(name, uid, gid)),
  );
  m.function(
    "utime(path, times=None, *, ns=?, dir_fd: int? = None, follow_symlinks: bool = True)",
    "Set when a file was read and changed.",
    (path, times, ns, dirFd, follows) => {
      refuseDirFd(dirFd);
      const [read, changed] = timesToSet(times, ns);
      onPathOrFd(
        "utime",
        path,
        (name) => (follows ? fs.utimesSync : fs.lutimesSync)(name, read, changed),
        (fd) => fs.futimesSync(fd, read, changed),
      );
    },
  );
  m.function("truncate(path, length: ssize)", "Cut a file off at a size.", (path, length) => {
    if (length < 0) throw osError("EINVAL", path);
    onPathOrFd(
      "truncate",
      path,
      (name) => fs.truncateSync(name, length),
      (fd) => fs.ftruncateSync(fd, length),
    );
  });
  m.function(
    "umask(mask: int, /)",
    "Set the permissions that new files lack, and return the previous ones.",
    (mask) => host.umask(mask & 0o777),
  );
}

function defineSpace(m: ModuleBuilder): void {
  const fields = "bsize frsize blocks bfree bavail files ffree favail flag namemax"
    .split(" ")
    .map((name) => `f_${name}`);
  const result = structSequence("os.statvfs_result", "What statvfs() tells about a file system.", fields);
  m.types(result.type);
  m.function(
    "statvfs(path)",
    "The size and use of a file system. Node does not tell the last two fields.",
    (path) => {
      const { bsize, blocks, bfree, bavail, files, ffree } = onPath("statvfs", path, (name) =>
        fs.statfsSync(name, { bigint: true }),
      );
      return result.make([
        ...[bsize, bsize, blocks, bfree, bavail, files, ffree, ffree].map(int),
        None,
        None,
      ]);
    },
  );
}

function defineNames(m: ModuleBuilder): void {
  for (const [name, remove] of Object.entries({
    unlink: fs.unlinkSync,
    remove: fs.unlinkSync,
    rmdir: fs.rmdirSync,
  })) {
    m.function(
      `${name}(path, *, dir_fd: int? = None)`,
      name === "rmdir" ? "Remove an empty folder." : "Remove a file.",
      (path, dirFd) => {
        refuseDirFd(dirFd);
        onPath(name, path, remove);
      },
    );
  }
  for (const name of ["rename", "replace"]) {
    m.function(
      `${name}(src, dst, *, src_dir_fd: int? = None, dst_dir_fd: int? = None)`,
      "Give a file another name.",
      (src, dst, srcDirFd, dstDirFd) => {
        refuseDirFd(srcDirFd, dstDirFd);
        onTwoPaths(name, src, dst, fs.renameSync);
      },
    );
  }
  m.function(
    "link(src, dst, *, src_dir_fd: int? = None, dst_dir_fd: int? = None, follow_symlinks: bool = True)",
    "Give a file a second name.",
    (src, dst, srcDirFd, dstDirFd) => {
      refuseDirFd(srcDirFd, dstDirFd);
      onTwoPaths("link", src, dst, fs.linkSync);
    },
  );
  m.function(
    "symlink(src, dst, target_is_directory: bool = False, *, dir_fd: int? = None)",
    "Make a symbolic link, dst, to src.",
    (src, dst, _, dirFd) => {
      refuseDirFd(dirFd);
      onTwoPaths("symlink", src, dst, fs.symlinkSync);
    },
  );
  m.function("readlink(path, *, dir_fd: int? = None)", "Where a symbolic link leads.", (path, dirFd) => {
    refuseDirFd(dirFd);
    const { native, object } = pathArgument(path, "readlink");
    return nameLike(
      object,
      systemCall(() => fs.readlinkSync(native, "buffer"), object),
    );
  });
  m.function(
    "mkdir(path, mode: int = 0o777, *, dir_fd: int? = None)",
    "Make a folder.",
    (path, mode, dirFd) => {
      refuseDirFd(dirFd);
      onPath("mkdir", path, (name) => fs.mkdirSync(name, mode));
    },
  );
  m.function(
    "mkfifo(path, mode: int = 0o666, *, dir_fd: int? = None)",
    "Make a named pipe.",
    (path, mode, dirFd) => {
      refuseDirFd(dirFd);
      onPath("mkfifo", path, (name) => {
        // Making a plain file first gives the right error, and the mode less the umask.
        fs.closeSync(fs.openSync(name, "wx", mode));
        const permissions = fs.statSync(name).mode & 0o777;
        fs.unlinkSync(name);
        makeFifos(["-m", permissions.toString(8), "--", name.toString()]);
      });
    },
  );
}

/** A character for each byte. `process.cwd()` is cached, and would not notice the folder being moved or removed. */
function workingFolder(): string {
  return systemCall(() => fs.realpathSync.native(".", "latin1"));
}

export function defineFileSystem(m: ModuleBuilder): void {
  defineMetadata(m);
  defineSpace(m);
  defineNames(m);
  m.function("fspath(path)", "The str or bytes that a path-like object stands for.", fspath);
  m.function(
    "open(path, flags: int, mode: int = 0o777, *, dir_fd: int? = None)",
    "Open a file, and return its descriptor.",
    (path, flags, mode, dirFd) => {
      refuseDirFd(dirFd);
      const { native, object } = pathArgument(path, "open");
      return openPath(native, flags, mode, object);
    },
  );
  m.function("getcwd()", "The working folder.", () => {
    const folder = workingFolder();
    return isAscii(folder) ? folder : fsdecode(latin1Bytes(folder));
  });
  m.function("getcwdb()", "The working folder, as bytes.", () => new PyBytes(latin1Bytes(workingFolder())));
  m.function("chdir(path)", "Change the working folder.", (path) =>
    onPath("chdir", path, (name) => host.chdir(name.toString())),
  );
}
