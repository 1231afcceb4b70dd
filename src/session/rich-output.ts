// An object as a bundle of representations, one for each MIME type, and `display`, which shows it.

import { PyBytes } from "../core/bytes.ts";
import { PyDict } from "../core/dict.ts";
import { ignoring, isError, typeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr } from "../core/str.ts";
import { PyTuple } from "../core/tuple.ts";
import { PyType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { tryGetAttr } from "../protocols/attribute.ts";
import { call, isCallable } from "../protocols/call.ts";
import { reprText } from "../protocols/text.ts";
import { hasRegisteredFormatters, registeredFormatter } from "./formatters.ts";
import { publish } from "./frontend.ts";
import { toJson, toJsonObject } from "./json.ts";
import { prettyText, textStyle } from "./pretty/printer.ts";

import type { JsonObject } from "./thread/protocol.ts";
import { describeError } from "./traceback.ts";

export type Bundle = { data: JsonObject; metadata: JsonObject };

export const REPR_METHODS = {
  "text/html": "_repr_html_",
  "text/markdown": "_repr_markdown_",
  "image/svg+xml": "_repr_svg_",
  "image/png": "_repr_png_",
  "image/jpeg": "_repr_jpeg_",
  "application/pdf": "_repr_pdf_",
  "text/latex": "_repr_latex_",
  "application/json": "_repr_json_",
  "application/javascript": "_repr_javascript_",
};

/** An object that answers to this name, as a mock does, answers to every name and means none of them. */
const CANARY = "_ipython_canary_method_should_not_exist_";

function methodOf(value: Value, name: string): Value | undefined {
  if (typeof value !== "object" || value instanceof PyType) return undefined;
  return ignoring(Exc.Exception, () => {
    const method = tryGetAttr(value, name);
    return method !== undefined && isCallable(method) && tryGetAttr(value, CANARY) === undefined
      ? method
      : undefined;
  });
}

/** Lets an object that has `_ipython_display_` show itself. Returns whether it did. */
export function displaysItself(value: Value): boolean {
  const method = methodOf(value, "_ipython_display_");
  if (method !== undefined) call(method, []);
  return method !== undefined;
}

export function bundleOf(value: Value): Bundle {
  if (typeof value !== "object" && !hasRegisteredFormatters())
    return { data: { "text/plain": reprText(value) }, metadata: {} };
  const bundle: Bundle = { data: {}, metadata: {} };
  ask(methodOf(value, "_repr_mimebundle_"), [None, None], ["include", "exclude"], (data, metadata) => {
    if (!(data instanceof PyDict)) throw typeError(`_repr_mimebundle_ returned ${typeName(data)}, not dict`);
    Object.assign(bundle, { data: toJsonObject(data), metadata: toJsonObject(metadata) });
  });
  bundle.data["text/plain"] ??= textStyle.isPretty ? prettyText(value) : reprText(value);
  for (const [mime, name] of Object.entries(REPR_METHODS)) {
    if (mime in bundle.data) continue;
    const registered = registeredFormatter(mime, value);
    ask(registered ?? methodOf(value, name), registered ? [value] : [], undefined, (data, metadata) => {
      if (mime !== "application/json" && !isStr(data) && !(data instanceof PyBytes)) {
        throw typeError(`${name} returned ${typeName(data)}, not str or bytes`);
      }
      bundle.data[mime] = toJson(data);
      if (metadata) bundle.metadata[mime] = toJsonObject(metadata);
    });
  }
  return bundle;
}

/**
 * Calls a method that returns data, data with metadata, or None. If it fails, that is reported and
 * the object's other representations are still shown.
 */
function ask(
  method: Value | undefined,
  args: Value[],
  keywords: string[] | undefined,
  take: (data: Value, metadata?: PyDict) => void,
): void {
  if (method === undefined) return;
  try {
    const result = call(method, args, keywords);
    const [data, metadata] = result instanceof PyTuple && result.items.length === 2 ? result.items : [result];
    if (data !== None) take(data, metadata instanceof PyDict ? metadata : undefined);
  } catch (thrown) {
    if (!isError(thrown, Exc.Exception)) throw thrown;
    if (!isError(thrown, Exc.NotImplementedError)) publish({ type: "error", content: describeError(thrown) });
  }
}

export function publishBundle(bundle: Bundle, transient: JsonObject = {}, isUpdate = false): void {
  publish({ type: isUpdate ? "update_display_data" : "display_data", content: { ...bundle, transient } });
}

/** `display(value)`. */
export function display(value: Value): void {
  if (!displaysItself(value)) publishBundle(bundleOf(value));
}
