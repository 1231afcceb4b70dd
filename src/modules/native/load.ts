// Makes a module from a user's TypeScript, as CPython does from a shared library (Python/importdl.c).

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { compileFunction } from "node:vm";
import { newError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { PyModule } from "../../core/module.ts";
import { str } from "../../core/str.ts";
import { SourceError } from "../../syntax/errors.ts";
import { createNativeModule } from "../../types/define/module.ts";
import { raisingSourceErrors } from "../compile/source-errors.ts";
import { extensionLoaders } from "../import/frozen.ts";
import { type Definitions, nativeApi } from "./api.ts";
import { Guard } from "./guard.ts";

// Not plain `.ts`: extension modules are found first, so a stray `types.ts` would hide the library's `types`.
extensionLoaders.set(".native.ts", (name, path) => loadNativeModule(name, readFileSync(path, "utf8"), path));

export function loadNativeModule(name: string, source: string, filename: string): PyModule {
  const javascript = raisingSourceErrors(filename, () => withoutTypes(source));
  const guard = new Guard(filename);
  const defined: Definitions = { modules: new Map(), types: [] };
  const api = new Proxy(nativeApi(guard, defined), { get: exported });
  const load = (id: string): unknown => (id === "pyglass" ? api : createRequire(resolve(filename))(id));
  guard.run(() => compileFunction(javascript, ["require", "exports"], { filename })(load, {}));

  const definition = defined.modules.get(name) ?? defined.modules.get(name.slice(name.lastIndexOf(".") + 1));
  if (!definition) {
    const message = `${filename} does not call defineModule("${name}", doc, fill)`;
    throw newError(Exc.ImportError, message, { msg: str(message), name: str(name) });
  }
  // Reading a type's MRO fills it, so a mistake in its definition shows now.
  for (const type of defined.types) void type.mro;
  return createNativeModule(name, definition);
}

function exported(api: object, name: string | symbol): unknown {
  if (name === "__esModule" || Object.hasOwn(api, name)) return Reflect.get(api, name) ?? true;
  throw new ReferenceError(`"pyglass" has no export '${String(name)}'`);
}

/** Lines keep their numbers. Types are removed, not checked. */
function withoutTypes(source: string): string {
  const { transform } = require("sucrase") as typeof import("sucrase");
  try {
    return transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
  } catch (thrown) {
    const { message, loc = { line: 1, column: 1 } } = thrown as Error & {
      loc?: { line: number; column: number };
    };
    throw new SourceError("SyntaxError", message.replace(/ \(\d+:\d+\)$/, ""), {
      lineno: loc.line,
      offset: loc.column,
      endLineno: loc.line,
      endOffset: loc.column,
      text: source.split("\n")[loc.line - 1],
    });
  }
}
