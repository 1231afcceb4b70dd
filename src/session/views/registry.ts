// `defineView`: one definition makes a view's magics, its function in `pyglass`, and its `pyglass show` command.

import { unparse } from "../../compiler/unparse.ts";
import type { PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import type { Renderer } from "../../display/renderer.ts";
import type { Source } from "../../inspect/source.ts";
import { parseSource } from "../../modules/compile/pipeline.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toSsize } from "../../protocols/convert.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import type { NodeOf } from "../../syntax/ast.ts";
import { CONSTANT_OPERATIONS } from "../../types/code/folding.ts";
import { rememberSnippet } from "../cell/sources.ts";
import { tidyCell, transformCell } from "../cell/transform.ts";
import { defineMagic, usageError } from "../magics/registry.ts";
import { extendPyglassModule } from "../pyglass-module.ts";
import type { Shell } from "../shell.ts";
import { sourceOf } from "./source.ts";
import { PyView, viewType } from "./view-type.ts";

/** What the user chose, as `--name VALUE` after a magic or as `name=value` in a call. */
export interface Settings {
  readonly limit: number;
  /** The view's own options. A flag that is on has the value "". */
  readonly options: ReadonlyMap<string, string>;
}

export interface ViewDefinition<Facts extends object = object> {
  readonly name: string;
  /** How to call the magic, a blank line, and what it shows. */
  readonly doc: string;
  readonly renderer: Renderer<Facts>;
  /** How much is shown unless the user says otherwise. */
  readonly limit: number;
  readonly options?: Readonly<Record<string, "flag" | "text">>;
  /** Makes `%%name` and `name("source")`, and `%name SOURCE` unless the view also takes objects. */
  ofSource?(source: Source, settings: Settings): Facts;
  /** Makes `%name EXPRESSION` and `name(object)`. `labels` are the expressions, when there were any. */
  ofObjects?(objects: Value[], settings: Settings, labels?: string[]): Facts;
  /** Whether it takes `a, b` as several objects rather than as one tuple. */
  readonly takesSeveral?: boolean;
  /** Whether `%autoview` may use it: it takes any source without running it, or else any object. */
  readonly followsCells?: boolean;
}

export const views = new Map<string, ViewDefinition>();

type Given = Map<string, string>;

function settingsOf(view: ViewDefinition, options: Given): Settings {
  const limit = Number(options.get("limit") ?? view.limit);
  if (!Number.isInteger(limit) || limit < 1) throw valueError("limit must be a whole number above zero");
  return { limit, options };
}

export function viewOfSource(view: ViewDefinition, source: Source, options: Given = new Map()): PyView {
  if (!view.ofSource) throw typeError(`${view.name} shows objects, not source`);
  const settings = settingsOf(view, options);
  return new PyView(view.ofSource(source, settings), view.renderer, settings.limit);
}

export function viewOfObjects(
  view: ViewDefinition,
  objects: Value[],
  options: Given = new Map(),
  labels?: string[],
): PyView {
  if (!view.ofObjects) throw typeError(`${view.name}() takes source text, not ${typeName(objects[0])}`);
  const settings = settingsOf(view, options);
  return new PyView(view.ofObjects(objects, settings, labels), view.renderer, settings.limit);
}

/** Python text under a file name by which tracebacks find it. */
export function snippet(view: ViewDefinition, python: string): Source {
  return sourceOf(python, rememberSnippet(view.name, python));
}

function optionKinds(view: ViewDefinition): Record<string, "flag" | "text"> {
  return { limit: "text", ...view.options };
}

/** Takes the view's options out of a line, wherever they stand, and gives them with the rest. */
export function splitOptions(view: ViewDefinition, line: string): [Given, string] {
  const given: Given = new Map();
  let rest = line;
  for (const [name, kind] of Object.entries(optionKinds(view))) {
    const pattern = new RegExp(`(?:^|\\s)--${name}${kind === "text" ? "(?:=|\\s+)(\\S+)" : "()"}(?!\\S)`);
    rest = rest.replace(pattern, (_, value: string) => {
      given.set(name, value);
      return "";
    });
  }
  return [given, rest.trim()];
}

export function unknownOption(view: ViewDefinition, text: string): string {
  const known = Object.entries(optionKinds(view)).map(
    ([name, kind]) => `--${name}${kind === "text" ? " VALUE" : ""}`,
  );
  return `${view.name} does not take \`${text}\`. Its options are ${known.join(", ")}.`;
}

function cellMagic(view: ViewDefinition, line: string, body: string): Value {
  const [options, rest] = splitOptions(view, line);
  if (rest) throw usageError(unknownOption(view, rest));
  return viewOfSource(view, snippet(view, transformCell(tidyCell(body))), options);
}

function lineMagic(view: ViewDefinition, line: string, shell: Shell): Value {
  const [options, text] = splitOptions(view, line);
  if (!text) throw usageError(view.doc.split("\n\n")[0]);
  if (!view.ofObjects) return viewOfSource(view, snippet(view, text), options);
  if (!view.takesSeveral) return viewOfObjects(view, [shell.evaluate(text)], options, [text]);
  const list = `[${text}\n]`;
  const objects = itemsOf(shell.evaluate(list)).slice();
  const { body } = parseSource(list, `<${view.name}>`, "eval") as NodeOf<"Expression">;
  const labels = body.kind === "List" ? body.elts.map((item) => unparse(item, CONSTANT_OPERATIONS.repr)) : [];
  return viewOfObjects(view, objects, options, labels.length === objects.length ? labels : undefined);
}

function keywordOptions(view: ViewDefinition, keywords: PyDict | undefined): Given {
  const kinds = optionKinds(view);
  const given: Given = new Map();
  for (const [key, value] of keywords?.entries() ?? []) {
    const name = strText(key);
    if (!Object.hasOwn(kinds, name))
      throw typeError(`'${name}' is an invalid keyword argument for ${view.name}()`);
    if (value === None) continue;
    if (kinds[name] === "text") given.set(name, name === "limit" ? String(toSsize(value)) : strText(value));
    else if (isTrue(value)) given.set(name, "");
  }
  return given;
}

function pythonFunction(view: ViewDefinition, subjects: Value[], keywords: PyDict | undefined): Value {
  const options = keywordOptions(view, keywords);
  const [subject] = subjects;
  if (view.ofSource && isStr(subject)) return viewOfSource(view, snippet(view, textValue(subject)), options);
  return viewOfObjects(view, subjects, options);
}

/** The file that calls this must be imported by session/all.ts. */
export function defineView<Facts extends object>(view: ViewDefinition<Facts>): void {
  views.set(view.name, view);
  defineMagic(view.name, {
    doc: view.doc,
    line: (line, shell) => lineMagic(view, line, shell),
    cell: view.ofSource && ((line, body) => cellMagic(view, line, body)),
  });
  extendPyglassModule((m) => {
    const doc = `${view.doc.slice(view.doc.indexOf("\n\n") + 2)}\nKeyword options: ${Object.keys(optionKinds(view)).join(", ")}.`;
    if (view.takesSeveral) {
      m.function(
        `${view.name}(first, /, *others, **options)` as "f(first, /, *others, **options)",
        doc,
        (first, others, options) => pythonFunction(view, [first, ...others], options),
      );
    } else {
      m.function(
        `${view.name}(subject, /, **options)` as "f(subject, /, **options)",
        doc,
        (subject, options) => pythonFunction(view, [subject], options),
      );
    }
  });
}

extendPyglassModule((m) => m.types(viewType));
