// Guesses the object before a dot from the text of a cell that has not run, and runs none of it.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { PyType } from "../../core/type.ts";
import { modules } from "../../modules/sys/state.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { contains } from "../../protocols/sequence.ts";
import { scan } from "../cell/scan.ts";
import { callIn, moduleAttribute } from "../python.ts";
import type { Shell } from "../shell.ts";
import { valueBefore } from "./subject.ts";

/** Importing these does something that can be seen. */
const NOISY_MODULES = ["this", "antigravity"];

const LITERALS: [RegExp, string][] = [
  [/^[rfu]{0,2}["']/i, "str"],
  [/^(r?b|br)["']/i, "bytes"],
  [/^\[/, "list"],
  [/^\{(\s*$|\s*\}|[^,]*:)/, "dict"],
  [/^\{/, "set"],
  [/^-?\d+\s*$/, "int"],
  [/^-?\d*\.\d*\s*$/, "float"],
];

/** The module or, for an instance, the class of the expression that ends `text`. */
export function guessBefore(text: string, shell: Shell): Value | undefined {
  if (text.endsWith(")"))
    return classOf(text.slice(0, scan(text, 0, text.length - 1).brackets.at(-1)), shell);
  const [root, ...attributes] = /(?<![\w.)\]])[\w.]+$/.exec(text.slice(-300))?.[0].split(".") ?? [];
  if (root === undefined) return undefined;
  const owner = importedAs(root, text) ?? assignedTo(root, text, shell);
  return attributes.reduce(
    (value, name) => value && ignoring(Exc.Exception, () => tryGetAttr(value, name)),
    owner,
  );
}

function classOf(callee: string, shell: Shell): Value | undefined {
  const value = valueBefore(callee, shell) ?? guessBefore(callee.replace(/\)$/, ""), shell);
  return value instanceof PyType ? value : undefined;
}

function importedAs(name: string, text: string): Value | undefined {
  for (const [, from, clauses] of text.matchAll(/^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]+)/gm)) {
    for (const clause of clauses.split(",")) {
      const [imported, , alias] = clause.trim().split(/ +/);
      if ((alias ?? imported.split(".")[0]) !== name) continue;
      if (from === undefined) return knownModule(imported) && knownModule(alias ? imported : name);
      const module = knownModule(from);
      return module && (tryGetAttr(module, imported) ?? knownModule(`${from}.${imported}`));
    }
  }
  return undefined;
}

/** A module that is loaded, or is the library's and so is harmless to load. */
function knownModule(name: string): Value | undefined {
  const isHarmless =
    contains(moduleAttribute("sys", "stdlib_module_names"), name.split(".")[0]) &&
    !NOISY_MODULES.includes(name) &&
    !name.endsWith("__main__");
  if (!isHarmless) return modules.get(name);
  return ignoring(Exc.Exception, () => callIn("importlib", "import_module", [name]));
}

function assignedTo(name: string, text: string, shell: Shell): Value | undefined {
  const assignment = [...text.matchAll(new RegExp(`(?:^|;)[ \\t]*${name} *= *([^=\\n;][^\\n;]*)`, "gm"))].at(
    -1,
  );
  if (assignment === undefined) return undefined;
  const literal = LITERALS.find(([pattern]) => pattern.test(assignment[1]));
  if (literal) return hooks.builtins.get(literal[1]);
  const callee = /^[\w.]+(?=\()/.exec(assignment[1])?.[0];
  return callee && classOf(`${text.slice(0, assignment.index)}\n${callee}`, shell);
}
