// Struct sequences: the named tuples of native modules, such as `os.stat_result` (Objects/structseq.c).

import { PyDict } from "../core/dict.ts";
import { typeError } from "../core/errors.ts";
import { instanceClassOf } from "../core/instantiate.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { str } from "../core/str.ts";
import { PyTuple, tuple, tupleType } from "../core/tuple.ts";
import { type PyType, type StaticType, staticType, TypeFlag } from "../core/type.ts";
import { isIterable, toArray } from "../protocols/iteration.ts";
import { reprText } from "../protocols/text.ts";
import { defineType } from "./define/type.ts";

export class PyStructSequence extends PyTuple {
  /** `fields` are all the values. Those past the tuple's own `items` are reached only by name. */
  constructor(
    items: Value[],
    readonly fields: Value[],
  ) {
    super(items);
  }
}

export interface StructSequenceOptions {
  /** How many of the fields the tuple shows; all by default. */
  visible?: number;
  /** Whether Python code is refused new instances, as with `sys.flags`. */
  sealed?: boolean;
}

export interface StructSequence {
  readonly type: StaticType<PyStructSequence>;
  /** An instance with one value for each field. */
  make(values: Value[]): PyStructSequence;
}

/** `name` is dotted. A field that is undefined has a position but no name. */
export function structSequence(
  name: string,
  doc: string,
  fields: readonly (string | undefined)[],
  { visible = fields.length, sealed = false }: StructSequenceOptions = {},
): StructSequence {
  const flags =
    TypeFlag.HAVE_GC |
    TypeFlag.SEQUENCE |
    TypeFlag.MATCH_SELF |
    (sealed ? TypeFlag.DISALLOW_INSTANTIATION : 0);
  const type = staticType(name, PyStructSequence, { base: tupleType, flags });
  // `instantiate` would fill the type, and `sys` starts with six that few programs use.
  const make = (values: Value[]) =>
    new (instanceClassOf(type) as typeof PyStructSequence)(values.slice(0, visible), values);

  defineType(type, (t) => {
    const named = fields.filter((field) => field !== undefined);
    t.doc(doc);
    t.attribute("n_sequence_fields", visible);
    t.attribute("n_fields", fields.length);
    t.attribute("n_unnamed_fields", fields.length - named.length);
    t.attribute("__match_args__", tuple(fields.slice(0, visible).filter((field) => field !== undefined)));
    fields.forEach((field, index) => {
      if (field !== undefined) t.member(field, (self) => self.fields[index]);
    });

    t.slots({
      tp_repr: function structseq_repr(self) {
        return str(`${name}(${self.items.map((item, i) => `${named[i]}=${reprText(item)}`).join(", ")})`);
      },
    });

    if (!sealed) {
      t.onNew("structseq(sequence, dict=?)", (_, sequence, dict) => {
        const values = givenValues(type, sequence, visible, fields.length);
        if (dict !== undefined && !(dict instanceof PyDict))
          throw typeError(`${name}() takes a dict as second arg, if any`);
        const rest = fields.slice(values.length).map((field) => dict?.get(field ?? "") ?? None);
        return make(values.concat(rest));
      });
    }

    t.method("__reduce__()", "The state, for pickling.", (self) => {
      const hidden = new PyDict();
      for (let i = visible; i < fields.length; i++) hidden.set(fields[i] ?? "", self.fields[i]);
      return new PyTuple([type, new PyTuple([tuple(self.items), hidden])]);
    });
  });
  return { type, make };
}

function givenValues(type: PyType, sequence: Value, least: number, most: number): Value[] {
  if (!isIterable(sequence)) throw typeError("constructor requires a sequence");
  const values = toArray(sequence);
  if (values.length >= least && values.length <= most) return values;
  const takes =
    least === most ? `a ${least}` : values.length < least ? `an at least ${least}` : `an at most ${most}`;
  throw typeError(`${type.name}() takes ${takes}-sequence (${values.length}-sequence given)`);
}
