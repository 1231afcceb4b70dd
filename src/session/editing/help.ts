// What `obj?`, `obj??` and Shift-Tab show.

import { PyProperty } from "../../core/descriptors.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFunction, PyMethod } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { PyType } from "../../core/type.ts";
import { typeOf } from "../../core/type-of.ts";
import { unsavedSources } from "../../modules/traceback/source-lines.ts";
import { isCallable } from "../../protocols/call.ts";
import { length } from "../../protocols/sequence.ts";
import { strText } from "../../protocols/text.ts";
import { paint } from "../ansi.ts";
import { scan } from "../cell/scan.ts";
import { describeFilename } from "../cell/sources.ts";
import { globPattern } from "../history.ts";
import { defineMagic, type Magic, magics } from "../magics/registry.ts";
import { callIn, listOfTexts, textsOf, write } from "../python.ts";
import type { Shell } from "../shell.ts";
import { expressionBefore, valueBefore } from "./subject.ts";

const LONGEST_STRING_FORM = 200;

const OVERVIEW = `name?    describes an object or a %magic; name?? adds its source
a*b?     lists the names that match
!command runs a shell command; lines = !command keeps its output
%lsmagic lists the magics`;

type Field = [label: string, text: string | undefined];

/** Help on the name at the cursor or, failing that, on the call that the cursor is inside. */
export function helpAt(code: string, cursor: number, withSource: boolean, shell: Shell): string | undefined {
  const throughWord = code.slice(0, cursor) + /^\p{XID_Continue}*/u.exec(code.slice(cursor))?.[0];
  const magic = /(?:^|\n)\s*(%%?\w+)$/.exec(throughWord)?.[1];
  const calls = scan(code, 0, cursor).brackets.filter((offset) => code[offset] === "(");
  const subjects = [throughWord, ...calls.reverse().map((offset) => code.slice(0, offset))].map(
    expressionBefore,
  );
  for (const subject of [magic, ...subjects]) {
    const help = subject && helpOn(subject, withSource, shell);
    if (help) return help;
  }
  return undefined;
}

function helpOn(subject: string, withSource: boolean, shell: Shell): string | undefined {
  const value = subject.startsWith("%") ? undefined : find(subject, shell);
  if (value !== undefined) return render(fieldsOf(subject, value, withSource));
  const magic = magics.get(subject.replace(/^%+/, ""));
  return magic && render([["Docstring", magic.doc]]);
}

/** A property is described itself, and is not run. */
function find(subject: string, shell: Shell): Value | undefined {
  const [, owner, name] = /^(.+)\.(\w+)$/s.exec(subject) ?? [];
  const instance = owner === undefined ? undefined : valueBefore(owner, shell);
  const attribute = instance === undefined ? undefined : typeOf(instance).lookup(name);
  return attribute instanceof PyProperty ? attribute : valueBefore(subject, shell);
}

function fieldsOf(subject: string, value: Value, withSource: boolean): Field[] {
  const attempt = (action: () => string | undefined) => ignoring(Exc.Exception, action);
  const inspected = (name: string) =>
    attempt(() => {
      const result = callIn("inspect", name, [value]);
      return isStr(result) ? textValue(result) : undefined;
    });
  const source = withSource ? (inspected("getsource") ?? classSource(value))?.trimEnd() : undefined;
  const body: Field = source ? ["Source", source] : ["Docstring", inspected("getdoc") ?? "<no docstring>"];
  const filename = inspected("getfile");
  const file: Field = ["File", filename && describeFilename(filename)];
  const type: Field = ["Type", typeOf(value).qualname];
  const signature = isCallable(value)
    ? attempt(() => subject + strText(callIn("inspect", "signature", [value])))
    : undefined;
  if (value instanceof PyType) return [["Init signature", signature], body, file, type];
  if (signature || value instanceof PyFunction || value instanceof PyMethod)
    return [["Signature", signature], body, file, type];
  const form = attempt(() => shortened(strText(value)));
  return [type, ["String form", form], ["Length", attempt(() => String(length(value)))], file, body];
}

/** `inspect` looks for a class in its module's file, so one from a cell is found through its methods. */
function classSource(value: Value): string | undefined {
  if (!(value instanceof PyType)) return undefined;
  for (const [, method] of value.dict.entries()) {
    if (!(method instanceof PyFunction)) continue;
    const lines = unsavedSources.get(method.code.filename)?.split("\n") ?? [];
    const header = (line: string) => /^\s*class +([^\s:([]+)/.exec(line)?.[1] === value.name;
    const start = lines.slice(0, method.code.firstlineno).findLastIndex(header);
    if (start < 0) continue;
    const rest = listOfTexts(lines.slice(start).map((line) => `${line}\n`));
    return textsOf(callIn("inspect", "getblock", [rest])).join("");
  }
  return undefined;
}

function shortened(text: string): string {
  const half = LONGEST_STRING_FORM / 2;
  return text.length > LONGEST_STRING_FORM ? `${text.slice(0, half)} <...> ${text.slice(-half)}` : text;
}

function render(fields: Field[]): string {
  const present = fields.filter((field): field is [string, string] => field[1] !== undefined);
  const width = Math.max(...present.map(([label]) => label.length)) + 1;
  return present
    .map(
      ([label, text]) =>
        paint("red", `${label}:`) + (text.includes("\n") ? "\n" : " ".repeat(width - label.length)) + text,
    )
    .join("\n");
}

/** `math.is*?` */
function namesMatching(glob: string, shell: Shell): string {
  const prefix = glob.slice(0, glob.lastIndexOf(".") + 1);
  const owner = prefix ? valueBefore(prefix.slice(0, -1), shell) : undefined;
  const namespaces = prefix
    ? owner === undefined
      ? []
      : [callIn("builtins", "dir", [owner])]
    : [shell.globals, hooks.builtins];
  const pattern = globPattern(glob);
  const names = namespaces.flatMap(textsOf).map((name) => prefix + name);
  return [...new Set(names.filter((name) => pattern.test(name)))].sort().join("\n");
}

function helpMagic(withSource: boolean): Magic["line"] {
  return (subject, shell) => {
    const text =
      subject === ""
        ? OVERVIEW
        : subject.includes("*")
          ? namesMatching(subject, shell)
          : helpOn(subject, withSource, shell);
    if (text === undefined) write(`Object \`${subject}\` not found.\n`);
    else shell.page(text);
  };
}

defineMagic("pinfo", { doc: "%pinfo NAME\nNAME?\n\nDescribe an object.", line: helpMagic(false) });
defineMagic("pinfo2", {
  doc: "%pinfo2 NAME\nNAME??\n\nDescribe an object, with its source.",
  line: helpMagic(true),
});

/** Each shows one field of the help. */
const PARTS_OF_HELP = { pdef: /signature$/i, pdoc: /^Docstring$/, psource: /^Source$/ };

for (const [name, label] of Object.entries(PARTS_OF_HELP)) {
  defineMagic(name, {
    doc: `%${name} NAME\n\nShow one part of NAME??: %pdef the signature, %pdoc the docstring, %psource the source.`,
    line(subject, shell) {
      const value = find(subject, shell);
      if (value === undefined) return write(`Object \`${subject}\` not found.\n`);
      const text = fieldsOf(subject, value, name === "psource").find(([field]) => label.test(field))?.[1];
      if (text === undefined) write(`%${name} found nothing for ${subject}.\n`);
      else if (name === "pdef") write(` ${text}\n `);
      else shell.page(text);
    },
  });
}
