// The errors of encoding, decoding and translating (Objects/exceptions.c).

import { PyBytes } from "../../core/bytes.ts";
import { typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import type { StaticType } from "../../core/type.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { toSsize } from "../../protocols/convert.ts";
import { escapeCodePoint, strText } from "../../protocols/text.ts";
import { codePointsOf } from "../../unicode/text.ts";
import { badArgument } from "../define/converters.ts";
import { defineType } from "../define/type.ts";
import { BaseException_init, defineFields } from "./base-exception.ts";

type Action = "encode" | "decode" | "translate";

function checkedField(action: Action, name: string, value: Value, position: number): Value {
  if (name === "start" || name === "end") return toSsize(value);
  if (name === "object" && action === "decode")
    return value instanceof PyBytes ? value : new PyBytes(getBuffer(value).bytes.slice());
  if (!isStr(value)) throw badArgument(`argument ${position}`, "str", value);
  return value;
}

function describe(action: Action, { fields }: PyException): string {
  const { encoding = None, object, reason = None } = fields ?? {};
  if (object === undefined) return "";
  const start = Number(fields?.start ?? 0);
  const end = Number(fields?.end ?? 0);
  const units =
    object instanceof PyBytes ? object.bytes : isStr(object) ? codePointsOf(textValue(object)) : [];
  const unit = end === start + 1 ? units[start] : undefined;
  const noun = action === "decode" ? "byte" : "character";
  const shown =
    unit === undefined
      ? ""
      : action === "decode"
        ? `0x${unit.toString(16).padStart(2, "0")}`
        : `'${escapeCodePoint(unit)}'`;
  const place =
    unit === undefined ? `${noun}s in position ${start}-${end - 1}` : `${noun} ${shown} in position ${start}`;
  return `${action === "translate" ? "" : `'${strText(encoding)}' codec `}can't ${action} ${place}: ${strText(reason)}`;
}

function defineUnicodeError(type: StaticType<PyException>, action: Action): void {
  const names = ["encoding", "object", "start", "end", "reason"].slice(action === "translate" ? 1 : 0);
  function tp_init(self: PyException, args: Value[], keywords: Keywords): void {
    BaseException_init(self, args, keywords);
    if (args.length !== names.length)
      throw typeError(`function takes exactly ${names.length} arguments (${args.length} given)`);
    self.fields = Object.fromEntries(
      names.map((name, i) => [name, checkedField(action, name, args[i], i + 1)]),
    );
  }
  defineType(type, (t) => {
    t.slots({ tp_init, tp_str: (self) => str(describe(action, self)) });
    defineFields(t, "encoding", "object", "reason");
    for (const name of ["start", "end"]) {
      t.member(
        name,
        (self) => self.fields?.[name] ?? 0,
        (self, value) => {
          if (value === undefined) throw typeError("can't delete numeric/char attribute");
          self.fields = Object.assign(self.fields ?? {}, { [name]: toSsize(value) });
        },
      );
    }
  });
}

defineUnicodeError(Exc.UnicodeEncodeError, "encode");
defineUnicodeError(Exc.UnicodeDecodeError, "decode");
defineUnicodeError(Exc.UnicodeTranslateError, "translate");
