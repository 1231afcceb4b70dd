// Finds a magic by name and runs it.

import { ignoring } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { strText } from "../../protocols/text.ts";
import { callIn, listOfTexts, textsOf } from "../python.ts";
import type { Shell } from "../shell.ts";
import { magicNames, magics, usageError } from "./registry.ts";

export function runLineMagic(shell: Shell, name: string, line: string): Value {
  const magic = magics.get(name);
  if (!magic?.line) throw unknownMagic(`%${name}`);
  return magic.line(magic.expands ? expandVariables(shell, line) : line, shell) ?? None;
}

export function runCellMagic(shell: Shell, name: string, line: string, body: string): Value {
  const magic = magics.get(name);
  if (!magic?.cell) throw unknownMagic(`%%${name}`);
  return magic.cell(magic.expands ? expandVariables(shell, line) : line, body, shell) ?? None;
}

function unknownMagic(typed: string): PyException {
  const known = magicNames();
  const missing = `${typed.startsWith("%%") ? "Cell magic" : "Line magic function"} \`${typed}\` not found.`;
  if (known.includes(typed)) return usageError(`\`${typed}\` must be the first line of its cell.`);
  const otherForm = known.find((name) => name === `%${typed}` || `%${name}` === typed);
  const nearest =
    otherForm ?? textsOf(callIn("difflib", "get_close_matches", [str(typed), listOfTexts(known), 1]))[0];
  return usageError(`${missing} ${nearest ? `Did you mean \`${nearest}\`?` : "%lsmagic lists the magics."}`);
}

const PLACEHOLDER = /\$\$|\{\{|\}\}|\$([\p{XID_Start}_]\p{XID_Continue}*)|(?<!\$)\{([^{}]+)\}/gu;

/** What does not evaluate, such as the shell's own `$HOME` or awk's `{print $1}`, stays as it is. */
export function expandVariables(shell: Shell, line: string): string {
  return line.replace(
    PLACEHOLDER,
    (whole, name: string | undefined, expression: string | undefined, at: number) => {
      if (name === undefined && expression === undefined) return whole[0];
      const inSingleQuotes = line.slice(0, at).split("'").length % 2 === 0;
      if (name !== undefined && inSingleQuotes) return whole;
      return ignoring(Exc.Exception, () => strText(shell.evaluate(name ?? `f"""${whole}"""`))) ?? whole;
    },
  );
}
