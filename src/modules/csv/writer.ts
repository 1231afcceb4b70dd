// Writing CSV.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { call1 } from "../../protocols/call.ts";
import { isNumber } from "../../protocols/convert.ts";
import { getIter } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import { PyListIterator } from "../../types/list/iterators.ts";
import { characterOf, codePointAt, codePointsOf, unitAt, unitCount, unitsOf } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";
import { csvError, NOT_SET, type PyDialect, Quoting } from "./dialect.ts";

function alwaysQuotes(quoting: Quoting, value: Value): boolean {
  if (quoting === Quoting.NONNUMERIC) return !isNumber(value);
  if (quoting === Quoting.STRINGS) return isStr(value);
  return quoting === Quoting.ALL || (quoting === Quoting.NOTNULL && value !== None);
}

export class PyCsvWriter extends PyObject {
  /** The characters that cannot stand bare in a field. */
  private readonly special: number[];
  /** A bit for each of them that is ASCII. */
  private readonly asciiSpecial = [0, 0, 0, 0, 0, 0, 0, 0];

  constructor(
    readonly write: Value,
    readonly dialect: PyDialect,
  ) {
    super();
    this.special = [
      dialect.delimiter,
      dialect.quote,
      dialect.escape,
      0x0a,
      0x0d,
      ...codePointsOf(dialect.lineTerminator),
    ];
    for (const code of this.special)
      if (code >= 0 && code < 128) this.asciiSpecial[code >> 4] |= 1 << (code & 15);
  }

  writeRow(row: Value): Value {
    const iterator = isExact(row, PyList)
      ? new PyListIterator(row)
      : ignoring(Exc.TypeError, () => getIter(row));
    if (iterator === undefined) throw csvError(`iterable expected, not ${typeName(row)}`);
    const record = new TextWriter();
    let last: Value | undefined;
    let isEmpty = true;
    for (let value = iterator.next(); value !== undefined; value = iterator.next()) {
      if (last !== undefined) record.push(this.dialect.delimiter);
      isEmpty = !this.writeField(record, value) && last === undefined;
      last = value;
    }
    if (last !== undefined && isEmpty)
      record.write(this.quotedEmpty(last, "single empty field record must be quoted"));
    record.write(this.dialect.lineTerminator);
    return call1(this.write, str(record.finish()));
  }

  /** An empty field that would otherwise vanish when it is read. */
  private quotedEmpty(value: Value, complaint: string): string {
    const { quoting, quote } = this.dialect;
    const meansNone = value === None && (quoting === Quoting.STRINGS || quoting === Quoting.NOTNULL);
    if (quoting === Quoting.NONE || meansNone) throw csvError(complaint);
    return characterOf(quote).repeat(2);
  }

  /** Gives whether it wrote anything. */
  private writeField(record: TextWriter, value: Value): boolean {
    const { quoting, quote, escape: escapeCode, delimiter, doublesQuotes, skipsInitialSpace } = this.dialect;
    const text = isStr(value) ? textValue(value) : value === None ? "" : strText(value);
    if (text === "" && delimiter === 0x20 && skipsInitialSpace) {
      record.write(
        this.quotedEmpty(
          value,
          "empty field must be quoted if delimiter is a space and skipinitialspace is true",
        ),
      );
      return true;
    }
    let isQuoted = alwaysQuotes(quoting, value);
    let result = "";
    let start = 0;
    for (let at = 0, count = unitCount(text), code = 0; at < count; at += code < 128 ? 1 : unitsOf(code)) {
      code = unitAt(text, at);
      if (code < 128 && (this.asciiSpecial[code >> 4] & (1 << (code & 15))) === 0) continue;
      code = codePointAt(text, at);
      if (!this.special.includes(code)) continue;
      const isEscaped = quoting === Quoting.NONE || (code === quote ? !doublesQuotes : code === escapeCode);
      if (isEscaped && escapeCode === NOT_SET) throw csvError("need to escape, but no escapechar set");
      isQuoted ||= !isEscaped;
      if (!isEscaped && code !== quote) continue;
      result += text.slice(start, at) + characterOf(isEscaped ? escapeCode : quote);
      start = at;
    }
    if (isQuoted) record.push(quote);
    record.write(result);
    record.write(text, start, unitCount(text));
    if (isQuoted) record.push(quote);
    return isQuoted || text !== "";
  }
}
