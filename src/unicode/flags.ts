// The bits of a character's type record, shared by the table generator and its readers.

export const ALPHA = 1 << 0;
export const DECIMAL = 1 << 1;
export const DIGIT = 1 << 2;
export const NUMERIC = 1 << 3;
export const LOWER = 1 << 4;
export const UPPER = 1 << 5;
export const TITLE = 1 << 6;
export const CASED = 1 << 7;
export const CASE_IGNORABLE = 1 << 8;
export const SPACE = 1 << 9;
export const PRINTABLE = 1 << 10;
export const XID_START = 1 << 11;
export const XID_CONTINUE = 1 << 12;

export const ALNUM = ALPHA | DECIMAL | DIGIT | NUMERIC;
