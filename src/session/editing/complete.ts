// Tab completion: names, attributes, keyword arguments, dict keys, imports, magics and paths.

import { type Dirent, readdirSync } from "node:fs";
import { PyBuiltin, PyMethodDescriptor } from "../../core/descriptors.ts";
import { PyDict } from "../../core/dict.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import { PyModule } from "../../core/module.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { callMethod, callSpecial, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { scan } from "../cell/scan.ts";
import { magicNames } from "../magics/registry.ts";
import { callIn, moduleAttribute, textsOf } from "../python.ts";
import type { Shell } from "../shell.ts";
import { valueBefore, wordBefore } from "./subject.ts";
import { guessBefore } from "./unrun.ts";

const MAX_MATCHES = 1000;

const KEYWORDS = `False None True and as assert async await break case class continue def del elif else except
  finally for from global if import in is lambda match nonlocal not or pass raise return try while with yield`;

/** `type` chooses the icon in JupyterLab's menu. */
export interface Match {
  text: string;
  type: string;
}

/** Each match replaces `typed`, which ends at the cursor. */
export interface Completion {
  typed: string;
  matches: Match[];
}

const ofType = (type: string, texts: string[]): Match[] => texts.map((text) => ({ text, type }));

/** `before` is the cell up to the cursor. */
export function complete(before: string, shell: Shell): Completion {
  const { typed, matches } = candidates(before, shell);
  const distinct = new Map(
    matches.filter(({ text }) => text.startsWith(typed)).map((match) => [match.text, match]),
  );
  const rank = ({ text, type }: Match) => (type === "param" ? 0 : text.startsWith("_") ? 2 : 1);
  const sorted = [...distinct.values()].sort((a, b) => rank(a) - rank(b) || (a.text < b.text ? -1 : 1));
  return { typed, matches: sorted.slice(0, MAX_MATCHES) };
}

function candidates(before: string, shell: Shell): Completion {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const typed = wordBefore(before);
  const lead = before.slice(0, before.length - typed.length);
  const { quote, stringStart, brackets, inComment } = scan(before);
  if (inComment) return { typed, matches: [] };
  if (quote) {
    const opening = before.slice(0, stringStart - quote.length);
    const field =
      /\b(fr?|rf)$/i.test(opening.slice(-3)) && /(?<!\{)\{([^{}]*)$/.exec(before.slice(stringStart));
    if (field) return candidates(field[1], shell);
    const keys = opening.endsWith("[") ? keysOf(valueBefore(opening.slice(0, -1), shell)).filter(isStr) : [];
    if (keys.length === 0) return paths(before.slice(stringStart));
    const escaped = (key: string) =>
      JSON.stringify(key).slice(1, -1).replaceAll('\\"', '"').replaceAll(quote, `\\${quote}`);
    return {
      typed: before.slice(stringStart),
      matches: ofType("dict key", keys.map(textValue).map(escaped)),
    };
  }

  const magic = /^\s*(?:\w+\s*=\s*)?(%%?\w*)$/.exec(line);
  if (magic) return { typed: magic[1], matches: ofType("magic", magicNames()) };
  if (/^\s*(?:!|%(?:cd|ls|cat|run)\s|%%writefile\s)/.test(line))
    return paths(/[^\s!]*$/.exec(line)?.[0] ?? "");
  const modules = importable(line.slice(0, line.length - typed.length));
  if (modules) return { typed, matches: modules };
  if (lead.endsWith(".")) {
    const owner = lead.slice(0, -1);
    return { typed, matches: attributes(valueBefore(owner, shell) ?? guessBefore(owner, shell), typed) };
  }
  if (typed === "" && lead.endsWith("[")) {
    const keys = keysOf(valueBefore(lead.slice(0, -1), shell)).slice(0, MAX_MATCHES);
    if (keys.length > 0) return { typed, matches: ofType("dict key", keys.map(reprText)) };
  }
  const bracket = brackets.at(-1);
  const callee =
    bracket !== undefined && before[bracket] === "("
      ? valueBefore(before.slice(0, bracket), shell)
      : undefined;
  return { typed, matches: [...names(lead, typed, shell), ...parameters(callee)] };
}

function kindOf(value: Value | undefined): string {
  if (value instanceof PyType) return "class";
  if (value instanceof PyModule) return "module";
  return value instanceof PyFunction || value instanceof PyBuiltin || value instanceof PyMethodDescriptor
    ? "function"
    : "instance";
}

/** Private names are offered only once an underscore has been typed. */
function offered(name: string, typed: string): boolean {
  return name.startsWith(typed) && (typed !== "" || !name.startsWith("_"));
}

function names(lead: string, typed: string, shell: Shell): Match[] {
  const bound = [hooks.builtins, shell.globals]
    .flatMap((namespace) => namespace.entries())
    .flatMap(([name, value]) =>
      typeof name === "string" && offered(name, typed) ? [{ text: name, type: kindOf(value) }] : [],
    );
  // The cell has not run yet, so what it defines can be found only in its text.
  const definitions = lead.matchAll(
    /\b(?:def|class|for|as|import) +(\w+)|(?<![.\w])(\w+) *(?::\s*\w+ *)?=(?!=)/g,
  );
  const defined = Array.from(definitions, (match) => match[1] ?? match[2]);
  return [...ofType("statement", defined), ...ofType("keyword", KEYWORDS.split(/\s+/)), ...bound];
}

function attributes(owner: Value | undefined, typed: string): Match[] {
  if (owner === undefined) return [];
  const stored = (name: string) =>
    owner instanceof PyModule
      ? owner.dict.get(name)
      : (owner instanceof PyType ? owner : typeOf(owner)).lookup(name);
  return (ignoring(Exc.Exception, () => textsOf(callSpecial(owner, "__dir__") ?? None)) ?? [])
    .filter((name) => offered(name, typed))
    .map((name) => ({ text: name, type: kindOf(stored(name)) }));
}

function parameters(callee: Value | undefined): Match[] {
  const func =
    callee instanceof PyType ? callee.lookup("__init__") : callee instanceof PyMethod ? callee.func : callee;
  let found: readonly string[] = [];
  if (func instanceof PyFunction) {
    const { localsplusnames, posonlyargcount, argcount, kwonlyargcount } = func.code;
    found = localsplusnames.slice(
      Math.max(posonlyargcount, func === callee ? 0 : 1),
      argcount + kwonlyargcount,
    );
  } else if (callee instanceof PyBuiltin) {
    const signature = strText(getAttr(callee, "__text_signature__")).replace(/^.*\/(?=[,)])/, "");
    found = signature.match(/(?<=[( ])\w+(?=[=,)])/g) ?? [];
  }
  return ofType(
    "param",
    found.map((name) => `${name}=`),
  );
}

function keysOf(owner: Value | undefined): Value[] {
  if (owner === undefined) return [];
  if (owner instanceof PyDict) return owner.entries().map(([key]) => key);
  const method = ["_ipython_key_completions_", "keys"].find(
    (name) => typeOf(owner).lookup(name) !== undefined,
  );
  return (method && ignoring(Exc.Exception, () => itemsOf(callMethod(owner, method)).slice())) || [];
}

/** What may follow `lead` in an import statement, or undefined if it is not in one. */
function importable(lead: string): Match[] | undefined {
  const member = /^\s*from\s+([\w.]+)\s+import\s+\(?(?:.*,)?\s*$/.exec(lead);
  if (member) return [...submodules(member[1]), ...attributes(tryImport(member[1]), "")];
  if (/^\s*from\s+[\w.]+\s+$/.test(lead)) return ofType("keyword", ["import"]);
  const module = /^\s*(?:from\s+|import\s+(?:.*,\s*)?)(?:([\w.]+)\.)?$/.exec(lead);
  if (!module) return undefined;
  if (module[1]) return submodules(module[1]);
  return [...ofType("module", textsOf(moduleAttribute("sys", "builtin_module_names"))), ...modulesOn(None)];
}

function tryImport(name: string): Value | undefined {
  return ignoring(Exc.Exception, () => callIn("importlib", "import_module", [str(name)]));
}

function submodules(name: string): Match[] {
  const path = tryGetAttr(tryImport(name) ?? None, "__path__");
  return path === undefined ? [] : modulesOn(path);
}

function modulesOn(path: Value): Match[] {
  const found = itemsOf(callIn("pkgutil", "iter_modules", [path]));
  return ofType(
    "module",
    found.map((info) => strText(getAttr(info, "name"))),
  );
}

function paths(written: string): Completion {
  const typed = written.replace(/^.*[/\\]/s, "");
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(written.slice(0, written.length - typed.length) || ".", { withFileTypes: true });
  } catch {
    // Most strings are not paths.
  }
  const visible = entries.filter(({ name }) => typed !== "" || !name.startsWith("."));
  return {
    typed,
    matches: ofType(
      "path",
      visible.map((entry) => entry.name + (entry.isDirectory() ? "/" : "")),
    ),
  };
}
