// The few calls that go from a lower layer to a higher one. Each provider assigns its own as it loads.

import type { PyDict } from "./dict.ts";
import type { PyException } from "./exception.ts";
import type { PyFrame } from "./frame.ts";
import type { Entry } from "./function.ts";
import type { Value } from "./object.ts";
import type { PyType } from "./type.ts";

export interface Hooks {
  /** protocols: identity or `==`, as containers compare. */
  equals(left: Value, right: Value): boolean;
  /** types: fills a static type on its first use. */
  readyType(type: PyType): void;
  /** types: `types.GenericAlias(origin, args)`. */
  genericAlias(origin: Value, args: Value): Value;
  /** vm: the entry of a function that has not been translated. */
  interpretCall: Entry;
  /** vm: starts or resumes a frame. Generators reach it this way, since the instructions name them. */
  runFrame(frame: PyFrame, thrown: PyException | undefined, hasExited?: boolean): Value | undefined;
  /** modules: the namespace of `builtins`. */
  builtins: PyDict;
  /** modules: the module with this absolute, dotted name, imported if need be. */
  importModule(name: string): Value;
  /** modules: while importlib waits to be installed, hears of each attribute that is asked of a module. */
  beforeModuleLookup: ((name: string) => void) | undefined;
  /** modules: `warnings.warn`. */
  warn(category: PyType, message: string, stackLevel?: number): void;
  /** modules: reports an exception that has nowhere to go, as `PyErr_WriteUnraisable` does. */
  unraisable(error: PyException, source: Value | undefined, message?: string): void;
  /** modules: runs the handlers of the signals that have arrived. May throw KeyboardInterrupt. */
  handleSignals(): void;
  /** modules: finalises what the top-level statement that has just ended has dropped. */
  endStatement(): void;
  /** modules: asks for a sweep at the next poll. */
  requestSweep(): void;
  /** modules: sweeps at once and at any cost, because memory or descriptors have run out. */
  reclaim(): void;
}

export const hooks = {} as Hooks;
