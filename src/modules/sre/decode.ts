// Reads the code that `re._compiler` emits back into a tree, checking it as `_validate` in
// Modules/_sre/sre.c does.

import {
  asciiLower,
  asciiUpper,
  CATEGORIES,
  type CharacterTest,
  type Fold,
  unicodeLower,
  unicodeUpper,
} from "./characters.ts";
import { MAX_REPEAT, OPCODES, type Opcode, POSITIONS } from "./opcodes.ts";
import { type Bounds, isUnit, type Node, type NodeOf, type Unit } from "./tree.ts";

export class InvalidCode extends Error {}

export function decode(code: Uint32Array, groups: number): Node[] {
  return new Decoder(code, groups).block(code.length, "SUCCESS");
}

function check(condition: boolean): asserts condition {
  if (!condition) throw new InvalidCode();
}

/** The fold that an opcode's suffix asks for. */
function foldOf(opcode: Opcode): Fold | undefined {
  if (!opcode.endsWith("_IGNORE")) return undefined;
  return opcode.endsWith("_UNI_IGNORE") ? unicodeLower : asciiLower;
}

/** The compiler lowers a caseless pattern beforehand, except under LOCALE, where both cases are tried. */
function applyCase(opcode: Opcode, test: CharacterTest): CharacterTest {
  if (opcode.endsWith("_LOC_IGNORE")) return (code) => test(asciiLower(code)) || test(asciiUpper(code));
  const fold = foldOf(opcode);
  return fold ? (code) => test(fold(code)) : test;
}

class Decoder {
  private at = 0;

  constructor(
    private readonly code: Uint32Array,
    private readonly groups: number,
  ) {}

  private word(): number {
    check(this.at < this.code.length);
    return this.code[this.at++];
  }

  private words(count: number): Uint32Array {
    this.at += count;
    check(this.at <= this.code.length);
    return this.code.subarray(this.at - count, this.at);
  }

  private opcode(): Opcode {
    const number = this.word();
    check(number < OPCODES.length);
    return OPCODES[number];
  }

  /** Reads an operand that is a distance from itself. */
  private target(): number {
    return this.at + this.word();
  }

  private bounds(): Bounds {
    const min = this.word();
    const max = this.word();
    check(min <= max);
    return { min, max: max === MAX_REPEAT ? Infinity : max };
  }

  private groupMark(): number {
    const group = this.word();
    check(group < this.groups);
    return 2 * group;
  }

  /** A sequence whose last word, just before `end`, is `terminator`. */
  block(end: number, terminator: Opcode): Node[] {
    const nodes = this.sequence(end - 1);
    check(this.opcode() === terminator);
    return nodes;
  }

  /** Stops at `end`, or at a JUMP that is the last instruction before it. */
  private sequenceOrJump(end: number): Node[] {
    const nodes: Node[] = [];
    while (this.at < end && !(this.at === end - 2 && OPCODES[this.code[this.at]] === "JUMP")) {
      const opcode = this.opcode();
      if (opcode === "INFO") this.at = Math.max(this.target(), this.at);
      else nodes.push(this.node(opcode));
    }
    check(this.at <= end);
    return nodes;
  }

  private sequence(end: number): Node[] {
    const nodes = this.sequenceOrJump(end);
    check(this.at === end);
    return nodes;
  }

  private node(opcode: Opcode): Node {
    switch (opcode) {
      case "FAILURE":
        return { kind: "fail" };
      case "AT": {
        const number = this.word();
        check(number < POSITIONS.length);
        return { kind: "at", position: POSITIONS[number] };
      }
      case "MARK": {
        const index = this.word();
        check(index < 2 * this.groups);
        return { kind: "mark", index };
      }
      case "BRANCH":
        return this.branch();
      case "REPEAT_ONE":
        return this.run("greedy");
      case "MIN_REPEAT_ONE":
        return this.run("lazy");
      case "POSSESSIVE_REPEAT_ONE":
        return this.run("possessive");
      case "REPEAT":
      case "POSSESSIVE_REPEAT":
        return this.repeat(opcode === "POSSESSIVE_REPEAT");
      case "ATOMIC_GROUP":
        return { kind: "atomic", body: this.block(this.target(), "SUCCESS") };
      case "ASSERT":
      case "ASSERT_NOT": {
        const end = this.target();
        const behind = this.word();
        return { kind: "assert", behind, negated: opcode === "ASSERT_NOT", body: this.block(end, "SUCCESS") };
      }
      case "GROUPREF":
      case "GROUPREF_IGNORE":
      case "GROUPREF_LOC_IGNORE":
      case "GROUPREF_UNI_IGNORE":
        return { kind: "reference", mark: this.groupMark(), fold: foldOf(opcode) };
      case "GROUPREF_EXISTS":
        return this.conditional();
      default:
        return this.unit(opcode);
    }
  }

