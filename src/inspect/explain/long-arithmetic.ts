// How CPython adds, subtracts and multiplies ints, digit by digit (Objects/longobject.c).

import { int } from "../../core/int.ts";
import { bigAbs, bigBitLength } from "../../types/int/big.ts";
import { DIGIT_BITS } from "../../types/int/int.ts";
import { briefRepr } from "../brief-repr.ts";
import { DIGIT_BASE, digitsOf } from "../digits.ts";
import { listing, ROW_WIDTH, type Strip, strip } from "../figures.ts";
import { type Explanation, type Step, step } from "./explanation.ts";

/** Up to this many digits in the shorter operand, or twice as many in a square, the school method is used. */
const KARATSUBA_CUTOFF = 70;
const SHIFT = BigInt(DIGIT_BITS);

export interface LongExplanation extends Explanation {
  /** The C function that does the work. */
  readonly method: "compact" | "x_add" | "x_sub" | "x_mul" | "k_mul" | "k_lopsided_mul";
  /** The digits of the result. */
  readonly digits: readonly number[];
  /** What each column carries to the next, or borrows from it. */
  readonly carries?: readonly number[];
}

type Working = Pick<LongExplanation, "method" | "steps" | "carries">;

const show = (value: bigint, width = ROW_WIDTH) => briefRepr(int(value), width);
const digitCount = (value: bigint) => Math.ceil(bigBitLength(value) / DIGIT_BITS);

function digitStrip(title: string, digits: readonly number[], limit: number): Strip {
  return strip(title, digits.length, limit, (i) => [String(digits[i]), "used"]);
}

/** `sign` is 1 to add magnitudes and -1 to subtract the smaller from the larger. */
function columns(larger: bigint, smaller: bigint, sign: number, reason: string, limit: number): Working {
  const [top, bottom] = [digitsOf(larger), digitsOf(smaller)];
  const carries: number[] = [];
  const totals = top.map((digit, i) => {
    const total = digit + sign * ((bottom[i] ?? 0) + (carries[i - 1] ?? 0));
    carries.push(Number(total < 0 || total >= DIGIT_BASE));
    return total;
  });
  const [method, symbol, word] =
    sign > 0 ? (["x_add", "+", "carry"] as const) : (["x_sub", "-", "borrow"] as const);
  const rule =
    sign > 0
      ? "A column that reaches 2**30 keeps its low 30 bits and carries 1. A last carry becomes a new digit."
      : "A column that falls below 0 borrows 2**30 from the next. Leading zeros are then dropped.";
  const row = (i: number) => [
    String(i),
    `${top[i]} ${symbol} ${bottom[i] ?? 0} ${symbol} ${carries[i - 1] ?? 0}`,
    String(totals[i]),
    String(totals[i] & (DIGIT_BASE - 1)),
    String(carries[i]),
  ];
  const figure = listing(
    "columns",
    ["", `digits and ${word}`, "total", "digit kept", word],
    top.length,
    limit,
    row,
  );
  return {
    method,
    carries,
    steps: [step("Look at the signs", reason), step(`Go through the columns in ${method}`, rule, figure)],
  };
}

function sum(a: bigint, b: bigint, isSubtraction: boolean, limit: number): Working {
  const [larger, smaller] = bigAbs(a) >= bigAbs(b) ? [a, b] : [b, a];
  const agree = a < 0n === b < 0n;
  const signs = `The signs ${agree ? "agree" : "differ"}, so this ${isSubtraction ? "subtraction" : "addition"}`;
  return agree === isSubtraction
    ? columns(
        larger,
        smaller,
        -1,
        `${signs} takes the smaller magnitude from the larger. The sign is set afterwards.`,
        limit,
      )
    : columns(larger, smaller, 1, `${signs} adds the magnitudes. The sign is set afterwards.`, limit);
}

function productMethod(a: bigint, b: bigint): "x_mul" | "k_mul" | "k_lopsided_mul" {
  const [short, long] = [digitCount(a), digitCount(b)].sort((x, y) => x - y);
  if (short <= (a === b ? 2 : 1) * KARATSUBA_CUTOFF) return "x_mul";
  return 2 * short <= long ? "k_lopsided_mul" : "k_mul";
}

