// A notebook's JSON, read and written so that what we do not touch stays as Jupyter wrote it.

import { v4 as uuid } from "uuid";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/g;
/** Opens a string that stands for a number. */
const MARK = uuid();

/** A number that JavaScript would round or respell, such as 1.0, is held as a marked string. */
export function parseKeepingNumbers<T>(text: string): T {
  const isSafe = (token: string) => token[0] === '"' || String(Number(token)) === token;
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isSafe(token) ? token : `"${MARK}${token}"`)));
}

export function stringifyAsJupyter(value: object): string {
  return JSON.stringify(value, withSortedKeys, 1).replace(new RegExp(`"${MARK}([^"]*)"`, "g"), "$1");
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
