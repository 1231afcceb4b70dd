// The `unicodedata` module (Modules/unicodedata.c).

import { keyError, typeError, valueError } from "../core/errors.ts";
import { PyFloat } from "../core/float.ts";
import { PyObject, type Value } from "../core/object.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { badArgument } from "../types/define/converters.ts";
import { defineModule } from "../types/define/module.ts";
import type { Result } from "../types/define/native.ts";
import type { ArgumentsOf } from "../types/define/signature.ts";
import { defineType } from "../types/define/type.ts";
import { decimalValue } from "../unicode/character-type.ts";
import { decompositionOf, lookupName, nameOf } from "../unicode/names.ts";
import * as properties from "../unicode/properties.ts";
import { codePointAt } from "../unicode/text.ts";

/** Unicode 3.2, which IDNA is tied to: today's properties, for only the characters that it had. */
class PyOldDatabase extends PyObject {}

const databaseType = staticType("unicodedata.UCD", PyOldDatabase, {
  flags: TypeFlag.DISALLOW_INSTANTIATION,
  basicsize: 40,
});

const UNASSIGNED = 0x10ffff;
const LONGEST_NAME = 256;

type Define = <const S extends string>(
  signature: S,
  doc: string,
  run: (...args: ArgumentsOf<S>) => Result,
) => void;

defineModule("unicodedata", "The Unicode Character Database.", (m) => {
  defineQueries((signature, doc, run) => m.function(signature, doc, run));
  m.types(databaseType);
  m.attributes({ unidata_version: properties.UNICODE_VERSION, ucd_3_2_0: new PyOldDatabase() });
});

defineType(databaseType, (t) => {
  t.member("unidata_version", () => "3.2.0");
  defineQueries(
    (signature, doc, run) => t.method(signature, doc, (_self, ...args) => run(...args)),
    (codePoint) => properties.assignedInVersion3(codePoint) === 1,
  );
});

function defineQueries(define: Define, isKnown?: (codePoint: number) => boolean): void {
  function codePointOf(character: Value, label: string): number {
    if (!isStr(character) || character.length !== 1)
      throw badArgument(label, "a unicode character", character);
    const codePoint = codePointAt(textValue(character), 0);
    return isKnown?.(codePoint) === false ? UNASSIGNED : codePoint;
  }

  function property(name: string, doc: string, read: (codePoint: number) => Value): void {
    define(`${name as "property"}(chr, /)`, doc, (character) =>
      read(codePointOf(character, `${name}() argument`)),
    );
  }

  function optional(
    name: string,
    doc: string,
    complaint: string,
    read: (codePoint: number) => Value | undefined,
  ): void {
    define(`${name as "property"}(chr, default=?, /)`, doc, (character, fallback) => {
      const found = read(codePointOf(character, `${name}() argument 1`));
      const value = found === -1 ? fallback : (found ?? fallback);
      if (value === undefined) throw valueError(complaint);
      return value;
    });
  }

  property("category", "The general category.", properties.categoryOf);
  property("bidirectional", "The bidirectional class.", properties.bidirectionalClassOf);
  property("combining", "The canonical combining class.", properties.combiningClassOf);
  property(
    "mirrored",
    "1 if the character is mirrored in right-to-left text, else 0.",
    properties.mirroredOf,
  );
  property("east_asian_width", "The East Asian width.", properties.eastAsianWidthOf);
  property("decomposition", "The decomposition mapping.", decompositionOf);
  optional("decimal", "The value of a decimal digit.", "not a decimal", decimalValue);
  optional("digit", "The value of a digit.", "not a digit", properties.digitValue);
  optional("name", "The character's name.", "no such name", nameOf);
  optional("numeric", "The value of a numeral, as a float.", "not a numeric character", (codePoint) => {
    const value = properties.numericValue(codePoint);
    return value === undefined ? undefined : new PyFloat(value);
  });

  define("lookup(name, /)", "The character with this name.", (given) => {
    if (!isStr(given)) throw typeError("a bytes-like object or a str is required");
    const name = textValue(given);
    if (name.length > LONGEST_NAME) throw keyError("name too long");
    const text = lookupName(name);
    // Unicode 3.2 had no aliases or named sequences.
    const isListed =
      text !== undefined && (isKnown === undefined || nameOf(codePointAt(text, 0)) === name.toUpperCase());
    if (!isListed) throw keyError(str(`undefined character name '${name}'`));
    return str(text);
  });

  function normalize(form: string, text: string): string {
    if (text === "") return text;
    if (!/^NFK?[CD]$/.test(form)) throw valueError("invalid normalization form");
    return properties.normalize(form as properties.NormalForm, text, isKnown);
  }

  define(
    "normalize(form: str, unistr: str, /)",
    "The text in the form NFC, NFKC, NFD or NFKD.",
    (form, text) => str(normalize(form, text)),
  );
  define(
    "is_normalized(form: str, unistr: str, /)",
    "Whether the text is in that form.",
    (form, text) => normalize(form, text) === text,
  );
}
