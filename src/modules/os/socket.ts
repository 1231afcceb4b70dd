// The `_socket` module (Modules/socketmodule.c). Node's sockets work only from its event loop, to which
// Python never returns, so there is no network. `socketpair` works, in memory: asyncio is built on one.

import type { BigIntStats } from "node:fs";
import { PyBytes } from "../../core/bytes.ts";
import { newError, overflowError, valueError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { allocateBytes } from "../../types/bytes/raw.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { writableBuffer } from "../io/base.ts";
import { toDuration } from "../time/clocks.ts";
import { addDescriptor, closeDescriptor, fileAt, OpenFile } from "./descriptors.ts";
import { osError, unsupportedError } from "./errno.ts";
import { newPipe, type PipeEnd } from "./pipe.ts";
import { nodeOs } from "./system.ts";
import { waitFor } from "./waiting.ts";

const CONSTANTS = {
  ...{ AF_UNSPEC: 0, AF_UNIX: 1, AF_INET: 2, AF_INET6: 10, SOCK_STREAM: 1, SOCK_DGRAM: 2, SOCK_RAW: 3 },
  ...{ SOL_SOCKET: 1, SO_REUSEADDR: 2, SO_TYPE: 3, SO_ERROR: 4, SO_SNDBUF: 7, SO_RCVBUF: 8, SO_KEEPALIVE: 9 },
  ...{ IPPROTO_IP: 0, IPPROTO_TCP: 6, IPPROTO_UDP: 17, IPPROTO_IPV6: 41, TCP_NODELAY: 1, SOMAXCONN: 4096 },
  ...{
    SHUT_RD: 0,
    SHUT_WR: 1,
    SHUT_RDWR: 2,
    AI_PASSIVE: 1,
    AI_CANONNAME: 2,
    AI_NUMERICHOST: 4,
    EAI_NONAME: -2,
  },
};

function noNetwork(): never {
  throw unsupportedError("Pyglass has no network sockets");
}

class SocketEnd extends OpenFile {
  constructor(
    readonly incoming: PipeEnd,
    readonly outgoing: PipeEnd,
  ) {
    super();
  }

  tryRead(target: Uint8Array): number | undefined {
    return this.incoming.tryRead(target);
  }

  tryWrite(source: Uint8Array): number | undefined {
    if (!this.outgoing.pipe.hasWriter) throw osError("EPIPE");
    return this.outgoing.tryWrite(source);
  }

  override isReadable(): boolean {
    return this.incoming.isReadable();
  }

  override isWritable(): boolean {
    return this.outgoing.isWritable();
  }

  close(): void {
    this.incoming.close();
    this.outgoing.close();
  }

  get hostFd(): number {
    throw unsupportedError("a socket cannot leave Pyglass");
  }

  stat(): BigIntStats {
    return Object.assign(this.incoming.stat(), { mode: 0o140777n });
  }
}

let defaultTimeout = Infinity;

class PySocket extends PyObject {
  timeout = defaultTimeout;

  constructor(public fd: number) {
    super();
  }

  get end(): SocketEnd {
    const file = fileAt(this.fd);
    if (file instanceof SocketEnd) return file;
    throw osError("ENOTSOCK");
  }

  setTimeout(seconds: number): void {
    this.end.blocking = seconds === Infinity;
    this.timeout = seconds;
  }

  private patiently(transfer: () => number | undefined): number {
    const count = waitFor(transfer, this.timeout);
    if (count === undefined)
      throw this.timeout === 0 ? osError("EAGAIN") : newError(Exc.TimeoutError, "timed out");
    return count;
  }

  send(bytes: Uint8Array): number {
    return this.patiently(() => this.end.tryWrite(bytes));
  }

  receive(target: Uint8Array): number {
    return this.patiently(() => this.end.tryRead(target));
  }

  detach(): number {
    const { fd } = this;
    this.fd = -1;
    return fd;
  }
}

const socketType = staticType("_socket.socket", PySocket, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 56,
});
const herror = exceptionType("socket.herror", Exc.OSError);
const gaierror = exceptionType("socket.gaierror", Exc.OSError);

function toTimeout(value: Value): number {
  const seconds = value === None ? Infinity : toDuration(value);
  if (seconds < 0) throw valueError("Timeout value out of range");
  return seconds;
}

function timeoutValue(seconds: number): Value {
  return seconds === Infinity ? None : new PyFloat(seconds);
}

