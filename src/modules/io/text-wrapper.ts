// `TextIOWrapper`: text over a buffered binary stream (Modules/_io/textio.c).

import { attributeError, ignoring, newError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { equals, isTrue, lessThan } from "../../protocols/compare.ts";
import { toIndex, toSsize } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { lookupErrorHandler } from "../../types/codecs/error-handlers.ts";
import { encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { badArgument, CONVERTERS } from "../../types/define/converters.ts";
import { defineType } from "../../types/define/type.ts";
import { SEEK_CUR, SEEK_END, SEEK_SET } from "../os/descriptors.ts";
import { config, LOCALE_ENCODING } from "../startup/config.ts";
import { optionalSize, refusePickling, runBoth, STREAM_FLAGS, textIOBaseType, unsupported } from "./base.ts";
import { FINALIZING_ACCESSORS, streamRepr } from "./file-io.ts";
import { isNewline, type Newline } from "./newlines.ts";
import { unpackCookie } from "./text-reader.ts";
import { PyTextStream } from "./text-stream.ts";

export const textWrapperType = staticType("_io.TextIOWrapper", PyTextStream, {
  base: textIOBaseType,
  flags: STREAM_FLAGS,
  basicsize: 192,
});

/** An argument that CPython takes as a C string. */
function checkName<T extends string | undefined>(name: T): T {
  if (name?.includes("\0")) throw valueError("embedded null character");
  if (name !== undefined) encodeUtf8(name);
  return name;
}

function checkNewline(newline: string | undefined): Newline {
  if (isNewline(newline)) return newline;
  throw valueError(`illegal newline value: ${checkName(newline)}`);
}

export function warnOfDefaultEncoding(stackLevel: number): void {
  if (config.warnDefaultEncoding)
    hooks.warn(Exc.EncodingWarning, "'encoding' argument not specified", stackLevel);
}

export function initTextWrapper(
  self: PyTextStream,
  buffer: Value,
  encoding: string | undefined,
  errors: string | undefined,
  newline: string | undefined,
  lineBuffering: boolean,
  writeThrough: boolean,
): void {
  self.status = "uninitialized";
  if (encoding === undefined) warnOfDefaultEncoding(1);
  if (errors !== undefined && config.devMode) lookupErrorHandler(errors);
  self.lineBuffering = lineBuffering;
  self.writeThrough = writeThrough;
  const named = checkName(encoding) ?? (config.utf8Mode ? "utf-8" : "locale");
  self.attach(
    buffer,
    named === "locale" ? LOCALE_ENCODING : named,
    checkName(errors) ?? "strict",
    checkNewline(newline),
  );
}

function textiowrapper_repr(self: PyTextStream): Value {
  self.checkInitialized();
  return streamRepr(self, () => {
    const name = ignoring(Exc.ValueError, () => tryGetAttr(self, "name"));
    const fields = Object.entries({ name, mode: tryGetAttr(self, "mode"), encoding: str(self.encoding) });
    return `<_io.TextIOWrapper${fields.map(([key, value]) => (value === undefined ? "" : ` ${key}=${reprText(value)}`)).join("")}>`;
  });
}

function textiowrapper_iternext(self: PyTextStream): Value | undefined {
  self.isTelling = false;
  const line = isExact(self, PyTextStream)
    ? self.startReading().readLine(Infinity)
    : callMethod(self, "readline");
  if (!isStr(line))
    throw newError(Exc.OSError, `readline() should have returned a str object, not '${typeName(line)}'`);
  if (line.length > 0) return line;
  self.reader?.forget();
  self.isTelling = self.isSeekable;
  return undefined;
}

function checkSeekable(self: PyTextStream): void {
  self.checkOpen();
  if (!self.isSeekable) throw unsupported("underlying stream is not seekable");
}

function tell(self: PyTextStream): Value {
  checkSeekable(self);
  if (!self.isTelling) throw newError(Exc.OSError, "telling position disabled by 'next()' call");
  self.drain();
  callMethod(self, "flush");
  const position = callMethod(self.buffer, "tell");
  return self.reader?.tell(toSsize(position)) ?? position;
}

function seekToEnd(self: PyTextStream): Value {
  callMethod(self, "flush");
  self.reader?.forget();
  self.reader?.decoder.restart();
  const position = callMethod(self.buffer, "seek", [0, SEEK_END]);
  self.encoder?.restart?.(equals(position, 0));
  return position;
}

function seek(self: PyTextStream, given: Value, whence: number): Value {
  checkSeekable(self);
  if (whence < SEEK_SET || whence > SEEK_END)
    throw valueError(`invalid whence (${whence}, should be 0, 1 or 2)`);
  if (whence !== SEEK_SET && !equals(given, 0))
    throw unsupported(`can't do nonzero ${whence === SEEK_CUR ? "cur" : "end"}-relative seeks`);
  if (whence === SEEK_END) return seekToEnd(self);
  const position = whence === SEEK_CUR ? callMethod(self, "tell") : given;
  if (lessThan(position, 0)) throw valueError(`negative seek position ${reprText(position)}`);
  callMethod(self, "flush");
  const cookie = unpackCookie(toIndex(position));
  callMethod(self.buffer, "seek", [cookie.offset]);
  self.reader?.restore(cookie);
  self.encoder?.restart?.(cookie.offset === 0 && cookie.flags === 0);
  return position;
}

function close(self: PyTextStream): void {
  const buffer = self.underlying;
  if (isTrue(getAttr(buffer, "closed"))) return;
  if (self.finalizing) ignoring(Exc.Exception, () => callMethod(buffer, "_dealloc_warn", [self]));
  runBoth(
    () => callMethod(self, "flush"),
    () => callMethod(buffer, "close"),
  );
}

defineType(textWrapperType, (t) => {
  t.doc("A text stream that encodes to, and decodes from, a buffered binary stream.");
  t.slots({
    tp_new: (type) => instantiate(type, PyTextStream),
    tp_repr: textiowrapper_repr,
    tp_iternext: textiowrapper_iternext,
  });
  t.onInit(
    "TextIOWrapper(buffer, encoding: str? = None, errors: str? = None, newline: str? = None, line_buffering: bool = False, write_through: bool = False)",
    initTextWrapper,
  );

  t.method(
    "reconfigure(*, encoding: str? = None, errors: str? = None, newline=?, line_buffering: index? = None, write_through: index? = None)",
    "Flush, and change the settings that are given.",
    (self, encoding, errors, newlineGiven, lineBuffering, writeThrough) => {
      const changesCodec = encoding !== undefined || errors !== undefined || newlineGiven !== undefined;
      let { newline } = self;
      if (newlineGiven !== undefined)
        newline = checkNewline(
          newlineGiven === None
            ? undefined
            : CONVERTERS.str(newlineGiven, "reconfigure() argument 'newline'", true),
        );
      if (changesCodec && self.reader?.hasRead)
        throw unsupported("It is not possible to set the encoding or newline of stream after the first read");
      const isSet = (flag: Value | undefined, current: boolean) =>
        flag === undefined ? current : toSsize(flag) !== 0;
      const settings = {
        lineBuffering: isSet(lineBuffering, self.lineBuffering),
        writeThrough: isSet(writeThrough, self.writeThrough),
      };
      callMethod(self, "flush");
      if (changesCodec) {
        const handler = checkName(errors) ?? (encoding === undefined ? self.errors : "strict");
        self.configure(
          encoding === "locale" ? LOCALE_ENCODING : (checkName(encoding) ?? self.encoding),
          handler,
          newline,
        );
      }
      Object.assign(self, settings);
    },
  );

  t.method("write(text, /)", "Write text and return its length.", (self, text) => {
    if (!isStr(text)) throw badArgument("write() argument", "str", text);
    self.write(text);
    return text.length;
  });
  t.method("read(size=-1, /)", "Read a number of characters, or to the end.", (self, limit) => {
    const size = optionalSize(limit);
    return size < 0 ? self.startReading().readAll() : self.startReading().read(size);
  });
  t.method("readline(size: ssize = -1, /)", "Read one line.", (self, size) =>
    self.startReading().readLine(size < 0 ? Infinity : size),
  );
  t.method("flush()", "Write what is pending, and flush the buffer.", (self) => {
    self.checkOpen();
    self.isTelling = self.isSeekable;
    self.drain();
    return callMethod(self.buffer, "flush");
  });
  t.method("tell()", "The current position, as a number that seek() takes.", tell);
  t.method(
    "seek(cookie, whence: int = 0, /)",
    "Move to a position that tell() gave, or to either end.",
    seek,
  );
  t.method("truncate(pos=None, /)", "Cut the stream off at a size, or at the position.", (self, size) => {
    callMethod(self, "flush");
    return callMethod(self.underlying, "truncate", [size]);
  });
  t.method("close()", "Flush, and close the buffer.", close);
  t.method("detach()", "Flush, give up the buffer and return it.", (self) => {
    const buffer = self.underlying;
    callMethod(self, "flush");
    self.buffer = None;
    self.status = "detached";
    return buffer;
  });
  for (const name of ["fileno", "seekable", "readable", "writable", "isatty"])
    t.method(`${name}()`, "As the buffer answers.", (self) => callMethod(self.underlying, name));
  t.method("__reduce__()", "Refuse to be pickled.", refusePickling);
  t.method("__reduce_ex__(protocol, /)", "Refuse to be pickled.", refusePickling);

  t.member("buffer", (self) => self.buffer);
  t.member("encoding", (self) => (self.status === "uninitialized" ? None : str(self.encoding)));
  t.member("line_buffering", (self) => self.lineBuffering);
  t.member("write_through", (self) => self.writeThrough);
  t.member("_finalizing", ...FINALIZING_ACCESSORS);
  for (const name of ["name", "closed"]) t.getset(name, (self) => getAttr(self.underlying, name));
  t.getset("newlines", (self) => self.newlineFilter?.newlines ?? None);
  t.getset("errors", (self) => {
    self.checkInitialized();
    return str(self.errors);
  });
  t.getset(
    "_CHUNK_SIZE",
    (self) => self.chunkSize,
    (self, value) => {
      if (value === undefined) throw attributeError("cannot delete attribute");
      const size = toSsize(value, Exc.ValueError);
      if (size <= 0) throw valueError("a strictly positive integer is required");
      self.chunkSize = size;
    },
  );
});
