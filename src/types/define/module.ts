// `defineModule`: a module that CPython writes in C.

import { PyBuiltin } from "../../core/descriptors.ts";
import { newModule, type PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import type { PyType } from "../../core/type.ts";
import { NativeFunction, type Result } from "./native.ts";
import type { ArgumentsOf } from "./signature.ts";

export class ModuleBuilder {
  constructor(
    readonly name: string,
    readonly module: PyModule,
  ) {}

  function<const S extends string>(
    signature: S,
    doc: string,
    run: (...args: ArgumentsOf<S>) => Result,
  ): PyBuiltin {
    const owner = this.name === "builtins" ? undefined : this.name;
    const native = new NativeFunction(signature, doc, run, "$module", owner);
    const builtin = new PyBuiltin(native, this.module, this.name);
    this.attribute(native.name, builtin);
    return builtin;
  }

  /** Adds types under their own names. They stay unfilled until they are used. */
  types(...types: PyType[]): void {
    for (const type of types) this.attribute(type.qualname, type);
  }

  attribute(name: string, value: Value): void {
    this.module.dict.set(name, value);
  }

  attributes(values: Record<string, Value>): void {
    for (const name in values) this.attribute(name, values[name]);
  }
}

export interface ModuleDefinition {
  readonly doc: string;
  readonly fill: (m: ModuleBuilder) => void;
}

/** The native modules by name. A module's file must be imported by modules/all.ts to be here. */
export const nativeModules = new Map<string, ModuleDefinition>();

/** `fill` runs when the module is imported. */
export function defineModule(name: string, doc: string, fill: ModuleDefinition["fill"]): void {
  nativeModules.set(name, { doc, fill });
}

export function createNativeModule(name: string, { doc, fill }: ModuleDefinition): PyModule {
  const module = newModule(name, doc);
  fill(new ModuleBuilder(name, module));
  return module;
}
