// Python functions, bound methods and closure cells.

import { CodeFlag } from "../compiler/code-unit.ts";
import type { PyCode } from "./code.ts";
import type { NameCell, PyDict } from "./dict.ts";
import type { PyFrame } from "./frame.ts";
import { hooks } from "./hooks.ts";
import { PyModule } from "./module.ts";
import { PyObject, type Value } from "./object.ts";
import type { Str } from "./str.ts";
import { activations, thread } from "./thread.ts";
import type { PyTuple } from "./tuple.ts";
import { staticType, TypeFlag } from "./type.ts";

/**
 * Runs a function, given one value for each of its parameters. It never throws a Python exception:
 * it leaves it in `thread.raised` and returns undefined, which is many times cheaper.
 */
export type Entry = (func: PyFunction, ...parameters: Value[]) => Value | undefined;

/**
 * Goes on with a running frame from its `pc`, in translated code, and ends as an `Entry` does.
 * What is `sent` to a generator has not been pushed on its stack.
 */
export type Resume = (frame: PyFrame, sent: Value | undefined) => Value | undefined;

/** Code that runs less often than this is not even profiled. */
const WARM_UP = 30;

const shapes = new Map<string, number>();

/** A code object together with its globals: the unit that is profiled and translated. */
export class Routine {
  entry: Entry = hooks.interpretCall;
  resume: Resume | undefined = undefined;
  /** Counts calls and turns of loops up to 0, at which the VM reconsiders the routine's tier. */
  heat = -WARM_UP;
  /** How long `resume` may loop before it returns to be called again. */
  turn = 0;
  /** What the VM keeps about this routine; only `vm/` knows its shape. */
  state: unknown = undefined;
  /** How many positional arguments fill the parameters exactly; -1 if none do. */
  readonly arity: number;
  readonly builtins: Value;
  readonly moduleName: NameCell;
  readonly builtinsEntry: Value | undefined;
  readonly builtinsCell: NameCell;
  private knownShape = 0;

  constructor(
    readonly code: PyCode,
    readonly globals: PyDict,
  ) {
    const isPlain = code.kwonlyargcount === 0 && !(code.flags & (CodeFlag.VARARGS | CodeFlag.VARKEYWORDS));

    this.arity = isPlain ? code.argcount : -1;
    this.moduleName = globals.cell("__name__");
    this.builtinsCell = globals.cell("__builtins__");
    const entry = this.builtinsCell.value;
    this.builtinsEntry = entry;
    this.builtins =
      entry instanceof PyModule
        ? entry.dict
        : (entry ?? activations[thread.depth]?.routine.builtins ?? hooks.builtins);
  }

  /** A number shared by the routines that bind any arguments alike. */
  get shape(): number {
    if (this.knownShape === 0) {
      const { argcount, posonlyargcount, flags, localsplusnames, parameterCount } = this.code;
      const stars = flags & (CodeFlag.VARARGS | CodeFlag.VARKEYWORDS);
      const key = [argcount, posonlyargcount, stars, ...localsplusnames.slice(0, parameterCount)].join();
      this.knownShape = shapes.get(key) ?? shapes.size + 1;
      shapes.set(key, this.knownShape);
    }
    return this.knownShape;
  }
}

export function routineFor(code: PyCode, globals: PyDict): Routine {
  const known = code.routine;
  if (known?.globals === globals && known.builtinsCell.value === known.builtinsEntry) return known;
  code.routine = new Routine(code, globals);
  return code.routine;
}

/** What few functions have apart from their code's. It is kept aside so that closures are cheap to make. */
export interface FunctionDetails {
  name?: Str;
  qualname?: Str;
  doc?: Value;
  /** MAKE_FUNCTION leaves a flat tuple of names and values, which becomes a dict when first read. */
  annotations?: PyTuple | PyDict;
  typeParams?: PyTuple;
}

export class PyFunction extends PyObject {
  /** `routine.arity`, where a call site can test it without knowing that this is a function. */
  arity: number;
  defaults: PyTuple | undefined = undefined;
  kwdefaults: PyDict | undefined = undefined;
  /** `__module__`. */
  module: Value | undefined;
  details: FunctionDetails | undefined = undefined;
  override dict: PyDict | undefined = undefined;

  /** `closure` holds only cells. */
  constructor(
    public routine: Routine,
    readonly closure: PyTuple | undefined,
  ) {
    super();
    this.arity = routine.arity;
    this.module = routine.moduleName.value;
  }

  get code(): PyCode {
    return this.routine.code;
  }

  set code(code: PyCode) {
    this.routine = routineFor(code, this.routine.globals);
    this.arity = this.routine.arity;
  }

  /** The text of `__qualname__`. */
  get qualname(): string {
    const assigned = this.details?.qualname ?? this.code.qualname;
    return typeof assigned === "string" ? assigned : assigned.text;
  }
}

export class PyMethod extends PyObject {
  constructor(
    readonly func: Value,
    readonly self: Value,
  ) {
    super();
  }
}

export class PyCell extends PyObject {
  constructor(public value: Value | undefined) {
    super();
  }
}

export const functionType = staticType("function", PyFunction, {
  flags: TypeFlag.HAVE_GC | TypeFlag.METHOD_DESCRIPTOR,
  basicsize: 144,
  hasDict: true,
  hasWeakrefs: true,
});
export const methodType = staticType("method", PyMethod, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 48,
  hasWeakrefs: true,
});
export const cellType = staticType("cell", PyCell, { flags: TypeFlag.HAVE_GC, basicsize: 24 });
