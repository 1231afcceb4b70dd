// The `_string` module: the parser of `str.format`, for `string.Formatter`.

import { typeError, valueError } from "../core/errors.ts";
import { type Int, PyObject, type Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { staticType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";
import { type Piece, parseFieldName, parseTemplate } from "../types/format/template.ts";

/** Gives what was parsed, then raises what stopped the parse. */
class PyParseIterator extends PyObject {
  private index = 0;

  constructor(
    readonly items: Value[],
    private readonly fault: string | undefined,
  ) {
    super();
  }

  override next(): Value | undefined {
    if (this.index === this.items.length && this.fault !== undefined) throw valueError(this.fault);
    return this.index < this.items.length ? this.items[this.index++] : undefined;
  }
}

class PyFieldNameIterator extends PyParseIterator {}

defineType(staticType("formatteriterator", PyParseIterator), (t) => t.iterator());
defineType(staticType("fieldnameiterator", PyFieldNameIterator), (t) => t.iterator());

defineModule("_string", "The parser of format strings.", (m) => {
  m.function(
    "formatter_parser(string, /)",
    "Each literal, with the name, spec and conversion of the field after it.",
    (template) => {
      const { items, fault } = parseTemplate(requireText(template));
      return new PyParseIterator(items.map(describePiece), fault);
    },
  );

  m.function(
    "formatter_field_name_split(string, /)",
    "A field name's first part, and its attributes and keys.",
    (name) => {
      const { first, items, fault } = parseFieldName(requireText(name));
      const rest = items.map(({ isAttribute, key }) => new PyTuple([isAttribute, keyValue(key)]));
      return new PyTuple([keyValue(first), new PyFieldNameIterator(rest, fault)]);
    },
  );
});

function requireText(value: Value): string {
  if (!isStr(value)) throw typeError(`expected str, got ${typeName(value)}`);
  return textValue(value);
}

function keyValue(key: Int | string): Value {
  return typeof key === "string" ? str(key) : key;
}

function describePiece({ literal, field }: Piece): Value {
  const texts = [literal, field?.name, field?.spec, field?.conversion];
  return new PyTuple(texts.map((text) => (text === undefined ? None : str(text))));
}