  private branch(): Node {
    const alternatives: Node[][] = [];
    const exits: number[] = [];
    while (this.code[this.at] !== 0) {
      alternatives.push(this.sequenceOrJump(this.target()));
      check(this.opcode() === "JUMP");
      exits.push(this.target());
    }
    this.at++;
    check(exits.length > 0 && exits.every((exit) => exit === this.at));
    return { kind: "branch", alternatives };
  }

  private run(mode: NodeOf<"run">["mode"]): Node {
    const end = this.target();
    const bounds = this.bounds();
    const body = this.block(end, "SUCCESS");
    const [unit] = body;
    check(body.length === 1 && isUnit(unit));
    return { kind: "run", unit, mode, ...bounds };
  }

  private repeat(possessive: boolean): Node {
    const end = this.target();
    const bounds = this.bounds();
    const body = this.sequence(end);
    const until = this.opcode();
    if (possessive) {
      check(until === "SUCCESS");
      return {
        kind: "atomic",
        body: [{ kind: "repeat", body: [{ kind: "atomic", body }], lazy: false, ...bounds }],
      };
    }
    check(until === "MAX_UNTIL" || until === "MIN_UNTIL");
    return { kind: "repeat", body, lazy: until === "MIN_UNTIL", ...bounds };
  }

  private conditional(): Node {
    const mark = this.groupMark();
    const otherwise = this.target() - 1;
    const yes = this.sequenceOrJump(otherwise);
    if (this.at === otherwise) return { kind: "conditional", mark, yes, no: [] };
    check(this.opcode() === "JUMP");
    return { kind: "conditional", mark, yes, no: this.sequence(this.target()) };
  }

  private unit(opcode: Opcode): Unit {
    if (opcode === "ANY_ALL") return { kind: "any" };
    if (opcode === "ANY") return { kind: "literal", code: 10, negated: true };
    if (opcode === "CATEGORY") return { kind: "set", test: this.member(opcode) };
    if (opcode.startsWith("IN")) return { kind: "set", test: applyCase(opcode, this.set(this.target())) };
    check(opcode.includes("LITERAL"));
    const negated = opcode.startsWith("NOT_");
    const literal = this.word();
    if (!foldOf(opcode)) return { kind: "literal", code: literal, negated };
    const test = applyCase(opcode, (code) => code === literal);
    return { kind: "set", test: negated ? (code) => !test(code) : test };
  }

  private set(end: number): CharacterTest {
    const members: CharacterTest[] = [];
    let negated = false;
    for (let opcode = this.opcode(); opcode !== "FAILURE"; opcode = this.opcode()) {
      if (opcode === "NEGATE") negated = !negated;
      else members.push(this.member(opcode));
    }
    check(this.at === end);
    return (code) => {
      for (let i = 0; i < members.length; i++) if (members[i](code)) return !negated;
      return negated;
    };
  }

  private member(opcode: Opcode): CharacterTest {
    switch (opcode) {
      case "LITERAL": {
        const literal = this.word();
        return (code) => code === literal;
      }
      case "RANGE":
      case "RANGE_UNI_IGNORE": {
        const [low, high] = this.words(2);
        const within: CharacterTest = (code) => code >= low && code <= high;
        return opcode === "RANGE" ? within : (code) => within(code) || within(unicodeUpper(code));
      }
      case "CATEGORY": {
        const number = this.word();
        check(number < 2 * CATEGORIES.length);
        const test = CATEGORIES[number >> 1];
        return number & 1 ? (code) => !test(code) : test;
      }
      case "CHARSET": {
        const bitmap = this.words(8);
        return (code) => code < 256 && hasBit(bitmap, code);
      }
      default: {
        // 256 bytes, one per high byte of a BMP character, each choosing a bitmap of 256 bits.
        check(opcode === "BIGCHARSET");
        const count = this.word();
        const blockOf = new Uint8Array(this.words(64).slice().buffer);
        check(blockOf.every((block) => block < count));
        const bitmaps = this.words(8 * count);
        return (code) => code < 0x10000 && hasBit(bitmaps, (blockOf[code >> 8] << 8) | (code & 255));
      }
    }
  }
}

function hasBit(words: Uint32Array, bit: number): boolean {
  return (words[bit >> 5] & (1 << (bit & 31))) !== 0;
}
