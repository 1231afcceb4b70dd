// The builtins that are as common as operators, for the kinds on which they come to one JS expression.

import { PyBuiltin } from "../../../core/descriptors.ts";
import { addressOf } from "../../../core/identity.ts";
import { type PyType, typeType } from "../../../core/type.ts";
import { isPlainClass } from "../../../protocols/instance-check.ts";
import type { Builder } from "../builder.ts";
import { Kind, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { typeOfKinds } from "./exact-type.ts";
import { asDouble } from "./floats.ts";
import { plainText } from "./formatting.ts";
import { likely } from "./likely.ts";

/** An argument, with the kinds it is likely to have. */
type Argument = readonly [operand: Operand, kinds: Kind];
type Inliner = (b: Builder, first: Argument, second: Argument) => boolean;

function extreme(symbol: string): Inliner {
  return (b, [first, firstKinds], [second, secondKinds]) => {
    const both = firstKinds | secondKinds;
    if (within(both, Kind.NUMBER)) {
      const [x, y] = [b.expect(first, Kind.NUMBER), b.expect(second, Kind.NUMBER)];
      return b.push(b.bind(`${y} ${symbol} ${x} ? ${y} : ${x}`, Kind.NUMBER));
    }
    if (!within(both, Kind.REAL)) return false;
    const isSecond = `${asDouble(b, second, secondKinds)} ${symbol} ${asDouble(b, first, firstKinds)}`;
    return b.push(
      b.bind(
        `${isSecond} ? ${b.boxed(second)} : ${b.boxed(first)}`,
        b.factOf(first).kinds | b.factOf(second).kinds,
      ),
    );
  };
}

/** Programs often find out whether text is a number by trying, and a throw would cost more than the parse. */
function parse(b: Builder, helper: string, text: Operand, kinds: Kind): true {
  b.pushCall(`rt.${helper}(${b.expect(text, Kind.STR)})`, kinds);
  b.emit(`if (${b.top.js} instanceof rt.PyException) { ${b.raise(`rt.chainToHandled(${b.top.js})`)} }`);
  return true;
}

/** By "module.name/argument count". */
const INLINERS: Record<string, Inliner | undefined> = {
  "builtins.len/1": (b, [sized, kinds]) => {
    const size =
      kinds === Kind.STR
        ? "length"
        : within(kinds, Kind.LIST | Kind.TUPLE)
          ? "items.length"
          : within(kinds, Kind.DICT | Kind.SET)
            ? "size"
            : undefined;
    return size !== undefined && b.push(b.bind(`${b.expect(sized, kinds)}.${size}`, Kind.NATURAL));
  },
  "builtins.abs/1": (b, [number, kinds]) => {
    if (kinds === Kind.FLOAT) return b.pushDouble(`Math.abs(${asDouble(b, number, kinds)})`);
    return (
      within(kinds, Kind.NUMBER) && b.push(b.bind(`Math.abs(${b.expect(number, Kind.NUMBER)})`, Kind.NUMBER))
    );
  },
  "builtins.min/2": extreme("<"),
  "builtins.max/2": extreme(">"),
  "builtins.ord/1": (b, [text, kinds]) => {
    if (kinds !== Kind.STR) return false;
    b.guard(`${b.expect(text, Kind.STR)}.length === 1`);
    return b.push(b.bind(`${text.js}.charCodeAt(0)`, Kind.NATURAL));
  },
  "builtins.isinstance/2": (b, [value, kinds], [classes]) => {
    const cls = b.factOf(classes).constant;
    if (cls === undefined || !isPlainClass(cls)) return false;
    if (cls.type !== typeType)
      b.guard(
        `${b.constant(cls)}.type === ${b.constant(cls.type)} && ${b.constant(cls.type)}.version === ${cls.type.version}`,
      );
    const known = typeOfKinds(kinds);
    if (known !== undefined) {
      b.expect(value, widen(kinds));
      return b.push(b.literal(known.isSubtypeOf(cls)));
    }
    const js = b.value(value);
    const shortcut = `${js}.instanceOf${addressOf(cls)}`;
    return b.pushCall(`${shortcut} ?? rt.checkInstance(${js}, ${b.value(classes)})`, Kind.BOOL);
  },
  "builtins.next/1": (b, [iterator]) => {
    b.pushCall(`rt.nextOrRaised(${b.value(iterator)})`);
    b.emit(b.check(b.top.js));
    return true;
  },
  "builtins.type/1": (b, [value]) => b.push(b.bind(`rt.typeOf(${b.value(value)})`, Kind.OTHER)),
  "builtins.float/1": (b, [number, kinds]) =>
    kinds === Kind.STR
      ? parse(b, "floatOrError", number, Kind.FLOAT)
      : within(kinds, Kind.NUMBER) && b.pushDouble(b.expect(number, Kind.NUMBER)),
  "builtins.int/1": (b, [number, kinds]) => {
    if (kinds === Kind.STR) return parse(b, "intOrError", number, Kind.INT);
    if (!within(kinds, Kind.REAL)) return false;
    const whole = b.bind(`Math.trunc(${asDouble(b, number, kinds)}) + 0`, Kind.NUMBER);
    b.guard(`Math.abs(${whole.js}) <= ${Number.MAX_SAFE_INTEGER}`);
    return b.push(b.bind(`(${whole.js} | 0) === ${whole.js} ? ${whole.js} | 0 : ${whole.js}`, Kind.NUMBER));
  },
  "builtins.str/1": (b, [value, kinds]) => {
    const text = plainText(b, value, kinds);
    return text !== undefined && b.push(b.bind(text, Kind.STR));
  },
  "builtins.chr/1": (b, [code, kinds]) => {
    if (kinds !== Kind.NATURAL) return false;
    b.guard(`${b.expect(code, kinds)} < 0xd800`);
    return b.push(b.bind(`String.fromCharCode(${code.js})`, Kind.STR));
  },
  "math.sqrt/1": (b, [number, kinds]) => {
    if (!within(kinds, Kind.REAL)) return false;
    const x = asDouble(b, number, kinds);
    b.guard(`${x} >= 0`);
    return b.pushDouble(`Math.sqrt(${x})`);
  },
};

export function inlineBuiltin(b: Builder, callee: PyBuiltin | PyType, args: Operand[]): boolean {
  const { site } = b;
  if (
    site === undefined ||
    b.instruction.keywords !== undefined ||
    args.length === 0 ||
    args.length !== b.instruction.arg
  )
    return false;
  const name =
    callee instanceof PyBuiltin ? `${callee.module}.${callee.native.name}` : `builtins.${callee.name}`;
  const last = args[args.length - 1];
  return (
    INLINERS[`${name}/${args.length}`]?.(
      b,
      [args[0], likely(b, args[0], site.left)],
      [last, likely(b, last, site.right)],
    ) ?? false
  );
}
