// The dialects that have a name, and those that are turned on. Only cells, views and the main script use them.

import { valueError } from "../../core/errors.ts";
import type { Dialect } from "../../syntax/dialects/dialect.ts";
import { DO_WHILE } from "../../syntax/dialects/do-while.ts";
import { IMPLICIT_SELF } from "../../syntax/dialects/implicit-self.ts";

const known = new Map([DO_WHILE, IMPLICIT_SELF].map((dialect) => [dialect.name, dialect]));
const activeNames = new Set<string>();

/** Replaces any dialect of the same name, so that the cell that defines one can be run again. */
export function registerDialect(dialect: Dialect): void {
  known.set(dialect.name, dialect);
}

export function knownDialects(): Dialect[] {
  return [...known.values()];
}

export function dialectNamed(name: string): Dialect {
  const dialect = known.get(name);
  if (!dialect)
    throw valueError(`unknown dialect '${name}'; the known ones are ${[...known.keys()].join(", ")}`);
  return dialect;
}

/** In the order in which they were turned on. Pass them to `parseSource`. */
export function activeDialects(): Dialect[] {
  return [...activeNames].map(dialectNamed);
}

export function activateDialects(names: readonly string[]): void {
  for (const { name } of names.map(dialectNamed)) activeNames.add(name);
}

export function deactivateDialects(): void {
  activeNames.clear();
}
