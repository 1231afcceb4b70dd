// CALL, by what is known of the callee or else by what the profile has seen.

import {
  type Native,
  PyBuiltin,
  PyMethodDescriptor,
  PySlotWrapper,
  PyStaticMethod,
} from "../../../core/descriptors.ts";
import { dictType } from "../../../core/dict.ts";
import { Exc, PyException } from "../../../core/exception.ts";
import { PyFunction, Routine } from "../../../core/function.ts";
import { instanceClassOf } from "../../../core/instantiate.ts";
import { PyObject } from "../../../core/object.ts";
import { strType } from "../../../core/str.ts";
import { objectType, PyType, TypeFlag, typeType } from "../../../core/type.ts";
import type { HasNative } from "../../../types/define/type.ts";
import type { Builder } from "../builder.ts";
import { Kind, within } from "../kinds.ts";
import { type Operand, quote } from "../operand.ts";
import { Callee } from "../profile.ts";
import { inlineBuiltin } from "./builtins.ts";
import { directCall } from "./functions.ts";
import { inlineMethod } from "./methods.ts";
import {
  callNative,
  callNativeObject,
  callSlotWrapper,
  callStaticNew,
  keywordsOf,
  nativeCall,
} from "./natives.ts";
import { specialMethod } from "./operators.ts";
import { callStrMethod } from "./str-methods.ts";

export function call(b: Builder, count: number): boolean {
  const [method, second, ...rest] = b.popMany(count + 2);
  if (!b.is(method, Kind.NULL) && !b.is(method, Kind.VALUE)) {
    const seen = b.site?.result ?? Kind.ANY;
    if (seen !== Kind.NULL && !within(seen, Kind.VALUE)) return false;
    b.guard(`${b.value(method)} ${seen === Kind.NULL ? "===" : "!=="} undefined`);
    b.learn(method, { kinds: seen === Kind.NULL ? seen : Kind.VALUE });
  }
  const isPlain = b.is(method, Kind.NULL);
  const [callee, args] = isPlain ? [second, rest] : [method, [second, ...rest]];
  const { site } = b;
  const { constant } = b.factOf(callee);
  const ways = site?.ways;
  const usual =
    constant ??
    (site && callee.typical) ??
    (ways === Callee.CLASS || ways === Callee.DESCRIPTOR ? site?.only : undefined);

  if (usual instanceof PyBuiltin && constant !== undefined) {
    if (
      inlineBuiltin(b, usual, args) ||
      callStaticNew(b, usual, args) ||
      callNative(b, usual.native, b.literal(usual.self).js, args, b.instruction.keywords)
    )
      return true;
  } else if (usual instanceof PyMethodDescriptor) {
    if (callDescriptor(b, callee, usual, args)) return true;
  } else if (usual instanceof PySlotWrapper && constant !== undefined) {
    if (callSlotWrapper(b, usual, args)) return true;
  } else if (ways === Callee.NATIVE_OBJECT && site?.only instanceof PyType) {
    if (callNativeObject(b, callee, site.only, args)) return true;
  } else if (usual instanceof PyType) {
    if (callClass(b, callee, usual, args)) return true;
  } else if (ways === Callee.BUILTIN && site?.only !== undefined && constant === undefined) {
    const js = b.value(callee);
    b.guard(`${js}.constructor === rt.PyBuiltin && ${js}.native === ${b.constant(site.only)}`);
    if (callNative(b, site.only as Native, `${js}.self`, args, b.instruction.keywords)) return true;
  }
  return callAnything(
    b,
    b.value(callee),
    usual,
    args.map((operand) => b.value(operand)),
  );
}

/** Pushes the result of an expression that gives undefined for an exception. */
function pushEntered(b: Builder, expression: string): true {
  b.pushCall(expression);
  b.emit(b.check(b.top.js));
  return true;
}

