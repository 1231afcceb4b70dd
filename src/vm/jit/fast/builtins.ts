// The builtins that are as common as operators, for the kinds on which they come to one JS expression.

import { Op } from "../../../compiler/opcodes.ts";
import { PyBuiltin } from "../../../core/descriptors.ts";
import { addressOf } from "../../../core/identity.ts";
import { PyRangeIterator, rangeType } from "../../../core/range.ts";
import { type PyType, typeType } from "../../../core/type.ts";
import { isPlainClass } from "../../../protocols/instance-check.ts";
import type { Builder } from "../builder.ts";
import { Kind, kindTest, widen, within } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { expectSlot, typeOfKinds } from "./exact-type.ts";
import { asDouble } from "./floats.ts";
import { plainText } from "./formatting.ts";
import { likely } from "./likely.ts";
import { pairOf, pushIterator } from "./loops.ts";
import { lengthOf } from "./tuples.ts";

/** An argument, with the kinds it is likely to have. */
type Argument = readonly [operand: Operand, kinds: Kind];
type Inliner = (b: Builder, ...args: Argument[]) => boolean;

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

function extremeOfThree(symbol: string): Inliner {
  return (b, first, second, third) => {
    const kinds = first[1] | second[1] | third[1];
    if (!within(kinds, Kind.REAL)) return false;
    extreme(symbol)(b, first, second);
    return extreme(symbol)(b, [b.pop(), first[1] | second[1]], third);
  };
}

/** `range(...)` in the head of a loop. */
const rangeLoop: Inliner = (b, ...args) => {
  if (b.nextOp !== Op.GET_ITER || !args.every(([, kinds]) => within(kinds, Kind.INT32))) return false;
  const step = args.length < 3 ? 1 : b.factOf(args[2][0]).constant;
  if (typeof step !== "number" || step === 0) return false;
  const bounds = args.slice(0, 2).map(([operand]) => b.expect(operand, Kind.INT32));
  const [start, stop] = args.length === 1 ? ["0", bounds[0]] : bounds;
  const distance = step > 0 ? `${stop} - ${start}` : `${start} - ${stop}`;
  const count = Math.abs(step) === 1 ? distance : `Math.ceil((${distance}) / ${Math.abs(step)})`;
  return pushIterator(b, PyRangeIterator, `${start}, ${step}, Math.max(${count}, 0)`);
};

/** `isinstance` with plain classes. The kinds seen here have a fixed answer, and a class's instances a shortcut. */
const instanceCheck: Inliner = (b, [value, kinds], [named]) => {
  const { constant } = b.factOf(named);
  const classes = constant === undefined ? named.items : [constant];
  if (classes === undefined || !classes.every(isPlainClass)) return false;
  for (const cls of classes.filter(({ type }) => type !== typeType)) {
    const metaclass = b.constant(cls.type);
    b.guard(`${b.constant(cls)}.type === ${metaclass} && ${metaclass}.version === ${cls.type.version}`);
  }
  const answerFor = (type: PyType) => classes.some((cls) => type.isSubtypeOf(cls));
  const known = typeOfKinds(kinds);
  if (known !== undefined) {
    b.expect(value, widen(kinds));
    return b.push(b.literal(answerFor(known)));
  }
  const js = b.value(value);
  const fixed = TESTED_KINDS.filter((kind) => kinds & kind).map(
    (kind) => `${kindTest(js, kind)} ? ${answerFor(typeOfKinds(kind) as PyType)} : `,
  );
  const asked = classes.map(
    (cls) => `(${js}.instanceOf${addressOf(cls)} ?? rt.checkInstance(${js}, ${b.constant(cls)}))`,
  );
  return b.pushCall(`${fixed.join("")}${asked.join(" || ")}`, Kind.BOOL);
};

const TESTED_KINDS = [
  Kind.NUMBER,
  Kind.STR,
  Kind.BOOL,
  Kind.FLOAT,
  Kind.LIST,
  Kind.TUPLE,
  Kind.DICT,
  Kind.SET,
];

/** Programs often find out whether text is a number by trying, and a throw would cost more than the parse. */
function parse(b: Builder, helper: string, text: Operand, kinds: Kind): true {
  b.pushCall(`rt.${helper}(${b.expect(text, Kind.STR)})`, kinds);
  b.emit(`if (${b.top.js} instanceof rt.PyException) { ${b.raise(`rt.chainToHandled(${b.top.js})`)} }`);
  return true;
}

/** By "module.name/argument count". */
const INLINERS: Record<string, Inliner | undefined> = {
  "builtins.len/1": (b, [sized, kinds]) => {
    if (kinds === Kind.STR || within(kinds, Kind.LIST | Kind.TUPLE))
      return b.push(b.bind(lengthOf(b.expect(sized, kinds), kinds), Kind.NATURAL));
    if (within(kinds, Kind.DICT | Kind.SET))
      return b.push(b.bind(`${b.expect(sized, kinds)}.size`, Kind.NATURAL));
    const [type, another] = (b.site?.others ?? []) as PyType[];
    const slot =
      another === undefined && type !== rangeType ? expectSlot(b, sized, type, "sq_length") : undefined;
    return slot !== undefined && b.pushCall(`${slot}(${sized.js})`, Kind.NUMBER);
  },
  "builtins.abs/1": (b, [number, kinds]) => {
    if (kinds === Kind.FLOAT) return b.pushDouble(`Math.abs(${asDouble(b, number, kinds)})`);
    return (
      within(kinds, Kind.NUMBER) && b.push(b.bind(`Math.abs(${b.expect(number, Kind.NUMBER)})`, Kind.NUMBER))
    );
  },
  "builtins.min/2": extreme("<"),
  "builtins.max/2": extreme(">"),
  "builtins.min/3": extremeOfThree("<"),
  "builtins.max/3": extremeOfThree(">"),
  "builtins.ord/1": (b, [text, kinds]) => {
    if (kinds !== Kind.STR) return false;
    b.guard(`${b.expect(text, Kind.STR)}.length === 1`);
    return b.push(b.bind(`${text.js}.charCodeAt(0)`, Kind.NATURAL));
  },
  "builtins.isinstance/2": instanceCheck,
  "builtins.range/1": rangeLoop,
  "builtins.range/2": rangeLoop,
  "builtins.range/3": rangeLoop,
  "builtins.divmod/2": (b, [dividend, dividendKinds], [divisor, divisorKinds]) => {
    const isUnpacked = b.nextOp === Op.UNPACK_SEQUENCE;
    if (!isUnpacked || !within(dividendKinds, Kind.NUMBER) || !within(divisorKinds, Kind.NATURAL | Kind.WIDE))
      return false;
    const [x, y] = [b.expect(dividend, Kind.NUMBER), b.expect(divisor, Kind.NUMBER)];
    b.guard(`${y} > 0`);
    const [quotient, rest] = [`Math.floor(${x} / ${y})`, `rt.wideModulo(${x}, ${y})`].map((js) =>
      b.bind(`rt.narrowed(${js})`, Kind.NUMBER),
    );
    return b.push(pairOf(quotient, rest));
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
  // The profile knows the first argument and the last, and any between are probably like those.
  const seen = (i: number) =>
    i === 0 ? site.left : i === args.length - 1 ? site.right : site.left | site.right;
  return (
    INLINERS[`${name}/${args.length}`]?.(
      b,
      ...args.map((operand, i): Argument => [operand, likely(b, operand, seen(i))]),
    ) ?? false
  );
}