function karatsuba(title: string, a: bigint, b: bigint, limit: number): Step {
  const half = Math.max(digitCount(a), digitCount(b)) >> 1;
  const bits = DIGIT_BITS * half;
  const [ah, bh] = [a >> BigInt(bits), b >> BigInt(bits)];
  const [al, bl] = [BigInt.asUintN(bits, a), BigInt.asUintN(bits, b)];
  const halves = Object.entries({ ah, al, bh, bl });
  const products = [
    ["high = ah * bh", ah, bh],
    ["low = al * bl", al, bl],
    ["both = (ah + al) * (bh + bl)", ah + al, bh + bl],
  ] as const;
  return step(
    title,
    `Each operand is cut at digit ${half}: with \`X = 2**${bits}\`, \`a = ah*X + al\` and \`b = bh*X + bl\`. The product is \`high*X*X + (both - high - low)*X + low\`, which takes three multiplications of half the size instead of four.`,
    listing("the halves", ["", "digits", "value"], halves.length, limit, (i) => [
      halves[i][0],
      String(digitCount(halves[i][1])),
      show(halves[i][1]),
    ]),
    listing("the three products", ["", "digits", "by", "value"], products.length, limit, (i) => {
      const [name, x, y] = products[i];
      return [name, `${digitCount(x)} × ${digitCount(y)}`, productMethod(x, y), show(x * y)];
    }),
  );
}

function schoolMethod(short: bigint, long: bigint, limit: number): Step {
  const digits = digitsOf(short);
  const row = (i: number) => [
    String(i),
    String(digits[i]),
    show(BigInt(digits[i]) * long),
    show(
      ((BigInt.asUintN(DIGIT_BITS * (i + 1), short) * long) >> (SHIFT * BigInt(i))) & BigInt(DIGIT_BASE - 1),
    ),
  ];
  const saving =
    short === long ? " A square needs only about half of them, since most come in equal pairs." : "";
  return step(
    "Multiply row by row in x_mul",
    `Each digit of the shorter operand multiplies the whole of the longer, and the row is added in, one place further along. That is ${digits.length} × ${digitCount(long)} products of digits.${saving}`,
    listing(
      "rows",
      ["", "digit", "times the longer operand", "settles the result's digit"],
      digits.length,
      limit,
      row,
    ),
  );
}

function product(a: bigint, b: bigint, limit: number): Working {
  const [short, long] = digitCount(a) <= digitCount(b) ? [a, b] : [b, a];
  const [shortCount, longCount] = [digitCount(short), digitCount(long)];
  const method = productMethod(a, b);
  const choice = step(
    "Choose a method",
    `Karatsuba's method pays when the shorter operand has more than ${KARATSUBA_CUTOFF} digits (${2 * KARATSUBA_CUTOFF} for a square). It has ${shortCount}.`,
  );
  if (method === "k_mul") return { method, steps: [choice, karatsuba("Split in k_mul", a, b, limit)] };
  if (method === "k_lopsided_mul") {
    const slicing = `The longer operand has ${longCount} digits, so halving both would leave the shorter no high half. It is cut instead into ${Math.ceil(longCount / shortCount)} slices of up to ${shortCount} digits, and each is multiplied by the shorter.`;
    const slice = BigInt.asUintN(DIGIT_BITS * shortCount, long);
    return {
      method,
      steps: [
        choice,
        step("Slice in k_lopsided_mul", slicing),
        karatsuba("Split the first slice in k_mul", short, slice, limit),
      ],
    };
  }
  const steps = [choice, schoolMethod(short, long, limit)];
  if (2 * shortCount > longCount)
    steps.push(karatsuba("For comparison: how k_mul would split them", a, b, limit));
  return { method, steps };
}

export function explainLongArithmetic(
  a: bigint,
  symbol: "+" | "-" | "*",
  b: bigint,
  limit: number,
): LongExplanation {
  const result = symbol === "*" ? a * b : symbol === "+" ? a + b : a - b;
  const digits = digitsOf(result);
  const shortcut = step(
    "Use the machine's arithmetic",
    "Neither operand has more than one digit, so one C operation does it.",
  );
  let working: Working = { method: "compact", steps: [shortcut] };
  if (digitCount(a) > 1 || digitCount(b) > 1)
    working = symbol === "*" ? product(bigAbs(a), bigAbs(b), limit) : sum(a, b, symbol === "-", limit);
  const operands = [a, b].map((operand, i) =>
    digitStrip(`${"ab"[i]} = ${show(operand)}`, digitsOf(operand), limit),
  );
  return {
    kind: { "+": "int addition", "-": "int subtraction", "*": "int multiplication" }[symbol],
    ...working,
    digits,
    steps: [
      step(
        "Read the digits",
        "An int is a sign and some digits in base 2**30, the least significant first.",
        ...operands,
      ),
      ...working.steps,
      step(
        "Make the result",
        `It is ${result === 0n ? "zero, which has no digits" : result < 0n ? "negative" : "positive"}.`,
        digitStrip("ob_digit", digits, limit),
      ),
    ],
    outcome: `The result is \`${show(result, 2 * ROW_WIDTH)}\`.`,
  };
}
