// Python values as the JSON of Jupyter's messages, and back.

import { PyByteArray, PyBytes } from "../core/bytes.ts";
import { dictFrom, PyDict } from "../core/dict.ts";
import { typeError, valueError } from "../core/errors.ts";
import { PyFloat } from "../core/float.ts";
import { intValue, isInt } from "../core/int.ts";
import { PyList } from "../core/list.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { typeName } from "../core/type-of.ts";
import { getBuffer } from "../protocols/buffer.ts";
import { isIterable, itemsOf } from "../protocols/iteration.ts";
import { reprText, strText } from "../protocols/text.ts";
import { fromForeign } from "../unicode/text.ts";
import type { Json, JsonObject } from "./thread/protocol.ts";

/** Deeper than this, the JSON parsers of Jupyter's own programs give up. */
const MAX_NESTING = 500;

/** Bytes become base64, as Jupyter carries images. */
export function toJson(value: Value, depth = 0): Json {
  if (value === None) return null;
  if (typeof value === "boolean") return value;
  if (isStr(value)) return textValue(value);
  if (isInt(value)) return Number(intValue(value));
  if (value instanceof PyFloat) return Number.isFinite(value.value) ? value.value : reprText(value);
  if (value instanceof PyBytes || value instanceof PyByteArray) return base64Of(value);
  if (!isIterable(value)) throw typeError(`Object of type ${typeName(value)} is not JSON serializable`);
  if (depth > MAX_NESTING) throw valueError("the data is circular or nested too deeply to send as JSON");
  if (!(value instanceof PyDict)) return itemsOf(value).map((item) => toJson(item, depth + 1));
  return Object.fromEntries(value.entries().map(([key, item]) => [strText(key), toJson(item, depth + 1)]));
}

export function toJsonObject(dict: PyDict | undefined): JsonObject {
  return dict === undefined ? {} : (toJson(dict) as JsonObject);
}

export function base64Of(bytesLike: Value): string {
  return Buffer.from(getBuffer(bytesLike).bytes).toString("base64");
}

export function fromJson(json: Json | undefined): Value {
  if (json === null || json === undefined) return None;
  if (typeof json === "boolean") return json;
  if (typeof json === "string") return str(fromForeign(json));
  if (typeof json === "number") return Number.isSafeInteger(json) ? json + 0 : new PyFloat(json);
  if (Array.isArray(json)) return new PyList(json.map(fromJson));
  return dictFrom(Object.entries(json).map(([key, item]) => [fromJson(key), fromJson(item)]));
}
