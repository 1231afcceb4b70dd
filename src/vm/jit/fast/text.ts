// f-strings.

import { FormatFlag } from "../../../compiler/opcodes.ts";
import { PyMethodDescriptor } from "../../../core/descriptors.ts";
import { floatType } from "../../../core/float.ts";
import { intType } from "../../../core/int.ts";
import { strType } from "../../../core/str.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import { likely } from "./likely.ts";
import { callNative } from "./natives.ts";

export function formatValue(b: Builder, flags: number): boolean {
  const spec = flags & FormatFlag.HAS_SPEC ? b.pop() : undefined;
  const operand = b.pop();
  const kinds = likely(b, operand, b.site?.left);
  if ((flags & ~FormatFlag.HAS_SPEC) !== 0 && flags !== FormatFlag.STR) return false;
  if (spec === undefined) {
    return (
      within(kinds, Kind.NUMBER | Kind.STR) &&
      b.push(b.bind(`"" + ${b.expect(operand, widen(kinds))}`, Kind.STR))
    );
  }
  const type =
    kinds === Kind.STR
      ? strType
      : kinds === Kind.FLOAT
        ? floatType
        : within(kinds, Kind.INT)
          ? intType
          : undefined;
  const method = type?.lookup("__format__");
  if (!(method instanceof PyMethodDescriptor)) return false;
  b.expect(operand, widen(kinds));
  return callNative(b, method.native, operand.js, [spec], undefined);
}

export function buildString(b: Builder, count: number): boolean {
  const parts = b.popMany(count);
  if (count === 0) return false;
  const values = parts.map((part) => b.value(part));
  const unsure = values.filter((_, i) => !b.is(parts[i], Kind.STR));
  if (unsure.length === 0) return b.pushCall(values.join(" + "), Kind.STR);
  const arePlain = unsure.map((js) => `typeof ${js} === "string"`).join(" && ");
  return b.pushCall(
    `${arePlain} ? ${values.join(" + ")} : rt.buildString([${values.join(", ")}])`,
    Kind.STR | Kind.OTHER,
  );
}
