// `StringIO`: a text stream in memory (Modules/_io/stringio.c).

import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { countedStr, derivedStr } from "../../types/str/indexing.ts";
import { SEEK_CUR, SEEK_END, SEEK_SET } from "../os/descriptors.ts";
import { optionalSize, STREAM_FLAGS, textIOBaseType } from "./base.ts";
import { packState, unpackState } from "./memory-state.ts";
import { endOfLine, isNewline, type Newline, NewlineFilter, translateForWriting } from "./newlines.ts";
import { PagedText } from "./paged-text.ts";

export class PyStringIO extends PyObject {
  content = new PagedText();
  position = 0;
  newline: Newline = "\n";
  filter: NewlineFilter | undefined = undefined;
  isInitialized = false;
  isClosed = false;

  checkInitialized(): void {
    if (!this.isInitialized) throw valueError("I/O operation on uninitialized object");
  }

  checkOpen(): void {
    this.checkInitialized();
    if (this.isClosed) throw valueError("I/O operation on closed file");
  }

  write(value: Str): void {
    this.checkOpen();
    const given = textValue(value);
    const text =
      this.filter === undefined ? translateForWriting(given, this.newline) : this.filter.filter(given, true);
    if (text === "") return;
    // Translation adds and removes only one-unit characters.
    const count = value.length + text.length - given.length;
    this.content.write(this.position, countedStr(text, count));
    this.position += count;
  }

  read(limit: number, stopsAtLineEnd: boolean): Str {
    this.checkOpen();
    const { content, position } = this;
    if (position >= content.size) return "";
    const end = limit < 0 ? content.size : Math.min(position + limit, content.size);
    const result = stopsAtLineEnd ? this.lineBefore(end) : content.read(position, end);
    this.position += result.length;
    return result;
  }

  /** Looks ever further ahead. An ending at the edge of what it sees could be half of "\r\n". */
  private lineBefore(end: number): Str {
    const { content, position } = this;
    for (let stop = content.endOfPage(position); ; stop += stop - position) {
      const window = content.read(position, Math.min(stop, end));
      const text = textValue(window);
      const lineEnd = endOfLine(text, 0, this.newline);
      if (lineEnd >= 0 && lineEnd < text.length) return derivedStr(window, text.slice(0, lineEnd));
      if (stop >= end) return window;
    }
  }
}

export const stringIOType = staticType("_io.StringIO", PyStringIO, {
  base: textIOBaseType,
  flags: STREAM_FLAGS,
  basicsize: 144,
});

function initialize(self: PyStringIO, content: Value, newlineGiven: Value): void {
  if (newlineGiven !== None && !isStr(newlineGiven))
    throw typeError(`newline must be str or None, not ${typeName(newlineGiven)}`);
  const newline = isStr(newlineGiven) ? textValue(newlineGiven) : undefined;
  if (!isNewline(newline)) throw valueError(`illegal newline value: ${reprText(newlineGiven)}`);
  if (content !== None && !isStr(content))
    throw typeError(`initial_value must be str or None, not ${typeName(content)}`);
  self.newline = newline;
  self.filter = newline ? undefined : new NewlineFilter(newline === undefined);
  self.isInitialized = true;
  self.isClosed = false;
  self.content = new PagedText();
  self.position = 0;
  if (isStr(content)) self.write(content);
  self.position = 0;
}

function stringio_iternext(self: PyStringIO): Value | undefined {
  self.checkOpen();
  const line = isExact(self, PyStringIO) ? self.read(-1, true) : callMethod(self, "readline");
  if (!isStr(line))
    throw newError(Exc.OSError, `readline() should have returned a str object, not '${typeName(line)}'`);
  return line.length > 0 ? line : undefined;
}

function seek(self: PyStringIO, position: number, whence: number): number {
  self.checkOpen();
  if (whence < SEEK_SET || whence > SEEK_END)
    throw valueError(`Invalid whence (${whence}, should be 0, 1 or 2)`);
  if (whence === SEEK_SET && position < 0) throw valueError(`Negative seek position ${position}`);
  if (whence !== SEEK_SET && position !== 0)
    throw newError(Exc.OSError, "Can't do nonzero cur-relative seeks");
  if (whence !== SEEK_CUR) self.position = whence === SEEK_END ? self.content.size : position;
  return self.position;
}

function getValue(self: PyStringIO): Str {
  self.checkOpen();
  return self.content.read(0, self.content.size);
}

defineType(stringIOType, (t) => {
  const whenOpen = (answer: (self: PyStringIO) => Value) => (self: PyStringIO) => {
    self.checkOpen();
    return answer(self);
  };
  t.doc("A text stream whose content is kept in memory.");
  // Closing a plain StringIO has no effect to wait for, so it is made without its finaliser.
  t.slots({
    tp_new: (type) => (type === stringIOType ? new PyStringIO() : instantiate(type, PyStringIO)),
    tp_iternext: stringio_iternext,
  });
  t.onInit("StringIO(initial_value='', newline='\\n')", initialize);

  t.method("getvalue()", "The whole content.", getValue);
  t.method("read(size=-1, /)", "Read up to a number of characters.", (self, size) =>
    self.read(optionalSize(size), false),
  );
  t.method("readline(size=-1, /)", "Read one line.", (self, size) => self.read(optionalSize(size), true));
  t.method("write(s, /)", "Write text and return its length.", (self, text) => {
    if (!isStr(text)) throw typeError(`string argument expected, got '${typeName(text)}'`);
    self.write(text);
    return text.length;
  });
  t.method("seek(pos: ssize, whence: int = 0, /)", "Move to a position and return it.", seek);
  t.method("tell()", "The current position.", (self) => seek(self, 0, SEEK_CUR));
  t.method("truncate(pos=None, /)", "Cut the content off at a size, or at the position.", (self, limit) => {
    const size = limit === None ? self.position : optionalSize(limit);
    self.checkOpen();
    if (size < 0) throw valueError(`Negative size value ${size}`);
    if (size < self.content.size) self.content.truncate(size);
    return size;
  });
  t.method("close()", "Drop the content.", (self) => {
    self.isClosed = true;
    self.content.truncate(0);
  });
  for (const name of ["readable", "writable", "seekable"])
    t.method(
      `${name}()`,
      "True.",
      whenOpen(() => true),
    );
  t.getset(
    "line_buffering",
    whenOpen(() => false),
  );
  t.getset(
    "newlines",
    whenOpen((self) => self.filter?.newlines ?? None),
  );
  t.getset("closed", (self) => {
    self.checkInitialized();
    return self.isClosed;
  });
  t.method("__getstate__()", "The state, for pickling.", (self) =>
    packState(self, [getValue(self), self.newline ?? None]),
  );
  t.method("__setstate__(state, /)", "Restore a pickled state.", (self, state) => {
    if (self.isClosed) self.checkOpen();
    unpackState(self, state, 4, ([content, newline]) => {
      initialize(self, content, newline);
      // The content was translated when it was first written.
      self.content.truncate(0);
      if (isStr(content)) self.content.write(0, content);
    });
  });
});
