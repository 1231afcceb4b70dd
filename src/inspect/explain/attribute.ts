// Reading an attribute: the places that are searched, and why the winner wins.

import { PyMember, PySlotWrapper, PyStaticMethod } from "../../core/descriptors.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { getOwnAttribute, type Properties } from "../../core/instance-attributes.ts";
import { PyModule } from "../../core/module.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { module_getattro } from "../../types/module.ts";
import { _Py_type_getattro } from "../../types/type/type.ts";
import { briefRepr } from "../brief-repr.ts";
import { type Listing, listing, ROW_WIDTH } from "../figures.ts";
import { definerOf, slotFacts } from "../slots.ts";
import { type Explanation, NOT_RUN, type Step, step } from "./explanation.ts";

export interface AttributeExplanation extends Explanation {
  /** "own" is the instance's attribute or, for a class, one from its own MRO. Undefined if nothing has the name. */
  readonly winner:
    | "data descriptor"
    | "own"
    | "non-data descriptor"
    | "class attribute"
    | "__getattr__"
    | "__getattribute__"
    | undefined;
  /** The class whose dict has the winner. */
  readonly owner: string | undefined;
}

type Verdict = Pick<AttributeExplanation, "winner" | "owner" | "outcome">;

const quoted = (value: Value) => `\`${briefRepr(value, 2 * ROW_WIDTH)}\``;

function mroListing({ mro, qualname }: PyType, name: string, limit: number): Listing {
  const first = mro.findIndex((each) => each.dict.has(str(name)));
  return listing(`the MRO of ${qualname}`, ["class", "its dict has", ""], mro.length, limit, (i) => {
    const value = mro[i].dict.get(str(name));
    if (value === undefined) return [mro[i].qualname, "–", ""];
    return [mro[i].qualname, briefRepr(value, ROW_WIDTH), i === first ? "← the first" : "hidden"];
  });
}

/** What comes of an attribute found in a class. `instance` is undefined when it is read from that class. */
function binding(attribute: Value, instance: Value | undefined): string {
  const { tp_descr_get } = typeOf(attribute);
  if (tp_descr_get === undefined) return `The result is ${quoted(attribute)}.`;
  if (attribute instanceof PyFunction)
    return `\`func_descr_get\` gives ${quoted(instance === undefined ? attribute : new PyMethod(attribute, instance))}.`;
  if (
    attribute instanceof PyStaticMethod &&
    attribute.callable !== undefined &&
    typeName(attribute) === "staticmethod"
  )
    return `Its \`__get__\` gives ${quoted(attribute.callable)}, unbound.`;
  if (attribute instanceof PyMember && attribute.property !== undefined && instance !== undefined) {
    const value = (instance as Properties)[attribute.property];
    return value === undefined
      ? "Its field of the instance is NULL, so it raises AttributeError."
      : `It reads ${quoted(value)} from its field of the instance.`;
  }
  return `The result is whatever \`${typeName(attribute)}.__get__\` returns, which this view does not call.`;
}

function fallback(object: Value): Verdict {
  const owner = definerOf(typeOf(object), "__getattr__")?.qualname;
  const hook =
    object instanceof PyModule && object.dict.has("__getattr__")
      ? "the module's `__getattr__`"
      : owner && `\`${owner}.__getattr__\``;
  if (hook)
    return { winner: "__getattr__", owner, outcome: `Nothing has the name, so the last resort is ${hook}.` };
  return {
    winner: undefined,
    owner,
    outcome: "Nothing has the name and there is no `__getattr__`, so AttributeError is raised.",
  };
}

function ownStep(object: Value, name: string, own: Value | undefined, limit: number): Step {
  const finding = own === undefined ? `no \`${name}\`` : quoted(own);
  if (object instanceof PyType)
    return step(
      "Search the class itself",
      `A class's own attributes are those of its whole MRO, which has ${finding}.`,
      mroListing(object, name, limit),
    );
  if (!typeOf(object).hasDict)
    return step("Search the instance", `A \`${typeName(object)}\` has no \`__dict__\`.`);
  const place =
    (object as PyObject).dict === undefined
      ? "Its own attributes, which are in no dict yet, have"
      : "Its `__dict__` has";
  return step("Search the instance", `${place} ${finding}.`);
}

/** The order of `PyObject_GenericGetAttr`, which `_Py_type_getattro` follows one level up. Adds to the steps. */
function searchInOrder(object: Value, name: string, steps: Step[], limit: number): Verdict {
  const type = typeOf(object);
  const isClass = object instanceof PyType;
  const inherited = type.findInMro(name);
  const owner = definerOf(type, name)?.qualname;
  const { tp_descr_get, tp_descr_set } =
    inherited === undefined ? ({} as Partial<PyType>) : typeOf(inherited);
  const rank =
    tp_descr_get === undefined
      ? "class attribute"
      : tp_descr_set === undefined
        ? "non-data descriptor"
        : "data descriptor";
  const ranking = {
    "data descriptor":
      "Its type has `__get__`, and `__set__` or `__delete__`: it is a data descriptor, and wins at once.",
    "non-data descriptor":
      "Its type has `__get__` but no `__set__`: it is a non-data descriptor, and waits its turn.",
    "class attribute": "Its type has no `__get__`: it is a plain value, and waits its turn.",
  };
  const finding =
    inherited === undefined
      ? `No class has \`${name}\`.`
      : `\`${owner}\` has ${quoted(inherited)}. ${ranking[rank]}`;
  steps.push(
    step(isClass ? "Search the metaclass" : "Search the class", finding, mroListing(type, name, limit)),
  );

  const own = isClass
    ? object.findInMro(name)
    : type.hasDict
      ? getOwnAttribute(object as PyObject, name)
      : undefined;
  if (inherited !== undefined && rank === "data descriptor") {
    const over = own === undefined ? "" : ` over the object's own ${quoted(own)}`;
    return { winner: rank, owner, outcome: `The data descriptor wins${over}. ${binding(inherited, object)}` };
  }
  steps.push(ownStep(object, name, own, limit));
  if (own !== undefined) {
    const over = inherited === undefined ? "" : `, since only a data descriptor could beat it`;
    const result = isClass ? binding(own, undefined) : `The result is ${quoted(own)}.`;
    return {
      winner: "own",
      owner: isClass ? definerOf(object, name)?.qualname : undefined,
      outcome: `The object's own attribute wins${over}. ${result}`,
    };
  }
  if (inherited === undefined) return fallback(object);
  return {
    winner: rank,
    owner,
    outcome: `Nothing hides the ${rank} in \`${owner}\`, so it wins. ${binding(inherited, object)}`,
  };
}

export function explainAttribute(object: Value, name: string, limit: number): AttributeExplanation {
  const type = typeOf(object);
  const kind = "attribute lookup";
  const getter = type.findInMro("__getattribute__");
  const native = getter instanceof PySlotWrapper ? getter.wrapped : undefined;
  const steps = [
    step(
      "Ask the type",
      `The \`tp_getattro\` of \`${type.qualname}\` is \`${slotFacts(type, "tp_getattro").function}\`.`,
    ),
  ];
  if (native === PyObject_GenericGetAttr || native === _Py_type_getattro || native === module_getattro)
    return { kind, steps, ...searchInOrder(object, name, steps, limit) };
  const owner = definerOf(type, "__getattribute__")?.qualname;
  const nature =
    native === undefined ? NOT_RUN : "native code with rules of its own (`%%calls` records a real run)";
  return {
    kind,
    steps,
    winner: "__getattribute__",
    owner,
    outcome: `\`${owner}.__getattribute__\` decides. It is ${nature}.`,
  };
}
