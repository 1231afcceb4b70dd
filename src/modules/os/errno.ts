// Error numbers, and the OSErrors that carry them (Modules/errnomodule.c).
//
// The numbers are Linux's on every system. Node names its errors, so its own numbers are never needed.

import { dictFrom } from "../../core/dict.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { call } from "../../protocols/call.ts";
import { defineModule } from "../../types/define/module.ts";

const ERRORS = {
  EPERM: [1, "Operation not permitted"],
  ENOENT: [2, "No such file or directory"],
  ESRCH: [3, "No such process"],
  EINTR: [4, "Interrupted system call"],
  EIO: [5, "Input/output error"],
  ENXIO: [6, "No such device or address"],
  E2BIG: [7, "Argument list too long"],
  ENOEXEC: [8, "Exec format error"],
  EBADF: [9, "Bad file descriptor"],
  ECHILD: [10, "No child processes"],
  EAGAIN: [11, "Resource temporarily unavailable"],
  ENOMEM: [12, "Cannot allocate memory"],
  EACCES: [13, "Permission denied"],
  EFAULT: [14, "Bad address"],
  ENOTBLK: [15, "Block device required"],
  EBUSY: [16, "Device or resource busy"],
  EEXIST: [17, "File exists"],
  EXDEV: [18, "Invalid cross-device link"],
  ENODEV: [19, "No such device"],
  ENOTDIR: [20, "Not a directory"],
  EISDIR: [21, "Is a directory"],
  EINVAL: [22, "Invalid argument"],
  ENFILE: [23, "Too many open files in system"],
  EMFILE: [24, "Too many open files"],
  ENOTTY: [25, "Inappropriate ioctl for device"],
  ETXTBSY: [26, "Text file busy"],
  EFBIG: [27, "File too large"],
  ENOSPC: [28, "No space left on device"],
  ESPIPE: [29, "Illegal seek"],
  EROFS: [30, "Read-only file system"],
  EMLINK: [31, "Too many links"],
  EPIPE: [32, "Broken pipe"],
  EDOM: [33, "Numerical argument out of domain"],
  ERANGE: [34, "Numerical result out of range"],
  EDEADLK: [35, "Resource deadlock avoided"],
  ENAMETOOLONG: [36, "File name too long"],
  ENOLCK: [37, "No locks available"],
  ENOSYS: [38, "Function not implemented"],
  ENOTEMPTY: [39, "Directory not empty"],
  ELOOP: [40, "Too many levels of symbolic links"],
  ENOMSG: [42, "No message of desired type"],
  EIDRM: [43, "Identifier removed"],
  ENOSTR: [60, "Device not a stream"],
  ENODATA: [61, "No data available"],
  ETIME: [62, "Timer expired"],
  ENOSR: [63, "Out of streams resources"],
  EREMOTE: [66, "Object is remote"],
  ENOLINK: [67, "Link has been severed"],
  EPROTO: [71, "Protocol error"],
  EMULTIHOP: [72, "Multihop attempted"],
  EBADMSG: [74, "Bad message"],
  EOVERFLOW: [75, "Value too large for defined data type"],
  EILSEQ: [84, "Invalid or incomplete multibyte or wide character"],
  EUSERS: [87, "Too many users"],
  ENOTSOCK: [88, "Socket operation on non-socket"],
  EDESTADDRREQ: [89, "Destination address required"],
  EMSGSIZE: [90, "Message too long"],
  EPROTOTYPE: [91, "Protocol wrong type for socket"],
  ENOPROTOOPT: [92, "Protocol not available"],
  EPROTONOSUPPORT: [93, "Protocol not supported"],
  ESOCKTNOSUPPORT: [94, "Socket type not supported"],
  ENOTSUP: [95, "Operation not supported"],
  EPFNOSUPPORT: [96, "Protocol family not supported"],
  EAFNOSUPPORT: [97, "Address family not supported by protocol"],
  EADDRINUSE: [98, "Address already in use"],
  EADDRNOTAVAIL: [99, "Cannot assign requested address"],
  ENETDOWN: [100, "Network is down"],
  ENETUNREACH: [101, "Network is unreachable"],
  ENETRESET: [102, "Network dropped connection on reset"],
  ECONNABORTED: [103, "Software caused connection abort"],
  ECONNRESET: [104, "Connection reset by peer"],
  ENOBUFS: [105, "No buffer space available"],
  EISCONN: [106, "Transport endpoint is already connected"],
  ENOTCONN: [107, "Transport endpoint is not connected"],
  ESHUTDOWN: [108, "Cannot send after transport endpoint shutdown"],
  ETOOMANYREFS: [109, "Too many references: cannot splice"],
  ETIMEDOUT: [110, "Connection timed out"],
  ECONNREFUSED: [111, "Connection refused"],
  EHOSTDOWN: [112, "Host is down"],
  EHOSTUNREACH: [113, "No route to host"],
  EALREADY: [114, "Operation already in progress"],
  EINPROGRESS: [115, "Operation now in progress"],
  ESTALE: [116, "Stale file handle"],
  EDQUOT: [122, "Disk quota exceeded"],
  ECANCELED: [125, "Operation canceled"],
  EOWNERDEAD: [130, "Owner died"],
  ENOTRECOVERABLE: [131, "State not recoverable"],
} as const;

