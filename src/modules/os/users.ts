// The `pwd` and `grp` modules, from the system's files.

import { readFileSync } from "node:fs";
import { keyError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { reprText } from "../../protocols/text.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { structSequence } from "../../types/struct-sequence.ts";
import { attempt } from "./errno.ts";
import { nodeOs } from "./system.ts";

const NAME = 0;
const ID = 2;

const passwd = structSequence("pwd.struct_passwd", "A user's account.", [
  "pw_name",
  "pw_passwd",
  "pw_uid",
  "pw_gid",
  "pw_gecos",
  "pw_dir",
  "pw_shell",
]);
const group = structSequence("grp.struct_group", "A group of users.", [
  "gr_name",
  "gr_passwd",
  "gr_gid",
  "gr_mem",
]);

function rowsOf(path: string, fieldCount: number): string[][] {
  const lines = attempt(() => readFileSync(path, "utf8"))?.split("\n") ?? [];
  return lines
    .map((line) => line.split(":"))
    .filter((row) => row.length === fieldCount && row[NAME][0] !== "#");
}

/** The current user may be known only to a directory service, which Node can ask. */
function users(): string[][] {
  const rows = rowsOf("/etc/passwd", 7);
  const own = attempt(() => nodeOs().userInfo());
  if (own === undefined || rows.some((row) => row[ID] === `${own.uid}`)) return rows;
  return [...rows, [own.username, "x", `${own.uid}`, `${own.gid}`, "", own.homedir, own.shell ?? ""]];
}

function defineLookups(
  m: ModuleBuilder,
  prefix: string,
  id: string,
  rows: () => string[][],
  make: (row: string[]) => Value,
): void {
  const find = (column: number, key: string, problem: string) => {
    const row = rows().find((fields) => fields[column] === key);
    if (row === undefined) throw keyError(str(problem));
    return make(row);
  };
  m.function(`${prefix}all()`, "Every entry.", () => new PyList(rows().map(make)));
  m.function(`${prefix}nam(name: str)`, "The entry with a name.", (name) =>
    find(NAME, name, `${prefix}nam(): name not found: ${reprText(str(name))}`),
  );
  m.function(`${prefix + id}(id: index)`, "The entry with an id.", (number) =>
    find(ID, `${number}`, `${prefix + id}(): ${id} not found: ${number}`),
  );
}

defineModule("pwd", "The system's users.", (m) => {
  m.types(passwd.type);
  defineLookups(m, "getpw", "uid", users, (row) =>
    passwd.make(row.map((field, i) => (i === ID || i === ID + 1 ? Number(field) : str(field)))),
  );
});

defineModule("grp", "The system's groups.", (m) => {
  m.types(group.type);
  defineLookups(
    m,
    "getgr",
    "gid",
    () => rowsOf("/etc/group", 4),
    ([name, password, id, members]) =>
      group.make([
        str(name),
        str(password),
        Number(id),
        new PyList(members === "" ? [] : members.split(",").map(str)),
      ]),
  );
});
