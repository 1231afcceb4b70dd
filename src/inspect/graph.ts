// The objects that some roots lead to, nearest first, and the references between them.

import { PyBytes } from "../core/bytes.ts";
import { PyDict } from "../core/dict.ts";
import { PyComplex, PyFloat } from "../core/float.ts";
import { PyFrame } from "../core/frame.ts";
import { PyCell, PyFunction, PyMethod } from "../core/function.ts";
import { traverse } from "../core/heap.ts";
import { inlineAttributes, memberProperty, type Properties } from "../core/instance-attributes.ts";
import { PyList } from "../core/list.ts";
import { PyModule } from "../core/module.ts";
import { isExact, PyObject, type Value } from "../core/object.ts";
import { PySet } from "../core/set.ts";
import { None } from "../core/singletons.ts";
import { isExactStr, textValue } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { PyType } from "../core/type.ts";
import { shortTypeName, typeOf } from "../core/type-of.ts";
import { PyDeque } from "../modules/collections/ring.ts";
import { Resumable } from "../vm/generators/layout.ts";
import { briefRepr, clip } from "./brief-repr.ts";

const TEXT_WIDTH = 24;

export interface Reference {
  readonly label: string;
  /** The index of a node; undefined for a plain value, which is written in place, or for an object left out. */
  readonly target: number | undefined;
  readonly text: string;
  isInCycle: boolean;
}

export interface GraphNode {
  readonly title: string;
  readonly references: Reference[];
  /** Whether it has more references than these. */
  isCut: boolean;
  /** Whether more than one arrow leads to it. */
  isShared: boolean;
}

export interface GraphFacts {
  readonly roots: readonly { readonly label: string; readonly target: number }[];
  readonly nodes: readonly GraphNode[];
  readonly isCut: boolean;
}

type Labelled = readonly [label: string, value: Value | undefined];

function isPlainValue(value: Value): boolean {
  if (typeof value !== "object" || value === None || isExactStr(value)) return true;
  return isExact(value, PyFloat) || isExact(value, PyComplex) || isExact(value, PyBytes);
}

function* dictItems({ keys, values }: PyDict): Generator<Labelled> {
  for (let entry = 0; entry < keys.length; entry++) {
    const key = keys[entry];
    if (key === undefined) continue;
    if (isPlainValue(key)) yield [briefRepr(key, TEXT_WIDTH), values[entry]];
    else yield* [["key", key] as const, ["value", values[entry]] as const];
  }
}

function variables({ routine, slots }: PyFrame): Labelled[] {
  return routine.code.localsplusnames.map((name, i) => [name, slots?.[i]]);
}

/** A function's globals and a class's dict are left out: they lead to nearly everything. */
function* contents(object: PyObject): Generator<Labelled> {
  if (object instanceof PyList || object instanceof PyTuple) {
    for (const [i, item] of object.items.entries()) yield [String(i), item];
  } else if (object instanceof PyDeque) {
    for (let i = 0; i < object.size; i++) yield [String(i), object.at(i)];
  } else if (object instanceof PyDict) {
    yield* dictItems(object);
  } else if (object instanceof PySet) {
    for (let slot = object.nextSlot(0); slot >= 0; slot = object.nextSlot(slot + 1))
      yield ["", object.keyAt(slot)];
  } else if (object instanceof PyFunction) {
    const { defaults, kwdefaults, closure } = object;
    yield* Object.entries({ __defaults__: defaults, __kwdefaults__: kwdefaults, __closure__: closure });
  } else if (object instanceof PyMethod) {
    yield* Object.entries({ __func__: object.func, __self__: object.self });
  } else if (object instanceof PyCell) {
    yield ["cell_contents", object.value];
  } else if (object instanceof PyFrame) {
    yield* variables(object);
  } else if (object instanceof Resumable) {
    if (object.frame) yield* variables(object.frame);
  } else if (object.type.layout !== PyObject) {
    const referents: Value[] = [];
    traverse(object, (referent) => referents.push(referent));
    const named = new Set([object.type, ...attributes(object).map(([, value]) => value)]);
    for (const referent of referents) if (!named.has(referent)) yield ["", referent];
  }
}

