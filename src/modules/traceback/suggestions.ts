// "Did you mean" for a name, an attribute or an import that was not found (Python/suggestions.c).

import { LocalKind } from "../../compiler/code-unit.ts";
import { PyDict } from "../../core/dict.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import type { PyFrame } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { reprText } from "../../protocols/text.ts";
import { nativeModules } from "../../types/define/module.ts";
import { variableValue } from "../../vm/frame-locals.ts";
import { findLibraryModule } from "../library-archive.ts";
import { modules } from "../sys/state.ts";

const MAX_CANDIDATES = 750;
const LONGEST_DIFFERENCE = 40;
const EDIT_COST = 2;
const CASE_COST = 1;
/** What a notebook calls its past cells and results. There may be thousands. */
const HISTORY_NAME = /^_i?\d+$/;

/** What to add to the exception's message, or "". */
export function suggestionFor(error: PyException): string {
  const isA = (type: keyof typeof Exc) => error.type.isSubtypeOf(Exc[type]);
  const missing = error.fields?.[isA("ImportError") ? "name_from" : "name"];
  if (!isStr(missing)) return "";
  const name = textValue(missing);
  const found = ignoring(Exc.BaseException, () => {
    if (isA("NameError")) return nearestVariable(name, error);
    const owner = isA("ImportError") ? modules.get(error.fields?.name ?? "") : error.fields?.obj;
    return owner === undefined
      ? undefined
      : nearest(name, callMethod(hooks.importModule("builtins"), "dir", [owner]));
  });
  const meant = found === undefined ? "" : `. Did you mean: ${reprText(str(found))}?`;
  const isModule =
    isA("NameError") && error.traceback && (nativeModules.has(name) || findLibraryModule(name));
  return isModule ? `${meant}${meant ? " Or did" : ". Did"} you forget to import '${name}'?` : meant;
}

function nearestVariable(name: string, error: PyException): string | undefined {
  let frame: PyFrame | undefined;
  for (let entry = error.traceback; entry !== undefined; entry = entry.inner) frame = entry.frame;
  if (frame === undefined) return undefined;
  const { code, globals, builtins } = frame.routine;
  const selfIndex = frame.slots ? code.localsplusnames.indexOf("self") : -1;
  const self = selfIndex < 0 ? undefined : variableValue(frame, selfIndex);
  if (self !== undefined && tryGetAttr(self, name) !== undefined) return `self.${name}`;
  const inBuiltins = () => (builtins instanceof PyDict ? nearest(name, builtins) : undefined);
  return nearestOf(name, code.variables(LocalKind.LOCAL)) ?? nearest(name, globals) ?? inBuiltins();
}

function nearest(name: string, candidates: Value): string | undefined {
  const texts = itemsOf(candidates).filter(isStr).map(textValue);
  return nearestOf(
    name,
    texts.filter((text) => !HISTORY_NAME.test(text)),
  );
}

/** The closest candidate, among those for which at most about a third of the characters must change. */
function nearestOf(name: string, candidates: string[]): string | undefined {
  if (candidates.length >= MAX_CANDIDATES) return undefined;
  let best: { candidate?: string; cost: number } = { cost: Infinity };
  for (const candidate of candidates) {
    const cost = editCost(name, candidate);
    const allowed = ((name.length + candidate.length + 3) * EDIT_COST) / 6;
    if (cost > 0 && cost <= allowed && cost < best.cost) best = { candidate, cost };
  }
  return best.candidate;
}

/** Levenshtein's distance, in which a change of case is cheap. */
function editCost(first: string, second: string): number {
  let [start, firstEnd, secondEnd] = [0, first.length, second.length];
  while (start < firstEnd && first[start] === second[start]) start++;
  while (firstEnd > start && secondEnd > start && first[firstEnd - 1] === second[secondEnd - 1]) {
    firstEnd--;
    secondEnd--;
  }
  const [a, b] = [first.slice(start, firstEnd), second.slice(start, secondEnd)];
  if (a !== "" && b !== "" && Math.max(a.length, b.length) > LONGEST_DIFFERENCE) return Infinity;

  let above = Array.from({ length: b.length + 1 }, (_, j) => j * EDIT_COST);
  for (let i = 0; i < a.length; i++) {
    const row = [(i + 1) * EDIT_COST];
    for (let j = 0; j < b.length; j++) {
      const change = a[i] === b[j] ? 0 : a[i].toLowerCase() === b[j].toLowerCase() ? CASE_COST : EDIT_COST;
      row.push(Math.min(above[j] + change, above[j + 1] + EDIT_COST, row[j] + EDIT_COST));
    }
    above = row;
  }
  return above[b.length];
}
