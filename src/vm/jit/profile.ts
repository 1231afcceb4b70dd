// What the interpreter has seen at each instruction of a warm routine. The translator bets on more of the same.

import { BinaryOp, Op } from "../../compiler/opcodes.ts";
import type { PyCode } from "../../core/code.ts";
import { PyBuiltin, PyMethodDescriptor } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import type { FrameSlots, Observer, PyFrame } from "../../core/frame.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { isExactInt, isWord } from "../../core/int.ts";
import { PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { PyType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { Kind, kindOf } from "./kinds.ts";
import { loadRoute, memberHolding, publishDictSlots, Route, storeRoute } from "./routes.ts";

/** What a CALL has called. */
export enum Callee {
  FUNCTION = 1 << 0,
  BOUND_FUNCTION = 1 << 1,
  BUILTIN = 1 << 2,
  DESCRIPTOR = 1 << 3,
  CLASS = 1 << 4,
  OTHER = 1 << 5,
  /** An instance of some other static type, such as a `partial`. It is sampled by its type. */
  NATIVE_OBJECT = 1 << 6,
}

/** Whose slots an operator has gone through. */
export enum Owner {
  STATIC = 1 << 0,
  HEAP = 1 << 1,
}

/** Past this many samples, a site has no favourite. */
const MAX_SAMPLES = 4;

/** A larger dict is unlikely to be a record, with each key in its place. */
const MAX_RECORD = 32;

export class SiteProfile {
  /** The kinds of the operands, lowest on the stack first, and of the result; for a CALL, of what lies lowest. */
  left: Kind = Kind.NOTHING;
  right: Kind = Kind.NOTHING;
  result: Kind = Kind.NOTHING;
  /** The `Route`s of an attribute, the `Callee`s of a call, or the `Owner`s of an operator. */
  ways = 0;
  /** The distinct callees, types or modules. */
  samples: unknown[] = [];
  /** The distinct types of a right operand, or of an only argument. */
  others: unknown[] = [];
  /** Whether each container has been a dict, or of a subclass that leaves subscripts to dict. */
  isDict = true;
  /** The entry at which a dict has always had the key, or -1. */
  entry: number | undefined = undefined;
  /** Whether the site has learnt something since the latest translation. */
  hasNews = true;
  /** How often the latest translation has given up here. */
  exits = 0;
  /** Its guards fail for a reason that the profile cannot learn, so it is translated without them. */
  isStubborn = false;
  /** Whether an exception has come from here. */
  hasRaised = false;
  /** Whether an int has been shifted right that is negative or has more than 64 bits. */
  isBeyondWord = false;

  note(left: Kind, right: Kind): void {
    if (left & ~this.left || right & ~this.right) this.hasNews = true;
    this.left |= left;
    this.right |= right;
  }

  noteWay(way: number, sample: unknown): void {
    if (way & ~this.ways) this.hasNews = true;
    this.ways |= way;
    this.sample(this.samples, sample);
  }

  /** The left operand of an operator, and the right one if it has one. */
  noteOperands(left: Value, right: Value | undefined): void {
    this.note(kindOf(left), kindOf(right));
    const type = typeOf(left);
    if (type.hasFlag(TypeFlag.HEAPTYPE)) this.noteWay(Owner.HEAP, undefined);
    else this.noteWay(Owner.STATIC, type);
    if (right !== undefined && this.ways === Owner.STATIC) this.sample(this.others, typeOf(right));
  }

  /** A container is the left operand here, also of `in`. */
  noteSubscript(container: Value, key: Value): void {
    this.noteOperands(container, key);
    const isDict = container instanceof PyDict && publishDictSlots(container);
    if (this.isDict && !isDict) this.hasNews = true;
    this.isDict &&= isDict;
    const entry =
      isDict && typeof key === "string" && container.keys.length <= MAX_RECORD
        ? container.keys.indexOf(key)
        : -1;
    this.entry = (this.entry ?? entry) === entry ? entry : -1;
  }

  noteShifted(value: Value | undefined): void {
    if (isExactInt(value) && !isWord(value) && !this.isBeyondWord) this.isBeyondWord = this.hasNews = true;
  }

  /** A call's only argument. Only `len` bets on its type, and only while there is one. */
  noteArgument(argument: Value): void {
    if (this.others.length < 2) this.sample(this.others, typeOf(argument));
  }

  private sample(samples: unknown[], sample: unknown): void {
    if (sample === undefined || samples.length > MAX_SAMPLES || samples.includes(sample)) return;
    samples.push(sample);
    this.hasNews = true;
  }

  /** The one sample, if there has been no other. */
  get only(): unknown {
    return this.samples.length === 1 ? this.samples[0] : undefined;
  }
}

export class Profile implements Observer {
  /** By offset. An instruction without one has not been seen to run. */
  readonly sites: (SiteProfile | undefined)[];

  /** Where the result of the BINARY_OP that has just started will be seen. */
  private afterOperator = -1;

  constructor(private readonly code: PyCode) {
    this.sites = new Array(code.code.length).fill(undefined);
  }

  beforeInstruction(frame: PyFrame, op: Op, arg: number): void {
    const { pc, sp } = frame;
    const slots = frame.slots as FrameSlots;
    const { sites } = this;
    sites[pc] ??= new SiteProfile();
    const site = sites[pc];
    if (pc === this.afterOperator) this.noteResult(sites[pc - 4], slots[sp - 1]);
    this.afterOperator = op === Op.BINARY_OP ? pc + 4 : -1;
    switch (op) {
      case Op.BINARY_OP:
        site.noteOperands(slots[sp - 2] as Value, slots[sp - 1]);
        if (arg % BinaryOp.INPLACE === BinaryOp.RSHIFT) site.noteShifted(slots[sp - 2]);
        break;
      case Op.COMPARE_OP:
        site.noteOperands(slots[sp - 2] as Value, slots[sp - 1]);
        break;
      case Op.CONTAINS_OP:
        site.noteSubscript(slots[sp - 1] as Value, slots[sp - 2] as Value);
        break;
      case Op.BINARY_SUBSCR:
      case Op.STORE_SUBSCR:
      case Op.DELETE_SUBSCR:
        site.noteSubscript(slots[sp - 2] as Value, slots[sp - 1] as Value);
        break;
      case Op.DICT_MERGE:
        site.note(kindOf(slots[sp - 3]), kindOf(slots[sp - 1]));
        break;
      case Op.BINARY_SLICE:
        site.noteOperands(slots[sp - 3] as Value, slots[sp - 2]);
        site.note(Kind.NOTHING, kindOf(slots[sp - 1]));
        break;
      case Op.UNARY_NEGATIVE:
      case Op.UNARY_INVERT:
      case Op.UNPACK_SEQUENCE:
      case Op.STORE_FAST:
        site.note(kindOf(slots[sp - 1]), Kind.NOTHING);
        break;
      case Op.FORMAT_VALUE:
        site.note(kindOf(slots[sp - (arg & 4 ? 2 : 1)]), Kind.NOTHING);
        break;
      case Op.POP_JUMP_IF_TRUE:
      case Op.POP_JUMP_IF_FALSE:
      case Op.UNARY_NOT:
      case Op.GET_ITER:
      case Op.FOR_ITER:
      case Op.BEFORE_WITH:
        site.noteOperands(slots[sp - 1] as Value, undefined);
        break;
      case Op.SEND:
        site.noteOperands(slots[sp - 2] as Value, undefined);
        break;
      case Op.LOAD_ATTR:
        this.noteAttribute(site, slots[sp - 1] as Value, this.code.names[arg >> 1], loadRoute);
        break;
      case Op.STORE_ATTR:
        this.noteAttribute(site, slots[sp - 1] as Value, this.code.names[arg], storeRoute);
        break;

      case Op.LOAD_SUPER_ATTR:
        site.noteWay(0, slots[sp - 2]);
        break;
      case Op.CALL:
        noteCallee(site, slots[sp - arg - 2] ?? (slots[sp - arg - 1] as Value));
        this.noteResult(site, slots[sp - arg - 2]);
        if (arg > 0) site.note(kindOf(slots[sp - arg]), kindOf(slots[sp - 1]));
        if (arg === 1) site.noteArgument(slots[sp - 1] as Value);
        break;
    }
  }

  onException(frame: PyFrame): void {
    const site = this.sites[frame.lasti];
    if (site === undefined || site.hasRaised) return;
    site.hasRaised = site.hasNews = true;
  }

  private noteResult(site: SiteProfile | undefined, result: Value | undefined): void {
    const kind = kindOf(result);
    if (site === undefined || site.result & kind) return;
    site.result |= kind;
    site.hasNews = true;
  }

  private noteAttribute(site: SiteProfile, owner: Value, name: string, routeOf: typeof loadRoute): void {
    const route = routeOf(owner, name);
    if (route === Route.STATIC) site.note(kindOf(owner), Kind.NOTHING);
    if (route === Route.STATIC) site.noteWay(route, typeOf(owner));
    else if (route === Route.MEMBER) site.noteWay(route, memberHolding(owner, typeOf(owner).lookup(name)));
    else site.noteWay(route, owner instanceof PyModule || owner instanceof PyType ? owner : undefined);
  }
}

/** A function is sampled by its routine, so that all closures of one `def` count as one callee. */
function noteCallee(site: SiteProfile, callee: Value): void {
  if (callee instanceof PyFunction) site.noteWay(Callee.FUNCTION, callee.routine);
  else if (callee instanceof PyMethod && callee.func instanceof PyFunction)
    site.noteWay(Callee.BOUND_FUNCTION, callee.func.routine);
  else if (callee instanceof PyBuiltin) site.noteWay(Callee.BUILTIN, callee.native);
  else if (callee instanceof PyMethodDescriptor) site.noteWay(Callee.DESCRIPTOR, callee);
  else if (callee instanceof PyType) site.noteWay(Callee.CLASS, callee);
  else if (typeOf(callee).hasFlag(TypeFlag.HEAPTYPE)) site.noteWay(Callee.OTHER, undefined);
  else site.noteWay(Callee.NATIVE_OBJECT, typeOf(callee));
}
