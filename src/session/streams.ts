// `sys.stdout` and `sys.stderr` in a kernel. They buffer nothing, so the two stay in order.

import { typeError } from "../core/errors.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, textValue } from "../core/str.ts";
import { staticType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { textIOBaseType } from "../modules/io/base.ts";
import { openFile } from "../modules/io/open.ts";
import { defineType } from "../types/define/type.ts";
import type { CellOutput } from "./standard-files.ts";

export class OutStream extends PyObject {
  buffer: Value | undefined = undefined;

  constructor(readonly output: CellOutput) {
    super();
  }
}

export const outStreamType = staticType("pyglass.OutStream", OutStream, { base: textIOBaseType });

defineType(outStreamType, (t) => {
  t.doc("A text stream that shows under the running cell.");
  t.method("write(text, /)", "Show the text, and return its length.", (self, text) => {
    if (!isStr(text)) throw typeError(`write() argument must be str, not ${typeName(text)}`);
    self.output.print(textValue(text));
    return text.length;
  });
  t.method("writable()", "True.", () => true);
  t.method("flush()", "Do nothing: text is sent as it is written.", () => None);
  t.method("close()", "Do nothing: later cells need the stream.", () => None);
  t.method("fileno()", "The descriptor that the stream stands for.", (self) => self.output.hostFd);
  t.getset("name", (self) => self.output.name);
  t.getset("buffer", (self) => {
    self.buffer ??= openFile(self.output.hostFd, "wb", 0, {}, false);
    return self.buffer;
  });
  t.getset("encoding", () => "UTF-8");
  t.getset("errors", () => "replace");
});