/** Tries the ways to a Python function that have been seen here, then the generic call. */
function callAnything(b: Builder, callee: string, usual: unknown, args: string[]): true {
  const { site, keywords } = b.instruction;
  const ways = usual instanceof PyFunction ? Callee.FUNCTION : (site?.ways ?? Callee.FUNCTION);
  const routines =
    usual instanceof PyFunction
      ? [usual.routine]
      : (site?.samples.filter((sample) => sample instanceof Routine) ?? []);
  const isBound = ways & Callee.BOUND_FUNCTION && !(ways & Callee.FUNCTION);
  const direct = isBound
    ? directCall(b, `${callee}.func`, routines, [`${callee}.self`, ...args], keywords)
    : ways & Callee.FUNCTION &&
      directCall(b, callee, routines, args, keywords, usual instanceof PyFunction ? usual : undefined);
  let otherwise = `rt.tryCall(${callee}, [${args.join(", ")}], ${keywordsOf(b)})`;
  if (ways & Callee.OTHER && keywords === undefined) {
    const method = b.temporary();
    const enter = `${method}.routine.entry(${[method, callee, ...args].join(", ")})`;
    otherwise = `(${method} = ${specialMethod(callee, "__call__")}).arity === ${args.length + 1} ? ${enter} : ${otherwise}`;
  }
  if (!direct) return pushEntered(b, otherwise);
  const test = isBound ? `${callee}.constructor === rt.PyMethod && ${direct.test}` : direct.test;
  return pushEntered(b, `${test} ? ${direct.call} : ${otherwise}`);
}

function callDescriptor(
  b: Builder,
  callee: Operand,
  descriptor: PyMethodDescriptor,
  [self, ...args]: Operand[],
): boolean {
  const { keywords } = b.instruction;
  if (self === undefined || args.length < (keywords?.length ?? 0)) return false;
  if (!callee.receiver?.isSubtypeOf(descriptor.owner)) {
    if (b.site === undefined) return false;
    b.expectSame(callee, descriptor);
    b.guard(`rt.hasType(${b.value(self)}, ${b.constant(descriptor.owner)})`);
  }
  if (callee.receiver !== undefined && inlineMethod(b, callee.receiver, descriptor.name, self, args))
    return true;
  if (callee.receiver === strType && callStrMethod(b, descriptor.name, self, args)) return true;
  return callNative(b, descriptor.native, b.value(self), args, keywords);
}

/** `type_call`, where `tp_new` and `tp_init` are known. */
function callClass(b: Builder, callee: Operand, type: PyType, args: Operand[]): boolean {
  const { keywords } = b.instruction;
  if (b.site === undefined) return false;
  if (type.type.tp_call !== typeType.tp_call) return callMetaclass(b, callee, type, args);
  if (!type.hasFlag(TypeFlag.HEAPTYPE) && type.layout !== PyException) {
    b.expectSame(callee, type);
    if (inlineBuiltin(b, type, args)) return true;
    if (type === dictType && keywords?.length === args.length) {
      const items = keywords.map((keyword, i) => `rt.str(${quote(keyword)}), ${b.value(args[i])}`);
      return b.push(b.bind(`rt.keywordArguments([${items}])`, Kind.DICT));
    }
    const hasNoInit = type.tp_init === objectType.tp_init && type.tp_new !== objectType.tp_new;
    if (hasNoInit && type.base?.tp_new !== type.tp_new)
      return callNative(b, (type.tp_new as HasNative | undefined)?.native, callee.js, args, keywords);
    return callNativeInit(b, type, args);
  }
  const create = type.lookup("__new__");
  if (create instanceof PyStaticMethod && create.callable instanceof PyFunction)
    return callPythonNew(b, callee, type, create, args);
  const init = type.lookup("__init__");
  const isPlain =
    type.tp_new === objectType.tp_new && type.layout === PyObject && type.tp_finalize === undefined;
  // An exception's `tp_new` makes an instance of just the class that it is given.
  const isException = type.tp_new === Exc.BaseException.tp_new;
  const isBare = isPlain && type.tp_init === objectType.tp_init && args.length === 0;
  if (!(isPlain || isException) || type.hasFlag(TypeFlag.IS_ABSTRACT)) return false;
  if (!(init instanceof PyFunction || isBare || isException)) return false;

  expectUnchanged(b, callee, type);
  const values = args.map((operand) => b.value(operand));
  const instance: Operand = { js: b.temporary() };
  const direct =
    init instanceof PyFunction
      ? directCall(b, b.constant(init), [init.routine], [instance.js, ...values], keywords, init)
      : undefined;
  if (direct === undefined && init instanceof PyFunction) return false;
  if (direct !== undefined) b.guard(direct.test);
  if (!isBare) b.emit(b.position());
  if (isPlain) b.emit(`${instance.js} = new ${b.constant(instanceClassOf(type))}();`);
  else
    b.emit(
      `${instance.js} = ${b.constant(type.tp_new)}(${b.constant(type)}, e = [${values.join(", ")}], ${keywordsOf(b)});`,
    );
  if (direct !== undefined) {
    const { js } = b.bind(direct.call);
    b.emit(`if (${js} !== rt.None) { ${b.check(js)} throw rt.initReturned(${js}); }`);
  } else if (isException) {
    b.emit(`${b.constant(type.tp_init)}(${instance.js}, e, ${keywordsOf(b)});`);
  }
  b.learn(instance, { kinds: Kind.OTHER });
  return b.push(instance);
}