function attributes(object: PyObject): Labelled[] {
  const members = object.type.mro
    .toReversed()
    .flatMap(({ memberNames, memberCount }) =>
      memberNames.map(
        (name, i): Labelled => [
          name,
          (object as Properties)[memberProperty(memberCount - memberNames.length + i)],
        ],
      ),
    );
  return [...members, ...inlineAttributes(object), ["__dict__", object.dict]];
}

/** Links to classes are drawn only to those that were asked for. */
function* referencesOf(value: Value, roots: readonly Value[]): Generator<Labelled> {
  const classes: Labelled[] = [["__class__", typeOf(value)]];
  if (value instanceof PyType) classes.push(...value.bases.map((base): Labelled => ["base", base]));
  yield* classes.filter(([, type]) => roots.includes(type as Value));
  if (isPlainValue(value) || value instanceof PyType || value instanceof PyModule) return;
  yield* attributes(value as PyObject);
  yield* contents(value as PyObject);
}

function titleOf(value: Value): string {
  const isNamed = isPlainValue(value) || value instanceof PyType || value instanceof PyFunction;
  return isNamed ? briefRepr(value, 2 * TEXT_WIDTH) : clip(shortTypeName(value), TEXT_WIDTH);
}

function reachableFrom(start: number, nodes: readonly GraphNode[]): Set<number> {
  const reached = new Set([start]);
  for (const index of reached)
    for (const { target } of nodes[index].references) if (target !== undefined) reached.add(target);
  return reached;
}

function markSharingAndCycles(nodes: readonly GraphNode[], rootTargets: readonly number[]): void {
  const arrows = nodes.map(() => 0);
  for (const target of rootTargets) arrows[target]++;
  const reachable = nodes.map((_, index) => reachableFrom(index, nodes));
  nodes.forEach(({ references }, index) => {
    for (const reference of references) {
      if (reference.target === undefined) continue;
      arrows[reference.target]++;
      reference.isInCycle = reachable[reference.target].has(index);
    }
  });
  nodes.forEach((node, index) => {
    node.isShared = arrows[index] > 1;
  });
}

/** At most `limit` objects, with up to a third as many references from each. */
export function graphFacts(roots: readonly Value[], labels: readonly string[], limit: number): GraphFacts {
  const objects: Value[] = [];
  const indices = new Map<Value, number>();
  const indexOf = (value: Value): number => {
    const identity = isExactStr(value) ? textValue(value) : value;
    if (!indices.has(identity)) indices.set(identity, objects.push(value) - 1);
    return indices.get(identity) as number;
  };
  const targets = roots.slice(0, limit).map(indexOf);
  let isCut = targets.length < roots.length;
  const nodes: GraphNode[] = [];
  for (const object of objects) {
    const node: GraphNode = { title: titleOf(object), references: [], isCut: false, isShared: false };
    nodes.push(node);
    for (const [label, value] of referencesOf(object, roots)) {
      if (value === undefined) continue;
      node.isCut = node.references.length >= limit / 3;
      if (node.isCut) break;
      const isDrawn = indices.has(value) || (!isPlainValue(value) && objects.length < limit);
      isCut ||= !isDrawn && !isPlainValue(value);
      const target = isDrawn ? indexOf(value) : undefined;
      node.references.push({
        label: clip(label, TEXT_WIDTH),
        target,
        text: briefRepr(value, TEXT_WIDTH),
        isInCycle: false,
      });
    }
    isCut ||= node.isCut;
  }
  markSharingAndCycles(nodes, targets);
  return {
    roots: targets.map((target, i) => ({ label: clip(labels[i], TEXT_WIDTH), target })),
    nodes,
    isCut,
  };
}
