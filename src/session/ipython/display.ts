// `display` and its companions, which IPython.display exports.

import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { isTrue } from "../../protocols/compare.ts";
import { strText } from "../../protocols/text.ts";
import { nativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";
import { publish } from "../frontend.ts";
import { newId } from "../ids.ts";
import { toJsonObject } from "../json.ts";
import { textsOf } from "../python.ts";
import { type Bundle, bundleOf, displaysItself, publishBundle } from "../rich-output.ts";
import type { JsonObject } from "../thread/protocol.ts";

class DisplayHandle extends PyObject {
  constructor(readonly id: string) {
    super();
  }
}

export const displayHandleType = staticType("IPython.display.DisplayHandle", DisplayHandle);

function rawBundle(data: Value): Bundle {
  if (!(data instanceof PyDict)) throw typeError(`raw display data must be a dict, not ${typeName(data)}`);
  return { data: toJsonObject(data), metadata: {} };
}

function show(
  objects: Value[],
  options: PyDict | undefined,
  id: string | undefined,
  isUpdate: boolean,
): void {
  const option = (name: string) => options?.get(name) ?? None;
  const [include, exclude] = [option("include"), option("exclude")].map((mimes) =>
    isTrue(mimes) ? textsOf(mimes) : undefined,
  );
  const [metadata, transient] = [option("metadata"), option("transient")].map((extra) =>
    extra === None ? {} : rawBundle(extra).data,
  );
  if (id !== undefined) transient.display_id = id;
  if (isUpdate && transient.display_id === undefined)
    throw typeError("display_id required for update_display");
  if (isTrue(option("clear"))) clearOutput(true);

  const isRaw = isTrue(option("raw"));
  for (const object of objects) {
    if (!isRaw && displaysItself(object)) continue;
    const bundle = isRaw ? rawBundle(object) : bundleOf(object);
    const wanted = Object.entries(bundle.data).filter(
      ([mime]) => (include?.includes(mime) ?? true) && !exclude?.includes(mime),
    );
    const data: JsonObject = Object.fromEntries(wanted);
    publishBundle({ data, metadata: { ...bundle.metadata, ...metadata } }, transient, isUpdate);
  }
}

export function clearOutput(wait: boolean): void {
  publish({ type: "clear_output", content: { wait } });
}

const DISPLAY_DOC = `Show objects in their richest form.

display_id=True, or a name, returns a handle whose update() replaces what was shown. raw=True takes
dicts from MIME type to data. include, exclude, metadata, transient and clear are as in IPython.`;

export const displayFunction = nativeFunction(
  "display(*objs, display_id=None, update: bool = False, **options)",
  DISPLAY_DOC,
  (objects, displayId, isUpdate, options) => {
    const id = displayId === true ? newId() : isTrue(displayId) ? strText(displayId) : undefined;
    // A handle with nothing to show yet still needs a place in the output.
    if (objects.length === 0 && id !== undefined)
      publishBundle({ data: {}, metadata: {} }, { display_id: id });
    show(objects, options, id, isUpdate);
    return id === undefined ? None : new DisplayHandle(id);
  },
);

defineType(displayHandleType, (t) => {
  t.doc("A place in the output that can be updated.");
  t.onNew("DisplayHandle(display_id: str? = None)", (_type, id) => new DisplayHandle(id ?? newId()));
  t.slots({ tp_repr: (self) => str(`<DisplayHandle display_id=${self.id}>`) });
  t.getset("display_id", (self) => str(self.id));
  t.method(
    "display(obj, **options)",
    "Show an object in a new place under this id.",
    (self, object, options) => show([object], options, self.id, false),
  );
  t.method("update(obj, **options)", "Replace what is shown under this id.", (self, object, options) =>
    show([object], options, self.id, true),
  );
});
