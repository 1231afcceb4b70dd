// The `_csv` module (Modules/_csv.c).

import { overflowError, typeError } from "../../core/errors.ts";
import { isExactInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isStr } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { isCallable } from "../../protocols/call.ts";
import { forEach, getIter, toArray } from "../../protocols/iteration.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { CsvError, dialectsByName, dialectType, makeDialect, namedDialect, Quoting } from "./dialect.ts";
import { fieldLimit, PyCsvReader } from "./reader.ts";
import { PyCsvWriter } from "./writer.ts";

const flags = TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.DISALLOW_INSTANTIATION;
const readerType = staticType("_csv.reader", PyCsvReader, { flags, basicsize: 88 });
const writerType = staticType("_csv.writer", PyCsvWriter, { flags, basicsize: 72 });

defineModule("_csv", "Reading and writing tables as comma-separated values.", (m) => {
  m.types(dialectType, CsvError);
  m.attributes({ __version__: "1.0", _dialects: dialectsByName, Reader: readerType, Writer: writerType });
  for (let quoting = Quoting.MINIMAL; quoting <= Quoting.NOTNULL; quoting++)
    m.attribute(`QUOTE_${Quoting[quoting]}`, quoting);

  m.function(
    "reader(iterable, dialect=?, /, **fmtparams)",
    "An iterator over the rows in the lines.",
    (lines, base, overrides) => new PyCsvReader(getIter(lines), makeDialect(base, overrides)),
  );

  m.function(
    "writer(fileobj, dialect=?, /, **fmtparams)",
    "An object that writes rows to the file.",
    (file, base, overrides) => {
      const write = tryGetAttr(file, "write");
      if (write === undefined || !isCallable(write)) throw typeError('argument 1 must have a "write" method');
      return new PyCsvWriter(write, makeDialect(base, overrides));
    },
  );

  m.function(
    "register_dialect(name, dialect=?, /, **fmtparams)",
    "Give a dialect a name.",
    (name, base, overrides) => {
      if (!isStr(name)) throw typeError("dialect name must be a string");
      dialectsByName.set(name, makeDialect(base, overrides));
    },
  );

  m.function("unregister_dialect(name)", "Forget a dialect's name.", (name) => {
    namedDialect(name);
    dialectsByName.delete(name);
  });

  m.function("get_dialect(name)", "The dialect with this name.", namedDialect);
  m.function("list_dialects()", "The names of the dialects.", () => new PyList(toArray(dialectsByName)));

  m.function(
    "field_size_limit(new_limit=?)",
    "The longest field that is read, before any change to it.",
    (limit) => {
      const previous = fieldLimit.value;
      if (limit === undefined) return previous;
      if (!isExactInt(limit)) throw typeError("limit must be an integer");
      if (BigInt.asIntN(64, BigInt(limit)) !== BigInt(limit))
        throw overflowError("Python int too large to convert to C long");
      fieldLimit.value = limit;
      return previous;
    },
  );
});

defineType(readerType, (t) => {
  t.doc("Gives each row as a list of fields.");
  t.iterator();
  t.member("dialect", (self) => self.dialect);
  t.member("line_num", (self) => self.lineNumber);
});

defineType(writerType, (t) => {
  t.doc("Writes rows of fields.");
  t.member("dialect", (self) => self.dialect);
  t.method("writerow(row, /)", "Write one row, and return what the file's write() did.", (self, row) =>
    self.writeRow(row),
  );
  t.method("writerows(rows, /)", "Write each row.", (self, rows) =>
    forEach(rows, (row) => self.writeRow(row)),
  );
});