export type ErrorName = keyof typeof ERRORS;

export function errorNumber(name: ErrorName): number {
  return ERRORS[name][0];
}

export function strerror(number: number): string {
  if (number === 0) return "Success";
  return Object.values(ERRORS).find(([known]) => known === number)?.[1] ?? `Unknown error ${number}`;
}

/** `PyErr_SetFromErrnoWithFilenameObjects`. OSError picks the subclass. */
export function osError(name: ErrorName, filename?: Value, filename2?: Value): PyException {
  const args: Value[] = [...ERRORS[name]];
  if (filename !== undefined) args.push(filename);
  if (filename2 !== undefined) args.push(None, filename2);
  return call(Exc.OSError, args) as PyException;
}

/** What Pyglass raises for a service that Node does not offer. */
export function unsupportedError(message: string): PyException {
  return call(Exc.OSError, [errorNumber("ENOTSUP"), message]) as PyException;
}

/** The name of the failed system call's error, if that is what Node threw. */
export function errorNameOf(thrown: unknown): ErrorName | undefined {
  const code = thrown instanceof Error ? (thrown as NodeJS.ErrnoException).code : undefined;
  if (code === undefined) return undefined;
  if (code in ERRORS) return code as ErrorName;
  return code === "ERR_OUT_OF_RANGE" || code === "ERR_INVALID_ARG_VALUE" ? "EINVAL" : "EIO";
}

/** Runs a call into Node, turning its failure into an OSError about these files. */
export function systemCall<T>(action: () => T, filename?: Value, filename2?: Value): T {
  for (let hasReclaimed = false; ; hasReclaimed = true) {
    try {
      return action();
    } catch (thrown) {
      const name = errorNameOf(thrown);
      if (name !== "EMFILE" || hasReclaimed)
        throw name === undefined ? thrown : osError(name, filename, filename2);
      // CPython would have closed the files that the program has dropped.
      hooks.reclaim();
    }
  }
}

/** Runs a call into Node, giving undefined if it fails. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (thrown) {
    if (errorNameOf(thrown) === undefined) throw thrown;
    return undefined;
  }
}

defineModule("errno", "The system's error numbers, by name.", (m) => {
  const entries = Object.entries(ERRORS);
  m.attribute("errorcode", dictFrom(entries.map(([name, [number]]) => [number, name])));
  for (const [name, [number]] of entries) m.attribute(name, number);
  m.attributes({
    EWOULDBLOCK: errorNumber("EAGAIN"),
    EDEADLOCK: errorNumber("EDEADLK"),
    EOPNOTSUPP: errorNumber("ENOTSUP"),
  });
});
