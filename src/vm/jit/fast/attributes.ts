// Attributes, by the routes that the profile has seen (see routes.ts).

import { PyBuiltin, PyClassMethodDescriptor, PyGetSet, PyMember } from "../../../core/descriptors.ts";
import { inlineProperty } from "../../../core/instance-attributes.ts";
import { moduleType, PyModule } from "../../../core/module.ts";
import type { Value } from "../../../core/object.ts";
import { PyType, TypeFlag, typeType } from "../../../core/type.ts";
import { getAttr, isMethodDescriptor } from "../../../protocols/attribute.ts";
import { superType } from "../../../types/super.ts";
import type { Builder } from "../builder.ts";
import { ClassAttributeCache, SuperCache } from "../caches.ts";
import { Kind } from "../kinds.ts";
import { type Operand, property, quote } from "../operand.ts";
import type { SiteProfile } from "../profile.ts";
import { Route, shortcutProperty } from "../routes.ts";
import { expectType } from "./exact-type.ts";
import { readCells } from "./variables.ts";

const READABLE = Route.INLINE | Route.SHARED | Route.MEMBER | Route.FIELD | Route.WRAPPED | Route.SPILLED;

export function loadAttribute(b: Builder, arg: number): boolean {
  const { site } = b.instruction;
  if (site === undefined) return false;
  const name = b.unit.routine.code.names[arg >> 1];
  const owner = b.pop();
  b.value(owner);
  if (arg & 1) {
    const method = loadMethod(b, site, owner, name);
    if (method !== undefined) return b.push(method, owner);
    if (site.ways & (Route.METHOD | Route.FOUND_METHOD | Route.STATIC)) return false;
  }
  const value = loadKnown(b, site, owner, name) ?? loadThroughShortcuts(b, site, owner.js, name);
  return arg & 1 ? b.push(b.literal(undefined), value) : b.push(value);
}

function loadMethod(b: Builder, site: SiteProfile, owner: Operand, name: string): Operand | undefined {
  const { ways, only } = site;
  if (site.isStubborn || ways & ~(Route.METHOD | Route.FOUND_METHOD | Route.STATIC)) return undefined;
  if (ways === Route.STATIC && only instanceof PyType) {
    const method = only.lookup(name);
    if (site.left === Kind.STR) b.expect(owner, Kind.STR);
    return method !== undefined && isMethodDescriptor(method) && expectStatic(b, owner, only)
      ? { ...b.literal(method), receiver: only }
      : undefined;
  }
  const lookups = [
    ...(ways & Route.METHOD ? [property(owner.js, shortcutProperty(Route.METHOD, name))] : []),
    ...(ways === Route.METHOD ? [] : [`rt.findMethod(${owner.js}, ${quote(name)})`]),
  ];
  const method = b.bind(lookups.join(" ?? "), Kind.OTHER);
  b.guard(`${method.js} !== undefined`);
  return method;
}

/** Guards that the route is `Route.STATIC`, through this type. */
function expectStatic(b: Builder, owner: Operand, type: PyType): boolean {
  if (!expectType(b, owner, type)) return false;
  if (type.hasDict) b.guard(`${owner.js}.dict === undefined`);
  return true;
}

/** The attribute of an imported name is not loaded as a method, but lies just above a call's NULL. */
function isCallee(b: Builder): boolean {
  return (b.instruction.arg & 1) !== 0 || (b.stack.length > 0 && b.is(b.top, Kind.NULL));
}

/** What `type.name` always is, for a static type. A class method is bound anew each time, unless it is only called. */
function fixedAttribute(type: PyType, name: string, isCalled: boolean): Value | undefined {
  if (type.hasFlag(TypeFlag.HEAPTYPE) || type.type !== typeType || typeType.lookup(name) instanceof PyGetSet)
    return undefined;
  const attribute = type.lookup(name);
  if (attribute instanceof PyClassMethodDescriptor) return isCalled ? getAttr(type, name) : undefined;
  return attribute instanceof PyBuiltin || (attribute !== undefined && isMethodDescriptor(attribute))
    ? attribute
    : undefined;
}

/** An attribute of a module, of a class, or of an instance of one static type. */
function loadKnown(b: Builder, site: SiteProfile, owner: Operand, name: string): Operand | undefined {
  const subject = b.factOf(owner).constant ?? site.only;
  if (site.ways === Route.CLASS) {
    const fixed =
      subject instanceof PyType && !site.isStubborn ? fixedAttribute(subject, name, isCallee(b)) : undefined;
    if (fixed !== undefined) {
      b.expectSame(owner, subject as PyType);
      return b.literal(fixed);
    }
    b.emit(b.position());
    return b.bind(`${b.constant(new ClassAttributeCache(name))}.load(${owner.js})`);
  }
  if (site.isStubborn) return undefined;
  if (
    site.ways === Route.MODULE &&
    subject instanceof PyModule &&
    moduleType.lookup(name) === undefined &&
    subject.dict.cell(name).value !== undefined
  ) {
    b.expectSame(owner, subject);
    b.guard(`${owner.js}.constructor === ${b.constant(PyModule)}`);
    return readCells(b, name, [subject.dict]);
  }
  const { only } = site;
  const descriptor = site.ways === Route.STATIC && only instanceof PyType ? only.lookup(name) : undefined;
  if (
    (descriptor instanceof PyGetSet || descriptor instanceof PyMember) &&
    expectStatic(b, owner, only as PyType)
  ) {
    b.emit(b.position());
    return b.bind(`${b.constant(descriptor.accessors.get)}(${owner.js})`);
  }
  return undefined;
}