function expectUnchanged(b: Builder, callee: Operand, type: PyType): void {
  b.expectSame(callee, type);
  for (const each of type.type === typeType ? [type] : [type, type.type])
    b.guard(`${b.constant(each)}.version === ${each.version}`);
}

/** A class whose metaclass has a `__call__` in Python, as an enum's has. */
function callMetaclass(b: Builder, callee: Operand, type: PyType, args: Operand[]): boolean {
  const method = type.type.lookup("__call__");
  if (!(method instanceof PyFunction)) return false;
  const values = [b.constant(type), ...args.map((operand) => b.value(operand))];
  const direct = directCall(b, b.constant(method), [method.routine], values, b.instruction.keywords, method);
  if (direct === undefined) return false;
  expectUnchanged(b, callee, type);
  b.guard(`${b.constant(type)}.type === ${b.constant(type.type)} && ${direct.test}`);
  return pushEntered(b, direct.call);
}

/** A class whose `__new__` is written in Python, as a named tuple's is. */
function callPythonNew(
  b: Builder,
  callee: Operand,
  type: PyType,
  method: PyStaticMethod,
  args: Operand[],
): boolean {
  if (
    type.type.tp_getattro !== typeType.tp_getattro ||
    type.type.lookup("__new__") !== typeType.lookup("__new__")
  )
    return false;
  const [cls, create] = [b.constant(type), method.callable as PyFunction];
  const values = args.map((operand) => b.value(operand));
  const direct = directCall(
    b,
    b.constant(create),
    [create.routine],
    [cls, ...values],
    b.instruction.keywords,
    create,
  );
  if (direct === undefined) return false;
  expectUnchanged(b, callee, type);
  b.guard(`${b.constant(method)}.callable === ${b.constant(create)} && ${direct.test}`);
  pushEntered(b, direct.call);
  const { js } = b.top;
  const isDone = `${js}.constructor === ${b.constant(instanceClassOf(type))} && ${cls}.version === ${type.version}`;
  const initialize = `rt.initializeInstance(${cls}, ${js}, [${values.join(", ")}], ${keywordsOf(b)});`;
  b.emit(
    type.tp_init === objectType.tp_init && type.layout !== PyType
      ? `if (!(${isDone})) ${initialize}`
      : initialize,
  );
  return true;
}

/** A static type whose `tp_new` makes an empty object, and whose `tp_init` has the signature. */
function callNativeInit(b: Builder, type: PyType, args: Operand[]): boolean {
  const { tp_new, tp_init } = type;
  if (tp_new === undefined || (tp_new as HasNative).native !== undefined || type.layout === PyType)
    return false;
  const instance: Operand = { js: b.temporary() };
  const initialize = nativeCall(
    b,
    (tp_init as HasNative | undefined)?.native,
    instance.js,
    args,
    b.instruction.keywords,
  );
  if (initialize === undefined) return false;
  const all = `[${args.map((operand) => b.value(operand)).join(", ")}]`;
  b.emit(
    `${b.position()} ${instance.js} = ${b.constant(tp_new)}(${b.constant(type)}, ${all}, ${keywordsOf(b)}); ${initialize};`,
  );
  return b.push(instance);
}
