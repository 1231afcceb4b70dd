// `_locale`, with the one locale that Pyglass has: C, in UTF-8 (Modules/_localemodule.c).

import { dictFrom } from "../core/dict.ts";
import { newError, valueError } from "../core/errors.ts";
import { Exc, exceptionType } from "../core/exception.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { defineModule } from "../types/define/module.ts";
import { compareText } from "../unicode/text.ts";
import { LOCALE_ENCODING } from "./startup/config.ts";

const CHAR_MAX = 127;
const CODESET = 14;
const CATEGORIES = {
  LC_CTYPE: 0,
  LC_NUMERIC: 1,
  LC_TIME: 2,
  LC_COLLATE: 3,
  LC_MONETARY: 4,
  LC_MESSAGES: 5,
  LC_ALL: 6,
};
const EMPTY_TEXTS =
  "int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep positive_sign negative_sign thousands_sep";
const UNSET_NUMBERS =
  "int_frac_digits frac_digits p_cs_precedes p_sep_by_space n_cs_precedes n_sep_by_space p_sign_posn n_sign_posn";

const localeError = exceptionType("locale.Error", Exc.Exception);

function conventions(): Value {
  const each = (names: string, value: () => Value) =>
    names.split(" ").map((name) => [name, value()] as const);
  return dictFrom([
    ...each(EMPTY_TEXTS, () => ""),
    ...each(UNSET_NUMBERS, () => CHAR_MAX),
    ...each("mon_grouping grouping", () => new PyList([])),
    ["decimal_point", "."],
  ]);
}

defineModule("_locale", "The C locale, which is the only one.", (m) => {
  m.types(localeError);
  m.attributes({ ...CATEGORIES, CHAR_MAX, CODESET });
  m.function(
    "setlocale(category: int, locale: str? = None, /)",
    "Name the locale. Only C can be chosen.",
    (category, name) => {
      if (category < 0 || category > CATEGORIES.LC_ALL || !/^(|POSIX|C(\.utf-?8)?)$/i.test(name ?? ""))
        throw newError(
          localeError,
          name === undefined ? "locale query failed" : "unsupported locale setting",
        );
      return "C";
    },
  );
  m.function("localeconv()", "How numbers and money are written.", conventions);
  m.function("getencoding()", "The default encoding of text files.", () => LOCALE_ENCODING);
  m.function("nl_langinfo(key: int, /)", "A fact about the locale.", (key) => {
    if (key !== CODESET) throw valueError("unsupported langinfo constant");
    return LOCALE_ENCODING;
  });
  m.function("strcoll(os1: str, os2: str, /)", "Compare two strings by code point.", (left, right) =>
    Math.sign(compareText(left, right)),
  );
  m.function("strxfrm(string: str, /)", "The string itself, which sorts as strcoll() does.", str);
});