/** The JS properties of the `__slots__` members seen here, each with the test that an object has it. */
function members(site: SiteProfile, owner: string, name: string): [test: string, place: string][] {
  const shortcut = property(owner, shortcutProperty(Route.MEMBER, name));
  return site.samples
    .filter((sample) => typeof sample === "string")
    .map((member) => [`${shortcut} === ${quote(member)}`, property(owner, member)]);
}

function loadThroughShortcuts(b: Builder, site: SiteProfile, owner: string, name: string): Operand {
  const { ways } = site;
  const shortcut = (route: Route) => property(owner, shortcutProperty(route, name));
  const inline = property(owner, inlineProperty(name));
  const reads = [
    ...(ways & Route.INLINE ? [`(${shortcut(Route.INLINE)} === true ? ${inline} : undefined)`] : []),
    ...(ways & Route.SHARED ? [`(${inline} === undefined ? ${shortcut(Route.SHARED)} : undefined)`] : []),
    ...(ways & Route.FIELD
      ? [
          `(${shortcut(Route.FIELD)} === undefined ? undefined : rt.itemOrNothing(${owner}, ${shortcut(Route.FIELD)}))`,
        ]
      : []),
    ...(ways & Route.METHOD ? [`rt.bindMethod(${shortcut(Route.METHOD)}, ${owner})`] : []),
    ...(ways & Route.SPILLED
      ? [`(${shortcut(Route.SPILLED)} === true ? ${owner}.dict.get(${quote(name)}) : undefined)`]
      : []),
    ...(ways & Route.WRAPPED ? [`rt.unwrapMethod(${shortcut(Route.WRAPPED)}, ${owner})`] : []),
    ...members(site, owner, name).map(([test, place]) => `(${test} ? ${place} : undefined)`),
  ];
  const value = b.bind(reads.join(" ?? ") || "undefined");
  const { js } = value;
  if (!site.isStubborn && (ways & ~READABLE) === 0) {
    b.guard(`${js} !== undefined`);
    return value;
  }
  let slow = `${js} = rt.loadAttribute(${owner}, ${quote(name)});`;
  if (ways & Route.GETTER) {
    const getter = `${js} = ${js}.routine.entry(${js}, ${owner}); ${b.check(js)}`;
    slow = `${js} = ${shortcut(Route.GETTER)}; if (${js} !== undefined && ${js}.arity === 1) { ${getter} } else ${slow}`;
  }
  if (ways & ~(READABLE | Route.GETTER | Route.METHOD))
    slow = `${slow.replace("rt.loadAttribute", site.hasRaised ? "rt.attributeOrRaised" : "rt.getAttr")} ${site.hasRaised ? b.check(js) : ""}`;
  b.emit(
    reads.length > 0 ? `if (${js} === undefined) { ${b.position()} ${slow} }` : `${b.position()} ${slow}`,
  );
  return value;
}

export function storeAttribute(b: Builder, index: number): boolean {
  const { site } = b.instruction;
  if (site === undefined || site.ways === Route.GENERIC) return false;
  const name = b.unit.routine.code.names[index];
  const [item, owner] = b.popMany(2).map((operand) => b.value(operand));
  const stores = members(site, owner, name);
  const inline = property(owner, inlineProperty(name));
  const has = (route: Route) => `${property(owner, shortcutProperty(route, name))} === true`;
  if (site.ways & Route.STORABLE) stores.push([has(Route.STORABLE), inline]);
  if (site.ways & Route.REFILLABLE) {
    const isDeleted = `${inline} === undefined && ${quote(inlineProperty(name))} in ${owner}`;
    stores.push([`${has(Route.REFILLABLE)} && !(${isDeleted})`, inline]);
  }
  const generic = `${site.ways & Route.GENERIC ? "rt.setAttr" : "rt.storeAttribute"}(${owner}, ${quote(name)}, ${item});`;
  let otherwise = site.isStubborn || site.ways & Route.GENERIC ? `${b.position()} ${generic}` : b.exit();
  if (site.ways & Route.SPILLED) {
    otherwise = `if (${has(Route.SPILLED)}) { ${b.position()} ${owner}.dict.set(${quote(name)}, ${item}); } else { ${otherwise} }`;
  }
  b.emit(
    `${stores.map(([test, place]) => `if (${test}) ${place} = ${item}; else `).join("")}{ ${otherwise} }`,
  );
  return true;
}

/** `super().name(...)`, where the name is a plain method. */
export function loadSuperAttribute(b: Builder, arg: number): boolean {
  const [global, cls, self] = b.popMany(3);
  if (!(arg & 1) || b.site === undefined || b.factOf(global).constant !== superType) return false;
  const cache = new SuperCache(b.unit.routine.code.names[arg >> 2]);
  const { only } = b.site;
  if (!(only instanceof PyType)) return false;
  const typical = cache.search(only, only);
  if (typical === undefined) return false;
  const method = b.bind(`${b.constant(cache)}.find(${b.value(cls)}, ${b.value(self)})`, Kind.OTHER);
  b.guard(`${method.js} !== undefined`);
  return b.push({ ...method, typical }, self);
}