defineType(socketType, (t) => {
  t.doc("One end of a connection. In Pyglass only socketpair() makes any.");
  t.slots({ tp_new: (type) => instantiate(type, PySocket, -1) });
  t.onInit(
    "socket(family: int = -1, type: int = -1, proto: int = -1, fileno: int? = None)",
    (self, _family, _type, _proto, fd) => {
      self.fd = fd ?? noNetwork();
      self.setTimeout(defaultTimeout);
    },
  );
  t.member("family", () => CONSTANTS.AF_UNIX);
  t.member("type", () => CONSTANTS.SOCK_STREAM);
  t.member("proto", () => 0);
  t.getset("timeout", (self) => timeoutValue(self.timeout));
  t.method("fileno()", "The descriptor, or -1.", (self) => self.fd);
  t.method("detach()", "Give up the descriptor and return it.", (self) => self.detach());
  t.method("close()", "Close the socket.", (self) => (self.fd < 0 ? None : closeDescriptor(self.detach())));
  t.method("shutdown(how: int, /)", "Stop receiving, sending, or both.", ({ end }, how) => {
    if (how !== CONSTANTS.SHUT_WR) end.incoming.close();
    if (how !== CONSTANTS.SHUT_RD) end.outgoing.close();
  });
  for (const name of ["getsockname", "getpeername"])
    t.method(`${name}()`, "The address, which is empty.", (self) => self.end && "");
  t.method("settimeout(timeout, /)", "Set how long a call may wait.", (self, timeout) =>
    self.setTimeout(toTimeout(timeout)),
  );
  t.method("gettimeout()", "How long a call may wait, or None.", (self) => timeoutValue(self.timeout));
  t.method("setblocking(flag: bool, /)", "Set whether calls wait.", (self, blocks) =>
    self.setTimeout(blocks ? Infinity : 0),
  );
  t.method("getblocking()", "Whether calls wait.", (self) => self.timeout !== 0);
  t.method("send(data: buffer, /)", "Send bytes, and return how many went.", (self, data) => self.send(data));
  t.method("sendall(data: buffer, /)", "Send all the bytes.", (self, data) => {
    for (let rest = data; rest.length > 0;) rest = rest.subarray(self.send(rest));
  });
  t.method("recv(size: ssize, /)", "Receive up to a number of bytes.", (self, size) => {
    if (size < 0) throw valueError("negative buffersize in recv");
    const bytes = allocateBytes(size);
    return new PyBytes(bytes.slice(0, self.receive(bytes)));
  });
  t.method("recv_into(buffer, nbytes: ssize = 0)", "Receive into a buffer.", (self, buffer, size) =>
    self.receive(writableBuffer(buffer, "recv_into").subarray(0, size || undefined)),
  );
  for (const name of [
    "bind",
    "listen",
    "_accept",
    "connect",
    "connect_ex",
    "sendto",
    "recvfrom",
    "getsockopt",
    "setsockopt",
  ])
    t.method(`${name}(*args)`, "Raise OSError: there is no network.", noNetwork);
});

function swapBytes(value: number, size: number): number {
  if (value < 0 || value >= 256 ** size) throw overflowError(`int does not fit in ${8 * size} unsigned bits`);
  const bytes = Buffer.alloc(size);
  bytes.writeUIntLE(value, 0, size);
  return bytes.readUIntBE(0, size);
}

function defineAddressFunctions(m: ModuleBuilder): void {
  for (const [name, size] of Object.entries({ htons: 2, ntohs: 2, htonl: 4, ntohl: 4 }))
    m.function(
      `${name}(x: ssize, /)`,
      "Convert between this machine's byte order and the network's.",
      (value) => swapBytes(value, size),
    );
  m.function("inet_aton(address: str, /)", "The four bytes of a dotted IPv4 address.", (address) => {
    const parts = address.split(".").map(Number);
    if (!/^\d+(\.\d+){3}$/.test(address) || parts.some((part) => part > 255))
      throw newError(Exc.OSError, "illegal IP address string passed to inet_aton");
    return new PyBytes(Uint8Array.from(parts));
  });
  m.function("inet_ntoa(packed: buffer, /)", "Four bytes as a dotted IPv4 address.", (packed) => {
    if (packed.length !== 4) throw newError(Exc.OSError, "packed IP wrong length");
    return packed.join(".");
  });
  m.function("gethostname()", "This machine's name.", () => str(nodeOs().hostname()));
  for (const name of [
    "getaddrinfo",
    "getnameinfo",
    "gethostbyname",
    "gethostbyname_ex",
    "gethostbyaddr",
    "getservbyname",
  ])
    m.function(`${name}(*args)`, "Raise OSError: there is no network.", noNetwork);
}

defineModule("_socket", "Sockets. Pyglass has no network, only socketpair().", (m) => {
  m.types(socketType, herror, gaierror);
  m.attributes({
    ...CONSTANTS,
    SocketType: socketType,
    error: Exc.OSError,
    timeout: Exc.TimeoutError,
    has_ipv6: false,
  });
  defineAddressFunctions(m);
  m.function(
    "socketpair(family: int = 1, type: int = 1, proto: int = 0, /)",
    "Two sockets that are connected to each other.",
    (family, type) => {
      if (family !== CONSTANTS.AF_UNIX || type !== CONSTANTS.SOCK_STREAM) noNetwork();
      const [there, back] = [newPipe(), newPipe()];
      const ends = [new SocketEnd(back[0], there[1]), new SocketEnd(there[0], back[1])];
      return new PyTuple(ends.map((end) => new PySocket(addDescriptor(end))));
    },
  );
  m.function("dup(fd: int, /)", "A second descriptor for a socket.", (fd) => addDescriptor(fileAt(fd)));
  m.function("close(fd: int, /)", "Close a socket's descriptor.", closeDescriptor);
  m.function("getdefaulttimeout()", "The timeout of new sockets.", () => timeoutValue(defaultTimeout));
  m.function("setdefaulttimeout(timeout, /)", "Set the timeout of new sockets.", (timeout) => {
    defaultTimeout = toTimeout(timeout);
  });
});
