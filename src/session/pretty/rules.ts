// How the pretty-printer shows the types for which it does not simply use `repr`.

import { dictFrom, type PyDict } from "../../core/dict.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { type PyType, TypeFlag } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { getIter, itemsOf, toArray } from "../../protocols/iteration.ts";
import { getItem, length } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { callIn, moduleAttribute } from "../python.ts";
import type { Layout } from "./layout.ts";

/** A container shows this many items, and then "...". */
const MAX_SHOWN = 1000;

interface Printer {
  readonly layout: Layout;
  pretty(value: Value): void;
  text(text: string): void;
  lines(text: string): void;
}

type Rule = (p: Printer, value: PyObject, isCycle: boolean) => void;

export function ruleFor(type: PyType): Rule | undefined {
  const name = type.hasFlag(TypeFlag.HEAPTYPE) ? dottedName(type) : type.name;
  return Object.hasOwn(RULES, name) ? RULES[name] : undefined;
}

/** The qualified name of a class or function, after its module's unless that is `builtins`. */
function dottedName(value: Value): string {
  const name = strText(tryGetAttr(value, "__qualname__") ?? getAttr(value, "__name__"));
  const module = tryGetAttr(value, "__module__");
  return isStr(module) && module !== "builtins" ? `${textValue(module)}.${name}` : name;
}

function group(p: Printer, opener: string, items: Value, show: (item: Value) => void, closer: string): void {
  p.layout.begin(opener.length, opener);
  const iterator = getIter(items);
  for (let count = 0, item = iterator.next(); item !== undefined; count++, item = iterator.next()) {
    if (count > 0) comma(p);
    if (count === MAX_SHOWN) {
      p.text("...");
      break;
    }
    show(item);
  }
  p.layout.end(closer);
}

function comma(p: Printer): void {
  p.text(",");
  p.layout.breakable();
}

function collection(
  opener: string,
  closer: string,
  itemsIn: (value: Value) => Value = (value) => value,
): Rule {
  return (p, value, isCycle) => {
    if (isCycle) p.text(`${opener}...${closer}`);
    else
      group(
        p,
        opener,
        itemsIn(value),
        (item) => p.pretty(item),
        opener === "(" && length(value) === 1 ? ",)" : closer,
      );
  };
}

function setRule(opener: string, closer: string): Rule {
  return (p, set, isCycle) => {
    if (length(set) === 0) p.text(`${typeOf(set).qualname}()`);
    else collection(opener, closer, inOrder)(p, set, isCycle);
  };
}

function inOrder(set: Value): Value {
  if (length(set) >= MAX_SHOWN) return set;
  const sortedBy = (key: Value) =>
    ignoring(Exc.Exception, () => callIn("builtins", "sorted", [set], { key }));
  return sortedBy(None) ?? sortedBy(moduleAttribute("builtins", "str")) ?? set;
}

function mapping(opener: string, closer: string): Rule {
  return (p, value, isCycle) => {
    const showEntry = (key: Value) => {
      p.pretty(key);
      p.text(": ");
      p.pretty(getItem(value, key));
    };
    if (isCycle) p.text("{...}");
    else group(p, opener, callMethod(value, "keys"), showEntry, closer);
  };
}

type Argument = [prefix: string, value: Value];

const positional = (value: Value): Argument => ["", value];

/** Shows a value as a call, by default of its class's plain name. */
function asCall(
  argumentsOf: (value: Value) => Argument[],
  nameOf = (value: Value) => typeOf(value).name,
): Rule {
  return (p, value, isCycle) => {
    const opener = `${nameOf(value).replace(/^collections\./, "")}(`;
    p.layout.begin(opener.length, opener);
    if (isCycle) p.text("...");
    for (const [index, [prefix, argument]] of (isCycle ? [] : argumentsOf(value)).entries()) {
      if (index > 0) comma(p);
      p.layout.begin(prefix.length, prefix);
      p.pretty(argument);
      p.layout.end();
    }
    p.layout.end(")");
  };
}

const unlessEmpty = (make: (value: Value) => Value) => (value: Value) =>
  length(value) > 0 ? [positional(make(value))] : [];

const plainDict = (pairs: Value): PyDict =>
  dictFrom(itemsOf(pairs).map((pair) => toArray(pair) as [Value, Value]));

const showFunction: Rule = (p, func) => {
  const signature = ignoring(Exc.ValueError, () => strText(callIn("inspect", "signature", [func])));
  p.text(`<function ${dottedName(func)}${signature ?? ""}>`);
};

const PATTERN_FLAGS = {
  IGNORECASE: 2,
  LOCALE: 4,
  MULTILINE: 8,
  DOTALL: 16,
  UNICODE: 32,
  VERBOSE: 64,
  DEBUG: 128,
};

const showPattern: Rule = (p, pattern) => {
  const flags = Number(getAttr(pattern, "flags"));
  const names = Object.entries(PATTERN_FLAGS).flatMap(([name, bit]) => (flags & bit ? [`re.${name}`] : []));
  const source = reprText(getAttr(pattern, "pattern")).replaceAll("\\\\", "\\");
  p.text(`re.compile(r${source}${names.length > 0 ? `, ${names.join("|")}` : ""})`);
};

const showSuper: Rule = (p, value) => {
  const parts = tuple([getAttr(value, "__thisclass__"), getAttr(value, "__self__")]);
  group(p, "<super: ", parts, (part) => p.pretty(part), ">");
};

/** By dotted name, so that a rule needs no module to be imported. */
const RULES: Record<string, Rule> = {
  list: collection("[", "]"),
  tuple: collection("(", ")"),
  set: setRule("{", "}"),
  frozenset: setRule("frozenset({", "})"),
  dict: mapping("{", "}"),
  mappingproxy: mapping("mappingproxy({", "})"),
  "os._Environ": mapping("environ{", "}"),
  type: (p, type) => p.text(dottedName(type)),
  function: showFunction,
  builtin_function_or_method: showFunction,
  super: showSuper,
  "re.Pattern": showPattern,
  BaseException: asCall(
    (error) => (error as PyException).args.items.map(positional),
    (error) => dottedName(typeOf(error)),
  ),
  "types.SimpleNamespace": asCall(
    (space) =>
      (getAttr(space, "__dict__") as PyDict).entries().map(([key, value]) => [`${strText(key)}=`, value]),
    () => "namespace",
  ),
  "collections.defaultdict": asCall((dict) =>
    [getAttr(dict, "default_factory"), plainDict(callMethod(dict, "items"))].map(positional),
  ),
  "collections.OrderedDict": asCall(unlessEmpty((dict) => new PyList(toArray(callMethod(dict, "items"))))),
  "collections.Counter": asCall(unlessEmpty((counter) => plainDict(callMethod(counter, "most_common")))),
  "collections.UserList": asCall((list) => [positional(getAttr(list, "data"))]),
  "collections.deque": asCall((deque) => {
    const maxlen = getAttr(deque, "maxlen");
    const items = positional(new PyList(toArray(deque)));
    return maxlen === None ? [items] : [items, ["maxlen=", maxlen]];
  }),
};
