// `<?xml version="1.0" encoding="..." standalone="..."?>`

import { XmlError } from "./errors.ts";

const FIELD_NAMES = ["version", "encoding", "standalone"];
/** Each part is optional, so that a match ends where a fault is. */
const FIELD = /([ \t\r\n]+)(?:([!-<>-~]+)[ \t\r\n]*(?:=[ \t\r\n]*(?:(["'])([\w.-]*)(\3)?)?)?)?|/y;

export interface Field {
  readonly value: string;
  readonly at: number;
}

/** The fields by name. They stand from `start` to `end`. */
export function readDeclaration(text: string, start: number, end: number): Record<string, Field | undefined> {
  const source = text.slice(0, end);
  const fields: Record<string, Field> = {};
  let allowed = FIELD_NAMES.slice(0, 1);
  for (FIELD.lastIndex = start; FIELD.lastIndex < end;) {
    const [whole, spaces, name, , value, closing] = FIELD.exec(source) as RegExpExecArray;
    const stop = FIELD.lastIndex;
    if (name === undefined && stop === end) break;
    const nameAt = stop - whole.length + (spaces?.length ?? 0);
    if (allowed.length === 0) throw new XmlError("XML_DECL", nameAt);
    if (closing === undefined) throw new XmlError("XML_DECL", stop);
    if (!allowed.includes(name)) throw new XmlError("XML_DECL", nameAt);
    const at = stop - 1 - value.length;
    if (
      (name === "encoding" && !/^[a-z]/i.test(value)) ||
      (name === "standalone" && !/^(yes|no)$/.test(value))
    )
      throw new XmlError("XML_DECL", at);
    fields[name] = { value, at };
    allowed = FIELD_NAMES.slice(FIELD_NAMES.indexOf(name) + 1);
  }
  if (fields.version === undefined) throw new XmlError("XML_DECL", end);
  return fields;
}
