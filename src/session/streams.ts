// `sys.stdout` and `sys.stderr` in a kernel. They buffer nothing, so the two stay in order.

import { typeError } from "../core/errors.ts";
import { PyObject } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, textValue } from "../core/str.ts";
import { staticType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { textIOBaseType } from "../modules/io/base.ts";
import { defineType } from "../types/define/type.ts";
import type { OutboxWriter } from "./thread/outbox.ts";
import type { StreamName } from "./thread/protocol.ts";

export class OutStream extends PyObject {
  constructor(
    readonly name: StreamName,
    readonly outbox: OutboxWriter,
  ) {
    super();
  }
}

const outStreamType = staticType("pyglass.OutStream", OutStream, { base: textIOBaseType });

defineType(outStreamType, (t) => {
  t.doc("A text stream that shows under the running cell.");
  t.method("write(text, /)", "Show the text, and return its length.", (self, text) => {
    if (!isStr(text)) throw typeError(`write() argument must be str, not ${typeName(text)}`);
    self.outbox.print(self.name, textValue(text));
    return text.length;
  });
  t.method("writable()", "True.", () => true);
  t.method("flush()", "Do nothing: text is sent as it is written.", () => None);
  t.method("close()", "Do nothing: later cells need the stream.", () => None);
  t.method("fileno()", "The descriptor that the stream stands for.", (self) =>
    self.name === "stdout" ? 1 : 2,
  );
  t.getset("name", (self) => self.name);
  t.getset("encoding", () => "UTF-8");
  t.getset("errors", () => "replace");
});
