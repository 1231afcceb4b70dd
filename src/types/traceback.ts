// The traceback type (Python/traceback.c).

import { typeError, valueError } from "../core/errors.ts";
import { PyFrame, PyTraceback, tracebackType } from "../core/frame.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { typeName } from "../core/type-of.ts";
import { badArgument } from "./define/converters.ts";
import { defineType } from "./define/type.ts";

defineType(tracebackType, (t) => {
  t.doc("One frame that an exception passed through, linked to the next one further in.");
  t.onNew(
    "TracebackType(tb_next, tb_frame, tb_lasti: int, tb_lineno: int)",
    (_, next, frame, lasti, line) => {
      if (!(frame instanceof PyFrame))
        throw badArgument("TracebackType() argument 'tb_frame'", "frame", frame);
      if (next !== None && !(next instanceof PyTraceback))
        throw typeError(`expected traceback object or None, got '${typeName(next)}'`);
      return new PyTraceback(
        next instanceof PyTraceback ? next : undefined,
        frame,
        lasti,
        line === -1 ? undefined : line,
      );
    },
  );
  t.method("__dir__()", "The fields.", () => new PyList(["tb_frame", "tb_next", "tb_lasti", "tb_lineno"]));
  t.member("tb_frame", (self) => self.frame);
  t.member("tb_lasti", (self) => self.lasti);
  t.getset("tb_next", (self) => self.inner ?? None, setNext);
  t.getset("tb_lineno", ({ line }) => (line < 0 ? None : line));
});

function setNext(self: PyTraceback, next: Value | undefined): void {
  if (next === undefined) throw typeError("can't delete tb_next attribute");
  const inner = next instanceof PyTraceback ? next : undefined;
  if (inner === undefined && next !== None)
    throw typeError(`expected traceback object, got '${typeName(next)}'`);
  for (let link = inner; link !== undefined; link = link.inner) {
    if (link === self) throw valueError("traceback loop detected");
  }
  self.inner = inner;
}
