// The `re.Match` type (Modules/_sre/sre.c).

import { PyDict } from "../../core/dict.ts";
import { indexError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { hasIndex, toIndex } from "../../protocols/convert.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { codePointsOf, textOf } from "../../unicode/text.ts";
import { matchType, type PyMatch } from "./pattern.ts";
import { joinPieces, subjectOf } from "./subject.ts";
import { compileTemplate } from "./substitute.ts";

defineType(matchType, (t) => {
  t.doc("The result of a successful match. It is always true.");
  t.slots({ tp_repr: match_repr, mp_subscript: match_getitem });

  t.method("group(*groups)", "What the groups matched; by default, the whole match.", (self, groups) => {
    if (groups.length <= 1) return match_getitem(self, groups[0] ?? 0);
    return new PyTuple(groups.map((group) => match_getitem(self, group)));
  });

  t.method("groups(default=None)", "What each group matched, as a tuple.", (self, fallback) =>
    self.groups(fallback),
  );

  t.method("groupdict(default=None)", "What each named group matched, as a dict.", (self, fallback) => {
    const groups = new PyDict();
    const { groupIndex } = self.scan.pattern;
    for (let entry = 0; entry < groupIndex.keys.length; entry++) {
      const name = groupIndex.keys[entry];
      if (name !== undefined)
        groups.set(name, self.group(groupNumber(self, groupIndex.values[entry] as Value)) ?? fallback);
    }
    return groups;
  });

  t.method("start(group=0, /)", "Where the group begins, or -1.", (self, group) =>
    self.edge(2 * groupNumber(self, group)),
  );
  t.method("end(group=0, /)", "Where the group ends, or -1.", (self, group) =>
    self.edge(2 * groupNumber(self, group) + 1),
  );
  t.method("span(group=0, /)", "Where the group begins and ends.", (self, group) =>
    spanOf(self, groupNumber(self, group)),
  );

  t.method("expand(template)", "The template with its group references filled in.", (self, template) => {
    const compiled = compileTemplate(self.scan.pattern, template);
    const pieces: Value[] = [];
    compiled.expandInto(pieces, self);
    return joinPieces(subjectOf(compiled.parts[0]), pieces);
  });

  t.method("__copy__()", "The match itself.", (self) => self);
  t.method("__deepcopy__(memo, /)", "The match itself.", (self) => self);
  t.generic();

  t.member("string", (self) => self.scan.string);
  t.member("re", (self) => self.scan.pattern);
  t.member("pos", (self) => self.scan.pos);
  t.member("endpos", (self) => self.scan.endpos);
  t.getset("lastindex", (self) => (self.lastIndex < 0 ? None : self.lastIndex));
  t.getset("lastgroup", (self) => self.scan.pattern.groupNames.items[self.lastIndex] ?? None);
  t.getset(
    "regs",
    (self) =>
      new PyTuple(
        Array.from({ length: self.scan.pattern.regex.groups + 1 }, (_, group) => spanOf(self, group)),
      ),
  );
});

function groupNumber({ scan: { pattern } }: PyMatch, group: Value): number {
  let index: Value | undefined = group;
  if (typeof group === "string") index = pattern.numbers.get(group);
  else if (typeof group !== "number")
    index = hasIndex(group) ? toIndex(group) : pattern.groupIndex.get(group);
  if (typeof index !== "number" || index < 0 || index > pattern.regex.groups)
    throw indexError("no such group");
  return index;
}

function spanOf(self: PyMatch, group: number): PyTuple {
  return new PyTuple([self.edge(2 * group), self.edge(2 * group + 1)]);
}

function match_getitem(self: PyMatch, group: Value): Value {
  return self.group(groupNumber(self, group)) ?? None;
}

function match_repr(self: PyMatch): Value {
  return str(
    `<re.Match object; span=${reprText(spanOf(self, 0))}, match=${shortRepr(match_getitem(self, 0), 50)}>`,
  );
}

/** The first `limit` characters of the repr. */
export function shortRepr(value: Value, limit: number): string {
  return textOf(codePointsOf(reprText(value)).subarray(0, limit));
}
