// XML's lexical grammar, and the errors that Expat reports under these numbers and words.

export const ERRORS = {
  SYNTAX: [2, "syntax error"],
  NO_ELEMENTS: [3, "no element found"],
  INVALID_TOKEN: [4, "not well-formed (invalid token)"],
  UNCLOSED_TOKEN: [5, "unclosed token"],
  TAG_MISMATCH: [7, "mismatched tag"],
  DUPLICATE_ATTRIBUTE: [8, "duplicate attribute"],
  JUNK_AFTER_DOC_ELEMENT: [9, "junk after document element"],
  UNDEFINED_ENTITY: [11, "undefined entity"],
  RECURSIVE_ENTITY_REF: [12, "recursive entity reference"],
  ASYNC_ENTITY: [13, "asynchronous entity"],
  BAD_CHAR_REF: [14, "reference to invalid character number"],
  MISPLACED_XML_PI: [17, "XML or text declaration not at start of entity"],
  UNCLOSED_CDATA_SECTION: [20, "unclosed CDATA section"],
  UNBOUND_PREFIX: [27, "unbound prefix"],
  XML_DECL: [30, "XML declaration not well-formed"],
  FINISHED: [36, "parsing finished"],
  AMPLIFICATION_LIMIT_BREACH: [43, "limit on input amplification factor (from DTD and entities) breached"],
} as const;

export class XmlError {
  /** `distance` is how far into the current token the fault lies. */
  constructor(
    readonly kind: keyof typeof ERRORS,
    readonly distance = 0,
  ) {}
}

const NAME_START =
  ":A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u1fff\\u2070-\\u218f\\u2c00-\\u2fef\\u3001-\\udfff\\uf900-\\ufffd";
const NAME = `[${NAME_START}][${NAME_START}\\-.0-9\\xb7\\u0300-\\u036f]*`;
const SPACE = "[ \\t\\n]";
const LITERAL = `(?:"[^"]*"|'[^']*')`;
const EQUALS = `${SPACE}*=${SPACE}*`;
const EXTERNAL_ID = `(?:SYSTEM|PUBLIC${SPACE}+(${LITERAL}))${SPACE}+(${LITERAL})`;

/** Those that are sticky match a whole token. */
export function makePatterns() {
  const sticky = (source: string) => new RegExp(source, "y");
  return {
    text: /[^<&]+/y,
    forbidden: /[^\t\n\r -\ufffd]|\]\]>/,
    reference: sticky(`&(${NAME}|#\\d+|#x[\\da-fA-F]+);`),
    inValue: new RegExp(`&(?:(${NAME}|#\\d+|#x[\\da-fA-F]+);)?|[\\t\\n]`, "g"),
    startTag: sticky(`<(${NAME})((?:${SPACE}+${NAME}${EQUALS}(?:"[^"<]*"|'[^'<]*'))*)${SPACE}*(/?)>`),
    attribute: new RegExp(`(${NAME})${EQUALS}(${LITERAL})`, "g"),
    endTag: sticky(`</(${NAME})${SPACE}*>`),
    comment: /<!--(.*?)--(.)/sy,
    instruction: new RegExp(`<\\?(${NAME})(?:${SPACE}+(.*?))??\\?>`, "sy"),
    declaration: new RegExp(
      `^version${EQUALS}(${LITERAL})(?:${SPACE}+encoding${EQUALS}(${LITERAL}))?(?:${SPACE}+standalone${EQUALS}(${LITERAL}))?${SPACE}*$`,
    ),
    cdata: /<!\[CDATA\[(.*?)\]\]>/sy,
    doctype: sticky(`<!DOCTYPE${SPACE}+(${NAME})(?:${SPACE}+${EXTERNAL_ID})?${SPACE}*([[>])`),
    endOfSubset: sticky(`\\]${SPACE}*>`),
    inSubset: sticky(`${SPACE}+|%${NAME};|<!(?:ELEMENT|ATTLIST|ENTITY|NOTATION)(?:[^>"']|${LITERAL})*>`),
    entity: new RegExp(`^<!ENTITY${SPACE}+(${NAME})${SPACE}+(?:(${LITERAL})|${EXTERNAL_ID})`),
    attributeList: new RegExp(`^<!ATTLIST${SPACE}+(${NAME})`),
    attributeDefault: new RegExp(
      `(${NAME})${SPACE}+(?:[A-Z]+|\\([^)]*\\))${SPACE}+(?:#FIXED${SPACE}+)?(${LITERAL})`,
      "g",
    ),
    /** As much of a tag or a reference as is right so far. */
    validStart: sticky(
      `&(?:#x?[\\da-fA-F]*|${NAME})?|</(?:${NAME}${SPACE}*)?|<(?:${NAME}(?:${SPACE}+${NAME}${EQUALS}(?:"[^"<]*"|'[^'<]*'))*(?:${SPACE}+${NAME}${SPACE}*(?:=${SPACE}*(?:"[^"<]*|'[^'<]*)?)?|${SPACE}*/?))?`,
    ),
  };
}

export const PREDEFINED_ENTITIES = new Map(
  Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }),
);

/** The character of a reference such as "#65" or "#x41". */
export function referencedCharacter(reference: string): string {
  const code = reference[1] === "x" ? Number.parseInt(reference.slice(2), 16) : Number(reference.slice(1));
  const isAllowed =
    [9, 10, 13].includes(code) ||
    (code >= 0x20 && code < 0xd800) ||
    (code >= 0xe000 && code < 0xfffe) ||
    (code > 0xffff && code < 0x110000);
  if (!isAllowed) throw new XmlError("BAD_CHAR_REF");
  return String.fromCodePoint(code);
}

export function unquoted<T extends string | undefined>(literal: T): T {
  return literal?.slice(1, -1) as T;
}
