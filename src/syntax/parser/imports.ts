// `import` and `from ... import`.

import type { Alias, Stmt } from "../ast.ts";
import { name, type Parser, type Rule } from "./parser.ts";

export function importStatement(parser: Parser): Stmt | undefined {
  const start = parser.position;
  parser.check("import", start);
  parser.next();
  const names = parser.commaList(moduleAlias);
  return names ? parser.locate(start, { kind: "Import", names }) : parser.backtrack(start);
}

export function importFromStatement(parser: Parser): Stmt | undefined {
  const start = parser.position++;
  let level = 0;
  while (parser.at(".") || parser.at("...")) level += parser.next().text.length;
  const module = dottedName(parser);
  const names = module !== undefined || level > 0 ? parser.after("import", importedNames) : undefined;
  if (!names) return parser.backtrack(start);
  if (module === "__future__" && level === 0 && names.some((item) => item.name === "barry_as_FLUFL")) {
    parser.barryAsFlufl = true;
  }
  return parser.locate(start, { kind: "ImportFrom", module, names, level });
}

function importedNames(parser: Parser): Alias[] | undefined {
  const start = parser.position;
  if (parser.accept("*")) return [parser.locate(start, { kind: "alias", name: "*", asname: undefined })];
  const parenthesized = parser.accept("(");
  const names = parser.commaList(memberAlias);
  if (!names) return parser.backtrack(start);
  if (parenthesized) {
    parser.accept(",");
    return parser.accept(")") ? names : parser.backtrack(start);
  }
  if (!parser.at(",")) return names;
  parser.check("importTargets", parser.position);
  return parser.backtrack(start);
}

export function dottedName(parser: Parser): string | undefined {
  let dotted = parser.name();
  if (dotted === undefined) return undefined;
  for (let part = parser.after(".", name); part !== undefined; part = parser.after(".", name))
    dotted += `.${part}`;
  return dotted;
}

function moduleAlias(parser: Parser): Alias | undefined {
  return alias(parser, dottedName);
}

function memberAlias(parser: Parser): Alias | undefined {
  return alias(parser, name);
}

function alias(parser: Parser, rule: Rule<string>): Alias | undefined {
  const start = parser.position;
  const imported = rule(parser);
  if (imported === undefined) return undefined;
  return parser.locate(start, { kind: "alias", name: imported, asname: parser.after("as", name) });
}
